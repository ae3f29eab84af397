// Field elements to and from rows. T is the Shape of the limbs in the row: the field's own, or
// TableLayout for Stored elements in a row that other targets may read.
#ifndef HALFSCALAR_FIELD_ROWS_KERNEL
#define HALFSCALAR_FIELD_ROWS_KERNEL

#include <halfscalar/field/field.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class T, class F, Bound B>
HALFSCALAR_INLINE void unpack(Element<F, B>& x, const typename F::Word* words) noexcept {
  typename F::Word limbs[T::n];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < T::n; ++i) limbs[i] = words[i];
  if constexpr (T::radix == F::S::radix) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < T::n; ++i) x.limb[i] = limbs[i];
  } else if constexpr (F::saturated) {
    F::S::template from_limbs<T>(x.limb, limbs);
  } else {
    reshape<T, typename F::S>(x.limb, limbs);
  }
}

template <class T, class F, Bound B>
HALFSCALAR_INLINE void pack(typename F::Word* words, const Element<F, B>& x) noexcept {
  typename F::Word limbs[T::n];
  if constexpr (T::radix == F::S::radix) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < T::n; ++i) limbs[i] = x.limb[i];
  } else if constexpr (F::saturated) {
    constexpr u64 ratio = T::montgomery ? u64{1} << (T::radix * T::n - 256) : 1;  // T's R, divided by ours.
    const auto cut = cut_into_limbs<T::n>(F::S::reduce(small_multiple<ratio>(x).limb), T::radix);
    for (size_t i = 0; i < T::n; ++i) limbs[i] = cut.limb[i];
  } else {
    reshape<typename F::S, T>(limbs, x.limb);
  }
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < T::n; ++i) words[i] = limbs[i];
}

template <class T, class... Elements>
HALFSCALAR_INLINE void unpack_all(const Vector* words, Elements&... elements) noexcept {
  ((unpack<T>(elements, words), words += T::n), ...);
}

/// Lane j of the elements from *rows[j].
template <class T, class Row, class... Elements>
HALFSCALAR_INLINE void load_rows(const Row* const* rows, Elements&... elements) noexcept {
  Vector words[T::n * sizeof...(Elements)];
  gather_rows(words, rows);
  unpack_all<T>(words, elements...);
}

/// Every lane of the elements from one row.
template <class T, class Row, class... Elements>
HALFSCALAR_INLINE void spread_row(const Row& row, Elements&... elements) noexcept {
  constexpr size_t count = T::n * sizeof...(Elements);
  Vector words[count];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < count; ++i) words[i] = Vector{} + row.word[i];
  unpack_all<T>(words, elements...);
}

/// *rows[j] from lane j of the elements.
template <class T, class Row, class... Elements>
HALFSCALAR_INLINE void store_rows(Row* const* rows, const Elements&... elements) noexcept {
  Vector words[T::n * sizeof...(Elements)];
  Vector* next = words;
  ((pack<T>(next, elements), next += T::n), ...);
  scatter_rows(rows, words);
}

}  // namespace HALFSCALAR_KERNELS

#endif
