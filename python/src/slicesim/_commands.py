"""The commands that answer with one result."""
import os
from collections.abc import Mapping
from typing import Literal

from ._program import Json, Scenario, Settings, ask, set_flags
from ._result import Result, ask_with_page

Detail = Literal["folded", "chips", "links"]


def run(scenario: Scenario, *, set: Settings = (), detail: Detail = "folded") -> Result:
    """Simulates one scenario, a path or a dict, and returns what `--format json` prints.

    Paths in a dict are relative to the working directory.
    """
    return ask_with_page("run", [scenario], [*set_flags(set), f"--detail={detail}"])


def profile(file: str | os.PathLike[str], accelerator_type: str, *, module: str = "",
            set: Settings = (), detail: Detail = "folded") -> Result:
    """Replays an .xplane.pb, a .trace.json.gz or the folder that `jax.profiler.trace` wrote."""
    return run({"slice": {"accelerator_type": accelerator_type},
                "workload": {"profile": {"file": file, "module": module}}}, set=set, detail=detail)


def describe(scenario: Scenario, *, set: Settings = (), devices: bool = False) -> Json:
    """The machine and mesh of a scenario, or of an accelerator type such as "v5p-128"."""
    return ask("describe", [scenario], set_flags(set) + (["--devices"] if devices else []))


def compare(a: Scenario, b: Scenario | None = None, *, set: Settings = ()) -> Result:
    """Why `b` is faster or slower than `a`. `set` changes `b`, which defaults to `a`."""
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        # Only one of them can go to standard input, so B is A with every top-level key replaced.
        replaced = {**dict.fromkeys(a), **b}
        return ask_with_page("compare", [a], set_flags(replaced) + set_flags(set))
    return ask_with_page("compare", [a] if b is None else [a, b], set_flags(set))
