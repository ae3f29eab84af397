// What the provider and the override library each keep for the whole process: a cache of keys, and counts.
// HALFSCALAR_CACHE_SIZE and HALFSCALAR_STATS set them up, except in a set-user-id program.
#pragma once

#include "../compiled/any_scheme.hpp"

namespace halfscalar::drop_in {

/// Each library defines this, for its lines on standard error.
extern const char* const name;

/// Verifies through the cache, which the first call makes.
Verdict verify(const compiled::AnyScheme& scheme, Rules rules, Bytes key, Bytes message,
               Bytes signature) noexcept;

/// Each counts one call and returns its result, which is ours or else that of the library we stand in for.
int answered(int result) noexcept;
int passed_on(int result) noexcept;

}  // namespace halfscalar::drop_in
