"""Makes the same calls with and without the override library, however the real one is loaded."""

import ctypes
import os
import sys
import unittest
from pathlib import Path
from typing import Any

from installed import InstalledTestCase, Outcome, peer_library
from testing import edge_table, field, run

ROW = edge_table("ed25519.tsv")[0]
SIGNATURE, MESSAGE, KEY = (
    '(const unsigned char*)"' + "".join(f"\\x{byte:02x}" for byte in field(ROW, column)) + '"'
    for column in ("sig", "msg", "pk")
)
# Gives 0 for the valid signature, and -1 when told to shorten the message.
CALLER = f"""
#include <sodium.h>
int call(int cut) {{
  return crypto_sign_verify_detached({SIGNATURE}, {MESSAGE}, {len(field(ROW, "msg"))} - cut, {KEY});
}}
"""
PROGRAM = """
#include <stdio.h>
#include <sys/auxv.h>
int secp256k1_ecdsa_verify(void*, void*, void*, void*);
int main(void) {
  char zeros[64] = {0};
  const int of_zeros = secp256k1_ecdsa_verify(zeros, zeros, zeros, zeros);
  printf("%d %d %d %lu", call(0), call(1), of_zeros, getauxval(AT_SECURE));
}
"""
FAKE_SODIUM = """
const char* sodium_version_string(void) { return VERSION; }
int crypto_sign_ed25519_verify_detached(void) { return RESULT; }
int crypto_sign_verify_detached(void) { return RESULT; }
"""
OLD_SECP256K1 = "int secp256k1_ecdsa_verify(void) { return 5; }"


def sodium_is_recorded() -> bool:
    version = ctypes.CDLL(peer_library("sodium")).sodium_version_string
    version.restype = ctypes.c_char_p
    return version() in (b"1.0.18", b"1.0.22")


class VerdictsTest(InstalledTestCase):
    def scenario(self, name: str) -> tuple[list[Any], Outcome]:
        records, outcome = self.compare({"LD_PRELOAD": str(self.override)}, "override_calls.py", name)
        return [record[0] for record in records], outcome

    def test_ed25519(self) -> None:
        results, outcome = self.scenario("ed25519")
        self.assertEqual(
            results.count(0), 3 * sum(row["libsodium"] == "1" for row in edge_table("ed25519.tsv"))
        )
        self.assertEqual(outcome.count("answered" if sodium_is_recorded() else "passed_on"), len(results))

    def test_ecdsa_and_schnorr(self) -> None:
        for name in ("ecdsa", "schnorr"):
            results, outcome = self.scenario(name)
            self.assertGreater(min(results.count(0), results.count(1)), 10)
            self.assertEqual(outcome.count("answered"), len(results))
            self.assertGreater(outcome.count("cache_hits"), 0)

    def test_recovery(self) -> None:
        results, outcome = self.scenario("recovery")
        self.assertGreater(min(results.count(0), results.count(1)), 10)
        self.assertEqual(outcome.count("answered"), results.count(1))

    def test_bad_arguments(self) -> None:
        records, _ = self.compare({"LD_PRELOAD": str(self.override)}, "override_calls.py", "bad_arguments")
        self.assertGreater(sum(len(record[1]) for record in records), 15)

    def test_exports(self) -> None:
        sodium = ["crypto_sign_ed25519_verify_detached", "crypto_sign_verify_detached"]
        secp256k1 = ["secp256k1_ecdsa_recover", "secp256k1_ecdsa_verify", "secp256k1_schnorrsig_verify"]
        self.assertEqual(self.exports(self.override), sodium + secp256k1)


class LoadingTest(InstalledTestCase):
    def compile(self, name: str, source: str, *options: object) -> Path:
        (self.folder / "source.c").write_text(source)
        shared = ("-shared", "-fPIC") if name.endswith(".so") else ()
        run(os.environ["CC"], *shared, "-o", name, "source.c", *options, cwd=self.folder)
        return self.folder / name

    def module_on_fake(self, name: str, version: str, result: int) -> Path:
        fake = self.compile(f"fake-{name}.so", FAKE_SODIUM, f'-DVERSION="{version}"', f"-DRESULT={result}")
        return self.compile(f"{name}.so", CALLER, fake)

    def load_late(self, *modules: Path) -> Outcome:
        """As an interpreter does: each module and what it needs stay out of the global scope."""
        script = "import ctypes, sys\nfor m in map(ctypes.CDLL, sys.argv[1:]): print(m.call(0), m.call(1))"
        return self.succeed({"LD_PRELOAD": str(self.override)}, sys.executable, "-c", script, *modules)

    def test_each_module_keeps_its_own_libsodium(self) -> None:
        outcome = self.load_late(
            self.module_on_fake("unrecorded", "1.0.99", 7),
            self.module_on_fake("recorded", "1.0.22", 8),
            self.module_on_fake("lax", "1.0.22", 0),
        )
        self.assertEqual(outcome.output, "7 7\n0 -1\n0 0\n")
        self.assertEqual((outcome.count("answered"), outcome.count("passed_on")), (2, 4))

    def test_tail_call_into_a_late_libsodium(self) -> None:
        fake = self.compile("fake.so", FAKE_SODIUM, '-DVERSION="1.0.99"', "-DRESULT=7")
        self.assertEqual(self.load_late(self.compile("module.so", CALLER, "-O2", fake)).output, "7 7\n")

    def test_a_caller_bound_to_no_libsodium_stays_so_when_one_comes(self) -> None:
        alone = self.compile("alone.so", CALLER)
        outcome = self.load_late(alone, self.module_on_fake("unrecorded", "1.0.99", 7), alone)
        self.assertEqual(outcome.output, "0 -1\n7 7\n0 -1\n")

    def test_linked_first(self) -> None:
        program = self.compile(
            "program", CALLER + PROGRAM, self.override, self.rpath(), "-Wl,--no-as-needed", "-lsodium"
        )
        outcome = self.succeed({}, program)
        self.assertEqual((outcome.output, outcome.count("answered")), ("0 -1 0 0", 2))

    def test_neither_library_is_loaded(self) -> None:
        program = self.compile("program", CALLER + PROGRAM, self.override, self.rpath())
        self.assertEqual(self.succeed({}, program).output, "0 -1 0 0")

    def test_old_libsecp256k1_gets_the_call(self) -> None:
        old = self.compile("old.so", OLD_SECP256K1)
        program = self.compile(
            "program", CALLER + PROGRAM, self.override, self.rpath(), "-Wl,--no-as-needed", old
        )
        self.assertEqual(self.succeed({}, program).output, "0 -1 5 0")

    @unittest.skipUnless(os.geteuid() == 0, "only root can give a file to another group")
    def test_privileged_program_ignores_the_variables(self) -> None:
        program = self.compile("program", CALLER + PROGRAM, self.override, self.rpath())
        variables = {"HALFSCALAR_CACHE_SIZE": "wrong"}
        self.assertRegex(self.succeed(variables, program).errors, "not a size.*\n.*answered=2")
        # The C library treats set-group-id as it does set-user-id, and the program can still read our files.
        os.chown(program, -1, os.getegid() + 1)
        program.chmod(0o2700 | 0o010)
        outcome = self.succeed(variables, program)
        if outcome.output.endswith(" 0"):
            self.skipTest("this file system or process ignores set-group-id")
        self.assertEqual((outcome.output, outcome.errors), ("0 -1 0 1", ""))

    def rpath(self) -> str:
        return f"-Wl,-rpath,{self.override.parent}"


if __name__ == "__main__":
    unittest.main()
