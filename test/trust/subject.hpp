// A scheme's calls behind one interface, so that a build compiles each scheme and each check only once.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <halfscalar/core/options.hpp>
#include <halfscalar/core/verdict.hpp>

#include "support/targets.hpp"

namespace halfscalar::trust {

using Buffer = std::vector<std::uint8_t>;

struct Sample {
  Buffer key, message, signature;
};

enum class KeyForm { raw, compact, fastest };

/// Indices of entries, in any order and with any repeats.
using Picks = std::vector<std::size_t>;

/// Signatures to verify. It borrows their bytes and owns their prepared keys.
class Entries {
 public:
  virtual ~Entries() = default;

  /// Returns the new entry's index.
  virtual std::size_t add(Bytes key, Bytes message, Bytes signature, KeyForm form) = 0;
  std::size_t add(const Sample& sample, KeyForm form = KeyForm::raw) {
    return add(sample.key, sample.message, sample.signature, form);
  }
  /// The same under the very key of an earlier entry, which is not prepared again.
  virtual std::size_t add_beside(std::size_t index, Bytes message, Bytes signature) = 0;

  virtual Verdict verify(std::size_t index, const Options& options) const = 0;
  /// Feeds the message `repeats` times.
  virtual Verdict stream(std::size_t index, const Options& options, std::size_t repeats) const = 0;
  virtual Verdict verify_each(const Picks& picks, std::span<Verdict> out, const Options& options) const = 0;
  virtual Verdict verify_batch(const Picks& picks, std::span<Verdict> out, const Options& options) const = 0;
  virtual Verdict verify_batch(const Picks& picks, const Options& options) const = 0;
};

struct Subject {
  const char* name;
  std::size_t key_size, signature_size;
  std::unique_ptr<Entries> (*entries)();
  std::size_t (*workspace_size)(std::size_t items, std::size_t threads);
};

extern const Subject ed25519, ed448, bip340;
inline const Subject* const subjects[] = {&ed25519, &ed448, &bip340};

/// Its calls need a context, and its points are not encoded as those above, so it has checks of its own.
extern const Subject sr25519;

/// A wrong call that Entries cannot express, and what came of it.
struct Misuse {
  const char* what;
  Verdict verdict;
  Reason expected;
};

std::vector<Misuse> misuse_ed25519(const Sample& valid);
Misuse misuse_sr25519(const Sample& valid);

using test::supported_targets;

/// `count` picks that go round the first `distinct` entries.
inline Picks round_robin(std::size_t count, std::size_t distinct) {
  Picks picks(count);
  for (std::size_t i = 0; i < count; ++i) picks[i] = i % distinct;
  return picks;
}

}  // namespace halfscalar::trust
