// Many inverses for the price of one and three multiplications each (Montgomery's trick).
#pragma once

#include <span>

#include <halfscalar/integer/residue.hpp>
#include <halfscalar/invert/inverse.hpp>

namespace HALFSCALAR_DETAIL {

/// Multiples of M are left out of the product. Any other value without an inverse, which only a composite
/// M has, spoils the product, and then the values are inverted one by one.
template <auto M>
constexpr void invert_together(const IntFor<M>* values, std::optional<IntFor<M>>* out,
                               size_t count) noexcept {
  IntFor<M> product{{1}};
  for (size_t i = 0; i < count; ++i) {
    const bool skipped = is_zero(reduced<M>(values[i]));
    out[i] = unless_zero(skipped ? IntFor<M>{} : product);  // The product of the values before it.
    if (!skipped) product = Residues<M>::multiply(product, values[i]);
  }
  IntFor<M> reciprocal = inverse_or_zero<M>(product);
  if (is_zero(reciprocal)) {
    for (size_t i = 0; i < count; ++i) out[i] = inverse<M>(values[i]);
    return;
  }
  for (size_t i = count; i-- > 0;) {
    std::optional<IntFor<M>>& entry = out[i];
    if (!entry) continue;
    *entry = Residues<M>::multiply(*entry, reciprocal);
    reciprocal = Residues<M>::multiply(reciprocal, values[i]);
  }
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// out[i] = inverse<M>(values[i]). Returns false, and writes nothing, if the sizes differ.
template <auto M>
[[nodiscard]] constexpr bool inverse(std::span<const detail::IntFor<M>> values,
                                     std::span<std::optional<detail::IntFor<M>>> out) noexcept {
  if (values.size() != out.size()) return false;
  constexpr std::size_t chunk = 128;  // Limits what one value without an inverse can spoil.
  for (std::size_t done = 0; done < values.size(); done += chunk) {
    detail::invert_together<M>(values.data() + done, out.data() + done,
                               detail::min_of(chunk, values.size() - done));
  }
  return true;
}

}  // namespace HALFSCALAR_PUBLIC
