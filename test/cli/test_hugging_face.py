"""Models that are given as a Hugging Face config.json.

The configs hold the published shapes of models that have presets, and those are held to MaxText.
"""
import json

import pytest

SLIDING, FULL = "sliding_attention", "full_attention"


def config(model_type, layers, hidden, heads, **keys):
    return {"model_type": model_type, "num_hidden_layers": layers, "hidden_size": hidden,
            "num_attention_heads": heads, **keys}


def nested(model_type, *shape, **keys):
    return {"model_type": model_type, "vision_config": {"hidden_size": 1152},
            "text_config": config(model_type + "_text", *shape, **keys)}


QWEN3 = config("qwen3", 36, 4096, 32, num_key_value_heads=8, intermediate_size=12288,
               sliding_window=4096, use_sliding_window=False, max_window_layers=28)
GEMMA4 = {"num_key_value_heads": 16, "intermediate_size": 21504, "sliding_window": 1024,
          "attention_k_eq_v": True, "hidden_size_per_layer_input": 0}
QWEN3_MOE = config("qwen3_moe", 48, 2048, 32, head_dim=128, intermediate_size=6144)


def step(model, **train):
    return {"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8]},
            "workload": {"train": {"model": str(model), "sequence_length": 16384,
                                   "per_device_batch": 1, **train}}}


def save(path, contents):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(contents, indent=2))
    return path


def figures(result):
    train = result["train"]
    return train["parameters"], train["model_flops_per_device"], result["total_seconds"]


@pytest.mark.parametrize("given, preset, changes", [
    ({"model_type": "llama"}, "llama2-7b", {}),
    (config("mistral", 32, 4096, 32, sliding_window=None), "mistral-7b", {}),
    ({"model_type": "mistral"}, "mistral-7b",
     {"attention_pattern": ["window"], "attention_span": 4096}),
    ({"model_type": "mixtral"}, "mixtral-8x7b", {}),
    ({"model_type": "olmo3", "vocab_size": 100278}, "olmo3-7b", {}),
    ({"model_type": "gemma"}, "gemma-7b", {"vocab": 256000}),
    ({"model_type": "gemma2"}, "gemma2-2b", {"vocab": 256000}),
    ({"model_type": "gemma3", "text_config": {
        "hidden_size": 2560, "intermediate_size": 10240, "num_hidden_layers": 34,
        "sliding_window": 1024}}, "gemma3-4b", {"vocab": 262208}),
    (nested("gemma4", 60, 5376, 32, **GEMMA4, num_global_key_value_heads=4), "gemma4-31b", {}),
    (nested("gemma4", 60, 5376, 32, **GEMMA4, per_layer_config={
        f"{layer:02}": {"head_dim": 512, "num_key_value_heads": 4} for layer in range(5, 60, 6)}),
     "gemma4-31b", {}),
    (nested("gemma4", 30, 2816, 16, **GEMMA4 | {
        "num_key_value_heads": 8, "intermediate_size": 2112}, num_global_key_value_heads=2,
        enable_moe_block=True, num_experts=128, top_k_experts=8, moe_intermediate_size=704),
     "gemma4-26b", {}),
    (nested("gemma4", 35, 1536, 8, num_key_value_heads=1, intermediate_size=6144,
            layer_types=([SLIDING] * 4 + [FULL]) * 7, num_kv_shared_layers=20,
            use_double_wide_mlp=True), "gemma4-e2b", {}),
    (config("gpt_oss", 24, 2880, 64, num_local_experts=32, layer_types=[SLIDING, FULL] * 12),
     "gpt-oss-20b", {}),
    (nested("llama4", 48, 5120, 40, no_rope_layers=[]), "llama4-17b-16e", {}),
    (nested("llama4", 48, 5120, 40, num_local_experts=128, interleave_moe_layer_step=2),
     "llama4-17b-128e", {}),
    (nested("llama4", 48, 5120, 40, num_local_experts=128, moe_layers=list(range(1, 48, 2)),
            no_rope_layers=[1, 1, 1, 0] * 12), "llama4-17b-128e", {}),
    (config("qwen2", 28, 3584, 28, num_key_value_heads=4, intermediate_size=18944,
            vocab_size=152064, sliding_window=131072), "qwen2.5-7b", {}),
    (QWEN3, "qwen3-8b", {}),
    (QWEN3 | {"use_sliding_window": True}, "qwen3-8b",
     {"attention_pattern": ["global"] * 28 + ["window"] * 8, "attention_span": 4096}),
    (nested("qwen3_vl", 28, 2048, 16, num_key_value_heads=8, intermediate_size=6144)
     | {"tie_word_embeddings": True}, "qwen3-1.7b", {}),
    (QWEN3_MOE, "qwen3-30b-a3b", {}),
    (QWEN3_MOE | {"num_local_experts": 64, "mlp_only_layers": [0, 1]}, "qwen3-30b-a3b",
     {"experts": 64, "dense_layers": 2, "mlp_hidden": 6144, "expert_mlp_hidden": 768}),
    ({"model_type": "qwen3_next"}, "qwen3-next-80b-a3b", {}),
    (nested("qwen3_5_moe", 60, 4096, 32, num_experts=512, num_experts_per_tok=10,
            moe_intermediate_size=1024, shared_expert_intermediate_size=1024,
            linear_num_value_heads=64), "qwen3.5-397b-a17b", {}),
    (config("deepseek_v2", 27, 2048, 16, q_lora_rank=None, intermediate_size=10944,
            vocab_size=102400, moe_intermediate_size=1408, num_experts_per_tok=6,
            first_k_dense_replace=1, num_key_value_heads=16), "deepseek2-16b", {}),
    ({"model_type": "deepseek_v3", "num_nextn_predict_layers": 1,
      "quantization_config": {"quant_method": "fp8"}}, "deepseek3-671b", {}),
    (config("kimi_k2", 61, 7168, 64, n_routed_experts=384, first_k_dense_replace=1,
            vocab_size=163840), "kimi-k2-1t", {}),
])
def test_a_config_runs_as_its_preset(slicesim, tmp_path, given, preset, changes):
    read = slicesim.json("run", "-", scenario=step(save(tmp_path / "config.json", given)))
    built_in = slicesim.json("run", "-", scenario=step(preset, dimensions=changes))
    assert figures(read) == pytest.approx(figures(built_in), rel=1e-12)


@pytest.mark.parametrize("model", ["mine", "mine/", "./mine/config.json"])
def test_the_path_starts_at_the_scenario_and_dimensions_go_over_it(slicesim, tmp_path, model):
    save(tmp_path / "mine/config.json", QWEN3)
    scenario = save(tmp_path / "step.yaml", step(model, dimensions={"layers": 2}))
    assert figures(slicesim.json("run", scenario)) == figures(
        slicesim.json("run", "-", scenario=step("qwen3-8b", dimensions={"layers": 2})))


def test_check_takes_no_file_of_a_model_for_a_scenario(slicesim, tmp_path):
    save(tmp_path / "mine/config.json", QWEN3)
    save(tmp_path / "mine/generation_config.json", {"temperature": 0.6})
    save(tmp_path / "mine/step.json", step("."))
    baseline = tmp_path / "times.baseline"
    slicesim("check", tmp_path, "--baseline", baseline, "--update")
    assert "step.json" in baseline.read_text() and "config.json" not in baseline.read_text()
    save(tmp_path / "mine/config.json", QWEN3 | {"num_hidden_layers": 72})
    slicesim("check", tmp_path, "--baseline", baseline, code=1)


def test_a_sweep_varies_configs_and_notices_a_changed_one(slicesim, tmp_path):
    save(tmp_path / "small.json", QWEN3 | {"num_hidden_layers": 2})
    save(tmp_path / "large.json", QWEN3 | {"num_hidden_layers": 4})
    vary = {"workload.train.model": ["large.json", "small.json"]}
    scenario = save(tmp_path / "sweep.yaml",
                    step("qwen3-8b", sequence_length=1024) | {"sweep": {"vary": vary}})
    rows = slicesim.json("sweep", scenario)["rows"]
    assert [row["set"] for row in rows] == [["workload.train.model=small.json"],
                                            ["workload.train.model=large.json"]]
    slicesim("sweep", scenario, "--shard", "0/2", "-o", tmp_path / "0.json")
    save(tmp_path / "small.json", QWEN3 | {"num_hidden_layers": 3})
    slicesim("sweep", scenario, "--shard", "1/2", "-o", tmp_path / "1.json")
    slicesim("merge", tmp_path / "0.json", tmp_path / "1.json", code=2)


@pytest.mark.parametrize("given, message", [
    ({"model_type": "mamba"}, 'config.json:2: the model_type "mamba" is not modelled'),
    ({"model_type": "deepseek_v32"}, '"deepseek_v32" is not modelled'),
    ({"base_emb_dim": 4096}, "not a Hugging Face config.json"),
    ([1, 2], "not a Hugging Face config.json"),
    (QWEN3 | {"hidden_size": "4k"}, 'config.json:4: hidden_size has "4k"'),
    (QWEN3 | {"hidden_size": None}, "hidden_size is missing or 0"),
    (QWEN3 | {"num_hidden_layers": 10 ** 9}, "past the limit"),
    (QWEN3 | {"num_key_value_heads": 5}, "32 heads cannot share 5"),
    (QWEN3 | {"layer_types": [FULL] * 3}, "lists 3 layers, but num_hidden_layers is 36"),
    (QWEN3 | {"layer_types": ["conv"] * 36}, 'the layer type "conv" is not modelled'),
    (QWEN3_MOE | {"mlp_only_layers": [7]}, "only at even steps"),
])
def test_a_config_that_cannot_be_modelled_is_refused(slicesim, tmp_path, given, message):
    scenario = step(save(tmp_path / "config.json", given))
    assert message in slicesim("run", "-", scenario=scenario, code=2).stderr


def test_a_comment_in_a_config_is_named(slicesim, tmp_path):
    path = tmp_path / "config.json"
    path.write_text("// Mine\n" + json.dumps(QWEN3, indent=2))
    assert "config.json:1: YAML and JSON have no // comments" in slicesim(
        "run", "-", scenario=step(path), code=2).stderr


def test_a_name_on_the_hub_leads_to_the_preset(slicesim):
    message = slicesim("run", "-", scenario=step("Qwen/Qwen3-8B"), code=2).stderr
    assert "nothing is downloaded" in message and 'use the preset "Qwen3-8B"' in message
