// Benchmarks of verifiers. A name is calls/NAME/TARGET/CALL, and an iteration is one call.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include <benchmark/benchmark.h>

#include <halfscalar/bench/inputs.hpp>
#include <halfscalar/bench/signers.hpp>

namespace halfscalar {

/// Signs a message, under a key that it has not used before.
using BenchmarkSigner = std::function<KeyAndSignature(Bytes message)>;

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// The signatures of one verifier's benchmarks, which are made when the first of those runs.
template <class V>
class BenchmarkItems {
 public:
  static constexpr size_t count = 2048, message_size = 64;

  explicit BenchmarkItems(BenchmarkSigner sign) : sign_(std::move(sign)) {}

  std::span<const typename V::Item> get() {
    if (!items_.empty()) return items_;
    for (size_t i = 0; i < count; ++i) {
      messages_.push_back(benchmark_message(i, message_size));
      signed_.push_back(sign_(messages_.back()));
    }
    for (size_t i = 0; i < count; ++i) items_.push_back({signed_[i].key, messages_[i], signed_[i].signature});
    return items_;
  }

 private:
  BenchmarkSigner sign_;
  std::vector<std::vector<u8>> messages_;
  std::vector<KeyAndSignature> signed_;
  std::vector<typename V::Item> items_;
};

/// Times call(items) on `size` items at a time. A verdict that is not valid ends the row with its message.
template <class V, class Verify>
void register_call(const std::string& name, std::shared_ptr<BenchmarkItems<V>> inputs, size_t size,
                   Verify call) {
  const auto measure = [inputs = std::move(inputs), size, call](benchmark::State& state) {
    const auto items = inputs->get();
    for (size_t first = 0; state.KeepRunning(); first = (first + size) % items.size()) {
      if (const Verdict verdict = call(items.subspan(first, size)); !verdict)
        return state.SkipWithError(verdict.message());
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(size));
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime();
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Registers verify, verify_each and verify_batch, on each target that the CPU has unless the options name
/// one. What the options borrow must outlive the run. Returns true, so that it can initialise a constant.
template <class V>
bool register_verifier(const std::string& name, BenchmarkSigner sign, const Options& options = {}) {
  using Items = std::span<const typename V::Item>;
  const auto inputs = std::make_shared<detail::BenchmarkItems<V>>(std::move(sign));
  for (const detail::TargetInfo& target : detail::Targets::infos) {
    if (options.target == Target::automatic ? !is_supported(target.id) : target.id != options.target)
      continue;
    Options chosen = options;
    chosen.target = target.id;
    const std::string row = "calls/" + name + "/" + target_name(target.id);
    detail::register_call(row + "/verify", inputs, 1, [chosen](Items items) {
      return V::verify(items[0].key, items[0].message, items[0].signature, chosen);
    });
    constexpr std::size_t few = 64, many = 1024;
    detail::register_call(row + "/each 64", inputs, few, [chosen](Items items) {
      Verdict verdicts[few];
      return V::verify_each(items, verdicts, chosen);
    });
    for (const std::size_t size : {few, many}) {
      detail::register_call(row + "/batch " + std::to_string(size), inputs, size,
                            [chosen](Items items) { return V::verify_batch(items, chosen); });
    }
  }
  return true;
}

/// The same with no signer, for any EdDsa, for Bip340, and for any Ecdsa in the fixed form, under any plan.
template <class V>
  requires detail::HasSteppingSigner<typename V::Scheme>
bool register_verifier(const std::string& name, const Options& options = {}) {
  return register_verifier<V>(name, detail::SteppingSigner<typename V::Scheme>(options.context), options);
}

}  // namespace HALFSCALAR_PUBLIC
