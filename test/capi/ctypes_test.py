"""The C library from Python, on the edge tables and the published vectors."""

import os
import unittest
from ctypes import CDLL, Structure, byref, c_char_p, c_int, c_size_t, c_ulonglong
from itertools import groupby

from testing import edge_table, field, published_table

LIBRARY = CDLL(os.environ["HALFSCALAR_C_LIBRARY"])
SCHEMES = {"ed25519": 1, "ed25519ctx": 2, "ed25519ph": 3, "ed448": 4, "ed448ph": 5, "bip340": 6}
RULE_COLUMNS = ["standard_model", "rfc8032_model", "zip215", "libsodium", "openssl", "dalek_strict"]


class Options(Structure):
    _fields_ = (("rules", c_int), ("context", c_char_p), ("context_size", c_size_t))


class Item(Structure):
    _fields_ = (
        ("key", c_char_p),
        ("key_size", c_size_t),
        ("message", c_char_p),
        ("message_size", c_size_t),
        ("signature", c_char_p),
        ("signature_size", c_size_t),
    )


def arguments_of(row: dict[str, str]) -> list[object]:
    values = (field(row, column) for column in ("pk", "msg", "sig"))
    return [argument for value in values for argument in (value, c_size_t(len(value)))]


class CtypesTest(unittest.TestCase):
    def check_every_call(
        self, scheme: str, rows: list[dict[str, str]], column: str, options: Options
    ) -> None:
        number, count = SCHEMES[scheme], c_size_t(len(rows))
        singly = [LIBRARY.halfscalar_verify(number, *arguments_of(row), byref(options)) for row in rows]
        self.assertEqual([verdict == 0 for verdict in singly], [row[column] == "1" for row in rows])

        first_failure = next(filter(None, singly), 0)
        items = (Item * len(rows))(*(Item(*arguments_of(row)) for row in rows))
        for call in (LIBRARY.halfscalar_verify_each, LIBRARY.halfscalar_verify_batch):
            verdicts = (c_int * len(rows))(*[-2] * len(rows))
            self.assertEqual(call(number, items, count, verdicts, byref(options)), first_failure)
            self.assertEqual(list(verdicts), singly)
        overall = LIBRARY.halfscalar_verify_batch(number, items, count, None, byref(options))
        self.assertEqual(overall == 0, first_failure == 0)

    def test_edge_tables(self) -> None:
        for scheme in ("ed25519", "ed448"):
            rows = edge_table(f"{scheme}.tsv")
            for rules in range(6) if scheme == "ed25519" else (0, 1, 4):
                with self.subTest(scheme=scheme, rules=RULE_COLUMNS[rules]):
                    self.check_every_call(scheme, rows, RULE_COLUMNS[rules], Options(rules))

    def test_published_vectors_of_every_scheme(self) -> None:
        rows = published_table("rfc8032.tsv") + published_table("bip340.tsv")
        self.assertEqual({row["scheme"] for row in rows}, set(SCHEMES))
        for (scheme, context), group in groupby(rows, lambda row: (row["scheme"], field(row, "ctx"))):
            with self.subTest(scheme=scheme, context=context):
                self.check_every_call(scheme, list(group), "expect", Options(0, context, len(context)))

    def test_the_replacement_has_the_verdicts_of_libsodium(self) -> None:
        for row in edge_table("ed25519.tsv"):
            signature, message, key = (field(row, column) for column in ("sig", "msg", "pk"))
            size = c_ulonglong(len(message))
            verdict = LIBRARY.halfscalar_crypto_sign_verify_detached(signature, message, size, key)
            self.assertEqual(verdict, 0 if row["libsodium"] == "1" else -1, row["kind"])

    def test_version(self) -> None:
        LIBRARY.halfscalar_version.restype = c_char_p
        self.assertRegex(LIBRARY.halfscalar_version(), rb"^\d+\.\d+\.\d+$")


if __name__ == "__main__":
    unittest.main()
