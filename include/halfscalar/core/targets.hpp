// Every target, described once. Dispatch, the tests and the benchmarks all follow from this file.
//
// A back end is a namespace in which the kernels are compiled for one vector type. A target is described in
// that of its wide back end, which serves the bulk calls. It names a `narrow` one, for a chain of dependent
// operations, and a `scalar` one, of one lane; and it has `costs`. Its Scope may name another's as `ForOne`,
// which then serves the calls on one signature.
//
// A call holds its target's Scope while kernels run, on each of its threads. An entry point of the kernels
// takes the Scope first: that shows it has been entered, and leads the compiler to the target's own copy.
#pragma once

#include <halfscalar/core/costs.hpp>
#include <halfscalar/core/x86.hpp>

namespace halfscalar {

/// A choice of instructions. It never changes a verdict. The numbers are permanent, and imply no order.
enum class Target : std::uint8_t { automatic, portable, mulx, avx512_ifma, avx2, avx512_fma };

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

struct TargetInfo {
  Target id;
  const char* name;
  /// Target::automatic is the highest that runs.
  int rank;
  size_t lanes;
  /// False if this build drops it.
  bool built;
};

/// Whether a chain that can fill the wide vectors should run in them. A target may declare this again.
inline bool favours_wide_chains() noexcept { return true; }

/// For a target that needs nothing of the floating-point environment.
struct PlainScope {
  void enter() noexcept {}
  void leave() const noexcept {}
  static bool runs_here() noexcept { return true; }
};

namespace portable {
namespace narrow = portable;
namespace scalar = portable;
inline constexpr Costs costs = one_lane_costs;
struct Scope : PlainScope {
  static constexpr TargetInfo info = {Target::portable, "portable", 0, 1, true};
};
}  // namespace portable

#define HALFSCALAR_MULX_FEATURES "bmi,bmi2"
namespace mulx {
namespace narrow = mulx;
namespace scalar = mulx;
inline constexpr Costs costs = one_lane_costs;
struct Scope : PlainScope {
  static constexpr TargetInfo info = {Target::mulx, "mulx", 1, 1, HALFSCALAR_HAS_MULX != 0};
#if HALFSCALAR_X86_64
  static bool runs_here() noexcept { return x86::features().has({0, x86::bmi1 | x86::bmi2, 0}); }
#endif
};
}  // namespace mulx

#define HALFSCALAR_AVX2_FEATURES "bmi,bmi2,avx2,fma"
namespace avx2 {
namespace narrow = avx2;
namespace scalar = mulx;
inline constexpr Costs costs = four_lane_costs;
#if HALFSCALAR_X86_64
using Environment = x86::TruncatingScope;
#else
using Environment = PlainScope;
#endif
struct Scope : Environment {
  static constexpr TargetInfo info = {Target::avx2, "avx2", 2, 4, HALFSCALAR_HAS_AVX2 != 0};
#if HALFSCALAR_X86_64
  static bool runs_here() noexcept {
    return x86::features().has({x86::avx | x86::fma, x86::bmi1 | x86::bmi2 | x86::avx2, x86::ymm_state}) &&
           x86::truncates_products();
  }
#endif
};
}  // namespace avx2

#define HALFSCALAR_AVX512_FEATURES "bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl"
#define HALFSCALAR_AVX512_FMA_FEATURES "bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,fma"
namespace fma512 {
namespace narrow = avx2;
namespace scalar = mulx;
inline constexpr Costs costs = fused_eight_lane_costs;
inline bool favours_wide_chains() noexcept { return false; }
struct Scope : avx2::Environment {
  static constexpr TargetInfo info = {Target::avx512_fma, "avx512_fma", 3, 8, HALFSCALAR_HAS_AVX512_FMA != 0};
  /// One signature gains nothing from eight lanes, and 512-bit instructions lower these CPUs' clock.
  using ForOne = avx2::Scope;
#if HALFSCALAR_X86_64
  static bool runs_here() noexcept {
    return x86::features().has({x86::avx, x86::avx512, x86::zmm_state}) && ForOne::runs_here();
  }
#endif
};
}  // namespace fma512

#define HALFSCALAR_IFMA_FEATURES "bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma"
namespace ifma256 {
namespace narrow = ifma256;
namespace scalar = mulx;
inline constexpr Costs costs = four_lane_costs;
struct Scope : PlainScope {};
}  // namespace ifma256

namespace avx512 {
namespace narrow = ifma256;
namespace scalar = mulx;
inline constexpr Costs costs = eight_lane_costs;
#if HALFSCALAR_X86_64
inline bool favours_wide_chains() noexcept { return !remembered<x86::has_half_rate_512>(); }
#endif
struct Scope : PlainScope {
  static constexpr TargetInfo info = {Target::avx512_ifma, "avx512_ifma", 4, 8,
                                      HALFSCALAR_HAS_AVX512_IFMA != 0};
#if HALFSCALAR_X86_64
  static bool runs_here() noexcept {
    constexpr u32 extended = x86::bmi1 | x86::bmi2 | x86::avx2 | x86::avx512 | x86::avx512ifma;
    return x86::features().has({x86::avx, extended, x86::zmm_state});
  }
#endif
};
}  // namespace avx512

// For tests, HALFSCALAR_EMULATE_LANES puts these, which run on any CPU, in the place of the real targets.
template <class Real, class Base>
struct StandIn : Base {
  static constexpr TargetInfo info = {Real::info.id, Real::info.name, Real::info.rank, Real::info.lanes,
                                      true};
};

namespace emulated4 {
namespace narrow = emulated4;
namespace scalar = portable;
inline constexpr Costs costs = avx2::costs;
struct Scope : StandIn<avx2::Scope, PlainScope> {};
}  // namespace emulated4

namespace emulated8 {
namespace narrow = emulated4;
namespace scalar = portable;
inline constexpr Costs costs = avx512::costs;
struct Scope : StandIn<avx512::Scope, PlainScope> {};
}  // namespace emulated8

template <class... Scopes>
struct TargetList {
  static constexpr TargetInfo infos[] = {Scopes::info...};

  /// Bit n is set if the target of number n is built and runs on this CPU.
  static unsigned find_supported() noexcept {
    return ((Scopes::info.built && Scopes::runs_here() ? 1U << static_cast<int>(Scopes::info.id) : 0) | ...);
  }
};

#ifdef HALFSCALAR_EMULATE_LANES
using Targets = TargetList<portable::Scope, StandIn<mulx::Scope, portable::Scope>, emulated4::Scope,
                           StandIn<fma512::Scope, emulated8::Scope>, emulated8::Scope>;
#else
using Targets = TargetList<portable::Scope, mulx::Scope, avx2::Scope, fma512::Scope, avx512::Scope>;
#endif

}  // namespace HALFSCALAR_DETAIL
