// The rules for Ed25519 that are proposed for Solana: SIMD-0376, as pull request 616 of
// solana-foundation/solana-improvement-documents would amend it. Without that amendment they are
// Rules::zip215.
#pragma once

#include <halfscalar/core/options.hpp>

namespace example {

/// Canonical A and R, neither of small order, and the cofactored equation.
inline constexpr halfscalar::Policy solana_policy = {.noncanonical_key = false,
                                                     .noncanonical_r = false,
                                                     .small_order_key = false,
                                                     .small_order_r = false,
                                                     .cofactored = true};

}  // namespace example
