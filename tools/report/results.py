"""The saved results of one suite, and how they are laid out as a Markdown table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from tabulate import tabulate

Key = tuple[str, ...]


@dataclass
class Results:
    """A figure is in nanoseconds per input, or is a count. Its key is its name, cut at the slashes."""

    figures: dict[Key, float] = field(default_factory=dict)
    notes: list[tuple[str, str]] = field(default_factory=list)

    @staticmethod
    def read(path: Path) -> Results:
        results = Results()
        for line in path.read_text(encoding="utf-8").splitlines():
            unit, name, value = line.split("\t")
            if unit == "note":
                results.notes.append((name, value))
            else:
                results.figures[tuple(name.split("/"))] = float(value)
        return results

    def __getitem__(self, key: Key) -> float:
        return self.figures[key]

    def under(self, *prefix: str) -> dict[Key, float]:
        """The figures whose keys start with the prefix, by the rest of their keys."""
        size = len(prefix)
        return {key[size:]: value for key, value in self.figures.items() if key[:size] == prefix}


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
    """The first `labels` columns are text, and the others figures."""
    body = list(rows)
    if not body:
        return "Not measured on this machine."
    alignment = ["left"] * labels + ["right"] * (len(headers) - labels)
    return tabulate(body, headers, tablefmt="pipe", colalign=alignment, disable_numparse=True)


def grid(
    figures: dict[Key, float],
    labels: Sequence[str],
    cell: Callable[[Key, float], str] = lambda _, nanoseconds: micro(nanoseconds),
) -> str:
    """The last part of a key is its column, and the rest its row."""
    rows = dict.fromkeys(key[:-1] for key in figures)
    columns = list(dict.fromkeys(key[-1] for key in figures))
    if all(column.isdigit() for column in columns):
        columns.sort(key=int)

    def line(row: Key) -> list[str]:
        keys = [(*row, column) for column in columns]
        return [*map(heading, row), *(cell(key, figures[key]) if key in figures else "" for key in keys)]

    return table([*labels, *map(heading, columns)], map(line, rows), len(labels))


def setup(results: Results, keys: Sequence[str] = ("CPU", "Compiler", "halfscalar", "Method")) -> str:
    return "\n".join(f"- {key}: {value}" for key, value in results.notes if key in keys)
