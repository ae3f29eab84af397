// PrimeField: the integers modulo a prime, as a Field. The kernels have faster arithmetic of their own.
#pragma once

#include <halfscalar/core/value_if.hpp>
#include <halfscalar/integer/residue.hpp>
#include <halfscalar/invert/almost_inverse.hpp>

namespace HALFSCALAR_DETAIL {

/// The sum of k copies of x, in any Field F.
template <class F>
constexpr typename F::Element field_multiple(u64 k, typename F::Element x) noexcept {
  typename F::Element r{};
  for (; k != 0; k >>= 1) {
    if (k % 2 != 0) r = F::add(r, x);
    if (k > 1) x = F::add(x, x);
  }
  return r;
}

/// The size of a parameter, which is a FixedInt or a built-in integer.
template <class T>
constexpr auto magnitude_of(const T& value) noexcept {
  if constexpr (std::is_integral_v<T>) {
    return FixedInt<1>{{value > 0 ? static_cast<u64>(value) : 0 - static_cast<u64>(value)}};
  } else {
    return value;
  }
}

template <class T>
constexpr bool is_negative_parameter([[maybe_unused]] const T& value) noexcept {
  if constexpr (std::is_signed_v<T>) return value < 0;
  return false;
}

/// A parameter's size in the fewest limbs.
template <auto Value>
inline constexpr auto trimmed = resize<limbs_for(bit_length(magnitude_of(Value)))>(magnitude_of(Value));

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// P is an odd prime, as a FixedInt or a built-in integer. An Element is an integer below P.
template <auto P>
struct PrimeField {
  static constexpr auto size = detail::trimmed<P>;
  using Element = FixedInt<size.limbs.size()>;
  static_assert(bit_length(size) >= 2 && detail::is_odd(size), "halfscalar: p must be an odd prime");

  /// x mod P, for a FixedInt of any width or a built-in integer of either sign.
  template <class Integer>
  static constexpr Element from_integer(const Integer& x) noexcept {
    const Element residue = Modulo::reduce(detail::magnitude_of(x));
    return detail::is_negative_parameter(x) ? negate(residue) : residue;
  }

  static constexpr Element one() noexcept { return {{1}}; }
  static constexpr Element add(const Element& a, const Element& b) noexcept { return Modulo::add(a, b); }
  static constexpr Element subtract(const Element& a, const Element& b) noexcept {
    return Modulo::subtract(a, b);
  }
  static constexpr Element negate(const Element& a) noexcept { return Modulo::negate(a); }
  static constexpr Element multiply(const Element& a, const Element& b) noexcept {
    return Modulo::multiply(a, b);
  }
  static constexpr Element square(const Element& a) noexcept { return multiply(a, a); }
  static constexpr Element inverse(const Element& a) noexcept { return detail::odd_inverse_or_zero<size>(a); }

  /// Tonelli and Shanks's method, with P - 1 = 2^twos * odd. Throughout, root^2 = t * a, where t's order
  /// divides 2^(i + 1) if a is a square, and g has order 2^(i + 2).
  static constexpr std::optional<Element> square_root(const Element& a) noexcept {
    constexpr int twos = detail::twos_of<size>;
    const Element w = Modulo::power(a, size >> (twos + 1));
    Element root = multiply(a, w), t = multiply(root, w);
    Element g = twos > 1 ? Modulo::power(non_square(), size >> twos) : one();
    for (int i = twos - 2; i >= 0; --i, g = square(g)) {
      Element sign = t;
      for (int k = 0; k < i; ++k) sign = square(sign);
      if (sign != one()) root = multiply(root, g), t = multiply(t, square(g));
    }
    return detail::value_if(square(root) == a, root);
  }

 private:
  using Modulo = detail::Residues<size>;

  static constexpr Element non_square() noexcept {
    constexpr std::uint64_t search_limit = 1 << 16;  // It ends the search if P is not prime.
    Element x{{2}};
    while (x.limbs[0] < search_limit && detail::jacobi(x, size) != -1) ++x.limbs[0];
    return Modulo::reduce(x);
  }
};

}  // namespace HALFSCALAR_PUBLIC
