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
PACKED_FOLDER = os.path.join(os.path.dirname(os.path.abspath(__file__)), "bin")
# Starts that program. An executor's worker that lacks the folder looks on its own PATH.
# LD_ORIGIN_PATH leads to the wheel's libraries where there is no /proc, as in a chroot.
START_PACKED = ["/bin/sh", "-c", 'test -d "$0" || exec slicesim "$@"; '
                'LD_ORIGIN_PATH="$0" exec "$0/slicesim" "$@"', PACKED_FOLDER]
# Starts a command in a folder. A worker that lacks it can still run a scenario that names no file,
# and must not take the files of its own working directory for the folder's.
_START_IN_FOLDER = ["/bin/sh", "-c", 'cd "$0" 2>/dev/null || cd /; exec "$@"']
# A shell's exit codes for a command that it cannot start.
_SHELL_CANNOT_START = (126, 127)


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


def _program() -> list[str]:
    if program := os.environ.get("SLICESIM_PROGRAM"):
        return [os.path.abspath(program) if os.sep in program else program]
    return START_PACKED if os.path.isdir(PACKED_FOLDER) else ["slicesim"]


def launcher(command: str, flags: Sequence[str], operands: Sequence[str], stdin: bytes = b"",
             folder: str | None = None) -> Callable[[], Finished]:
    """A call that runs the program. It can be pickled, and needs only the standard library."""
    run: Callable[..., Finished] = subprocess.run
    start = _program() if folder is None else [*_START_IN_FOLDER, folder, *_program()]
    return partial(run, [*start, command, "--format=json", *flags, "--", *operands],
                   input=stdin, capture_output=True)


def _cannot_start(cause: object) -> Error:
    return Error(f"cannot start slicesim: {cause}\n"
                 "  to fix: put it on the PATH, or set SLICESIM_PROGRAM to its path")


def finish(wait: Callable[[], Finished]) -> Finished:
    try:
        return wait()
    except OSError as error:
        raise _cannot_start(error) from error


def output_of(done: Finished) -> bytes:
    if done.returncode == 0:
        return done.stdout
    message = done.stderr.decode(errors="replace").rstrip()
    if done.returncode in _SHELL_CANNOT_START:
        raise _cannot_start(message)
    kind = {2: BadInput, 3: CannotFinish}.get(done.returncode, Error)
    raise kind(message or f"slicesim ended with status {done.returncode}")


def ask(command: str, operands: Sequence[Scenario], flags: Sequence[str]) -> Json:
    """Runs a command. At most one operand may be a mapping, which goes to standard input."""
    text = "".join(to_yaml(each) for each in operands if isinstance(each, Mapping))
    words = ["-" if isinstance(each, Mapping) else os.fspath(each) for each in operands]
    answer: Json = json.loads(output_of(finish(launcher(command, flags, words, text.encode()))))
    return answer
