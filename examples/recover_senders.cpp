// Recovers the senders of a block of transactions that are signed as Ethereum's are.
//
// A transaction names no key. Its signature is r, s and v, where v also carries the chain's number (EIP-155).
// Ethereum's digest and address are Keccak-256 hashes, which a node already has: here SHA-256 stands in for
// the digest, and the key itself for the address.
#include <secp256k1.h>
#include <secp256k1_recovery.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include <ecdsa/secp256k1.hpp>

namespace {

using Recovery = halfscalar::Recovery<halfscalar::Secp256k1>;
using Digest = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 65>;

constexpr std::uint64_t chain = 1, first_v = 35 + 2 * chain;

struct Transaction {
  std::string payload;
  std::array<std::uint8_t, 64> r_and_s;
  std::uint64_t v;
};

Digest digest_of(const std::string& payload) {
  Digest digest{};
  halfscalar::Sha256 hash;
  hash.update(payload);
  hash.finish(digest.data());
  return digest;
}

/// Recovery takes any s, but a transaction's may be at most half the order (EIP-2).
bool is_well_formed(const Transaction& transaction) {
  const auto s = halfscalar::from_big_endian<32>(transaction.r_and_s.data() + 32);
  return s <= halfscalar::Secp256k1::order >> 1 && (transaction.v == first_v || transaction.v == first_v + 1);
}

/// A key for each transaction, or none at all if the block is invalid.
std::vector<Recovery::Key> senders_of(const std::vector<Transaction>& block) {
  if (!std::ranges::all_of(block, is_well_formed)) return {};
  std::vector<Digest> digests(block.size());
  std::vector<Signature> signatures(block.size());
  std::vector<Recovery::Item> items(block.size());
  for (std::size_t i = 0; i < block.size(); ++i) {
    digests[i] = digest_of(block[i].payload);
    std::ranges::copy(block[i].r_and_s, signatures[i].begin());
    signatures[i][64] = static_cast<std::uint8_t>(block[i].v - first_v);
    items[i] = {digests[i], signatures[i]};
  }

  std::vector<Recovery::Key> keys(block.size());
  std::vector<halfscalar::Verdict> verdicts(block.size());
  const halfscalar::Verdict first_failure = Recovery::recover_each(items, keys, verdicts);
  if (first_failure) return keys;
  std::puts(first_failure.message());
  return {};
}

/// What a wallet does. Returns its key.
Recovery::Key sign(Transaction& transaction, const std::string& wallet) {
  static const std::unique_ptr<secp256k1_context, void (*)(secp256k1_context*)> context(
      secp256k1_context_create(SECP256K1_CONTEXT_NONE), secp256k1_context_destroy);
  const Digest secret = digest_of(wallet), digest = digest_of(transaction.payload);
  secp256k1_pubkey point;
  secp256k1_ecdsa_recoverable_signature signature;
  if (secp256k1_ec_pubkey_create(context.get(), &point, secret.data()) != 1 ||
      secp256k1_ecdsa_sign_recoverable(context.get(), &signature, digest.data(), secret.data(), nullptr,
                                       nullptr) != 1) {
    std::abort();
  }
  int parity = 0;
  secp256k1_ecdsa_recoverable_signature_serialize_compact(context.get(), transaction.r_and_s.data(), &parity,
                                                          &signature);
  transaction.v = first_v + static_cast<std::uint64_t>(parity);
  Recovery::Key key{};
  std::size_t size = key.size();
  secp256k1_ec_pubkey_serialize(context.get(), key.data(), &size, &point, SECP256K1_EC_UNCOMPRESSED);
  return key;
}

}  // namespace

int main() {
  std::vector<Transaction> block(150);
  std::vector<Recovery::Key> wallets(block.size());
  for (std::size_t i = 0; i < block.size(); ++i) {
    block[i].payload = "transfer " + std::to_string(i);
    wallets[i] = sign(block[i], "wallet " + std::to_string(i % 40));
  }
  if (senders_of(block) != wallets) return EXIT_FAILURE;
  std::printf("Recovered the senders of %zu transactions.\n", block.size());

  // A changed transaction is not refused: it comes from a key that nobody holds.
  block[7].payload += "000";
  const std::vector<Recovery::Key> changed = senders_of(block);
  if (changed.size() != block.size() || changed[7] == wallets[7]) return EXIT_FAILURE;

  block[7].r_and_s = {};
  return senders_of(block).empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
