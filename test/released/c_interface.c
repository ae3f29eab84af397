// A caller of the released C interface. It runs in test/data/keys.
#include <halfscalar.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;

static void expect_on_line(int line, int condition) {
  if (!condition) printf("Line %d fails\n", line), ++failures;
}
#define EXPECT(condition) expect_on_line(__LINE__, condition)

static size_t load(const char* name, unsigned char* bytes, size_t capacity) {
  FILE* file = fopen(name, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(bytes, 1, capacity, file);
  fclose(file);
  return size;
}

static void check_numbers(void) {
  static const int pinned[][2] = {{HALFSCALAR_ED25519, 1},
                                  {HALFSCALAR_ED25519CTX, 2},
                                  {HALFSCALAR_ED25519PH, 3},
                                  {HALFSCALAR_ED448, 4},
                                  {HALFSCALAR_ED448PH, 5},
                                  {HALFSCALAR_BIP340, 6},
                                  {HALFSCALAR_RULES_STANDARD, 0},
                                  {HALFSCALAR_RULES_RFC8032, 1},
                                  {HALFSCALAR_RULES_ZIP215, 2},
                                  {HALFSCALAR_RULES_LIBSODIUM, 3},
                                  {HALFSCALAR_RULES_OPENSSL, 4},
                                  {HALFSCALAR_RULES_DALEK_STRICT, 5},
                                  {HALFSCALAR_BAD_ARGUMENT, -1},
                                  {HALFSCALAR_VALID, 0},
                                  {HALFSCALAR_UNSUPPORTED_RULES, 12},
                                  {HALFSCALAR_CONTEXT_TOO_LONG, 13},
                                  {HALFSCALAR_CONTEXT_NOT_ALLOWED, 14},
                                  {HALFSCALAR_CONTEXT_REQUIRED, 15},
                                  {HALFSCALAR_EMPTY_BATCH, 18},
                                  {HALFSCALAR_KEY_SIZE, 31},
                                  {HALFSCALAR_KEY_ENCODING, 32},
                                  {HALFSCALAR_KEY_ORDER, 33},
                                  {HALFSCALAR_SIGNATURE_SIZE, 50},
                                  {HALFSCALAR_S_OUT_OF_RANGE, 51},
                                  {HALFSCALAR_R_ENCODING, 52},
                                  {HALFSCALAR_R_ORDER, 53},
                                  {HALFSCALAR_MISMATCH, 54}};
  for (size_t i = 0; i < sizeof pinned / sizeof *pinned; ++i) EXPECT(pinned[i][0] == pinned[i][1]);
}

// Programs that are already built pass these layouts. Only a new soname may change them.
static void check_layouts(void) {
  const size_t word = sizeof(void*), after_hash = 3 * word + 2 * sizeof(int);
  EXPECT(offsetof(halfscalar_options, rules) == 0 && offsetof(halfscalar_options, context) == word &&
         offsetof(halfscalar_options, target) == 3 * word &&
         offsetof(halfscalar_options, pool) == after_hash &&
         offsetof(halfscalar_options, messages) == after_hash + 2 * word &&
         sizeof(struct halfscalar_options) == after_hash + 11 * word);
  EXPECT(offsetof(halfscalar_item, key) == 0 && offsetof(halfscalar_item, message) == 2 * word &&
         offsetof(halfscalar_item, signature) == 4 * word &&
         offsetof(halfscalar_item, prepared) == 6 * word && offsetof(halfscalar_item, parts) == 7 * word &&
         offsetof(halfscalar_item, context) == 9 * word && sizeof(struct halfscalar_item) == 11 * word);
}

int main(void) {
  // The pointers' types pin the prototypes.
  int (*const verify)(int, const void*, size_t, const void*, size_t, const void*, size_t,
                      const halfscalar_options*) = halfscalar_verify;
  int (*const bulk[])(int, const halfscalar_item*, size_t, int*, const halfscalar_options*) = {
      halfscalar_verify_each, halfscalar_verify_batch};
  int (*const detached)(const unsigned char*, const unsigned char*, unsigned long long,
                        const unsigned char*) = halfscalar_crypto_sign_verify_detached;

  unsigned char der[44] = {0}, signature[64] = {0}, message[256] = {0};
  EXPECT(load("openssl-ed25519.pub.der", der, sizeof der) == 44);
  EXPECT(load("openssl-ed25519.sig", signature, sizeof signature) == 64);
  const size_t size = load("message.txt", message, sizeof message);
  const halfscalar_options options = {.rules = HALFSCALAR_RULES_OPENSSL};
  const halfscalar_item items[] = {{der + 12, 32, message, size, .signature = signature, 64},
                                   {der + 12, 32, NULL, 0, .signature = signature, 64}};

  EXPECT(verify(HALFSCALAR_ED25519, der + 12, 32, message, size, signature, 64, &options) == 0);
  EXPECT(verify(0, der + 12, 32, message, size, signature, 64, NULL) == -1);
  for (size_t i = 0; i < 2; ++i) {
    int verdicts[2] = {-1, -1};
    EXPECT(bulk[i](HALFSCALAR_ED25519, items, 2, verdicts, NULL) == 54 && verdicts[0] == 0 &&
           verdicts[1] == 54);
  }
  EXPECT(halfscalar_verify_batch(HALFSCALAR_ED25519, items, 1, NULL, NULL) == 0);
  EXPECT(detached(signature, message, size, der + 12) == 0 &&
         detached(signature, message, 0, der + 12) == -1);
  EXPECT(strstr(halfscalar_message(HALFSCALAR_VALID), "valid") != NULL &&
         strchr(halfscalar_version(), '.') != NULL);
  check_numbers();
  check_layouts();
  return failures == 0 ? 0 : 1;
}
