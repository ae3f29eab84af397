// A bounded cache of prepared keys, for a service that hears from a few signers often and many rarely.
//
// libsodium plays the signers. Give each thread its own cache, or guard one with a lock.
#include <cstdio>
#include <cstdlib>
#include <list>
#include <string>
#include <string_view>
#include <unordered_map>

#include <sodium.h>

#include <ed25519/ed25519.hpp>

namespace {

using halfscalar::Bytes;
using halfscalar::Ed25519;
using halfscalar::Verdict;

/// Keeps the keys that were used last, at up to 72 KiB each. Requires: a capacity of at least 1.
class KeyCache {
 public:
  explicit KeyCache(std::size_t capacity) : capacity_(capacity) {}

  Verdict verify(std::string_view key, Bytes message, Bytes signature) {
    if (const auto found = index_.find(key); found != index_.end()) {
      ++hits_;
      recent_.splice(recent_.begin(), recent_, found->second);
      return Ed25519::verify(found->second->prepared, message, signature);
    }
    // Only a valid signature earns a place, so that junk costs no table and evicts nobody.
    const Verdict verdict = Ed25519::verify(key, message, signature);
    if (verdict) admit(key);
    return verdict;
  }

  std::size_t size() const { return recent_.size(); }
  std::size_t hits() const { return hits_; }

 private:
  struct Entry {
    std::string key;
    Ed25519::PreparedKey prepared;
  };

  void admit(std::string_view key) {
    if (recent_.size() == capacity_) {
      index_.erase(recent_.back().key);
      recent_.pop_back();
    }
    recent_.push_front({std::string(key), Ed25519::prepare(key)});
    index_.emplace(recent_.front().key, recent_.begin());
  }

  std::size_t capacity_, hits_ = 0;
  std::list<Entry> recent_;
  /// Its keys point into `recent_`.
  std::unordered_map<std::string_view, std::list<Entry>::iterator> index_;
};

struct Request {
  std::string key, message;
  unsigned char signature[crypto_sign_BYTES];
};

Request request_from(unsigned char signer, const std::string& message) {
  const unsigned char seed[crypto_sign_SEEDBYTES] = {signer};
  unsigned char key[crypto_sign_PUBLICKEYBYTES], secret[crypto_sign_SECRETKEYBYTES];
  crypto_sign_seed_keypair(key, secret, seed);
  Request request{{key, key + sizeof key}, message, {}};
  crypto_sign_detached(request.signature, nullptr, Bytes{message}.data(), message.size(), secret);
  return request;
}

}  // namespace

int main() {
  if (sodium_init() < 0) return EXIT_FAILURE;
  constexpr std::size_t capacity = 8, requests = 500;
  KeyCache cache(capacity);
  for (std::size_t i = 0; i < requests; ++i) {
    // Four regulars, a stranger every tenth time, and a forgery every seventh.
    const auto signer = static_cast<unsigned char>(i % 10 == 9 ? 4 + i / 10 : i % 4);
    const bool forged = i % 7 == 6;
    Request request = request_from(signer, "request " + std::to_string(i));
    if (forged) request.message += '!';

    const Verdict verdict = cache.verify(request.key, request.message, request.signature);
    if (static_cast<bool>(verdict) == forged) {
      std::fprintf(stderr, "Request %zu got the wrong verdict. %s\n", i, verdict.message());
      return EXIT_FAILURE;
    }
  }
  std::printf("%zu of %zu requests found their key among %zu prepared ones.\n", cache.hits(), requests,
              cache.size());
  return cache.size() == capacity && cache.hits() > requests / 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
