"""`job`: defaults, reports and refusals. The model's own tests are in test/sim/study."""
import math
import re

import pytest


def scenario(slice_type="v5p-128", step="1s", **job):
    return {"slice": {"accelerator_type": slice_type},
            "workload": {"ops": [{"op": "compute", "time": step}]}, "job": job}


GIVEN = dict(steps=2_000_000, checkpoint_every=2000, checkpoint_pause="30s",
             mean_time_between_failures="6h", restart_time="10min")


def test_goodput_is_dalys_and_the_parts_add_up(slicesim):
    job = slicesim.json("run", "-", scenario=scenario(**GIVEN))["job"]
    daly = 2000 / (21600 * math.exp(600 / 21600) * math.expm1(2030 / 21600))
    assert job["goodput"] == pytest.approx(daly)
    parts = ["useful", "checkpoint", "lost_work", "restart"]
    assert sum(job[part + "_seconds"] for part in parts) == pytest.approx(job["expected_seconds"])
    assert job["p10_seconds"] < job["expected_seconds"] < job["p90_seconds"]


def test_the_seed_moves_only_the_spread(slicesim):
    first, again, other = (slicesim.json("run", "-", scenario=scenario(**GIVEN, seed=seed))["job"]
                           for seed in (1, 1, 2))
    assert first == again
    assert {key for key in first if first[key] != other[key]} == {"p10_seconds", "p90_seconds"}


def test_defaults_are_derived_and_stated(slicesim):
    job = slicesim.json("run", "-", scenario=scenario(steps=1_000_000))["job"]
    # A 4x4x4 torus has 16 machines and 192 cables.
    assert job["mean_seconds_between_failures"] == pytest.approx(86400 / (16 * 8e-4 + 192 * 5e-5))
    state = 95 * 2**30 / 2
    assert job["checkpoint_pause_seconds"] == pytest.approx(1 + state / 16e9)
    assert job["background_write_seconds"] == pytest.approx(4 * state / 1e9)
    assert job["seconds_per_restart"] == pytest.approx(600 + 4 * state / 1e9)
    assert job["checkpoint_every"] == job["best_checkpoint_every"]
    text = slicesim("run", "-", scenario=scenario(steps=1_000_000)).stdout
    for key in GIVEN.keys() - {"steps"}:
        assert f"Assumed: {key} is" in text


def test_blocking_checkpoints_pause_for_the_write_too(slicesim):
    background, blocking = (
        slicesim.json("run", "-", scenario=scenario(steps=1000, async_checkpoints=flag))["job"]
        for flag in (True, False))
    assert blocking["background_write_seconds"] == 0
    assert blocking["checkpoint_pause_seconds"] == pytest.approx(
        background["checkpoint_pause_seconds"] + background["background_write_seconds"])


@pytest.mark.parametrize("every, word", [(50, "too often"), (20_000, "too seldom")])
def test_a_poor_interval_is_a_finding(slicesim, every, word):
    result = slicesim.json("run", "-", scenario=scenario(**GIVEN | {"checkpoint_every": every}))
    [finding] = result["findings"]
    assert finding["code"] == "checkpoint_interval" and word in finding["message"]
    assert f"job.checkpoint_every to {result['job']['best_checkpoint_every']}" in finding["message"]


@pytest.mark.parametrize("change, fix", [
    ({"checkpoint_every": 2_000_000}, "set job.checkpoint_every to"),
    ({"mean_time_between_failures": "10s"}, "no checkpoint interval helps"),
    ({"mean_time_between_failures": "1ns"}, "no checkpoint interval helps"),
])
def test_a_job_that_would_never_finish(slicesim, change, fix):
    error = slicesim("run", "-", scenario=scenario(**GIVEN | change), code=3).stderr
    assert "never finish" in error and fix in error


def test_the_number_of_steps_and_failures_costs_nothing(slicesim):
    huge = scenario(step="1ms", **GIVEN | {"steps": 2**53, "checkpoint_every": 2_000_000})
    small = slicesim.json("run", "-", scenario=scenario(**GIVEN))["job"]
    assert slicesim.json("run", "-", scenario=huge)["job"]["goodput"] == pytest.approx(
        small["goodput"])


@pytest.mark.parametrize("bad, cause", [(scenario(seed=1), "job.steps"),
                                        (scenario(step=0, steps=5), "take no time")])
def test_refusals(slicesim, bad, cause):
    assert cause in slicesim("run", "-", scenario=bad, code=2).stderr


TRAINING = {"slice": {"accelerator_type": "v5p-32"}, "hardware": {"usd_per_chip_hour": 2},
            "mesh": {"axes": ["fsdp"]}, "job": {"tokens": "1B"},
            "workload": {"train": {"model": "llama2-7b", "sequence_length": 2048,
                                   "global_batch": 64}}}


@pytest.mark.parametrize("tokens", ["1B", "1e9", "0.001T", "1000 m", "1_000_000_000"])
def test_tokens_give_whole_steps_and_a_price(slicesim, tokens):
    job = slicesim.json("run", "-", f"--set=job.tokens={tokens}", scenario=TRAINING)["job"]
    assert job["steps"] == math.ceil(1e9 / (64 * 2048))
    assert job["usd"] == pytest.approx(16 * 2 * job["expected_seconds"] / 3600)


def test_tokens_need_training_and_exclude_steps(slicesim):
    assert "only workload.train" in slicesim(
        "run", "-", scenario=scenario(tokens="1B"), code=2).stderr
    assert "both given" in slicesim(
        "run", "-", "--set=job.steps=5", scenario=TRAINING, code=2).stderr


@pytest.mark.parametrize("job", [None, {"steps": 1000}, {"tokens": "1B"}])
def test_a_sweep_by_time_ranks_equal_work(slicesim, job):
    sweep = {"objective": "time", "vary": {"workload.train.global_batch": [16, 128]}}
    answer = slicesim.json("sweep", "-", scenario={**TRAINING, "job": job, "sweep": sweep})
    # The larger batch has the longer step, but spreads the weights' traffic over more tokens.
    large, small = answer["rows"]
    assert large["total_seconds"] > small["total_seconds"]
    if job and "tokens" in job:
        assert large["score"] == large["job"]["expected_seconds"]
    else:
        assert answer["equal_work_tokens"] == 128 * 2048
        goodput = small["job"]["goodput"] if job else 1
        assert small["score"] == pytest.approx(8 * small["total_seconds"] / goodput)


def test_the_report_tells_the_models_error_from_the_luck_of_failures(slicesim):
    command = ["run", "scenarios/train_7b.yaml", "--set=job.tokens=1T"]
    result, text = slicesim.json(*command), slicesim(*command).stdout
    job = result["job"]
    ends = [result["interval"][f"{end}_seconds"] / result["total_seconds"]
            for end in ("low", "high")]
    days = re.search(r"Range: (\S+) d to (\S+) d, by the model's error", text).groups()
    assert [float(each) * 86400 for each in days] == pytest.approx(
        [job["expected_seconds"] * end for end in ends], rel=0.005)
    prices = re.findall(r"\$([\d,]+)", re.search("Cost: .*", text)[0])
    assert [float(price.replace(",", "")) for price in prices] == [
        float(f"{job['usd'] * factor:.3g}") for factor in (1, *ends)]
    assert "by failures alone, without the model's error, 8 runs in 10" in text
    assert "Range:" not in slicesim(*command, "--set=hardware.model=ideal").stdout
