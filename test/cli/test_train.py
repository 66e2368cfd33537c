"""Training steps through the program. test/sim/workload/train_test.cc has the arithmetic."""
import pytest

SEVEN_B = "scenarios/train_7b.yaml"


def test_nine_in_ten_published_runs_are_said_to_fit(slicesim):
    runs = sorted((slicesim.root / "scenarios/validation/training").glob("*.yaml"))
    fitting = [slicesim.json("run", run)["train"]["fits"] for run in runs]
    assert sum(fitting) >= 0.9 * len(fitting) > 0


def test_the_report_names_the_flop_convention_and_the_memory(slicesim):
    text = slicesim("run", SEVEN_B).stdout
    assert "MaxText's count" in text
    # 6.74e9 parameters of 16 bytes on 64 chips.
    assert "state 1.57 GiB" in text


@pytest.mark.parametrize("axis, least, most, warned",
                         [("data", 3, 4, False), ("tensor", 0, 1, True)])
def test_the_gain_of_four_slices_depends_on_their_axis(slicesim, axis, least, most, warned):
    one = slicesim.json("run", SEVEN_B)
    four = slicesim.json("run", SEVEN_B, "--set", "slice.node_count=4",
                         "--set", f"mesh.axes[0]={axis}")
    assert least < four["train"]["tokens_per_second"] / one["train"]["tokens_per_second"] < most
    assert ("heavy_axis_on_dcn" in [finding["code"] for finding in four["findings"]]) == warned


def test_a_refusal_points_at_the_line(slicesim):
    scenario = (slicesim.root / SEVEN_B).read_text().replace("batch: 4", "batch: 0.25")
    line = scenario.splitlines().index("    per_device_batch: 0.25") + 1
    assert slicesim("run", "-", scenario=scenario, code=2).stderr.startswith(f"<stdin>:{line}: ")
