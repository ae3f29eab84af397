// Straus's method: several products share one chain of doublings.
//
// A term is a scalar with a table. Its `position` is that of its highest digit not yet added, or -1, and
// `add_to` adds that digit and moves on.
#if defined(HALFSCALAR_MSM_STRAUS_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_MSM_STRAUS_KERNEL
#undef HALFSCALAR_MSM_STRAUS_KERNEL
#else
#define HALFSCALAR_MSM_STRAUS_KERNEL
#endif

#include <halfscalar/integer/digits.hpp>
#include <halfscalar/msm/tables.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class G, class... Terms>
HALFSCALAR_INLINE typename G::Point straus(Terms&... terms) noexcept {
  typename G::Point sum = G::identity();
  for (int done = -1;;) {
    int position = -1;
    ((position = max(position, terms.position())), ...);
    if (done > 0) G::double_n(sum, done - max(position, 0));
    if (position < 0) return sum;
    int waiting = ((terms.position() == position ? 1 : 0) + ...) + (position == 0 ? 1 : 0);
    ((terms.position() == position ? terms.add_to(sum, --waiting > 0 ? Next::addition : Next::doubling)
                                   : void()),
     ...);
    done = position;
  }
}

/// Fixed windows, with a scalar and a table of its own in each lane. A lane takes `steps` teeth of its comb.
template <class G, class Row>
struct WindowTerm {
  using Digits = FixedWindows<G::C::scalar_limbs>;

  struct Lane {
    const Row* table;
    const Digits* digits;
    int first_tooth;
  };

  Lane lane[G::lanes];
  const Row* neutral;
  int width, spacing, steps, teeth_per_step;
  int next_position;

  HALFSCALAR_INLINE int position() const noexcept { return next_position; }

  /// The rows for the digits at one step and position. Returns the lanes whose digit is negative.
  HALFSCALAR_INLINE Mask look_up(const Row* (&rows)[G::lanes], int step, int at) const noexcept {
    Mask negative = 0;
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      const int tooth = lane[j].first_tooth + step * teeth_per_step;
      const Digit digit = lane[j].digits->at(tooth * spacing + at, width);
      // Zero digits are common and random, so no branch. Past the last tooth every digit is zero.
      const u32 present = digit.magnitude != 0 ? 1 : 0;
      const Row* const either[2] = {
          neutral,
          lane[j].table + (((static_cast<u32>(tooth) << (width - 1)) + digit.magnitude - 1) & (0 - present))};
      rows[j] = either[present];
      negative |= digit.negative << j;
    }
    return negative;
  }

  HALFSCALAR_INLINE void add_to(typename G::Point& sum, Next next) noexcept {
    for (int step = 0; step < steps; ++step) {
      const Row* rows[G::lanes];
      const Mask negative = look_up(rows, step, next_position);
      if constexpr (G::lanes == 2) {  // A pair is small enough to stay in registers.
        G::add(sum, G::load(rows), negative, next);
      } else {
        add_rows<G>(sum, rows, negative, step + 1 < steps ? Next::addition : next);
      }
    }
    next_position = max(next_position - width, -1);
  }
};

/// digits[j] times the point in lane j, for scalars of at most `bits` bits.
template <class G, size_t Count>
HALFSCALAR_INLINE WindowTerm<G, typename G::Row> window_term(const Multiples<G, Count>& multiples,
                                                             const FixedWindows<G::C::scalar_limbs>* digits,
                                                             int bits) noexcept {
  constexpr int width = word_length(Count);
  WindowTerm<G, typename G::Row> term{{}, &multiples.neutral, width, 0, 1, 0, top_window(bits, width)};
  HALFSCALAR_UNROLL
  for (size_t j = 0; j < G::lanes; ++j) term.lane[j] = {multiples.rows[j], digits + j, 0};
  return term;
}

/// digits[j] times the point of the comb tables[j].
template <class G, class Curve = typename G::Curve>
HALFSCALAR_INLINE auto comb_term(const AffineRow<Curve>* const* tables, const Comb& comb,
                                 const FixedWindows<G::C::scalar_limbs>* digits) noexcept {
  WindowTerm<G, AffineRow<Curve>> term{{}, &neutral_row<Curve>,      comb.width, comb.spacing, comb.teeth,
                                       1,  comb.spacing - comb.width};
  for (size_t j = 0; j < G::lanes; ++j) term.lane[j] = {tables[j], digits + j, 0};
  return term;
}

/// One product, its teeth dealt out over the lanes, which are to be summed.
template <class G, class Curve = typename G::Curve>
HALFSCALAR_INLINE auto dealt_comb_term(const AffineRow<Curve>* table, const Comb& comb,
                                       const FixedWindows<G::C::scalar_limbs>& digits) noexcept {
  constexpr int lanes = G::lanes;
  WindowTerm<G, AffineRow<Curve>> term{
      {},    &neutral_row<Curve>,      comb.width, comb.spacing, ceil_div(comb.teeth, lanes),
      lanes, comb.spacing - comb.width};
  for (int j = 0; j < lanes; ++j) term.lane[j] = {table, &digits, j};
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
    const Row* const row = table + ((max(digit, -digit) - 1) >> shift);
    digits.pop();
    add_rows<G>(sum, &row, lane_if(digit < 0, 0), next);
  }
};

template <class G, size_t Count>
HALFSCALAR_INLINE SlidingTerm<G, typename G::Row> sliding_term(
    const Multiples<G, Count, true>& odd_multiples, const typename G::C::SignedScalar& scalar) noexcept {
  return {{scalar, word_length(Count) + 1}, odd_multiples.rows[0], 1};
}

/// Any number of terms of one type, as one term.
template <class G, class Term>
class TermList {
 public:
  HALFSCALAR_INLINE TermList(Term* terms, size_t count) noexcept : terms_(terms), count_(count) {
    for (size_t i = 0; i < count; ++i) position_ = max(position_, terms[i].position());
  }

  HALFSCALAR_INLINE int position() const noexcept { return position_; }

  HALFSCALAR_INLINE void add_to(typename G::Point& sum, Next /*next*/) noexcept {
    int highest_left = -1;
    for (size_t i = 0; i < count_; ++i) {
      if (terms_[i].position() == position_) terms_[i].add_to(sum, Next::addition);
      highest_left = max(highest_left, terms_[i].position());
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
