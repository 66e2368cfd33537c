"""Times whole runs of the program against their targets, and prints Markdown tables.

Arguments select the rows whose names contain one of them.
"""
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import large_profile
import workloads
from hlo_dump import write_dump

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SLICESIM_PROGRAM", ROOT / "build" / "slicesim"))
BAD_INPUT = 2  # The exit code.


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float
    output: str
    refused: bool


def measure(command: list[str], folder: Path, runs: int, may_refuse: bool = False) -> Usage:
    """The best of `runs`, since other work on the machine only adds time."""
    report = folder / "usage"
    usages = []
    for _ in range(runs):
        # GNU time reports the child's own peak; a child forked from Python would inherit Python's.
        output = subprocess.run(["time", "-qo", report, "-f", "%M", "bash", "-c",
                                 'TIMEFORMAT="%3U %3S"; time "$@"', "-", *command],
                                capture_output=True, text=True, cwd=folder)
        refused = may_refuse and output.returncode == BAD_INPUT
        if not refused:
            output.check_returncode()
        seconds = sum(map(float, output.stderr.splitlines()[-1].split()))
        usages.append(Usage(seconds, int(report.read_text()) * 1024 / 1e6, output.stdout, refused))
    return min(usages, key=lambda usage: usage.seconds)


class Bench:
    def __init__(self, folder: Path, wanted: list[str]) -> None:
        self.folder = folder
        self.wanted = wanted
        self.missed = False

    def wants(self, name: str) -> bool:
        return not self.wanted or any(part in name for part in self.wanted)

    def run(self, scenario: workloads.Scenario, *flags: str, runs: int = 5,
            may_refuse: bool = False) -> Usage:
        (self.folder / "scenario.json").write_text(json.dumps(scenario))
        return measure([str(PROGRAM), "run", "scenario.json", *flags], self.folder, runs,
                       may_refuse)

    def print_row(self, name: str, figures: str, target: str, holds: bool) -> None:
        self.missed |= not holds
        print(f"| {name} | {figures} | {target}{'' if holds else ', missed'} |", flush=True)

    def at_most(self, name: str, scenario: workloads.Scenario, seconds: float,
                megabytes: float | None = None, may_refuse: bool = False) -> None:
        if not self.wants(name):
            return
        used = self.run(scenario, may_refuse=may_refuse)
        verdict = ", refused" if used.refused else ""
        self.print_row(name, f"{used.seconds:.3f} s, {used.megabytes:.0f} MB{verdict}",
                       f"{seconds:g} s" + (f", {megabytes:,g} MB" if megabytes else ""),
                       used.seconds <= seconds and used.megabytes <= (megabytes or used.megabytes))

    def scales(self, name: str, small: workloads.Scenario, large: workloads.Scenario,
               times: float = 12) -> None:
        if not self.wants(name):
            return
        before, after = self.run(small), self.run(large)
        time, memory = after.seconds / before.seconds, after.megabytes / before.megabytes
        self.print_row(name, f"{time:.1f} times the time, {memory:.1f} times the memory",
                       f"{times:g} times", max(time, memory) <= times)


def check_targets(bench: Bench) -> None:
    one, mixed = workloads.one_collective, workloads.mixed
    print("\n| Work | CPU time, peak memory | At most |\n|---|---|---|")
    for op in ("all_reduce", "all_to_all"):
        bench.at_most(f"One {op} on v5p-12288", one("v5p-12288", op), 0.08, 80)
    bench.at_most("500 mixed collectives on 3 x v5p-12288", mixed("v5p-12288", 3, 500), 0.3, 150)
    bench.at_most("500 mixed collectives on 199 x v5e-256", mixed("v5e-256", 199, 500), 0.5, 250)
    bench.scales("10 times the ops: 5,000 on 3 x v5p-12288", mixed("v5p-12288", 3, 500),
                 mixed("v5p-12288", 3, 5000))
    bench.scales("10 times the slices: 200 x v5e-256", mixed("v5e-256", 20, 500),
                 mixed("v5e-256", 200, 500))
    bench.scales("10,000 overlapping gradient buckets against 1,000", workloads.buckets(1000),
                 workloads.buckets(10_000), 15)
    bench.scales("DeepSeek-V3 on 512 chips with 10 links that die in turn, against none",
                 workloads.deepseek(0), workloads.deepseek(10), 20)
    bench.at_most("An all-reduce on 2x16384", workloads.all_reduce_on(workloads.LONG_THIN_SLICE),
                  5, 2000, may_refuse=True)
    bench.at_most("`breadth_first` on an open 32x32x32",
                  workloads.all_reduce_on(workloads.OPEN_CUBE, algorithm="breadth_first"), 10,
                  may_refuse=True)
    bench.at_most("Llama 3.1 405B step on 3 x v5p-12288", workloads.llama_405b(3), 0.3, 200)
    bench.at_most("That step on v5p-12288 with a slow chip and a slow link",
                  workloads.llama_405b(1) | {"faults": workloads.POD_FAULTS}, 1)
    bench.at_most("All-to-all on v5p-1024 with a failed switch",
                  one("v5p-1024", "all_to_all") | {"faults": workloads.FAILED_SWITCH}, 2)
    bench.at_most("90-day job on 3 x v5p-12288", workloads.llama_405b(3) | workloads.LONG_JOB, 1)
    bench.at_most("Serving 18,000 requests at 5 a second on v6e-4",
                  workloads.served(18_000), 1, 200)
    bench.scales("Serving 10 times the requests", workloads.served(18_000),
                 workloads.served(180_000))
    if bench.wants(name := "100 MB of HLO"):
        write_dump(bench.folder / "large.hlo", 100)
        bench.at_most(name, workloads.compiled("large.hlo"), 5, 1000)
    for name, write in (("A profile of 500 MB as .xplane.pb", large_profile.write_xplane),
                        ("A profile of 500 MB as JSON, gzipped", large_profile.write_trace)):
        if bench.wants(name):
            write(bench.folder / "profile", 500)
            bench.at_most(name, workloads.profiled("profile"), 10, 1000)


def compare_with_smpi(bench: Bench) -> None:
    """The same one-way ring all-reduce of 32 MiB on 8x8x8 chips, by each means."""
    ring = workloads.one_collective("v5p-1024", "all_reduce", algorithm="ring", size="32MiB")
    ring |= workloads.PEER
    usages = {f"`--detail {detail}`": bench.run(ring, "--detail", detail, "--format", "json",
                                                runs=1 if detail == "links" else 5)
              for detail in ("folded", "chips", "links")}
    times = {name: json.loads(usage.output)["total_seconds"] for name, usage in usages.items()}
    (bench.folder / "hosts").write_text("".join(f"chip{chip}\n" for chip in range(512)))
    usages["SMPI"] = measure(
        ["smpirun", "-np", "512", "-platform", str(ROOT / "test/benchmarks/smpi/torus.xml"),
         "-hostfile", "hosts", "--cfg=network/model:CM02",
         str(PROGRAM.parent / "libsmpi_ring_all_reduce.so")],
        bench.folder, runs=1)
    times["SMPI"] = float(usages["SMPI"].output)
    print("\n| Ring all-reduce on 512 chips | Answer | CPU time | Against folded |")
    print("|---|---|---|---|")
    for name, usage in usages.items():
        print(f"| {name} | {times[name] * 1e3:.3f} ms | {usage.seconds:.3f} s | "
              f"{usage.seconds / usages['`--detail folded`'].seconds:,.1f} times |")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), sys.argv[1:])
        check_targets(bench)
        if bench.wants("SMPI"):
            compare_with_smpi(bench)
        return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())
