"""The commands that answer with one result."""
from typing import Literal

from ._program import Json, Scenario, Settings, ask, set_flags
from ._result import Result, ask_with_page

Detail = Literal["folded", "chips", "links"]


def run(scenario: Scenario, *, set: Settings = (), detail: Detail = "folded") -> Result:
    """Simulates one scenario, a path or a dict, and returns what `--format json` prints.

    Paths in a dict are relative to the working directory.
    """
    return ask_with_page("run", scenario, [*set_flags(set), f"--detail={detail}"])


def describe(scenario: Scenario, *, set: Settings = (), devices: bool = False) -> Json:
    """The machine and mesh of a scenario, or of an accelerator type such as "v5p-128"."""
    return ask("describe", scenario, set_flags(set) + (["--devices"] if devices else []))
