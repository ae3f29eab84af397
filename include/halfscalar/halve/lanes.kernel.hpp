// Halves one value in each lane.
#if defined(HALFSCALAR_HALVE_LANES_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_HALVE_LANES_KERNEL
#undef HALFSCALAR_HALVE_LANES_KERNEL
#else
#define HALFSCALAR_HALVE_LANES_KERNEL
#endif

#include <halfscalar/halve/halvers.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Halves lanes_of<Vector> values, as LehmerHalver's halve does, or its halve_odd if OddTau.
template <auto M, bool OddTau>
void halve_lanes(const IntFor<M>* v, Fraction<limbs_of<M>>* out) noexcept {
  for (size_t j = 0; j < lanes_of<Vector>; ++j) {
    out[j] = OddTau ? LehmerHalver::halve_odd<M>(v[j]) : LehmerHalver::halve<M>(v[j]);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
