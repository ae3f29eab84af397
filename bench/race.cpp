// Our calls beside other libraries'.
//
// The Rust ones are built for a class of CPU, and race our target for that class. HALFSCALAR_PEERS names
// their library for this CPU, and HALFSCALAR_PEERS_AVX2 one with which a better CPU plays one that has only
// AVX2. The C ones are the system's, and race every target.
#include <dlfcn.h>

#include <cstdlib>

#include <openssl/crypto.h>
#include <sodium.h>
#ifdef HALFSCALAR_BENCH_DECAF
#include <decaf/ed255.h>
#include <decaf/ed448.h>
#endif

#include <bip340/taproot.hpp>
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
#include "support/secp256k1_oracle.hpp"
#include "zilliqa.hpp"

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
  std::string target = "any";
};

class RustPeers {
 public:
  /// From the library that the variable names. Empty if that cannot be loaded.
  static std::vector<Entrant> load(const std::string& variable, Target rival) {
    const auto skipped = [&](const std::string& why) {
      note_skipped("the Rust peers of " + name_of(rival) + ": " + why);
      return std::vector<Entrant>{};
    };
    const char* const path = std::getenv(variable.c_str());
    if (path == nullptr || *path == '\0') return skipped(variable + " names no library");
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

    // By peer_curve.
    constexpr std::string_view schemes[] = {"ed25519",
                                            "ed448",
                                            "sr25519",
                                            "bip340",
                                            "p256",
                                            "p384",
                                            "secp256k1",
                                            "secp256k1-recovery",
                                            "secp256k1-compressed",
                                            "secp256k1-tweak",
                                            "secp256k1-zilliqa"};
    std::vector<Entrant> peers;
    peers.reserve(count());
    for (std::size_t peer = 0; peer < count(); ++peer) {
      peers.push_back({name(peer),
                       runner(verify, peer, kind(peer) == peer_batch),
                       schemes[curve(peer)],
                       kind(peer),
                       caches_keys(peer) != 0,
                       {},
                       name_of(rival)});
    }
    for (std::size_t peer = 0; peer < peers.size(); ++peer) {
      for (std::size_t single = 0; single < peers.size(); ++single) {
        if (peers[peer].name == peers[single].name + " batch")
          peers[peer].culprits = runner(verify, peer, false, single);
      }
    }
    for (std::size_t peer = 0; peer < count(); ++peer) {  // Such a peer does not read v.
      if (peers[peer].scheme != "secp256k1") continue;
      auto copy = peers[peer];
      copy.scheme = "secp256k1-recoverable";
      peers.push_back(copy);
    }
    return peers;
  }

 private:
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
      {"libsecp256k1", libsecp256k1_ecdsa(), "secp256k1-compressed"},
      {"libsecp256k1", libsecp256k1_ecdsa(), "secp256k1-recoverable"},
      {"libsecp256k1", libsecp256k1_recovery(), "secp256k1-recovery"},
      {"libsecp256k1", one_by_one(test::libsecp256k1_accepts_tweak), "secp256k1-tweak"},
      {"libsecp256k1", one_by_one(test::libsecp256k1_accepts_zilliqa), "secp256k1-zilliqa"}};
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

/// Bulk calls race only where they have rivals of their own class.
bool races_in_bulk(Target target) { return has_vectors(target) || target == best_target(); }

/// The best target races as callers get it: with its routes.
Options options_for(Target target) {
  return {.target = target == best_target() ? Target::automatic : target};
}

template <class V>
void enter_ours(std::vector<Entrant>& entrants, std::string_view scheme) {
  for (const Target target : targets()) {
    const Options options = options_for(target);
    const auto enter = [&](const std::string& call, int kind, bool keeps_keys, Runner runner,
                           Runner culprits = {}) {
      entrants.push_back({"halfscalar " + call, std::move(runner), scheme, kind, keeps_keys,
                          std::move(culprits), name_of(target)});
    };
    enter("verify", peer_single, false, ours<V, Call::verify>(options));
    enter("verify", peer_single, true, ours<V, Call::verify>(options, KeySize::fastest));
    if (!races_in_bulk(target)) continue;
    enter("verify_each", peer_each, false, ours<V, Call::each>(options));
    enter("verify_each", peer_each, true, ours<V, Call::each>(options, KeySize::fastest));
    enter("verify_batch, raw keys", peer_batch, true, ours<V, Call::batch>(options));
    // Without a whole R, a batch under distinct keys is verify_each.
    if constexpr (detail::gives_whole_r<detail::EncodingOf<typename V::Scheme>>)
      enter("verify_batch", peer_batch, false, ours<V, Call::batch>(options),
            ours<V, Call::culprits>(options));
  }
}

/// Requires: every entry is valid.
Runner our_tweaks(const Options& options, bool in_bulk) {
  return [=](const Corpus& c) {
    std::vector<Taproot::Tweak> tweaks;
    tweaks.reserve(c.entries.size());
    for (const SignedMessage& entry : c.entries)
      tweaks.push_back({entry.key, entry.message, {entry.signature.data(), 32}, entry.signature[32]});
    return Work{tweaks.size(), [=](std::size_t first, std::size_t count) {
                  const auto& [key, tweak, output, parity] = tweaks[first];
                  return static_cast<bool>(in_bulk
                                               ? Taproot::verify_batch({}, {&tweaks[first], count}, options)
                                               : Taproot::verify_tweak(key, tweak, output, parity, options));
                }};
  };
}

/// For work that no Verifier does, and that has one single call and one bulk call.
void enter_our_calls(std::vector<Entrant>& entrants, std::string_view scheme,
                     Runner (*runner)(const Options&, bool in_bulk), const char* single, const char* bulk,
                     int bulk_kind) {
  for (const Target target : targets()) {
    const auto enter = [&](const std::string& call, int kind) {
      entrants.push_back({"halfscalar " + call,
                          runner(options_for(target), kind != peer_single),
                          scheme,
                          kind,
                          false,
                          {},
                          name_of(target)});
    };
    enter(single, peer_single);
    if (races_in_bulk(target)) enter(bulk, bulk_kind);
  }
}

/// Named race/SCHEME/WORK/TARGET/VERIFIER.
void add_heat(const Entrant& entrant) {
  constexpr const char* works[] = {"one", "each", "batch"};  // By kind.
  constexpr std::size_t sizes[] = {1, 64, 1024};
  Inputs inputs = inputs_for(entrant.scheme);
  if (entrant.keeps_keys) inputs.signers = 16;
  add("race/" + std::string(entrant.scheme) + "/" + works[entrant.kind] +
          (entrant.keeps_keys ? ", known/" : "/") + entrant.target + "/" + entrant.name,
      entrant.runner, sizes[entrant.kind], inputs);
}

/// Ed25519 by the size of a call, the length of a message and the number of bad entries.
void add_sweeps(const Entrant& entrant) {
  const bool single = entrant.kind == peer_single;
  const std::string row = "/" + entrant.target + "/" + entrant.name + "/";
  for (const std::size_t length : {64U, 1024U, 16384U}) {
    add("race-length" + row + to_string(length), entrant.runner, single ? 1 : 256,
        {.count = 2048, .message_size = length});
  }
  if (single) return;
  for (const std::size_t size : {1U, 2U, 4U, 8U, 16U, 64U, 256U, 1024U, 8192U})
    add("race-size" + row + to_string(size), entrant.runner, size);
  const Runner& culprits = entrant.kind == peer_each ? entrant.runner : entrant.culprits;
  for (const std::size_t bad : {0U, 1U, 16U, 512U}) {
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
  enter_ours<Verifier<Ecdsa<Secp256k1, Prehashed>>>(entrants, "secp256k1-compressed");
  enter_ours<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::recoverable>>>(entrants,
                                                                            "secp256k1-recoverable");
  enter_our_calls(entrants, "secp256k1-recovery", our_recovery, "recover", "recover_each", peer_each);
  enter_our_calls(entrants, "secp256k1-tweak", our_tweaks, "verify_tweak", "verify_batch", peer_batch);
  enter_ours<example::Zilliqa>(entrants, "secp256k1-zilliqa");
  const auto enter = [&](const std::vector<Entrant>& peers) {
    entrants.insert(entrants.end(), peers.begin(), peers.end());
  };
  enter(c_peers());
  enter(RustPeers::load("HALFSCALAR_PEERS", best_target()));
  if (is_supported(Target::avx2) && best_target() != Target::avx2)
    enter(RustPeers::load("HALFSCALAR_PEERS_AVX2", Target::avx2));
  for (const Entrant& entrant : entrants) {
    add_heat(entrant);
    if (entrant.scheme == "ed25519" && !entrant.keeps_keys) add_sweeps(entrant);
  }
}

}  // namespace halfscalar::bench
