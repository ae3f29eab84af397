// The reciprocal of each lane for the price of one inversion: 1 / x is the product of the other lanes,
// divided by the product of all (Montgomery's trick, arranged as a butterfly).
#ifndef HALFSCALAR_FIELD_RECIPROCALS_KERNEL
#define HALFSCALAR_FIELD_RECIPROCALS_KERNEL

#include <halfscalar/field/field.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Lane j takes lane j ^ distance.
template <class F, Bound B>
HALFSCALAR_INLINE Element<F, B> exchanged(const Element<F, B>& x, size_t distance) noexcept {
  Element<F, B> r;
  for (size_t i = 0; i < F::n; ++i) {
    u64 words[F::lanes];
    for (size_t j = 0; j < F::lanes; ++j) words[j] = lane_of(x.limb[i], j ^ distance);
    r.limb[i] = load_lanes<typename F::Word>(words);
  }
  return r;
}

/// A lane that is 0 comes back blank, and does not disturb the others. Plain is the same field as a Field.
template <class F, class Plain>
HALFSCALAR_NOINLINE typename F::Stored reciprocals(const typename F::Stored& x) noexcept {
  const Mask zeros = F::zeros(x);
  typename F::Stored all = choose(zeros, F::one(), x), others = choose(zeros, F::zero(), F::one());
  for (size_t distance = 1; distance < F::lanes; distance *= 2) {
    const typename F::Stored partner = exchanged(all, distance);
    all = F::mul(all, partner), others = F::mul(others, partner);
  }
  const typename F::Int inverse = Plain::inverse(F::canonical(all).integer(0));
  const typename F::Int* everywhere[F::lanes];
  for (auto& pointer : everywhere) pointer = &inverse;
  return F::mul(others, F::from_integers(everywhere));
}

}  // namespace HALFSCALAR_KERNELS

#endif
