// The sums and differences of saturated elements, which are reduced at once and so need no bounds.
#ifndef HALFSCALAR_FIELD_SATURATED_ELEMENT_KERNEL
#define HALFSCALAR_FIELD_SATURATED_ELEMENT_KERNEL

#include <halfscalar/field/element.kernel.hpp>
#include <halfscalar/field/saturated/shape.hpp>

namespace HALFSCALAR_KERNELS {

template <class F>
concept Saturated = F::S::multiplier == Multiplier::saturated;

template <class F>
using Unbounded = Element<F, Bound{0, 0}>;

template <Saturated F>
HALFSCALAR_INLINE Unbounded<F> operator+(const Unbounded<F>& a, const Unbounded<F>& b) noexcept {
  Unbounded<F> r;
  F::S::add(r.limb, a.limb, b.limb);
  return r;
}

template <Saturated F>
HALFSCALAR_INLINE Unbounded<F> operator-(const Unbounded<F>& a, const Unbounded<F>& b) noexcept {
  Unbounded<F> r;
  F::S::subtract(r.limb, a.limb, b.limb);
  return r;
}

template <Saturated F>
HALFSCALAR_INLINE Unbounded<F> operator-(const Unbounded<F>& x) noexcept {
  return Unbounded<F>{} - x;
}

template <Saturated F>
HALFSCALAR_INLINE Unbounded<F> negate_where(Mask mask, const Unbounded<F>& x) noexcept {
  return choose(mask, -x, x);
}

template <u64 K, Saturated F>
  requires(K > 1)
HALFSCALAR_INLINE Unbounded<F> small_multiple(const Unbounded<F>& x) noexcept {
  Unbounded<F> r;
  F::S::scale(r.limb, x.limb, K);
  return r;
}

}  // namespace HALFSCALAR_KERNELS

#endif
