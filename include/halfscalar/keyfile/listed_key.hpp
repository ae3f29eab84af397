// ListedKey: a key of any kind, with what its file says about it.
#pragma once

#include <string_view>

#include <halfscalar/keyfile/result.hpp>

namespace halfscalar {

/// minisign and signify write a key alike, and only its comment line may tell which did. `der` includes PEM.
enum class KeyForm : std::uint8_t {
  bare,
  der,
  certificate,
  openssh,
  jwk,
  dns,
  minisign,
  signify,
  minisign_or_signify,
  any
};

/// With any but `automatic`, the whole file is one value in that encoding.
enum class FileEncoding : std::uint8_t { automatic, raw, hex, base64, base58 };

struct KeyFileOptions {
  /// What a bare value is. With `none`, 32 bytes are an Ed25519 key and 57 an Ed448 key.
  KeyKind bare_kind = KeyKind::none;
  FileEncoding encoding = FileEncoding::automatic;
  /// Gives the key of the first certificate. Its signature, chain, names and dates are not checked.
  bool certificates = false;
  /// With any other, the whole file must be in that form, and nothing is searched for.
  KeyForm form = KeyForm::any;
};

namespace detail {

/// All that a reader knows of one key. A key that is restricted keeps its kind and bytes.
struct KeyRecord {
  static constexpr size_t capacity = 255;

  Refusal refusal{FileError::no_key};
  KeyKind kind = KeyKind::none;
  KeyForm form = KeyForm::bare;
  bool is_openssh = false, is_security_key = false, names_hash = false, may_be_base58 = false;
  u8 size = 0, application_size = 0, id_size = 0;
  char bytes[capacity] = {};  // The key, and then a security key's application.
  char id[capacity] = {};

  /// From a line of allowed_signers or known_hosts. They borrow from the file.
  std::string_view principals = {}, options = {};
  bool is_conditional = false;  // It is restricted only because nothing has evaluated those two.
  bool needs_name = false;      // The principals may be a misspelt option, unless the user names one.
};

}  // namespace detail

/// A PublicKey, with what its file says about it.
class [[nodiscard]] ListedKey : public PublicKey {
 public:
  HALFSCALAR_TAGGED explicit ListedKey(const detail::KeyRecord& key) noexcept
      : PublicKey(key.refusal, key.kind, {key.bytes, key.size}), record_(key) {}

  HALFSCALAR_TAGGED KeyForm form() const noexcept { return record_.form; }
  /// A JWK's kid; an OpenSSH line's principals, or else its comment; or the number of a minisign or signify
  /// key in 16 upper-case hex digits. It is empty if there is none or past 255 bytes, and it lives in this
  /// object.
  HALFSCALAR_TAGGED std::string_view id() const noexcept { return {record_.id, record_.id_size}; }
  /// The key was read as base64, but is valid base58 too.
  HALFSCALAR_TAGGED bool may_be_base58() const noexcept { return record_.may_be_base58; }

 private:
  detail::KeyRecord record_;
};

/// True if a file gave at least one entry. Otherwise it says why not.
class [[nodiscard]] KeyListing {
 public:
  HALFSCALAR_TAGGED explicit KeyListing(detail::Refusal refusal) noexcept : refusal_(refusal) {}

  HALFSCALAR_TAGGED explicit operator bool() const noexcept { return error() == FileError::none; }
  HALFSCALAR_TAGGED FileError error() const noexcept { return refusal_.error; }
  HALFSCALAR_TAGGED const char* message() const noexcept { return refusal_.message(); }

 private:
  detail::Refusal refusal_;
};

}  // namespace halfscalar
