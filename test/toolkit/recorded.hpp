// Runs every call of a verifier, on every target, over signatures whose verdicts are known.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <halfscalar/core/message_view.hpp>
#include <halfscalar/core/options.hpp>
#include <halfscalar/core/verdict.hpp>

#include "support/targets.hpp"
#include "support/vectors.hpp"

namespace halfscalar::test {

enum class Call : std::uint8_t { single, stream, each, batch, batch_only, parts };
enum class Keys : std::uint8_t { raw, prepared };

/// A verifier, with its type erased. `run` gives a verdict for each row, or for `batch_only` one for all.
struct Subject {
  std::function<std::vector<Verdict>(Call, Keys, std::span<const Row* const>, const Options&)> run;
  std::function<Verdict(Bytes key)> key_status;
  std::vector<Target> targets;
};

/// The second part is empty.
inline std::array<Bytes, 3> in_three(Bytes message) {
  const std::size_t cut = message.size() / 3;
  return {Bytes{message.data(), cut}, Bytes{}, Bytes{message.data() + cut, message.size() - cut}};
}

template <class V>
std::vector<Verdict> run_call(Call call, Keys keys, std::span<const Row* const> rows,
                              const Options& options) {
  std::vector<typename V::PreparedKey> prepared;
  prepared.reserve(rows.size());
  std::vector<typename V::Item> items;
  for (const Row* row : rows) {
    items.push_back({row->key, row->message, row->signature});
    if (keys == Keys::raw) continue;
    const KeySize size = items.size() % 8 == 0 ? KeySize::fastest : KeySize::compact;
    items.back().key = prepared.emplace_back(V::prepare(row->key, size));
  }

  std::vector<Verdict> out(rows.size());
  if (call == Call::batch_only) return {V::verify_batch(items, options)};
  if (call == Call::batch) static_cast<void>(V::verify_batch(items, out, options));
  if (call == Call::each) static_cast<void>(V::verify_each(items, out, options));
  if (call == Call::parts) {
    std::vector<std::array<Bytes, 3>> parts;
    parts.reserve(items.size());
    std::vector<typename V::Item> in_parts = items;
    for (std::size_t i = 0; i < items.size(); ++i)
      in_parts[i].message = parts.emplace_back(in_three(rows[i]->message));
    static_cast<void>(V::verify_each(in_parts, out, options));
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto& [key, message, signature, context] = items[i];
    if (call == Call::single) out[i] = V::verify(key, message, signature, options);
    if (call != Call::stream) continue;
    typename V::Stream stream(key, signature, options);
    for (const Bytes part : in_three(rows[i]->message)) stream.update(part);
    out[i] = stream.finish();
  }
  return out;
}

template <class V>
Subject subject_of() {
  return {run_call<V>, [](Bytes key) { return V::prepare(key, KeySize::compact).status(); },
          supported_targets()};
}

/// Each row must get its verdict under Rules::standard, with the same reason from all calls. Without
/// HALFSCALAR_FULL_SWEEPS, the calls but the first see only every `stride`th of the rows of kind "valid".
void expect_verdicts(const Subject& subject, const std::vector<Row>& rows, std::size_t stride = 1);

}  // namespace halfscalar::test
