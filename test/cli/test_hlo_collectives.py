"""Which collectives an HLO program stands for. Sizes are worked out from its shapes."""
import pytest
from hlo_programs import RING, TILED, collectives, computation, findings, program
from hlo_programs import run_hlo_fixture  # noqa: F401

TWO_SLICES = ("slice.node_count=2", "mesh={axes: [data, fsdp], ici: [1, 4], dcn: [2, 1]}")


def dcn_transfer(kind, received="bf16[1000,1000]", target="{1,2}x{0:3}"):
    attributes = ('is_host_transfer=true, frontend_attributes={_xla_host_transfer_rendezvous="r",'
                  f'_xla_megascale_target="{target}",_xla_megascale_transfer_type="{kind}"}}')
    return f"""%t = token[] after-all()
        %recv = ({received}, u32[], token[]) recv(%t), {attributes}
        %send = (bf16[1000,1000], u32[], token[]) send(%x, %t), {attributes}
        %send-done = token[] send-done(%send)
        %recv-done = ({received}, token[]) recv-done(%recv)
        %y = {received} copy(%recv-done#0)"""


@pytest.mark.parametrize("body, expected", [
    (f"%c = bf16[4000,1000] all-gather(%x), {RING}", ("all_gather", 8e6)),
    (f"%c = bf16[250,1000] reduce-scatter(%x), {RING}", ("reduce_scatter", 2e6)),
    ("%c = bf16[1000,1000] all-reduce(%x), replica_groups={}", ("all_reduce", 2e6)),
    ("%c = bf16[1000,1000] all-reduce(%x), channel_id=1, replica_groups={{0}}",
     ("all_reduce", 2e6)),
    (f"%y = s4[10] constant(0)\n%c = (bf16[1000,1000], s4[10]) all-reduce(%x, %y), {RING}",
     ("all_reduce", 2e6 + 5)),
    (f"%c = bf16[1000,1000] all-to-all(%x), {RING}", ("all_to_all", 2e6)),
    ("%c = bf16[1000,1000] collective-broadcast(%x), replica_groups={{1,0}}", ("broadcast", 2e6)),
    ("%s = (bf16[1000,1000], bf16[1000,1000], u32[], u32[]) collective-permute-start(%x), "
     "source_target_pairs={{0,1},{1,2},{3,3}}\n%d = bf16[1000,1000] collective-permute-done(%s)",
     ("permute", 2e6)),
    (f"%s = (bf16[1000,1000], bf16[4000,1000]) all-gather-start(%x), {RING}\n"
     "%d = bf16[4000,1000] all-gather-done(%s)", ("all_gather", 8e6)),
])
def test_a_collective_counts_once_at_its_larger_end(run_hlo, body, expected):
    assert collectives(run_hlo(program(body))) == [(*expected, 1)]


def test_a_collective_has_its_axes_and_its_source(run_hlo):
    result = run_hlo(program(
        '%c = bf16[1000,1000] all-reduce(%x), replica_groups=[4,2]<=[2,4]T(1,0), '
        'metadata={op_type="psum" op_name="jit(f)/caf\\303\\251/\\"sum\\""}',
        devices=8), *TWO_SLICES)
    [op] = result["ops"]
    assert (op["over"], op["crosses_dcn"], op["source"]) == (["data"], True, 'jit(f)/café/"sum"')


@pytest.mark.parametrize("attributes, over", [
    ("all-reduce(%x), replica_groups={{0,1}}", ["data"]),
    ("all-reduce(%x), channel_id=1, replica_groups={{0},{1}}", ["fsdp"]),
    ("all-reduce(%x), channel_id=1, replica_groups={{0,1}}", ["data", "fsdp"]),
    ("all-to-all(%x), channel_id=1, replica_groups={{0,1,2,3}}", ["fsdp"]),
])
def test_groups_may_number_replicas_or_partitions(run_hlo, attributes, over):
    text = program(f"%c = bf16[1000,1000] {attributes}", devices="4, replica_count=2")
    assert run_hlo(text, *TWO_SLICES)["ops"][0]["over"] == over


def test_the_all_reduce_scatter_fusion_is_a_reduce_scatter(run_hlo):
    fused = computation("all-reduce-scatter", f"""%sum = bf16[1000,1000] all-reduce(%x), {RING}
        %i = u32[] partition-id()
        ROOT %mine = bf16[250,1000] dynamic-slice(%sum, %i, %i)""")
    result = run_hlo(program('%f = bf16[250,1000] fusion(%x), calls=%all-reduce-scatter, '
                             'metadata={op_name="grad"}', fused, layout=TILED))
    assert collectives(result) == [("reduce_scatter", 2e6, 1)]
    assert result["ops"][0]["source"] == "grad"
    assert not findings(result, "cpu_dump")


@pytest.mark.parametrize("kind, received, expected", [
    ("ALL_REDUCE", "bf16[1000,1000]", ("all_reduce", 2e6, 1)),
    ("ALL_GATHER", "bf16[2000,1000]", ("all_gather", 4e6, 1)),
    ("REDUCE_SCATTER", "bf16[500,1000]", ("reduce_scatter", 2e6, 1)),
    ("ONE_TO_ONE", "bf16[1000,1000]", ("permute", 2e6, 1)),
])
def test_a_send_and_its_recv_are_one_collective_over_dcn(run_hlo, kind, received, expected):
    result = run_hlo(program(dcn_transfer(kind, received), devices=8, layout=TILED), *TWO_SLICES)
    assert collectives(result) == [expected]
    assert result["ops"][0]["over"] == ["data"]
    assert result["breakdown"]["exposed_dcn_seconds"] > 0
    assert bool(findings(result, "uncosted_op")) == (kind == "ONE_TO_ONE")


def test_collectives_beside_dcn_transfers_run_in_every_slice(run_hlo):
    body = f"%c = bf16[1000,1000] all-reduce(%x), {RING}\n" + dcn_transfer("ALL_REDUCE")
    result = run_hlo(program(body, layout=TILED), *TWO_SLICES)
    assert [op["over"] for op in result["ops"] if op["op"] == "all_reduce"] == [["fsdp"], ["data"]]


@pytest.mark.parametrize("quote", ['"', ""])
def test_peers_in_other_slices_are_read(run_hlo, quote):
    """One device sends its 2 MB through a NIC of 25 GB/s, where all four would take 320 us."""
    def run(peers, **options):
        body = '%slice = u32[] custom-call(), custom_call_target="SliceId"\n' + dcn_transfer(
            "ONE_TO_ONE", target="PEERS").replace('"PEERS"', quote + peers + quote)
        return run_hlo(program(body, layout=TILED), *TWO_SLICES, **options)

    result = run("{{100001->200001},{200001->100001}}")
    assert result["ops"][0]["seconds"] == pytest.approx(80e-6)
    assert result["ops"][0]["over"] == ["data"]
    assert not findings(result, "uncosted_op")
    assert "device 0 of slice 3" in run("{{100000->300000}}", refused=True)


def test_a_dcn_transfer_for_other_slices_is_refused(run_hlo):
    text = program(dcn_transfer("ALL_REDUCE", target="{1,2,3,4}x{0:1}"), devices=8)
    error = run_hlo(text, *TWO_SLICES, refused=True)
    assert "4 slices of 2 devices" in error and "2 slices of 4" in error


WIDENED_GATHER = f"""%wide = f32[1000,1000] convert(%x)
    %all = f32[4000,1000] all-gather(%wide), {RING}\n"""
SUM = f"""%g = f32[1000,1000] parameter(1)
    %i = u32[] partition-id()
    %sum = f32[1000,1000] all-reduce(%g), {RING}, to_apply=%add"""


@pytest.mark.parametrize("body, as_written, as_tpu", [
    (WIDENED_GATHER + "%y = bf16[4000,1000] convert(%all)",
     ("all_gather", 16e6), ("all_gather", 8e6)),
    # The program itself wants f32.
    (WIDENED_GATHER + "%y = f32[4000,1000] tanh(%all)", ("all_gather", 16e6), ("all_gather", 16e6)),
    (SUM + "_promoted", ("all_reduce", 4e6), ("all_reduce", 2e6)),
    (SUM + "\n%y = f32[250,1000] dynamic-slice(%sum, %i, %i)",
     ("all_reduce", 4e6), ("reduce_scatter", 4e6)),
    # Someone needs the whole sum.
    (SUM + "\n%y = f32[250,1000] dynamic-slice(%sum, %i, %i)\n%z = f32[1000,1000] tanh(%sum)",
     ("all_reduce", 4e6), ("all_reduce", 4e6)),
    # Every device takes the same part.
    (SUM + "\n%y = f32[250,1000] slice(%sum), slice={[0:250], [0:1000]}",
     ("all_reduce", 4e6), ("all_reduce", 4e6)),
])
def test_as_tpu_undoes_what_the_cpu_inflates_and_no_more(run_hlo, body, as_written, as_tpu):
    plain = run_hlo(program(body))
    assert collectives(plain) == [(*as_written, 1)]
    assert collectives(run_hlo(program(body), as_tpu=True)) == [(*as_tpu, 1)]
    assert ("set workload.hlo.as_tpu" in findings(plain, "cpu_dump")) == (as_written != as_tpu)


def test_as_tpu_scatters_over_the_inner_axis_and_reduces_over_the_outer(run_hlo):
    result = run_hlo(program("""%i = u32[] partition-id()
        %sum = bf16[1000,1000] all-reduce(%x), replica_groups={}
        %y = bf16[250,1000] dynamic-slice(%sum, %i, %i)""", devices=8), *TWO_SLICES, as_tpu=True)
    assert [(op["op"], op["size_bytes"], op["over"]) for op in result["ops"][:2]] == [
        ("reduce_scatter", 2e6, ["fsdp"]), ("all_reduce", 5e5, ["data"])]


@pytest.mark.parametrize("narrow, wide, source, size", [
    ("f8e4m3fn", "f16", "", 4e6), ("s4", "s8", "", 2e6), ("bf16", "f32", "", 8e6),
    ("bf16", "f32", ', metadata={op_name="jit(f)/convert_element_type"}', 16e6),
    ("s8", "f16", "", 8e6),
])
def test_as_tpu_undoes_a_widening_that_has_no_source(run_hlo, narrow, wide, source, size):
    result = run_hlo(program(f"""%y = {narrow}[1000,1000] parameter(1)
        %wide = {wide}[1000,1000] convert(%y){source}
        %all = {wide}[4000,1000] all-gather(%wide), {RING}, metadata={{op_name="gather"}}"""),
                     as_tpu=True)
    assert collectives(result) == [("all_gather", size, 1)]


@pytest.mark.parametrize("source, size", [("", 2e6), (', metadata={op_name="astype"}', 4e6)])
def test_as_tpu_keeps_a_sum_that_the_program_asks_for_in_f32(run_hlo, source, size):
    result = run_hlo(program(f"""%wide = f32[1000,1000] convert(%x){source}
        %sum = f32[1000,1000] all-reduce(%wide), {RING}, to_apply=%add, metadata={{op_name="psum"}}
        %y = bf16[1000,1000] convert(%sum)"""), as_tpu=True)
    assert collectives(result) == [("all_reduce", size, 1)]


def test_a_python_callback_is_a_transfer_and_not_a_kernel(run_hlo):
    result = run_hlo(program(
        '%print = () custom-call(%x), custom_call_target="xla_ffi_python_cpu_callback"'))
    assert "1 unpriced transfer" in findings(result, "uncosted_op")
    assert result["total_seconds"] == 0
