"""Runs halfscalar-verify in a folder of its own."""

import base64
import os
import re
import subprocess

from testing import FolderTestCase, run

COMMAND = os.environ["HALFSCALAR_VERIFY"]


def ssh_strings(*fields: bytes) -> bytes:
    return b"".join(len(field).to_bytes(4, "big") + field for field in fields)


def ssh_armour(value: bytes) -> bytes:
    return b"-----BEGIN SSH SIGNATURE-----\n" + base64.encodebytes(value) + b"-----END SSH SIGNATURE-----\n"


class CommandTestCase(FolderTestCase):
    def tool(self, line: str) -> None:
        run(*line.split(), cwd=self.folder)

    def write(self, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def verify(self, line: str, *more: object, stdin: bytes = b"") -> tuple[int, str, str]:
        words = [COMMAND, *line.split(), *map(str, more)]
        result = subprocess.run(words, cwd=self.folder, input=stdin, capture_output=True)
        return result.returncode, os.fsdecode(result.stdout), os.fsdecode(result.stderr)

    def assert_valid(self, line: str = "--key key file") -> None:
        self.assertEqual(self.verify(line), (0, "file: OK\n", ""), line)

    def assert_unusable(self, line: str, subject: str, cause: str) -> None:
        status, output, errors = self.verify(line)
        self.assertEqual((status, output), (2, ""), errors)
        self.assertRegex(errors, rf"\Ahalfscalar-verify: {re.escape(subject)}: .*{re.escape(cause)}.*\n\Z")

    def assert_failed(self, line: str, cause: str) -> None:
        status, output, errors = self.verify(line)
        self.assertEqual((status, errors), (1, ""), output)
        self.assertRegex(output, rf"\A\S+: FAILED: .*{re.escape(cause)}.*\n\Z")
