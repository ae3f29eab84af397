// A table of a point's first multiples in affine coordinates, for the additions of group/jacobian.kernel.hpp.
//
// Two Jacobian points with the same Z add in six products, and that also brings one of them to the new Z
// (Meloni, "New point addition formulae for ECC applications", 2007). Each Z is a known multiple of the one
// before, so inverting the last gives them all.
#ifndef HALFSCALAR_MSM_AFFINE_MULTIPLES_KERNEL
#define HALFSCALAR_MSM_AFFINE_MULTIPLES_KERNEL

#include <halfscalar/field/reciprocals.kernel.hpp>
#include <halfscalar/group/jacobian.kernel.hpp>
#include <halfscalar/msm/tables.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// No addition meets equal or opposite points, because the order exceeds every multiple. A neutral point has
/// Z = 0 throughout, whose reciprocal is blank, so all its rows are blank too: they are neutral.
template <class Curve, size_t Count, bool Odd>
struct Multiples<Jacobian<Curve>, Count, Odd> {
  using G = Jacobian<Curve>;
  using F = typename G::F;
  using Stored = typename F::Stored;
  static_assert(G::C::order > typename G::C::Scalar{{Odd ? 2 * Count : Count}});

  typename G::Row rows[G::lanes * Count];
  typename G::Row neutral;

  HALFSCALAR_INLINE const typename G::Row* of_lane(size_t lane) const noexcept { return rows + lane * Count; }

  /// Requires: Z is 1 or 0.
  HALFSCALAR_NOINLINE void build(const typename G::Point& point) noexcept {
    typename G::Row* targets[G::lanes];
    for (auto& target : targets) target = &neutral;
    G::store(targets, {F::zero(), F::zero(), F::all_lanes});

    typename G::Point twice = point;
    G::double_n(twice, 1);
    const Pair once = scaled({point.x, point.y}, twice.z), doubled{twice.x, twice.y};

    // Multiple m has the Z of the one before it, times ratios[m].
    Pair multiples[Count], step = Odd ? doubled : once;
    Stored ratios[Count], z = twice.z;
    multiples[0] = once, multiples[1] = doubled, ratios[1] = F::one();
    for (size_t m = Odd ? 1 : 2; m < Count; ++m) {
      multiples[m] = add_step(multiples[m - 1], step, ratios[m]);
      z = F::mul(z, ratios[m]);
    }

    Stored reciprocal = reciprocals<F, typename G::C::Coordinates>(z);
    for (size_t m = Count; m-- > 0;) {
      const Pair affine = scaled(multiples[m], reciprocal);
      if (m > 0) reciprocal = F::mul(reciprocal, ratios[m]);
      for (size_t j = 0; j < G::lanes; ++j) targets[j] = rows + j * Count + m;
      G::store(targets, {affine.x, affine.y, 0});
    }
  }

 private:
  /// X and Y, with Z understood.
  struct Pair {
    Stored x, y;
  };

  /// The same point, for a Z that is `ratio` times as large.
  HALFSCALAR_NOINLINE static Pair scaled(const Pair& p, const Stored& ratio) noexcept {
    const Stored squared = F::mul(ratio, ratio), y = F::mul(p.y, ratio);
    return {F::mul(p.x, squared), F::mul(y, squared)};
  }

  /// p + step. Its Z is h times theirs, and `step` is brought to that Z.
  HALFSCALAR_NOINLINE static Pair add_step(const Pair& p, Pair& step, Stored& h) noexcept {
    h = F::stored(p.x - step.x);
    const Stored r = F::stored(p.y - step.y);
    const Stored hh = F::mul(h, h), rr = F::mul(r, r), p_x = F::mul(p.x, hh);
    step.x = F::mul(step.x, hh);
    step.y = F::mul(step.y, F::stored(p_x - step.x));
    const Stored x = F::stored(rr - (p_x + step.x));
    return {x, F::stored(F::mul(r, F::stored(step.x - x)) - step.y)};
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
