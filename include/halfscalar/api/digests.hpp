// The hashing of ECDSA, which is compiled once for each hash, whatever the curve and the form.
#pragma once

#include <halfscalar/api/calls.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/target/ecdsa_passes.hpp>

namespace halfscalar::detail {

/// Sets heads[i], which must be empty, from messages[i].
using DigestMessages = void (*)(DigestHead* heads, const MessageView* messages, size_t count) noexcept;
/// Finds the function that does so in the lanes of a target, which must be supported.
using FindDigester = DigestMessages (*)(Target) noexcept;

/// As Calls is to a scheme. H is a Hash, or Prehashed.
template <class H, class Copy>
struct Digests {
  static void one_by_one(DigestHead* heads, const MessageView* messages, size_t count) noexcept;
  static DigestMessages in_lanes(Target target) noexcept;
};

template <class H, class Copy>
void Digests<H, Copy>::one_by_one(DigestHead* heads, const MessageView* messages, size_t count) noexcept {
  for (size_t i = 0; i < count; ++i) {
    Digester<H> hash{};
    for (const Bytes part : messages[i]) hash.update(part);
    heads[i] = head_of(hash);
  }
}

template <class H, class Copy>
DigestMessages Digests<H, Copy>::in_lanes([[maybe_unused]] Target target) noexcept {
  if constexpr (std::is_void_v<typename CoreOf<H>::Type>) {
    return &one_by_one;
  } else {
    return on_target(target, [](auto& scope) { return digester_of<H>(scope); });
  }
}

inline namespace HALFSCALAR_ISA {

template <class H>
using DigestsOf = Digests<H, CopyOf<H>>;

}  // namespace HALFSCALAR_ISA

#ifdef HALFSCALAR_COMPILED
template <class H>
  requires std::same_as<H, Sha256> || std::same_as<H, Sha384> || std::same_as<H, Sha512> ||
               std::same_as<H, Prehashed>
inline constexpr bool is_precompiled<H> = true;

extern template struct Digests<Sha256, Precompiled>;
extern template struct Digests<Sha384, Precompiled>;
extern template struct Digests<Sha512, Precompiled>;
extern template struct Digests<Prehashed, Precompiled>;
#endif

}  // namespace halfscalar::detail
