// What the words before a bare value say about it. Its bytes cannot tell a public key from a seed.
//
// A name such as PRIVATE_KEY, privateKey or cache.example.org is cut into parts, and only whole parts count.
#pragma once

#include <halfscalar/keyfile/kinds.hpp>
#include <halfscalar/keyfile/values.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

class Caption {
 public:
  /// Takes a word of prose, or the empty word before a mark.
  void note(const Word& word) noexcept {
    if (word.opens_line) in_public_line_ = false;
    // A field ends here: as in "h=sha256; p=..." or "alg":"sha256","key":"...".
    if (*word.begin == ';' || word.begin.starts_with("\",")) digest_ = false;
    if (word.is_rule) return;

    char part[12];
    size_t size = 0;
    char previous = ' ';
    for (Cursor at = word.begin.until(word.end);; ++at) {
      const char c = *at;
      const bool in_part = is_letter(c) || is_digit(c);
      const bool opens_part = is_letter(c) && (is_digit(previous) || (is_upper(c) && !is_upper(previous)));
      if (size != 0 && (!in_part || opens_part)) note_part({part, size}), size = 0;
      if (in_part && size < sizeof part) part[size++] = to_lower(c);
      if (at.done()) break;
      previous = c;
    }
    Cursor after = word.end;
    ++after;
    if (!is_one_of(*word.end, ".@") || base64_digit(*after) < 0) end_name();
  }

  /// Call it after each key.
  void used() noexcept { digest_ = in_public_line_ = false; }

  bool says_secret() const noexcept { return secret_; }
  bool says_digest() const noexcept { return digest_; }
  FileError other_curve() const noexcept { return other_curve_; }

 private:
  void note_part(string_view part) noexcept {
    const auto is = [&](std::initializer_list<string_view> words) {
      for (const string_view word : words) {
        if (part[0] == word[0] && part == word) return true;
      }
      return false;
    };
    if (is({"x25519", "curve25519"})) other_curve_ = FileError::x25519;
    if (is({"x448"})) other_curve_ = FileError::x448;
    if (is({"ed25519", "ed448"})) other_curve_ = FileError::none;
    if (is({"sha", "sha256", "fingerprint", "fingerprints", "checksum", "checksums"})) digest_ = true;
    if (part.starts_with("pub")) {
      // The rest of a line that says "public" may warn about the private key.
      secret_ = digest_ = name_has_secret_ = name_ends_secret_ = false, in_public_line_ = true;
    } else if (is({"priv", "private", "privkey", "privatekey", "secret", "secretkey", "seed"})) {
      name_has_secret_ = name_ends_secret_ = !in_public_line_;
    } else if (is({"key", "keys"})) {
      secret_ = secret_ || name_has_secret_;
    } else if (!is_digit(part[0]) &&
               !is({"hex", "b64", "base64", "raw", "bytes", "value", "txt", "ed25519", "ed448"})) {
      name_ends_secret_ = false;
    }
  }

  /// A name says "secret" if that is its noun, or qualifies "key". private-cache.example.org does not.
  void end_name() noexcept {
    secret_ = secret_ || name_ends_secret_;
    name_has_secret_ = name_ends_secret_ = false;
  }

  bool secret_ = false, digest_ = false, in_public_line_ = false;
  bool name_has_secret_ = false, name_ends_secret_ = false;
  FileError other_curve_ = FileError::none;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
