// check_halver: tries a halver on the inputs that are hard for its kind.
#pragma once

#include <string>

#include <halfscalar/api/hard_inputs.hpp>
#include <halfscalar/group/curve.hpp>
#include <halfscalar/halve/checked_halver.hpp>
#include <halfscalar/integer/text.hpp>

namespace HALFSCALAR_PUBLIC {

template <std::size_t Limbs>
struct [[nodiscard]] HalverCheck {
  /// The first value that got a wrong fraction, if there is one.
  std::optional<FixedInt<Limbs>> input;
  /// It names the function, that value, what makes it hard, the fraction, and what is wrong with that.
  std::string text = "The halver is right on every hard input.";

  /// True if no check failed.
  explicit operator bool() const noexcept { return !input; }
  const char* message() const noexcept { return text.c_str(); }
};

}  // namespace HALFSCALAR_PUBLIC

namespace HALFSCALAR_DETAIL {

/// Requires: is_fraction_of is false.
template <auto M, bool OddTau>
const char* fault_of(const Fraction<limbs_of<M>>& f, const IntFor<M>& v) noexcept {
  if (is_zero(f.tau.magnitude % M)) return "tau is 0 modulo M";
  if (multiply_mod(f.tau, v, M) != multiply_mod(f.rho, FixedInt<1>{{1}}, M))
    return "rho is not tau v modulo M";
  return OddTau && !is_odd(f.tau.magnitude) ? "tau is even" : "rho or tau is too long";
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Tries Halver::halve<M> for an odd M, and Halver::halve_odd<M> for a prime times a power of two. It
/// requires of each fraction what a verifier does before it uses one.
template <class Halver, auto M>
HalverCheck<detail::limbs_of<M>> check_halver() {
  constexpr bool odd_tau = !detail::is_odd(M);
  HalverCheck<detail::limbs_of<M>> check;
  const auto attempt = [&](const char* kind, const detail::IntFor<M>& v) {
    if (!check) return;
    Fraction<detail::limbs_of<M>> f{};
    if constexpr (odd_tau) {
      f = Halver::template halve_odd<M>(v);
    } else {
      f = Halver::template halve<M>(v);
    }
    if (detail::is_fraction_of<M, odd_tau>(f, v)) return;
    check.input = v;
    check.text = std::string(odd_tau ? "halve_odd" : "halve") + " fails on v = " + to_hex(v) + " (" + kind +
                 "): " + detail::fault_of<M, odd_tau>(f, v) + ". It gave rho = " + to_hex(f.rho) +
                 " and tau = " + to_hex(f.tau) + ", for M = " + to_hex(M) + ".";
  };
  detail::HardInputs<M, decltype(attempt)>(attempt).run();
  return check;
}

/// Tries what a verifier on this curve asks: `halve` modulo the order, and then, if the curve has
/// cofactorless rules, `halve_odd` modulo the number of points.
template <class Halver, class Curve>
auto check_halver() {
  using C = detail::CurveTraits<Curve>;
  auto check = check_halver<Halver, C::order>();
  if constexpr (C::cofactor > 1 && detail::is_power_of_two(C::cofactor)) {
    if (check) check = check_halver<Halver, C::points>();
  }
  return check;
}

}  // namespace HALFSCALAR_PUBLIC
