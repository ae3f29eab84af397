// Loads the key file, and chooses among its keys.
#include "keys.hpp"

#include <algorithm>
#include <cctype>

#include <halfscalar/api/key_file.hpp>

#include "causes.hpp"
#include "cose.hpp"
#include "input.hpp"
#include "schemes.hpp"
#include "unusable.hpp"

namespace command {
namespace {

using halfscalar::FileEncoding;
using halfscalar::FileError;
using halfscalar::KeyFileOptions;
using halfscalar::KeyForm;
using halfscalar::KeyKind;
using halfscalar::detail::KeyRecord;
using halfscalar::detail::Refusal;

const char* const several_keys =
    "The file holds several different keys: choose one with --key-id, or keep only the signer's.";

struct Listing {
  std::vector<Key> keys;
  Refusal refusal;  // If there are none.

  bool offers_a_key() const { return std::ranges::any_of(keys, &Key::is_offered); }
};

Listing listing_of(const std::string& file, const KeyFileOptions& options) {
  Listing listing;
  const auto keep = [&](const KeyRecord& key) { listing.keys.emplace_back(key); };
  const keyfile::Text text(file);
  const auto read_cose = [](const keyfile::Blob& value) {
    return value.is_whole() && value.size <= keyfile::Blob::capacity ? read_cose_key(value.start())
                                                                     : KeyRecord{};
  };
  KeyRecord cose = read_cose(keyfile::decode_file(text, options.encoding));
  if (!keyfile::is_known(cose) && options.encoding == FileEncoding::automatic)
    cose = keyfile::read_raw(text, read_cose, keyfile::is_known);
  if (keyfile::is_known(cose)) {
    keep(cose);
  } else {
    listing.refusal = keyfile::KeyReader(text, options, keep).run();
  }
  return listing;
}

/// minisign shows a key's number from its last byte, perhaps without leading zeros, and usign from its first.
bool has_number(const Key& key, std::string id) {
  for (char& c : id) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  id.insert(0, key.id.size() - std::min(id.size(), key.id.size()), '0');
  std::string from_first_byte;
  for (std::size_t i = 0; i < key.id.size(); i += 2) from_first_byte.insert(0, key.id, i, 2);
  return id == key.id || id == from_first_byte;
}

bool has_id(const Key& key, const std::string& id, PatternMatcher& matcher) {
  if (!key.principals.empty()) return matcher.matches(id, patterns_of(key.principals));
  return key.is_numbered() ? has_number(key, id) : key.id == id;
}

/// The user's ECDSA key may be compressed. The signer's is not.
bool is_same_key(const Key& ours, const Key& signer) {
  if (ours.kind != signer.kind || ours.application != signer.application) return false;
  if (ours.bytes.size() == signer.bytes.size()) return ours.bytes == signer.bytes;
  return ours.bytes ==
         static_cast<char>(2 + (signer.bytes.back() & 1)) + signer.bytes.substr(1, signer.bytes.size() / 2);
}

}  // namespace

KeyRing::KeyRing(const Arguments& arguments) : arguments_(arguments) {
  const std::string file = Input(arguments.key).read_small();
  load(file);
  if (arguments.key_id) {
    PatternMatcher matcher(arguments.key);
    std::erase_if(keys_, [&](const Key& key) { return !has_id(key, *arguments.key_id, matcher); });
    if (keys_.empty())
      throw Unusable(arguments.key, "No key in the file has the id " + printable(*arguments.key_id) + ".");
  }
  const auto offered = std::ranges::find_if(keys_, &Key::is_offered);
  if (offered == keys_.end()) {
    // A mark on a key that could be used says more than that another is RSA.
    const auto marked = std::ranges::find_if(keys_, [](const Key& key) { return !key.bytes.empty(); });
    refuse(file, (marked != keys_.end() ? *marked : keys_.front()).refusal);
  }

  const KeyKind first = offered->kind, wanted = arguments.key_options.bare_kind;
  if (wanted == KeyKind::none) return;
  std::erase_if(keys_, [&](const Key& key) { return key.kind != wanted; });
  if (std::ranges::none_of(keys_, &Key::is_offered))
    throw Unusable(arguments.key,
                   "The key is " + name_of(first) + ", but --algorithm says " + name_of(wanted) + ".");
}

void KeyRing::load(const std::string& file) {
  KeyFileOptions options = arguments_.key_options;
  Listing listing = listing_of(file, options);
  keys_ = std::move(listing.keys);
  if (!keys_.empty()) return;
  if (listing.refusal.error != FileError::ecdsa || options.bare_kind != KeyKind::none)
    refuse(file, listing.refusal);

  // A bare point that has both coordinates shows its curve, by lying on it.
  std::string advice;
  for (const keyfile::Kind& kind : keyfile::kinds) {
    options.bare_kind = kind.kind;
    if (!kind.is_ecdsa) continue;
    keys_ = listing_of(file, options).keys;
    if (keys_.empty()) continue;
    if (std::ranges::all_of(
            keys_, [](const Key& key) { return key.bytes[0] == 4 && is_ecdsa_key(key.kind, key.bytes); }))
      return;
    advice = " Pass --algorithm.";
  }
  throw Unusable(arguments_.key, listing.refusal.message() + advice);
}

/// Adds the option that would help, if there is one.
void KeyRing::refuse(const std::string& file, Refusal refusal) const {
  KeyFileOptions certificates = arguments_.key_options, base58 = certificates;
  certificates.certificates = true, base58.encoding = FileEncoding::base58;
  std::string cause = refusal.message(), with_line_feeds = file;
  std::ranges::replace(with_line_feeds, '\r', '\n');
  if (refusal.error == FileError::restricted_key && file.find('\n') == std::string::npos &&
      !arguments_.key_id && listing_of(with_line_feeds, arguments_.key_options).offers_a_key()) {
    cause = keyfile::lone_returns;
  } else if (refusal.error == FileError::certificate && listing_of(file, certificates).offers_a_key()) {
    cause += " Or pass --certificate, to use its key without checking its chain.";
  } else if (refusal.error == FileError::no_key && listing_of(file, base58).offers_a_key()) {
    cause += " If it is base58, pass --key-encoding base58.";
  } else if (refusal.error == FileError::no_key) {
    const halfscalar::DetachedSignature signature = halfscalar::read_signature(file);
    const bool are_swapped = (signature || signature.error() == FileError::signature_container) &&
                             arguments_.signature &&
                             listing_of(Input(*arguments_.signature).read_small(), {}).offers_a_key();
    cause = are_swapped ? "The key and the signature seem to be swapped."
                        : why_no_key(file, arguments_.key_options, cause);
  }
  throw Unusable(arguments_.key, cause);
}

std::optional<std::string> KeyRing::objection_of_line(const Key& key,
                                                      const std::optional<std::string>& ssh_namespace,
                                                      PatternMatcher& matcher) const {
  if (!key.is_offered()) return key.refusal.message();
  if (!key.is_conditional) return {};
  // With --key-id, only the lines that match it are left.
  if (!arguments_.key_id && key.needs_name)
    return "The word before the key may be an unknown option: pass --key-id if it is a principal.";
  if (!arguments_.key_id && !matcher.matches_somebody(patterns_of(key.principals)))
    return "The principals of the key's line match nobody.";
  return objection_of_options(key.options, ssh_namespace, std::time(nullptr), matcher);
}

const Key* KeyRing::the_one(const std::vector<const Key*>& candidates) const {
  for (const Key* key : candidates) {
    if (key->kind != candidates[0]->kind || key->bytes != candidates[0]->bytes)
      throw Unusable(arguments_.key, several_keys);
  }
  return candidates.empty() ? nullptr : candidates[0];
}

const Key* KeyRing::only_key() const {
  PatternMatcher matcher(arguments_.key);
  std::vector<const Key*> candidates;
  std::optional<std::string> objection;
  for (const Key& key : keys_) {
    if (key.is_numbered()) continue;
    if (key.bytes.empty())
      throw Unusable(arguments_.key,
                     key.refusal.error < FileError::x25519 ? key.refusal.message() : several_keys);
    if (auto found = objection_of_line(key, {}, matcher)) {
      objection = std::move(found);
    } else {
      candidates.push_back(&key);
    }
  }
  if (candidates.empty() && objection) throw Unusable(arguments_.key, *objection);
  const Key* const key = the_one(candidates);
  // The bytes that an SSH signature or a login signs would pass for a file.
  for (const Key* copy : candidates) {
    if (copy->application)
      throw Unusable(arguments_.key, "The key is an OpenSSH security key, but the signature is not SSH's.");
    if (copy->is_openssh && !arguments_.bare) {
      throw Unusable(
          arguments_.key,
          "The key is OpenSSH's, but the signature is not. Pass --bare to accept that: whatever else the key "
          "has signed may then pass for a file.");
    }
  }
  return key;
}

const Key* KeyRing::with_number(const std::string& id) const {
  // A key in another form has no number, so it serves if it is the only one.
  if (std::ranges::none_of(keys_, &Key::is_numbered)) return only_key();
  std::vector<const Key*> candidates;
  for (const Key& key : keys_) {
    if (key.is_numbered() && key.is_offered() && key.id == id) candidates.push_back(&key);
  }
  return the_one(candidates);
}

std::optional<std::string> KeyRing::objection_to(const Key& signer, const std::string& ssh_namespace) const {
  PatternMatcher matcher(arguments_.key);
  std::optional<std::string> objection =
      "The signature is by an " + name_of(signer.kind) + " key that is not " + where_keys_are() + ".";
  for (const Key& key : keys_) {
    if (objection && !key.is_numbered() && is_same_key(key, signer))
      objection = objection_of_line(key, ssh_namespace, matcher);
  }
  return objection;
}

std::string KeyRing::where_keys_are() const {
  return arguments_.key_id ? "the one that --key-id names" : "trusted by " + printable(arguments_.key);
}

bool KeyRing::uses_certificate() const {
  return std::ranges::any_of(
      keys_, [](const Key& key) { return key.is_offered() && key.form == KeyForm::certificate; });
}

bool KeyRing::may_be_minisigns() const {
  return std::ranges::any_of(
      keys_, [](const Key& key) { return key.is_numbered() && key.form != KeyForm::signify; });
}

}  // namespace command
