"""Checks the two tables of docs/reading.md against the headers, and against the code of the call itself."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from layers import Tree

HEADER = "ed25519/ed25519.hpp"
CALL = f"""#include <{HEADER}>
using namespace halfscalar;
Verdict call(Bytes bytes) {{ return Ed25519::verify(bytes, bytes, bytes); }}
"""
PATTERN = re.compile(r"`(\w+/[\w/.*]+)`")
SOURCE_FILE = re.compile(r'^\s*\.file\s+\d+\s+(?:"([^"]*)"\s+)?"([^"]+)"', re.M)


def patterns_under(heading: str, page: str) -> list[str]:
    """The paths in the table of that section, as they are included. A * stands for any text."""
    section = page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    found = [path for line in section.splitlines() if line.startswith("|") for path in PATTERN.findall(line)]
    return [path if path == HEADER else f"halfscalar/{path}" for path in found]


def files_with_code(folder: Path) -> set[str]:
    """The headers in the call's table of lines. Without the optimiser, that is all that the call can run."""
    command = [os.environ.get("CXX", "c++"), "-std=c++20", "-O0", "-g1", "-I.", "-S", "-o-", "-xc++", "-"]
    assembly = subprocess.check_output(command, cwd=folder, input=CALL, text=True)
    return {os.path.normpath(Path(parent, name)) for parent, name in SOURCE_FILE.findall(assembly)}


def faults(folder: Path, page: str) -> Iterator[str]:
    reached = Tree(folder).reached_from([HEADER])
    read: set[str] = set()
    skipped: set[str] = set()
    for heading, listed in (("What to read", read), ("What to skip", skipped)):
        for pattern in patterns_under(heading, page):
            matches = {header for header in reached if fnmatchcase(header, pattern)}
            if not matches:
                yield f"{pattern}: is listed, but {HEADER} does not reach it"
            listed |= matches
    yield from (f"{header}: is in neither table" for header in sorted(reached - read - skipped))
    yield from (f"{header}: is in both tables" for header in sorted(read & skipped))
    running = files_with_code(folder) & reached
    if not running:
        yield "the compiler names no header in the call's table of lines"
    yield from (f"{header}: has code in the call, so it must be read" for header in sorted(running - read))


def main(folder: str, page: str) -> int:
    found = [f"{page}: {fault}" for fault in faults(Path(folder), Path(page).read_text("utf-8"))]
    print("\n".join(found) or f"{page} is true")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
