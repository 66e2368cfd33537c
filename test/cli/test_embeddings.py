"""`op: embedding`. Every expected value is arithmetic."""
import pytest

LOOKUP = {"op": "embedding", "ids": 64_000, "rows": 10**8, "width": 100}
# Rows move at 1 TB/s, and each takes 100 ns more.
ROUND = {"chip": {"hbm_bandwidth": "1TB/s"},
         "calibration": {"all": {"hbm_efficiency": 1, "elementwise_efficiency": 1,
                                 "kernel_overhead": 0, "gather_row_latency": "100ns"}}}
STREAMING = 2 * 64_000 * 400 / 1e12


def scenario(*ops, slice_type="v5p-128", **rest):
    return {"slice": {"accelerator_type": slice_type}, "hardware": ROUND,
            "workload": {"ops": list(ops)}, **rest}


def test_ids_go_out_and_rows_come_back_and_go_out_again(slicesim):
    result = slicesim.json("run", "-", scenario=scenario({**LOOKUP, "name": "t", "gradient": True}))
    assert [(op["name"], op["op"], op["size_bytes"]) for op in result["ops"]] == [
        ("t.ids", "all_to_all", 256_000), ("t.gather", "sparse_core", 0),
        ("t.rows", "all_to_all", 25_600_000), ("t.gradients", "all_to_all", 25_600_000),
        ("t.update", "sparse_core", 0)]
    assert result["ops"][4]["seconds"] == pytest.approx(2 * result["ops"][1]["seconds"])
    assert result["total_seconds"] == pytest.approx(sum(op["seconds"] for op in result["ops"]))
    assert result["assumptions"] and "interval" not in result


@pytest.mark.parametrize("slice_type, kind, at_once", [
    ("v5p-128", "sparse_core", 64), ("v6e-64", "sparse_core", 32), ("v5e-64", "compute", 1)])
def test_each_tile_gathers_rows_of_its_own(slicesim, slice_type, kind, at_once):
    gather = slicesim.json("run", "-", scenario=scenario(LOOKUP, slice_type=slice_type))["ops"][1]
    assert gather["op"] == kind
    assert gather["seconds"] == pytest.approx(STREAMING + 64_000 / at_once * 100e-9)


def test_only_sparse_cores_work_beside_compute(slicesim):
    both = scenario({"op": "compute", "time": "50ms"}, {**LOOKUP, "after": []})
    assert slicesim.json("run", "-", scenario=both)["total_seconds"] == pytest.approx(0.05)
    without = slicesim.json("run", "-", "--set", "hardware.chip.sparse_cores=0", scenario=both)
    _, _, gather, rows = (op["seconds"] for op in without["ops"])
    assert without["total_seconds"] == pytest.approx(0.05 + gather + rows)


def test_lookups_take_turns_on_the_sparse_cores(slicesim):
    local = {**LOOKUP, "rows": 10**6, "over": "one", "after": []}
    result = slicesim.json("run", "-", scenario=scenario(
        local, local, mesh={"axes": ["data", "one"], "ici": [64, 1]}))
    assert result["total_seconds"] == pytest.approx(2 * (STREAMING + 1000 * 100e-9))


def test_other_ops_wait_for_the_last_stage(slicesim):
    result = slicesim.json("run", "-", scenario=scenario(
        {"op": "compute", "time": "1ms", "after": "t"}, {**LOOKUP, "name": "t", "after": []},
        {"op": "permute", "size": 1, "pairs": [[0, 1]]}))
    lookup = sum(op["seconds"] for op in result["ops"][1:4])
    assert result["total_seconds"] == pytest.approx(lookup + 0.001)


def test_the_table_is_dealt_over_its_axes_and_must_fit(slicesim):
    mesh = {"axes": ["data", "model"], "ici": [16, 4]}
    for over, shards, fits in ((["data", "model"], 64, True), ("model", 4, False)):
        result = slicesim.json("run", "-", scenario=scenario(
            {**LOOKUP, "rows": 10**9 * 2, "over": over}, mesh=mesh))
        assert result["memory"]["peak_bytes"] == 2e9 * 400 / shards
        assert ("out_of_memory" not in [finding["code"] for finding in result["findings"]]) == fits


def test_a_checkpoint_holds_the_tables(slicesim):
    # Each of 16 hosts writes its share of 40 GB at 1 GB/s.
    job = slicesim.json("run", "-", scenario=scenario(LOOKUP, job={"steps": 1000}))["job"]
    assert job["background_write_seconds"] == pytest.approx(40 / 16)


@pytest.mark.parametrize("ops, words", [
    ([{"op": "embedding", "ids": 5}], "needs ids, rows and width"),
    ([{**LOOKUP, "rows": 10}], "has no 64,000 distinct ones"),
    ([{**LOOKUP, "size": "1MB"}], "size means nothing to embedding"),
    ([{"op": "all_reduce", "size": 1, "width": 8}], "width means nothing to all_reduce"),
    ([LOOKUP, {**LOOKUP, "name": "t", "after": "t"}], "the ops form a cycle"),
])
def test_refusals_name_their_cause(slicesim, ops, words):
    assert words in slicesim("run", "-", scenario=scenario(*ops), code=2).stderr
