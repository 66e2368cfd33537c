"""`energy`. Every expected value is arithmetic."""
import pytest

POWER = {"idle": "100W", "busy": "0.3kW"}


def scenario(slice_type="v5p-128", power=POWER, **rest):
    return {"slice": {"accelerator_type": slice_type}, "hardware": {"power": power},
            "workload": {"ops": [{"op": "compute", "time": "1s"}]}, **rest}


@pytest.mark.parametrize("slice_type, watts", [("v3-32", 16 * 220), ("v4-32", 16 * 170)])
def test_published_watts_are_shipped(slicesim, slice_type, watts):
    energy = slicesim.json("run", "-", scenario=scenario(slice_type, {}))["energy"]
    assert (energy["joules"], energy["mean_watts"]) == pytest.approx((watts, watts))
    assert "Google measured" in energy["assumptions"][0]


def test_other_generations_have_no_energy_until_it_is_given(slicesim):
    assert "energy" not in slicesim.json("run", "-", scenario=scenario(power={}))
    assert slicesim.json("run", "-", scenario=scenario())["energy"]["joules"] == 64 * 300


@pytest.mark.parametrize("detail", ["folded", "chips"])
def test_chips_that_wait_draw_less(slicesim, detail):
    slow = scenario(faults=[{"kind": "slow_chip", "chip": [0, 0, 0], "factor": 0.25}])
    energy = slicesim.json("run", "-", "--detail", detail, scenario=slow)["energy"]
    assert energy["joules"] == pytest.approx(4 * 300 + 63 * (300 + 3 * 100))
    assert energy["mean_watts"] == pytest.approx(energy["joules"] / 4)


def test_a_job_is_busy_in_steps_and_lost_work_and_idle_otherwise(slicesim):
    result = slicesim.json("run", "-", scenario=scenario(job={
        "steps": 10**5, "checkpoint_pause": "30s", "mean_time_between_failures": "6h"}))
    job = result["job"]
    assert result["energy"]["job_joules"] == pytest.approx(64 * (
        300 * (job["useful_seconds"] + job["lost_work_seconds"]) +
        100 * (job["checkpoint_seconds"] + job["restart_seconds"])))


def test_chips_idle_while_hosts_dispatch_and_compile(slicesim):
    result = slicesim.json("run", "-", scenario=scenario(job={
        "steps": 100, "checkpoint_pause": 0, "mean_time_between_failures": "1e20s",
        "dispatch_time": "0.5s", "sync_every": 1, "compile_time": "60s"}))
    assert result["energy"]["job_joules"] == pytest.approx(64 * (300 * 100 + 100 * (50 + 60)))


def test_a_replica_without_requests_idles(slicesim):
    result = slicesim.json("run", "-", scenario=scenario(
        "v6e-4", mesh={"axes": ["data", "tensor"], "ici": [4, 1]}, workload={"serve": {
            "model": "qwen3-0.6b",
            "requests": {"count": 1, "input_tokens": 100, "output_tokens": 10}}}))
    joules = 4 * 100 * result["total_seconds"] + 200 * result["breakdown"]["compute_seconds"]
    assert result["energy"]["joules"] == pytest.approx(joules)
    assert result["energy"]["joules_per_million_tokens"] == pytest.approx(joules * 1e5)


def test_training_is_ranked_by_joules_per_million_tokens(slicesim):
    rows = slicesim.json("sweep", "scenarios/sweep_energy.yaml")["rows"]
    scores = [1e6 * row["energy"]["joules"] / row["train"]["tokens_per_step"] for row in rows]
    assert [row["score"] for row in rows] == pytest.approx(sorted(scores))


def test_a_sweep_refuses_variants_of_unknown_power(slicesim):
    sweep = {"objective": "energy", "vary": {"slice.accelerator_type": ["v5p-8", "v3-8", "v4-8"]}}
    rows = slicesim.json("sweep", "-", scenario=scenario(power={}, sweep=sweep))["rows"]
    assert [row["score"] for row in rows[:2]] == [4 * 170, 4 * 220]
    assert rows[2]["status"] == "refused" and "hardware.power" in rows[2]["reason"]


@pytest.mark.parametrize("power, words", [
    ({"busy": "300W"}, "give both idle and busy"),
    ({"idle": "400W", "busy": "300W"}, "more than the 300 W of a busy one"),
    ({"idle": 100, "busy": "300W"}, "has no unit"),
    ({"idle": "1kWh", "busy": "300W"}, "is not a power"),
])
def test_refusals_name_their_cause(slicesim, power, words):
    assert words in slicesim("run", "-", scenario=scenario(power=power), code=2).stderr
