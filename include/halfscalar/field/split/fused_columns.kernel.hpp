// The columns of a product, on a multiplier that gives both halves of a[i] b[j] at once, each plus a constant
// bias (lanes/x86_vectors.hpp). They equal those of columns.kernel.hpp, so the bounds proved there hold here.
//
// Let t(k) count the pairs with i + j = k, and let L(k) and H(k) sum their true low and high halves. A limb
// has 52 - Spare bits, so column k is L(k) + 2^Spare H(k - 1). Sums wrap modulo 2^64. Each sum of high halves
// starts at a constant that cancels its own biases and those of the next column's low halves. Step k + 1
// takes step k's `high` as `from_below`. At the end of step k,
//
//   2^Spare high = 2^Spare H(k) - t(k + 1) low_half_bias
//   low          = 2^Spare from_below + L(k) + t(k) low_half_bias = column k
#ifndef HALFSCALAR_FIELD_SPLIT_FUSED_COLUMNS_KERNEL
#define HALFSCALAR_FIELD_SPLIT_FUSED_COLUMNS_KERNEL

#include <halfscalar/field/shape.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

template <class Word>
concept FusedVector = backend.fuses_products;

template <FusedVector Word>
HALFSCALAR_INLINE void add_both_halves(Word& low, Word& high, const Word& a, const Word& b) noexcept {
  const auto halves = biased_halves(multiplicand(a), multiplicand(b));
  low = low + static_cast<Word>(halves.low - low_half_bias);
  high = high + static_cast<Word>(halves.high - high_half_bias);
}

/// A constant c < 2^51 multiplies the double 2^52 + a, which needs no conversion. That adds c to `high`.
template <FusedVector Word>
HALFSCALAR_INLINE void add_both_halves(Word& low, Word& high, const Word& a, u64 constant) noexcept {
  if (constant >> 51 != 0) return add_both_halves(low, high, a, Word{} + constant);
  const auto factor = multiplicand(Word{} + constant);
  const auto halves = biased_halves(__builtin_bit_cast(decltype(multiplicand(a)), a | low_half_bias), factor);
  if constexpr (backend.folds_in_pairs) {  // The biases stay outside the brackets, where neighbours merge.
    low = bracketed(low - low_half_bias + halves.low);
    high = bracketed(high + halves.high) - (high_half_bias + constant);
  } else {
    low = low + static_cast<Word>(halves.low - low_half_bias);
    high = high + static_cast<Word>(halves.high - (high_half_bias + constant));
  }
}

/// The brackets hold the sums in order. Regrouped, they would keep every product in a register at once.
template <class Word, class Factor>
HALFSCALAR_INLINE void add_biased_halves(Word& low, Word& high, const Factor& a, const Factor& b) noexcept {
  const auto halves = biased_halves(a, b);
  high = bracketed(high + halves.high);
  low = bracketed(low + halves.low);
}

/// t(k).
constexpr u64 terms_in_column(size_t k, size_t limbs) noexcept {
  return k < limbs ? k + 1 : 2 * limbs - 1 - k;
}

/// The start of `high` in step k: -(t(k) high_half_bias + t(k + 1) low_half_bias / 2^Spare), or half of that
/// if the step doubles its sums. The biases are multiples of 2^52, so the division is exact. It leaves wrong
/// top bits, which the later doublings push out.
template <int Spare, bool Square, size_t N>
inline constexpr auto high_starts = [] {
  Limbs<u64, 2 * N - 1> starts{};
  for (size_t k = 0; k < 2 * N - 1; ++k) {
    const u64 biases =
        (terms_in_column(k, N) * high_half_bias << Spare) + terms_in_column(k + 1, N) * low_half_bias;
    starts.limb[k] = (0 - biases) >> (Spare + (Square && terms_in_column(k, N) > 1 ? 1 : 0));
  }
  return starts;
}();

/// x * 2^shift. An addition runs on more ports than a shift.
template <class Sum>
HALFSCALAR_INLINE Sum scaled_sum(const Sum& x, int shift) noexcept {
  return shift == 1 ? x + x : x << shift;
}

template <int Spare, class Word, size_t N>
HALFSCALAR_INLINE void fused_columns(Word (&column)[2 * N], const Word (&a)[N], const Word (&b)[N]) noexcept {
  decltype(multiplicand(a[0])) x[N], y[N];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x[i] = multiplicand(a[i]), y[i] = multiplicand(b[i]);
  using Sum = decltype(biased_halves(x[0], y[0]).low);  // It may wrap, where an emulated Word would abort.
  Sum from_below = Sum{} + (0 - low_half_bias);         // Step 0 takes it unscaled.
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 2 * N - 1; ++k) {
    Sum low = scaled_sum(from_below, k == 0 ? 0 : Spare), high;
    broadcast_from_memory(high, high_starts<Spare, false, N>.limb[k]);
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < N; ++i) {
      if (i <= k && k - i < N) add_biased_halves(low, high, x[i], y[k - i]);
    }
    column[k] = static_cast<Word>(low), from_below = high;
  }
  column[2 * N - 1] = static_cast<Word>(from_below << Spare);
}

/// Step k sums the pairs with i < j, doubles both sums, and adds a[k / 2]^2 if k is even. If Spare > 0, that
/// doubling is also one of the Spare doublings that `from_below` needs. If not, it is added afterwards.
template <int Spare, class Word, size_t N>
HALFSCALAR_INLINE void fused_square_columns(Word (&column)[2 * N], const Word (&a)[N]) noexcept {
  decltype(multiplicand(a[0])) x[N];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x[i] = multiplicand(a[i]);
  using Sum = decltype(biased_halves(x[0], x[0]).low);
  Sum from_below = Sum{} + (0 - low_half_bias);
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 2 * N - 1; ++k) {
    const bool has_pairs = terms_in_column(k, N) > 1;
    const Sum carried_in = scaled_sum(from_below, k == 0 ? 0 : Spare - (has_pairs && Spare > 0 ? 1 : 0));
    Sum low = has_pairs && Spare == 0 ? Sum{} : carried_in, high;
    broadcast_from_memory(high, high_starts<Spare, true, N>.limb[k]);
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < N; ++i) {
      if (2 * i < k && k - i < N) add_biased_halves(low, high, x[i], x[k - i]);
    }
    if (has_pairs) low = Spare > 0 ? low + low : low + low + carried_in, high = high + high;
    if (k % 2 == 0) add_biased_halves(low, high, x[k / 2], x[k / 2]);
    column[k] = static_cast<Word>(low), from_below = high;
  }
  column[2 * N - 1] = static_cast<Word>(from_below << Spare);
}

}  // namespace HALFSCALAR_KERNELS

#endif
