"""Sweeps, on this machine or spread over an executor."""
import json
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, wait
from pathlib import Path

from ._errors import BadInput
from ._program import (STDIN, Finished, Json, Scenario, Settings, ask, finish, launcher, output_of,
                       set_flags, to_yaml)

# Of a shard whose process is killed. An executor retries the shards of a lost worker by itself.
_ATTEMPTS = 3


def sweep(scenario: Scenario, *, set: Settings = (), jobs: int | None = None,
          executor: Executor | None = None, shards: int = 16) -> list[Json]:
    """Runs the variants under `sweep:`, and returns their rows, best first.

    A row is flat, so that `pandas.DataFrame(rows)` has a column for each varied path and for each
    figure, such as "train.mfu".

    With an `executor`, the sweep is cut into `shards` tasks, and gives the same rows. Its workers
    need the program, and any file that the scenario names at the same path. `jobs` is the
    number of processes: by default one per core, or one per task.
    """
    if jobs is None and executor is not None:
        jobs = 1
    flags = set_flags(set) + ([] if jobs is None else [f"--jobs={jobs}"])
    if executor is None:
        result = ask("sweep", [scenario], flags)
    else:
        result = _spread(scenario, flags, executor, shards)
    return [_flat_row(row) for row in result["rows"]]


def _flat_row(row: Json) -> Json:
    varied = dict(setting.split("=", 1) for setting in row["set"])
    return {path: _cell(value) for path, value in varied.items()} | dict(_leaves(row))


def _cell(yaml: str) -> object:
    """Lists and mappings stay text, by which pandas can group."""
    try:
        return yaml if yaml.startswith(("[", "{")) else json.loads(yaml)
    except ValueError:
        return yaml


def _spread(scenario: Scenario, flags: Sequence[str], executor: Executor, shards: int) -> Json:
    """Workers read the scenario from standard input, so their messages need its name back."""
    name = STDIN if isinstance(scenario, Mapping) else os.fspath(scenario)
    try:
        return _merge(_run_all(executor, _shard_launchers(scenario, flags, shards)))
    except BadInput as error:
        raise BadInput(str(error).replace(STDIN, name)) from None


def _leaves(fields: Json, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _shard_launchers(scenario: Scenario, flags: Sequence[str],
                     shards: int) -> list[Callable[[], Finished]]:
    """The scenario travels with each task, since workers may not see this machine's files."""
    if shards < 1:
        raise BadInput(f"shards is {shards}\n  to fix: give 1 or more")
    if isinstance(scenario, Mapping):
        text, folder = to_yaml(scenario).encode(), os.getcwd()
    else:
        text, folder = _read(scenario), str(Path(scenario).absolute().parent)
    return [launcher("sweep", [*flags, f"--shard={shard}/{shards}"], ["-"], text, folder)
            for shard in range(shards)]


def _read(path: str | os.PathLike[str]) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise BadInput(f"{os.fspath(path)}: cannot read it: {error.strerror}\n"
                       "  to fix: check the path and its permissions") from None


def _run_all(executor: Executor, launchers: Sequence[Callable[[], Finished]]) -> list[bytes]:
    running = {executor.submit(launch): (launch, 1) for launch in launchers}
    outputs = []
    try:
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                launch, attempt = running.pop(future)
                done = finish(future.result)
                if done.returncode < 0 and attempt < _ATTEMPTS:
                    running[executor.submit(launch)] = (launch, attempt + 1)
                else:
                    outputs.append(output_of(done))
    finally:
        for future in running:
            future.cancel()
    return outputs


def _merge(outputs: Sequence[bytes]) -> Json:
    with tempfile.TemporaryDirectory(prefix="slicesim-") as folder:
        paths = [Path(folder) / f"{index}.json" for index in range(len(outputs))]
        for path, output in zip(paths, outputs):
            path.write_bytes(output)
        return ask("merge", paths, [])
