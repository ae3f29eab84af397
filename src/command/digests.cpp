// Chooses the code for each hash.
#include "digests.hpp"

#include "blake2b.hpp"
#include "sha2_x86.hpp"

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
#if HALFSCALAR_X86_64
  using halfscalar::detail::BlockHash;
  using Sha384 = Sha512Vectors<halfscalar::detail::Sha384Core>;
  using Sha512 = Sha512Vectors<halfscalar::detail::Sha2Core<std::uint64_t>>;
  if (hash == HashName::sha256 && Sha256Instructions::is_supported())
    return digest_by<BlockHash<Sha256Instructions>>(message);
  if (hash == HashName::sha384 && Sha384::is_supported()) return digest_by<BlockHash<Sha384>>(message);
  if (hash == HashName::sha512 && Sha512::is_supported()) return digest_by<BlockHash<Sha512>>(message);
#endif
  if (hash == HashName::sha256) return digest_by<halfscalar::Sha256>(message);
  if (hash == HashName::sha384) return digest_by<halfscalar::Sha384>(message);
  return hash == HashName::sha512 ? digest_by<halfscalar::Sha512>(message) : digest_by<Blake2b>(message);
}

}  // namespace command
