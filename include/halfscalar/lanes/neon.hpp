// The back end of NEON: the fused multiplier of avx2.hpp, on four lanes in two registers. emulated.hpp is the
// plain statement of what each function does.
//
// Products are right only in the target's Scope, which rounds toward zero. Whatever rounds is volatile
// assembly, so no compiler option folds it, regroups it or moves it out of that scope.
#pragma once

#include <halfscalar/lanes/portable.hpp>

#if HALFSCALAR_HAS_NEON
namespace HALFSCALAR_DETAIL::neon {

using Register = u64 __attribute__((vector_size(16)));
using SignedRegister = i64 __attribute__((vector_size(16)));
using HalfWords4 = u32 __attribute__((vector_size(16)));

/// Two lanes. A product's columns are made for one Pair at a time: see field/split/neon_product.hpp.
struct Pair {
  Register bits;
};

/// Compilers would pass a built-in vector of this size through memory.
struct Vector {
  Pair low, high;
};

Vector hash_lanes_of(u64);
HalfWords4 hash_lanes_of(u32);

using detail::add_small_product, detail::bracketed, detail::negative_lanes, detail::select;
using detail::shift_signed, detail::subtract_where, detail::times, detail::zero_lanes;

// clang-format off
#define HALFSCALAR_WITH_SCALAR(op, Scalar)                                                            \
  HALFSCALAR_INLINE Pair operator op(Pair a, Scalar b) noexcept { return {a.bits op b}; }             \
  HALFSCALAR_INLINE Vector operator op(Vector a, Scalar b) noexcept { return {a.low op b, a.high op b}; }
#define HALFSCALAR_BY_LANES(op)                                                                       \
  HALFSCALAR_WITH_SCALAR(op, u64)                                                                     \
  HALFSCALAR_INLINE Pair operator op(Pair a, Pair b) noexcept { return {a.bits op b.bits}; }          \
  HALFSCALAR_INLINE Vector operator op(Vector a, Vector b) noexcept { return {a.low op b.low, a.high op b.high}; }
HALFSCALAR_BY_LANES(+)
HALFSCALAR_BY_LANES(-)
HALFSCALAR_BY_LANES(&)
HALFSCALAR_BY_LANES(|)
HALFSCALAR_BY_LANES(^)
HALFSCALAR_WITH_SCALAR(<<, int)
HALFSCALAR_WITH_SCALAR(>>, int)
#undef HALFSCALAR_BY_LANES
#undef HALFSCALAR_WITH_SCALAR
// clang-format on

HALFSCALAR_INLINE Vector operator~(Vector x) noexcept { return x ^ ~u64{0}; }

HALFSCALAR_INLINE Pair bracketed(Pair x) noexcept {
  __asm__("" : "+w"(x.bits));
  return x;
}

HALFSCALAR_INLINE Vector bracketed(Vector x) noexcept { return {bracketed(x.low), bracketed(x.high)}; }

HALFSCALAR_INLINE void broadcast_from_memory(Pair& x, const u64& word) noexcept { x = Pair{} + word; }

/// The bits of x as a double, which is exact. Requires: x < 2^52.
HALFSCALAR_INLINE Pair multiplicand(Pair x) noexcept {
  __asm__("ucvtf %0.2d, %1.2d" : "=w"(x.bits) : "w"(x.bits));
  return x;
}

/// The two halves of a product, each plus its bias.
struct BiasedHalves {
  Pair low, high;
};

struct BiasedVectors {
  Vector low, high;
};

inline constexpr Register high_half_start = {high_half_bias, high_half_bias};

/// As x86_vectors.hpp argues. A multiply-add overwrites its sum, so 2^104 is loaded anew for each product: a
/// copy from another register would take a turn of the vector units.
HALFSCALAR_INLINE BiasedHalves biased_halves(Pair a, Pair b) noexcept {
  Register low, high;
  __asm__ volatile(
      "ldr %q1, %5\n\t"
      "fmla %1.2d, %2.2d, %3.2d\n\t"
      "fsub %0.2d, %4.2d, %1.2d\n\t"
      "fmla %0.2d, %2.2d, %3.2d"
      : "=&w"(low), "=&w"(high)
      : "w"(a.bits), "w"(b.bits), "w"(high_half_start + 1), "m"(high_half_start));
  return {{low}, {high}};
}

HALFSCALAR_INLINE Vector multiplicand(Vector x) noexcept {
  return {multiplicand(x.low), multiplicand(x.high)};
}

HALFSCALAR_INLINE BiasedVectors biased_halves(Vector a, Vector b) noexcept {
  const auto first = biased_halves(a.low, b.low), second = biased_halves(a.high, b.high);
  return {{first.low, second.low}, {first.high, second.high}};
}

HALFSCALAR_INLINE Vector add_low_product(Vector sum, Vector a, Vector b) noexcept {
  return sum + (biased_halves(multiplicand(a), multiplicand(b)).low - low_half_bias);
}

HALFSCALAR_INLINE Vector low_factor(Vector x) noexcept { return x & low_mask(52); }

/// sum plus the product of the low 32 bits of x and of the factor.
HALFSCALAR_INLINE Pair add_product32(Pair sum, Pair x, u64 factor) noexcept {
  using Narrow = u32 __attribute__((vector_size(8)));
  __asm__("umlal %0.2d, %1.2s, %2.2s"
          : "+w"(sum.bits)
          : "w"(__builtin_convertvector(x.bits, Narrow)), "w"(Narrow{} + static_cast<u32>(factor)));
  return sum;
}

/// NEON has no product of 64 bits. The brackets keep compilers from making one of the shifts.
HALFSCALAR_INLINE Pair times(Pair x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return x << trailing_zeros(factor);
  Pair sum = {};
  if (factor >= 64) {
    if (factor >> 32 != 0) sum = add_product32(sum, x, factor >> 32);
    return add_product32(add_product32(sum, x >> 32, factor) << 32, x, factor);
  }
  HALFSCALAR_UNROLL
  for (int bit = 0; bit < 6; ++bit) {
    if ((factor >> bit & 1) != 0) sum = sum + (bit == 0 ? x : bracketed(bit == 1 ? x + x : x << bit));
  }
  return sum;
}

HALFSCALAR_INLINE Pair add_small_product(Pair sum, Pair x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return sum + times(x, factor);
  const u64 upper = factor >> 32;
  sum = add_product32(sum, x, factor);
  if (is_power_of_two(upper)) return sum + times(x, upper << 32);
  return upper == 0 ? sum : sum + (add_product32(Pair{}, x, upper) << 32);
}

HALFSCALAR_INLINE Pair shift_signed(Pair x, int bits) noexcept {
  return {reinterpret_cast<Register>(reinterpret_cast<SignedRegister>(x.bits) >> bits)};
}

HALFSCALAR_INLINE Pair shift_or_clear(Pair x, Pair bits) noexcept {
  __asm__("ushl %0.2d, %1.2d, %2.2d" : "=w"(x.bits) : "w"(x.bits), "w"(bits.bits));
  return x;
}

HALFSCALAR_INLINE Vector times(Vector x, u64 factor) noexcept {
  return {times(x.low, factor), times(x.high, factor)};
}

HALFSCALAR_INLINE Vector add_small_product(Vector sum, Vector x, u64 factor) noexcept {
  return {add_small_product(sum.low, x.low, factor), add_small_product(sum.high, x.high, factor)};
}

HALFSCALAR_INLINE Vector shift_signed(Vector x, int bits) noexcept {
  return {shift_signed(x.low, bits), shift_signed(x.high, bits)};
}

HALFSCALAR_INLINE Vector shift_or_clear(Vector x, Vector bits) noexcept {
  return {shift_or_clear(x.low, bits.low), shift_or_clear(x.high, bits.high)};
}

/// A negative count shifts down.
HALFSCALAR_INLINE Vector operator>>(Vector x, Vector bits) noexcept {
  return shift_or_clear(x, Vector{} - bits);
}

HALFSCALAR_INLINE Pair zero_in(Pair x) noexcept { return {reinterpret_cast<Register>(x.bits == 0)}; }

/// A lane that is set has every bit set. It converts to and from a Mask.
class VectorMask {
 public:
  VectorMask() = default;
  HALFSCALAR_INLINE explicit VectorMask(Vector lanes) noexcept : lanes_(lanes) {}
  HALFSCALAR_INLINE VectorMask(Mask mask) noexcept {
    const Vector chosen = lane_bits() & u64{mask};
    lanes_ = ~Vector{zero_in(chosen.low), zero_in(chosen.high)};
  }

  HALFSCALAR_INLINE operator Mask() const noexcept {
    const Vector chosen = lanes_ & lane_bits();
    const Register both = (chosen.low | chosen.high).bits;
    return static_cast<Mask>(both[0] + both[1]);
  }
  HALFSCALAR_INLINE Vector lanes() const noexcept { return lanes_; }

 private:
  HALFSCALAR_INLINE static Vector lane_bits() noexcept { return {{Register{1, 2}}, {Register{4, 8}}}; }

  Vector lanes_;
};

HALFSCALAR_INLINE Vector select(const VectorMask& mask, Vector if_set, Vector if_clear) noexcept {
  return if_clear ^ ((if_set ^ if_clear) & mask.lanes());
}

HALFSCALAR_INLINE Vector subtract_where(const VectorMask& mask, Vector from, Vector x) noexcept {
  return select(mask, from - x, x);
}

HALFSCALAR_INLINE VectorMask zero_lanes(Vector x) noexcept {
  return VectorMask(Vector{zero_in(x.low), zero_in(x.high)});
}

HALFSCALAR_INLINE VectorMask negative_lanes(Vector x) noexcept { return VectorMask(shift_signed(x, 63)); }

/// Lanes First and Second of a followed by b.
template <int First, int Second>
HALFSCALAR_INLINE Pair two_lanes(Vector a, Vector b) noexcept {
  const Register all[4] = {a.low.bits, a.high.bits, b.low.bits, b.high.bits};
  if constexpr (First % 2 == 0 && Second == First + 1) return {all[First / 2]};
#if defined(__clang__)
  return {__builtin_shufflevector(all[First / 2], all[Second / 2], First % 2, 2 + Second % 2)};
#else
  return {__builtin_shuffle(all[First / 2], all[Second / 2], Register{First % 2, 2 + Second % 2})};
#endif
}

template <int A, int B, int C, int D>
HALFSCALAR_INLINE Vector shuffle(Vector a, Vector b) noexcept {
  return {two_lanes<A, B>(a, b), two_lanes<C, D>(a, b)};
}

template <Mask Lanes>
HALFSCALAR_INLINE Vector select(Vector if_set, Vector if_clear) noexcept {
  return shuffle<(Lanes & 1) * 4, 1 + (Lanes & 2) * 2, 2 + (Lanes & 4), 3 + (Lanes & 8) / 2>(if_clear,
                                                                                             if_set);
}

template <Mask Lanes>
HALFSCALAR_INLINE Vector subtract_where(Vector from, Vector x) noexcept {
  return select<Lanes>(from - x, x);
}

HALFSCALAR_INLINE void load_halves(Vector& x, const u64* low, const u64* high) noexcept {
  x = {{Register{low[0], low[1]}}, {Register{high[0], high[1]}}};
}

HALFSCALAR_INLINE void store_halves(u64* low, u64* high, Vector x) noexcept {
  __builtin_memcpy(low, &x.low.bits, sizeof(Register));
  __builtin_memcpy(high, &x.high.bits, sizeof(Register));
}

}  // namespace HALFSCALAR_DETAIL::neon
#endif
