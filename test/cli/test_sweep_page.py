"""`sweep --html` and `merge --html`, as Chromium draws them."""
import re

import yaml
from browser import evaluate
from studies import compute, layouts, ops, over, settings_of
from test_pages import AWKWARD


def test_the_page_shows_the_winner_and_every_variant(slicesim, tmp_path):
    page = tmp_path / "page.html"
    result = slicesim.json("sweep", "-", "--html", page, scenario=layouts())
    assert not re.search(r"https?://|\b(href|src)=[\"']", page.read_text())
    verdict, sections, code, splits = evaluate(page, """return [
        texts('h1'), texts('h2'), texts('pre'), texts('tbody td:nth-child(2)')];""")
    assert verdict[0].startswith("The best variant reaches")
    assert sections == ["The best variant", "Findings", "Trade-offs", "Variants"]
    assert result["best"]["mesh"]["jax_code"] in code
    assert splits == [settings_of(row)["mesh.ici"] for row in result["rows"]]


def test_merge_writes_the_page_of_the_whole_sweep(slicesim, tmp_path):
    whole, merged = tmp_path / "whole.html", tmp_path / "merged.html"
    slicesim("sweep", "-", "--html", whole, scenario=layouts())
    shards = [tmp_path / f"{index}.json" for index in range(2)]
    for index, shard in enumerate(shards):
        slicesim("sweep", "-", f"--shard={index}/2", "--output", shard, scenario=layouts())
    slicesim("merge", *shards, "--html", merged)
    assert merged.read_bytes() == whole.read_bytes()


def test_names_stay_text(slicesim, tmp_path):
    page = tmp_path / "page.html"
    scenario = over({"mesh.axes[0]": [AWKWARD]}, ops(compute()))
    slicesim("sweep", "-", "--html", page, scenario=scenario)
    images, cells = evaluate(page, "return [all('img').length, texts('td')];")
    assert images == 0 and yaml.safe_load(cells[1]) == AWKWARD


def test_a_sweep_in_which_nothing_runs(slicesim, tmp_path):
    page = tmp_path / "page.html"
    slicesim("sweep", "-", "--html", page, scenario=over({"mesh.ici": [3, 5]}, ops(compute())))
    assert evaluate(page, "return [texts('h1'), all('tbody tr').length];") == [
        ["No variant can run"], 2]


def test_the_page_cannot_take_the_place_of_the_rows(slicesim, tmp_path):
    both = ["--output", tmp_path / "rows", "--html", tmp_path / "rows"]
    assert "two outputs" in slicesim("sweep", "-", *both, scenario=layouts(), code=2).stderr
    assert "two outputs" in slicesim("merge", "shard.json", *both, code=2).stderr
