// The passes of each_pass.hpp, in its order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

#include <halfscalar/core/targets.hpp>

namespace halfscalar::test {

enum class Pass : std::uint8_t {
  portable,
  emulated4,
  emulated8,
  mulx,
  avx2,
  avx512_fma,
  ifma256,
  avx512_ifma,
  umulh,
  neon
};

/// Each pass's name, and the target that it needs of the CPU.
inline constexpr std::pair<const char*, Target> passes[] = {
    {"portable", Target::portable},   {"emulated4", Target::portable},
    {"emulated8", Target::portable},  {"mulx", Target::mulx},
    {"avx2", Target::avx2},           {"avx512_fma", Target::avx512_fma},
    {"ifma256", Target::avx512_ifma}, {"avx512_ifma", Target::avx512_ifma},
    {"umulh", Target::umulh},         {"neon", Target::neon}};
inline constexpr std::size_t pass_count = std::size(passes);

inline Target target_of(Pass pass) { return passes[static_cast<std::size_t>(pass)].second; }
inline bool is_emulated(Pass pass) { return pass == Pass::emulated4 || pass == Pass::emulated8; }
inline bool is_fused(Pass pass) {
  return pass == Pass::emulated4 || pass == Pass::avx2 || pass == Pass::avx512_fma || pass == Pass::neon;
}

}  // namespace halfscalar::test
