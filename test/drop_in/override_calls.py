"""Usage: override_calls.py SCENARIO. Calls the libraries as a linked program would, and prints JSON."""

import ctypes
import json
import sys
from collections.abc import Iterator
from ctypes import byref, create_string_buffer
from typing import Any

from foreign import Library
from installed import peer_library
from testing import edge_table, field

for library in ("sodium", "secp256k1"):
    ctypes.CDLL(peer_library(library), ctypes.RTLD_GLOBAL)
c = Library(ctypes.CDLL(None))
Results = Iterator[list[Any]]

complaints: list[str] = []
complain = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p)(
    lambda text, _: complaints.append(text.decode())
)
context = c.pointers.secp256k1_context_create(1)
c.secp256k1_context_set_illegal_callback(context, complain, None)


def struct(function: str, *arguments: object) -> Any:  # noqa: ANN401
    """What a parser of libsecp256k1 writes, or None if it refuses."""
    out = create_string_buffer(96)
    return out if getattr(c, f"secp256k1_{function}")(context, out, *arguments) else None


def ed25519() -> Results:
    for row in edge_table("ed25519.tsv"):
        signature, message, key = (field(row, column) for column in ("sig", "msg", "pk"))
        arguments = signature, message or None, len(message), key
        yield [c.crypto_sign_verify_detached(*arguments), row["kind"]]
        yield [c.crypto_sign_ed25519_verify_detached(*arguments), row["kind"]]
        yield [c.crypto_sign_open(None, None, signature + message, 64 + len(message), key), row["kind"]]


def ecdsa() -> Results:
    for row in edge_table("ecdsa.tsv"):
        point, encoded, digest = (field(row, column) for column in ("pk", "sig", "msg"))
        if row["curve"] != "secp256k1" or len(digest) != 32:
            continue
        if row["form"] == "der":
            signature = struct("ecdsa_signature_parse_der", encoded, len(encoded))
        else:
            signature = len(encoded) == 64 and struct("ecdsa_signature_parse_compact", encoded)
        key = struct("ec_pubkey_parse", point, len(point))
        if signature and key:
            yield [c.secp256k1_ecdsa_verify(context, signature, digest, key), row["kind"]]


def recovery() -> Results:
    for row in edge_table("ecdsa_recover.tsv"):
        encoded, key = field(row, "sig"), create_string_buffer(b"x" * 64, 64)
        signature = encoded[64] < 4 and struct(
            "ecdsa_recoverable_signature_parse_compact", encoded, encoded[64]
        )
        if signature:
            yield [c.secp256k1_ecdsa_recover(context, key, signature, field(row, "digest")), key.raw.hex()]


def schnorr_signature(signer: int, message: bytes) -> tuple[Any, bytes]:
    pair = struct("keypair_create", bytes([signer]) * 32)
    signature = struct("schnorrsig_sign_custom", message, len(message), pair, None)
    return struct("keypair_xonly_pub", None, pair), signature.raw[:64]


def schnorr() -> Results:
    for size in range(70):
        message = bytes(size)
        key, honest = schnorr_signature(1 + size % 4, message)
        r, s = honest[:32], honest[32:]
        for signature in (honest, s + r, r + bytes(32), bytes(32) + s, r + b"\xff" * 32, b"\xff" * 32 + s):
            yield [c.secp256k1_schnorrsig_verify(context, signature, message or None, size, key), size]


def bad_arguments() -> Results:
    """Each pointer is null in turn, and each struct is zeros. The library reports those to the context."""
    digest, secret, zeros, key = (
        bytes(32),
        b"\1" * 32,
        create_string_buffer(96),
        struct("ec_pubkey_create", b"\1" * 32),
    )
    x_only, signature = schnorr_signature(1, digest)
    high_s = struct("ecdsa_signature_parse_compact", secret + b"\xf0" * 32)
    calls = [
        ("ecdsa_verify", struct("ecdsa_sign", digest, secret, None, None), digest, key),
        ("ecdsa_verify", high_s, digest, key),
        ("schnorrsig_verify", signature, digest, 32, x_only),
        ("schnorrsig_verify", b"\xff" * 64, digest, 32, x_only),
        (
            "ecdsa_recover",
            create_string_buffer(64),
            struct("ecdsa_sign_recoverable", digest, secret, None, None),
            digest,
        ),
    ]
    for name, *arguments in calls:
        for place in range(len(arguments)):
            for wrong in (None, byref(zeros)) if arguments[place] != 32 else ():
                complaints.clear()
                ctypes.memset(zeros, 0, 96)
                changed = [*arguments[:place], wrong, *arguments[place + 1 :]]
                yield [getattr(c, f"secp256k1_{name}")(context, *changed), list(complaints), name, place]


if __name__ == "__main__":
    json.dump(list(globals()[sys.argv[1]]()), sys.stdout)
