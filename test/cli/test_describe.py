"""`describe`. Shapes and flags are those of the Cloud TPU documentation."""
import json
import random
from types import SimpleNamespace

import numpy as np
import pytest


def test_a_type_needs_no_file(slicesim):
    system = slicesim.json("describe", "v5p-128")["system"]
    assert (system["topology"], system["chips"], system["hosts"]) == ("4x4x4", 64, 16)
    assert system["gcloud_flags"] == "--accelerator-type=v5p-128"


def test_text_shows_the_physical_axes_and_the_jax_call(slicesim):
    text = slicesim("describe", "scenarios/multislice_all_reduce.yaml").stdout
    assert "x 4 (ring), y 4 (ring), z 4 (ring)" in text
    assert "mesh_utils.create_hybrid_device_mesh((1, 64), (4, 1))" in text
    assert "--node-count=4" in text


@pytest.mark.parametrize("slice_, codes", [
    ({"accelerator_type": "v5e-256"}, []),
    ({"accelerator_type": "v5e-64"}, ["no_wraparound"]),
    ({"generation": "v5p", "topology": "8x4x4"}, ["shape_not_offered"]),
])
def test_findings(slicesim, slice_, codes):
    description = slicesim.json("describe", "-", scenario={"slice": slice_})
    assert [finding["code"] for finding in description["findings"]] == codes
    assert (description["system"]["gcloud_flags"] == "") == ("shape_not_offered" in codes)


@pytest.mark.parametrize("slices", [1, 4])
def test_the_printed_python_builds_the_simulated_mesh(slicesim, slices):
    order = [[x, y, 0, core] for x in range(2) for y in range(2) for core in range(2)]
    random.Random(1).shuffle(order)
    name = 'a "b" \\ ü'
    mesh = slicesim.json("describe", "-", "--devices", scenario=json.dumps({
        "slice": {"generation": "tpu7x", "topology": "2x2x1", "node_count": slices},
        "mesh": {"axes": [name, "c"], "ici": [2, 4], "dcn": [min(slices, 2)] * 2,
                 "placement": "explicit", "devices": order}}))["mesh"]
    expected = [SimpleNamespace(slice_index=d["slice"], coords=[d["x"], d["y"], d["z"]],
                                core_on_chip=d["core"]) for d in mesh["devices"]]
    jax = SimpleNamespace(devices=lambda: random.Random(2).sample(expected, len(expected)),
                          sharding=SimpleNamespace(Mesh=lambda *arguments: arguments))
    scope = {"jax": jax, "np": np}
    exec(mesh["jax_code"], scope)
    devices, names = scope["mesh"]
    assert names == (name, "c")
    assert devices.shape == tuple(axis["size"] for axis in mesh["axes"])
    assert list(devices.flat) == expected
