// Powers in any Field.
#pragma once

#include <halfscalar/field/plain/field_concept.hpp>

namespace HALFSCALAR_PUBLIC {

/// x^exponent, with 0^0 = 1.
template <Field F, std::size_t N>
[[nodiscard]] constexpr typename F::Element field_power(const typename F::Element& x,
                                                        const FixedInt<N>& exponent) noexcept {
  typename F::Element r = F::one();
  for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
    r = F::square(r);
    if (detail::bit_at(exponent, bit)) r = F::multiply(r, x);
  }
  return r;
}

}  // namespace HALFSCALAR_PUBLIC
