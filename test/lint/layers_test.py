"""Shows that tools/lint/layers.py finds each kind of fault."""

import sys
import unittest

from testing import ROOT, FolderTestCase, run

SOUND_TREE = {
    "halfscalar/core/word.hpp": "// Also used for Ed25519.\n",
    "halfscalar/field/product.kernel.hpp": (
        "#ifndef G\n#define G\n#include <halfscalar/core/word.hpp>\n#endif\n"
    ),
    "halfscalar/target/kernels.hpp": "#undef G\n#include <halfscalar/field/product.kernel.hpp>\n",
    "halfscalar/keyfile/pem.hpp": "#include <string>\nint ed25519;\n",
    "ed25519/ed25519.hpp": "#include <halfscalar/target/kernels.hpp>\nstruct Ed25519;\n",
}


class LayersTest(FolderTestCase):
    def check(self, name: str, changes: dict[str, str]) -> str:
        for header, text in (SOUND_TREE | changes).items():
            path = self.folder / name / header
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return run(sys.executable, ROOT / "tools/lint/layers.py", name, cwd=self.folder)

    def test_a_sound_tree_passes(self) -> None:
        self.assertEqual(self.check("sound", {}), "5 headers are in order\n")

    def test_each_fault_is_named(self) -> None:
        faults = (
            ("core/word.hpp", "#include <halfscalar/keyfile/pem.hpp>", "from a later layer"),
            ("core/word.hpp", "#include <halfscalar/core/word.hpp>", "includes itself"),
            ("core/word.hpp", "#include <boost/version.hpp>", "neither ours nor standard"),
            ("core/word.hpp", "#include <vector>", "slows down"),
            ("core/word.hpp", "struct Curve25519;", "names a curve"),
            ("misc/word.hpp", "", "in no layer"),
            ("field/fold.kernel.hpp", "", "is not reached"),
            ("field/product.kernel.hpp", "#ifndef H\n#define H\n#endif", "needs a guard"),
        )
        for index, (header, text, fault) in enumerate(faults):
            with self.subTest(fault), self.assertRaisesRegex(AssertionError, f"{header}: .*{fault}"):
                self.check(str(index), {f"halfscalar/{header}": text})


if __name__ == "__main__":
    unittest.main()
