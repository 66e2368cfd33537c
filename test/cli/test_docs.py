"""Runs the commands that the manual shows, and compares their output with the page.

In a `console` block, a line that starts with `$ ` is a command and the lines below it are what it
prints, where `...` stands for any text. These are golden files: they catch change.
"""
import functools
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


def links_of(page):
    """The file and the anchor, or "", of each link within the project."""
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


@functools.cache
def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    assert [(target, anchor) for target, anchor in links_of(page)
            if not target.exists() or anchor and anchor not in anchors_of(target)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links_of(PAGES[0])} == set()


def finding_codes_in(source):
    """Those that open a `{code, message}`, stand in a table of caveats, or are named constants."""
    if not re.search(r"(?<!proto::)\bFinding\b|findings\.push_back|code of a finding", source):
        return []
    return re.findall(r'(?:\{\s*|\{Caveat::\w+, |char k\w+\[\] = )"([a-z_]+)"[,;]', source)


def test_one_table_lists_every_finding():
    listed = re.findall(r"^\|[^|]*\| `(\w+)` \|", (ROOT / "docs/findings.md").read_text(), re.M)
    sources = [path.read_text() for path in (ROOT / "sim").rglob("*.[ch]*") if path.is_file()]
    assert sorted(listed) == sorted({code for text in sources for code in finding_codes_in(text)})
