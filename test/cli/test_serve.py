"""Serving, from the command line. Expected values are arithmetic, which each test gives."""
import json
import shlex

import pytest

ENGINE_OFF = {f"vllm_{name}_overhead": 0 for name in ("kernel", "request", "routing", "step")}


def server(accelerator_type="v6e-4", ici=(1, -1), requests=None, **keys):
    requests = requests or {"count": 10, "input_tokens": 512, "output_tokens": 200}
    return {"slice": {"accelerator_type": accelerator_type},
            "mesh": {"axes": ["data", "tensor"], "ici": list(ici)},
            "workload": {"serve": {"model": "llama3.1-8b", "requests": requests, **keys}}}


def load(count, input_tokens=512, output_tokens=200, **keys):
    return {"count": count, "input_tokens": input_tokens, "output_tokens": output_tokens, **keys}


ACROSS_SLICES = server() | {"slice": {"accelerator_type": "v6e-4", "node_count": 2},
                            "mesh": {"axes": ["data", "tensor"], "ici": [1, 4], "dcn": [1, 2]}}


def run(slicesim, scenario, *flags):
    return slicesim.json("run", "-", *flags, scenario=scenario)


def codes(result):
    return [finding["code"] for finding in result["findings"]]


def saved(tmp_path, name, scenario):
    (tmp_path / name).write_text(json.dumps(scenario))
    return tmp_path / name


@pytest.mark.parametrize("machine, keys, expected", [
    ("v6e-4", {}, 32 * 2 * 2 * 128 * 2),  # Layers, heads, key and value, width, bytes.
    ("v6e-16", {}, 32 * 1 * 2 * 128 * 2),  # 8 heads are repeated.
    ("v6e-4", {"kv_precision": "fp8"}, 32 * 2 * 2 * 128),
    ("v6e-8", {"kv_precision": "fp8"}, 32 * 1 * 2 * 128 * 2),  # One head fills half a word.
    ("v6e-4", {"model": "deepseek2-16b"}, 27 * (512 + 128) * 2),
    ("v6e-4", {"model": "gpt-oss-20b"}, 24 * 2 * 2 * 64 * 2),  # With its windows' layers.
])
def test_bytes_of_a_cached_token(slicesim, machine, keys, expected):
    served = run(slicesim, server(machine, **keys))["serve"]
    assert served["kv_bytes_per_token_per_device"] == expected


def test_the_cache_gets_what_the_weights_leave(slicesim):
    scenario = server(memory_utilization=0.5) | {"hardware": {"chip": {"hbm_size": "20GB"}}}
    assert run(slicesim, scenario)["serve"]["kv_capacity_tokens"] == pytest.approx(
        (10e9 - 8.03e9 * 2 / 4) / 32768, rel=1e-3)


@pytest.mark.parametrize("precision, width", [("bf16", 2), ("int8", 1)])
def test_a_lone_request_waits_for_the_weights(slicesim, precision, width):
    # 6.98 billion weights in the layers, and the logits' 525 million in bf16.
    scenario = server("v6e-1", requests=load(1, 1, 10), weight_precision=precision)
    full_rate = {"vllm_weight_efficiency": 1, "elementwise_efficiency": 1}
    scenario["hardware"] = {"chip": {"hbm_bandwidth": "100GB/s"},
                            "calibration": {"v6e": ENGINE_OFF | full_rate}}
    served = run(slicesim, scenario)["serve"]
    assert served["tpot"]["mean_seconds"] == pytest.approx(
        (6.98e9 * width + 0.525e9 * 2) / 100e9, rel=0.02)
    assert served["decode_step"]["bound"] == "weights"


@pytest.mark.parametrize("bound, scenario", [
    ("cache", server(requests=load(32, 16000))),
    ("ici", server() | {"hardware": {"ici": {"latency": "100us"}}}),
    ("dcn", ACROSS_SLICES),
    ("arithmetic", server() | {"hardware": {"chip": {"bf16_flops": 1e13}}}),
])
def test_what_bounds_a_decode_step(slicesim, bound, scenario):
    step = run(slicesim, scenario)["serve"]["decode_step"]
    assert step["bound"] == bound
    parts = [value for name, value in step.items() if name.endswith("_seconds")]
    assert sum(parts) == pytest.approx(step["seconds"])


def test_a_window_bounds_what_decoding_reads(slicesim):
    def reading(prompt):
        ops = run(slicesim, server(model="gpt-oss-20b", requests=load(1, prompt, 3)))["ops"]
        return {op["name"]: op["seconds"] for op in ops}

    short, long = reading(4000), reading(8000)
    assert long["decode_attention/window"] == pytest.approx(short["decode_attention/window"])
    assert long["decode_attention"] == pytest.approx(2 * short["decode_attention"], rel=1e-3)


def test_steps_are_padded_and_their_sums_run_on_the_slice(slicesim):
    result = run(slicesim, server(requests=load(1, 513, 4)))
    sums = {op["size_bytes"]: op["count"] for op in result["ops"] if op["op"] == "all_reduce"}
    assert sums == {1024 * 4096 * 2: 65, 16 * 4096 * 2: 3 * 65}
    assert sum(op["exposed_seconds"] for op in result["ops"]) == pytest.approx(
        result["total_seconds"])


def test_four_replicas_serve_four_times_as_much(slicesim):
    one = run(slicesim, server("v6e-1", requests=load(40, concurrency=8)))["serve"]
    four = run(slicesim, server("v6e-4", (4, 1), requests=load(160, concurrency=32)))["serve"]
    assert four["output_tokens_per_second"] == pytest.approx(4 * one["output_tokens_per_second"])
    assert four["usd_per_million_tokens"] == pytest.approx(one["usd_per_million_tokens"])


@pytest.mark.parametrize("concurrency, max_num_seqs, running", [
    (9, 256, 9), (15, 256, 15), (9, 1, 8)])
def test_slots_that_do_not_divide_among_the_replicas_all_count(slicesim, concurrency, max_num_seqs,
                                                               running):
    # Little's law, with steps of 10 s beside which all else is nothing: a request runs for 200.
    scenario = server("v6e-8", (8, 1), load(1440, concurrency=concurrency),
                      max_num_seqs=max_num_seqs)
    scenario["hardware"] = {"calibration": {"v6e": {"vllm_step_overhead": "10s"}}}
    served = run(slicesim, scenario)["serve"]
    assert served["requests_per_second"] == pytest.approx(running / 2000, rel=0.02)
    assert served["capacity_requests_per_second"] == pytest.approx(running / 2000, rel=0.02)
    for share in (0.9, 1.1):
        scenario["workload"]["serve"]["requests"]["rate"] = share * running / 2000
        assert ("overloaded" in codes(run(slicesim, scenario))) == (share > 1)


def test_only_a_tensor_axis_is_too_heavy_to_cross_slices(slicesim):
    expected = {"heavy_axis_on_dcn", "outside_validated_range"}
    assert expected <= set(codes(run(slicesim, ACROSS_SLICES)))
    assert not expected & set(codes(run(slicesim, ACROSS_SLICES, "--set", "mesh.dcn=[2, 1]")))
    assert "bound by DCN" in slicesim("run", "-", scenario=ACROSS_SLICES).stdout


def test_overload_starts_at_the_capacity(slicesim):
    def at(rate):
        return run(slicesim, server(requests=load(6000, rate=rate)))

    capacity = run(slicesim, server())["serve"]["capacity_requests_per_second"]
    below, above = at(0.8 * capacity), at(1.5 * capacity)
    assert "overloaded" not in codes(below) and "overloaded" in codes(above)
    assert below["serve"]["requests_per_second"] == pytest.approx(0.8 * capacity, rel=0.05)
    assert above["serve"]["requests_per_second"] == pytest.approx(capacity, rel=0.05)
    curve = [point["tpot"]["mean_seconds"] for point in below["serve"]["load_curve"]]
    assert curve == sorted(curve) and len(curve) == 8


def test_a_small_cache_preempts(slicesim):
    result = run(slicesim, server(requests=load(100, 100, 2000), memory_utilization=0.15))
    assert result["serve"]["preemptions"] > 0 and "kv_cache_too_small" in codes(result)
    assert "kv_cache_too_small" not in codes(run(slicesim, server()))


def test_a_slow_chip_slows_its_replica(slicesim):
    slow = run(slicesim, server() | {"faults": [
        {"kind": "slow_chip", "chip": [1, 1], "factor": 0.5}]})
    assert slow["breakdown"]["compute_seconds"] == pytest.approx(
        2 * run(slicesim, server())["breakdown"]["compute_seconds"])
    assert "straggler" in codes(slow)


@pytest.mark.parametrize("factor", [0.9, 0.7, 0.3])
def test_a_closed_loop_keeps_its_schedule_when_every_time_is_stretched_alike(slicesim, factor):
    healthy = server("v6e-1", requests=load(200, 1000, 50, concurrency=32))
    slow = healthy | {"faults": [{"kind": "slow_chip", "chip": [0], "factor": factor},
                                 {"kind": "slow_host", "host": 0, "factor": factor}]}
    assert factor * run(slicesim, slow)["serve"]["ttft"]["mean_seconds"] == pytest.approx(
        run(slicesim, healthy)["serve"]["ttft"]["mean_seconds"])


def test_a_slow_host_stretches_the_work_between_steps(slicesim):
    # One request takes 200 steps, and each now waits 10 ms for the host in place of 1 ms.
    healthy = server(requests=load(1)) | {
        "hardware": {"calibration": {"v6e": {"vllm_step_overhead": "1ms"}}}}
    slow = run(slicesim, healthy | {"faults": [{"kind": "slow_host", "host": 0, "factor": 0.1}]})
    assert slow["total_seconds"] - run(slicesim, healthy)["total_seconds"] == pytest.approx(
        200 * 0.009)
    assert "straggler" in codes(slow)


@pytest.mark.parametrize("scenario, code, words", [
    (server(model="llama3.1-70b"), 3, "HBM"),
    (server(requests=load(1, 2_000_000)), 3, "a request of 2,000,200 tokens"),
    (server(requests=load(1, [9, 3])), 2, "input_tokens is not a range"),
    (server(requests={"trace": "a.csv", "rate": 1}), 2, "rate is given beside a trace"),
    (server(max_num_batched_tokens=64), 2, "vLLM refuses"),
    (server(expert_parallel=True), 2, "no experts"),
    (server(enable_prefix_caching=True), 2, "enable_prefix_caching"),
    (server("v6e-64"), 2, "32 attention heads"),
    (server() | {"mesh": {"axes": ["fsdp"]}}, 2, "no role in serving"),
    (server() | {"job": {"steps": 5}}, 2, "remove job"),
    (server() | {"faults": [{"kind": "slow_chip", "chip": [0], "factor": 0.5, "at": "1s"}]}, 2,
     "during the run"),
])
def test_refusals(slicesim, scenario, code, words):
    assert words in slicesim("run", "-", scenario=scenario, code=code).stderr


def test_a_sweep_ranks_only_what_keeps_the_limits(slicesim):
    # Reading 15 GB of weights takes one v6e chip over 9 ms.
    scenario = server(requests=load(200, rate=2)) | {"sweep": {
        "objective": "cost", "limits": {"tpot": {"median": "9ms"}},
        "vary": {"slice.accelerator_type": ["v6e-8", "v6e-1", "v6e-4"]}}}
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [(row["chips"], row["status"]) for row in rows] == [
        (4, "ok"), (8, "ok"), (1, "over_limit")]
    assert "median TPOT" in rows[2]["reason"]
    text = slicesim("sweep", "-", scenario=scenario).stdout
    assert 'vllm serve "$MODEL" --tensor-parallel-size 4 ' in text


def test_at_a_fixed_rate_only_equal_prices_tie(slicesim):
    # At 80% of its capacity a server may be overloaded at the slow end of its interval. While it
    # keeps up, a price that is 10% higher is a cost that is 10% higher.
    capacity = run(slicesim, server())["serve"]["capacity_requests_per_second"]
    scenario = server(requests=load(6000, rate=0.8 * capacity)) | {"sweep": {
        "objective": "cost", "vary": {"hardware.usd_per_chip_hour": [2, 2.001, 2.2]}}}
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert rows[0]["interval"]["high_seconds"] > 1.1 * rows[0]["total_seconds"]
    assert [row.get("tied_with_best", False) for row in rows] == [False, True, False]


def flag(result, name):
    words = shlex.split(result["serve"]["command"])
    return words[words.index(name) + 1]


def test_the_command_accepts_every_request_of_the_ranges(slicesim):
    result = run(slicesim, server(requests=load(3, [200, 1800], [50, 350])))
    assert flag(result, "--max-model-len") == str(1800 + 350)


def test_vllm_gets_what_it_demands_for_latent_attention(slicesim):
    # The demands are those of tpu-inference's `check_and_update_config`.
    result = run(slicesim, server(model="deepseek2-16b", weight_precision="int8"))
    assert result["serve"]["command"].startswith("NEW_MODEL_DESIGN=1 vllm serve")
    settings = json.loads(flag(result, "--additional-config"))
    assert settings["sharding"] == {"sharding_strategy": {"enable_dp_attention": True}}
    assert settings["quantization"]["qwix"]["rules"][0]["weight_qtype"] == "int8"
    assert "not_modelled" in codes(result)


def test_sglang_gets_the_precision_and_the_step_of_the_scenario(slicesim):
    result = run(slicesim, server(engine="sglang", weight_precision="int8",
                                  max_num_batched_tokens=32768))
    assert flag(result, "--quantization-config-path") == "int8_w8a8.yaml"
    assert flag(result, "--max-prefill-tokens") == flag(result, "--chunked-prefill-size") == "32768"
    assert "engine_refuses" not in codes(result)


@pytest.mark.parametrize("key, refused, accepted", [
    ("kv_precision", "fp8", "bf16"), ("max_num_batched_tokens", 4000, 128)])
def test_what_sglang_would_stop_at_never_wins_a_sweep(slicesim, key, refused, accepted):
    scenario = server(engine="sglang") | {"sweep": {
        "objective": "throughput", "vary": {f"workload.serve.{key}": [refused, accepted]}}}
    first, second = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert second["score"] > first["score"]
    assert "engine_refuses" in codes(second) and "engine_refuses" not in codes(first)


def test_check_sees_latency_that_the_total_hides(slicesim, tmp_path):
    flags = [saved(tmp_path, "a.yaml", server(requests=load(100, rate=1))),
             "--baseline", tmp_path / "baseline"]
    slicesim("check", *flags, "--update")
    slicesim("check", *flags)
    report = slicesim.json("check", *flags, "--set", "hardware.chip.hbm_bandwidth=800GB/s", code=1)
    kinds = {each["subject"]: each["kind"] for each in report["scenarios"][0]["differences"]}
    assert kinds["median TPOT"] == "slower" and "total" not in kinds


def test_calibrate_recovers_an_engines_constants(slicesim, tmp_path):
    truth = {"vllm_cache_efficiency": 0.25, "vllm_step_overhead": "4ms"}
    # On a single slice, the weights take the same time in every step, as the step's overhead does.
    for index, (chips, batch, prompt) in enumerate([
            (1, 1, 100), (1, 16, 4000), (4, 16, 100), (4, 32, 8000), (8, 1, 100), (8, 64, 4000)]):
        scenario = server(f"v6e-{chips}", requests=load(batch, prompt, 400))
        real = run(slicesim, scenario | {"hardware": {"calibration": {"v6e": truth}}})["serve"]
        saved(tmp_path, f"{index}.yaml", scenario | {"measured": {
            "output_tokens_per_second": real["output_tokens_per_second"],
            "itl": {"median": f"{real['itl']['median_seconds']}s"}}})
    report = slicesim.json("calibrate", tmp_path)
    before, after = ([abs(row["error"]) for row in report[name]["rows"]]
                     for name in ("before", "after"))
    assert len(after) == 12 and max(before) > 0.2 and max(after) < 0.05
    fitted = {each["name"] for each in report["constants"] if each["fitted"]}
    assert fitted >= set(truth) and all(name.startswith("vllm_") for name in fitted)


def test_calibrate_names_the_figure_that_it_cannot_meet(slicesim, tmp_path):
    # A prompt of 10 tokens takes one step, as each further token does, so these two disagree.
    path = saved(tmp_path, "a.yaml", server(requests=load(1, 10)) | {"measured": {
        "tpot": {"mean": "5ms", "median": "5ms"}, "ttft": {"mean": "1ms"}}})
    misses = slicesim("calibrate", path).stdout.partition("cannot meet")[2].splitlines()
    assert [line.split()[3:6] for line in misses if "a.yaml" in line] == [
        ["first_token", "1", "ms"]]


def test_compare_names_what_slows_a_server(slicesim):
    comparison = slicesim.json("compare", "-", "--set", "hardware.ici.latency=100us",
                               scenario=server())
    assert [cause["name"] for cause in comparison["causes"]] == ["traffic over tensor"]
    assert "median TTFT" in comparison["verdict"]
