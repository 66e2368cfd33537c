"""The shipped measurements, as the built program sees them."""
import json
import math
import statistics
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "scenarios/validation"
# The groups of measured times, as in sim/run/trust/groups.cc.
GROUPS = {"dense": "Tuned dense bf16 steps", "moe_or_8_bit": "Tuned MoE or 8-bit steps",
          "untuned": "Untuned steps", "ici": "Collectives over ICI", "dcn": "Collectives over DCN",
          "compute": "Kernels", "throughput": "Serving: throughput",
          "inter_token": "Serving: time between tokens",
          "first_token": "Serving: time to the first token"}

Json = dict[str, Any]


def slicesim(*arguments: str | Path) -> Json:
    printed = subprocess.check_output([ROOT / "build/slicesim", *arguments, "--format", "json"])
    report: Json = json.loads(printed)
    return report


def refit(*paths: str | Path) -> Json:
    """The fit from the prior, with each error both in it and with its source left out."""
    return slicesim("calibrate", "--from-prior", *(paths or [FOLDER]))


def in_group(report: Json, group: str) -> list[Json]:
    if group == "pairs":
        return list(report["pairs"])
    return [row for row in report["rows"] + report["memory"] if row["group"] == group]


def median_error(rows: Iterable[Json]) -> float:
    return float(statistics.median(abs(row["error"]) for row in rows))


def nine_in_ten_error(rows: Iterable[Json]) -> float:
    errors = sorted(abs(row["error"]) for row in rows)
    return float(errors[math.ceil(0.9 * len(errors)) - 1])


def summary(rows: list[Json]) -> str:
    return f"{median_error(rows):.1%}, {nine_in_ten_error(rows):.1%}"
