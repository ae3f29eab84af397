"""Tests the prover itself, on formulas of bytes that are small enough to try with every input.

Whatever integers.py and values.py derive about such a formula must hold for each input, and they must refuse
a range or a congruence that some input breaks.
"""

from __future__ import annotations

import itertools
import operator
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import prod

from integers import ONE, Path, Sum, prove
from machine import Term, term
from subject import Claims, RefusedError, ToolError, Workshop
from values import Values


def signed(x: int) -> int:
    return x - 2 * (x & 0x80)


MEANINGS: dict[str, Callable[[int, int], int]] = {
    "INT_ADD": operator.add,
    "INT_SUB": operator.sub,
    "INT_MULT": operator.mul,
    "INT_AND": operator.and_,
    "INT_OR": operator.or_,
    "INT_XOR": operator.xor,
    "INT_LESS": operator.lt,
    "INT_LESSEQUAL": operator.le,
    "INT_EQUAL": operator.eq,
    "INT_NOTEQUAL": operator.ne,
    "INT_CARRY": lambda a, b: a + b >> 8,
    "INT_SLESS": lambda a, b: signed(a) < signed(b),
    "INT_NEGATE": lambda a, _: ~a,
    "INT_2COMP": lambda a, _: -a,
    "INT_LEFT": operator.lshift,
    "INT_RIGHT": operator.rshift,
    "INT_SRIGHT": lambda a, b: signed(a) >> b,
}
INPUTS = [term("input", 1, (), i) for i in range(2)]


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise AssertionError(f"the prover is unsound: {what}")


def true_value(x: Term, inputs: tuple[int, ...]) -> int:
    if not x.operands:
        return inputs[x.number] if x.operation == "input" else x.number
    return MEANINGS[x.operation](*(true_value(operand, inputs) for operand in x.operands)) & 0xFF


def evaluated(terms: Iterable[tuple[int, int]], unknowns: list[int]) -> int:
    return sum(weight * (1 if index == ONE else unknowns[index]) for index, weight in terms)


def unknowns_for(path: Path, inputs: tuple[int, ...]) -> list[int]:
    factors = {max(product.terms): [*key, *key][:2] for key, product in path.products.items()}
    unknowns = list(inputs)
    for index, unknown in list(enumerate(path.unknowns))[len(inputs) :]:
        if unknown.dividend is None:
            unknowns.append(prod(evaluated(factor, unknowns) for factor in factors[index]))
        else:
            unknowns.append(evaluated(unknown.dividend.terms.items(), unknowns) >> unknown.bits)
    return unknowns


def check_formula(chance: random.Random) -> None:
    terms = list(INPUTS)
    for _ in range(6):
        name = chance.choice(list(MEANINGS))
        is_shift = name.endswith(("LEFT", "RIGHT"))
        fixed = term("constant", 1, (), chance.randrange(9 if is_shift else 256))
        right = fixed if is_shift or chance.random() < 0.3 else chance.choice(terms)
        terms.append(term(name, 1, (chance.choice(terms[-3:]), right), 0))
    ranges = [range(low, low + chance.choice([2, 8])) for low in chance.choices([0, 1, 60, 124, 248], k=2)]
    cap = ranges[0][-1] + 4 * chance.choice(ranges[1])  # Of a + 4 b.
    cases = [(a, b) for a, b in itertools.product(*ranges) if a + 4 * b <= cap]
    untried = set(cases)

    def check_path(path: Path) -> None:
        values = Values(path)
        a, b = (path.unknown(span[0], span[-1]) for span in ranges)
        path.assume(a + b * 4, 0, cap)
        values.known.update(zip(INPUTS, (a, b)))
        sums: list[Sum] = [path.narrowed(values.of(x)) for x in terms]
        taken = []
        for inputs in cases:
            unknowns = unknowns_for(path, inputs)
            if all(evaluated(fact.terms.items(), unknowns) >= 0 for fact in path.facts):
                taken.append(inputs)
                expect(all(evaluated(x.terms.items(), unknowns) >= 0 for x in path.lemmas), "a lemma")
                for x, derived in zip(terms, sums):
                    truth = true_value(x, inputs)
                    expect(evaluated(derived.terms.items(), unknowns) == truth, f"the value of {x.operation}")
                    expect(derived.low <= truth <= derived.high, f"the range of {x.operation}")
        untried.difference_update(taken)
        if taken:
            results = [true_value(terms[-1], inputs) for inputs in taken]
            expect(not path.lies_in(sums[-1], min(results) + 1, 255), "a lower bound")
            expect(not path.lies_in(sums[-1], 0, max(results) - 1), "an upper bound")
            with suppress(RefusedError):
                path.require_congruent(sums[-1], a, 3)
                expect(all((r - inputs[0]) % 3 == 0 for r, inputs in zip(results, taken)), "a congruence")

    prove(check_path)
    expect(not untried, "an input takes no path")


def check_formulas(count: int) -> None:
    chance, checked = random.Random(1), 0
    while checked < count:
        with suppress(ToolError):  # Such as the AND of two unknown bytes.
            check_formula(chance)
            checked += 1


@dataclass(frozen=True)
class Prover:
    formulas: int

    def __str__(self) -> str:
        return "the prover's own rules"

    def claims(self, workshop: Workshop) -> Claims:
        return {f"{self.formulas} formulas": partial(check_formulas, self.formulas)}
