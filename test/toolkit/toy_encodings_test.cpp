// Encodings and fields of the caller's own, on curves so small that every point is tried as the key and as R.
// The verdicts come from the affine addition laws, written out here.
#undef NDEBUG  // For the check of the order.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <halfscalar/field/plain/binomial_field.hpp>
#include <halfscalar/halfscalar.hpp>

#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

struct Edwards109 {
  using Model = TwistedEdwards;
  static constexpr int p = 109, order = 13, cofactor = 8, a = -1, d = 11, base_x = 64, base_y = 38;
};

struct Weierstrass29 {
  using Model = ShortWeierstrass;
  static constexpr int p = 29, order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
};

struct Edwards343 {
  using Model = TwistedEdwards;
  using Field = detail::BinomialField<7, 3, 2>;
  static constexpr int order = 89, cofactor = 4, a = 1;
  static constexpr Field::Element d = {{0, 3, 0}}, base_x = {{4, 5, 1}}, base_y = {{3, 0, 5}};
};

template <class Curve>
Point<Curve> affine_sum(const Point<Curve>& p, const Point<Curve>& q) {
  using C = detail::CurveTraits<Curve>;
  using F = typename C::Coordinates;
  const auto over = [](const auto& x, const auto& y) { return F::multiply(x, F::inverse(y)); };
  if (p.neutral || q.neutral) return p.neutral ? q : p;
  if constexpr (C::edwards) {
    const auto xx = F::multiply(p.x, q.x), yy = F::multiply(p.y, q.y);
    const auto t = F::multiply(C::d_or_b, F::multiply(xx, yy));
    const auto y = over(F::subtract(yy, F::multiply(C::a, xx)), F::subtract(C::one, t));
    return {over(F::add(F::multiply(p.x, q.y), F::multiply(p.y, q.x)), F::add(C::one, t)), y, y == C::one};
  } else {
    if (p.x == q.x && p.y != q.y) return Points<Curve>::neutral;
    const auto slope = p.x == q.x ? over(F::add(C::times(3, F::square(p.x)), C::a), F::add(p.y, p.y))
                                  : over(F::subtract(q.y, p.y), F::subtract(q.x, p.x));
    const auto x = F::subtract(F::square(slope), F::add(p.x, q.x));
    return {x, F::subtract(F::multiply(slope, F::subtract(p.x, x)), p.y), false};
  }
}

template <class Curve>
Point<Curve> affine_multiple(std::size_t k, const Point<Curve>& p) {
  Point<Curve> sum = Points<Curve>::neutral;
  while (k-- > 0) sum = affine_sum(sum, p);
  return sum;
}

template <class Curve>
const std::vector<Point<Curve>>& all_points() {
  using C = detail::CurveTraits<Curve>;
  static const std::vector<Point<Curve>> all = [] {
    std::vector<Point<Curve>> points = {Points<Curve>::neutral};
    for (int i = 0; i < static_cast<int>(C::Coordinates::size.limbs[0]); ++i) {
      typename C::Coordinate given{};
      if constexpr (C::over_prime) {
        given = C::element_of(i);
      } else {
        given = {{static_cast<short>(i % 7), static_cast<short>(i / 7 % 7), static_cast<short>(i / 49)}};
      }
      const auto point = Points<Curve>::recover(given);
      if (!point || point->neutral) continue;
      points.push_back(*point);
      if (!Points<Curve>::equal(*point, Points<Curve>::negate(*point)))
        points.push_back(Points<Curve>::negate(*point));
    }
    return points;
  }();
  return all;
}

/// A point is its place in all_points, in two bytes. The message is h.
template <class TheCurve, bool Cofactored>
struct Listed {
  using Curve = TheCurve;
  static constexpr std::size_t key_size = 2, signature_size = 3;
  static constexpr bool cofactored = Cofactored;

  static std::optional<Point<Curve>> read_key(const std::uint8_t* key) {
    const auto place = static_cast<std::size_t>(from_little_endian<2>(key).limbs[0]);
    return place < all_points<Curve>().size() ? all_points<Curve>()[place]
                                              : Point<Curve>{};  // Or off the curve.
  }
  static auto read_r(const std::uint8_t* signature) { return read_key(signature); }
  static auto read_s(const std::uint8_t* signature) { return from_little_endian<1>(signature + 2); }
  static FixedInt<1> challenge(Bytes /*key*/, Bytes /*signature*/, Bytes /*context*/, MessageView message) {
    std::uint8_t h[1] = {};
    return {{message.copy_to(h) ? h[0] : 0U}};
  }
  static constexpr std::optional<Policy> policy(Rules /*rules*/) {
    return Policy{.small_order_key = !Cofactored, .cofactored = Cofactored};
  }
};

/// The same points, compressed by Baby Jubjub's sign rule.
struct UpperHalf : Listed<Edwards109, true> {
  struct Encoding {
    static bool is_negative(const FixedInt<1>& x) { return x > 54_int; }
  };
  static EncodedPoint<1> read_key(const std::uint8_t* key) {
    const Point<Curve> point = Listed::read_key(key).value_or(Point<Curve>{});
    return {point.y, Encoding::is_negative(point.x), Points<Curve>::contains(point)};
  }
  static auto read_r(const std::uint8_t* signature) { return read_key(signature); }
};

/// A challenge that takes the points. The message is h and the places of A and R,
/// and is refused unless the challenge got those points.
template <class Base>
struct TakesPoints : Base {
  using P = Point<typename Base::Curve>;

  static std::optional<FixedInt<1>> challenge(const P& a, const P& r, Bytes /*context*/,
                                              MessageView message) {
    std::uint8_t bytes[3];
    if (!message.copy_to(bytes)) return std::nullopt;
    const auto is_listed = [](const P& p, std::size_t place) {
      const P& listed = all_points<typename Base::Curve>()[place];
      return p.neutral == listed.neutral && p.x == listed.x && p.y == listed.y;
    };
    if (!is_listed(a, bytes[1]) || !is_listed(r, bytes[2])) return std::nullopt;
    return FixedInt<1>{{bytes[0]}};
  }
};

/// For each point as the key, and for each as R: the s that comes closest to the equation, and s + 1.
template <class S>
void check_every_point() {
  using Curve = typename S::Curve;
  using P = Points<Curve>;
  constexpr std::size_t order = Curve::order, cofactor = detail::CurveTraits<Curve>::cofactor;
  const auto& points = all_points<Curve>();
  ASSERT_EQ(points.size(), order * cofactor);
  const auto low = [](std::size_t x) { return static_cast<std::uint8_t>(x); };

  std::vector<Row> rows;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t j = i * 5 % points.size(), h = (i + 2) % order;
    for (const auto& [a, r] : {std::pair{i, j}, std::pair{i, (j + 1) % points.size()}}) {
      const Point<Curve> right = affine_sum(points[r], affine_multiple(h, points[a]));
      EXPECT_TRUE(P::equal(right, P::add(points[r], P::multiply(points[a], FixedInt<1>{{h}}))));
      std::size_t s = 0;
      Point<Curve> residue = P::negate(right);
      for (; !affine_multiple(cofactor, residue).neutral; ++s) residue = affine_sum(residue, P::base);
      const bool valid = S::cofactored ? !affine_multiple(cofactor, points[a]).neutral : residue.neutral;
      Row row;
      row.where = "key " + std::to_string(a) + ", R " + std::to_string(r);
      row.key = {low(a), low(a >> 8)}, row.message = {low(h)};
      if constexpr (detail::HashesPoints<S>) row.message = {low(h), low(a), low(r)};
      row.signature = {low(r), low(r >> 8), low(r == j ? s : (s + i % 2) % order)};
      row.valid[Rules::standard] = valid && row.signature[2] == s;
      rows.push_back(row);
    }
  }
  rows.push_back(rows.back());
  rows.back().key = {0xff, 0xff}, rows.back().key_decodes = rows.back().valid[Rules::standard] = false;
  expect_verdicts(subject_of<Verifier<S>>(), rows);
}

TEST(ToyEncodings, AnotherSignRule) { check_every_point<UpperHalf>(); }
TEST(ToyEncodings, DecodedPointsWithTheNeutralOne) { check_every_point<Listed<Weierstrass29, false>>(); }

TEST(ToyEncodings, AChallengeGetsThePoints) {
  check_every_point<TakesPoints<UpperHalf>>();
  check_every_point<TakesPoints<Listed<Weierstrass29, false>>>();
}

/// The signature is h and s. The challenge is the message's first byte if R's place is its second.
struct ListedWithH {
  using Curve = Weierstrass29;
  static constexpr std::size_t key_size = 2, signature_size = 2;

  static auto read_key(const std::uint8_t* key) { return Listed<Curve, false>::read_key(key); }
  static auto read_h(const std::uint8_t* signature) { return from_little_endian<1>(signature); }
  static auto read_s(const std::uint8_t* signature) { return from_little_endian<1>(signature + 1); }
  static std::optional<FixedInt<1>> challenge(Bytes /*key*/, const Point<Curve>& r, Bytes /*context*/,
                                              MessageView message) {
    std::uint8_t bytes[2];
    if (!message.copy_to(bytes)) return std::nullopt;
    return FixedInt<1>{{Points<Curve>::equal(r, all_points<Curve>()[bytes[1]]) ? bytes[0] : 256U}};
  }
  static constexpr std::optional<Policy> policy(Rules /*rules*/) { return Policy{.small_order_key = true}; }
};

TEST(ToyEncodings, RIsComputedForEveryKeyAndMayBeNeutral) {
  using Curve = Weierstrass29;
  const auto& points = all_points<Curve>();
  const auto low = [](std::size_t x) { return static_cast<std::uint8_t>(x); };
  std::vector<Row> rows;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (const std::size_t r : {std::size_t{0}, a, (7 * a + 1) % points.size()}) {
      const std::size_t h = (9 * a + r) % 40;
      const Point<Curve> right = affine_sum(points[r], affine_multiple(h, points[a]));
      std::size_t s = 0;
      while (!Points<Curve>::equal(affine_multiple(s, Points<Curve>::base), right)) ++s;
      for (const std::size_t error : {0U, 1U}) {
        Row& row = rows.emplace_back();
        row.where = "key " + std::to_string(a) + ", R " + std::to_string(r);
        row.key = {low(a), 0}, row.message = {low(h), low(r)}, row.signature = {low(h), low(s + error)};
        row.valid[Rules::standard] = error == 0;
      }
    }
  }
  using V = Verifier<ListedWithH>;
  EXPECT_EQ(V::verify(rows[0].key, {}, rows[0].signature).reason(), Reason::message_refused);
  expect_verdicts(subject_of<V>(), rows);
}

TEST(ToyEncodings, EdwardsOverAnExtensionField) {
  EXPECT_TRUE(check_curve<Edwards343>());
  check_every_point<Listed<Edwards343, true>>();
  check_every_point<Listed<Edwards343, false>>();
}

constexpr detail::PointPolicy point_policy(bool small_order) {
  return {false, small_order, true, Reason::key_encoding, Reason::key_order};
}

struct NamedNeutral {
  static constexpr EncodedPoint<1> neutral = {.coordinate = 0xff_int, .odd = true};
};

TEST(ToyEncodings, OnlyItsExactNameIsTheNeutralPoint) {
  using E = detail::SignEncoding<Weierstrass29, NamedNeutral>;
  E::Compressed out{};
  const auto read = [&](const EncodedPoint<2>& point, bool small_order) {
    return E::read(out, point, point_policy(small_order));
  };
  EXPECT_EQ(read({{{0xff, 0}}, true}, false), Reason::key_order);
  EXPECT_EQ(read({{{0xff, 0}}, false}, true), Reason::key_encoding);
  EXPECT_EQ(read({{{0xff, 1}}, true}, true), Reason::key_encoding);
  EXPECT_EQ(read({{{0xff, 0}}, true, false}, true), Reason::key_encoding);
  EXPECT_EQ(read({{{0xff, 0}}, true}, true), Reason::valid);
  EXPECT_TRUE(out.neutral);

  // The neutral point is held as (0, 0), which must not pass for (0, 18).
  EXPECT_EQ(read({{{0, 0}}, false}, true), Reason::valid);
  EXPECT_FALSE(out.neutral);
  EXPECT_TRUE(E::names(out, {{{0}}, {{18}}, false}));
  EXPECT_FALSE(E::names(out, {{{0}}, {{11}}, false}));
  EXPECT_FALSE(E::names(out, Points<Weierstrass29>::neutral));
}

TEST(ToyEncodings, ADecodedPointIsCheckedAsItsReaderGaveIt) {
  using W = detail::AffineEncoding<Weierstrass29>;
  W::Compressed w{};
  EXPECT_EQ(W::read(w, Points<Weierstrass29>::neutral, point_policy(false)), Reason::key_order);
  EXPECT_EQ(W::read(w, Point<Weierstrass29>{{{1 + 29}}, {{4}}, false}, point_policy(true)),
            Reason::key_encoding);

  // The coordinates of a point that is marked neutral are not read.
  using E = detail::AffineEncoding<Edwards109>;
  E::Compressed e{};
  EXPECT_EQ(E::read(e, Point<Edwards109>{{{64}}, {{38}}, true}, point_policy(true)), Reason::valid);
  EXPECT_TRUE(e.coordinate.x == FixedInt<1>{} && e.coordinate.y == 1_int);
}

struct Mistyped : Weierstrass29 {
  static constexpr int order = 37;
};

TEST(ToyEncodingsDeathTest, ADebugBuildSaysThatTheOrderIsWrong) {
  using S = Listed<Mistyped, true>;
  detail::Claim<detail::EncodingOf<S>> claim{};
  EXPECT_DEATH(detail::read_claim<S>(claim, {}, Verdict{Reason::valid}, {}, {}), "order is wrong");
}

}  // namespace
}  // namespace halfscalar::test
