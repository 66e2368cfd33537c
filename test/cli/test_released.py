"""What release 1.0.0 wrote and offered still opens and is still there (docs/compatibility.md).

Predictions may change from release to release, so no test here compares one with a stored time.
"""
import csv
import json
import re
import shutil
import sys

import pytest
import yaml

from conftest import ROOT

sys.path.insert(0, str(ROOT / "scripts/reference"))
from protos import read_protos  # noqa: E402

RELEASED = ROOT / "test/data/released"
SCENARIOS = RELEASED / "scenarios"
SWEEP = RELEASED / "sweep"
MEASURED = SCENARIOS / "every_constant.yaml"

# By the name of what the release printed for it, under results/.
COMMANDS = {
    **{f"run-{path.stem}": ["run", path] for path in sorted(SCENARIOS.glob("*.yaml"))},
    "describe": ["describe", SCENARIOS / "listed_groups.yaml", "--devices"],
    "time": ["time", "all_reduce", "1GiB", "v5p-128"],
    "sweep": ["sweep", SWEEP / "study.yaml"],
    "accuracy": ["accuracy", MEASURED],
}


def stored(path):
    return json.loads(path.read_text())


def leaves(value, path=""):
    """Each number, flag and text of a JSON value, with a path in which `[]` is any index."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield from leaves(member, f"{path}.{key}")
    elif isinstance(value, list):
        for element in value:
            yield from leaves(element, path + "[]")
    else:
        yield path, value


def holds_all_of(new, old):
    """Whether `new` is `old`, but for fields that were added since."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def schema_lines(root):
    """A line for each key of a scenario, each of its values, and each field of a result."""
    messages = read_protos(root)

    def lines(message, path):
        for field in messages[message].fields:
            name = f"{path}.{field.name}{'[]' if field.repeated else ''}"
            yield from (f"{name} = {choice}" for choice in field.choices)
            if not field.message:
                yield f"{name}: {field.type}{'' if field.unit == 'none' else ' in ' + field.unit}"
            elif field.message != "Calibration":  # Constants may retire, if their names still open.
                yield from lines(field.message, name)

    for top in ("Scenario", "Result", "Description", "SweepResult", "CheckReport",
                "AccuracyReport", "CalibrationReport"):
        yield from lines(top, top)


def test_every_key_and_field_is_still_there():
    released = set((RELEASED / "schema.txt").read_text().splitlines())
    assert len(released) > 400
    assert released - set(schema_lines(ROOT)) == set()


def flags_in(help_text):
    listed = re.findall(r"^  (-[-\w,]+)", help_text, re.M)
    return {flag for names in listed for flag in names.split(",")}


@pytest.mark.parametrize("text", (RELEASED / "help.txt").read_text().split("Usage: slicesim ")[1:],
                         ids=lambda text: text.split()[0])
def test_every_command_has_its_flags(slicesim, text):
    assert "--output" in flags_in(text)
    assert flags_in(text) <= flags_in(slicesim(text.split()[0], "--help").stdout)


def test_every_field_that_was_filled_still_is(slicesim):
    def filled(results):
        return {(path, isinstance(value, str)) for path, value in leaves(results) if value}

    before = [stored(RELEASED / "results" / f"{name}.json") for name in COMMANDS]
    now = [slicesim.json(*command) for command in COMMANDS.values()]
    assert filled(before) - filled(now) == set()


@pytest.mark.parametrize("name", sorted(path.stem for path in RELEASED.glob("results/*.csv")))
def test_every_column_is_still_there(slicesim, name):
    before = csv.DictReader((RELEASED / "results" / f"{name}.csv").read_text().splitlines())
    now = csv.DictReader(slicesim(*COMMANDS[name], "--format", "csv").stdout.splitlines())
    assert set(before.fieldnames) <= set(now.fieldnames)


def test_a_baseline_opens_whole(slicesim, tmp_path):
    # With far slower links every total differs, and so is reported as it was read.
    path = RELEASED / "timings.baseline"
    names = set(yaml.safe_load(path.read_text())["scenarios"])
    report = slicesim.json("check", SCENARIOS, "--baseline", path, "--tolerance", "0",
                           "--set", "hardware.ici.bandwidth=1GB/s", code=1)
    assert report["baseline_slicesim_version"] == "1.0.0"
    assert {scenario["name"] for scenario in report["scenarios"]} == names
    assert holds_all_of(baseline_totals(report),
                        baseline_totals(stored(RELEASED / "results/check.json")))

    copy = shutil.copy(path, tmp_path)
    slicesim("check", SCENARIOS, "--baseline", copy, "--update")
    slicesim("check", SCENARIOS, "--baseline", copy)


def baseline_totals(report):
    return {scenario["name"]: difference["baseline_seconds"]
            for scenario in report["scenarios"] for difference in scenario["differences"]
            if difference["subject"] == "total"}


@pytest.mark.parametrize("files", [["whole.json"], ["shard-1.json", "shard-0.json"]])
def test_sweep_results_merge_whole(slicesim, tmp_path, files):
    merged = slicesim.json("merge", *(SWEEP / name for name in files), "--html", tmp_path / "page")
    assert holds_all_of(merged, stored(SWEEP / "whole.json"))


@pytest.mark.parametrize("name, kept", [("unfinished.json.partial", 3), ("whole.json", 6)])
def test_a_sweep_goes_on_from_stored_rows(slicesim, tmp_path, name, kept):
    """A sweep refuses the rows of another version, so the copy poses as today's."""
    released = stored(SWEEP / "whole.json")
    today = slicesim.json("sweep", SWEEP / "study.yaml")
    (tmp_path / name).write_bytes((SWEEP / name).read_bytes().replace(
        released["fingerprint"].encode(), today["fingerprint"].encode()))

    output = tmp_path / name.removesuffix(".partial")
    done = slicesim("sweep", SWEEP / "study.yaml", "--resume", "--output", output)
    assert f"Going on from {kept} finished" in done.stderr
    before, now = (sorted(sweep["rows"], key=lambda row: row["variant"])
                   for sweep in (released, stored(output)))
    assert len(now) == len(before)
    for old, new in zip(before[:kept], now):
        del old["behind_best"]  # The best row may be a new one.
        assert holds_all_of(new, old)


def test_rows_of_the_release_are_not_ranked_with_todays(slicesim, tmp_path):
    journal = shutil.copy(SWEEP / "unfinished.json.partial", tmp_path)
    refused = slicesim("sweep", SWEEP / "study.yaml", "--resume",
                       "--output", journal.removesuffix(".partial"), code=2)
    assert "version" in refused.stderr


def test_a_calibration_opens_and_counts(slicesim):
    scenario = ("slice: {accelerator_type: v5p-8}\nworkload: {ops: {op: all_gather, size: 1TB}}\n"
                + (RELEASED / "calibration.yaml").read_text())
    as_stored = slicesim.json("run", "-", scenario=scenario)
    halved = slicesim.json("run", "-", "--set", "hardware.calibration.v5p.link_efficiency=0.398",
                           scenario=scenario)
    # The file says 0.796, and at this size nothing but the links' rate matters.
    assert halved["total_seconds"] == pytest.approx(2 * as_stored["total_seconds"], rel=1e-4)
