// The fraction with an odd tau, which keeps a cofactorless equation exact.
#pragma once

#include <halfscalar/halve/options.hpp>

namespace HALFSCALAR_DETAIL {

/// (r0, t0) - k (r1, t1), from the longer row and the shorter, for about the k >= 0 that minimises
/// max(|rho|, |tau|). Any k gives a valid row, so k is estimated from top words. Requires: r0, r1 >= 0.
template <int Stop, size_t L>
HALFSCALAR_INLINE constexpr Fraction<L> shortened_longer_row(const Basis<L>& basis) noexcept {
  constexpr int shift = max_of(0, Stop - 40), limit = Stop + 20;
  const Fraction<L>&row0 = basis.longer, &row1 = basis.shorter;
  if (bit_length(row0.rho.magnitude) > limit || bit_length(row0.tau.magnitude) > limit) return row0;

  // With t1 > 0, step k + 1 helps while (k + 1) t1 - t0 < r0 - k r1.
  const u64 r0 = word_at(row0.rho.magnitude, shift), t0 = word_at(row0.tau.magnitude, shift);
  const u64 r1 = word_at(row1.rho.magnitude, shift), t1 = word_at(row1.tau.magnitude, shift);
  const u64 reach = row0.tau.negative == row1.tau.negative ? r0 + r1 + t0 : r0 + r1 - min_of(t0, r0 + r1);
  const u64 k = reach / (r1 + t1 + 1);

  constexpr size_t width = limbs_for(limit + 3);
  const auto rho = resize<width>(row0.rho.magnitude) - scaled<width>(k, row1.rho.magnitude);
  const auto tau =
      to_twos_complement<width>(row0.tau) - scaled<width>(k, to_twos_complement<width>(row1.tau));
  return {to_signed<L>(negated_if(rho, sign_mask(rho))), to_signed<L>(negated_if(tau, sign_mask(rho)))};
}

/// A fraction for v whose tau is odd. If M is a prime times a power of two, tau is a unit modulo M.
///
/// The two tau of a basis are coprime, so if the shorter row's is even, then the longer row's is odd and
/// stays odd when multiples of the shorter row are taken off.
template <auto M>
HALFSCALAR_INLINE constexpr Fraction<limbs_of<M>> odd_row(const Basis<limbs_of<M>>& basis,
                                                          const IntFor<M>& v) noexcept {
  constexpr int stop = HalvingProblem<M>::stop;
  const auto row = is_odd(basis.shorter.tau.magnitude) ? basis.shorter : shortened_longer_row<stop>(basis);
  constexpr IntFor<M> odd_part = M >> trailing_zeros(M);
  // A tau this long might be a multiple of the prime, so fall back to v / 1.
  if (row.tau.magnitude >= odd_part) return {{reduced<M>(v), false}, {{{1}}, false}};
  return row;
}

}  // namespace HALFSCALAR_DETAIL
