// Bos and Coster's method: with a >= b the two largest scalars, aP + bQ = (a - b)P + b(P + Q).
// Every step depends on the last, so it runs in one lane.
#ifndef HALFSCALAR_MSM_BOS_COSTER_KERNEL
#define HALFSCALAR_MSM_BOS_COSTER_KERNEL

#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/msm/method.hpp>

namespace HALFSCALAR_KERNELS {

template <class Scalar>
struct HeapEntry {
  Scalar scalar;
  size_t point;
};

/// Restores a max-heap after the entry at `hole` has shrunk. It mostly belongs near the leaves, so the
/// hole sinks all the way before the entry rises.
template <class Scalar>
void sift_down(HeapEntry<Scalar>* heap, size_t size, size_t hole) noexcept {
  const HeapEntry<Scalar> entry = heap[hole];
  const size_t top = hole;
  for (size_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    Scalar difference = heap[child].scalar;
    child += static_cast<size_t>(subtract_from(difference, heap[min_of(child + 1, size - 1)].scalar));
    heap[hole] = heap[child];
    hole = child;
  }
  for (; hole > top && heap[(hole - 1) / 2].scalar < entry.scalar; hole = (hole - 1) / 2)
    heap[hole] = heap[(hole - 1) / 2];
  heap[hole] = entry;
}

template <class Curve>
HALFSCALAR_NOINLINE Point<Curve> bos_coster_sum(const MsmTerm<Curve>* terms, size_t count,
                                                Arena arena) noexcept {
  using G = BulkGroup<Curve>;
  using Scalar = typename G::C::Scalar;
  static_assert(G::lanes == 1);
  auto* const points = arena.take<typename G::Point>(count);
  auto* const heap = arena.take<HeapEntry<Scalar>>(count);
  size_t size = 0;
  for (size_t i = 0; i < count; ++i) {
    if (is_zero(terms[i].scalar.magnitude)) continue;
    points[size] = point_from_row<G>(*terms[i].point, terms[i].scalar.negative);
    heap[size] = {terms[i].scalar.magnitude, size};
    ++size;
  }
  if (size == 0) return neutral_point<Curve>;
  for (size_t i = size / 2; i-- > 0;) sift_down(heap, size, i);

  while (size > 1) {
    HeapEntry<Scalar>& a = heap[0];
    const HeapEntry<Scalar>& b = heap[size > 2 && heap[1].scalar < heap[2].scalar ? 2 : 1];
    if (a.scalar >> 2 <= b.scalar) {
      add_point<G>(points[b.point], points[a.point]);
      a.scalar = a.scalar - b.scalar;
    } else {  // The guard: a large quotient would take as many subtractions.
      const auto [quotient, rest] = divide(a.scalar, b.scalar);
      typename G::Point multiple = points[a.point];
      multiply_point<G>(multiple, quotient);
      add_point<G>(points[b.point], multiple);
      a.scalar = rest;
    }
    if (is_zero(a.scalar)) a = heap[--size];
    sift_down(heap, size, 0);
  }
  multiply_point<G>(points[heap[0].point], heap[0].scalar);
  return to_affine<Curve>(points[heap[0].point]);
}

}  // namespace HALFSCALAR_KERNELS

#endif
