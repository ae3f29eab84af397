// The checks of a curve's parameters that are too slow for the compiler.
#pragma once

#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/integer/convert.hpp>

namespace halfscalar {

class [[nodiscard]] CurveCheck {
 public:
  HALFSCALAR_TAGGED constexpr explicit CurveCheck(const char* fault) noexcept : fault_(fault) {}

  /// True if the parameters are sound.
  HALFSCALAR_TAGGED constexpr explicit operator bool() const noexcept { return fault_ == nullptr; }
  HALFSCALAR_TAGGED constexpr const char* message() const noexcept {
    return fault_ != nullptr ? fault_ : "The curve's parameters are consistent.";
  }

 private:
  const char* fault_;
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
  using F = typename C::Coordinates;
  i64 count = C::edwards ? 0 : 1;
  for (typename C::Coordinate given{}; given < C::p; ++given.limbs[0]) {
    const auto square = F::multiply(given, given);
    const auto other = C::edwards ? F::multiply(F::subtract(square, C::one),
                                                F::subtract(F::multiply(C::d_or_b, square), C::a))
                                  : F::add(F::multiply(F::add(square, C::a), given), C::d_or_b);
    count += 1 + jacobi(other, C::p);
  }
  return static_cast<u64>(count);
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Checks that p and the order are prime, that the base point has that order, and that the cofactor is
/// right. It says nothing of whether the curve is secure.
template <class Curve>
CurveCheck check_curve() noexcept {
  using C = detail::CheckedCurve<Curve>;
  using G = detail::portable::WideGroup<Curve>;
  if (!detail::is_probable_prime<C::p>()) return CurveCheck{"p is not prime."};
  if (!detail::is_probable_prime<C::order>()) return CurveCheck{"The order is not prime."};
  auto multiple = detail::portable::point_from_row<G>(detail::base_row<Curve>);
  detail::portable::multiply_point<G>(multiple, C::order);
  if (G::identity_lanes(multiple) == 0) return CurveCheck{"The base point does not have the given order."};
  // With a larger p the order exceeds 4 sqrt(p), so only one of its multiples obeys Hasse's bound, and the
  // compiler has checked that cofactor * order does.
  if constexpr (C::field_bits <= 21) {
    if (detail::count_points<C>() != C::points.limbs[0])
      return CurveCheck{"The cofactor is wrong: the curve does not have cofactor * order points."};
  }
  return CurveCheck{nullptr};
}

}  // namespace HALFSCALAR_PUBLIC
