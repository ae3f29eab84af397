"""The primes to prove: those that the library ships, others of every shape, and the user's."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from pathlib import Path

from subject import HERE, INCLUDE, ToolError, Workshop

MOST_BITS = 521
NUMBER = r"\s*(?:0[xX][0-9a-fA-F]+|[0-9]+)\s*"
TERM = rf"(?:\s*2\s*\^\s*[0-9]{{1,3}}\s*|{NUMBER})"


@dataclass(frozen=True)
class Prime:
    value: int
    name: str = field(compare=False)

    @property
    def flag(self) -> str:
        return f'-DPROVE_PRIME="{self.value:#x}"_int'


def prime(formula: str, name: str = "") -> Prime:
    """Reads a sum such as 2^255 - 19, as the library's literal does."""
    if len(formula) > 1000 or not re.fullmatch(rf"{TERM}(?:[+-]{TERM})*", formula):
        raise ToolError(f"'{formula}' is not numbers and powers 2^k, joined by + and -")
    p = 0
    for sign, power, digits in re.findall(r"([+-]?)(2\^)?(\w+)", "".join(formula.split())):
        term = int(digits, 16 if "x" in digits.lower() else 10)
        p += (-1 if sign == "-" else 1) * (1 << term if power else term)
    if p.bit_length() > MOST_BITS:
        raise ToolError(f"{formula} has more than {MOST_BITS} bits")
    # Fermat's test is only to catch a slip. No proof needs more than that p is odd.
    if p <= 3 or any(pow(base, p - 1, p) != 1 for base in (2, 3)):
        raise ToolError(f"{formula} is not a prime above 3")
    return Prime(p, name or formula)


def prime_of_curve(workshop: Workshop, header: Path, curve: str) -> Prime:
    if not header.is_file():
        raise ToolError(f"there is no file {header}")
    flags = ["-include", str(header.resolve()), f"-DPROVE_CURVE={curve}"]
    return prime(workshop.run(HERE / "print_prime.cpp", *flags).strip(), curve)


def shipped_primes() -> list[Prime]:
    """Every `p` in the headers of the schemes."""
    return [
        prime(re.sub(r"_int$|[\"']", "", text), header.stem)
        for header in sorted(INCLUDE.glob("*/*.hpp"))
        for text in re.findall(r"\bstatic constexpr \w+ p =\s*([^;,]*)", header.read_text())
    ]


# No shipped prime takes Montgomery's fold in its general form. This one does.
JUBJUB = prime("0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", "Jubjub")

# Other numbers of limbs, radixes and digits than the shipped primes have.
OTHER_PRIMES = [
    *map(prime, ["5", "257", "2^64 - 2^32 + 1", "2^89 - 1", "2^127 - 1", "2^130 - 5", "2^192 - 2^64 - 1"]),
    *map(prime, ["2^206 - 5", "2^224 - 2^96 + 1", "2^251 - 9", "2^256 - 189", "2^285 - 9", "2^336 - 3"]),
    *map(prime, ["2^414 - 17", "2^511 - 187"]),
    prime("2^256 - 2^224 - 2^96 + 2^64 - 1", "SM2"),
    prime("0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377", "brainpoolP256r1"),
    prime("2^254 + 0x224698fc094cf91b992d30ed00000001", "Pallas"),
    prime(hex(2**516 - 215 - 2**516 // 1009), "516 bits with no pattern"),
]
