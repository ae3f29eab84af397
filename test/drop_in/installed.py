"""Installs the provider and the override library, and runs programs with and without them.

HALFSCALAR_PEER_PREFIX names another OpenSSL or libsodium than the system's, by the folder above its `lib`.
"""

import ctypes.util
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from testing import FolderTestCase, run

HERE = Path(__file__).resolve().parent
PEER_PREFIX = os.environ.get("HALFSCALAR_PEER_PREFIX")
OPENSSL = f"{PEER_PREFIX}/bin/openssl" if PEER_PREFIX else "openssl"


def peer_library(name: str) -> str:
    path = Path(f"{PEER_PREFIX}/lib/lib{name}.so")
    return str(path if path.exists() else ctypes.util.find_library(name))


class Outcome(NamedTuple):
    status: int
    output: str
    errors: str

    def count(self, name: str) -> int:
        """From the one line that HALFSCALAR_STATS prints."""
        (number,) = re.findall(rf"^halfscalar \w+:.* {name}=(\d+)", self.errors, re.M)
        return int(number)


class InstalledTestCase(FolderTestCase):
    prefix: Path
    override: Path
    with_provider: dict[str, str]

    @classmethod
    def setUpClass(cls) -> None:
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        cls.prefix = Path(temporary.name)
        for component in ("override", "provider"):
            options = "--component", component, "--prefix", cls.prefix
            run(os.environ["CMAKE"], "--install", os.environ["HALFSCALAR_BUILD"], *options, cwd=cls.prefix)
        (cls.override,) = cls.prefix.rglob("libhalfscalar_override.so")
        cls.with_provider = {
            "OPENSSL_CONF": str(cls.prefix / "share/halfscalar/openssl.cnf"),
            "OPENSSL_MODULES": str(cls.override.parent / "ossl-modules"),
        }

    def environment(self, variables: dict[str, str]) -> dict[str, str]:
        return {**os.environ, "HALFSCALAR_STATS": "1", "OPENSSL_CONF": os.devnull, **variables}

    def attempt(self, variables: dict[str, str], *command: object) -> Outcome:
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.folder,
            env=self.environment(variables),
            input="",
            capture_output=True,
            text=True,
            timeout=300,
        )
        return Outcome(result.returncode, result.stdout, result.stderr)

    def succeed(self, variables: dict[str, str], *command: object) -> Outcome:
        outcome = self.attempt(variables, *command)
        self.assertEqual(outcome.status, 0, f"{command}\n{outcome.output}{outcome.errors}")
        return outcome

    def compare(self, variables: dict[str, str], script: str, *arguments: str) -> tuple[list[Any], Outcome]:
        """Runs a script that prints a list in JSON, which the variables must not change."""
        theirs, ours = (
            self.succeed(v, sys.executable, "-B", HERE / script, *arguments) for v in ({}, variables)
        )
        self.assertEqual(theirs.errors, "")
        expected, results = json.loads(theirs.output), json.loads(ours.output)
        self.assertEqual(len(results), len(expected))
        self.assertEqual([pair for pair in zip(results, expected) if pair[0] != pair[1]][:5], [])
        return results, ours

    def exports(self, library: Path) -> list[str]:
        return run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library, cwd=HERE).split()
