/* Third-party verifiers behind one C ABI, for side-by-side benchmarks.
 *
 * Build, for the CPU that will run the benchmark:
 *   RUSTFLAGS="-C target-cpu=native" cargo build --release
 *
 * The set of peers depends on the build, so look peers up by name. Every `peer`
 * argument must be less than peer_count(); any other value aborts.
 */
#ifndef PEERS_H
#define PEERS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  peer_single = 0, /* one signature at a time, in a loop */
  peer_each = 1,   /* many signatures at once, one verdict each */
  peer_batch = 2   /* many signatures at once, one verdict for all */
};

enum {
  peer_ed25519 = 0,              /* 32-byte keys, 64-byte signatures */
  peer_ed448 = 1,                /* 57-byte keys, 114-byte signatures, empty context */
  peer_sr25519 = 2,              /* 32-byte keys, 64-byte signatures, empty context */
  peer_bip340 = 3,               /* 32-byte keys, 64-byte signatures */
  peer_p256 = 4,                 /* ECDSA with SHA-256: uncompressed keys, r and s */
  peer_p384 = 5,                 /* the same with SHA-384 */
  peer_secp256k1 = 6,            /* the same, but the message is a 32-byte digest */
  peer_secp256k1_recovery = 7,   /* r, s and v; valid if the given key is recovered */
  peer_secp256k1_compressed = 8, /* as peer_secp256k1, with 33-byte keys */
  peer_secp256k1_tweak = 9,      /* the message is a tweak; then the output key and its parity */
  peer_zilliqa = 10              /* 33-byte keys; h and s */
};

size_t peer_count(void);
const char* peer_name(size_t peer);
int peer_kind(size_t peer);
int peer_curve(size_t peer);

/* 1 if the peer keeps decoded keys between calls (per thread; warm it up before
 * timing it), 0 if every call starts from raw bytes. */
int peer_caches_keys(size_t peer);

/* Verifies n signatures and sets each ok[i] to 1 or 0; a peer_batch peer writes
 * its one verdict to all of them. Returns 1 if all are valid or n is 0, else 0.
 *
 * Start every message with a zero byte. The commonware peers only verify
 * messages framed by a namespace, and that byte is the frame of the empty one;
 * they reject any other message. */
int peer_verify(size_t peer, size_t n, const uint8_t* const* keys, const uint8_t* const* signatures,
                const uint8_t* const* messages, const size_t* message_lengths, uint8_t* ok);

#ifdef __cplusplus
}
#endif

#endif
