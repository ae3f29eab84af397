// A node of a ledger: a block of transactions on a pool of threads, and then a quorum certificate from
// validators whose keys it knows. libsodium plays the signers.
#include <sodium.h>

#include <array>
#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include <ed25519/ed25519.hpp>
#include <halfscalar/api/thread_pool.hpp>

namespace {

using halfscalar::Bytes, halfscalar::Ed25519, halfscalar::Verdict;
using Key = std::array<unsigned char, Ed25519::key_size>;
using Signature = std::array<unsigned char, Ed25519::signature_size>;

// Every node must draw the line between valid and invalid in the same place.
constexpr halfscalar::Rules rules = halfscalar::Rules::zip215;
constexpr std::string_view transaction_tag = "ledger transaction", vote_tag = "ledger vote";

struct Transaction {
  Key sender;
  std::string header, body;
  Signature signature;
};

struct Vote {
  std::size_t validator;
  Signature signature;
};

class Node {
 public:
  explicit Node(const std::vector<Key>& validators) {
    for (const Key& key : validators) validators_.push_back(Ed25519::prepare(key));
  }

  /// A verdict for each transaction. A sender signs the tag, the header and the body, which stay where they
  /// lie.
  std::vector<Verdict> check_block(const std::vector<Transaction>& block) {
    std::vector<std::array<Bytes, 3>> parts(block.size());
    std::vector<Ed25519::Item> items(block.size());
    for (std::size_t i = 0; i < block.size(); ++i) {
      parts[i] = {transaction_tag, block[i].header, block[i].body};
      items[i] = {block[i].sender, parts[i], block[i].signature};
    }
    std::vector<Verdict> verdicts(block.size());
    static_cast<void>(Ed25519::verify_batch(items, verdicts, {.rules = rules, .executor = pool_.executor()}));
    return verdicts;
  }

  /// Whether the votes are all valid, and come from more than two thirds of the validators.
  bool is_quorum(std::string_view block_id, const std::vector<Vote>& votes) const {
    const Bytes parts[] = {vote_tag, block_id};
    std::vector<bool> has_voted(validators_.size());
    std::vector<Ed25519::Item> items;
    for (const Vote& vote : votes) {
      if (vote.validator >= validators_.size() || has_voted[vote.validator]) return false;
      has_voted[vote.validator] = true;
      items.push_back({validators_[vote.validator], parts, vote.signature});
    }
    return 3 * votes.size() > 2 * validators_.size() && Ed25519::verify_batch(items, {.rules = rules});
  }

 private:
  halfscalar::ThreadPool pool_{4};
  std::vector<Ed25519::PreparedKey> validators_;
};

class Signer {
 public:
  Signer() { crypto_sign_keypair(key_.data(), secret_); }
  const Key& key() const { return key_; }

  Signature sign(std::string_view tag, const std::string& rest) const {
    const std::string message = std::string(tag) + rest;
    Signature signature{};
    crypto_sign_detached(signature.data(), nullptr, Bytes(message).data(), message.size(), secret_);
    return signature;
  }

 private:
  Key key_{};
  unsigned char secret_[crypto_sign_SECRETKEYBYTES] = {};
};

}  // namespace

int main() {
  if (sodium_init() < 0) return 1;
  const std::vector<Signer> senders(200), validators(100);
  std::vector<Key> validator_keys;
  validator_keys.reserve(validators.size());
  for (const Signer& validator : validators) validator_keys.push_back(validator.key());
  Node node(validator_keys);

  std::vector<Transaction> block;
  for (std::size_t i = 0; i < 2000; ++i) {
    const Signer& sender = senders[i % senders.size()];
    const std::string header = "nonce " + std::to_string(i) + ";", body = "pay 5";
    block.push_back({sender.key(), header, body, sender.sign(transaction_tag, header + body)});
  }
  block[1234].body = "pay 500";

  const std::vector<Verdict> verdicts = node.check_block(block);
  std::size_t refused = 0;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (verdicts[i]) continue;
    std::printf("Transaction %zu: %s\n", i, verdicts[i].message());
    ++refused;
  }

  std::vector<Vote> votes;
  votes.reserve(67);
  for (std::size_t i = 0; i < 67; ++i) votes.push_back({i, validators[i].sign(vote_tag, "block 7")});
  const bool certified = node.is_quorum("block 7", votes), replayed = node.is_quorum("block 8", votes);
  std::printf("Block 7 is %s, and block 8 is %s.\n", certified ? "certified" : "not certified",
              replayed ? "certified" : "not certified");
  return refused == 1 && !verdicts[1234] && certified && !replayed ? 0 : 1;
}
