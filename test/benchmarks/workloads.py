"""Scenarios for the whole-process benchmark."""
from typing import Any

Scenario = dict[str, Any]

COLLECTIVES = ["all_reduce", "all_gather", "reduce_scatter", "all_to_all", "permute", "broadcast"]
AXES = [["tensor"], ["fsdp"], ["data"], ["data", "fsdp"], ["fsdp", "tensor"]]
POD_FAULTS = [
    {"kind": "slow_chip", "chip": [3, 5, 7], "factor": 0.5},
    {"kind": "slow_link", "from": [8, 2, 11], "to": [9, 2, 11], "factor": 0.5},
]
FAILED_SWITCH = [{"kind": "switch_down", "axis": "x"}]
LONG_THIN_SLICE = {"generation": "v5e", "topology": "2x16384"}
OPEN_CUBE = {"generation": "v5p", "topology": "32x32x32", "wrap": [False, False, False]}
# With llama_405b(3), about 90 days.
LONG_JOB = {"job": {"steps": 79_000}}
# The machine of smpi/torus.xml.
PEER = {
    "hardware": {"model": "ideal", "ici": {"bandwidth": "100GB/s", "latency": "1us"}},
    "mesh": {"axes": ["data"], "ici": [512], "placement": "raster"},
}


def on_slices(accelerator_type: str, slices: int, tensor: int) -> Scenario:
    return {
        "slice": {"accelerator_type": accelerator_type, "node_count": slices},
        "mesh": {"axes": ["data", "fsdp", "tensor"], "ici": [1, -1, tensor], "dcn": [-1, 1, 1]},
    }


def mixed(accelerator_type: str, slices: int, collectives: int) -> Scenario:
    """Every kind over every set of axes, each of its own size and beside a compute op."""
    ops: list[dict[str, Any]] = []
    for index in range(collectives):
        after = [f"layer {index - 1}"] if index else []
        ops.append({"name": f"layer {index}", "op": "compute", "time": "5ms", "after": after})
        ops.append({"op": COLLECTIVES[index % len(COLLECTIVES)], "over": AXES[index % len(AXES)],
                    "size": (1 + index % 16) * 2**20 + index})
    return on_slices(accelerator_type, slices, tensor=16) | {"workload": {"ops": ops}}


def llama_405b(slices: int) -> Scenario:
    train = {"model": "llama3.1-405b", "sequence_length": 8192, "per_device_batch": 1}
    return on_slices("v5p-12288", slices, tensor=16) | {"workload": {"train": train}}


def buckets(count: int) -> Scenario:
    """Gradient buckets that are ready far faster than they are summed, so nearly all overlap."""
    ops: list[dict[str, Any]] = []
    for index in range(count):
        after = [f"layer {index - 1}"] if index else []
        ops.append({"name": f"layer {index}", "op": "compute", "time": "10us", "after": after})
        ops.append({"op": "all_reduce", "size": 25 * 2**20 + index})
    return {"slice": {"accelerator_type": "v5p-128", "node_count": 2}, "workload": {"ops": ops}}


def deepseek(dying_links: int) -> Scenario:
    """A step of about 20 s on 8x8x8 chips, in which a link dies every second."""
    train = {"model": "deepseek3-671b", "sequence_length": 4096, "per_device_batch": 1}
    faults = []
    for index in range(dying_links):
        chip = [index % 7, 3 * index % 7, (5 * index + index // 7) % 7]
        neighbour = [at + (axis == index % 3) for axis, at in enumerate(chip)]
        faults.append({"kind": "link_down", "from": chip, "to": neighbour, "at": f"{index + 1}s"})
    return {"slice": {"accelerator_type": "v5p-1024"}, "workload": {"train": train},
            "mesh": {"axes": ["fsdp", "expert"], "ici": [-1, 64]}, "faults": faults}


def all_reduce_on(shape: dict[str, Any], **keys: Any) -> Scenario:
    return {"slice": shape, "mesh": {"placement": "raster"},
            "workload": {"ops": [{"op": "all_reduce", "size": "1GiB", **keys}]}}


def served(requests: int) -> Scenario:
    load = {"count": requests, "rate": 5, "input_tokens": [200, 1800], "output_tokens": [50, 350]}
    return {"slice": {"accelerator_type": "v6e-4"}, "mesh": {"axes": ["tensor"]},
            "workload": {"serve": {"model": "llama3.1-8b", "requests": load}}}


def one_collective(accelerator_type: str, op: str, **keys: Any) -> Scenario:
    return {"slice": {"accelerator_type": accelerator_type},
            "workload": {"ops": [{"op": op, "size": "1GiB", **keys}]}}


def compiled(file: str) -> Scenario:
    return {"slice": {"accelerator_type": "v5e-8"}, "workload": {"hlo": {"file": file}}}


def profiled(file: str) -> Scenario:
    return {"slice": {"accelerator_type": "v5p-8"}, "workload": {"profile": {"file": file}}}
