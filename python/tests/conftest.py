"""Points the tests, and the processes that they start, at this checkout's package and program."""
import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "python" / "src"))
os.environ.setdefault("SLICESIM_PROGRAM", str(ROOT / "build" / "slicesim"))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def two_computes():
    """Takes 3 ms."""
    return {
        "slice": {"accelerator_type": "v5p-8"},
        "workload": {"ops": [{"op": "compute", "time": "1ms"}, {"op": "compute", "time": "2ms"}]},
    }
