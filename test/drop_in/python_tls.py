"""Does two handshakes of mutual TLS in memory, each in fresh contexts, with the files of clients_test.py."""

import contextlib
import ssl


def end(protocol: int, incoming: ssl.MemoryBIO, outgoing: ssl.MemoryBIO) -> ssl.SSLObject:
    context = ssl.SSLContext(protocol)
    context.verify_mode = ssl.CERT_REQUIRED
    context.load_verify_locations("root.pem")
    context.load_cert_chain("leaf.pem", "leaf.key")
    context.set_ecdh_curve("prime256v1")
    is_server = protocol == ssl.PROTOCOL_TLS_SERVER
    return context.wrap_bio(incoming, outgoing, is_server, None if is_server else "localhost")


for _ in range(2):
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = end(ssl.PROTOCOL_TLS_CLIENT, down, up), end(ssl.PROTOCOL_TLS_SERVER, up, down)
    for side in (client, server, client, server):
        with contextlib.suppress(ssl.SSLWantReadError):
            side.do_handshake()
    client.write(b"hello")
    print(server.read().decode(), server.getpeercert()["subject"][0][0][1])
