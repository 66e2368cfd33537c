"""sweep, alone and over executors."""
import json
import os
import shutil
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import distributed
import pandas
import pytest
import slicesim


@pytest.fixture
def study(two_computes):
    """Twelve variants: 1 to 4 repeats of 3 ms, on two real slices and one that does not exist."""
    two_computes["sweep"] = {"vary": {
        "workload.repeat": [4, 2, 1, 3],
        "slice.accelerator_type": ["v5p-8", "v6e-4", "v9-8"],
    }}
    return two_computes


@pytest.fixture
def wrap_program(tmp_path, monkeypatch):
    """Runs some shell in `tmp_path` before the program does shard 3."""

    def wrap(shell):
        wrapper = tmp_path / "wrapper"
        wrapper.write_text(f"""#!/bin/sh
            case "$*" in *--shard=3/*) cd "{tmp_path}"; {shell} ;; esac
            exec "{os.environ['SLICESIM_PROGRAM']}" "$@"\n""")
        wrapper.chmod(0o755)
        monkeypatch.setenv("SLICESIM_PROGRAM", str(wrapper))

    return wrap


def test_rows_go_straight_into_a_data_frame(study):
    frame = pandas.DataFrame(slicesim.sweep(study, jobs=1))
    assert list(frame["status"]) == 8 * ["ok"] + 4 * ["refused"]
    ran = frame[frame["status"] == "ok"]
    assert list(ran["workload.repeat"]) == [1, 1, 2, 2, 3, 3, 4, 4]
    each = ran["breakdown.compute_seconds"] / ran["workload.repeat"]
    assert list(each) == 8 * [pytest.approx(3e-3)]
    assert slicesim.run(study, set=ran["set"][7])["total_seconds"] == ran["total_seconds"][7]


@pytest.mark.parametrize("pool, shards", [(ThreadPoolExecutor, 16), (ProcessPoolExecutor, 3)])
def test_an_executor_gives_the_same_rows(study, tmp_path, pool, shards):
    path = tmp_path / "study.yaml"
    path.write_text(json.dumps(study))
    with pool(2) as executor:
        assert slicesim.sweep(path, executor=executor, shards=shards) == slicesim.sweep(path)


def test_workers_find_the_dump_beside_the_scenario(root):
    path = root / "scenarios" / "compiled_train_step.yaml"
    settings = {"sweep": {"vary": {"workload.hlo.as_tpu": [False, True]}}}
    with ThreadPoolExecutor(2) as executor:
        rows = slicesim.sweep(path, set=settings, executor=executor, shards=2)
    assert [row["workload.hlo.as_tpu"] for row in rows if row["status"] == "ok"] == [True, False]


@pytest.mark.parametrize("name", ["requests.csv", "requests of May"])
def test_workers_find_a_file_of_any_name_beside_the_scenario(tmp_path, name):
    (tmp_path / name).write_text("arrived_at,num_prefill_tokens,num_decode_tokens\n0,9,1\n7,9,1\n")
    path = tmp_path / "study.yaml"
    path.write_text(json.dumps({
        "slice": {"accelerator_type": "v6e-1"},
        "workload": {"serve": {"model": "qwen3-0.6b", "requests": {"trace": name}}},
        "sweep": {"vary": {"workload.serve.engine": ["vllm", "sglang"]}}}))
    with ThreadPoolExecutor(2) as executor:
        rows = slicesim.sweep(path, executor=executor, shards=2)
    # The file's last request comes after 7 s, and takes one step.
    assert [row["total_seconds"] for row in rows] == 2 * [pytest.approx(7, abs=0.1)]


def test_workers_need_no_folder_for_a_scenario_that_names_no_file(study, tmp_path):
    folder = tmp_path / "only_here"
    folder.mkdir()
    (folder / "study.yaml").write_text(json.dumps(study))

    class Elsewhere(ThreadPoolExecutor):
        def submit(self, task):
            shutil.rmtree(folder, ignore_errors=True)
            return super().submit(task)

    with Elsewhere(2) as executor:
        rows = slicesim.sweep(folder / "study.yaml", executor=executor, shards=2)
    assert rows == slicesim.sweep(study)


def test_a_worker_without_the_program_says_how_to_find_it(study, tmp_path, monkeypatch):
    monkeypatch.setenv("SLICESIM_PROGRAM", str(tmp_path / "absent"))
    with ThreadPoolExecutor(1) as executor, pytest.raises(slicesim.Error, match="on the PATH"):
        slicesim.sweep(study, executor=executor, shards=1)


@pytest.mark.parametrize("name", ["no_sweep.yaml", "absent.yaml"])
def test_an_error_on_a_worker_is_the_error_here(two_computes, tmp_path, name):
    (tmp_path / "no_sweep.yaml").write_text(json.dumps(two_computes))
    path = tmp_path / name
    with pytest.raises(slicesim.BadInput) as here:
        slicesim.sweep(path)
    with ThreadPoolExecutor(2) as executor, pytest.raises(slicesim.BadInput) as there:
        slicesim.sweep(path, executor=executor)
    assert str(there.value) == str(here.value)


def test_a_shard_that_is_killed_runs_again(study, wrap_program, tmp_path):
    expected = slicesim.sweep(study)
    wrap_program("mkdir killed 2>/dev/null && kill -9 $$")
    with ThreadPoolExecutor(2) as executor:
        assert slicesim.sweep(study, executor=executor, shards=4) == expected
    assert (tmp_path / "killed").exists()


def test_a_shard_that_always_dies_is_an_error_and_not_a_gap(study, wrap_program):
    wrap_program("kill -9 $$")
    with ThreadPoolExecutor(2) as executor, pytest.raises(slicesim.Error, match="-9"):
        slicesim.sweep(study, executor=executor, shards=4)


def test_no_row_is_lost_when_a_dask_worker_is_killed_midway(study, wrap_program, tmp_path):
    expected = slicesim.sweep(study)
    # The first attempt at shard 3 says which worker has it, and stalls while that worker lives.
    wrap_program("if mkdir first 2>/dev/null; then echo $PPID > draft; mv draft worker; "
                 "while kill -0 $PPID; do sleep 0.1; done; exit 4; fi")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                                  dashboard_address="127.0.0.1:0",
                                  local_directory=tmp_path) as cluster, \
            distributed.Client(cluster) as client, ThreadPoolExecutor(1) as background:
        workers = set(client.run(os.getpid).values())
        rows = background.submit(slicesim.sweep, study, executor=client.get_executor(), shards=6)
        while not (tmp_path / "worker").exists() and not rows.done():
            time.sleep(0.05)
        victim = int((tmp_path / "worker").read_text())
        assert victim in workers and not rows.done()
        os.kill(victim, signal.SIGKILL)
        assert rows.result(timeout=120) == expected
