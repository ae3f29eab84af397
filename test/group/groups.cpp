// Compiles the groups and the multi-scalar methods of the curves under test.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include <vector>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/multiscalar.hpp>

#include "group/probe.hpp"
#include "support/curves.hpp"
#include "support/model_curve.hpp"

#include "support/each_pass.hpp"

#define HALFSCALAR_KERNEL_LIST "group/probe_pass.hpp"
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::test {
namespace {

/// What multiscalar does, on the lanes that no Target names in this build.
template <class Curve, MsmMethod Method>
Point<Curve> emulated_sum(std::span<const Term<Curve>> terms, std::size_t lanes) {
  std::vector<detail::AffineRow<Curve>> rows(terms.size());
  std::vector<detail::MsmTerm<Curve>> list(terms.size());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    rows[i] = detail::affine_row(terms[i].point);
    list[i] = {&rows[i], {terms[i].scalar, false}};
  }
  const std::size_t bytes = detail::msm_scratch<Curve>(Method, terms.size());
  const detail::Allocation memory(bytes);
  const detail::Arena arena(memory.data(), bytes);
  const auto sum = [&](auto scope) {
    return multiscalar_sum<Curve, Method>(scope, list.data(), list.size(), arena);
  };
  return lanes == 4 ? sum(detail::emulated4::Scope{}) : sum(detail::emulated8::Scope{});
}

template <class Curve, MsmMethod Method>
Sum<Curve> sum_by(std::span<const Term<Curve>> terms, Target target, std::size_t emulated_lanes) {
  return emulated_lanes != 0 ? Sum<Curve>{Reason::valid, emulated_sum<Curve, Method>(terms, emulated_lanes)}
                             : multiscalar<Curve, Method>(terms, target);
}

template <class Curve>
Reason sum_of(AnyPoint& out, MsmMethod method, std::span<const AnyTerm> any, Target target,
              std::size_t emulated_lanes) {
  std::vector<Term<Curve>> terms(any.size());
  for (std::size_t i = 0; i < any.size(); ++i) {
    terms[i] = {narrowed<Curve>(any[i].point),
                detail::resize<detail::CurveTraits<Curve>::scalar_limbs>(any[i].scalar)};
  }
  constexpr std::array methods = {&sum_by<Curve, MsmMethod::automatic>, &sum_by<Curve, MsmMethod::straus>,
                                  &sum_by<Curve, MsmMethod::bos_coster>,
                                  &sum_by<Curve, MsmMethod::pippenger>};
  const Sum<Curve> sum = methods.at(static_cast<std::size_t>(method))(terms, target, emulated_lanes);
  out = widened(sum.point);
  return sum.reason;
}

template <class Curve>
constexpr TestedGroup group(const char* name) {
  return {name, &ModelCurve::of<Curve>, 64 * detail::CurveTraits<Curve>::scalar_limbs,
          HALFSCALAR_IN_EACH_PASS(GroupRunner<Curve>::run), &sum_of<Curve>};
}

constexpr TestedGroup groups[] = {
    group<Edwards25519>("Edwards25519"),   group<Secp256k1>("Secp256k1"),
#ifndef __clang_analyzer__  // One curve of each shape does for clang-tidy.
    group<Edwards448>("Edwards448"),       group<TinyCofactor8>("cofactor 8"),
    group<TinyCofactor4>("cofactor 4"),    group<TinyCofactor12>("cofactor 12"),
    group<TinyWeierstrass>("Weierstrass"), group<BabyJubjub>("Baby Jubjub"),
#endif
};

}  // namespace

std::span<const TestedGroup> tested_groups() { return groups; }

}  // namespace halfscalar::test
