"""Writes the errors that `run` states, and the tables and plot of docs/validation.md."""
import re
from collections.abc import Iterable, Sequence

import yaml  # type: ignore[import]

from held_out import held_out_rows
from measurements import (FOLDER, GROUPS, ROOT, Json, median_error, nine_in_ten_error, slicesim,
                          source_of)
from plot import draw

PAGE = ROOT / "docs/validation.md"
MISS = 0.12


def write_summary(report: Json) -> None:
    groups = [{key: round(value, 3) if key.endswith("error") else value
               for key, value in group.items()} for group in report["groups"]]
    (ROOT / "sim/run/data/accuracy.yaml").write_text(
        "# From slicesim accuracy scenarios/validation. scripts/validate writes this file.\n"
        + yaml.safe_dump({"groups": groups, "coverage": report["coverage"]}, sort_keys=False))


def table(heading: Sequence[str], lines: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(heading))]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in [heading, rule, *lines])


def in_group(rows: list[Json], group: str) -> list[Json]:
    return [row for row in rows if row["group"] == group]


def summary_table(*variants: list[Json]) -> str:
    def line(group: str) -> list[object]:
        parts = [in_group(rows, group) for rows in variants]
        return [GROUPS[group], len(parts[0]),
                *(f"{median_error(part):.1%}, {nine_in_ten_error(part):.1%}" for part in parts)]

    return table(["Kind", "Measurements", "Fitted to all", "Own source left out", "Ideal model"],
                 map(line, GROUPS))


def sources_table(fitted: list[Json], held_out: list[Json]) -> str:
    def line(source: str, group: str) -> list[object]:
        seen, unseen = ([row for row in in_group(rows, group) if source_of(row) == source]
                        for rows in (fitted, held_out))
        return [source, f"`{group}`", ", ".join(sorted({row["generation"] for row in seen})),
                len(seen), f"{median_error(seen):.1%}", f"{median_error(unseen):.1%}",
                f"{max((row['error'] for row in unseen), key=abs):+.1%}"]

    pairs = sorted({(source_of(row), row["group"]) for row in fitted},
                   key=lambda pair: (list(GROUPS).index(pair[1]), pair[0].lower()))
    return table(["Source", "Kind", "Generations", "Measurements", "Median, in the fit",
                  "Median, left out", "Worst, left out"], (line(*pair) for pair in pairs), 3)


def duration(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("us", 1e-6)
    return f"{seconds / size:.4g} {unit}"


def rows_table(rows: Iterable[Json], held_out: list[Json]) -> str:
    unseen = {row["scenario"]: row["error"] for row in held_out}
    return table(["Scenario", "Measured", "Predicted", "Error", "Own source left out"], (
        [f"[{(FOLDER / row['scenario']).stem}](../scenarios/validation/{row['scenario']})",
         duration(row["measured_seconds"]), duration(row["predicted_seconds"]),
         f"{row['error']:+.1%}", f"{unseen[row['scenario']]:+.1%}"] for row in rows))


def fill_page(tables: dict[str, str]) -> None:
    """Replaces what stands between `<!-- table: NAME -->` and `<!-- end -->`."""
    PAGE.write_text(re.sub(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)",
                           lambda found: f"{found[1]}\n{tables[found[2]]}\n{found[3]}",
                           PAGE.read_text(), flags=re.DOTALL))


def main() -> None:
    report = slicesim("accuracy", FOLDER)
    write_summary(report)
    rows = report["rows"]
    draw(rows, PAGE.with_suffix(".svg"))
    ideal = slicesim("accuracy", FOLDER, "--set=hardware.model=ideal")["rows"]
    held_out = held_out_rows(rows)
    fill_page({
        "summary": summary_table(rows, held_out, ideal),
        "sources": sources_table(rows, held_out),
        "misses": rows_table((row for row in rows if abs(row["error"]) > MISS), held_out),
        **{group: rows_table(in_group(rows, group), held_out) for group in GROUPS},
    })


if __name__ == "__main__":
    main()
