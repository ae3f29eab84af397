"""halfscalar-verify on stored files: those that a reader is apt to get wrong, and those of each format."""

import base64
import hashlib
import shutil
import unittest

from harness import CommandTestCase
from testing import ROOT

VALID = (
    "base64-of-pem",
    "cose",
    "dkim-h-sha256",
    "dotnet-dashes",
    "json-slash",
    "json-u002b",
    "json-u002b-misread",
    "jwk-node-print",
    "nix-private-cache",
    "percent-misread",
)
# For each pair, the file at fault and its cause.
UNUSABLE = {
    "base58-43": ("key", "may be base64 or base58"),
    "base58-44": ("key", "no public key in a known form. If it is base58"),
    "base58-ecdsa": ("key", "no public key in a known form. If it is base58"),
    "combined-signature": ("sig", "bytes, but a signature of Ed25519 has 64"),
    "ds-record": ("key", "the digest of a key"),
    "ecdsa-der-signature": ("sig", "an ECDSA signature in DER"),
    "ecdsa-xy": ("key", "a signature, an ECDSA key's x and y, or a private key"),
    "gpg-binary": ("sig", "OpenPGP"),
    "minisign-pub": ("sig", "a minisign or signify key"),
    "npub": ("key", "no public key in a known form"),
    "prefix-00": ("key", "33 bytes in hex, where a bare Ed25519 key has 32"),
    "ps-binary-signature": ("sig", "binary data that was saved as UTF-16"),
    "signify-pub": ("sig", "a minisign or signify key"),
    "swapped": ("key", "seem to be swapped"),
}


def pair(name: str, message: str = "message.txt") -> str:
    return f"-k {name}.key -s {name}.sig {message}"


class MisreadTest(CommandTestCase):
    def test_each_pair_gets_its_result(self) -> None:
        shutil.copytree(ROOT / "test/data/misread", self.folder, dirs_exist_ok=True)
        names = {path.stem for path in self.folder.glob("*.key")}
        self.assertEqual(names, {*VALID, *UNUSABLE, "dnskey-13", "tauri"})
        for name in VALID:
            with self.subTest(name):
                self.assertEqual(self.verify(pair(name)), (0, "message.txt: OK\n", ""))
        for name, (ending, cause) in UNUSABLE.items():
            with self.subTest(name):
                self.assert_unusable(pair(name), f"{name}.{ending}", cause)
        self.assert_failed(pair("dnskey-13"), "does not match")  # The key is ECDSA, and the signature is not.
        self.write("saved", self.read("cose.key") + b"\r\n")
        self.assertEqual(self.verify("-q -k saved -s cose.sig message.txt"), (0, "", ""))
        for name in ("base58-43", "base58-44", "base58-ecdsa"):
            self.assertEqual(self.verify(f"-q --key-encoding base58 {pair(name)}"), (0, "", ""))
        self.assertEqual(self.verify("-q " + pair("tauri", "sample-message.txt")), (0, "", ""))


class OrdinaryTest(CommandTestCase):
    """Every signature here is good."""

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "test/data/ordinary", self.folder, dirs_exist_ok=True)

    def test_these_verify(self) -> None:
        self.write("changed", self.read("message.txt") + b"!")
        for name, options in (
            ("signers-only", "-n git"),
            ("signers-mixed", "-n git"),
            ("signers-rsa", "-n git"),
            ("signers-principal", "-i dev@example.org"),
            ("ssh-sk", ""),
            ("minisig-tab", ""),
            ("minisig-first-line", ""),
            ("usign-id", "-i e67af6c4d3514a76"),
            ("hash-default", ""),
            ("jwk-width", ""),
            ("jwk-azure", ""),
            ("cose", ""),
            ("keytype-word", ""),
            ("xml-cr", ""),
            ("sr25519-command", "-a sr25519 -c substrate"),
        ):
            with self.subTest(name):
                self.assertEqual(self.verify(f"-q {options} {pair(name)}"), (0, "", ""))
                self.assert_failed(f"{options} {pair(name, 'changed')}", "does not match")
        self.assertEqual(self.verify("-q " + pair("signify-list", "signify-list.msg")), (0, "", ""))
        self.assertEqual(self.verify("-q -k sig-beside.key sig-beside.msg"), (0, "", ""))
        self.assertIn("\tfile:m\thashed\n", self.verify(pair("minisig-tab"))[1])
        self.assert_failed("-a sr25519 " + pair("sr25519-command"), "--context")

    def test_these_get_their_true_cause(self) -> None:
        for name, ending, cause in (
            ("signify-gzip", "sig", "gzip header"),
            ("explicit-curve", "key", "explicit parameters"),
            ("long-signature", "sig", "65 bytes in hex, but r and s of ECDSA secp256k1 take 64"),
            ("other-curve", "sig", "64 bytes in base64, but r and s of ECDSA P-384 take 96"),
            ("jwk-key-ops", "key", "key_ops"),
            ("json-bundle", "sig", "Sigstore bundle"),
        ):
            with self.subTest(name):
                self.assert_unusable(pair(name), f"{name}.{ending}", cause)
        self.assert_unusable("-n git " + pair("git-object", "git-object.sig"), "git-object.sig", "git object")
        self.assert_unusable(pair("usign-id", "usign-id.sig"), "usign-id.sig", "signature file itself")
        self.assert_unusable(
            "-k sig-beside.key -s sig-beside.msg.sig message.txt", "sig-beside.msg.sig", "OpenPGP"
        )


class StoredSignaturesTest(CommandTestCase):
    CASES = (
        ("ssh-ed25519.pub", "ssh-sha256.sig", "message.txt"),
        ("ssh-ed25519.pub", "ssh-sha512.sig", "message.txt"),
        ("ssh-ed25519.pub", "ssh-empty.sig", "empty.txt"),
        ("ssh-p256.pub", "ssh-p256.sig", "message.txt"),
        ("minisign.pub", "minisign-prehashed.minisig", "message.txt"),
        ("minisign.pub", "minisign-legacy.minisig", "message.txt"),
        ("signify.pub", "signify.sig", "message.txt"),
        ("signify.pub", "signify-embedded.sig", "message.txt"),
        ("signify.pub", "signify-empty.sig", "empty.txt"),
    )

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "test/data/signatures", self.folder, dirs_exist_ok=True)

    def test_saving_a_key_or_signature_another_way_changes_nothing(self) -> None:
        for key, signature, message in self.CASES:
            clean = self.verify(f"--legacy -k {key} -s {signature} {message}")
            self.assertEqual(clean[0], 0, clean)
            for spell in (
                lambda text: text.replace(b"\n", b"\r\n"),
                lambda text: b"\xef\xbb\xbf" + text.rstrip(b"\n"),
                lambda text: text.decode().replace("\n", "\r\n").encode("utf-16"),
                lambda text: b"Here it is:\n\n" + text.replace(b"\n", b"\n\n  ") + b"Regards\n",
            ):
                self.write("k", spell(self.read(key)))
                self.write("s", spell(self.read(signature)))
                self.assertEqual(self.verify(f"--legacy -k k -s s {message}"), clean, self.read("s"))
            self.write("m", self.read("message.txt").replace(b"\n", b"\r\n"))
            self.assert_failed(f"--legacy -k {key} -s {signature} m", "does not match")

    def test_the_signature_chooses_among_keys(self) -> None:
        self.write(
            "all",
            b"".join(map(self.read, ("signify.pub", "ssh-ed25519.pub", "ssh-p256.pub", "minisign.pub"))),
        )
        for _, signature, message in self.CASES:
            self.assertEqual(self.verify(f"-q --legacy -k all -s {signature} {message}"), (0, "", ""))
        minisign = "-s minisign-prehashed.minisig message.txt"
        self.assertEqual(self.verify(f"-q -k all --key-id f76ee7a3462bd03b {minisign}"), (0, "", ""))
        self.assert_failed(f"-k signify.pub {minisign}", "the id F76EE7A3462BD03B")
        self.assert_failed("-k all --key-id F76EE7A3462BD03B -s ssh-sha512.sig message.txt", "--key-id")
        self.write("revoked", b"# " + self.read("ssh-ed25519.pub"))
        self.assert_unusable("-k revoked -s ssh-sha512.sig message.txt", "revoked", "in a comment")
        self.write("revoked", self.read("revoked") + self.read("signify.pub"))
        self.assert_failed("-k revoked -s ssh-sha512.sig message.txt", "in a comment")

    def test_a_digest_does_not_pass_for_its_file(self) -> None:
        self.write("digest", hashlib.blake2b(self.read("message.txt")).digest())
        lines = self.read("minisign-prehashed.minisig").splitlines(keepends=True)
        value = base64.b64decode(lines[1])
        lines[1] = base64.b64encode(b"Ed" + value[2:]) + b"\n"
        self.write("retagged", b"".join(lines))
        self.write("signify", b"".join(lines[:2]))
        self.write("bare", value[10:])
        self.write("line", self.read("minisign.pub").splitlines()[1])
        self.assertEqual(self.verify("-q --legacy -k minisign.pub -s retagged digest"), (0, "", ""))
        self.assert_unusable("-k minisign.pub -s retagged digest", "retagged", "--legacy")
        self.assert_unusable("-k minisign.pub -s signify digest", "signify", "cut short")
        self.assert_unusable("-k line -s signify digest", "signify", "may be the digest")
        self.assert_unusable("-k line -s bare digest", "bare", "minisign or signify key")


if __name__ == "__main__":
    unittest.main()
