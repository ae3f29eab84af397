// Runs the hash that is named.
#include "digests.hpp"

#include <halfscalar/hash/hash.hpp>

#include "blake2b.hpp"

namespace command {
namespace {

template <class Hash>
std::string digest_by(const Message& message) {
  Hash hash;
  message([&](halfscalar::Bytes piece) { hash.update(piece); });
  std::uint8_t digest[Hash::digest_size];
  hash.finish(digest);
  return {digest, digest + Hash::digest_size};
}

}  // namespace

std::string digest_of(const Message& message, HashName hash) {
  if (hash == HashName::sha256) return digest_by<halfscalar::Sha256>(message);
  if (hash == HashName::sha384) return digest_by<halfscalar::Sha384>(message);
  return hash == HashName::sha512 ? digest_by<halfscalar::Sha512>(message) : digest_by<Blake2b>(message);
}

}  // namespace command
