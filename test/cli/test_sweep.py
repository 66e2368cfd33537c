"""What a sweep runs, how it ranks, and what it prints."""
import io
import itertools
import json
import math
import shlex

import pandas
import pytest
from hlo_programs import RING, program
from studies import close_to, compute, layouts, ops, over, set_flags, settings_of, training


@pytest.fixture(scope="module")
def swept(slicesim):
    return slicesim.json("sweep", "-", scenario=layouts())


def test_every_row_is_what_run_gives_for_its_set(slicesim, swept):
    assert {row["status"] for row in swept["rows"]} == {"ok", "out_of_memory", "refused"}
    for row in swept["rows"]:
        if row["status"] == "refused":
            error = slicesim("run", "-", *set_flags(row), scenario=layouts(), code=2).stderr
            assert error.rstrip().replace("\n  ", "; ").endswith(": " + row["reason"])
            continue
        result = slicesim.json("run", "-", *set_flags(row), scenario=layouts())
        for field in ("total_seconds", "breakdown", "train", "findings", "accuracy", "interval"):
            assert row[field] == result[field]


def test_no_row_takes_its_prices_from_another_machine_or_state_of_repair(slicesim):
    """One worker runs all rows, on more machines than it keeps. The peer is `run`."""
    dead_link = {"kind": "link_down", "from": [0, 0, 0], "to": [1, 0, 0]}
    base = {"slice": {"generation": "v5p", "topology": "4x4x8"},
            "workload": {"ops": [{"op": "all_to_all", "size": "64MiB"}]}}
    scenario = over({"slice.twisted": [False, True],
                     "hardware.ici.bandwidth": ["40GB/s", "50GB/s", "60GB/s"],
                     "hardware.calibration.v5p.link_efficiency": [0.5, 0.7, 0.9],
                     "faults": [[], [dead_link]]}, base)
    rows = slicesim.json("sweep", "-", "--jobs=1", scenario=scenario)["rows"]
    assert len(rows) == 36
    for row in rows:
        result = slicesim.json("run", "-", *set_flags(row), scenario=scenario)
        assert row["total_seconds"] == result["total_seconds"]


def test_the_text_says_how_far_to_trust_each_row(slicesim):
    scenario = {"slice": {"generation": "v5p"},
                "workload": {"ops": [{"op": "all_reduce", "size": "1GiB"}]},
                "sweep": {"vary": {"slice.topology": ["2x2x1", "2x3x4"]}}}
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    place = [row["set"] for row in rows].index(["slice.topology=2x3x4"]) + 1
    text = slicesim("sweep", "-", scenario=scenario).stdout
    assert f"shape_not_offered: #{place}\n" in text
    assert f"Errors on {rows[0]['accuracy']['measurements']} collectives" in text


def test_what_cannot_run_comes_last_with_its_reason(swept):
    statuses = [row["status"] for row in swept["rows"]]
    assert statuses == sorted(statuses, key=["ok", "out_of_memory", "refused"].index)
    assert swept["counts"] == {status: statuses.count(status)
                               for status in ("ok", "over_limit", "out_of_memory", "refused",
                                              "crashed")}
    assert all(bool(row["reason"]) == (row["status"] != "ok") for row in swept["rows"])


def test_a_faster_variant_that_does_not_fit_is_not_recommended(slicesim):
    scenario = over({"workload.train.remat": ["minimal", "full"]}, training(batch=512))
    slow, fast = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert fast["total_seconds"] < slow["total_seconds"]
    assert (slow["status"], fast["status"]) == ("ok", "out_of_memory")


def test_there_is_no_winner_if_nothing_fits(slicesim):
    scenario = over({"mesh.ici": [[16, 1, 1], [3, 1, 1]]}, training())
    assert "best" not in slicesim.json("sweep", "-", scenario=scenario)
    text = slicesim("sweep", "-", scenario=scenario).stdout
    assert "No variant can run" in text and "In JAX" not in text


def test_a_variant_that_cannot_finish_is_listed_as_refused(slicesim):
    scenario = over({"faults": [{"kind": "host_down", "host": 0}, []]},
                    ops({"op": "all_reduce", "size": "1MB"}, accelerator_type="v5p-16"))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [(row["variant"], row["status"]) for row in rows] == [(1, "ok"), (0, "refused")]


def test_flags_are_part_of_each_rows_set(slicesim):
    scenario = over({"workload.repeat": [3, 2]}, ops(compute()))
    best = slicesim.json("sweep", "-", "--set", "workload.ops[0].time=5ms",
                         scenario=scenario)["rows"][0]
    assert best["set"] == ["workload.ops[0].time=5ms", "workload.repeat=2"]
    assert best["total_seconds"] == close_to(0.010)


def splits(total, axes):
    return {sizes for sizes in itertools.product(range(1, total + 1), repeat=axes)
            if math.prod(sizes) == total}


def test_all_gives_every_split_of_each_machine_once(slicesim):
    machines = [{"accelerator_type": "v5p-16", "node_count": 6}, {"accelerator_type": "v6e-4"}]
    scenario = over({"mesh.ici": "all", "mesh.dcn": "all", "slice": machines},
                    ops(compute(), mesh={"axes": ["a", "b", "c"]}))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    found = [tuple(tuple(json.loads(settings_of(row)[path])) for path in ("mesh.ici", "mesh.dcn"))
             for row in rows if row["status"] == "ok"]
    assert sorted(found) == sorted([*itertools.product(splits(8, 3), splits(6, 3)),
                                    *itertools.product(splits(4, 3), splits(1, 3))])


def test_all_gives_every_sold_shape(slicesim):
    scenario = over({"slice.topology": "all"}, ops(compute(), accelerator_type="v5p-1024"))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    # 512 chips are 8 cubes: 1x1x8, 1x2x4 or 2x2x2.
    assert {settings_of(row)["slice.topology"] for row in rows} == {"4x4x32", "4x8x16", "8x8x8"}


def test_all_splits_physical_axes_only_where_jax_needs_it(slicesim):
    scenario = ops(compute(), accelerator_type="v5p-128", mesh={"axes": ["a", "b"]})
    split = "mesh.allow_split_physical_axes"
    rows = slicesim.json("sweep", "-", scenario=over({"mesh.ici": "all"}, scenario))["rows"]
    # 2, 8 and 32 are no product of the lengths of 4x4x4.
    needing = {"[2, 32]", "[8, 8]", "[32, 2]"}
    assert {row["status"] for row in rows} == {"ok"}
    assert {settings_of(row)["mesh.ici"] for row in rows if split in settings_of(row)} == needing

    forbidden = over({"mesh.ici": "all", split: [False]}, scenario)
    rows = slicesim.json("sweep", "-", scenario=forbidden)["rows"]
    assert {settings_of(row)["mesh.ici"] for row in rows
            if row["reason"].startswith("JAX refuses")} == needing


@pytest.mark.parametrize("objective, winner, score", [
    (None, 1, lambda row: row["train"]["tokens_per_second"]),
    ("time", 1, lambda row: row["total_seconds"] * 64 / int(row["set"][1].split("=")[1])),
    ("cost", 3, lambda row: row["train"]["usd_per_million_tokens"]),
])
def test_each_objective_has_its_own_score(slicesim, objective, winner, score):
    scenario = over({"slice.accelerator_type": ["v5p-32", "v5p-16"],
                     "workload.train.global_batch": [32, 64]}, training())
    # Variant 1 has most chips and the larger batch, and 3 the least traffic.
    flags = ["--set", f"sweep.objective={objective}"] if objective else []
    result = slicesim.json("sweep", "-", *flags, scenario=scenario)
    scores = [score(row) for row in result["rows"]]
    assert result["objective"] == (objective or "throughput")
    assert result["rows"][0]["variant"] == winner
    assert [row["score"] for row in result["rows"]] == pytest.approx(scores)
    assert scores == sorted(scores, reverse=objective is None)


def test_distance_from_the_best_and_ties(slicesim):
    scenario = over({"workload.ops[0].time": ["5ms", "4ms", "8ms", "4000us"]}, ops(compute()))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [row["variant"] for row in rows] == [1, 3, 0, 2]
    assert [row["behind_best"] for row in rows] == close_to([0, 0, 0.25, 1])


@pytest.mark.parametrize("objective, figure, power", [
    ("throughput", lambda row: row["train"]["tokens_per_second"], 1),
    ("time", lambda row: row["total_seconds"], -1),
    ("cost", lambda row: row["train"]["usd_per_million_tokens"], -1),
])
def test_goodput_counts_in_a_job(slicesim, objective, figure, power):
    scenario = over({"job.mean_time_between_failures": ["1h", "100h"]},
                    training(job={"steps": 100_000}), objective=objective)
    steady, failing = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert steady["variant"] == 1 and figure(steady) == figure(failing)
    for row in (steady, failing):
        assert row["score"] == close_to(figure(row) * row["job"]["goodput"] ** power)


def test_a_compiled_program_can_move_but_its_axes_keep_their_sizes(slicesim, tmp_path):
    (tmp_path / "step.hlo").write_text(program(f"%y = bf16[1000,1000] all-reduce(%x), {RING}"))
    scenario = ops(mesh={"axes": ["a", "b"], "ici": [2, 2]},
                   workload={"hlo": {"file": str(tmp_path / "step.hlo")}})
    moved = over({"slice.accelerator_type": ["v5p-8", "v6e-4"],
                  "mesh.placement": ["jax", "raster"]}, scenario)
    assert slicesim.json("sweep", "-", scenario=moved)["counts"]["ok"] == 4
    for values in ("all", [[2, 2], [4, 1]]):
        error = slicesim("sweep", "-", scenario=over({"mesh.ici": values}, scenario), code=2).stderr
        assert "compiled in" in error


@pytest.mark.parametrize("sweep, flags, cause", [
    ("", [], "nothing under sweep.vary"),
    ("sweep: {vary: {workload.repeat: 2}}", [], "no list of values"),
    ("sweep: {vary: {workload.repeat: []}}", [], "no list of values"),
    ("sweep: {vary: {workload.repeat: all}}", [], "all does not work"),
    ("sweep: {vary: {mesh.ici: [all]}}", [], 'write "mesh.ici: all"'),
    ("sweep: {vary: {workload.repeet: [1]}}", [], "repeat"),
    ("sweep: {vary: {workload.repeat: [1, two]}}", [], "two"),
    ("sweep: {vary: {sweep.objective: [time]}}", [], "cannot vary itself"),
    ("sweep: {vary: {slice.node_count: [2], slice: [{}]}}", [], "would undo"),
    ("sweep: {vary: {workload.repeat: [1]}}", ["--set=workload.repeat=2"], "would undo --set"),
    ("sweep: {vary: {workload.repeat: [1]}, objective: cost}", [], "counts tokens"),
    ("sweep: {vary: {workload.repeat: [1, 2]}}\nmesh: {ici: [3]}", [], "has 3 devices"),
])
def test_a_slip_is_refused_with_its_place(slicesim, sweep, flags, cause):
    scenario = "slice: {accelerator_type: v5p-8}\nworkload: {ops: {op: compute, time: 1ms}}\n"
    done = slicesim("sweep", "-", *flags, scenario=scenario + sweep, code=2)
    assert done.stdout == "" and done.stderr.startswith("<stdin>:")
    assert cause in done.stderr and "to fix" in done.stderr


@pytest.mark.parametrize("vary, size", [
    ({"workload.repeat": list(range(1, 1001)), "slice.node_count": list(range(1, 1001))}, 10**6),
    # The 12 factors of 4,096 go to 12 axes in (23 choose 11) ways.
    ({"mesh.ici": "all"}, math.comb(23, 11)),
])
def test_a_sweep_past_the_limit_is_refused_with_its_size(slicesim, tmp_path, vary, size):
    scenario = ops(compute(), accelerator_type="v5p-8192", mesh={"axes": list("abcdefghijkl")})
    error = slicesim("sweep", "-", "--output", tmp_path / "rows.csv",
                     scenario=over(vary, scenario), code=2).stderr
    assert f"{size:,} variants, past the limit of 500,000" in error
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("count", [200, 201, 450])
def test_json_has_every_row_of_a_long_sweep(slicesim, count):
    times = [f"{time}ms" for time in range(1, count + 1)]
    scenario = over({"workload.ops[0].time": times}, ops(compute()))
    rows = slicesim.json("sweep", "-", scenario=scenario)["rows"]
    assert [row["variant"] for row in rows] == list(range(count))


def test_top_cuts_the_rows_and_not_the_counts(slicesim, swept):
    top = slicesim.json("sweep", "-", "--top", 2, scenario=layouts())
    assert top == swept | {"rows": swept["rows"][:2]}


def test_the_text_ends_with_the_winner_to_paste(slicesim):
    scenario = over({"mesh.ici": [[1, 8, 8], [3, 1, 1]], "mesh.allow_split_physical_axes": [True]},
                    training("v5p-128", mesh={"axes": ["data", "fsdp", "tensor"],
                                              "dcn": [2, 1, 1]}))
    scenario["slice"]["node_count"] = 2
    text = slicesim("sweep", "-", scenario=scenario).stdout
    assert text.startswith("2 variants, ranked by throughput: 1 ok, 1 refused\n")
    assert "has 3 devices" in text
    assert ("create_hybrid_device_mesh((1, 8, 8), (2, 1, 1), allow_split_physical_axes=True)"
            in text)
    maxtext = text.split("In MaxText\n")[1].split("\n\n")[0].split()
    assert {"ici_fsdp_parallelism=8", "ici_tensor_parallelism=8", "dcn_data_parallelism=2",
            "allow_split_physical_axes=true"} <= set(maxtext)
    flags = shlex.split(text.split("In slicesim run\n")[1].splitlines()[0])
    best = slicesim.json("sweep", "-", scenario=scenario)["rows"][0]
    assert slicesim.json("run", "-", *flags, scenario=scenario)["train"] == best["train"]


def test_no_maxtext_flags_where_they_would_place_the_mesh_otherwise(slicesim):
    # MaxText places a mesh as JAX does, and JAX has a tensor axis of 4 run along z.
    mesh = {"axes": ["fsdp", "tensor"], "ici": [16, 4], "placement": "raster"}
    scenario = over({"workload.train.remat": ["full"]}, training("v5p-128", mesh=mesh))
    assert slicesim.json("sweep", "-", scenario=scenario)["best"]["maxtext_flags"] == []


def test_csv_loads_into_pandas_with_the_figures_of_the_json(slicesim, swept):
    csv = slicesim("sweep", "-", "--format", "csv", scenario=layouts()).stdout
    frame = pandas.read_csv(io.StringIO(csv), float_precision="round_trip")
    assert list(frame["mesh.ici"]) == [settings_of(row)["mesh.ici"] for row in swept["rows"]]
    assert list(frame["reason"].fillna("")) == [row["reason"] for row in swept["rows"]]
    assert list(map(shlex.split, frame["set"])) == [row["set"] for row in swept["rows"]]
    assert list(frame["mfu"].dropna()) == [
        row["train"]["mfu"] for row in swept["rows"] if row["status"] != "refused"]


def test_users_text_stays_text(slicesim):
    names = ["=1+1", "+1", "-A1", "@SUM(A1)", 'a, "b"; c', "it's $HOME", "two\nlines", "é: #"]
    scenario = over({"mesh.axes[0]": names}, ops({"op": "all_reduce", "size": "1MB"}))
    frame = pandas.read_csv(
        io.StringIO(slicesim("sweep", "-", "--format", "csv", scenario=scenario).stdout), dtype=str)
    assert not any(cell[0] in "=+-@" for cell in frame.stack())
    assert [cell.removeprefix("'") for cell in frame["exposed_over"]] == names
    for name, words in zip(names, frame["set"]):
        result = slicesim.json("run", "-", "--set", *shlex.split(words), scenario=scenario)
        assert result["mesh"]["axes"][0]["name"] == name
