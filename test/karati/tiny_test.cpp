// Every formula and method against the textbook's affine addition, on curves small enough to list.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include <halfscalar/field/plain/prime_field.hpp>
#include <halfscalar/karati/binary_field.hpp>
#include <halfscalar/karati/koblitz_form.hpp>
#include <halfscalar/karati/methods.hpp>
#include <halfscalar/karati/prime_forms.hpp>

namespace halfscalar::detail::karati {
namespace {

using Prime = PrimeField<103>;
using Binary = BinaryField<7, 1>;
using P = Value<Prime>;
using B = Value<Binary>;

/// Empty at infinity.
template <class V>
using Maybe = std::optional<Affine<V>>;

bool is_on(const WeierstrassForm<Prime>& c, P x, P y) { return y * y == x * x * x + c.a * x + c.b; }
bool is_on(const EdwardsForm<Prime>& c, P y, P x) {
  return c.a * x * x + y * y == P::one() + c.d * x * x * y * y;
}
bool is_on(const KoblitzForm<Binary>& c, B x, B y) {
  return y * y + x * y == x * x * x + c.a * x * x + B::one();
}

Maybe<P> textbook(const WeierstrassForm<Prime>& c, Affine<P> p, Affine<P> q) {
  const auto [x1, y1] = p;
  const auto [x2, y2] = q;
  if (x1 == x2 && y1 == -y2) return {};
  const P m = x1 == x2 ? (3 * (x1 * x1) + c.a) * reciprocal(2 * y1) : (y2 - y1) * reciprocal(x2 - x1);
  const P x3 = m * m - x1 - x2;
  return {{x3, m * (x1 - x3) - y1}};
}

Maybe<P> textbook(const EdwardsForm<Prime>& c, Affine<P> p, Affine<P> q) {
  const auto [y1, x1] = p;
  const auto [y2, x2] = q;
  const P e = c.d * x1 * x2 * y1 * y2;
  return {
      {(y1 * y2 - c.a * x1 * x2) * reciprocal(P::one() - e), (x1 * y2 + y1 * x2) * reciprocal(P::one() + e)}};
}

Maybe<B> textbook(const KoblitzForm<Binary>& c, Affine<B> p, Affine<B> q) {
  const auto [x1, y1] = p;
  const auto [x2, y2] = q;
  if (x1 == x2 && y2 == x1 + y1) return {};
  const B m = x1 == x2 ? x1 + y1 * reciprocal(x1) : (y1 + y2) * reciprocal(x1 + x2);
  const B x3 = m * m + m + x1 + x2 + c.a;
  return {{x3, m * (x1 + x3) + x3 + y1}};
}

template <CurveForm Form>
class Tiny {
  using V = typename Form::V;

 public:
  Tiny(Form form, u64 field_size) : form_(form) {
    for (u64 k = 0; k < field_size; ++k) elements_.push_back({{{k}}});
    for (const V& k : elements_) {
      for (const V& u : elements_) {
        if (is_on(form, k, u)) points_.push_back({k, u});
      }
    }
    std::copy_if(points_.begin(), points_.end(), std::back_inserter(admitted_),
                 [&](auto p) { return form.admits(p.known); });
  }

  /// With a subgroup's order, only its points are admitted.
  void check_lifts(u64 subgroup_order = 0) const {
    for (const V& k : elements_) {
      const auto count = std::count_if(points_.begin(), points_.end(), [&](auto p) { return p.known == k; });
      const Maybe<V> p = form_.lift(k);
      ASSERT_TRUE(p.has_value() ? is_on(form_, p->known, p->unknown) : count == 0);
      ASSERT_EQ(form_.admits(k), count == 2 && (subgroup_order == 0 || !times(subgroup_order, *p)));
      ASSERT_TRUE(count < 2 || form_.sign(*p) != form_.sign(opposite(form_, *p)));
    }
  }

  void check_sums() const {
    for (const auto& p : points_) {
      // Projective forms of p whose z is not 1.
      const auto twice = form_.twice(form_.plus(form_.neutral(), p)),
                 once = form_.plus(twice, opposite(form_, p));
      ASSERT_TRUE(same(form_.affine(twice), sum(p, p)) && same(form_.affine(form_.twice(once)), sum(p, p)));
      const Biquadratic<V> m = form_.summation(p.known);
      for (const auto& q : points_) {
        const Maybe<V> plus = sum(p, q), minus = sum(p, opposite(form_, q)), chord = form_.chord(p, q);
        ASSERT_TRUE(same(form_.affine(form_.plus(once, q)), plus));
        ASSERT_TRUE(chord ? same(chord, plus) : p.known == q.known);
        const V y = q.known, a = (m.x2y2 * y + m.x2y) * y + m.x2, b = (m.x2y * y + m.xy) * y + m.x,
                c = (m.x2 * y + m.x) * y + m.constant;
        ASSERT_EQ(a.is_zero(), !plus || !minus);
        ASSERT_TRUE(a.is_zero() ||
                    (a * (plus->known + minus->known) == -b && a * plus->known * minus->known == c));
      }
    }
  }

  void check_randomisers() const {
    for (const auto& p : admitted_) {
      Maybe<V> multiple;
      for (u64 k = 1; k < points_.size() + 4; ++k) {
        multiple = sum(multiple, p);
        const bool neutral = !multiple || same(multiple, form_.affine(form_.neutral()));
        for (const auto how : {Randomiser::ladder, Randomiser::numeric, Randomiser::seminumeric}) {
          Summands<V> r;
          ASSERT_EQ(append_multiple(r, form_, how, p.known, FixedInt<1>{{k}}), !neutral) << k;
          ASSERT_TRUE(neutral || r.known[0] == multiple->known) << k;
        }
      }
    }
  }

  /// So small a group is full of repeated points and vanishing sums. A method may give up, but never err.
  void check_methods() const {
    using M = KaratiMethod;
    for (const M method :
         {M::n, M::s1, M::s1_prime, M::s2, M::s2_prime, M::s3, M::s3_gcd, M::sp, M::sp_gcd}) {
      std::mt19937 random(1);
      int seen[3] = {};
      for (size_t trial = 0; trial < 600; ++trial) {
        Summands<V> r;
        std::vector<Maybe<V>> sums{form_.affine(form_.neutral())};
        for (size_t i = 0; i < 2 + trial % 4; ++i) {
          const auto& p = admitted_[random() % admitted_.size()];
          r.known.push_back(p.known);
          for (size_t k = sums.size(); k-- > 0;)
            sums.push_back(sum(sums[k], p)), sums[k] = sum(sums[k], opposite(form_, p));
        }
        const Maybe<V> total =
            trial % 3 == 0 ? sums[random() % sums.size()] : points_[random() % points_.size()];
        const bool reachable = std::any_of(sums.begin(), sums.end(), [&](auto s) { return same(s, total); });
        const auto outcome =
            balance(form_, method, r, total ? form_.plus(form_.neutral(), *total) : form_.neutral());
        ASSERT_NE(outcome, outcome_of(!reachable))
            << "method " << static_cast<int>(method) << ", trial " << trial;
        ++seen[static_cast<int>(outcome)];
      }
      const bool always_decides = method == M::n || method == M::sp || method == M::sp_gcd;
      EXPECT_TRUE((seen[0] == 0 || !always_decides) && seen[1] > 50 && seen[2] > 50)
          << "method " << static_cast<int>(method) << ": " << seen[0] << ' ' << seen[1] << ' ' << seen[2];
    }
  }

  void check_all(u64 subgroup_order = 0) const {
    ASSERT_GT(admitted_.size(), 20U);
    check_lifts(subgroup_order), check_sums(), check_randomisers(), check_methods();
  }

 private:
  static bool same(const Maybe<V>& p, const Maybe<V>& q) {
    return p && q ? p->known == q->known && p->unknown == q->unknown : !p && !q;
  }

  [[nodiscard]] Maybe<V> sum(const Maybe<V>& p, const Affine<V>& q) const {
    return p ? textbook(form_, *p, q) : q;
  }

  [[nodiscard]] Maybe<V> times(u64 k, const Affine<V>& p) const {
    Maybe<V> multiple;
    for (; k > 0; --k) multiple = sum(multiple, p);
    return multiple;
  }

  Form form_;
  std::vector<V> elements_;
  std::vector<Affine<V>> points_, admitted_;
};

TEST(TinyCurve, Weierstrass) { Tiny(WeierstrassForm<Prime>{{}, {{{5}}}, {{{9}}}}, 103).check_all(); }

// Modulo 103, 4 is a square and 3 is not.
TEST(TinyCurve, Edwards) { Tiny(EdwardsForm<Prime>{{}, {{{4}}}, {{{3}}}}, 103).check_all(); }

TEST(TinyCurve, KoblitzWithCofactor2) { Tiny(KoblitzForm<Binary>{B::one()}, 128).check_all(71); }
TEST(TinyCurve, KoblitzWithCofactor4) { Tiny(KoblitzForm<Binary>{B{}}, 128).check_all(29); }

TEST(Polynomial, TheResultantIsTheProductOfTheRootsDifferences) {
  std::mt19937 random(2);
  for (size_t trial = 0; trial < 400; ++trial) {
    const P lead{{{1 + random() % 102}}};
    Polynomial<P> f({P::one()}), g({lead});
    std::vector<P> roots_of_g(trial % 5);
    for (P& root : roots_of_g) root = {{{random() % 20}}}, g = g * Polynomial<P>({-root, P::one()});
    P expected = P::one();
    for (size_t i = 0; i < trial / 5 % 5; ++i) {
      const P root{{{random() % 20}}};
      f = f * Polynomial<P>({-root, P::one()}), expected = expected * lead;
      for (const P& other : roots_of_g) expected = expected * (root - other);
    }
    ASSERT_TRUE(resultant(f, g) == expected) << trial;
    ASSERT_EQ(common_divisor(f, g).degree() > 0, expected.is_zero()) << trial;
  }
}

}  // namespace
}  // namespace halfscalar::detail::karati
