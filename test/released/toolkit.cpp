// A caller with curves, schemes, a hash and a plan of its own. It need only compile.
#include <halfscalar/halfscalar.hpp>

using namespace halfscalar;  // NOLINT(google-build-using-namespace)

namespace mine {

struct Edwards {
  using Model = TwistedEdwards;
  static constexpr int p = 59, order = 13, cofactor = 4, a = 1, d = 6, base_x = 34, base_y = 52;
};

struct Weierstrass {
  using Model = ShortWeierstrass;
  static constexpr auto p = 43_int, order = 31_int, base_x = 2_int, base_y = 12_int;
  static constexpr int a = 0, b = 7;
};

struct Checksum {
  static constexpr std::size_t digest_size = 1;
  std::uint8_t sum = 0;
  void update(Bytes bytes) {
    for (const std::uint8_t byte : bytes) sum ^= byte;
  }
  void finish(std::uint8_t* digest) const { *digest = sum; }
};

struct Schnorr {
  using Curve = Weierstrass;
  using Hash = Checksum;
  using Prehash = Sha256;
  static constexpr std::size_t key_size = 2, signature_size = 3;
  static constexpr ContextUse context_use = ContextUse::optional;

  static EncodedPoint<1> read_key(const std::uint8_t* key) {
    return {.coordinate = from_big_endian<1>(key + 1), .odd = key[0] == 3, .well_formed = key[0] / 2 == 1};
  }
  static auto read_r(const std::uint8_t* signature) {
    return EncodedPoint<1>{from_little_endian<1>(signature + 1), signature[0] == 3};
  }
  static auto read_s(const std::uint8_t* signature) { return from_big_endian<1>(signature + 2); }
  static void write_prefix(auto& sink, Bytes key, Bytes signature, Bytes context) {
    for (const Bytes part : {context, Bytes{signature.data(), 2}, key}) sink.update(part);
  }
  static auto read_challenge(const std::uint8_t* digest) { return from_big_endian<1>(digest); }
  static constexpr std::optional<Policy> policy(Rules rules) {
    if (rules == Rules::standard) return Policy{false, false, false, true, true, true};
    if (rules != Rules::zip215) return std::nullopt;
    return Policy{.noncanonical_key = true,
                  .noncanonical_r = true,
                  .small_order_key = true,
                  .small_order_r = false,
                  .cofactored = false,
                  .zero_x = false};
  }
};

struct Variant : PlainEdDsa {
  using Prehash = Shake256<64>;
  static constexpr ContextUse context_use = ContextUse::required;
  static constexpr char domain[] = "mine";
  static constexpr std::optional<Policy> policy(Rules rules) { return PlainEdDsa::policy(rules); }
};

/// Written out in full: a plan need not derive from ours.
struct Plan {
  using Halver = ReduceBasisHalver;
  static constexpr SingleMethod single = SingleMethod::qsm_b;
  static constexpr Combiner combiner = Combiner::half_size;
  static constexpr MsmMethod msm = MsmMethod::pippenger;
};

static_assert(Hash<Checksum> && Hash<Sha256> && Hash<Sha512> && Hash<Shake256<136>> && !Hash<Plan>);
static_assert(Scheme<Schnorr> && Scheme<EdDsa<Edwards, Sha512>> && !Scheme<Plan>);
static_assert(Sha256::digest_size == 32 && Sha512::digest_size == 64);

template <class P, class Halver>
constexpr bool is_plan(SingleMethod single, Combiner combiner, MsmMethod msm = MsmMethod::bos_coster) {
  return std::is_same_v<typename P::Halver, Halver> && P::single == single && P::combiner == combiner &&
         P::msm == msm;
}

static_assert(is_plan<FastestPlan, LehmerHalver>(SingleMethod::fastest, Combiner::independent,
                                                 MsmMethod::automatic));
static_assert(is_plan<PaperPlan, HeeaHalver>(SingleMethod::qsm_b_b_prime, Combiner::half_size));
static_assert(is_plan<QsmBPlan, HeeaHalver>(SingleMethod::qsm_b, Combiner::half_size));
static_assert(is_plan<DsmBPlan, HeeaHalver>(SingleMethod::dsm_b, Combiner::independent));
static_assert(is_plan<DsmBDoublePrePlan, HeeaHalver>(SingleMethod::dsm_b_double_pre, Combiner::independent));

template <class V>
bool use_verifier(Bytes key, Bytes message, Bytes signature) {
  const auto prepared = V::prepare(key);
  const typename V::Item items[] = {{prepared, message, signature}};
  Verdict out[1];
  typename V::Stream stream{key, signature};
  stream.update(message);
  return V::verify(key, message, signature) && V::verify_digest(key, message, signature) &&
         V::verify_each(items, out) && V::verify_batch(items, out) && stream.finish();
}

template bool use_verifier<Verifier<Schnorr>>(Bytes, Bytes, Bytes);
template bool use_verifier<Verifier<EdDsa<Edwards, Sha512, Variant>>::With<Plan>>(Bytes, Bytes, Bytes);

const char* use_curves() {
  const Point<Edwards> base{.x = 34_int, .y = 52_int, .neutral = false};
  const Term<Edwards> terms[] = {{base, 5_int}, {.point = {34_int, 52_int, false}, .scalar = 8_int}};
  const Sum<Edwards> sum = multiscalar<Edwards>(terms);
  const auto [reason, point] = multiscalar<Edwards, MsmMethod::automatic>(terms, Target::portable);
  const auto [x, y, neutral] = point;
  if (sum.reason != reason || sum.point.x != x || sum.point.y != y || !neutral) return nullptr;
  const CurveCheck check = check_curve<Weierstrass>();
  return check ? nullptr : check.message();
}

}  // namespace mine
