"""Scenarios for the tests of sweeps."""
import pytest
from conftest import Slicesim


def over(vary, scenario, **sweep):
    return scenario | {"sweep": {"vary": vary, **sweep}}


def ops(*listed, accelerator_type="v5p-8", **more):
    return {"slice": {"accelerator_type": accelerator_type}, "hardware": Slicesim.round_hardware,
            "workload": {"ops": list(listed)}} | more


def training(accelerator_type="v5p-32", batch=32, **more):
    return {"slice": {"accelerator_type": accelerator_type},
            "mesh": {"axes": ["data", "fsdp", "tensor"], "ici": [1, -1, 1]},
            "workload": {"train": {"model": "llama2-7b", "sequence_length": 2048,
                                   "global_batch": batch}}} | more


def compute(time="1ms", **more):
    return {"op": "compute", "time": time} | more


def layouts():
    """28 splits of 64 chips. Most run, one does not fit, and one the model cannot take."""
    return over({"mesh.ici": "all"}, training("v5p-128", batch=64))


def settings_of(row):
    return dict(setting.split("=", 1) for setting in row["set"])


def set_flags(row):
    return [f"--set={setting}" for setting in row["set"]]


def close_to(value):
    return pytest.approx(value, rel=1e-9)
