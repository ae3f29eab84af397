// The hashes of the compiled ECDSA, as values. They are the same on every curve.
#pragma once

#include <halfscalar/api/digests.hpp>

#include "any_scheme.hpp"

namespace halfscalar::compiled {

struct EcdsaHash {
  /// 0 for `prehashed`.
  std::size_t digest_size;
  detail::DigestMessages one_by_one;
  detail::FindDigester in_lanes;
  /// Makes a stream of messages from one of digests. It gives null for null, or if there is no memory.
  std::unique_ptr<AnyStream> (*hash_into)(std::unique_ptr<AnyStream> of_digests) noexcept;
};

/// Requires: the choice is an enumerator, and not `usual`.
const EcdsaHash& ecdsa_hash(HashChoice choice) noexcept;

}  // namespace halfscalar::compiled
