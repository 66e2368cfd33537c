"""Draws predicted against measured times."""
from pathlib import Path

import matplotlib  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]

from measurements import GROUPS, Json

# A title, the half-width of the band, and the groups.
PANELS = [("Collectives and kernels", 0.3, ("ici", "dcn", "compute")),
          ("Training steps", 0.1, ("dense", "moe_or_8_bit", "untuned"))]
STYLES = [{"color": "#0072b2", "marker": "o"}, {"color": "#d55e00", "marker": "^"},
          {"color": "#009e73", "marker": "x"}]


def draw(rows: list[Json], path: Path) -> None:
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    for axes, (title, band, groups) in zip(figure.subplots(1, 2), PANELS):
        times = [row["measured_seconds"] for row in rows if row["group"] in groups]
        ends = [min(times) / 1.5, max(times) * 1.5]
        axes.fill_between(ends, [end * (1 - band) for end in ends],
                          [end * (1 + band) for end in ends], color="0.88",
                          label=f"Within {band:.0%}")
        axes.plot(ends, ends, color="0.4", linewidth=0.6)
        for group, style in zip(groups, STYLES):
            members = [row for row in rows if row["group"] == group]
            axes.scatter([row["measured_seconds"] for row in members],
                         [row["predicted_seconds"] for row in members], s=14, label=GROUPS[group],
                         **style)
        axes.set(title=title, xlabel="Measured (s)", ylabel="Predicted, source left out (s)",
                 xscale="log", yscale="log", xlim=ends, ylim=ends)
        axes.legend(loc="upper left", frameon=False)
    # The same rows give the same bytes.
    with matplotlib.rc_context({"svg.hashsalt": "slicesim"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
