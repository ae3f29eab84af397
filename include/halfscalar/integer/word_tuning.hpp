// Word operations for the GCD algorithms, in forms that compilers do not choose by themselves.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

struct WordPair {
  u64 first, second;
};

/// a < b ? if_below : otherwise, without the jump that is mispredicted when the condition is a coin flip.
HALFSCALAR_INLINE constexpr WordPair pick_if_below(u64 a, u64 b, WordPair if_below,
                                                   WordPair otherwise) noexcept {
#if HALFSCALAR_X86_64
  if (!std::is_constant_evaluated()) {
    __asm__("cmp {%5, %4|%4, %5}\n\tcmovb {%2, %0|%0, %2}\n\tcmovb {%3, %1|%1, %3}"
            : "+&r"(otherwise.first), "+r"(otherwise.second)
            : "r"(if_below.first), "r"(if_below.second), "r"(a), "r"(b)
            : "cc");
    return otherwise;
  }
#elif HALFSCALAR_AARCH64
  if (!std::is_constant_evaluated()) {
    WordPair picked{};
    __asm__("cmp %6, %7\n\tcsel %0, %2, %4, lo\n\tcsel %1, %3, %5, lo"
            : "=&r"(picked.first), "=r"(picked.second)
            : "r"(if_below.first), "r"(if_below.second), "r"(otherwise.first), "r"(otherwise.second), "r"(a),
              "r"(b)
            : "cc");
    return picked;
  }
#endif
  const u64 below = 0 - u64{a < b};
  return {otherwise.first ^ ((otherwise.first ^ if_below.first) & below),
          otherwise.second ^ ((otherwise.second ^ if_below.second) & below)};
}

/// a * b + c.
HALFSCALAR_INLINE constexpr Wide multiply_add(u64 a, u64 b, u64 c) noexcept {
#if HALFSCALAR_X86_64 && !defined(__clang__)
  if (!std::is_constant_evaluated()) {  // g++ passes many an __int128 product through the stack.
    u64 high = 0;
    if (__builtin_constant_p(c) != 0 && c == 0) {
      __asm__("mul %2" : "+a"(a), "=d"(high) : "r"(b) : "cc");
      return {a, high};
    }
    __asm__("mul %2\n\tadd {%3, %0|%0, %3}\n\tadc {$0, %1|%1, 0}"
            : "+&a"(a), "=&d"(high)
            : "r"(b), "re"(c)
            : "cc");
    return {a, high};
  }
#endif
  return multiply_wide(a, b) + Wide{c, 0};
}

/// x, in a register, with nothing known of it: so it is neither folded into shifts nor moved to a vector.
HALFSCALAR_INLINE constexpr u64 opaque(u64 x) noexcept {
#if HALFSCALAR_X86_64
  if (!std::is_constant_evaluated()) __asm__("" : "+r"(x));
#endif
  return x;
}

/// x, computed here. g++ would compute it where it is used, and so break a chain of carries.
HALFSCALAR_INLINE constexpr u64 computed_now(u64 x) noexcept {
#if defined(__clang__)
  return x;
#else
  return opaque(x);
#endif
}

}  // namespace HALFSCALAR_DETAIL
