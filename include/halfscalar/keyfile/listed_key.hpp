// ListedKey: a key of any kind, with what its file says about it.
#pragma once

#include <string_view>

#include <halfscalar/keyfile/result.hpp>

namespace halfscalar {

/// The four after ed448 are curves of ECDSA. The numbers are permanent.
enum class KeyKind : std::uint8_t { none, ed25519, ed448, p256, p384, p521, secp256k1, bip340 };

/// minisign and signify write a key alike, and only its comment line may tell which did.
enum class KeyForm : std::uint8_t {
  bare,
  der,
  certificate,
  openssh,
  jwk,
  dns,
  minisign,
  signify,
  minisign_or_signify
};

/// With any but `automatic`, the whole file is one value in that encoding.
enum class FileEncoding : std::uint8_t { automatic, raw, hex, base64, base58 };

struct KeyFileOptions {
  /// What a bare value is. With `none`, 32 bytes are an Ed25519 key and 57 an Ed448 key.
  KeyKind bare_kind = KeyKind::none;
  FileEncoding encoding = FileEncoding::automatic;
  /// Gives the key of the first certificate. Its signature, chain, names and dates are not checked.
  bool certificates = false;
};

namespace detail {

struct KeyRecord {
  static constexpr size_t longest_key = 133, longest_id = 255;

  Refusal refusal{FileError::no_key};
  KeyKind kind = KeyKind::none;
  KeyForm form = KeyForm::bare;
  bool restricted = false, may_be_base58 = false;
  u8 size = 0, id_size = 0;
  u8 bytes[longest_key] = {};
  char id[longest_id] = {};
};

}  // namespace detail

/// Owns a key, or the reason why one cannot be used. It converts to Bytes, which are then empty.
class [[nodiscard]] ListedKey {
 public:
  HALFSCALAR_TAGGED explicit ListedKey(const detail::KeyRecord& record) noexcept : record_(record) {
    if (*this && record.restricted) record_.refusal = {FileError::restricted_key};
  }

  HALFSCALAR_TAGGED explicit operator bool() const noexcept { return error() == FileError::none; }
  /// What the verifier of kind() takes: for ECDSA, a point of SEC 1.
  HALFSCALAR_TAGGED const std::uint8_t* data() const noexcept { return record_.bytes; }
  HALFSCALAR_TAGGED std::size_t size() const noexcept { return *this ? record_.size : 0; }
  HALFSCALAR_TAGGED KeyKind kind() const noexcept { return *this ? record_.kind : KeyKind::none; }
  HALFSCALAR_TAGGED KeyForm form() const noexcept { return record_.form; }

  /// A JWK's kid, an OpenSSH line's comment, or the number of a minisign or signify key in 16 upper-case hex
  /// digits. It is empty if there is none or it has more than 255 bytes, and it lives in this object.
  HALFSCALAR_TAGGED std::string_view id() const noexcept { return {record_.id, record_.id_size}; }

  /// The key was read as base64, but is valid base58 too.
  HALFSCALAR_TAGGED bool may_be_base58() const noexcept { return record_.may_be_base58; }

  HALFSCALAR_TAGGED FileError error() const noexcept { return record_.refusal.error; }
  HALFSCALAR_TAGGED const char* message() const noexcept { return record_.refusal.message(); }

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
