"""Builds small HLO programs and runs them on a machine with round figures."""
import json

import pytest

TILED = "{1,0:T(8,128)(2,1)}"
RING = "channel_id=1, replica_groups={{0,1,2,3}}, use_global_device_ids=true"
# 2e9 FLOPs, so 2 ms at 1e12 FLOP/s.
PRODUCT = "bf16[1000,1000] dot(%x, %x), lhs_contracting_dims={1}, rhs_contracting_dims={0}"


def program(body, *computations, devices=4, layout=""):
    """A module whose entry starts with %x, a matrix of 2 MB. A tiled layout makes it a TPU's."""
    return (f"HloModule test, is_scheduled=true, num_partitions={devices}\n\n"
            + "".join(f"{computation}\n\n" for computation in computations)
            + f"ENTRY %main {{\n  %x = bf16[1000,1000]{layout} parameter(0)\n{body}\n}}\n")


def computation(name, body, parameter="bf16[1000,1000]"):
    return f"%{name} {{\n  %x = {parameter} parameter(0)\n{body}\n}}"


def collectives(result):
    return [(op["op"], op["size_bytes"], op["count"])
            for op in result["ops"] if op["op"] != "compute"]


def findings(result, code):
    return " ".join(finding["message"] for finding in result["findings"] if finding["code"] == code)


@pytest.fixture(name="run_hlo")
def run_hlo_fixture(slicesim, tmp_path):
    """Runs a program on four chips in a square. Returns the result, or the error if `refused`."""

    def run(text, *settings, refused=False, **options):
        (tmp_path / "step.hlo").write_bytes(text if isinstance(text, bytes) else text.encode())
        scenario = tmp_path / "step.yaml"
        scenario.write_text(json.dumps({
            "slice": {"accelerator_type": "v5p-8"},
            "hardware": {**slicesim.round_hardware, "chip": {"bf16_flops": 1e12}},
            "workload": {"hlo": {"file": "step.hlo", **options}},
        }))
        arguments = ["run", scenario, *(f"--set={setting}" for setting in settings)]
        return slicesim(*arguments, code=2).stderr if refused else slicesim.json(*arguments)

    return run
