"""Turns saved benchmark results into tables and charts. bench/run calls it.

In a page, what stands between the lines <!-- table: NAME --> and <!-- end --> is replaced.
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

import library_tables
import paper_tables
import race_tables
from charts import write_charts
from results import Results

SUITES = {"library": library_tables.TABLES, "paper": paper_tables.TABLES, "peers": race_tables.TABLES}
PAGES = ["README.md", "docs/performance.md", "docs/paper.md"]
MARKED = re.compile(r"^<!-- table: (\S+) -->\n.*?^<!-- end -->$", re.MULTILINE | re.DOTALL)


def tables_of(suite: str, results: Results) -> dict[str, str]:
    return {name: make(results) for name, make in SUITES[suite].items()}


def fill(page: Path, tables: dict[str, str]) -> None:
    def replacement(match: re.Match[str]) -> str:
        name = match[1]
        if not any(name in suite for suite in SUITES.values()):
            sys.exit(f"{page}: there is no table named {name}")
        return f"<!-- table: {name} -->\n\n{tables[name]}\n\n<!-- end -->" if name in tables else match[0]

    before = page.read_text(encoding="utf-8")
    after = MARKED.sub(replacement, before)
    if after != before:
        page.write_text(after, encoding="utf-8")


def write(folder: Path, root: Path) -> None:
    tables: dict[str, str] = {}
    for suite in SUITES:
        path = folder / f"{suite}.tsv"
        if not path.exists():
            print(f"Skipped: the tables of {suite}. Run ./dev bench {suite} first.", file=sys.stderr)
            continue
        results = Results.read(path)
        tables |= tables_of(suite, results)
        if suite == "peers":
            write_charts(results, root / "docs/charts")
    if not tables:
        sys.exit("There are no saved results.")
    for page in PAGES:
        if (root / page).exists():
            fill(root / page, tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the folder of saved results")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--show", choices=SUITES, help="print the tables of a suite")
    action.add_argument("--write", type=Path, metavar="ROOT", help="update the pages of this source tree")
    arguments = parser.parse_args()
    if arguments.write:
        write(arguments.results, arguments.write)
        return
    results = Results.read(arguments.results / f"{arguments.show}.tsv")
    for name, text in tables_of(arguments.show, results).items():
        print(f"## {name}\n\n{text}\n")
    print("docs/performance.md and docs/paper.md give the units, and say what each table means.")


if __name__ == "__main__":
    main()
