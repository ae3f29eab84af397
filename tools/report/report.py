"""Stores benchmark results, and writes the pages from what is stored. bench/run calls it.

Each data file docs/results/CPU.tsv gets a page in build/report with all its tables. In the docs, what stands
between the lines <!-- table: NAME --> and <!-- end --> is replaced. A table of one CPU is marked "NAME CPU".
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path
from typing import Callable

import library_tables
import paper_tables
import race_tables
import routes
from layout import Section, listing, table
from results import Figures, ReportError, Results, Run, UnmeasuredError, read_all, store

DATA = "docs/results"
REPORT = "build/report"
PAGES = ["README.md", "docs/key-cache.md", "docs/performance.md", "docs/paper.md"]
MARKED = re.compile(r"^<!-- table: (\S+)(?: (\S+))? -->\n.*?^<!-- end -->$", re.MULTILINE | re.DOTALL)
SECTIONS = [*race_tables.SECTIONS, *library_tables.SECTIONS, *paper_tables.SECTIONS]
# Figures that serve other tables.
SUPPORTING = ["baseline", "profile-products"]


def machines(cpus: list[Results]) -> str:
    rows = [
        [f"[{cpu.title}](results/{cpu.path.name})", cpu.cpu, cpu.note("Commit"), cpu.note("Compiler")]
        for cpu in cpus
    ]
    return table(["All figures", "CPU", "Commit", "Compiler"], rows, 4)


OF_ALL_CPUS: dict[str, Callable[[list[Results]], str]] = {
    "expected": race_tables.expected,
    "machines": machines,
}
OF_ONE_RACE: dict[str, Callable[[Results], str]] = {
    "summary": race_tables.summary,
    "headline": race_tables.headline,
}
OF_ONE_CPU: dict[str, Callable[[Figures], str]] = {
    "break-even": library_tables.break_even,
    "combiner-gain": library_tables.combiner_gain,
    "cache": library_tables.cache,
    "costs": library_tables.costs,
    "hashes": library_tables.hashes,
    "shares": library_tables.shares,
    **{section.prefix: section.make for section in paper_tables.SECTIONS},
}


def sections_of(figures: Figures) -> list[tuple[Section, str]]:
    """Every figure is shown: as stored, if it has no table or its table lacks a figure to compare it with."""

    def under(prefix: str) -> Figures:
        return figures.under(*prefix.split("/"))

    def text(section: Section) -> str:
        try:
            return f"{section.text}\n\n{section.make(figures)}"
        except UnmeasuredError:
            return listing(under(section.prefix))

    known = [section.prefix.split("/") for section in SECTIONS] + [[name] for name in SUPPORTING]
    others = Figures(
        (key, value) for key, value in figures.items() if not any(list(key[: len(k)]) == k for k in known)
    )
    shown = [(section, text(section)) for section in SECTIONS if under(section.prefix)]
    return shown + ([(Section("", "Other benchmarks", "", listing), listing(others))] if others else [])


def charts_of(cpu: Results) -> dict[str, str]:
    """The file of each sweep that has a chart."""
    swept = [prefix for prefix in ("race-size", "race-bad") if cpu.figures.under(prefix)]
    return {prefix: f"{cpu.path.stem}-{prefix}.svg" for prefix in swept}


def page_of(cpu: Results) -> str:
    parts = [
        f"# Results: {cpu.title}",
        f"`./dev bench report` writes this page from {DATA}/{cpu.path.name}, the figures of "
        f"{cpu.cpu}.\n"
        "Times are microseconds per signature, unless a table says otherwise. A figure marked "
        "\N{MULTIPLICATION SIGN} is a speed, and a bare\n"
        "one in brackets is a ratio of times. docs/performance.md has the method.",
    ]
    for run, notes in cpu.notes.items():
        if len(cpu.notes) > 1:
            measured = dict.fromkeys(key[0] for key, number in cpu.run_of.items() if number == run)
            parts.append(f"Run {run} has figures in: {', '.join(measured)}.")
        parts.append("\n".join(f"- {key}: {text}" for key, text in notes))
    for section, text in sections_of(cpu.figures):
        parts += [f"## {section.title}", text]
        if chart := charts_of(cpu).get(section.prefix):
            parts.append(f"![{section.title}]({chart})")
    return "\n\n".join(parts) + "\n"


def filled(page: Path, cpus: list[Results]) -> str:
    def replacement(match: re.Match[str]) -> str:
        name, stem = match[1], match[2]
        cpu = next((cpu for cpu in cpus if cpu.path.stem == stem), None)
        try:
            if stem is None and name in OF_ALL_CPUS:
                text = OF_ALL_CPUS[name](cpus)
            elif cpu is not None and name in OF_ONE_RACE:
                text = OF_ONE_RACE[name](cpu)
            elif cpu is not None and name in OF_ONE_CPU:
                text = OF_ONE_CPU[name](cpu.figures)
            else:
                raise ReportError(f"{page}: no table or no data file for {match[0].splitlines()[0]}")
        except UnmeasuredError as error:
            raise ReportError(f"{page}: the table {name} needs the figure {error}") from error
        return f"{match[0].splitlines()[0]}\n\n{text}\n\n<!-- end -->"

    return MARKED.sub(replacement, page.read_text(encoding="utf-8"))


def pages(root: Path) -> dict[Path, str]:
    """What each page should hold."""
    cpus = read_all(root / DATA)
    if not cpus:
        raise ReportError(f"There are no results in {root / DATA}.")
    own = {root / REPORT / f"{cpu.path.stem}.md": page_of(cpu) for cpu in cpus}
    own[root / routes.HEADER] = routes.header(cpus)
    return own | {root / page: filled(root / page, cpus) for page in PAGES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the source tree")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--store", type=Path, nargs="+", metavar="PIECE", help="store and print one run")
    action.add_argument("--write", action="store_true", help="update the pages")
    arguments = parser.parse_args()
    if arguments.write:
        for path, text in pages(arguments.root).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            # An equal header must keep its date, or everything would be compiled again.
            if not path.exists() or path.read_text(encoding="utf-8") != text:
                path.write_text(text, encoding="utf-8")
        return
    run = Run.of_pieces(arguments.store)
    results = store(run, arguments.root / DATA)
    for section, text in sections_of(run.figures):
        print(f"## {section.title}\n\n{text}\n")
    print(f"Times are µs per signature, unless a table says otherwise. They are stored in {results.path}.")


if __name__ == "__main__":
    try:
        main()
    except (ReportError, OSError) as error:
        sys.exit(str(error))
