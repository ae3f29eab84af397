// Run in test/data/keys: succeeds if the signature there is valid for its message and for no other.
#include <halfscalar.h>
#include <stdio.h>

enum { capacity = 64 };

static size_t load(const char* name, unsigned char* bytes) {
  FILE* file = fopen(name, "rb");
  if (file == NULL) return 0;
  const size_t size = fread(bytes, 1, capacity, file);
  fclose(file);
  return size;
}

int main(void) {
  unsigned char der[capacity], signature[capacity], message[capacity];
  const size_t size = load("message.txt", message);
  if (load("openssl-ed25519.pub.der", der) != 44 || load("openssl-ed25519.sig", signature) != 64) return 1;
  if (halfscalar_crypto_sign_verify_detached(signature, message, size, der + 12) != 0) return 1;
  return halfscalar_crypto_sign_verify_detached(signature, message, 0, der + 12) == -1 ? 0 : 1;
}
