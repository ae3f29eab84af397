"""What the headers must not depend on in the program around them."""

import os
import unittest

from testing import ROOT, FolderTestCase, run

# As windows.h (with rpcndr.h), Qt and Xlib.h define them.
MACROS = """
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define small char
#define hyper long long
#define interface struct
#define near
#define far
#define pascal
#define IN
#define OUT
#define OPTIONAL
#define ERROR 0
#define slots
#define signals public
#define emit
#define forever for (;;)
#define foreach(a, b) for (a : b)
#define None 0L
#define Status int
#define Bool int
#define True 1
#define False 0
#define Success 0
#define Always 2
#define Above 0
#define Below 1
#define Complex 0
#define Convex 2
"""


class HeadersTest(FolderTestCase):
    def test_every_header_compiles_after_common_macros(self) -> None:
        headers = sorted(
            path.relative_to(folder).as_posix()
            for folder in (ROOT / "include", ROOT / "src/capi/include")
            for path in folder.rglob("*.h*")
        )
        ours = [
            name for name in headers if not name.endswith((".kernel.hpp", "kernels.hpp", "each_pass.hpp"))
        ]
        # The standard headers come first, as some of them would undefine min and max.
        standard = {
            line
            for name in headers
            for folder in (ROOT / "include", ROOT / "src/capi/include")
            if (folder / name).exists()
            for line in (folder / name).read_text().splitlines()
            if line.startswith("#include <") and "." not in line
        }
        source = self.folder / "all.cpp"
        source.write_text(
            "\n".join(
                [*sorted(standard), "#include <termios.h>", MACROS, *(f"#include <{n}>" for n in ours), ""]
            )
        )
        includes = [f"-I{ROOT / 'include'}", f"-I{ROOT / 'src/capi/include'}"]
        run(os.environ["CXX"], "-std=c++20", "-fsyntax-only", *includes, source, cwd=self.folder)

    def test_ed25519_reads_fewer_than_15000_lines(self) -> None:
        rule = run(
            os.environ["CXX"], "-std=c++20", "-MM", "-Iinclude", "include/ed25519/ed25519.hpp", cwd=ROOT
        )
        headers = {word for word in rule.split() if word.endswith(".hpp")}
        self.assertIn("include/halfscalar/core/word.hpp", headers)
        self.assertLess(sum(len((ROOT / name).read_text().splitlines()) for name in headers), 15_000)

    def test_no_static_has_a_guard(self) -> None:
        """Whoever finds a guard held waits, which a child of fork() or a signal handler would do for ever."""
        symbols = run("nm", "--demangle", os.environ["COMPILED_LIBRARY"], cwd=self.folder).splitlines()
        self.assertTrue(any("halfscalar_verify" in symbol for symbol in symbols))
        self.assertEqual([symbol for symbol in symbols if "guard variable" in symbol], [])


if __name__ == "__main__":
    unittest.main()
