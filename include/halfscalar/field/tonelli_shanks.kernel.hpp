// The last step of a square root modulo a prime that is 1 modulo 8: see square_root.kernel.hpp.
#ifndef HALFSCALAR_FIELD_TONELLI_SHANKS_KERNEL
#define HALFSCALAR_FIELD_TONELLI_SHANKS_KERNEL

#include <halfscalar/field/roots_of_unity.hpp>
#include <halfscalar/field/square_root.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Given x^2 = t * goal with t a square among the 2^twos-th roots of unity, makes x^2 = goal: Tonelli and
/// Shanks's method, with t's logarithm read from a table a window at a time.
template <class F, size_t N>
HALFSCALAR_NOINLINE void remove_root_of_unity(typename F::Stored (&x)[N],
                                              typename F::Stored (&t)[N]) noexcept {
  using Roots = RootsOfUnity<F::S::p>;
  using T = TableLayout<F::S::p>;
  const Roots& roots = Roots::get();
  for (size_t window = 0; window < Roots::windows; ++window) {
    const int unknown = Roots::twos - 1 - Roots::width * static_cast<int>(window);
    const int width = min_of(Roots::width, unknown);
    typename F::Stored top[N];
    square_repeatedly<F>(top, t, static_cast<size_t>(unknown - width));
    for (size_t k = 0; k < N; ++k) {
      const auto value = F::canonical(top[k]);
      const Row<T::n>* rows[F::lanes];
      for (size_t j = 0; j < F::lanes; ++j) {
        rows[j] = &roots.correction(window, roots.logarithm(value.integer(j)) >> (Roots::width - width));
      }
      typename F::Stored correction;
      load_rows<T>(rows, correction);
      x[k] = F::mul(x[k], correction);
      t[k] = F::mul(t[k], F::mul(correction, correction));
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
