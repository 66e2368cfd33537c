"""When the instructions of an HLO program run, and for how long. All times are from arithmetic."""
import json

import pytest
from hlo_programs import PRODUCT, TILED, collectives, computation, findings, program
from hlo_programs import run_hlo_fixture  # noqa: F401

MATMUL = 2e-3
# To a neighbour: 1 us + 2e6 B / 100e9 B/s.
HOP = 21e-6
PAIRS = "channel_id=1, source_target_pairs={{0,1}}"
SEND = f"bf16[1000,1000] collective-permute(%x), {PAIRS}"
START = f"%s = (bf16[1000,1000], bf16[1000,1000]) collective-permute-start(%x), {PAIRS}\n"
DONE = "%d = bf16[1000,1000] collective-permute-done(%s)\n"
# 1e9 B/s of HBM, and nothing in the way.
ROOFLINE = ("hardware={chip: {bf16_flops: 1e12, int8_flops: 2e12, hbm_bandwidth: 1GB/s}, "
            "calibration: {v5p: {hbm_efficiency: 1, matmul_efficiency: 1, "
            "eight_bit_efficiency: 1, gather_row_latency: 0, kernel_overhead: 0}}}")


@pytest.mark.parametrize("layout, body, seconds", [
    ("", f"%c = {SEND}\n%p = {PRODUCT}", MATMUL),
    ("", f"%c = {SEND}\n%p = {PRODUCT.replace('%x', '%c')}", HOP + MATMUL),
    ("", f"%c = {SEND}\n%p = {PRODUCT}, control-predecessors={{%c}}", HOP + MATMUL),
    # The first of two like collectives has the link to itself.
    ("", f"%c = {SEND}\n%d = {SEND}\n%p = {PRODUCT.replace('%x', '%c')}", HOP + MATMUL),
    # An element of a tuple does not wait for the others, unless a barrier says so.
    ("", f"%c = {SEND}\n%t = (bf16[1000,1000], bf16[1000,1000]) tuple(%x, %c)\n"
         f"%p = {PRODUCT.replace('%x', '%t#0')}", MATMUL),
    ("", f"%c = {SEND}\n%t = (bf16[1000,1000], bf16[1000,1000]) tuple(%x, %c)\n"
         "%b = (bf16[1000,1000], bf16[1000,1000]) opt-barrier(%t)\n"
         f"%p = {PRODUCT.replace('%x', '%b#0')}", HOP + MATMUL),
    # A TPU keeps to its schedule.
    (TILED, f"%c = {SEND}\n%p = {PRODUCT}", HOP + MATMUL),
    (TILED, f"{START}%p = {PRODUCT}\n{DONE}", MATMUL),
    (TILED, f"{START}{DONE}%p = {PRODUCT}", HOP + MATMUL),
    (TILED, f"%p = {PRODUCT}\n{START}{DONE}", MATMUL + HOP),
])
def test_what_overlaps(run_hlo, layout, body, seconds):
    result = run_hlo(program(body, layout=layout), "mesh.placement=raster")
    assert result["total_seconds"] == pytest.approx(seconds)


def test_an_async_wrapper_runs_what_it_calls_beside_the_device(run_hlo):
    result = run_hlo(program(f"""
        %s = ((bf16[1000,1000]), bf16[1000,1000], s32[]) async-start(%x), calls=%wrapped
        %p = {PRODUCT}
        %u = ((bf16[1000,1000]), bf16[1000,1000], s32[]) async-update(%s)
        %d = bf16[1000,1000] async-done(%u)""",
                             computation("wrapped", f"%c = {SEND}"), layout=TILED))
    assert collectives(result) == [("permute", 2e6, 1)]
    assert result["total_seconds"] == pytest.approx(MATMUL)


def test_a_collective_spread_over_fusions_runs_once_beside_them(run_hlo):
    def marked(name, target):
        return computation(name, f'%c = {SEND}\n%m = bf16[1000,1000] custom-call(%c), '
                                 f'custom_call_target="{target}"')

    result = run_hlo(program(
        """%a = bf16[1000,1000] fusion(%x), kind=kCustom, calls=%first
        %b = bf16[1000,1000] fusion(%a), kind=kOutput, calls=%async_collective_fusion.1
        %c = bf16[1000,1000] fusion(%b), kind=kCustom, calls=%last""",
        marked("first", "AsyncCollectiveStart"), marked("last", "AsyncCollectiveDone"),
        computation("async_collective_fusion.1", f"%c = {SEND}\n%p = {PRODUCT}"), layout=TILED))
    assert collectives(result) == [("permute", 2e6, 1)]
    assert result["total_seconds"] == pytest.approx(MATMUL)


NEVER_SAYS = computation("test", "%go = pred[] constant(true)")


def loop(body, trips=None):
    config = f', backend_config={{"known_trip_count":{{"n":"{trips}"}}}}' if trips else ""
    return f"%loop = bf16[1000,1000] while(%x), condition=%test, body=%{body}{config}"


def test_nested_loops_multiply_and_a_pass_waits_for_the_one_before(run_hlo):
    inner = computation("inner", f"%c = {SEND}\n%p = {PRODUCT.replace('%x', '%c')}")
    outer = computation("outer", loop("inner", 3))
    caller = computation("caller", loop("outer", 5))
    result = run_hlo(program("%y = bf16[1000,1000] call(%x), to_apply=%caller",
                             NEVER_SAYS, inner, outer, caller), "mesh.placement=raster")
    assert collectives(result) == [("permute", 2e6, 15)]
    assert result["flops_per_device"] == 15 * 2e9
    assert result["total_seconds"] == pytest.approx(15 * (HOP + MATMUL))


def test_a_loop_without_a_trip_count_runs_once_unless_told(run_hlo):
    text = program(loop("body"), NEVER_SAYS, computation("body", f"%p = {PRODUCT}"))
    guessed, told = run_hlo(text), run_hlo(text, trip_count=7)
    assert (guessed["flops_per_device"], told["flops_per_device"]) == (2e9, 14e9)
    assert "%loop" in findings(guessed, "unknown_trip_count")
    assert not findings(told, "unknown_trip_count")
    assert "limit" in run_hlo(text, trip_count=10**9, refused=True)


def test_a_trip_count_is_read_from_the_counter(run_hlo):
    state = "(s32[], bf16[1000,1000])"
    test = computation("test", "%n = s32[] constant(10)\n"
                               "%go = pred[] compare(%x#0, %n), direction=LT", state)
    body = computation("body", f"""%by = s32[] constant(2)
        %next = s32[] add(%x#0, %by)
        %p = {PRODUCT.replace('%x', '%x#1')}
        ROOT %t = {state} tuple(%next, %p)""", state)
    result = run_hlo(program(f"""%first = s32[] constant(3)
        %copy = s32[] copy(%first)
        %t = {state} tuple(%copy, %x)
        %loop = {state} while(%t), condition=%test, body=%body""", test, body))
    assert result["flops_per_device"] == len(range(3, 10, 2)) * 2e9
    assert not findings(result, "unknown_trip_count")


def test_a_conditional_costs_its_costliest_branch_and_says_so(run_hlo):
    result = run_hlo(program(
        "%if = bf16[1000,1000] conditional(%x, %x, %x), branch_computations={%light, %heavy}",
        computation("light", f"%c = {SEND}"), computation("heavy", f"%p = {PRODUCT}")))
    assert [op["name"] for op in result["ops"]] == ["p"]
    assert "conditional" in findings(result, "uncosted_op")


def test_the_costliest_branch_may_be_the_one_that_crosses_dcn(run_hlo):
    """Four devices send 2 MB each through a NIC of 1 GB/s: 8 ms, against the product's 2 ms."""
    across = "channel_id=1, source_target_pairs={{0,4},{1,5},{2,6},{3,7}}"
    result = run_hlo(program(
        "%if = bf16[1000,1000] conditional(%x, %x, %x), branch_computations={%local, %far}",
        computation("local", f"%p = {PRODUCT}"),
        computation("far", f"%c = bf16[1000,1000] collective-permute(%x), {across}"), devices=8),
        "slice.node_count=2", "mesh={axes: [data, fsdp], ici: [1, 4], dcn: [2, 1]}",
        "hardware.dcn.bandwidth_per_host=1GB/s")
    assert result["total_seconds"] == pytest.approx(8e-3, rel=0.01)


INDEX = "%i = s32[] constant(0)\n"
ON_CHIP = "bf16[1000,1000]{1,0:T(8,128)S(1)}"


@pytest.mark.parametrize("body, megabytes", [
    ("%y = f32[1000,1000] convert(%x)", 2 + 4),
    ("%y = bf16[1000000] bitcast(%x)", 0),
    (f"%y = {ON_CHIP} tanh(%x)", 2),
    (INDEX + "%y = bf16[100,1000] dynamic-slice(%x, %i, %i)", 0.2 + 0.2),
    (INDEX + "%u = bf16[100,1000] parameter(1)\n"
             "%y = bf16[1000,1000] dynamic-update-slice(%x, %u, %i, %i)", 0.2 + 0.2),
    # A prefetch is charged to its reader.
    (f"%s = ({ON_CHIP}, bf16[1000,1000], u32[]) copy-start(%x)\n%d = {ON_CHIP} copy-done(%s)\n"
     "%y = bf16[1000,1000] tanh(%d)", 2 + 2),
    # The product's 2 ms hide behind its 6 MB.
    (f"%p = {PRODUCT}", 6),
])
def test_a_kernel_costs_the_bytes_that_it_touches(run_hlo, body, megabytes):
    result = run_hlo(program(body), ROOFLINE)
    assert result["total_seconds"] == pytest.approx(megabytes * 1e-3, abs=1e-7)


def test_a_fusion_touches_only_its_slices_and_its_updates(run_hlo):
    fused = computation("fused", INDEX + """%stack = bf16[1000,1000] parameter(1)
        %row = bf16[100,1000] dynamic-slice(%x, %i, %i)
        %new = bf16[100,1000] tanh(%row)
        ROOT %y = bf16[1000,1000] dynamic-update-slice(%stack, %new, %i, %i)""")
    result = run_hlo(program("%f = bf16[1000,1000] fusion(%x, %x), calls=%fused", fused), ROOFLINE)
    assert result["total_seconds"] == pytest.approx((0.2 + 0.2) * 1e-3)


@pytest.mark.parametrize("element, attributes, seconds", [
    ("f32", "", MATMUL),
    ("f32", ", operand_precision={highest,highest}", 6 * MATMUL),
    ("f32", ", algorithm=dot_bf16_bf16_f32_x3", 3 * MATMUL),
    ("bf16", ", algorithm=dot_bf16_bf16_f32_x6", 6 * MATMUL),
    ("s8", "", MATMUL / 2),
])
def test_a_product_runs_at_the_rate_of_its_precision(run_hlo, element, attributes, seconds):
    text = program(f"%p = {PRODUCT}{attributes}").replace("bf16", element)
    result = run_hlo(text, "hardware.chip.int8_flops=2e12")
    assert result["total_seconds"] == pytest.approx(seconds)


def test_a_copy_to_host_memory_crosses_pcie(run_hlo):
    host = "bf16[1000,1000]{1,0:T(8,128)S(5)}"
    result = run_hlo(program(f"""%s = ({host}, bf16[1000,1000], u32[]) copy-start(%x)
        %d = {host} copy-done(%s)
        %back = bf16[1000,1000] copy(%d)"""))
    assert collectives(result) == [("offload", 2e6, 1), ("reload", 2e6, 1)]


def test_what_cannot_be_costed_is_named(run_hlo):
    kernel = '%k = bf16[1000,1000] custom-call(%x), custom_call_target="tpu_custom_call"'
    assert "tpu_custom_call" in findings(run_hlo(program(kernel)), "uncosted_op")
    assert "teleport" in findings(run_hlo(program("%y = f32[] teleport(%x)")), "uncosted_op")
    stated = run_hlo(program(
        kernel + ', backend_config={"custom_call_config":{"cost_estimate":{"flops":3000000000}}}'))
    assert stated["total_seconds"] == pytest.approx(3e-3)
    assert not findings(stated, "uncosted_op")


def pallas(name, config):
    return (f'%{name} = bf16[1000,1000] custom-call(%x), custom_call_target="tpu_custom_call", '
            f'backend_config={json.dumps({"custom_call_config": config})}\n')


@pytest.mark.parametrize("flops, seconds", [(1e9, 3e-3), (5e9, 5e-3)])
def test_what_a_kernel_sends_runs_beside_its_arithmetic(run_hlo, flops, seconds):
    """600 MB leave over a chip's two links of 100 GB/s in 3 ms."""
    estimate = {"flops": int(flops), "remote_bytes_transferred": 600_000_000}
    result = run_hlo(program(pallas("k", {"cost_estimate": estimate}) + f"%p = {PRODUCT}",
                             layout=TILED))
    assert result["total_seconds"] == pytest.approx(seconds + MATMUL, rel=0.01)
    assert "peers are not in the dump" in findings(result, "uncosted_op")


def test_a_kernel_that_sends_an_unstated_amount_is_named(run_hlo):
    kernel = pallas("k", {"has_communication": True, "cost_estimate": {"flops": 1}})
    assert "remote_bytes_transferred" in findings(run_hlo(program(kernel)), "uncosted_op")


def test_profiled_times_replace_the_models(run_hlo):
    text = program(pallas("splash_fwd.1", {}) + pallas("splash_fwd.12", {})
                   + pallas("splash_dq.3", {"cost_estimate": {"flops": 10**12}}), layout=TILED)
    result = run_hlo(text, kernel_times=[{"name": "splash", "time": "1ms"},
                                         {"name": "%splash_fwd.1", "time": "5ms"}])
    assert result["total_seconds"] == pytest.approx(7e-3)
    assert result["flops_per_device"] == 1e12
    assert not result["findings"]


@pytest.mark.parametrize("times, cause", [
    ([{"name": "splash_fdw", "time": "1ms"}], "did you mean splash_fwd"),
    ([{"name": "splash_fwd"}], "needs a name and a time"),
    ([{"name": "splash_fwd", "time": "1ms"}] * 2, "repeats the name"),
])
def test_a_profiled_time_that_cannot_apply_is_refused(run_hlo, times, cause):
    assert cause in run_hlo(program(pallas("splash_fwd.1", {})), kernel_times=times, refused=True)


def test_the_share_of_peak_counts_the_whole_step(run_hlo):
    result = run_hlo(program(f"%c = {SEND}\n%p = {PRODUCT}", layout=TILED), "mesh.placement=raster")
    assert result["share_of_peak_flops"] == pytest.approx(MATMUL / (HOP + MATMUL))


@pytest.mark.parametrize("power, is_softmax", [("subtract(%s, %s)", True), ("negate(%s)", False)])
def test_attention_whose_scores_pass_through_hbm_is_named_with_its_cost(run_hlo, power, is_softmax):
    """Scores of 8 MB are written, read and written twice, and read: 7 x 8 MB with the subtraction's
    second operand. Three operands and a result of 80 kB each come on top."""
    batched = "lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={2}"
    result = run_hlo(program(f"""%q = bf16[4,1000,10] parameter(1)
        %s = bf16[4,1000,1000] dot(%q, %q), {batched}, rhs_contracting_dims={{2}}
        %d = bf16[4,1000,1000] {power}
        %e = bf16[4,1000,1000] exponential(%d)
        %o = bf16[4,1000,10] dot(%e, %q), {batched}, rhs_contracting_dims={{1}}
        %p = {PRODUCT}"""), ROOFLINE)
    message = findings(result, "unfused_attention")
    assert bool(message) == is_softmax
    assert ("4 x 1000 x 1000" in message and "take 56.3 ms" in message) == is_softmax


def test_a_step_of_mostly_compute_does_not_quote_the_accuracy_of_collectives(run_hlo):
    def group(body):
        result = run_hlo(program(body, layout=TILED), "hardware={chip: {bf16_flops: 1e12}}")
        return result["accuracy"]["group"]

    assert group(f"%c = {SEND}") == "ici"
    assert group(f"%c = {SEND}\n%p = {PRODUCT}") == "compute"


def test_like_kernels_of_unrolled_layers_share_a_row(run_hlo):
    layers = [f'%dot.{n} = {PRODUCT}, metadata={{op_name="layers_{n}/mlp"}}' for n in range(12)]
    result = run_hlo(program("\n".join(layers), layout=TILED))
    assert [(op["source"], op["count"]) for op in result["ops"]] == [("layers_*/mlp", 12)]
