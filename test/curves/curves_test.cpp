// Curves and schemes of a caller's own, through Verifier, against the plain equation.
#include <algorithm>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include <ecdsa/p256.hpp>
#include <halfscalar/halfscalar.hpp>

#include "curves/probe.hpp"
#include "support/curves.hpp"
#include "support/pass_test.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

using std::size_t, std::uint8_t;

/// Its digest is the last byte of the message, so a test picks the challenge.
struct EchoHash {
  static constexpr size_t digest_size = 1;
  uint8_t last = 0;

  void update(Bytes bytes) { last = bytes.empty() ? last : bytes.end()[-1]; }
  void finish(uint8_t* digest) const { *digest = last; }
};

/// The encoding of EdDSA on a Weierstrass curve, borrowed from an Edwards curve with keys of the same size.
template <class TheCurve, class Like, class Hash>
struct WeierstrassSchnorr : EdDsa<Like, Hash> {
  using Curve = TheCurve;
};

/// Its keys take 33 bytes, as do those of P-256.
struct Sized257 : Jubjub {
  static constexpr auto p = NistP256::p;
};

/// The context decides whether the prefix fits a HashInput.
struct LongDomain : PlainEdDsa {
  static constexpr ContextUse context_use = ContextUse::optional;
  static constexpr char domain[301] = "A domain that is padded with zeros to 300 bytes";
};

constexpr SchemeProbe tiny_schemes[] = {
    probe_of<EdDsa<TinyCofactor8, EchoHash>>("cofactor 8"),
    probe_of<EdDsa<TinyCofactor4, EchoHash>>("cofactor 4"),
    probe_of<EdDsa<TinyCofactor12, EchoHash>>("cofactor 12"),
    probe_of<WeierstrassSchnorr<TinyWeierstrass, TinyCofactor4, EchoHash>>("Weierstrass")};
constexpr const SchemeProbe& cofactor_12 = tiny_schemes[2];
constexpr SchemeProbe jubjub = probe_of<EdDsa<Jubjub, Sha512>>("Jubjub"),
                      long_prefix = probe_of<EdDsa<Jubjub, Sha512, LongDomain>>("long prefix"),
                      p256 = probe_of<WeierstrassSchnorr<NistP256, Sized257, Sha256>>("P-256"),
                      e521 = probe_of<EdDsa<E521, Shake256<132>>>("E-521");

struct Route {
  Call call;
  Keys keys;
};

constexpr Route routes[] = {{Call::verify, Keys::raw},          {Call::verify_each, Keys::raw},
                            {Call::verify, Keys::prepared},     {Call::verify_each, Keys::prepared},
                            {Call::verify, Keys::compact},      {Call::verify_batch, Keys::raw},
                            {Call::verify_batch, Keys::compact}};

void expect_reasons(const SchemeProbe& scheme, Route route, std::span<const Entry> entries,
                    const std::vector<Reason>& expected, const Options& options) {
  const std::vector<Verdict> verdicts = scheme.run(route.call, route.keys, entries, options);
  for (size_t i = 0; i < expected.size(); ++i) {
    if (verdicts[i].reason() == expected[i]) continue;
    FAIL() << scheme.name << ", target " << static_cast<int>(options.target) << ", call "
           << static_cast<int>(route.call) << ", keys " << static_cast<int>(route.keys) << ", rules "
           << static_cast<int>(options.rules) << ", entry " << i << ": got \"" << verdicts[i].message()
           << "\" for \"" << Verdict{expected[i]}.message() << '"';
  }
}

/// The all-or-nothing form too.
void expect_reasons(const SchemeProbe& scheme, std::span<const Route> ways,
                    const std::vector<ToySignature>& signatures, const std::vector<Reason>& expected,
                    const Options& options) {
  std::vector<Entry> entries;
  for (const ToySignature& s : signatures) {
    const bool same_key = !entries.empty() && std::ranges::equal(entries.back().key, s.key);
    entries.push_back({same_key ? entries.back().key : s.key, s.message, s.signature});
  }
  for (const Route route : ways) expect_reasons(scheme, route, entries, expected, options);

  Reason overall = Reason::valid;
  for (const Reason reason : expected) {
    if (reason != Reason::valid && (overall == Reason::valid || overall == Reason::mismatch))
      overall = reason;
  }
  expect_reasons(scheme, {Call::all_or_nothing, Keys::raw}, entries, {overall}, options);
}

class OwnCurve : public PassTest {
 protected:
  static Options under(Rules rules, Bytes context = {}) {
    return {.rules = rules, .context = context, .target = target_of(GetParam())};
  }
};

/// A tiny curve as tables, in which a point is its index. The neutral point is 0.
struct TinyGroup {
  explicit TinyGroup(const ToySigner& signer)
      : order(static_cast<size_t>(signer.curve().order)), first(signer.curve().edwards ? 0 : 1) {
    const ModelCurve& curve = signer.curve();
    const std::vector<ModelPoint> points = curve.all_points();
    const auto index = [&](const ModelPoint& u) {
      return static_cast<size_t>(std::ranges::find(points, u) - points.begin());
    };
    base = index(curve.base);
    for (const ModelPoint& u : points) {
      encoding.push_back(signer.encode(u)[0]);
      opposite.push_back(index(curve.negate(u)));
      is_small.push_back(curve.multiply(curve.cofactor, u).neutral ? 1 : 0);
      for (const ModelPoint& v : points) sums.push_back(index(curve.add(u, v)));
    }
  }

  size_t size() const { return encoding.size(); }
  size_t add(size_t u, size_t v) const { return sums[u * size() + v]; }

  /// `first` is that of the points with an encoding.
  size_t order, first, base;
  std::vector<size_t> sums, opposite;
  std::vector<uint8_t> encoding, is_small;
};

/// Every (R, s, h) for one key, and what the plain equation says of each.
struct TinyCases {
  TinyCases(const TinyGroup& group, size_t key) {
    bytes.reserve(3 * group.size() * group.order * group.order);
    for (size_t r = group.first; r < group.size(); ++r) {
      for (size_t s = 0, left = 0; s < group.order; ++s, left = group.add(left, group.base)) {
        for (size_t h = 0, right = r; h < group.order; ++h, right = group.add(right, key)) {
          for (const size_t byte : {h, size_t{group.encoding[r]}, s})
            bytes.push_back(static_cast<uint8_t>(byte));
          const uint8_t* const own = &bytes[bytes.size() - 3];
          entries.push_back({{&group.encoding[key], 1}, {own, 1}, {own + 1, 2}});
          const size_t error = group.add(left, group.opposite[right]);
          cofactored.push_back(group.is_small[error] != 0 ? Reason::valid : Reason::mismatch);
          cofactorless.push_back(error == 0 ? Reason::valid : Reason::mismatch);
        }
      }
    }
  }

  std::vector<uint8_t> bytes;
  std::vector<Entry> entries;
  std::vector<Reason> cofactored, cofactorless;
};

/// The ways take turns, one for each key and rule set. With HALFSCALAR_FULL_SWEEPS set, each takes every
/// case.
TEST(TinyCurves, ObeyThePlainEquationInEveryCase) {
  std::vector<std::pair<Target, Route>> ways;
  for (const Target target : supported_targets()) {
    for (const Route route : std::span(routes).first(5)) {  // At these orders a batch is verify_each.
      ways.emplace_back(target, route);
    }
  }
  const size_t turns = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr ? ways.size() : 1;
  for (const SchemeProbe& scheme : tiny_schemes) {
    const ToySigner signer = scheme.signer(1);
    const TinyGroup group(signer);
    ASSERT_EQ(group.size(), signer.curve().order * signer.curve().cofactor);
    for (size_t key = group.first; key < group.size() && !HasFailure(); key += sanitized ? 29 : 1) {
      SCOPED_TRACE(key);
      const TinyCases cases(group, key);
      for (size_t turn = key; turn < key + turns; ++turn) {
        const auto check = [&](size_t way, Rules rules, const std::vector<Reason>& expected) {
          const auto [target, route] = ways[way % ways.size()];
          expect_reasons(scheme, route, cases.entries, expected, {.rules = rules, .target = target});
        };
        check(turn, Rules::zip215, cases.cofactored);
        if (&scheme != &cofactor_12) check(turn + 7, Rules::openssl, cases.cofactorless);
      }
    }
  }
}

TEST_P(OwnCurve, TinyCurvesNameTheFaultOfEveryByte) {
  for (const SchemeProbe& scheme : tiny_schemes) {
    const ToySigner signer = scheme.signer(1);
    const TinyGroup group(signer);
    const uint8_t base = group.encoding[group.base];
    std::vector<ToySignature> signatures;
    std::vector<Reason> expected;
    for (size_t value = 0; value < 256; ++value) {
      const auto byte = static_cast<uint8_t>(value);
      size_t point = group.first;
      while (point < group.size() && group.encoding[point] != byte) ++point;
      const bool decodes = point < group.size();

      signatures.push_back({{byte}, {0}, {base, 1}});  // B = B + 0 A
      expected.push_back(!decodes                     ? Reason::key_encoding
                         : group.is_small[point] != 0 ? Reason::key_order
                                                      : Reason::valid);
      signatures.push_back({{base}, {1}, {byte, 1}});  // B = R + B
      expected.push_back(!decodes                     ? Reason::r_encoding
                         : group.is_small[point] != 0 ? Reason::valid
                                                      : Reason::mismatch);
      signatures.push_back({{base}, {0}, {base, byte}});  // s B = B
      expected.push_back(value >= group.order ? Reason::s_out_of_range
                         : value == 1         ? Reason::valid
                                              : Reason::mismatch);
    }
    expect_reasons(scheme, routes, signatures, expected, under(Rules::standard));
  }
}

TEST_P(OwnCurve, CofactorlessRulesNeedAPowerOfTwo) {
  const std::vector<ToySignature> signatures = cofactor_12.signer(1).sign_many(3);
  expect_reasons(cofactor_12, routes, signatures, std::vector(3, Reason::valid), under(Rules::rfc8032));
  for (const Rules rules : {Rules::libsodium, Rules::openssl, Rules::dalek_strict}) {
    expect_reasons(cofactor_12, routes, signatures, std::vector(3, Reason::unsupported_rules), under(rules));
  }
}

/// Enough for a combined batch on every target, with runs of one key.
std::vector<ToySignature> sign_runs(ToySigner& signer, size_t count) {
  std::vector<ToySignature> signatures;
  for (size_t i = 0; i < count; ++i) {
    if (i % 16 < 2) signer.next_key();
    signatures.push_back(signer.sign(std::string(i * 7 % 300, static_cast<char>(i))));
  }
  return signatures;
}

TEST_P(OwnCurve, LargeCurvesAcceptSignaturesAndNameEachFault) {
  for (const SchemeProbe& scheme : {jubjub, p256, e521}) {
    ToySigner signer = scheme.signer(2);
    const ModelCurve& curve = signer.curve();
    const size_t count = curve.order >> 256 != 0 ? 42 : 67;
    const std::span<const Route> ways = std::span(routes).subspan(sanitized && count == 42 ? 5 : 0);
    std::vector<ToySignature> signatures = sign_runs(signer, count);
    std::vector expected(count, Reason::valid);
    expect_reasons(scheme, {}, signatures, expected, under(Rules::standard));

    signatures[count - 1].message.push_back(0), expected[count - 1] = Reason::mismatch;
    expect_reasons(scheme, {}, signatures, expected, under(Rules::standard));

    BigInt off_curve = 2;
    while (curve.lift(off_curve)) ++off_curve;
    const size_t size = signatures[0].key.size();
    signer.write(signatures[3].key.data(), off_curve), expected[3] = Reason::key_encoding;
    signer.write(signatures[5].key.data(), curve.p), expected[5] = Reason::key_encoding;
    signer.write(signatures[8].signature.data(), off_curve), expected[8] = Reason::r_encoding;
    signer.write(&signatures[15].signature[size], curve.order), expected[15] = Reason::s_out_of_range;
    signer.write(&signatures[16].signature[size], curve.order - 1), expected[16] = Reason::mismatch;
    signer.write(&signatures[17].signature[size], 0), expected[17] = Reason::mismatch;
    signatures[22].signature[size - 1] ^= 0x80, expected[22] = Reason::mismatch;  // -R
    signatures[31].key[size - 1] ^= 0x80, expected[31] = Reason::mismatch;        // -A
    expect_reasons(scheme, ways, signatures, expected, under(Rules::standard));
  }
}

TEST_P(OwnCurve, OnlyCofactorlessRulesSeeSmallOrderParts) {
  ToySigner signer = jubjub.signer(3);
  const std::vector<ModelPoint> small = signer.curve().small_order_points();
  std::vector<ToySignature> signatures;
  std::vector<Reason> expected;
  for (size_t i = 0; i < 64; ++i) {
    signatures.push_back(signer.sign(std::string(i, 'x'), {}, small[i / 8], small[i % 8]));
    const bool cancel = (i % 8 + signer.challenge(signatures.back()) * (i / 8)) % 8 == 0;
    expected.push_back(cancel ? Reason::valid : Reason::mismatch);
  }
  expect_reasons(jubjub, routes, signatures, std::vector(64, Reason::valid), under(Rules::standard));
  expect_reasons(jubjub, routes, signatures, expected, under(Rules::libsodium));

  for (size_t i = 0; i < 8; ++i) signatures[i].key = signer.encode(small[i]);
  signatures.resize(8);
  expect_reasons(jubjub, routes, signatures, std::vector(8, Reason::key_order), under(Rules::standard));
}

TEST_P(OwnCurve, ALargeCofactorlessBatchIsExact) {
  ToySigner signer = jubjub.signer(4);
  std::vector<ToySignature> signatures = sign_runs(signer, 600);
  std::vector expected(600, Reason::valid);
  expect_reasons(jubjub, {}, signatures, expected, under(Rules::libsodium));

  signatures[301] = signer.sign({}, {}, {}, signer.curve().small_order_points()[4]);
  expect_reasons(jubjub, {}, signatures, expected, under(Rules::standard));
  expected[301] = Reason::mismatch;
  expect_reasons(jubjub, std::span(routes).subspan(5, 1), signatures, expected, under(Rules::libsodium));
}

TEST_P(OwnCurve, APrefixMayOutgrowTheLanesOfTheHash) {
  ToySigner signer = long_prefix.signer(5);
  constexpr size_t longest_fit = detail::HashInput::capacity - (300 + 2 + 32 + 32);
  for (const size_t size : {longest_fit, longest_fit + 1, size_t{255}}) {
    const std::string context(size, 'c');
    std::vector<ToySignature> signatures = signer.sign_many(10, 50, context);
    std::vector expected(10, Reason::valid);
    signatures[4].message[49] ^= 1, expected[4] = Reason::mismatch;
    expect_reasons(long_prefix, std::span(routes).first(2), signatures, expected,
                   under(Rules::standard, context));
  }
}

INSTANTIATE_TEST_SUITE_P(, OwnCurve,
                         testing::Values(Pass::portable, Pass::mulx, Pass::avx2, Pass::avx512_fma,
                                         Pass::avx512_ifma, Pass::umulh, Pass::neon),
                         PassTest::name);

template <class... Curves>
void expect_message(const char* message) {
  for (const CurveCheck check : {check_curve<Curves>()...}) {
    EXPECT_STREQ(check.message(), message);
    EXPECT_EQ(static_cast<bool>(check), std::string(message).ends_with("consistent."));
  }
}

TEST(CheckCurve, AcceptsSoundParameters) {
  expect_message<Jubjub, NistP256, E521, TinyCofactor8, TinyCofactor4, TinyCofactor12, TinyWeierstrass>(
      "The curve's parameters are consistent.");
}

/// 2047 = 23 * 89 passes Miller and Rabin's test to base 2.
struct CompositeP {
  using Model = ShortWeierstrass;
  static constexpr int p = 2047, order = 2053, a = 1, b = 1, base_x = 0, base_y = 1;
};

struct CompositeOrder : NistP256 {
  static constexpr auto order = NistP256::order + FixedInt<4>{{2}};
};

struct WrongOrder : TinyWeierstrass {
  static constexpr int order = 37;
};

/// (x, y) + (0, -1), of twice the order.
struct BaseWithTorsion : Jubjub {
  static constexpr auto base_x = p - Jubjub::base_x, base_y = p - Jubjub::base_y;
};

/// It has 60 points, and 48 obeys Hasse's bound too.
struct WrongCofactor {
  using Model = TwistedEdwards;
  static constexpr int p = 61, order = 3, cofactor = 16, a = 1, d = 11, base_x = 15, base_y = 8;
};

TEST(CheckCurve, NamesWhatTheCompilerCannotSee) {
  expect_message<CompositeP>("p is not prime.");
  expect_message<CompositeOrder>("The order is not prime.");
  expect_message<WrongOrder, BaseWithTorsion>("The base point does not have the given order.");
  expect_message<WrongCofactor>("The cofactor is wrong: the curve does not have cofactor * order points.");
}

}  // namespace
}  // namespace halfscalar::test
