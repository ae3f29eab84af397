// Takes a multiple of p off an element in Montgomery's form, when a sum or a product would otherwise leave
// the room that its shape has. element.kernel.hpp calls `lowered` for such elements alone.
#ifndef HALFSCALAR_FIELD_LOWER_KERNEL
#define HALFSCALAR_FIELD_LOWER_KERNEL

#include <halfscalar/field/element.kernel.hpp>
#include <halfscalar/field/int128/montgomery.kernel.hpp>
#include <halfscalar/field/saturated/montgomery_shape.hpp>
#include <halfscalar/field/split/montgomery_fold.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Takes t p off a Montgomery value, for t = top limb / 2^top_bits. Requires: PrimeDigits<S>::lowers_quickly.
///
/// The lower limbs need not be carried, so they may hide up to 2^11 of the top limb's units, either way. But
/// p lacks at least 2^13 such units of 2^bits, so if t > 0 the result is not negative; and it lacks less than
/// a part in 2^8, so for a value of up to 32p the result is below 2p. No limb moves by more than 2^55.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void lower_quickly(Word (&x)[S::n]) noexcept {
  constexpr size_t top = S::n - 1;
  const Word t = shift_signed(x[top], S::top_bits);
  x[top] =
      (x[top] & low_mask(S::top_bits)) + times(t, (u64{1} << S::top_bits) - PrimeDigits<S>::digits.plus[top]);
  x[0] = x[0] + t;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < top; ++i) {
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

/// The same where the shape of p brings any multiple down to 2 at once.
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

/// Where that is so cheap, a factor is lowered once, and not in each product that it enters.
template <class F, Bound B>
  requires(B.multiple* B.multiple > F::S::room && PrimeDigits<typename F::S>::lowers_quickly)
HALFSCALAR_INLINE auto factor(const Element<F, B>& x) noexcept {
  return lowered(x);
}

}  // namespace HALFSCALAR_KERNELS

#endif
