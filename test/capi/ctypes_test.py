"""The C library from Python, on the edge tables and the published vectors."""

import hashlib
import os
import unittest
from ctypes import (
    CDLL,
    Structure,
    byref,
    c_char_p,
    c_int,
    c_size_t,
    c_ulonglong,
    c_void_p,
    create_string_buffer,
)
from itertools import groupby, product

from testing import edge_table, field, published_table

LIBRARY = CDLL(os.environ["HALFSCALAR_C_LIBRARY"])
PREHASHED = 256
STREAM_FINISHED, DIGEST_SIZE, MISMATCH = 10, 16, 54
SCHEMES = {"ed25519": 1, "ed25519ctx": 2, "ed25519ph": 3, "ed448": 4, "ed448ph": 5, "bip340": 6}
SR25519 = 7
# Each is followed by its DER form.
ECDSA = {"p256": 8, "p384": 10, "p521": 12, "secp256k1": 14}
HASHES = {"sha256": 1, "sha384": 2, "sha512": 3}
RULE_COLUMNS = ["standard_model", "rfc8032_model", "zip215", "libsodium", "openssl", "dalek_strict"]


class Options(Structure):
    _fields_ = (
        ("rules", c_int),
        ("context", c_char_p),
        ("context_size", c_size_t),
        ("target", c_int),
        ("hash", c_int),
        ("pool", c_void_p),
        ("message", c_void_p),
        ("messages", c_void_p),
        ("cache", c_void_p),
        ("reserved", c_void_p * 7),
    )


class Key(Structure):
    _fields_ = (("bytes", c_char_p), ("size", c_size_t), ("prepared", c_void_p))


class Item(Structure):
    _fields_ = (
        ("key", c_char_p),
        ("key_size", c_size_t),
        ("message", c_char_p),
        ("message_size", c_size_t),
        ("signature", c_char_p),
        ("signature_size", c_size_t),
        ("prepared", c_void_p),
        ("parts", c_void_p),
        ("part_count", c_size_t),
        ("context", c_char_p),
        ("context_size", c_size_t),
    )


class Recovery(Structure):
    _fields_ = (
        ("digest", c_char_p),
        ("digest_size", c_size_t),
        ("signature", c_char_p),
        ("signature_size", c_size_t),
    )


def arguments_of(row: dict[str, str], columns: tuple[str, ...] = ("pk", "msg", "sig")) -> list[object]:
    values = (field(row, column) for column in columns)
    return [argument for value in values for argument in (value, c_size_t(len(value)))]


def der_of(signature: bytes) -> bytes:
    halves = signature[: len(signature) // 2], signature[len(signature) // 2 :]
    numbers = (int.from_bytes(half, "big") for half in halves)
    integers = (number.to_bytes(number.bit_length() // 8 + 1, "big") for number in numbers)
    body = b"".join(bytes([2, len(integer)]) + integer for integer in integers)
    return (b"\x30" if len(body) < 128 else b"\x30\x81") + bytes([len(body)]) + body


class CtypesTest(unittest.TestCase):
    def check_every_call(
        self, number: int, rows: list[dict[str, str]], column: str, options: Options
    ) -> None:
        count = c_size_t(len(rows))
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

    def check_both_forms(self, curve: str, rows: list[dict[str, str]]) -> None:
        self.check_every_call(ECDSA[curve], rows, "expect", Options(0))
        in_der = [row | {"sig": der_of(field(row, "sig")).hex()} for row in rows]
        self.check_every_call(ECDSA[curve] + 1, in_der, "expect", Options(0))

    def test_edge_tables(self) -> None:
        for scheme in ("ed25519", "ed448"):
            rows = edge_table(f"{scheme}.tsv")
            for rules in range(6) if scheme == "ed25519" else (0, 1, 4):
                with self.subTest(scheme=scheme, rules=RULE_COLUMNS[rules]):
                    self.check_every_call(SCHEMES[scheme], rows, RULE_COLUMNS[rules], Options(rules))

    def test_published_vectors_of_every_scheme(self) -> None:
        rows = published_table("rfc8032.tsv") + published_table("bip340.tsv")
        self.assertEqual({row["scheme"] for row in rows}, set(SCHEMES))
        for (scheme, context), group in groupby(rows, lambda row: (row["scheme"], field(row, "ctx"))):
            with self.subTest(scheme=scheme, context=context):
                self.check_every_call(
                    SCHEMES[scheme], list(group), "expect", Options(0, context, len(context))
                )

    def test_ecdsa_on_digests(self) -> None:
        table = edge_table("ecdsa.tsv")
        for (curve, number), (is_der, form) in product(ECDSA.items(), enumerate(("fixed", "der"))):
            rows = [row for row in table if (row["curve"], row["form"]) == (curve, form)]
            with self.subTest(curve=curve, form=form):
                self.assertTrue(rows)
                self.check_every_call(number + is_der + PREHASHED, rows, "standard_model", Options(0))
                if (curve, form) == ("secp256k1", "fixed"):
                    judged = [row for row in rows if row["libsecp256k1"] != "-"]
                    self.check_every_call(number + PREHASHED, judged, "libsecp256k1", Options(6))

    def test_ecdsa_hashes_a_message_with_the_hash_of_its_curve(self) -> None:
        table = published_table("acvp_ecdsa.tsv")
        for curve, name in (("p256", "sha256"), ("p384", "sha384"), ("p521", "sha512")):
            rows = [row for row in table if (row["curve"], row["hash"]) == (curve, name)]
            self.assertIn("1", [row["expect"] for row in rows])
            self.check_both_forms(curve, rows)

    def test_one_prepared_key_serves_every_hash_and_form(self) -> None:
        signature, key = field(edge_table("ecdsa_recover.tsv")[0], "sig"), create_string_buffer(65)
        forms = {14: signature[:64], 15: der_of(signature[:64]), 16: signature}
        for name, number in HASHES.items():
            digest, prepared = hashlib.new(name, b"text").digest(), c_void_p()
            arguments = (digest, c_size_t(len(digest)), signature, c_size_t(65), key)
            self.assertEqual(LIBRARY.halfscalar_recover(*arguments), 0)
            self.assertEqual(
                LIBRARY.halfscalar_prepared_key_new(byref(prepared), 14, key, c_size_t(65), 1), 0
            )
            self.addCleanup(LIBRARY.halfscalar_prepared_key_free, prepared)
            for (scheme, form), chosen in product(forms.items(), HASHES.values()):
                with self.subTest(name=name, scheme=scheme, chosen=chosen):
                    options, stream = byref(Options(hash=chosen)), c_void_p()
                    expected = 0 if chosen == number else MISMATCH
                    items = (Item * 9)(*[Item(None, 0, b"text", 4, form, len(form), prepared)] * 9)
                    for count in (1, 9):
                        verdict = LIBRARY.halfscalar_verify_batch(
                            scheme, items, c_size_t(count), None, options
                        )
                        self.assertEqual(verdict, expected)

                    signer, rest = byref(Key(prepared=prepared)), (form, c_size_t(len(form)), options)
                    verdict = LIBRARY.halfscalar_verify_digest(scheme, signer, *arguments[:2], *rest)
                    self.assertEqual(verdict, 0 if chosen == number else DIGEST_SIZE)
                    self.assertEqual(LIBRARY.halfscalar_stream_new(byref(stream), scheme, signer, *rest), 0)
                    LIBRARY.halfscalar_stream_update(stream, b"text", c_size_t(4))
                    verdicts = [LIBRARY.halfscalar_stream_finish(stream) for _ in range(2)]
                    LIBRARY.halfscalar_stream_free(stream)
                    self.assertEqual(verdicts, [expected, STREAM_FINISHED])

    def test_secp256k1_hashes_a_message_with_sha256(self) -> None:
        signature, key = field(edge_table("ecdsa_recover.tsv")[0], "sig"), create_string_buffer(65)
        arguments = (hashlib.sha256(b"\x01").digest(), c_size_t(32), signature, c_size_t(65), key)
        self.assertEqual(LIBRARY.halfscalar_recover(*arguments), 0)
        row = {"pk": key.raw.hex(), "sig": signature[:64].hex(), "msg": "01", "expect": "1"}
        self.check_both_forms("secp256k1", [row, row | {"msg": "02", "expect": "0"}])

        digest_row = row | {"sig": signature.hex(), "msg": hashlib.sha256(b"\x01").hexdigest()}
        self.check_every_call(16 + PREHASHED, [digest_row], "expect", Options(0))

    def test_sr25519(self) -> None:
        for context, group in groupby(edge_table("sr25519.tsv"), lambda row: field(row, "ctx")):
            self.check_every_call(SR25519, list(group), "expect", Options(0, context, len(context)))

    def test_recovery(self) -> None:
        rows = edge_table("ecdsa_recover.tsv")
        rows *= 130 // len(rows) + 1
        expected = [field(row, "pk") or bytes(65) for row in rows]
        singly = []
        for row, key in zip(rows, expected):
            found = create_string_buffer(b"x" * 65, 65)
            singly.append(LIBRARY.halfscalar_recover(*arguments_of(row, ("digest", "sig")), found))
            self.assertEqual((singly[-1] == 0, found.raw), (any(key), key))

        items = (Recovery * len(rows))(*(Recovery(*arguments_of(row, ("digest", "sig"))) for row in rows))
        keys, verdicts = create_string_buffer(65 * len(rows)), (c_int * len(rows))()
        first = LIBRARY.halfscalar_recover_each(items, c_size_t(len(rows)), keys, verdicts, None)
        self.assertEqual((first, list(verdicts)), (next(filter(None, singly)), singly))
        self.assertEqual(keys.raw, b"".join(expected))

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
