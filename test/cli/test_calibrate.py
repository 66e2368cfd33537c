"""`slicesim accuracy` and `slicesim calibrate`, on made-up measurements."""
import csv
import io
import json
import math

import pytest
import yaml

# Far from the prior and from what is shipped.
TRUTH = {"link_efficiency": 0.6, "routed_efficiency": 0.7, "launch_overhead": 9e-6}
SIZES = ["4KiB", "64KiB", "1MiB", "16MiB", "256MiB"]


def collective(op, size, accelerator="v5p-128", slices=1):
    return {"slice": {"accelerator_type": accelerator, "node_count": slices},
            "workload": {"ops": [{"op": op, "size": size}]}}


def step(length, batch, hidden):
    dimensions = {"layers": 2, "hidden": hidden, "heads": hidden // 128, "mlp_hidden": 4 * hidden,
                  "vocab": 1024}
    return {"slice": {"generation": "v5e", "topology": "1x1"},
            "workload": {"train": {"dimensions": dimensions, "sequence_length": length,
                                   "per_device_batch": batch}}}


LADDER = [collective(op, size) for op in ("all_reduce", "permute", "all_to_all") for size in SIZES]


class Fleet:
    """A folder of measurements, taken on a simulated machine whose constants are known."""

    def __init__(self, slicesim, folder):
        self.slicesim = slicesim
        self.folder = folder

    def add(self, scenario, seconds=None, **measured):
        path = self.folder / f"{len(list(self.folder.iterdir())):02}.yaml"
        if seconds is not None:
            measured["time"] = f"{seconds}s"
        path.write_text(json.dumps(
            {**scenario, "measured": {"source": 'made up, "by" us', **measured}}))
        return path

    def measure(self, scenarios, truth, generation="v5p", factor=1):
        constants = {name: value if "efficiency" in name else f"{value}s"
                     for name, value in truth.items()}
        for scenario in scenarios:
            known = {**scenario, "hardware": {"calibration": {generation: constants}}}
            seconds = self.slicesim.json("run", "-", scenario=known)["total_seconds"]
            self.add(scenario, factor * seconds)

    def constants(self):
        rows = self.slicesim.json("calibrate", self.folder)["constants"]
        return {row["name"]: row for row in rows}

    def assert_recovers(self, truth, within):
        found = self.constants()
        assert {name: found[name]["value"] for name in truth if found[name]["fitted"]} == (
            pytest.approx(truth, rel=within))


@pytest.fixture
def fleet(slicesim, tmp_path):
    return Fleet(slicesim, tmp_path)


def test_accuracy_gives_each_error_and_their_summary(slicesim, fleet):
    errors = [0.01, -0.02, 0.03, -0.04, 0.05, -0.06, 0.07, -0.08, 0.09, -0.5]
    for error in errors:
        fleet.add({"slice": {"accelerator_type": "v5p-8"},
                   "workload": {"ops": [{"op": "compute", "time": f"{1 + error}s"}]}}, 1)
    report = slicesim.json("accuracy", fleet.folder)
    assert [row["error"] for row in report["rows"]] == pytest.approx(errors)
    assert report["groups"] == [pytest.approx({
        "group": "compute", "measurements": 10, "median_error": 0.055, "nine_in_ten_error": 0.09,
        "worst_error": 0.5})]
    assert "-50.0%" in slicesim("accuracy", fleet.folder).stdout
    table = slicesim("accuracy", fleet.folder, "--format", "csv").stdout
    assert next(csv.DictReader(io.StringIO(table)))["source"] == 'made up, "by" us'


def test_runs_of_one_series_are_compared_in_pairs(slicesim, fleet):
    for predicted, measured, series in [(1, 2, "a"), (3, 5, "a"), (7, 7, "b")]:
        fleet.add({"slice": {"accelerator_type": "v5p-8"},
                   "workload": {"ops": [{"op": "compute", "time": f"{predicted}s"}]}},
                  measured, series=series)
    [pair] = slicesim.json("accuracy", fleet.folder)["pairs"]
    assert (pair["scenario"], pair["versus"]) == ("01.yaml", "00.yaml")
    assert pair["error"] == pytest.approx((3 / 1) / (5 / 2) - 1)


def test_memory_is_set_beside_its_peak_and_its_verdict(slicesim, fleet):
    small = step(128, 1, 512)
    fleet.add(small, 1, peak_memory="1GiB")
    fleet.add(small, out_of_memory=True)
    rows = {row["group"]: row for row in slicesim.json("accuracy", fleet.folder)["memory"]}
    peak, usable = rows["ran"]["predicted_bytes"], rows["ran"]["measured_bytes"]
    assert {group: row["error"] for group, row in rows.items()} == pytest.approx(
        {"peak_memory": peak / 2**30 - 1, "ran": 0, "ran_out": peak / usable - 1})


def test_a_run_cannot_have_both_finished_and_run_out(slicesim, fleet):
    path = fleet.add(step(128, 1, 512), 1, out_of_memory=True)
    assert "has no measured.time" in slicesim("accuracy", path, code=2).stderr


@pytest.mark.parametrize("command", ["accuracy", "calibrate"])
def test_a_scenario_without_a_measurement_is_named(slicesim, fleet, command):
    unmeasured = fleet.folder / "unmeasured.yaml"
    unmeasured.write_text(json.dumps(LADDER[0]))
    assert "measured.time" in slicesim(command, fleet.folder, code=2).stderr
    fleet.add(LADDER[0], 1e-5)
    assert "unmeasured.yaml" in slicesim(command, fleet.folder).stdout
    assert "measured.time" in slicesim(command, unmeasured, code=2).stderr


@pytest.mark.parametrize("seconds", [0, -1])
def test_a_measured_time_must_be_positive(slicesim, fleet, seconds):
    assert "measured.time" in slicesim("accuracy", fleet.add(LADDER[0], seconds), code=2).stderr


def test_it_recovers_the_constants_of_ici(fleet):
    fleet.measure(LADDER, TRUTH)
    fleet.assert_recovers(TRUTH, within=0.05)


def test_it_recovers_the_constants_of_dcn(fleet):
    truth = {"dcn_efficiency": 0.4, "dcn_reduce_efficiency": 0.6, "dcn_doubling_efficiency": 0.9}
    fleet.measure([collective(op, size, "v5p-8", slices) for op in ("all_gather", "all_reduce")
                   for size in ("1MiB", "1GiB", "16GiB") for slices in (2, 8)], truth)
    fleet.assert_recovers(truth, within=0.03)


def test_it_recovers_the_constants_of_compute(fleet):
    truth = {"matmul_efficiency": 0.6, "attention_efficiency": 0.4, "hbm_efficiency": 0.5,
             "elementwise_efficiency": 0.5}
    fleet.measure([{"slice": {"generation": "v5e", "topology": "1x1"},
                    "workload": {"ops": [{"op": "compute", "matmul": {"m": 8, "k": k, "n": k}}]}}
                   for k in (8192, 16384)], truth, "v5e")
    fleet.measure([step(length, batch, hidden) for hidden in (512, 2048, 8192)
                   for length, batch in ((128, 1), (512, 16), (32768, 1))], truth, "v5e")
    fleet.assert_recovers(truth, within=0.03)


def test_outliers_hardly_move_the_fit_and_are_listed(slicesim, fleet):
    fleet.measure(LADDER, TRUTH)
    fleet.measure([collective("all_reduce", "1GiB")], TRUTH, factor=5)
    fleet.assert_recovers({"link_efficiency": TRUTH["link_efficiency"]}, within=0.03)
    assert "15.yaml" in slicesim("calibrate", fleet.folder).stdout


def test_large_messages_say_nothing_of_latency_or_of_other_networks(slicesim, fleet):
    fleet.measure([collective("all_reduce", size) for size in ("4GiB", "16GiB")], TRUTH)
    found = fleet.constants()
    assert [name for name in found if found[name]["fitted"]] == ["link_efficiency"]
    assert "hardly depend" in found["launch_overhead"]["note"]
    assert "no measurement" in found["dcn_efficiency"]["note"]
    text = slicesim("calibrate", fleet.folder).stdout
    assert "launch_overhead is not determined" in text
    assert set(yaml.safe_load(text)["hardware"]["calibration"]["v5p"]) == {
        "format_version", "link_efficiency"}


def test_constants_that_only_act_together_are_not_both_claimed(fleet):
    fleet.measure([collective("all_to_all", size) for size in ("1GiB", "4GiB")], TRUTH)
    found = fleet.constants()
    link, routed = found["link_efficiency"], found["routed_efficiency"]
    assert link["fitted"] != routed["fitted"]
    assert "cannot tell" in link["note"] + routed["note"]
    assert link["value"] * routed["value"] == pytest.approx(0.6 * 0.7, rel=0.03)
    # Only the product is measured. Two priors of at least 25% leave each factor 25% / sqrt(2).
    assert max(link["uncertainty"], routed["uncertainty"]) >= 0.25 / math.sqrt(2) - 0.01


@pytest.mark.parametrize("efficiency, suspect", [(0.5, False), (0.1, True)])
def test_a_constant_that_moves_over_four_times_is_suspect(fleet, efficiency, suspect):
    in_force = {"hardware": {"calibration": {"v5p": {"link_efficiency": 0.8}}}}
    fleet.measure([collective("all_reduce", f"{size}GiB") | in_force for size in range(1, 9)],
                  {"link_efficiency": efficiency})
    note = fleet.constants()["link_efficiency"]["note"]
    assert note.startswith("suspect") == ("times below" in note) == suspect


def test_a_share_stops_at_one(fleet):
    fleet.measure([collective("all_reduce", "4GiB")], {"link_efficiency": 1}, factor=0.5)
    link = fleet.constants()["link_efficiency"]
    assert (link["value"], link["note"]) == (1, "at its limit")


def test_the_output_pastes_into_a_scenario(slicesim, fleet):
    fleet.measure(LADDER, TRUTH)
    block = slicesim("calibrate", fleet.folder).stdout
    promised = slicesim.json("calibrate", fleet.folder)["after"]["rows"]
    for path, row in zip(sorted(fleet.folder.iterdir()), promised, strict=True):
        pasted = yaml.safe_dump(json.loads(path.read_text())) + block
        seconds = slicesim.json("run", "-", scenario=pasted)["total_seconds"]
        assert seconds == pytest.approx(row["predicted_seconds"], rel=1e-9)
        assert seconds == pytest.approx(row["measured_seconds"], rel=0.03)


def test_own_measurements_narrow_the_interval_only_near_them(slicesim, fleet):
    fleet.measure(LADDER, TRUTH)
    block = slicesim("calibrate", fleet.folder).stdout

    def spread(scenario, pasted):
        result = slicesim.json("run", "-", scenario=yaml.safe_dump(scenario) + pasted)
        return math.log(result["interval"]["high_seconds"] / result["total_seconds"])

    # 15 perfect predictions, and the shipped error as 2 more.
    near, far = collective("all_reduce", "2MiB"), collective("all_gather", "64GiB")
    assert spread(near, block) == pytest.approx(spread(near, "") * math.sqrt(2 / 17), rel=0.05)
    assert spread(far, block) == pytest.approx(spread(far, ""))


def test_a_source_that_is_left_out_has_no_say_in_its_prediction(slicesim, fleet):
    scenario = collective("all_reduce", "4GiB")
    seconds = slicesim.json("run", "-", scenario=scenario)["total_seconds"]
    fleet.add(scenario, seconds, source="one")
    fleet.add(scenario, 1.5 * seconds, source="other")
    rows = slicesim.json("calibrate", "--from-prior", fleet.folder)["left_out"]["rows"]
    assert [row["error"] for row in rows] == pytest.approx([1.5 - 1, 1 / 1.5 - 1], abs=0.04)


def test_the_ideal_model_has_nothing_to_fit(slicesim, fleet):
    path = fleet.add({**LADDER[0], "hardware": {"model": "ideal"}}, 1e-5)
    assert "hardware.model" in slicesim("calibrate", path, code=2).stderr


def test_constants_of_a_newer_format_are_refused(slicesim):
    scenario = {**LADDER[0], "hardware": {"calibration": {"v5p": {"format_version": 3}}}}
    assert "format version 3" in slicesim("run", "-", scenario=scenario, code=2).stderr


@pytest.mark.parametrize("version, warned", [(1, True), (2, False)])
def test_efficiencies_that_were_fitted_to_an_earlier_model_are_named(slicesim, version, warned):
    constants = {"format_version": version, "matmul_efficiency": 0.8}
    scenario = {**step(512, 1, 512), "hardware": {"calibration": {"v5e": constants}}}
    findings = slicesim.json("run", "-", scenario=scenario)["findings"]
    assert ("old_calibration" in [finding["code"] for finding in findings]) == warned


@pytest.mark.parametrize("group, warned", [("icy", True), ("ici", False)])
def test_support_for_an_unknown_group_opens_and_is_named(slicesim, group, warned):
    constants = {"support": {group: {"measurements": 9, "factor": 1.1}}}
    scenario = {**LADDER[0], "hardware": {"calibration": {"v5p": constants}}}
    findings = slicesim.json("run", "-", scenario=scenario)["findings"]
    assert any(each["code"] == "unknown_support" and f'"{group}"' in each["message"]
               for each in findings) == warned


def test_restating_shipped_efficiencies_changes_no_others(slicesim):
    shipped = yaml.safe_load((slicesim.root / "topology/data/calibration.yaml").read_text())
    constants = shipped["hardware"]["calibration"]["v6e"]
    run = ["run", "scenarios/validation/training/gpt3-175b-int8-1xv6e-16x16.yaml"]
    restated = [f"--set=hardware.calibration.v6e.{name}={constants[name]}"
                for name in ("matmul_efficiency", "hbm_efficiency")]
    assert slicesim.json(*run, *restated)["total_seconds"] == slicesim.json(*run)["total_seconds"]
