"""`run` and `time`. Expected times are arithmetic on the round hardware."""
import csv
import io
import json
import re

import pytest

EXAMPLE = "scenarios/multislice_all_reduce.yaml"


@pytest.fixture
def ring(slicesim):
    """A one-way all-gather of 4 MB on a ring of 4 takes 3 x (1 us + 10 us)."""
    return {"slice": {"generation": "v5e", "topology": "4x1", "wrap": [True, False]},
            "hardware": slicesim.round_hardware,
            "mesh": {"axes": ["x"], "placement": "raster"},
            "workload": {"ops": [{"op": "all_gather", "size": "4MB", "algorithm": "ring"}]}}


def test_text_explains_a_collective(slicesim, ring):
    text = slicesim("run", "-", scenario=ring).stdout
    # 4 MB / 33 us; three quarters of that on the bus; the bound is 3 MB over two links, 15 us.
    assert re.search(r"all_gather +4 MB +x +ring +33 us +121 GB/s +90.9 GB/s +45.5% +ici_x", text)


@pytest.mark.parametrize("detail", ["folded", "chips", "links"])
@pytest.mark.parametrize("first, second, passes", [
    ("reduce_scatter", "all_gather", 2), ("all_reduce", "all_reduce", 4)])
def test_one_way_rings_share_the_same_links(slicesim, ring, detail, first, second, passes):
    ring["workload"]["ops"] = [{"op": op, "size": "4MB", "algorithm": "ring", "after": []}
                               for op in (first, second)]
    result = slicesim.json("run", "-", "--detail", detail, "--set=hardware.ici.latency=0",
                           scenario=ring)
    # Each pass puts 3 MB on every link of the one direction.
    assert result["total_seconds"] == pytest.approx(passes * 30e-6)


@pytest.mark.parametrize("detail", ["folded", "chips", "links"])
def test_a_permute_joins_only_a_sender_and_its_receiver(slicesim, ring, detail):
    ring["slice"].update(node_count=2, chips_per_host=1)
    ring["mesh"]["dcn"] = [2]
    ring["workload"]["ops"] = [{"op": "permute", "size": "1MB", "groups": [cycle]} for cycle in (
        [0, 1, 2, 3, 4, 5, 6, 7], [2, 3, 0, 1, 6, 7, 4, 5])]
    result = slicesim.json("run", "-", "--detail", detail, "--set=hardware.ici.latency=0",
                           scenario=ring)
    # A pair takes 40 us over DCN and 10 us over ICI. Ranks 0, 3, 4 and 7 cross DCN in the first
    # permute and the others in the second, so each waits for DCN once.
    assert result["total_seconds"] == pytest.approx(50e-6)


def test_links_refuses_an_all_to_all_that_would_take_hours(slicesim):
    # 256 x 255 messages, each spread over many paths.
    scenario = {"slice": {"accelerator_type": "v5p-512", "twisted": True},
                "workload": {"ops": [{"op": "all_to_all", "size": "1GiB"}]}}
    error = slicesim("run", "-", "--detail=links", scenario=scenario, code=2).stderr
    assert "flows in one all-to-all" in error and "--detail chips or folded" in error


def test_links_refuses_a_buffer_that_no_flow_can_hold(slicesim, ring):
    ring["workload"]["ops"][0]["size"] = 1e17
    error = slicesim("run", "-", "--detail=links", scenario=ring, code=2).stderr
    assert "bytes in one buffer" in error and "--detail chips or folded" in error


@pytest.mark.parametrize("command", ["run", "describe"])
@pytest.mark.parametrize("placement, ici, advised", [
    ("raster", [1, 4], False), ("raster", [2, 4], True), ("optimized", [1, 4], False),
    ("optimized", [3, 3], False)])
def test_a_placement_is_advised_only_where_it_may_help(slicesim, command, placement, ici, advised):
    scenario = {"slice": {"generation": "v5e", "topology": f"{ici[1]}x{ici[0]}"},
                "mesh": {"axes": ["y", "x"], "ici": ici, "placement": placement},
                "workload": {"ops": [{"op": "all_gather", "size": "1GB", "over": "x"}]}}
    findings = slicesim.json(command, "-", scenario=scenario)["findings"]
    messages = [finding["message"] for finding in findings if finding["code"] == "no_wraparound"]
    assert {"optimized" in message for message in messages} == {advised}


def test_csv_has_the_figures_of_json(slicesim, ring):
    op = slicesim.json("run", "-", scenario=ring)["ops"][0]
    [row] = csv.DictReader(io.StringIO(slicesim("run", "-", "--format=csv", scenario=ring).stdout))
    assert float(row["seconds"]) == op["seconds"] == pytest.approx(33e-6)
    assert float(row["lower_bound_seconds"]) == op["lower_bound_seconds"] == pytest.approx(15e-6)


@pytest.mark.parametrize("name, cell", [
    ('a, "b"\nc', 'a, "b"\nc'), ("=1+1", "'=1+1"), ("größe", "größe")])
def test_a_name_stays_text(slicesim, ring, name, cell):
    ring["workload"]["ops"][0]["name"] = name
    assert slicesim.json("run", "-", scenario=ring)["ops"][0]["name"] == name
    [row] = csv.DictReader(io.StringIO(slicesim("run", "-", "--format=csv", scenario=ring).stdout))
    assert row["name"] == cell


def test_json_prints_zeros_false_and_empty_lists(slicesim, ring):
    result = slicesim.json("run", "-", scenario=ring)
    assert result["breakdown"]["compute_seconds"] == 0
    assert result["system"]["twisted"] is False
    assert result["faults"] == []


def test_the_same_input_gives_the_same_bytes(slicesim):
    assert len({slicesim("run", EXAMPLE, "--format", "json").stdout for _ in range(3)}) == 1


def test_the_extension_of_the_output_picks_its_format(slicesim, tmp_path):
    assert slicesim("run", EXAMPLE, "-o", tmp_path / "result.json").stdout == ""
    assert json.loads((tmp_path / "result.json").read_text()) == slicesim.json("run", EXAMPLE)


def test_set_replaces_a_key(slicesim, ring):
    result = slicesim.json("run", "-", "--set", "workload.ops[0].size=8MB", scenario=ring)
    assert result["total_seconds"] == pytest.approx(3 * 21e-6)


def test_time_gives_what_run_gives(slicesim):
    scenario = {"slice": {"accelerator_type": "v5p-128"},
                "workload": {"ops": [{"op": "all_reduce", "size": "1GiB"}]}}
    assert slicesim.json("time", "psum", "1GiB", "v5p-128") == slicesim.json(
        "run", "-", scenario=scenario)


def test_time_doubles_the_size_from_row_to_row(slicesim):
    ops = slicesim.json("time", "all_gather", "1KiB..10KiB", "v5e-16")["ops"]
    assert [op["size_bytes"] for op in ops] == [1024, 2048, 4096, 8192]


@pytest.mark.parametrize("arguments, cause", [
    ([], "a command is needed"),
    (["rnu"], "did you mean run?"),
    (["run"], "SCENARIO"),
    (["run", "missing.yaml"], "missing.yaml"),
    (["run", EXAMPLE, "--detail", "packets"], "packets"),
    (["run", EXAMPLE, "--set", "mesh.icy=[1,64]"], "did you mean ici?"),
    (["run", EXAMPLE, "--set", "slice.accelerator_type=v5p-64"], EXAMPLE + ":7:"),
    (["time", "all_redcue", "1GiB", "v5p-128"], "did you mean all_reduce?"),
    (["time", "all_reduce", "1GiB..1KiB", "v5p-128"], "smaller size first"),
])
def test_bad_usage_names_the_cause_and_the_fix(slicesim, arguments, cause):
    done = slicesim(*arguments, code=2)
    assert done.stdout == ""
    assert cause in done.stderr and "to fix:" in done.stderr


def test_a_dead_host_is_exit_code_3(slicesim):
    done = slicesim("run", EXAMPLE, "--set", "faults={kind: host_down, host: 11}", code=3)
    assert done.stdout == ""
    assert "host 11" in done.stderr and "gradients" in done.stderr


def test_every_command_is_documented_with_its_flags_and_examples(slicesim):
    commands = re.findall(r"^  (\w[a-z-]+)  +[A-Z]", slicesim("--help").stdout, re.M)
    assert "run" in commands
    manual = (slicesim.root / "docs" / "commands.md").read_text()
    for command in commands:
        usage, examples = slicesim(command, "--help").stdout.split("Examples:")
        assert f"slicesim {command} " in examples
        for word in [f"slicesim {command}", *re.findall(r"--[a-z-]+", usage)]:
            assert word in manual


@pytest.mark.parametrize("sizes, shown", [(["64MiB", "125MiB", "2MB"], ["64", "125", "1.91"]),
                                          (["2MB", "64MB"], [])])
def test_the_sizes_of_ops_are_all_binary_or_all_decimal(slicesim, sizes, shown):
    text = slicesim("run", "-", scenario={
        "slice": {"accelerator_type": "v5p-8"},
        "workload": {"ops": [{"op": "all_reduce", "size": size} for size in sizes]}}).stdout
    assert re.findall(r"all_reduce +(\S+) MiB", text) == shown


def test_a_collective_within_a_chip_has_no_share_of_a_bound(slicesim):
    text = slicesim("run", "-", scenario={
        "slice": {"accelerator_type": "tpu7x-2"},
        "workload": {"ops": [{"op": "all_reduce", "size": "1GiB"}]}}).stdout
    assert re.search(r"B/s +on_chip\n", text)
