// A choice between words that stays free of branches. Compilers turn a shared condition into a jump,
// which costs twenty cycles whenever the condition is a coin flip.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

struct WordPair {
  u64 first, second;
};

/// a < b ? if_below : otherwise.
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
#endif
  const u64 below = 0 - u64{a < b};
  return {otherwise.first ^ ((otherwise.first ^ if_below.first) & below),
          otherwise.second ^ ((otherwise.second ^ if_below.second) & below)};
}

}  // namespace HALFSCALAR_DETAIL
