// Every real target and back end, described once. Dispatch, the tests and the benchmarks follow from it.
//
// A back end is a namespace in which the kernels are compiled for one vector type. It has its traits, in
// `backend`, and names the two to which it hands work: `narrow` for a chain of dependent operations, and
// `scalar`, of one lane. A target has the name of the back end that serves its bulk calls.
//
// A call holds its target's Scope while kernels run, on each of its threads. An entry point of the kernels
// takes the Scope first: that shows it has been entered, and leads the compiler to the target's own copy.
#pragma once

#include <halfscalar/core/backend.hpp>

#if HALFSCALAR_X86_64
#include <halfscalar/core/x86.hpp>
#define HALFSCALAR_NATIVE x86
#elif HALFSCALAR_AARCH64
#include <halfscalar/core/arm.hpp>
#define HALFSCALAR_NATIVE arm
#else
#include <halfscalar/core/other_cpu.hpp>
#define HALFSCALAR_NATIVE other_cpu
#endif

namespace halfscalar {

/// A choice of instructions. It never changes a verdict. The numbers are permanent, and imply no order.
enum class Target : std::uint8_t { automatic, portable, mulx, avx512_ifma, avx2, avx512_fma, umulh, neon };

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

namespace native = HALFSCALAR_NATIVE;

struct TargetInfo {
  Target id;
  const char* name;
  /// The best target is the supported one of highest rank.
  int rank;
  size_t lanes;
  /// False if this build drops it.
  bool built;
};

/// Curves of one kind take the same routes. A curve is long unless its prime fits a four-word field. On a
/// Weierstrass curve that field is sparse, or else P-256's.
enum class CurveKind : u8 {
  short_edwards,
  long_edwards,
  sparse_weierstrass,
  short_weierstrass,
  long_weierstrass
};

/// `verify` is under a raw key, and `verify_prepared` under a prepared one.
enum class Call : u8 {
  verify,
  verify_prepared,
  verify_each,
  verify_batch,
  prepare,
  prepare_compact,
  multiscalar
};

/// On this model of CPU, such a call on at most `most` entries is fastest on `target`: see route.hpp.
struct Route {
  u32 cpu;
  CurveKind curve;
  Call call;
  u32 most;
  Target target;
};

/// How a kernel runs a caller's code, which sees the default floating-point modes and cannot change ours.
template <class Result, class Argument>
HALFSCALAR_NOINLINE Result ask_caller(Result (*function)(const Argument&) noexcept,
                                      const Argument& argument) noexcept {
  [[maybe_unused]] const native::DefaultScope scope;
  const volatile auto opaque = function;  // Inlined, its arithmetic could move out of the scope.
  return opaque(argument);
}

namespace portable {
namespace narrow = portable;
namespace scalar = portable;
inline constexpr Backend backend = {.costs = one_lane_costs};
struct Scope : PlainScope {
  static constexpr TargetInfo info = {Target::portable, "portable", 0, 1, true};
};
}  // namespace portable

#define HALFSCALAR_MULX_FEATURES "bmi,bmi2"
namespace mulx {
namespace narrow = mulx;
namespace scalar = mulx;
inline constexpr Backend backend = {.has_four_word_field = true, .costs = one_lane_costs};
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
inline constexpr Backend backend = fused_backend(four_lane_costs);
struct Scope : native::TruncatingScope {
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
namespace avx512_fma {
namespace narrow = avx2;
namespace scalar = mulx;
inline constexpr Backend backend = fused_backend(fused_eight_lane_costs);
struct Scope : native::TruncatingScope {
  static constexpr TargetInfo info = {Target::avx512_fma, "avx512_fma", 3, 8, HALFSCALAR_HAS_AVX512_FMA != 0};
#if HALFSCALAR_X86_64
  static bool runs_here() noexcept {
    return x86::features().has({x86::avx, x86::avx512, x86::zmm_state}) && avx2::Scope::runs_here();
  }
#endif
};
}  // namespace avx512_fma

#define HALFSCALAR_IFMA_FEATURES "bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma"
namespace ifma256 {
namespace narrow = ifma256;
namespace scalar = mulx;
inline constexpr Backend backend = {.costs = four_lane_costs};
struct Scope : PlainScope {};
}  // namespace ifma256

namespace avx512_ifma {
namespace narrow = ifma256;
namespace scalar = mulx;
inline constexpr Backend backend = {.chain = Chain::own_at_full_rate, .costs = eight_lane_costs};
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
}  // namespace avx512_ifma

namespace umulh {
namespace narrow = umulh;
namespace scalar = umulh;
inline constexpr Backend backend = mulx::backend;
struct Scope : PlainScope {
  static constexpr TargetInfo info = {Target::umulh, "umulh", 2, 1, HALFSCALAR_AARCH64 != 0};
};
}  // namespace umulh

namespace neon {
namespace narrow = neon;
namespace scalar = umulh;
inline constexpr Backend backend = {.fuses_products = true,
                                    .has_long_products = true,
                                    .hashes_alone = true,
                                    .folds_in_pairs = true,
                                    .costs = four_lane_costs};
struct Scope : native::TruncatingScope {
  static constexpr TargetInfo info = {Target::neon, "neon", 1, 4, HALFSCALAR_HAS_NEON != 0};
  static bool runs_here() noexcept { return native::truncates_products(); }
};
}  // namespace neon

template <class... Scopes>
struct TargetList {
  static constexpr TargetInfo infos[] = {Scopes::info...};

  /// Bit n is set if the target of number n is built and runs on this CPU.
  static unsigned find_supported() noexcept {
    return ((Scopes::info.built && Scopes::runs_here() ? 1U << static_cast<int>(Scopes::info.id) : 0) | ...);
  }
};

#ifndef HALFSCALAR_EMULATE_LANES
using Targets = TargetList<portable::Scope, mulx::Scope, avx2::Scope, avx512_fma::Scope, avx512_ifma::Scope,
                           umulh::Scope, neon::Scope>;
#endif

}  // namespace HALFSCALAR_DETAIL
