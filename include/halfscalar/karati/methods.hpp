// Karati's methods. Each decides whether +-R_1 +- R_2 ... +- R_t = T for some signs, from one coordinate of
// each R. Section numbers are those of the thesis: see docs/karati.md.
#pragma once

#include <halfscalar/karati/linearise.hpp>
#include <halfscalar/karati/summation.hpp>

namespace halfscalar {

enum class KaratiMethod : std::uint8_t { n, n_prime, s1, s1_prime, s2, s2_prime, s3, s3_gcd, sp, sp_gcd };

/// How the known coordinate of a multiple of R is found.
enum class Randomiser : std::uint8_t { ladder, numeric, seminumeric };

/// What became of a batch's one equation. It says nothing sure of any signature.
enum class KaratiOutcome : std::uint8_t { undecided, unbalanced, balanced };

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL::karati {

constexpr KaratiOutcome outcome_of(bool balanced) noexcept {
  return balanced ? KaratiOutcome::balanced : KaratiOutcome::unbalanced;
}

/// The left side of the equation. `unknown` is empty, or has a root for each point.
template <class V>
struct Summands {
  std::vector<V> known, unknown;
};

/// Whether some signs take sum + points to the goal.
template <CurveForm Form, class V>
bool reaches(const Form& form, const Weighted<V>& sum, std::span<const Affine<V>> points,
             const Ratio<V>& goal) {
  if (points.empty()) return is_same_ratio(form.known(sum), goal);
  return reaches(form, form.plus(sum, points[0]), points.subspan(1), goal) ||
         reaches(form, form.plus(sum, opposite(form, points[0])), points.subspan(1), goal);
}

/// N (3.1): takes the roots, and tries every sign but the first.
template <CurveForm Form, class V>
bool try_all_signs(const Form& form, const Summands<V>& r, const Weighted<V>& total) {
  std::vector<Affine<V>> points;
  points.reserve(r.known.size());
  for (size_t i = 0; i < r.known.size(); ++i)
    points.push_back(r.unknown.empty() ? *form.lift(r.known[i]) : Affine<V>{r.known[i], r.unknown[i]});
  return reaches<Form, V>(form, form.plus(form.neutral(), points[0]), std::span(points).subspan(1),
                          form.known(total));
}

/// SP and SPgcd (4.1, 4.4): T counts as one more point, unless it lies at infinity.
template <CurveForm Form, class V>
bool by_summation(const Form& form, std::vector<V> known, const Weighted<V>& total, bool by_gcd) {
  if (const auto point = form.affine(total)) known.push_back(point->known);
  const std::span<const V> all = known;
  const size_t half = all.size() / 2;
  return share_a_sum(semaev_polynomial(form, all.first(half)), semaev_polynomial(form, all.subspan(half)),
                     by_gcd);
}

/// The symbolic methods, on R_1 + ... + R_split = T + R_(split+1) + ... + R_t. S1 and S2 have split = t.
template <CurveForm Form>
class SplitEquation {
  using V = typename Form::V;

 public:
  SplitEquation(const Form& form, std::span<const V> known, const Affine<V>& total, size_t split)
      : form_(form), known_(known), total_(total), split_(split) {
    for (const V& k : known) relations_.push_back(form.relation(k));
    left_ = symbolic_sum<Form, V>(form, nullptr, known.first(split), relations_.data());
    right_ = symbolic_sum(form, &total, known.subspan(split), relations_.data() + split);
  }
  SplitEquation(const SplitEquation&) = delete;  // The sums point into relations_.
  SplitEquation& operator=(const SplitEquation&) = delete;

  [[nodiscard]] bool has_sums() const noexcept { return left_ && right_; }

  /// S1 and S1' (3.2, 3.4.1). It adds up the points that it finds, so it accepts only a true solution.
  [[nodiscard]] KaratiOutcome by_linearising() const {
    const auto unknown = solve_unknowns(form_, *left_, *right_);
    if (!unknown) return KaratiOutcome::undecided;
    auto sum = form_.neutral();
    for (size_t i = 0; i < known_.size(); ++i) {
      if (!is_root(relations_[i], (*unknown)[i])) return KaratiOutcome::unbalanced;
      const Affine<V> point{known_[i], (*unknown)[i]};
      sum = form_.plus(sum, i < split_ ? point : opposite(form_, point));
    }
    return outcome_of(is_same_ratio(form_.known(sum), {total_.known, V::one()}));
  }

  /// S2 and S2' (3.3, 3.4.2). The right side's unknowns are numbered after the left's.
  [[nodiscard]] bool by_eliminating() const {
    std::vector<V> spread(size_t{1} << known_.size());
    const std::vector<V>& right = right_->known.coefficients();
    for (size_t i = 0; i < right.size(); ++i) spread[i << split_] = right[i];
    return eliminate(Symbolic<V>(relations_.data(), std::move(spread)) - left_->known, 1).is_zero();
  }

  /// S3 and S3gcd (4.3, 4.4).
  [[nodiscard]] bool by_polynomials(bool by_gcd) const {
    return share_a_sum(eliminated_polynomial(left_->known, 1), eliminated_polynomial(right_->known, 0),
                       by_gcd);
  }

 private:
  const Form& form_;
  std::span<const V> known_;
  Affine<V> total_;
  size_t split_;
  std::vector<Relation<V>> relations_;
  std::optional<Affine<Symbolic<V>>> left_, right_;
};

/// For every method but N', which knows the signs. Requires: two points or more, each admitted by the form.
template <CurveForm Form, class V>
KaratiOutcome balance(const Form& form, KaratiMethod method, const Summands<V>& r, const Weighted<V>& total) {
  using M = KaratiMethod;
  if (method == M::n) return outcome_of(try_all_signs(form, r, total));
  if (method == M::sp || method == M::sp_gcd)
    return outcome_of(by_summation(form, r.known, total, method == M::sp_gcd));

  const auto point = form.affine(total);
  if (!point) return KaratiOutcome::undecided;
  const size_t count = r.known.size();
  const SplitEquation<Form> equation(form, r.known, *point,
                                     method == M::s1 || method == M::s2 ? count : (count + 1) / 2);
  if (!equation.has_sums()) return KaratiOutcome::undecided;
  if (method == M::s1 || method == M::s1_prime) return equation.by_linearising();
  if (method == M::s2 || method == M::s2_prime) return outcome_of(equation.by_eliminating());
  return outcome_of(equation.by_polynomials(method == M::s3_gcd));
}

/// The known coordinate of factor * R, by Montgomery's ladder (5.2.1). Empty at infinity.
template <CurveForm Form, class V, size_t N>
std::optional<V> by_ladder(const Form& form, const V& known, const FixedInt<N>& factor) noexcept {
  Ratio<V> rung[2] = {form.known(form.neutral()), {known, V::one()}};
  for (int i = bit_length(factor) - 1; i >= 0; --i) {
    const size_t bit = bit_at(factor, i) ? 1 : 0;
    rung[1 - bit] = form.ladder_sum(rung[0], rung[1], known);
    rung[bit] = form.ladder_twice(rung[bit]);
  }
  return value_if(!rung[0].bottom.is_zero(), rung[0].top * reciprocal(rung[0].bottom));
}

/// Appends factor * R. False if that is the neutral point. Requires: the form admits `known`.
///
/// The seminumeric multiples (h, k u) of 5.2.3 obey the usual formulas on a twist of the curve.
template <CurveForm Form, class V, size_t N>
bool append_multiple(Summands<V>& r, const Form& form, Randomiser how, const V& known,
                     const FixedInt<N>& factor) {
  std::optional<V> multiple;
  if (how == Randomiser::ladder) {
    multiple = by_ladder(form, known, factor);
  } else {
    const Twist<Form> on =
        how == Randomiser::numeric ? Twist<Form>{form, *form.lift(known), V::one()} : form.twist(known);
    const Product<Form, N> product{factor, on.point};
    if (const auto point = on.form.affine(sum_of<1>(on.form, &product, 1))) {
      multiple = point->known * on.scale;
      if (how == Randomiser::numeric) r.unknown.push_back(point->unknown);
    }
  }
  if (!multiple || is_same_ratio({*multiple, V::one()}, form.known(form.neutral()))) return false;
  r.known.push_back(*multiple);
  return true;
}

}  // namespace HALFSCALAR_DETAIL::karati
