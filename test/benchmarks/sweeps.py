"""Times sweeps against their targets, and prints a Markdown table."""
import contextlib
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("SLICESIM_PROGRAM", HERE.parents[1] / "build" / "slicesim"))


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float  # Of all its processes.
    megabytes: float  # Of its largest process.


def sweep(scenario: str, jobs: int, output: Path, runs: int = 3) -> Cost:
    """The quickest of `runs`, since other work on the machine only adds time."""
    report = output.with_suffix(".cost")
    costs = []
    for _ in range(runs):
        subprocess.run(["time", "-o", report, "-f", "%e %U %S %M", PROGRAM, "sweep",
                        HERE / scenario, f"--jobs={jobs}", "--output", output], check=True)
        wall, user, system, kibibytes = map(float, report.read_text().split())
        costs.append(Cost(wall, user + system, kibibytes * 1024 / 1e6))
    return min(costs, key=lambda cost: cost.wall_seconds)


def worker_growth(output: Path) -> tuple[float, float]:
    """The megabytes of a lone worker's heap after a quarter of 20,000 rows, and at their end."""
    samples = []
    with subprocess.Popen([PROGRAM, "sweep", HERE / "sweep_sizes.yaml", "--jobs=1", "--shard=0/5",
                           "--output", output]) as parent:
        children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children")
        while parent.poll() is None:
            with contextlib.suppress(OSError):  # Either process may end at any moment.
                for worker in children.read_text().split():
                    status = Path(f"/proc/{worker}/status").read_text()
                    samples += [int(kibibytes) * 1024 / 1e6
                                for kibibytes in re.findall(r"RssAnon:\s+(\d+)", status)]
            time.sleep(0.05)
    return max(samples[:len(samples) // 4]), max(samples)


def simulated(table: Path) -> int:
    with table.open(newline="") as rows:
        return sum(row["status"] in ("ok", "out_of_memory") for row in csv.DictReader(rows))


def figures(folder: Path) -> Iterator[tuple[str, str, str, bool]]:
    """The work, its figure, its target, and whether that holds."""
    table = folder / "rows.csv"
    cost = sweep("sweep_layouts.yaml", 1, table)
    rate = simulated(table) / cost.cpu_seconds
    yield (f"{simulated(table)} layouts of Llama 3.1 70B on 256 chips",
           f"{rate:,.0f} a second of CPU time", "1,000 or more", rate >= 1000)

    one, two = (sweep("sweep_shapes.yaml", jobs, table) for jobs in (1, 2))
    yield (f"Every shape and split on 4 x v5p-1024, {simulated(table)} layouts, 2 jobs",
           f"{two.wall_seconds:.1f} s ({two.cpu_seconds:.1f} s of CPU time)", "Under 10 s",
           two.wall_seconds < 10)
    speedup = one.wall_seconds / two.wall_seconds
    yield "The same against 1 job", f"{speedup:.2f} times as fast", "1.7 or more", speedup >= 1.7

    cost = sweep("sweep_sizes.yaml", 2, folder / "rows.json", runs=1)
    yield ("100,000 variants of one collective, to JSON, 2 jobs",
           f"{cost.megabytes:.0f} MB, {cost.wall_seconds:.0f} s ({cost.cpu_seconds:.0f} s of CPU "
           "time)", "Under 500 MB", cost.megabytes < 500)

    early, late = worker_growth(table)
    yield ("One worker's memory over 20,000 of them",
           f"{early:.1f} MB after a quarter, {late:.1f} MB at the end", "Within 1 MB",
           late - early < 1)


def main() -> int:
    missed = False
    print("| Sweep | Figure | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for work, figure, target, holds in figures(Path(folder)):
            missed |= not holds
            print(f"| {work} | {figure} | {target}{'' if holds else ', missed'} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
