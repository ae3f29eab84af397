// What the kernels need from a group. test/group checks the laws.
#pragma once

#include <halfscalar/group/point.hpp>
#include <halfscalar/lanes/lanes.hpp>

namespace HALFSCALAR_DETAIL {

/// What it takes to sum the rows of tables. A Point holds `lanes` points, and bit j of a Mask speaks for
/// point j. They lie one in each lane of a vector, or, if `by_coordinates`, one in each four lanes. An Addend
/// holds as many, ready to be added, and a Row holds one point of an Addend in memory.
///
/// Law: add is right for every pair of points, including equal, opposite and neutral ones.
template <class G>
concept Adder =
    requires(typename G::Point& p, const typename G::Addend& q, typename G::Row* const* rows, Mask negative) {
      typename G::Curve;
      typename G::C;  // The curve's traits.
      requires G::lanes > 0;
      { G::by_coordinates } -> std::convertible_to<bool>;
      { G::identity() } -> std::same_as<typename G::Point>;
      G::add(p, q, negative, Next::addition);  // p += q, or p -= q where negative.
      G::double_n(p, 1);                       // p = 2^n p.
      { G::identity_lanes(p) } -> std::same_as<Mask>;
      { G::load(rows) } -> std::same_as<typename G::Addend>;
      G::store(rows, q);
    };

/// In a group, any Point can be made an Addend.
template <class G>
concept Group = Adder<G> && requires(typename G::Point& p) {
  { G::neutral_addend() } -> std::same_as<typename G::Addend>;
  { G::addend(p) } -> std::same_as<typename G::Addend>;
};

/// A group with a point in each lane. It also reads and writes the affine rows that all targets share.
template <class G>
concept LaneGroup = Group<G> && !G::by_coordinates &&
                    requires(typename G::Point& p, typename G::F::Stored& x,
                             AffineRow<typename G::Curve>* const* affine, Mask mask) {
                      { G::from_affine(x, x) } -> std::same_as<typename G::Point>;
                      { G::point_of(G::load(affine), mask) } -> std::same_as<typename G::Point>;
                      G::add(p, G::load(affine), mask, Next::addition);
                      G::store_affine(affine, p);
                      { G::spread(p, size_t{0}) } -> std::same_as<typename G::Point>;
                      { G::blend(mask, p, p) } -> std::same_as<typename G::Point>;
                    };

}  // namespace HALFSCALAR_DETAIL
