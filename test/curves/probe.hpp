// The calls of a Verifier behind one type, so that one body of checks serves every scheme.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <halfscalar/api/verifier.hpp>

#include "support/toy_signer.hpp"

namespace halfscalar::test {

enum class Call : std::uint8_t { verify, verify_each, verify_batch, all_or_nothing };
enum class Keys : std::uint8_t { raw, prepared, compact };

struct Entry {
  Bytes key, message, signature;
};

struct SchemeProbe {
  const char* name;
  ToySigner (*signer)(std::uint64_t seed);
  /// A verdict for each entry, or just one for all_or_nothing.
  std::vector<Verdict> (*run)(Call, Keys, std::span<const Entry>, const Options&);
};

/// Neighbours whose keys have one address share a prepared key.
template <class Scheme>
std::vector<Verdict> run_calls(Call call, Keys keys, std::span<const Entry> entries, const Options& options) {
  using V = Verifier<Scheme>;
  std::vector<typename V::PreparedKey> prepared;
  prepared.reserve(keys == Keys::raw ? 0 : entries.size());
  std::vector<typename V::Item> items(entries.size());
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    items[i] = {entry.key, entry.message, entry.signature};
    if (keys == Keys::raw) continue;
    if (i == 0 || entry.key.data() != entries[i - 1].key.data()) {
      prepared.push_back(V::prepare(entry.key, keys == Keys::compact ? KeySize::compact : KeySize::fastest));
    }
    items[i].key = prepared.back();
  }

  if (call == Call::all_or_nothing) return {V::verify_batch(items, options)};
  std::vector<Verdict> out(items.size());
  if (call == Call::verify_each) static_cast<void>(V::verify_each(items, out, options));
  if (call == Call::verify_batch) static_cast<void>(V::verify_batch(items, out, options));
  for (std::size_t i = 0; call == Call::verify && i < items.size(); ++i) {
    out[i] = V::verify(items[i].key, items[i].message, items[i].signature, options);
  }
  return out;
}

template <class Scheme>
constexpr SchemeProbe probe_of(const char* name) {
  return {name, &ToySigner::of<Scheme>, &run_calls<Scheme>};
}

}  // namespace halfscalar::test
