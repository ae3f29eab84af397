// Every verifier of the command, behind one call.
#pragma once

#include <string>

#include <halfscalar/core/verdict.hpp>

#include "arguments.hpp"
#include "digests.hpp"
#include "key.hpp"

namespace command {

/// Whether the bytes are a point of this kind's curve.
bool is_ecdsa_key(halfscalar::KeyKind kind, halfscalar::Bytes key);

struct Result {
  halfscalar::Verdict verdict;
  /// For ECDSA with `any_usual_hash` and no --hash: those that were tried, or of two the one that fits.
  std::string hashes = {};
};

/// Without --hash, ECDSA has its curve's usual hash or, with `any_usual_hash`, SHA-256 too. Throws Unusable
/// if --rules,
/// --context, --prehash or --hash does not suit the key.
Result verify(const Key& key, const Message& message, halfscalar::Bytes signature, const Arguments& arguments,
              bool any_usual_hash = false);

}  // namespace command
