// Words that hold no value, but print each step that is taken on them. limbs.py gives the steps their
// meaning.
//
// A line is a step's name and its operands. The result of line k, counted from 1, is word k, and word 0 is 0.
// There is a back end of such words for each multiplier, and one with NEON's traits. The kernels compile for
// them as for any other.
#pragma once

#include <cstdio>
#include <initializer_list>

#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_DETAIL {
namespace symbols {

inline u64 lines_printed = 0;

inline u64 print_step(const char* name, const u64* operands, size_t count) {
  std::printf("%s", name);
  for (size_t i = 0; i < count; ++i) std::printf(" %llu", static_cast<unsigned long long>(operands[i]));
  std::printf("\n");
  return ++lines_printed;
}

inline u64 step(const char* name, std::initializer_list<u64> operands) {
  return print_step(name, operands.begin(), operands.size());
}

inline u64 literal(u64 value) { return step("literal", {value}); }
inline u64 count(int bits) { return static_cast<u64>(bits); }

/// What negative_lanes gives, 128 bits, and a double.
struct Sign {
  u64 id;
};
struct Column {
  u64 id;
};
template <size_t Lanes>
struct Double {
  u64 id[Lanes];
};

/// It stands for one lane. It has the size of all, because that tells a field which multiplier to use.
template <size_t Lanes>
struct Symbol {
  u64 id[Lanes];

  friend Symbol operator+(Symbol a, Symbol b) { return {{step("add", {a.id[0], b.id[0]})}}; }
  friend Symbol operator-(Symbol a, Symbol b) { return {{step("subtract", {a.id[0], b.id[0]})}}; }
  friend Symbol operator+(Symbol a, u64 b) { return a + Symbol{{literal(b)}}; }
  friend Symbol operator-(Symbol a, u64 b) { return a - Symbol{{literal(b)}}; }
  friend Symbol operator&(Symbol a, u64 mask) { return {{step("mask", {a.id[0], mask})}}; }
  friend Symbol operator|(Symbol a, u64 bits) { return {{step("set_high_bits", {a.id[0], bits})}}; }
  friend Symbol operator<<(Symbol a, int bits) { return times(a, u64{1} << bits); }
  friend Symbol operator>>(Symbol a, int bits) { return {{step("shift", {a.id[0], count(bits)})}}; }
  friend Symbol times(Symbol a, u64 factor) { return {{step("times", {a.id[0], factor})}}; }
  friend Symbol shift_signed(Symbol a, int bits) { return {{step("shift_signed", {a.id[0], count(bits)})}}; }
  friend Sign negative_lanes(Symbol a) { return {step("is_negative", {a.id[0]})}; }
  /// Only for a word that must be 0.
  friend Mask zero_lanes(Symbol a) { return step("is_zero", {a.id[0]}), ~Mask{0}; }
  friend Symbol select(Sign sign, Symbol if_set, Symbol if_clear) {
    return {{step("select", {sign.id, if_set.id[0], if_clear.id[0]})}};
  }

  /// x, which must be below 2^bits.
  friend Symbol below(Symbol x, u64 bits) { return {{step("below", {x.id[0], bits})}}; }
};

using Word = Symbol<1>;

inline Column widen(Word x) { return {step("unsigned", {x.id[0]})}; }
inline Column widen_signed(Word x) { return {step("signed", {x.id[0]})}; }
inline Column multiply_wide(Word a, Word b) { return {step("multiply", {a.id[0], b.id[0]})}; }
inline Column operator+(Column a, Column b) { return {step("add", {a.id, b.id})}; }
inline Column operator-(Column a, Column b) { return {step("subtract", {a.id, b.id})}; }
inline Word low_bits(Column x, int bits) { return Word{{x.id}} & low_mask(bits); }
inline Word shift_down(Column x, int bits) { return {{step("quotient", {x.id, count(bits)})}}; }
inline Word add_small_product(Word sum, Word x, u64 factor) { return sum + times(x, factor); }

/// As in lanes/avx512_ifma.hpp: the multiplier ignores all but 52 bits of a factor.
using Ifma = Symbol<8>;

inline Ifma product_of(Ifma a, Ifma b) {
  return {{step("multiply", {(a & low_mask(52)).id[0], (b & low_mask(52)).id[0]})}};
}
inline Ifma add_low_product(Ifma sum, Ifma a, Ifma b) { return sum + (product_of(a, b) & low_mask(52)); }
inline Ifma add_high_product(Ifma sum, Ifma a, Ifma b) {
  return sum + Ifma{{step("quotient", {product_of(a, b).id[0], 52})}};
}
inline Ifma low_factor(Ifma x) { return x; }
inline Ifma add_small_product(Ifma sum, Ifma x, u64 factor) {
  return add_low_product(sum, x, Ifma{} + factor);
}
inline Ifma add_product_with_carry(Ifma sum, Ifma x, u64 factor, Ifma& carry) {
  const Ifma whole = sum + times(x, factor) + carry;
  carry = whole >> 52;
  return whole;
}

/// As in lanes/avx2.hpp, avx512_fma.hpp and neon.hpp. doubles.py proves what biased_halves takes as given.
using Fused = Symbol<4>;

struct BiasedHalves {
  Fused low, high;
};

inline Double<4> multiplicand(Fused x) { return {{step("to_double", {below(x, 52).id[0]})}}; }
inline BiasedHalves biased_halves(Double<4> a, Double<4> b) {
  const Fused product = {{step("multiply_doubles", {a.id[0], b.id[0]})}};
  return {(product & low_mask(52)) + low_half_bias,
          Fused{{step("quotient", {product.id[0], 52})}} + high_half_bias};
}
inline void broadcast_from_memory(Fused& x, const u64& word) { x = Fused{} + word; }
inline Fused add_low_product(Fused sum, Fused a, Fused b) {
  return sum + (biased_halves(multiplicand(a), multiplicand(b)).low - low_half_bias);
}
inline Fused low_factor(Fused x) { return x & low_mask(52); }
inline Fused add_small_product(Fused sum, Fused x, u64 factor) { return sum + times(below(x, 32), factor); }

}  // namespace symbols

namespace symbolic_int128 {
using Vector = symbols::Word;
inline constexpr Backend backend = portable::backend;
inline constexpr char multiplier_name[] = "int128";
}  // namespace symbolic_int128

namespace symbolic_ifma {
using Vector = symbols::Ifma;
inline constexpr Backend backend = avx512_ifma::backend;
inline constexpr char multiplier_name[] = "ifma";
}  // namespace symbolic_ifma

namespace symbolic_fused {
using Vector = symbols::Fused;
inline constexpr Backend backend = avx2::backend;
inline constexpr char multiplier_name[] = "fused";
}  // namespace symbolic_fused

namespace symbolic_neon {
using Vector = symbols::Fused;
inline constexpr Backend backend = neon::backend;
inline constexpr char multiplier_name[] = "neon";
}  // namespace symbolic_neon

}  // namespace HALFSCALAR_DETAIL
