// Group laws, multi-scalar multiplication and digit recodings, against the affine model.
#include <cstdlib>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include <halfscalar/integer/digits.hpp>
#include <halfscalar/msm/windows.kernel.hpp>

#include "group/probe.hpp"
#include "support/model_curve.hpp"
#include "support/pass_test.hpp"

namespace halfscalar::test {
namespace {

using detail::has_lane, std::size_t;
using Pairs = std::vector<std::pair<ModelPoint, ModelPoint>>;

AnyPoint to_any(const ModelPoint& u) { return {to_fixed<7>(u.x), to_fixed<7>(u.y), u.neutral}; }
ModelPoint to_model(const AnyPoint& u) {
  return u.neutral ? ModelPoint{} : ModelPoint{to_big(u.x), to_big(u.y), false};
}

bool is_tiny(const ModelCurve& curve) { return curve.p < 256; }

/// Multiples of one point that generates the whole group, so that any sum of them costs the model one
/// multiplication.
class KnownPoints {
 public:
  struct Known {
    BigInt logarithm;
    ModelPoint point;
  };

  explicit KnownPoints(const ModelCurve& curve) : curve_(curve), size_(curve.order * curve.cofactor) {
    powers_.push_back(curve.add(curve.base, curve.small_order_points().back()));
    while (std::cmp_less(powers_.size(), big_length(size_)))
      powers_.push_back(curve.add(powers_.back(), powers_.back()));
    for (const Known step = at(curve.order); small.size() < curve.cofactor;) {
      small.push_back(small.empty() ? Known{} : add(small.back(), step));
    }
    for (const Known step = at(size_ / 3 + 1); large.size() < 24;)
      large.push_back(add(large.empty() ? at(1) : large.back(), step));
  }

  Known at(const BigInt& logarithm) const {
    Known known{big_mod(logarithm, size_), {}};
    for (unsigned bit = 0; bit < powers_.size(); ++bit) {
      if (bit_test(known.logarithm, bit)) known.point = curve_.add(known.point, powers_[bit]);
    }
    return known;
  }

  Known negate(const Known& u) const { return {-u.logarithm, curve_.negate(u.point)}; }

  /// The neutral point is the first of the small ones.
  std::vector<Known> small, large;

 private:
  Known add(const Known& u, const Known& v) const {
    return {u.logarithm + v.logarithm, curve_.add(u.point, v.point)};
  }

  const ModelCurve& curve_;
  BigInt size_;
  std::vector<ModelPoint> powers_;
};

/// Every pair on a tiny curve. Otherwise points that are equal, opposite, neutral or of small order, or that
/// differ by one of small order.
Pairs pairs_to_add(const ModelCurve& curve) {
  std::vector<ModelPoint> points;
  if (is_tiny(curve)) {
    points = curve.all_points();
  } else {
    const std::vector<ModelPoint> small = curve.small_order_points();
    const ModelPoint other = curve.multiply(12345, curve.base);
    points = {{},
              small[small.size() / 2],
              small.back(),
              curve.base,
              other,
              curve.negate(other),
              curve.add(other, small.back())};
  }
  Pairs pairs;
  for (const ModelPoint& u : points) {
    for (const ModelPoint& v : points) pairs.emplace_back(u, v);
  }
  return pairs;
}

/// The model is slow, so each point is multiplied once.
bool has_torsion(const ModelCurve& curve, const ModelPoint& u) {
  static std::map<std::tuple<BigInt, BigInt, BigInt>, bool> known;
  const auto [place, is_new] = known.try_emplace({curve.p, u.x, u.y});
  if (is_new) place->second = !curve.multiply(curve.order, u).neutral;
  return place->second;
}

void expect_laws(const ModelCurve& curve, const GroupIo& io, const GroupIo::Laws& laws, size_t j) {
  const ModelPoint p = to_model(io.p[j]), q = to_model(io.q[j]);
  const ModelPoint sum = curve.add(p, has_lane(io.negative, j) ? curve.negate(q) : q);
  EXPECT_EQ(to_model(laws.sum.point[j]), sum);
  EXPECT_EQ(to_model(laws.sum_by_row.point[j]), sum);
  EXPECT_EQ(to_model(io.normalized.point[j]), sum);
  EXPECT_EQ(to_model(laws.same.point[j]), p);
  EXPECT_EQ(to_model(laws.doubled.point[j]), curve.add(p, p));
  EXPECT_EQ(to_model(laws.chain.point[j]), curve.add(curve.multiply(8, sum), p));
  EXPECT_EQ(has_lane(laws.neutral_sums, j), sum.neutral);
  EXPECT_EQ(has_lane(laws.small_sums, j), curve.multiply(curve.cofactor, sum).neutral);
  if (!curve.edwards && p.neutral) return;
  EXPECT_TRUE(has_lane(io.on_curve, j));
  EXPECT_EQ(to_model(io.decompressed.point[j]), p);
}

class Group : public PassTest {
 protected:
  static bool is_slow() { return sanitized || is_emulated(GetParam()); }
};

/// The serial group takes the first lanes, so the pairs advance by that many wherever that is quick.
TEST_P(Group, AddsAndDoublesAsTheModelDoes) {
  Random random(1);
  for (const TestedGroup& group : tested_groups()) {
    const ModelCurve curve = group.model();
    const Pairs pairs = pairs_to_add(curve);
    GroupIo io{};
    for (size_t first = 0; first < pairs.size() && !HasFailure();) {
      SCOPED_TRACE(testing::Message() << group.name << ", from pair " << first);
      for (size_t j = 0; j < 8; ++j) {
        const auto& [p, q] = pairs[(first + j) % pairs.size()];
        io.p[j] = to_any(p), io.q[j] = to_any(q);
      }
      io.negative = static_cast<unsigned>(random() % 256);
      for (size_t j = 0; j < 8; ++j) {  // Whatever the sign, the pair's own sum is the one computed.
        if (has_lane(io.negative, j)) io.q[j] = to_any(curve.negate(to_model(io.q[j])));
      }
      of_this_pass(group.laws)(io);

      const size_t step = io.serial_lanes != 0 && !is_slow() ? io.serial_lanes : io.lanes;
      ModelPoint total;
      for (size_t j = 0; j < io.lanes; ++j) total = curve.add(total, to_model(io.p[j]));
      EXPECT_EQ(to_model(io.total), total);
      for (size_t j = 0; j < io.serial_lanes; ++j) expect_laws(curve, io, io.serial, j);
      for (size_t j = 0; j < (first % io.lanes == 0 ? io.lanes : 0); ++j) expect_laws(curve, io, io.wide, j);
      for (size_t j = 0; curve.edwards && first % io.lanes == 0 && j < 2 * io.lanes; ++j) {
        const ModelPoint u = to_model(j < io.lanes ? io.p[j] : io.normalized.point[j - io.lanes]);
        EXPECT_EQ(has_lane(io.torsion, j), has_torsion(curve, u)) << u;
      }
      first += sanitized && is_tiny(curve) ? 40 : step;
    }
  }
}

enum class Scalars : std::uint8_t { uniform, biased, zero, equal, lopsided, largest, small };
enum class Points : std::uint8_t { distinct, equal, opposite, small_order, mixed };

struct MsmCase {
  size_t count;
  Scalars scalars;
  Points points;
};

BigInt draw_scalar(Random& random, Scalars kind, size_t index, int bits, const BigInt& order) {
  const BigInt top = big_power_of_two(bits);
  switch (kind) {
    case Scalars::uniform: return uniform_below(random, order);
    case Scalars::biased: return random() % 4 == 0 ? order + random() % 3 - 1 : biased_big(random, bits);
    case Scalars::zero: return 0;
    case Scalars::equal: return top / 7;
    case Scalars::lopsided: return index == 1 ? top / 3 : BigInt{random() % 4};
    case Scalars::largest: return top - 1;
    case Scalars::small: break;
  }
  return random() % 1024;
}

KnownPoints::Known draw_point(Random& random, Points kind, size_t index, const KnownPoints& known) {
  if (kind == Points::mixed) kind = static_cast<Points>(random() % 4);
  if (kind == Points::small_order) return known.small[random() % known.small.size()];
  if (kind == Points::distinct) return known.large[index % known.large.size()];
  return kind == Points::opposite && index % 2 == 1 ? known.negate(known.large[0]) : known.large[0];
}

/// The sizes lie on both sides of a vector, and of each change of method.
std::vector<MsmCase> msm_cases(bool tiny, bool slow) {
  std::vector<MsmCase> cases = {
      {0, Scalars::uniform, Points::distinct}, {2, Scalars::lopsided, Points::distinct},
      {4, Scalars::zero, Points::mixed},       {6, Scalars::equal, Points::opposite},
      {9, Scalars::biased, Points::mixed},     {41, Scalars::small, Points::mixed}};
  if (slow && !tiny) return cases;
  cases.insert(cases.end(), {{1, Scalars::largest, Points::distinct},
                             {7, Scalars::uniform, Points::small_order},
                             {8, Scalars::largest, Points::equal},
                             {17, Scalars::lopsided, Points::mixed},
                             {40, Scalars::equal, Points::equal},
                             {191, Scalars::uniform, Points::mixed}});
  if (!tiny || slow) return cases;
  for (const size_t count : {3U, 16U, 65U, 190U}) {
    for (int kind = 0; kind < 35; ++kind) {
      cases.push_back({count, static_cast<Scalars>(kind % 7), static_cast<Points>(kind % 5)});
    }
  }
  cases.push_back({5000, Scalars::biased, Points::mixed});
  return cases;
}

TEST_P(Group, EachMultiscalarMethodAgreesWithDoubleAndAdd) {
  Random random(2);
  if (GetParam() == Pass::ifma256) GTEST_SKIP() << "A narrow back end sums nothing.";
  const size_t emulated_lanes = GetParam() == Pass::emulated4 ? 4 : GetParam() == Pass::emulated8 ? 8 : 0;
  for (const TestedGroup& group : tested_groups()) {
    const ModelCurve curve = group.model();
    const KnownPoints known(curve);
    for (const MsmCase& each : msm_cases(is_tiny(curve), is_slow())) {
      std::vector<AnyTerm> terms;
      BigInt logarithm = 0;
      for (size_t i = 0; i < each.count; ++i) {
        const BigInt scalar = draw_scalar(random, each.scalars, i, group.scalar_bits, curve.order);
        const KnownPoints::Known point = draw_point(random, each.points, i, known);
        terms.push_back({to_any(point.point), to_fixed<7>(scalar)});
        logarithm += scalar * point.logarithm;
      }
      const ModelPoint expected = known.at(logarithm).point;
      for (const MsmMethod method :
           {MsmMethod::automatic, MsmMethod::straus, MsmMethod::bos_coster, MsmMethod::pippenger}) {
        AnyPoint sum{};
        ASSERT_EQ(group.multiscalar(sum, method, terms, target_of(GetParam()), emulated_lanes),
                  Reason::valid);
        ASSERT_EQ(to_model(sum), expected)
            << group.name << ", method " << static_cast<int>(method) << ", " << each.count
            << " terms, scalars " << static_cast<int>(each.scalars) << ", points "
            << static_cast<int>(each.points);
      }
    }
  }
}

HALFSCALAR_TEST_EACH_PASS(Group);

TEST(Multiscalar, RefusesWhatItCannotSum) {
  for (const TestedGroup& group : tested_groups()) {
    SCOPED_TRACE(group.name);
    const ModelCurve curve = group.model();
    const auto reason = [&](const ModelPoint& u, Target target = Target::automatic) {
      const std::vector<AnyTerm> terms = {{to_any(curve.base), {{1}}}, {to_any(u), {}}};
      AnyPoint sum{};
      const Reason result = group.multiscalar(sum, MsmMethod::automatic, terms, target, 0);
      EXPECT_EQ(to_model(sum), result == Reason::valid ? curve.base : ModelPoint{});
      return result;
    };
    EXPECT_EQ(reason({curve.base.x, curve.base.y + 1, false}), Reason::point_off_curve);
    EXPECT_EQ(reason({curve.p, 1, false}), Reason::point_off_curve);
    EXPECT_EQ(reason({curve.p, curve.p, true}), Reason::valid);
    EXPECT_EQ(reason(curve.base, static_cast<Target>(9)), Reason::unsupported_target);
  }
}

std::vector<Signed<4>> scalars_to_recode() {
  Random random(3);
  std::vector<Signed<4>> scalars = {{{}, false}, {to_fixed<4>(-1), false}, {to_fixed<4>(-1), true}};
  for (int bits = 1; bits <= 256; ++bits) {
    scalars.push_back({to_fixed<4>(big_power_of_two(bits - 1)), bits % 2 == 0});
    scalars.push_back({to_fixed<4>(biased_big(random, bits) | 1), bits % 2 != 0});
    scalars.push_back({to_fixed<4>(uniform_below(random, big_power_of_two(bits)) | 1), bits % 3 == 0});
  }
  return scalars;
}

/// From a later start the digits sum to the scalar's upper part, rounded to the nearest.
TEST(Digits, FixedWindowsAreShortAndSumToTheScalar) {
  namespace one_lane = detail::portable;
  for (const Signed<4>& scalar : scalars_to_recode()) {
    for (const int start : {0, 130}) {
      one_lane::LaneScalars<4, 1> digits;
      digits.set(0, scalar, start);
      ASSERT_EQ(digits.negative() != 0, scalar.negative);
      for (int width = 1; width <= 14; width += sanitized ? 13 : 1) {
        BigInt sum = 0;
        // A comb's last tooth may reach far past the scalar.
        for (int at = one_lane::top_window(400, width); at >= 0; at -= width) {
          std::uint64_t magnitude = 0;
          const bool negative =
              one_lane::booth_digits(magnitude, digits.windows<std::uint64_t>(at, 0), width) != 0;
          ASSERT_LE(magnitude, 1U << (width - 1));
          sum = sum * (1 << width) + (negative ? -1 : 1) * static_cast<int>(magnitude);
        }
        ASSERT_EQ(sum, ((2 * to_big(scalar.magnitude) >> start) + 1) / 2) << "width " << width;
      }
    }
  }
}

TEST(Digits, SlidingWindowsAreOddAndSparseAndSumToTheScalar) {
  for (const Signed<4>& scalar : scalars_to_recode()) {
    for (int width = 4; width <= 15; ++width) {
      BigInt sum = 0;
      int above = 256 + width;
      for (detail::SlidingWindows<4> digits(scalar, width); digits.top().position >= 0; digits.pop()) {
        const auto [position, digit] = digits.top();
        ASSERT_TRUE(digit % 2 != 0 && std::abs(digit) < 1 << (width - 1)) << digit;
        ASSERT_LE(position + width, above);
        above = position;
        sum += big_power_of_two(position) * digit;
      }
      ASSERT_EQ(sum, to_big(scalar)) << "width " << width;
    }
  }
}

}  // namespace
}  // namespace halfscalar::test
