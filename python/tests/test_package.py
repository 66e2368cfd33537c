"""run, describe, run_compiled and their errors."""
import json
import os
import pickle
import shutil
import subprocess
import sys
from datetime import timedelta
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace

import numpy
import pytest
import slicesim
import yaml


def command_line(*arguments):
    return subprocess.run([os.environ["SLICESIM_PROGRAM"], *arguments], capture_output=True,
                          text=True)


def test_a_dict_and_a_path_give_what_the_command_prints(two_computes, tmp_path, monkeypatch):
    two_computes["workload"]["ops"][0]["name"] = "größer 🚀 \"$HOME\""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "-odd name.yaml"
    path.write_text(json.dumps(two_computes, ensure_ascii=False))
    printed = json.loads(command_line("run", path, "--format", "json").stdout)
    assert slicesim.run(two_computes) == slicesim.run(path) == slicesim.run(path.name) == printed
    assert printed["total_seconds"] == pytest.approx(3e-3)


@pytest.mark.parametrize("settings", [
    {"workload.repeat": numpy.int64(2), "mesh": {"axes": ("a", "b"), "ici": numpy.array([2, 2])}},
    ["workload.repeat=2"],
    "workload.repeat=2",
])
def test_settings_replace_keys(two_computes, settings):
    result = slicesim.run(two_computes, set=settings, detail="chips")
    assert result["total_seconds"] == pytest.approx(6e-3)
    assert result["engine"]["chip_actors"] == 4


def test_describe_takes_a_type_or_a_scenario(two_computes):
    assert slicesim.describe("v5p-128")["system"]["chips"] == 64
    assert len(slicesim.describe(two_computes, devices=True)["mesh"]["devices"]) == 4


def test_an_error_has_the_programs_message(tmp_path):
    path = tmp_path / "typo.yaml"
    path.write_text("slice:\n  acelerator_type: v5p-8\n")
    with pytest.raises(slicesim.BadInput) as raised:
        slicesim.run(path)
    assert str(raised.value) == command_line("run", path).stderr.rstrip()
    assert "typo.yaml:2" in str(pickle.loads(pickle.dumps(raised.value)))


def test_a_job_that_cannot_finish_has_an_exception_of_its_own():
    with pytest.raises(slicesim.CannotFinish, match="host"):
        slicesim.run({"slice": {"accelerator_type": "v5p-16"},
                      "workload": {"ops": [{"op": "all_reduce", "size": "1MB"}]},
                      "faults": [{"kind": "host_down", "host": 1}]})


def test_a_result_is_a_dict_that_a_notebook_shows_as_its_page(two_computes, tmp_path):
    two_computes["workload"]["ops"][0]["name"] = '"></iframe><script>'
    path = tmp_path / "two.yaml"
    path.write_text(json.dumps(two_computes))
    command_line("run", path, "--html", tmp_path / "page.html")
    result = slicesim.run(path)
    assert isinstance(result, dict) and json.loads(json.dumps(result)) == result

    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(result._repr_html_())
    assert tags == [("iframe", (tmp_path / "page.html").read_text())]


def test_a_result_is_stored_as_a_plain_dict(two_computes):
    result = slicesim.run(two_computes)
    opened = pickle.loads(pickle.dumps(result))
    assert type(opened) is dict and opened == result
    for dump in (yaml.dump, yaml.safe_dump):
        assert dump([result]) == dump([dict(result)])


def test_a_missing_program_says_how_to_find_it(two_computes, tmp_path, monkeypatch):
    monkeypatch.setenv("SLICESIM_PROGRAM", str(tmp_path / "absent"))
    with pytest.raises(slicesim.Error, match="set SLICESIM_PROGRAM"):
        slicesim.run(two_computes)


def test_run_compiled_is_the_scenario_that_names_the_dump(root):
    compiled = SimpleNamespace(as_text=(root / "examples" / "train_step.hlo").read_text)
    mesh = SimpleNamespace(shape={"data": 2, "fsdp": 8})
    result = slicesim.run_compiled(compiled, mesh, "v5p-16", dcn={"data": 2})
    assert result["ops"] == slicesim.run(root / "scenarios" / "compiled_train_step.yaml")["ops"]
    with pytest.raises(slicesim.BadInput, match="divides"):
        slicesim.run_compiled(compiled, mesh, "v5p-16", dcn={"data": 3})
    with pytest.raises(slicesim.BadInput, match="16 devices"):
        slicesim.run_compiled(compiled, mesh, "v5p-128")
    with pytest.raises(slicesim.BadInput, match=r"^compiled.as_text\(\) was compiled for 16"):
        slicesim.run_compiled(compiled, SimpleNamespace(shape={"data": 4}), "v5p-8")


def test_pip_installs_a_typed_package_of_the_programs_version(root, tmp_path):
    source, site = shutil.copytree(root / "python", tmp_path / "source"), tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation",
                    "--target", site, source], check=True, capture_output=True)
    script = "import slicesim; print(slicesim.describe('v5p-8')['slicesim_version'])"
    version = subprocess.check_output([sys.executable, "-c", script], cwd=site, text=True).strip()
    assert (site / f"slicesim-{version}.dist-info").is_dir()
    assert (site / "slicesim" / "py.typed").is_file()


def test_compare_takes_dicts_and_paths_alike(two_computes, tmp_path):
    faulty = {**two_computes, "faults": [{"kind": "slow_chip", "chip": [0], "factor": 0.5}]}
    path = tmp_path / "faulty.json"
    path.write_text(json.dumps(faulty))
    # Half the speed doubles the 3 ms of compute.
    for a in faulty, path:
        (cause,) = slicesim.compare(a, two_computes)["causes"]
        assert (cause["name"], cause["seconds"]) == ("slow chip", pytest.approx(-3e-3))
    assert slicesim.compare(path, set={"faults": []})["b_seconds"] == pytest.approx(3e-3)


def test_a_plans_scenario_is_one_for_run():
    answer = slicesim.plan("qwen3-0.6b", tokens=1e9, sequence_length=2048, global_batch=32,
                           machines="v6e-8", max_slices=1, within=timedelta(days=2),
                           prices={"v6e": 1.5})
    (plan,) = answer["plans"]
    assert slicesim.run(plan["scenario"])["job"]["usd"] == plan["usd"]
    assert plan["usd"] == pytest.approx(plan["seconds"] / 3600 * 8 * 1.5)
    assert answer["within_seconds"] == 2 * 86_400


def test_profile_takes_a_path_and_a_what_if():
    folder = Path(__file__).resolve().parents[2] / "examples" / "profile"
    plain = slicesim.profile(folder, "v5p-32")
    slowed = slicesim.profile(folder, "v5p-32", module="jit_step",
                              set={"hardware.ici.bandwidth": "10GB/s"})
    assert slowed["profile"]["measured_seconds"] == plain["profile"]["measured_seconds"]
    assert slowed["total_seconds"] > plain["total_seconds"]


def test_a_plan_and_a_comparison_show_their_pages_too(two_computes):
    for answer in (slicesim.compare(two_computes), slicesim.compare(two_computes, two_computes)):
        assert "showComparison(" in answer.page and answer._repr_html_().startswith("<iframe")
    answer = slicesim.plan("qwen3-0.6b", tokens=1e9, sequence_length=2048, machines="v6e-4")
    assert answer["recommended"]["machine"] in answer.page
