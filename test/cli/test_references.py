"""What scripts/references writes: the JSON Schema, with the program as its peer, and the manual."""
import json
import subprocess
import sys

import jsonschema
import pytest
import yaml

from conftest import ROOT

SCHEMA = json.loads((ROOT / "proto/scenario.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)


def test_generated_files_are_current():
    done = subprocess.run([sys.executable, ROOT / "scripts/reference/write.py", "--check"],
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", ["scenarios.md", "results.md"])
def test_every_field_has_a_comment(page):
    lines = (ROOT / "docs" / page).read_text().splitlines()
    assert [line for line in lines if line.endswith("|  |")] == []


def test_the_schema_accepts_every_example():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    paths = list(ROOT.glob("scenarios/**/*.yaml"))
    assert paths
    for path in paths:
        assert VALIDATOR.is_valid(yaml.safe_load(path.read_text())), path


# Each row is a place in a scenario, values that are right there, and values that are wrong.
VALUES = [
    ("workload: {ops: {op: all_reduce, size: %s}}",
     ["4096", "1e9", "1_000", "1.5 GB", "64mib", "+.5KiB", "8 bytes", "'1\u00a0GiB'", "0"],
     ["-1", "1G", "'1,5GB'", "1 ms", "big", "[1]", "true", "-1MB"]),
    ("workload: {ops: {op: compute, time: %s}}",
     ["0", "'0.0'", "20ms", "1.5 H", "3\u00b5s", "3\u03bcs", "1e-3s", "2min"],
     ["20", "'20'", "5m", "1GB", "-1s"]),
    ("hardware: {ici: {bandwidth: %s}}",
     ["100GB/s", "800 Gbps", "1Tbit/s", "90GiB/s", "1e9B/s"], ["100", "0", "100GB", "fast"]),
    ("workload: {ops: {op: %s, size: 1}}", ["psum", "All-Reduce"],
     ["allreduce", "unspecified", "1"]),
    ("workload: {ops: {op: psum, size: 1, groups: %s}}", ["[0, 1]", "[[0, 1], 2]", "0"],
     ["[[[0]]]", "[-1]", "{a: 0}"]),
    ("slice: {accelerator_type: v5p-8, node_count: %s}", ["2", "2.0", "'2'", "1e1", "null"],
     ["0", "1.5", "two", "[2]"]),
    ("slice: {accelerator_type: v5p-8, twisted: %s}", ["false", "'No'", "OFF"], ["0", "maybe"]),
    ("mesh: {ici: -1, axes: %s}", ["data", "[data]", "1", "on"], ["[[data]]", "[null]", "{a: b}"]),
    ("faults: %s", ["[]", "{kind: slow_chip, chip: [0, 0, 0], factor: 1}"],
     ["slow_chip", "{kind: slow_chip, chip: [0, 0, 0], factor: 1.5}", "[{knid: slow_chip}]"]),
    ("hardware: {calibration: %s}", ["{v5p: {link_efficiency: 0.5}}"],
     ["[v5p]", "{v5p: {link_efficiency: 2}}", "{v5p: null}"]),
    ("sweep: {vary: %s}", ["{mesh.ici: all, slice: [{generation: v4}]}"], ["[mesh.ici]"]),
    ("%s: null", ["job"], ["jobs"]),
]


@pytest.mark.parametrize("place, right, wrong", VALUES, ids=[row[0] for row in VALUES])
def test_the_schema_and_the_program_agree(slicesim, place, right, wrong):
    for value in right + wrong:
        text = place % value
        if not text.startswith("slice:"):
            text += "\nslice: {accelerator_type: v5p-8}"
        if not text.startswith("workload:"):
            text += "\nworkload: {ops: {op: compute, time: 1s}}"
        assert VALIDATOR.is_valid(yaml.safe_load(text)) == (value in right), value
        slicesim("run", "-", scenario=text, code=0 if value in right else 2)
