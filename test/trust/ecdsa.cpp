// The four Subjects that reach every check of ECDSA, and recovery.
#include "trust/ecdsa.hpp"

#include <ecdsa/p256.hpp>
#include <ecdsa/secp256k1.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

constinit const EcdsaSubject p256 = {subject_of<Verifier<Ecdsa<NistP256, Prehashed>>>("p256"), "p256",
                                     "fixed"};
constinit const EcdsaSubject p256_der = {
    subject_of<Verifier<Ecdsa<NistP256, Prehashed, EcdsaForm::der>>>("p256/der"), "p256", "der"};
constinit const EcdsaSubject secp256k1_v = {
    subject_of<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::recoverable>>>("secp256k1/v"), "secp256k1",
    "recoverable"};
constinit const EcdsaSubject secp256k1_lax = {
    subject_of<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::lax_der>>>("secp256k1/lax"), "secp256k1",
    "lax_der"};

Verdict recover(const RecoveryItem& item, RecoveredKey& key, const Options& options) {
  return Recovery<Secp256k1>::recover(item.digest, item.signature, key, options);
}

Verdict recover_each(const std::vector<RecoveryItem>& items, std::span<RecoveredKey> keys,
                     std::span<Verdict> out, const Options& options) {
  std::vector<Recovery<Secp256k1>::Item> converted(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) converted[i] = {items[i].digest, items[i].signature};
  return Recovery<Secp256k1>::recover_each(converted, keys, out, options);
}

}  // namespace halfscalar::trust
