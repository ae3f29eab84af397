"""Proves the claims that trace.cpp prints, by giving each step of symbols.hpp its meaning in integers.

A word stands for any integer that is congruent to it modulo 2^64, so sums may wrap. A step that reads the
word as a number must first show which number that is.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from integers import Path, Sum, constant, number, prove
from primes import Prime
from subject import HERE, INCLUDE, Claims, RefusedError, ToolError, Workshop

WORD = 1 << 64
TWO_TO_52_AS_DOUBLE = 0x433 << 52
# The traits by which a field chooses its code. Any other might lead to code that no proof runs.
COVERED_TRAITS = {"folds_in_pairs", "fuses_products", "has_four_word_field", "has_long_products"}


class Steps:
    """One run of a claim. A line of the trace calls the method `do_` and its first word."""

    def __init__(self, path: Path, p: int) -> None:
        self.path, self.p = path, p
        self.words = [constant(0)]
        self.doubles: set[int] = set()  # These words are the values of doubles, and not their bits.
        self.given: list[list[Sum]] = []
        self.radix = self.multiple = 0  # Of the given numbers.
        self.product = constant(0)
        self.result = constant(0)
        self.concluded = False

    def run(self, lines: list[list[str]]) -> None:
        for name, *operands in lines:
            step: Callable[..., Sum | None] = getattr(self, f"do_{name}")
            self.words.append(step(*map(int, operands)) or constant(0))
        assert self.concluded

    def read(self, word: int, low: int, high: int, what: str) -> Sum:
        """The word's value, which must be in [low, high]. Requires: high - low < 2^64."""
        x = self.words[word]
        if x.high - x.low >= WORD:
            x = self.path.narrowed(x)
        turns = (x.low + x.high - low - high + WORD) // (2 * WORD)
        return self.path.require(x - turns * WORD, low, high, what)

    def do_unsigned(self, x: int) -> Sum:
        return self.read(x, 0, WORD - 1, "an unsigned word")

    def do_signed(self, x: int) -> Sum:
        return self.read(x, -WORD // 2, WORD // 2 - 1, "a signed word")

    def do_below(self, x: int, bits: int) -> Sum:
        return self.read(x, 0, (1 << bits) - 1, f"an operand of {bits} bits")

    def do_literal(self, value: int) -> Sum:
        return constant(value)

    def do_add(self, a: int, b: int) -> Sum:
        return self.words[a] + self.words[b]

    def do_subtract(self, a: int, b: int) -> Sum:
        return self.words[a] - self.words[b]

    def do_times(self, x: int, factor: int) -> Sum:
        return self.words[x] * factor

    def do_mask(self, x: int, mask: int) -> Sum:
        return self.path.masked(self.words[x], mask)

    def do_set_high_bits(self, x: int, bits: int) -> Sum:
        return self.do_below(x, (bits & -bits).bit_length() - 1) + bits

    def do_shift(self, x: int, bits: int) -> Sum:
        """The word may have wrapped: a shift up and then down is a mask."""
        return self.path.divide(self.path.divide(self.words[x], 64)[1], bits)[0]

    def do_shift_signed(self, x: int, bits: int) -> Sum:
        return self.path.divide(self.do_signed(x), bits)[0]

    def do_quotient(self, x: int, bits: int) -> Sum:
        """The low word of a 128-bit x / 2^bits, which does not depend on x's multiple of 2^128."""
        assert bits < 64
        return self.path.divide(self.words[x], bits)[0]

    def do_multiply(self, a: int, b: int) -> Sum:
        return self.path.multiply(self.do_unsigned(a), self.do_unsigned(b))

    def do_to_double(self, x: int) -> Sum:
        self.doubles.add(len(self.words))
        return self.words[x]

    def double(self, x: int) -> Sum:
        if x in self.doubles:
            return self.words[x]
        bits = self.read(x, TWO_TO_52_AS_DOUBLE, TWO_TO_52_AS_DOUBLE + (1 << 52) - 1, "the bits of a double")
        return bits - TWO_TO_52_AS_DOUBLE + (1 << 52)

    def do_multiply_doubles(self, a: int, b: int) -> Sum:
        product = self.path.multiply(self.double(a), self.double(b))
        return self.path.require(product, 0, (1 << 104) - 1, "a product of doubles")

    def do_is_negative(self, x: int) -> Sum:
        return constant(int(self.path.is_negative(self.do_signed(x))))

    def do_select(self, sign: int, if_set: int, if_clear: int) -> Sum:
        return self.words[if_set if self.words[sign].low else if_clear]

    # The other steps come from claims.kernel.hpp. They say what is given and what must follow.

    def do_any(self, most: int, has_sign: int) -> Sum:
        return self.path.unknown(-most * has_sign, most)

    def do_bounded(self, x: int, most: int, has_sign: int) -> Sum:
        return self.read(x, -most * has_sign, most, "a limb of the result")

    def do_given(self, radix: int, multiple: int, *words: int) -> None:
        self.radix, self.multiple = radix, multiple
        if multiple != 0:
            self.path.assume(number((self.words[word] for word in words), radix), 0, multiple * self.p)
            self.words[words[-1]] = self.path.narrowed(self.words[words[-1]])
        self.given.append([self.words[word] for word in words])

    def do_complete_a_multiple(self) -> Sum:
        """A low limb that makes the given number k p, for any k that its bounds allow."""
        low, *others = self.given[0]
        k = self.path.unknown(0, self.multiple or number(self.given[0], self.radix).high // self.p)
        return (k * self.p - number([constant(0), *others], self.radix)).within(low.low, low.high)

    def do_expect_product(self, a: int, b: int) -> None:
        self.product += self.path.multiply_numbers(self.given[a], self.given[b], self.radix)

    def do_product_is_at_most(self, multiple: int) -> None:
        if multiple != 0:
            self.path.assume(self.product, 0, multiple * self.p**2)

    def do_result(self, radix: int, multiple: int, *words: int) -> None:
        self.result = number((self.words[word] for word in words), radix)
        if multiple != 0 and not self.path.lies_in(self.result, 0, multiple * self.p):
            raise RefusedError(f"the result may leave [0, {multiple} p]")

    def conclude(self, expected: Sum, montgomery: int = 0) -> None:
        """The result is congruent to what is expected, or to that divided by Montgomery's R."""
        r = 1 << self.radix * len(self.given[0]) if montgomery else 1
        self.path.require_congruent(self.result * r, expected, self.p)
        self.concluded = True

    def do_is_product(self, montgomery: int) -> None:
        self.conclude(self.product, montgomery)

    def do_is_same(self) -> None:
        self.conclude(number(self.given[0], self.radix))

    def do_is_zero(self, x: int) -> None:
        self.path.require_equal(self.words[x], constant(0))
        self.concluded = True

    def do_is_equal(self) -> None:
        self.path.require_equal(self.result, number(self.given[0], self.radix))
        self.concluded = True

    def do_is_opposite(self) -> None:
        self.conclude(number(self.given[0], self.radix) * -1)

    def do_is_canonical(self, montgomery: int) -> None:
        if not self.path.lies_in(self.result, 0, self.p - 1):
            raise RefusedError("the result may not be below p")
        self.conclude(number(self.given[0], self.radix), montgomery)


def prove_trace(p: int, lines: list[list[str]]) -> None:
    prove(lambda path: Steps(path, p).run(lines))


@dataclass(frozen=True)
class Limbs:
    """The arithmetic of one prime in limbs, on each back end of symbols.hpp."""

    prime: Prime

    def __str__(self) -> str:
        return f"limbs of {self.prime.name}"

    def claims(self, workshop: Workshop) -> Claims:
        for header in (INCLUDE / "halfscalar/field").rglob("*.hpp"):
            for trait in set(re.findall(r"\bbackend\.(\w+)", header.read_text())) - COVERED_TRAITS:
                raise ToolError(f"{header.name} reads {trait}: see that symbols.hpp covers it, and list it")
        trace = workshop.run(HERE / "trace.cpp", self.prime.flag)
        parts = [part.splitlines() for part in trace.split("claim ")[1:]]
        claims: Claims = {
            name: partial(prove_trace, self.prime.value, [line.split() for line in lines])
            for name, *lines in parts
        }
        assert len(claims) == len(parts)
        return claims
