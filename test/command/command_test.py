"""halfscalar-verify, on keys and signatures that the openssl and ssh-keygen programs make here."""

import base64
import json
import os
import pty
import re
import select
import subprocess
import unittest
from pathlib import Path

from harness import COMMAND, CommandTestCase
from testing import ROOT, edge_table, field, published_table, read_table, run

MEBIBYTE = 1 << 20


class CommandTest(CommandTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.make_key("-algorithm ed25519")
        self.sign("file", b"A message.\r\n\x00\x1a")

    def make_key(self, options: str) -> None:
        self.tool(f"openssl genpkey {options} -out secret")
        self.tool("openssl pkey -in secret -pubout -out key")

    def sign(self, name: str, content: bytes) -> None:
        self.write(name, content)
        self.tool(f"openssl pkeyutl -sign -rawin -inkey secret -in {name} -out {name}.sig")

    def write_row(self, row: dict[str, str]) -> None:
        for name, column in (("key", "pk"), ("file", "msg"), ("file.sig", "sig")):
            self.write(name, field(row, column))

    def test_every_form_that_openssl_writes(self) -> None:
        for curve in ("ed25519", "ed448"):
            self.make_key(f"-algorithm {curve}")
            self.sign("file", os.urandom(200_000))
            for form in ("-pubout", "-pubout -outform DER", "-pubout -text_pub", "-text_pub -noout"):
                self.tool(f"openssl pkey -in secret {form} -out other")
                self.assert_valid("--key other file")
            raw = self.read("file.sig")
            self.tool("openssl base64 -in file.sig -out wrapped")
            for signature in (raw, raw.hex().encode(), base64.encodebytes(raw), self.read("wrapped")):
                self.write("signature", signature)
                self.assert_valid("--key key --signature signature file")
            self.write("file", self.read("file")[:-1])
            failure = "file: FAILED: The signature does not match the key and the message.\n"
            self.assertEqual(self.verify("--key key file"), (1, failure, ""))
            self.assertEqual(self.verify("--quiet --key key file"), (1, "", failure))

    def test_a_key_that_ssh_keygen_wrote(self) -> None:
        run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", "id", cwd=self.folder)
        # In the private file, the seed comes just before the last copy of the public key.
        public = base64.b64decode(self.read("id.pub").split()[1])[-32:]
        blob = base64.b64decode(b"".join(self.read("id").splitlines()[1:-1]))
        seed = blob[: blob.rindex(public)][-32:]
        self.write("secret", bytes.fromhex("302e020100300506032b657004220420") + seed)
        self.sign("file", b"text")
        self.assert_unusable("--key id.pub file", "id.pub", "--bare")
        self.assert_valid("--bare --key id.pub file")
        self.write("exported", run("ssh-keygen", "-e", "-f", "id.pub", cwd=self.folder).encode())
        self.assert_valid("--bare --key exported file")
        self.assert_unusable("--key exported file", "exported", "--bare")

        self.assert_unusable("--key id file", "id", "private key")
        self.tool("ssh-keygen -s id -I name id.pub")
        self.assert_unusable("--key id-cert.pub file", "id-cert.pub", "certificate")
        self.assertEqual(self.verify("--certificate --key id-cert.pub file")[0], 2)
        self.assertEqual(self.verify("--bare --certificate --key id-cert.pub file")[:2], (0, "file: OK\n"))
        run("ssh-keygen", "-t", "rsa", "-b", 1024, "-N", "", "-f", "rsa", cwd=self.folder)
        self.assert_unusable("--key rsa.pub file", "rsa.pub", "RSA")

    def test_other_keys_are_refused_by_name(self) -> None:
        def assert_refused(line: str, cause: str) -> None:
            for form in ("PEM", "DER"):
                with self.subTest(line=line, form=form):
                    self.tool(f"openssl {line} -outform {form} -out other")
                    self.assert_unusable("--key other file", "other", cause)
            self.write("other", base64.encodebytes(self.read("other")))
            self.assert_unusable("--key other file", "other", cause)

        assert_refused("req -x509 -key secret -subj /CN=example", "certificate")
        assert_refused("req -new -key secret -subj /CN=example", "certificate")
        assert_refused("pkcs8 -topk8 -in secret -passout pass:example", "private key")
        assert_refused("pkey -in secret", "private key")
        for options, name in (
            ("-algorithm x25519", "X25519"),
            ("-algorithm x448", "X448"),
            ("-algorithm ec -pkeyopt ec_paramgen_curve:P-224", "ECDSA key on a curve"),
            ("-algorithm rsa -pkeyopt rsa_keygen_bits:1024", "RSA"),
        ):
            self.make_key(options)
            assert_refused("pkey -in secret -pubout", name)
            assert_refused("pkey -in secret", "private key")
        assert_refused("rsa -in secret -RSAPublicKey_out", "RSA")

    def test_a_certificate_gives_its_key_on_request(self) -> None:
        self.tool("openssl req -x509 -key secret -subj /CN=example -out leaf")
        self.tool("openssl x509 -in leaf -outform DER -out leaf.der")
        self.tool("openssl req -new -key secret -subj /CN=example -out request")
        self.tool("openssl x509 -req -in request -key secret -out version1")
        self.make_key("-algorithm ed448")
        self.tool("openssl req -x509 -key secret -subj /CN=issuer -out issuer")
        self.write("chain", self.read("leaf") + self.read("issuer"))
        self.write("bare", base64.encodebytes(self.read("leaf.der")))
        for name in ("leaf", "leaf.der", "version1", "chain", "bare"):
            self.assert_unusable(f"--key {name} file", name, "pass --certificate")
            note = f"halfscalar-verify: {name}: The certificate's chain, names and dates are not checked.\n"
            self.assertEqual(self.verify(f"--certificate --key {name} file"), (0, "file: OK\n", note))
        self.write("cut", self.read("leaf.der")[:-1])
        self.assert_unusable("--certificate --key cut file", "cut", "cut short")
        self.assert_unusable("--certificate --key request file", "request", "request")

    def test_a_key_of_a_set_is_chosen_by_its_id(self) -> None:
        def jwk(kid: str, raw: bytes) -> dict[str, str]:
            return {"kty": "OKP", "crv": "Ed25519", "kid": kid, "x": base64.urlsafe_b64encode(raw).decode()}

        raw = base64.b64decode(self.read("key").splitlines()[1])[-32:]
        other = field(edge_table("ed25519.tsv")[0], "pk")
        keys = [jwk("old", other), jwk("né", raw), {"kty": "RSA", "kid": "rsa"}, jwk("twice", raw)]
        self.write("set", json.dumps({"keys": [*keys, jwk("twice", other)]}).encode())
        self.assert_valid("--key set --key-id né file")
        self.assert_failed("--key set --key-id old file", "does not match")
        self.assert_unusable("--key set file", "set", "--key-id")
        self.assert_unusable("--key set --key-id twice file", "set", "several different keys")
        self.assert_unusable("--key set --key-id rsa file", "set", "RSA")
        self.assert_unusable("--key set --key-id new file", "set", "the id new")

    def test_bip340_needs_its_option(self) -> None:
        rows = [
            row for row in read_table(ROOT / "test/trust/bip340.tsv") if len(row["sig"] + row["pk"]) == 192
        ]
        self.assertEqual({row["libsecp256k1"] for row in rows}, {"0", "1"})
        for row in rows:
            self.write_row(row)
            self.assertEqual(
                self.verify("--algorithm bip340 --key key file")[0], 1 - int(row["libsecp256k1"])
            )
            self.assertNotEqual(self.verify("--key key file")[0], 0)

    def test_cose_keys(self) -> None:
        raw = base64.b64decode(self.read("key").splitlines()[1])[-32:]

        def write(*members: str) -> None:
            self.write(
                "cose", bytes([0xA1 + len(members)]) + bytes.fromhex("".join(members)) + b"\x21\x58\x20" + raw
            )

        for more in ((), ("0327",), ("0332", "04820102"), ("024161",)):
            write("0101", "2006", *more)
            self.assert_valid("-k cose file")
        self.assert_valid("-k cose -i a file")
        for members, cause in (
            (("0101", "2006", "0326"), "alg"),
            (("0101", "2006", "048101"), "key_ops"),
            (("0101", "2006", "234100"), "private key"),
            (("0101", "2004"), "X25519"),
            (("0102", "2006"), "malformed"),
            (("0101", "2006", "2006"), "no public key"),
        ):
            write(*members)
            self.assert_unusable("-k cose file", "cose", cause)

    def test_no_message_quotes_a_private_key(self) -> None:
        first = self.verify("--key secret file"), self.verify("--key key --signature secret file")
        self.make_key("-algorithm ed25519")
        second = self.verify("--key secret file"), self.verify("--key key --signature secret file")
        self.assertEqual(first, second)
        self.assertEqual([status for status, _, _ in first], [2, 2])

    def test_many_files_get_a_line_each_and_the_worst_status(self) -> None:
        self.sign("altered", b"before")
        self.write("altered", b"after")
        self.write("unsigned", b"")
        status, output, _ = self.verify("--key key file altered file")
        self.assertEqual(status, 1)
        self.assertRegex(output, r"\Afile: OK\naltered: FAILED: .*\nfile: OK\n\Z")
        status, output, errors = self.verify("--key key unsigned altered file")
        self.assertEqual((status, output.count("\n")), (2, 2))
        self.assertRegex(errors, r"\Ahalfscalar-verify: unsigned.sig: No such file.*\n\Z")
        self.assertEqual(self.verify("--quiet --key key file file"), (0, "", ""))

    def test_a_name_cannot_forge_a_line(self) -> None:
        self.write("a: OK\nb", b"")
        _, output, _ = self.verify("--key key --signature file.sig", "a: OK\nb")
        self.assertRegex(output, r"\Aa: OK\\x0ab: FAILED: .*\n\Z")

    def test_standard_input(self) -> None:
        for line, name in (("key -s file.sig -", "file"), ("- file", "key"), ("key -s - file", "file.sig")):
            self.assertEqual(self.verify(f"-q -k {line}", stdin=self.read(name)), (0, "", ""))

    def shell(self, script: str) -> tuple[int, str, str]:
        """In the script, $0 is the command."""
        result = subprocess.run(
            ["bash", "-c", script, COMMAND], cwd=self.folder, input="", capture_output=True, text=True
        )
        return result.returncode, result.stdout, result.stderr

    def test_a_drained_stream_does_not_pass_for_an_empty_file(self) -> None:
        row = next(
            row for row in edge_table("ed25519.tsv") if not field(row, "msg") and row["libsodium"] == "1"
        )
        self.write_row(row)
        self.assert_valid()
        self.write("evil", f"Nobody signed this.\n{row['sig']}\n".encode())
        (self.folder / "evil.sig").symlink_to("/dev/stdin")
        (self.folder / "alias").symlink_to("/dev/stdin")
        (self.folder / "alias.sig").symlink_to("/dev/stdin")
        for script, cause in (
            ("$0 -k key -s - evil <&-", "closed"),
            ("$0 -k key -s /dev/stdin evil <&-", "closed"),
            ("$0 -k key evil <&-", "closed"),
            ("$0 -k key -s file.sig - <&-", "closed"),
            ("$0 -k key -s file.sig /dev/stdin <&-", "closed"),
            ("$0 -k key -s /dev/fd/1 evil >&-", "directory"),
            ("$0 -k key -s /dev/fd/3 evil", "No such file"),
            ("cat evil | $0 -k key -s - /dev/stdin", "same stream"),
            ("cat evil | $0 -k key -s /dev/fd/0 -", "same stream"),
            ("cat evil | $0 -k key -s /dev/fd/5 /dev/fd/6 5<&0 6<&0 </dev/null", "same stream"),
            ("cat evil | $0 -k key alias", "same stream"),
            ("cat key | $0 -k - -s file.sig /dev/stdin", "same stream"),
            ("$0 -k key -s - /dev/stdin <evil", "same stream"),
            ("mkfifo pipe; $0 -k key -s pipe ./pipe 5<>pipe", "same stream"),
        ):
            with self.subTest(script):
                status, output, errors = self.shell(script)
                self.assertEqual((status, output), (2, ""))
                self.assertIn(cause, errors)
        self.assertEqual(self.shell("$0 -k key file <&- 2>&-"), (0, "file: OK\n", ""))
        self.assertEqual(self.shell("$0 -k <(cat key) -s <(cat file.sig) -q <(cat file)"), (0, "", ""))
        self.assertIn("cannot be written", self.shell("$0 -k key file >&-")[2])

    def test_lack_of_memory_is_said_in_a_sentence(self) -> None:
        self.write("key", self.read("key").ljust(MEBIBYTE))
        results = [self.shell(f"ulimit -d {limit}; $0 -k key file") for limit in range(512, 8192, 512)]
        if results[-1][0] != 0:
            self.skipTest("this build does not start within 8 MiB")
        self.assertIn((2, "", "halfscalar-verify: There is not enough memory.\n"), results)

    def test_each_rule_set(self) -> None:
        columns = {"standard": "standard_model", "rfc8032": "rfc8032_model"}
        columns |= {name: name for name in ("zip215", "libsodium", "openssl", "dalek_strict")}
        patterns = {tuple(row[c] for c in columns.values()): row for row in edge_table("ed25519.tsv")}
        self.assertGreater(len(patterns), 5)
        for row in patterns.values():
            self.write_row(row)
            for rules, column in columns.items():
                self.assertEqual(self.verify(f"--rules {rules} --key key file")[0], 1 - int(row[column]))

    def test_contexts_and_prehashes(self) -> None:
        rows = published_table("rfc8032.tsv")
        self.assertEqual(len({row["scheme"] for row in rows}), 5)
        for row in rows:
            self.write_row(row)
            line = "--key key file" + " --prehash" * row["scheme"].endswith("ph")
            context = field(row, "ctx").decode()
            self.assert_valid(f"{line} --context {context}" if context else line)
            self.assertEqual(self.verify(f"{line} --context other")[0], 1)

    def test_unusable_input_and_usage(self) -> None:
        self.write("empty", b"")
        self.write("cut", self.read("key")[:70])
        self.write("large", self.read("key").ljust(MEBIBYTE + 1))
        self.write("long.sig", bytes(114))
        self.write("ed448", bytes(57))
        for line, subject, cause in (
            ("", "--key", "required"),
            ("--key", "--key", "needs a value"),
            ("-V -k key file", "--version", "verifies nothing"),
            ("-V file", "--version", "verifies nothing"),
            ("-h -k key", "--help", "verifies nothing"),
            ("--key key", "FILE", "No file"),
            ("--key key --key key file", "--key", "only once"),
            ("--key key --frobnicate file", "--frobnicate", "no such option"),
            ("--key key -zq file", "-z", "no such option"),
            ("--ke key file", "--ke", "no such option"),
            ("--key key --quiet=yes file", "--quiet=yes", "takes no value"),
            ("file -qk", "-qk", "needs a value"),
            ("--key key -- --quiet", "--quiet", "No such file"),
            ("--key key --rules lax file", "--rules lax", "zip215"),
            ("--key key --algorithm rsa file", "--algorithm rsa", "secp256k1"),
            ("--key key --algorithm P-256 file", "key", "Ed25519, but --algorithm says ECDSA P-256"),
            ("--key key --hash sha256 file", "--hash", "for ECDSA"),
            ("--key key --key-id= file", "--key-id", "empty"),
            ("--key key --namespace file file", "file.sig", "not an SSH signature"),
            ("--key ed448 --rules zip215 file", "--rules", "Ed448"),
            ("--key key --context= file", "--context", "not empty"),
            (f"--key key --context {'x' * 256} file", "--context", "255"),
            ("--key key --signature file.sig file file", "--signature", "one FILE"),
            ("--key key -", "-", "needs --signature"),
            ("--key - --signature file.sig -", "-", "only once"),
            ("--key absent file", "absent", "No such file"),
            ("--key empty file", "empty", "is empty"),
            ("--key cut file", "cut", "cut short"),
            ("--key large file", "large", "1 MiB"),
            ("--key . file", ".", "directory"),
            ("--key key absent", "absent", "No such file"),
            ("--key key --signature file.sig .", ".", "directory"),
            ("--key key --signature key file", "key", "no signature"),
            (
                "--key key --signature long.sig file",
                "long.sig",
                "114 bytes, but a signature of Ed25519 has 64",
            ),
        ):
            with self.subTest(line=line):
                self.assert_unusable(line, subject, cause)

    def test_options_follow_gnus_conventions(self) -> None:
        for line in ("file -k key", "-kkey file", "--key=key -- file", "--alg ed25519 file --key key"):
            self.assert_valid(line)
        for line in ("-qk key file", "-qkkey file"):
            self.assertEqual(self.verify(line), (0, "", ""))
        self.write("--quiet", self.read("key"))
        self.assert_valid("--key --quiet file")

    def test_help_and_version(self) -> None:
        status, output, _ = self.verify("--help")
        self.assertEqual(status, 0)
        for option in ("key", "signature", "rules", "context", "prehash", "quiet", "help", "version"):
            self.assertIn(f"--{option}", output)
        self.assertRegex(self.verify("--version")[1], r"\Ahalfscalar-verify \d+\.\d+\.\d+\n\Z")

    def start_on_standard_input(self, stderr: int) -> "subprocess.Popen[bytes]":
        words = [COMMAND, "--key", "key", "--signature", "file.sig", "-"]
        return subprocess.Popen(
            words, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr
        )

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_memory_does_not_grow_with_the_file(self) -> None:
        self.sign("file", bytes(32 * MEBIBYTE))
        peaks_in_kibibytes: list[int] = []
        with self.start_on_standard_input(subprocess.PIPE) as process:
            assert process.stdin
            for size in (MEBIBYTE, 31 * MEBIBYTE):
                process.stdin.write(bytes(size))
                status = Path(f"/proc/{process.pid}/status").read_text()
                peaks_in_kibibytes += map(int, re.findall(r"VmHWM:\s*(\d+)", status))
            self.assertEqual(process.communicate(), (b"-: OK\n", b""))
        self.assertLess(peaks_in_kibibytes[1] - peaks_in_kibibytes[0], 8 * 1024)

    def test_progress_shows_on_a_terminal_and_is_rubbed_out(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        with self.start_on_standard_input(terminal) as process:
            assert process.stdin
            for _ in range(600):
                process.stdin.write(bytes(1 << 16))
                if select.select([screen], [], [], 0.1)[0]:
                    break
            process.communicate()
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 4096)
        self.assertRegex(shown, rb"\A(\rVerifying: \d+ MiB)+\r +\r\$\Z")


if __name__ == "__main__":
    unittest.main()
