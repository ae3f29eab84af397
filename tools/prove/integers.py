"""Exact reasoning about integers, on which the proofs of limbs, instructions and doubles all rest.

Every value is a Sum: a constant plus integer multiples of unknowns. An unknown is an input, the product of
two values, or the quotient of a value by a power of two. Nothing but its range is known of a product, so all
questions are linear. Each step is sound, and none is complete: what cannot be shown is refused.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import gcd

import z3  # type: ignore[import-untyped]
from subject import RefusedError

Key = frozenset[tuple[int, int]]

ONE = -1  # The index under which a Sum holds its constant.
MOST_DECISIONS = 24  # On one path. This ends a loop.
FEW_VALUES = 1 << 8  # Z3 takes an unknown with more values for a real number, which only weakens it.
SOLVER_STEPS = 2_000_000  # A limit in steps, and not in time, gives the same answer on every machine.


@dataclass(frozen=True)
class Sum:
    """The sum of terms[i] times unknown i. Its value is known to lie in [low, high]."""

    terms: dict[int, int]
    low: int
    high: int

    def __add__(self, other: Sum | int) -> Sum:
        other = constant(other) if isinstance(other, int) else other
        terms = dict(self.terms)
        for index, weight in other.terms.items():
            terms[index] = terms.get(index, 0) + weight
            if terms[index] == 0:
                del terms[index]
        if terms.keys() <= {ONE}:
            return constant(terms.get(ONE, 0))
        return Sum(terms, self.low + other.low, self.high + other.high)

    def __mul__(self, factor: int) -> Sum:
        low, high = sorted((self.low * factor, self.high * factor))
        return Sum({i: weight * factor for i, weight in self.terms.items() if factor != 0}, low, high)

    def __sub__(self, other: Sum | int) -> Sum:
        return self + other * -1

    def divided(self, divisor: int) -> Sum:
        """Requires: a positive divisor of every weight."""
        terms = {index: weight // divisor for index, weight in self.terms.items()}
        return Sum(terms, -(-self.low // divisor), self.high // divisor)

    def within(self, low: int, high: int) -> Sum:
        """The same value. Requires: it is known to lie in [low, high]."""
        return Sum(self.terms, max(self.low, low), min(self.high, high))

    @property
    def is_constant(self) -> bool:
        return self.low == self.high


def constant(value: int) -> Sum:
    return Sum({ONE: value} if value != 0 else {}, value, value)


def number(limbs: Iterable[Sum], radix: int) -> Sum:
    """The sum of limbs[i] * 2^(radix i)."""
    return sum((limb * (1 << radix * i) for i, limb in enumerate(limbs)), constant(0))


def literal(value: int) -> str:
    return f"{value}.0" if value >= 0 else f"(- {-value}.0)"


def formula(x: Sum) -> str:
    """x in SMT-LIB."""
    terms = (literal(w) if i == ONE else f"(* {literal(w)} x{i})" for i, w in x.terms.items())
    return f"(+ 0.0 {' '.join(terms)})"


@dataclass
class Unknown:
    """An integer in [low, high]. With a dividend, it is (dividend - rest) / 2^bits for a rest in `rests`."""

    low: int
    high: int
    dividend: Sum | None = None
    bits: int = 0
    rests: tuple[int, int] = (0, 0)
    depth: int = 0  # The most bits by which a chain of such definitions divides.


class Path:
    """What is known on one path through a routine. `choices` settles its first decisions."""

    def __init__(self, choices: list[bool]) -> None:
        self.choices = choices
        self.decisions: dict[Key, bool] = {}
        self.unknowns: list[Unknown] = []
        self.facts: list[Sum] = []  # None is negative, on this path.
        self.lemmas: list[Sum] = []  # Nor are these. They follow from the rest, but spare Z3 a search.
        self.products: dict[frozenset[Key], Sum] = {}
        self.remainders: dict[tuple[int, Key], Sum] = {}

    def unknown(self, low: int, high: int) -> Sum:
        self.unknowns.append(Unknown(low, high))
        return Sum({len(self.unknowns) - 1: 1}, low, high)

    def assume(self, x: Sum, low: int, high: int) -> None:
        """Takes low <= x <= high as given. Requires: x's last unknown is new, and weighs a power of two."""
        last = max(x.terms)
        bits = x.terms[last].bit_length() - 1
        assert x.terms[last] == 1 << bits and last == len(self.unknowns) - 1
        self.define(last, self.sum_of({i: -w for i, w in x.terms.items() if i != last}), bits, (-high, -low))
        span = self.narrowed(self.sum_of({last: 1}))
        self.unknowns[last].low, self.unknowns[last].high = span.low, span.high

    def define(self, index: int, dividend: Sum, bits: int, rests: tuple[int, int]) -> None:
        old = self.unknowns[index]
        assert old.dividend is None
        self.unknowns[index] = Unknown(old.low, old.high, dividend, bits, rests, bits + self.depth(dividend))

    def depth(self, x: Sum) -> int:
        return max((self.unknowns[index].depth for index in x.terms if index != ONE), default=0)

    def sum_of(self, terms: dict[int, int]) -> Sum:
        low = high = terms.get(ONE, 0)
        for index, weight in terms.items():
            if index != ONE:
                ends = weight * self.unknowns[index].low, weight * self.unknowns[index].high
                low, high = low + min(ends), high + max(ends)
        return Sum(terms, low, high)

    def narrowed(self, x: Sum) -> Sum:
        """x with a tighter range. Each quotient gives way to its definition, so that carries cancel."""
        scale = self.depth(x)
        weights = {index: weight << scale for index, weight in x.terms.items()}
        low = high = 0
        for index in range(max(weights, default=ONE), ONE, -1):
            weight, unknown = weights.get(index, 0), self.unknowns[index]
            if weight == 0:
                continue
            if unknown.dividend is None:
                ends = weight * unknown.low, weight * unknown.high
            else:
                weight >>= unknown.bits
                ends = -weight * unknown.rests[0], -weight * unknown.rests[1]
                for earlier, factor in unknown.dividend.terms.items():
                    weights[earlier] = weights.get(earlier, 0) + weight * factor
            low, high = low + min(ends), high + max(ends)
        return x.within(-(-(low + weights.get(ONE, 0)) >> scale), high + weights.get(ONE, 0) >> scale)

    def multiply(self, a: Sum, b: Sum) -> Sum:
        """a b. Equal factors give the same unknown, whatever their order and their constant multiples."""
        if a.is_constant or b.is_constant:
            return b * a.low if a.is_constant else a * b.low
        scale_a, scale_b = gcd(*a.terms.values()), gcd(*b.terms.values())
        a, b = a.divided(scale_a), b.divided(scale_b)
        key = frozenset((frozenset(a.terms.items()), frozenset(b.terms.items())))
        if key not in self.products:
            corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
            self.products[key] = self.unknown(min(corners), max(corners))
        return self.products[key] * (scale_a * scale_b)

    def multiply_numbers(self, a: list[Sum], b: list[Sum], radix: int) -> Sum:
        return number((number((self.multiply(x, y) for y in b), radix) for x in a), radix)

    def divide(self, x: Sum, bits: int) -> tuple[Sum, Sum]:
        """floor(x / 2^bits) and x mod 2^bits."""
        if x.low >> bits == x.high >> bits:
            return constant(x.low >> bits), x - (x.low >> bits << bits)
        rest = self.remainder(x, bits).within(0, (1 << bits) - 1)
        return (x - rest).divided(1 << bits).within(x.low >> bits, x.high >> bits), rest

    def masked(self, x: Sum, mask: int) -> Sum:
        """x & mask. A run of ones from bit i up to bit j gives (x mod 2^j) - (x mod 2^i)."""
        total = constant(0)
        for bit in range(1, mask.bit_length() + 1):
            edge = (mask >> bit - 1 & 1) - (mask >> bit & 1)
            if edge != 0:
                total += self.divide(x, bit)[1] * edge
        return total.within(0, mask)

    def remainder(self, x: Sum, bits: int) -> Sum:
        """x mod 2^bits, in a form that differs from x's by a multiple of 2^bits in every weight."""
        size = 1 << bits
        step = gcd(size, *x.terms.values())
        if step == size:
            return constant(0)
        if step > 1:
            return self.divide(x.divided(step), bits - step.bit_length() + 1)[1] * step
        key = bits, frozenset((i, weight % size) for i, weight in x.terms.items() if weight % size != 0)
        if key not in self.remainders:
            self.remainders[key] = self.new_remainder(x, bits)
        return self.remainders[key]

    def new_remainder(self, x: Sum, bits: int) -> Sum:
        size = 1 << bits
        low_part = self.sum_of({i: weight % size for i, weight in x.terms.items() if weight % size != 0})
        x = self.narrowed(x)
        for congruent in (low_part, x):
            if congruent.low >> bits == congruent.high >> bits:
                self.lemmas += [congruent - congruent.low, congruent * -1 + congruent.high]
                return congruent - (congruent.low >> bits << bits)
        if x.high - x.low == 1:  # Such as a mask of all bits or none: x = -1 or 0, modulo the size.
            return ((x - x.low) * (1 - size) + (size - 1)).within(0, size - 1)
        quotient = self.unknown(x.low >> bits, x.high >> bits)
        self.define(len(self.unknowns) - 1, x, bits, (0, size - 1))
        return x - quotient * size

    def is_negative(self, x: Sum) -> bool:
        """Whether x < 0. If it may be either, the path forks here."""
        if x.high < 0 or x.low >= 0:
            return x.high < 0
        key = frozenset(x.terms.items())
        if key not in self.decisions:
            if len(self.decisions) == MOST_DECISIONS:
                raise RefusedError("it may not end")
            if len(self.decisions) == len(self.choices):
                self.choices.append(False)
            negative = self.decisions[key] = self.choices[len(self.decisions)]
            self.facts += [x * -1 - 1, x - x.low] if negative else [x, x * -1 + x.high]
        return self.decisions[key]

    def solver(self, integral: bool, question: str) -> z3.Solver:
        """Z3, told all that is known. Unless `integral`, every unknown is real: weaker, but quicker."""
        lines = []
        for i, unknown in enumerate(self.unknowns):
            if integral and unknown.high - unknown.low < FEW_VALUES:
                lines.append(f"(declare-const n{i} Int) (define-fun x{i} () Real (to_real n{i}))")
            else:
                lines.append(f"(declare-const x{i} Real)")
            lines.append(f"(assert (<= {literal(unknown.low)} x{i} {literal(unknown.high)}))")
            if unknown.dividend is not None:
                rest = f"(- {formula(unknown.dividend)} (* {literal(1 << unknown.bits)} x{i}))"
                lines.append(f"(assert (<= {literal(unknown.rests[0])} {rest} {literal(unknown.rests[1])}))")
        lines += [f"(assert (>= {formula(fact)} 0.0))" for fact in self.facts + self.lemmas]
        solver = z3.SimpleSolver()
        solver.set(rlimit=SOLVER_STEPS)
        solver.from_string("\n".join([*lines, question]))
        return solver

    def guess(self, x: Sum, integral: bool) -> int:
        """A value that x may have. Nothing rests on it."""
        solver = self.solver(integral, f"(declare-const value Real) (assert (= value {formula(x)}))")
        return int(solver.model()[z3.Real("value")].as_fraction()) if solver.check() == z3.sat else 0

    def is_impossible(self, *cases: Sum) -> bool:
        """Whether Z3 shows that each case is negative on this path, or without any, that nothing takes it."""
        any_case = " ".join(f"(>= {formula(case)} 0.0)" for case in cases) or "true"
        question = f"(assert (or {any_case}))"
        return any(self.solver(integral, question).check() == z3.unsat for integral in (False, True))

    def leave_if_impossible(self) -> None:
        if self.facts and self.solver(False, "").check() == z3.unsat:
            raise RefusedError("no input takes this path")

    def lies_in(self, x: Sum, low: int, high: int) -> bool:
        if x.low < low or x.high > high:
            x = self.narrowed(x)
        cases = [case for case in (x * -1 + (low - 1), x - (high + 1)) if case.high >= 0]
        return not cases or self.is_impossible(*cases)

    def require(self, x: Sum, low: int, high: int, what: str) -> Sum:
        if not self.lies_in(x, low, high):
            raise RefusedError(f"{what} may leave [{low:#x}, {high:#x}]")
        return x.within(low, high)

    def require_equal(self, a: Sum, b: Sum) -> None:
        self.require_congruent(a, b, 2 * max(a.high - b.low, b.high - a.low) + 1)

    def require_congruent(self, a: Sum, b: Sum, modulus: int) -> None:
        """Drops the terms of a - b that weigh a multiple of the modulus. The rest must be one multiple."""
        rest = self.sum_of({i: weight for i, weight in (a - b).terms.items() if weight % modulus != 0})
        values = (rest.low if rest.is_constant else self.guess(rest, integral) for integral in (False, True))
        if not any(value % modulus == 0 and self.lies_in(rest, value, value) for value in values):
            raise RefusedError("the result may be wrong")


def prove(claim: Callable[[Path], None]) -> None:
    """Runs the claim on every path. It may be refused only on those that no input takes."""
    choices: list[bool] = []
    holds_somewhere = False
    while True:
        path = Path(choices)
        try:
            claim(path)
            holds_somewhere = True
        except RefusedError:
            if not path.facts or not path.is_impossible():
                raise
        while choices and choices[-1]:
            choices.pop()
        if not choices:
            break
        choices[-1] = True
    if not holds_somewhere:
        raise RefusedError("no input meets its conditions")
