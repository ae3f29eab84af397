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
  HALFSCALAR_BIP340 = 6
};

/// Rule sets, which say what edge cases are accepted: see docs/rules.md.
enum {
  HALFSCALAR_RULES_STANDARD = 0,
  HALFSCALAR_RULES_RFC8032 = 1,
  HALFSCALAR_RULES_ZIP215 = 2,
  HALFSCALAR_RULES_LIBSODIUM = 3,
  HALFSCALAR_RULES_OPENSSL = 4,
  HALFSCALAR_RULES_DALEK_STRICT = 5
};

/// Verdicts. From 0 up they are the numbers of halfscalar::Reason.
enum {
  HALFSCALAR_BAD_ARGUMENT = -1,  ///< An unknown scheme, or NULL with a size that is not 0.
  HALFSCALAR_VALID = 0,
  HALFSCALAR_UNSUPPORTED_RULES = 12,
  HALFSCALAR_CONTEXT_TOO_LONG = 13,
  HALFSCALAR_CONTEXT_NOT_ALLOWED = 14,
  HALFSCALAR_CONTEXT_REQUIRED = 15,
  HALFSCALAR_EMPTY_BATCH = 18,
  HALFSCALAR_KEY_SIZE = 31,
  HALFSCALAR_KEY_ENCODING = 32,
  HALFSCALAR_KEY_ORDER = 33,
  HALFSCALAR_SIGNATURE_SIZE = 50,
  HALFSCALAR_S_OUT_OF_RANGE = 51,
  HALFSCALAR_R_ENCODING = 52,
  HALFSCALAR_R_ORDER = 53,
  HALFSCALAR_MISMATCH = 54
};

/// All zeros, like a NULL pointer to it, means the standard rules and no context.
typedef struct halfscalar_options {
  int rules;
  const void* context;
  size_t context_size;
} halfscalar_options;

typedef struct halfscalar_item {
  const void* key;
  size_t key_size;
  const void* message;
  size_t message_size;
  const void* signature;
  size_t signature_size;
} halfscalar_item;

HALFSCALAR_C_VERDICT int halfscalar_verify(int scheme, const void* key, size_t key_size, const void* message,
                                           size_t message_size, const void* signature, size_t signature_size,
                                           const halfscalar_options* options);

/// Sets verdicts[i] to what halfscalar_verify gives for items[i], and returns the first failure or 0.
/// A call that is refused as a whole fills verdicts with the refusal. It uses no heap.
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

/// One sentence that names a verdict's cause, in static storage.
HALFSCALAR_C_API const char* halfscalar_message(int verdict);

HALFSCALAR_C_API const char* halfscalar_version(void);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
