// Inversion by division steps (Bernstein and Yang, Fast Constant-Time GCD Computation and Modular
// Inversion). This form skips zeros and stops when g is 0, so it takes variable time.
#pragma once

#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/invert/signed_combination.hpp>

namespace HALFSCALAR_DETAIL {

inline constexpr int divsteps_per_round = 62;

struct DivstepMatrix {
  SignedCombination f, g;
};

/// A round of division steps, which depend only on delta and the low words of f and g. f is odd.
constexpr DivstepMatrix divsteps(i64& delta, u64 f, u64 g) noexcept {
  WordPair row_f{1, 0}, row_g{0, 1};  // In two's complement. row_f doubles in place of g's halving.
  for (int left = divsteps_per_round;;) {
    const int zeros = trailing_zeros(g | u64{1} << left);
    g >>= zeros, delta += zeros, left -= zeros;
    row_f = {row_f.first << zeros, row_f.second << zeros};
    if (left == 0) break;

    // g is odd: (delta, f, g) becomes (-delta, g, g - f) if delta > 0, and (delta, f, g + f) if not.
    const u64 swap = static_cast<u64>(-delta) >> 63;
    const WordPair next = pick_if_below(0, swap, {g, g - f}, {f, g + f});
    const WordPair x = pick_if_below(0, swap, {row_g.first, row_g.first - row_f.first},
                                     {row_f.first, row_g.first + row_f.first});
    const WordPair y = pick_if_below(0, swap, {row_g.second, row_g.second - row_f.second},
                                     {row_f.second, row_g.second + row_f.second});
    f = next.first, g = next.second;
    row_f = {x.first, y.first}, row_g = {x.second, y.second};
    delta = min_of(delta, -delta);
  }
  return {{static_cast<i64>(row_f.first), static_cast<i64>(row_f.second)},
          {static_cast<i64>(row_g.first), static_cast<i64>(row_g.second)}};
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// As inverse, for odd M.
template <auto M>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse_by_safegcd(
    const detail::IntFor<M>& v) noexcept {
  static_assert(detail::is_odd(M), "halfscalar: inverse_by_safegcd needs an odd modulus");
  using Int = detail::IntFor<M>;
  using detail::SignedCombination;
  constexpr int steps = detail::divsteps_per_round;
  constexpr std::size_t limbs = detail::limbs_for(bit_length(M) + steps + 1);

  // f = d v and g = e v (mod M). f and g are in two's complement, and at most M in size.
  FixedInt<limbs> f = detail::resize<limbs>(M), g = detail::resize<limbs>(detail::reduced<M>(v));
  Int d{}, e{{1}};
  for (std::int64_t delta = 1; !detail::is_zero(g);) {
    const detail::DivstepMatrix matrix = detail::divsteps(delta, f.limbs[0], g.limbs[0]);
    const FixedInt<limbs> next_f = SignedCombination::exactly_divided<steps>(matrix.f.of(f, g));
    g = SignedCombination::exactly_divided<steps>(matrix.g.of(f, g));
    f = next_f;
    const Int next_d = matrix.f.of_residues<M, steps>(d, e);
    e = matrix.g.of_residues<M, steps>(d, e);
    d = next_d;
  }
  const auto gcd = detail::to_signed<detail::limbs_of<M>>(f);
  return detail::unless_zero(detail::inverse_in_row({gcd, {d, gcd.negative}}, M));
}

}  // namespace HALFSCALAR_PUBLIC
