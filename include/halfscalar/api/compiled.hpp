// The macros of the compiled library, for files that define HALFSCALAR_COMPILED.
#pragma once

#ifdef HALFSCALAR_COMPILED
/// Compiles a scheme's calls into this file, for the compiled library.
#define HALFSCALAR_INSTANTIATE(...)                                               \
  template struct halfscalar::detail::Calls<__VA_ARGS__, halfscalar::FastestPlan, \
                                            halfscalar::detail::Precompiled>

/// Declares that the compiled library has a scheme's calls.
#define HALFSCALAR_SHIPPED(...)                                                 \
  template <>                                                                   \
  inline constexpr bool halfscalar::detail::is_precompiled<__VA_ARGS__> = true; \
  extern HALFSCALAR_INSTANTIATE(__VA_ARGS__)
#endif
