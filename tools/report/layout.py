"""Figures as text, and as Markdown tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Callable, NamedTuple

from results import Figures, Key

# In the order of their columns.
TARGETS = ["avx512_ifma", "avx512_fma", "avx2", "mulx", "neon", "umulh", "portable", "any"]


class Section(NamedTuple):
    """A table of a CPU's page. It is there if a figure's name starts with `prefix`."""

    prefix: str
    title: str
    text: str
    make: Callable[[Figures], str]


def digits(value: float) -> str:
    """Three significant digits, and no exponent."""
    size = abs(value)
    return f"{value:,.{0 if size >= 99.95 else 1 if size >= 9.995 else 2}f}"


def micro(nanoseconds: float) -> str:
    return digits(nanoseconds / 1000)


def times(ratio: float) -> str:
    return digits(ratio) + "\N{MULTIPLICATION SIGN}"


def heading(name: str) -> str:
    return f"{int(name):,}" if name.isdigit() else name


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """The first `labels` columns are text, and the others figures. Short rows end in empty cells."""
    rule = ["---"] * labels + ["--:"] * (len(headers) - labels)
    lines = ([*row, *[""] * (len(headers) - len(row))] for row in (headers, rule, *rows))
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def grid(
    figures: Mapping[Key, float],
    labels: Sequence[str],
    cell: Callable[[Key, float], str] = lambda _, nanoseconds: micro(nanoseconds),
) -> str:
    """The last part of a key is its column, and the rest its row."""
    rows = dict.fromkeys(key[:-1] for key in figures)
    columns = list(dict.fromkeys(key[-1] for key in figures))
    if all(column.split()[0].isdigit() for column in columns):
        columns.sort(key=lambda column: int(column.split()[0]))
    elif set(columns) <= set(TARGETS):
        columns.sort(key=TARGETS.index)

    def line(row: Key) -> list[str]:
        keys = [(*row, column) for column in columns]
        return [*map(heading, row), *(cell(key, figures[key]) if key in figures else "" for key in keys)]

    return table([*labels, *map(heading, columns)], map(line, rows), len(labels))


def beside(figures: Figures, labels: Sequence[str], reference: Callable[[Key], float]) -> str:
    """Each time, and what multiple of its reference it is."""
    return grid(figures, labels, lambda key, ns: f"{micro(ns)} ({digits(ns / reference(key))})")


def listing(figures: Figures) -> str:
    """For any figures at all."""
    return table(["Benchmark", "As stored"], [["/".join(key), digits(x)] for key, x in figures.items()])
