// A name made from the instruction sets that this file is being compiled for.
//
// The linker keeps one copy of an inline function for the whole program. Were that the copy from a file
// built with -march=native, every other file would crash on an older CPU. So all code carries this name,
// as an inline namespace or an ABI tag, and files with different flags never share code.
// Each digit is the highest level of one family of extensions. Arm's are in arm_config.hpp.
#pragma once

#if defined(__SSE4_2__)
#define HALFSCALAR_ISA_SSE 5
#elif defined(__SSE4_1__)
#define HALFSCALAR_ISA_SSE 4
#elif defined(__SSSE3__)
#define HALFSCALAR_ISA_SSE 3
#elif defined(__SSE3__)
#define HALFSCALAR_ISA_SSE 2
#elif defined(__SSE2__)
#define HALFSCALAR_ISA_SSE 1
#else
#define HALFSCALAR_ISA_SSE 0
#endif

#if defined(__AVX512F__)
#define HALFSCALAR_ISA_AVX 3
#elif defined(__AVX2__)
#define HALFSCALAR_ISA_AVX 2
#elif defined(__AVX__)
#define HALFSCALAR_ISA_AVX 1
#else
#define HALFSCALAR_ISA_AVX 0
#endif

#if defined(__AVX512FP16__)
#define HALFSCALAR_ISA_AVX512 5
#elif defined(__AVX512VBMI2__)
#define HALFSCALAR_ISA_AVX512 4
#elif defined(__AVX512IFMA__)
#define HALFSCALAR_ISA_AVX512 3
#elif defined(__AVX512VBMI__)
#define HALFSCALAR_ISA_AVX512 2
#elif defined(__AVX512VL__)
#define HALFSCALAR_ISA_AVX512 1
#else
#define HALFSCALAR_ISA_AVX512 0
#endif

#if defined(__ADX__)
#define HALFSCALAR_ISA_BMI 3
#elif defined(__BMI2__)
#define HALFSCALAR_ISA_BMI 2
#elif defined(__BMI__)
#define HALFSCALAR_ISA_BMI 1
#else
#define HALFSCALAR_ISA_BMI 0
#endif

#if defined(__LZCNT__)
#define HALFSCALAR_ISA_COUNT 2
#elif defined(__POPCNT__)
#define HALFSCALAR_ISA_COUNT 1
#else
#define HALFSCALAR_ISA_COUNT 0
#endif

#if defined(__MOVBE__)
#define HALFSCALAR_ISA_MOVBE 1
#else
#define HALFSCALAR_ISA_MOVBE 0
#endif

#if defined(__APX_F__)
#define HALFSCALAR_ISA_OTHER 4
#elif defined(__GFNI__)
#define HALFSCALAR_ISA_OTHER 3
#elif defined(__XOP__)
#define HALFSCALAR_ISA_OTHER 2
#elif defined(__FMA__)
#define HALFSCALAR_ISA_OTHER 1
#else
#define HALFSCALAR_ISA_OTHER 0
#endif

#if defined(HALFSCALAR_EMULATE_LANES)
#define HALFSCALAR_ISA_MODE 3
#elif defined(HALFSCALAR_NO_EXTENSIONS)
#define HALFSCALAR_ISA_MODE 2
#elif defined(HALFSCALAR_NO_INT128)
#define HALFSCALAR_ISA_MODE 1
#else
#define HALFSCALAR_ISA_MODE 0
#endif

// Nor may slow code from an unoptimised file replace fast code.
#if defined(__OPTIMIZE__) && !defined(HALFSCALAR_SMALL_CODE)
#define HALFSCALAR_ISA_SPEED 1
#else
#define HALFSCALAR_ISA_SPEED 0
#endif

#define HALFSCALAR_PASTE(a, b, c, d, e, f, g, h, i, j, k, l, m, n) \
  isa_##a##b##c##d##e##f##g##h##i##j##k##l##m##n
#define HALFSCALAR_JOIN(...) HALFSCALAR_PASTE(__VA_ARGS__)
#define HALFSCALAR_QUOTE(name) #name
#define HALFSCALAR_STRING(name) HALFSCALAR_QUOTE(name)

// The last digits are from config.hpp: a file that drops a target may not decide for one that has it.
#define HALFSCALAR_ISA                                                                                       \
  HALFSCALAR_JOIN(HALFSCALAR_ISA_SSE, HALFSCALAR_ISA_AVX, HALFSCALAR_ISA_AVX512, HALFSCALAR_ISA_BMI,         \
                  HALFSCALAR_ISA_COUNT, HALFSCALAR_ISA_MOVBE, HALFSCALAR_ISA_OTHER, HALFSCALAR_ISA_MODE,     \
                  HALFSCALAR_ISA_SPEED, HALFSCALAR_HAS_MULX, HALFSCALAR_HAS_AVX2, HALFSCALAR_HAS_AVX512_FMA, \
                  HALFSCALAR_HAS_AVX512_IFMA, HALFSCALAR_ISA_ARM)
#define HALFSCALAR_ISA_NAME HALFSCALAR_STRING(HALFSCALAR_ISA)
