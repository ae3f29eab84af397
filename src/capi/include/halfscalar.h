// The C interface of halfscalar (C99): see docs/c-interface.md. Link with -lhalfscalar_c.
//
// There is nothing to initialise, and any thread may call any function. A pointer may be NULL if its size
// is 0. A verdict is an int: 0, and only 0, means valid.
#ifndef HALFSCALAR_H
#define HALFSCALAR_H

// NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C.
#include <stddef.h>

#if defined(_WIN32) && defined(HALFSCALAR_BUILDING_C)
#define HALFSCALAR_C_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define HALFSCALAR_C_API __attribute__((visibility("default")))
#else
#define HALFSCALAR_C_API
#endif

#if defined(__GNUC__)
#define HALFSCALAR_C_VERDICT HALFSCALAR_C_API __attribute__((warn_unused_result))
#else
#define HALFSCALAR_C_VERDICT HALFSCALAR_C_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Schemes.
enum {
  HALFSCALAR_ED25519 = 1,
  HALFSCALAR_ED25519CTX = 2,
  HALFSCALAR_ED25519PH = 3,
  HALFSCALAR_ED448 = 4,
  HALFSCALAR_ED448PH = 5,
  HALFSCALAR_BIP340 = 6,
  HALFSCALAR_SR25519 = 7,
  /// ECDSA, with signatures as r || s or in DER. Unless the options name a hash, P-384 has SHA-384,
  /// P-521 SHA-512, and the others SHA-256.
  HALFSCALAR_ECDSA_P256 = 8,
  HALFSCALAR_ECDSA_P256_DER = 9,
  HALFSCALAR_ECDSA_P384 = 10,
  HALFSCALAR_ECDSA_P384_DER = 11,
  HALFSCALAR_ECDSA_P521 = 12,
  HALFSCALAR_ECDSA_P521_DER = 13,
  HALFSCALAR_ECDSA_SECP256K1 = 14,
  HALFSCALAR_ECDSA_SECP256K1_DER = 15,
  /// r || s || v. It needs HALFSCALAR_PREHASHED, or a hash in the options.
  HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE = 16,
  /// DER as loosely as Bitcoin Core reads it. Bitcoin's consensus also needs HALFSCALAR_RULES_OPENSSL.
  HALFSCALAR_ECDSA_SECP256K1_LAX_DER = 17,
  /// Joined by | to an ECDSA scheme: the message is the digest, which you must have computed yourself.
  HALFSCALAR_PREHASHED = 256
};

/// Rule sets, which say what edge cases are accepted: see docs/rules.md.
enum {
  HALFSCALAR_RULES_STANDARD = 0,
  HALFSCALAR_RULES_RFC8032 = 1,
  HALFSCALAR_RULES_ZIP215 = 2,
  HALFSCALAR_RULES_LIBSODIUM = 3,
  HALFSCALAR_RULES_OPENSSL = 4,
  HALFSCALAR_RULES_DALEK_STRICT = 5,
  HALFSCALAR_RULES_LIBSECP256K1 = 6
};

/// Targets, which choose the instructions and never change a verdict.
enum {
  HALFSCALAR_TARGET_AUTOMATIC = 0,
  HALFSCALAR_TARGET_PORTABLE = 1,
  HALFSCALAR_TARGET_MULX = 2,
  HALFSCALAR_TARGET_AVX512_IFMA = 3,
  HALFSCALAR_TARGET_AVX2 = 4,
  HALFSCALAR_TARGET_AVX512_FMA = 5,
  HALFSCALAR_TARGET_UMULH = 6,
  HALFSCALAR_TARGET_NEON = 7
};

/// ECDSA's hashes. Every other scheme, and HALFSCALAR_PREHASHED, takes only the first.
enum {
  HALFSCALAR_HASH_USUAL = 0,
  HALFSCALAR_HASH_SHA256 = 1,
  HALFSCALAR_HASH_SHA384 = 2,
  HALFSCALAR_HASH_SHA512 = 3
};

/// Verdicts. From 0 up they are the numbers of halfscalar::Reason.
enum {
  HALFSCALAR_BAD_ARGUMENT = -1,  ///< An unknown number, a NULL that needs a value, or a mismatched pair.
  HALFSCALAR_VALID = 0,
  HALFSCALAR_UNCHECKED = 1,
  HALFSCALAR_STREAM_FINISHED = 10,
  HALFSCALAR_UNSUPPORTED_TARGET = 11,
  HALFSCALAR_UNSUPPORTED_RULES = 12,
  HALFSCALAR_CONTEXT_TOO_LONG = 13,
  HALFSCALAR_CONTEXT_NOT_ALLOWED = 14,
  HALFSCALAR_CONTEXT_REQUIRED = 15,
  HALFSCALAR_DIGEST_SIZE = 16,
  HALFSCALAR_EMPTY_BATCH = 18,
  HALFSCALAR_KEY_SIZE = 31,
  HALFSCALAR_KEY_ENCODING = 32,
  HALFSCALAR_KEY_ORDER = 33,
  HALFSCALAR_SIGNATURE_SIZE = 50,
  HALFSCALAR_S_OUT_OF_RANGE = 51,
  HALFSCALAR_R_ENCODING = 52,
  HALFSCALAR_R_ORDER = 53,
  HALFSCALAR_MISMATCH = 54,
  HALFSCALAR_SIGNATURE_ENCODING = 55,
  HALFSCALAR_R_OUT_OF_RANGE = 56,
  HALFSCALAR_S_HIGH = 57,
  HALFSCALAR_RECOVERY_ID = 58,
  HALFSCALAR_MESSAGE_REFUSED = 60,
  HALFSCALAR_OUT_OF_MEMORY = 71
};

/// A key and a table of its multiples. It serves the schemes of its curve that read keys as its own does:
/// ECDSA in every form, or all variants of one EdDSA. Threads may share it.
typedef struct halfscalar_prepared_key halfscalar_prepared_key;

/// Threads for the bulk calls. Callers may share a pool, and none waits for another's call.
typedef struct halfscalar_pool halfscalar_pool;

/// Tables of the keys that sign often, for any mix of schemes. Threads may share it, and it changes no
/// verdict.
typedef struct halfscalar_cache halfscalar_cache;

/// Start from zeros, which like a NULL pointer mean the defaults, and set the members that you need.
typedef struct halfscalar_options {
  int rules;
  const void* context;
  size_t context_size;
  int target;
  int hash;
  halfscalar_pool* pool;
  /// If not NULL, a call stores here the sentence of the verdict that it returns. Unlike that of
  /// halfscalar_message, it names the likely mistake, such as a key that is still text. It is in static
  /// storage.
  const char** message;
  /// The same for each of a bulk call's verdicts, in an array as long as theirs.
  const char** messages;
  /// For the raw keys of the halfscalar_verify calls, which may then use the heap.
  halfscalar_cache* cache;
  /// Later versions take their members from here. This one refuses a call that sets any.
  void* reserved[7];
} halfscalar_options;

typedef struct halfscalar_part {
  const void* data;
  size_t size;
} halfscalar_part;

/// Start from zeros, and set the members that you need. It only borrows.
typedef struct halfscalar_item {
  const void* key;
  size_t key_size;
  const void* message;
  size_t message_size;
  const void* signature;
  size_t signature_size;
  /// In place of the key's bytes.
  const halfscalar_prepared_key* prepared;
  /// In place of the message's bytes: it is their concatenation.
  const halfscalar_part* parts;
  size_t part_count;
  /// If it is empty, the item has the context of the options.
  const void* context;
  size_t context_size;
} halfscalar_item;

HALFSCALAR_C_VERDICT int halfscalar_verify(int scheme, const void* key, size_t key_size, const void* message,
                                           size_t message_size, const void* signature, size_t signature_size,
                                           const halfscalar_options* options);

/// Sets verdicts[i] to what halfscalar_verify gives for items[i], and returns the first failure or 0.
/// A call that is refused as a whole fills verdicts with the refusal. It uses no heap, and one item takes no
/// longer than with halfscalar_verify.
HALFSCALAR_C_VERDICT int halfscalar_verify_each(int scheme, const halfscalar_item* items, size_t count,
                                                int* verdicts, const halfscalar_options* options);

/// The same by batch verification, which is faster for many items. A count of 0 is refused.
/// If verdicts is NULL, it does not look for the culprit, and a malformed item goes before any mismatch.
HALFSCALAR_C_VERDICT int halfscalar_verify_batch(int scheme, const halfscalar_item* items, size_t count,
                                                 int* verdicts, const halfscalar_options* options);

/// libsodium's crypto_sign_verify_detached, with its verdicts: 0 if valid, else -1.
/// The signature has 64 bytes and the key 32.
HALFSCALAR_C_VERDICT int halfscalar_crypto_sign_verify_detached(const unsigned char* signature,
                                                                const unsigned char* message,
                                                                unsigned long long message_size,
                                                                const unsigned char* key);

// Prepared keys, pools, caches, digests and streams. Each *_free takes NULL too.

/// The table takes 72 KiB or 4 KiB.
enum { HALFSCALAR_TABLE_FASTEST = 0, HALFSCALAR_TABLE_COMPACT = 1 };

/// Returns 0 if it has set *prepared, and else sets it to NULL. A bad key is prepared too: see its status.
HALFSCALAR_C_VERDICT int halfscalar_prepared_key_new(halfscalar_prepared_key** prepared, int scheme,
                                                     const void* key, size_t key_size, int table);
/// 0, or the refusal that every signature gets under this key and these rules.
HALFSCALAR_C_VERDICT int halfscalar_prepared_key_status(const halfscalar_prepared_key* prepared, int rules);
HALFSCALAR_C_API void halfscalar_prepared_key_free(halfscalar_prepared_key* prepared);

/// `threads` counts the calling thread; 0 means one for each CPU, and more than 256 means 256. Without memory
/// it returns NULL, which the calls take as no pool.
HALFSCALAR_C_API halfscalar_pool* halfscalar_pool_new(size_t threads);
/// No call may be using it.
HALFSCALAR_C_API void halfscalar_pool_free(halfscalar_pool* pool);

/// It never holds more than this many bytes of the heap. Without memory it returns NULL, which the calls take
/// as no cache.
HALFSCALAR_C_API halfscalar_cache* halfscalar_cache_new(size_t bytes);
/// No call may be using it.
HALFSCALAR_C_API void halfscalar_cache_free(halfscalar_cache* cache);

typedef struct halfscalar_cache_stats {
  /// Signatures under raw keys, by whether the key had a table.
  unsigned long long hits, misses;
  size_t bytes;
} halfscalar_cache_stats;

/// Zeros for NULL.
HALFSCALAR_C_API halfscalar_cache_stats halfscalar_cache_get_stats(const halfscalar_cache* cache);

/// Raw bytes or a prepared key that serves the call's scheme, but not both.
typedef struct halfscalar_key {
  const void* bytes;
  size_t size;
  const halfscalar_prepared_key* prepared;
} halfscalar_key;

/// For a caller who already has the message's hash: the schemes that end in PH, and ECDSA.
HALFSCALAR_C_VERDICT int halfscalar_verify_digest(int scheme, const halfscalar_key* key, const void* digest,
                                                  size_t digest_size, const void* signature,
                                                  size_t signature_size, const halfscalar_options* options);

/// A message that comes in pieces, for one thread at a time. It copies a raw key, the signature and the
/// context. A prepared key must outlive it.
typedef struct halfscalar_stream halfscalar_stream;

/// Returns 0 if it has set *stream, and else sets it to NULL. Only halfscalar_stream_finish gives a verdict.
HALFSCALAR_C_VERDICT int halfscalar_stream_new(halfscalar_stream** stream, int scheme,
                                               const halfscalar_key* key, const void* signature,
                                               size_t signature_size, const halfscalar_options* options);
HALFSCALAR_C_API void halfscalar_stream_update(halfscalar_stream* stream, const void* piece,
                                               size_t piece_size);
/// A second call gives HALFSCALAR_STREAM_FINISHED.
HALFSCALAR_C_VERDICT int halfscalar_stream_finish(halfscalar_stream* stream);
/// The sentence of the last verdict of halfscalar_stream_finish, as halfscalar_options.message would have it.
HALFSCALAR_C_API const char* halfscalar_stream_message(const halfscalar_stream* stream);
HALFSCALAR_C_API void halfscalar_stream_free(halfscalar_stream* stream);

// Recovery of a secp256k1 key from a digest and r || s || v. Nearly any signature is valid under some key, so
// compare the key with one that you trust. A failure leaves zeros for the key.

/// SEC 1, uncompressed.
enum { HALFSCALAR_RECOVERED_KEY_SIZE = 65 };

typedef struct halfscalar_recovery {
  const void* digest;
  size_t digest_size;
  const void* signature;
  size_t signature_size;
} halfscalar_recovery;

HALFSCALAR_C_VERDICT int halfscalar_recover(const void* digest, size_t digest_size, const void* signature,
                                            size_t signature_size, unsigned char* key);
/// Writes `count` keys end to end, and returns the first failure or 0.
HALFSCALAR_C_VERDICT int halfscalar_recover_each(const halfscalar_recovery* items, size_t count,
                                                 unsigned char* keys, int* verdicts,
                                                 const halfscalar_options* options);

// Taproot's check that an output key is an internal key plus tweak * G: see docs/bitcoin.md.

/// The three values have 32 bytes each. You must have computed the tweak yourself. It only borrows.
typedef struct halfscalar_tweak {
  const void* internal_key;
  size_t internal_key_size;
  const void* tweak;
  size_t tweak_size;
  const void* output_key;
  size_t output_key_size;
  /// That of the output key's y, 0 or 1: bit 0 of the control block.
  int parity;
} halfscalar_tweak;

/// It has the verdicts of secp256k1_xonly_pubkey_tweak_add_check, and uses no heap.
HALFSCALAR_C_VERDICT int halfscalar_verify_tweak(const halfscalar_tweak* tweak,
                                                 const halfscalar_options* options);

/// As halfscalar_verify_batch of HALFSCALAR_BIP340, for the items and then the tweaks. One count may be 0.
/// Unless verdicts is NULL, it has item_count + tweak_count places.
HALFSCALAR_C_VERDICT int halfscalar_verify_taproot_batch(const halfscalar_item* items, size_t item_count,
                                                         const halfscalar_tweak* tweaks, size_t tweak_count,
                                                         int* verdicts, const halfscalar_options* options);

// The contents of key and signature files, as people save them: see docs/key-files.md. These use no heap.
// The schemes here are ED25519, ED448, BIP340, SR25519 and the four of ECDSA with r || s.

/// With any but the first, the whole file is one value in that encoding.
enum {
  HALFSCALAR_ENCODING_AUTOMATIC = 0,
  HALFSCALAR_ENCODING_RAW = 1,
  HALFSCALAR_ENCODING_HEX = 2,
  HALFSCALAR_ENCODING_BASE64 = 3,
  HALFSCALAR_ENCODING_BASE58 = 4
};

/// With any but the first, the whole file must be in that form, and nothing is searched for. DER includes
/// PEM.
enum {
  HALFSCALAR_FORM_ANY = 0,
  HALFSCALAR_FORM_BARE = 1,
  HALFSCALAR_FORM_DER = 2,
  HALFSCALAR_FORM_CERTIFICATE = 3,
  HALFSCALAR_FORM_OPENSSH = 4,
  HALFSCALAR_FORM_JWK = 5,
  HALFSCALAR_FORM_DNS = 6
};

/// NULL means all zeros.
typedef struct halfscalar_file_options {
  /// What a bare value is. With 0, 32 bytes are an Ed25519 key and 57 an Ed448 key.
  int bare_scheme;
  int encoding;
  /// If not 0, gives the key of the first certificate, of which nothing is checked.
  int certificates;
  int form;
} halfscalar_file_options;

/// A key, a signature, or the reason for neither.
typedef struct halfscalar_file_value {
  /// 0, HALFSCALAR_BAD_ARGUMENT or a number of halfscalar::FileError. It is no verdict.
  int error;
  /// The scheme that takes these bytes. After an error it and the size are 0.
  int scheme;
  /// One sentence that names the error's cause, in static storage.
  const char* message;
  size_t size, id_size;
  unsigned char bytes[256];
  /// A JWK's kid, or an OpenSSH line's principals or else its comment, followed by a NUL.
  char id[256];
} halfscalar_file_value;

/// Returns how many keys the file has, usable or not, and writes the first `capacity` of them. A file that
/// is refused as a whole counts as one, with its error. A key of minisign or signify is never usable.
HALFSCALAR_C_VERDICT size_t halfscalar_read_keys(const void* file, size_t file_size,
                                                 const halfscalar_file_options* options,
                                                 halfscalar_file_value* keys, size_t capacity);
/// Returns signature->error. An ECDSA signature may be r || s or DER, and is given as r || s.
HALFSCALAR_C_VERDICT int halfscalar_read_signature(int scheme, const void* file, size_t file_size,
                                                   int encoding, halfscalar_file_value* signature);

/// One sentence that names a verdict's cause, in static storage.
HALFSCALAR_C_API const char* halfscalar_message(int verdict);

HALFSCALAR_C_API const char* halfscalar_version(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
