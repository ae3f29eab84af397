// Words to and from bytes, at any alignment.
#pragma once

#include <cstring>
#include <type_traits>

#include <halfscalar/core/config.hpp>

namespace HALFSCALAR_DETAIL {

enum class Endian : bool { little, big };

#if HALFSCALAR_GNU
/// Converts between the machine's byte order and Order.
template <Endian Order, class Word>
HALFSCALAR_INLINE Word reorder(Word word) noexcept {
  if constexpr ((Order == Endian::big) == (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)) {
    return word;
  } else if constexpr (sizeof(Word) == 8) {
    return __builtin_bswap64(word);
  } else {
    return __builtin_bswap32(word);
  }
}
#else
template <Endian Order, class Word>
HALFSCALAR_INLINE Word reorder(Word word) noexcept {
  u8 bytes[sizeof(Word)];
  std::memcpy(bytes, &word, sizeof word);
  word = 0;
  for (size_t i = 0; i < sizeof(Word); ++i)
    word = word << 8 | bytes[Order == Endian::big ? i : sizeof(Word) - 1 - i];
  return word;
}
#endif

template <Endian Order, class Word = u64>
HALFSCALAR_INLINE Word load_word(const u8* bytes) noexcept {
  Word word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return reorder<Order>(word);
}

template <Endian Order, class Word>
HALFSCALAR_INLINE void store_word(u8* bytes, Word word) noexcept {
  word = reorder<Order>(word);
  std::memcpy(bytes, &word, sizeof word);
}

/// memcpy, except that null pointers are fine when size is 0.
HALFSCALAR_INLINE void copy_bytes(u8* to, const u8* from, size_t size) noexcept {
  if (size != 0) std::memcpy(to, from, size);
}

}  // namespace HALFSCALAR_DETAIL
