"""Proves the field arithmetic: see docs/proofs.md. With no option it runs every proof and every mutant."""

from __future__ import annotations

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from constraints import Constraints
from doubles import Products
from faults import MUTANTS
from limbs import Limbs
from primes import JUBJUB, OTHER_PRIMES, Prime, prime, prime_of_curve, shipped_primes
from self_check import Prover
from subject import ARM, X86, Compiler, RefusedError, Subject, ToolError, Workshop
from words import Words

OTHER_COMPILERS = [
    Compiler("x86_64", "clang"),
    Compiler("aarch64", "clang"),
    Compiler("x86_64", "g++", "-O3 -masm=intel"),
]


def fields(primes: list[Prime], compilers: list[Compiler]) -> list[Subject]:
    of_four_words = [p for p in primes if 192 < p.value.bit_length() <= 256]
    return [*map(Limbs, primes), *(Words(p, compiler) for p in of_four_words for compiler in compilers)]


def library(quick: bool) -> list[Subject]:
    subjects = [Prover(200 if quick else 1500), *fields(shipped_primes(), [X86, ARM]), Limbs(JUBJUB)]
    subjects += [Constraints(X86), Constraints(ARM), Products(X86), Products(ARM)]
    for mutant in MUTANTS:
        assert mutant.subject in subjects, "a refusal shows nothing unless the true code is proved"
        mutant.mutated()
    if not quick:
        subjects += fields(OTHER_PRIMES, [X86, ARM])
        subjects += [x for x in fields(shipped_primes(), OTHER_COMPILERS) if x not in subjects]
        subjects += [Products(compiler, (6, 7)) for compiler in OTHER_COMPILERS if compiler.family == "clang"]
    return subjects + [mutant for mutant in MUTANTS if mutant.quick or not quick]


def attempt(subject: Subject) -> tuple[int, list[str]]:
    """How many claims the subject makes, and what went wrong."""
    sys.setrecursionlimit(20_000)  # A Term is as deep as its function is long.
    with tempfile.TemporaryDirectory() as folder:
        try:
            claims = subject.claims(Workshop(Path(folder)))
        except ToolError as error:
            return 0, [str(error)]
    failures = []
    for name, claim in claims.items():
        try:
            claim()
        except (RefusedError, ToolError) as error:
            failures.append(f"{name}: {error}")
    return len(claims), failures


def chosen_subjects(options: argparse.Namespace) -> list[Subject]:
    if options.prime is not None:
        return fields([prime(options.prime)], [X86, ARM])
    if options.curve is not None:
        with tempfile.TemporaryDirectory() as folder:
            p = prime_of_curve(Workshop(Path(folder)), Path(options.curve[0]), options.curve[1])
        print(f"p = {p.value:#x}")
        return fields([p], [X86, ARM])
    return library(options.quick)


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev prove", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--quick", action="store_true", help="the part that ./dev check runs")
    choice.add_argument("--prime", metavar="P", help="only this prime, such as '2^255 - 19'")
    choice.add_argument("--curve", nargs=2, metavar=("HEADER", "TYPE"), help="only the prime of this curve")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the lines that have this text")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="how many processes to use")
    options = parser.parse_args()
    try:
        subjects = [subject for subject in chosen_subjects(options) if options.only in str(subject)]
    except ToolError as error:
        print(f"./dev prove: {error}", file=sys.stderr)
        return 2

    total = failed = 0
    with ProcessPoolExecutor(max(options.jobs, 1)) as pool:
        for subject, (count, failures) in zip(subjects, pool.map(attempt, subjects)):
            total, failed = total + count, failed + len(failures)
            if failures:
                print(f"FAILED  {subject}", *failures, sep="\n        ", flush=True)
            elif count != 0:
                print(f"ok      {subject}" + (f": {count} claims" if count > 1 else ""), flush=True)
    if failed == 0 and total == 0:
        print("./dev prove: nothing was chosen", file=sys.stderr)
        return 2
    print(f"{failed} failed." if failed else "All hold.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
