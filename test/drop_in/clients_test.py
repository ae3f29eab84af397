"""Runs real programs under the provider: the openssl command, Python's ssl and Node."""

import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from installed import HERE, OPENSSL, InstalledTestCase, Outcome

KEY_OPTIONS = {name: ("ec", "-pkeyopt", f"group:{name}") for name in ("P-256", "P-384", "P-521", "secp256k1")}
KEY_OPTIONS.update({"ed25519": ("ed25519",), "ed448": ("ed448",)})


class ClientsTest(InstalledTestCase):
    def openssl(self, command: str, *more: str) -> Outcome:
        return self.succeed(self.with_provider, OPENSSL, *command.split(), *more)

    def make_certificates(self, root: str, leaf: str) -> None:
        request = "req -x509 -noenc -days 2 -addext"
        authority = "basicConstraints=critical,CA:true -subj /CN=root -keyout root.key -out root.pem"
        self.openssl(f"{request} {authority} -newkey", *KEY_OPTIONS[root])
        subject = "subjectAltName=DNS:localhost -subj /CN=leaf -keyout leaf.key -out leaf.pem"
        self.openssl(f"{request} {subject} -CA root.pem -CAkey root.key -newkey", *KEY_OPTIONS[leaf])

    def test_dgst_pkeyutl_and_verify(self) -> None:
        (self.folder / "message").write_bytes(bytes(100_000))
        (self.folder / "other").write_bytes(bytes(100_001))
        for name in KEY_OPTIONS:
            with self.subTest(name):
                self.make_certificates(name, name)
                self.assertEqual(self.openssl("verify -CAfile root.pem leaf.pem").count("answered"), 1)
                self.openssl("pkey -in leaf.key -pubout -out leaf.pub")
                self.openssl("pkeyutl -sign -rawin -inkey leaf.key -in message -out signature")
                commands = ["pkeyutl -verify -rawin -pubin -inkey leaf.pub -sigfile signature -in"]
                if not name.startswith("ed"):
                    commands.append("dgst -sha256 -verify leaf.pub -signature signature")
                for command in commands:
                    self.assertEqual(self.openssl(command, "message").count("answered"), 1)
                    self.assertEqual(
                        self.attempt(self.with_provider, OPENSSL, *command.split(), "other").status, 1
                    )

    def test_mutual_tls(self) -> None:
        own = "-cert leaf.pem -key leaf.key -CAfile root.pem -verify_return_error"
        for root, leaf, options in (
            ("P-384", "P-256", "-tls1_3 -groups P-256"),
            ("ed448", "ed25519", "-tls1_3"),
            ("P-521", "P-384", "-tls1_2 -groups P-384"),
        ):
            self.make_certificates(root, leaf)
            command = f"s_server -accept 127.0.0.1:0 -naccept 1 -Verify 1 {own} {options}"
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            environment = self.environment(self.with_provider)
            with subprocess.Popen(
                [OPENSSL, *command.split()], cwd=self.folder, env=environment, text=True, **pipes
            ) as server:
                try:
                    address = next(line for line in server.stdout if line.startswith("ACCEPT")).split()[1]
                    client = self.openssl(f"s_client -connect {address} {own} {options}")
                    served = Outcome(server.wait(60), server.stdout.read(), server.stderr.read())
                finally:
                    server.kill()
            self.assertIn("Verify return code: 0", client.output)
            self.assertRegex(served.output, "subject=CN ?= ?leaf")
            # A certificate and a proof of its key, each way.
            for side in (client, served):
                self.assertGreaterEqual(side.count("answered"), 2)
                self.assertEqual(side.count("passed_on"), 0)

    def test_python(self) -> None:
        for root, leaf in (("P-384", "P-256"), ("ed25519", "ed25519")):
            self.make_certificates(root, leaf)
            outcome = self.succeed(self.with_provider, sys.executable, HERE / "python_tls.py")
            self.assertEqual(outcome.output, "hello leaf\n" * 2)
            self.assertGreaterEqual(outcome.count("answered"), 8)

    @unittest.skipUnless(shutil.which("node"), "needs Node")
    def test_node(self) -> None:
        script = """
            const { generateKeyPairSync, sign, verify } = require("crypto");
            for (const [type, digest] of [["ed25519", null], ["ec", "sha384"], ["ed25519", null]]) {
              const { publicKey, privateKey } = generateKeyPairSync(type, { namedCurve: "P-384" });
              const signature = sign(digest, Buffer.from("a"), privateKey);
              const isValid = (text) => verify(digest, Buffer.from(text), publicKey, signature);
              console.log(["a", "b"].map(isValid).join());
            }"""
        outcome = self.succeed(self.with_provider, "node", "-e", script)
        self.assertEqual(outcome.output, "true,false\n" * 3)
        self.assertEqual(outcome.count("answered"), 5)

    def test_module_by_its_path(self) -> None:
        variables = dict(self.with_provider)
        variables["HALFSCALAR_MODULE"] = variables.pop("OPENSSL_MODULES") + "/halfscalar.so"
        self.make_certificates("ed25519", "ed25519")
        command = "verify -provider legacy -CAfile root.pem leaf.pem"
        self.assertEqual(self.succeed(variables, OPENSSL, *command.split()).count("answered"), 1)

    def test_loaded_before_the_default_provider(self) -> None:
        self.make_certificates("ed25519", "ed25519")
        command = "verify -provider halfscalar -provider default -propquery ?halfscalar.verify=yes"
        variables = {"OPENSSL_MODULES": self.with_provider["OPENSSL_MODULES"]}
        outcome = self.succeed(variables, OPENSSL, *command.split(), "-CAfile", "root.pem", "leaf.pem")
        self.assertEqual(outcome.count("answered"), 1)


class OurKeyManagersTest(ClientsTest):
    """The same, where our key managers win every fetch, as OpenSSL's cache of fetches may let them."""

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        file = Path(cls.with_provider["OPENSSL_CONF"])
        usual, found, rest = file.read_text().partition("?halfscalar.verify=yes")
        assert found
        file.write_text(f"{usual}?provider=halfscalar{rest}")


if __name__ == "__main__":
    unittest.main()
