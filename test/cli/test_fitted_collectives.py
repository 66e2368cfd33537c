"""Where the fitted constants of collectives apply. Expected values are arithmetic."""
import pytest

# Everything else is free or at full rate, and a host's NIC carries 50 GB/s.
NEUTRAL = {"link_efficiency": 1, "routed_efficiency": 1, "launch_overhead": "0s",
           "step_latency": "0s", "dcn_launch_overhead": "0s", "dcn_message_latency": "0s",
           "dcn_efficiency": 1, "dcn_reduce_efficiency": 1, "dcn_doubling_efficiency": 1}


def seconds(slicesim, shape, op, slices=1, **constants):
    return slicesim.json("run", "-", scenario={
        "slice": {"generation": "v6e", "topology": shape, "node_count": slices},
        "hardware": {"calibration": {"all": NEUTRAL | constants}, "ici": {"latency": "0s"},
                     "dcn": {"latency": "0s", "bandwidth_per_host": "50GB/s"},
                     "chip": {"pcie_bandwidth": "1000GB/s"}},
        "workload": {"ops": [op]}})["total_seconds"]


@pytest.mark.parametrize("kind, constants, microseconds", [
    ("all_reduce", {"permute_launch_overhead": "2us"}, 7),
    ("permute", {"permute_launch_overhead": "2us"}, 2),
    ("permute", {}, 7),
], ids=["all-reduce", "permute", "permute under an older calibration"])
def test_a_permute_has_a_launch_of_its_own(slicesim, kind, constants, microseconds):
    took = seconds(slicesim, "2x2", {"op": kind, "size": "1B"}, launch_overhead="7us", **constants)
    assert took * 1e6 == pytest.approx(microseconds, abs=0.01)


@pytest.mark.parametrize("shape, steps",
                         [("1x4", 0), ("2x4", 7 - 4), ("4x4", 15 - 6), ("16x16", 0)])
def test_a_slice_without_wraparound_pays_for_chips_beyond_its_diameter(slicesim, shape, steps):
    took = seconds(slicesim, shape, {"op": "all_gather", "size": "1B"}, mesh_step_latency="1us")
    assert took * 1e6 == pytest.approx(steps, abs=0.01)


@pytest.mark.parametrize("pairs, constants, share", [
    ([[0, 1]], {"dcn_one_way_efficiency": 0.8}, 0.8),
    ([[0, 1], [1, 0]], {"dcn_one_way_efficiency": 0.8}, 0.5),
    ([[0, 1]], {}, 0.5),
], ids=["one way", "both ways", "one way under an older calibration"])
def test_a_host_that_only_sends_gets_more_of_its_nic(slicesim, pairs, constants, share):
    took = seconds(slicesim, "1x1", {"op": "permute", "size": "50GB", "pairs": pairs}, 2,
                   dcn_efficiency=0.5, **constants)
    assert took == pytest.approx(1 / share)


def test_by_default_an_all_reduce_over_dcn_takes_as_long_as_its_two_halves(slicesim):
    # Each half sends 25 GB: 0.5 s at full rate. The all-reduce gets half of that rate.
    took = [seconds(slicesim, "1x1", {"op": kind, "size": "50GB"}, 2, dcn_reduce_efficiency=0.5)
            for kind in ("reduce_scatter", "all_gather", "all_reduce")]
    assert took == pytest.approx([1.5, 0.5, 2])


def test_a_reduce_scatter_over_dcn_has_a_rate_of_its_own(slicesim):
    took = [seconds(slicesim, "1x1", {"op": kind, "size": "50GB"}, 2, dcn_scatter_efficiency=0.25)
            for kind in ("reduce_scatter", "all_reduce")]
    assert took == pytest.approx([2, 1])
