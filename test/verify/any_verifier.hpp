// One interface over every Verifier, so that each check is written and compiled once.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <halfscalar/core/options.hpp>
#include <halfscalar/core/verdict.hpp>

#include "support/vectors.hpp"

namespace halfscalar::test {

class AnyKey {
 public:
  virtual ~AnyKey() = default;
  virtual Verdict status(Rules rules) const = 0;
  /// The move constructor and the move assignment.
  virtual std::unique_ptr<AnyKey> move_out() = 0;
  virtual void move_from(AnyKey& other) = 0;
};

class AnyStream {
 public:
  virtual ~AnyStream() = default;
  virtual void update(Bytes piece) = 0;
  virtual Verdict finish() = 0;
};

/// An Item. `prepared`, if set, stands for `key`.
struct Input {
  Bytes key, message, signature;
  const AnyKey* prepared = nullptr;
};

/// What a batch draws from its inputs, in words: two to a coefficient.
struct Randomness {
  std::vector<std::uint64_t> seed, coefficients, common_factor;
};

class AnyVerifier {
 public:
  virtual ~AnyVerifier() = default;
  virtual Verdict verify(const Input& input, const Options& options) const = 0;
  /// `input.message` is the digest. Requires: a prehashed scheme.
  virtual Verdict verify_digest(const Input& input, const Options& options) const = 0;
  virtual Verdict verify_each(std::span<const Input> inputs, std::span<Verdict> out,
                              const Options& options) const = 0;
  virtual Verdict verify_batch(std::span<const Input> inputs, std::span<Verdict> out,
                               const Options& options) const = 0;
  virtual Verdict verify_batch(std::span<const Input> inputs, const Options& options) const = 0;
  virtual std::size_t workspace_size(std::size_t items, std::size_t threads) const = 0;
  /// Builds the table with the instructions of `target`.
  virtual std::unique_ptr<AnyKey> prepare(Bytes key, KeySize size, Target target) const = 0;
  virtual std::unique_ptr<AnyStream> stream(const Input& input, const Options& options) const = 0;
  /// Requires: a verifier that is not taken from the compiled target.
  virtual Randomness randomness(std::span<const Input> inputs, const Options& options) const = 0;
};

struct Listing {
  const AnyVerifier* verifier;
  std::string scheme, plan;
  /// Sweeps take about one step in this many: more for slow builds, and for code that others cover too.
  std::size_t thinning;
  bool emulated;
};

/// Each test program defines this.
std::vector<Listing> listed_verifiers();

/// Only the program with the other plans has these.
std::vector<Listing> emulated_verifiers();

/// While one lives, its thread's allocations are the test's own, which a HeapWatch ignores.
class OwnAllocations {
 public:
  OwnAllocations() noexcept { ++depth; }
  ~OwnAllocations() { --depth; }
  static inline thread_local int depth = 0;
};

}  // namespace halfscalar::test
