// Field: what the toolkit asks of a finite field. It is plain code, one element at a time.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>

#include <halfscalar/field/plain/prime_field.hpp>

namespace halfscalar {

/// An Element is a plain value with one representation for each member of the field, and `Element{}` is 0.
/// The operations are static, throw nothing and may take variable time. `inverse` takes 0 to 0.
/// `square_root` gives either root, or nothing for a non-square.
///
/// The field of a curve must also have constexpr arithmetic up to `multiply`, and may give the number of its
/// elements as a FixedInt named `size`.
template <class F>
concept Field = std::is_trivially_copyable_v<typename F::Element> &&
                requires(const typename F::Element& a, const typename F::Element& b) {
                  { a == b } -> std::same_as<bool>;
                  { F::one() } -> std::same_as<typename F::Element>;
                  { F::add(a, b) } -> std::same_as<typename F::Element>;
                  { F::subtract(a, b) } -> std::same_as<typename F::Element>;
                  { F::negate(a) } -> std::same_as<typename F::Element>;
                  { F::multiply(a, b) } -> std::same_as<typename F::Element>;
                  { F::square(a) } -> std::same_as<typename F::Element>;
                  { F::inverse(a) } -> std::same_as<typename F::Element>;
                  { F::square_root(a) } -> std::same_as<std::optional<typename F::Element>>;
                };

}  // namespace halfscalar
