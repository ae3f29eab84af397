"""Proves that fused multiply-adds which round toward zero give the exact halves of a product.

The formulas come from the instructions of doubles.cpp, and are proved twice. At 53 bits they are read in
integers, by the rule for rounding in `truncated`. At a few bits Z3 reads them by its own theory of IEEE 754,
which does not rest on that rule. docs/proofs.md has the argument in words.
"""

from __future__ import annotations

import struct
from dataclasses import dataclass
from functools import partial
from math import gcd

import z3  # type: ignore[import-untyped]
from integers import Path, Sum, constant, prove
from machine import Program, Term
from subject import HERE, Claims, Compiler, RefusedError, ToolError, Workshop, require_refusal
from values import Values

FRACTION = 52  # The bits of a double's fraction, and of each half.
EXPONENT_BIAS = 1023
BACK_ENDS = {"x86_64": ("avx2", "avx512_fma"), "aarch64": ("neon",)}


def integer_in_double(bits: int) -> int:
    value: float = struct.unpack("<d", struct.pack("<Q", bits))[0]
    if not value.is_integer():
        raise RefusedError(f"the constant {value} is no integer")
    return int(value)


def exponent_of(x: Sum) -> int:
    """The e with 2^e <= x < 2^(e + 1)."""
    if x.low <= 0 or x.low.bit_length() != x.high.bit_length():
        raise RefusedError("a double may have more than one exponent")
    return x.low.bit_length() - 1


class Doubles:
    """Doubles that hold integers, as Sums."""

    def __init__(self, path: Path) -> None:
        self.path, self.values = path, Values(path)
        self.known: dict[Term, Sum] = {}

    def truncated(self, x: Sum) -> Sum:
        """x, rounded toward zero: that keeps its top 53 bits."""
        x, step = self.path.narrowed(x), gcd(*x.terms.values())
        if max(-x.low, x.high) <= (step & -step) << FRACTION + 1:
            return x
        lost = exponent_of(x) - FRACTION
        return self.path.divide(x, lost)[0] * (1 << lost)

    def of(self, x: Term) -> Sum:
        """The value of the double that the Term's bits stand for."""
        if x in self.known:
            return self.known[x]
        if x.operation == "exact product":
            return self.path.multiply(*map(self.of, x.operands))
        if x.operation in ("FLOAT_ADD", "FLOAT_SUB"):
            a, b = map(self.of, x.operands)
            return self.truncated(a + b if x.operation == "FLOAT_ADD" else a - b)
        if x.operation == "FLOAT_INT2FLOAT":
            return self.path.require(self.values.of(x.operands[0]), 0, 2 << FRACTION, "a converted word")
        bits = self.values.of(x)
        if bits.is_constant:
            return constant(integer_in_double(bits.low))
        start = EXPONENT_BIAS + FRACTION << FRACTION  # Of the doubles whose last place is 1.
        fraction = self.path.require(bits - start, 0, (1 << FRACTION) - 1, "the fraction of a double")
        return fraction + (1 << FRACTION)

    def bits(self, x: Term) -> Sum:
        value = self.path.narrowed(self.of(x))
        exponent = exponent_of(value)
        if exponent < FRACTION:
            raise RefusedError("a half may have lost its bias")
        fraction = self.path.divide(value - (1 << exponent), exponent - FRACTION)[0]
        return fraction + (EXPONENT_BIAS + exponent << FRACTION)


def halves(program: Program, back_end: str, values: Values) -> tuple[Term, Term, Term, Term]:
    """The factors a and b, and the low and the high half."""
    a, b = (values.given(values.path.unknown(0, (1 << 64) - 1)) for _ in range(2))
    lanes = program.constant(f"{back_end}_lanes")
    out = values.machine(program).call(f"{back_end}_halves", lanes + 1, [a], [b])
    return a, b, out[0], out[lanes]


def prove_multiplicand(program: Program, back_end: str, path: Path) -> None:
    """multiplicand(x) = x, for every x below 2^52."""
    doubles, x = Doubles(path), path.unknown(0, (1 << FRACTION) - 1)
    machine = doubles.values.machine(program)
    [result] = machine.call(f"{back_end}_multiplicand", 1, [doubles.values.given(x)], [])
    path.require_equal(doubles.of(result), x)


def prove_halves(program: Program, back_end: str, path: Path) -> None:
    """For any doubles a and b that hold integers from 0 to 2^53, with a b < 2^104."""
    doubles = Doubles(path)
    a, b, low, high = halves(program, back_end, doubles.values)
    for factor in (a, b):
        doubles.known[factor] = path.unknown(0, 2 << FRACTION)
    product = path.multiply(doubles.of(a), doubles.of(b))
    path.assume(product, 0, (1 << 2 * FRACTION) - 1)
    quotient, rest = path.divide(path.narrowed(product), FRACTION)
    path.require_equal(doubles.bits(low), rest + program.constant("low_bias"))
    path.require_equal(doubles.bits(high), quotient + program.constant("high_bias"))


def prove_small_halves(program: Program, back_end: str, fraction: int, truncates: bool = True) -> None:
    """The same with `fraction` in place of 52, in the format, the constants and the claim."""
    a, b, low, high = halves(program, back_end, Values(Path([])))
    form = z3.FPSort(5, fraction + 1)  # Its exponent has 5 bits, and a bias of 15.
    rounding = z3.RTZ() if truncates else z3.RNE()
    x, y = z3.BitVecs("x y", 2 * fraction + 3)

    def exactly(integer: z3.BitVecRef) -> z3.FPRef:
        return z3.fpToFPUnsigned(z3.RTZ(), integer, form)

    def of(term: Term) -> z3.FPRef:
        if term in (a, b):
            return exactly(x if term is a else y)
        if term.operation == "constant":
            value = integer_in_double(term.number)
            digits = (value >> FRACTION * i & (1 << FRACTION) - 1 for i in range(3))
            return z3.FPVal(sum(digit << fraction * i for i, digit in enumerate(digits)), form)
        if term.operation not in ("FLOAT_ADD", "FLOAT_SUB"):
            raise ToolError(f"the operation {term.operation} has no meaning here")
        left, right = term.operands
        if term.operation == "FLOAT_ADD" and right.operation == "exact product":
            return z3.fpFMA(rounding, *map(of, right.operands), of(left))
        return (z3.fpAdd if term.operation == "FLOAT_ADD" else z3.fpSub)(rounding, of(left), of(right))

    def is_half(term: Term, exponent: int, top_bit: int) -> z3.BoolRef:
        half = z3.Extract(top_bit, top_bit - fraction + 1, x * y)
        return of(term) == z3.fpFP(z3.BitVecVal(0, 1), z3.BitVecVal(15 + exponent, 5), half)

    solver = z3.SolverFor("QF_FPBV")
    solver.add(z3.ULE(x, 2 << fraction), z3.ULE(y, 2 << fraction), z3.ULT(x * y, 1 << 2 * fraction))
    solver.add(
        z3.Not(z3.And(is_half(low, fraction, fraction - 1), is_half(high, 2 * fraction, 2 * fraction - 1)))
    )
    answer = solver.check()
    if answer == z3.sat:
        raise RefusedError(f"a half is wrong for {solver.model()}")
    if answer != z3.unsat:
        raise ToolError(f"Z3 gave up: {solver.reason_unknown()}")


@dataclass(frozen=True)
class Products:
    compiler: Compiler
    precisions: tuple[int, ...] = (5,)  # Those at which Z3 is asked, from 5 to 8.

    def __str__(self) -> str:
        return f"doubles, {self.compiler}"

    def claims(self, workshop: Workshop) -> Claims:
        architecture = self.compiler.architecture
        program = Program(workshop.link(self.compiler, HERE / "doubles.cpp"), architecture)
        claims: Claims = {}
        for name in BACK_ENDS[architecture]:
            claims[f"{name} multiplicand"] = partial(prove, partial(prove_multiplicand, program, name))
            claims[f"{name} halves"] = partial(prove, partial(prove_halves, program, name))
            for bits in self.precisions:
                claims[f"{name} halves at {bits} bits"] = partial(prove_small_halves, program, name, bits - 1)
            to_nearest: Claims = {"halves": partial(prove_small_halves, program, name, 4, truncates=False)}
            claims[f"{name} needs truncation"] = partial(require_refusal, to_nearest, "halves")
        return claims
