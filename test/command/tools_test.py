"""halfscalar-verify beside ssh-keygen, minisign, signify and openssl, on fresh keys."""

import base64
import hashlib
import json
import os
import subprocess
import unittest
from collections.abc import Callable, Iterator

from harness import CommandTestCase, ssh_armour, ssh_strings
from testing import run

ORDER = 2**252 + 27742317777372353535851937790883648493
# A thinned sweep still meets every field of four bytes or more.
STEP = 1 if os.environ.get("HALFSCALAR_FULL_SWEEPS") else 4


def damaged(value: bytes) -> Iterator[bytes]:
    yield from (value + b"x", value[:-1], value[: len(value) // 2], value[:20] + b"x" + value[20:])
    for i in range(0, len(value), STEP):
        yield value[:i] + bytes([value[i] ^ 1 << i // STEP % 8]) + value[i + 1 :]


def plus_order(value: bytes) -> bytes:
    """The same Ed25519 signature, which ends the value, with s + l for s."""
    return value[:-32] + (int.from_bytes(value[-32:], "little") + ORDER).to_bytes(32, "little")


def split_ssh_strings(value: bytes) -> list[bytes]:
    end = 4 + int.from_bytes(value[:4], "big")
    return [value[4:end], *split_ssh_strings(value[end:])] if value else []


class ToolsTest(CommandTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("file", os.urandom(70_000))

    def assert_agrees(self, ours: str, theirs: str, name: str, variants: Iterator[bytes]) -> None:
        """Both accept the files, and they agree on each variant of one and on a changed message."""

        def verdicts() -> tuple[bool, bool]:
            with (self.folder / "file").open("rb") as file:
                result = subprocess.run(theirs.split(), cwd=self.folder, stdin=file, capture_output=True)
            status, output, errors = self.verify(ours)
            self.assertRegex(
                f"{status} {output}{errors}", r"\A(0 file: OK|1 file: FAILED: |2 halfscalar-verify: )"
            )
            return status == 0, result.returncode == 0

        self.assertEqual(verdicts(), (True, True), ours)
        for path, contents in ((name, variants), ("file", [self.read("file") + b"\n"])):
            intact = self.read(path)
            for content in contents:
                self.write(path, content)
                self.assertEqual(*verdicts(), content[:600])
            self.write(path, intact)

    def ssh_sign(self, key: str, *options: str) -> bytes:
        (self.folder / "file.sig").unlink(missing_ok=True)
        run("ssh-keygen", "-Y", "sign", "-f", key, *(options or ("-n", "file")), "file", cwd=self.folder)
        return base64.b64decode(b"".join(self.read("file.sig").splitlines()[1:-1]))

    def ssh_key(self, name: str, kind: str, bits: int = 256) -> None:
        run("ssh-keygen", "-t", kind, "-b", bits, "-N", "", "-C", name, "-f", name, cwd=self.folder)

    def test_ssh(self) -> None:
        theirs = "ssh-keygen -Y verify -f signers -I me -n file -s file.sig"
        for kind, bits in (("ed25519", 256), ("ecdsa", 256), ("ecdsa", 384), ("ecdsa", 521)):
            name = f"{kind}{bits}"
            self.ssh_key(name, kind, bits)
            self.write("signers", b"me " + self.read(f"{name}.pub"))
            for hash_name in ("sha256", "sha512"):
                value = self.ssh_sign(name, "-n", "file", "-O", f"hashalg={hash_name}")
                variants = damaged(value) if bits == 256 and hash_name == "sha512" else [value[:-1]]
                self.assert_agrees("-k signers file", theirs, "file.sig", map(ssh_armour, variants))
            exported = run("ssh-keygen", "-e", "-f", f"{name}.pub", cwd=self.folder)
            self.write("exported", exported.encode())
            self.assert_valid("-k exported file")

    def test_ssh_refusals_name_their_cause(self) -> None:
        for name, kind, bits in (("a", "ed25519", 256), ("b", "ecdsa", 256), ("c", "rsa", 1024)):
            self.ssh_key(name, kind, bits)
        self.write("keys", self.read("c.pub") + b"restrict " + self.read("b.pub") + self.read("a.pub"))
        self.ssh_sign("a", "-n", "git")
        self.assert_failed("-k keys file", 'namespace is "git", not "file"')
        self.assert_valid("-k keys --namespace git --key-id a file")
        self.assert_failed("-k b.pub --namespace git file", "Ed25519 key that is not trusted by b.pub")
        self.assert_unusable("-k keys --prehash file", "file.sig", "--prehash")
        self.ssh_sign("c")
        self.assert_unusable("-k keys file", "file.sig", "RSA")
        self.tool("ssh-keygen -s a -I name b.pub")
        self.ssh_sign("b-cert.pub")
        self.assert_unusable("-k keys file", "file.sig", "--certificate")
        self.assert_valid("-k keys --certificate file")
        self.ssh_sign("b")
        self.write("pem", run("ssh-keygen", "-e", "-m", "PKCS8", "-f", "b.pub", cwd=self.folder).encode())
        self.tool("openssl ec -pubin -in pem -conv_form compressed -out compressed")
        self.assert_valid("-k compressed file")

        value = self.ssh_sign("a")
        *fields, signature = split_ssh_strings(value[10:])
        algorithm, raw = split_ssh_strings(signature)
        for changed, cause in (
            (ssh_strings(*fields, signature, b""), "extra bytes"),
            (ssh_strings(*fields, signature + b"x"), "extra bytes"),
            (ssh_strings(*fields, ssh_strings(algorithm, raw + b"x")), "extra bytes"),
            (ssh_strings(*fields, ssh_strings(algorithm, raw[1:])), "cut short"),
            (ssh_strings(*fields), "cut short"),
            (ssh_strings(*fields, ssh_strings(b"ssh-rsa", raw)), "not that of its key"),
            (ssh_strings(*fields[:3], b"sha1", signature), "hash algorithm"),
        ):
            self.write("file.sig", ssh_armour(value[:10] + changed))
            self.assert_unusable("-k keys file", "file.sig", cause)
        self.write("file.sig", ssh_armour(value)[:150])
        self.assert_unusable("-k keys file", "file.sig", "cut short")
        self.write("file.sig", ssh_armour(plus_order(value)))
        self.assert_failed("-k keys file", "not below the group order")

    def with_line(self, name: str, index: int, change: Callable[[bytes], Iterator[bytes]]) -> Iterator[bytes]:
        """The file with each change of the value that a line holds in base64."""
        lines = self.read(name).splitlines()
        values = change(base64.b64decode(lines[index]))
        return (b"\n".join([*lines[:index], base64.b64encode(v), *lines[index + 1 :], b""]) for v in values)

    def test_minisign(self) -> None:
        self.tool("minisign -G -W -p key -s secret")
        self.assert_unusable("-k secret file", "secret", "private key")
        name = "file.minisig"
        for sign, ours, theirs in (("-l", "--legacy", ""), ("", "", "-H")):
            self.tool(f"minisign -S {sign} -s secret -m file -t v1")
            text = self.read(name)
            variants = [*self.with_line(name, 1, damaged), *self.with_line(name, 3, damaged)]
            variants += [text[:size] for size in range(0, len(text) - 1, 5 * STEP)]
            variants += [text.replace(b": v1", b": v2"), text.replace(b": v1", b": v1 "), text + b"more\n"]
            self.assert_agrees(
                f"{ours} -k key file", f"minisign -V {theirs} -p key -m file", name, iter(variants)
            )
        self.write(name, text.replace(b": v1", b": v1 "))
        self.assert_failed(
            "-k key file", "trusted comment does not match its signature. It ends in white space"
        )
        self.write(name, next(self.with_line(name, 1, lambda value: iter([plus_order(value)]))))
        self.assert_failed("-k key file", "not below the group order")

        for size in (0, 1, 127, 128, 129, 256, 1 << 16, (1 << 16) + 128):  # Around the blocks of BLAKE2b.
            self.write("file", os.urandom(size))
            run(
                "minisign",
                "-S",
                "-s",
                "secret",
                "-m",
                "file",
                "-t",
                "é€\t\x1b[2J\x9b\\n%2B ",
                cwd=self.folder,
            )
            shown = "file: OK\nfile: trusted comment: é€\t\\x1b[2J\\xc2\\x9b\\n%2B \n"
            self.assertEqual(self.verify("-k key file"), (0, shown, ""))
        self.write("file.sig", b"")
        self.assertEqual(self.verify("-q -k key file"), (0, "", ""))

    def test_signify_lists_of_checksums(self) -> None:
        self.tool("signify-openbsd -G -n -c release -p key.pub -s key.sec")
        for name in ("a", "b", "c", "changed", "unlisted"):
            self.write(name, name.encode())
        lines = (
            f"SHA256 (a) = {hashlib.sha256(b'a').hexdigest()}\n"
            f"SHA512 (b) = {hashlib.sha512(b'b').hexdigest()}\n"
            f"SHA256 (c) = {base64.b64encode(hashlib.sha256(b'c').digest()).decode()}\n"
            f"SHA256 (changed) = {hashlib.sha256(b'a').hexdigest()}\n"
            f"SHA256 (absent) = {hashlib.sha256(b'unlisted').hexdigest()}\n"
        ).encode()
        self.write("list", lines)
        self.tool("signify-openbsd -S -e -s key.sec -m list")
        self.write("copy", lines)
        signed = self.read("list.sig")
        for content in (signed.replace(b"(absent)", b"(unlisted)"), signed):
            self.write("list.sig", content)
            for files in ("a", "b", "c", "a b c", "changed", "unlisted", "copy", "./a", "a unlisted"):
                words = f"signify-openbsd -C -p key.pub -x list.sig {files}".split()
                theirs = subprocess.run(words, cwd=self.folder, capture_output=True).returncode
                self.assertEqual(self.verify(f"-k key.pub -s list.sig {files}")[0], theirs, files)
        self.assertEqual(self.verify("-k key.pub -s list.sig a b"), (0, "a: OK\nb: OK\n", ""))
        for line in ("list", "-s ./list.sig list"):
            self.assertEqual(self.verify(f"-k key.pub {line}"), (0, "list: OK\n", ""))
        for content in (signed.replace(b"\n", b" \r\n\r\n"), signed.replace(b"\n", b"\r"), signed[:-1]):
            self.write("saved", content)
            self.assertEqual(self.verify("-k key.pub -s saved a"), (0, "a: OK\n", ""))
        self.assert_failed("-k key.pub -s list.sig unlisted", "does not name")
        self.write("a", lines)
        self.assert_failed("-k key.pub -s list.sig a", "does not match its checksum")
        for line, cause in (
            (b"MD5 (a) = 00\n", "neither SHA256"),
            (b"SHA256 (a) = 00\n", "size"),
            (b"text\n", "Line 6"),
        ):
            self.write("list", lines + line)
            self.tool("signify-openbsd -S -e -s key.sec -m list")
            self.assert_unusable("-k key.pub -s list.sig a", "list.sig", cause)
        self.write("list", f"{hashlib.sha256(b'b').hexdigest()}  b\n".encode())
        self.tool("signify-openbsd -S -e -s key.sec -m list")
        self.assert_unusable("-k key.pub -s list.sig b", "list.sig", "--tag")
        self.assertEqual(self.verify("-k key.pub list"), (0, "list: OK\n", ""))
        self.write("list", b"changed")
        self.assert_failed("-k key.pub list", "does not match")

    def test_security_keys(self) -> None:
        """openssl plays the authenticator."""
        digest = hashlib.sha512(self.read("file")).digest()
        signed = hashlib.sha256(b"SSHSIG" + ssh_strings(b"file", b"", b"sha512", digest)).digest()
        for name, algorithm, size, curve in (
            (b"sk-ssh-ed25519@openssh.com", "ed25519", 32, ()),
            (
                b"sk-ecdsa-sha2-nistp256@openssh.com",
                "ec -pkeyopt ec_paramgen_curve:P-256",
                65,
                (b"nistp256",),
            ),
        ):
            self.tool(f"openssl genpkey -algorithm {algorithm} -out secret")
            self.tool("openssl pkey -in secret -pubout -outform DER -out public")
            key = ssh_strings(name, *curve, self.read("public")[-size:], b"ssh:")
            self.write("signers", b"me " + name + b" " + base64.b64encode(key) + b"\n")
            for flags in (0, 1, 4, 5, 0xFF):
                tail = bytes([flags, 0, 0, 1, 2])
                self.write("bytes", hashlib.sha256(b"ssh:").digest() + tail + signed)
                self.tool("openssl pkeyutl -sign -rawin -inkey secret -in bytes -out bytes.sig")
                raw = self.read("bytes.sig")
                if curve:
                    raw = ssh_strings(raw[4 : 4 + raw[3]], raw[6 + raw[3] :])
                value = b"SSHSIG\0\0\0\1" + ssh_strings(
                    key, b"file", b"", b"sha512", ssh_strings(name, raw) + tail
                )
                self.write("file.sig", ssh_armour(value))
                variants = [
                    value[:-5] + bytes([flags ^ 1]) + tail[1:],
                    value[:-1] + b"x",
                    value.replace(b"ssh:", b"ssh;"),
                ]
                theirs = "ssh-keygen -Y verify -f signers -I me -n file -s file.sig"
                self.assert_agrees("-k signers file", theirs, "file.sig", map(ssh_armour, variants))
            self.assert_unusable("--bare -k signers bytes", "signers", "security key")
            self.write("signers", name + b" " + base64.b64encode(key.replace(b"ssh:", b"ssh;")))
            self.assert_failed("-k signers file", "not trusted")

    def test_signify(self) -> None:
        self.tool("signify-openbsd -G -n -p key.pub -s key.sec")
        self.assert_unusable("-k key.sec file", "key.sec", "private key")
        self.tool("signify-openbsd -S -s key.sec -m file")
        theirs = "signify-openbsd -V -p key.pub -m file"
        self.assert_agrees("-k key.pub file", theirs, "file.sig", self.with_line("file.sig", 1, damaged))
        self.assert_agrees("-k key.pub file", theirs, "key.pub", self.with_line("key.pub", 1, damaged))
        self.write("file", bytes(64))
        self.tool("signify-openbsd -S -s key.sec -m file")
        self.assert_valid("-k key.pub file")
        self.write("file.sig", next(self.with_line("file.sig", 1, lambda value: iter([plus_order(value)]))))
        self.assert_failed("-k key.pub file", "not below the group order")

    def test_ecdsa(self) -> None:
        for curve, width, usual in (
            ("P-256", 32, "sha256"),
            ("P-384", 48, "sha384"),
            ("P-521", 66, "sha512"),
            ("secp256k1", 32, "sha256"),
        ):
            self.tool(f"openssl genpkey -algorithm ec -pkeyopt ec_paramgen_curve:{curve} -out secret")
            self.tool("openssl pkey -in secret -pubout -out key")
            for name in sorted(("sha256", "sha384", "sha512"), key=usual.__eq__):
                self.tool(f"openssl dgst -{name} -sign secret -out file.sig file")
                self.assert_valid(f"-k key --hash {name} file")
                if name not in (usual, "sha256"):
                    self.assert_failed("-k key file", "--hash")
                    continue
                note = f"halfscalar-verify: -: The hash is SHA-{name[3:]}.\n" * (usual != "sha256")
                self.assertEqual(
                    self.verify("-k key -s file.sig -", stdin=self.read("file")), (0, "-: OK\n", note)
                )
            self.tool("openssl dgst -sha256 -sign secret -out default.sig file")
            self.assertEqual(
                self.verify(f"-k key --hash {usual} -s default.sig file")[0], int(usual != "sha256")
            )
            der = self.read("file.sig")
            variants = [variant for variant in damaged(der) if variant != der + b"x"][
                : 99 if width == 32 else 6
            ]
            theirs = f"openssl dgst -{usual} -verify key -signature file.sig file"
            self.assert_agrees("-k key file", theirs, "file.sig", iter(variants))
            for content, cause in (
                (der + b"x", "extra bytes"),
                (der[:-11], "cut short"),
                (b"\x30\6\2\1\xff\2\1\1", "strict DER"),
                (b"\x30\x3c" + (b"\2\x1c" + b"\x7f" * 28) * 2, "at most 28 bytes each"),  # As on P-224.
            ):
                self.write("other", content)
                self.assert_unusable("-k key -s other file", "other", cause)

            listing = run("openssl", "asn1parse", "-inform", "DER", "-in", "file.sig", cwd=self.folder)
            fixed = b"".join(
                int(line.split(":")[-1], 16).to_bytes(width, "big") for line in listing.splitlines()[1:]
            )
            for signature in (fixed, fixed.hex().encode(), base64.encodebytes(der)):
                self.write("other", signature)
                self.assert_valid(f"-k key --hash {usual} -s other file")
            self.check_ecdsa_key_forms(curve, width, f"--hash {usual}")

    def check_ecdsa_key_forms(self, curve: str, width: int, options: str) -> None:
        for form in (
            "-text_pub -noout",
            "-pubout -text_pub",
            "-pubout -ec_conv_form compressed",
            "-pubout -outform DER",
        ):
            self.tool(f"openssl pkey -in secret {form} -out other")
            self.assert_valid(f"{options} -k other file")
        point = self.read("other")[-1 - 2 * width :]
        x, y = point[1 : 1 + width], point[1 + width :]
        members = {
            name: base64.urlsafe_b64encode(value).decode().rstrip("=") for name, value in (("x", x), ("y", y))
        }
        for key in (point, point.hex().encode(), json.dumps({"kty": "EC", "crv": curve, **members}).encode()):
            self.write("other", key)
            self.assert_valid(f"{options} -k other file")
        algorithm = {"P-256": "ES256", "P-384": "ES384", "P-521": "ES512", "secp256k1": "ES256K"}[curve]
        self.write("other", json.dumps({"kty": "EC", "crv": curve, "alg": algorithm, **members}).encode())
        self.assert_valid("-k other file")
        self.assertEqual(self.verify("-k other -s default.sig file")[0], int(width != 32))
        number = {"P-256": 1, "P-384": 2, "P-521": 3, "secp256k1": 8}[curve]
        for cose_y in (bytes([0x58, width]) + y, bytes([0xF4 + y[-1] % 2])):
            self.write("other", bytes([0xA4, 1, 2, 0x20, number, 0x21, 0x58, width]) + x + b"\x22" + cose_y)
            self.assert_valid(f"{options} -k other file")
        for key in (x + y, bytes([2 + y[-1] % 2]) + x):
            self.write("other", key.hex().encode())
            self.assertEqual(self.verify("-k other file")[0], 2)
            self.assert_valid(f"{options} -k other --algorithm {curve} file")


if __name__ == "__main__":
    unittest.main()
