// The crate's Ed25519::verify beside that of C++.
#include <ed25519/ed25519.hpp>

#include "race.hpp"

namespace halfscalar::bench {

void race_rust(const std::string& library) {
  using Verify = bool(const unsigned char* key, const unsigned char* message, const unsigned char* signature);
  auto* const in_rust = reinterpret_cast<Verify*>(load(library, "verify_in_rust"));
  const std::vector<SodiumSigned> all = sign_with_sodium(false);
  race(
      "Ed25519::verify: C++, and then Rust",
      [&](std::size_t i) {
        return static_cast<bool>(Ed25519::verify(all[i].key, all[i].message, all[i].signature));
      },
      [&](std::size_t i) { return in_rust(all[i].key, all[i].message.data(), all[i].signature); });
}

}  // namespace halfscalar::bench
