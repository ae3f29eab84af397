// The AnyScheme of a verifier that has one hash and one form.
#pragma once

#include "adapters.hpp"

namespace halfscalar::compiled {

template <class V>
class SchnorrScheme final : public SchemeWithKeys<detail::KeysOf<typename V::Scheme>> {
  using Base = SchemeWithKeys<detail::KeysOf<typename V::Scheme>>;
  using Calls = detail::CallsOf<typename V::Scheme, FastestPlan>;

 public:
  constexpr explicit SchnorrScheme(Algorithm its_keys) noexcept : Base(its_keys) {}

  bool takes_digests() const noexcept override { return detail::TakesDigests<typename V::Scheme>; }

  Verdict verify(AnyKeyRef key, MessageView message, Bytes signature,
                 const Options& options) const noexcept override {
    return Calls::verify(Base::key_of(key), message, signature, options);
  }

  Verdict verify_digest(AnyKeyRef key, Bytes digest, Bytes signature,
                        const Options& options) const noexcept override {
    return Calls::verify_digest(Base::key_of(key), digest, signature, options);
  }

  Verdict verify_many(Method method, const ListOf<AnyItem>& items, const detail::Output& out,
                      const Options& options) const noexcept override {
    return method == Method::each ? Calls::verify_each(Base::list_of(items), out, options)
                                  : Calls::verify_batch(Base::list_of(items), out, options);
  }

  std::unique_ptr<AnyStream> stream(AnyKeyRef key, Bytes signature,
                                    const Options& options) const noexcept override {
    return StreamOf<V>::make(Base::key_of(key), signature, options);
  }
};

/// V's scheme if the name is just `Name`, and else null. It takes the prepared keys of `Keys`.
template <class V, Algorithm Name, Algorithm Keys = Name>
const AnyScheme* schnorr_if_named(SchemeName name) noexcept {
  static constexpr SchnorrScheme<V> scheme{Keys};
  return name.algorithm == Name && name.form == EcdsaForm::fixed && name.hash == HashChoice::usual ? &scheme
                                                                                                   : nullptr;
}

}  // namespace halfscalar::compiled
