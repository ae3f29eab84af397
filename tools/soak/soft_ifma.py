#!/usr/bin/env python3
"""An assembler that lets the avx512_ifma target run on a CPU with AVX-512 but no IFMA.

Link it as FOLDER/as, and give g++ the flag -BFOLDER. It replaces the two IFMA instructions by exact
equivalents, and makes cpuid report them. All else is the code that callers get. It is for tests alone.
"""

import re
import subprocess
import sys
from pathlib import Path

MULTIPLY_ADD = re.compile(r"vpmadd52([lh])uq\s+(.+), *(%zmm\d+), *(%zmm\d+)")
CPUID = re.compile(r"^\s*cpuid$", re.MULTILINE)

# Scratch memory lies below the 128 bytes that a function may use under its stack pointer.
REPORT_IFMA = "mov %eax, -136(%rsp); cpuid; cmpl $7, -136(%rsp); jne 52f; or $1 << 21, %ebx; 52:"
CONSTANTS = """
.section .rodata
.Llow_52_bits: .quad (1 << 52) - 1
.Ltwo_to_the_104: .double 20282409603651670423947251286016
"""


def multiply_add(match: re.Match[str]) -> str:
    half, b, a, total = match.groups()
    x, y = [name for i in range(5) if (name := f"%zmm{i}") not in (a, b, total)][:2]
    mask = ".Llow_52_bits(%rip){1to8}"
    if half == "l":
        product = [f"vpmullq {b}, {a}, {x}"]
    else:  # Rounded down, the double 2^104 + ab holds the high half in its 52 bits of fraction.
        product = [
            f"vmovdqu64 {b}, {x}; vpandq {mask}, {x}, {x}; vcvtuqq2pd {x}, {x}",
            f"vpandq {mask}, {a}, {y}; vcvtuqq2pd {y}, {y}",
            f"vmovdqu64 {total}, -320(%rsp); vbroadcastsd .Ltwo_to_the_104(%rip), {total}",
            f"vfmadd213pd {{rz-sae}}, {total}, {y}, {x}; vmovdqu64 -320(%rsp), {total}",
        ]
    return "; ".join(
        [
            f"vmovdqu64 {x}, -192(%rsp); vmovdqu64 {y}, -256(%rsp)",
            *product,
            f"vpandq {mask}, {x}, {x}; vpaddq {x}, {total}, {total}",
            f"vmovdqu64 -192(%rsp), {x}; vmovdqu64 -256(%rsp), {y}",
        ]
    )


def main() -> int:
    *options, source = sys.argv[1:]
    text = CPUID.sub(REPORT_IFMA, MULTIPLY_ADD.sub(multiply_add, Path(source).read_text()))
    return subprocess.run(["as", *options], input=text + CONSTANTS, text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
