// What Target::automatic means for one call. Every choice that depends on the CPU's model is made here.
#pragma once

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/core/routes.hpp>

namespace HALFSCALAR_DETAIL {

/// As this architecture's read_model gives it, or 0.
inline u32 cpu_model() noexcept {
#ifndef HALFSCALAR_EMULATE_LANES
  return remembered<native::read_model>();
#else
  return 0;
#endif
}

/// The target for `count` entries or terms: the one that the caller named, or else the first route that fits,
/// or else the best target.
inline Target route(Target named, CurveKind curve, Call call, size_t count, u32 cpu = cpu_model()) noexcept {
  if (named != Target::automatic) return named;
  for (const Route& row : routes) {
    if (row.cpu == cpu && row.curve == curve && row.call == call && count <= row.most &&
        is_supported(row.target))
      return row.target;
  }
  return best_target();
}

/// Whether 512-bit IFMA runs at half the rate of 256-bit: on Zen 4, and on Cannon, Ice, Tiger and Rocket Lake
/// clients. No feature bit says so.
inline bool has_half_rate_vectors() noexcept {
  constexpr u32 zen4_family = 0x19, intel_clients[] = {0x666, 0x67d, 0x67e, 0x68c, 0x68d, 0x6a7};
  const u32 cpu = cpu_model();
  bool found = cpu >> 8 == zen4_family;
  for (const u32 client : intel_clients) found = found || cpu == client;
  return found;
}

}  // namespace HALFSCALAR_DETAIL
