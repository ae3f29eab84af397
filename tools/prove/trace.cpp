// Prints the steps of every claim about the limbs of PROVE_PRIME, with each multiplier.

#include <halfscalar/field/chord_tools.kernel.hpp>
#include <halfscalar/field/field.kernel.hpp>
#include <halfscalar/integer/formula.hpp>

#include "symbols.hpp"

#ifndef PROVE_PRIME
#define PROVE_PRIME "2^255 - 19"_int
#endif

// NOLINTBEGIN(readability-duplicate-include)
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS symbolic_int128
#include "claims.kernel.hpp"
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS symbolic_ifma
#include "claims.kernel.hpp"
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS symbolic_fused
#include "claims.kernel.hpp"
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS symbolic_neon
#include "claims.kernel.hpp"
// NOLINTEND(readability-duplicate-include)

int main() {
  using halfscalar::operator""_int;
  constexpr auto p = PROVE_PRIME;
  halfscalar::detail::symbolic_int128::Claims<p>::print();
  halfscalar::detail::symbolic_ifma::Claims<p>::print();
  halfscalar::detail::symbolic_fused::Claims<p>::print();
  halfscalar::detail::symbolic_neon::Claims<p>::print();
}
