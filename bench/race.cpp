// Our calls beside other libraries'. The Rust ones are loaded from the library that HALFSCALAR_PEERS names.
#include <dlfcn.h>

#include <cstdlib>

#include <openssl/crypto.h>
#include <sodium.h>
#ifdef HALFSCALAR_BENCH_DECAF
#include <decaf/ed255.h>
#include <decaf/ed448.h>
#endif

#include <bip340/bip340.hpp>
#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <sr25519/sr25519.hpp>

#include "ecdsa.hpp"
#include "peers/peers.h"
#include "runners.hpp"

namespace halfscalar::bench {
namespace {

using std::to_string;
using test::SignedMessage;

struct Entrant {
  std::string name;
  Runner runner;
  std::string_view scheme = "ed25519";
  /// peer_single, peer_each or peer_batch.
  int kind = peer_single;
  bool keeps_keys = false;
  /// Gives a verdict each, where `runner` does not.
  Runner culprits = {};
};

class RustPeers {
 public:
  /// Empty if the library cannot be loaded.
  static std::vector<Entrant> load() {
    const char* const path = std::getenv("HALFSCALAR_PEERS");
    if (path == nullptr || *path == '\0') return skipped("HALFSCALAR_PEERS names no library");
    void* const library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) return skipped(dlerror());
    const auto count = symbol<decltype(peer_count)>(library, "peer_count");
    const auto name = symbol<decltype(peer_name)>(library, "peer_name");
    const auto kind = symbol<decltype(peer_kind)>(library, "peer_kind");
    const auto curve = symbol<decltype(peer_curve)>(library, "peer_curve");
    const auto caches_keys = symbol<decltype(peer_caches_keys)>(library, "peer_caches_keys");
    const auto verify = symbol<decltype(peer_verify)>(library, "peer_verify");
    if (count == nullptr || name == nullptr || kind == nullptr || curve == nullptr ||
        caches_keys == nullptr || verify == nullptr) {
      return skipped("their library lacks a function of peers.h");
    }

    note("Rust", "release build with fat LTO, for the CPU at hand");
    constexpr std::string_view schemes[] = {"ed25519", "ed448",     "sr25519",           "bip340", "p256",
                                            "p384",    "secp256k1", "secp256k1-recovery"};  // By peer_curve.
    std::vector<Entrant> peers;
    peers.reserve(count());
    for (std::size_t peer = 0; peer < count(); ++peer) {
      peers.push_back({name(peer), runner(verify, peer, kind(peer) == peer_batch), schemes[curve(peer)],
                       kind(peer), caches_keys(peer) != 0});
    }
    for (std::size_t peer = 0; peer < peers.size(); ++peer) {
      for (std::size_t single = 0; single < peers.size(); ++single) {
        if (peers[peer].name == peers[single].name + " batch")
          peers[peer].culprits = runner(verify, peer, false, single);
      }
    }
    if (std::ranges::count(peers, peer_each, &Entrant::kind) == 0)
      note_skipped("ed25519-simd, which needs AVX-512 IFMA");
    return peers;
  }

 private:
  static std::vector<Entrant> skipped(const std::string& why) {
    note_skipped("the Rust peers: " + why);
    return {};
  }

  template <class Function>
  static Function* symbol(void* library, const char* name) {
    return reinterpret_cast<Function*>(dlsym(library, name));
  }

  struct Columns {
    std::vector<const std::uint8_t*> keys, signatures, messages;
    std::vector<std::size_t> lengths;
    std::vector<std::uint8_t> verdicts;

    explicit Columns(const Corpus& c) : verdicts(c.entries.size()) {
      for (const SignedMessage& entry : c.entries) {
        keys.push_back(entry.key.data());
        signatures.push_back(entry.signature.data());
        messages.push_back(entry.message.data());
        lengths.push_back(entry.message.size());
      }
    }
  };

  /// When `peer` refuses, `fallback` looks for the culprits.
  static Runner runner(decltype(&peer_verify) verify, std::size_t peer, bool one_verdict,
                       std::optional<std::size_t> fallback = {}) {
    return [=](const Corpus& c) {
      return Work{c.entries.size(), [=, &c, in = Columns(c)](std::size_t i, std::size_t count) mutable {
                    const auto accepts = [&](std::size_t which) {
                      return verify(which, count, &in.keys[i], &in.signatures[i], &in.messages[i],
                                    &in.lengths[i], &in.verdicts[i]) == 1;
                    };
                    const std::span valid(&c.valid[i], count);
                    const bool accepted = accepts(peer) || (fallback && accepts(*fallback));
                    return accepted == (std::ranges::count(valid, 0) == 0) &&
                           (one_verdict || std::equal(valid.begin(), valid.end(), &in.verdicts[i]));
                  }};
    };
  }
};

std::vector<Entrant> c_peers() {
  note("libsodium", sodium_version_string());
  note("OpenSSL", OpenSSL_version(OPENSSL_VERSION_STRING));
  note("libsecp256k1", HALFSCALAR_BENCH_SECP256K1);
  std::vector<Entrant> peers = {
      {"libsodium", libsodium()},
      {"OpenSSL", one_by_one([](const SignedMessage& e) { return test::openssl_accepts("ed25519", e); })},
      {"OpenSSL", one_by_one([](const SignedMessage& e) { return test::openssl_accepts("ed448", e); }),
       "ed448"},
      {"libsecp256k1", one_by_one(test::libsecp256k1_accepts), "bip340"},
      {"libsecp256k1", libsecp256k1_ecdsa(), "secp256k1"},
      {"libsecp256k1", libsecp256k1_ecdsa(), "secp256k1-recoverable"},
      {"libsecp256k1", libsecp256k1_recovery(), "secp256k1-recovery"}};
  for (const std::string_view scheme : {"p256", "p384", "p521"})
    peers.push_back({"OpenSSL", openssl_ecdsa(scheme), scheme});
#ifdef HALFSCALAR_BENCH_DECAF
  note("libdecaf", HALFSCALAR_BENCH_DECAF);
  peers.push_back({"libdecaf", one_by_one([](const SignedMessage& e) {
                     return decaf_ed25519_verify(e.signature.data(), e.key.data(), e.message.data(),
                                                 e.message.size(), 0, DECAF_ED25519_NO_CONTEXT,
                                                 0) == DECAF_SUCCESS;
                   })});
  peers.push_back({"libdecaf", one_by_one([](const SignedMessage& e) {
                     return decaf_ed448_verify(e.signature.data(), e.key.data(), e.message.data(),
                                               e.message.size(), 0, nullptr, 0) == DECAF_SUCCESS;
                   }),
                   "ed448"});
#else
  note_skipped("libdecaf, which is not installed");
#endif
  return peers;
}

template <class V>
void enter_ours(std::vector<Entrant>& entrants, std::string_view scheme) {
  for (const Target target : targets()) {
    const Options options{.target = target};
    const auto name = [&](const std::string& call) { return "halfscalar " + call + ", " + name_of(target); };
    entrants.push_back({name("verify"), ours<V, Call::verify>(options), scheme});
    // In one lane, verify_each is a loop over verify.
    if (target == Target::avx512_ifma)
      entrants.push_back({name("verify_each"), ours<V, Call::each>(options), scheme, peer_each});
    entrants.push_back({name("verify_batch"), ours<V, Call::batch>(options), scheme, peer_batch, false,
                        ours<V, Call::culprits>(options)});
    if (scheme != "ed25519") continue;
    entrants.push_back(
        {name("verify"), ours<V, Call::verify>(options, KeySize::fastest), scheme, peer_single, true});
    if (target == Target::avx512_ifma)
      entrants.push_back(
          {name("verify_each"), ours<V, Call::each>(options, KeySize::fastest), scheme, peer_each, true});
  }
}

void add_entrant(const Entrant& entrant) {
  const bool single = entrant.kind == peer_single;
  const std::string kind = single ? "single" : entrant.kind == peer_each ? "each" : "batch";
  const std::string row = "/" + entrant.name + "/";
  if (entrant.keeps_keys) {
    if (entrant.scheme == "ed25519")
      add("race-known/" + kind + "/" + entrant.name, entrant.runner, single ? 1 : 1024, {.signers = 16});
    return;
  }
  if (entrant.scheme != "ed25519") {
    add("race-" + std::string(entrant.scheme) + "/" + entrant.name, entrant.runner, single ? 1 : 1024,
        inputs_for(entrant.scheme));
    return;
  }

  for (const std::size_t size : {1U, 2U, 4U, 8U, 16U, 64U, 256U, 1024U, 8192U, 65536U}) {
    if (size == 1 || !single) add("race-size/" + kind + row + to_string(size), entrant.runner, size);
  }
  for (const std::size_t length : {64U, 1024U, 16384U}) {
    add("race-length" + row + to_string(length), entrant.runner, single ? 1 : 256,
        {.count = 2048, .message_size = length});
  }
  if (single) return;
  const Runner& culprits = entrant.kind == peer_each ? entrant.runner : entrant.culprits;
  for (const std::size_t bad : {0U, 1U, 16U, 128U, 512U}) {
    if (culprits)
      add("race-bad" + row + to_string(bad), culprits, 1024, {.one_bad_in = bad == 0 ? 0 : 1024 / bad});
  }
}

}  // namespace

void add_race() {
  std::vector<Entrant> entrants;
  enter_ours<Ed25519>(entrants, "ed25519");
  enter_ours<Ed448>(entrants, "ed448");
  enter_ours<Bip340>(entrants, "bip340");
  enter_ours<Sr25519>(entrants, "sr25519");
  enter_ours<EcdsaP256>(entrants, "p256");
  enter_ours<EcdsaP384>(entrants, "p384");
  enter_ours<EcdsaP521>(entrants, "p521");
  enter_ours<Verifier<Ecdsa<Secp256k1, Prehashed>>>(entrants, "secp256k1");
  enter_ours<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::recoverable>>>(entrants,
                                                                            "secp256k1-recoverable");
  for (const Target target : targets()) {
    const std::string name = name_of(target);
    entrants.push_back(
        {"halfscalar recover, " + name, our_recovery({.target = target}, false), "secp256k1-recovery"});
    entrants.push_back({"halfscalar recover_each, " + name, our_recovery({.target = target}, true),
                        "secp256k1-recovery", peer_each});
  }
  for (const auto& peers : {c_peers(), RustPeers::load()})
    entrants.insert(entrants.end(), peers.begin(), peers.end());
  for (const Entrant& entrant : entrants) add_entrant(entrant);
}

}  // namespace halfscalar::bench
