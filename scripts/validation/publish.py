"""Refits, and writes the built-in files, the README's table, and the validation page's figures."""
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from built_in import write_constants, write_errors
from measurements import (FOLDER, GROUPS, ROOT, Json, in_group, median_error, refit, slicesim,
                          summary)
from plot import draw

KINDS = GROUPS | {"pairs": "The ratio of two steps", "peak_memory": "Peak memory"}
VERDICTS = {"ran": "Ran", "ran_out": "Ran out of memory"}


def table(heading: Sequence[str], lines: Iterable[Sequence[object]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(heading))]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in [heading, rule, *lines])


def headline_table(fit: Json) -> str:
    support = {entry["group"]: entry["support"] for entry in fit["left_out"]["support"]}

    def line(group: str) -> list[object]:
        unseen = in_group(fit["left_out"], group)
        sources = {row["project"] for row in unseen}
        return [KINDS[group], len(unseen), len(sources), summary(unseen),
                summary(in_group(fit["after"], group)),
                f"{support[group]['factor']:.2f}" if group in support else ""]

    return table(["Kind", "Measurements", "Sources", "Source left out", "Fitted to all",
                  "Within a factor of"], map(line, measured_kinds(fit))) + constants_line(fit)


def constants_line(fit: Json) -> str:
    fitted = [constant for constant in fit["constants"] if constant["fitted"]]
    names = {constant["name"] for constant in fitted}
    departures = sum(constant["generation"] != "all" for constant in fitted)
    return (f"\nThe fit has {len(names)} constants, and single generations depart from them in "
            f"{departures} places. Memory has none.\n")


def measured_kinds(fit: Json) -> list[str]:
    return [group for group in KINDS if in_group(fit["after"], group)]


def spread_table(fit: Json) -> str:
    def line(entry: Json) -> list[object]:
        factor = entry["support"]["factor"] + 0.005  # It is rounded, and is one row's own ratio.
        ratios = [1 + row["error"] for row in in_group(fit["left_out"], entry["group"])]
        return [GROUPS[entry["group"]], len(ratios),
                sum(1 / factor <= ratio <= factor for ratio in ratios),
                sum(ratio < 1 for ratio in ratios)]

    return table(["Kind", "Left-out predictions", "Within the factor", "Too short a time"],
                 (line(entry) for entry in fit["left_out"]["support"] if entry["group"] in GROUPS))


def ideal_table(ideal: Json) -> str:
    return table(["Kind", "Ideal model"], ([GROUPS[group], summary(rows)] for group in GROUPS
                                           if (rows := in_group(ideal, group))))


def verdicts_table(fit: Json) -> str:
    def line(group: str) -> list[object]:
        errors = [abs(row["error"]) for row in in_group(fit["after"], group)]
        return [VERDICTS[group], len(errors), errors.count(0), sum(e <= 0.05 for e in errors)]

    return table(["The real step", "Runs", "Predicted so", "Or within 5% of it"],
                 map(line, VERDICTS))


def sources_table(fit: Json) -> str:
    def line(project: str, group: str) -> list[object]:
        seen, unseen = ([row for row in in_group(fit[report], group) if row["project"] == project]
                        for report in ("after", "left_out"))
        return [project, f"`{group}`", ", ".join(sorted({row["generation"] for row in seen})),
                len(seen), f"{median_error(unseen):.1%}",
                f"{max((row['error'] for row in unseen), key=abs):+.1%}",
                f"{median_error(seen):.1%}"]

    pairs = sorted({(row["project"], row["group"]) for row in fit["after"]["rows"]},
                   key=lambda pair: (list(GROUPS).index(pair[1]), pair[0].lower()))
    return table(["Source", "Kind", "Generations", "Measurements", "Median, left out",
                  "Worst, left out", "Median, in the fit"], (line(*pair) for pair in pairs), 3)


def duration(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("us", 1e-6)
    return f"{seconds / size:.4g} {unit}"


def link(row: Json) -> str:
    return f"[{Path(row['scenario']).stem}](../scenarios/validation/{row['scenario']})"


def times_table(fit: Json, group: str) -> str:
    return table(["Scenario", "Measured", "Predicted", "Error", "Source left out"], (
        [link(seen), duration(seen["measured_seconds"]), duration(seen["predicted_seconds"]),
         f"{seen['error']:+.1%}", f"{unseen['error']:+.1%}"]
        for seen, unseen in zip(in_group(fit["after"], group), in_group(fit["left_out"], group))))


def memory_table(fit: Json, group: str, against: str) -> str:
    return table(["Scenario", against, "Predicted", "Error"], (
        [link(row),
         *(f"{row[key] / 2**30:.1f} GiB" for key in ("measured_bytes", "predicted_bytes")),
         f"{row['error']:+.1%}"] for row in in_group(fit["after"], group)))


def every_measurement(fit: Json) -> str:
    tables = {GROUPS[group]: times_table(fit, group) for group in measured_kinds(fit)
              if group in GROUPS}
    tables["Peak memory"] = memory_table(fit, "peak_memory", "Measured")
    tables["Steps that ran out of memory"] = memory_table(fit, "ran_out", "Usable")
    return "\n".join(f"## {title}\n\n{text}" for title, text in tables.items())


def fill(page: Path, tables: dict[str, str]) -> None:
    """Replaces what stands between `<!-- table: NAME -->` and `<!-- end -->`."""
    page.write_text(re.sub(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)",
                           lambda found: f"{found[1]}\n{tables[found[2]]}\n{found[3]}",
                           page.read_text(), flags=re.DOTALL))


def main() -> None:
    fit = refit()
    write_constants(fit)
    write_errors(fit)
    draw(fit["left_out"]["rows"], ROOT / "docs/validation.svg")
    ideal = slicesim("accuracy", FOLDER, "--set=hardware.model=ideal")
    tables = {"headline": headline_table(fit), "ideal": ideal_table(ideal),
              "verdicts": verdicts_table(fit), "sources": sources_table(fit),
              "spread": spread_table(fit), "measurements": every_measurement(fit)}
    for page in ("README.md", "docs/validation.md", "docs/measurements.md"):
        fill(ROOT / page, tables)


if __name__ == "__main__":
    main()
