// Halves one value in each lane, by Lehmer's method.
//
// Lanes have no integer division, so the quotients come from doubles. They need not be exact: any integer
// quotients keep the rows a basis, and the matrix is applied to the rows in integers. A lane that does not
// end with a short row goes to the scalar code.
#ifndef HALFSCALAR_HALVE_LANES_KERNEL
#define HALFSCALAR_HALVE_LANES_KERNEL

#include <halfscalar/halve/lane_digits.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// One vector of halvings.
template <auto M, class Word>
class LaneHalving {
 public:
  static constexpr size_t lanes = lanes_of<Word>;
  using Rows = LaneRows<M, lanes>;

  HALFSCALAR_INLINE void load(const IntFor<M>* v) noexcept {
    LaneDigits<r_digits, lanes> values;
    for (size_t j = 0; j < lanes; ++j) values.set(j, reduced<M>(v[j]));
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < r_digits; ++i) {
      r_[0][i] = Word{} + lane_digit(M, i);
      r_[1][i] = load_lanes<Word>(values.digit[i]);
    }
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < t_digits; ++i) t_[0][i] = t_[1][i] = Word{};
    t_[1][0] = Word{} + 1;
  }

  /// Runs until every lane has a short remainder or has stalled on a very large quotient. Each step waits
  /// for the one before, so two groups side by side take little longer than one.
  template <size_t Groups>
  HALFSCALAR_INLINE static void run(LaneHalving (&groups)[Groups]) noexcept {
    for (int round = 0;; ++round) {
      Round rounds[Groups];
      Mask active = 0;
      HALFSCALAR_UNROLL
      for (size_t g = 0; g < Groups; ++g) active |= groups[g].begin_round(rounds[g]);
      if (active == 0 || round == max_rounds) return;
      HALFSCALAR_NO_UNROLL
      for (int pair = 0; pair < step_pairs && active != 0; ++pair) {
        active = 0;
        HALFSCALAR_UNROLL
        for (size_t g = 0; g < Groups; ++g) active |= step_pair(rounds[g]);
      }
      HALFSCALAR_UNROLL
      for (size_t g = 0; g < Groups; ++g) groups[g].end_round(rounds[g]);
    }
  }

  /// Stores the shorter and the longer row of every lane.
  HALFSCALAR_INLINE void store(Rows& shorter, Rows& longer) const noexcept {
    store_sorted(shorter.r, longer.r, r_);
    store_sorted(shorter.t, longer.t, t_);
  }

 private:
  using Problem = HalvingProblem<M>;
  using Lanes = MaskOf<Word>;
  using Reals = decltype(reals_of(Word{}));

  static constexpr size_t r_digits = Rows::r_digits, t_digits = Rows::t_digits;
  static constexpr Mask every_lane = first_lanes(lanes);

  /// A round removes this many of a double's 53 bits. Its errors grow by as many, and its matrix entries
  /// have at most two more.
  static constexpr int round_bits = 25;
  /// Enough for most lanes to reach the floor. The others catch up in the next round.
  static constexpr int step_pairs = 5;
  /// Twice what typical values take.
  static constexpr int max_rounds = 2 * ceil_div(Problem::bits - Problem::stop, round_bits) + 2;

  /// Estimates leave out the digits far below the stop length, which also keeps 2^1024 in range.
  static constexpr size_t first_estimated_digit =
      static_cast<size_t>(max_of(0, Problem::stop - 53) / lane_digit_bits);
  static constexpr int estimate_shift = static_cast<int>(first_estimated_digit) * lane_digit_bits;
  /// The margin exceeds the error of an estimate, so a remainder that looks short is short.
  static constexpr double short_limit = two_to_the<Problem::stop - estimate_shift> * (1 - 0x1p-30);

  /// About x * r_[0] + y * r_[1], over 2^estimate_shift.
  struct Estimate {
    Reals value, x, y;
  };

  struct Round {
    Estimate a, b;
    Reals floor;
    Lanes active;  // The lanes in which a and b are at least the floor.
  };

  HALFSCALAR_INLINE static Reals all(double x) noexcept {
    Reals reals;
    fill_lanes(reals, x);
    return reals;
  }

  /// From the top down, so that the leading digits of a negative number cancel exactly.
  HALFSCALAR_INLINE static Reals estimate(const Word (&digits)[r_digits]) noexcept {
    Reals value = to_reals(digits[r_digits - 1]);
    HALFSCALAR_UNROLL
    for (size_t i = r_digits - 1; i > first_estimated_digit; --i) {
      value = add_product(to_reals(digits[i - 1]), value, all(two_to_the<lane_digit_bits>));
    }
    return value;
  }

  HALFSCALAR_INLINE Mask begin_round(Round& round) noexcept {
    const Reals a = estimate(r_[0]), b = estimate(r_[1]);
    const Reals floor =
        larger_size(all(short_limit), add_product(all(0), larger_size(a, b), all(two_to_the<-round_bits>)));
    const Lanes active = at_least_in_size(at_least_in_size(every_lane, a, floor), b, floor);
    round = {{a, all(1), all(0)}, {b, all(0), all(1)}, floor, active};
    second_is_shorter_ = at_least_in_size(every_lane, a, b);
    return active;
  }

  /// a -= round(a / b) * b in the active lanes. Returns those in which a is still at least the floor.
  /// What the rough quotient misses of a large one, a later step removes.
  HALFSCALAR_INLINE static Lanes step(Estimate& a, const Estimate& b, const Lanes& active,
                                      const Reals& floor) noexcept {
    const Reals q = rough_quotient(active, a.value, b.value);
    a = {subtract_product(a.value, q, b.value), subtract_product(a.x, q, b.x), subtract_product(a.y, q, b.y)};
    return at_least_in_size(active, a.value, floor);
  }

  HALFSCALAR_INLINE static Mask step_pair(Round& round) noexcept {
    round.active = step(round.a, round.b, round.active, round.floor);
    round.active = step(round.b, round.a, round.active, round.floor);
    return round.active;
  }

  HALFSCALAR_INLINE void end_round(const Round& round) noexcept {
    const Word matrix[2][2] = {{to_integers(round.a.x), to_integers(round.a.y)},
                               {to_integers(round.b.x), to_integers(round.b.y)}};
    transform(matrix, r_);
    transform(matrix, t_);
  }

  template <size_t N>
  HALFSCALAR_INLINE static void transform(const Word (&matrix)[2][2], Word (&n)[2][N]) noexcept {
    Word carry[2] = {};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < N; ++i) {
      const Word a = n[0][i], b = n[1][i];
      HALFSCALAR_UNROLL
      for (size_t k = 0; k < 2; ++k) {
        const Word sum = signed_product32(matrix[k][0], a) + signed_product32(matrix[k][1], b) + carry[k];
        n[k][i] = i + 1 < N ? sum & low_mask(lane_digit_bits) : sum;
        carry[k] = shift_signed(sum, lane_digit_bits);
      }
    }
  }

  template <size_t N>
  HALFSCALAR_INLINE void store_sorted(LaneDigits<N, lanes>& shorter, LaneDigits<N, lanes>& longer,
                                      const Word (&n)[2][N]) const noexcept {
    for (size_t i = 0; i < N; ++i) {
      store_lanes(shorter.digit[i], select(second_is_shorter_, n[1][i], n[0][i]));
      store_lanes(longer.digit[i], select(second_is_shorter_, n[0][i], n[1][i]));
    }
  }

  Word r_[2][r_digits], t_[2][t_digits];  // The two rows, in the digits of LaneDigits.
  Mask second_is_shorter_;
};

/// Halves Groups * lanes_of<Vector> values with the guarantees of LehmerHalver's halve, or of its halve_odd
/// if OddTau is set. The fractions may differ from those of the scalar code.
template <auto M, bool OddTau, size_t Groups = 1, class Word = Vector>
HALFSCALAR_NOINLINE void halve_lanes(const IntFor<M>* v, Fraction<limbs_of<M>>* out) noexcept {
  if constexpr (lanes_of<Word> == 1) {
    for (size_t g = 0; g < Groups; ++g) out[g] = halve_one<M, OddTau>(v[g]);
  } else {
    LaneHalving<M, Word> groups[Groups];
    for (size_t g = 0; g < Groups; ++g) groups[g].load(v + lanes_of<Word> * g);
    LaneHalving<M, Word>::run(groups);
    for (size_t g = 0; g < Groups; ++g) {
      LaneRows<M, lanes_of<Word>> shorter, longer;
      groups[g].store(shorter, longer);
      finish_lanes<M, OddTau>(shorter, longer, v + lanes_of<Word> * g, out + lanes_of<Word> * g);
    }
  }
}

/// Any number of values: two vectors at a time, then one, and the rest singly.
template <auto M>
void halve_span(Scope& /*scope*/, const IntFor<M>* v, Fraction<limbs_of<M>>* out, size_t count) noexcept {
  size_t done = 0;
  if constexpr (vector_lanes > 1) {
    for (; count - done >= 2 * vector_lanes; done += 2 * vector_lanes)
      halve_lanes<M, false, 2>(v + done, out + done);
    for (; count - done >= vector_lanes; done += vector_lanes) halve_lanes<M, false>(v + done, out + done);
  }
  for (; done < count; ++done) out[done] = halve_one<M, false>(v[done]);
}

}  // namespace HALFSCALAR_KERNELS

#endif
