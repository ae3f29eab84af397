"""Runs compiled code on words that have no values, and gives each result as a Term.

Ghidra's lifter turns each instruction into a few operations of its p-code. Registers and memory are bytes of
Terms, so moving data costs no arithmetic. Of a vector instruction, only the first lane is followed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pypcode
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection
from subject import RefusedError, ToolError

MOST_INSTRUCTIONS = 5000  # On one path.
STACK, BUFFERS, CALLER = 0x7000_0000, 0x8000_0000, 0x9000_0000  # Addresses that no program has.


@dataclass(frozen=True, eq=False)
class Term:
    """An operation, mostly named as in p-code, whose result has `size` bytes.

    `number` is a constant's value, the first byte of a slice, or what tells one input from another.
    """

    operation: str
    size: int
    operands: tuple[Term, ...]
    number: int


@cache
def term(operation: str, size: int, operands: tuple[Term, ...], number: int, /) -> Term:
    """Equal Terms are one object."""
    return Term(operation, size, operands, number)


def word(operation: str, *operands: Term) -> Term:
    return term(operation, 8, operands, 0)


Byte = tuple[Term, int]


def bytes_of(x: Term) -> list[Byte]:
    return constant_bytes(x.number, x.size) if x.operation == "constant" else [(x, i) for i in range(x.size)]


def constant_bytes(value: int, size: int) -> list[Byte]:
    return [(term("constant", 1, (), value >> 8 * i & 0xFF), 0) for i in range(size)]


def joined(data: list[Byte]) -> Term:
    if all(x.operation == "constant" for x, _ in data):
        return term("constant", len(data), (), sum(x.number << 8 * i for i, (x, _) in enumerate(data)))
    starts = [i for i, (x, index) in enumerate(data) if i == 0 or data[i - 1] != (x, index - 1)]
    parts = []
    for start, end in zip(starts, [*starts[1:], len(data)]):
        x, index = data[start]
        parts.append(x if end - start == x.size else term("slice", end - start, (x,), index))
    return parts[0] if len(parts) == 1 else term("join", len(data), tuple(parts), 0)


@dataclass(frozen=True)
class Architecture:
    language: str
    arguments: tuple[str, ...]
    stack_pointer: str
    link_register: str | None


ARCHITECTURES = {
    "x86_64": Architecture("x86:LE:64:default", ("RDI", "RSI", "RDX"), "RSP", None),
    "aarch64": Architecture("AARCH64:LE:64:v8A", ("x0", "x1", "x2"), "sp", "x30"),
}


@cache
def lifter(architecture: str) -> pypcode.Context:
    return pypcode.Context(ARCHITECTURES[architecture].language)


def name_of(operation: pypcode.PcodeOp) -> str:
    return str(operation.opcode).rpartition(".")[2]


@dataclass(frozen=True)
class Instruction:
    name: str
    end: int  # The address of the next one.
    operations: list[pypcode.PcodeOp]


class Program:
    """The symbols, constants and instructions of an executable."""

    def __init__(self, file: Path, architecture: str) -> None:
        self.architecture, self.lifter = ARCHITECTURES[architecture], lifter(architecture)
        self.lifter.reset()  # It remembers instructions by their addresses.
        self.instructions: dict[int, Instruction] = {}
        self.image: dict[int, int] = {}
        with file.open("rb") as stream:
            elf = ELFFile(stream)
            table = elf.get_section_by_name(".symtab")
            assert isinstance(table, SymbolTableSection)
            self.symbols: dict[str, int] = {entry.name: entry["st_value"] for entry in table.iter_symbols()}
            for segment in elf.iter_segments("PT_LOAD"):
                self.image.update(enumerate(segment.data(), segment["p_vaddr"]))

    def read(self, address: int, size: int) -> bytes:
        return bytes(self.image.get(address + i, 0) for i in range(size))

    def constant(self, name: str) -> int:
        return int.from_bytes(self.read(self.symbols[name], 8), "little")

    def instruction(self, address: int) -> Instruction:
        if address not in self.instructions:
            code = self.read(address, 16)
            try:
                text = self.lifter.disassemble(code, address, max_instructions=1).instructions[0]
                operations = self.lifter.translate(code, address, max_instructions=1).ops[1:]
            except (pypcode.BadDataError, pypcode.UnimplError) as error:
                raise ToolError(f"the lifter does not know the instruction {code.hex()}") from error
            self.instructions[address] = Instruction(text.mnem.lower(), address + text.length, operations)
        return self.instructions[address]

    def jump(self, address: int, index: int) -> tuple[int, int]:
        """Where operation `index` of an instruction jumps: to an address, and an operation there."""
        target = self.instruction(address).operations[index].inputs[0]
        if target.space.name == "const":
            return address, (index + target.offset) % (1 << 8 * target.size)
        return target.offset, 0


# The first lane of the vector instructions that the lifter only names.
LANE_OPERATIONS: dict[str, Callable[..., Term]] = {
    r"vmov(dq[au]\d*|[au]p[sd])|vbroadcastsd|vpbroadcastq": lambda x: x,
    r"vpor[dq]?|vorp[sd]": lambda a, b: word("INT_OR", a, b),
    r"vaddpd": lambda a, b: word("FLOAT_ADD", a, b),
    r"vsubpd": lambda a, b: word("FLOAT_SUB", a, b),
    r"vfmadd231pd": lambda c, a, b: word("FLOAT_ADD", c, word("exact product", a, b)),
    r"vcvtqq2pd|NEON_ucvtf": lambda x, *_: word("FLOAT_INT2FLOAT", x),
}


class Machine:
    """One run. `settle` gives the value of an address or a condition, on the path that it chooses.

    `looped` is called when a jump goes backwards.
    """

    def __init__(self, program: Program, settle: Callable[[Term], int], looped: Callable[[], None]) -> None:
        self.program, self.settle, self.looped = program, settle, looped
        self.cells: dict[tuple[str, int], Byte] = {}
        self.unset = 0

    def anything(self, size: int) -> list[Byte]:
        self.unset += 1
        return bytes_of(term("anything", size, (), self.unset))

    def load(self, space: str, address: int, size: int) -> list[Byte]:
        if space == "const":
            return constant_bytes(address, size)
        missing = [i for i in range(size) if (space, address + i) not in self.cells]
        fresh = self.anything(size) if missing else []
        for i in missing:
            known = self.program.image.get(address + i) if space == "ram" else None
            self.cells[space, address + i] = fresh[i] if known is None else constant_bytes(known, 1)[0]
        return [self.cells[space, address + i] for i in range(size)]

    def store(self, space: str, address: int, data: Iterable[Byte]) -> None:
        self.cells.update(((space, address + i), byte) for i, byte in enumerate(data))

    def set_register(self, name: str, value: int) -> None:
        self.store("register", self.program.lifter.registers[name].offset, constant_bytes(value, 8))

    def call(self, function: str, results: int, a: list[Term], b: list[Term]) -> list[Term]:
        """Runs void function(u64* out, const u64* a, const u64* b), and gives the first words of out."""
        architecture = self.program.architecture
        for i, (register, words) in enumerate(zip(architecture.arguments, ([], a, b))):
            self.set_register(register, BUFFERS + 0x1000 * i)
            self.store("ram", BUFFERS + 0x1000 * i, (byte for x in words for byte in bytes_of(x)))
        self.set_register(architecture.stack_pointer, STACK)
        if architecture.link_register:
            self.set_register(architecture.link_register, CALLER)
        else:
            self.store("ram", STACK, constant_bytes(CALLER, 8))

        address = self.program.symbols[function]
        for _ in range(MOST_INSTRUCTIONS):
            previous, address = address, self.execute(address)
            if address == CALLER:
                return [joined(self.load("ram", BUFFERS + 8 * i, 8)) for i in range(results)]
            if address <= previous:
                self.looped()
        raise RefusedError("it may not end")

    def execute(self, address: int) -> int:
        """Runs one instruction, and gives the address of the next."""
        instruction, index = self.program.instruction(address), 0
        while index < len(instruction.operations):
            operation = instruction.operations[index]
            name = name_of(operation)
            inputs = [self.load(x.space.name, x.offset, x.size) for x in operation.inputs]
            if name in ("RETURN", "BRANCHIND", "CALLIND"):
                return self.settle(joined(inputs[0]))
            if name in ("BRANCH", "CALL") or (name == "CBRANCH" and self.settle(joined(inputs[1])) != 0):
                target, index = self.program.jump(address, index)
                if operation.inputs[0].space.name != "const":
                    return target
                continue
            if name == "STORE":
                self.store("ram", self.settle(joined(inputs[1])), inputs[2])
            elif name != "CBRANCH":
                if operation.output is None:
                    raise ToolError(f"the instruction {instruction.name} has no meaning here")
                result = self.result(instruction, operation, inputs, operation.output.size)
                self.store(operation.output.space.name, operation.output.offset, result)
            index += 1
        return instruction.end

    def result(
        self, instruction: Instruction, operation: pypcode.PcodeOp, inputs: list[list[Byte]], size: int
    ) -> list[Byte]:
        name = name_of(operation)
        if name in ("COPY", "INT_ZEXT"):
            return inputs[0] + constant_bytes(0, size - len(inputs[0]))
        if name == "SUBPIECE":
            return inputs[0][operation.inputs[1].offset :][:size]
        if name == "LOAD":
            return self.load("ram", self.settle(joined(inputs[1])), size)
        if name == "CALLOTHER":
            name = re.sub(r"_(avx\w*|fma)$", "", operation.inputs[0].getUserDefinedOpName())
            for pattern, meaning in LANE_OPERATIONS.items():
                if re.fullmatch(pattern, name):
                    return bytes_of(meaning(*(joined(x[:8]) for x in inputs[1:]))) + self.anything(size - 8)
        if name == "FLOAT_MULT" and instruction.name == "fmla":  # The lifter does not say that it is fused.
            name = "exact product"
        return bytes_of(term(name, size, tuple(map(joined, inputs)), 0))
