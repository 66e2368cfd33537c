"""A sweep gives the same bytes however it is spread."""
import json
import os
import subprocess

import pytest
from studies import compute, layouts, ops, over

SMALL = over({"workload.repeat": [5, 4, 3, 2, 1]}, ops(compute()))
FORMATS = ["json", "csv", "text"]


@pytest.fixture(scope="module")
def whole(slicesim):
    return {form: slicesim("sweep", "-", "--jobs", 1, "--format", form, scenario=layouts()).stdout
            for form in FORMATS}


@pytest.fixture
def shard(slicesim, tmp_path):
    def run(share, *flags, scenario=SMALL):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.json"
        slicesim("sweep", "-", "--shard", share, "--output", path, *flags, scenario=scenario)
        return path
    return run


@pytest.mark.parametrize("jobs", [2, 5, 64])
def test_jobs_do_not_change_the_bytes(slicesim, whole, jobs):
    done = slicesim("sweep", "-", "--jobs", jobs, "--format", "json", scenario=layouts())
    assert (done.stdout, done.stderr) == (whole["json"], "")


@pytest.mark.parametrize("count", [1, 3])
def test_merged_shards_are_the_whole_sweep(slicesim, whole, shard, count):
    paths = [shard(f"{index}/{count}", scenario=layouts()) for index in reversed(range(count))]
    for form in FORMATS:
        assert slicesim("merge", *paths, "--format", form).stdout == whole[form]


def test_shards_may_be_empty_or_have_nothing_that_runs(slicesim, shard):
    scenario = over({"mesh.ici": [[3], [4]]}, ops(compute()))
    paths = [shard(f"{index}/3", scenario=scenario) for index in range(3)]
    assert slicesim("merge", *paths).stdout == slicesim("sweep", "-", scenario=scenario).stdout


def test_shards_may_read_copies_of_the_scenario_that_differ_in_layout(slicesim, shard):
    copy = "# A comment.\n" + json.dumps(SMALL, indent=4)
    merged = slicesim.json("merge", shard("0/2"), shard("1/2", scenario=copy))
    assert merged == slicesim.json("sweep", "-", scenario=SMALL)


def test_a_fault_of_the_whole_scenario_is_an_error_after_merging_too(slicesim, shard):
    scenario = SMALL | {"mesh": {"ici": [3]}}
    paths = [shard(f"{index}/2", scenario=scenario) for index in range(2)]
    assert "has 3 devices" in slicesim("merge", *paths, code=2).stderr


def rewritten(path, change):
    path.write_text(change(path.read_text()))
    return path


@pytest.mark.parametrize("files, cause", [
    (lambda shard: [shard("1/3")], "2 shards are missing: 0/3, 2/3"),
    (lambda shard: [shard("0/2"), shard("1/2"), shard("0/2")], "shard 0/2 is repeated"),
    (lambda shard: [shard("0/2"), shard("1/3")], "it is shard 1/3, but"),
    (lambda shard: [shard("0/2"), shard("1/2", "--set=slice.node_count=2")], "a different sweep"),
    (lambda shard: [shard("0/2"), shard("1/2", "--set=sweep.vary={workload.repeat: [5,4,3,2,6]}")],
     "a different sweep"),
    (lambda shard: [shard("0/2", "--top=1"), shard("1/2")], "without --top"),
    (lambda shard: [shard("0/1", "--format=csv")], "not the whole JSON"),
    (lambda shard: [rewritten(shard("0/1"), lambda text: text[:-40])], "not the whole JSON"),
    (lambda shard: [rewritten(shard("0/1"), lambda text: text.replace(
        '"format_version": 1', '"format_version": 2'))], "its format is version 2"),
    (lambda shard: [rewritten(shard("0/1"), lambda text: text.replace('"score"', '"lost"', 1))],
     "has no score"),
    (lambda shard: ["absent.json"], "cannot read it"),
])
def test_merge_refuses(slicesim, shard, files, cause):
    done = slicesim("merge", *files(shard), code=2)
    assert cause in done.stderr and "to fix" in done.stderr and done.stdout == ""


@pytest.mark.parametrize("share", ["2/2", "-1/2", "0/0", "1", "/4", "a/b"])
def test_a_share_that_does_not_exist_is_refused(slicesim, share):
    error = slicesim("sweep", "-", f"--shard={share}", scenario=SMALL, code=2).stderr
    assert "K from 0 to N - 1" in error


def test_under_mpirun(slicesim, whole, tmp_path):
    # Told to use loopback alone, Open MPI 5 does not start on a machine with other interfaces.
    if ") 4." not in subprocess.check_output(["mpirun", "--version"], text=True):
        pytest.skip("only Open MPI 4 can be told to use loopback alone")
    (tmp_path / "study.yaml").write_text(json.dumps(layouts()))
    rank = ('"$0" sweep study.yaml --jobs 1 --shard $OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE '
            '--output shard-$OMPI_COMM_WORLD_RANK.json')
    loopback = ["--host", "localhost:3", "--mca", "oob_tcp_if_include", "lo"]
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    subprocess.run(["mpirun", *as_root, *loopback, "--bind-to", "none", "-n", "3",
                    "sh", "-c", rank, slicesim.program],
                   cwd=tmp_path, stdin=subprocess.DEVNULL, check=True, timeout=300)
    shards = list(tmp_path.glob("shard-*.json"))
    assert len(shards) == 3
    assert slicesim("merge", *shards, "--format", "json").stdout == whole["json"]
