// PlainShape: the arithmetic of any Field, on words that hold an element's bytes as they stand.
//
// To the kernels it is a saturated shape: every result is reduced at once, so there are no bounds to track.
#pragma once

#include <array>
#include <cstring>

#include <halfscalar/field/layout.hpp>
#include <halfscalar/field/plain/field_concept.hpp>

namespace HALFSCALAR_DETAIL {

template <class F>
struct PlainShape {
  using Element = typename F::Element;
  static constexpr Multiplier multiplier = Multiplier::saturated;
  static constexpr bool montgomery = false;
  static constexpr size_t n = ceil_div<size_t>(sizeof(Element), 8);
  static constexpr int radix = 64;
  static constexpr u64 room = 0;
  using Words = u64[n];

  /// Uses what std::bit_cast is made of, since <bit> is slow to compile.
  static constexpr Limbs<u64, n> represent(const Element& x) noexcept {
    using Image = std::array<u8, sizeof(Element)>;
    using Padded = Limbs<u64, n>;
    const auto image = __builtin_bit_cast(Image, x);
    std::array<u8, sizeof(Padded)> padded{};
    for (size_t i = 0; i < image.size(); ++i) padded[i] = image[i];
    return __builtin_bit_cast(Padded, padded);
  }

  HALFSCALAR_INLINE static Element read(const Words& words) noexcept {
    Element x{};
    std::memcpy(static_cast<void*>(&x), words, sizeof x);
    return x;
  }

  HALFSCALAR_INLINE static void write(Words& out, const Element& x) noexcept {
    out[n - 1] = 0;
    std::memcpy(out, &x, sizeof x);
  }

  HALFSCALAR_INLINE static void add(Words& out, const Words& a, const Words& b) noexcept {
    write(out, F::add(read(a), read(b)));
  }

  HALFSCALAR_INLINE static void subtract(Words& out, const Words& a, const Words& b) noexcept {
    write(out, F::subtract(read(a), read(b)));
  }

  HALFSCALAR_INLINE static void scale(Words& out, const Words& a, u64 factor) noexcept {
    write(out, field_multiple<F>(factor, read(a)));
  }

  template <bool Square>
  HALFSCALAR_INLINE static void multiply(Words& out, const Words& a, const Words& b) noexcept {
    write(out, Square ? F::square(read(a)) : F::multiply(read(a), read(b)));
  }
};

}  // namespace HALFSCALAR_DETAIL
