// AnyCache: one cache of keys for all the compiled schemes, as KeyCache is for one verifier.
#pragma once

#include <halfscalar/cache/key_store.hpp>

#include "any_scheme.hpp"

namespace halfscalar::compiled {

/// Each call is that of the scheme, with its verdicts and requirements.
class AnyCache {
 public:
  explicit AnyCache(std::size_t bytes) noexcept;

  Verdict verify(const AnyScheme& scheme, AnyKeyRef key, MessageView message, Bytes signature,
                 const Options& options) noexcept;
  Verdict verify_digest(const AnyScheme& scheme, AnyKeyRef key, Bytes digest, Bytes signature,
                        const Options& options) noexcept;
  /// `reasons`, unless it is null, is where `out` writes the number of each verdict.
  Verdict verify_many(const AnyScheme& scheme, Method method, const ListOf<AnyItem>& items,
                      const detail::Output& out, const int* reasons, const Options& options) noexcept;

  CacheStats stats() const noexcept { return store_.stats(); }

 private:
  detail::KeyStore<AnyKey> store_;
};

}  // namespace halfscalar::compiled
