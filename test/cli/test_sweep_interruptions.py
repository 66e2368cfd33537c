"""Ctrl-C, kill -9 and crashes, in a sweep that stalls at a known variant."""
import json
import os
import pty
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest
from hlo_programs import PRODUCT, program
from studies import ops, over

DUMP = program(f"%y = {PRODUCT}")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


class StalledSweep:
    """Five variants on one worker. The third reads its program from a pipe, and waits there."""

    def __init__(self, slicesim, folder):
        self.slicesim, self.folder = slicesim, folder
        self.scenario = folder / "study.yaml"
        self.pipe = folder / "2.hlo"
        self.process = self.writer = None
        names = [f"{variant}.hlo" for variant in range(5)]
        for name in names:
            (folder / name).write_text(DUMP)
        self.scenario.write_text(json.dumps(over(
            {"workload.hlo.file": names}, ops(workload={"hlo": {"file": names[0]}}))))

    def start(self, *flags, stderr=subprocess.PIPE):
        self.pipe.unlink()
        os.mkfifo(self.pipe)
        self.process = subprocess.Popen(
            [self.slicesim.program, "sweep", self.scenario, "--jobs=1", *flags], text=True,
            stdout=subprocess.PIPE, stderr=stderr, start_new_session=True,
            # As in a terminal, even if the tests run in the background, where SIGINT is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.pipe.write_text(DUMP)  # For the sweep's fingerprint.
        wait_for(self.workers)
        self.writer = self.pipe.open("w")  # Returns once the worker reads.

    def workers(self):
        pid = self.process.pid
        return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))

    def unstall(self):
        """For whoever opens the program from now on."""
        self.pipe.unlink()
        self.pipe.write_text(DUMP)

    def stop(self, how):
        """Signals the whole group, as a terminal does."""
        os.killpg(self.process.pid, how)
        printed = self.finish(code=-how)
        self.unstall()
        return printed

    def finish(self, code=0):
        printed = self.process.communicate(timeout=120)
        assert self.process.returncode == code, printed
        return printed

    def kill_worker(self):
        """Returns once another has taken its place."""
        (worker,) = self.workers()
        os.kill(worker, signal.SIGKILL)
        wait_for(lambda: self.process.poll() is not None or self.workers() - {worker})

    def again(self, *flags, code=0):
        return self.slicesim("sweep", self.scenario, *flags, code=code)


@pytest.fixture
def sweep(slicesim, tmp_path):
    stalled = StalledSweep(slicesim, tmp_path)
    yield stalled
    if stalled.process:
        stalled.process.kill()
        stalled.process.wait()
    if stalled.writer:
        stalled.writer.close()


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resume_goes_on_from_the_finished_rows(sweep, tmp_path, how, form):
    output = tmp_path / f"rows.{form}"
    output.write_text("an earlier result")
    sweep.start("--output", output)
    _, error = sweep.stop(how)
    assert output.read_text() == "an earlier result"
    if how == signal.SIGINT:
        assert "Stopped after 2 of 5 variants" in error and "--resume" in error

    assert "Going on from 2 finished" in sweep.again("--output", output, "--resume").stderr
    assert output.read_text() == sweep.again("--format", form).stdout
    assert list(tmp_path.glob("rows.*")) == [output]


def test_a_row_that_was_cut_short_is_run_again(sweep, tmp_path):
    output, partial = tmp_path / "rows.json", tmp_path / "rows.json.partial"
    sweep.start("--output", output)
    sweep.stop(signal.SIGKILL)
    partial.write_bytes(partial.read_bytes()[:-5])
    assert "Going on from 1 finished" in sweep.again("--output", output, "--resume").stderr
    assert output.read_text() == sweep.again("--format=json").stdout


def test_resume_refuses_other_rows_and_keeps_them(sweep, tmp_path):
    resume = ["--output", tmp_path / "rows.json", "--resume"]
    sweep.start(*resume)
    sweep.stop(signal.SIGKILL)
    assert "different scenario" in sweep.again(*resume, "--set=slice.twisted=false", code=2).stderr
    assert "from shard 0/1, not 0/2" in sweep.again(*resume, "--shard=0/2", code=2).stderr
    sweep.pipe.write_text(DUMP.replace("1000", "2000"))
    assert "different scenario" in sweep.again(*resume, code=2).stderr
    sweep.unstall()
    assert "Going on from 2 finished" in sweep.again(*resume).stderr


def test_another_sweep_without_resume_leaves_the_rows_alone(sweep, tmp_path):
    output = ["--output", tmp_path / "rows.json"]
    sweep.start(*output)
    sweep.stop(signal.SIGKILL)
    error = sweep.again(*output, "--set=slice.twisted=false", code=2).stderr
    assert "rows.json.partial" in error and "remove this file" in error
    assert "Going on from 2 finished" in sweep.again(*output).stderr


def test_a_partial_file_of_another_kind_is_kept(sweep, tmp_path):
    (tmp_path / "rows.csv.partial").write_text("notes")
    done = sweep.again("--output", tmp_path / "rows.csv", code=2)
    assert "not the rows of a sweep" in done.stderr
    assert (tmp_path / "rows.csv.partial").read_text() == "notes"


def test_resume_of_a_finished_sweep_checks_it_and_runs_nothing(sweep, tmp_path):
    output = tmp_path / "rows.json"
    sweep.again("--output", output)
    finished = output.read_text()
    assert "Going on from 5 finished" in sweep.again("--output", output, "--resume").stderr
    sweep.again("--output", output, "--resume", "--set=hardware.ici.latency=2us", code=2)
    assert output.read_text() == finished
    assert list(tmp_path.glob("rows.*")) == [output]


def test_resume_needs_an_output(sweep):
    assert "--output" in sweep.again("--resume", code=2).stderr


def test_a_folder_is_refused_as_the_output_before_anything_runs(sweep, tmp_path):
    assert "names a folder" in sweep.again("--output", tmp_path, code=2).stderr


def test_ctrl_c_without_an_output_prints_the_finished_rows(sweep):
    sweep.start("--format=json")
    printed, error = sweep.stop(signal.SIGINT)
    assert [row["variant"] for row in json.loads(printed)["rows"]] == [0, 1]
    assert "Stopped after 2 of 5 variants" in error


def test_two_sweeps_cannot_share_an_output(sweep, tmp_path):
    sweep.start("--output", tmp_path / "rows.json")
    sweep.unstall()
    assert "another sweep" in sweep.again("--output", tmp_path / "rows.json", code=2).stderr


def test_no_worker_outlives_a_killed_sweep(sweep):
    sweep.start()
    sweep.process.kill()
    # The worker holds the same standard output, which ends only when both are gone.
    assert sweep.finish(code=-signal.SIGKILL) == ("", "")


def test_a_variant_whose_worker_dies_once_is_run_again(sweep):
    sweep.start("--format=json")
    sweep.unstall()
    sweep.kill_worker()
    assert sweep.finish() == (sweep.again("--format=json").stdout, "")


def test_a_variant_that_crashes_is_reported_and_the_others_go_on(sweep, tmp_path):
    output = tmp_path / "rows.json"
    sweep.start("--output", output)
    sweep.kill_worker()
    sweep.kill_worker()
    assert "1 variant crashed" in sweep.finish()[1]
    *others, crashed = json.loads(output.read_text())["rows"]
    assert [row["status"] for row in others] == 4 * ["ok"]
    assert (crashed["variant"], crashed["status"]) == (2, "crashed")
    assert "signal 9" in crashed["reason"]

    sweep.unstall()
    assert "Going on from 4 finished" in sweep.again("--output", output, "--resume").stderr
    assert output.read_text() == sweep.again("--format=json").stdout


def test_a_terminal_shows_the_time_left(sweep):
    screen, terminal = pty.openpty()
    sweep.start(stderr=terminal)
    time.sleep(0.3)  # The bar is redrawn at most five times a second.
    sweep.writer.write(DUMP)
    sweep.unstall()
    sweep.writer.close()
    sweep.finish()
    assert re.search(r"Sweeping \[#+ +\] +60%, .* left", os.read(screen, 4096).decode())
    os.close(screen)
    os.close(terminal)
