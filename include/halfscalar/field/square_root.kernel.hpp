// Square roots of fractions, for any odd prime, with one exponentiation and no inversion.
//
// Write p - 1 = 2^twos * odd, w = (uv)^((odd - 1) / 2) and x = u w. Then v x^2 = t u, where t = (uv)^odd is a
// 2^twos-th root of unity. If twos = 1, u / v is a square just when t = 1. If twos = 2, as for 2^255 - 19, it
// is also one when t = -1, with the root x sqrt(-1). For more twos, Tonelli and Shanks's method removes t.
#ifndef HALFSCALAR_FIELD_SQUARE_ROOT_KERNEL
#define HALFSCALAR_FIELD_SQUARE_ROOT_KERNEL

#include <halfscalar/core/once.hpp>
#include <halfscalar/field/power.kernel.hpp>
#include <halfscalar/field/rows.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class F, size_t N>  // From target/general_passes.hpp.
void remove_root_of_unity(typename F::Stored (&x)[N], typename F::Stored (&t)[N]) noexcept;

/// x^2 = u / v in the lanes of `exists`, which are those where u / v is a square.
/// Requires: u != 0 where v = 0. Such a lane is not among them.
template <class F, size_t N>
HALFSCALAR_INLINE void square_root_of_ratio(typename F::Stored (&x)[N], Mask (&exists)[N],
                                            const typename F::Stored (&u)[N],
                                            const typename F::Stored (&v)[N]) noexcept {
  constexpr int twos = twos_of<F::S::p>;
  typename F::Stored w[N];
  for (size_t k = 0; k < N; ++k) w[k] = F::mul(u[k], v[k]);
  raise<F, (F::S::p >> (twos + 1))>(w);
  for (size_t k = 0; k < N; ++k) x[k] = F::mul(u[k], w[k]);
  if constexpr (twos > 2) {
    for (size_t k = 0; k < N; ++k) w[k] = F::mul(F::mul(x[k], w[k]), v[k]);
    remove_root_of_unity<F>(x, w);
  }
  for (size_t k = 0; k < N; ++k) {
    const auto vxx = F::mul(F::mul(x[k], x[k]), v[k]);
    exists[k] = F::zeros(vxx - u[k]);
    if constexpr (twos == 2) {  // Where t is not 1, try t = -1.
      typename F::Stored root_of_minus_one;
      spread_row<TableLayout<F::S::p>>(remembered<&root_of_minus_one_row<F::S::p>>(), root_of_minus_one);
      x[k] = choose(exists[k], x[k], F::mul(x[k], root_of_minus_one));
      exists[k] |= F::zeros(vxx + u[k]);
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
