// Loads the key file, and chooses among its keys.
#include "keys.hpp"

#include <algorithm>
#include <cctype>

#include <halfscalar/api/key_file.hpp>

#include "input.hpp"
#include "schemes.hpp"
#include "unusable.hpp"

namespace command {
namespace {

using halfscalar::FileError;
using halfscalar::KeyForm;
using halfscalar::KeyKind;
using halfscalar::ListedKey;

const char* const several_keys =
    "The file holds several different keys: choose one with --key-id, or keep only the signer's.";

bool is_numbered(KeyForm form) {
  return form == KeyForm::minisign || form == KeyForm::signify || form == KeyForm::minisign_or_signify;
}

/// minisign 0.11 shows a key's number without leading zeros.
bool has_id(const ListedKey& key, std::string id) {
  if (is_numbered(key.form()) && !id.empty() && id.size() <= key.id().size()) {
    for (char& c : id) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    id.insert(0, key.id().size() - id.size(), '0');
  }
  return key.id() == id;
}

/// The user's ECDSA key may be compressed. The signer's is not.
bool is_same_key(const Key& ours, const Key& signer) {
  if (ours.kind != signer.kind) return false;
  if (ours.bytes.size() == signer.bytes.size()) return ours.bytes == signer.bytes;
  return ours.bytes ==
         static_cast<char>(2 + (signer.bytes.back() & 1)) + signer.bytes.substr(1, signer.bytes.size() / 2);
}

bool gives_a_key(const std::string& file, const halfscalar::KeyFileOptions& options) {
  bool any = false;
  return halfscalar::list_keys(file, [&](const ListedKey& key) { any = any || key; }, options) && any;
}

}  // namespace

KeyRing::KeyRing(const Arguments& arguments) : arguments_(arguments) {
  const std::string file = Input(arguments.key).read_small();
  const halfscalar::KeyFileOptions& options = arguments.key_options;
  const halfscalar::KeyListing listing = load(file, options);
  if (options.bare_kind == KeyKind::none) {
    if (listing.error() == FileError::ecdsa && load_by_curve_equation(file)) return;
    // It is content with a key that is commented out, if there is no other.
    if (const auto key = halfscalar::read_public_key(file);
        key && !arguments.key_id && options.encoding == halfscalar::FileEncoding::automatic) {
      sole_edwards_key_ = Key{key.type() == halfscalar::KeyType::ed448 ? KeyKind::ed448 : KeyKind::ed25519,
                              {key.data(), key.data() + key.size()}};
    }
  }
  if (!listing) refuse(file, listing.error(), listing.message());
  if (keys_.empty() && !sole_edwards_key_) {
    if (unusable_) refuse(file, unusable_->error(), unusable_->message());
    throw Unusable(arguments.key, "No key in the file has the id " + printable(*arguments.key_id) + ".");
  }

  if (options.bare_kind == KeyKind::none) return;
  const KeyKind first = keys_.front().kind;
  std::erase_if(keys_, [&](const Key& key) { return key.kind != options.bare_kind; });
  unusable_.reset();
  if (keys_.empty()) {
    throw Unusable(arguments.key, "The key is " + name_of(first) + ", but --algorithm says " +
                                      name_of(options.bare_kind) + ".");
  }
}

halfscalar::KeyListing KeyRing::load(const std::string& file, const halfscalar::KeyFileOptions& options) {
  keys_.clear();
  const auto keep = [&](const ListedKey& key) {
    if (arguments_.key_id && !has_id(key, *arguments_.key_id)) return;
    if (key) {
      keys_.push_back({key.kind(),
                       {key.data(), key.data() + key.size()},
                       key.form(),
                       std::string(key.id()),
                       key.may_be_base58()});
    } else if (!unusable_ || unusable_->error() == FileError::restricted_key) {
      unusable_ = key;
    }
  };
  return halfscalar::list_keys(file, keep, options);
}

/// A bare point that has both coordinates shows its curve, by lying on it.
bool KeyRing::load_by_curve_equation(const std::string& file) {
  for (const KeyKind kind : {KeyKind::p256, KeyKind::p384, KeyKind::p521, KeyKind::secp256k1}) {
    const auto shows_curve = [](const Key& key) {
      return key.form == KeyForm::bare && key.bytes[0] == 4 && is_ecdsa_key(key.kind, key.bytes);
    };
    if (load(file, {kind, arguments_.key_options.encoding}) && !keys_.empty() &&
        std::ranges::all_of(keys_, shows_curve))
      return true;
  }
  return false;
}

/// Adds the option that would help, if there is one.
void KeyRing::refuse(const std::string& file, FileError error, const std::string& cause) const {
  halfscalar::KeyFileOptions certificates = arguments_.key_options, base58 = certificates;
  certificates.certificates = true, base58.encoding = halfscalar::FileEncoding::base58;
  std::string advice;
  if (error == FileError::certificate && gives_a_key(file, certificates)) {
    advice = " Or pass --certificate, to use its key without checking its chain.";
  } else if (error == FileError::ecdsa && cause.find("named") != std::string::npos) {
    advice = " Pass --algorithm.";
  } else if (error == FileError::no_key && gives_a_key(file, base58)) {
    advice = " If it is base58, pass --key-encoding base58.";
  } else if (error == FileError::no_key && arguments_.signature) {
    const halfscalar::DetachedSignature signature = halfscalar::read_signature(file);
    const bool is_signature = signature || signature.error() == FileError::signature_container ||
                              halfscalar::read_signature_for(KeyKind::p521, file);
    if (is_signature && gives_a_key(Input(*arguments_.signature).read_small(), {}))
      throw Unusable(arguments_.key, "The key and the signature seem to be swapped.");
  }
  throw Unusable(arguments_.key, cause + advice);
}

const Key* KeyRing::the_one(const std::vector<const Key*>& candidates) const {
  for (const Key* key : candidates) {
    if (key->kind != candidates[0]->kind || key->bytes != candidates[0]->bytes)
      throw Unusable(arguments_.key, several_keys);
  }
  return candidates.empty() ? nullptr : candidates[0];
}

const Key& KeyRing::only_key() const {
  std::vector<const Key*> candidates;
  for (const Key& key : keys_) {
    if (!is_numbered(key.form)) candidates.push_back(&key);
  }
  if (candidates.empty() && sole_edwards_key_) return *sole_edwards_key_;
  // A bare signature of a digest is easily cut out of a minisign signature of a file.
  if (candidates.empty()) {
    throw Unusable(arguments_.key,
                   "The file holds a minisign or signify key, but the signature is neither's.");
  }
  if (unusable_ && unusable_->error() != FileError::restricted_key) {
    const bool is_damaged = unusable_->error() < FileError::x25519;
    throw Unusable(arguments_.key, is_damaged ? unusable_->message() : several_keys);
  }
  return *the_one(candidates);
}

const Key* KeyRing::equal_to(const Key& signer) const {
  if (keys_.empty() && unusable_) throw Unusable(arguments_.key, unusable_->message());
  const auto found = std::ranges::find_if(keys_, [&](const Key& key) { return is_same_key(key, signer); });
  return found == keys_.end() ? nullptr : &*found;
}

const Key* KeyRing::with_number(const std::string& id) const {
  if (keys_.empty() && unusable_) throw Unusable(arguments_.key, unusable_->message());
  // A key in another form has no number, so it serves if it is the only one.
  if (std::ranges::none_of(keys_, is_numbered, &Key::form)) return &only_key();
  std::vector<const Key*> candidates;
  for (const Key& key : keys_) {
    if (is_numbered(key.form) && key.id == id) candidates.push_back(&key);
  }
  return the_one(candidates);
}

bool KeyRing::uses_certificate() const {
  return std::ranges::count(keys_, KeyForm::certificate, &Key::form) != 0;
}

}  // namespace command
