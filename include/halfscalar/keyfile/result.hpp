// What reading a file gives: a public key, a signature, or the reason for neither.
#pragma once

#include <halfscalar/core/bytes.hpp>

namespace halfscalar {

/// The four after ed448 are curves of ECDSA. The numbers are permanent.
enum class KeyKind : std::uint8_t { none, ed25519, ed448, p256, p384, p521, secp256k1, bip340, sr25519 };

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
  restricted_key = 20,

  // Signature files.
  no_signature = 30,
  several_signatures = 31,
  signature_container = 32,
};

/// Larger key and signature files are refused, so a caller need read only one byte more than this.
inline constexpr std::size_t max_key_file_size = std::size_t{1} << 20;

namespace detail {

/// An error, and perhaps a sentence that says more than the error's own. Both are fixed, so that no message
/// can quote a private key.
struct Refusal {
  FileError error = FileError::none;
  const char* particular = nullptr;

  HALFSCALAR_TAGGED const char* message() const noexcept {
    if (particular != nullptr) return particular;
    switch (error) {
      case FileError::none: break;
      case FileError::empty: return "The file is empty.";
      case FileError::too_large: return "The file is larger than 1 MiB: too large for a key or a signature.";
      case FileError::truncated: return "The file is cut short.";
      case FileError::no_key: return "The file holds no public key in a known form.";
      case FileError::malformed_key: return "The key in the file is malformed.";
      case FileError::several_keys: return "The file holds several different keys: keep only the signer's.";
      case FileError::private_key:
        return "The file seems to hold a private key: keep it secret, and give its public key instead.";
      case FileError::certificate: return "The file holds a certificate: extract its public key first.";
      case FileError::x25519: return "The file holds an X25519 key, which is for key exchange, not signing.";
      case FileError::x448: return "The file holds an X448 key, which is for key exchange, not signing.";
      case FileError::rsa: return "The file holds an RSA key, and RSA is not supported.";
      case FileError::ecdsa: return "The file holds an ECDSA key on a curve that is not supported.";
      case FileError::other_algorithm: return "The file holds a key of an algorithm that is not supported.";
      case FileError::restricted_key: return "The key is in a comment.";
      case FileError::no_signature:
        return "The file holds no signature of the right size, whether raw, hex or base64.";
      case FileError::several_signatures: return "The file holds several different signatures.";
      case FileError::signature_container:
        return "The file holds an OpenSSH, OpenPGP, minisign or signify signature, not a bare one.";
    }
    return "The file was read.";
  }
};

/// Owns a key or a signature, or the reason for none. It converts to Bytes, which are empty after a refusal.
template <size_t Capacity>
class [[nodiscard]] FileValue {
 public:
  /// Takes the bytes only if the refusal is none. Requires: they are at most Capacity.
  HALFSCALAR_TAGGED explicit FileValue(Refusal refusal, KeyKind kind = KeyKind::none,
                                       Bytes bytes = {}) noexcept
      : refusal_(refusal) {
    if (!*this) return;
    HALFSCALAR_CHECK(bytes.size() <= Capacity);
    kind_ = kind;
    for (; size_ < bytes.size() && size_ < Capacity; ++size_) bytes_[size_] = bytes.data()[size_];
  }

  HALFSCALAR_TAGGED explicit operator bool() const noexcept { return error() == FileError::none; }
  HALFSCALAR_TAGGED const u8* data() const noexcept { return bytes_; }
  HALFSCALAR_TAGGED size_t size() const noexcept { return size_; }
  HALFSCALAR_TAGGED KeyKind kind() const noexcept { return kind_; }
  HALFSCALAR_TAGGED FileError error() const noexcept { return refusal_.error; }
  /// One sentence that names the cause, in static storage.
  HALFSCALAR_TAGGED const char* message() const noexcept { return refusal_.message(); }

  HALFSCALAR_TAGGED bool operator==(const FileValue& other) const noexcept {
    bool same = size_ == other.size_ && kind_ == other.kind_ && error() == other.error();
    for (size_t i = 0; i < size_; ++i) same = same && bytes_[i] == other.bytes_[i];
    return same;
  }

 private:
  u8 bytes_[Capacity] = {};
  u8 size_ = 0;
  KeyKind kind_ = KeyKind::none;
  Refusal refusal_;
};

}  // namespace detail

/// What the verifier of its kind() takes: for ECDSA, a point of SEC 1.
using PublicKey = detail::FileValue<133>;
/// R || s, or for ECDSA r || s.
using DetachedSignature = detail::FileValue<132>;

}  // namespace halfscalar
