// CheckedHalver: a caller's halver, on whose results no verdict rests.
#pragma once

#include <halfscalar/core/targets.hpp>
#include <halfscalar/halve/halvers.hpp>
#include <halfscalar/integer/residue.hpp>

namespace HALFSCALAR_DETAIL {

/// Whether rho = tau v (mod M), with a tau that is a unit modulo M's odd part, which is prime.
/// If `OddTau`, tau must be odd and rho below M. Otherwise both must have about half the length of M: a
/// longer tau could be chosen so that the errors in a half-size batch cancel.
template <auto M, bool OddTau>
constexpr bool is_fraction_of(const Fraction<limbs_of<M>>& f, const IntFor<M>& v) noexcept {
  const auto &rho = f.rho.magnitude, &tau = f.tau.magnitude;
  const bool fits = OddTau ? is_odd(tau) && rho < M
                           : max_of(bit_length(rho), bit_length(tau)) <= (bit_length(M) + 1) / 2 + 1;
  if (!fits || is_zero(tau) || tau >= M >> trailing_zeros(M)) return false;
  const auto product = Residues<M>::multiply(tau, v);
  return Residues<M>::reduce(rho) ==
         (f.rho.negative == f.tau.negative ? product : Residues<M>::negate(product));
}

/// Gives Theirs's fraction if it is right, and otherwise that of LehmerHalver.
template <class Theirs>
struct CheckedHalver {
  template <auto M>
  static Fraction<limbs_of<M>> halve(const IntFor<M>& v) noexcept {
    const auto f = ask_caller(
        +[](const IntFor<M>& x) noexcept { return Fraction<limbs_of<M>>(Theirs::template halve<M>(x)); }, v);
    return is_fraction_of<M, false>(f, v) ? f : LehmerHalver::halve<M>(v);
  }

  template <auto M>
  static Fraction<limbs_of<M>> halve_odd(const IntFor<M>& v) noexcept {
    const auto f = ask_caller(
        +[](const IntFor<M>& x) noexcept { return Fraction<limbs_of<M>>(Theirs::template halve_odd<M>(x)); },
        v);
    return is_fraction_of<M, true>(f, v) ? f : LehmerHalver::halve_odd<M>(v);
  }
};

/// A type that derives from one of ours is not ours: it may hide their functions.
template <class H>
concept OurHalver =
    std::same_as<H, LehmerHalver> || std::same_as<H, HeeaHalver> || std::same_as<H, ReduceBasisHalver> ||
    std::same_as<H, LagrangeHalver> || std::same_as<H, EuclidHalver> || std::same_as<H, HgcdHalver>;

}  // namespace HALFSCALAR_DETAIL
