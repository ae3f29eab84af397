"""Proves the arithmetic in four full words, assembly and all, from the instructions of words.cpp."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from integers import Path, Sum, number, prove
from machine import Program
from primes import Prime
from subject import HERE, Claims, Compiler, Workshop
from values import Values

LARGEST_WORD = (1 << 64) - 1
MONTGOMERY_FACTOR = 5  # What `scale` of words.cpp multiplies by in Montgomery's form.


def value(words: Iterable[Sum]) -> Sum:
    return number(words, 64)


class Run:
    """One path through one function. A method `prove_NAME` is the claim about the function NAME."""

    def __init__(self, program: Program, p: int, function: str, path: Path) -> None:
        self.program, self.p, self.function, self.path = program, p, function, path
        self.montgomery = program.constant("is_montgomery") != 0
        self.a, self.b = self.any_words(4), self.any_words(4)

    def any_words(self, count: int, most: int = LARGEST_WORD) -> list[Sum]:
        return [self.path.unknown(0, most) for _ in range(count)]

    def result(self, words: int, a: list[Sum], b: list[Sum]) -> Sum:
        values = Values(self.path)
        given = ([values.given(x) for x in operand] for operand in (a, b))
        return value(map(values.of, values.machine(self.program).call(self.function, words, *given)))

    def product(self, a: list[Sum], b: list[Sum]) -> Sum:
        return self.path.multiply_numbers(a, b, 64)

    def expect(self, expected: Sum, a: list[Sum], b: list[Sum], divided_by: int = 1) -> None:
        """The result is congruent to `expected`, which in Montgomery's form is divided first."""
        r = divided_by if self.montgomery else 1
        self.path.require_congruent(self.result(4, a, b) * r, expected, self.p)

    def prove_wide_product(self) -> None:
        self.path.require_equal(self.result(2, self.a, self.b), self.product(self.a[:1], self.b[:1]))

    def prove_wide_sum(self) -> None:
        self.path.require_congruent(self.result(2, self.a, self.b), value(self.a) + value(self.b), 1 << 128)

    def prove_wide_difference(self) -> None:
        self.path.require_congruent(self.result(2, self.a, self.b), value(self.a) - value(self.b), 1 << 128)

    def prove_set_word_product(self) -> None:
        x = self.any_words(1)
        self.path.require_equal(self.result(5, x, self.b), self.product(x, self.b))

    def prove_add_word_product(self) -> None:
        x = self.any_words(1)
        self.path.require_equal(self.result(5, self.a + x, self.b), self.product(x, self.b) + value(self.a))

    def prove_square_words(self) -> None:
        self.path.require_equal(self.result(8, self.a, []), self.product(self.a, self.a))

    def prove_add(self) -> None:
        self.expect(value(self.a) + value(self.b), self.a, self.b)

    def prove_subtract(self) -> None:
        self.expect(value(self.a) - value(self.b), self.a, self.b)

    def prove_multiply(self) -> None:
        self.expect(self.product(self.a, self.b), self.a, self.b, 1 << 256)

    def prove_square(self) -> None:
        self.expect(self.product(self.a, self.a), self.a, [], 1 << 256)

    def prove_scale(self) -> None:
        x = self.any_words(1)
        scaled = value(self.a) * MONTGOMERY_FACTOR if self.montgomery else self.product(x, self.a)
        self.expect(scaled, self.a, x)

    def prove_reduce(self) -> None:
        result = self.path.require(self.result(4, self.a, []), 0, self.p - 1, "the result")
        self.path.require_congruent(result, value(self.a), self.p)

    def prove_from_limbs(self) -> None:
        n, radix, most = (self.program.constant(f"table_{name}") for name in ("limbs", "radix", "bound"))
        limbs = self.any_words(n, most)
        self.expect(number(limbs, radix), limbs, [], (1 << radix * n) >> 256)


def prove_function(program: Program, p: int, function: str) -> None:
    claim: Callable[[Run], None] = getattr(Run, f"prove_{function}")
    prove(lambda path: claim(Run(program, p, function, path)))


@dataclass(frozen=True)
class Words:
    """It makes no claim about a prime that the library does not hold so."""

    prime: Prime
    compiler: Compiler

    def __str__(self) -> str:
        return f"words of {self.prime.name}, {self.compiler}"

    def claims(self, workshop: Workshop) -> Claims:
        architecture = self.compiler.architecture
        features = ["-mbmi", "-mbmi2"] if architecture == "x86_64" else []
        flags = [self.prime.flag, "-fno-tree-vectorize", "-fno-tree-slp-vectorize", *features]
        program = Program(workshop.link(self.compiler, HERE / "words.cpp", *flags), architecture)
        if not program.constant("is_held_in_words"):
            return {}
        functions = [name.removeprefix("prove_") for name in vars(Run) if name.startswith("prove_")]
        return {name: partial(prove_function, program, self.prime.value, name) for name in functions}
