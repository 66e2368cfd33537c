"""Writes what is built into the program: the constants, and the errors that it states."""
import yaml

from measurements import ROOT, Json

HEADING = "# From slicesim calibrate --from-prior scenarios/validation, by scripts/validate.\n"


def value_of(constant: Json) -> str:
    if constant["unit"] == "seconds":
        return f"{constant['value'] * 1e6:g}us"
    return f"{constant['value']:g}{'B' if constant['unit'] == 'bytes' else ''}"


def write_constants(fit: Json) -> None:
    blocks: dict[str, str] = {}
    for constant in fit["constants"]:
        if constant["fitted"]:
            setting = f"{constant['name']}: {value_of(constant)}"
            blocks[constant["generation"]] = blocks.get(constant["generation"], "") + (
                f"      {setting:<38}# +-{constant['uncertainty']:.0%},"
                f" measurements: {constant['measurements']}\n")
    (ROOT / "topology/data/calibration.yaml").write_text(
        HEADING + "# A generation takes what it lacks from `all`, and then from prior.yaml.\n"
        "hardware:\n  calibration:\n"
        + "".join(f"    {generation}:\n{lines}" for generation, lines in blocks.items()))


def write_errors(fit: Json) -> None:
    groups = [{key: round(value, 3) if key.endswith("error") else value
               for key, value in group.items()} for group in fit["left_out"]["groups"]]
    support = [{"group": entry["group"], "support": entry["support"] | {
        "reach": {reach["trait"]: reach["range"] for reach in entry["support"]["reach"]}}}
        for entry in fit["left_out"]["support"]]
    (ROOT / "sim/run/data/accuracy.yaml").write_text(
        HEADING + "# Every error is with the measurement's source left out of the fit.\n"
        + yaml.safe_dump({"groups": groups, "support": support}, sort_keys=False,
                         default_flow_style=None, width=120))
