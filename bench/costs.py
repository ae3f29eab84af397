"""Measures what the library costs a program: compile time, size, the first call and a Debug build.

Usage: costs.py COMPILER COMPILED_LIBRARY. Prints a piece for tools/report.
"""

from __future__ import annotations

import csv
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
STARTS = 60
RELEASE, DEBUG, COMPILED = "-O2 -DNDEBUG", "-O0 -g", "-DHALFSCALAR_COMPILED"


class Scheme(NamedTuple):
    verifier: str
    header: str
    # Of test/data/edge. Its first row is a valid signature.
    table: str


class Program(NamedTuple):
    name: str
    flags: str
    scheme: Scheme = Scheme("Ed25519", "ed25519/ed25519.hpp", "ed25519.tsv")


ED448 = Scheme("Ed448", "ed448/ed448.hpp", "ed448.tsv")
P256 = Scheme(
    "Verifier<halfscalar::Ecdsa<halfscalar::NistP256,halfscalar::Prehashed>>", "ecdsa/p256.hpp", "ecdsa.tsv"
)
PROGRAMS = [
    Program("Ed25519", RELEASE),
    Program("Ed448", RELEASE, ED448),
    Program("ECDSA P-256", RELEASE, P256),
    Program("Ed25519 with prepared keys and bulk calls", f"{RELEASE} -DEVERY_CALL"),
    Program("Ed25519 without vectors", f"{RELEASE} -DHALFSCALAR_NO_AVX2 -DHALFSCALAR_NO_AVX512"),
    Program("Ed25519, `HALFSCALAR_SMALL_CODE`", f"{RELEASE} -DHALFSCALAR_SMALL_CODE"),
    Program("Ed25519, Debug", DEBUG),
    Program("Ed25519, Debug with `halfscalar::compiled`", f"{DEBUG} {COMPILED}"),
]


def output(*command: object) -> str:
    return subprocess.run(
        [str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def build(program: Program, path: Path, compiler: str, library: str) -> dict[str, float]:
    flags = [
        *program.flags.split(),
        "-include",
        program.scheme.header,
        f"-DVERIFIER={program.scheme.verifier}",
    ]
    sources = [ROOT / "bench/first_call.cpp", *([library] if COMPILED in flags else [])]
    before = children_seconds()
    output(compiler, "-std=c++20", f"-I{ROOT}/include", *flags, *sources, "-Wl,--gc-sections", "-o", path)
    seconds = children_seconds() - before
    text, data, zeroed = map(int, output("size", path).splitlines()[1].split()[:3])
    return {"Build (s)": seconds, "Code (KiB)": (text + data) / 1024, "Static (KiB)": zeroed / 1024}


def call_times(program: Program, path: Path) -> list[float]:
    with (ROOT / "test/data/edge" / program.scheme.table).open(newline="") as file:
        row = next(csv.DictReader(file, delimiter="\t"))
    return [float(ns) / 1000 for ns in output(path, row["pk"], row["msg"], row["sig"]).split()]


def main(compiler: str, library: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paths = {program: Path(folder, str(number)) for number, program in enumerate(PROGRAMS)}
        costs = {program: build(program, path, compiler, library) for program, path in paths.items()}
        for _ in range(STARTS):
            for program, path in paths.items():
                for name, time in zip(("First call (µs)", "Later call (µs)"), call_times(program, path)):
                    costs[program][name] = min(time, costs[program].get(name, time))
    for program, figures in costs.items():
        for name, value in figures.items():
            print(f"cost\tcosts/{program.name}/{name}\t{value:.6g}")


if __name__ == "__main__":
    main(*sys.argv[1:])
