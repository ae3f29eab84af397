// What halving returns: a residue written as a fraction of two short integers.
#pragma once

#include <halfscalar/integer/fixed_int.hpp>

namespace halfscalar {

/// Stands for v modulo M: rho = tau * v (mod M). Limbs is the limb count of M.
template <std::size_t Limbs>
struct Fraction {
  Signed<Limbs> rho, tau;
};

/// The two rows of a halving: a basis of the lattice of all (rho, tau) with rho = tau * v (mod M).
template <std::size_t Limbs>
struct Basis {
  Fraction<Limbs> longer;   // May be as long as M, and is (M, 0) if v was short already.
  Fraction<Limbs> shorter;  // What the halving itself returns.
};

}  // namespace halfscalar
