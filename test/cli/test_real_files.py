"""Files as people save them, files past a limit, and outputs that cannot be written."""
import os
import resource
import subprocess

import pytest

from conftest import PROGRAM, ROOT

MAIN = ROOT / "scenarios/multislice_all_reduce.yaml"
SLICE = "slice: {accelerator_type: v5p-8}\n"
OP = "{op: compute, time: 1ms}"
WORK = f"workload: {{ops: {OP}}}\n"


def run(*arguments, limits=None, stdout=subprocess.PIPE):
    """`limits` maps resources to what the program may use of them."""
    def set_limits():
        for which, most in (limits or {}).items():
            resource.setrlimit(which, (most, most))
    return subprocess.run([PROGRAM, *arguments], preexec_fn=set_limits, stdout=stdout,
                          stderr=subprocess.PIPE, text=True, timeout=300)


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr_cr_lf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "utf8_bom": lambda text: text.encode("utf-8-sig"),
    "utf16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no_last_newline": lambda text: text.rstrip().encode(),
    "document_marks": lambda text: f"---\n{text}...\n".encode(),
    "latin1_comment": lambda text: f"# café\n{text}".encode("latin-1"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_the_way_of_saving_changes_nothing(slicesim, tmp_path, form):
    path = tmp_path / "my résumé (1).yaml"
    path.write_bytes(SAVED_AS[form](MAIN.read_text()))
    assert slicesim.json("run", path) == slicesim.json("run", MAIN)


# In UTF-16 the first three have the bytes of CR, of LF and of both, and the fourth has a zero byte.
NAMES = ["\u4e0d\u540c", "\u4e0a", "\u0d0a\u0a0d", "\u4e00", "\U0001f600",
         "Zu et al.,\u00a02024", "table:\u00a03 -\u00a0left"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_survives(slicesim, tmp_path, encoding, line_end):
    ops = "".join(f"  - op: compute\n    time: 1ms\n    name: {name}\n" for name in NAMES)
    path = tmp_path / "names.yaml"
    path.write_text(f"\ufeff{SLICE}workload:\n  ops:\n{ops}", encoding=encoding, newline=line_end)
    assert [op["name"] for op in slicesim.json("run", path)["ops"]] == NAMES


def test_the_escapes_for_a_no_break_space_and_a_next_line_are_read(slicesim):
    """YAML 1.2, section 5.7. In UTF-8, the two letters end in the bytes A0 and 85 as well."""
    scenario = SLICE + WORK.replace("time", r'name: "à\_Å\N\_.", time')
    assert slicesim.json("run", "-", scenario=scenario)["ops"][0]["name"] == "à\xa0Å\x85\xa0."


@pytest.mark.parametrize("encoding, error", [
    ("latin-1", ":2: this value is not valid UTF-8"),
    ("utf-16-le", ": this is not text in UTF-8, or in UTF-16 with a byte-order mark")])
def test_an_encoding_is_never_guessed(slicesim, tmp_path, encoding, error):
    path = tmp_path / "names.yaml"
    path.write_text(SLICE + WORK.replace("time", "name: café, time"), encoding=encoding)
    assert error in slicesim("run", path, code=2).stderr


@pytest.mark.parametrize("old, new, error", [
    ("# A", "```yaml\n# A", ":1: this is a Markdown code fence"),
    ("node_count: 4", "node_count:\u00a04", ":4: this line has a no-break space"),
    ("  node_count", "\u00a0\u00a0node_count", ":4: this line has a no-break space"),
    ("accelerator_type: ", "accelerator_type:\u00a0", ":3: this line has a no-break space"),
    ("[data, fsdp]", "[data,\u00a0fsdp]", "this line has a no-break space"),
    ("- ", "-\u00a0", "this line has a no-break space"),
    ("v5p-128\n", "v5p\u00a0128\n", "it has a no-break space"),
])
def test_what_pasting_leaves_behind_is_named(slicesim, old, new, error):
    assert error in slicesim("run", "-", scenario=MAIN.read_text().replace(old, new), code=2).stderr


@pytest.mark.parametrize("old, new, error", [
    ("  node_count", "\tnode_count", ":4: this line is indented with a tab"),
    ("accelerator_type: ", "accelerator_type:", ":3: this key is not followed by a colon and a"),
    ("accelerator_type: ", "accelerator_type = ", ":3: this key is not followed by a colon and a"),
    ("  node_count", "<<<<<<< HEAD\n  node_count", ":4: this is the mark of a merge conflict"),
    ("v5p-128\n", '"C:\\Users"\n', ":3: within double quotes, a backslash"),
    ("v5p-128\n", "v5p\u2013128\n", "it has an en dash (U+2013)"),
    ("v5p-128\n", "\u201cv5p-128\u201d\n", "it has a curly quote"),
    ("node_count", "\u200bnode_count", "it has a zero-width space"),
    ("  node_count", "node_count", "move it under slice"),
    ("[1, 64]", "1, 64", "square brackets"),
    ("[1, 64]", "1x64", "square brackets"),
    ("axes: [data, fsdp]", "axes: ('data', 'fsdp')", "square brackets"),
])
def test_a_slip_of_typing_is_named(slicesim, old, new, error):
    assert error in slicesim("run", "-", scenario=MAIN.read_text().replace(old, new), code=2).stderr


@pytest.mark.parametrize("quote", "\"'")
@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
def test_an_open_quote_does_not_swallow_the_ops_below(slicesim, quote, end):
    scenario = (f"{SLICE}workload:\n  ops:\n    - op: compute\n      time: 1ms\n"
                f"      name: {quote}first\n    - {OP}{end}")
    assert ":6: a quote is opened" in slicesim("run", "-", scenario=scenario, code=2).stderr


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_an_open_quote_is_refused_in_utf16_too(slicesim, tmp_path, encoding):
    path = tmp_path / "job.yaml"
    path.write_text(f"\ufeff{SLICE}{WORK}mesh:\n  axes: 'data\n", encoding=encoding)
    assert "a quote is opened" in slicesim("run", path, code=2).stderr


def test_json_may_spell_a_character_as_a_pair_of_escapes(slicesim):
    name = "\U0001f600 is not \\ud83d\\ude00"
    scenario = {"slice": {"accelerator_type": "v5p-8"},
                "workload": {"ops": [{"op": "compute", "time": "1ms", "name": name}]}}
    assert slicesim.json("run", "-", scenario=scenario)["ops"][0]["name"] == name


def test_a_comma_in_a_number_is_named_within_braces_too(slicesim):
    scenario = SLICE + "workload: {ops: {op: all_reduce, size: 1,024}}"
    assert "a comma ends a value" in slicesim("run", "-", scenario=scenario, code=2).stderr


def test_a_dump_needs_its_line_breaks_of_whatever_kind(slicesim, tmp_path):
    command = ["run", "scenarios/compiled_train_step.yaml"]
    dump, path = (ROOT / "examples/train_step.hlo").read_bytes(), tmp_path / "step.hlo"
    other = [*command, "--set", f"workload.hlo.file={path}"]
    path.write_bytes(dump.replace(b"\n", b"\r"))
    assert slicesim.json(*other) == slicesim.json(*command)
    path.write_bytes(b"HloModule m\nENTRY e {\n  a = f32[] parameter(0), sharding={replicated}"
                     b" b = f32[] negate(a)\n}\n")
    assert "expected a line break" in slicesim(*other, code=2).stderr


def alias_bomb():
    """Ten levels of ten: 10^10 values in 500 bytes."""
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 10)}]" for n in range(10)]
    return "\n".join(lines)


def items(entry, count):
    return f"[{', '.join([entry] * count)}]"


PAST_THE_LIMIT = {
    "16 MiB": lambda: SLICE + WORK + "#" * 2**24,
    "64 levels": lambda: "slice: " + "[" * 100_000,
    "2,000,000 values": alias_bomb,
    "1e-30 to 1e30": lambda: SLICE + "workload: {ops: {op: all_reduce, size: 1e31}}",
    "32,768 chips": lambda: "slice: {generation: v5p, topology: 4000x4000x4000}\n" + WORK,
    "1,048,576 chips": lambda: "slice: {accelerator_type: v5p-8, node_count: 1e9}\n" + WORK,
    "32 axes": lambda: SLICE + WORK + f"mesh: {{axes: {list(range(33))}, ici: {[4] + [1] * 32}}}",
    "1,000 faults": lambda: SLICE + WORK + "faults: " + items("{kind: host_down, host: 0}", 1001),
    "100,000 ops": lambda: SLICE + f"workload: {{ops: [&a {OP}{', *a' * 100_000}]}}",
    "10,000,000 executions": lambda: SLICE + f"workload: {{repeat: 2e9, ops: {OP}}}",
    "100,000": lambda: SLICE + "workload: {train: {model: llama2-7b, sequence_length: 2048, "
                               "per_device_batch: 1, accumulation_steps: 1e6}}",
}


@pytest.mark.parametrize("limit", PAST_THE_LIMIT)
def test_a_refusal_names_the_limit_that_the_manual_states(tmp_path, limit):
    path = tmp_path / "large.yaml"
    path.write_text(PAST_THE_LIMIT[limit]())
    # It is refused before the work begins: doing that would take far more memory than this.
    done = run("run", path, limits={resource.RLIMIT_AS: 2**30})
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(str(path)) and "to fix: " in done.stderr
    assert f"limit of {limit}" in done.stderr
    assert f"| {limit} |" in (ROOT / "docs/scenarios.md").read_text()


@pytest.mark.parametrize("entry", ["[", "1,"])
def test_millions_of_values_in_brackets_are_refused_unparsed(tmp_path, entry):
    path = tmp_path / "large.json"
    path.write_text("[" + entry * 7_000_000)
    done = run("run", path, limits={resource.RLIMIT_AS: 2**29})
    assert done.returncode == 2 and ": the file is past the limit of 2,000,000" in done.stderr


def test_a_dump_past_the_limit_is_refused_unread(tmp_path):
    (tmp_path / "job.yaml").write_text(SLICE + "workload: {hlo: {file: large.hlo}}")
    with open(tmp_path / "large.hlo", "wb") as sparse:
        sparse.truncate(2**30 + 1)
    done = run("run", tmp_path / "job.yaml", limits={resource.RLIMIT_AS: 2**30})
    assert done.returncode == 2 and "limit of 1 GiB" in done.stderr


def test_an_input_without_end_is_refused(slicesim):
    assert "limit of 16 MiB" in slicesim("run", "/dev/zero", code=2).stderr


@pytest.mark.parametrize("path, cause", [("scenarios", "Is a directory"),
                                         ("missing.yaml", "No such file"),
                                         ("/dev/null", "empty"),
                                         ("docs/run.png", "to fix: ")])
def test_what_is_no_scenario_is_refused(slicesim, path, cause):
    error = slicesim("run", path, code=2).stderr
    assert error.startswith(path) and cause in error


WRITERS = {
    "run": ["run", MAIN, "--output"],
    "trace": ["run", MAIN, "--trace"],
    "html": ["run", MAIN, "--html"],
    "describe": ["describe", "v5p-128", "--output"],
    "time": ["time", "all_reduce", "1GiB", "v5p-128", "--output"],
    "sweep": ["sweep", ROOT / "scenarios/sweep_shapes.yaml", "--output"],
}


@pytest.mark.parametrize("flags, cause", [(["--html", "--trace"], "--html: a file name is missing"),
                                          (["--trace", ""], "--trace: a file name is missing"),
                                          (["--output", "run.html"], "give a page to --html")])
def test_a_slip_in_naming_an_output_is_refused(slicesim, flags, cause):
    assert cause in slicesim("run", MAIN, *flags, code=2).stderr


def check_failure(done, name, cause):
    assert done.returncode == 4
    assert str(name) in done.stderr and f"cannot write it: {cause}\n  to fix: " in done.stderr


@pytest.mark.parametrize("writer", WRITERS)
def test_a_write_that_stops_half_way_leaves_the_earlier_file_whole(tmp_path, writer):
    path = tmp_path / "earlier"
    path.write_text("yesterday's result")
    done = run(*WRITERS[writer], path, limits={resource.RLIMIT_FSIZE: 100})
    check_failure(done, path, "File too large")
    assert path.read_text() == "yesterday's result"
    assert list(tmp_path.glob("*.tmp")) == []


@pytest.mark.parametrize("writer", WRITERS)
def test_a_path_that_cannot_be_written(tmp_path, writer):
    (tmp_path / "file").touch()
    for path, cause in [(tmp_path / "missing/out", "No such file or directory"),
                        (tmp_path / "file/out", "Not a directory"),
                        ("/dev/full", "No space left on device")]:
        check_failure(run(*WRITERS[writer], path), path, cause)
    folder = run(*WRITERS[writer], tmp_path)
    assert folder.returncode != 0 and folder.stderr.startswith(f"{tmp_path}: ")


@pytest.mark.parametrize("arguments", [["run", MAIN], WRITERS["sweep"][:-1], ["--help"]],
                         ids=lambda arguments: arguments[0])
def test_standard_output_that_is_full_or_closed(arguments):
    with open("/dev/full", "w") as full:
        check_failure(run(*arguments, stdout=full), "standard output", "No space left on device")
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as closed:
        check_failure(run(*arguments, stdout=closed), "standard output", "Broken pipe")


def test_bad_input_leaves_the_earlier_file_whole(slicesim, tmp_path):
    path = tmp_path / "earlier"
    path.write_text("yesterday's result")
    slicesim("run", MAIN, "--set", "mesh.ici=[3,5]", "--output", path, code=2)
    assert path.read_text() == "yesterday's result"


def test_an_output_does_not_replace_the_scenario(slicesim, tmp_path):
    path = tmp_path / "job.yaml"
    path.write_text(MAIN.read_text())
    for flag in ("--output", "--trace", "--html"):
        assert "replace the input" in slicesim("run", path, flag, path, code=2).stderr
    for command in ("describe", "sweep", "import-maxtext"):
        assert "replace the input" in slicesim(command, path, "--output", path, code=2).stderr
    assert path.read_text() == MAIN.read_text()


def test_a_link_and_the_permissions_of_its_file_stay(slicesim, tmp_path):
    file, link = tmp_path / "result", tmp_path / "latest"
    file.touch(mode=0o600)
    link.symlink_to(file)
    slicesim("run", MAIN, "--output", link)
    assert link.is_symlink() and file.stat().st_mode & 0o777 == 0o600
    assert file.read_text() == slicesim("run", MAIN).stdout
