// Powers with a fixed exponent, as square roots need: runs of squarings between the few products of an
// addition chain (addition_chain.hpp). One such chain leaves the multipliers half idle, so N run together.
#ifndef HALFSCALAR_FIELD_POWER_KERNEL
#define HALFSCALAR_FIELD_POWER_KERNEL

#include <halfscalar/field/addition_chain.hpp>
#include <halfscalar/field/field.kernel.hpp>
#include <halfscalar/field/split/packed_square.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// As square_repeatedly. Requires: can_pack<F::S>(), and no fused multiplier, which must convert each limb
/// anyway.
template <class F, size_t N>
HALFSCALAR_NOINLINE void square_packed(typename F::Stored (&out)[N], const typename F::Stored (&x)[N],
                                       size_t count) noexcept {
  using Packed = PackedLayout<F::S::p>;
  typename F::Word running[N][F::n];
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < N; ++k) reshape<typename F::S, Packed>(running[k], x[k].limb);
  HALFSCALAR_NO_UNROLL
  for (size_t i = 0; i < count; ++i) {
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < N; ++k) packed_square<Packed>(running[k]);
  }
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < N; ++k) {
    HALFSCALAR_UNROLL
    for (auto& limb : running[k]) limb = limb & Packed::mask;
    reshape<Packed, typename F::S>(out[k].limb, running[k]);
  }
}

/// out = x^(2^count). They may be the same.
template <class F, size_t N>
HALFSCALAR_NOINLINE void square_repeatedly(typename F::Stored (&out)[N], const typename F::Stored (&x)[N],
                                           size_t count) noexcept {
  if constexpr (N >= 4 && !backend.fuses_products) {  // Fewer chains would wait for the ripple.
    if constexpr (can_pack<typename F::S>()) {
      constexpr size_t fewest_to_pack = 8;
      if (count >= fewest_to_pack) return square_packed<F>(out, x, count);
    }
  }
  constexpr Schedule when = N == 1 ? Schedule::latency : Schedule::throughput;
  decltype(factor(typename F::Loose{})) running[N];
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < N; ++k) running[k] = x[k];
  HALFSCALAR_NO_UNROLL
  for (size_t i = 0; i < count; ++i) {
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < N; ++k) {
      typename F::Product squared;
      product_of_limbs<typename F::S, true, when>(squared.limb, running[k].limb, running[k].limb);
      running[k] = factor(squared);
    }
  }
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < N; ++k) out[k] = carried(running[k]);
}

/// x = x^Exponent.
template <class F, auto Exponent, size_t N>
HALFSCALAR_NOINLINE void raise(typename F::Stored (&x)[N]) noexcept {
  if constexpr (is_zero(Exponent)) {
    for (auto& element : x) element = F::one();
  } else {
    constexpr const auto& chain = addition_chain<Exponent>;
    typename F::Stored slot[chain.slot_count][N];
    for (size_t k = 0; k < N; ++k) slot[0][k] = x[k];
    for (size_t i = 0; i < chain.length; ++i) {
      const auto step = chain.steps[i];
      square_repeatedly<F>(x, slot[step.source], step.squarings);
      for (size_t k = 0; k < N; ++k)
        slot[step.target][k] = step.multiplies ? F::mul(x[k], slot[step.factor][k]) : x[k];
    }
    for (size_t k = 0; k < N; ++k) x[k] = slot[chain.result][k];
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
