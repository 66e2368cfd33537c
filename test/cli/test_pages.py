"""The page of a run, as Chromium draws it."""
import re

import pytest
from studies import ops

AWKWARD = '</script><img src=x onerror="document.title=1"> <!-- {{script}} & é'
GIB = 2 ** 30


@pytest.fixture
def run(page):
    def write(*listed, repeat=1, width=1280, accelerator_type="v5p-128", **more):
        scenario = ops(*listed, accelerator_type=accelerator_type, **more)
        scenario["workload"]["repeat"] = repeat
        return page("run", "-", scenario=scenario, width=width)
    return write


def compute(name, time):
    return {"name": name, "op": "compute", "time": time}


def gather(axis, size="1GB"):
    return {"op": "all_gather", "size": size, "over": axis}


def chip(browser):
    return browser.texts(".chip > div")


THREE_OPS = [compute("first", "4ms"), compute("middle", "2ms"), compute("last", "4ms")]


def test_a_job_is_headed_with_its_own_time(run, browser):
    # Without failures or pauses, 1,000 steps of 10 ms at half speed take 20 s.
    run(compute("work", "10ms"),
        job={"steps": 1000, "checkpoint_pause": 0, "mean_time_between_failures": "1000000d"},
        faults={"kind": "slow_chip", "chip": [1, 2, 3], "factor": 0.5})
    assert browser.texts("h1")[0].startswith("The job takes 20 s")
    assert browser.texts(".figures div")[0] == "20 msstep time"
    assert browser.texts("h2")[:2] == ["Findings", "The job: 1,000 steps in 20 s"]
    assert browser.texts(".finding code") == ["straggler"]


def test_the_page_gives_the_accuracy_and_the_sources_that_the_text_does(slicesim, page, browser):
    text = slicesim("run", "scenarios/compiled_train_step.yaml").stdout
    page("run", "scenarios/compiled_train_step.yaml")
    browser("all('.more button').forEach((more) => more.click());")
    assert re.search("9 real runs in 10 .*", text)[0] in " ".join(browser.texts(".note"))
    assert re.search(r"all-gather\S* is (.*)", text)[1] in browser.texts("td .source")


def test_a_step_shows_its_memory_its_interval_its_axes_and_its_code(page, browser):
    result = page("run", "scenarios/train_7b.yaml")
    memory, interval = result["memory"], result["interval"]
    peak, span, badge = browser("""
        const share = (parts, whole) =>
            parts.reduce((sum, part) => sum + part.getBoundingClientRect().width, 0) /
            whole.getBoundingClientRect().width;
        const [gauge] = all('.gauge', section('Memory'));
        return [share(all('.bar div', gauge), gauge), share(all('.span'), all('.interval')[0]),
                texts('.badge')];""")
    assert peak == pytest.approx(memory["peak_bytes"] / memory["usable_bytes"], abs=0.002)
    assert span == pytest.approx(1 - interval["low_seconds"] / interval["high_seconds"], abs=0.002)
    assert badge == ["fits"]
    assert f"{memory['peak_bytes'] / GIB:.3g} GiBHBM: fits" in browser.texts(".figures div")
    assert browser("return texts('td.title', section('Communication by mesh axis'));") == ["fsdp"]
    assert browser.texts("pre")[-1] == (
        "import jax\nfrom jax.experimental import mesh_utils\n\n" + result["mesh"]["jax_code"])


def test_blocks_have_their_layers(page, browser):
    page("run", "scenarios/train_7b.yaml")
    layers = browser("""
        const {tracks, ops} = data.timeline;
        const blocks = tracks[0].rows.flatMap((row) => row.blocks).sort((a, b) => a[0] - b[0]);
        return ['layer.forward', 'layer.backward', 'layer.weights', 'logits'].map((name) =>
            blocks.filter((block) => ops[block[2]][0] === name).map((block) => block[3]));""")
    up = list(range(32))  # Llama 2 7B's layers. Weights are gathered on the way up and down.
    assert layers == [up, up[::-1], up + up[::-1], [None]]
    assert browser.type(".timeline", "ArrowRight", "ArrowRight")[:2] == ["layer.forward", "layer 0"]


def test_sizes_have_one_unit_and_prices_their_cents(run, browser):
    run(gather("a", "2GB"), gather("a", "1GiB"), mesh={"axes": ["a"]})
    assert browser("return column('size');") == ["2.86 GiB", "1.86 GiB", "1 GiB"]
    assert browser("return [0.0915, 0.1, 0.101, 0.99999, 1.5, 12, 999.999, 25100].map(usd);") == [
        "$0.0915", "$0.10", "$0.101", "$1.00", "$1.50", "$12.00", "$1,000", "$25,100"]


def test_the_timeline_works_by_mouse_keys_and_touch(run, browser):
    run(*THREE_OPS)

    def look():
        return browser.hover(".timeline", 0.9, 0.75)[0]

    assert look() == "last"
    browser("for (let times = 0; times < 3; ++times) press('Zoom in');")
    assert browser.hover(".timeline", 0.89, 0.75)[0] == "middle"
    browser("press('Whole run');")
    assert look() == "last"

    assert browser.type(".timeline", "ArrowRight", "ArrowRight") == [
        "middle", "compute", "2 ms, from 4 ms"]
    browser.type(".timeline", "+", "+", "+")
    assert browser.touch(".timeline", [(0.9, 0.75)])[0] == "middle"
    browser.type(".timeline", "0")
    assert browser.touch(".timeline", [(0.8, 0.75)])[0] == "last"

    # Two fingers spread to ten times their distance, about the middle; then one drags to the start.
    browser.touch(".timeline", [(0.5, 0.75), (0.54, 0.75)], [(0.5, 0.75), (0.9, 0.75)])
    assert browser.touch(".timeline", [(0.9, 0.75)])[0] == "middle"
    browser.touch(".timeline", [(0.1, 0.75)], [(0.5, 0.75)], [(0.95, 0.75)])
    assert browser.touch(".timeline", [(0.2, 0.75)])[0] == "first"


def test_passing_faults_and_slow_chips_head_the_timeline(run, browser):
    run(compute("work", "10ms"),
        faults={"kind": "slow_chip", "chip": [1, 2, 3], "factor": 0.5, "at": "4ms", "until": "8ms"})
    # Six lines: the faults' label and row, and a label and a row for each of two tracks.
    fault = browser.hover(".timeline", 0.5, 0.25)
    assert (fault[0], fault[2]) == ("chip [1, 2, 3]", "4 ms, from 4 ms")
    assert browser("return data.timeline.tracks[0].label;").endswith("chip [1, 2, 3]")


def test_the_torus_works_by_keys_and_touch(run, browser):
    run(gather("b"), mesh={"axes": ["a", "b"], "ici": [16, 4], "placement": "raster"},
        faults={"kind": "slow_link", "from": [3, 1, 2], "to": [0, 1, 2], "factor": 0.5})
    assert chip(browser)[0].startswith("chip [3, 0, 3]")
    browser.type(".torus", "ArrowUp", "PageDown")
    # Raster rank 3 + 4 * 1 + 16 * 2 = 39 is (9, 3), and b lies along x.
    name, position, x, y, _, fault = chip(browser)
    assert name.startswith("chip [3, 1, 2]") and position == "a 9, b 3"
    assert y == "ring of 4: +y 0.0%, −y 0.0%" and " 0.0%" not in x
    assert fault.startswith("slow link")
    browser.type(".torus", "ArrowRight")  # Over the wrap link, which is the slow one.
    assert chip(browser)[0].startswith("chip [0, 1, 2]") and chip(browser)[-1] == fault

    pictures = [browser.pixels(".torus")]
    for change in (lambda: browser.type(".torus", "Shift+ArrowLeft"),
                   lambda: browser.touch(".torus", [(0.4, 0.5)], [(0.5, 0.5)], [(0.6, 0.5)]),
                   lambda: browser("press('b');")):
        change()
        pictures.append(browser.pixels(".torus"))
    assert len(set(pictures)) == 4


def test_a_tap_chooses_a_chip(run, browser):
    run(gather("a"), accelerator_type="v5e-4", mesh={"axes": ["a"]}, width=400)
    # The four chips are 130 px apart about the middle of 362 by 280.
    browser.touch(".torus", [(0.5 + 65 / 362, 0.5 - 65 / 280)])
    assert chip(browser)[0].startswith("chip [1, 1]")


@pytest.mark.parametrize("machine", [
    {"generation": "v4", "topology": "4x4x8", "twisted": True},
    {"generation": "v5p", "topology": "4x8x8", "twisted": True},
    {"generation": "v6e", "topology": "8x16"}, {"generation": "v6e", "topology": "16x16"},
    {"generation": "tpu7x", "topology": "2x2x4"}], ids=lambda machine: machine["topology"])
def test_the_picture_has_the_links_of_the_simulated_slice(run, browser, machine):
    result = run(compute("work", "1ms"), slice=machine)
    differing, diameter = browser("""
        const slice = new Slice(data.result, data.recording, 0);
        const directions = [0, 1, 2, 3, 4, 5];
        const hops = new Map([[0, 0]]);
        for (const [chip, far] of hops) {
          for (const next of directions.map((direction) => slice.neighbour(chip, direction)))
            if (next !== undefined && !hops.has(next)) hops.set(next, far + 1);
        }
        const differs = (chip) => directions.some((way) =>
            (slice.neighbour(chip, way) === undefined) !== slice.linkLoad(chip, way) < 0);
        return [slice.chips.filter(differs), Math.max(...hops.values())];""")
    assert differing == [] and diameter == result["system"]["diameter_hops"]


def test_each_slice_has_its_own_positions_faults_and_load(run, browser):
    run(gather("b"), slice={"accelerator_type": "v5p-128", "node_count": 4},
        mesh={"axes": ["a", "b", "c"], "ici": [16, 4, 1], "dcn": [2, 1, 2], "placement": "raster"},
        faults=[{"kind": "slow_chip", "slice": 2, "chip": [3, 0, 3], "factor": 0.5},
                {"kind": "slow_link", "slice": 3, "from": [3, 0, 3], "to": [0, 0, 3],
                 "factor": 0.5}])
    assert browser.texts(".dcn") == [
        "DCN: 25 GB/s for each host; the mesh axis a spans 2 slices, "
        "the mesh axis c spans 2 slices"]
    cards = browser("""return all('.slices button').map((slice) => {
        slice.click();
        return texts('.chip > div');
    });""")
    # Chip [3, 0, 3] has rank 51 = (12, 3) within a slice. Slices count c fastest.
    assert [card[1] for card in cards] == [
        "a 12, b 3, c 0", "a 12, b 3, c 1", "a 28, b 3, c 0", "a 28, b 3, c 1"]
    assert [[line.split(":")[0] for line in card[5:]] for card in cards] == [
        [], [], ["slow chip"], ["slow link"]]
    assert cards[0][2] == cards[1][2] != cards[3][2]


def test_names_stay_text(run, browser):
    run(compute(AWKWARD, "1ms"), mesh={"axes": [AWKWARD], "ici": [64]})
    assert browser.texts("img") == []
    assert browser.texts("td")[0] == browser.hover(".timeline", 0.5, 0.75)[0] == AWKWARD
    assert AWKWARD in browser.texts("button")


def test_a_long_run_on_a_pod_stays_small_and_whole(run, browser):
    run(compute("work", "1ms"), {"op": "all_reduce", "size": "1MB"}, repeat=200_000,
        accelerator_type="v5p-12288")
    assert chip(browser)[2].startswith("ring of 16")
    assert browser.hover(".timeline", 0.999, 0.5)[0].endswith("short ops")


def test_a_run_that_takes_no_time(run, browser):
    run(compute("nothing", 0), accelerator_type="v5e-1")
    assert browser.texts("h1") == ["The workload takes 0 s"]


def test_a_server_has_its_latency_against_load(page, browser):
    serve = page("run", "scenarios/serve_8b.yaml", "--set=workload.serve.requests.count=100",
                 width=400)["serve"]
    assert f"{serve['output_tokens_per_second']:,.0f} tokens per second" in browser.texts("h1")[0]
    for name, key in [("time to first token", "ttft"), ("time per output token", "tpot")]:
        browser(f"press('{name}');")
        lightest = serve["load_curve"][0][key]["median_seconds"]
        assert f"{name}: {lightest * 1e3:.3g} ms" in browser.type(".plot", "ArrowRight")
    assert browser.texts("pre")[-1] == serve["command"]
    assert browser.spills() == browser.overprints() == []


def test_a_profile_sets_what_was_measured_beside_its_replay(page, browser):
    result = page("profile", "examples/profile", "v5p-32", width=400)
    profile = result["profile"]
    assert browser.texts("h1") == [f"A run took {profile['measured_seconds'] * 1e3:.3g} ms, and "
                                   f"its replay takes {result['total_seconds'] * 1e3:.3g} ms"]
    assert browser("return texts('td.title', section('What was measured'));") == [
        op["name"] for op in profile["shortfalls"]]
    assert browser.spills() == []


def test_at_400_pixels_nothing_is_cut_and_dark_mode_is_followed(page, browser):
    page("run", "scenarios/straggler.yaml", "--set=slice.node_count=2", "--set=mesh.dcn=[2]",
         width=400)
    assert browser.spills() == browser.overprints() == []
    assert browser("return all('.figures')[0].getBoundingClientRect().bottom;") < 500

    def look():
        shade = browser("return getComputedStyle(document.body).backgroundColor;")
        red = int(re.search(r"\d+", shade)[0])
        return red, browser.pixels(".torus"), browser.pixels(".timeline")

    light = look()
    browser.set_dark(True)
    dark = look()
    assert dark[0] < 50 < 200 < light[0] and not set(dark) & set(light)


def test_a_jobs_timeline_has_several_steps_with_their_layers(page, browser):
    page("run", "scenarios/train_7b.yaml", "--set=job={steps: 100, dispatch_time: 2s}")
    layers, lanes = browser("""
        const {tracks: [{rows}], ops} = data.timeline;
        const forward = rows[0].blocks.filter((block) => ops[block[2]][0] === 'layer.forward');
        return [forward.map((block) => block[3]), rows.map(({lane}) => palette()(lane))];""")
    assert layers == list(range(32)) * 6 and all(lane.startswith("#") for lane in lanes)
    assert "waiting for dispatch" in browser.texts(".legend")[0]


def test_a_jobs_energy_is_its_mean_power_for_its_whole_time(run, browser):
    # Four chips draw 100 W for 1,000 steps of 10 ms, and 50 W while each waits 10 ms more.
    run(compute("work", "10ms"), accelerator_type="v5p-8",
        hardware={"model": "ideal", "power": {"idle": "50W", "busy": "100W"}},
        job={"steps": 1000, "dispatch_time": "10ms", "sync_every": 1, "checkpoint_pause": 0,
             "mean_time_between_failures": "1000000d"})
    assert browser.texts(".figures div")[-1] == "6 kJat a mean of 300 W"


def test_the_page_gives_a_job_the_ranges_that_the_text_does(slicesim, page, browser):
    command = ["run", "scenarios/train_7b.yaml", "--set=job.tokens=1T"]
    text = slicesim(*command).stdout
    page(*command)
    shown = " ".join(browser.texts("p"))
    for pattern in ("Range: (.*), by", "Cost: .*; (.*) by", "(8 runs in 10 .*)"):
        assert re.search(pattern, text)[1] in shown
    assert re.search("Cost: (.*);", text)[1] in browser.texts("h1")[0]
