// The field of a curve's coordinates, and the curve's parameters as members of it.
//
// A curve gives a prime `p`, for which the kernels bring their own arithmetic in lanes, or a `Field` of its
// own. Only in the first case is a coordinate an integer, and only then are `p` and `field_bits` there.
#pragma once

#include <halfscalar/field/plain/prime_field.hpp>

namespace HALFSCALAR_DETAIL {

template <class F>
inline constexpr bool is_prime_field = false;
template <auto P>
inline constexpr bool is_prime_field<PrimeField<P>> = true;

template <class Curve>
concept GivesPrime = requires { Curve::p; };

template <class Curve>
concept GivesField = !GivesPrime<Curve> && requires { typename Curve::Field; };

template <auto P>
struct PrimeCoordinates {
  static constexpr bool over_prime = true;
  static constexpr auto p = P;
  static constexpr int field_bits = bit_length(p);
  static_assert(field_bits <= 521, "halfscalar: p has more than 521 bits");
  static_assert(field_bits >= 3 && is_odd(p), "halfscalar: p must be an odd prime above 3");
  using Coordinates = PrimeField<p>;

  template <class T>
  static constexpr auto element_of(const T& parameter) noexcept {
    return Coordinates::from_integer(parameter);
  }
};

template <class F>
struct OwnCoordinates;  // From own_coordinates.hpp.

/// Only the type of the result matters.
template <class Curve>
constexpr auto choose_coordinates() noexcept {
  if constexpr (GivesPrime<Curve>) {
    return PrimeCoordinates<trimmed<Curve::p>>{};
  } else if constexpr (!GivesField<Curve>) {
    static_assert(GivesField<Curve>, "halfscalar: a curve needs p or Field");
  } else if constexpr (is_prime_field<typename Curve::Field>) {
    return PrimeCoordinates<Curve::Field::size>{};
  } else {
    return OwnCoordinates<typename Curve::Field>{};
  }
}

template <class Curve>
using CoordinatesOf = decltype(choose_coordinates<Curve>());

}  // namespace HALFSCALAR_DETAIL
