// What config.hpp and isa_tag.hpp need to know of AArch64: its targets, and its digits of the tag.
#pragma once

#if defined(__aarch64__)

#if HALFSCALAR_HAS_INT128 && defined(__AARCH64EL__)
#define HALFSCALAR_AARCH64 1
#else
#define HALFSCALAR_AARCH64 0
#endif

#if HALFSCALAR_AARCH64 && defined(__ARM_NEON) && !defined(HALFSCALAR_NO_NEON)
#define HALFSCALAR_HAS_NEON 1
#else
#define HALFSCALAR_HAS_NEON 0
#endif

#if defined(__ARM_FEATURE_SVE2)
#define HALFSCALAR_ISA_SVE 2
#elif defined(__ARM_FEATURE_SVE)
#define HALFSCALAR_ISA_SVE 1
#else
#define HALFSCALAR_ISA_SVE 0
#endif

#if defined(__ARM_FEATURE_SHA3)
#define HALFSCALAR_ISA_SHA3 1
#else
#define HALFSCALAR_ISA_SHA3 0
#endif

// Each of these marks a later version of the base architecture.
#if defined(__ARM_FEATURE_CSSC)
#define HALFSCALAR_ISA_VERSION 5
#elif defined(__ARM_FEATURE_MOPS)
#define HALFSCALAR_ISA_VERSION 4
#elif defined(__ARM_FEATURE_FRINT)
#define HALFSCALAR_ISA_VERSION 3
#elif defined(__ARM_FEATURE_JCVT) || defined(__ARM_FEATURE_RCPC)
#define HALFSCALAR_ISA_VERSION 2
#elif defined(__ARM_FEATURE_ATOMICS)
#define HALFSCALAR_ISA_VERSION 1
#else
#define HALFSCALAR_ISA_VERSION 0
#endif

#define HALFSCALAR_PASTE_ARM(a, b, c, d) arm##a##b##c##d
#define HALFSCALAR_JOIN_ARM(...) HALFSCALAR_PASTE_ARM(__VA_ARGS__)
#define HALFSCALAR_ISA_ARM \
  HALFSCALAR_JOIN_ARM(HALFSCALAR_ISA_VERSION, HALFSCALAR_ISA_SVE, HALFSCALAR_ISA_SHA3, HALFSCALAR_HAS_NEON)

#endif
