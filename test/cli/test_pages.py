"""`--html`, as Chromium draws it."""
import re

import pytest
from browser import evaluate

AWKWARD = '</script><img src=x onerror="document.title=1"> <!-- {{script}} & é'


@pytest.fixture
def page(slicesim, tmp_path):
    def write(command, ops, repeat=1, **more):
        scenario = {"slice": {"accelerator_type": "v5p-128"}, "hardware": slicesim.round_hardware,
                    "workload": {"ops": ops, "repeat": repeat}} | more
        path = tmp_path / "page.html"
        slicesim(command, "-", "--html", path, scenario=scenario)
        assert path.stat().st_size < 5_000_000
        assert not re.search(r"https?://|\b(href|src)=[\"']", path.read_text())
        return path
    return write


def compute(name, time):
    return {"name": name, "op": "compute", "time": time}


def test_the_verdict_and_the_findings_come_first(page):
    path = page("run", [compute("work", "10ms")], job={"steps": 1000},
                faults={"kind": "slow_chip", "chip": [1, 2, 3], "factor": 0.5})
    verdict, sections, findings = evaluate(
        path, "return [texts('h1'), texts('h2'), texts('.finding code')];")
    assert verdict == ["The workload takes 20 ms, 100.0% of it computing"]
    assert [title.split(":")[0] for title in sections] == [
        "Findings", "Where the time goes", "The job", "Timeline", "The slice", "Ops", "Mesh"]
    assert findings == ["straggler"]


def test_the_page_gives_the_accuracy_and_the_sources_that_the_text_does(slicesim, tmp_path):
    path = tmp_path / "page.html"
    text = slicesim("run", "scenarios/compiled_train_step.yaml", "--html", path).stdout
    notes, sources = evaluate(path, "return [texts('.note'), texts('td .source')];")
    assert re.search("9 real runs in 10 .*", text)[0] in " ".join(notes)
    assert re.search(r"all-gather\S* is (.*)", text)[1] in sources


def test_the_timeline_zooms(page):
    path = page("run", [compute("first", "4ms"), compute("middle", "2ms"), compute("last", "4ms")])
    seen = evaluate(path, """
        const look = () => hover(all('.timeline')[0], 0.9, 0.75)[0];
        const whole = look();
        for (let times = 0; times < 3; ++times) press('Zoom in');
        const zoomed = look();
        press('Whole run');
        return [whole, zoomed, look()];""")
    assert seen == ["last", "middle", "last"]


def test_the_torus_shows_mesh_positions_link_use_and_faults(page):
    path = page("run", [{"op": "all_gather", "size": "1GB", "over": "b"}],
                mesh={"axes": ["a", "b"], "ici": [16, 4], "placement": "raster"},
                faults={"kind": "slow_link", "from": [3, 1, 2], "to": [0, 1, 2], "factor": 0.5})
    grids, chip, marked = evaluate(path, """
        const grids = all('.layers canvas');
        const [captions, chip] = [texts('figcaption'), hover(grids[1], 0.9, 0.3)];
        press('b');
        return [captions, chip, [...new TorusView(data).faultyLinks.keys()].sort()];""")
    assert grids == ["z = 0–1, 3", "z = 2"]
    # Raster rank 3 + 4 * 1 + 16 * 2 = 39 is (9, 3), and b lies along x.
    assert chip[:2] == ["chip [3, 1, 2]", "a 9, b 3"]
    assert "+y 0.0%" in chip[2] and "+x 0.0%" not in chip[2]
    assert chip[3].startswith("slow_link")
    assert marked == [64 + 36, 39]  # The -x link of chip 36, and the +x link of chip 39.


def test_passing_faults_and_slow_chips_head_the_timeline(page):
    path = page("run", [compute("work", "10ms")],
                faults={"kind": "slow_chip", "chip": [1, 2, 3], "factor": 0.5, "at": "4ms",
                        "until": "8ms"})
    # Six lines: the faults' label and row, and a label and a row for each of two tracks.
    fault, label = evaluate(path, """return [
        hover(all('.timeline')[0], 0.5, 0.25), data.timeline.tracks[0].label];""")
    assert (fault[0], fault[2]) == ("chip [1, 2, 3]", "4 ms, from 4 ms")
    assert label.endswith("chip [1, 2, 3]")


def test_names_stay_text(page):
    path = page("run", [compute(AWKWARD, "1ms")], mesh={"axes": [AWKWARD], "ici": [64]})
    images, cells, buttons, tooltip = evaluate(path, """return [
        all('img').length, texts('td'), texts('button'), hover(all('.timeline')[0], 0.5, 0.75)];""")
    assert images == 0
    assert cells[0] == tooltip[0] == AWKWARD and AWKWARD in buttons


def test_a_long_run_on_a_pod_stays_small_and_whole(page):
    path = page("run", [compute("work", "1ms"), {"op": "all_reduce", "size": "1MB"}],
                repeat=200_000, slice={"accelerator_type": "v5p-12288"})
    grids, at_the_end = evaluate(
        path, "return [texts('figcaption'), hover(all('.timeline')[0], 0.999, 0.5)];")
    assert grids == ["z = 0–23"]
    assert at_the_end[0].endswith("short ops")


def test_a_run_that_takes_no_time(page):
    path = page("run", [compute("nothing", 0)], slice={"accelerator_type": "v5e-1"})
    assert evaluate(path, "return texts('h1');") == ["The workload takes 0 s"]
