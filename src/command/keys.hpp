// The keys that the user trusts, and the choice of one for a signature.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <halfscalar/keyfile/listed_key.hpp>

#include "arguments.hpp"

namespace command {

struct Key {
  halfscalar::KeyKind kind = halfscalar::KeyKind::none;
  std::string bytes = {};
  halfscalar::KeyForm form = halfscalar::KeyForm::bare;
  std::string id = {};
  bool may_be_base58 = false;
};

/// The keys of --key that --key-id and --algorithm leave. Every member throws Unusable if the choice is
/// unclear.
class KeyRing {
 public:
  explicit KeyRing(const Arguments& arguments);

  /// For a signature that names no key.
  const Key& only_key() const;
  /// The user's own copy of the key that an SSH signature holds, or null.
  const Key* equal_to(const Key& signer) const;
  /// The key for a minisign or signify signature, or null.
  const Key* with_number(const std::string& id) const;

  bool uses_certificate() const;

 private:
  halfscalar::KeyListing load(const std::string& file, const halfscalar::KeyFileOptions& options);
  bool load_by_curve_equation(const std::string& file);
  [[noreturn]] void refuse(const std::string& file, halfscalar::FileError error,
                           const std::string& cause) const;
  const Key* the_one(const std::vector<const Key*>& candidates) const;

  const Arguments& arguments_;
  std::vector<Key> keys_;
  std::optional<halfscalar::ListedKey> unusable_;  // The first, unless a later one is more than restricted.
  std::optional<Key> sole_edwards_key_;            // What read_public_key gives.
};

}  // namespace command
