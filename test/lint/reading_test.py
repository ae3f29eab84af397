"""Shows that docs/reading.md is true, and that tools/lint/reading.py finds each kind of fault."""

import sys
import unittest

from testing import ROOT, FolderTestCase, run

TOOL = ROOT / "tools/lint/reading.py"
TREE = {
    "ed25519/ed25519.hpp": """
#include <halfscalar/core/word.hpp>
#include <halfscalar/verify/batch.hpp>
namespace halfscalar {
using Bytes = int;
using Verdict = int;
struct Ed25519 {
  static int verify(int, int, int) { return word(); }
};
}
""",
    "halfscalar/core/word.hpp": "inline int word() { return 1; }\n",
    "halfscalar/verify/batch.hpp": "inline int batch() { return 2; }\n",
}


class ReadingTest(FolderTestCase):
    def check(self, read: str, skip: str, word: str = TREE["halfscalar/core/word.hpp"]) -> str:
        for header, text in (TREE | {"halfscalar/core/word.hpp": word}).items():
            path = self.folder / "include" / header
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        page = f"\n## What to read\n| `ed25519/ed25519.hpp` {read} |\n\n## What to skip\n| {skip} |\n"
        (self.folder / "page.md").write_text(page)
        return run(sys.executable, "-B", TOOL, "include", "page.md", cwd=self.folder)

    def test_the_real_page_is_true(self) -> None:
        said = run(sys.executable, "-B", TOOL, "include", "docs/reading.md", cwd=ROOT)
        self.assertEqual(said, "docs/reading.md is true\n")

    def test_a_true_page_passes(self) -> None:
        self.assertEqual(self.check("`core/word.hpp`", "`verify/*`"), "page.md is true\n")

    def test_each_fault_is_named(self) -> None:
        faults = (
            ("`core/word.hpp`", "", "batch.hpp: is in neither"),
            ("`core/word.hpp` `verify/batch.hpp`", "`verify/*`", "batch.hpp: is in both"),
            ("`core/word.hpp` `core/gone.hpp`", "`verify/*`", "gone.hpp: is listed, but"),
            ("", "`core/word.hpp` `verify/*`", "word.hpp: has code in the call"),
        )
        for read, skip, fault in faults:
            with self.subTest(fault), self.assertRaisesRegex(AssertionError, fault):
                self.check(read, skip)

    def test_a_new_call_into_a_skipped_file_is_named(self) -> None:
        word = "inline int batch();\ninline int word() { return batch(); }\n"
        with self.assertRaisesRegex(AssertionError, "batch.hpp: has code in the call"):
            self.check("`core/word.hpp`", "`verify/*`", word)


if __name__ == "__main__":
    unittest.main()
