// The point arithmetic of key recovery (SEC 1, section 4.1.6), for one signature or one in each lane.
//
// A signature's r and v give x(R) and the parity of y(R), so one square root finds R. The key is then
// A = s B - h R, with the scalars that recovery.hpp derives. That is the product of a verification, and the
// same code computes it. A is left projective, so that several keys can share one inversion.
#ifndef HALFSCALAR_VERIFY_ECDSA_RECOVERY_KERNEL
#define HALFSCALAR_VERIFY_ECDSA_RECOVERY_KERNEL

#include <halfscalar/verify/ecdsa/recovery.hpp>
#include <halfscalar/verify/ecdsa/sec1.kernel.hpp>
#include <halfscalar/verify/products.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Sets the entry's key and status.
template <class Curve>
void recover_one(Scope& /*scope*/, RecoveryEntry<Curve>& entry) noexcept {
  if (!entry.status) return;
  Point<Curve> r{};
  const bool r_on_curve = find_affine(r, entry.r);
  if (r_on_curve) entry.key = single_product<Curve>(entry.s, entry.h, r);
  conclude_recovery(entry, r_on_curve);
}

/// The same for up to a vector of entries. Spare lanes repeat the last.
template <class Curve>
HALFSCALAR_NOINLINE void recover_lanes(RecoveryEntry<Curve>* entries, size_t count) noexcept {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  typename G::C::Scalar s[G::lanes], h[G::lanes];
  const Sec1Point<Curve>* points[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) {
    const RecoveryEntry<Curve>& entry = entries[min_of(j, count - 1)];
    s[j] = entry.s, h[j] = entry.h, points[j] = &entry.r;
  }
  Decompressed<Curve, 1> r;
  decode_from_x(r, points);
  const typename G::Point keys = lane_products<Curve>(s, h, r.point[0]);
  const auto x = F::canonical(keys.x), y = F::canonical(keys.y), z = F::canonical(keys.z);
  for (size_t j = 0; j < count; ++j) {
    entries[j].key = {x.integer(j), y.integer(j), z.integer(j)};
    conclude_recovery(entries[j], has_lane(r.on_curve[0], j));
  }
}

template <class Curve>
void recover_many(Scope& scope, RecoveryEntry<Curve>* entries, size_t count) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  size_t done = 0;
  if constexpr (lanes > 1) {
    for (; done + 1 < count; done += lanes) recover_lanes(entries + done, min_of(lanes, count - done));
  }
  for (; done < count; ++done) recover_one(scope, entries[done]);
}

}  // namespace HALFSCALAR_KERNELS

#endif
