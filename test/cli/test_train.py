"""Training steps through the program. test/sim/workload/train_test.cc has the arithmetic."""
import re

import pytest

SEVEN_B = "scenarios/train_7b.yaml"


def test_the_report_names_the_flop_convention_and_the_memory(slicesim):
    text = slicesim("run", SEVEN_B).stdout
    assert "MaxText's count" in text
    # 6.74e9 parameters on 64 chips, each with two moments of 4 bytes.
    assert re.search(r"optimizer state +0.784 GiB", text)


@pytest.mark.parametrize("axis, least, most, warned",
                         [("data", 3, 4, False), ("tensor", 0, 1, True)])
def test_the_gain_of_four_slices_depends_on_their_axis(slicesim, axis, least, most, warned):
    one = slicesim.json("run", SEVEN_B)
    four = slicesim.json("run", SEVEN_B, "--set", "slice.node_count=4",
                         "--set", f"mesh.axes[0]={axis}")
    assert least < four["train"]["tokens_per_second"] / one["train"]["tokens_per_second"] < most
    assert ("heavy_axis_on_dcn" in [finding["code"] for finding in four["findings"]]) == warned


def step(slicesim, *settings):
    return slicesim.json("run", SEVEN_B, *(f"--set={setting}" for setting in settings))


def finding(result, code):
    return "".join(found["message"] for found in result["findings"] if found["code"] == code)


def test_the_stated_error_is_said_to_be_left_out(slicesim):
    text = slicesim("run", SEVEN_B).stdout
    assert "9 real runs in 10" in text and "Left-out errors" in text


def test_exposed_gradients_get_a_remedy_whose_figure_holds(slicesim):
    large = ["slice.node_count=4", "workload.train.per_device_batch=32"]
    assert not finding(step(slicesim, *large), "dcn_bound")
    small = ["slice.node_count=4", "workload.train.sequence_length=128"]
    promised = re.search(r"about ([\d.]+)%", finding(step(slicesim, *small), "dcn_bound"))
    doubled = step(slicesim, *small, "workload.train.accumulation_steps=2")
    share = doubled["breakdown"]["exposed_dcn_seconds"] / doubled["total_seconds"]
    assert float(promised[1]) == pytest.approx(100 * share, abs=1)


def test_a_long_bubble_is_a_finding(slicesim):
    # 3 of 7 ticks are idle, and then 3 of 67.
    stages = "mesh={axes: [stage, fsdp], ici: [4, 16]}"
    assert "microbatches" in finding(step(slicesim, stages), "pipeline_bubble")
    finer = ["workload.train.microbatches=8", "workload.train.pipeline_repeats=8"]
    assert not finding(step(slicesim, stages, *finer), "pipeline_bubble")


def test_waiting_for_offloaded_values_is_a_finding(slicesim):
    def offloading(names):
        return step(slicesim, "workload.train.remat=custom", f"workload.train.offload=[{names}]")

    assert not finding(offloading("decoder_layer_input"), "offload_bound")
    result = offloading("decoder_layer_input, query_proj, key_proj, value_proj, mlpwi_0, mlpwi_1")
    share = result["breakdown"]["idle_seconds"] / result["total_seconds"]
    assert f"({share:.1%} of the step)" in finding(result, "offload_bound")
    assert "offload fewer values" in finding(result, "offload_bound")


def test_an_offloaded_optimizer_calls_for_a_larger_batch(slicesim):
    offloaded = ["workload.train.offload_optimizer=true", "workload.train.sequence_length=256"]
    assert "accumulation_steps" in finding(step(slicesim, *offloaded), "offload_bound")
    assert not finding(step(slicesim, *offloaded, "workload.train.accumulation_steps=64"),
                       "offload_bound")


def test_without_a_pipeline_its_keys_have_no_effect(slicesim):
    keys = ["workload.train.microbatches=3", "workload.train.pipeline_repeats=5"]
    assert step(slicesim, *keys) == step(slicesim)


def test_compute_efficiency_holds_where_key_heads_are_replicated(slicesim):
    result = step(slicesim, "mesh={axes: tensor, ici: 64}", "workload.train.model=llama3.1-70b",
                  "workload.train.compute_efficiency=0.5")
    assert result["breakdown"]["compute_seconds"] == pytest.approx(
        result["train"]["model_flops_per_device"] / (0.5 * 459e12))


def test_the_published_deepseek_run_fits(slicesim):
    """tpu-recipes' 4k-bf16-tpu7x-4x4x8, which has gradients and first moments in bf16."""
    assert step(
        slicesim, "slice.accelerator_type=tpu7x-256", "mesh.ici=[1, -1]",
        "workload.train={model: deepseek3-671b, sequence_length: 4096, per_device_batch: 8,"
        " remat: custom, offload: decoder_layer_input, state_bytes_per_parameter: 12}"
    )["train"]["fits"]


def test_gathered_experts_that_do_not_fit_call_for_the_expert_axis(slicesim):
    # A layer's experts and one more matrix, 256 x 4 x 7168 x 2048, are 28 GiB, and a v4 has 31.
    deepseek = ["slice.accelerator_type=v4-4096", "workload.train.model=deepseek3-671b",
                "workload.train.per_device_batch=1"]
    advice = finding(step(slicesim, *deepseek, "mesh.ici=[1, -1]"), "out_of_memory")
    factor = re.search(r"To fit, move a factor of (\d+) from the fsdp axis to expert;", advice)[1]
    mesh = f"mesh={{axes: [fsdp, expert], ici: [-1, {factor}], allow_split_physical_axes: true}}"
    assert step(slicesim, *deepseek, mesh)["train"]["fits"]


def test_a_remedy_names_one_remat_and_the_slices_that_it_takes(slicesim):
    mixtral = ["mesh.ici=[1, -1]", "workload.train={model: mixtral-8x7b, sequence_length: 32768,"
               " per_device_batch: 1, remat: none}"]
    advice = finding(step(slicesim, "slice.accelerator_type=v5e-64", *mixtral), "out_of_memory")
    assert re.findall(r"remat(?: to|:) (\w+)", advice) == ["custom"]
    chips = 64 * int(re.search(r"use (\d+) times the chips", advice)[1])
    assert f"at least {chips // 256} slices" in advice  # A v5e pod has 256 chips.


def test_a_gradient_wider_than_its_weight_is_refused(slicesim):
    flag = "--set=workload.train.state_bytes={weight: 2, gradient: 4}"
    assert "make gradient at most 2" in slicesim("run", SEVEN_B, flag, code=2).stderr


def test_the_sum_of_the_state_can_be_set_over_imported_parts(slicesim):
    total = "workload.train.state_bytes_per_parameter=12"
    assert step(slicesim, "workload.train.state_bytes={optimizer: 0}", total) == step(
        slicesim, total)


def test_a_refusal_points_at_the_line(slicesim):
    scenario = (slicesim.root / SEVEN_B).read_text().replace("batch: 4", "batch: 0.25")
    line = scenario.splitlines().index("    per_device_batch: 0.25") + 1
    assert slicesim("run", "-", scenario=scenario, code=2).stderr.startswith(f"<stdin>:{line}: ")
