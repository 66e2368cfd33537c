"""`import-maxtext` with no checkout of MaxText, on commands as people paste them."""
import json

import pytest
import yaml

STEP = ["model_name=llama3.1-8b", "compile_topology=v5p-32"]


@pytest.fixture
def importer(slicesim):
    return lambda *arguments, **options: slicesim("import-maxtext", *arguments, **options)


def train_of(done):
    return yaml.safe_load(done.stdout)["workload"]["train"]


@pytest.mark.parametrize("launcher", [
    "python3 -m maxtext.trainers.pre_train.train",
    "python3 -u -m MaxText.train MaxText/configs/base.yml",
    "JAX_PLATFORMS=tpu python MaxText/train.py src/maxtext/configs/base.yml",
    "python3 -m maxtext.trainers.post_train.sft.train_sft src/maxtext/configs/post_train/sft.yml",
])
def test_a_launcher_changes_nothing(importer, launcher):
    assert importer(*launcher.split(), *STEP).stdout == importer(*STEP).stdout


def test_a_slice_may_be_named_as_xpk_names_it(importer):
    done = importer("model_name=llama2-7b", "compile_topology=tpu7x-4x4x4")
    assert yaml.safe_load(done.stdout)["mesh"]["ici"] == [1, 2 * 4 * 4 * 4]


@pytest.mark.parametrize("arguments, train", [
    ("lora.enable_lora=true lora.lora_rank=16", {"lora": {"rank": 16}}),
    ("lora.enable_lora=true lora.lora_rank=4 lora.lora_module_path=decoder/.*/(query|wo)",
     {"lora": {"rank": 4, "targets": ["query", "wo"]}}),
    ("quantization=fp8_e4m3", {"precision": "fp8", "quantization_scales": "absmax"}),
    ("remat_policy=minimal_with_quantization", {"remat": "minimal_with_quantization"}),
    ("num_vocab_tiling=4 optimizer_memory_host_offload=true shard_optimizer_over_data=true",
     {"vocab_tiles": 4, "offload_optimizer": True, "shard_optimizer_over_data": True}),
    ("ici_context_parallelism=4 context_parallel_strategy=ulysses",
     {"context_strategy": "ulysses"}),
    ("model_name=mixtral-8x7b use_ring_of_experts=true ragged_buffer_factor=1.5",
     {"expert_dispatch": "gather", "ragged_buffer_factor": 1.5}),
    ("model_name=mixtral-8x7b sparse_matmul=false capacity_factor=1.25", {"capacity_factor": 1.25}),
    ("use_dpo=true per_device_batch_size=2", {"per_device_batch": 2 * 2}),
])
def test_settings_reach_the_scenario(importer, arguments, train):
    assert train.items() <= train_of(importer(*STEP, *arguments.split())).items()


def test_nested_keys_of_a_file_are_read(importer):
    done = importer("-", *STEP, scenario="lora:\n  enable_lora: true\n  lora_rank: 8\n")
    assert train_of(done)["lora"] == {"rank": 8}


def test_llama_4s_norm_of_queries_and_keys_adds_no_weights(importer):
    done = importer(*STEP, "model_name=llama4-17b-16e", "use_qk_norm=true")
    assert train_of(done)["model"] == "llama4-17b-16e"


def test_olmo_of_another_size_keeps_maxtexts_count_of_flops(importer):
    done = importer(*STEP, "model_name=olmo3-7b", "base_num_decoder_layers=4",
                    "override_model_config=true")
    assert train_of(done)["dimensions"]["model_flops_ignore_span"] is True


def test_a_hugging_face_file_is_not_taken_for_a_config(importer):
    text = json.dumps({"model_type": "llama", "vocab_size": 32000, "head_dim": 128})
    assert "workload.train.model" in importer("-", *STEP, scenario=text, code=2).stderr


@pytest.mark.parametrize("words, file", [
    ("python3 -m maxtext.inference.decode", ""),
    ("python3 -m maxtext.trainers.post_train.rl.train_rl", ""),
    ("src/maxtext/configs/post_train/rl.yml", ""),
    ("-", "base_config: base.yml\nrl: {num_generations: 2}\n"),
    ("-", "base_config: inference/inference_jetstream.yml\n"),
    ("-", "base_config: base.yml\nenable_model_warmup: true\n"),
    ("-", "base_config: base.yml\nreturn_log_prob: True\n"),
])
def test_inference_and_reinforcement_learning_are_no_training_steps(importer, words, file):
    assert "not a training step" in importer(*words.split(), *STEP, scenario=file, code=2).stderr


def test_a_command_in_quotes_is_named_as_such(importer):
    command = "python3 -m MaxText.train MaxText/configs/base.yml model_name=llama2-7b"
    assert "remove the quotes" in importer(command, code=2).stderr


def test_a_file_deep_in_a_checkout_finds_its_base(importer, tmp_path):
    (tmp_path / "configs/tpu/v5p").mkdir(parents=True)
    (tmp_path / "configs/shared.yml").write_text("max_target_length: 512\n")
    (tmp_path / "configs/tpu/v5p/mine.yml").write_text("base_config: shared.yml\n")
    done = importer(tmp_path / "configs/tpu/v5p/mine.yml", *STEP)
    assert train_of(done)["sequence_length"] == 512


def test_a_slip_for_a_key_that_matters_is_refused_and_other_unknown_keys_warn(importer):
    assert "ici_tensor_parallelism?" in importer(*STEP, "ici_tensor_paralelism=4", code=2).stderr
    assert "lora.enable_lora?" in importer(*STEP, "enable_lora=true", code=2).stderr
    assert "ignores it" in importer(*STEP, "ici_tensor_paralelism=4", "--ignore-unknown").stderr
    warning = importer(*STEP, "my_own_key=1", "and_another=2").stderr.splitlines()[0]
    assert "my_own_key" in warning and "and_another" in warning


def test_a_model_files_own_rules_are_noticed(importer):
    two_dimensions = ["model_name=deepseek3-671b-2dfsdp", "compile_topology=tpu7x-128",
                      "ici_fsdp_transpose_parallelism=2", "allow_split_physical_axes=true"]
    done = importer(*two_dimensions)
    assert "fsdp_transpose" in yaml.safe_load(done.stdout)["mesh"]["axes"]
    assert "as the default sharding does" in done.stderr
    assert "logical_axis_rules that split" in importer(*two_dimensions,
                                                       "ici_context_parallelism=2").stderr


@pytest.mark.parametrize("arguments, words", [
    ("model_name=qwen3-omni-30b-a3b", ["vision tower", "audio tower"]),
    ("model_name=deepseek3.2-671b dtype=float32", ["sparse attention", "dtype"]),
])
def test_all_that_is_left_out_is_named_at_once_and_the_fix_works(importer, arguments, words):
    error = importer(*STEP, *arguments.split(), code=2).stderr
    assert all(word in error for word in words)
    fix = [word for word in error.split("to fix: ")[1].split() if "=" in word]
    importer(*STEP, *arguments.split(), *fix)


LORA = [*STEP, "lora.enable_lora=true", "lora.lora_rank=16", "weight_dtype=bfloat16"]


def result_of(slicesim, done):
    return slicesim.json("run", "-", scenario=done.stdout, code=(0, 3))


# An adapter has rank x (inputs + outputs) parameters, in each of 32 layers.
QUERY, VALUE, MLP = (16 * 32 * (4096 + outputs) for outputs in (4096, 1024, 14336))


@pytest.mark.parametrize("path, parameters", [
    (".*mlp/(wi_[01]|wo)", 3 * MLP),
    (".*(self_attention/(query|value)|mlp/.*)", QUERY + VALUE + 3 * MLP),
    (r"decoder/layers/(?!mlp)\w+/(?P<name>q|v).*", QUERY + VALUE)])
def test_the_module_path_is_a_regular_expression(slicesim, importer, path, parameters):
    done = importer(*LORA, f"lora.lora_module_path={path}")
    assert "warning" not in done.stderr
    assert result_of(slicesim, done)["train"]["trainable_parameters"] == parameters


@pytest.mark.parametrize("path, cause", [
    (".*(query", "is no regular expression"), ("query", "matches no projection"),
    (".*q_proj", "matches no projection"), ("((.*)*)*!", "takes too long")])
def test_a_module_path_that_chooses_nothing_is_refused(importer, path, cause):
    error = importer(*LORA, f"lora.lora_module_path={path}", code=2).stderr
    assert cause in error and "decoder/layers/self_attention/query" in error


def test_adapters_on_dense_blocks_do_not_stand_for_routed_experts(importer):
    deepseek = [*LORA, "model_name=deepseek2-16b"]
    error = importer(*deepseek, "lora.lora_module_path=.*/mlp/(wi_0|wi_1|wo)", code=2).stderr
    assert "only the dense feed-forward blocks" in error
    assert "may miss most layers" in importer(*deepseek).stderr


def test_a_module_path_for_some_layers_warns(importer):
    done = importer(*LORA, "scan_layers=false", "lora.lora_module_path=.*layers_[0-7]/.*query")
    assert f"with {QUERY // 4:,} parameters" in done.stderr and f"with {QUERY:,}" in done.stderr


@pytest.mark.parametrize("setting, on_device, on_host", [
    ("opt_type=sgd", 4 + 4, 0), ("grad_dtype=bfloat16", 4 + 2, 8), ("mu_dtype=bfloat16", 4 + 4, 6)])
def test_the_state_keeps_its_parts(slicesim, importer, setting, on_device, on_host):
    done = importer(*STEP, setting, "optimizer_memory_host_offload=true")
    assert sum(train_of(done)["state_bytes"].values()) == on_device + on_host
    result = result_of(slicesim, done)
    assert setting in result["maxtext_flags"]
    offloaded = sum(op["size_bytes"] for op in result["ops"]
                    if op["name"] == "optimizer.offload")
    assert offloaded == pytest.approx(on_host * result["train"]["parameters"] / 16)


def test_a_scan_drops_the_layers_past_its_last_cycle(importer):
    """MaxText's llama4-17b-16e.yml scans 4 layers at a time."""
    llama4 = [*STEP, "model_name=llama4-17b-16e", "override_model_config=true"]
    done = importer(*llama4, "base_num_decoder_layers=6")
    assert train_of(done)["dimensions"]["layers"] == 4 and "4 of these 6" in done.stderr
    assert "add scan_layers=false" in importer(*llama4, "base_num_decoder_layers=3", code=2).stderr
    assert "pattern short" in importer(*llama4, "nope_layer_interval=3").stderr


def test_grpo_is_no_training_step(importer):
    assert "reinforcement learning" in importer(*STEP, "use_grpo=true", code=2).stderr


def test_maxtext_refuses_one_kind_of_fp8_with_accumulation(importer):
    """configs/types.py names `fp8`, and not `fp8_full`."""
    accumulating = [*STEP, "gradient_accumulation_steps=2"]
    assert "MaxText refuses" in importer(*accumulating, "quantization=fp8").stderr
    assert "MaxText refuses" not in importer(*accumulating, "quantization=fp8_full").stderr
