// The compiled calls of BIP-340, Taproot and ECDSA on secp256k1. In one file they share the curve's
// arithmetic.
#include <bip340/taproot.hpp>
#include <ecdsa/secp256k1.hpp>

#include "ecdsa_scheme.hpp"
#include "schnorr_scheme.hpp"

HALFSCALAR_INSTANTIATE(halfscalar::Bip340::Scheme);
HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::Secp256k1, false);
HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::Secp256k1, true);
HALFSCALAR_INSTANTIATE_RECOVERY(halfscalar::Secp256k1);
template struct halfscalar::detail::TweakCalls<halfscalar::Bip340::Scheme, halfscalar::detail::Precompiled>;

namespace halfscalar::compiled {

const AnyScheme* families::secp256k1(SchemeName name) noexcept {
  if (const AnyScheme* const scheme = schnorr_if_named<Bip340, Algorithm::bip340>(name)) return scheme;
  return ecdsa_if_named<Secp256k1, Algorithm::ecdsa_secp256k1>(name, HashChoice::sha256);
}

Verdict recover(const DigestAndSignature& item, std::uint8_t* key, const Options& options) noexcept {
  Recovery<Secp256k1>::Key found{};
  static_assert(sizeof found == recovered_key_size);
  const Verdict verdict = Recovery<Secp256k1>::recover(item.digest, item.signature, found, options);
  std::memcpy(key, found.data(), sizeof found);
  return verdict;
}

Verdict recover_each(const ListOf<DigestAndSignature>& items, std::uint8_t* keys, const detail::Output& out,
                     const Options& options) noexcept {
  const auto read = [](const void* list, std::size_t index) noexcept {
    const auto& all = *static_cast<const ListOf<DigestAndSignature>*>(list);
    const DigestAndSignature item = all.read(all.items, index);
    return detail::RecoveryItem{item.digest, item.signature};
  };
  return detail::RecoveryCalls<Secp256k1, detail::Precompiled>::recover_each(
      {&items, items.count, read}, {keys, items.count * recovered_key_size}, out, options);
}

using Tweaks = detail::TweakCalls<Bip340::Scheme, detail::Precompiled>;

Verdict check_tweak_options(const Options& options) noexcept { return Tweaks::check(options); }

Verdict verify_tweak(const detail::TweakItem& item, const Options& options) noexcept {
  return Tweaks::verify(item, options);
}

Verdict verify_tweaks(const detail::TweakList& items, const detail::Output& out,
                      const Options& options) noexcept {
  return Tweaks::verify_each(items, out, options);
}

}  // namespace halfscalar::compiled
