"""Predicts each source's measurements from a fit to the other sources alone."""
import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import yaml  # type: ignore[import]

from measurements import FOLDER, ROOT, Json, slicesim, source_of

KERNEL_CONSTANTS = ("matmul_efficiency", "attention_efficiency", "hbm_efficiency")
# The second pass has the constants that the first one found for a generation's relatives.
PASSES = 2


@cache
def catalogue(name: str) -> Json:
    figures: Json = yaml.safe_load((ROOT / f"topology/data/{name}.yaml").read_text())
    return figures


def carries_over(constant: str, *generations: str) -> bool:
    widths = {catalogue(name)["hardware"]["chip"]["mxu_width"] for name in generations}
    return len(widths) == 1 or constant not in KERNEL_CONSTANTS


def setting_for(fitted: dict[str, Json]) -> str:
    """Overrides every constant as the program would resolve it if `fitted` were built in.

    No shipped constant stays in force, since the shipped fit has seen every source.
    """
    calibration = {}
    for generation in fitted:
        calibration[generation] = dict(catalogue("prior"))
        for lender in [*reversed(catalogue(generation)["relatives"]), generation]:
            calibration[generation] |= {
                name: value for name, value in fitted.get(lender, {}).items()
                if carries_over(name, lender, generation)}
    return f"--set=hardware.calibration={json.dumps(calibration)}"


def fit(paths: list[Path], generations: set[str]) -> str:
    fitted: dict[str, Json] = {generation: {} for generation in generations}
    for _ in range(PASSES):
        report = slicesim("calibrate", *paths, setting_for(fitted))
        fitted = {generation: {} for generation in generations}
        for row in report["constants"]:
            if row["fitted"]:
                unit = "s" if row["unit"] == "seconds" else ""
                fitted[row["generation"]][row["name"]] = f"{row['value']}{unit}"
    return setting_for(fitted)


def predict_without(source: str, rows: list[Json]) -> list[Json]:
    def is_training(row: Json) -> bool:
        return row["group"] not in ("ici", "dcn")

    own = [row for row in rows if source_of(row) == source]
    # Training steps take long to fit, and decide no constant of ICI.
    needs_training = any(row["group"] != "ici" for row in own)
    others = [FOLDER / row["scenario"] for row in rows
              if source_of(row) != source and (needs_training or not is_training(row))]
    setting = fit(others, {row["generation"] for row in rows})
    report = slicesim("accuracy", *(FOLDER / row["scenario"] for row in own), setting)
    return [{**predicted, "scenario": row["scenario"]}
            for row, predicted in zip(own, report["rows"], strict=True)]


def held_out_rows(rows: list[Json]) -> list[Json]:
    sources = sorted({source_of(row) for row in rows})
    with ThreadPoolExecutor(2) as pool:
        parts = pool.map(lambda source: predict_without(source, rows), sources)
        return [row for part in parts for row in part]
