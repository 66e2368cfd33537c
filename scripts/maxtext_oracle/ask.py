"""Puts slicesim's `maxtext_flags` to the real MaxText, and writes down its answers."""
import gc
import json
import math
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import yaml

import real_maxtext
import xla_dump

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = os.environ.get("SLICESIM_PROGRAM", ROOT / "build/slicesim")
Json = dict[str, Any]

# Past every window, and two and a half chunks.
PRESET_STEP = {"sequence_length": 20480, "per_device_batch": 2}
# The weights that slicesim does not count.
UNCOUNTED = re.compile("bias|sinks|position_embedder")
# A TPU reads a layer from stacked weights in place. The CPU would first transpose them all, unless
# the layers are their first axis.
CPU_FLAGS = ["param_scan_axis=0"]


def scenario_of(case: Json, defaults: Json) -> Json:
    mesh = case["mesh"]
    return {"slice": {"accelerator_type": f"v5p-{2 * math.prod(mesh.values())}"},
            "mesh": {"axes": list(mesh), "ici": list(mesh.values()),
                     "allow_split_physical_axes": True},
            "workload": {"train": defaults | case.get("train", {})}}


def flags_of(scenario: Json) -> list[str]:
    printed = subprocess.check_output([PROGRAM, "run", "-", "--format=json"],
                                      input=json.dumps(scenario), text=True)
    if not (flags := json.loads(printed)["maxtext_flags"]):
        sys.exit(f"slicesim has no maxtext_flags for {json.dumps(scenario)}")
    return list(flags)


def load(scenario: Json, flags: list[str]) -> Any:
    machine = scenario["slice"]
    return real_maxtext.load(flags, machine["accelerator_type"], machine.get("node_count", 1))


def listed_scenarios(file: str) -> dict[str, Json]:
    listed = yaml.safe_load((HERE / file).read_text())
    return {name: scenario_of(case, listed["defaults"]) for name, case in listed["cases"].items()}


def preset_scenarios() -> dict[str, Json]:
    names = [name for path in sorted((ROOT / "sim/model/data").glob("*.yaml"))
             for name in [path.stem, *yaml.safe_load(path.read_text()).get("aliases", [])]]
    return {name: {"slice": {"accelerator_type": "v5p-16", "node_count": 2},
                   "mesh": {"axes": ["data", "fsdp"], "ici": [1, 8], "dcn": [2, 1]},
                   "workload": {"train": {"model": name} | PRESET_STEP}} for name in names}


def ask_loader(scenario: Json, flags: list[str], traces: bool = False) -> Json:
    try:
        config = load(scenario, flags)
        weights = real_maxtext.weights(config)
        if traces:
            real_maxtext.trace_train_step(config)
    except (ValueError, TypeError, AssertionError, NotImplementedError) as refusal:
        print(f"  refused: {refusal}", file=sys.stderr)
        return {"accepted": False}
    return {"accepted": True,
            "axes": {axis: list(sizes) for axis, sizes in real_maxtext.axes(config).items()
                     if sizes != (1, 1)},
            "parameters": sum(weights.values()),
            "biases_and_positions": sum(n for path, n in weights.items() if UNCOUNTED.search(path)),
            "flops_per_device": round(real_maxtext.flops_per_device(config))}


def ask_compiler(scenario: Json, flags: list[str]) -> Json:
    config = load(scenario, flags + CPU_FLAGS)
    mesh = {axis: ici for axis, (ici, _) in real_maxtext.axes(config).items() if ici > 1}
    with tempfile.TemporaryDirectory(prefix="slicesim-") as folder:
        real_maxtext.dump_train_step(config, Path(folder))
        return {"axes": mesh, "memory": xla_dump.memory(Path(folder)),
                "collectives": xla_dump.collectives(Path(folder), mesh)}


def record(file: str, scenarios: dict[str, Json], ask: Callable[[Json, list[str]], Json]) -> None:
    """Asks whatever `file` has no answer to from these versions, and saves after each answer."""
    path = ROOT / "test/data/oracle" / file
    stored = yaml.safe_load(path.read_text()) if path.exists() else {}
    answers = stored["answers"] if stored.get("versions") == real_maxtext.VERSIONS else {}

    def save() -> None:
        path.write_text("# scripts/oracle writes this file. See docs/oracle.md.\n" + yaml.safe_dump(
            {"versions": real_maxtext.VERSIONS,
             "answers": {name: answers[name] for name in scenarios if name in answers}},
            sort_keys=False, default_flow_style=None, width=sys.maxsize))

    for name, scenario in scenarios.items():
        flags = flags_of(scenario)
        question = {"scenario": json.dumps(scenario), "flags": " ".join(flags)}
        if not question.items() <= answers.get(name, {}).items():
            print(name, file=sys.stderr)
            answers[name] = question | ask(scenario, flags)
            save()
    save()


def ask_about_models() -> None:
    record("presets.yaml", preset_scenarios(), ask_loader)
    record("settings.yaml", listed_scenarios("settings.yaml"), partial(ask_loader, traces=True))


def ask_about_steps() -> None:
    steps = listed_scenarios("steps.yaml")
    kept_back = {name: steps.pop(name) for name in list(steps)[3::4]}
    record("steps-seen.yaml", steps, ask_compiler)
    record("steps-kept-back.yaml", kept_back, ask_compiler)


if __name__ == "__main__":
    gc.set_threshold(10 ** 6)  # Tracing makes objects by the million, and few are garbage.
    real_maxtext.pose_as_tpus()
    {"models": ask_about_models, "steps": ask_about_steps}[sys.argv[1]]()
