"""The released header paths, build switches and flags, and the callers that need only compile."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from testing import KEYS, ROOT, FolderTestCase, run

HERE = Path(__file__).resolve().parent
WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
COMPILE = (os.environ["CXX"], "-std=c++20", f"-I{ROOT}/include", *WARNINGS)
KEY, SIGNATURE = KEYS / "openssl-ed25519.pub.pem", KEYS / "openssl-ed25519.sig"

# Each header alone must still declare these.
HEADERS = {
    "ed25519/ed25519.hpp": "Ed25519 Ed25519ctx Ed25519ph Edwards25519 PaperPlan Sha512 best_target",
    "ed448/ed448.hpp": "Ed448 Ed448ph Edwards448",
    "bip340/bip340.hpp": "Bip340 Secp256k1",
    "halfscalar/api/thread_pool.hpp": "ThreadPool Executor Task",
    "halfscalar/api/key_file.hpp": "read_public_key read_signature PublicKey DetachedSignature Bytes",
}


class LibraryTest(FolderTestCase):
    def test_callers_compile(self) -> None:
        for caller in ("numbers.cpp", "toolkit.cpp"):
            with self.subTest(caller):
                run(*COMPILE, "-fsyntax-only", caller, cwd=HERE)

    def test_headers_stand_alone(self) -> None:
        for header, names in HEADERS.items():
            with self.subTest(header):
                uses = "".join(f"using halfscalar::{name};\n" for name in names.split())
                (self.folder / "caller.cpp").write_text(f"#include <{header}>\n{uses}")
                run(*COMPILE, "-fsyntax-only", "caller.cpp", cwd=self.folder)

    def targets_under(self, *switches: str) -> str:
        defines = [f"-DHALFSCALAR_{switch}" for switch in switches]
        run(*COMPILE, *defines, HERE / "switches.cpp", "-o", "switches", cwd=self.folder)
        return run(self.folder / "switches", cwd=self.folder)

    def test_build_switches(self) -> None:
        self.assertEqual(self.targets_under("NO_INT128", "SMALL_CODE"), "1")
        self.assertEqual(self.targets_under("NO_EXTENSIONS", "CHECKS"), "1")
        self.assertIn("3", self.targets_under("EMULATE_LANES"))


class CommandTest(FolderTestCase):
    def setUp(self) -> None:
        super().setUp()
        shutil.copy(KEYS / "message.txt", self.folder / "file")
        shutil.copy(SIGNATURE, self.folder / "file.sig")

    def command(self, *arguments: object, stdin: bytes = b"") -> tuple[int, str]:
        words = [os.environ["HALFSCALAR_VERIFY"], *map(str, arguments)]
        result = subprocess.run(words, cwd=self.folder, input=stdin, capture_output=True)
        return result.returncode, result.stdout.decode()

    def test_flags(self) -> None:
        valid = (0, "file: OK\n")
        invalid = (1, "file: FAILED: The signature does not match the key and the message.\n")
        for key, signature, rules, context, prehash, quiet, usage, version in (
            ("-k", "-s", "-r", "-c", "-p", "-q", "-h", "-V"),
            ("--key", "--signature", "--rules", "--context", "--prehash", "--quiet", "--help", "--version"),
        ):
            self.assertEqual(self.command(key, KEY, signature, SIGNATURE, "file"), valid)
            for name in ("standard", "rfc8032", "zip215", "libsodium", "openssl", "dalek_strict"):
                self.assertEqual(self.command(key, KEY, rules, name, "file"), valid)
            self.assertEqual(self.command(key, KEY, context, "text", "file"), invalid)
            self.assertEqual(self.command(key, KEY, prehash, "file"), invalid)
            self.assertEqual(self.command(key, KEY, quiet, "file"), (0, ""))
            self.assertEqual(self.command(key, KEY, "absent"), (2, ""))
            self.assertRegex("{} {}".format(*self.command(usage)), "^0 Usage")
            self.assertRegex("{} {}".format(*self.command(version)), r"^0 .*\d\.\d")

    def test_several_files_and_standard_input(self) -> None:
        self.assertEqual(self.command(f"--key={KEY}", "file", "file"), (0, 2 * "file: OK\n"))
        self.assertEqual(self.command("-k", "-", "file", stdin=KEY.read_bytes())[0], 0)
        self.assertEqual(self.command("-k", KEY, "-s", "-", "file", stdin=SIGNATURE.read_bytes())[0], 0)
        message = (KEYS / "message.txt").read_bytes()
        self.assertEqual(self.command("-k", KEY, "-s", SIGNATURE, "-", stdin=message)[0], 0)


if __name__ == "__main__":
    unittest.main()
