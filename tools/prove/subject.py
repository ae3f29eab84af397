"""What all the proofs share: a Subject compiles some of the library, and makes claims about the result."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[1] / "include"
HOST_COMPILER = os.environ.get("CXX", "c++")

Claims = dict[str, Callable[[], None]]  # By name. A call proves the claim, or raises a RefusedError.


class RefusedError(Exception):
    """The claim was not proved. It may be false, or only beyond these methods."""


class ToolError(Exception):
    """The claim was not even tried. This never counts as the refusal of a mutant."""


@dataclass(frozen=True)
class Compiler:
    architecture: str  # x86_64 or aarch64.
    family: str  # g++ or clang.
    flags: str = "-O2"

    def __str__(self) -> str:
        return f"{self.architecture} {self.family} {self.flags}"

    @property
    def command(self) -> list[str]:
        system = f"{self.architecture}-linux-gnu"
        driver = ["clang++-19", f"--target={system}"] if self.family == "clang" else [f"{system}-g++"]
        return driver + self.flags.split()


X86, ARM = Compiler("x86_64", "g++"), Compiler("aarch64", "g++")


def output_of(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        lines = done.stderr.splitlines()
        errors = [line for line in lines if "error" in line or "undefined" in line] or lines
        raise ToolError("\n".join([f"{command[0]} failed:", *errors[:5]]))
    return done.stdout


@dataclass(frozen=True)
class Workshop:
    """A folder to build in. A header in it takes the place of the library's: that is how a mutant gets in."""

    folder: Path

    def compile(self, command: list[str], *arguments: str | Path) -> str:
        return output_of(*command, "-std=c++20", f"-I{self.folder}", f"-I{INCLUDE}", *arguments)

    def run(self, source: Path, *flags: str) -> str:
        """What the program prints."""
        self.compile([HOST_COMPILER], *flags, source, "-o", self.folder / "program")
        return output_of(self.folder / "program")

    def link(self, compiler: Compiler, source: Path, *flags: str) -> Path:
        """An executable that is only to be read: it has the source's functions at fixed addresses."""
        bare = [
            "-nostdlib",
            "-static",
            "-Wl,-e0",
            "-fno-exceptions",
            "-fno-stack-protector",
            "-fcf-protection=none",
        ]
        self.compile(compiler.command, *bare, *flags, source, "-o", self.folder / "code")
        return self.folder / "code"


class Subject(Protocol):
    def claims(self, workshop: Workshop) -> Claims: ...


def require_refusal(claims: Claims, start: str) -> None:
    """One of the claims whose names have this start must be refused."""
    chosen = [claim for name, claim in claims.items() if name.startswith(start)]
    if not chosen:
        raise ToolError(f"there is no claim '{start}'")
    try:
        for claim in chosen:
            claim()
    except RefusedError:
        return
    raise RefusedError(f"'{start}' was proved in spite of the fault")
