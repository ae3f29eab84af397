// Knows a binary OpenPGP file by its first packet (RFC 9580, section 4.2), so that a refusal can name it.
#pragma once

#include <halfscalar/keyfile/decode.hpp>
#include <halfscalar/keyfile/kinds.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

enum class Packet : u8 { none = 0, signature = 2, secret_key = 5, public_key = 6 };

inline KeyRecord openpgp_key() noexcept {
  return refuse(FileError::other_algorithm, "The file holds an OpenPGP key, and OpenPGP is not supported.");
}

/// Few bits decide this, so ask only about bytes that are nothing else.
inline Packet first_openpgp_packet(const Blob& blob) noexcept {
  const auto at = [&](size_t i) -> size_t { return static_cast<u8>(blob.start()[i]); };
  if (blob.size < 40 || at(0) < 0x80) return Packet::none;
  const bool is_legacy = at(0) < 0xc0;
  size_t header = 2, length = at(1);
  if (is_legacy && at(0) % 4 == 1) {
    header = 3, length = at(1) << 8 | at(2);
  } else if (!is_legacy && at(1) >= 192) {
    header = 3, length = ((at(1) - 192) << 8) + at(2) + 192;
  }
  const auto packet = static_cast<Packet>(is_legacy ? at(0) >> 2 & 15 : at(0) & 63);
  const bool has_version = at(header) >= 3 && at(header) <= 6;
  // The file ends with the packet, or another follows.
  const size_t end = header + length;
  const bool is_framed = end == blob.size || (end < blob.start().size() && at(end) >= 0x80);
  return has_version && length >= 38 && is_framed ? packet : Packet::none;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
