// libsodium's detached Ed25519 verification, under both its names.
#include <algorithm>
#include <string_view>

#include "../drop_in/process.hpp"
#include "real_library.hpp"

namespace halfscalar::overriding {
namespace {

using SodiumVerify = int(const unsigned char* signature, const unsigned char* message,
                         unsigned long long size, const unsigned char* key);

/// The releases that Rules::libsodium is recorded from: see docs/rules.md.
constexpr std::string_view recorded_versions[] = {"1.0.18", "1.0.22"};

/// Those releases refuse both. A development build, which may bear a release's number, accepts the first,
/// whose R has a part of order 2. A build with ED25519_COMPAT accepts the second, whose s is not reduced.
constexpr struct {
  unsigned char key[32], signature[64], message[8];
} telling_cases[] = {
    {{0x1f, 0xcd, 0xc5, 0xce, 0x0e, 0x98, 0x9b, 0xcf, 0x09, 0xd9, 0x9e, 0x26, 0x7e, 0x28, 0xc4, 0x97,
      0xe5, 0x97, 0xb2, 0x3f, 0x7b, 0xb8, 0x76, 0xfe, 0x93, 0x8d, 0xb4, 0xd3, 0x4d, 0xe4, 0x2b, 0x1e},
     {0x51, 0x12, 0x37, 0xab, 0x12, 0x75, 0x89, 0xc4, 0xdf, 0xd4, 0x15, 0x3a, 0x15, 0xe4, 0x61, 0x7d,
      0x19, 0xab, 0xa9, 0x06, 0x79, 0x81, 0xde, 0x2d, 0xb9, 0xa1, 0xc7, 0x1d, 0x09, 0xf4, 0xd5, 0x93,
      0x2f, 0x45, 0x39, 0xa8, 0xdc, 0xa5, 0x34, 0x6c, 0xfd, 0x0d, 0x0e, 0x67, 0x51, 0x90, 0x7d, 0xfd,
      0xa7, 0xd8, 0x96, 0x02, 0x14, 0xd8, 0xa5, 0xd4, 0xb2, 0xfd, 0xfa, 0x92, 0x4f, 0x62, 0xe8, 0x07},
     {0x91, 0x0f, 0x8e, 0x28, 0xbe, 0x09, 0x3f, 0xa6}},
    {{0xb5, 0x9d, 0x3a, 0xcf, 0xf8, 0x5c, 0x1c, 0xb2, 0x99, 0xae, 0x9c, 0xea, 0xc4, 0x04, 0x66, 0x50,
      0x04, 0x05, 0x0c, 0x60, 0xce, 0x73, 0x8c, 0x19, 0xc9, 0xe4, 0x93, 0x7c, 0x4a, 0xd2, 0x26, 0xf6},
     {0x06, 0x76, 0xc2, 0x72, 0xed, 0xd7, 0x2b, 0xfb, 0xbb, 0x71, 0xe0, 0x1d, 0x72, 0xe1, 0x99, 0x20,
      0xd6, 0x62, 0x0f, 0x98, 0x3d, 0x0e, 0x5a, 0x3f, 0x72, 0xcc, 0xaf, 0xa9, 0x71, 0xaf, 0xdc, 0xeb,
      0xdb, 0x22, 0x38, 0x9e, 0xd3, 0x60, 0x9c, 0x53, 0xb9, 0xde, 0xb9, 0x61, 0xb0, 0x09, 0x22, 0x1f,
      0x54, 0xa1, 0x9b, 0xc2, 0x77, 0xc7, 0x49, 0x9d, 0xf5, 0xb5, 0x7d, 0x09, 0x42, 0xae, 0x1f, 0x18},
     {0xe0, 0x16, 0xa4, 0xb9, 0xb0, 0x4d, 0x5d, 0x04}}};

struct Sodium {
  /// Null if no libsodium is loaded, as when the linker has found no other use for it.
  SodiumVerify* verify = nullptr;
  bool has_our_verdicts = true;

  explicit Sodium(Library library) noexcept {
    // In libsodium the second name only calls the first, which would bring the call back to us.
    if (!library.find(verify, "crypto_sign_ed25519_verify_detached") &&
        !library.find(verify, "crypto_sign_verify_detached"))
      return;
    const char* (*version)() = nullptr;
    has_our_verdicts = library.find(version, "sodium_version_string") &&
                       std::ranges::count(recorded_versions, version()) != 0 &&
                       std::ranges::none_of(telling_cases, [this](const auto& one) {
                         return verify(one.signature, one.message, sizeof one.message, one.key) == 0;
                       });
  }
};

int verify_detached(const Sodium& real, const unsigned char* signature, const unsigned char* message,
                    unsigned long long message_size, const unsigned char* key) noexcept {
  const auto size = static_cast<std::size_t>(message_size);
  const bool is_sound =
      signature != nullptr && key != nullptr && (message != nullptr || size == 0) && size == message_size;
  if (real.verify != nullptr && !(is_sound && real.has_our_verdicts))
    return drop_in::passed_on(real.verify(signature, message, message_size, key));
  const compiled::AnyScheme& scheme = *compiled::families::ed25519({compiled::Algorithm::ed25519});
  const bool is_valid =
      is_sound && drop_in::verify(scheme, Rules::libsodium, {key, 32}, {message, size}, {signature, 64});
  return drop_in::answered(is_valid ? 0 : -1);
}

}  // namespace

extern "C" int crypto_sign_ed25519_verify_detached(const unsigned char* signature,
                                                   const unsigned char* message, unsigned long long size,
                                                   const unsigned char* key) {
  static constinit Bindings<Sodium> bindings("crypto_sign_ed25519_verify_detached");
  return verify_detached(bindings.of(__builtin_return_address(0)), signature, message, size, key);
}

extern "C" int crypto_sign_verify_detached(const unsigned char* signature, const unsigned char* message,
                                           unsigned long long size, const unsigned char* key) {
  static constinit Bindings<Sodium> bindings("crypto_sign_verify_detached");
  return verify_detached(bindings.of(__builtin_return_address(0)), signature, message, size, key);
}

}  // namespace halfscalar::overriding
