"""`slicesim check`. Times are arithmetic on the round hardware: links of 100 GB/s and 1 us."""
import csv
import io
import json
import resource
import signal
import subprocess
from xml.etree import ElementTree

import pytest
import yaml

from hlo_programs import program


def gather(size="4MB", **keys):
    """One way round a ring of four: 3 x (1 us + size / 4 / 100 GB/s), which is 33 us for 4 MB."""
    return {"op": "all_gather", "size": size, "over": ["model"], "algorithm": "ring", **keys}


class Project:
    """A folder of scenarios on two slices, and its baseline."""

    def __init__(self, slicesim, root):
        self.slicesim = slicesim
        self.folder = root / "scenarios"
        self.folder.mkdir()
        self.baseline = root / "timings.baseline"
        self.junit = root / "junit.xml"
        self.arguments = ["check", self.folder, "--baseline", self.baseline]

    def write(self, *ops, name="step.yaml", **changes):
        (self.folder / name).write_text(json.dumps({
            "slice": {"accelerator_type": "v5p-8", "node_count": 2},
            "hardware": self.slicesim.round_hardware,
            "mesh": {"axes": ["data", "model"], "ici": [1, 4], "dcn": [2, 1],
                     "placement": "explicit", "devices": [[0, 0], [1, 0], [1, 1], [0, 1]]},
            "workload": {"ops": list(ops)},
            **changes,
        }, ensure_ascii=False))

    def accept(self, *ops, **options):
        self.write(*ops, **options)
        self.check("--update")

    def check(self, *flags, code=0):
        return self.slicesim(*self.arguments, *flags, code=code)

    def differences(self, *flags, code=1):
        report = self.slicesim.json(*self.arguments, *flags, code=code)
        assert report["passed"] == (code == 0)
        return {(row["kind"], row["subject"]): row
                for scenario in report["scenarios"] for row in scenario["differences"]}


@pytest.fixture
def project(slicesim, tmp_path):
    return Project(slicesim, tmp_path)


def test_the_baseline_is_readable_and_what_it_holds_passes(project, slicesim):
    project.accept(gather(name="weights"))
    stored = yaml.safe_load(project.baseline.read_text())
    assert stored["format_version"] == 1
    assert stored["slicesim_version"] in slicesim("--version").stdout
    assert stored["scenarios"]["step.yaml"]["total"] == "33us"
    assert stored["scenarios"]["step.yaml"]["ops"][0]["name"] == "weights"
    assert project.differences("--tolerance", "0", code=0) == {}


@pytest.mark.parametrize("size, kind, seconds, text", [
    ("8MB", "slower", 63e-6, "+90.91%"),
    ("2MB", "faster", 18e-6, "-45.45%"),
])
def test_it_says_what_moved_and_by_how_much(project, size, kind, seconds, text):
    project.accept(gather(name="weights"))
    project.write(gather(size, name="weights"))
    found = project.differences()
    assert set(found) == {(kind, "total"), (kind, "weights")}
    assert found[kind, "weights"]["baseline_seconds"] == pytest.approx(33e-6)
    assert found[kind, "weights"]["seconds"] == pytest.approx(seconds)
    assert text in project.check(code=1).stdout
    rows = csv.DictReader(io.StringIO(project.check("--format", "csv", code=1).stdout))
    assert [(row["kind"], row["subject"]) for row in rows] == [(kind, "total"), (kind, "weights")]


def test_it_names_a_new_algorithm_and_a_new_bottleneck(project):
    project.accept(gather(name="a"), gather(name="b"))
    project.write(gather(name="a", algorithm="bidirectional_ring"), gather("4KB", name="b"))
    text = project.check(code=1).stdout
    assert "algorithm ring -> bidirectional_ring" in text
    assert "bottleneck ici" in text and "-> latency" in text


def test_an_op_fails_even_where_the_total_hides_it(project):
    compute = {"op": "compute", "time": "1s", "after": []}
    project.accept(gather(name="weights"), compute)
    project.write(gather("8MB", name="weights"), compute)
    assert set(project.differences()) == {("slower", "weights")}


def test_a_step_that_stops_fitting_fails_at_the_same_time(project):
    """1e9 parameters x 16 bytes are 16 GB of state on each device, which 8 GB cannot hold."""
    step = {"mesh": {"axes": ["data"], "ici": [4], "dcn": [2]}, "workload": {"train": {
        "parameters": 1e9, "sequence_length": 1024, "per_device_batch": 1}}}
    less_memory = ["--set", "hardware.chip.hbm_size=8GB"]
    project.accept(**step)
    found = project.differences(*less_memory)
    assert set(found) == {("out_of_memory", "total")}
    assert found["out_of_memory", "total"]["changes"] == ["no longer fits in HBM"]
    project.check("--update", *less_memory)
    assert project.differences(*less_memory, code=0) == {}
    assert set(project.differences(code=0)) == {("changed", "total")}


def test_a_compiled_program_that_stops_fitting_fails_too(project):
    """Its argument and its result take 2 MB each."""
    (project.folder / "step.hlo").write_text(
        program("ROOT %y = bf16[1000,1000] tanh(%x)", devices=8))
    project.accept(workload={"hlo": {"file": "step.hlo"}})
    assert set(project.differences("--set", "hardware.chip.hbm_size=3MB")) == {
        ("out_of_memory", "total")}


def test_the_tolerance_is_one_percent_unless_it_is_given(project):
    project.accept(gather())
    project.write(gather("4.04MB"))  # 33.3 us: 0.9% more.
    project.check()
    project.check("--tolerance", "0.5%", code=1)
    project.write(gather("4.05MB"))  # 1.1% more.
    project.check(code=1)
    project.check("--tolerance", "2 %")


@pytest.mark.parametrize("tolerance", ["1", "-1%", "nan%", "lots"])
def test_an_unclear_tolerance_is_refused(project, tolerance):
    project.accept(gather())
    assert "--tolerance" in project.check(f"--tolerance={tolerance}", code=2).stderr


def test_named_ops_may_change_places(project):
    project.accept(gather(name="a"), gather("8MB", name="b"))
    project.write(gather("8MB", name="b"), gather(name="a"))
    assert project.differences(code=0) == {}


def test_other_ops_are_matched_by_kind_axes_and_occurrence(project):
    project.accept(gather(), gather("8MB"))
    project.write(gather(op="all_reduce"), gather(over=["data"]), gather(), gather("16MB"))
    assert set(project.differences()) == {
        ("slower", "total"), ("new", "all_reduce over model #1"),
        ("new", "all_gather over data #1"), ("slower", "all_gather over model #2")}


def test_a_new_or_missing_op_fails_at_any_tolerance(project):
    project.accept(gather(name="old"))
    project.write(gather(name="young"))
    assert set(project.differences("--tolerance", "1000%")) == {
        ("new", "young"), ("missing", "old")}


def test_an_op_that_runs_more_often_fails(project):
    project.accept(gather(name="weights"))
    found = project.differences("--set", "workload.repeat=2", "--tolerance", "1000%")
    assert found["count", "weights"]["changes"] == ["count 1 -> 2"]


def test_a_new_or_missing_scenario_fails(project):
    project.accept(gather())
    (project.folder / "deeper").mkdir()
    (project.folder / "step.yaml").rename(project.folder / "deeper" / "step.yaml")
    assert set(project.differences()) == {("new", "scenario"), ("missing", "scenario")}
    assert "deeper/step.yaml" in project.check(code=1).stdout


def test_traffic_that_newly_crosses_dcn_fails_at_any_tolerance(project):
    project.accept(gather(name="weights"))
    project.write(gather(name="weights"),
                  mesh={"axes": ["data", "model"], "ici": [2, 2], "dcn": [1, 2]})
    assert ("crosses_dcn", "weights") in project.differences("--tolerance", "1e6%")


def test_a_compiled_collective_that_newly_crosses_dcn_is_traced_to_its_source(project):
    def compiled(number, groups):
        (project.folder / "step.hlo").write_text(program(
            f"  ROOT %all-gather.{number} = bf16[4000,1000] all-gather(%x), dimensions={{0}}, "
            f"channel_id=1, replica_groups={groups}, use_global_device_ids=true, "
            'metadata={op_name="jit(step)/mlp/dot_general"}', devices=8))
        return {"hlo": {"file": "step.hlo"}}

    project.accept(workload=compiled(1, "{{0,1,2,3},{4,5,6,7}}"))
    # A compiler numbers its instructions anew each time.
    project.write(workload=compiled(7, "{{0,1,2,3},{4,5,6,7}}"))
    project.check()
    project.write(workload=compiled(7, "{{0,1,4,5},{2,3,6,7}}"))
    lines = project.check(code=1).stdout.splitlines()
    assert any("DCN" in line and "jit(step)/mlp/dot_general" in line for line in lines)


def test_only_update_changes_the_baseline(project):
    project.accept(gather())
    before = project.baseline.read_text()
    project.write(gather("8MB"))
    project.check(code=1)
    assert project.baseline.read_text() == before
    assert "slower" in project.check("--update").stdout
    project.check()
    pairs = zip(before.splitlines(), project.baseline.read_text().splitlines(), strict=True)
    assert sum(old != new for old, new in pairs) == 3  # The total, its parts and the op.


def test_a_change_of_version_is_named(project):
    project.accept(gather())
    project.write(gather("8MB"))
    assert "change of the model" not in project.check(code=1).stdout
    *lines, _ = project.baseline.read_text().splitlines()
    project.baseline.write_text("\n".join([*lines, "slicesim_version: 0.0.1"]))
    text = " ".join(project.check("--junit", project.junit, code=1).stdout.split())
    assert "slicesim 0.0.1" in text and "change of the model" in text
    assert "slicesim 0.0.1" in project.junit.read_text()


@pytest.mark.parametrize("name", ['<a href="x">&amp;\'', "]]>", "a: b # c", "größe ✓", "123"])
def test_names_stay_text_in_the_baseline_and_in_junit(project, name):
    project.write(gather(), name="good.yaml")
    project.accept(gather(name=name), name=f"{name}.yaml")
    project.check()
    project.write(gather("8MB", name=name), name=f"{name}.yaml")
    project.check("--junit", project.junit, code=1)
    suite = ElementTree.parse(project.junit).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    failures = {case.get("name"): case.find("failure") for case in suite}
    assert failures["good.yaml"] is None
    assert name in failures[f"{name}.yaml"].text


@pytest.mark.parametrize("name", ["bell\a", "two\nlines", "latin\udce9", "unassigned\uffff"])
def test_junit_is_well_formed_whatever_a_file_is_called(project, name):
    project.accept(gather())
    project.write(gather(), name=f"{name}.yaml")
    project.check("--junit", project.junit, "--output", project.junit.with_suffix(".txt"), code=1)
    assert ElementTree.parse(project.junit).getroot().get("failures") == "1"


def test_an_error_replaces_the_passes_of_the_run_before(project):
    project.accept(gather())
    project.check("--junit", project.junit)
    project.write(gather(size="<large>"))
    error = project.check("--junit", project.junit, code=2).stderr
    assert ElementTree.parse(project.junit).findtext("testsuite/testcase/error") == error.rstrip()


def test_a_missing_baseline_is_an_error(project):
    project.write(gather())
    assert "--update" in project.check(code=2).stderr
    assert not project.baseline.exists()


@pytest.mark.parametrize("damage", [
    lambda text: "",
    lambda text: "\0" * len(text),
    lambda text: text.replace("total: 33us", "total: fast"),
    lambda text: text.replace("    total: 33us\n", ""),
    lambda text: text.replace("time: 33us, ", ""),
    lambda text: text.replace("format_version: 1", "format_version: 2"),
    lambda text: text.replace("    total", "<<<<<<< HEAD\n    total"),
], ids=["empty", "zeros", "word", "no total", "no time", "newer format", "merge conflict"])
def test_a_damaged_baseline_is_an_error(project, damage):
    project.accept(gather())
    project.baseline.write_text(damage(project.baseline.read_text()))
    assert project.baseline.name in project.check(code=2).stderr


def test_a_baseline_that_was_cut_short_is_an_error_and_update_mends_it(project):
    project.accept(gather(), gather())
    lines = project.baseline.read_text().splitlines(keepends=True)
    for kept in range(1, len(lines)):
        project.baseline.write_text("".join(lines[:kept]))
        project.check(code=2)
    project.check("--update")
    project.check()


def test_a_baseline_that_was_saved_on_windows_passes(project):
    project.accept(gather())
    text = project.baseline.read_bytes()
    project.baseline.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    project.check()


def test_update_spares_a_file_that_is_no_baseline(project):
    project.write(gather())
    project.baseline.write_text("notes: keep these\n")
    project.check("--update", code=2)
    assert project.baseline.read_text() == "notes: keep these\n"


def test_a_report_may_not_overwrite_the_baseline(project):
    project.accept(gather())
    project.check("--junit", project.baseline, code=2)
    project.check("--output", project.baseline, code=2)
    project.check()


def test_a_report_may_not_overwrite_a_scenario_or_the_other_report(project, slicesim):
    project.accept(gather())
    scenario = project.folder / "step.yaml"
    for flag in ("--junit", "--output"):
        assert "replace a scenario" in project.check(flag, scenario, code=2).stderr
    for command in ("accuracy", "calibrate"):
        done = slicesim(command, project.folder, "--output", scenario, code=2)
        assert "replace a scenario" in done.stderr
    done = project.check("--junit", project.junit, "--output", project.junit, code=2)
    assert "two outputs" in done.stderr
    project.check()


def test_an_update_that_fails_leaves_the_baseline_whole(project, slicesim):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    project.accept(gather())
    before = project.baseline.read_text()
    project.write(gather("8MB"))
    done = subprocess.run([slicesim.program, *project.arguments, "--update"], preexec_fn=fill_disk,
                          capture_output=True)
    assert done.returncode == 4
    project.write(gather("8 furlongs"), name="broken.yaml")
    assert "broken.yaml" in project.check("--update", code=2).stderr
    assert project.baseline.read_text() == before
    assert set(project.baseline.parent.iterdir()) == {project.folder, project.baseline}


def test_a_folder_without_scenarios_is_an_error(project):
    project.accept(gather())
    (project.folder / "step.yaml").unlink()
    assert "no scenario" in project.check(code=2).stderr


def test_the_projects_own_timings_have_not_moved(slicesim):
    """A golden file. scripts/validate accepts a change."""
    slicesim("check", "scenarios/regression", "--baseline", "test/regression.baseline")


def test_they_cover_every_generation_algorithm_and_collective(slicesim):
    results = [slicesim.json("run", path)
               for path in (slicesim.root / "scenarios/regression").glob("*.yaml")]
    ops = [op for result in results for op in result["ops"]]
    catalogue = {path.stem for path in (slicesim.root / "topology/data").glob("*[0-9]*.yaml")}
    assert {result["system"]["generation"] for result in results} == catalogue
    assert {op["algorithm"] for op in ops} >= {
        "ring", "bidirectional_ring", "torus", "breadth_first", "halving_doubling", "snake_ring",
        "cut_ring", "direct"}
    for crosses_dcn in (False, True):
        assert {op["op"] for op in ops if op["crosses_dcn"] == crosses_dcn} >= {
            "all_reduce", "reduce_scatter", "all_gather", "all_to_all", "permute", "broadcast"}
