"""`import-maxtext`, on a small folder of configs that is laid out like MaxText's."""
import pytest
import yaml

BASE = """
model_name: "default"
learning_rate: 1.e-05
run_name: None
vocab_size: 32_000
per_device_batch_size: 12.
mesh_axes: ['data', 'stage', 'fsdp', 'tensor',  # outermost first
            'tensor_sequence', 'expert', 'autoregressive',]
logical_axis_rules: [['embed', ['fsdp']]]
attention: autoselected
mtp_num_layers: 0
decoder_layer_input: device
context: remat
moe_mlpwo: remat
""" + "".join(f"{network}_{axis}_parallelism: 1\n" for network, axes in {
    "ici": ["data", "pipeline", "sequence", "tensor", "tensor_sequence", "autoregressive"],
    "dcn": ["fsdp", "pipeline"]}.items() for axis in axes)


@pytest.fixture
def configs(tmp_path):
    (tmp_path / "models").mkdir()
    (tmp_path / "runs").mkdir()
    (tmp_path / "base.yml").write_text(BASE)
    (tmp_path / "models/small.yml").write_text("base_emb_dim: 512\nbase_num_decoder_layers: 4\n")
    (tmp_path / "runs/mine.yml").write_text(
        "base_config: base.yml\nbase_emb_dim: 1024\nbase_mlp_dim: 4096\nmax_target_length: 512\n")
    return tmp_path


@pytest.fixture
def importer(slicesim, configs):
    def run(*arguments, config="base.yml", code=0):
        return slicesim("import-maxtext", configs / config, "compile_topology=v5p-128", *arguments,
                        code=code)
    return run


def scenario_of(done):
    return yaml.safe_load(done.stdout)


def train_of(done):
    return scenario_of(done)["workload"]["train"]


def test_the_defaults_run_with_the_flops_that_maxtext_counts(slicesim, importer):
    done = importer("compile_topology_num_slices=2")
    assert "warning" not in done.stderr
    assert scenario_of(done)["mesh"] == {"axes": ["data", "fsdp"], "ici": [1, 64], "dcn": [2, 1]}
    result = slicesim.json("run", "-", scenario=done.stdout)
    assert result["train"]["model_flops_per_device"] == 163045548490752


def test_the_model_beats_the_file_and_the_command_line_beats_both(importer):
    train = train_of(importer("model_name=small", "max_target_length=256", config="runs/mine.yml"))
    assert train["dimensions"]["hidden"] == 512
    assert train["dimensions"]["mlp_hidden"] == 4096
    assert train["sequence_length"] == 256


def test_a_key_of_the_model_changes_only_with_override_model_config(importer):
    assert train_of(importer("model_name=small", "base_emb_dim=512"))["dimensions"]["hidden"] == 512
    assert "override_model_config" in importer("model_name=small", "base_emb_dim=64", code=2).stderr
    changed = importer("model_name=small", "base_emb_dim=64", "override_model_config=True")
    assert train_of(changed)["dimensions"]["hidden"] == 64


def test_the_environment_sets_keys_but_not_twice(importer, monkeypatch):
    monkeypatch.setenv("M_MAX_TARGET_LENGTH", "128")
    assert train_of(importer())["sequence_length"] == 128
    assert "M_MAX_TARGET_LENGTH" in importer("max_target_length=256", code=2).stderr


@pytest.mark.parametrize("model", ["llama3.1-405b", "gpt3-175b", "mixtral-8x22b", "deepseek3-671b"])
def test_a_preset_stands_in_for_a_missing_model_file(importer, model):
    assert train_of(importer(f"model_name={model}"))["model"] == model


def test_global_parameter_scale_doubles_widths_before_depth(importer):
    shape = train_of(importer("global_parameter_scale=32"))["dimensions"]
    sizes = [shape[key] for key in ("hidden", "heads", "mlp_hidden", "layers")]
    assert sizes == [8192, 64, 28672, 32]


def test_a_pipeline_goes_first_and_is_circular_by_default(importer):
    scenario = scenario_of(importer("dcn_pipeline_parallelism=4"))
    assert scenario["slice"]["node_count"] == 4
    assert scenario["mesh"]["axes"] == ["stage", "data", "fsdp"]
    assert scenario["workload"]["train"]["pipeline_repeats"] == 16 // 4


def test_tensor_sequence_counts_as_tensor(importer):
    done = importer("ici_tensor_parallelism=2", "ici_tensor_sequence_parallelism=2")
    mesh = scenario_of(done)["mesh"]
    assert (mesh["axes"], mesh["ici"]) == (["data", "fsdp", "tensor"], [1, 16, 4])


def test_remat_precision_and_state(importer):
    train = train_of(importer("remat_policy=custom", "decoder_layer_input=offload",
                              "context=device",
                              "moe_mlpwo=device", "quantization=int8", "mu_dtype=bfloat16"))
    assert (train["keep"], train["offload"]) == (["context", "moe_mlpwo"], ["decoder_layer_input"])
    assert train["precision"] == "int8"
    assert train["state_bytes"] == {"weight": 4, "gradient": 4, "optimizer": 2 + 4}


@pytest.mark.parametrize("ring, arguments", [
    (4, ["compile_topology=v6e-256", "custom_mesh=hybrid_ring_64x4",
         "allow_split_physical_axes=true"]),
    (8, ["compile_topology=v6e-256", "custom_mesh=hybrid_ring_32x8", "num_slices=2"]),
])
def test_custom_meshes_make_each_tensor_group_a_ring_of_neighbours(importer, ring, arguments):
    devices = scenario_of(importer(f"ici_tensor_parallelism={ring}", *arguments))["mesh"]["devices"]
    for first in range(0, len(devices), ring):
        group = devices[first:first + ring]
        for (x, y), (next_x, next_y) in zip(group, group[1:] + group[:1]):
            assert abs(x - next_x) + abs(y - next_y) == 1


def test_optimize_mesh_for_tpu_v6e_reverses_the_last_four_of_jaxs_order(importer):
    # JAX's order is raster positions 0 1 2 3 7 6 5 4.
    done = importer("ici_tensor_parallelism=8", "compile_topology=v6e-8",
                    "optimize_mesh_for_tpu_v6e=true")
    assert scenario_of(done)["mesh"]["devices"] == [[x, y] for y in range(4) for x in range(2)]


def test_set_can_name_the_machine(slicesim, configs):
    assert "compile_topology" in slicesim("import-maxtext", configs / "base.yml", code=2).stderr
    done = slicesim("import-maxtext", configs / "base.yml",
                    "--set", "slice.accelerator_type=v5e-16")
    assert scenario_of(done)["mesh"]["ici"] == [1, 16]


def test_a_file_without_its_base_gets_the_built_in_defaults(importer, configs):
    (configs / "base.yml").unlink()
    done = importer(config="runs/mine.yml")
    assert "built-in defaults" in done.stderr
    assert train_of(done)["per_device_batch"] == 12


def test_a_file_saved_on_windows_gives_the_same_scenario(importer, configs):
    clean = importer().stdout
    (configs / "base.yml").write_bytes(BASE.replace("\n", "\r\n").encode("utf-8-sig"))
    assert importer().stdout == clean


@pytest.mark.parametrize("argument, words", [
    ("attention=dot_product", "assumes flash attention"),
    ("ici_sequence_parallelism=4", "not in mesh_axes"),
    ("logical_axis_rules=[[embed,tensor]]", "default sharding"),
    ("custom_mesh=hybrid_ring_64x4", "no effect"),
])
def test_a_warning_goes_to_standard_error_and_into_the_scenario(importer, argument, words):
    done = importer(argument, "run_name=a: [b")
    assert words in done.stderr
    assert words in done.stdout.splitlines()[0]


@pytest.mark.parametrize("argument, words", [
    ("per_devce_batch_size=2", "did you mean per_device_batch_size?"),
    ("per_device_batch_size=many", "per_device_batch_size=many: "),
    ("per_device_batch_size=0.5", "make per_device_batch_size a multiple of 1"),
    ("per_device_batch_size", "not key=value"),
    ("ici_data_parallelism=-1", "ici_fsdp_parallelism=1"),
    ("ici_tensor_parallelism=3", "3 does not divide 64"),
    ("ici_tensor_parallelism=2", "set allow_split_physical_axes"),
    ("ici_autoregressive_parallelism=4", "not modelled"),
    ("ici_pipeline_parallelism=64", "16 layers do not fill 64 pipeline stages"),
    ("global_parameter_scale=3", "power of two"),
    ("decoder_block=deepseek4", "not modelled"),
    ("decoder_block=gemma2", "give sliding_window_size"),
    ("use_multimodal=true", "use_multimodal=false"),
    ("quantization=intmp", "not modelled"),
    ("model_name=unheard-of", "no preset"),
])
def test_refusals(importer, argument, words):
    done = importer(argument, code=2)
    assert words in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("base, words", [("mine.yml", "circle"), ("lost.yml", "not beside")])
def test_a_broken_chain_of_base_configs_is_refused(importer, configs, base, words):
    (configs / "runs/mine.yml").write_text(f"base_config: {base}\n")
    assert words in importer(config="runs/mine.yml", code=2).stderr


def test_an_unknown_model_is_told_the_presets(importer):
    assert "llama3.1-70b" in importer("model_name=llama3.1-71b", code=2).stderr


def test_a_refusal_of_the_scenario_names_the_key_as_maxtext_does(importer):
    error = importer("ici_pipeline_parallelism=4", "num_pipeline_microbatches=6", code=2).stderr
    assert "num_pipeline_microbatches is 6" in error
