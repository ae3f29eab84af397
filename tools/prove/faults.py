"""Mutants: faults that are put into a copy of a header, one at a time. The named claim must then be refused.

A mutant that does not compile, or whose code is no longer in the header, fails the run.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from constraints import Constraints
from doubles import Products
from limbs import Limbs
from primes import JUBJUB, shipped_primes
from subject import ARM, INCLUDE, X86, Claims, Subject, ToolError, Workshop, require_refusal
from words import Words


@dataclass(frozen=True)
class Mutant:
    subject: Subject
    claim: str  # Its name, or the start of several names, of which one must be refused.
    fault: str
    header: str
    old: str  # Code that stands once in the header, white space and comments aside.
    new: str
    quick: bool = False  # Whether --quick has it.

    def __str__(self) -> str:
        return f"mutant: {self.fault}"

    def mutated(self) -> str:
        text = (INCLUDE / "halfscalar" / self.header).read_text()
        code = re.sub(r"//.*|/\*.*?\*/", "", text)
        pattern = r"[\s\\]*".join(map(re.escape, re.findall(r"\w+|\S", self.old)))
        code, count = re.subn(pattern, lambda _: self.new, code)
        if count != 1:
            raise ToolError(f"{self.header} has this {count} times, so correct faults.py: {self.old}")
        return code

    def claims(self, workshop: Workshop) -> Claims:
        copy = workshop.folder / "halfscalar" / self.header
        copy.parent.mkdir(parents=True)
        copy.write_text(self.mutated())
        claims = self.subject.claims(workshop)
        return {self.claim: lambda: require_refusal(claims, self.claim)}


PRIMES = {prime.name: prime for prime in shipped_primes()}
ED25519, SECP256K1, P256, P384, ED448 = (PRIMES[x] for x in ("ed25519", "secp256k1", "p256", "p384", "ed448"))
X86_WORDS, ARM_WORDS = "field/saturated/x86_64_words.hpp", "field/saturated/aarch64_words.hpp"
MONTGOMERY_WORDS = "field/saturated/montgomery_words.hpp"

# fmt: off
MUTANTS = [
    Mutant(Limbs(ED25519), "ifma carry", "a dropped carry", "field/carry.kernel.hpp",
           "x[i] = x[i] + (x[i - 1] >> S::radix);", "", quick=True),
    Mutant(Limbs(ED25519), "fused product", "a wrong fold constant", "field/shape.hpp",
           "cut_into_limbs<n>(overflow, radix)", "cut_into_limbs<n>(overflow - Int{{2}}, radix)", quick=True),
    Mutant(Limbs(ED25519), "int128 product", "a factor's bound raised by one bit", "field/layout.hpp",
           "break; } return bounds;", "break; } bounds.factor *= 2; return bounds;", quick=True),
    Mutant(Limbs(P256), "ifma product", "Montgomery's room raised by one bit", "field/shape.hpp",
           ": ratio.limbs[0];", ": 2 * ratio.limbs[0];"),
    Mutant(Limbs(ED25519), "ifma product", "a product's bound lowered by one bit", "field/layout.hpp",
           "max_of(largest_limb(product), largest_limb(square))", "largest_limb(product) / 2"),
    Mutant(Limbs(SECP256K1), "fused filter", "an operand above 32 bits", "field/chord_tools.kernel.hpp",
           "x.limb[0] & low,", "x.limb[0] & low_mask(33),"),
    Mutant(Limbs(P256), "ifma filter", "a filter that misses a zero", "field/chord_tools.kernel.hpp",
           "word_length(B.multiple)", "word_length(B.multiple - 1)"),
    Mutant(Limbs(ED448), "int128 product", "a dropped last carry", "field/int128/product.kernel.hpp",
           "out[j + 1] = out[j + 1] + shift_down(sum, S::radix);", ""),
    Mutant(Limbs(ED25519), "ifma square for latency", "a term not doubled", "field/split/columns.kernel.hpp",
           "add_scaled<2>(column, high);", "add_scaled<1>(column, high);"),
    Mutant(Limbs(SECP256K1), "fused product", "a bias left on", "field/split/fused_columns.kernel.hpp",
           "halves.high - (high_half_bias + constant)", "halves.high - high_half_bias"),
    Mutant(Limbs(P256), "neon product", "NEON keeps a bit too many", "field/split/montgomery_fold.kernel.hpp",
           "(shift + 12)) >> 12", "(shift + 11)) >> 11"),
    Mutant(Limbs(SECP256K1), "ifma sum of products", "a wrong factor", "field/chord_tools.kernel.hpp",
           "(column, c, d);", "(column, c, b);"),
    Mutant(Limbs(JUBJUB), "fused product", "a carry dropped from Montgomery's fold",
           "field/split/montgomery_fold.kernel.hpp", "column[i + 1] + (column[i] >> 52);", "column[i + 1];"),
    Mutant(Limbs(P384), "int128 square", "a digit with the wrong sign", "field/int128/montgomery.kernel.hpp",
           "column - owed +", "column + owed +"),
    Mutant(Limbs(P256), "fused lowering", "lowering by p + 1", "field/lower.kernel.hpp",
           "x[0] = x[0] + t;", ""),
    Mutant(Limbs(P256), "int128 lowering", "lowering said to reach p", "field/lower.kernel.hpp",
           "Bound{F::bounds.carried, 2}", "Bound{F::bounds.carried, 1}"),
    Mutant(Limbs(SECP256K1), "int128 final reduction", "a result not below p", "field/field.kernel.hpp",
           "if constexpr (!S::montgomery) carry_limbs<S>(x.limb);", ""),
    Mutant(Limbs(ED25519), "ifma negation", "a bias that is no multiple of p", "field/bound.hpp",
           "limb += B.limb;", "limb += B.limb + 1;"),
    Mutant(Limbs(ED25519), "ifma packed square", "a carry dropped from the packed square",
           "field/split/packed_square.kernel.hpp", "top_bits)) + carry;", "top_bits));"),
    Mutant(Limbs(ED448), "int128 reshaping", "a bit lost in reshaping", "field/carry.kernel.hpp",
           "low_mask(To::radix - shift)", "low_mask(To::radix - shift - 1)"),

    # Random inputs meet the first six of these once in 2^32 tries, or more seldom.
    Mutant(Words(ED25519, X86), "add", "x86-64 drops a sum's third carry", X86_WORDS,
           'HALFSCALAR_OP(first, t, z0) "1:"', '"1:"', quick=True),
    Mutant(Words(ED25519, ARM), "subtract", "AArch64 drops a difference's third borrow", ARM_WORDS,
           'HALFSCALAR_OP(first, z0, z0, t) "1:"', '"1:"'),
    Mutant(Words(SECP256K1, X86), "multiply", "x86-64 drops a fold's last carry", X86_WORDS,
           'HALFSCALAR_OP0(adc, z1) "1:"', '"1:"'),
    Mutant(Words(SECP256K1, ARM), "multiply", "AArch64 drops a fold's last carry", ARM_WORDS,
           'HALFSCALAR_OP0(adc, z1, z1) "1:"', '"1:"'),
    Mutant(Words(P256, X86), "add", "x86-64 wraps only once", MONTGOMERY_WORDS, '"jc 2b"', '""'),
    Mutant(Words(P256, ARM), "subtract", "AArch64 wraps only once", MONTGOMERY_WORDS,
           '"b." #carried " 1b"', '""', quick=True),
    Mutant(Words(ED25519, X86), "square_words", "x86-64 drops a square's top bit", X86_WORDS,
           "HALFSCALAR_OP0(adc, z7)", ""),
    Mutant(Words(ED25519, ARM), "add_word_product", "AArch64 drops a row's carry", ARM_WORDS,
           '"cset %[top], cs"', '"mov %[top], xzr"'),
    Mutant(Words(P256, X86), "multiply", "x86-64 drops a carry of Montgomery's round", MONTGOMERY_WORDS,
           "HALFSCALAR_OP(adc, m, z1)", "HALFSCALAR_OP(add, m, z1)"),
    Mutant(Words(P256, ARM), "add", "AArch64 has a wrong word of the wrap", MONTGOMERY_WORDS,
           "#0xfffffffe", "#0xffffffff"),
    Mutant(Words(ED25519, X86), "reduce", "four words not below p", "field/saturated/shape.hpp",
           "subtract_from(less, P) ? r : less", "subtract_from(less, P) ? r : r"),

    Mutant(Constraints(ARM), "aarch64_words", "no clobber of the flags", ARM_WORDS,
           '[top] "rZ"(top) : "cc"', '[top] "rZ"(top)', quick=True),
    Mutant(Constraints(X86), "x86_64_words", "an input that is written", X86_WORDS,
           '[top] "+&r"(top), [u] "=&r"(u) :', '[u] "=&r"(u) : [top] "r"(top),', quick=True),
    Mutant(Constraints(X86), "word_tuning", "a register written unnamed", "integer/word_tuning.hpp",
           '"+a"(a), "=d"(high) : "r"(b)', '"+a"(a) : "r"(high), "r"(b)'),
    Mutant(Constraints(X86), "montgomery_words", "an output that is read", MONTGOMERY_WORDS,
           '[t] "+&r"(t)', '[t] "=&r"(t)'),
    Mutant(Constraints(X86), "x86_64_words", "a carry that nothing set", X86_WORDS,
           "HALFSCALAR_OP(add, t, z0)", "HALFSCALAR_OP(adc, t, z0)"),
    Mutant(Constraints(ARM), "montgomery_words", "an early output without &", MONTGOMERY_WORDS,
           '[z3] "=&r"(z[3]), [low] "=&r"(low) :', '[z3] "=&r"(z[3]), [low] "=r"(low) :'),
    Mutant(Constraints(X86), "avx2", "an early vector without &", "lanes/avx2.hpp",
           '"=&x"(low)', '"=x"(low)'),

    Mutant(Products(X86), "avx2 halves", "a low half without its bias", "lanes/avx2.hpp",
           "(0x1p104 + 0x1p52)", "0x1p104", quick=True),
    Mutant(Products(X86), "avx512_fma halves at", "a high half one bit too low", "lanes/avx512_fma.hpp",
           "high = Reals{} + 0x1p104;", "high = Reals{} + 0x1p103;"),
    Mutant(Products(ARM), "neon halves", "a difference the wrong way round", "lanes/neon.hpp",
           "fsub %0.2d, %4.2d, %1.2d", "fsub %0.2d, %1.2d, %4.2d"),
    Mutant(Products(X86), "avx2 multiplicand", "a wrong conversion", "lanes/avx2.hpp",
           "- 0x1p52;", "- 0x1p51;"),
]
# fmt: on
