"""A profile's replay and its what-ifs. Expected times are sums of the made-up events, in us."""
import json
import re

import pytest

from made_up_profiles import LOOP, all_gather, all_reduce, array, elementwise, product
from xprof_files import Device, Host, Op, hlo_proto, message, write

ENDINGS = ["xplane.pb", "trace.json.gz"]
FOUR = "{{0,1,2,3}}"
TWO_SLICES = {"accelerator_type": "v5p-8", "node_count": 2}
MATMUL = product("fusion.1", 1024, 1024, 1024)
START, DONE = all_gather(1, 4000, 5000, devices=4)  # 40 MB.


def us(microseconds):
    return pytest.approx(microseconds * 1e-6, rel=1e-6, abs=1e-12)


def rows(result):
    return {op["name"]: op for op in result["ops"]}


def findings(result):
    return {finding["code"]: finding["message"] for finding in result["findings"]}


@pytest.fixture
def replay(slicesim, tmp_path):
    """Takes hosts, or the steps of one run, and keys of the scenario."""
    def run(made, *flags, ending="xplane.pb", proto=b"", **keys):
        hosts = made if isinstance(made[0], Host) else [Host([Device().run(made)], hlo_proto=proto)]
        scenario = {"slice": {"accelerator_type": "v5p-8"}, "hardware": slicesim.round_hardware,
                    "workload": {"profile": {"file": str(write(hosts, tmp_path / ending, ending))}}}
        return slicesim.json("run", "-", *flags, scenario=scenario | keys)
    return run


@pytest.fixture
def alone(slicesim):
    """The microseconds of one collective as an op list, which other tests hold to arithmetic."""
    def time(op, size, slices=1, **keys):
        return 1e6 * slicesim.json("run", "-", scenario={
            "slice": {"accelerator_type": "v5p-8", "node_count": slices},
            "hardware": slicesim.round_hardware,
            "workload": {"ops": [{"op": op, "size": size, **keys}]}})["total_seconds"]
    return time


@pytest.mark.parametrize("ending", ENDINGS)
def test_compute_is_as_measured_and_collectives_are_simulated(replay, alone, ending):
    result = replay([(MATMUL, 100), (all_reduce("all-reduce.1", 1000, 1000, FOUR), 900)],
                    ending=ending)
    assert result["profile"]["measured_seconds"] == us(1000)
    assert result["total_seconds"] == us(100 + alone("all_reduce", 2e6))
    assert rows(result)["all-reduce.1"]["measured_seconds"] == us(900)
    assert result["flops_per_device"] == 2 * 1024**3
    assert rows(result)["fusion.1"]["source"] == "jit(step)/mlp/dot_general at model.py:31"
    assert "ada" not in json.dumps(result)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_loop_counts_once_and_alike_ops_share_a_row(replay, ending):
    layers = [(product(f"fusion.{n}", 512, 512, 512, f"layers_{n}"), 10 * n) for n in (1, 2, 3)]
    result = replay([(LOOP, [(LOOP, layers)] * 5), (product("fusion.4", 512, 512, 256), 7)],
                    ending=ending)
    assert result["total_seconds"] == us(5 * 60 + 7)
    row = rows(result)["fusion.1"]
    assert (row["count"], row["measured_seconds"]) == (15, us(20))
    assert row["source"] == "jit(step)/layers_*/dot_general at model.py:31"
    assert rows(result).keys() == {"fusion.1", "fusion.4"}


def test_a_loop_may_be_listed_after_its_body(replay):
    device = Device().run([(LOOP, [(MATMUL, 10)] * 3)])
    device.ops.reverse()
    assert rows(replay([Host([device])]))["fusion.1"]["count"] == 3


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("beside", [50, 5000])
def test_an_asynchronous_collective_runs_beside_compute(replay, alone, ending, beside):
    result = replay([(LOOP, [(START, 0), (MATMUL, beside), (DONE, 300)] * 4)], ending=ending)
    assert result["total_seconds"] == us(4 * max(beside, alone("all_gather", 40e6)))
    assert result["profile"]["step"]["exposed_collective_seconds"] == us(4 * 300)
    assert rows(result)[START.name]["measured_seconds"] == us(beside + 300)


def test_a_done_waits_only_for_its_own_start(replay, alone):
    small_start, small_done = all_gather(2, 4, 4, devices=4)
    result = replay([(START, 0), (small_start, 0), (small_done, 0), (MATMUL, 5000), (DONE, 0)])
    assert 5000e-6 < result["total_seconds"] < (5000 + alone("all_gather", 40e6) / 2) * 1e-6
    # Neither done waited, so the profile does not show how long the transfers took.
    assert [op["name"] for op in result["profile"]["shortfalls"]] == ["fusion.1"]


def test_shortfalls_come_by_the_time_that_they_lose(replay, alone):
    at_peak = 2 * 1024**3 / 459e12 * 1e6
    links = alone("all_reduce", 2e6)
    result = replay([(MATMUL, 4 * at_peak), (all_reduce("psum.1", 1000, 1000, FOUR), 3.1 * links)])
    assert [(op["name"], op["expected_seconds"]) for op in result["profile"]["shortfalls"]] == [
        ("psum.1", us(links)), ("fusion.1", us(at_peak))]


def test_a_slow_link_is_suspected_only_on_the_links_that_were_measured(replay):
    made = [(all_reduce("psum.1", 1000, 1000, FOUR), 1000)]
    result = replay(made, hardware={})
    ratio = 1e-3 / result["profile"]["shortfalls"][0]["expected_seconds"]
    assert f"psum.1 takes {ratio:.2g} times what these links" in result["findings"][0]["message"]
    assert "slow_op" not in findings(replay(made, hardware={"ici": {"bandwidth": "400GB/s"}}))


def test_only_arrays_in_hbm_count_as_its_traffic(replay):
    op = elementwise("fusion.1", 10_000, 10_000)
    half_on_chip = Op(op.text.replace("(2,1)}", "(2,1)S(1)}", 1), op.category, accessed=op.accessed)
    constants = {"hbm_efficiency": 1, "elementwise_efficiency": 1, "kernel_overhead": 0}
    result = replay([(half_on_chip, 900)], hardware={
        "chip": {"hbm_bandwidth": "1000GB/s"}, "calibration": {"v5p": constants}})
    assert result["profile"]["shortfalls"][0]["expected_seconds"] == us(200)
    assert result["total_seconds"] == us(900) and "measured_compute" in findings(result)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_step_has_gaps_other_modules_and_compilations(replay, ending):
    device = Device(now=10_000)
    for time in (1000, 3000, 1100):
        device.run([(MATMUL, time)], gap=300).run([(MATMUL, 50)], "jit_sample", gap=100)
    compiling = [("backend_compile", 0, 5000), ("backend_compile", 12_000, 2000),
                 ("TfrtTpuCompiler::Compile", 12_100, 1500), ("device_put", 15_000, 4000)]
    result = replay([Host([device], compiling)], ending=ending)
    profile = result["profile"]
    assert (profile["module"], profile["runs"]) == ("jit_step", 3)
    assert profile["measured_seconds"] == us(1100)
    assert profile["step"]["gap_seconds"] == us(400)
    assert profile["step"]["other_modules_seconds"] == us(50)
    assert (profile["compilations"], profile["compile_seconds"]) == (1, us(2000))
    assert {"host_bound", "recompilation"} <= findings(result).keys()


def test_a_recompilation_counts_also_if_its_program_is_the_one_replayed(replay):
    device = Device(now=9000).run([(MATMUL, 1000)], "jit_step(1)")
    device.run([(MATMUL, 2000)], "jit_step(2)", gap=50_000)
    compiling = [("backend_compile", 0, 8000), ("backend_compile", 11_000, 40_000)]
    profile = replay([Host([device], compiling)])["profile"]
    assert profile["module"] == "jit_step(2)"
    assert (profile["compilations"], profile["compile_seconds"]) == (1, us(40_000))


def test_runs_that_the_capture_cut_are_left_out(replay):
    device = Device().run([(MATMUL, 100)])
    for _ in range(3):
        device.run([(MATMUL, 100)] * 4)
    del device.ops[-3:]
    result = replay([Host([device])])
    assert (result["profile"]["runs"], result["total_seconds"]) == (2, us(400))
    assert "1 run stop early" in findings(result)["incomplete_profile"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_of_several_hosts_the_slow_device_is_named_and_waiting_is_no_transfer(replay, ending):
    psum = all_reduce("psum.1", 1000, 1000, "[1,8]<=[8]")
    devices = [Device(now=n // 4 * 7000).run([(MATMUL, time), (psum, 1600 - time)])
               for n, time in enumerate([1000] * 6 + [1500, 1000])]
    result = replay([Host(devices[:4]), Host(devices[4:])], ending=ending,
                    slice={"accelerator_type": "v5p-16"})
    assert result["profile"]["devices"] == 8
    assert f"TPU:2 in host1.{ending} computes for 1.5 ms" in findings(result)["slow_device"]
    assert rows(result)["psum.1"]["measured_seconds"] == us(600)
    assert [op["measured_seconds"] for op in result["profile"]["shortfalls"]
            if op["name"] == "psum.1"] == [us(100)]


def test_a_slow_chip_slows_compute_but_not_a_wait_for_the_host(replay):
    wait = Op("%copy-done.1 = f32[8]{0} copy-done((f32[8]{0}, f32[8]{0:S(5)}, u32[]) %copy-start)",
              "copy-done")
    result = replay([(wait, 700), (MATMUL, 100)],
                    faults=[{"kind": "slow_chip", "chip": [0, 0, 0], "factor": 0.5}])
    assert result["total_seconds"] == us(700 + 200)
    assert "host_copies" in findings(result)


def test_devices_lie_as_recorded_unless_the_scenario_has_a_mesh(replay, alone):
    steps = [(all_reduce("psum.1", 10_000, 1000, "{{0,1},{2,3}}"), 500)]
    diagonal = hlo_proto([0, 3, 1, 2])
    recorded = replay(steps, proto=diagonal)["total_seconds"]
    explicit = {"placement": "explicit", "devices": [[0, 0], [1, 1], [1, 0], [0, 1]]}
    assert recorded == replay(steps, mesh=explicit)["total_seconds"]
    placed = replay(steps, proto=diagonal, mesh={"placement": "jax"})["total_seconds"]
    assert placed == us(alone("all_reduce", 20e6, groups=[[0, 1], [2, 3]])) != recorded


def fusion(name, result, operand, callee):
    return Op(f"%{name} = {result} fusion({operand} %x), kind=kCustom, calls=%{callee}",
              "custom fusion")


PAIRS = {
    "listed": (87, message((1, message((1, b"\0\2"))), (1, message((1, b"\1\3"))))),
    "iota": (87, message((2, message((1, 2), (2, 2), (3, b"\2\2"), (4, b"\1\0"))))),
    "mesh": (93, message((1, message((1, message((2, 2))), (1, message((2, 2))))), (2, b""))),
}


def with_inner(opcode, groups, outer):
    inner = message((2, opcode), (3, message((2, 16), (3, 1000), (3, 1000))), (26, 1), (71, 1),
                    groups)
    return hlo_proto([], [message((2, inner)),
                          message((2, message((1, outer), (2, "fusion"), (38, b"\1"))))])


@pytest.mark.parametrize("form", PAIRS)
def test_the_hlo_proto_has_the_groups_of_a_fused_collective(replay, alone, form):
    scatter = fusion("fusion.9", array(500, 1000), array(1000, 1000), "all-reduce-scatter.1")
    result = replay([(scatter, 70)], proto=with_inner("all-reduce", PAIRS[form], "fusion.9"))
    assert result["total_seconds"] == us(alone("reduce_scatter", 2e6, groups=[[0, 2], [1, 3]]))


def test_a_collective_that_is_spread_over_fusions_overlaps_them(replay, alone):
    start, done = (fusion(f"async-collective-{half}.3", array(1000, 1000), array(500, 1000), "f")
                   for half in ("start", "done"))
    result = replay([(start, 1), (MATMUL, 2), (done, 80)],
                    proto=with_inner("all-gather", PAIRS["iota"], start.name))
    assert result["total_seconds"] == us(alone("all_gather", 2e6, groups=[[0, 2], [1, 3]]))


def test_without_groups_only_a_collective_of_all_devices_is_simulated(replay, alone):
    of_all = fusion("fusion.8", array(250, 1000), array(1000, 1000), "all-reduce-scatter")
    of_two = fusion("fusion.9", array(500, 1000), array(1000, 1000), "all-reduce-scatter.1")
    result = replay([(of_all, 900), (of_two, 70)], ending="trace.json.gz")
    assert result["total_seconds"] == us(alone("reduce_scatter", 2e6) + 70)
    assert "fusion.9. Their 70 us" in findings(result)["unsimulated_collective"]


def test_a_collective_of_unknown_size_keeps_its_measured_time(replay):
    psum = all_reduce("psum.1", 1000, 1000, FOUR)
    result = replay([(Op(psum.text.replace(f"({array(1000, 1000)} ", "("), psum.category), 500)])
    assert result["total_seconds"] == us(500)
    assert findings(result).keys() == {"unsimulated_collective"}


def over_dcn(kind, target=""):
    """A transfer of 2 MB that takes 7,012 us, of which 10 are compute."""
    attributes = ('is_host_transfer=true, frontend_attributes={_xla_host_transfer_rendezvous="r",'
                  f'_xla_megascale_target="{target}",_xla_megascale_transfer_type="{kind}"}}')
    send, recv, sent, received = (
        Op(f"%{name}.1 = token[] {name}({array(1000, 1000)} %x), {attributes}", name)
        for name in ("send", "recv", "send-done", "recv-done"))
    return [(send, 1), (recv, 1), (MATMUL, 10), (sent, 3000), (received, 4000)]


@pytest.mark.parametrize("op, target", [("all_reduce", "{1,2}x{0:3}"), ("broadcast", "")])
def test_a_transfer_over_dcn_lasts_from_its_send_to_its_recv_done(replay, alone, op, target):
    result = replay(over_dcn(op.upper(), target), slice=TWO_SLICES)
    across = [[device, device + 4] for device in range(4)]
    assert result["total_seconds"] == us(alone(op, 2e6, slices=2, groups=across))
    assert rows(result)["send.1"]["crosses_dcn"]
    assert ("over DCN cannot be read" in str(result["findings"])) == (not target)


def test_a_transfer_of_an_unknown_kind_keeps_all_its_waits(replay):
    assert replay(over_dcn("GOSSIP"), slice=TWO_SLICES)["total_seconds"] == us(7012)


def test_a_trace_of_a_faster_chip_is_noticed(replay):
    assert "captured on v5p" in findings(replay([(MATMUL, 1)], ending="trace.json.gz"))[
        "faster_than_peak"]


@pytest.mark.parametrize("beside", [50, 5000])
def test_time_blocked_in_a_start_is_replayed_beside_its_collective(replay, alone, beside):
    result = replay([(START, 20), (MATMUL, beside), (DONE, 0)])
    assert result["total_seconds"] == us(max(20 + beside, alone("all_gather", 40e6)))
    assert rows(result)[f"blocked in {START.name}"]["seconds"] == us(20)


def test_host_copies_have_one_name_in_the_text_and_the_trace(slicesim, tmp_path):
    wait = Op("%copy-done.1 = f32[8]{0} copy-done((f32[8]{0}, f32[8]{0:S(5)}, u32[]) %copy-start)",
              "copy-done")
    path = write([Host([Device().run([(wait, 700), (MATMUL, 100)])])], tmp_path / "xplane.pb",
                 "xplane.pb")
    text = slicesim("profile", path, "v5p-8", "--trace", tmp_path / "trace.json").stdout
    assert len(re.findall(r"host copies +700 us", text)) == 2 and "idle" not in text
    assert "host copies" in (tmp_path / "trace.json").read_text()
