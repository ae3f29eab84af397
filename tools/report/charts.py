"""Draws the overview in docs/charts, and each CPU's charts in build/report. Usage: charts.py ROOT"""

from __future__ import annotations

import sys
from pathlib import Path

import matplotlib
from layout import heading, times
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter
from race_tables import HEADLINE, is_ours, title_of, tracks
from report import DATA, REPORT, charts_of
from results import Figures, Results, read_all

OURS = "#0b5cad"
TRACK_COLOURS = [OURS, "#7db3e8", "#999999", "#2e9153", "#8e5bb5", "#8c564b", "#e08a1e", "#f2c788"]
PEER_COLOURS = ["#e08a1e", "#c23b3b", "#2e9153", "#8e5bb5", "#8c564b", "#d667b0", "#a8a818"]
QUANTITIES = {"race-size": "Signatures a call", "race-bad": "Bad entries of 1,024"}


def overview(cpus: list[Results]) -> Figure:
    on = tracks(cpus)
    # Each bar needs the height of its label.
    figure = Figure(figsize=(8.5, 1.5 + 0.15 * len(HEADLINE) * max(len(on), 3)), layout="constrained")
    axes = figure.subplots()
    for place, track in enumerate(on):
        height = 0.85 / len(on)
        found = {row: heat for row, work in enumerate(HEADLINE) if (heat := track.heat(*work))}
        bars = axes.barh(
            [row + (place - (len(on) - 1) / 2) * height for row in found],
            [heat.lead() for heat in found.values()],
            0.92 * height,
            color=TRACK_COLOURS[place % len(TRACK_COLOURS)],
            label=f"{track.title()}, at {track.results.note('Commit', 'race')}",
        )
        labels = [f"{times(heat.lead())} {heat.peer_name.split()[0]}" for heat in found.values()]
        axes.bar_label(bars, labels, padding=4, size=7.5)
    axes.axvline(1, color="#444444", linestyle=":")
    axes.set_yticks(range(len(HEADLINE)), [title_of(*work).replace(", ", ",\n", 1) for work in HEADLINE])
    axes.invert_yaxis()
    axes.margins(x=0.2, y=0.02)
    axes.set_title("Speed as a multiple of the fastest peer's, on one core", loc="left", weight="bold")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def draw_lines(axes: Axes, figures: Figures, peers: list[str]) -> None:
    """Dashed lines are verifiers that never combine equations."""
    columns = sorted({column for _, column in figures}, key=int)
    for name in figures.heads():
        points = figures.under(name)
        axes.plot(
            [columns.index(column) for (column,) in points],
            [ns / 1000 for ns in points.values()],
            "-" if "batch" in name else "--",
            color=OURS if is_ours(name) else PEER_COLOURS[peers.index(name) % len(PEER_COLOURS)],
            linewidth=2.4 if is_ours(name) else 1.3,
            label=name,
        )
    axes.set_xticks(range(len(columns)), map(heading, columns))
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y", alpha=0.25)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, fontsize=8.5)


def sweep(cpu: Results, prefix: str) -> Figure:
    """A panel for each target that has peers, or failing those for each target."""
    figures = cpu.figures.under(prefix)
    targets = (
        list(dict.fromkeys(target for target, name, _ in figures if not is_ours(name))) or figures.heads()
    )
    peers = sorted({name for _, name, _ in figures if not is_ours(name)})
    figure = Figure(figsize=(8.5, 3.2 * len(targets)), layout="constrained")
    for (axes,), target in zip(figure.subplots(len(targets), squeeze=False), targets):
        draw_lines(axes, figures.under(target), peers)
        axes.set(xlabel=QUANTITIES[prefix], ylabel="µs per signature")
        axes.set_title(f"Ed25519 on {cpu.title}, {target}", loc="left", weight="bold")
    return figure


def write_charts(root: Path) -> None:
    # Text stays text, and equal results give equal files.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "halfscalar", "font.size": 9.5})
    matplotlib.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    cpus = read_all(root / DATA)
    charts = {
        f"{REPORT}/{file}": sweep(cpu, prefix) for cpu in cpus for prefix, file in charts_of(cpu).items()
    }
    for file, figure in {"docs/charts/overview.svg": overview(cpus), **charts}.items():
        figure.savefig(root / file, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    write_charts(Path(sys.argv[1]))
