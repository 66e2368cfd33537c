"""The shipped constants and errors against the published measurements.

If one of the first three tests fails after a change of the model, run scripts/validate.
"""
import pytest
import yaml

FOLDER = "scenarios/validation"
SECONDS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1}


@pytest.fixture(scope="module")
def report(slicesim):
    return slicesim.json("accuracy", FOLDER)


def constants_in(text):
    def number(value):
        digits, *unit = str(value).split()
        return float(digits) * (SECONDS[unit[0]] if unit else 1)

    return {(generation, name): number(value)
            for generation, constants in yaml.safe_load(text)["hardware"]["calibration"].items()
            for name, value in constants.items()}


def warning(slicesim, *arguments, **options):
    return " ".join(finding["message"]
                    for finding in slicesim.json(*arguments, **options)["findings"]
                    if finding["code"] == "outside_validated_range")


def all_reduce(accelerator, slices=1, **hardware):
    return {"slice": {"accelerator_type": accelerator, "node_count": slices}, "hardware": hardware,
            "workload": {"ops": [{"op": "all_reduce", "size": "1GiB"}]}}


def test_the_shipped_constants_are_what_calibrate_prints(slicesim):
    shipped = constants_in((slicesim.root / "topology/data/calibration.yaml").read_text())
    assert constants_in(slicesim("calibrate", FOLDER).stdout) == pytest.approx(shipped, rel=0.02)


def test_the_shipped_errors_are_what_accuracy_prints(slicesim, report):
    shipped = yaml.safe_load((slicesim.root / "sim/run/data/accuracy.yaml").read_text())
    assert shipped["coverage"] == report["coverage"]
    assert shipped["groups"] == [pytest.approx(group, abs=0.002) for group in report["groups"]]


def test_the_validation_page_lists_every_measurement(slicesim, report):
    page = (slicesim.root / "docs/validation.md").read_text()
    assert [row["scenario"] for row in report["rows"] if row["scenario"] not in page] == []


@pytest.mark.parametrize("axis, example", [("stage", "train_70b_pipeline"),
                                           ("expert", "train_mixtral_experts")])
def test_a_kind_of_parallelism_that_was_never_measured_is_named(slicesim, axis, example):
    assert f"uses the {axis} axis" in warning(slicesim, "run", f"scenarios/{example}.yaml")
    for path in (slicesim.root / FOLDER).rglob("*.yaml"):
        assert axis not in yaml.safe_load(path.read_text()).get("mesh", {}).get("axes", [])


def test_every_scenario_has_a_time_and_a_source(report):
    assert report["skipped"] == []
    assert all(row["source"] for row in report["rows"])


@pytest.mark.parametrize("name, median, nine_in_ten", [
    ("ici", 0.04, 0.30), ("dcn", 0.10, 0.25), ("dense", 0.04, 0.12), ("moe_or_8_bit", 0.12, 0.30)])
def test_predictions_match_real_tpus(report, name, median, nine_in_ten):
    group = next(group for group in report["groups"] if group["group"] == name)
    assert group["median_error"] <= median
    assert group["nine_in_ten_error"] <= nine_in_ten


@pytest.mark.parametrize("slices, name", [(1, "ici"), (2, "dcn")])
def test_a_run_states_the_error_of_its_kind(slicesim, report, slices, name):
    stated = slicesim.json("run", "-", scenario=all_reduce("tpu7x-8", slices))["accuracy"]
    group = next(group for group in report["groups"] if group["group"] == name)
    assert stated == pytest.approx({key: group[key] for key in stated}, abs=0.002)


def test_a_generation_without_data_says_where_it_borrows(slicesim):
    assert "borrows from v4" in warning(slicesim, "run", "-", scenario=all_reduce("v3-32"))


def test_kernel_efficiencies_are_not_borrowed_from_another_width_of_mxu(slicesim):
    """Only v6e and tpu7x have a fit for attention, and their MXU is twice as wide as v5p's."""
    prior = yaml.safe_load((slicesim.root / "topology/data/prior.yaml").read_text())
    setting = f"hardware.calibration.v5p.attention_efficiency={prior['attention_efficiency']}"
    step = ["run", "scenarios/train_7b.yaml"]
    assert (slicesim.json(*step)["total_seconds"]
            == slicesim.json(*step, "--set", setting)["total_seconds"])


def test_a_far_larger_machine_than_was_measured_is_named(slicesim):
    assert "10 slices" in warning(slicesim, "run", "-", scenario=all_reduce("tpu7x-8", 64))


@pytest.mark.parametrize("scenario", [
    all_reduce("v5p-128"),
    all_reduce("v3-32", model="ideal"),
    all_reduce("v3-32", calibration={"v3": {"link_efficiency": 0.8}}),
], ids=["measured", "ideal", "own constants"])
def test_no_warning_where_nothing_is_borrowed(slicesim, scenario):
    assert warning(slicesim, "run", "-", scenario=scenario) == ""
