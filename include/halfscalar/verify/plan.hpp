// Plans: the choice of algorithms. A plan never changes a verdict.
// To mix your own, derive from one and declare again the members that should differ.
#pragma once

#include <halfscalar/halve/checked_halver.hpp>
#include <halfscalar/msm/method.hpp>
#include <halfscalar/scheme/encoding.hpp>

namespace halfscalar {

/// How one signature is verified. All but the first are those of ElSheikh et al., section 5.2, with sliding
/// windows in one lane: full-size scalars and a table of 32 or 64 multiples of B, and half-size scalars
/// with 32 multiples of B alone or of B' too.
enum class SingleMethod : std::uint8_t { fastest, dsm_b, dsm_b_double_pre, qsm_b, qsm_b_b_prime };

/// How a batch draws its coefficients. `half_size` is that of section 4.2, whose soundness is heuristic.
enum class Combiner : std::uint8_t { independent, half_size };

struct FastestPlan {
  using Halver = LehmerHalver;
  static constexpr SingleMethod single = SingleMethod::fastest;
  static constexpr Combiner combiner = Combiner::independent;
  static constexpr MsmMethod msm = MsmMethod::automatic;
};

/// The paper's best methods.
struct PaperPlan {
  using Halver = HeeaHalver;
  static constexpr SingleMethod single = SingleMethod::qsm_b_b_prime;
  static constexpr Combiner combiner = Combiner::half_size;
  static constexpr MsmMethod msm = MsmMethod::bos_coster;
};

struct QsmBPlan : PaperPlan {
  static constexpr SingleMethod single = SingleMethod::qsm_b;
};

/// The paper's baseline: no halving, and the classic batch.
struct DsmBPlan : PaperPlan {
  static constexpr SingleMethod single = SingleMethod::dsm_b;
  static constexpr Combiner combiner = Combiner::independent;
};

struct DsmBDoublePrePlan : DsmBPlan {
  static constexpr SingleMethod single = SingleMethod::dsm_b_double_pre;
};

namespace detail {

/// The half-size combiner rests on h being a hash: whoever chooses h can make two errors cancel.
template <class E, class Plan>
inline constexpr Combiner sound_combiner = has_hashed_challenge<E> ? Plan::combiner : Combiner::independent;

template <class E, class Plan>
struct MendedPlan : Plan {
  using Halver = std::conditional_t<OurHalver<typename Plan::Halver>, typename Plan::Halver,
                                    CheckedHalver<typename Plan::Halver>>;
  static constexpr Combiner combiner = sound_combiner<E, Plan>;
};

/// The plan that runs in the place of a caller's.
template <class E, class Plan>
using SoundPlan =
    std::conditional_t<OurHalver<typename Plan::Halver> && Plan::combiner == sound_combiner<E, Plan>, Plan,
                       MendedPlan<E, Plan>>;

}  // namespace detail
}  // namespace halfscalar
