"""`run --trace`, against the rules of the Trace Event Format that Perfetto enforces."""
import json
from collections import defaultdict

import pytest


@pytest.fixture
def trace(slicesim, tmp_path):
    """Runs ops, and returns the slices by (process name, thread name), in nanoseconds."""
    def run(ops, **more):
        scenario = {"slice": {"accelerator_type": "v5p-128"}, "hardware": slicesim.round_hardware,
                    "workload": {"ops": ops}} | more
        slicesim("run", "-", "--trace", tmp_path / "trace.json", scenario=scenario)
        events = json.loads((tmp_path / "trace.json").read_text())
        names, tracks = {}, defaultdict(list)
        for event in events["traceEvents"]:
            if event["ph"] == "M" and event["name"].endswith("_name"):
                names[event["pid"], event["tid"]] = event["args"]["name"]
            elif event["ph"] == "X":
                # As Perfetto's CoerceToTs does it.
                event |= {key: int(event[key] * 1000.0) for key in ("ts", "dur")}
                tracks[names[event["pid"], 0], names[event["pid"], event["tid"]]].append(event)
        for slices in tracks.values():
            assert all(a["ts"] + a["dur"] <= b["ts"] for a, b in zip(slices, slices[1:]))
        return tracks
    return run


def test_a_folded_track_says_what_it_stands_for(trace):
    tracks = trace([{"name": "a", "op": "compute", "time": "2ms"},
                    {"name": "b", "op": "compute", "time": "1.5us"}])
    label = "slice 0, host 0, chip [0, 0, 0] and 63 devices like it"
    assert list(tracks) == [(label, "host"), (label, "compute")]
    assert [(each["name"], each["ts"], each["dur"]) for each in tracks[label, "compute"]] == [
        ("a", 0, 2_000_000), ("b", 2_000_000, 1500)]


def test_no_slice_starts_early_when_perfetto_truncates_its_time(trace):
    # In doubles, 1.001 * 1000 is just under 1001.
    tracks = trace([{"op": "compute", "time": "1ns"}] * 2000)
    [starts] = [[each["ts"] for each in slices]
                for (_, thread), slices in tracks.items() if thread == "compute"]
    assert starts == list(range(2000))


def test_overlapping_collectives_get_tracks_of_their_own(trace):
    tracks = trace([{"name": "wait", "op": "compute", "time": "1ms"},
                    {"name": "late", "op": "all_reduce", "size": "1GB"},
                    {"name": "early", "op": "all_reduce", "size": "1GB", "after": []},
                    {"name": "last", "op": "all_gather", "size": "1MB", "after": "late"}])
    on_ici = {thread: [each["name"] for each in slices]
              for (_, thread), slices in tracks.items() if thread.startswith("ICI")}
    assert on_ici == {"ICI": ["early", "last"], "ICI 2": ["late"]}


def test_dcn_and_faults_have_tracks(trace):
    tracks = trace([{"op": "all_reduce", "size": "1GB"}],
                   slice={"accelerator_type": "v5p-128", "node_count": 2},
                   faults={"kind": "slow_host", "host": 3, "factor": 0.5, "at": "1ms",
                           "until": "3ms"})
    assert {"host", "ICI", "host DCN"} <= {thread for _, thread in tracks}
    [[fault]] = [slices for (process, _), slices in tracks.items() if process == "faults"]
    assert (fault["name"], fault["ts"], fault["dur"]) == ("slow_host", 1_000_000, 2_000_000)


def test_names_stay_text(trace):
    name = 'a"\\ \t</script> é 日本 %s'
    tracks = trace([{"name": name, "op": "compute", "time": "1ms"}])
    assert name in [each["name"] for slices in tracks.values() for each in slices]


def test_pictures_leave_the_report_as_it_is(slicesim, tmp_path):
    run = ["run", "scenarios/multislice_all_reduce.yaml", "--format", "json"]
    drawn = slicesim(*run, "--trace", tmp_path / "t.json", "--html", tmp_path / "p.html")
    assert drawn.stdout == slicesim(*run).stdout


def test_a_cut_timeline_is_announced(slicesim, tmp_path):
    scenario = {"slice": {"accelerator_type": "v5p-1024"},
                "workload": {"ops": {"op": "compute", "time": "1ms"}}}
    done = slicesim("run", "-", "--detail", "chips", "--trace", tmp_path / "t", scenario=scenario)
    assert "cut short" in done.stderr


def test_outputs_may_not_share_a_place(slicesim, tmp_path):
    run = ["run", "scenarios/multislice_all_reduce.yaml"]
    assert "standard output" in slicesim(*run, "--trace", "-", code=2).stderr
    slicesim(*run, "--trace", tmp_path / "x", "--html", f"{tmp_path}/./x", code=2)
    assert json.loads(slicesim(*run, "--trace", "-", "--output", tmp_path / "x").stdout)
