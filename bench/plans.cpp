// Every choice that a plan can make, inside whole verifications; with them the paper's Tables 5 and 6.
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/multiscalar.hpp>

#include "runners.hpp"

namespace halfscalar::bench {
namespace {

using std::to_string;

template <class Plan>
void add_single(const std::string& name) {
  using V = Ed25519::With<Plan>;
  for (const Target target : targets())
    add("plans/" + name + "/" + name_of(target), ours<V, Call::verify>({.target = target}));
  const Options options{.target = scalar_target()};
  add("paper-5/Ed25519/" + name, ours<V, Call::verify>(options));
  add("paper-5/Ed448/" + name, ours<Ed448::With<Plan>, Call::verify>(options), 1, inputs_for("ed448"));
}

template <class TheHalver>
struct HalverPlan : FastestPlan {
  using Halver = TheHalver;
};

template <class Plan>
void add_halver(const std::string& name) {
  for (const Target target : targets())
    add("halvers/" + name + "/" + name_of(target),
        ours<Ed25519::With<Plan>, Call::verify>({.target = target}));
}

/// The paper's combiner, and nothing else of its plan.
struct HalfSizePlan : FastestPlan {
  static constexpr Combiner combiner = Combiner::half_size;
};

template <class Plan>
void add_combiner(const std::string& name, const std::vector<Target>& on) {
  for (const Target target : on) {
    for (const std::size_t size : {64U, 256U, 1024U, 4096U}) {
      add("combiners/" + name_of(target) + "/" + name + "/" + to_string(size),
          ours<Ed25519::With<Plan>, Call::batch>({.target = target}), size);
    }
  }
}

void add_table_6() {
  const Options options{.target = scalar_target()};
  for (std::size_t size = 4; size <= 128; size *= 2) {
    add("paper-6/" + to_string(size) + "/classic", ours<Ed25519::With<DsmBPlan>, Call::batch>(options), size);
    add("paper-6/" + to_string(size) + "/half-size", ours<Ed25519::With<PaperPlan>, Call::batch>(options),
        size);
  }
}

using Curve = Edwards25519;
using Scalars = detail::CurveTraits<Curve>::Scalars;

Point<Curve> times_base(const Scalars::Int& k) {
  const Term<Curve> term[] = {{detail::base_point<Curve>, k}};
  return multiscalar<Curve, MsmMethod::straus>(term).point;
}

/// Terms with full-size scalars, and points whose logarithms are known so that sums can be checked.
struct RandomTerms {
  static constexpr std::size_t count = 4096;
  std::vector<Term<Curve>> terms;
  std::vector<Scalars::Int> logarithms;

  RandomTerms() {
    for (std::size_t i = 0; i < count; ++i) {
      const test::Buffer bytes = test::random_bytes(i, 128);
      const auto k = Scalars::reduce(from_little_endian<64>(bytes.data())),
                 scalar = Scalars::reduce(from_little_endian<64>(bytes.data() + 64));
      terms.push_back({times_base(k), scalar});
      logarithms.push_back(Scalars::multiply(k, scalar));
    }
  }
};

using Multiscalar = Sum<Curve> (*)(std::span<const Term<Curve>>, Target);

Work summing(Multiscalar sum, Target target, std::size_t size) {
  static const RandomTerms random;
  std::vector<Point<Curve>> expected;
  for (std::size_t first = 0; first < RandomTerms::count; first += size) {
    Scalars::Int logarithm{};
    for (std::size_t i = first; i < first + size; ++i)
      logarithm = Scalars::add(logarithm, random.logarithms[i]);
    expected.push_back(times_base(logarithm));
  }
  return {RandomTerms::count, [=](std::size_t first, std::size_t count) {
            const Sum<Curve> found = sum({&random.terms[first], count}, target);
            const Point<Curve>& wanted = expected[first / count];
            return found.reason == Reason::valid && found.point.x == wanted.x && found.point.y == wanted.y;
          }};
}

void add_multiscalar(const std::string& name, Multiscalar sum) {
  for (const Target target : main_targets()) {
    for (const std::size_t size : {8U, 32U, 128U, 1024U, 4096U}) {
      add_timing("multiscalar/" + name_of(target) + "/" + name + "/" + to_string(size), size,
                 [=] { return summing(sum, target, size); });
    }
  }
}

}  // namespace

void add_plans() {
  add_single<DsmBPlan>("DsmBPlan");
  add_single<DsmBDoublePrePlan>("DsmBDoublePrePlan");
  add_single<QsmBPlan>("QsmBPlan");
  add_single<PaperPlan>("PaperPlan");
  add_single<FastestPlan>("FastestPlan");

  add_halver<FastestPlan>("LehmerHalver");
  add_halver<HalverPlan<HeeaHalver>>("HeeaHalver");
  add_halver<HalverPlan<HgcdHalver>>("HgcdHalver");
  add_halver<HalverPlan<EuclidHalver>>("EuclidHalver");
  add_halver<HalverPlan<ReduceBasisHalver>>("ReduceBasisHalver");
  add_halver<HalverPlan<LagrangeHalver>>("LagrangeHalver");

  add_combiner<DsmBPlan>("independent, Bos-Coster (DsmBPlan)", {scalar_target()});
  add_combiner<PaperPlan>("half-size, Bos-Coster (PaperPlan)", {scalar_target()});
  add_combiner<FastestPlan>("independent, automatic (FastestPlan)", targets());
  add_combiner<HalfSizePlan>("half-size, automatic", targets());
  add_table_6();

  add_multiscalar("straus", multiscalar<Curve, MsmMethod::straus>);
  add_multiscalar("bos_coster", multiscalar<Curve, MsmMethod::bos_coster>);
  add_multiscalar("pippenger", multiscalar<Curve, MsmMethod::pippenger>);
  add_multiscalar("automatic", multiscalar<Curve, MsmMethod::automatic>);
}

}  // namespace halfscalar::bench
