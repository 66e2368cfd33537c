"""`maxtext_flags` and `maxtext_refuses`: the way from a scenario back to MaxText."""
import random

import pytest

# A model of each decoder block, with few layers that two stages can go round twice.
DENSE = {"llama2-7b": 4, "llama3.1-8b": 4, "gpt3-6b": 4, "gemma-2b": 4, "gemma2-2b": 8,
         "gemma3-4b": 24, "gemma4-e2b": 35, "qwen2.5-7b": 4, "qwen3-0.6b": 4, "olmo3-7b": 16}
ROUTED = {"mixtral-8x7b": 4, "qwen3-30b-a3b": 4, "deepseek2-16b": 5, "gpt-oss-20b": 8,
          "gemma4-26b": 24, "llama4-17b-16e": 16, "qwen3-next-80b-a3b": 16}
MODELS = list((DENSE | ROUTED).items())
TENSORS = ["query_proj", "key_proj", "qkv_proj", "context", "out_proj", "mlpwi", "mlpwi_0", "mlpwo",
           "moe_mlpwi_1", "mla_kv"]
OPTIONS = {
    "accumulation_steps": [2, 3],
    "precision": ["int8", "fp8"],
    "state_bytes_per_parameter": [8, 12],
    "state_bytes": [{"optimizer": 0}, {"gradient": 2}, {"optimizer": 6}, {"weight": 2}],
    "lora": [{"rank": 8}, {"rank": 16, "targets": ["q_proj", "value", "wo"]}],
    "tuned": [False],
    "vocab_tiles": [2, 4],
    "shard_optimizer_over_data": [True],
    "offload_optimizer": [True],
    "context_strategy": ["ulysses"],
    "fused_qkv": [True],
    "fused_mlp": [True],
    "remat": ["none", "minimal", "save_qkv_proj", "minimal_offloaded", "custom", "custom"],
}
ROUTINGS = [{}, {"capacity_factor": 1.25}, {"expert_dispatch": "gather"},
            {"ragged_buffer_factor": 1.5}, {"expert_dispatch": "gather", "ragged_buffer_factor": 2}]


def random_mesh(pick, model, slices):
    """Eight devices a slice, halved three times over axes in any order."""
    names = ["data", "fsdp", "fsdp_transpose", "context", "tensor"]
    names += ["expert"] * 2 * (model in ROUTED) + ["stage"] * (model != "gemma4-e2b")
    halvings = pick.sample(names, 2) + ["fsdp"]
    over_dcn = pick.choice(["data", "fsdp"])
    axes = sorted({*halvings, over_dcn})
    pick.shuffle(axes)
    if "stage" in halvings and "data" in halvings:  # MaxText has no other order for these two.
        axes.sort(key=lambda axis: axis == "data")
    return {"axes": axes, "ici": [2 ** halvings.count(axis) for axis in axes],
            "dcn": [slices if axis == over_dcn else 1 for axis in axes],
            "allow_split_physical_axes": True}


def random_scenario(seed):
    pick = random.Random(seed)
    model, layers = MODELS[seed % len(MODELS)]
    slices = pick.choice([1, 2])
    mesh = random_mesh(pick, model, slices)
    train = {"model": model, "dimensions": {"layers": layers},
             "sequence_length": pick.choice([1024, 2560, 4096]),
             "per_device_batch": pick.choice([4, 8])}
    train |= {key: pick.choice(values) for key, values in OPTIONS.items() if pick.random() < 0.3}
    if model == "qwen3-next-80b-a3b":
        train["context_strategy"] = "ulysses"
    if train.get("remat") == "custom":
        tensors = pick.sample(TENSORS, 4)
        train |= {"keep": tensors[:3], "offload": tensors[3:]}
    if train.get("precision") == "fp8":
        train["quantization_scales"] = pick.choice(["fixed", "absmax"])
    if "lora" in train or "state_bytes" in train:
        train.pop("state_bytes_per_parameter", None)
    if "lora" in train:
        train.pop("state_bytes", None)
        if model in ROUTED or "fused_qkv" in train:  # MaxText has no modules for other choices.
            train["lora"] = {"rank": 8, "targets": ["query", "key", "value", "out"]}
    if "stage" in mesh["axes"]:
        train |= {"microbatches": pick.choice([2, 4]), "pipeline_repeats": pick.choice([1, 2])}
    if model in ROUTED:
        train |= pick.choice(ROUTINGS)
    machine = "v5p-16" if train.get("precision") == "int8" else "tpu7x-8"
    return {"slice": {"accelerator_type": machine, "node_count": slices}, "mesh": mesh,
            "workload": {"train": train}}


def result_of(slicesim, scenario):
    """Whether or not the step fits."""
    return slicesim.json("run", "-", scenario=scenario, code=(0, 3))


def assert_comes_back(slicesim, scenario):
    first = result_of(slicesim, scenario)
    assert first["maxtext_flags"]
    imported = slicesim("import-maxtext", *first["maxtext_flags"],
                        f"compile_topology={scenario['slice']['accelerator_type']}")
    second = result_of(slicesim, imported.stdout)
    assert second["total_seconds"] == pytest.approx(first["total_seconds"], rel=1e-9)
    assert second["memory"]["peak_bytes"] == pytest.approx(first["memory"]["peak_bytes"], rel=1e-9)
    for field in "parameters", "trainable_parameters", "model_flops_per_device":
        assert second["train"].get(field) == first["train"].get(field)


@pytest.mark.parametrize("seed", range(3 * len(MODELS)))
def test_the_flags_of_a_step_import_as_that_step(slicesim, seed):
    assert_comes_back(slicesim, random_scenario(seed))


def step(mesh=None, **train):
    return {"slice": {"accelerator_type": "v5p-32"},
            "mesh": {"axes": ["fsdp"], "ici": [16], "allow_split_physical_axes": True}
            | (mesh or {}),
            "workload": {"train": {"model": "llama3.1-8b", "sequence_length": 2048,
                                   "per_device_batch": 1} | train}}


def test_a_shape_without_a_preset_and_a_global_batch_come_back(slicesim):
    scenario = step()
    scenario["workload"]["train"] = {
        "dimensions": {"layers": 4, "hidden": 1024, "heads": 8, "mlp_hidden": 4096, "vocab": 32000},
        "sequence_length": 1536, "global_batch": 96, "accumulation_steps": 2}
    assert_comes_back(slicesim, scenario)


def test_a_pipeline_names_its_layers_per_stage(slicesim):
    scenario = step({"axes": ["stage", "fsdp"], "ici": [4, 4]}, microbatches=8, pipeline_repeats=2,
                    per_device_batch=2)
    assert {f"num_layers_per_pipeline_stage={32 // 4 // 2}", "num_pipeline_repeats=2",
            "num_pipeline_microbatches=8"} <= set(result_of(slicesim, scenario)["maxtext_flags"])


def test_a_ring_of_experts_gets_the_sort_that_its_buffer_factor_needs(slicesim):
    scenario = step({"axes": ["fsdp", "expert"], "ici": [4, 4]}, model="mixtral-8x7b",
                    expert_dispatch="gather", ragged_buffer_factor=2)
    assert {"use_ring_of_experts=true", "ragged_buffer_factor=2",
            "use_ragged_sort=true"} <= set(result_of(slicesim, scenario)["maxtext_flags"])


def flags_of(slicesim, scenario):
    return dict(flag.split("=", 1) for flag in result_of(slicesim, scenario)["maxtext_flags"])


def test_without_an_expert_axis_its_settings_are_left_out(slicesim):
    """MaxText's configs/types.py raises on each of these."""
    scenario = step(model="mixtral-8x7b", expert_dispatch="gather", ragged_buffer_factor=2)
    assert not {"use_ring_of_experts", "ragged_buffer_factor",
                "use_ragged_sort"} & set(flags_of(slicesim, scenario))
    assert_comes_back(slicesim, scenario)


@pytest.mark.parametrize("model, layers, scanned", [
    ("llama4-17b-16e", 6, False), ("qwen3-next-80b-a3b", 6, False), ("gpt-oss-20b", 3, False),
    ("olmo3-7b", 5, False), ("llama4-17b-16e", 8, True), ("gemma3-4b", 7, True)])
def test_a_scan_must_not_drop_layers(slicesim, model, layers, scanned):
    """MaxText's model files have cycles of 4, and of 2 for GPT-OSS. Gemma 3 builds its rest."""
    scenario = step(model=model, dimensions={"layers": layers})
    assert flags_of(slicesim, scenario).get("scan_layers") == (None if scanned else "false")
    assert_comes_back(slicesim, scenario)


def test_a_scan_takes_a_whole_round_of_a_changed_pattern(slicesim):
    scenario = step(model="llama4-17b-16e", dimensions={"expert_period": 3})
    assert flags_of(slicesim, scenario)["inhomogeneous_layer_cycle_interval"] == str(3 * 4)


@pytest.mark.parametrize("length, tuned, tile", [
    (1280, True, 1280 // 2), (1280, False, 1280 // 5), (1408, False, 1408 // 11)])
def test_tiles_divide_a_sequence_that_the_default_of_512_does_not(slicesim, length, tuned, tile):
    """The largest multiple of 128 that does, up to 1,024 if tuned and otherwise 512."""
    scenario = step(sequence_length=length, tuned=tuned)
    tiles = [value for key, value in flags_of(slicesim, scenario).items() if "sa_block" in key]
    assert tiles == [str(tile)] * 8
    assert not refusals_of(result_of(slicesim, scenario))
    assert_comes_back(slicesim, scenario)


@pytest.mark.parametrize("model, targets, modules", [
    ("qwen3-next-80b-a3b", ["out"], "out|out_proj"),
    ("qwen3-next-80b-a3b", ["query", "key", "value"], "in_proj_ba|in_proj_qkvz|key|query|value"),
    ("deepseek3-671b", ["query"], "wq_a|wq_b")])
def test_adapters_are_on_maxtexts_own_modules(slicesim, model, targets, modules):
    """The names are those of models/qwen3.py and layers/attention_mla.py."""
    scenario = step(model=model, lora={"rank": 16, "targets": targets})
    assert flags_of(slicesim, scenario)["lora.lora_module_path"] == f"decoder/.*/({modules})"
    assert_comes_back(slicesim, scenario)


QWEN3_30B = {"layers": 48, "hidden": 2048, "heads": 32, "kv_heads": 4, "head_dim": 128,
             "mlp_hidden": 768, "vocab": 151936, "experts": 128, "experts_per_token": 8,
             "qk_norm": True}
GEMMA3_27B = {"layers": 62, "hidden": 5376, "heads": 32, "kv_heads": 16, "head_dim": 128,
              "mlp_hidden": 21504, "vocab": 262208, "tied_embeddings": True, "qk_norm": True,
              "post_norms": True, "attention_pattern": ["window"] * 5 + ["global"],
              "attention_span": 1024}


@pytest.mark.parametrize("shape, start", [
    (QWEN3_30B, ["model_name=qwen3-30b-a3b", "ici_fsdp_parallelism=16"]),
    (QWEN3_30B | {"layers": 4}, ["model_name=qwen3-30b-a3b", "base_num_decoder_layers=4"]),
    (GEMMA3_27B, ["model_name=gemma3-27b", "vocab_size=262208", "override_model_config=true"])])
def test_a_shape_starts_from_the_nearest_model(slicesim, shape, start):
    """The shapes are those of the models' published config.json."""
    scenario = step(model="", dimensions=shape)
    assert result_of(slicesim, scenario)["maxtext_flags"][:len(start)] == start
    assert_comes_back(slicesim, scenario)


def test_a_shape_that_is_near_no_model_says_what_its_flags_lack(slicesim):
    shape = {"layers": 4, "hidden": 1280, "heads": 10, "mlp_hidden": 4096, "vocab": 32000}
    caveat = "only the model's shape"
    assert caveat in slicesim("run", "-", scenario=step(model="", dimensions=shape)).stdout
    assert caveat not in slicesim("run", "-", scenario=step()).stdout


@pytest.mark.parametrize("train", [
    {"state_bytes_per_parameter": 5}, {"state_bytes": {"optimizer": 1}},
    {"model": "qwen3-next-80b-a3b", "lora": {"rank": 16, "targets": ["query"]}},
    {"fused_qkv": True, "lora": {"rank": 16, "targets": ["query"]}},
    {"model": "mixtral-8x7b", "lora": {"rank": 16}}])
def test_there_are_no_flags_for_a_step_that_maxtext_cannot_express(slicesim, train):
    assert not result_of(slicesim, step(**train)).get("maxtext_flags")


def refusals_of(result):
    return [finding["message"] for finding in result.get("findings", [])
            if finding["code"] == "maxtext_refuses"]


@pytest.mark.parametrize("scenario, words", [
    (step({"axes": ["tensor"]}), "8 key and value heads 16 ways"),
    (step(vocab_tiles=3), "3 equal parts"),
    (step(sequence_length=1000), f"a multiple of 128, such as {8 * 128}"),
    (step({"axes": ["fsdp", "context"], "ici": [4, 4]}, sequence_length=1280),
     f"a multiple of {4 * 128}, such as {3 * 512}"),
    (step({"axes": ["stage", "fsdp"], "ici": [2, 8]}, model="gpt-oss-20b", per_device_batch=2),
     "pipeline of its gpt_oss block"),
    (step(model="gpt-oss-20b", capacity_factor=1.25), "drops no tokens"),
])
def test_a_layout_that_maxtext_refuses_still_runs(slicesim, scenario, words):
    result = result_of(slicesim, scenario)
    assert result["total_seconds"] > 0
    assert any(words in refusal for refusal in refusals_of(result))


def test_a_layout_that_maxtext_refuses_never_wins_a_sweep(slicesim):
    scenario = step() | {"sweep": {"vary": {"workload.train.vocab_tiles": [3, 256]}}}
    sweep = slicesim.json("sweep", "-", scenario=scenario)
    winner, refused = sweep["rows"]
    assert refusals_of(refused) and not refusals_of(winner)
    assert refused["total_seconds"] < winner["total_seconds"]
    assert sweep["best"]["maxtext_flags"] == winner["maxtext_flags"]
