"""The shipped measurements, as the built program sees them."""
import json
import math
import re
import statistics
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "scenarios/validation"
GROUPS = {"ici": "Collectives over ICI", "dcn": "Collectives over DCN",
          "dense": "Dense bf16 training steps", "moe_or_8_bit": "MoE or 8-bit training steps"}

Json = dict[str, Any]


def slicesim(*arguments: str | Path) -> Json:
    printed = subprocess.check_output([ROOT / "build/slicesim", *arguments, "--format", "json"])
    report: Json = json.loads(printed)
    return report


def source_of(row: Json) -> str:
    """The repository or paper with which `measured.source` starts."""
    return re.split("[@,:]", row["source"])[0]


def median_error(rows: Iterable[Json]) -> float:
    return float(statistics.median(abs(row["error"]) for row in rows))


def nine_in_ten_error(rows: Iterable[Json]) -> float:
    errors = sorted(abs(row["error"]) for row in rows)
    return float(errors[math.ceil(0.9 * len(errors)) - 1])
