"""Runs the commands that the manual shows, and compares their output with the page.

In a `console` block, a line that starts with `$ ` is a command and the lines below it are what it
prints, where `...` stands for any text. These are golden files: they catch change.
"""
import os
import re
import shutil
import subprocess

import pytest

from conftest import PROGRAM, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands_of(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for entry in re.split(r"^\$ ", block, flags=re.M)[1:]:
            yield re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", entry).groups()


def shows(shown, printed):
    first, *pieces = (re.sub(" +", " ", piece) for piece in re.split(r"\n?\.\.\.\n?", shown))
    printed = re.sub(" +", " ", printed)
    if not pieces:
        return printed == first
    position = len(first)
    for piece in pieces[:-1]:
        position = printed.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return printed.startswith(first) and printed[position:].endswith(pieces[-1])


@pytest.mark.parametrize("page", [page for page in PAGES if any(commands_of(page))],
                         ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page, tmp_path):
    for folder in ("scenarios", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    environment = {**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    for command, shown in commands_of(page):
        printed = subprocess.run(["bash", "-c", command], cwd=tmp_path, env=environment, text=True,
                                 stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        assert shows(shown, printed), f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
