"""The charts of the race."""

from __future__ import annotations

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter
from race_tables import by_size, heats, is_ours, libsodium
from results import Key, Results, heading, micro, times

OURS, OURS_IN_ONE_LANE, PEER, BASELINE = "#0b5cad", "#7db3e8", "#e08a1e", "#777777"
PEER_COLOURS = ["#e08a1e", "#c23b3b", "#2e9153", "#8e5bb5", "#8c564b", "#d667b0", "#a8a818"]


def overview(results: Results) -> Figure:
    baseline = libsodium(results)
    figure = Figure(figsize=(8.5, 4.8), layout="constrained")
    axes = figure.subplots()
    all_heats = heats(results)
    for row, heat in enumerate(all_heats):
        bars = [
            (heat.ours, OURS, "halfscalar", ""),
            (heat.ours_in_one_lane, OURS_IN_ONE_LANE, "halfscalar without AVX-512", ""),
            (heat.peer, PEER, "fastest peer, built for this CPU", f", {heat.peer_name}"),
        ]
        for place, (ns, colour, label, name) in enumerate(bars):
            if ns is not None:
                legend = label if row == 0 else None
                bar = axes.barh(row + (place - 1) * 0.27, baseline / ns, 0.25, color=colour, label=legend)
                axes.bar_label(bar, [f"{times(baseline / ns)} ({micro(ns)} µs{name})"], padding=4, size=8.5)
    axes.axvline(1, color=BASELINE, linestyle=":", label=f"libsodium ({micro(baseline)} µs)")
    axes.set_yticks(range(len(all_heats)), [heat.work.replace(", ", ",\n") for heat in all_heats])
    axes.invert_yaxis()
    axes.margins(x=0.2, y=0.02)
    axes.set_xlabel("Speed as a multiple of libsodium's (time per signature)")
    axes.set_title("Ed25519 verification on one core", loc="left", weight="bold")
    axes.legend(loc="upper right", frameon=False)
    return figure


def draw_line(axes: Axes, name: str, points: dict[str, float], columns: list[str], colour: str) -> None:
    style = "--" if "verify_each" in name or name.startswith("ed25519-simd") else "-"
    axes.plot(
        [columns.index(column) for column in points],
        [ns / 1000 for ns in points.values()],
        style,
        color=colour,
        linewidth=2.4 if is_ours(name) else 1.3,
        marker="o",
        markersize=3,
        label=name,
    )


def sweep(results: Results, figures: dict[Key, float], title: str, quantity: str) -> Figure:
    """Dashed lines are verifiers that never combine equations."""
    figure = Figure(figsize=(8.5, 4.2), layout="constrained")
    axes = figure.subplots()
    columns = sorted({column for _, column in figures}, key=int)
    names = [name for name in dict.fromkeys(name for name, _ in figures) if not name.endswith("portable")]
    peers = sorted(name for name in names if not is_ours(name))
    for name in sorted(names, key=lambda name: not is_ours(name)):
        if is_ours(name):
            colour = OURS if name.endswith("avx512_ifma") else OURS_IN_ONE_LANE
        else:
            colour = PEER_COLOURS[peers.index(name) % len(PEER_COLOURS)]
        draw_line(axes, name, {key[1]: ns for key, ns in figures.items() if key[0] == name}, columns, colour)
    axes.axhline(libsodium(results) / 1000, color=BASELINE, linestyle=":", label="libsodium")
    axes.set_xticks(range(len(columns)), map(heading, columns))
    axes.set_yscale("log")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(axis="y", alpha=0.25)
    axes.set(xlabel=quantity, ylabel="µs per signature")
    axes.set_title(title, loc="left", weight="bold")
    figure.legend(loc="outside right center", frameon=False, fontsize=8.5)
    return figure


def write_charts(results: Results, folder: Path, suffix: str = "svg") -> None:
    # Text stays text, and equal results give equal files.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "halfscalar", "font.size": 9.5})
    matplotlib.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    charts = {
        "overview": overview(results),
        "batch-size": sweep(
            results, by_size(results, "each", "batch"), "Valid signatures", "Signatures a call"
        ),
        "bad-entries": sweep(
            results, results.under("race-bad"), "Finding every culprit", "Bad entries of 1,024"
        ),
    }
    folder.mkdir(exist_ok=True)
    for name, figure in charts.items():
        figure.savefig(folder / f"{name}.{suffix}", metadata={"Date": None, "Creator": None})
