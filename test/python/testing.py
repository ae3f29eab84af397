"""What the Python tests share: paths, tables of vectors, and running programs."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KEYS = ROOT / "test/data/keys"


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def edge_table(name: str) -> list[dict[str, str]]:
    return read_table(ROOT / "test/data/edge" / name)


def published_table(name: str) -> list[dict[str, str]]:
    """Skips the test if the table is absent, except in CI."""
    path = ROOT.parent / "shared/vectors/published" / name
    if not path.exists() and not os.environ.get("CI"):
        raise unittest.SkipTest(f"there is no {path}")
    return read_table(path)


def field(row: dict[str, str], column: str) -> bytes:
    return bytes.fromhex(row.get(column, "-").strip("-"))


def run(*command: object, cwd: Path) -> str:
    """The output of a program that must succeed."""
    words = [str(word) for word in command]
    result = subprocess.run(
        words, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if result.returncode != 0:
        raise AssertionError(f"{' '.join(words)} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


class FolderTestCase(unittest.TestCase):
    """Gives each test an empty folder."""

    def setUp(self) -> None:
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
