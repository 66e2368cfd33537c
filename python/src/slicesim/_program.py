"""Turns Python values into a command line, and the program's answer into Python values."""
import json
import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from ._errors import BadInput, CannotFinish, Error

Json = dict[str, Any]
# The path of a YAML file, or what such a file holds.
Scenario = str | os.PathLike[str] | Mapping[str, Any]
# {"mesh.ici": [4, 16]}, or ["mesh.ici=[4, 16]"] as in the `set` of a sweep's row.
Settings = Mapping[str, Any] | Sequence[str]
Finished = subprocess.CompletedProcess[bytes]
# What the program's messages call a scenario that it read from standard input.
STDIN = "<stdin>"
# Where a wheel has the program. The package alone has none.
PACKED_PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin", "slicesim")


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays.
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"a scenario cannot hold a {type(value).__name__}: {value!r}")


def to_yaml(value: Any) -> str:
    return json.dumps(value, default=_plain, ensure_ascii=False)


def set_flags(settings: Settings) -> list[str]:
    if isinstance(settings, str):
        settings = [settings]
    elif isinstance(settings, Mapping):
        settings = [f"{path}={to_yaml(value)}" for path, value in settings.items()]
    return [f"--set={setting}" for setting in settings]


def _program(anywhere: bool) -> list[str]:
    if program := os.environ.get("SLICESIM_PROGRAM"):
        return [os.path.abspath(program) if os.sep in program else program]
    if not os.path.exists(PACKED_PROGRAM):
        return ["slicesim"]
    if not anywhere:
        return [PACKED_PROGRAM]
    # A machine that lacks this wheel's folder looks on its own PATH.
    return ["/bin/sh", "-c", 'PATH="$0:$PATH" exec slicesim "$@"', os.path.dirname(PACKED_PROGRAM)]


def launcher(command: str, flags: Sequence[str], operands: Sequence[str], stdin: bytes = b"",
             folder: str | None = None, anywhere: bool = False) -> Callable[[], Finished]:
    """A call that runs the program. It can be pickled, and needs only the standard library.

    With `anywhere`, it may be called on another machine.
    """
    run: Callable[..., Finished] = subprocess.run
    return partial(run, [*_program(anywhere), command, "--format=json", *flags, "--", *operands],
                   input=stdin, capture_output=True, cwd=folder)


def finish(wait: Callable[[], Finished]) -> Finished:
    try:
        return wait()
    except OSError as error:
        raise Error(f"cannot start slicesim: {error}\n"
                    "  to fix: put it on the PATH, or set SLICESIM_PROGRAM to its path") from error


def output_of(done: Finished) -> bytes:
    if done.returncode == 0:
        return done.stdout
    message = done.stderr.decode(errors="replace").rstrip()
    kind = {2: BadInput, 3: CannotFinish}.get(done.returncode, Error)
    raise kind(message or f"slicesim ended with status {done.returncode}")


def answer_of(launch: Callable[[], Finished]) -> Json:
    answer: Json = json.loads(output_of(finish(launch)))
    return answer


def ask(command: str, scenario: Scenario, flags: Sequence[str]) -> Json:
    if isinstance(scenario, Mapping):
        return answer_of(launcher(command, flags, ["-"], to_yaml(scenario).encode()))
    return answer_of(launcher(command, flags, [os.fspath(scenario)]))
