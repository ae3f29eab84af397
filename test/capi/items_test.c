// Prepared keys, pools, parts, digests, streams and the file readers from C, on libsodium's signatures.
#include <halfscalar.h>
#include <sodium.h>
#include <string.h>

#include "expect.h"

enum { signers = 4, count = 600, message_size = 300 };

static unsigned char keys[signers][32], signatures[signers][64], messages[signers][message_size];
static unsigned char secret[64];
static halfscalar_prepared_key* prepared[signers];
static halfscalar_part parts[signers][3];
static halfscalar_item items[count];
static int verdicts[count];

/// Raw and prepared keys, and whole and cut messages, in every pairing.
static void make_items(void) {
  for (size_t i = 0; i < signers; ++i) {
    const unsigned char seed[32] = {(unsigned char)i};
    randombytes_buf_deterministic(messages[i], message_size, seed);
    crypto_sign_seed_keypair(keys[i], secret, seed);
    crypto_sign_detached(signatures[i], NULL, messages[i], message_size, secret);
    EXPECT(halfscalar_prepared_key_new(&prepared[i], HALFSCALAR_ED25519, keys[i], 32, (int)(i % 2)), 0);
    parts[i][0] = (halfscalar_part){messages[i], 63 + i};
    parts[i][2] = (halfscalar_part){messages[i] + 63 + i, message_size - 63 - i};
  }
  for (size_t i = 0; i < count; ++i) {
    const size_t j = i % signers;
    halfscalar_item item = {.signature = signatures[j], .signature_size = 64};
    if (i % 3 == 0) {
      item.prepared = prepared[j];
    } else {
      item.key = keys[j], item.key_size = 32;
    }
    if (i % 5 < 2) {
      item.parts = parts[j], item.part_count = 3;
    } else {
      item.message = messages[j], item.message_size = message_size;
    }
    items[i] = item;
  }
}

static int verify_one(int scheme, const halfscalar_item* item, const halfscalar_options* options) {
  int verdict = -2;
  const int returned = halfscalar_verify_each(scheme, item, 1, &verdict, options);
  EXPECT(verdict, returned);
  return returned;
}

static void test_items(halfscalar_pool* pool) {
  const halfscalar_options options = {.rules = HALFSCALAR_RULES_LIBSODIUM, .pool = pool};
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, items, count, NULL, &options), 0);

  const halfscalar_item cut = items[300], plain = items[599];
  items[300].part_count = 2;
  items[599].context = "x", items[599].context_size = 1;
  for (int batch = 0; batch < 2; ++batch) {
    memset(verdicts, 0xff, sizeof verdicts);
    EXPECT((batch ? halfscalar_verify_batch : halfscalar_verify_each)(HALFSCALAR_ED25519, items, count,
                                                                      verdicts, &options),
           HALFSCALAR_MISMATCH);
    for (size_t i = 0; i < count; ++i) {
      const int expected = i == 300 ? HALFSCALAR_MISMATCH : i == 599 ? HALFSCALAR_CONTEXT_NOT_ALLOWED : 0;
      EXPECT(verdicts[i], expected);
      if (i < 15 || expected != 0) EXPECT(verify_one(HALFSCALAR_ED25519, &items[i], &options), expected);
    }
  }
  items[300] = cut, items[599] = plain;
}

static void test_bad_arguments(void) {
  const halfscalar_part missing = {NULL, 1};
  halfscalar_item bad[] = {items[0], items[0], items[0], items[0], items[0], items[0]};
  bad[0].key = keys[0], bad[0].key_size = 32;
  bad[1].message = messages[0], bad[1].message_size = 1;
  bad[2].parts = NULL;
  bad[3].parts = &missing, bad[3].part_count = 1;
  bad[4].context_size = 1;
  bad[5].signature = NULL;
  for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
    const halfscalar_item pair[] = {items[1], bad[i]};
    EXPECT(verify_one(HALFSCALAR_ED25519, &bad[i], NULL), HALFSCALAR_BAD_ARGUMENT);
    verdicts[0] = 0;
    EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, pair, 2, verdicts, NULL), HALFSCALAR_BAD_ARGUMENT);
    EXPECT(verdicts[0], HALFSCALAR_BAD_ARGUMENT);
  }
  EXPECT(verify_one(HALFSCALAR_ED25519, NULL, NULL), HALFSCALAR_BAD_ARGUMENT);
  // A prepared key serves the variants of its scheme, but no other curve.
  EXPECT(verify_one(HALFSCALAR_ED25519PH, &items[0], NULL), HALFSCALAR_MISMATCH);
  EXPECT(verify_one(HALFSCALAR_ED448, &items[0], NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify_one(HALFSCALAR_ED25519 | HALFSCALAR_PREHASHED, &items[1], NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verify_one(HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE, &items[1], NULL), HALFSCALAR_BAD_ARGUMENT);
}

static void test_prepared_keys(void) {
  const unsigned char neutral[32] = {1};
  halfscalar_prepared_key* key = prepared[0];
  EXPECT(halfscalar_prepared_key_new(&key, 99, neutral, 32, 0), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_prepared_key_status(key, 0), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_prepared_key_new(&key, HALFSCALAR_ED25519, neutral, 32, 2), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_prepared_key_new(NULL, HALFSCALAR_ED25519, neutral, 32, 0), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_prepared_key_new(&key, HALFSCALAR_ED25519, neutral, 32, HALFSCALAR_TABLE_COMPACT), 0);
  EXPECT(halfscalar_prepared_key_status(key, HALFSCALAR_RULES_STANDARD), HALFSCALAR_KEY_ORDER);
  EXPECT(halfscalar_prepared_key_status(key, HALFSCALAR_RULES_ZIP215), 0);
  EXPECT(halfscalar_prepared_key_status(key, 256), HALFSCALAR_UNSUPPORTED_RULES);
  halfscalar_prepared_key_free(key);
  halfscalar_prepared_key_free(NULL);
}

static void test_streams(void) {
  for (size_t i = 0; i < 3; ++i) {
    const halfscalar_key key = {items[i].key, items[i].key_size, items[i].prepared};
    halfscalar_stream* stream = NULL;
    EXPECT(halfscalar_stream_new(&stream, HALFSCALAR_ED25519, &key, signatures[i], 64, NULL), 0);
    for (size_t part = 0; part < 3; ++part)
      halfscalar_stream_update(stream, parts[i][part].data, parts[i][part].size);
    if (i > 0) halfscalar_stream_update(stream, i == 1 ? "x" : NULL, 1);
    EXPECT(halfscalar_stream_finish(stream), i == 0   ? 0
                                             : i == 1 ? HALFSCALAR_MISMATCH
                                                      : HALFSCALAR_BAD_ARGUMENT);
    if (i < 2) EXPECT(halfscalar_stream_finish(stream), HALFSCALAR_STREAM_FINISHED);
    halfscalar_stream_free(stream);
  }
  halfscalar_stream* none = NULL;
  EXPECT(halfscalar_stream_new(&none, HALFSCALAR_ED25519, NULL, signatures[0], 64, NULL),
         HALFSCALAR_BAD_ARGUMENT);
  halfscalar_stream_update(none, "x", 1);
  EXPECT(halfscalar_stream_finish(none), HALFSCALAR_BAD_ARGUMENT);
  halfscalar_stream_free(none);
}

static void test_digests(void) {
  const halfscalar_key key = {keys[signers - 1], 32, NULL};
  unsigned char digest[64], signature[64];
  crypto_sign_state state;
  crypto_sign_init(&state);
  crypto_sign_update(&state, messages[0], message_size);
  crypto_sign_final_create(&state, signature, NULL, secret);
  crypto_hash_sha512(digest, messages[0], message_size);
  EXPECT(halfscalar_verify_digest(HALFSCALAR_ED25519PH, &key, digest, 64, signature, 64, NULL), 0);
  EXPECT(halfscalar_verify_digest(HALFSCALAR_ED25519PH, &key, digest, 63, signature, 64, NULL),
         HALFSCALAR_DIGEST_SIZE);
  EXPECT(halfscalar_verify_digest(HALFSCALAR_ED25519, &key, digest, 64, signature, 64, NULL),
         HALFSCALAR_BAD_ARGUMENT);
  digest[0] ^= 1;
  EXPECT(halfscalar_verify_digest(HALFSCALAR_ED25519PH, &key, digest, 64, signature, 64, NULL),
         HALFSCALAR_MISMATCH);
}

static void test_readers(void) {
  char text[400], encoded[130];
  halfscalar_file_value values[2] = {{0}, {.error = 77}};
  sodium_bin2base64(encoded, sizeof encoded, keys[0], 32, sodium_base64_VARIANT_URLSAFE_NO_PADDING);
  snprintf(text, sizeof text,
           "{\"keys\": [{\"kty\": \"OKP\", \"crv\": \"Ed25519\", \"kid\": \"one\", \"x\": \"%s\"},\r\n"
           "{\"kty\": \"RSA\", \"kid\": \"two\", \"n\": \"AQAB\", \"e\": \"AQAB\"}]}",
           encoded);
  EXPECT((int)halfscalar_read_keys(text, strlen(text), NULL, NULL, 0), 2);
  EXPECT((int)halfscalar_read_keys(text, strlen(text), NULL, values, 1), 2);
  EXPECT(values[1].error, 77);
  EXPECT((int)halfscalar_read_keys(text, strlen(text), NULL, values, 2), 2);
  EXPECT(values[0].scheme, HALFSCALAR_ED25519);
  EXPECT(values[0].error == 0 && values[0].size == 32 && memcmp(values[0].bytes, keys[0], 32) == 0, 1);
  EXPECT(strcmp(values[0].id, "one") == 0 && values[0].id_size == 3, 1);
  EXPECT(values[1].error > 0 && values[1].size == 0 && strstr(values[1].message, "RSA") != NULL, 1);

  halfscalar_file_options options = {.bare_scheme = HALFSCALAR_BIP340, .encoding = HALFSCALAR_ENCODING_RAW};
  EXPECT((int)halfscalar_read_keys(keys[0], 32, &options, values, 2), 1);
  EXPECT(values[0].scheme, HALFSCALAR_BIP340);
  options.encoding = 5;
  EXPECT((int)halfscalar_read_keys(keys[0], 32, &options, values, 2), 1);
  EXPECT(values[0].error, HALFSCALAR_BAD_ARGUMENT);
  halfscalar_file_options one_form = {.form = HALFSCALAR_FORM_JWK};
  EXPECT((int)halfscalar_read_keys(text, strlen(text), &one_form, values, 2), 2);
  EXPECT(values[0].scheme, HALFSCALAR_ED25519);
  EXPECT((int)halfscalar_read_keys(keys[0], 32, &one_form, values, 2), 1);
  EXPECT(values[0].error > 0 && values[0].size == 0, 1);
  one_form.form = HALFSCALAR_FORM_DNS + 1;
  EXPECT((int)halfscalar_read_keys(text, strlen(text), &one_form, values, 2), 1);
  EXPECT(values[0].error, HALFSCALAR_BAD_ARGUMENT);
  const char minisign[] = "RWQ70CtGo+du9/iJupYadG/KixBlDm3DZGnl+Wiy0NukVyLOG+iJIkOK";
  EXPECT((int)halfscalar_read_keys(minisign, strlen(minisign), NULL, values, 2), 1);
  EXPECT(values[0].scheme == 0 && values[0].size == 0 && strstr(values[0].message, "minisign") != NULL, 1);
  EXPECT((int)halfscalar_read_keys(NULL, 0, NULL, values, 2), 1);
  EXPECT(strstr(values[0].message, "empty") != NULL, 1);

  sodium_bin2hex(encoded, sizeof encoded, signatures[0], 64);
  EXPECT(halfscalar_read_signature(HALFSCALAR_ED25519, encoded, 128, 0, values), 0);
  EXPECT(values[0].size == 64 && memcmp(values[0].bytes, signatures[0], 64) == 0, 1);
  EXPECT(halfscalar_read_signature(HALFSCALAR_ED448, encoded, 128, 0, values) > 0, 1);
  EXPECT(halfscalar_read_signature(0, encoded, 128, 0, values), HALFSCALAR_BAD_ARGUMENT);
}

int main(void) {
  if (sodium_init() < 0) return 1;
  make_items();
  test_items(NULL);
  for (size_t threads = 0; threads < 6; threads += 3) {
    halfscalar_pool* const pool = halfscalar_pool_new(threads);
    EXPECT(pool != NULL, 1);
    test_items(pool);
    halfscalar_pool_free(pool);
  }
  test_bad_arguments();
  test_prepared_keys();
  test_streams();
  test_digests();
  test_readers();
  for (size_t i = 0; i < signers; ++i) halfscalar_prepared_key_free(prepared[i]);
  return failures == 0 ? 0 : 1;
}
