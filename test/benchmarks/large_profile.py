"""Writes large profiles of four devices, in which every byte is an op's event and must be read."""
import gzip
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from made_up_profiles import all_reduce, product  # noqa: E402
from xprof_files import Device, Host, Plane, Step, line, trace_events  # noqa: E402

DEVICES = 4


def _one_run() -> Device:
    steps: list[Step] = []
    for layer in range(2000):
        steps += [(product(f"fusion.{layer}", 2048, 4096, 4096, f"layers_{layer}"), 200),
                  (all_reduce(f"all-reduce.{layer}", 2048, 4096, "[1,4]<=[4]"), 150)]
    return Device().run(steps)


def write_xplane(path: Path, megabytes: int) -> None:
    """Each run has lines of its own, whose timestamps move the same events later."""
    run = _one_run()
    with path.open("wb") as file:
        for ordinal in range(DEVICES):
            plane = Plane(f"/device:TPU:{ordinal}")
            lines = {"XLA Modules": plane.events(run.runs), "XLA Ops": plane.events(run.ops)}
            runs = megabytes * 10**6 // DEVICES // len(lines["XLA Ops"])
            file.write(plane.encode((line(0, name, events, second * 10**9) for second in range(runs)
                                     for name, events in lines.items()), {}))


def write_trace(path: Path, megabytes: int) -> None:
    """That much JSON, gzipped."""
    events = trace_events(Host([_one_run()] * DEVICES))
    names = [event for event in events if event.get("ph") == "M"]
    run = json.dumps([event for event in events if event.get("ph") == "X"])[1:-1]
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.write('{"traceEvents": ' + json.dumps(names)[:-1])
        for second in range(1, megabytes * 10**6 // len(run) + 2):
            file.write(", " + _later(run, second))
        file.write("]}")


def _later(run: str, seconds: int) -> str:
    first, *rest = run.split('"ts": ')
    pieces = (piece.split(",", 1) for piece in rest)
    return first + "".join(f'"ts": {float(ts) + seconds * 1e6},{tail}' for ts, tail in pieces)
