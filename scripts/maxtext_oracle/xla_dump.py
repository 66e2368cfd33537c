"""The collectives and the memory of a program, from what XLA's CPU back end dumps.

It shares no code with slicesim's own reader of HLO, so that neither can hide a fault of the other.
"""
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

KINDS = {"all-gather": "all_gather", "all-reduce": "all_reduce", "all-to-all": "all_to_all",
         "reduce-scatter": "reduce_scatter", "collective-permute": "permute"}
# What an array may go through on its way to its real use.
REARRANGING = {"reshape", "transpose", "copy", "bitcast"}
# Smaller collectives are losses, norms of gradients, counts of tokens and the like.
FEWEST_ELEMENTS = 2 ** 16
LARGEST_BUFFERS = 12


class Array(NamedTuple):
    dtype: str
    shape: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.dtype}[{','.join(map(str, self.shape))}]"


@dataclass
class Instruction:
    opcode: str
    results: list[Array]
    operands: list["Instruction"]
    text: str
    users: list["Instruction"] = field(default_factory=list)

    @property
    def elements(self) -> int:
        return sum(math.prod(array.shape) for array in self.results)

    def attribute(self, pattern: str) -> str:
        found = re.search(pattern, self.text)
        return found[1] if found else ""


class Collective(NamedTuple):
    op: str
    over: str  # Mesh axes, joined by "+".
    phase: str
    array: str  # Whole: the result of a gather, and the operand of a scatter.
    size_bytes: int


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def width(dtype: str) -> int:
    return 1 if dtype == "pred" else numbers(dtype)[0] // 8


def computations(text: str) -> dict[str, list[Instruction]]:
    """By name, and the entry under "ENTRY"."""
    found = {}
    for name, body in re.findall(r"^(ENTRY|%\S+) [^\n]*\{\n(.*?)^\}", text, re.M | re.S):
        named: dict[str, Instruction] = {}
        for result, types, opcode, operands, rest in re.findall(
                r"^\s+(?:ROOT )?(%\S+) = (.*?) ([a-z-]+)\(([^)\n]*)\)(.*)$", body, re.M):
            arrays = [Array(dtype, tuple(numbers(shape)))
                      for dtype, shape in re.findall(r"(\w+)\[([\d,]*)\]", types)]
            inputs = [named[operand] for operand in re.findall(r"%[\w.-]+", operands)]
            named[result] = Instruction(opcode, arrays, inputs, rest)
            for operand in inputs:
                operand.users.append(named[result])
        found[name] = list(named.values())
    return found


def iota(text: str) -> Any:
    """The devices that "[2,4]T(1,0)" lists."""
    shape, _, order = text.partition("T")
    devices = np.arange(math.prod(numbers(shape))).reshape(numbers(shape))
    return devices.transpose(numbers(order)) if order else devices


def groups(instruction: Instruction) -> list[list[int]]:
    if listed := instruction.attribute(r"(?:replica_groups|source_target_pairs)=\{(\{.*?\})\}"):
        return [numbers(group) for group in listed.split("},")]
    if shape := instruction.attribute(r"replica_groups=\[([\d,]+)\]<="):
        return list(iota(instruction.attribute(r"\]<=(\S+),")).reshape(numbers(shape)).tolist())
    sizes = dict(re.findall(r"'(\w+)'=(\d+)", instruction.attribute(r"=mesh\[(.*?)\]")))
    order = instruction.attribute(r"device_ids=\((\S+)\) ") or f"[{','.join(sizes.values())}]"
    axes = [list(sizes).index(name)
            for name in re.findall(r"'(\w+)'", instruction.attribute(r" \{('.*?)\}"))]
    devices = np.moveaxis(iota(order).reshape([int(size) for size in sizes.values()]), axes,
                          range(-len(axes), 0))
    return list(devices.reshape(-1, math.prod(devices.shape[-len(axes):])).tolist())


def axes_of(instruction: Instruction, mesh: dict[str, int]) -> tuple[str, ...]:
    """The axes of `mesh` along which the members of a group differ."""
    places = np.unravel_index(np.array(groups(instruction)), list(mesh.values()))
    return tuple(axis for axis, place in zip(mesh, places) if np.ptp(place, axis=1).any())


def uses(instruction: Instruction, through: set[str]) -> Iterator[Instruction]:
    for user in instruction.users:
        yield from uses(user, through) if user.opcode in through else [user]


def source(instruction: Instruction) -> Instruction:
    return source(instruction.operands[0]) if instruction.opcode in REARRANGING else instruction


def final_sum(instruction: Instruction) -> Instruction:
    """The last of the additions into which alone an array goes."""
    through = REARRANGING | {"add", "dynamic-slice"}
    while len(instruction.users) == 1 and instruction.users[0].opcode in through:
        instruction = instruction.users[0]
    return instruction


def phase_of(instruction: Instruction) -> str:
    name = instruction.attribute(r'op_name="(.*?)"')
    if "rematted_computation" in name:
        return "recompute"
    return "backward" if "transpose(" in name else "forward" if "jvp(" in name else "other"


def scatter_axes(over: tuple[str, ...], parts: int, mesh: dict[str, int]) -> tuple[str, ...]:
    """The axes of a sum that have as many devices as its slice has parts; `data` comes last."""
    subsets = (axes for size in range(len(over)) for axes in combinations(over, size + 1))
    matching = [axes for axes in subsets if math.prod(mesh[axis] for axis in axes) == parts]
    return min(matching, key=lambda axes: "data" in axes, default=over)


def as_on_tpu(instruction: Instruction, mesh: dict[str, int]) -> Iterator[tuple[str, Any, Array]]:
    """The kind, axes and whole array of what a TPU runs for it. See docs/oracle.md."""
    if ragged := instruction.attribute(r'ragged_over = \\?"([\w ]+)'):
        # The larger of its two buffers only has room for the worst routing.
        sent = min(instruction.operands[:2], key=lambda operand: operand.elements)
        yield "all_to_all", tuple(ragged.split()), sent.results[0]
    if instruction.opcode not in KINDS or not (over := axes_of(instruction, mesh)):
        return
    op = KINDS[instruction.opcode]
    array = (instruction.operands[0] if op == "reduce_scatter" else instruction).results[0]
    if len(instruction.results) > 1:
        array = Array(array.dtype, (len(instruction.results), *array.shape))
    users = list(uses(instruction, REARRANGING | {"all-gather"}))
    if op == "all_gather" and all(user.opcode == "convert" for user in users):
        array = Array(min([array.dtype, users[0].results[0].dtype], key=width), array.shape)
    slices = list(uses(instruction, REARRANGING | {"convert", "add"}))
    if op == "all_reduce" and all(user.opcode == "dynamic-slice" for user in slices):
        parts = instruction.elements // slices[0].elements
        scattered = scatter_axes(over, parts, mesh)
        yield "reduce_scatter", scattered, array
        over = tuple(axis for axis in over if axis not in scattered)
        array = Array(array.dtype, (slices[0].elements,))
    if over:
        yield op, over, array


def collectives(folder: Path, mesh: dict[str, int]) -> list[list[Any]]:
    """Each Collective, followed by its runs in a step, and the runs merged into others."""
    (dump,) = folder.glob("*jit_train_step*before_layout-assignment.txt")
    program = computations(dump.read_text())
    runs: Counter[Collective] = Counter()
    merged: Counter[Collective] = Counter()

    def walk(name: str, trips: int) -> None:
        done = set()
        for instruction in program[name]:
            if body := instruction.attribute(r"body=(%[\w.-]+)"):
                count = instruction.attribute(r'"known_trip_count":\{"n":"(\d+)"')
                # A loop of unknown length is an error only if it communicates.
                if count or any(step.opcode in KINDS for step in program[body]):
                    walk(body, trips * int(count))
            elif instruction.opcode == "call":
                walk(instruction.attribute(r"to_apply=(%[\w.-]+)"), trips)
            for op, over, array in as_on_tpu(instruction, mesh):
                if (elements := math.prod(array.shape)) < FEWEST_ELEMENTS:
                    continue
                row = Collective(op, "+".join(over), phase_of(instruction), str(array),
                                 elements * width(array.dtype))
                shared = (source(instruction.operands[0]) if op == "all_gather" else
                          final_sum(instruction) if "reduce" in op else instruction)
                identity = (op, over, elements, id(shared))
                (merged if identity in done else runs)[row] += trips
                done.add(identity)

    walk("ENTRY", 1)
    return [[*row, runs[row], merged[row]] for row in sorted(runs + merged)]


def memory(folder: Path) -> dict[str, Any]:
    """What `memory_analysis()` reports, and the largest temporary buffers alive at the peak."""
    (assignment,) = (path.read_text() for path in folder.glob("*train_step*-buffer-assignment.txt"))
    (ranges,) = (path.read_text() for path in folder.glob("*train_step*-live-range.txt"))
    sizes = defaultdict[str, int](int)
    for size, kind in re.findall(r"^allocation \d+: size (\d+), ([a-z-]+)", assignment, re.M):
        sizes[kind] += int(size)
    temporaries = assignment.partition("preallocated-temp:")[2].partition("\nallocation")[0]
    arrays = {name + (index or "{}"): array for name, index, array in re.findall(
        r"value: <\d+ ([\w.-]+)(\{\d*\})?.*?\): (\w+\[[\d,]*\])", temporaries)}
    alive = [(name, int(size))
             for name, size in re.findall(r"^ +(\S+): (\d+) bytes \(cumulative", ranges, re.M)]
    largest = Counter((size, arrays[name]) for name, size in alive if name in arrays)
    by_bytes = sorted(largest.items(), key=lambda item: (-item[0][0] * item[1], item[0]))
    return {"argument_bytes": sizes["parameter"], "temp_bytes": sizes["preallocated-temp"],
            "at_peak": [f"{count} x {array}" for (_, array), count in by_bytes[:LARGEST_BUFFERS]]}
