"""Presets and flags against the real MaxText's answers, which scripts/oracle has recorded."""
import pytest
import yaml

from compiled_steps import records
from conftest import ROOT

ANSWERS = records("presets") | records("settings")


def step(**train):
    return {"slice": {"accelerator_type": "v5p-16"}, "mesh": {"axes": ["fsdp"], "ici": [8]},
            "workload": {"train": {"sequence_length": 8192, "per_device_batch": 1, **train}}}


def test_maxtext_was_asked_about_every_preset():
    for path in (ROOT / "sim/model/data").iterdir():
        assert {path.stem, *yaml.safe_load(path.read_text()).get("aliases", [])} <= set(ANSWERS)


@pytest.mark.parametrize("name", ANSWERS)
def test_maxtext_takes_our_flags_and_counts_as_we_do(slicesim, name):
    answer = ANSWERS[name]
    result = slicesim.json("run", "-", scenario=answer["scenario"])
    assert " ".join(result["maxtext_flags"]) == answer["flags"], "run scripts/oracle models"
    refusal = "maxtext_refuses" in [finding["code"] for finding in result["findings"]]
    assert answer["accepted"] != refusal
    if refusal:
        return
    assert answer["axes"] == {axis["name"]: [axis["ici"], axis["dcn"]]
                              for axis in result["mesh"]["axes"] if axis["size"] > 1}
    # Families differ in a few small vectors: norms, and the scalars of linear attention.
    assert result["train"]["parameters"] == pytest.approx(
        answer["parameters"] - answer["biases_and_positions"], rel=1e-4, abs=100)
    # MaxText counts a router in Envy's dense layers too.
    assert result["train"]["model_flops_per_device"] == pytest.approx(
        answer["flops_per_device"], rel=2e-3 if name.startswith("envy") else 1e-9)


@pytest.mark.parametrize("name, feature", [
    ("deepseek3.2-671b", "sparse attention"), ("deepseek4-284b", "compressed attention"),
    ("deepseek-custom", "engrams"), ("qwen3-vl-4b", "vision tower"),
    ("Qwen3-Omni-30B-A3B", "audio towers"), ("qwen3-custom-30b-a3b", "narrower")])
def test_what_is_left_out_is_refused_by_name(slicesim, name, feature):
    message = slicesim("run", "-", scenario=step(model=name), code=2).stderr
    assert name in message and feature in message


def test_a_pattern_replaces_the_presets(slicesim):
    def flops(pattern):
        scenario = step(model="gemma2-2b", dimensions={"attention_pattern": pattern})
        return slicesim.json("run", "-", scenario=scenario)["train"]["model_flops_per_device"]

    # In half of a sequence of 8,192 a window of 4,096 leaves out 4,096^2 / 2 pairs of tokens. A
    # pair costs 12 FLOPs for each of 8 x 256 columns, in 26 layers.
    assert flops(["global"]) - flops(["window"]) == 4096 ** 2 / 2 * 12 * 8 * 256 * 26


def test_olmos_windows_save_time_but_no_model_flops(slicesim):
    local, whole = (slicesim.json("run", "-", scenario=step(
        model="olmo3-7b", dimensions={"attention_span": span})) for span in (1024, 8192))
    assert local["train"]["model_flops_per_device"] == whole["train"]["model_flops_per_device"]
    assert local["total_seconds"] < whole["total_seconds"]
