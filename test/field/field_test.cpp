// Fields against Boost.Multiprecision, with limbs at the extremes that their types allow.
#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <vector>

#include <halfscalar/field/addition_chain.hpp>
#include <halfscalar/field/split/montgomery_fold.kernel.hpp>

#include "field/fields.hpp"
#include "support/model_curve.hpp"
#include "support/pass_test.hpp"

namespace halfscalar::test {
namespace {

using detail::Bound, detail::has_lane, detail::i64, detail::u64, std::size_t;

constexpr int rounds = sanitized ? 12 : 64;

/// One field on one target, with the values that its operands stand for.
class Bench {
 public:
  explicit Bench(void (*describe)(FieldProbe&)) {
    describe(field);
    p = to_big(field.p);
    scale_ = field.montgomery ? big_power_of_two(field.radix * static_cast<int>(field.limbs)) % p : 1;
    unscale_ = big_inverse(scale_, p);
  }

  /// In the first two rounds every limb is at one end of its range.
  void draw(Bound bound, int round) {
    io.mask = static_cast<unsigned>(random()) & detail::first_lanes(field.lanes);
    for (size_t j = 0; j < field.lanes; ++j) {
      x[j] = draw_lane(io.x, j, bound, round);
      y[j] = draw_lane(io.y, j, bound, round);
    }
  }

  void set(RawElement& raw, size_t lane, const BigInt& value) const { cut(raw, lane, value * scale_ % p); }

  /// The member of the field that a result stands for. The result must obey the bound in its type.
  BigInt result(size_t index, size_t lane) const {
    const RawElement& raw = io.results[index];
    for (size_t i = 0; !saturated() && i < field.limbs; ++i) {
      const u64 limb = raw.limb[i][lane];
      const bool may_be_negative = field.montgomery && raw.bound.limb > field.factor.limb;
      EXPECT_LE(may_be_negative ? std::min(limb, 0 - limb) : limb, raw.bound.limb) << "result " << index;
    }
    const BigInt sum = join(raw, lane);
    EXPECT_TRUE(!field.montgomery || saturated() || (sum >= 0 && sum <= p * raw.bound.multiple))
        << "result " << index;
    return sum * unscale_ % p;
  }

  void expect_results(size_t lane, const std::vector<BigInt>& expected) const {
    for (size_t k = 0; k < expected.size(); ++k) {
      EXPECT_EQ(result(k, lane), big_mod(expected[k], p)) << "result " << k << ", lane " << lane;
    }
  }

  /// Its order is the power of two in p - 1.
  const BigInt& root_of_unity() {
    for (BigInt candidate = 2; root_of_unity_ == 0; ++candidate) {
      if (!is_square(candidate, p)) root_of_unity_ = big_power(candidate, p >> lsb(p - 1), p);
    }
    return root_of_unity_;
  }

  FieldProbe field{};
  FieldIo io{};
  BigInt p;
  std::array<BigInt, 8> x, y;
  Random random{7};

 private:
  bool saturated() const { return field.radix == 64; }

  BigInt join(const RawElement& raw, size_t lane) const {
    BigInt sum = 0;
    for (size_t i = field.limbs; i-- > 0;) {
      const u64 limb = raw.limb[i][lane];
      sum = saturated() ? sum << 64 | limb : sum * (u64{1} << field.radix) + static_cast<i64>(limb);
    }
    return sum;
  }

  void cut(RawElement& raw, size_t lane, BigInt sum) const {
    for (size_t i = 0; i < field.limbs; ++i, sum >>= field.radix) {
      raw.limb[i][lane] = static_cast<u64>(sum & ~u64{0} >> (64 - field.radix));
    }
  }

  u64 draw_up_to(u64 most, int round) {
    if (round < 2) return round == 0 ? most : 0;
    if (random() % 3 == 0) return most - random() % 2;
    return biased_limb(random) % (most + 1);
  }

  BigInt draw_lane(RawElement& raw, size_t lane, Bound bound, int round) {
    const BigInt near_zero = static_cast<int>(random() % 5) - 2;
    if (field.montgomery && !saturated()) {
      const BigInt most = p * bound.multiple;
      const BigInt sum = round < 2        ? most * (1 - round)
                         : round % 4 == 0 ? p * draw_up_to(bound.multiple, round) + near_zero
                         : round % 4 == 1 ? most - biased_big(random, big_length(most) - 1)
                                          : biased_big(random, big_length(most));
      cut(raw, lane, big_mod(sum, most + 1));
      // Uncarried limbs borrow from their neighbours, in either direction.
      const u64 room = bound.limb >> field.radix;
      for (size_t i = 1; room > 4 && i < field.limbs; ++i) {
        const u64 size = draw_up_to(room - 3, round), moved = random() % 2 == 0 ? size : 0 - size;
        raw.limb[i - 1][lane] += moved << field.radix;
        raw.limb[i][lane] -= moved;
      }
    } else if (saturated()) {  // The rare carries need results near a multiple of p or of 2^256.
      const BigInt top = big_power_of_two(256), offset = biased_big(random, round % 3 == 0 ? 6 : 40);
      const BigInt near = p * (random() % 3) + (random() % 2 == 0 ? offset : -offset);
      cut(raw, lane,
          round < 2           ? (top - 1) * (1 - round)
          : random() % 2 == 0 ? big_mod(near, top)
                              : biased_big(random, 256));
    } else if (round % 4 == 3) {
      cut(raw, lane, (p + near_zero) % big_power_of_two(big_length(p)));
    } else {
      for (size_t i = 0; i < field.limbs; ++i) raw.limb[i][lane] = draw_up_to(bound.limb, round);
    }
    return join(raw, lane) * unscale_ % p;
  }

  BigInt scale_, unscale_, root_of_unity_;
};

class Field : public PassTest {
 protected:
  /// For a check that takes a whole exponentiation.
  static int slow_rounds() { return sanitized || is_emulated(GetParam()) ? 1 : 4; }

  static void for_each_field(void (*check)(Bench&, int round), int count = rounds) {
    for (const TestedField& tested : tested_fields()) {
      Bench bench(of_this_pass(tested.describe));
      const int scale = bench.field.radix == 64 ? 32 : bench.field.lanes == 1 ? 3 : 1;
      for (int round = 0; round < count * scale && !HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << tested.name << ", round " << round);
        check(bench, round);
      }
    }
  }
};

TEST_P(Field, ChoosesItsFoldFromThePrime) {
  for (const TestedField& tested : tested_fields()) {
    EXPECT_EQ(Bench(of_this_pass(tested.describe)).field.montgomery, tested.montgomery) << tested.name;
  }
}

TEST_P(Field, MultipliesAndSquaresOnBothSchedules) {
  for_each_field([](Bench& b, int round) {
    b.draw(b.field.factor, round);
    b.field.run(FieldOp::products, b.io);
    for (size_t j = 0; j < b.field.lanes; ++j) {
      b.expect_results(j, {b.x[j] * b.y[j], b.x[j] * b.x[j], b.x[j] * b.y[j], b.x[j] * b.x[j],
                           (b.x[j] + b.y[j]) * b.y[j]});
    }
  });
}

TEST_P(Field, ComputesWithUncarriedSums) {
  for_each_field([](Bench& b, int round) {
    b.draw(b.field.summand, round);
    b.field.run(FieldOp::formulas, b.io);
    for (size_t j = 0; j < b.field.lanes; ++j) {
      const BigInt &x = b.x[j], &y = b.y[j];
      const bool set = has_lane(b.io.mask, j);
      std::vector<BigInt> expected = {x + y, x - y, set ? -x : x, set ? x : y, x * y, x * x, x};
      for (const WidestInt& constant : b.field.constants) expected.push_back(x * to_big(constant));
      b.expect_results(j, expected);
    }
  });
}

TEST_P(Field, CarriesTheLargestLimbs) {
  for_each_field([](Bench& b, int round) {
    b.draw(b.field.uncarried, round);
    b.field.run(FieldOp::carry, b.io);
    for (size_t j = 0; j < b.field.lanes; ++j) b.expect_results(j, {b.x[j]});
  });
}

TEST_P(Field, ConvertsToIntegersAndBack) {
  for_each_field([](Bench& b, int round) {
    b.draw(b.field.stored, round);
    b.field.run(FieldOp::canonical, b.io);
    b.io.x = {};
    b.field.run(FieldOp::from_integers, b.io);
    for (size_t j = 0; j < b.field.lanes; ++j) {
      EXPECT_EQ(to_big(b.io.integers[j]), b.x[j]);
      EXPECT_EQ(has_lane(b.io.masks[0], j), b.x[j] == 0);
      EXPECT_TRUE(b.x[j] != 0 || has_lane(b.io.mask, j)) << "may_be_zero";
      EXPECT_EQ(has_lane(b.io.masks[1], j), b.x[j] % 2 == 1);
      b.expect_results(j, {b.x[j]});
    }
  });
}

TEST_P(Field, ReadsTheRowsOfScalarAndVectorTargets) {
  for (const TestedField& tested : tested_fields()) {
    SCOPED_TRACE(tested.name);
    Bench own(of_this_pass(tested.describe));
    for (const Pass pass : {Pass::portable, Pass::emulated4}) {
      Bench other(tested.describe[static_cast<size_t>(pass)]);
      for (int round = 0; round < rounds / 2 && !HasFailure(); ++round) {
        Bench &writer = round % 2 == 0 ? own : other, &reader = round % 2 == 0 ? other : own;
        writer.draw(writer.field.stored, round / 2);
        writer.field.run(FieldOp::to_rows, writer.io);
        std::memcpy(reader.io.rows, writer.io.rows, sizeof reader.io.rows);
        reader.field.run(FieldOp::from_rows, reader.io);
        for (size_t j = 0; j < std::min(own.field.lanes, other.field.lanes); ++j) {
          reader.expect_results(j, {writer.x[j], writer.y[j]});
        }
      }
    }
  }
}

TEST_P(Field, SquaresOnPackedLimbs) {
  for_each_field([](Bench& b, int round) {
    if (b.p == big_power_of_two(255) - 19) {
      EXPECT_EQ(b.field.packs, b.field.lanes > 1 && !is_fused(GetParam()));
    }
    if (!b.field.packs) return;
    b.draw(b.field.stored, round);
    for (const int count : {0, 1, 2, 9}) {
      b.io.mask = static_cast<unsigned>(count);
      b.field.run(FieldOp::packed_squares, b.io);
      const BigInt exponent = big_power_of_two(count);
      for (size_t j = 0; j < b.field.lanes; ++j)
        b.expect_results(j, {big_power(b.x[j], exponent, b.p), big_power(b.y[j], exponent, b.p)});
    }
  });
}

TEST_P(Field, RaisesToAFixedPower) {
  const auto check = [](Bench& b, int round) {
    b.draw(b.field.stored, round + 2);
    b.field.run(FieldOp::invert, b.io);
    for (size_t j = 0; j < b.field.lanes; ++j) {
      b.expect_results(j, {big_inverse(b.x[j], b.p), big_inverse(b.y[j], b.p)});
    }
  };
  for_each_field(check, slow_rounds());
}

TEST_P(Field, FindsASquareRootExactlyWhenThereIsOne) {
  const auto check = [](Bench& b, int round) {
    const BigInt& root_of_unity = b.root_of_unity();
    const int twos = static_cast<int>(lsb(b.p - 1));

    b.draw(b.field.stored, round + 2);
    unsigned squares = 0;
    for (size_t j = 0; j < b.field.lanes; ++j) {
      // Some ratios are roots of unity whose logarithms have runs of equal digits, and some are 0.
      const BigInt logarithm = biased_big(b.random, twos) >> b.random() % 2 << b.random() % 2;
      const BigInt root = b.random() % 2 == 0 ? 1 : b.x[j];
      const BigInt ratio = b.random() % 8 == 0 ? 0 : root * root * big_power(root_of_unity, logarithm, b.p);
      if (b.y[j] == 0) b.set(b.io.y, j, b.y[j] = 1);
      b.set(b.io.x, j, b.x[j] = ratio * b.y[j] % b.p);
      squares |= detail::lane_if(ratio == 0 || logarithm % 2 == 0, j);
    }
    b.field.run(FieldOp::square_roots, b.io);
    EXPECT_EQ(b.io.masks[0], squares);
    EXPECT_EQ(b.io.masks[1], squares);
    for (size_t j = 0; j < b.field.lanes; ++j) {
      if (!has_lane(squares, j)) continue;
      EXPECT_EQ(b.result(0, j) * b.result(0, j) * b.y[j] % b.p, b.x[j]);
      EXPECT_EQ(b.result(1, j) * b.result(1, j) % b.p, b.x[j] * b.y[j] % b.p);
    }
  };
  for_each_field(check, slow_rounds());
}

HALFSCALAR_TEST_EACH_PASS(Field);

#ifndef HALFSCALAR_NO_INT128
TEST(TestedFields, HaveEveryLimbCountOfBothFolds) {
  std::set<size_t> counts[2];
  for (const TestedField& tested : tested_fields()) {
    const FieldProbe field = Bench(tested.describe[static_cast<size_t>(Pass::emulated4)]).field;
    counts[field.montgomery ? 1 : 0].insert(field.limbs);
  }
  const std::set<size_t> all = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
  EXPECT_EQ(counts[0], all);
  EXPECT_EQ(counts[1], all);
}
#endif

/// Runs the chain on exponents in place of powers, and returns its number of steps.
size_t expect_chain_reaches(const BigInt& exponent) {
  const auto chain = detail::find_addition_chain(to_fixed<9>(exponent));
  std::vector<BigInt> slots(chain.slot_count);
  slots.at(0) = 1;
  for (size_t i = 0; i < chain.length; ++i) {
    const auto step = chain.steps[i];
    EXPECT_NE(step.target, 0U);
    slots.at(step.target) = (slots.at(step.source) << step.squarings) +
                            (step.factor == chain.no_factor ? 0 : slots.at(step.factor));
  }
  EXPECT_EQ(slots.at(chain.result), exponent);
  return chain.length;
}

TEST(AdditionChain, ReachesItsExponent) {
  for (int small = 1; small < 1024; ++small) expect_chain_reaches(small);
  Random random(1);
  for (int bits = 1; bits <= 521 && !HasFailure(); ++bits) {
    const BigInt top = big_power_of_two(bits);
    for (const BigInt& exponent :
         {top / 2, top - 1, top / 3 + 1, biased_big(random, bits) | 1, uniform_below(random, top - 1) + 1}) {
      EXPECT_LE(expect_chain_reaches(exponent), static_cast<size_t>(10 + bits / 4)) << exponent;
    }
  }
}

TEST(AdditionChain, IsShortForLongRunsOfOnes) {
  EXPECT_LE(expect_chain_reaches(big_power_of_two(252) - 3), 11U);
  EXPECT_LE(expect_chain_reaches(big_power_of_two(446) - big_power_of_two(222) - 1), 15U);
  for (unsigned ones = 1; ones <= 521; ++ones) {
    const auto by_binary_method = static_cast<int>(std::bit_width(ones)) + std::popcount(ones) - 2;
    EXPECT_LE(expect_chain_reaches(big_power_of_two(static_cast<int>(ones)) - 1),
              static_cast<size_t>(by_binary_method))
        << ones;
  }
}

TEST(Interval, ReportsEachKindOfOverflowAndNoSooner) {
  using detail::Interval, detail::limb_cap;
  const auto up_to = [](u64 most) { return Interval{most, false}; };
  const auto expect_limit = [&](const char* what, u64 limit, auto step) {
    EXPECT_FALSE(step(up_to(limit)).overflowed) << what;
    EXPECT_TRUE(step(up_to(limit + 1)).overflowed) << what;
    EXPECT_TRUE(step(Interval{0, true}).overflowed) << what << " forgot an earlier overflow";
  };
  constexpr u64 factor = detail::low_mask(52);
  expect_limit("sum", limb_cap - 5, [](Interval x) { return x + 5; });
  expect_limit("times", limb_cap / 19, [](Interval x) { return times(x, 19); });
  expect_limit("wrapping times", 0, [](Interval x) { return times(x << 2, u64{1} << 62); });
  expect_limit("shift", limb_cap >> 9, [](Interval x) { return ((x << 9) >> 20) & 7; });
  expect_limit("low half", factor, [&](Interval x) { return add_low_product(up_to(0), x, up_to(1)); });
  expect_limit("high half", factor, [&](Interval x) { return add_high_product(up_to(0), up_to(1), x); });
  expect_limit("accumulator", limb_cap - factor,
               [&](Interval x) { return add_low_product(x, up_to(factor), up_to(2)); });
  expect_limit("small product", factor / 19, [&](Interval x) { return add_small_product(up_to(0), x, 19); });
  expect_limit("whole word", (~u64{0} - 7) / 608, [&](Interval x) {
    Interval carry = up_to(3);
    return add_product_with_carry(up_to(4), x, 608, carry) + carry;
  });
  expect_limit("wide shift", detail::low_mask(56),
               [&](Interval x) { return shift_down(multiply_wide(x, up_to(u64{1} << 60)), 52); });

  const auto huge = multiply_wide(up_to(limb_cap), up_to(limb_cap)), twice = huge + huge;
  EXPECT_FALSE(low_bits(twice, 52).overflowed);
  EXPECT_TRUE(low_bits((twice + huge) + (twice + huge), 52).overflowed);
}

TEST(Interval, RefusesAProductOfOversizedFactors) {
  constexpr auto p = detail::power_of_two<4>(255) - FixedInt<4>{{19}};
  using Split = detail::Layout<p, detail::Multiplier::split>;
  using OneLane = detail::Layout<p, detail::Multiplier::int128>;
  EXPECT_LE(detail::product_bound<Split>(detail::low_mask(52)), detail::summand_cap);
  EXPECT_GT(detail::product_bound<Split>(u64{1} << 52), detail::limb_cap);
  EXPECT_LE(detail::product_bound<OneLane>(u64{1} << 54), detail::summand_cap);
  EXPECT_GT(detail::product_bound<OneLane>(u64{1} << 56), detail::limb_cap);
}

TEST(Interval, GivesTheBoundsInTheTableOfElementStates) {
  using detail::limb_bounds, detail::TableLayout;
  constexpr auto sparse = limb_bounds<TableLayout<detail::power_of_two<4>(255) - FixedInt<4>{{19}}>>;
  EXPECT_LT(sparse.carried, (u64{1} << 51) + (u64{1} << 17));
  EXPECT_EQ(sparse.factor, detail::low_mask(52));
  EXPECT_EQ(detail::word_length(sparse.product), 61);

  using P256 = TableLayout<FixedInt<4>{{~u64{0}, 0xffffffff, 0, 0xffffffff00000001}}>;
  EXPECT_EQ(limb_bounds<P256>.carried, detail::low_mask(52));
  EXPECT_EQ(limb_bounds<P256>.factor, detail::low_mask(52));
  EXPECT_EQ(detail::word_length(limb_bounds<P256>.product), 56);
  EXPECT_EQ(P256::room, 16U);
}

TEST(Interval, RefusesToPackAFieldWhoseFoldOverflows) {
  using detail::can_pack, detail::TableLayout;
  constexpr auto top = detail::power_of_two<4>(255);
  EXPECT_TRUE(can_pack<TableLayout<top - FixedInt<4>{{19}}>>());
  EXPECT_FALSE(can_pack<TableLayout<top - FixedInt<4>{{31}}>>());
}

}  // namespace
}  // namespace halfscalar::test
