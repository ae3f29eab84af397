// A static C library of Ed448 and P-384 has those schemes, and refuses every other as unknown.
#include <halfscalar.h>

#include "../capi/expect.h"

int main(void) {
  const unsigned char zeros[HALFSCALAR_RECOVERED_KEY_SIZE] = {0};
  const halfscalar_recovery item = {zeros, 32, zeros, 65};
  unsigned char key[HALFSCALAR_RECOVERED_KEY_SIZE];
  int verdict = 0;

  for (int scheme = HALFSCALAR_ED25519; scheme <= HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE; ++scheme) {
    const int is_chosen = scheme == HALFSCALAR_ED448 || scheme == HALFSCALAR_ED448PH ||
                          scheme == HALFSCALAR_ECDSA_P384 || scheme == HALFSCALAR_ECDSA_P384_DER;
    EXPECT(halfscalar_verify(scheme, zeros, 5, NULL, 0, NULL, 0, NULL),
           is_chosen ? HALFSCALAR_KEY_SIZE : HALFSCALAR_BAD_ARGUMENT);
  }
  EXPECT(halfscalar_recover(zeros, 32, zeros, 65, key), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(halfscalar_recover_each(&item, 1, key, &verdict, NULL), HALFSCALAR_BAD_ARGUMENT);
  EXPECT(verdict, HALFSCALAR_BAD_ARGUMENT);
  return failures != 0;
}
