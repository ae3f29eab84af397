// Multi-scalar multiplication for callers: the sum of scalar * point over any number of terms.
#pragma once

#include <span>

#include <halfscalar/target/dispatch.hpp>
#include <halfscalar/target/general_passes.hpp>

namespace halfscalar {

/// The scalar may be anything that fits. It is not reduced, so a small-order part of the point counts.
template <class Curve>
struct Term {
  Point<Curve> point;
  typename detail::CurveTraits<Curve>::Scalar scalar;
};

/// Unless the reason is `valid`, the point is the neutral one and means nothing.
template <class Curve>
struct Sum {
  Reason reason;
  Point<Curve> point;
};

}  // namespace halfscalar

namespace HALFSCALAR_PUBLIC {

/// Allocates memory in proportion to the terms. Its refusals are unsupported_target, point_off_curve and
/// out_of_memory.
template <class Curve, MsmMethod Method = MsmMethod::automatic>
[[nodiscard]] Sum<Curve> multiscalar(std::span<const Term<Curve>> terms,
                                     Target target = Target::automatic) noexcept {
  using C = detail::CheckedCurve<Curve>;
  using Row = detail::AffineRow<Curve>;
  using detail::Arena, detail::MsmTerm;
  constexpr Point<Curve> neutral = detail::neutral_point<Curve>;
  if (!is_supported(target)) return {Reason::unsupported_target, neutral};
  for (const Term<Curve>& term : terms) {
    const Point<Curve>& p = term.point;
    if (!p.neutral && !C::contains(p.x, p.y)) return {Reason::point_off_curve, neutral};
  }

  const std::size_t count = terms.size();
  // Beyond these the size below, or an index of Pippenger's, would wrap.
  if (count > ~std::size_t{0} / 4096 || count >> 30 != 0) return {Reason::out_of_memory, neutral};
  const std::size_t bytes = Arena::cost<Row>(count) + Arena::cost<MsmTerm<Curve>>(count) +
                            detail::msm_scratch<Curve>(Method, count);
  const detail::Allocation memory(bytes);
  if (memory.data() == nullptr) return {Reason::out_of_memory, neutral};
  Arena arena(memory.data(), bytes);
  Row* const rows = arena.take<Row>(count);
  auto* const list = arena.take<MsmTerm<Curve>>(count);
  for (std::size_t i = 0; i < count; ++i) {
    rows[i] = detail::affine_row(terms[i].point);
    list[i] = {&rows[i], {terms[i].scalar, false}};
  }
  target = detail::route<Curve>(target, detail::Call::multiscalar, count);
  return {Reason::valid, detail::on_target_for<Curve>(target, [&](auto& scope) {
            return multiscalar_sum<Curve, Method>(scope, list, count, arena);
          })};
}

}  // namespace HALFSCALAR_PUBLIC
