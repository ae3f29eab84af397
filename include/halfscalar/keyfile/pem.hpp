// PEM blocks (RFC 7468), with or without their line ends.
#pragma once

#include <halfscalar/keyfile/binary.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Whether the word ends as the first word of a block does.
inline bool opens_pem(const Text& text, Span word) noexcept {
  constexpr std::string_view opening = "--begin";
  return word.size() >= opening.size() && text.has_at(word.end - opening.size(), opening);
}

struct PemBlock {
  PublicKey key;
  size_t end;
};

/// Reads a block from just after its BEGIN. One that is not about keys gives FileError::no_key.
inline PemBlock read_pem(const Text& text, size_t position) noexcept {
  const Span label{position, text.find(position, '-')};
  const auto refuse = [&](FileError error) { return PemBlock{PublicKey{error}, label.end}; };
  if (label.end == text.size()) return refuse(FileError::truncated);
  if (text.contains(label, "private key")) return refuse(FileError::private_key);
  if (text.contains(label, "certificate")) return refuse(FileError::certificate);
  if (!text.contains(label, "public key")) return refuse(FileError::no_key);
  if (text.contains(label, "pgp")) return refuse(FileError::other_algorithm);

  const size_t body_begin = text.skip(label.end, "-");
  const Span body{body_begin, text.find(body_begin, '-')};
  const size_t closing = text.skip(body.end, "-"), last_dashes = text.find(closing, '-');
  if (last_dashes + 5 > text.size()) return {PublicKey{FileError::truncated}, text.size()};
  if (text.has_at(closing, "begin")) return {PublicKey{FileError::truncated}, body.end};
  if (!text.has_at(closing, "end")) return {PublicKey{FileError::malformed_key}, body.end};
  if (text.contains(label, "rsa")) return {PublicKey{FileError::rsa}, last_dashes};

  const PublicKey key = read_der(decode_base64(text, body));
  return {is_known(key) ? key : PublicKey{FileError::malformed_key}, last_dashes};
}

}  // namespace HALFSCALAR_DETAIL::keyfile
