// Our signature contexts. Each wraps one of the default provider's, which gets every set-up call and every
// parameter, and so refuses what it always would. We take over only the last step of a plain verification.
#include <algorithm>
#include <climits>
#include <new>

#include "../drop_in/process.hpp"
#include "digest.hpp"
#include "verification.hpp"

namespace halfscalar::provider {
namespace {

using drop_in::answered, drop_in::passed_on;
using std::size_t;
using Byte = unsigned char;

/// A bare number is a function that OpenSSL 3.0's headers lack. Those of one type share a line.
namespace slots {

constexpr Slot<OSSL_FUNC_signature_newctx_fn> create{OSSL_FUNC_SIGNATURE_NEWCTX};
constexpr Slot<OSSL_FUNC_signature_dupctx_fn> copy{OSSL_FUNC_SIGNATURE_DUPCTX};
constexpr Slot<OSSL_FUNC_signature_freectx_fn> destroy{OSSL_FUNC_SIGNATURE_FREECTX};
constexpr Slot<OSSL_FUNC_signature_sign_init_fn> sign_init{OSSL_FUNC_SIGNATURE_SIGN_INIT},
    verify_init{OSSL_FUNC_SIGNATURE_VERIFY_INIT}, sign_message_init{27}, verify_message_init{30};
constexpr Slot<OSSL_FUNC_signature_digest_sign_init_fn> digest_sign_init{
    OSSL_FUNC_SIGNATURE_DIGEST_SIGN_INIT},
    digest_verify_init{OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_INIT};
constexpr Slot<OSSL_FUNC_signature_sign_fn> sign{OSSL_FUNC_SIGNATURE_SIGN},
    digest_sign{OSSL_FUNC_SIGNATURE_DIGEST_SIGN};
constexpr Slot<OSSL_FUNC_signature_verify_fn> verify{OSSL_FUNC_SIGNATURE_VERIFY},
    digest_verify{OSSL_FUNC_SIGNATURE_DIGEST_VERIFY};
constexpr Slot<OSSL_FUNC_signature_digest_sign_update_fn> sign_update{OSSL_FUNC_SIGNATURE_DIGEST_SIGN_UPDATE},
    verify_update{OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_UPDATE};
constexpr Slot<OSSL_FUNC_signature_digest_sign_final_fn> sign_final{OSSL_FUNC_SIGNATURE_DIGEST_SIGN_FINAL};
constexpr Slot<OSSL_FUNC_signature_digest_verify_final_fn> verify_final{
    OSSL_FUNC_SIGNATURE_DIGEST_VERIFY_FINAL};
constexpr Slot<OSSL_FUNC_signature_get_ctx_params_fn> get{OSSL_FUNC_SIGNATURE_GET_CTX_PARAMS},
    get_of_digest{OSSL_FUNC_SIGNATURE_GET_CTX_MD_PARAMS};
constexpr Slot<OSSL_FUNC_signature_set_ctx_params_fn> set{OSSL_FUNC_SIGNATURE_SET_CTX_PARAMS},
    set_of_digest{OSSL_FUNC_SIGNATURE_SET_CTX_MD_PARAMS};
constexpr Slot<OSSL_FUNC_signature_gettable_ctx_params_fn> gettable{OSSL_FUNC_SIGNATURE_GETTABLE_CTX_PARAMS},
    settable{OSSL_FUNC_SIGNATURE_SETTABLE_CTX_PARAMS};
constexpr Slot<OSSL_FUNC_signature_gettable_ctx_md_params_fn> gettable_of_digest{
    OSSL_FUNC_SIGNATURE_GETTABLE_CTX_MD_PARAMS},
    settable_of_digest{OSSL_FUNC_SIGNATURE_SETTABLE_CTX_MD_PARAMS};
constexpr Slot<const char**()> query_key_types{26};

}  // namespace slots

struct Context {
  const Instance& instance;
  Kind kind;
  /// The default provider's context.
  void* inner;
  /// The default provider's key, which `inner` keeps alive.
  void* key = nullptr;
  /// Whether the last set-up was for a verification that we know how to do.
  bool is_ours = false;
  /// Set for good by a parameter that we do not know, such as EdDSA's instance or context.
  bool is_tuned = false;
  /// If it is not empty, the message goes here and not to `inner`.
  Digest digest = {};
  bool has_hashed = false;

  Functions theirs() const noexcept { return instance.of(kind).signature; }
  bool may_answer() const noexcept { return is_ours && !is_tuned; }

  void note(const OSSL_PARAM* params) noexcept {
    // We read the effect of the first three back from `inner`, and the others concern signing alone.
    constexpr std::string_view of_ecdsa[] = {OSSL_SIGNATURE_PARAM_DIGEST, OSSL_SIGNATURE_PARAM_PROPERTIES,
                                             OSSL_SIGNATURE_PARAM_DIGEST_SIZE, "kat", "nonce-type"};
    for (; params != nullptr && params->key != nullptr; ++params) {
      // libssl 4 gives this to every signature of a handshake, and only SM2 reads it.
      if (std::string_view(params->key) == "tls-version") continue;
      if (kind != Kind::ec || std::ranges::count(of_ecdsa, params->key) == 0) is_tuned = true;
    }
  }

  /// Follows a set-up that `inner` has accepted. A null key means the one from before.
  void begin(void* new_key, bool is_plain_verification) noexcept {
    if (new_key != nullptr) key = new_key;
    is_ours = is_plain_verification && key != nullptr;
    digest = {}, has_hashed = false;
  }
};

Context& context_of(void* context) noexcept { return *static_cast<Context*>(context); }

void destroy(void* context) {
  const Context* const self = &context_of(context);
  self->theirs()[slots::destroy](self->inner);
  delete self;
}

template <Kind K>
void* create(void* provider_context, const char* properties) {
  const Instance& instance = instance_of(provider_context);
  auto* const self = new (std::nothrow) Context{instance, K, nullptr};
  if (self == nullptr) return nullptr;
  self->inner = self->theirs()[slots::create](instance.default_context, properties);
  if (self->inner != nullptr) return self;
  delete self;
  return nullptr;
}

void* copy(void* context) {
  const Context& source = context_of(context);
  auto* const self = new (std::nothrow) Context(source);
  if (self == nullptr) return nullptr;
  self->inner = self->digest || !source.digest ? source.theirs()[slots::copy](source.inner) : nullptr;
  if (self->inner != nullptr) return self;
  delete self;
  return nullptr;
}

template <const auto& Which, class Result, class... Rest>
Result pass(void* context, Rest... rest) {
  const Context& self = context_of(context);
  return self.theirs()[Which](self.inner, rest...);
}

/// The context may be null.
template <Kind K, const auto& Which>
const OSSL_PARAM* list_params(void* context, void* provider_context) {
  const Instance& instance = instance_of(provider_context);
  return instance.of(K).signature[Which](context != nullptr ? context_of(context).inner : nullptr,
                                         instance.default_context);
}

template <const auto& Which, bool IsPlainVerification>
int start(void* context, void* key, const OSSL_PARAM* params) {
  Context& self = context_of(context);
  self.note(params);
  const int result = self.theirs()[Which](self.inner, key, params);
  if (result > 0) self.begin(key, IsPlainVerification);
  return result;
}

template <const auto& Which, bool IsPlainVerification>
int start_with_digest(void* context, const char* digest, void* key, const OSSL_PARAM* params) {
  Context& self = context_of(context);
  self.note(params);
  const int result = self.theirs()[Which](self.inner, digest, key, params);
  if (result <= 0) return result;
  self.begin(key, IsPlainVerification);
  if (self.kind == Kind::ec && self.may_answer()) {
    char name[64];
    OSSL_PARAM chosen[] = {OSSL_PARAM_utf8_string(OSSL_SIGNATURE_PARAM_DIGEST, name, sizeof name),
                           OSSL_PARAM_END};
    const Unreported unreported(self.instance);
    if (self.theirs()[slots::get](self.inner, chosen) == 1)
      self.digest = Digest(self.instance, written(chosen[0]), params);
  }
  return result;
}

int set(void* context, const OSSL_PARAM* params) {
  Context& self = context_of(context);
  self.note(params);
  if (self.is_tuned && self.digest) {
    // Only `inner` may know what the parameter means, and it has missed a part of the message.
    if (self.has_hashed) return 0;
    self.digest = {};
  }
  return self.theirs()[slots::set](self.inner, params);
}

int set_of_digest(void* context, const OSSL_PARAM* params) {
  Context& self = context_of(context);
  const int result = self.theirs()[slots::set_of_digest](self.inner, params);
  return result > 0 && self.digest ? self.digest.set(params) : result;
}

template <const auto& Which>
int verify_eddsa(void* context, const Byte* signature, size_t signature_size, const Byte* message,
                 size_t size) {
  const Context& self = context_of(context);
  if (self.may_answer()) {
    const std::optional<bool> is_valid =
        eddsa_verdict(self.instance, self.kind, self.key, {message, size}, {signature, signature_size});
    if (is_valid) return answered(*is_valid ? 1 : 0);
  }
  return passed_on(self.theirs()[Which](self.inner, signature, signature_size, message, size));
}

// OpenSSL's ECDSA refuses with 0 or with -1, and tells them apart even by the point that the equation gives.
// So we answer only for valid signatures, and it looks at the others again.

int verify_ecdsa(void* context, const Byte* signature, size_t signature_size, const Byte* digest,
                 size_t size) {
  const Context& self = context_of(context);
  size_t required = 0;
  OSSL_PARAM params[] = {OSSL_PARAM_size_t(OSSL_SIGNATURE_PARAM_DIGEST_SIZE, &required), OSSL_PARAM_END};
  // OpenSSL counts a digest's bits in an int.
  if (self.may_answer() && size <= INT_MAX / 8 && self.theirs()[slots::get](self.inner, params) == 1 &&
      (required == 0 || required == size) &&
      ecdsa_accepts(self.instance, self.key, {digest, size}, {signature, signature_size}))
    return answered(1);
  return passed_on(self.theirs()[slots::verify](self.inner, signature, signature_size, digest, size));
}

int update_ecdsa(void* context, const Byte* piece, size_t size) {
  Context& self = context_of(context);
  self.has_hashed = true;
  return self.digest ? self.digest.update(piece, size)
                     : self.theirs()[slots::verify_update](self.inner, piece, size);
}

/// OpenSSL's result for a digest, from a context of its own.
int ask_openssl(const Context& self, Bytes digest, Bytes signature) noexcept {
  const Functions theirs = self.theirs();
  void* const fresh = theirs[slots::create](self.instance.default_context, nullptr);
  if (fresh == nullptr) return 0;
  int result = theirs[slots::verify_init](fresh, self.key, nullptr);
  if (result > 0)
    result = theirs[slots::verify](fresh, signature.data(), signature.size(), digest.data(), digest.size());
  theirs[slots::destroy](fresh);
  return result;
}

int finish_ecdsa(void* context, const Byte* signature, size_t signature_size) {
  Context& self = context_of(context);
  const auto finish_inner = self.theirs()[slots::verify_final];
  // An empty signature is refused whatever the message, but versions differ in how.
  if (!self.digest || signature_size == 0)
    return passed_on(finish_inner(self.inner, signature, signature_size));
  {
    // Until it has finished, `inner` would refuse to start again with another digest.
    const Unreported unreported(self.instance);
    finish_inner(self.inner, signature, 0);
  }
  Byte buffer[Digest::longest];
  const Bytes digest = self.digest.finish(buffer);
  if (digest.empty()) return answered(0);
  if (ecdsa_accepts(self.instance, self.key, digest, {signature, signature_size})) return answered(1);
  return passed_on(ask_openssl(self, digest, {signature, signature_size}));
}

}  // namespace

template <Kind K>
void stand_in_for_signature(StandIn& ours, Functions theirs) noexcept {
  constexpr bool is_ecdsa = K == Kind::ec;
  ours.add(
      theirs,
      {entry(slots::create, create<K>), entry(slots::copy, copy), entry(slots::destroy, destroy),
       entry(slots::query_key_types, theirs[slots::query_key_types]), entry(slots::get, pass<slots::get>),
       entry(slots::set, set), entry(slots::gettable, list_params<K, slots::gettable>),
       entry(slots::settable, list_params<K, slots::settable>),
       entry(slots::sign_init, start<slots::sign_init, false>), entry(slots::sign, pass<slots::sign>),
       entry(slots::digest_sign_init, start_with_digest<slots::digest_sign_init, false>),
       // In EdDSA this one is for a message that the caller has hashed.
       entry(slots::verify_init, start<slots::verify_init, is_ecdsa>),
       entry(slots::digest_verify_init, start_with_digest<slots::digest_verify_init, true>)});
  if constexpr (is_ecdsa) {
    ours.add(theirs, {entry(slots::get_of_digest, pass<slots::get_of_digest>),
                      entry(slots::set_of_digest, set_of_digest),
                      entry(slots::gettable_of_digest, pass<slots::gettable_of_digest>),
                      entry(slots::settable_of_digest, pass<slots::settable_of_digest>),
                      entry(slots::sign_update, pass<slots::sign_update>),
                      entry(slots::sign_final, pass<slots::sign_final>), entry(slots::verify, verify_ecdsa),
                      entry(slots::verify_update, update_ecdsa), entry(slots::verify_final, finish_ecdsa)});
  } else {
    ours.add(theirs, {entry(slots::sign_message_init, start<slots::sign_message_init, false>),
                      entry(slots::digest_sign, pass<slots::digest_sign>),
                      entry(slots::verify_message_init, start<slots::verify_message_init, true>),
                      entry(slots::verify, verify_eddsa<slots::verify>),
                      entry(slots::digest_verify, verify_eddsa<slots::digest_verify>)});
  }
}

template void stand_in_for_signature<Kind::ec>(StandIn&, Functions) noexcept;
template void stand_in_for_signature<Kind::ed25519>(StandIn&, Functions) noexcept;
template void stand_in_for_signature<Kind::ed448>(StandIn&, Functions) noexcept;

}  // namespace halfscalar::provider
