"""Refits, and prints each error in the fit and with its source left out. It writes nothing.

Arguments, if any, are the scenarios to fit in place of scenarios/validation.
"""
import sys
from pathlib import Path

from built_in import value_of
from measurements import Json, in_group, refit, summary


def print_errors(fit: Json, group: str) -> None:
    print(f"\n{group}\n  fitted left out")
    for seen, unseen in zip(in_group(fit["after"], group), in_group(fit["left_out"], group)):
        if seen["error"] or not group.startswith("ran"):
            names = " / ".join(Path(seen[key]).stem for key in ("scenario", "versus")
                               if key in seen)
            print(f"{seen['error']:+8.1%} {unseen['error']:+8.1%}  {names}")


def print_constants(fit: Json) -> None:
    values: dict[str, list[str]] = {}
    for constant in fit["constants"]:
        if constant["fitted"]:
            values.setdefault(constant["name"], []).append(
                f"{constant['generation']} {value_of(constant)}")
    print("", *(f"{name:<29}{', '.join(each)}" for name, each in values.items()), sep="\n")


def main() -> None:
    fit = refit(*sys.argv[1:])
    groups = [entry["group"] for entry in fit["after"]["groups"]]
    for group in groups:
        print_errors(fit, group)
    print_constants(fit)
    factors = {entry["group"]: entry["support"]["factor"] for entry in fit["left_out"]["support"]}
    print(f"\n{'median, 9 in 10':<16}{'fitted':>16}{'left out':>16}  high / low")
    for group in groups:
        seen, unseen = (summary(in_group(fit[report], group)) for report in ("after", "left_out"))
        width = f"{factors[group] ** 2:12.2f}" if group in factors else ""
        print(f"{group:<16}{seen:>16}{unseen:>16}{width}")


if __name__ == "__main__":
    main()
