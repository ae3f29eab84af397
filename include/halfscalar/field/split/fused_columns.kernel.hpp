// The columns of a product, on a multiplier that gives both halves at once, each plus a bias:
// lanes/x86_vectors.hpp gives the argument.
//
// The result is exactly that of columns.kernel.hpp, so the bounds that are proved there hold here. On
// the way, sums wrap modulo 2^64, and each starts at a constant that takes off the biases of its terms.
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

/// A short constant can multiply 2^52 + a, which needs no conversion, and puts just itself on the high half.
template <FusedVector Word>
HALFSCALAR_INLINE void add_both_halves(Word& low, Word& high, const Word& a, u64 constant) noexcept {
  if (constant >> 51 != 0) return add_both_halves(low, high, a, Word{} + constant);
  const auto factor = multiplicand(Word{} + constant);
  const auto halves = biased_halves(__builtin_bit_cast(decltype(multiplicand(a)), a | low_half_bias), factor);
  low = low + static_cast<Word>(halves.low - low_half_bias);
  high = high + static_cast<Word>(halves.high - (high_half_bias + constant));
}

/// The brackets hold the sums in order. Regrouped, they would keep every product in a register at once.
template <class Word, class Factor>
HALFSCALAR_INLINE void add_biased_halves(Word& low, Word& high, const Factor& a, const Factor& b) noexcept {
  const auto halves = biased_halves(a, b);
  high = bracketed(high + halves.high);
  low = bracketed(low + halves.low);
}

/// How many products a[i] b[j] have i + j = k.
constexpr u64 terms_in_column(size_t k, size_t limbs) noexcept {
  return k < limbs ? k + 1 : 2 * limbs - 1 - k;
}

/// Where the high halves of column k start: once scaled, it takes off their biases and those of the low
/// halves that they join. A square doubles the start too.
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

/// For a Square, b must be a.
template <int Spare, bool Square, class Word, size_t N>
HALFSCALAR_INLINE void fused_columns(Word (&column)[2 * N], const Word (&a)[N], const Word (&b)[N]) noexcept {
  decltype(multiplicand(a[0])) x[N], y[N];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x[i] = multiplicand(a[i]), y[i] = Square ? x[i] : multiplicand(b[i]);

  // A square sums the products of distinct limbs, doubles that, and then adds the limb's own square.
  constexpr int doublings = Square ? 1 : 0;
  constexpr bool carries_early = Spare >= doublings;
  using Sum = decltype(biased_halves(x[0], y[0]).low);  // It may wrap, where an emulated Word would abort.
  Sum from_below = Sum{} + (0 - low_half_bias);         // The high halves of the column before.
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 2 * N - 1; ++k) {
    const bool doubles = Square && terms_in_column(k, N) > 1;
    const int scale = k == 0 ? 0 : Spare - (doubles && carries_early ? 1 : 0);
    const Sum carried_in = scale == 1 ? from_below + from_below : from_below << scale;
    Sum low = doubles && !carries_early ? Sum{} : carried_in, high;
    broadcast_from_memory(high, high_starts<Spare, Square, N>.limb[k]);
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < N; ++i) {
      if (i <= k && k - i < N && (!Square || i < k - i)) add_biased_halves(low, high, x[i], y[k - i]);
    }
    if (doubles) low = carries_early ? low + low : low + low + carried_in, high = high + high;
    if (Square && k % 2 == 0) add_biased_halves(low, high, x[k / 2], x[k / 2]);
    column[k] = static_cast<Word>(low), from_below = high;
  }
  column[2 * N - 1] = static_cast<Word>(from_below << Spare);
}

}  // namespace HALFSCALAR_KERNELS

#endif
