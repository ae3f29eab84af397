// The keys that the user trusts, and the choice of one for a signature.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "key.hpp"
#include "signers.hpp"

namespace command {

/// The keys of --key that --key-id and --algorithm leave. Every member throws Unusable if the choice is
/// unclear.
class KeyRing {
 public:
  explicit KeyRing(const Arguments& arguments);

  /// For a signature that names no key. Null if there are only keys of minisign or signify.
  const Key* only_key() const;
  /// The key for a minisign or signify signature, or null.
  const Key* with_number(const std::string& id) const;
  /// Why the file does not trust the key that an SSH signature holds, or nothing if it does.
  std::optional<std::string> objection_to(const Key& signer, const std::string& ssh_namespace) const;

  /// Ends a sentence that begins "The key is not".
  std::string where_keys_are() const;
  bool uses_certificate() const;
  bool may_be_minisigns() const;

 private:
  void load(const std::string& file);
  [[noreturn]] void refuse(const std::string& file, halfscalar::detail::Refusal refusal) const;
  std::optional<std::string> objection_of_line(const Key& key,
                                               const std::optional<std::string>& ssh_namespace,
                                               PatternMatcher& matcher) const;
  const Key* the_one(const std::vector<const Key*>& candidates) const;

  const Arguments& arguments_;
  std::vector<Key> keys_;  // Those that cannot be used, too.
};

}  // namespace command
