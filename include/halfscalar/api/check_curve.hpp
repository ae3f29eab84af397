// The checks of a curve's parameters that are too slow for the compiler.
#pragma once

#include <halfscalar/group/endomorphism.hpp>
#include <halfscalar/group/points.hpp>
#include <halfscalar/group/small_order.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/integer/convert.hpp>
#include <halfscalar/target/general_passes.hpp>

namespace halfscalar {

class [[nodiscard]] CurveCheck {
 public:
  HALFSCALAR_TAGGED constexpr explicit CurveCheck(const char* fault, const char* unchecked = nullptr) noexcept
      : fault_(fault), unchecked_(unchecked) {}

  /// True if no check failed.
  HALFSCALAR_TAGGED constexpr explicit operator bool() const noexcept { return fault_ == nullptr; }
  HALFSCALAR_TAGGED constexpr const char* message() const noexcept {
    if (fault_ != nullptr) return fault_;
    return unchecked_ != nullptr ? unchecked_ : "The curve's parameters are consistent.";
  }
  /// False if something could not be checked. Unless there is a fault too, `message` says what.
  HALFSCALAR_TAGGED constexpr bool is_complete() const noexcept { return unchecked_ == nullptr; }

 private:
  const char *fault_, *unchecked_;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// Miller and Rabin's test for odd N >= 3. The 64 bases are hashed from N, so a composite cannot be made
/// to suit them.
template <auto N>
bool is_probable_prime() noexcept {
  using Modulo = Residues<N>;
  constexpr typename Modulo::Int one{{1}}, minus_one = N - one;
  constexpr int twos = trailing_zeros(minus_one);
  for (u8 round = 0; round < 64; ++round) {
    Shake256<128> hash;
    const auto number = N;
    hash.update({&number, sizeof number});
    hash.update({&round, 1});
    u8 digest[128];
    hash.finish(digest);
    const auto base = Modulo::reduce(from_little_endian<128>(digest));
    auto x = Modulo::power(base, minus_one >> twos);
    if (is_zero(base) || x == one) continue;
    for (int i = 1; i < twos && x != minus_one; ++i) x = Modulo::multiply(x, x);
    if (x != minus_one) return false;
  }
  return true;
}

/// One coordinate at a time, for a p of one limb.
template <class C>
u64 count_points() noexcept {
  i64 count = C::edwards ? 0 : 1;
  for (typename C::Coordinate given{}; given < C::p; ++given.limbs[0])
    count += 1 + jacobi(square_of_other<C>(given), C::p);
  return static_cast<u64>(count);
}

/// Tries the laws of a field on a few elements, grown from x and y. Returns the first that fails, or null.
template <class F>
const char* find_broken_law(typename F::Element x, typename F::Element y) noexcept {
  using Element = typename F::Element;
  if (F::inverse(Element{}) != Element{}) return "The Field's inverse of 0 is not 0.";
  for (int round = 0; round < 16; ++round) {
    const Element z = F::add(F::square(F::add(x, y)), F::one());
    if (F::add(F::subtract(x, y), y) != x || F::add(x, F::negate(x)) != Element{})
      return "The Field's add, subtract and negate disagree.";
    if (F::multiply(F::add(x, y), z) != F::add(F::multiply(z, x), F::multiply(z, y)) ||
        F::multiply(F::multiply(x, y), z) != F::multiply(x, F::multiply(y, z)) ||
        F::square(z) != F::multiply(z, z) || F::multiply(z, F::one()) != z) {
      return "The Field's multiply or square is wrong.";
    }
    if (z != Element{} && F::multiply(z, F::inverse(z)) != F::one()) return "The Field's inverse is wrong.";
    const auto root = F::square_root(z), root_of_square = F::square_root(F::square(z));
    if ((root && F::square(*root) != z) || !root_of_square || F::square(*root_of_square) != F::square(z))
      return "The Field's square_root is wrong.";
    if constexpr (SizedField<F>) {
      if (field_power<F>(z, F::size) != z) return "The Field's size is wrong.";
    }
    x = y, y = z;
  }
  return nullptr;
}

/// What is wrong with the field, or with the coefficients where the compiler could not tell; or null.
template <class C>
const char* find_field_fault() noexcept {
  using F = typename C::Coordinates;
  if constexpr (C::over_prime) {
    return is_probable_prime<C::p>() ? nullptr : "p is not prime.";
  } else {
    if (const char* const law = find_broken_law<F>(C::base_x, C::base_y)) return law;
    if (C::edwards && (C::a == C::zero || !F::square_root(C::a)))
      return "The curve is not complete: a is not a square.";
    if (C::edwards && F::square_root(C::d_or_b)) return "The curve is not complete: d is a square.";
    return nullptr;
  }
}

/// Whether the order exceeds 4 sqrt(q), in a field of q elements. Then only one of its multiples obeys
/// Hasse's bound, and the compiler has checked that cofactor * order does.
template <class C>
constexpr bool hasse_settles_cofactor() noexcept {
  if constexpr (SizedField<typename C::Coordinates>) {
    return 2 * (C::order_bits - 1) >= bit_length(C::Coordinates::size) + 4;
  } else {
    return false;
  }
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Checks that p and the order are prime, that the base point has that order, and that the cofactor and any
/// Endomorphism are right. A Field of the caller's own is only sampled. It says nothing of whether the curve
/// is secure.
template <class Curve>
CurveCheck check_curve() noexcept {
  using C = detail::CheckedCurve<Curve>;
  if (const char* const fault = detail::find_field_fault<C>()) return CurveCheck{fault};
  if (!detail::is_probable_prime<C::order>()) return CurveCheck{"The order is not prime."};
  if (!detail::base_has_given_order<Curve>())
    return CurveCheck{"The base point does not have the given order."};
  if constexpr (detail::HasEndomorphism<Curve>) {
    using Map = detail::Endomorphism<Curve>;
    const Point<Curve> image{C::Coordinates::multiply(Map::beta, C::base_x), C::base_y, false};
    if (!Points<Curve>::equal(Points<Curve>::multiply(Points<Curve>::base, Map::lambda), image))
      return CurveCheck{"The Endomorphism's beta does not belong with its lambda: square one of them."};
  }
  if constexpr (!C::over_prime) {
    return CurveCheck{nullptr,
                      detail::hasse_settles_cofactor<C>()
                          ? "The curve's parameters are consistent. Not checked: that the Field obeys "
                            "its laws beyond a few samples."
                          : "The curve's parameters are consistent. Not checked: that the Field obeys "
                            "its laws beyond a few samples, and the number of points, which needs a "
                            "Field with a size and an order above 4 sqrt(size)."};
  } else {
    if constexpr (!detail::hasse_settles_cofactor<C>()) {  // With a cofactor of up to 256, p is then small.
      if (detail::count_points<C>() != C::points.limbs[0])
        return CurveCheck{"The cofactor is wrong: the curve does not have cofactor * order points."};
    }
    return CurveCheck{nullptr};
  }
}

}  // namespace HALFSCALAR_PUBLIC
