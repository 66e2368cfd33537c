"""`plan`, against exhaustive sweeps and against `run`. No test pins a fitted figure."""
import csv
import io
import math
import re
import shlex

import pytest
from pytest import approx

SMALL = ["llama2-7b", "--tokens=20B", "--sequence-length=2048", "--global-batch=64"]
V5P = [*SMALL, "--machine=v5p-8", "--machine=v5p-32", "--machine=v5p-128", "--max-slices=1"]
POLICIES = ["none", "minimal_with_context", "minimal", "save_dot_with_context_except_mlp",
            "save_qkv_proj", "full", "qkv_proj_offloaded"]


@pytest.fixture(scope="module")
def front(slicesim):
    return slicesim.json("plan", *V5P)


def recommendable(row):
    return (row["status"] == "ok" and not row["tight"]
            and "maxtext_refuses" not in row["findings"])


@pytest.mark.parametrize("model, length, batch, machine, slices, axes", [
    ("llama2-7b", 4096, 64, "v5p-32", 1, ["data", "fsdp", "context", "tensor"]),
    ("llama3.1-8b", 8192, 64, "v6e-16", 2, ["data", "fsdp", "tensor"]),
    ("llama2-70b", 2048, 64, "v5p-128", 1, ["stage", "fsdp", "tensor"]),
    ("mixtral-8x7b", 4096, 32, "v5p-64", 1, ["fsdp", "tensor", "expert"]),
    ("qwen3-1.7b", 2048, 32, "tpu7x-8", 2, ["data", "fsdp", "tensor"])])
def test_no_variant_of_an_exhaustive_sweep_is_2_percent_better(slicesim, model, length, batch,
                                                               machine, slices, axes):
    plans = slicesim.json("plan", model, "--tokens=50B", f"--sequence-length={length}",
                          f"--global-batch={batch}", f"--machine={machine}",
                          f"--max-slices={slices}", f"--set=mesh.axes={axes}")["plans"]
    rows = slicesim.json("sweep", "-", "--jobs=1", scenario={
        "slice": {"accelerator_type": machine},
        "mesh": {"axes": axes, "allow_split_physical_axes": True},
        "workload": {"train": {"model": model, "sequence_length": length, "global_batch": batch}},
        "job": {"tokens": "50B"},
        "sweep": {"objective": "time", "vary": {
            "slice.node_count": list(range(1, slices + 1)), "mesh.ici": "all", "mesh.dcn": "all",
            "workload.train.remat": POLICIES, "workload.train.accumulation_steps": [1, 2, 4]}},
    })["rows"]
    jobs = [row["job"] for row in rows if recommendable(row)]
    assert len(jobs) > 10
    for job in jobs:
        assert any(plan["seconds"] <= 1.02 * job["expected_seconds"]
                   and plan["usd"] <= 1.02 * job["usd"] for plan in plans)


def test_each_plan_is_dearer_and_faster_than_the_one_before(front):
    plans = front["plans"]
    assert len(plans) > 1
    for cheaper, faster in zip(plans, plans[1:]):
        assert cheaper["usd"] < faster["usd"] and cheaper["seconds"] > faster["seconds"]


def test_run_agrees_with_each_plan(slicesim, front):
    for plan in [*front["plans"], front["recommended"]]:
        for scenario in plan["scenario"], plan["scenario_yaml"]:
            result = slicesim.json("run", "-", scenario=scenario)
            assert result == plan["result"]
        assert (plan["seconds"], plan["usd"]) == (
            result["job"]["expected_seconds"], result["job"]["usd"])
        assert plan["usd"] == approx(plan["seconds"] / 3600 * result["system"]["chips"]
                                     * front["prices"][0]["usd_per_chip_hour"])
        assert plan["low_seconds"] < plan["seconds"] < plan["high_seconds"]
        assert result["memory"]["verdict"] == "fits"
        assert "maxtext_refuses" not in [finding["code"] for finding in result["findings"]]


def test_the_launch_line_imports_as_the_same_step(slicesim, front):
    plan = front["recommended"]
    assert f" steps={math.ceil(20e9 / 64 / 2048)} " in plan["launch"]
    scenario = slicesim("import-maxtext", *shlex.split(plan["launch"]),
                        f"compile_topology={plan['machine']}",
                        "--set=workload.train.tuned=true").stdout
    assert slicesim.json("run", "-", scenario=scenario)["total_seconds"] == approx(
        plan["result"]["total_seconds"])


def test_a_deadline_keeps_only_the_plans_that_meet_it(slicesim, front):
    deadline = front["plans"][-1]["seconds"] * 1.01
    answer = slicesim.json("plan", *V5P, f"--within={deadline}s")
    assert answer["plans"] == front["plans"][-1:]
    assert answer["recommended"]["seconds"] <= deadline
    assert "none does at the upper end" in answer["verdict"]


def test_a_winner_says_what_no_measurement_covers(slicesim):
    plan = slicesim.json("plan", *SMALL, "--machine=v5p-32", "--max-slices=1",
                         "--set=mesh.axes=[stage]",
                         "--set=workload.train.pipeline_repeats=2")["recommended"]
    assert "circular pipeline (measured: never)" in plan["unmeasured"]


def test_an_ample_budget_buys_the_fastest(slicesim, front):
    answer = slicesim.json("plan", *V5P, "--budget=$1B")
    assert answer["recommended"]["machine"] == front["plans"][-1]["machine"]


@pytest.mark.parametrize("limit, figure, words", [("--within=1min", "seconds", "the deadline"),
                                                  ("--budget=1", "usd", "the budget")])
def test_an_impossible_limit_gives_the_nearest(slicesim, front, limit, figure, words):
    answer = slicesim.json("plan", *V5P, limit)
    assert answer["plans"] == [] and f"No plan meets {words}" in answer["verdict"]
    assert answer["nearest"][figure] <= min(plan[figure] for plan in front["plans"])
    assert "Nearest: v5p-" in slicesim("plan", *V5P, limit).stdout


def test_a_model_that_fits_nowhere_is_told_so(slicesim):
    answer = slicesim.json("plan", "llama3.1-405b", *SMALL[1:], "--machine=v5e-8", "--max-slices=1")
    assert answer["plans"] == [] and "nearest" not in answer
    assert answer["left_out"][0].startswith("v5e-8: no step clearly fits on 8 devices")


def test_a_price_decides_between_generations(slicesim):
    both = [*SMALL, "--machine=v5p-32", "--machine=v6e-16", "--max-slices=1"]
    for generation in "v5p", "v6e":
        answer = slicesim.json("plan", *both, f"--price={generation}=0.01")
        cheapest = answer["plans"][0]
        assert cheapest["machine"].startswith(generation)
        assert cheapest["usd"] == approx(cheapest["seconds"] / 3600 * 16 * 0.01)
        assert slicesim.json("run", "-", scenario=cheapest["scenario"]) == cheapest["result"]


def test_what_is_set_is_not_searched(slicesim):
    answer = slicesim.json("plan", *V5P, "--set=workload.train.remat=full",
                           "--set=workload.train.accumulation_steps=2", "--set=mesh.axes=[fsdp]")
    assert answer["plans"]
    for scenario in (plan["scenario"] for plan in answer["plans"]):
        train = scenario["workload"]["train"]
        assert (train["remat"], train["accumulation_steps"]) == ("full", 2)
        assert scenario["mesh"]["axes"] == ["fsdp"]


def test_a_generation_without_the_precision_is_left_out(slicesim):
    answer = slicesim.json("plan", *SMALL, "--machine=v5p-32", "--machine=tpu7x-8",
                           "--max-slices=1", "--set=workload.train.precision=int8")
    assert answer["plans"] and answer["left_out"][0].startswith("tpu7x-8: tpu7x has no int8")


def test_a_config_json_gives_scenarios_that_stand_alone(slicesim, tmp_path):
    config = tmp_path / "config.json"
    config.write_text('{"model_type": "llama", "hidden_size": 1024, "intermediate_size": 4096,'
                      ' "num_hidden_layers": 8, "num_attention_heads": 8, "vocab_size": 32000}')
    plan = slicesim.json("plan", config, "--tokens=1B", "--sequence-length=8192",
                         "--machine=v6e-8", "--max-slices=1")["plans"][0]
    config.unlink()
    assert slicesim.json("run", "-", scenario=plan["scenario"]) == plan["result"]
    assert plan["result"]["train"]["tokens_per_step"] == 4 * 2**20


def test_text_and_csv_show_the_same_plans(slicesim, front):
    rows = list(csv.DictReader(io.StringIO(slicesim("plan", *V5P, "--format=csv").stdout)))
    assert [float(row["usd"]) for row in rows] == [plan["usd"] for plan in front["plans"]]
    text = slicesim("plan", *V5P, "--show=1").stdout
    assert front["plans"][0]["launch"] in text and "recorded 20" in text


@pytest.mark.parametrize("argument, words", [
    ("--machine=v5q", "did you mean"), ("--machine=v5p-100", "v5p-100"),
    ("--within=30", "--within"), ("--budget=0", "above 0"), ("--price=v5p", "v5p=2.94"),
    ("--set=mesh.ici=[4]", "mesh.axes"), ("--set=slice.node_count=2", "--max-slices"),
    ("--set=workload.train.remat=ful", "did you mean"), ("--set=mesh.axes=[model]", "no role"),
    ("--show=99", "past the end")])
def test_bad_input_names_its_cause(slicesim, argument, words):
    assert words in slicesim("plan", *V5P, argument, code=2).stderr


def test_a_very_long_plan_says_how_to_set_a_deadline(slicesim, front):
    long = [*SMALL, "--machine=v5p-8", "--max-slices=1"]
    long[1] = "--tokens=2T"
    assert "--within sets one" in slicesim.json("plan", *long)["verdict"]
    assert "--within" not in slicesim.json("plan", *long, "--within=10000d")["verdict"]
    assert "--within" not in front["verdict"]


def test_a_shape_is_searched_as_fully_as_if_it_were_asked_for(slicesim):
    """The search of one type is held to exhaustive sweeps above."""
    question = ["llama3.1-8b", "--tokens=300B", "--sequence-length=8192", "--global-batch=128",
                "--max-slices=1", "--set=mesh.axes=[fsdp, fsdp_transpose, context, tensor]"]
    fastest = slicesim.json("plan", *question, "--machine=v5p", "--within=1min")["nearest"]
    for shape in "8x8x16", "4x16x16", "4x8x32":  # The batch has use for 1,024 chips.
        alone = slicesim.json("plan", *question, f"--machine=v5p-{shape}")["plans"][-1]
        assert fastest["seconds"] <= 1.02 * alone["seconds"]


def test_traffic_on_more_chips_than_were_measured_is_marked(slicesim):
    """Slow links make the exposed traffic set the interval, whatever the fitted constants."""
    plan = slicesim.json("plan", "llama2-7b", "--tokens=20B", "--sequence-length=2048",
                         "--machine=v5p-4096", "--max-slices=1", "--set=mesh.axes=[fsdp]",
                         "--set=hardware.ici.bandwidth=1GB/s")["recommended"]
    [warning] = [finding["message"] for finding in plan["result"]["findings"]
                 if finding["code"] == "outside_validated_range"]
    assert "collectives over ICI: chips per slice 2,048" in warning
    assert "collectives over ICI, chips per slice 2,048" in plan["unmeasured"]


@pytest.mark.parametrize("arguments, advised", [
    # By the catalogue, v5p has twice the rate in int8, tpu7x in fp8, and v4 in neither.
    (["--machine=v5p-8"], {"larger --machine", "--max-slices", "=int8"}),
    (["--machine=tpu7x-8"], {"larger --machine", "--max-slices", "=fp8"}),
    (["--machine=v4-16"], {"larger --machine", "--max-slices"}),
    (["--machine=v5p-8", "--set=workload.train.precision=int8"],
     {"larger --machine", "--max-slices"}),
    # At 1,024 tokens each, 64 sequences have use for 128 chips, and 512 for four v6e pods.
    (["--machine=v5p-256"], {"--global-batch", "=int8"}),
    (["--machine=v6e", "--global-batch=512"], {"--max-slices", "=int8"}),
    (["--machine=v5p-256", "--budget=1"], {"--global-batch", "--price", "=int8"}),
    (["--machine=v5p-256", "--budget=1", "--price=v5p=2"], {"--global-batch", "=int8"}),
    (["--machine=v5p-8", "--set=job.dispatch_time=100s"], {"jax.lax.scan"})])
def test_the_advice_after_a_miss_is_what_is_left_to_try(slicesim, arguments, advised):
    batch = [] if "--global-batch=512" in arguments else SMALL[3:]
    verdict = slicesim.json("plan", *SMALL[:3], *batch, *arguments, "--max-slices=1",
                            "--within=1s", "--set=mesh.axes=[fsdp, tensor]")["verdict"]
    remedies = ["larger --machine", "--max-slices", "--global-batch", "--price", "=int8", "=fp8",
                "jax.lax.scan"]
    assert {remedy for remedy in remedies if remedy in verdict} == advised


def test_a_plan_without_a_command_names_the_setting(slicesim):
    """No types of MaxText's add up to 13 bytes a parameter."""
    question = [*SMALL, "--machine=v5p-32", "--max-slices=1", "--set=workload.train.precision=int8",
                "--set=workload.train.state_bytes_per_parameter=13"]
    answer = slicesim.json("plan", *question)
    why = answer["recommended"]["why_no_launch"]
    assert "no flags for workload.train.state_bytes_per_parameter=13 in" in why
    assert why in answer["verdict"] and answer["recommended"]["launch"] == ""
    assert "state_bytes_per_parameter=13" in slicesim("plan", *question, "--show=1").stdout


@pytest.mark.parametrize("machine", ["v5p-32", "v5p-64", "v5p-128"])
def test_the_starred_row_is_the_recommended_plan(slicesim, machine):
    """Around these sizes a second axis starts to pay, so the plainer plan is not the listed one."""
    question = [*SMALL, f"--machine={machine}", "--max-slices=1"]
    plan = slicesim.json("plan", *question)["recommended"]
    [row] = re.findall(r"^ +\*\d* +(v5p.*?)(?: \?)?  .*%  (.*)$",
                       slicesim("plan", *question).stdout, re.MULTILINE)
    assert row == (plan["machine"], plan["layout"])


def test_nothing_is_complicated_to_outrun_the_hosts(slicesim):
    """On slow links, stages save FSDP's gathers. Behind a slower host, that gains nothing."""
    question = [*SMALL, "--machine=v5p-32", "--max-slices=1", "--set=mesh.axes=[stage, fsdp]",
                "--set=hardware.ici.bandwidth=1GB/s"]
    assert "stage" in slicesim.json("plan", *question)["plans"][0]["layout"]
    answer = slicesim.json("plan", *question, "--set=job.dispatch_time=1000s")
    assert answer["plans"][0]["layout"] == "fsdp=16"
    assert "Its hosts set the pace" in answer["verdict"]
