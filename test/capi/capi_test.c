// The C interface from C, on signatures that libsodium makes.
#include <halfscalar.h>
#include <sodium.h>
#include <string.h>

#include "expect.h"

// More than one chunk of a batch.
enum { signers = 16, count = 8192 + 1 };

static struct {
  unsigned char key[32], signature[64], message[signers];
} signed_by[signers];
static halfscalar_item items[count];
static int verdicts[count];

static void sign_all(void) {
  for (size_t i = 0; i < signers; ++i) {
    unsigned char seed[32] = {(unsigned char)i}, secret[64];
    memset(signed_by[i].message, seed[0], signers);
    crypto_sign_seed_keypair(signed_by[i].key, secret, seed);
    crypto_sign_detached(signed_by[i].signature, NULL, signed_by[i].message, i, secret);
  }
  for (size_t i = 0; i < count; ++i) {
    const size_t j = i % signers;
    items[i] =
        (halfscalar_item){.key = signed_by[j].key, 32, signed_by[j].message, j, signed_by[j].signature, 64};
  }
}

static void test_libsodium_replacement(void) {
  // This compiles only if the two have one type.
  int (*const calls[])(const unsigned char*, const unsigned char*, unsigned long long,
                       const unsigned char*) = {crypto_sign_verify_detached,
                                                halfscalar_crypto_sign_verify_detached};
  unsigned char* const signature = signed_by[9].signature;
  for (size_t call = 0; call < 2; ++call) {
    EXPECT(calls[call](signed_by[0].signature, NULL, 0, signed_by[0].key), 0);
    EXPECT(calls[call](signature, signed_by[9].message, 9, signed_by[9].key), 0);
    for (size_t i = 0; i < 64; ++i) {
      signature[i] ^= 0x80;
      EXPECT(calls[call](signature, signed_by[9].message, 9, signed_by[9].key), -1);
      signature[i] ^= 0x80;
    }
  }
}

static int verify(int scheme, const halfscalar_item* item, const halfscalar_options* options) {
  return halfscalar_verify(scheme, item->key, item->key_size, item->message, item->message_size,
                           item->signature, item->signature_size, options);
}

static void test_refusals(void) {
  const halfscalar_options context = {.context = "x", .context_size = 1}, no_context = {.context_size = 1};
  const halfscalar_options wrapped_rules = {.rules = 256}, negative_rules = {.rules = -1};
  const halfscalar_item nothing = {0}, no_key = {.key_size = 32};
  EXPECT(verify(HALFSCALAR_ED25519, items, NULL), HALFSCALAR_VALID);
  EXPECT(verify(HALFSCALAR_ED448, items, NULL), HALFSCALAR_KEY_SIZE);
  EXPECT(verify(HALFSCALAR_ED25519, items, &context), HALFSCALAR_CONTEXT_NOT_ALLOWED);
  EXPECT(verify(HALFSCALAR_ED25519CTX, items, NULL), HALFSCALAR_CONTEXT_REQUIRED);
  EXPECT(verify(HALFSCALAR_ED25519CTX, items, &context), HALFSCALAR_MISMATCH);
  EXPECT(verify(HALFSCALAR_ED25519CTX, items, &no_context), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify(HALFSCALAR_ED25519, items, &wrapped_rules), HALFSCALAR_UNSUPPORTED_RULES);
  EXPECT(verify(HALFSCALAR_ED25519, items, &negative_rules), HALFSCALAR_UNSUPPORTED_RULES);
  EXPECT(verify(HALFSCALAR_ED25519, &nothing, NULL), HALFSCALAR_KEY_SIZE);
  EXPECT(verify(HALFSCALAR_ED25519, &no_key, NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify(0, items, NULL), HALFSCALAR_BAD_ARGUMENT);

  const halfscalar_options portable = {.target = HALFSCALAR_TARGET_PORTABLE},
                           wrapped_target = {.target = 257};
  const halfscalar_options hash = {.hash = HALFSCALAR_HASH_SHA512}, no_hash = {.hash = 4},
                           later = {.reserved[6] = verdicts};
  EXPECT(verify(HALFSCALAR_ED25519, items, &portable), HALFSCALAR_VALID);
  EXPECT(verify(HALFSCALAR_ED25519, items, &wrapped_target), HALFSCALAR_UNSUPPORTED_TARGET);
  EXPECT(verify(HALFSCALAR_ED25519, items, &hash), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify(HALFSCALAR_ECDSA_P256, items, &hash), HALFSCALAR_KEY_SIZE);
  EXPECT(verify(HALFSCALAR_ECDSA_P256 | HALFSCALAR_PREHASHED, items, &hash), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify(HALFSCALAR_ECDSA_P256, items, &no_hash), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify(HALFSCALAR_ED25519, items, &later), HALFSCALAR_BAD_ARGUMENT);

  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, NULL, 0, NULL, NULL), HALFSCALAR_EMPTY_BATCH);
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, NULL, 1, NULL, NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_verify_each(HALFSCALAR_ED25519, items, 1, NULL, NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_verify_each(99, items, 3, verdicts, NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verdicts[2], HALFSCALAR_BAD_ARGUMENT);

  EXPECT(strstr(halfscalar_message(HALFSCALAR_MISMATCH), "does not match") != NULL, 1);
  EXPECT(strcmp(halfscalar_message(256), halfscalar_message(HALFSCALAR_VALID)) != 0, 1);
}

static int says(const char* message, const char* words) {
  return message != NULL && strstr(message, words) != NULL;
}

static void test_hints(void) {
  const char *message = NULL, *messages[3] = {NULL};
  const halfscalar_options options = {.message = &message, .messages = messages};
  halfscalar_item three[] = {items[0], items[0], items[0]};
  three[1].key = three[1].signature, three[1].key_size = 64;
  three[2].key_size = 31;
  EXPECT(verify(HALFSCALAR_ED25519, &three[1], &options), HALFSCALAR_KEY_SIZE);
  EXPECT(says(message, "secret key"), 1);
  EXPECT(verify(0, items, &options), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(says(message, "unknown"), 1);
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, three, 3, verdicts, &options), HALFSCALAR_KEY_SIZE);
  EXPECT(says(message, "secret key") && says(messages[0], "is valid") && says(messages[1], "secret key") &&
             says(messages[2], "wrong size"),
         1);

  const halfscalar_key key = {three[1].key, 64, NULL};
  halfscalar_stream* stream = NULL;
  EXPECT(halfscalar_stream_new(&stream, HALFSCALAR_ED25519, &key, items[0].signature, 64, NULL), 0);
  EXPECT(halfscalar_stream_finish(stream), HALFSCALAR_KEY_SIZE);
  EXPECT(says(halfscalar_stream_message(stream), "secret key"), 1);
  halfscalar_stream_free(stream);

  // Without a hint, a sentence must fit every cause of its verdict.
  const unsigned char zeros[64] = {0}, point[33] = {2}, zero_s[64] = {1};
  EXPECT(halfscalar_verify(HALFSCALAR_SR25519, zeros, 32, NULL, 0, zeros, 64, &options),
         HALFSCALAR_SIGNATURE_ENCODING);
  EXPECT(
      says(message, "last bit is clear") && says(halfscalar_message(HALFSCALAR_SIGNATURE_ENCODING), "mark"),
      1);
  const unsigned char der[] = {0x30, 6, 2, 1, 1, 2, 1, 1};
  EXPECT(halfscalar_verify(HALFSCALAR_ECDSA_P256, point, 33, NULL, 0, der, sizeof der, &options),
         HALFSCALAR_SIGNATURE_SIZE);
  EXPECT(says(message, "is DER"), 1);
  EXPECT(halfscalar_verify(HALFSCALAR_ECDSA_P256, point, 33, NULL, 0, zero_s, 64, &options),
         HALFSCALAR_S_OUT_OF_RANGE);
  EXPECT(says(message, "s is zero") && says(halfscalar_message(HALFSCALAR_S_OUT_OF_RANGE), "zero"), 1);
}

static void test_bulk(int (*call)(int, const halfscalar_item*, size_t, int*, const halfscalar_options*),
                      size_t size) {
  memset(verdicts, 0xff, sizeof verdicts);
  items[size - 2].key_size = 31;
  items[size - 1].message_size ^= 1;
  EXPECT(call(HALFSCALAR_ED25519, items, size, verdicts, NULL), HALFSCALAR_KEY_SIZE);
  for (size_t i = 0; i < size - 2; ++i) EXPECT(verdicts[i], HALFSCALAR_VALID);
  EXPECT(verdicts[size - 2], HALFSCALAR_KEY_SIZE);
  EXPECT(verdicts[size - 1], HALFSCALAR_MISMATCH);
  if (size < count) EXPECT(verdicts[size], -1);

  items[size - 2].key_size = 32;
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, items, size, NULL, NULL), HALFSCALAR_MISMATCH);
  items[size - 1].message_size ^= 1;
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, items, size, NULL, NULL), HALFSCALAR_VALID);

  // The two faults may lie in different chunks.
  items[0].message_size ^= 1;
  items[size - 1].key_size = 31;
  EXPECT(call(HALFSCALAR_ED25519, items, size, verdicts, NULL), HALFSCALAR_MISMATCH);
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, items, size, NULL, NULL), HALFSCALAR_KEY_SIZE);
  items[0].message_size ^= 1;
  items[size - 1].key_size = 32;
}

int main(void) {
  if (sodium_init() < 0) return 1;
  sign_all();
  test_libsodium_replacement();
  test_refusals();
  test_hints();
  test_bulk(halfscalar_verify_each, 256);
  test_bulk(halfscalar_verify_each, 257);
  test_bulk(halfscalar_verify_batch, 2);
  test_bulk(halfscalar_verify_batch, 257);
  test_bulk(halfscalar_verify_batch, count);
  return failures == 0 ? 0 : 1;
}
