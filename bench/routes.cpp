// Each kind of call on each kind of curve and every target, at the counts where the targets cross.
// tools/report/routes.py turns these figures into the library's table of routes.
#include <utility>

#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/halfscalar.hpp>

#include "runners.hpp"

namespace halfscalar::bench {
namespace {

using std::size_t;

std::string name_of(const char* kind, const char* call, size_t count, Target target) {
  return std::string("routes/") + kind + "/" + call + "/" + std::to_string(count) + "/" + target_name(target);
}

template <class V>
void add_calls(const char* kind, std::string_view scheme) {
  const Inputs raw{.scheme = scheme, .count = 512}, known{.scheme = scheme, .count = 512, .signers = 16};
  for (const Target target : main_targets()) {
    const Options options{.target = target};
    add(name_of(kind, "verify", 1, target), ours<V, Call::verify>(options), 1, raw);
    add(name_of(kind, "verify_prepared", 1, target), ours<V, Call::verify>(options, KeySize::fastest), 1,
        known);
    add(name_of(kind, "prepare", 1, target), preparing<V>(KeySize::fastest, target), 1, raw);
    add(name_of(kind, "prepare_compact", 1, target), preparing<V>(KeySize::compact, target), 1, raw);
    for (const size_t count : {1U, 2U, 3U, 4U, 5U, 8U, 12U, 16U}) {
      add(name_of(kind, "verify_each", count, target), ours<V, Call::each>(options), count, raw);
      add(name_of(kind, "verify_batch", count, target), ours<V, Call::batch>(options), count, raw);
    }
  }
}

/// The points are B, 2B, 3B and so on, so each sum can be checked by one product.
template <class Curve>
Work summing(size_t count, Target target) {
  using Scalars = typename detail::CurveTraits<Curve>::Scalars;
  using P = Points<Curve>;
  constexpr size_t size = 256;
  std::vector<Term<Curve>> terms(size);
  std::vector<Point<Curve>> expected;
  typename Scalars::Int logarithm{};
  for (size_t i = 0; i < size; ++i) {
    terms[i] = {i == 0 ? P::base : P::add(terms[i - 1].point, P::base),
                Scalars::reduce(from_little_endian<64>(test::random_bytes(i, 64).data()))};
    logarithm = Scalars::add(logarithm, Scalars::multiply(terms[i].scalar, FixedInt<1>{{i + 1}}));
    if ((i + 1) % count == 0) expected.push_back(P::multiply(P::base, std::exchange(logarithm, {})));
  }
  return {size, [=](size_t first, size_t /*count*/) {
            return P::equal(multiscalar<Curve>(std::span(terms).subspan(first, count), target).point,
                            expected[first / count]);
          }};
}

template <class Curve>
void add_sums(const char* kind) {
  for (const Target target : main_targets()) {
    for (const size_t count : {1U, 2U, 4U, 8U, 16U, 32U})
      add_timing(name_of(kind, "multiscalar", count, target), count,
                 [=] { return summing<Curve>(count, target); });
  }
}

}  // namespace

void add_routes() {
  add_calls<Ed25519>("short_edwards", "ed25519");
  add_calls<Ed448>("long_edwards", "ed448");
  add_calls<Verifier<Ecdsa<Secp256k1, Prehashed>>>("sparse_weierstrass", "secp256k1");
  add_calls<EcdsaP256>("short_weierstrass", "p256");
  add_calls<EcdsaP384>("long_weierstrass", "p384");
  add_sums<Edwards25519>("short_edwards");
  add_sums<Secp256k1>("sparse_weierstrass");
  add_sums<NistP256>("short_weierstrass");
}

}  // namespace halfscalar::bench
