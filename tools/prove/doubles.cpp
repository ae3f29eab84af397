// The two functions under every product by doubles, for each back end that has them. doubles.py reads their
// instructions.

#include <halfscalar/lanes/avx2.hpp>
#include <halfscalar/lanes/avx512_fma.hpp>
#include <halfscalar/lanes/neon.hpp>

#define PROVE_BACK_END(name, Word)                                                                         \
  using Double_##name = decltype(name::multiplicand(name::Word{}));                                        \
  extern "C" void name##_multiplicand(Double_##name& out, const name::Word& x) {                           \
    out = name::multiplicand(x);                                                                           \
  }                                                                                                        \
  extern "C" void name##_halves(name::BiasedHalves& out, const Double_##name& a, const Double_##name& b) { \
    out = name::biased_halves(a, b);                                                                       \
  }                                                                                                        \
  extern "C" const size_t name##_lanes = lanes_of<name::Word>;

namespace HALFSCALAR_DETAIL {

extern "C" const u64 low_bias = low_half_bias, high_bias = high_half_bias;

#if HALFSCALAR_HAS_AVX2
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX2_FEATURES)
PROVE_BACK_END(avx2, Vector)
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_HAS_AVX512_FMA
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX512_FMA_FEATURES)
PROVE_BACK_END(avx512_fma, Vector)
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_HAS_NEON
PROVE_BACK_END(neon, Pair)
#endif

}  // namespace HALFSCALAR_DETAIL
