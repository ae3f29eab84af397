// The fastest inverse for a modulus.
#pragma once

#include <optional>

#include <halfscalar/halve/halvers.hpp>

namespace HALFSCALAR_PUBLIC {

/// 1 / v modulo M, or nothing if v and M have a common factor.
template <auto M>
std::optional<detail::IntFor<M>> inverse(const detail::IntFor<M>& v) noexcept {
  const auto [r, t] = detail::euclid_basis<M>(v, 1).shorter;
  if (detail::is_zero(r.magnitude)) return {};
  return t.negative ? M - t.magnitude : t.magnitude;
}

}  // namespace HALFSCALAR_PUBLIC
