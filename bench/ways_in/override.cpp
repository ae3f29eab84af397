// Each function of the override library beside the one that it replaces.
#include <secp256k1_recovery.h>
#include <secp256k1_schnorrsig.h>
#include <sodium.h>

#include <stdexcept>

#include "race.hpp"

namespace halfscalar::bench {
namespace {

struct Secp256k1Signed {
  Message digest;
  secp256k1_pubkey key;
  secp256k1_xonly_pubkey x_only;
  secp256k1_ecdsa_signature ecdsa;
  secp256k1_ecdsa_recoverable_signature recoverable;
  unsigned char schnorr[64];
};

std::vector<Secp256k1Signed> sign_with_secp256k1(const secp256k1_context* context, bool has_one_key) {
  std::vector<Secp256k1Signed> all(race_inputs);
  for (std::size_t i = 0; i < all.size(); ++i) {
    Secp256k1Signed& one = all[i];
    const Message secret = numbered(has_one_key ? race_inputs : i);
    secp256k1_keypair pair;
    one.digest = numbered(i);
    if (secp256k1_keypair_create(context, &pair, secret.data()) != 1 ||
        secp256k1_keypair_pub(context, &one.key, &pair) != 1 ||
        secp256k1_keypair_xonly_pub(context, &one.x_only, nullptr, &pair) != 1)
      throw std::runtime_error("libsecp256k1 made no key");
    secp256k1_schnorrsig_sign32(context, one.schnorr, one.digest.data(), &pair, nullptr);
    secp256k1_ecdsa_sign_recoverable(context, &one.recoverable, one.digest.data(), secret.data(), nullptr,
                                     nullptr);
    secp256k1_ecdsa_recoverable_signature_convert(context, &one.ecdsa, &one.recoverable);
  }
  return all;
}

}  // namespace

void race_override(const std::string& library) {
  secp256k1_context* const context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  for (const bool is_known : {true, false}) {
    const auto race_function = [&](const char* name, auto* theirs, const auto& call) {
      auto* const ours = reinterpret_cast<decltype(theirs)>(load(library, name));
      race(
          name + std::string(is_known ? ", known key" : ", new key"),
          [&](std::size_t i) { return call(theirs, i); }, [&](std::size_t i) { return call(ours, i); });
    };
    const std::vector<SodiumSigned> ed = sign_with_sodium(is_known);
    race_function(
        "crypto_sign_verify_detached", crypto_sign_verify_detached, [&](auto* verify, std::size_t i) {
          return verify(ed[i].signature, ed[i].message.data(), ed[i].message.size(), ed[i].key) == 0;
        });
    const std::vector<Secp256k1Signed> all = sign_with_secp256k1(context, is_known);
    race_function("secp256k1_ecdsa_verify", secp256k1_ecdsa_verify, [&](auto* verify, std::size_t i) {
      return verify(context, &all[i].ecdsa, all[i].digest.data(), &all[i].key) == 1;
    });
    race_function("secp256k1_schnorrsig_verify", secp256k1_schnorrsig_verify,
                  [&](auto* verify, std::size_t i) {
                    return verify(context, all[i].schnorr, all[i].digest.data(), all[i].digest.size(),
                                  &all[i].x_only) == 1;
                  });
    if (is_known) continue;
    race_function("secp256k1_ecdsa_recover", secp256k1_ecdsa_recover, [&](auto* recover, std::size_t i) {
      secp256k1_pubkey key;
      return recover(context, &key, &all[i].recoverable, all[i].digest.data()) == 1;
    });
  }
  secp256k1_context_destroy(context);
}

}  // namespace halfscalar::bench
