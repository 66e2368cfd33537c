"""The shipped constants and errors against the published measurements.

If one of the first three tests fails after a change of the model, run scripts/validate. Only the
collectives are fitted again here, since the whole fit is slow.
"""
import re

import pytest
import yaml

FOLDER = "scenarios/validation"


@pytest.fixture(scope="module")
def accuracy(slicesim):
    return slicesim.json("accuracy", FOLDER)


@pytest.fixture(scope="module")
def fit(slicesim):
    return slicesim.json("calibrate", "--from-prior", f"{FOLDER}/collectives")


@pytest.fixture(scope="module")
def shipped(slicesim):
    return yaml.safe_load((slicesim.root / "sim/run/data/accuracy.yaml").read_text())


def factor_in(report, name):
    return next(entry["support"]["factor"] for entry in report["support"] if entry["group"] == name)


def group_in(report, name):
    return next(group for group in report["groups"] if group["group"] == name)


def width(result):
    return result["interval"]["high_seconds"] / result["interval"]["low_seconds"]


def warning(slicesim, *arguments, **options):
    return " ".join(finding["message"]
                    for finding in slicesim.json(*arguments, **options)["findings"]
                    if finding["code"] == "outside_validated_range")


def all_reduce(accelerator, slices=1, **hardware):
    return {"slice": {"accelerator_type": accelerator, "node_count": slices}, "hardware": hardware,
            "workload": {"ops": [{"op": "all_reduce", "size": "1GiB"}]}}


def test_the_shipped_constants_are_what_calibrate_finds(fit):
    shipped, refitted = ([row["predicted_seconds"] for row in fit[report]["rows"]]
                         for report in ("before", "after"))
    assert shipped == pytest.approx(refitted, rel=0.02)


@pytest.mark.parametrize("name", ["ici", "dcn"])
def test_the_shipped_errors_are_the_left_out_ones(shipped, fit, name):
    left_out = fit["left_out"]
    assert group_in(shipped, name) == pytest.approx(group_in(left_out, name), abs=0.01, rel=0.05)
    assert factor_in(shipped, name) == pytest.approx(factor_in(left_out, name), rel=0.02)


def test_every_prediction_is_as_it_was_when_the_errors_were_written(slicesim, accuracy):
    page = (slicesim.root / "docs/measurements.md").read_text()
    listed = re.findall(r"validation/(\S+)\) \|[^|]+\|[^|]+\| (\S+)% \| \S+% \|", page)
    now = [(row["scenario"], 100 * row["error"]) for row in accuracy["rows"]]
    assert sorted((path, float(error)) for path, error in listed) == [
        (path, pytest.approx(error, abs=1)) for path, error in sorted(now)]


def test_every_scenario_has_a_measurement_and_a_source(accuracy):
    assert accuracy["skipped"] == []
    assert all(row["project"] for row in accuracy["rows"] + accuracy["memory"])


@pytest.mark.parametrize("name, median, nine_in_ten", [
    ("ici", 0.10, 0.40), ("dcn", 0.10, 0.25), ("dense", 0.04, 0.12), ("moe_or_8_bit", 0.12, 0.30),
    ("untuned", 0.20, 0.35)])
def test_predictions_match_real_tpus(accuracy, name, median, nine_in_ten):
    group = group_in(accuracy, name)
    assert group["median_error"] <= median
    assert group["nine_in_ten_error"] <= nine_in_ten


@pytest.mark.parametrize("name", ["ran", "ran_out"])
def test_nine_in_ten_steps_are_on_the_right_side_of_the_usable_memory(accuracy, name):
    assert group_in(accuracy, name)["nine_in_ten_error"] == 0


@pytest.mark.parametrize("slices, name", [(1, "ici"), (2, "dcn")])
def test_a_run_states_the_left_out_error_of_its_kind(slicesim, shipped, slices, name):
    stated = slicesim.json("run", "-", scenario=all_reduce("tpu7x-8", slices))["accuracy"]
    assert stated.items() <= group_in(shipped, name).items()


def test_a_run_like_the_measured_ones_gets_their_factor(slicesim, shipped):
    factor = factor_in(shipped, "dense")
    path = f"{FOLDER}/training/llama3.1-8b-bf16-1xv6e-4x8.yaml"
    result = slicesim.json("run", path)
    assert result["interval"]["high_seconds"] == pytest.approx(result["total_seconds"] * factor)
    assert result["interval"]["low_seconds"] == pytest.approx(result["total_seconds"] / factor)
    assert "(likely " in slicesim("run", path).stdout


@pytest.mark.parametrize("setting, words", [
    ("workload.train.sequence_length=1048576", "sequence length 1,048,576"),
    ("mesh={axes: [stage, fsdp], ici: [4, -1]}", "stage axis 4 (measured: never)"),
    ("workload.train={model: qwen3-next-80b-a3b, sequence_length: 8192, per_device_batch: 1}",
     "linear attention (measured: never)"),
    ("slice={accelerator_type: v2-32}", "v2, which borrows"),
])
def test_what_was_never_measured_widens_the_interval_and_is_named(slicesim, setting, words):
    step = ["run", f"{FOLDER}/training/llama3.1-8b-bf16-1xv6e-4x8.yaml"]
    result = slicesim.json(*step, "--set", setting)
    assert width(result) > 1.01 * width(slicesim.json(*step))
    assert words in result["interval"]["basis"]
    assert words in warning(slicesim, *step, "--set", setting)


@pytest.mark.parametrize("slices", [1, 2])
def test_accumulation_is_unmeasured_only_across_slices(slicesim, slices):
    words = warning(slicesim, "run", "scenarios/train_7b.yaml", f"--set=slice.node_count={slices}",
                    "--set=workload.train.accumulation_steps=2")
    assert ("accumulation across slices" in words) == (slices > 1)


def test_a_far_larger_machine_than_was_measured_is_named(slicesim):
    assert "slices 64 (measured: up to 10)" in warning(slicesim, "run", "-",
                                                       scenario=all_reduce("tpu7x-8", 64))


def test_dcn_says_that_it_has_one_source_and_is_less_sure_on_another_generation(slicesim):
    measured, other = (slicesim.json("run", "-", scenario=all_reduce(accelerator, 2))
                       for accelerator in ("tpu7x-8", "v5p-8"))
    assert "from 1 source, predicted from round estimates" in measured["interval"]["basis"]
    assert width(other) > 1.05 * width(measured)


def test_no_interval_reaches_below_the_lower_bound(slicesim):
    result = slicesim.json("run", "-", scenario=all_reduce("v5p-128"))
    assert result["ops"][0]["lower_bound_seconds"] <= result["interval"]["low_seconds"]


@pytest.mark.parametrize("scenario", [
    all_reduce("v5p-128", model="ideal"),
    {"slice": {"accelerator_type": "v5p-8"},
     "workload": {"ops": [{"op": "compute", "time": "1s"}]}},
], ids=["ideal", "stated time"])
def test_there_is_no_interval_where_no_measurement_bears(slicesim, scenario):
    assert "interval" not in slicesim.json("run", "-", scenario=scenario)


@pytest.mark.parametrize("scenario", [
    all_reduce("v5p-128"),
    all_reduce("v3-32", model="ideal"),
    all_reduce("v3-32", calibration={"v3": {"link_efficiency": 0.8}}),
], ids=["measured", "ideal", "own constants"])
def test_no_warning_where_nothing_is_borrowed(slicesim, scenario):
    assert warning(slicesim, "run", "-", scenario=scenario) == ""
