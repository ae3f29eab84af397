"""Checks that each statement of assembly tells the compiler all that it does.

A proof of compiled code sees one choice of registers. A wrong constraint may be harmless there, and corrupt a
register in the next caller. So each statement is cut from the preprocessed headers, and compiled alone with a
register for each operand. On every way through its instructions:

- It writes nothing but its outputs and its clobbers.
- Its outputs, addresses and jumps depend on nothing but its inputs.
- Once it has written an output that lacks `&`, the inputs count as lost: one of them may share that register.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from machine import Program, name_of
from subject import Claims, Compiler, RefusedError, ToolError, Workshop

HEADERS = [
    "field/saturated/montgomery_words.hpp",
    "integer/word_tuning.hpp",
    "lanes/avx2.hpp",
    "lanes/avx512_fma.hpp",
    "lanes/avx512_ifma.hpp",
    "lanes/neon.hpp",
]
# The statements of these files count, among all that those headers reach.
FILES = re.compile(r"/(saturated/\w+|core/word|word_tuning|lanes/(avx2|avx512_fma|avx512_ifma|neon))\.hpp$")
STRING = r'"(?:[^"\\]|\\.)*"'

Cell = tuple[str, int]  # A byte: the lifter's name for its space, and its offset.


@dataclass(frozen=True)
class Registers:
    """Each register as the compiler names it, and as the lifter does."""

    words: dict[str, str]
    vectors: dict[str, str]
    flags: tuple[str, ...]
    reserved: tuple[str, ...]  # These go to no operand that does not ask for them.
    address: str  # How assembly writes the memory that a register points to.


X86_WORDS = ["rax", "rdx", "rsp", "rbx", "rcx", "rsi", "rdi", *(f"r{i}" for i in range(8, 16)), "rbp"]
REGISTERS = {
    "x86_64": Registers(
        {name: name.upper() for name in X86_WORDS},
        {f"xmm{i}": f"ZMM{i}" for i in range(32)},
        ("CF", "PF", "AF", "ZF", "SF", "OF"),
        ("rax", "rdx", "rsp"),
        "({})",
    ),
    "aarch64": Registers(
        {name: name for name in [*(f"x{i}" for i in range(31)), "sp"]},
        {f"v{i}": f"z{i}" for i in range(32)},
        ("NG", "ZR", "CY", "OV"),
        ("x18", "x29", "x30", "sp"),
        "[{}]",
    ),
}
FIXED = {"a": "rax", "d": "rdx"}
VECTOR_BYTES = {"w": 16, "x": 32, "v": 64}


@dataclass(frozen=True)
class Operand:
    name: str  # Such as [z0], or empty.
    constraint: str
    register: str

    @property
    def letter(self) -> str:
        return self.constraint.lstrip("=+&")[0]


@dataclass(frozen=True)
class Statement:
    place: str
    text: str
    outputs: list[Operand]
    inputs: list[Operand]
    clobbers: list[str]

    def function(self, index: int, registers: Registers) -> str:
        """C++ with the statement between two labels. An operand in memory becomes its address."""
        text, lines = self.text, [f"void statement_{index}() {{"]
        operands = []
        for i, operand in enumerate(self.outputs + self.inputs):
            size = VECTOR_BYTES.get(operand.letter)
            kind = f"unsigned long __attribute__((vector_size({size})))" if size else "unsigned long"
            lines.append(f'register {kind} operand_{i} __asm__("{operand.register}");')
            mode = operand.constraint[: operand.constraint.index(operand.letter)]
            operands.append(f'{operand.name} "{mode}{operand.letter.replace("m", "r")}"(operand_{i})')
            if operand.letter == "m":
                text = text.replace(f"%{operand.name or i}", registers.address.format(f"%{i}"))
        text = f"begin_{index}:\n{text}\nend_{index}:".encode("unicode_escape").decode()
        outputs, inputs = ", ".join(operands[: len(self.outputs)]), ", ".join(operands[len(self.outputs) :])
        return "\n".join([*lines, f'__asm__ volatile("{text}" : {outputs} : {inputs});', "}"])


def sections(code: str, start: int) -> list[str]:
    """What stands between the colons of a statement, less the operands' expressions."""
    parts, depth = [""], 1
    for match in re.compile(rf"{STRING}|#.*|\S").finditer(code, start):
        token = match[0]
        depth += (token == "(") - (token == ")")
        if depth == 0:
            break
        if depth == 1 and token == ":":
            parts.append("")
        elif depth == 1 and token[0] not in "#)":
            parts[-1] += token
    return [*parts, "", "", ""][:4]


def string_of(literals: str) -> str:
    return "".join(map(ast.literal_eval, re.findall(STRING, literals)))


def operands_of(section: str, words: Iterator[str], vectors: Iterator[str]) -> list[Operand]:
    operands = []
    for name, literals in re.findall(rf"(\[\w+\])?((?:{STRING})+)", section):
        constraint = string_of(literals)
        if not re.fullmatch(r"[=+]?&?[radvwx][meZ]?|m", constraint):
            raise ToolError(f"the constraint {constraint} has no meaning here")
        letter = constraint.lstrip("=+&")[0]
        register = FIXED.get(letter) or next(vectors if letter in VECTOR_BYTES else words)
        operands.append(Operand(name, constraint, register))
    return operands


def statements_in(code: str, registers: Registers) -> Iterator[Statement]:
    file, line, offset = "", 0, 0
    for match in re.finditer(r'^# (\d+) "(.*)".*\n|\b__asm__\s*(?:volatile\s*)?\(', code, re.MULTILINE):
        if match[1]:
            file, line, offset = match[2], int(match[1]), match.end()
        elif FILES.search(file):
            text, outputs, inputs, clobbers = sections(code, match.end())
            if string_of(text):
                words = (name for name in registers.words if name not in registers.reserved)
                free = words, iter(registers.vectors)
                place = file.rpartition("/")[2] + ":" + str(line + code.count("\n", offset, match.start()))
                operands = operands_of(outputs, *free), operands_of(inputs, *free)
                yield Statement(place, string_of(text), *operands, re.findall(r"\w+", clobbers))


def check(program: Program, registers: Registers, statement: Statement, index: int) -> None:
    # The lifter has scratch registers too, which are no part of the machine, and so belong to nobody.
    owners: dict[Cell, str] = {}
    names = [*registers.words.items(), *registers.vectors.items(), *(("cc", x) for x in registers.flags)]
    for name, lifted in names:
        node = program.lifter.registers[lifted]
        owners.update((("register", node.offset + i), name) for i in range(node.size))

    def cells_of(operands: list[Operand]) -> frozenset[Cell]:
        taken = {operand.register for operand in operands}
        return frozenset(cell for cell, owner in owners.items() if owner in taken)

    outputs, inputs = statement.outputs, statement.inputs
    writable = {operand.register for operand in outputs} | set(statement.clobbers)
    shared = {operand.register for operand in outputs if "&" not in operand.constraint}
    begin, end = program.symbols[f"begin_{index}"], program.symbols[f"end_{index}"]

    # A state is a place, the cells that depend on the inputs alone, and whether the inputs are being lost.
    pending = [(begin, 0, cells_of(inputs + [x for x in outputs if "+" in x.constraint]), False)]
    seen = set(pending)
    while pending:
        address, step, sound, loses = pending.pop()
        if address == end:
            for operand in outputs:
                if not set(sorted(cells_of([operand]))[:8]) <= sound:
                    raise RefusedError(
                        f"the output {operand.name or operand.register} depends on a lost value"
                    )
            continue
        if not begin <= address < end:
            raise RefusedError("it jumps out")
        instruction = program.instruction(address)
        if step == len(instruction.operations):
            following = [(instruction.end, 0)]
        else:
            operation = instruction.operations[step]
            name = name_of(operation)
            jumps = name in ("BRANCH", "CBRANCH")
            read = [x for x in operation.inputs[jumps:] if x.space.name != "const"]
            is_sound = all((x.space.name, x.offset + i) in sound for x in read for i in range(x.size))
            if not is_sound and (jumps or name == "LOAD"):
                raise RefusedError(f"{instruction.name} depends on a lost value")
            if name == "STORE" and "memory" not in statement.clobbers:
                raise RefusedError(f"{instruction.name} writes memory")
            if (result := operation.output) is not None:
                written = {(result.space.name, result.offset + i) for i in range(result.size)}
                owner = owners.get((result.space.name, result.offset))
                if owner is not None and owner not in writable:
                    raise RefusedError(f"{instruction.name} writes {owner}, which is no output or clobber")
                sound, loses = sound | written if is_sound else sound - written, loses or owner in shared
            following = [(address, step + 1)] * (name != "BRANCH") + (
                [program.jump(address, step)] if jumps else []
            )
        for place in following:
            leaves = place[0] != address
            state = (*place, sound - cells_of(inputs) if loses and leaves else sound, loses and not leaves)
            if state not in seen:
                seen.add(state)
                pending.append(state)


@dataclass(frozen=True)
class Constraints:
    compiler: Compiler

    def __str__(self) -> str:
        return f"constraints, {self.compiler}"

    def claims(self, workshop: Workshop) -> Claims:
        architecture, source = self.compiler.architecture, workshop.folder / "statements.cpp"
        registers = REGISTERS[architecture]
        source.write_text("".join(f"#include <halfscalar/{header}>\n" for header in HEADERS))
        statements = list(statements_in(workshop.compile(self.compiler.command, "-E", source), registers))
        if not statements:
            raise ToolError("the headers have no assembly")
        source.write_text("\n".join(x.function(i, registers) for i, x in enumerate(statements)))
        features = ["-march=icelake-server"] if architecture == "x86_64" else []
        program = Program(workshop.link(self.compiler, source, *features), architecture)
        claims: Claims = {x.place: partial(check, program, registers, x, i) for i, x in enumerate(statements)}
        assert len(claims) == len(statements)
        return claims
