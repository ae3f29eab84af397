// Inversion by Fermat's little theorem.
#pragma once

#include <halfscalar/integer/residue.hpp>
#include <halfscalar/invert/inverse.hpp>

namespace HALFSCALAR_PUBLIC {

/// As inverse, for prime M. The result is checked, so with a composite M it is right or empty.
template <auto M>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse_by_fermat(
    const detail::IntFor<M>& v) noexcept {
  using Int = detail::IntFor<M>;
  using Residues = detail::Residues<M>;
  static_assert(detail::is_odd(M) || M == Int{{2}}, "halfscalar: inverse_by_fermat needs a prime modulus");
  const Int power = Residues::power(detail::reduced<M>(v), M - Int{{2}});
  return detail::unless_zero(Residues::multiply(power, v) == Int{{1}} ? power : Int{});
}

}  // namespace HALFSCALAR_PUBLIC
