"""What to rent for a training run, and how to run on it."""
import os
from collections.abc import Mapping, Sequence
from datetime import timedelta

from ._program import Settings, set_flags
from ._result import Result, ask_with_page


def plan(model: str | os.PathLike[str], *, tokens: float | str, sequence_length: int,
         global_batch: int | None = None, within: str | timedelta | None = None,
         budget: float | str | None = None, machines: str | Sequence[str] = (),
         max_slices: int | None = None, prices: Mapping[str, float] | None = None,
         set: Settings = ()) -> Result:
    """Returns what `slicesim plan --format json` prints. Each plan's `scenario` is one for `run`.

    `machines` are generations or accelerator types, and `prices` USD for a chip and an hour, by
    generation.
    """
    if isinstance(within, timedelta):
        within = f"{within.total_seconds()}s"
    if isinstance(machines, str):
        machines = [machines]
    options = {"tokens": tokens, "sequence-length": sequence_length, "global-batch": global_batch,
               "within": within, "budget": budget, "max-slices": max_slices}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    flags += [f"--machine={name}" for name in machines]
    flags += [f"--price={name}={usd}" for name, usd in (prices or {}).items()]
    return ask_with_page("plan", [model], flags + set_flags(set))
