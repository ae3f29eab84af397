// Verifies one signature of each scheme that docs/toolkit.md walks through. Their own implementations
// made the signatures.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

#include <sodium.h>

#include "baby_jubjub.hpp"
#include "frost_ristretto255.hpp"
#include "redpallas.hpp"

namespace {

std::vector<std::uint8_t> from_hex(std::string_view hex) {
  std::vector<std::uint8_t> bytes(hex.size() / 2);
  if (sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr) != 0)
    return {};
  return bytes;
}

template <class V>
bool verifies(const char* name, std::string_view key, std::string_view message, std::string_view signature) {
  const halfscalar::Verdict verdict = V::verify(from_hex(key), from_hex(message), from_hex(signature));
  std::printf("%s: %s\n", name, verdict.message());
  return static_cast<bool>(verdict);
}

}  // namespace

int main() {
  const bool all_valid =
      sodium_init() >= 0 &&
      verifies<example::Frost>("FROST", "fa99c898c3ed6b98cc51b88ee0dd1a83cc1a02c888720ec661438b2099df4732",
                               "fa4deb67a3418d",
                               "7077576a3563524853be41bfc7f155f8610df38a74c4f55050f6ea31078a5046"
                               "df4f9c29e2cbffa340962a7d81a5800c6c466806b7f908c2719f25381164c104") &&
      verifies<example::RedPallas>(
          "RedPallas", "3cae807821f488bec19c94966856967fda718129dfb94991562cdc8ec50b89a0", "e34910f15efac3",
          "e1cb0e0e7034a74aa3f39bb4d47cbbf8d4046bca97eec9c374231d284b82b435"
          "6e98b52356bc269109b4c6d292fd329b468d8e713f454da086cdf7ddbcaa1803") &&
      verifies<example::PoseidonEdDsa>("Baby Jubjub",
                                       "d438f4b8412da5795a60c2edd0b9b6a6393a2487a46587daa489fc03cf447b29",
                                       "5c340de7ac539aeed741d5658be7aa295a827e2aba62e310720f8cf3852f3d24",
                                       "604b351aacccd1aeecc549fdeafddbfa815e2635f053c14ad868979dba561f08"
                                       "e90999dc2715a15ae8824d620b2b75e8721a4938b54c7f87b0b76d7d07767b05");
  return all_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
