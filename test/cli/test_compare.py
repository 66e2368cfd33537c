"""`compare`, and the causes that `check` gives. Expected values are by arithmetic."""
import copy
import csv
import io
import json

import pytest
from pytest import approx

STEP = {
    "slice": {"accelerator_type": "v5p-32"},
    "mesh": {"axes": ["stage", "fsdp", "tensor"], "ici": [1, 16, 1],
             "allow_split_physical_axes": True},
    "workload": {"train": {"model": "llama2-7b", "sequence_length": 2048, "global_batch": 64}},
}


@pytest.fixture
def listed(slicesim):
    return {"slice": {"accelerator_type": "v5p-128"}, "hardware": slicesim.round_hardware,
            "mesh": {"axes": ["data", "model"], "ici": [16, 4]},
            "workload": {"ops": [{"op": "compute", "name": "work", "time": "10ms"},
                                 {"op": "all_gather", "size": "64MiB", "over": "model"}]}}


def compare(slicesim, scenario, *settings):
    answer = slicesim.json("compare", "-", *(f"--set={each}" for each in settings),
                           scenario=scenario)
    sizes = [abs(cause["seconds"]) for cause in answer["causes"]]
    assert sizes == sorted(sizes, reverse=True)
    assert sum(cause["seconds"] for cause in answer["causes"]) == approx(
        answer["b_seconds"] - answer["a_seconds"], abs=1e-10 * answer["a_seconds"])
    return answer


def causes(answer):
    return {cause["name"]: cause["seconds"] for cause in answer["causes"]}


def test_each_change_is_put_down_to_its_own_cause(slicesim, listed):
    answer = compare(slicesim, listed, "workload.ops[0].time=7ms", "workload.ops[1].size=128MiB")
    gather = [answer[side]["ops"][1]["seconds"] for side in "ab"]
    assert causes(answer) == approx({"compute": -3e-3, "traffic over model": gather[1] - gather[0]})
    assert answer["causes"][0]["ops"] == ["work"]
    assert answer["inputs"] == [{"path": "workload.ops[0].time", "a": "10ms", "b": "7ms"},
                                {"path": "workload.ops[1].size", "a": "64MiB", "b": "128MiB"}]


def test_another_spelling_is_no_difference(slicesim, listed):
    answer = compare(slicesim, listed, "workload.ops[1].size=65536KiB")
    assert (answer["causes"], answer["inputs"], answer["resolved"]) == ([], [], False)


def test_a_slow_chip_is_the_cause_and_not_the_wait_for_it(slicesim, listed):
    answer = compare(slicesim, listed, "faults=[{kind: slow_chip, chip: [1, 0, 0], factor: 0.5}]")
    assert causes(answer) == approx({"slow chip": 10e-3})


def test_two_kinds_of_fault_get_a_cause_each(slicesim, listed):
    answer = compare(slicesim, listed, "workload.ops[1].over=[data, model]",
                     "faults=[{kind: slow_chip, chip: [1, 0, 0], factor: 0.5},"
                     " {kind: slow_link, from: [0, 0, 0], to: [1, 0, 0], factor: 0.1}]")
    assert causes(answer)["slow chip"] == approx(10e-3)
    assert causes(answer)["slow link"] > 0


def test_keeping_activations_trades_recomputation_for_memory(slicesim):
    answer = compare(slicesim, STEP, "workload.train.remat=none")
    recomputed = sum(op["exposed_seconds"] for op in answer["a"]["ops"]
                     if "recompute" in op["name"])
    assert (answer["causes"][0]["name"], answer["causes"][0]["seconds"]) == (
        "recomputation", approx(-recomputed))
    assert answer["memory"][0]["name"] == "kept_activations"
    assert answer["memory"][0]["b_bytes"] > 5 * answer["memory"][0]["a_bytes"]


@pytest.mark.parametrize("setting, cause", [
    ("mesh.ici=[4, 4, 1]", "pipeline bubble"),
    ("mesh.ici=[1, 4, 4]", "traffic over tensor"),
    ("workload.train.dimensions={mlp_hidden: 11009}", "padding"),
    ("workload.train.offload_optimizer=true", "offloading"),
    ("workload.train.input_tokens_per_second_per_host=100", "waiting for input")])
def test_a_steps_costs_are_named(slicesim, setting, cause):
    assert causes(compare(slicesim, STEP, setting))[cause] > 0


def test_a_small_difference_is_not_resolved_and_a_large_one_is(slicesim):
    assert not compare(slicesim, STEP, "workload.train.remat=save_qkv_proj")["resolved"]
    assert compare(slicesim, STEP, "workload.train.remat=save_qkv_proj",
                   "hardware.chip.bf16_flops=100e12")["resolved"]


@pytest.mark.parametrize("setting", ["faults={kind: slow_chip, chip: [0, 0, 0], factor: 0.9}",
                                     "hardware.chip.bf16_flops=480e12"])
def test_one_program_on_a_changed_machine_is_surely_faster_or_slower(slicesim, setting):
    answer = compare(slicesim, STEP, setting)
    assert answer["resolved"] and "not on which is faster" in answer["verdict"]


def test_a_gain_and_a_loss_that_nearly_cancel_are_not_resolved(slicesim, listed):
    del listed["hardware"]  # The ideal machine has no error.
    slower = "hardware.ici.bandwidth=10GB/s"
    lost = causes(compare(slicesim, listed, slower))["traffic over model"]
    answer = compare(slicesim, listed, slower, f"workload.ops[0].time={0.01 - 0.999 * lost}s")
    assert not answer["resolved"] and "within the model's error" in answer["verdict"]


def test_twice_the_batch_is_not_called_slower(slicesim):
    answer = compare(slicesim, STEP, "workload.train.global_batch=128")
    assert answer["work_ratio"] == 2 and not answer["resolved"]
    assert "not equal work" in answer["verdict"]


def test_a_jobs_causes_add_up_too(slicesim):
    answer = compare(slicesim, {**STEP, "job": {"tokens": "10B"}},
                     "job.mean_time_between_failures=2h")
    by_name = {cause["name"]: cause["seconds"] for cause in answer["job_causes"]}
    assert set(by_name) == {"checkpoints", "lost work", "restarts"}
    assert sum(by_name.values()) == approx(
        answer["b"]["job"]["expected_seconds"] - answer["a"]["job"]["expected_seconds"])


def test_two_files_of_different_kinds(slicesim):
    files = "scenarios/compiled_train_step.yaml", "scenarios/train_7b.yaml"
    answer = slicesim.json("compare", *files)
    assert [answer["a_seconds"], answer["b_seconds"]] == [
        slicesim.json("run", file)["total_seconds"] for file in files]
    assert "not equal work" in answer["verdict"]
    rows = csv.DictReader(io.StringIO(slicesim("compare", *files, "--format=csv").stdout))
    assert sum(float(row["seconds"]) for row in rows) == approx(
        answer["b_seconds"] - answer["a_seconds"])


def test_an_error_says_which_side_it_is_on(slicesim):
    error = slicesim("compare", "scenarios/train_7b.yaml", "--set=mesh.ici=[1, 3]", code=2).stderr
    assert "--set" in error and "has 3 devices" in error


def test_check_says_why_a_total_moved(slicesim, listed, tmp_path):
    path, baseline = tmp_path / "step.json", tmp_path / "timings.baseline"
    path.write_text(json.dumps(listed))
    slicesim("check", path, "--baseline", baseline, "--update")
    slower = copy.deepcopy(listed)
    slower["faults"] = [{"kind": "slow_chip", "chip": [0], "factor": 0.5}]
    path.write_text(json.dumps(slower))
    assert "because of: slow chip +10 ms\n" in slicesim(
        "check", path, "--baseline", baseline, code=1).stdout

    # As release 1.0.0 wrote it.
    baseline.write_text("".join(line for line in baseline.read_text().splitlines(keepends=True)
                                if "parts:" not in line))
    report = slicesim.json("check", path, "--baseline", baseline, code=1)
    assert report["scenarios"][0]["causes"] == []


def test_a_served_models_weights_show_in_its_layers(slicesim):
    answer = compare(slicesim, {
        "slice": {"accelerator_type": "v6e-1"},
        "workload": {"serve": {"model": "llama3.1-8b", "requests": {
            "count": 8, "input_tokens": 32, "output_tokens": 64}}}},
        "workload.serve.weight_precision=int8")
    # A few requests decode as fast as the weights can be read, and int8 halves them.
    layers = answer["causes"][0]
    assert layers["name"] == "layers"
    assert layers["b_seconds"] == approx(layers["a_seconds"] / 2, rel=0.25)
    assert "TPOT" in answer["verdict"]


def test_servers_that_keep_up_are_judged_by_their_capacity(slicesim):
    answer = compare(slicesim, {
        "slice": {"accelerator_type": "v6e-1"},
        "workload": {"serve": {"model": "qwen3-0.6b", "max_num_seqs": 8, "requests": {
            "count": 20, "rate": 1, "input_tokens": 32, "output_tokens": 8}}}},
        "workload.serve.weight_precision=int8")
    assert answer["b_seconds"] == approx(answer["a_seconds"], rel=0.01)
    assert "Both keep up" in answer["verdict"] and "requests a second" in answer["verdict"]


def test_a_profile_on_slower_links_differs_only_in_its_traffic(slicesim):
    answer = slicesim.json("compare", "scenarios/profiled_step.yaml",
                           "--set=hardware.ici.bandwidth=10GB/s")
    assert causes(answer) == approx(
        {"traffic over data": answer["b_seconds"] - answer["a_seconds"]})


def test_the_verdict_starts_with_a_job_that_undoes_its_steps_gain(slicesim):
    answer = compare(slicesim, {**STEP, "job": {"tokens": "10B"}}, "workload.train.remat=none",
                     "job.mean_time_between_failures=10min")
    ratio = answer["b"]["job"]["expected_seconds"] / answer["a"]["job"]["expected_seconds"]
    assert answer["b_seconds"] < answer["a_seconds"] and ratio > 1
    job, step = answer["verdict"].split(". ")[:2]
    assert job.startswith(f"B's job takes {ratio - 1:.1%} more" if ratio < 2
                          else f"B's job takes {ratio:.3g} times")
    assert step.startswith("B's step takes") and "less time" in step


def test_short_jobs_of_equal_tokens_are_equal_work(slicesim):
    answer = compare(slicesim, {**STEP, "job": {"tokens": 1e6}}, "workload.train.global_batch=48")
    assert answer["work_ratio"] == 0.75 and answer["job_work_ratio"] == 1


def test_unequal_work_is_explained_for_equal_tokens(slicesim):
    scenario = {**STEP, "job": {"steps": 1000}}
    answer = compare(slicesim, scenario, "workload.train.global_batch=16")
    assert answer["work_ratio"] == answer["job_work_ratio"] == 0.25
    equal = {cause["name"]: cause for cause in answer["equal_work_causes"]}
    assert sum(cause["seconds"] for cause in equal.values()) == approx(
        4 * answer["b_seconds"] - answer["a_seconds"])
    # An update takes as long for any batch, and B needs four for A's tokens.
    assert equal["optimizer"]["b_seconds"] == approx(4 * equal["optimizer"]["a_seconds"])
    assert sum(cause["seconds"] for cause in answer["equal_work_job_causes"]) == approx(
        4 * answer["b"]["job"]["expected_seconds"] - answer["a"]["job"]["expected_seconds"])
    text = slicesim("compare", "-", "--set=workload.train.global_batch=16",
                    scenario=scenario).stdout
    assert text.count("B's times are multiplied by 4") == text.count("\n  optimizer ") == 2
