// SHA-2 on one message, by each compression function that this CPU runs and by OpenSSL:
// hashes/HASH/BYTES/CODE.
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <openssl/evp.h>

#include <halfscalar/hash/hash.hpp>

#include "harness.hpp"

namespace halfscalar::bench {
namespace {

using detail::HashCode;
using Digest = std::array<std::uint8_t, 64>;
using Hasher = std::function<Digest(Bytes)>;

/// The algorithm is looked up, and the context allocated, only once.
Hasher by_openssl(const char* name) {
  const std::shared_ptr<EVP_MD> kind(EVP_MD_fetch(nullptr, name, nullptr), EVP_MD_free);
  const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return [kind, context](Bytes message) {
    Digest digest{};
    EVP_DigestInit_ex(context.get(), kind.get(), nullptr);
    EVP_DigestUpdate(context.get(), message.data(), message.size());
    EVP_DigestFinal_ex(context.get(), digest.data(), nullptr);
    return digest;
  };
}

template <class Core, HashCode Code>
Digest by_us(Bytes message) {
  detail::BlockHash<Core, Code> hash;
  Digest digest{};
  hash.update(message);
  hash.finish(digest.data());
  return digest;
}

void add_sizes(const char* hash, const char* code, const Hasher& hasher) {
  for (const std::size_t size : {128U, 1U << 10, 1U << 14, 1U << 20}) {
    add_timing(std::string("hashes/") + hash + "/" + std::to_string(size) + "/" + code, 1, [=] {
      const std::vector<std::uint8_t> message(size, 0xa5);  // No branch depends on the bytes.
      const Digest expected = by_openssl(hash)(message);
      return Work{1,
                  [=](std::size_t /*first*/, std::size_t /*count*/) { return hasher(message) == expected; }};
    });
  }
}

template <class Core, HashCode Code>
void add_code(const char* hash, const char* code) {
  if (detail::choose_compression<Core>(Code).code == Code) add_sizes(hash, code, by_us<Core, Code>);
}

template <class Core>
void add_hash(const char* hash) {
  add_code<Core, HashCode::instructions>(hash, "instructions");
  add_code<Core, HashCode::avx512>(hash, "avx512");
  add_code<Core, HashCode::avx2>(hash, "avx2");
  add_code<Core, HashCode::plain>(hash, "plain");
  add_sizes(hash, "OpenSSL", by_openssl(hash));
}

}  // namespace

void add_hashes() {
  add_hash<detail::Sha2Core<std::uint32_t>>("SHA256");
  add_hash<detail::Sha2Core<std::uint64_t>>("SHA512");
}

}  // namespace halfscalar::bench
