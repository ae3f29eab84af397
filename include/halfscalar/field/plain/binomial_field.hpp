// BinomialField: GF(Q)[z] / (z^N - W), for a small prime Q. It models Field.
//
// N divides Q - 1, so Frobenius's map x -> x^Q only scales each coefficient. That makes the norm
// x^r, r = 1 + Q + ... + Q^(N-1), cheap, and inverses and square roots reduce to those of the norm in GF(Q)
// (Itoh and Tsujii's method).
#pragma once

#include <array>

#include <halfscalar/field/plain/power.hpp>

namespace halfscalar::detail {

/// Low first, each in [0, Q). Zeros fill the last 16 bytes, so that compilers use whole vectors.
template <size_t N>
struct Coefficients {
  static constexpr size_t padded = (N + 7) / 8 * 8;
  std::array<std::int16_t, padded> of;

  HALFSCALAR_TAGGED constexpr bool operator==(const Coefficients& other) const noexcept {
    int difference = 0;
    for (size_t i = 0; i < padded; ++i) difference |= of[i] ^ other.of[i];
    return difference == 0;
  }
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Requires: Q and N are prime, and W is no Nth power modulo Q.
template <int Q, size_t N, int W>
struct BinomialField {
  static_assert(Q % 4 == 3 && N % 2 == 1 && (Q - 1) % N == 0);
  static_assert(Q * max_of(W, 2) < 1 << 15, "a coefficient, doubled or times W, must fit 16 bits");
  static_assert(u64{Q} * Q * W * (N - 1) + u64{Q} * Q < u64{1} << 32, "a column must fit 32 bits");

  using Element = Coefficients<N>;

  static constexpr auto size = [] {
    FixedInt<limbs_for(word_length(u64{Q}) * static_cast<int>(N))> power{{1}};
    for (size_t i = 0; i < N; ++i) power = power * decltype(power){{Q}};
    return power;
  }();

  /// c z^degree. Requires: 0 <= c < Q.
  static constexpr Element monomial(int c, size_t degree) noexcept {
    Element r{};
    r.of[degree] = narrow(c);
    return r;
  }

  static constexpr Element one() noexcept { return monomial(1, 0); }

  static constexpr Element add(const Element& a, const Element& b) noexcept {
    Element r{};
    for (size_t i = 0; i < padded; ++i) r.of[i] = raised(narrow(a.of[i] + b.of[i] - Q));
    return r;
  }

  static constexpr Element subtract(const Element& a, const Element& b) noexcept {
    Element r{};
    for (size_t i = 0; i < padded; ++i) r.of[i] = raised(narrow(a.of[i] - b.of[i]));
    return r;
  }

  static constexpr Element negate(const Element& a) noexcept { return subtract({}, a); }

  /// Coefficient k is the dot product of a with b[k], ..., b[0], W b[N-1], ..., W b[k+1], and each of those
  /// lists is a run of one array.
  HALFSCALAR_NOINLINE static constexpr Element multiply(const Element& a, const Element& b) noexcept {
    std::int16_t runs[N + padded] = {};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < N; ++i) runs[N - 1 - i] = b.of[i], runs[2 * N - 1 - i] = narrow(W * b.of[i]);
    const std::int16_t* const factors = a.of.data();
    Element r{};
    for (size_t k = 0; k < N; ++k) {
      u32 column = 0;
      for (size_t i = 0; i < padded; ++i) column += static_cast<u32>(factors[i] * runs[N - 1 - k + i]);
      r.of[k] = static_cast<std::int16_t>(column % Q);
    }
    return r;
  }

  static constexpr Element square(const Element& a) noexcept { return multiply(a, a); }

  /// a^(r-1) / a^r.
  static constexpr Element inverse(const Element& a) noexcept {
    const Element others = frobenius(conjugates(a, 1, N - 1), 1);
    return multiply(others, monomial(small_power(multiply(a, others).of[0], Q - 2), 0));
  }

  /// a^((r+1)/2) / sqrt(a^r), where (r - 1) / 2 = Q (Q + 1) / 2 * (1 + Q^2 + ... + Q^(N-3)).
  static constexpr std::optional<Element> square_root(const Element& a) noexcept {
    const Element lifted = field_power<BinomialField>(a, FixedInt<1>{{(Q + 1) / 2}});
    const Element w = frobenius(conjugates(lifted, 2, (N - 1) / 2), 1), aw = multiply(a, w);
    const Element root = multiply(aw, monomial(small_power(multiply(aw, w).of[0], (Q - 3) / 4), 0));
    return value_if(square(root) == a, root);
  }

 private:
  static constexpr size_t padded = Element::padded;

  static constexpr std::int16_t narrow(int x) noexcept { return static_cast<std::int16_t>(x); }
  static constexpr std::int16_t raised(std::int16_t x) noexcept { return narrow(x + (x >> 15 & Q)); }

  static constexpr int small_power(int x, int exponent) noexcept {
    int r = 1;
    for (; exponent != 0; exponent /= 2, x = x * x % Q) r = exponent % 2 != 0 ? r * x % Q : r;
    return r;
  }

  /// a^(Q^k). It takes z to z W^(k (Q - 1) / N).
  static constexpr Element frobenius(Element a, size_t k) noexcept {
    const int root = small_power(W, static_cast<int>(k * ((Q - 1) / N)));
    int scale = 1;
    for (size_t i = 0; i < N; ++i, scale = scale * root % Q) a.of[i] = narrow(a.of[i] * scale % Q);
    return a;
  }

  /// The product of a^(Q^(step i)) for i below count, which is not 0.
  static constexpr Element conjugates(const Element& a, size_t step, size_t count) noexcept {
    Element r = a;
    for (int bit = word_length(count) - 2; bit >= 0; --bit) {
      r = multiply(r, frobenius(r, step * (count >> (bit + 1))));
      if ((count >> bit) % 2 != 0) r = multiply(a, frobenius(r, step));
    }
    return r;
  }
};

}  // namespace HALFSCALAR_DETAIL
