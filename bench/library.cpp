// The default plan: every call, scheme and target, at every size that matters.
#include <deque>
#include <thread>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "runners.hpp"
#include "support/curves.hpp"

namespace halfscalar::bench {
namespace {

using std::to_string;

template <class V>
void add_scheme(const std::string& name, const Inputs& inputs, Rules rules = Rules::standard) {
  for (const Target target : targets()) {
    const std::string row = "calls/" + name + "/" + name_of(target);
    const Options options{.rules = rules, .target = target};
    add(row + "/verify", ours<V, Call::verify>(options), 1, inputs);
    add(row + "/each 64", ours<V, Call::each>(options), 64, inputs);
    add(row + "/batch 64", ours<V, Call::batch>(options), 64, inputs);
    add(row + "/batch 1024", ours<V, Call::batch>(options), 1024, inputs);
    if (inputs.count >= 8192) add(row + "/batch 8192", ours<V, Call::batch>(options), 8192, inputs);
  }
}

void add_schemes() {
  add_scheme<Ed25519>("Ed25519", {});
  add_scheme<Ed25519>("Ed25519, libsodium rules", {}, Rules::libsodium);
  add_scheme<Ed448>("Ed448", inputs_for("ed448"));
  add_scheme<Bip340>("BIP-340", inputs_for("bip340"));
  add("baseline/libsodium", libsodium());
  for (const Target target : main_targets()) {
    add("calls/Jubjub/" + name_of(target) + "/batch 1024",
        ours<Verifier<EdDsa<test::Jubjub, Sha512>>, Call::batch>({.target = target}), 1024,
        inputs_for("jubjub"));
  }
}

void add_small_sizes(Target target) {
  const Options options{.target = target};
  for (const std::size_t size : {1U, 2U, 3U, 4U, 6U, 8U, 12U, 16U, 32U, 40U, 64U, 128U}) {
    const std::string row = "small/" + name_of(target) + "/" + to_string(size);
    add(row + "/verify", ours<Ed25519, Call::verify>(options), size);
    add(row + "/verify_each", ours<Ed25519, Call::each>(options), size);
    add(row + "/verify_batch", ours<Ed25519, Call::culprits>(options), size);
  }
}

void add_large_sizes() {
  for (const std::size_t size : {10'000U, 100'000U})
    add("large/verify_batch/" + to_string(size), ours<Ed25519, Call::culprits>(), size);
}

void add_culprits(const std::string& rules_name, const Options& options, std::size_t size) {
  const std::string row = "culprits/" + name_of(options.target) + "/" + rules_name + "/" + to_string(size);
  const Runner batch = ours<Ed25519, Call::culprits>(options);
  add(row + "/verify_each", ours<Ed25519, Call::each>(options), size);
  add(row + "/none bad", batch, size);
  add(row + "/one bad", batch, size, {.one_bad_in = size});
  add(row + "/half bad", batch, size, {.one_bad_in = 2});
}

void add_threads() {
  static std::deque<ThreadPool> pools;
  for (std::size_t threads = 1; threads <= std::thread::hardware_concurrency(); threads *= 2) {
    const Options options{.executor = pools.emplace_back(threads).executor()};
    add("threads/verify_each of 8,192/" + to_string(threads), ours<Ed25519, Call::each>(options), 8192);
    add("threads/verify_batch of 16,384/" + to_string(threads), ours<Ed25519, Call::batch>(options), 16384);
  }
}

void add_prepared(Target target, const std::string& name, std::optional<KeySize> size) {
  const std::string row = "prepared/" + name_of(target) + "/" + name;
  const Options options{.target = target};
  const Inputs few{.signers = 16}, many{.signers = 1024};
  if (size) add(row + "/prepare", preparing<Ed25519>(*size, target));
  add(row + "/verify", ours<Ed25519, Call::verify>(options, size), 1, few);
  add(row + "/verify, 1024 signers", ours<Ed25519, Call::verify>(options, size), 1, many);
  add(row + "/each 64", ours<Ed25519, Call::each>(options, size), 64, few);
  add(row + "/batch 64", ours<Ed25519, Call::batch>(options, size), 64, few);
  add(row + "/batch 1024", ours<Ed25519, Call::batch>(options, size), 1024, few);
}

void add_long_message() {
  const Inputs inputs{.count = 1, .message_size = std::size_t{64} << 20};
  for (const Target target : targets())
    add("long/" + name_of(target), ours<Ed25519, Call::verify>({.target = target}), 1, inputs);
  add("long/libsodium", libsodium(), 1, inputs);
}

}  // namespace

void add_library() {
  add_schemes();
  for (const Target target : main_targets()) {
    add_small_sizes(target);
    for (const std::size_t size : {1024U, 8192U}) {
      if (size > 1024 && target != best_target()) continue;
      add_culprits("standard", {.target = target}, size);
      add_culprits("libsodium", {.rules = Rules::libsodium, .target = target}, size);
    }
    add_prepared(target, "raw", {});
    add_prepared(target, "compact", KeySize::compact);
    add_prepared(target, "fastest", KeySize::fastest);
  }
  add_large_sizes();
  add_threads();
  add_long_message();
}

}  // namespace halfscalar::bench
