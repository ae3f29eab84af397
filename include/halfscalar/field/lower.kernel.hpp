// Takes a multiple of p off an element in Montgomery's form, when a sum or a product would otherwise leave
// the room that its shape has. element.kernel.hpp calls `lowered` for such elements alone.
#ifndef HALFSCALAR_FIELD_LOWER_KERNEL
#define HALFSCALAR_FIELD_LOWER_KERNEL

#include <halfscalar/field/element.kernel.hpp>
#include <halfscalar/field/int128/montgomery.kernel.hpp>
#include <halfscalar/field/saturated/montgomery_shape.hpp>
#include <halfscalar/field/split/montgomery_fold.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Replaces a Montgomery value x in [0, 32p] with y = x - t p in [0, 2p), for t = floor(top / 2^top_bits).
/// Requires: PrimeDigits<S>::lowers_quickly, which says that the room is at most 32, that the digits of p + 1
/// are in [0, 2^49), and that 2^13 <= lack < 2^(top_bits - 8). P-256 has top_bits = 48 and lack = 2^16.
///
/// Write x = top U + low, where `top` is the top limb and U = 2^(52 (n - 1)) its unit, so that
/// 2^bits = 2^top_bits U. The lower limbs are not carried, but are at most carry_cap < 2^63 in size, so
/// |low| < 2^11 U. Let `lack` be 2^top_bits less the top digit of p + 1. Then
///
///   y = (top mod 2^top_bits) U + low + t (2^bits - p),    where (lack - 1) U < 2^bits - p <= lack U + 1.
///
///   t = 0:         y = x, and x < 2^bits + 2^11 U < 2p.
///   t = -1:        top < 0, so x < 2^11 U, and y = x + p < 2p. No t is lower, as x >= 0.
///   1 <= t <= 32:  y > (2^13 - 1) U - 2^11 U > 0, and y < 2^bits + 2^11 U + 32 * 2^(bits - 8) < 2p.
///
/// No limb moves by more than 2^55, for which carry_cap leaves room.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void lower_quickly(Word (&x)[S::n]) noexcept {
  constexpr size_t last = S::n - 1;
  const Word t = shift_signed(x[last], S::top_bits);
  x[last] = (x[last] & low_mask(S::top_bits)) +
            times(t, (u64{1} << S::top_bits) - PrimeDigits<S>::digits.plus[last]);
  x[0] = x[0] + t;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < last; ++i) {
    if (PrimeDigits<S>::digits.plus[i] != 0) x[i] = x[i] - times(t, PrimeDigits<S>::digits.plus[i]);
  }
}

/// A Montgomery element, carried, and with at most half the multiple of p.
template <class F, Bound B>
HALFSCALAR_INLINE auto lowered(const Element<F, B>& x) noexcept {
  constexpr Bound half{F::bounds.carried, ceil_div<u64>(B.multiple, 2)};
  Element<F, half> r;
  typename F::Word less[F::n];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i)
    r.limb[i] = x.limb[i], less[i] = x.limb[i] - bias<typename F::S, half>.limb[i];
  ripple<typename F::S>(r.limb);
  ripple<typename F::S>(less);
  const auto is_low = negative_lanes(less[F::n - 1]);
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = select(is_low, r.limb[i], less[i]);
  return r;
}

/// The same, but down to 2p from any multiple, for a p that lower_quickly serves.
template <class F, Bound B>
  requires(F::S::montgomery && PrimeDigits<typename F::S>::lowers_quickly)
HALFSCALAR_INLINE auto lowered(const Element<F, B>& x) noexcept {
  Element<F, Bound{F::bounds.carried, 2}> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = x.limb[i];
  lower_quickly<typename F::S>(r.limb);
  ripple<typename F::S>(r.limb);
  return r;
}

/// For such a p, `factor` lowers too, so that the products which share the factor need not each do so.
template <class F, Bound B>
  requires(B.multiple* B.multiple > F::S::room && PrimeDigits<typename F::S>::lowers_quickly)
HALFSCALAR_INLINE auto factor(const Element<F, B>& x) noexcept {
  return lowered(x);
}

}  // namespace HALFSCALAR_KERNELS

#endif
