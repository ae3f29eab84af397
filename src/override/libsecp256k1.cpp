// libsecp256k1's verification and recovery. Its structs are opaque, so its own functions turn them into
// bytes.
//
// We answer only where the arguments are sound. Every other call goes to the library, which then returns what
// it always would, and reports to the caller's context what it finds illegal. Without it, all three return 0.
#include "../drop_in/process.hpp"
#include "real_library.hpp"

namespace halfscalar::overriding {
namespace {

using std::size_t;
using Byte = unsigned char;
// A `const void*` below is a context, key or signature of the library's.
using EcdsaVerify = int(const void* context, const void* signature, const Byte* digest, const void* key);
using SchnorrVerify = int(const void* context, const Byte* signature, const Byte* message, size_t size,
                          const void* key);
using Recover = int(const void* context, void* key, const void* signature, const Byte* digest);

/// SECP256K1_CONTEXT_NONE and SECP256K1_EC_UNCOMPRESSED.
constexpr unsigned plain_context = 1, uncompressed = 2;
constexpr size_t digest_size = 32, signature_size = 64, x_only_size = 32;

/// A context that lets a function fail without aborting or telling the program, or null. Releases before
/// 0.2.0 get none, since they differ in the contexts and arguments that they take; they lack
/// secp256k1_selftest.
const void* quiet_context(Library library) noexcept {
  using Callback = void(const char* text, void* data);
  void (*selftest)() = nullptr;
  void* (*create)(unsigned flags) = nullptr;
  void (*on_illegal)(void* context, Callback* callback, const void* data) = nullptr;
  if (!library.find(selftest, "secp256k1_selftest") || !library.find(create, "secp256k1_context_create") ||
      !library.find(on_illegal, "secp256k1_context_set_illegal_callback"))
    return nullptr;
  void* const context = create(plain_context);
  if (context != nullptr) on_illegal(context, [](const char*, void*) {}, nullptr);
  return context;
}

// In each of these three, `quiet` is set only if all the functions are.

struct RealEcdsa {
  EcdsaVerify* verify = nullptr;
  int (*write_key)(const void* context, Byte* out, size_t* size, const void* key, unsigned flags) = nullptr;
  int (*write_signature)(const void* context, Byte* out, const void* signature) = nullptr;
  const void* quiet = nullptr;

  explicit RealEcdsa(Library library) noexcept {
    if (library.find(verify, "secp256k1_ecdsa_verify") &&
        library.find(write_key, "secp256k1_ec_pubkey_serialize") &&
        library.find(write_signature, "secp256k1_ecdsa_signature_serialize_compact"))
      quiet = quiet_context(library);
  }
};

struct RealSchnorr {
  SchnorrVerify* verify = nullptr;
  int (*write_key)(const void* context, Byte* out, const void* key) = nullptr;
  const void* quiet = nullptr;

  explicit RealSchnorr(Library library) noexcept {
    if (library.find(verify, "secp256k1_schnorrsig_verify") &&
        library.find(write_key, "secp256k1_xonly_pubkey_serialize"))
      quiet = quiet_context(library);
  }
};

struct RealRecovery {
  Recover* recover = nullptr;
  int (*read_key)(const void* context, void* key, const Byte* bytes, size_t size) = nullptr;
  int (*write_signature)(const void* context, Byte* out, int* v, const void* signature) = nullptr;
  const void* quiet = nullptr;

  explicit RealRecovery(Library library) noexcept {
    if (library.find(recover, "secp256k1_ecdsa_recover") &&
        library.find(read_key, "secp256k1_ec_pubkey_parse") &&
        library.find(write_signature, "secp256k1_ecdsa_recoverable_signature_serialize_compact"))
      quiet = quiet_context(library);
  }
};

template <class... Pointers>
bool none_is_null(Pointers... pointers) noexcept {
  return ((pointers != nullptr) && ...);
}

/// A key that is no point can only come from a struct that the library did not fill.
bool blames_key(Verdict verdict) noexcept { return verdict.reason() == Reason::key_encoding; }

}  // namespace

extern "C" int secp256k1_ecdsa_verify(const void* context, const void* signature, const Byte* digest,
                                      const void* key) {
  static constinit Bindings<RealEcdsa> bindings("secp256k1_ecdsa_verify");
  const RealEcdsa real = bindings.of(__builtin_return_address(0));
  Byte point[compiled::recovered_key_size], r_and_s[signature_size];
  size_t point_size = sizeof point;
  if (none_is_null(real.quiet, context, signature, digest, key) &&
      real.write_key(real.quiet, point, &point_size, key, uncompressed) == 1 &&
      real.write_signature(real.quiet, r_and_s, signature) == 1) {
    const compiled::AnyScheme& scheme = *compiled::families::secp256k1(
        {compiled::Algorithm::ecdsa_secp256k1, EcdsaForm::fixed, compiled::HashChoice::prehashed});
    const Verdict verdict =
        drop_in::verify(scheme, Rules::libsecp256k1, point, {digest, digest_size}, r_and_s);
    if (!blames_key(verdict)) return drop_in::answered(verdict ? 1 : 0);
  }
  return real.verify != nullptr ? drop_in::passed_on(real.verify(context, signature, digest, key)) : 0;
}

extern "C" int secp256k1_schnorrsig_verify(const void* context, const Byte* signature, const Byte* message,
                                           size_t size, const void* key) {
  static constinit Bindings<RealSchnorr> bindings("secp256k1_schnorrsig_verify");
  const RealSchnorr real = bindings.of(__builtin_return_address(0));
  Byte x[x_only_size];
  if (none_is_null(real.quiet, context, signature, key) && (message != nullptr || size == 0) &&
      real.write_key(real.quiet, x, key) == 1) {
    const compiled::AnyScheme& scheme = *compiled::families::secp256k1({compiled::Algorithm::bip340});
    const Verdict verdict =
        drop_in::verify(scheme, Rules::standard, x, {message, size}, {signature, signature_size});
    if (!blames_key(verdict)) return drop_in::answered(verdict ? 1 : 0);
  }
  return real.verify != nullptr ? drop_in::passed_on(real.verify(context, signature, message, size, key)) : 0;
}

/// A failure is passed on too, since only the library may write the key that stands for none.
extern "C" int secp256k1_ecdsa_recover(const void* context, void* key, const void* signature,
                                       const Byte* digest) {
  static constinit Bindings<RealRecovery> bindings("secp256k1_ecdsa_recover");
  const RealRecovery real = bindings.of(__builtin_return_address(0));
  Byte point[compiled::recovered_key_size], with_v[signature_size + 1];
  int v = 0;
  if (none_is_null(real.quiet, context, key, signature, digest) &&
      real.write_signature(real.quiet, with_v, &v, signature) == 1) {
    with_v[signature_size] = static_cast<Byte>(v);
    if (compiled::recover({{digest, digest_size}, with_v}, point, {}) &&
        real.read_key(real.quiet, key, point, sizeof point) == 1)
      return drop_in::answered(1);
  }
  return real.recover != nullptr ? drop_in::passed_on(real.recover(context, key, signature, digest)) : 0;
}

}  // namespace halfscalar::overriding
