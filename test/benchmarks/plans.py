"""Times `plan` over all machines against its targets, and prints a Markdown table."""
import json
import os
import resource
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(os.environ.get("SLICESIM_PROGRAM",
                              Path(__file__).resolve().parents[2] / "build" / "slicesim"))
# The model, its tokens and sequence length, and the most seconds of CPU time.
QUESTIONS = [("qwen3-32b", "2T", 8192, 10), ("deepseek3-671b", "14.8T", 4096, 30)]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    missed = False
    print("| Plan | Bounded | Simulated | CPU time | At most |\n|---|---|---|---|---|")
    for model, tokens, length, target in QUESTIONS:
        before = cpu_seconds_of_children()
        answer = json.loads(subprocess.check_output(
            [PROGRAM, "plan", model, f"--tokens={tokens}", f"--sequence-length={length}",
             "--format=json"]))
        seconds = cpu_seconds_of_children() - before
        holds = seconds <= target and len(answer["plans"]) > 0
        missed |= not holds
        print(f"| {model}, {tokens} tokens in sequences of {length:,} | {answer['bounded']:,} | "
              f"{answer['simulated']:,} | {seconds:.1f} s | {target} s"
              f"{'' if holds else ', missed'} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
