// The AnyScheme of ECDSA on one curve, in one form, with a hash that is chosen at run time.
#pragma once

#include <halfscalar/api/ecdsa_calls.hpp>

#include "adapters.hpp"
#include "ecdsa_hashes.hpp"

namespace halfscalar::compiled {

template <class Curve, EcdsaForm Form>
class EcdsaScheme final : public SchemeWithKeys<Ecdsa<Curve, Prehashed>> {
  using Base = SchemeWithKeys<Ecdsa<Curve, Prehashed>>;
  using OfDigests = Ecdsa<Curve, Prehashed, Form>;
  using Calls = detail::EcdsaCallsOf<detail::KeysOf<OfDigests>, Form == EcdsaForm::recoverable>;

 public:
  constexpr EcdsaScheme(Algorithm name, HashChoice hash) noexcept
      : Base(name),
        variant_{Form, &detail::find_policy<OfDigests>, hash == HashChoice::prehashed},
        hash_(hash) {}

  bool takes_digests() const noexcept override { return true; }

  Verdict verify(AnyKeyRef key, MessageView message, Bytes signature,
                 const Options& options) const noexcept override {
    return Calls::verify(variant_, ecdsa_hash(hash_).one_by_one, Base::key_of(key), message,
                         Verdict{Reason::valid}, signature, options);
  }

  Verdict verify_digest(AnyKeyRef key, Bytes digest, Bytes signature,
                        const Options& options) const noexcept override {
    const bool fits = variant_.prehashed || digest.size() == ecdsa_hash(hash_).digest_size;
    return Calls::verify(variant_, ecdsa_hash(HashChoice::prehashed).one_by_one, Base::key_of(key), digest,
                         detail::unless(fits, Reason::digest_size), signature, options);
  }

  Verdict verify_many(Method method, const ListOf<AnyItem>& items, const detail::Output& out,
                      const Options& options) const noexcept override {
    const auto call = method == Method::each ? &Calls::verify_each : &Calls::verify_batch;
    return call(variant_, ecdsa_hash(hash_).in_lanes, Base::list_of(items), out, options);
  }

  std::unique_ptr<AnyStream> stream(AnyKeyRef key, Bytes signature,
                                    const Options& options) const noexcept override {
    return ecdsa_hash(hash_).hash_into(
        StreamOf<Verifier<OfDigests>>::make(Base::key_of(key), signature, options));
  }

 private:
  detail::EcdsaVariant variant_;
  HashChoice hash_;
};

template <class Curve, Algorithm Name, EcdsaForm Form>
const AnyScheme* ecdsa_with(HashChoice hash) noexcept {
  using enum HashChoice;
  static constexpr EcdsaScheme<Curve, Form> schemes[] = {
      {Name, sha256}, {Name, sha384}, {Name, sha512}, {Name, prehashed}};
  const auto index = static_cast<std::size_t>(hash) - static_cast<std::size_t>(sha256);
  return index < std::size(schemes) ? &schemes[index] : nullptr;
}

/// The scheme on this curve if the name's algorithm is `Name`, and else null.
template <class Curve, Algorithm Name>
const AnyScheme* ecdsa_if_named(SchemeName name, HashChoice usual) noexcept {
  if (name.algorithm != Name) return nullptr;
  const HashChoice hash = name.hash == HashChoice::usual ? usual : name.hash;
  switch (name.form) {
    case EcdsaForm::fixed: return ecdsa_with<Curve, Name, EcdsaForm::fixed>(hash);
    case EcdsaForm::der: return ecdsa_with<Curve, Name, EcdsaForm::der>(hash);
    case EcdsaForm::lax_der: return ecdsa_with<Curve, Name, EcdsaForm::lax_der>(hash);
    case EcdsaForm::recoverable: return ecdsa_with<Curve, Name, EcdsaForm::recoverable>(hash);
  }
  return nullptr;
}

}  // namespace halfscalar::compiled
