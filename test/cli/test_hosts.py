"""Hosts that dispatch, read and compile. Every expected value is arithmetic."""
import json
import math

import pytest

from conftest import Slicesim

STEP = 0.010
SLOW_HOST = [{"kind": "slow_host", "host": 1, "factor": 0.25}]


def scenario(faults=(), **job):
    """Steps of 10 ms that end in a barrier, on two hosts, without failures or checkpoints."""
    return {"slice": {"accelerator_type": "v5p-16"}, "faults": list(faults),
            "hardware": {**Slicesim.round_hardware, "ici": {"latency": 0}},
            "workload": {"ops": [{"op": "compute", "time": "10ms"},
                                 {"op": "all_reduce", "size": 1}]},
            "job": {"steps": 1000, "checkpoint_pause": 0, "mean_time_between_failures": "1e20s",
                    **job}}


def findings(result):
    return {finding["code"]: finding["message"] for finding in result["findings"]
            if finding["code"] != "no_wraparound"}


def traced(slicesim, tmp_path, scenario, *flags):
    """The result, and the (name, start, end) of each event in milliseconds."""
    trace = tmp_path / "trace.json"
    result = slicesim.json("run", "-", "--trace", trace, *flags, scenario=scenario)
    return result, [(event["name"], round(event["ts"] / 1e3, 3),
                     round((event["ts"] + event["dur"]) / 1e3, 3))
                    for event in json.loads(trace.read_text())["traceEvents"] if event["ph"] == "X"]


@pytest.mark.parametrize("job, dispatch, compilation, codes", [
    ({}, 0, 0, set()),
    ({"dispatch_time": "2ms"}, 0.002, 0, set()),
    ({"dispatch_time": "15ms"}, 0.015 + 999 * 0.005, 0, {"host_bound"}),
    ({"dispatch_time": "2ms", "sync_every": 1}, 1000 * 0.002, 0, {"host_sync"}),
    ({"dispatch_time": "2ms", "sync_every": 100}, 10 * 0.002, 0, set()),
    ({"dispatch_time": "15ms", "sync_every": 1}, 1000 * 0.015, 0, {"host_bound", "host_sync"}),
    ({"compile_time": "60s"}, 0, 60, set()),
    ({"compile_time": "60s", "recompile_every": 200}, 0, 300, {"recompilation"}),
    # The chips run dry before steps 0, 200, 300, 400, 600, 800 and 900.
    ({"dispatch_time": "2ms", "sync_every": 300, "compile_time": "1s", "recompile_every": 200},
     7 * 0.002, 5, {"recompilation"}),
])
def test_stalls_add_to_the_steps(slicesim, job, dispatch, compilation, codes):
    result = slicesim.json("run", "-", scenario=scenario(**job))
    assert result["total_seconds"] == pytest.approx(STEP)
    assert result["job"]["dispatch_seconds"] == pytest.approx(dispatch)
    assert result["job"]["compile_seconds"] == pytest.approx(compilation)
    assert result["job"]["expected_seconds"] == pytest.approx(10 + dispatch + compilation)
    assert result["job"]["goodput"] == pytest.approx(10 / (10 + dispatch + compilation))
    assert set(findings(result)) == codes


def test_a_slow_host_sets_the_pace_and_is_named(slicesim):
    result = slicesim.json("run", "-", scenario=scenario(SLOW_HOST, dispatch_time="4ms"))
    assert result["job"]["expected_seconds"] == pytest.approx(1000 * 0.016 + STEP)
    assert "host 1, which is slow, needs 16 ms" in findings(result)["host_bound"]
    assert "costs 6 s" in findings(result)["host_bound"]


def test_the_remedy_for_reads_silences_the_finding(slicesim):
    often, seldom = (
        slicesim.json("run", "-", scenario=scenario(dispatch_time="3.25ms", sync_every=every))
        for every in (1, 33))
    assert "every 33 steps" in findings(often)["host_sync"]
    assert findings(seldom) == {}


@pytest.mark.parametrize("detail", ["folded", "chips"])
@pytest.mark.parametrize("faults", [[], SLOW_HOST], ids=["healthy", "slow_host"])
@pytest.mark.parametrize("job", [
    {"dispatch_time": "2ms"}, {"dispatch_time": "15ms"}, {"dispatch_time": "4ms", "sync_every": 1},
    {"dispatch_time": "15ms", "sync_every": 4}, {"compile_time": "30ms", "recompile_every": 2},
    {"dispatch_time": "3ms", "sync_every": 2, "compile_time": "30ms", "recompile_every": 3},
], ids=str)
def test_the_actors_take_as_long_as_the_closed_form(slicesim, tmp_path, job, faults, detail):
    result, events = traced(slicesim, tmp_path, scenario(faults, steps=6, **job),
                            "--detail", detail)
    first_compilation = (120 if faults else 30) * ("compile_time" in job)
    assert (first_compilation + max(end for _, _, end in events) ==
            pytest.approx(1e3 * result["job"]["expected_seconds"]))


def test_the_timeline_shows_the_gap_after_a_read(slicesim, tmp_path):
    _, events = traced(slicesim, tmp_path, scenario(dispatch_time="2ms", sync_every=100))
    starts = {name: [start for other, start, _ in events if other == name]
              for name in ("dispatch", "compute[0]")}
    assert starts == {"dispatch": [0, 2, 12, 32, 34, 44], "compute[0]": [2, 12, 22, 34, 44, 54]}


def test_healthy_chips_wait_for_those_of_a_slow_host(slicesim, tmp_path):
    _, events = traced(slicesim, tmp_path, scenario(SLOW_HOST, dispatch_time="4ms"))
    starts = {start for name, start, _ in events if name == "compute[0]"}
    # The slow host's chips start every 16 ms, and the others when those have ended a step.
    assert starts == {16, 32, 48, 64, 80, 96} | {4, 26, 42, 58, 74, 90}


def test_a_cache_shortens_each_restart(slicesim):
    given = dict(steps=10**7, checkpoint_every=10**5, mean_time_between_failures="6h",
                 compile_time="200s")
    job = slicesim.json("run", "-", scenario=scenario(**given, restart_time="10min"))["job"]
    assert job["cache_saves_seconds_per_restart"] == 150
    # The duration is proportional to exp(restart / mean time between failures).
    assert job["cache_saves_seconds"] == pytest.approx(
        job["expected_seconds"] * -math.expm1(-150 / 21600))
    parts = ["useful", "dispatch", "compile", "checkpoint", "lost_work", "restart"]
    assert sum(job[part + "_seconds"] for part in parts) == pytest.approx(job["expected_seconds"])
    derived = slicesim.json("run", "-", scenario=scenario(**given))["job"]
    assert derived["seconds_per_restart"] == 600 + 200


def test_a_restart_too_short_to_compile_gains_nothing_from_a_cache(slicesim):
    cached = scenario(compile_time="40s", restart_time="10s")
    job = slicesim.json("run", "-", scenario=cached)["job"]
    assert job["cache_saves_seconds_per_restart"] == 0
    assert any("already use a cache" in sentence for sentence in job["assumptions"])


def test_compare_tells_jobs_apart_whose_steps_are_equal(slicesim, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(scenario(dispatch_time="2ms")))
    answer = slicesim.json("compare", tmp_path / "a.json", "--set", "job.sync_every=1")
    assert "12 s against 10 s. B's step takes as long as A's" in answer["verdict"]


def test_keys_that_cost_nothing_say_so(slicesim):
    job = slicesim.json("run", "-", scenario=scenario(sync_every=1, recompile_every=1))["job"]
    assert job["expected_seconds"] == pytest.approx(10)
    assert sum("cost nothing" in assumption for assumption in job["assumptions"]) == 2


def test_a_timeline_that_falls_back_to_one_step_says_so(slicesim, tmp_path):
    down = [{"kind": "host_down", "host": 1, "at": "25ms"}]
    for faults, notes in (([], 0), (down, 1)):
        result, _ = traced(slicesim, tmp_path, scenario(faults, dispatch_time="2ms"))
        assert sum("shows one step" in line for line in result["assumptions"]) == notes


@pytest.mark.parametrize("window, seconds, words", [
    ({"at": "20ms"}, 1000 * STEP + 0.004, "host 1 starts after the step's 10 ms, and never acts"),
    # At a quarter of its speed for all of each step, the host needs 16 ms to dispatch one.
    ({"until": "11ms"}, 1000 * 0.016 + STEP, "host 1 comes back in every step"),
])
def test_a_job_says_what_it_makes_of_a_fault_that_starts_or_ends(slicesim, tmp_path, window,
                                                                 seconds, words):
    result, events = traced(slicesim, tmp_path,
                            scenario([SLOW_HOST[0] | window], dispatch_time="4ms"))
    assert result["job"]["expected_seconds"] == pytest.approx(seconds)
    assert any(words in sentence for sentence in result["job"]["assumptions"])
    assert max(end for _, _, end in events) == pytest.approx(1e3 * STEP)
