"""`sweep --html` and `merge --html`, as Chromium draws them."""
import shlex

import pytest
from studies import compute, layouts, ops, over, training
from test_pages import AWKWARD

SORT = "press('%s', all('thead')[0]);"
# The titles and texts of what a row offers to copy, as its Copy buttons hand them over.
OPEN_AND_COPY = """
    all('.opener')[%d].click();
    const details = all('.details:not([hidden])').at(-1);
    const copied = {};
    for (const part of all('.part', details)) {
      navigator.clipboard.writeText = async (text) => copied[texts('h3', part)[0]] = text;
      press('Copy', part);
    }
    return [copied, texts('.finding', details)];"""


def test_any_row_opens_to_its_findings_flags_and_code(page, browser):
    rows = page("sweep", "-", scenario=layouts())["rows"]
    assert browser.texts("h1")[0].startswith("The best variant reaches")
    place = next(place for place, row in enumerate(rows) if place and row["findings"])
    row = rows[place]
    copied, findings = browser(OPEN_AND_COPY % place)
    assert findings == [finding["code"] + finding["message"] for finding in row["findings"]]
    assert shlex.split(copied["In slicesim run"])[1::2] == row["set"]
    assert shlex.split(copied["In MaxText"]) == row["maxtext_flags"]
    assert copied["In JAX"].startswith("import jax\n")
    assert copied["In JAX"].endswith(row["mesh"]["jax_code"])

    copied, findings = browser(OPEN_AND_COPY % (len(rows) - 1))
    assert list(copied) == ["In slicesim run"] and findings == ["refused" + rows[-1]["reason"]]


def test_settings_are_words_and_a_constant_one_has_no_column(page, browser):
    machines = [{"accelerator_type": "v5p-32"}, {"accelerator_type": "v5p-16", "node_count": 2}]
    scenario = over({"slice": machines, "mesh.ici": [[1, -1, 1], [1, -1, 2]],
                     "workload.train.remat": ["full"]}, training())
    scenario["mesh"]["dcn"] = [-1, 1, 1]
    page("sweep", "-", scenario=scenario)
    assert browser.texts("th")[2:5] == ["accelerator type", "node count", "mesh ici"]
    assert set(browser("return column('mesh ici');")) == {
        f"data 1, fsdp {chips // tensor}, tensor {tensor}"
        for chips in (8, 16) for tensor in (1, 2)}
    assert not any("{" in cell for cell in browser.texts("td"))
    assert "remat" not in browser.texts("th")
    assert "llama2-7b" in browser.texts("header")[0] and "remat full" in browser.texts("header")[0]


def test_rows_that_do_not_fit_stay_below_and_can_be_filtered(page, browser):
    sweep = page("sweep", "scenarios/sweep_cost.yaml", width=700)
    fit, too_large = sweep["counts"]["ok"], sweep["counts"]["out_of_memory"]
    assert too_large and browser.spills() == []
    for _ in ("rising", "falling"):
        browser(SORT % "per M tokens")
        assert browser("return all('.row').map((row) => texts('.failed .badge', row)[0]);") == (
            [None] * fit + ["out of memory"] * too_large)

    def shown(script):
        return browser(script + "return all('.row').length;")

    def count(wanted):
        return sum(wanted(row["status"], " ".join(row["set"])) for row in sweep["rows"])

    assert shown("choose('status', 'ok');") == fit
    assert shown("choose('remat', 'full');") == count(
        lambda status, settings: status == "ok" and "=full" in settings)
    assert shown("choose('Filter by words', 'V5P full');") == count(
        lambda status, settings: status == "ok" and "=full" in settings and "v5p" in settings)
    assert shown("choose('Filter by words', 'nothing like it');") == 0


def test_a_cost_sweep_plots_cost_and_its_plot_works_by_keys_and_touch(page, browser):
    rows = page("sweep", "scenarios/sweep_cost.yaml", width=400)["rows"]
    assert browser("return all('select')[0].value;") == "per M tokens"
    assert browser.spills() == browser.overprints() == []
    slowest = min(row["train"]["tokens_per_second"] for row in rows)
    assert browser.type(".plot", "ArrowRight")[-1] == f"tokens/s: {slowest:,.0f}"
    browser.type(".plot", "Enter")
    assert len(browser.texts(".details:not([hidden])")) == 1
    # A single point lies in the middle of the grid.
    browser("choose('Filter by words', 'v5p-128 batch=2 full');")
    assert "accelerator type: v5p-128" in browser.hover(".plot", 0.59, 0.47)
    browser.touch(".plot", [(0.59, 0.47)])
    assert "v5p-128" in browser.texts(".details:not([hidden]) pre")[0]


@pytest.mark.parametrize("path, heading, values", [
    ("workload.ops[0].size", "ops[0] size", ["512KiB", "1MB", "16MiB", "1GiB"]),
    ("hardware.ici.latency", "ici latency", ["500ns", "2us", "1ms"]),
    ("faults[0].factor", "faults[0] factor", ["0.125", "0.25", "0.5", "1"])])
def test_values_sort_by_their_size(page, browser, path, heading, values):
    scenario = ops({"op": "all_reduce", "size": "1MB"},
                   faults=[{"kind": "slow_chip", "chip": [0, 0, 0], "factor": 0.5}])
    page("sweep", "-", scenario=over({path: values[::-1]}, scenario))
    assert browser(SORT % heading + f"return column('{heading}');") == values
    assert browser(SORT % heading + f"return column('{heading}');") == values[::-1]


def test_with_a_job_the_table_agrees_with_the_headline(page, browser):
    job = {"steps": 10_000, "checkpoint_every": 10, "checkpoint_pause": "5s"}
    scenario = over({"workload.train.remat": ["full", "minimal"]}, training(job=job),
                    objective="cost")
    best = page("sweep", "-", scenario=scenario)["rows"][0]
    goodput, train = best["job"]["goodput"], best["train"]
    price = browser("return column('per M tokens')[0];")
    assert goodput < 0.9 and f"costs {price} per million" in browser.texts("h1")[0]
    assert float(price[1:]) == pytest.approx(train["usd_per_million_tokens"] / goodput, rel=0.005)
    tokens = train["tokens_per_second"] * goodput
    assert browser("return column('tokens/s')[0];") == f"{tokens:,.0f}"


def test_a_large_sweep_keeps_its_refusals(page, browser):
    times = [f"{time}us" for time in range(1, 1621)]
    sweep = page("sweep", "-", scenario=over(
        {"workload.ops[0].time": times, "mesh.ici": [[4], [-1], [3]]}, ops(compute())))
    assert (sweep["variants"], sweep["counts"]["refused"]) == (4860, 1620)
    assert "1,620 of 4,860 rows" in browser("choose('status', 'refused'); return texts('.note');")
    assert browser("return column('notes')[0];") == sweep["rows"][3240]["reason"]


def test_merge_writes_the_page_of_the_whole_sweep(slicesim, tmp_path):
    whole, merged = tmp_path / "whole.html", tmp_path / "merged.html"
    slicesim("sweep", "-", "--html", whole, scenario=layouts())
    shards = [tmp_path / f"{index}.json" for index in range(2)]
    for index, shard in enumerate(shards):
        slicesim("sweep", "-", f"--shard={index}/2", "--output", shard, scenario=layouts())
    slicesim("merge", *shards, "--html", merged)
    assert merged.read_bytes() == whole.read_bytes()


def test_rows_that_an_older_version_stored_open(page, browser):
    rows = page("merge", "test/data/released/sweep/whole.json")["rows"]
    copied, _ = browser(OPEN_AND_COPY % 1)
    assert "mesh" not in rows[1] and "In JAX" not in copied
    assert shlex.split(copied["In slicesim run"])[1::2] == rows[1]["set"]


def test_names_stay_text(page, browser):
    page("sweep", "-", scenario=over({"mesh.axes[0]": [AWKWARD, "a"]}, ops(compute())))
    assert browser.texts("img") == []
    assert browser("return column('mesh axes[0]');") == [AWKWARD, "a"]


def test_a_sweep_in_which_nothing_runs(page, browser):
    page("sweep", "-", scenario=over({"mesh.ici": [3, 5]}, ops(compute())))
    assert browser.texts("h1") == ["No variant can run"]
    assert browser.texts(".badge") == ["refused"] * 2


def test_the_page_cannot_take_the_place_of_the_rows(slicesim, tmp_path):
    both = ["--output", tmp_path / "rows", "--html", tmp_path / "rows"]
    assert "two outputs" in slicesim("sweep", "-", *both, scenario=layouts(), code=2).stderr
    assert "two outputs" in slicesim("merge", "shard.json", *both, code=2).stderr


def test_the_headline_names_the_winner(page, browser):
    page("sweep", "-", scenario=over({"workload.ops[0].time": ["9ms", "4ms"]}, ops(compute("1s"))))
    assert browser.texts("h1") == ["The best variant takes 4 ms: ops[0] time 4ms"]
