// The halving algorithms as types, for a plan to choose from.
#pragma once

#include <halfscalar/halve/approximate_euclid.hpp>
#include <halfscalar/halve/euclid.hpp>
#include <halfscalar/halve/hgcd.hpp>
#include <halfscalar/halve/lagrange.hpp>
#include <halfscalar/halve/lehmer.hpp>
#include <halfscalar/halve/odd_row.hpp>

namespace HALFSCALAR_DETAIL {

/// Method::basis<M, BothRows>(v) gives a Basis, whose longer row matters only if BothRows is set.
template <class Method>
struct Halver {
  /// rho = tau * v (mod M), with tau != 0 and both about half as long as M.
  template <auto M>
  [[nodiscard]] HALFSCALAR_NOINLINE static constexpr Fraction<limbs_of<M>> halve(
      const IntFor<M>& v) noexcept {
    return Method::template basis<M, false>(v).shorter;
  }

  /// The same with tau odd, for M a prime times a power of two. It is nearly always short, but
  /// may be as long as M.
  template <auto M>
  [[nodiscard]] HALFSCALAR_NOINLINE static constexpr Fraction<limbs_of<M>> halve_odd(
      const IntFor<M>& v) noexcept {
    return odd_row<M>(Method::template basis<M, true>(v), v);
  }
};

struct LehmerMethod {
  template <auto M, bool BothRows>
  static constexpr auto basis(const IntFor<M>& v) noexcept {
    // Every verifier compiles both forms. On four limbs, halve_odd gains too little from a second loop.
    constexpr HalvingOptions options{.shrink_limbs = !BothRows || (limbs_of<M> > 4)};
    return lehmer_basis(HalvingProblem<M, options>{}, v, NoObserver{});
  }
};

struct HeeaMethod {
  template <auto M, bool BothRows>
  static constexpr auto basis(const IntFor<M>& v) noexcept {
    return heea_basis(HalvingProblem<M>{}, v, NoObserver{});
  }
};

template <bool ToShortest>
struct LatticeMethod {
  template <auto M, bool BothRows>
  static constexpr auto basis(const IntFor<M>& v) noexcept {
    constexpr HalvingOptions options{.stop_bits = ToShortest ? 0 : -1};
    return lagrange_basis<BothRows>(HalvingProblem<M, options>{}, v, NoObserver{});
  }
};

struct EuclidMethod {
  template <auto M, bool BothRows>
  static constexpr auto basis(const IntFor<M>& v) noexcept {
    return euclid_basis(HalvingProblem<M>{}, first_rows(HalvingProblem<M>{}, v), NoObserver{});
  }
};

struct HgcdMethod {
  template <auto M, bool BothRows>
  static constexpr auto basis(const IntFor<M>& v) noexcept {
    return enhanced_hgcd_basis(HalvingProblem<M>{}, v, NoObserver{});
  }
};

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

struct LehmerHalver : detail::Halver<detail::LehmerMethod> {};               // halve
struct HeeaHalver : detail::Halver<detail::HeeaMethod> {};                   // heea_approx_q
struct ReduceBasisHalver : detail::Halver<detail::LatticeMethod<false>> {};  // reduce_basis
struct LagrangeHalver : detail::Halver<detail::LatticeMethod<true>> {};      // shortest_fraction
struct EuclidHalver : detail::Halver<detail::EuclidMethod> {};               // heea_division
struct HgcdHalver : detail::Halver<detail::HgcdMethod> {};                   // hsize_hgcd

}  // namespace HALFSCALAR_PUBLIC
