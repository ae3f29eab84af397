"""The value of a Term of machine.py, as a Sum: exactly the unsigned number that its bytes hold.

A Term is looked at only if a result, an address or a jump depends on it, so most flags never are.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from math import gcd

from integers import Path, Sum, constant
from machine import Machine, Program, Term, term
from subject import RefusedError, ToolError

BITWISE: dict[str, Callable[[int, int], int]] = {
    "AND": operator.and_,
    "OR": operator.or_,
    "XOR": operator.xor,
}


class Values:
    """The values on one path."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.known: dict[Term, Sum] = {}

    def given(self, x: Sum) -> Term:
        """A word that holds x. Requires: 0 <= x < 2^64."""
        word = term("input", 8, (), len(self.known))
        self.known[word] = x
        return word

    def machine(self, program: Program) -> Machine:
        return Machine(program, self.settle, self.path.leave_if_impossible)

    def settle(self, x: Term) -> int:
        value = self.decided(self.of(x))
        if not value.is_constant:
            raise RefusedError("an address depends on the inputs")
        return value.low

    def decided(self, x: Sum) -> Sum:
        """If x has two neighbouring values, the path forks, and x is a constant on each branch."""
        if x.high - x.low == 1:
            return constant(x.low if self.path.is_negative(x - x.high) else x.high)
        return x

    def wrapped(self, x: Sum, bits: int) -> Sum:
        """x mod 2^bits. A mask that is made from a carry forks the path."""
        return self.path.divide(x if x.low >> bits == x.high >> bits else self.decided(x), bits)[1]

    def signed(self, x: Sum, bits: int) -> Sum:
        return x - self.decided(self.path.divide(x, bits - 1)[0]) * (1 << bits)

    def is_less(self, a: Sum, b: Sum, bits: int) -> Sum:
        return self.path.divide(a - b, bits)[0] * -1

    def of(self, x: Term) -> Sum:
        if x not in self.known:
            self.known[x] = self.evaluate(x).within(0, (1 << 8 * x.size) - 1)
        return self.known[x]

    def evaluate(self, x: Term) -> Sum:
        name, path = x.operation.removeprefix("INT_").removeprefix("BOOL_"), self.path
        if name == "constant":
            return constant(x.number)
        if name == "anything":
            return path.unknown(0, (1 << 8 * x.size) - 1)
        if name == "XOR" and x.operands[0] is x.operands[1]:
            return constant(0)
        if x.operation == "INT_AND" and x.operands[0].operation == "INT_OR":  # A field of a rotated word.
            parts = (term("INT_AND", x.size, (part, x.operands[1]), 0) for part in x.operands[0].operands)
            return self.of(term("INT_OR", x.size, tuple(parts), 0))
        values = [self.of(operand) for operand in x.operands]
        a, b, bits = values[0], values[-1], 8 * x.operands[0].size
        if name == "join":
            total = constant(0)
            for part, value in zip(x.operands[::-1], values[::-1]):
                total = total * (1 << 8 * part.size) + value
            return total
        if name in BITWISE:
            return self.bitwise(name, a, b)
        meanings: dict[str, Callable[[], Sum]] = {
            "slice": lambda: path.divide(path.divide(a, 8 * x.number)[0], 8 * x.size)[1],
            "ADD": lambda: self.wrapped(a + b, bits),
            "SUB": lambda: self.wrapped(a - b, bits),
            "2COMP": lambda: self.wrapped(a * -1, bits),
            "MULT": lambda: self.wrapped(path.multiply(self.decided(a), self.decided(b)), bits),
            "NEGATE": lambda: a * -1 + (1 if x.operation == "BOOL_NEGATE" else (1 << bits) - 1),
            "CARRY": lambda: path.divide(a + b, bits)[0],
            "LESS": lambda: self.is_less(a, b, bits),
            "LESSEQUAL": lambda: self.is_less(b, a, bits) * -1 + 1,
            "SLESS": lambda: self.is_less(self.signed(a, bits), self.signed(b, bits), bits),
            "EQUAL": lambda: self.differs(a, b) * -1 + 1,
            "NOTEQUAL": lambda: self.differs(a, b),
            "SEXT": lambda: self.wrapped(self.signed(a, bits), 8 * x.size),
            "LEFT": lambda: self.wrapped(a * (1 << self.count(x)), bits),
            "RIGHT": lambda: path.divide(a, self.count(x))[0],
            "SRIGHT": lambda: self.wrapped(path.divide(self.signed(a, bits), self.count(x))[0], bits),
        }
        if name not in meanings:
            raise ToolError(f"the operation {x.operation} has no meaning here")
        return meanings[name]()

    def count(self, shift: Term) -> int:
        return min(self.settle(shift.operands[1]), 8 * shift.size)

    def differs(self, a: Sum, b: Sum) -> Sum:
        return constant(int(self.path.is_negative(a - b) or self.path.is_negative(b - a)))

    def bitwise(self, name: str, a: Sum, b: Sum) -> Sum:
        """By way of a & b, since a | b = a + b - (a & b) and a ^ b = a + b - 2 (a & b)."""
        if a.high <= 1 and b.high <= 1 and not a.is_constant and not b.is_constant:
            total = self.path.narrowed(a + b)
            if total.high <= 1:  # The two carries of one addition.
                return constant(0) if name == "AND" else total
            a, b = self.decided(a), self.decided(b)
        if a.is_constant and b.is_constant:
            return constant(BITWISE[name](a.low, b.low))
        both = self.common_bits(a, b)
        return both if name == "AND" else a + b - both * (1 if name == "OR" else 2)

    def common_bits(self, a: Sum, b: Sum) -> Sum:
        for x, y in ((a, b), (b, a)):
            step = gcd(*y.terms.values())
            if step == 0 or x.high < step & -step:
                return constant(0)
        for x, mask in ((a, b), (b, a)):
            if mask.is_constant:
                return self.path.masked(x, mask.low)
        raise ToolError("the common bits of two unknown words have no meaning here")
