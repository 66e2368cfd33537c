"""`plan --html` and `compare --html`, as Chromium draws them."""
import pytest
from studies import compute, ops
from test_pages import AWKWARD

PLAN = ["plan", "llama2-7b", "--tokens=10B", "--sequence-length=2048", "--global-batch=64",
        "--machine=v5p-32", "--machine=v5p-64", "--max-slices=1"]


def test_plans_are_plotted_and_each_opens_to_its_launch(page, browser):
    answer = page(*PLAN, width=400)
    plans = answer["plans"]
    assert browser.texts("h1")[0].startswith(f"Rent {answer['recommended']['machine']} for")
    assert browser.texts(".row .badge") == ["recommended"]
    assert browser.spills() == browser.overprints() == []
    assert any("LIBTPU_INIT_ARGS" in note for note in browser.texts("p.note"))
    browser.type(".plot", "ArrowRight", "Enter")  # The first point is the fastest plan.
    fastest = min([*plans, answer["recommended"]], key=lambda plan: plan["seconds"])
    assert browser.texts(".details pre")[-2:] == [fastest["launch"], fastest["scenario_yaml"]]
    assert browser("return column('a chip for an hour');") == [
        f"${answer['prices'][0]['usd_per_chip_hour']:.2f}"]


def test_even_ticks_of_time_share_a_unit(page, browser):
    page("compare", "scenarios/train_7b.yaml")
    assert browser("""const {marks, label} = scaleOf({format: time}, [43200, 259200], 0, 400);
        return marks.map((mark) => label(mark).replace(/\\s/, ' '));""") == [
        "0.5 d", "1 d", "1.5 d", "2 d", "2.5 d", "3 d"]


def test_a_deadline_that_no_plan_meets(page, browser):
    answer = page(*PLAN, "--within=1min")
    assert f"the nearest is {answer['nearest']['machine']}" in browser.texts("h1")[0]
    assert browser.texts("header p") == [answer["verdict"]]


def test_the_causes_lead_from_a_to_b(page, browser):
    scenario = ops(compute("10ms", name=AWKWARD), {"op": "all_reduce", "size": "100MB"})
    comparison = page("compare", "-", "--set=workload.ops[0].time=4ms",
                      "--set=workload.ops[1].size=200MB", scenario=scenario, width=400)
    saved, lost = comparison["causes"]
    assert browser("return texts('td.title', section('Why'));") == [
        saved["name"], lost["name"], "total"]
    assert browser("return column('B − A');")[0] == "−6 ms"
    first, second, total = browser("""return all('.span', section('Why')).map(
        ({style}) => [parseFloat(style.left), parseFloat(style.width)]);""")
    regained = 100 * lost["seconds"] / 6e-3
    assert [*first, *second, *total] == pytest.approx(
        [0, 100, 0, regained, regained, 100 - regained], abs=0.01)
    assert browser("return column('key');") == ["workload.ops[0].time", "workload.ops[1].size"]
    assert AWKWARD in browser.texts("td") and browser.texts("img") == browser.spills() == []


def test_the_columns_of_a_and_b_add_up(page, browser):
    page("compare", "-", "--set=workload.ops[0].time=4ms", scenario=ops(
        compute("10ms"), {"op": "all_reduce", "size": "1GB"}))
    assert browser("return texts('td.title', section('Why'));") == [
        "compute", "the same in both", "total"]
    for side in "AB":
        cells = browser(f"return column('{side}');")[:3]  # The inputs' table follows.
        *parts, total = (float(cell.removesuffix("ms")) for cell in cells)
        assert sum(parts) == pytest.approx(total, rel=0.01)


def test_a_run_against_itself(page, browser):
    page("compare", "scenarios/train_7b.yaml")
    assert browser.texts("h2") == [
        "Inputs that differ", "Where the time goes", "Memory of a device"]


def test_the_page_cannot_take_the_place_of_the_answer(slicesim, tmp_path):
    both = ["--output", tmp_path / "answer", "--html", tmp_path / "answer"]
    for command in (PLAN, ["compare", "scenarios/train_7b.yaml"]):
        assert "two outputs" in slicesim(*command, *both, code=2).stderr


def test_the_causes_of_unequal_steps_are_for_equal_tokens(page, browser):
    comparison = page("compare", "scenarios/train_7b.yaml",
                      "--set=workload.train.per_device_batch=1")
    names = browser("return texts('td.title', section('Why'));")
    assert names == [cause["name"] for cause in comparison["equal_work_causes"]] + ["total"]
    # A quarter of the batch shares the same update and traffic among fewer tokens.
    assert browser("return column('B − A');")[len(names) - 1].startswith("+")


def test_figures_round_as_in_the_text_and_parts_share_a_unit(page, browser):
    """Python rounds as printf does. v6e can use 31.25 GiB."""
    page("compare", "scenarios/train_7b.yaml")
    figures = [31.25, 31.75, 0.3125, 1.125, 1.005, 100.5, -31.25, 0]
    assert browser(f"return {figures}.map(number);") == [f"{each:.3g}" for each in figures]
    assert browser("return [2 ** 22, 2 ** 24].map(inUnitOfPeak(2 ** 30));") == [
        "0.00391\xa0GiB", "0.0156\xa0GiB"]
