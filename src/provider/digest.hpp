// Digest: a running hash of the default provider's, of which we get to see the result.
#pragma once

#include <utility>

#include <halfscalar/core/bytes.hpp>

#include "instance.hpp"

namespace halfscalar::provider {

class Digest {
 public:
  static constexpr std::size_t longest = 64;

  Digest() noexcept = default;

  /// It is empty without memory, and unless the default provider has such a hash with a fixed, usual size.
  Digest(const Instance& instance, std::string_view name, const OSSL_PARAM* params) noexcept {
    const OSSL_ALGORITHM* const algorithm = find_algorithm(instance.digests, name);
    if (algorithm == nullptr) return;
    functions_ = {algorithm->implementation};
    int is_extendable = 0;
    OSSL_PARAM facts[] = {OSSL_PARAM_size_t(OSSL_DIGEST_PARAM_SIZE, &size_),
                          OSSL_PARAM_int(OSSL_DIGEST_PARAM_XOF, &is_extendable), OSSL_PARAM_END};
    if (functions_[get_params](facts) != 1 || is_extendable != 0 || size_ == 0 || size_ > longest) return;
    state_ = functions_[new_state](instance.default_context);
    if (state_ != nullptr && functions_[init](state_, params) != 1) *this = {};
  }

  /// The copy is empty if there is no memory.
  Digest(const Digest& other) noexcept
      : functions_(other.functions_),
        state_(other ? functions_[copy_state](other.state_) : nullptr),
        size_(other.size_) {}

  Digest& operator=(Digest other) noexcept {
    std::swap(functions_, other.functions_), std::swap(state_, other.state_), std::swap(size_, other.size_);
    return *this;
  }

  ~Digest() {
    if (state_ != nullptr) functions_[free_state](state_);
  }

  /// The members below require this.
  explicit operator bool() const noexcept { return state_ != nullptr; }

  int set(const OSSL_PARAM* params) noexcept {
    return functions_[set_params] != nullptr ? functions_[set_params](state_, params) : 1;
  }

  int update(const unsigned char* piece, std::size_t size) noexcept {
    return size == 0 ? 1 : functions_[absorb](state_, piece, size);
  }

  /// Empty after a failure, and if a parameter has changed the size, which OpenSSL's ECDSA refuses too.
  Bytes finish(unsigned char (&out)[longest]) noexcept {
    std::size_t size = 0;
    return functions_[conclude](state_, out, &size, size_) == 1 && size == size_ ? Bytes{out, size} : Bytes{};
  }

 private:
  static constexpr Slot<OSSL_FUNC_digest_get_params_fn> get_params{OSSL_FUNC_DIGEST_GET_PARAMS};
  static constexpr Slot<OSSL_FUNC_digest_newctx_fn> new_state{OSSL_FUNC_DIGEST_NEWCTX};
  static constexpr Slot<OSSL_FUNC_digest_dupctx_fn> copy_state{OSSL_FUNC_DIGEST_DUPCTX};
  static constexpr Slot<OSSL_FUNC_digest_freectx_fn> free_state{OSSL_FUNC_DIGEST_FREECTX};
  static constexpr Slot<OSSL_FUNC_digest_init_fn> init{OSSL_FUNC_DIGEST_INIT};
  static constexpr Slot<OSSL_FUNC_digest_set_ctx_params_fn> set_params{OSSL_FUNC_DIGEST_SET_CTX_PARAMS};
  static constexpr Slot<OSSL_FUNC_digest_update_fn> absorb{OSSL_FUNC_DIGEST_UPDATE};
  static constexpr Slot<OSSL_FUNC_digest_final_fn> conclude{OSSL_FUNC_DIGEST_FINAL};

  Functions functions_;
  void* state_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace halfscalar::provider
