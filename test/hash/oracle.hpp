// OpenSSL's digests, and inputs for them.
#pragma once

#include <cstdint>
#include <memory>
#include <random>
#include <vector>

#include <gtest/gtest.h>
#include <openssl/evp.h>

#include <halfscalar/core/bytes.hpp>

namespace halfscalar::test {

using Buffer = std::vector<std::uint8_t>;

inline Buffer openssl_digest(const char* name, std::size_t size, Bytes bytes) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), &EVP_MD_CTX_free);
  const EVP_MD* const kind = EVP_get_digestbyname(name);
  Buffer digest(size);
  EXPECT_EQ(EVP_DigestInit_ex(context.get(), kind, nullptr), 1);
  EXPECT_EQ(EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()), 1);
  EXPECT_EQ((EVP_MD_get_flags(kind) & EVP_MD_FLAG_XOF) != 0
                ? EVP_DigestFinalXOF(context.get(), digest.data(), digest.size())
                : EVP_DigestFinal_ex(context.get(), digest.data(), nullptr),
            1);
  return digest;
}

/// Of exactly this size, so that a sanitizer sees any read past its end.
inline Buffer random_bytes(std::mt19937& random, std::size_t size) {
  Buffer bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

}  // namespace halfscalar::test
