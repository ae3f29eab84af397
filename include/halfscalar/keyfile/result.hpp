// What reading a file gives: a public key, a signature, or the reason for neither.
#pragma once

#include <halfscalar/core/bytes.hpp>

namespace halfscalar {

enum class KeyType : std::uint8_t { none, ed25519, ed448 };

/// Why a file was refused. The numbers are permanent.
enum class FileError : std::uint8_t {
  none = 0,

  // Any file.
  empty = 1,
  too_large = 2,
  truncated = 3,

  // Key files.
  no_key = 10,
  malformed_key = 11,
  several_keys = 12,
  private_key = 13,
  certificate = 14,
  x25519 = 15,
  x448 = 16,
  rsa = 17,
  ecdsa = 18,
  other_algorithm = 19,

  // Signature files.
  no_signature = 30,
  several_signatures = 31,
  signature_container = 32,
};

/// Larger key and signature files are refused, so a caller need read only one byte more than this.
inline constexpr std::size_t max_key_file_size = std::size_t{1} << 20;

namespace detail {

/// Owns a value whose size tells its curve. It converts to Bytes, which are empty after a refusal.
template <size_t Ed25519Size, size_t Ed448Size>
class [[nodiscard]] FileValue {
 public:
  HALFSCALAR_TAGGED static constexpr bool fits(size_t size) noexcept {
    return size == Ed25519Size || size == Ed448Size;
  }

  HALFSCALAR_TAGGED explicit FileValue(FileError error) noexcept : error_(error) {}

  /// Requires: fits(size).
  HALFSCALAR_TAGGED FileValue(const u8* bytes, size_t size) noexcept : size_(static_cast<u8>(size)) {
    HALFSCALAR_CHECK(fits(size));
    for (size_t i = 0; i < size && i < Ed448Size; ++i) bytes_[i] = bytes[i];
  }

  HALFSCALAR_TAGGED explicit operator bool() const noexcept { return size_ != 0; }
  HALFSCALAR_TAGGED const u8* data() const noexcept { return bytes_; }
  HALFSCALAR_TAGGED size_t size() const noexcept { return size_; }
  HALFSCALAR_TAGGED FileError error() const noexcept { return error_; }
  HALFSCALAR_TAGGED KeyType type() const noexcept {
    if (size_ == 0) return KeyType::none;
    return size_ == Ed25519Size ? KeyType::ed25519 : KeyType::ed448;
  }

  HALFSCALAR_TAGGED bool operator==(const FileValue& other) const noexcept {
    bool same = size_ == other.size_ && error_ == other.error_;
    for (size_t i = 0; i < size_; ++i) same = same && bytes_[i] == other.bytes_[i];
    return same;
  }

  /// One sentence that names the cause. It is in static storage, so it cannot quote the file.
  HALFSCALAR_TAGGED const char* message() const noexcept {
    switch (error_) {
      case FileError::none: break;
      case FileError::empty: return "The file is empty.";
      case FileError::too_large: return "The file is larger than 1 MiB: too large for a key or a signature.";
      case FileError::truncated: return "The file is cut short.";
      case FileError::no_key: return "The file holds no Ed25519 or Ed448 public key in a known form.";
      case FileError::malformed_key: return "The key in the file is malformed.";
      case FileError::several_keys: return "The file holds several different keys: keep only the signer's.";
      case FileError::private_key:
        return "The file seems to hold a private key: keep it secret, and give its public key instead.";
      case FileError::certificate: return "The file holds a certificate: extract its public key first.";
      case FileError::x25519: return "The file holds an X25519 key, which is for key exchange, not signing.";
      case FileError::x448: return "The file holds an X448 key, which is for key exchange, not signing.";
      case FileError::rsa: return "The file holds an RSA key, not an Ed25519 or Ed448 one.";
      case FileError::ecdsa: return "The file holds an ECDSA key, not an Ed25519 or Ed448 one.";
      case FileError::other_algorithm: return "The file holds a key that is not plain Ed25519 or Ed448.";
      case FileError::no_signature:
        return "The file holds no signature of 64 or 114 bytes, whether raw, hex or base64.";
      case FileError::several_signatures: return "The file holds several different signatures.";
      case FileError::signature_container:
        return "The file holds an OpenSSH, OpenPGP, minisign or signify signature, not a bare one.";
    }
    return "The file was read.";
  }

 private:
  u8 bytes_[Ed448Size] = {};
  u8 size_ = 0;
  FileError error_ = FileError::none;
};

}  // namespace detail

using PublicKey = detail::FileValue<32, 57>;
using DetachedSignature = detail::FileValue<64, 114>;

}  // namespace halfscalar
