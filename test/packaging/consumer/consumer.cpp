// Run in test/data/keys: succeeds if the signature there is valid for its message and for no other.
#include <fstream>
#include <iterator>
#include <string>

#include <ed25519/ed25519.hpp>

int main() {
  const auto read = [](const char* name) {
    std::ifstream file(name, std::ios::binary);
    return std::string{std::istreambuf_iterator<char>(file), {}};
  };
  const std::string key = read("openssl-ed25519.pub.der").substr(12), signature = read("openssl-ed25519.sig");
  const bool right = halfscalar::Ed25519::verify(key, read("message.txt"), signature) &&
                     !halfscalar::Ed25519::verify(key, key, signature);
  return right ? 0 : 1;
}
