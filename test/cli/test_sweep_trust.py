"""What a sweep says of rows that are close: to each other, or to the size of HBM."""
import yaml
from studies import over, training


def margin_of_pairs(slicesim):
    shipped = yaml.safe_load((slicesim.root / "sim/run/data/accuracy.yaml").read_text())
    return next(entry["support"]["factor"] for entry in shipped["support"]
                if entry["group"] == "pairs")


def test_steps_are_tied_within_the_error_of_the_measured_pairs(slicesim):
    margin = margin_of_pairs(slicesim)
    shares = [0.5, 0.5 / margin ** 0.9, 0.5 / margin ** 1.1]
    scenario = over({"workload.train.compute_efficiency": shares}, training())
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [row["tied_with_best"] for row in rows] == [False, True, False]
    text = slicesim("sweep", "-", scenario=scenario).stdout
    assert text.count("~ +") == 1 and "cannot tell 1 row from the first" in text


def test_the_ideal_machine_has_no_ties(slicesim):
    scenario = over({"workload.train.compute_efficiency": [0.5, 0.499]},
                    training(hardware={"model": "ideal"}))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert not any(row["tied_with_best"] for row in rows)


def test_a_row_within_a_tenth_of_hbm_is_marked_tight(slicesim):
    peak = slicesim.json("run", "-", scenario=training())["memory"]["peak_bytes"]
    sizes = [f"{round(peak * room)}B" for room in (2, 1.05, 0.95)]
    scenario = over({"hardware.chip.hbm_size": sizes}, training())
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [(row["status"], row["tight"]) for row in rows] == [
        ("ok", False), ("ok", True), ("out_of_memory", True)]
    assert "tight: the peak is within 10%" in slicesim("sweep", "-", scenario=scenario).stdout
