"""Every shipped scenario runs, and its result adds up."""
import pytest

from conftest import ROOT

SCENARIOS = sorted(str(path.relative_to(ROOT)) for path in (ROOT / "scenarios").rglob("*.*"))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_result_is_consistent(slicesim, scenario):
    result = slicesim.json("run", scenario)
    assert result["total_seconds"] > 0
    assert sum(result["breakdown"].values()) == pytest.approx(result["total_seconds"])
    for op in result["ops"]:
        assert op["seconds"] >= op["lower_bound_seconds"] * (1 - 1e-9), op["name"]
    assert all(0 < link["utilization"] <= 1 + 1e-9 for link in result["busiest_links"])
