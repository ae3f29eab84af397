// The terms of a random combination of equations, and how several tasks share their sum.
//
// The combination is sum z R + sum (z h) A - (sum z s) B, for independent z in [-2^127, 2^127).
//
// If each task took some of the terms, each would pay for the buckets of every window. So scalars are also
// cut into 64-bit digits, and column k lists the terms that have a digit k. The columns are laid end to end,
// and each task sums one stretch of that line. On Ed25519, R's scalar z has two digits and the others four:
//
//   | column 0: R, A, B | column 1: R, A, B | 2: A, B | 3: A, B |
//   |------ task 0 -----|------ task 1 -----|------ task 2 -----|
#pragma once

#include <halfscalar/verify/batch/signers.hpp>
#include <halfscalar/verify/halved_equation.hpp>

namespace HALFSCALAR_DETAIL {

/// A sum of products of a coefficient and a scalar, which is reduced only at the end.
template <class Curve, size_t CoefficientLimbs>
struct Accumulator {
  using C = CurveTraits<Curve>;
  static constexpr size_t limbs = CoefficientLimbs + C::scalar_limbs + 1;
  FixedInt<limbs> sum;

  /// Requires: scalar <= order.
  template <size_t N>
  HALFSCALAR_NOINLINE void add(const Signed<N>& coefficient, const typename C::Scalar& scalar) noexcept {
    const typename C::Scalar opposite = C::order - scalar;
    const typename C::Scalar* const either[2] = {&scalar, &opposite};  // The sign is a coin flip: no branch.
    sum = multiply_low<limbs>(coefficient.magnitude, *either[static_cast<size_t>(coefficient.negative)], sum);
  }

  HALFSCALAR_INLINE typename C::Scalar value() const noexcept { return C::Scalars::reduce(sum); }
};

/// z is the random bits in two's complement.
HALFSCALAR_INLINE Signed<2> coefficient_of(const FixedInt<2>& random) noexcept {
  const u64 sign = shift_signed(random.limbs[1], 63);
  return {negated_if(random, sign), sign != 0};
}

/// `beside_carriers` leaves out sum z (R + (h mod cofactor) A), which the torsion test provides.
enum class Terms : bool { all, beside_carriers };

/// Writes z R for each of n positions (if `all`), (sum z h) A for each key, and -(sum z s) B: at most 2n + 1.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE TermRun<Curve> write_terms(MsmTerm<Curve>* const out, const Chunk<E>& chunk, Range range,
                                               Terms which) noexcept {
  using C = CurveTraits<Curve>;
  const size_t short_count = which == Terms::all ? range.size() : 0;
  MsmTerm<Curve>* long_term = out + short_count;
  Accumulator<Curve, 2> s_sum{};
  for (Range run{0, range.first}; run.end < range.end;) {
    run = run_of_key(chunk, run.end, range.end);
    Accumulator<Curve, 2> key_sum{};
    const AffineRow<Curve>* key = nullptr;
    for (size_t position = run.first; position < run.end; ++position) {
      if (!chunk.takes_part(position)) {
        if (which == Terms::all) out[position - range.first] = {&neutral_row<Curve>, {}};
        continue;
      }
      const Entry<E>& entry = chunk.visit(position);
      const Signed<2> z = coefficient_of(chunk.random[position]);
      typename C::Scalar h = entry.claim.h;
      if (which == Terms::all) {
        out[position - range.first] = {entry.r_row, {resize<C::scalar_limbs>(z.magnitude), z.negative}};
      } else {
        h.limbs[0] &= 0 - C::cofactor;
      }
      key = entry.key_row;
      key_sum.add(z, h);
      s_sum.add(z, entry.claim.s);
    }
    if (key != nullptr) *long_term++ = {key, least_scalar<Curve>(key_sum.value(), false)};
  }
  *long_term++ = {&base_row<Curve>, least_scalar<Curve>(s_sum.value(), true)};
  return {out, short_count, static_cast<size_t>(long_term - out)};
}

/// Digit k of x in base 2^64, for a number of `words` words. Each digit but the last lies in [-2^63, 2^63],
/// so that with its sign it takes no more windows than 64 bits do.
template <size_t L>
HALFSCALAR_INLINE Signed<L> word_digit(const Signed<L>& x, size_t k, size_t words) noexcept {
  const u64 word = x.magnitude.limbs[k], carry = k == 0 ? 0 : x.magnitude.limbs[k - 1] >> 63;
  const u64 borrows = k + 1 == words ? 0 : shift_signed(word, 63);
  Signed<L> digit{{{((word + carry) ^ borrows) - borrows}}, x.negative != (borrows != 0)};
  digit.magnitude.limbs[1] = borrows == 0 && word + carry < word ? 1 : 0;
  return digit;
}

/// The line of columns, for the terms of several runs.
template <class Curve>
class Columns {
 public:
  static constexpr size_t count = CurveTraits<Curve>::scalar_limbs, short_words = coefficient_bits / 64;

  /// A task whose stretch enters a second column pays for a second set of buckets, which costs as much as
  /// `gap` terms. So the line has that gap before each later column, and equal stretches take equal time.
  Columns(const TermRun<Curve>* runs, size_t run_count, size_t gap) noexcept : runs_(runs), gap_(gap) {
    for (size_t i = 0; i < run_count; ++i) {
      all_terms_ += runs[i].count;
      long_terms_ += runs[i].count - runs[i].short_count;
    }
  }

  /// Which of a column's terms are this task's.
  Range stretch(size_t column, size_t task, size_t tasks) const noexcept {
    const Range own = share_of({0, start(count) - gap_}, task, tasks, 1);
    const auto within = [&](size_t place) {
      return min_of(max_of(place, start(column)) - start(column), height(column));
    };
    return {within(own.first), within(own.end)};
  }

  /// Writes those terms of the column, each with its one digit as its scalar.
  HALFSCALAR_NOINLINE void copy(MsmTerm<Curve>* out, size_t column, Range wanted) const noexcept {
    size_t passed = 0;
    for (const TermRun<Curve>* run = runs_; passed < wanted.end; ++run) {
      const size_t first = column < short_words ? 0 : run->short_count, here = run->count - first;
      for (size_t i = max_of(wanted.first, passed); i < min_of(wanted.end, passed + here); ++i) {
        const size_t place = first + i - passed;
        const MsmTerm<Curve>& term = run->terms[place];
        *out++ = {term.point,
                  word_digit(term.scalar, column, place < run->short_count ? short_words : count)};
      }
      passed += here;
    }
  }

 private:
  size_t height(size_t column) const noexcept { return column < short_words ? all_terms_ : long_terms_; }
  size_t start(size_t column) const noexcept {
    const size_t full = min_of(column, short_words);
    return full * all_terms_ + (column - full) * long_terms_ + column * gap_;
  }

  const TermRun<Curve>* runs_;
  size_t gap_, all_terms_ = 0, long_terms_ = 0;
};

}  // namespace HALFSCALAR_DETAIL
