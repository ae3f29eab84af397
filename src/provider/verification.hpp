// Our verdicts under a key that the default provider holds. We ask it for the public key alone.
#pragma once

#include <optional>

#include <halfscalar/core/bytes.hpp>

#include "instance.hpp"

namespace halfscalar::provider {

/// Drops the errors that OpenSSL raises while it lives, which are no business of the program's.
class Unreported {
 public:
  explicit Unreported(const Instance& instance) noexcept : core_(instance.core) { core_[set_mark](nullptr); }
  ~Unreported() { core_[pop_to_mark](nullptr); }
  Unreported(const Unreported&) = delete;
  Unreported& operator=(const Unreported&) = delete;

 private:
  static constexpr Slot<OSSL_FUNC_core_set_error_mark_fn> set_mark{OSSL_FUNC_CORE_SET_ERROR_MARK};
  static constexpr Slot<OSSL_FUNC_core_pop_error_to_mark_fn> pop_to_mark{OSSL_FUNC_CORE_POP_ERROR_TO_MARK};
  Functions core_;
};

/// Whether a signature of pure Ed25519 or Ed448 is valid. It is empty if the key has no public part.
std::optional<bool> eddsa_verdict(const Instance& instance, Kind kind, void* key, Bytes message,
                                  Bytes signature) noexcept;

/// False for any other curve than ours, as for a signature that we refuse.
bool ecdsa_accepts(const Instance& instance, void* key, Bytes digest, Bytes signature) noexcept;

}  // namespace halfscalar::provider
