"""Writes profiles in XProf's two formats, from made-up events. Times are in microseconds.

The field numbers are those of XLA's xplane.proto and hlo.proto.
"""
import gzip
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Stats = dict[str, int | str | bytes]
PROGRAM_ID = 7


@dataclass(frozen=True)
class Op:
    text: str
    category: str
    flops: int = 0
    accessed: int = 0
    scope: str = ""
    source: str = ""

    @property
    def name(self) -> str:
        return re.split("[% ]", self.text.lstrip("%"))[0]

    def stats(self) -> Stats:
        stats: Stats = {"hlo_category": self.category, "model_flops": self.flops,
                        "bytes_accessed": self.accessed}
        return stats | {key: value for key, value in
                        (("tf_op", self.scope and self.scope + ":"), ("source", self.source))
                        if value}


# What happened, when it started and how long it took. A module or a host's event is just a name.
Event = tuple[Op | str, float, float]
# An op and its time, or a loop and what runs inside it.
Step = tuple[Op, "float | Sequence[Step]"]


@dataclass
class Device:
    runs: list[Event] = field(default_factory=list)
    ops: list[Event] = field(default_factory=list)
    now: float = 0

    def run(self, steps: Sequence[Step], module: str = "jit_step", gap: float = 0) -> "Device":
        """Adds one run, `gap` after the last."""
        start = self.now = self.now + gap
        self._execute(steps)
        self.runs.append((module if "(" in module else f"{module}({PROGRAM_ID})", start,
                          self.now - start))
        return self

    def _execute(self, steps: Sequence[Step]) -> None:
        for op, inside in steps:
            start, place = self.now, len(self.ops)
            if isinstance(inside, Sequence):
                self._execute(inside)
            else:
                self.now += inside
            self.ops.insert(place, (op, start, self.now - start))


@dataclass
class Host:
    devices: list[Device]
    events: list[Event] = field(default_factory=list)
    device_type: str = "TPU v5"
    plane: str = "/device:TPU:"
    hlo_proto: bytes = b""  # Of jit_step.


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def message(*fields: tuple[int, int | str | bytes]) -> bytes:
    parts = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_varint(number << 3), _varint(value)]
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


class Plane:
    def __init__(self, name: str, number: int = 0) -> None:
        self.head = message((1, number), (2, name))
        self.event_ids: dict[Op | str, int] = {}
        self.stat_ids: dict[str, int] = {}

    def stats(self, number: int, stats: Stats) -> bytes:
        return message(*((number, message(
            (1, self.stat_ids.setdefault(name, len(self.stat_ids) + 1)),
            ({int: 3, str: 5, bytes: 6}[type(value)], value))) for name, value in stats.items()))

    def events(self, events: Iterable[Event]) -> bytes:
        def encode(what: Op | str, start: float, time: float) -> bytes:
            offset, duration = round(start * 1e6), round(time * 1e6)
            return message((4, message(
                (1, self.event_ids.setdefault(what, len(self.event_ids) + 1)), (2, offset),
                (3, duration))
                + self.stats(4, {"device_offset_ps": offset, "device_duration_ps": duration})))
        return b"".join(encode(*event) for event in events)

    def _metadata(self, what: Op | str, number: int) -> bytes:
        if isinstance(what, str):
            return message((1, number), (2, what))
        return message((1, number), (2, what.text), (4, what.name)) + self.stats(
            5, what.stats() | {"flops": what.flops, "program_id": PROGRAM_ID, "symbol_id": number})

    def encode(self, lines: Iterable[bytes], stats: Stats, metadata: bytes = b"") -> bytes:
        """As a field of an XSpace. Like XProf, it puts the tables after the lines."""
        body = b"".join(message((3, line)) for line in lines)
        metadata += message(*((4, message((1, number), (2, self._metadata(what, number))))
                              for what, number in self.event_ids.items()))
        own = self.stats(6, stats)
        names = message(*((5, message((1, number), (2, message((1, number), (2, name)))))
                          for name, number in self.stat_ids.items()))
        return message((1, self.head + body + metadata + names + own))


def line(number: int, name: str, events: bytes, timestamp_ns: int = 0) -> bytes:
    return message((1, number), (2, name), (3, timestamp_ns)) + events


def xplane(host: Host) -> bytes:
    planes = []
    for ordinal, device in enumerate(host.devices):
        plane = Plane(f"{host.plane}{ordinal}", ordinal + 2)
        planes.append(plane.encode([line(2, "XLA Modules", plane.events(device.runs)),
                                    line(3, "XLA Ops", plane.events(device.ops))],
                                   {"device_type_string": host.device_type}))
    if host.hlo_proto:
        plane = Plane("/host:metadata")
        entry = message((1, PROGRAM_ID), (2, f"jit_step({PROGRAM_ID})")) + plane.stats(
            5, {"Hlo Proto": host.hlo_proto})
        planes.append(plane.encode([], {}, message((4, message((1, PROGRAM_ID), (2, entry))))))
    plane = Plane("/host:CPU", 700)
    return b"".join([*planes, plane.encode([line(1, "main/1", plane.events(host.events))], {})])


def trace_events(host: Host) -> list[dict[str, object]]:
    planes = {f"{host.plane}{ordinal}": {"XLA Modules": device.runs, "XLA Ops": device.ops}
              for ordinal, device in enumerate(host.devices)} | {"/host:CPU": {"main": host.events}}
    names: list[dict[str, object]] = []
    spans: list[dict[str, object]] = []
    for pid, (plane, lines) in enumerate(planes.items(), 3):
        names.append({"ph": "M", "pid": pid, "name": "process_name", "args": {"name": plane}})
        for tid, (thread, events) in enumerate(lines.items(), 2):
            where = {"pid": pid, "tid": tid}
            names.append({"ph": "M", **where, "name": "thread_name", "args": {"name": thread}})
            spans += [{"ph": "X", **where, "ts": start, "dur": time, **_described(what)}
                      for what, start, time in events]
    return [*names, *spans, {}]


def _described(what: Op | str) -> dict[str, object]:
    if isinstance(what, str):
        return {"name": what}
    return {"name": what.name, "args": {"long_name": what.text} | {
        key: str(value) for key, value in what.stats().items()}}


def trace(host: Host) -> bytes:
    text = json.dumps({"displayTimeUnit": "ns", "traceEvents": trace_events(host)})
    return gzip.compress(text.encode(), mtime=0)


def write(hosts: Sequence[Host], folder: Path, ending: str = "xplane.pb") -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for number, host in enumerate(hosts):
        (folder / f"host{number}.{ending}").write_bytes(
            xplane(host) if ending == "xplane.pb" else trace(host))
    return folder


def hlo_proto(device_ids: Sequence[int], computations: Sequence[bytes] = ()) -> bytes:
    """A module of one replica. Each computation is its instructions, and its id counts from 1."""
    assignment = message((1, 1), (2, len(device_ids)),
                         *((3, message((1, _varint(device)))) for device in device_ids))
    return message((1, message(
        (1, "jit_step"), *((3, body + message((5, number)))
                           for number, body in enumerate(computations, 1)), (15, assignment))))
