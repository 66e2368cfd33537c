"""Drives slicesim, the simulator of multi-host TPU slices.

Every call runs the program in a process of its own, so SimGrid's signal handlers and global state
stay out of yours. The program is `$SLICESIM_PROGRAM`, or else the one in the wheel, or else
`slicesim` on the PATH.
"""
from ._commands import compare, describe, profile, run
from ._errors import BadInput, CannotFinish, Error
from ._jax import run_compiled
from ._plan import plan
from ._result import Result
from ._sweep import sweep

__all__ = ["BadInput", "CannotFinish", "Error", "Result", "compare", "describe", "plan",
           "profile", "run", "run_compiled", "sweep"]
