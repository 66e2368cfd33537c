"""Profiles as files: what is read and refused, and the commands that take them."""
import gzip
import json
import os

import pytest

from conftest import ROOT
from made_up_profiles import all_reduce, elementwise, example, product
from xprof_files import Device, Host, hlo_proto, trace, trace_events, write, xplane

RECORDED = ROOT / "test" / "data" / "xprof"
STEPS = [(product("fusion.1", 1024, 1024, 1024), 100),
         (all_reduce("psum.1", 1000, 1000, "{{0,1,2,3}}"), 50)]


def host(**keys):
    return Host([Device().run(STEPS).run(STEPS)], **keys)


def test_the_example_is_what_its_script_writes():
    assert [path.read_bytes() for path in sorted((ROOT / "examples" / "profile").iterdir())] == [
        xplane(one) for one in example()]


@pytest.mark.parametrize("file", ["examples/profile", RECORDED / "host0.trace.json.gz"])
def test_the_example_reads_as_xprof_reads_it(slicesim, file):
    """scripts/ask-xprof recorded XProf's table of ops, and its own trace of the first host."""
    table = json.loads((RECORDED / "ops.json").read_text())
    result = slicesim.json("profile", file, "v5p-32")
    executions = result["profile"]["runs"] * 16
    ours = {op["name"]: op for op in result["ops"]}
    halves = [table.pop(f"all-gather-{half}.1") for half in ("start", "done")]
    assert table.pop("while.1")["self_us"] == 0
    # XProf gives means over all runs and devices, which differ by 0.4% at most.
    for name, theirs in table.items():
        assert ours[name]["count"] * executions == theirs["count"]
        assert ours[name]["measured_seconds"] * 1e6 == pytest.approx(
            theirs["self_us"] / theirs["count"], rel=0.004)
    assert result["profile"]["step"]["exposed_collective_seconds"] * 1e6 == pytest.approx(
        sum(op["self_us"] for op in [*halves, table["all-reduce.1"]]) / executions, rel=0.004)


def flipped(data, place):
    return data[:place] + bytes([data[place] ^ 0xff]) + data[place + 1:]


REFUSED = {
    "empty": (b"", "empty"),
    "cut xplane": (xplane(host())[:-9], "cut off or corrupt at byte"),
    "cut gzip": (trace(host())[:-60], "cut off"),
    "cut JSON": (gzip.compress(gzip.decompress(trace(host()))[:-1]), "cut off"),
    "wrong checksum": (flipped(trace(host()), -6), "gzip cannot unpack"),
    "copied as text": (b"\n\xef\xbf\xbd" + xplane(host())[3:], "as if it were text"),
    "corrupt HloProto": (xplane(host(hlo_proto=b"\x0a\x7f")), "corrupt"),
    "GPU xplane": (xplane(host(plane="/device:GPU:")), "of a GPU"),
    "GPU trace": (trace(host(plane="/device:GPU:")), "of a GPU"),
    "CPU": (xplane(Host([])), "no TPU"),
    "nothing ran": (xplane(Host([Device()])), "no program ran"),
    "HLO": (b"HloModule jit_step\n", "not a profile"),
    "bomb": (gzip.compress(b'{"traceEvents": [' + b" " * (17 << 20), 1), "limit of 16 MiB"),
    "deep": (b'{"a":' + b"[" * 100_000, "corrupt"),
    "other chip": (xplane(host(device_type="TPU v6 Lite")), "captured on v6e"),
    "more devices": (xplane(Host(host().devices * 5)), "has 5 devices"),
    "other program size": (xplane(host(hlo_proto=hlo_proto(range(8)))), "for 8 devices"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_has_its_cause_and_fix(slicesim, tmp_path, case):
    contents, cause = REFUSED[case]
    (tmp_path / "file").write_bytes(contents)
    error = slicesim("profile", tmp_path / "file", "v5p-8", code=2).stderr
    assert cause in error and "to fix: " in error


def test_a_profile_in_a_bucket_is_to_be_copied_first(slicesim):
    assert "gcloud storage cp" in slicesim("profile", "gs://bucket/run", "v5p-8", code=2).stderr


def test_a_file_is_known_by_its_contents(slicesim, tmp_path):
    names_last = json.dumps({"traceEvents": trace_events(host())[::-1]}, indent=2)
    results = []
    for contents in (xplane(host()), gzip.compress(xplane(host())), trace(host()),
                     b"\n" + names_last.encode()):
        (tmp_path / "file").write_bytes(contents)
        results.append(slicesim("profile", tmp_path / "file", "v5p-8").stdout)
    assert len(set(results)) == 1


def test_a_folder_stands_for_its_newest_capture(slicesim, tmp_path):
    captures = tmp_path / "plugins" / "profile"
    write([Host([Device().run(STEPS, "jit_old")])], captures / "2026_01_09_10_00_00")
    write([host(), Host([])], captures / "2026_01_10_09_00_00")
    write([host()], captures / "2026_01_10_09_00_00", "trace.json.gz")
    profile = slicesim.json("profile", tmp_path, "v5p-8")["profile"]
    assert (profile["module"], profile["devices"]) == ("jit_step", 1)


def test_a_module_is_chosen_by_name_or_by_program(slicesim, tmp_path):
    device = Device().run(STEPS, "jit_f(1)").run(STEPS * 2, "jit_f(2)").run(STEPS * 3, "jit_g")
    write([Host([device])], tmp_path)
    chosen = [slicesim.json("profile", tmp_path, "v5p-8", *flags)["profile"]["module"]
              for flags in ((), ("--module", "jit_f"), ("--module", "jit_f(1)"))]
    assert chosen == ["jit_g", "jit_f(2)", "jit_f(1)"]
    assert "jit_g, jit_f(2), jit_f(1)" in slicesim("profile", tmp_path, "v5p-8", "--module", "f",
                                                   code=2).stderr


def test_sweeps_checks_and_pages_take_a_profile(slicesim, tmp_path):
    write([host()], tmp_path / "capture")
    scenario = tmp_path / "step.json"
    scenario.write_text(json.dumps({
        "slice": {"accelerator_type": "v5p-8"}, "workload": {"profile": {"file": "capture"}},
        "sweep": {"vary": {"hardware.ici.bandwidth": ["10GB/s", "100GB/s"]}}}))
    best = slicesim.json("sweep", scenario)["rows"][0]
    assert best["set"] == ["hardware.ici.bandwidth=100GB/s"]
    slicesim("run", scenario, "--html", tmp_path / "run.html")
    assert "psum.1" in (tmp_path / "run.html").read_text()
    assert slicesim("run", scenario, "--format", "csv").stdout.split("\n")[0].endswith(
        ",measured_seconds")
    baseline = ("--baseline", tmp_path / "baseline")
    slicesim("check", scenario, *baseline, "--update")
    write([Host([Device().run([(STEPS[0][0], 200), STEPS[1]])])], tmp_path / "capture")
    assert "fusion.1" in slicesim("check", scenario, *baseline, code=1).stdout


def test_one_capture_fits_the_constants_that_made_it(slicesim, tmp_path):
    """Its products run at 60% of v5p's 459 TFLOP/s, and the rest at 40% of its 2,765 GB/s."""
    def capture(name, sides):
        products = [product(f"fusion.{n}", n, 8192, 8192, line=n) for n in sides]
        others = [elementwise(f"scale.{n}", n, 65536, line=n) for n in sides]
        steps = [(op, op.flops / (0.6 * 459e6)) for op in products] + [
            (op, op.accessed / (0.4 * 2765e3)) for op in others]
        return write([Host([Device().run(steps)])], tmp_path / name) / "host0.xplane.pb"

    seen, unseen = capture("a", (4096, 8192, 12288, 16384)), capture("b", (6144, 20480))
    on_v5p = ("--set", "slice.accelerator_type=v5p-8")
    assert "slice.accelerator_type" in slicesim("accuracy", seen, code=2).stderr
    fitted = slicesim("calibrate", seen, *on_v5p).stdout
    scenario = tmp_path / "unseen.yaml"
    plain = f"workload: {{profile: {{file: {os.fspath(unseen)}}}}}\n"
    errors, widths = [], []
    for text in (plain, plain + fitted):
        scenario.write_text(text)
        report = slicesim.json("accuracy", scenario, *on_v5p)
        errors.append(max(abs(row["error"]) for row in report["rows"]))
        interval = slicesim.json("run", scenario, *on_v5p, "--set",
                                 "workload.profile.op=fusion.6144")["interval"]
        widths.append(interval["high_seconds"] / interval["low_seconds"])
    assert errors[0] > 0.1 and errors[1] < 0.02
    assert widths[1] < widths[0]
