// Straus's method: several products share one chain of doublings. From the top bit down, the sum is doubled,
// and each product adds the multiple of its point that its digit there names. On four terms it is the
// quadruple-scalar multiplication (QSM) of ElSheikh et al.
//
// A term is a scalar with a table. Its `position` is that of its highest digit not yet added, or -1, and
// `add_to` adds that digit and moves on.
#ifndef HALFSCALAR_MSM_STRAUS_KERNEL
#define HALFSCALAR_MSM_STRAUS_KERNEL

#include <halfscalar/integer/digits.hpp>
#include <halfscalar/msm/base_tables.hpp>
#include <halfscalar/msm/tables.kernel.hpp>
#include <halfscalar/msm/windows.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <Adder G, class... Terms>
HALFSCALAR_INLINE typename G::Point straus(Terms&... terms) noexcept {
  typename G::Point sum = G::identity();
  for (int done = -1;;) {
    int position = -1;
    ((position = max_of(position, terms.position())), ...);
    if constexpr (G::lanes == 1) {
      if (done > 0) double_point<G>(sum, done - max_of(position, 0));
    } else {  // Two points held by coordinates stay in registers throughout.
      if (done > 0) G::double_n(sum, done - max_of(position, 0));
    }
    if (position < 0) return sum;
    // The additions left at this position. The last skips T, unless it ends the whole sum.
    int waiting = ((terms.position() == position ? 1 : 0) + ...) + (position == 0 ? 1 : 0);
    ((terms.position() == position ? terms.add_to(sum, --waiting > 0 ? Next::addition : Next::doubling)
                                   : void()),
     ...);
    done = position;
  }
}

/// Fixed windows, with a scalar and a table in each lane. The scalar is cut every `spacing` bits into parts,
/// and part k has the multiples of 2^(k spacing) P. With width 4, spacing 12 and two parts:
///
///   bits of the scalar   23..20  19..16  15..12 | 11..8   7..4   3..0
///   position                8       4       0   |   8      4      0
///   multiples of               2^12 P (part 1)  |     P (part 0)
///
/// At each position a lane adds one digit of each of its parts: first_part, first_part + dealt, and so on.
/// Digits are signed (windows.kernel.hpp).
/// Requires: width divides spacing, and |scalar| < 2^(parts * spacing - 1).
template <class G, class Row>
class WindowTerm {
 public:
  using Scalar = typename G::C::SignedScalar;

  /// `dealt` is the number of lanes that share one scalar, each with its own first_part.
  HALFSCALAR_INLINE WindowTerm(const Row* neutral, const WindowTable& shape, int dealt = 1) noexcept
      : neutral_(neutral), shape_(shape), dealt_(dealt), position_(shape.spacing - shape.width) {}

  /// `table` points at part 0. A lane that is not set, or is past the last part, has only digits of 0.
  HALFSCALAR_INLINE void set(size_t lane, const Row* table, const Scalar& scalar,
                             int first_part = 0) noexcept {
    scalars_.set(lane, scalar, first_part * shape_.spacing);
    tables_[lane] = table;
    first_rows_[lane] = static_cast<size_t>(first_part) * multiples_of(shape_);
  }

  HALFSCALAR_INLINE int position() const noexcept { return position_; }

  HALFSCALAR_INLINE void add_to(typename G::Point& sum, Next next) noexcept {
    for (int part = 0; part < shape_.parts; part += dealt_) {
      const Row* rows[G::lanes];
      const Mask negative = look_up(rows, part);
      if constexpr (G::by_coordinates) {  // Such a sum is small enough to stay in registers.
        G::add(sum, G::load(rows), negative, next);
      } else {
        add_rows<G>(sum, rows, negative, part + dealt_ < shape_.parts ? Next::addition : next);
      }
    }
    position_ = max_of(position_ - shape_.width, -1);
  }

 private:
  /// rows[j] = |d| times the part's point, for lane j's digit d. Returns the lanes that subtract their row.
  HALFSCALAR_INLINE Mask look_up(const Row* (&rows)[G::lanes], int part) const noexcept {
    // Points held by coordinates keep the vector unit busy, so their digits are found in scalar words.
    using Word = std::conditional_t<G::by_coordinates, u64, Vector>;
    const u64 part_row = static_cast<size_t>(part) * multiples_of(shape_);
    u64 places[G::lanes];  // A row's number in its table, plus 1; or 0 for the neutral row.
    Mask negative = scalars_.negative();
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; j += lanes_of<Word>) {
      Word digit;
      const Word windows = scalars_.template windows<Word>(part * shape_.spacing + position_, j);
      negative ^= booth_digits(digit, windows, shape_.width) << j;
      store_lanes(places + j,
                  select(zero_lanes(digit), digit, load_lanes<Word>(first_rows_ + j) + part_row + digit));
    }
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      const Row* const either[2] = {neutral_, tables_[j]};  // A branch would often be mispredicted.
      const size_t in_table = places[j] != 0 ? 1 : 0;
      rows[j] = either[in_table] + (places[j] - in_table);
    }
    return negative;
  }

  LaneScalars<G::C::scalar_limbs, G::lanes> scalars_;
  alignas(G::lanes * sizeof(u64)) u64 first_rows_[G::lanes] = {};
  const Row* tables_[G::lanes] = {};
  const Row* neutral_;
  WindowTable shape_;
  int dealt_, position_;
};

/// scalars[j] times the point in lane j.
template <class G, size_t Count>
HALFSCALAR_INLINE WindowTerm<G, typename G::Row> window_term(
    const Multiples<G, Count>& multiples, const typename G::C::SignedScalar* scalars) noexcept {
  constexpr int width = word_length(Count);
  int bits = 0;
  for (size_t j = 0; j < G::lanes; ++j) bits = max_of(bits, bit_length(scalars[j].magnitude));
  WindowTerm<G, typename G::Row> term(&multiples.neutral,
                                      WindowTable{width, 1, top_window(bits, width) + width});
  for (size_t j = 0; j < G::lanes; ++j) term.set(j, multiples.of_lane(j), scalars[j]);
  return term;
}

/// scalars[j] times the base point.
template <class G, class Curve = typename G::Curve>
HALFSCALAR_INLINE WindowTerm<G, AffineRow<Curve>> base_window_term(
    const typename G::C::SignedScalar* scalars) noexcept {
  WindowTerm<G, AffineRow<Curve>> term(&neutral_row<Curve>, fixed_halves<Curve>);
  for (size_t j = 0; j < G::lanes; ++j)
    term.set(j, BaseHalves<Curve, fixed_halves<Curve>>::get(), scalars[j]);
  return term;
}

/// Sliding windows, for a group of one lane. Digit d is in row (|d| - 1) >> shift: the shift is 1 for a
/// table of odd multiples and 0 for one of all multiples.
template <class G, class Row>
struct SlidingTerm {
  SlidingWindows<G::C::scalar_limbs> digits;
  const Row* table;
  int shift;

  HALFSCALAR_INLINE int position() const noexcept { return digits.top().position; }

  HALFSCALAR_INLINE void add_to(typename G::Point& sum, Next next) noexcept {
    const int digit = digits.top().digit;
    const Row* const row = table + ((max_of(digit, -digit) - 1) >> shift);
    digits.pop();
    add_rows<G>(sum, &row, lane_if(digit < 0, 0), next);
  }
};

template <class G, size_t Count>
HALFSCALAR_INLINE SlidingTerm<G, typename G::Row> sliding_term(
    const Multiples<G, Count, true>& odd_multiples, const typename G::C::SignedScalar& scalar) noexcept {
  return {{scalar, word_length(Count) + 1}, odd_multiples.rows, 1};
}

/// Sliding windows if the multiples are odd, and otherwise fixed ones.
template <class G, size_t Count, bool Odd>
HALFSCALAR_INLINE auto table_term(const Multiples<G, Count, Odd>& multiples,
                                  const typename G::C::SignedScalar* scalars) noexcept {
  if constexpr (Odd) {
    return sliding_term(multiples, scalars[0]);
  } else {
    return window_term(multiples, scalars);
  }
}

/// Any number of terms of one type, as one term.
template <class G, class Term>
class TermList {
 public:
  HALFSCALAR_INLINE TermList(Term* terms, size_t count) noexcept : terms_(terms), count_(count) {
    for (size_t i = 0; i < count; ++i) position_ = max_of(position_, terms[i].position());
  }

  HALFSCALAR_INLINE int position() const noexcept { return position_; }

  HALFSCALAR_INLINE void add_to(typename G::Point& sum, Next /*next*/) noexcept {
    int highest_left = -1;
    for (size_t i = 0; i < count_; ++i) {
      if (terms_[i].position() == position_) terms_[i].add_to(sum, Next::addition);
      highest_left = max_of(highest_left, terms_[i].position());
    }
    position_ = highest_left;
  }

 private:
  Term* terms_;
  size_t count_;
  int position_ = -1;
};

}  // namespace HALFSCALAR_KERNELS

#endif
