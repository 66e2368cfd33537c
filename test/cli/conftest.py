"""Fixtures for tests that drive the built program from the repository's root."""
import json
import os
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SLICESIM_PROGRAM", ROOT / "build" / "slicesim"))


class Slicesim:
    root = ROOT
    program = PROGRAM
    # Round, made-up figures, so that no change of catalogue or calibration can move a test.
    round_hardware = {
        "model": "ideal",
        "ici": {"bandwidth": "100GB/s", "latency": "1us"},
        "dcn": {"bandwidth_per_host": "25GB/s", "latency": 0},
    }

    def __call__(self, *arguments, scenario=None, code=0):
        """Runs the program and checks its exit code or codes. `scenario` is its standard input."""
        text = json.dumps(scenario) if isinstance(scenario, dict) else scenario or ""
        done = subprocess.run([PROGRAM, *map(str, arguments)], input=text, capture_output=True,
                              text=True, cwd=ROOT, timeout=300)
        codes = code if isinstance(code, tuple) else (code,)
        assert done.returncode in codes, done.stderr + done.stdout[:2000]
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--format", "json", **options).stdout)


@pytest.fixture(scope="session")
def slicesim():
    return Slicesim()


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with closing(Browser(tmp_path_factory.mktemp("chromium"))) as chromium:
        yield chromium


@pytest.fixture
def page(slicesim, browser, tmp_path):
    """Runs a command with `--html`, opens its page in `browser`, and returns its JSON."""
    def write(*arguments, width=1280, **options):
        path = tmp_path / "page.html"
        result = slicesim.json(*arguments, "--html", path, **options)
        assert path.stat().st_size < 5_000_000
        browser.open(path, width)
        return result
    return write
