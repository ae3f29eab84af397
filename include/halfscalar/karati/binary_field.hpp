// BinaryField: GF(2^M) in a polynomial basis, as a Field. Bit i of an element is the coefficient of z^i.
#pragma once

#include <halfscalar/core/x86.hpp>
#include <halfscalar/field/plain/field_concept.hpp>

namespace HALFSCALAR_DETAIL {

/// Products of polynomials over GF(2) that fill one word.
struct PlainCarryless {
  static constexpr Wide multiply(u64 a, u64 b) noexcept {
    Wide product{};
    for (; b != 0; b &= b - 1) {
      const int bit = trailing_zeros(b);
      product = {product.low ^ a << bit, product.high ^ a >> 1 >> (63 - bit)};
    }
    return product;
  }
};

#if HALFSCALAR_X86_64
struct X86Carryless {
  static bool is_present() noexcept { return x86::features().has({x86::pclmul, 0, 0}); }

  /// Volatile, so that it is not run before is_present has been asked.
  HALFSCALAR_INLINE static Wide multiply(u64 a, u64 b) noexcept {
    using Words = u64 __attribute__((vector_size(16)));
    Words x{a, 0};
    __asm__ volatile("pclmulqdq {$0, %1, %0|%0, %1, 0}" : "+x"(x) : "x"(Words{b, 0}));
    return {x[0], x[1]};
  }
};
#endif

/// a * b over GF(2). The cross terms of a square cancel, so with Squares they are left out.
template <class Words, bool Squares, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<2 * N> carryless_product(const FixedInt<N>& a,
                                                              const FixedInt<N>& b) noexcept {
  FixedInt<2 * N> product{};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) {
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < N; ++j) {
      if (Squares && i != j) continue;
      const Wide term = Words::multiply(a.limbs[i], b.limbs[j]);
      product.limbs[i + j] ^= term.low, product.limbs[i + j + 1] ^= term.high;
    }
  }
  return product;
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Modulo z^M + z^Taps... + 1, which must be irreducible. M is odd.
template <int M, int... Taps>
struct BinaryField {
  static_assert(M % 2 == 1 && M > 1 && ((0 < Taps && Taps < M) && ...),
                "halfscalar: a BinaryField needs an odd degree, and taps between 0 and that");

  static constexpr auto size = detail::power_of_two<detail::limbs_for(M)>(M);
  using Element = FixedInt<detail::limbs_for(M)>;

  static constexpr Element one() noexcept { return {{1}}; }
  static constexpr Element add(Element a, const Element& b) noexcept {
    for (std::size_t i = 0; i < limbs; ++i) a.limbs[i] ^= b.limbs[i];
    return a;
  }
  static constexpr Element subtract(const Element& a, const Element& b) noexcept { return add(a, b); }
  static constexpr Element negate(const Element& a) noexcept { return a; }
  static constexpr Element multiply(const Element& a, const Element& b) noexcept {
    return product<false>(a, b);
  }
  static constexpr Element square(const Element& a) noexcept { return product<true>(a, a); }

  /// a^(2^M - 2), by Itoh and Tsujii's chain, in which `power` is a^(2^ones - 1).
  static constexpr Element inverse(const Element& a) noexcept {
    Element power = a;
    for (int ones = 1, bit = detail::word_length(M - 1) - 2; bit >= 0; --bit) {
      power = multiply(squared(power, ones), power), ones *= 2;
      if (((M - 1) >> bit & 1) != 0) power = multiply(square(power), a), ++ones;
    }
    return square(power);
  }

  static constexpr std::optional<Element> square_root(const Element& a) noexcept {
    return detail::value_if(true, squared(a, M - 1));
  }

  /// Whether a + a^2 + a^4 + ... + a^(2^(M-1)) is 1 and not 0.
  static constexpr bool trace(const Element& a) noexcept {
    constexpr Element mask = traces_of_powers();
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < limbs; ++i) sum ^= a.limbs[i] & mask.limbs[i];
    for (int half = 32; half > 0; half /= 2) sum ^= sum >> half;
    return (sum & 1) != 0;
  }

  /// The h with h^2 + h = a + trace(a). The other is h + 1.
  static constexpr Element half_trace(const Element& a) noexcept {
    Element h = a;
    for (int i = 0; i < M / 2; ++i) h = add(squared(h, 2), a);
    return h;
  }

 private:
  static constexpr std::size_t limbs = detail::limbs_for(M);

  static constexpr Element squared(Element a, int times) noexcept {
    for (int i = 0; i < times; ++i) a = square(a);
    return a;
  }

  template <bool Squares>
  HALFSCALAR_NOINLINE static constexpr Element product(const Element& a, const Element& b) noexcept {
#if HALFSCALAR_X86_64
    if (!std::is_constant_evaluated() && detail::X86Carryless::is_present())
      return reduce(detail::carryless_product<detail::X86Carryless, Squares>(a, b));
#endif
    return reduce(detail::carryless_product<detail::PlainCarryless, Squares>(a, b));
  }

  /// From the top limb down, replaces z^M by the rest of the modulus.
  HALFSCALAR_INLINE static constexpr Element reduce(FixedInt<2 * limbs> x) noexcept {
    HALFSCALAR_UNROLL
    for (int i = (2 * M - 2) / 64; i >= M / 64; --i) {
      const int kept = detail::max_of(0, M - 64 * i), position = 64 * i + kept - M;
      std::uint64_t& limb = x.limbs[static_cast<std::size_t>(i)];
      do {
        const std::uint64_t excess = limb >> kept;
        limb &= detail::low_mask(kept);
        add_word(x, excess, position), (add_word(x, excess, position + Taps), ...);
      } while (((M - Taps < 64) || ... || (M < 64)) &&
               limb >> kept != 0);  // Only then can it fall on itself.
    }
    return detail::resize<limbs>(x);
  }

  HALFSCALAR_INLINE static constexpr void add_word(FixedInt<2 * limbs>& x, std::uint64_t word,
                                                   int position) noexcept {
    const auto i = static_cast<std::size_t>(position / 64);
    x.limbs[i] ^= word << position % 64, x.limbs[i + 1] ^= word >> 1 >> (63 - position % 64);
  }

  /// Bit k is the trace of z^k, by Newton's identities.
  static constexpr Element traces_of_powers() noexcept {
    Element traces{{1}};
    for (int k = 1; k < M; ++k) {
      const auto term = [&](int j) { return j == k ? k % 2 == 1 : j < k && detail::bit_at(traces, k - j); };
      if ((term(M - Taps) != ... != false)) traces = add(traces, detail::power_of_two<limbs>(k));
    }
    return traces;
  }
};

}  // namespace HALFSCALAR_PUBLIC
