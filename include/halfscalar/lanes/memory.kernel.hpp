// Moves words between lanes and memory. A table row holds the words of one lane, and a vector one word of
// every lane, so loading a row for each lane is the transposition of a square matrix.
#ifndef HALFSCALAR_LANES_MEMORY_KERNEL
#define HALFSCALAR_LANES_MEMORY_KERNEL

#include <cstring>

#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

inline constexpr size_t vector_lanes = lanes_of<Vector>;

template <class Word>
using MaskOf = decltype(zero_lanes(Word{}));

template <class Word, class Scalar>
HALFSCALAR_INLINE Word load_lanes(const Scalar* lanes) noexcept {
  Word word;
  std::memcpy(&word, lanes, sizeof word);
  return word;
}

template <class Word, class Scalar>
HALFSCALAR_INLINE void store_lanes(Scalar* lanes, const Word& word) noexcept {
  std::memcpy(lanes, &word, sizeof word);
}

template <class Word>
HALFSCALAR_INLINE u64 lane_of(const Word& word, size_t lane) noexcept {
  u64 value = 0;
  std::memcpy(&value, reinterpret_cast<const u8*>(&word) + sizeof value * lane, sizeof value);
  return value;
}

template <class Word>
HALFSCALAR_INLINE void transpose(Word (&m)[8]) noexcept {
  Word a[8], b[8];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 8; i += 2) {
    a[i] = shuffle<0, 8, 2, 10, 4, 12, 6, 14>(m[i], m[i + 1]);
    a[i + 1] = shuffle<1, 9, 3, 11, 5, 13, 7, 15>(m[i], m[i + 1]);
  }
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 4; ++k) {
    const size_t i = k + (k & 2);  // 0, 1, 4, 5
    b[i] = shuffle<0, 1, 4, 5, 8, 9, 12, 13>(a[i], a[i + 2]);
    b[i + 2] = shuffle<2, 3, 6, 7, 10, 11, 14, 15>(a[i], a[i + 2]);
  }
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 4; ++i) {
    m[i] = shuffle<0, 1, 4, 5, 8, 9, 12, 13>(b[i], b[i + 4]);
    m[i + 4] = shuffle<2, 3, 6, 7, 10, 11, 14, 15>(b[i], b[i + 4]);
  }
}

/// Lane j of m[i] = rows[j]->word[first + i].
template <class Word, class Row>
HALFSCALAR_INLINE void load_square(Word (&m)[8], const Row* const* rows, size_t first) noexcept {
  HALFSCALAR_UNROLL
  for (size_t j = 0; j < 8; ++j) m[j] = load_lanes<Word>(rows[j]->word + first);
  transpose(m);
}

/// The opposite. It overwrites m.
template <class Word, class Row>
HALFSCALAR_INLINE void store_square(Row* const* rows, size_t first, Word (&m)[8]) noexcept {
  transpose(m);
  HALFSCALAR_UNROLL
  for (size_t j = 0; j < 8; ++j) store_lanes(rows[j]->word + first, m[j]);
}

/// In four lanes, loads and stores of half vectors do half of the transposition.
template <class Word, class Row>
HALFSCALAR_INLINE void load_square(Word (&m)[4], const Row* const* rows, size_t first) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 4; i += 2) {
    Word even, odd;
    load_halves(even, rows[0]->word + first + i, rows[2]->word + first + i);
    load_halves(odd, rows[1]->word + first + i, rows[3]->word + first + i);
    m[i] = shuffle<0, 4, 2, 6>(even, odd), m[i + 1] = shuffle<1, 5, 3, 7>(even, odd);
  }
}

template <class Word, class Row>
HALFSCALAR_INLINE void store_square(Row* const* rows, size_t first, Word (&m)[4]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 4; i += 2) {
    store_halves(rows[0]->word + first + i, rows[2]->word + first + i, shuffle<0, 4, 2, 6>(m[i], m[i + 1]));
    store_halves(rows[1]->word + first + i, rows[3]->word + first + i, shuffle<1, 5, 3, 7>(m[i], m[i + 1]));
  }
}

/// Lane j of words[i] = rows[j]->word[i]. Whole loads and a transposition beat a gather instruction.
/// A row is at least a vector long; its last load overlaps the one before rather than pass the end.
template <class Word, size_t Count, class Row>
HALFSCALAR_INLINE void gather_rows(Word (&words)[Count], const Row* const* rows) noexcept {
  constexpr size_t lanes = lanes_of<Word>;
  static_assert(Row::size >= max_of(lanes, Count));
  if constexpr (lanes == 1) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Count; ++i) words[i] = rows[0]->word[i];
  } else {
    HALFSCALAR_UNROLL
    for (size_t done = 0; done < Count; done += lanes) {
      const size_t first = min_of(done, Row::size - lanes);
      Word m[lanes];
      load_square(m, rows, first);
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < lanes; ++i) {
        if (first + i >= done && first + i < Count) words[first + i] = m[i];
      }
    }
  }
}

/// rows[j]->word[i] = lane j of words[i]. A row's padding may get any words.
template <class Word, size_t Count, class Row>
HALFSCALAR_INLINE void scatter_rows(Row* const* rows, const Word (&words)[Count]) noexcept {
  constexpr size_t lanes = lanes_of<Word>;
  static_assert(Row::size >= max_of(lanes, Count));
  if constexpr (lanes == 1) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Count; ++i) rows[0]->word[i] = words[i];
  } else {
    HALFSCALAR_UNROLL
    for (size_t done = 0; done < Count; done += lanes) {
      const size_t first = min_of(done, Row::size - lanes);
      Word m[lanes];
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < lanes; ++i)
        m[i] = words[first + i < Count ? first + i : (first + i) % min_of<size_t>(Count, 4)];
      store_square(rows, first, m);
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
