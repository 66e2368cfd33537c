"""Our training steps beside what XLA compiled for them, which scripts/oracle has recorded.

As a program it prints the errors of docs/oracle.md, and for the steps that it is given by name,
their bytes by kind and axes.
"""
import statistics
import sys
from collections import Counter

import yaml

from conftest import ROOT, Slicesim

GROUPS = ("seen", "kept-back")


def records(name):
    text = (ROOT / f"test/data/oracle/{name}.yaml").read_text()
    return yaml.load(text, yaml.CSafeLoader)["answers"]


def compiled_bytes(record):
    steps = yaml.safe_load(record["scenario"])["workload"]["train"].get("accumulation_steps", 1)
    moved = Counter()
    for op, over, _phase, _array, size_bytes, count, _merged in record["collectives"]:
        if (op, over) == ("all_reduce", "data"):
            count /= steps  # A TPU's compiler moves it out of the loop.
        moved[op, frozenset(over.split("+"))] += size_bytes * count
    return moved


def our_bytes(result):
    axes = {axis["name"] for axis in result["mesh"]["axes"] if axis["size"] > 1}
    moved = Counter()
    for row in result["ops"]:
        if over := axes.intersection(row["over"]):
            moved[row["op"], frozenset(over)] += row["size_bytes"] * row["count"]
    return moved


def traffic_error(record, result):
    """The bytes too many or too few, summed over kinds and axes, as a share of XLA's bytes."""
    theirs, ours = compiled_bytes(record), our_bytes(result)
    return ((theirs - ours).total() + (ours - theirs).total()) / theirs.total()


def memory_error(record, result):
    compiled = record["memory"]["argument_bytes"] + record["memory"]["temp_bytes"]
    return result["memory"]["peak_bytes"] / compiled - 1


def simulate(record):
    return Slicesim().json("run", "-", scenario=record["scenario"])


def print_bytes(record):
    theirs, ours = compiled_bytes(record), our_bytes(simulate(record))
    for op, over in sorted(theirs + ours, key=lambda key: (sorted(key[1]), key[0])):
        print(f"  {op:15} {'+'.join(sorted(over)):22} XLA {theirs[op, over] / 2**20:8.0f} MiB, "
              f"ours {ours[op, over] / 2**20:8.0f}")


def main(names):
    for group in GROUPS:
        errors = []
        for name, record in records(f"steps-{group}").items():
            result = simulate(record)
            errors.append((traffic_error(record, result), memory_error(record, result)))
            if group == "seen":
                print(f"{name:28} traffic {errors[-1][0]:6.1%}  memory {errors[-1][1]:+5.0%}")
            if name in names:
                print_bytes(record)
        for subject, column in zip(("traffic", "memory"), zip(*errors)):
            sizes = list(map(abs, column))
            print(f"{len(errors)} {group}, {subject}: median {statistics.median(sizes):.1%}, "
                  f"worst {max(sizes):.1%}")


if __name__ == "__main__":
    main(sys.argv[1:])
