// Sr25519 beside Ed25519 on every call, and what halving saves on Curve9767 (Pornin, 2020, section 3).
#include <curve9767/curve9767.hpp>
#include <sr25519/sr25519.hpp>

#include "runners.hpp"
#include "toolkit_signers.hpp"

namespace halfscalar::bench {
namespace {

template <class V>
void add_calls(const std::string& name, std::string_view scheme) {
  for (const Target target : targets()) {
    const std::string row = "ristretto/" + name_of(target) + "/" + name;
    const Options options{.target = target};
    const Inputs distinct = inputs_for(scheme), few{.scheme = scheme, .count = 2048, .signers = 16};
    add(row + "/verify", ours<V, Call::verify>(options), 1, distinct);
    add(row + "/each 64", ours<V, Call::each>(options), 64, distinct);
    add(row + "/batch 1024", ours<V, Call::batch>(options), 1024, distinct);
    add(row + "/prepared verify", ours<V, Call::verify>(options, KeySize::fastest), 1, few);
    add(row + "/prepared each 64", ours<V, Call::each>(options, KeySize::fastest), 64, few);
  }
}

template <class TheHalver>
struct HalverPlan : FastestPlan {
  using Halver = TheHalver;
};

template <class Plan>
void add_curve9767(const std::string& name) {
  add("curve9767/" + name + "/verify",
      ours<Curve9767::With<Plan>, Call::verify>({.context = curve9767_context}), 1,
      {.scheme = "curve9767", .count = 1024, .message_size = 32});
}

}  // namespace

void add_toolkit() {
  add_calls<Ed25519>("Ed25519", "ed25519");
  add_calls<Sr25519>("Sr25519", "sr25519");

  add_curve9767<DsmBDoublePrePlan>("No halving");
  add_curve9767<HalverPlan<ReduceBasisHalver>>("ReduceBasisHalver");
  add_curve9767<HalverPlan<LagrangeHalver>>("LagrangeHalver");
  add_curve9767<HalverPlan<HeeaHalver>>("HeeaHalver");
  add_curve9767<HalverPlan<EuclidHalver>>("EuclidHalver");
  add_curve9767<HalverPlan<HgcdHalver>>("HgcdHalver");
  add_curve9767<FastestPlan>("LehmerHalver");
}

}  // namespace halfscalar::bench
