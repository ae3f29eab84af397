// TwoCoreVerifier: one signature on two cores, for latency. No other header includes this one.
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/target/general_passes.hpp>
#include <halfscalar/verify/two_cores/helper.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/two_core_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::detail {

/// One bracket of verify/two_cores/half.kernel.hpp, as a Job. Each step enters the target's scope on the
/// thread that runs it.
template <class E>
struct HalfJob {
  using Curve = typename E::Curve;

  struct Decoded {
    Point<Curve> point;
    bool on_curve;
  };

  struct Summed {
    Projective<Curve> sum;
    bool on_curve;
  };

  typename E::Compressed compressed;
  typename CurveTraits<Curve>::SignedScalar of_point, of_base;
  size_t tooth;
  bool cofactored;
  Target target;

  HALFSCALAR_TAGGED Decoded first() const noexcept {
    Decoded decoded{};
    decoded.on_curve = on_target_for<Curve>(
        target, [&](auto& scope) { return decode_half<E>(scope, decoded.point, compressed); });
    return decoded;
  }

  HALFSCALAR_TAGGED Summed second(const Decoded& decoded) const noexcept {
    const auto sum = [&](auto& scope) {
      return sum_half(scope, decoded.point, of_point, tooth, of_base, cofactored);
    };
    return {on_target_for<Curve>(target, sum), decoded.on_curve};
  }
};

}  // namespace halfscalar::detail

namespace halfscalar {

/// Gives the verdicts of V::verify, for a Verifier on an Edwards curve: see docs/two-cores.md.
template <class V>
class TwoCoreVerifier {
  using S = typename V::Scheme;
  using E = detail::EncodingOf<S>;
  using Curve = typename S::Curve;
  using Job = detail::HalfJob<E>;
  static_assert(detail::CurveTraits<Curve>::edwards, "halfscalar: TwoCoreVerifier needs an Edwards curve");
  static_assert(detail::gives_whole_r<E>, "halfscalar: TwoCoreVerifier needs signatures that carry R");

 public:
  /// Starts the helper. After each signature it spins for this long, and then sleeps. False if the system
  /// refuses a thread; without exceptions, the standard library ends the program instead.
  /// Neither this nor `stop` may run at the same time as another member.
  HALFSCALAR_TAGGED bool start(std::chrono::microseconds spin = std::chrono::milliseconds(1)) noexcept {
    // The helper counts in nanoseconds, which would overflow at either extreme.
    constexpr std::chrono::microseconds shortest{0}, longest = std::chrono::hours(24 * 365);
    spin = detail::max_of(shortest, detail::min_of(spin, longest));
    in_use_ = false;  // A child of fork() may have inherited it from a thread that it lacks.
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      helper_.start(spin);
    } catch (...) {
      return false;
    }
#else
    helper_.start(spin);
#endif
    return true;
  }

  /// Joins the helper, as the destructor does.
  HALFSCALAR_TAGGED void stop() noexcept { helper_.stop(); }

  /// Uses no heap. Any number of threads may call it. Those that find the helper absent, asleep or busy run
  /// V::verify. So do those with a prepared key, whose table leaves no doublings to share out.
  HALFSCALAR_TAGGED Verdict verify(typename V::KeyRef key, MessageView message, Bytes signature,
                                   const Options& options = {}) noexcept {
    Verdict verdict;
    if (state_of(key) == nullptr && !in_use_.exchange(true, std::memory_order_acquire)) {
      if (helper_.is_ready()) verdict = with_helper(parts_of(key).bytes, message, signature, options);
      in_use_.store(false, std::memory_order_release);
    }
    return verdict.reason() != Reason::unchecked ? verdict : V::verify(key, message, signature, options);
  }

 private:
  /// Leaves a malformed input unchecked.
  HALFSCALAR_TAGGED Verdict with_helper(Bytes key, MessageView message, Bytes signature,
                                        const Options& options) noexcept {
    Policy policy{};
    if (!detail::check_options<S>(policy, options)) return {};
    detail::Claim<E> claim{};
    detail::read_claim<S>(claim, key, Verdict{Reason::valid}, signature, policy);
    if (claim.status) detail::set_challenge<S>(claim, key, message, signature, options.context);
    if (!claim.status) return {};

    const Target target = detail::route<Curve>(options.target, detail::Call::verify);
    const auto equation =
        detail::HalvedEquation<Curve>::template of<LehmerHalver>(claim.s, claim.h, policy.cofactored);
    const Job mine{claim.key, equation.key,      detail::high_half<Curve>(equation.base),
                   1,         policy.cofactored, target};
    const Job theirs{claim.r, equation.r,        detail::low_half<Curve>(equation.base),
                     0,       policy.cofactored, target};

    const auto [with_key, with_r] = helper_.share(mine, theirs);
    return detail::conclude(claim, with_key.on_curve, with_r.on_curve,
                            are_opposite(with_key.sum, with_r.sum));
  }

  HALFSCALAR_TAGGED static bool are_opposite(const detail::Projective<Curve>& p,
                                             const detail::Projective<Curve>& q) noexcept {
    using F = typename detail::CurveTraits<Curve>::Coordinates;
    return F::multiply(p.y, q.z) == F::multiply(q.y, p.z) &&
           F::multiply(p.x, q.z) == F::negate(F::multiply(q.x, p.z));
  }

  std::atomic<bool> in_use_ = false;  // It guards the helper.
  detail::Helper<Job> helper_;
};

}  // namespace halfscalar
