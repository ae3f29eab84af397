"""Usage: evp_calls.py SCENARIO. Calls OpenSSL, and prints each call's label, result and errors in JSON."""

import ctypes
import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, c_char_p, c_size_t, create_string_buffer
from itertools import permutations
from typing import Any, Optional, Union

from foreign import Library, Pointer
from installed import peer_library
from testing import edge_table, field

c = Library(ctypes.CDLL(peer_library("crypto")))
new = c.pointers
Results = Iterator[list[Any]]

CURVES = {"p256": "2a8648ce3d030107", "p384": "2b81040022", "p521": "2b81040023", "secp256k1": "2b8104000a"}
OUR_KEYS = ("ED25519", "ED448", "P-256", "P-384", "P-521", "secp256k1")
MESSAGE = b"a message of some length"


class Param(ctypes.Structure):
    _fields_ = (
        ("key", c_char_p),
        ("type", ctypes.c_uint),
        ("data", c_char_p),
        ("size", c_size_t),
        ("written", c_size_t),
    )


def params(values: dict[str, Union[str, bytes, int]]) -> "ctypes.Array[Param]":
    array = (Param * (len(values) + 1))()
    for param, (key, value) in zip(array, values.items()):
        if isinstance(value, int):
            kind, data = 2, bytes(c_size_t(value))
        else:
            kind, data = (4, value.encode()) if isinstance(value, str) else (5, value)
        param.key, param.type, param.data, param.size = key.encode(), kind, data, len(data)
    return array


def record(label: object, *results: object) -> list[Any]:
    return [str(label), *results, list(iter(c.ERR_get_error, 0))]


def der(tag: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return bytes([tag, *([0x81] if len(body) > 127 else []), len(body)]) + body


def decode(function: str, encoded: bytes) -> Pointer:
    return getattr(new, function)(None, byref(c_char_p(encoded)), len(encoded))


def encode(function: str, key: Pointer) -> bytes:
    buffer = create_string_buffer(4096)
    size = getattr(c, function)(key, byref(ctypes.c_void_p(ctypes.addressof(buffer))))
    return buffer.raw[:size]


def public_key(point: bytes, *identifiers: str) -> Pointer:
    algorithm = der(0x30, *(der(6, bytes.fromhex(name)) for name in identifiers))
    return decode("d2i_PUBKEY", der(0x30, algorithm, der(3, b"\0", point)))


def generate(name: str) -> Pointer:
    kind = (name.encode(),) if name in ("ED25519", "ED448") else (b"EC", name.encode())
    key = new.EVP_PKEY_Q_keygen(None, None, *kind)
    assert key, name
    return key


def public_part(key: Pointer) -> Pointer:
    return decode("d2i_PUBKEY", encode("i2d_PUBKEY", key))


def sign(key: Pointer, digest: Optional[bytes] = None, given: object = None) -> bytes:
    """Empty if OpenSSL will not."""
    context, signature, size = new.EVP_MD_CTX_new(), create_string_buffer(256), c_size_t(256)
    is_signed = c.EVP_DigestSignInit_ex(context, None, digest, None, None, key, given) == 1
    is_signed = is_signed and c.EVP_DigestSign(context, signature, byref(size), MESSAGE, len(MESSAGE)) == 1
    c.EVP_MD_CTX_free(context)
    return signature.raw[: size.value] if is_signed else b""


def verify(
    key: Pointer,
    signature: bytes,
    message: bytes = MESSAGE,
    digest: Optional[bytes] = None,
    given: object = None,
) -> Optional[int]:
    context, result = new.EVP_MD_CTX_new(), None
    if c.EVP_DigestVerifyInit_ex(context, None, digest, None, None, key, given) == 1:
        result = c.EVP_DigestVerify(context, signature, len(signature), message, len(message))
    c.EVP_MD_CTX_free(context)
    return result


def verify_digest(key: Pointer, signature: bytes, digest: bytes, given: object = None) -> Optional[int]:
    context, result = new.EVP_PKEY_CTX_new(key, None), None
    if c.EVP_PKEY_verify_init_ex(context, given) == 1:
        result = c.EVP_PKEY_verify(context, signature, len(signature), digest, len(digest))
    c.EVP_PKEY_CTX_free(context)
    return result


def eddsa_tables() -> Results:
    for name, identifier in (("ed25519", "2b6570"), ("ed448", "2b6571")):
        for row in edge_table(f"{name}.tsv"):
            key = public_key(field(row, "pk"), identifier)
            yield record(row["kind"], verify(key, field(row, "sig"), field(row, "msg")) if key else None)


def ecdsa_table() -> Results:
    """Its messages are digests, so they are valid by EVP_PKEY_verify and not by EVP_DigestVerify."""
    for row in edge_table("ecdsa.tsv"):
        key = public_key(field(row, "pk"), "2a8648ce3d0201", CURVES[row["curve"]])
        signature, digest = field(row, "sig"), field(row, "msg")
        if row["form"] == "fixed":
            half = len(signature) // 2
            numbers = (int.from_bytes(part, "big") for part in (signature[:half], signature[half:]))
            signature = der(0x30, *(der(2, n.to_bytes(n.bit_length() // 8 + 1, "big")) for n in numbers))
        if key:
            yield record(row["kind"], verify_digest(key, signature, digest))
            yield record(row["kind"], verify(key, signature, digest, b"SHA256"))


def digests() -> Results:
    names = "SHA1 SHA224 SHA256 SHA384 SHA512 SHA512-256 SHA3-256 SHA3-512 MD5 RIPEMD160 SM3 BLAKE2b512"
    for curve in OUR_KEYS[2:]:
        secret = generate(curve)
        key = public_part(secret)
        for name in (None, *names.encode().split()):
            signature = sign(secret, name)
            for message in (MESSAGE, b"another"):
                yield record((curve, name), verify(key, signature, message, name))


def left_to_openssl() -> Results:
    for curve in ("P-224", "brainpoolP256r1", "sect571r1"):
        secret = generate(curve)
        yield record(curve, verify(public_part(secret), sign(secret)))
    secret = generate("P-256")
    for name in (b"SHAKE128", b"NULL", b"no such digest"):
        signature = sign(secret, name)
        yield record(name, verify(public_part(secret), signature, digest=name))


def eddsa_parameters() -> Results:
    """OpenSSL 3.0 ignores these, and later versions choose a variant by them."""
    for name in ("Ed25519", "Ed448"):
        secret = generate(name.upper())
        key = public_part(secret)
        choices: list[dict[str, Any]] = [{}, {"context-string": b"c"}, {"instance": "nonsense"}, {"novel": 1}]
        choices += [{"instance": name + "ph"}, {"instance": name + "ctx", "context-string": b"c"}]
        for signed_with in choices:
            signature = sign(secret, given=params(signed_with))
            for given in choices:
                yield record((name, signed_with, given), verify(key, signature, given=params(given)))
                context, inner = new.EVP_MD_CTX_new(), Pointer()
                c.EVP_DigestVerifyInit_ex(context, byref(inner), None, None, None, key, None)
                is_set = c.EVP_PKEY_CTX_set_params(inner, params(given))
                c.EVP_DigestVerifyInit_ex(context, None, None, None, None, None, None)
                result = c.EVP_DigestVerify(context, signature, len(signature), MESSAGE, len(MESSAGE))
                yield record((name, signed_with, "later", given), result, is_set)
        signature = sign(secret)
        yield record("a digest", verify(key, signature, digest=b"SHA512"))
        yield record("as if hashed", verify_digest(key, signature, MESSAGE))
        yield record("short", verify(key, signature[:-1]))
        if hasattr(c.library, "EVP_PKEY_verify_message_init"):
            for algorithm in (name, name + "ph"):
                context = new.EVP_PKEY_CTX_new(key, None)
                c.EVP_PKEY_verify_message_init(
                    context, new.EVP_SIGNATURE_fetch(None, algorithm.encode(), None), None
                )
                yield record(
                    algorithm, c.EVP_PKEY_verify(context, signature, len(signature), MESSAGE, len(MESSAGE))
                )


def ecdsa_parameters() -> Results:
    secret = generate("P-256")
    key = public_part(secret)
    for size in (0, 1, 19, 20, 32, 33, 200):
        digest, signature, length = bytes(range(1, size + 1)), create_string_buffer(80), c_size_t(80)
        context = new.EVP_PKEY_CTX_new(secret, None)
        c.EVP_PKEY_sign_init(context)
        c.EVP_PKEY_sign(context, signature, byref(length), digest, size)
        choices: list[dict[str, Any]] = [
            {},
            {"digest": "SHA256"},
            {"digest": "none"},
            {"size": 33},
            {"novel": 1},
        ]
        for given in choices:
            for tried in (digest, digest + b"\1"):
                result = verify_digest(key, signature.raw[: length.value], tried, params(given))
                yield record((size, given), result)

    honest = sign(secret, b"SHA256")
    yield record("empty", verify(key, b""))
    for given in ({"digest": "SHA384"}, {"digest": "SHA256", "properties": "provider=none"}, {"novel": 1}):
        yield record(given, verify(key, honest, digest=b"SHA256", given=params(given)))
        context, inner = new.EVP_MD_CTX_new(), Pointer()
        c.EVP_DigestVerifyInit_ex(context, byref(inner), b"SHA256", None, None, key, None)
        is_set = c.EVP_PKEY_CTX_set_params(inner, params(given))
        yield record(
            ("later", given), c.EVP_DigestVerify(context, honest, len(honest), MESSAGE, len(MESSAGE)), is_set
        )
    if hasattr(c.library, "EVP_PKEY_verify_message_init"):
        context = new.EVP_PKEY_CTX_new(key, None)
        c.EVP_PKEY_verify_message_init(context, new.EVP_SIGNATURE_fetch(None, b"ECDSA-SHA256", None), None)
        yield record("by name", c.EVP_PKEY_verify(context, honest, len(honest), MESSAGE, len(MESSAGE)))


def contexts() -> Results:
    """Pieces, copies, a second start, and a key that is freed first."""
    secret = generate("P-384")
    key, first, second = public_part(secret), new.EVP_MD_CTX_new(), new.EVP_MD_CTX_new()
    signatures = {name: sign(secret, name) for name in (b"SHA256", b"SHA512")}

    def finish(context: Pointer, piece: bytes, name: bytes = b"SHA256") -> int:
        c.EVP_DigestVerifyUpdate(context, piece, len(piece))
        return c.EVP_DigestVerifyFinal(context, signatures[name], len(signatures[name]))

    c.EVP_DigestVerifyInit_ex(first, None, b"SHA256", None, None, key, None)
    c.EVP_PKEY_free(key)
    yield record("a part", finish(first, MESSAGE[:5]))
    c.EVP_MD_CTX_copy_ex(second, first)
    yield record("the rest", finish(first, MESSAGE[5:]))
    c.EVP_MD_CTX_free(first)
    yield record("the copy", finish(second, MESSAGE[5:]))
    c.EVP_DigestVerifyInit_ex(second, None, None, None, None, None, None)
    c.EVP_MD_CTX_set_flags(second, 0x200)  # EVP_MD_CTX_FLAG_FINALISE
    yield record("again", finish(second, MESSAGE))
    c.EVP_DigestVerifyInit_ex(second, None, b"SHA512", None, None, None, None)
    yield record("another digest", finish(second, MESSAGE, b"SHA512"))


def keys_after_verifying() -> Results:
    """A verification comes first, which leaves our key managers first in OpenSSL's cache of fetches."""
    verify(public_key(field(edge_table("ecdsa.tsv")[0], "pk"), "2a8648ce3d0201", CURVES["p256"]), b"x")
    verify(public_key(field(edge_table("ed25519.tsv")[0], "pk"), "2b6570"), b"x")
    c.ERR_clear_error()
    for name in (*OUR_KEYS, "brainpoolP256r1"):
        secret, other = generate(name), generate(name)
        reread = decode("d2i_AutoPrivateKey", encode("i2d_PrivateKey", secret))
        for signer in (secret, reread, new.EVP_PKEY_dup(secret)):
            yield record(name, verify(public_part(secret), sign(signer)), c.EVP_PKEY_eq(signer, secret))
        yield record(name, verify(secret, sign(secret)), c.EVP_PKEY_check(new.EVP_PKEY_CTX_new(secret, None)))
        if not name.startswith("ED"):
            shared = []
            for own, peer in ((secret, other), (other, secret)):
                context, out, size = new.EVP_PKEY_CTX_new(own, None), create_string_buffer(66), c_size_t(66)
                c.EVP_PKEY_derive_init(context)
                c.EVP_PKEY_derive_set_peer(context, public_part(peer))
                shared.append((c.EVP_PKEY_derive(context, out, byref(size)), out.raw))
            yield record(name, shared[0][0], int(shared[0] == shared[1]))


def library_contexts() -> Results:
    """Providers come and go in every order. Without the module, halfscalar does not load."""
    row = edge_table("ed25519.tsv")[0]
    signature, message = field(row, "sig"), field(row, "msg")
    for names in permutations((b"default", b"halfscalar")):
        for unloaded in permutations(names):
            library, context = new.OSSL_LIB_CTX_new(), new.EVP_MD_CTX_new()
            providers = {name: new.OSSL_PROVIDER_load(library, name) for name in names}
            c.ERR_clear_error()
            key = new.EVP_PKEY_new_raw_public_key_ex(library, b"ED25519", None, field(row, "pk"), 32)
            c.EVP_DigestVerifyInit_ex(context, None, None, library, b"?halfscalar.verify=yes", key, None)
            yield record(unloaded, c.EVP_DigestVerify(context, signature, 64, message, len(message)))
            for provider in filter(None, map(providers.get, unloaded)):
                c.OSSL_PROVIDER_unload(provider)
            c.EVP_MD_CTX_free(context)
            c.EVP_PKEY_free(key)
            c.OSSL_LIB_CTX_free(library)


def fresh_objects() -> Results:
    """One key signs 200 times, on four threads, and each time is a new EVP_PKEY."""
    row = edge_table("ed25519.tsv")[0]

    def once(_: int) -> list[Any]:
        key = new.EVP_PKEY_new_raw_public_key_ex(None, b"ED25519", None, field(row, "pk"), 32)
        result = verify(key, field(row, "sig"), field(row, "msg"))
        c.EVP_PKEY_free(key)
        return record("", result)

    with ThreadPoolExecutor(4) as pool:
        yield from pool.map(once, range(200))


if __name__ == "__main__":
    json.dump(list(globals()[sys.argv[1]]()), sys.stdout)
