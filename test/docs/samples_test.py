"""Checks every C, C++ and Python sample in the README, docs/ and test/released: see docs/development.md."""

import os
import re
import sys
import textwrap
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from testing import KEYS, ROOT, FolderTestCase, run

C_LIBRARY = Path(os.environ["HALFSCALAR_C_LIBRARY"])
FENCE = re.compile(r"^ *```(cpp|c\+\+|c|python)\n(.*?)^ *```$", re.M | re.S)
GAP = re.compile(r"^ *// \.\.\.$", re.M)
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")


class Sample(NamedTuple):
    place: str
    language: str
    code: str

    def is_program(self) -> bool:
        return self.language == "python" or ("int main(" in self.code and not GAP.search(self.code))


def samples() -> Iterator[Sample]:
    for page in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/**/*.md")), ROOT / "test/released/samples.md"]:
        text = page.read_text("utf-8")
        for fence in FENCE.finditer(text):
            line = text.count("\n", 0, fence.start()) + 1
            yield Sample(f"{page.relative_to(ROOT)}:{line}", fence[1], textwrap.dedent(fence[2]))


def is_excerpt(code: str, source: str) -> bool:
    """Whether the parts between gaps stand in the source in this order, whatever their white space."""
    rest = " ".join(source.split())
    for part in filter(None, (" ".join(part.split()) for part in GAP.split(code))):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


class SamplesTest(FolderTestCase):
    def run_program(self, sample: Sample) -> None:
        library_path = f"LD_LIBRARY_PATH={C_LIBRARY.parent}"
        if sample.language == "python":
            run("env", library_path, sys.executable, "-c", sample.code, cwd=KEYS)
            return
        if sample.language == "c":
            command = [os.environ["CC"], "-std=c99", f"-I{ROOT}/src/capi/include", "sample.c", C_LIBRARY]
            source = "sample.c"
        else:
            command = [os.environ["CXX"], "-std=c++20", f"-I{ROOT}/include", "-DHALFSCALAR_COMPILED"]
            command += ["sample.cpp", os.environ["HALFSCALAR_COMPILED"]]
            source = "sample.cpp"
        (self.folder / source).write_text(sample.code, "utf-8")
        libraries = run("pkg-config", "--cflags", "--libs", "libsodium", "libcrypto", cwd=ROOT).split()
        run(*command, *WARNINGS, *libraries, "-pthread", "-o", "sample", cwd=self.folder)
        run("env", library_path, self.folder / "sample", cwd=KEYS)

    def test_programs_compile_and_succeed(self) -> None:
        # A released sample that the docs still have is built once.
        programs = {sample.code: sample for sample in samples() if sample.is_program()}.values()
        self.assertTrue(programs)
        for sample in programs:
            with self.subTest(sample.place):
                self.run_program(sample)

    def test_other_samples_are_excerpts(self) -> None:
        patterns = ("examples/**/*.?pp", "include/**/*.hpp", "src/capi/include/*.h")
        sources = [path.read_text("utf-8") for pattern in patterns for path in ROOT.glob(pattern)]
        for sample in samples():
            with self.subTest(sample.place):
                self.assertTrue(
                    sample.is_program() or any(is_excerpt(sample.code, source) for source in sources),
                    "neither a whole program nor an excerpt of an example or a header",
                )

    def test_wrong_samples_are_caught(self) -> None:
        self.assertTrue(is_excerpt("a;\n// ...\n  c;\n", "a;\nb;\nc;\n"))
        self.assertFalse(is_excerpt("a;\nc;\n", "a;\nb;\nc;\n"))
        self.assertFalse(is_excerpt("c;\n// ...\na;\n", "a;\nb;\nc;\n"))
        with self.assertRaisesRegex(AssertionError, "gave 3"):
            self.run_program(Sample("", "c", "int main(void) { return 3; }\n"))


if __name__ == "__main__":
    unittest.main()
