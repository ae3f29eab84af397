// The smallest program that verifies, for bench/costs.py to build in several ways.
//
// Usage: first_call KEY MESSAGE SIGNATURE, in hex. Prints the nanoseconds of the first call, and of the
// fastest of the later ones.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>

#ifndef VERIFIER
#include <ed25519/ed25519.hpp>
#define VERIFIER Ed25519
#endif

namespace {

using V = halfscalar::VERIFIER;

/// In place.
halfscalar::Bytes from_hex(char* text) {
  const std::size_t size = std::strlen(text) / 2;
  for (std::size_t i = 0; i < size; ++i) {
    const char pair[] = {text[2 * i], text[2 * i + 1], '\0'};
    text[i] = static_cast<char>(std::strtoul(pair, nullptr, 16));
  }
  return {text, size};
}

#ifdef EVERY_CALL
bool other_calls_accept(const V::Item& item, halfscalar::Bytes key) {
  halfscalar::Verdict verdict;
  return V::verify(V::prepare(key), item.message, item.signature) &&
         V::verify_each(std::span(&item, 1), std::span(&verdict, 1)) && V::verify_batch(std::span(&item, 1));
}
#endif

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  const halfscalar::Bytes key = from_hex(argv[1]), message = from_hex(argv[2]), signature = from_hex(argv[3]);
  long long first = 0, later = 0;
  for (int call = 0; call < 8; ++call) {
    const auto start = std::chrono::steady_clock::now();
    if (!V::verify(key, message, signature)) return 1;
    const long long time = std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
    if (call == 0) first = time;
    if (call == 0 || time < later) later = time;
  }
#ifdef EVERY_CALL
  if (!other_calls_accept({key, message, signature}, key)) return 1;
#endif
  std::printf("%lld %lld\n", first, later);
}
