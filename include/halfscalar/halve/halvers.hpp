// The halving algorithms as types, for a plan to choose from.
#pragma once

#include <halfscalar/halve/fraction.hpp>
#include <halfscalar/integer/divide.hpp>

namespace HALFSCALAR_DETAIL {

template <auto M>
constexpr Basis<limbs_of<M>> euclid_basis(const IntFor<M>& v, int stop) noexcept {
  Basis<limbs_of<M>> b{{{remainder(v, M), false}, {{{1}}, false}}, {{M, false}, {{}, false}}};
  while (bit_length(b.shorter.rho.magnitude) > stop) {
    const auto [q, r] = divide(b.longer.rho.magnitude, b.shorter.rho.magnitude);
    b = {{{r, false}, {b.longer.tau.magnitude + q * b.shorter.tau.magnitude, !b.shorter.tau.negative}}, b.shorter};
  }
  return b;
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

struct EuclidHalver {
  template <auto M>
  static auto halve(const detail::IntFor<M>& v) noexcept {
    return detail::euclid_basis<M>(v, (bit_length(M) + 1) / 2).shorter;
  }

  template <auto M>
  static auto halve_odd(const detail::IntFor<M>& v) noexcept {
    const auto basis = detail::euclid_basis<M>(v, (bit_length(M) + 1) / 2);
    return detail::is_odd(basis.shorter.tau.magnitude) ? basis.shorter : basis.longer;
  }
};

struct LehmerHalver : EuclidHalver {};
struct HeeaHalver : EuclidHalver {};

}  // namespace HALFSCALAR_PUBLIC
