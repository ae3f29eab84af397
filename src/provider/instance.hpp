// The provider as one library context has loaded it.
//
// It is a thin layer over OpenSSL's default provider. Keys are that provider's objects, which we never look
// into, and each signature context wraps one of its contexts. So whatever we do not answer ourselves, such as
// signing, another curve or a new parameter, is done by OpenSSL's own code, with its errors.
#pragma once

#include <atomic>

#include "dispatch.hpp"

namespace halfscalar::provider {

enum class Kind : std::uint8_t { ec, ed25519, ed448 };
inline constexpr std::size_t kind_count = 3;

/// The default provider's key manager and signature for one kind of key.
struct Originals {
  Functions keys, signature;
};

struct Instance {
  const OSSL_CORE_HANDLE* handle;
  Functions core;

  /// Once this is set, so is everything below, for good. We hold a reference to it.
  std::atomic<const OSSL_CORE_HANDLE*> default_handle = nullptr;
  Functions default_provider = {};
  void* default_context = nullptr;
  const OSSL_ALGORITHM* digests = nullptr;
  Originals originals[kind_count] = {};

  StandIn key_tables[kind_count] = {}, signature_tables[kind_count] = {};
  /// Zeros end each list.
  OSSL_ALGORITHM key_managers[kind_count + 1] = {}, signatures[kind_count + 1] = {};

  const Originals& of(Kind kind) const noexcept { return originals[static_cast<std::size_t>(kind)]; }
};

inline const Instance& instance_of(void* provider_context) noexcept {
  return *static_cast<const Instance*>(provider_context);
}

/// These fill our tables for one kind of key, given the default provider's.
template <Kind K>
void stand_in_for_keys(StandIn& ours, Functions theirs) noexcept;
template <Kind K>
void stand_in_for_signature(StandIn& ours, Functions theirs) noexcept;

}  // namespace halfscalar::provider
