"""Rewrites the generated files. With --check, only names those that are out of date."""
import json
import sys
from pathlib import Path

from json_schema import scenario_schema
from protos import read_protos
from tables import result_tables, scenario_tables

ROOT = Path(__file__).resolve().parents[2]
MARK = "<!-- scripts/references writes the rest of this page from the protos. -->\n"


def with_preface(page: str, tables: str) -> str:
    preface, _ = (ROOT / page).read_text(encoding="utf-8").split(MARK)
    return f"{preface}{MARK}\n{tables}"


def main() -> None:
    messages = read_protos(ROOT)
    files = {
        "proto/scenario.schema.json": json.dumps(scenario_schema(messages), indent=1) + "\n",
        "docs/scenarios.md": with_preface("docs/scenarios.md", scenario_tables(messages)),
        "docs/results.md": with_preface("docs/results.md", result_tables(messages)),
    }
    stale = [name for name, text in files.items() if (ROOT / name).read_bytes() != text.encode()]
    if stale and sys.argv[1:] == ["--check"]:
        sys.exit(f"out of date: {', '.join(stale)}\n  to fix: run scripts/references")
    for name in stale:
        (ROOT / name).write_bytes(files[name].encode())


if __name__ == "__main__":
    main()
