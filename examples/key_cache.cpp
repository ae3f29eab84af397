// A service that verifies one request at a time, and hears from a few signers often and from many rarely.
//
// libsodium plays the signers. All threads may share the cache.
#include <cstdio>
#include <cstdlib>
#include <string>

#include <sodium.h>

#include <ed25519/ed25519.hpp>
#include <halfscalar/api/key_cache.hpp>

namespace {

struct Request {
  std::string key, message;
  unsigned char signature[crypto_sign_BYTES];
};

Request request_from(unsigned char signer, const std::string& message) {
  const unsigned char seed[crypto_sign_SEEDBYTES] = {signer};
  unsigned char key[crypto_sign_PUBLICKEYBYTES], secret[crypto_sign_SECRETKEYBYTES];
  crypto_sign_seed_keypair(key, secret, seed);
  Request request{{key, key + sizeof key}, message, {}};
  crypto_sign_detached(request.signature, nullptr, halfscalar::Bytes{message}.data(), message.size(), secret);
  return request;
}

}  // namespace

int main() {
  if (sodium_init() < 0) return EXIT_FAILURE;
  constexpr std::size_t memory = 1 << 20, requests = 500;
  halfscalar::KeyCache<halfscalar::Ed25519> cache(memory);
  for (std::size_t i = 0; i < requests; ++i) {
    // Four regulars, a stranger every tenth time, and a forgery every seventh.
    const auto signer = static_cast<unsigned char>(i % 10 == 9 ? 4 + i / 10 : i % 4);
    const bool forged = i % 7 == 6;
    Request request = request_from(signer, "request " + std::to_string(i));
    if (forged) request.message += '!';

    const halfscalar::Verdict verdict = cache.verify(request.key, request.message, request.signature);
    if (static_cast<bool>(verdict) == forged) {
      std::fprintf(stderr, "Request %zu got the wrong verdict. %s\n", i, verdict.message());
      return EXIT_FAILURE;
    }
  }
  const halfscalar::CacheStats stats = cache.stats();
  std::printf("%llu of %zu requests found a table for their key, in %zu KiB.\n",
              static_cast<unsigned long long>(stats.hits), requests, stats.bytes >> 10);
  return stats.bytes <= memory && stats.hits > requests / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
