"""The Python that slicesim prints, run by JAX's own mesh_utils on stand-ins for TPU devices."""
from dataclasses import dataclass

import jax
import numpy as np
import pytest
import slicesim
from jax.experimental import mesh_utils

KINDS = {"v4": "TPU v4", "v5e": "TPU v5 lite", "v5p": "TPU v5p", "v6e": "TPU v6 lite",
         "tpu7x": "TPU7x"}


@dataclass(frozen=True)
class Device:
    id: int
    process_index: int
    slice_index: int
    coords: tuple
    core_on_chip: int
    device_kind: str
    platform = "tpu"


def place(device):
    return device["slice"], (device["x"], device["y"], device["z"]), device["core"]


def as_jax_lists_them(devices, kind):
    """Slice by slice, and in a slice by z, y, x and core."""
    ordered = sorted(devices, key=lambda d: (d["slice"], d["z"], d["y"], d["x"], d["core"]))
    return [Device(index, device["host"], *place(device), kind)
            for index, device in enumerate(ordered)]


@pytest.mark.parametrize("placement", ["jax", "raster"])
@pytest.mark.parametrize("generation, topology, ici, dcn", [
    ("v4", "4x4x8", [4, 32], [1, 1]),
    ("v5e", "2x4", [8], [1]),
    ("v5e", "16x16", [64, 4], [1, 1]),
    ("v5p", "2x2x1", [2, 2], [1, 1]),
    ("v5p", "4x4x4", [1, 16, 4], [2, 1, 1]),
    ("v5p", "4x8x8", [2, 16, 8], [1, 1, 1]),
    ("v6e", "4x4", [4, 4], [2, 3]),
    ("v6e", "8x16", [16, 8], [1, 1]),
    ("tpu7x", "2x2x1", [4, 2], [1, 1]),
    ("tpu7x", "4x4x4", [32, 4], [2, 1]),
])
def test_it_builds_the_simulated_mesh(generation, topology, ici, dcn, placement, monkeypatch):
    axes = ["a", "b", "c"][:len(ici)]
    described = slicesim.describe({
        "slice": {"generation": generation, "topology": topology, "node_count": int(np.prod(dcn))},
        "mesh": {"axes": axes, "ici": ici, "dcn": dcn, "placement": placement,
                 "allow_split_physical_axes": True}}, devices=True)["mesh"]
    devices = as_jax_lists_them(described["devices"], KINDS[generation])
    monkeypatch.setattr(jax, "devices", lambda: devices)
    monkeypatch.setattr("jax._src.xla_bridge.devices", lambda: devices)

    scope = {"jax": jax, "np": np, "mesh_utils": mesh_utils}
    exec(described["jax_code"], scope)

    mesh = scope["mesh"]
    assert dict(mesh.shape) == {axis: a * b for axis, a, b in zip(axes, ici, dcn)}
    assert ([(device.slice_index, device.coords, device.core_on_chip)
             for device in mesh.devices.flat] == list(map(place, described["devices"])))
