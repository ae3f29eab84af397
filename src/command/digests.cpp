// Runs the hashes that are named.
#include "digests.hpp"

#include <variant>

#include <halfscalar/hash/hash.hpp>

#include "blake2b.hpp"

namespace command {

Message message_of(std::string_view bytes) {
  return [bytes](const Consume& consume) { consume(bytes); };
}

std::map<HashName, std::string> digests_of(const Message& message, const std::set<HashName>& hashes) {
  using State = std::variant<halfscalar::Sha256, halfscalar::Sha384, halfscalar::Sha512, Blake2b>;
  const State fresh[] = {halfscalar::Sha256{}, halfscalar::Sha384{}, halfscalar::Sha512{},
                         Blake2b{}};  // By HashName.
  std::map<HashName, State> states;
  for (const HashName name : hashes) states.emplace(name, fresh[static_cast<std::size_t>(name)]);
  message([&](halfscalar::Bytes piece) {
    for (auto& named : states) std::visit([&](auto& hash) { hash.update(piece); }, named.second);
  });
  const auto finish = []<class Hash>(Hash& hash) {
    std::uint8_t digest[Hash::digest_size];
    hash.finish(digest);
    return std::string(digest, digest + Hash::digest_size);
  };
  std::map<HashName, std::string> digests;
  for (auto& [name, state] : states) digests[name] = std::visit(finish, state);
  return digests;
}

std::string digest_of(const Message& message, HashName hash) { return digests_of(message, {hash})[hash]; }

}  // namespace command
