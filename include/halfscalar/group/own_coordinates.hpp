// All that a curve over a Field of its own needs: see coordinates.hpp.
#pragma once

#include <halfscalar/field/plain/field_concept.hpp>
#include <halfscalar/field/plain/lane_field.hpp>
#include <halfscalar/group/coordinates.hpp>

namespace HALFSCALAR_DETAIL {

template <class F>
struct OwnCoordinates {
  static_assert(Field<F>, "halfscalar: the curve's Field does not model the concept Field");
  static_assert(std::has_unique_object_representations_v<typename F::Element>,
                "halfscalar: the Element of a curve's Field must have no padding");
  static_assert(field_multiple<F>(6, F::one()) != typename F::Element{},
                "halfscalar: the characteristic of a curve's Field must be above 3");
  static constexpr bool over_prime = false;
  using Coordinates = F;

  template <class T>
  static constexpr typename F::Element element_of(const T& parameter) noexcept {
    if constexpr (std::is_integral_v<T>) {
      const auto multiple = field_multiple<F>(magnitude_of(parameter).limbs[0], F::one());
      return is_negative_parameter(parameter) ? F::negate(multiple) : multiple;
    } else {
      return parameter;
    }
  }
};

}  // namespace HALFSCALAR_DETAIL
