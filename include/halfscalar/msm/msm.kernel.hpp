// The sum of scalar * point over many terms, by any method. Straus's takes the same work for each term.
// Pippenger's takes less, after a fixed cost for its buckets, so the back end's costs say where they cross.
#ifndef HALFSCALAR_MSM_MSM_KERNEL
#define HALFSCALAR_MSM_MSM_KERNEL

#include <halfscalar/msm/bos_coster.kernel.hpp>
#include <halfscalar/msm/pippenger.kernel.hpp>
#include <halfscalar/msm/straus_many.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Requires: the arena holds msm_scratch<Curve>(Method, count).
template <class Curve, MsmMethod Method>
Point<Curve> multiscalar_sum(const MsmTerm<Curve>* terms, size_t count, Arena arena) noexcept {
  if constexpr (Method == MsmMethod::bos_coster) {
    return scalar::bos_coster_sum<Curve>(terms, count, arena);
  } else if constexpr (Method == MsmMethod::straus) {
    return straus_sum<Curve>(terms, count, arena);
  } else if constexpr (Method == MsmMethod::pippenger) {
    return pippenger_sum<Curve>(terms, count, arena);
  } else {
    return count <= backend.costs.most_for_straus ? straus_sum<Curve>(terms, count, arena)
                                                  : pippenger_sum<Curve>(terms, count, arena);
  }
}

/// For a caller's terms, which may be so few that most of the work is one chain of doublings.
template <class Curve, MsmMethod Method>
Point<Curve> multiscalar_sum(Scope& /*scope*/, const MsmTerm<Curve>* terms, size_t count,
                             Arena arena) noexcept {
  if constexpr (Method == MsmMethod::automatic && vector_lanes > 1) {
    if (count <= most_by_coordinates)
      return narrow::straus_sum<Curve, narrow::SerialGroup<Curve>>(terms, count, arena);
  }
  return multiscalar_sum<Curve, Method>(terms, count, arena);
}

}  // namespace HALFSCALAR_KERNELS

#endif
