"""Replays the fuzzers' seeds, among them every input on which a fuzzer once failed."""
import subprocess

import pytest

from conftest import PROGRAM, ROOT


@pytest.mark.parametrize("folder", sorted(ROOT.glob("test/fuzz/seeds/*")),
                         ids=lambda path: path.name)
def test_the_seeds_keep_the_fuzzers_promises(folder):
    done = subprocess.run([PROGRAM.parent / f"{folder.name}_fuzzer", *sorted(folder.iterdir())],
                          capture_output=True, text=True, errors="replace", timeout=300)
    assert done.returncode == 0, done.stderr
