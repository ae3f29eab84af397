// PlainShape: an element of any Field in the words of a table row. They hold its bytes as they stand.
#pragma once

#include <array>

#include <halfscalar/field/shape.hpp>

namespace HALFSCALAR_DETAIL {

template <class F>
struct PlainShape {
  using Element = typename F::Element;
  static constexpr size_t n = ceil_div<size_t>(sizeof(Element), 8);

  /// Uses what std::bit_cast is made of, since <bit> is slow to compile.
  static constexpr Limbs<u64, n> represent(const Element& x) noexcept {
    using Image = std::array<u8, sizeof(Element)>;
    using Words = Limbs<u64, n>;
    const auto image = __builtin_bit_cast(Image, x);
    std::array<u8, sizeof(Words)> padded{};
    for (size_t i = 0; i < image.size(); ++i) padded[i] = image[i];
    return __builtin_bit_cast(Words, padded);
  }
};

}  // namespace HALFSCALAR_DETAIL
