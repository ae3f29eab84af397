// Searches text for keys in every form, and decides what the file as a whole holds.
#pragma once

#include <halfscalar/keyfile/jwk.hpp>
#include <halfscalar/keyfile/pem.hpp>
#include <halfscalar/keyfile/values.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The keys and refusals met so far, as one result.
class Findings {
 public:
  const PublicKey& result() const noexcept { return result_; }

  void add(const PublicKey& key) noexcept {
    if (!is_known(key) || key == result_ || result_.error() == FileError::private_key) return;
    if (is_known(result_) && is_some_key(result_) && is_some_key(key)) {
      result_ = PublicKey{FileError::several_keys};
    } else if (!is_known(result_) || is_some_key(result_) || key.error() == FileError::private_key) {
      result_ = key;
    }
  }

  void add(FileError error) noexcept { add(PublicKey{error}); }

 private:
  /// A whole public key, of whatever algorithm.
  static bool is_some_key(const PublicKey& key) noexcept {
    return key || (key.error() >= FileError::x25519 && key.error() <= FileError::other_algorithm);
  }

  PublicKey result_{FileError::no_key};
};

/// What the words before a bare value say about it. Its bytes cannot tell a public key from a seed.
struct Caption {
  bool secret = false, digest = false;
  FileError other_curve = FileError::none;
  size_t public_until = 0;  // The rest of a line that says "public" may warn about the private key.

  void note(const Text& text, Span word) noexcept {
    const auto has = [&](std::string_view part) { return text.contains(word, part); };
    if (has("x25519") || has("curve25519")) other_curve = FileError::x25519;
    if (has("x448")) other_curve = FileError::x448;
    if (has("ed25519") || has("ed448")) other_curve = FileError::none;
    if (has("pub")) {
      secret = digest = false;
      if (word.end > public_until) public_until = text.find(word.end, '\n');
    }
    if (word.end > public_until && (has("priv") || has("secret") || has("seed"))) secret = true;
    if (has("sha256") || has("sha-256") || has("fingerprint") || has("checksum")) digest = true;
  }

  PublicKey apply(const PublicKey& key) const noexcept {
    if (digest) return PublicKey{FileError::no_key};
    if (secret) return PublicKey{FileError::private_key};
    return key && other_curve != FileError::none ? PublicKey{other_curve} : key;
  }
};

class KeySearch {
 public:
  explicit KeySearch(const Text& text) noexcept : text_(text) {
    scan(text_, [this](size_t position) { return text_[position] == '{' ? json(position) : word(position); });
  }

  /// Beside a key that describes itself, a bare value counts only if it stands alone: a comment may hold
  /// anything.
  PublicKey key() const noexcept {
    if (!is_known(described_.result())) return bare_.result();
    Findings all = described_;
    if (all.result()) all.add(alone_.result());
    return all.result();
  }

  /// If there is no key, the best guess at why.
  PublicKey guess() const noexcept { return misfits_.result(); }

 private:
  /// An object with no JWK is searched as text, for its strings may hold a key, or more JSON.
  size_t json(size_t position) noexcept {
    if (json_walked_ > 8 * text_.size()) return position + 1;
    bool any = false;
    auto found = [&](const PublicKey& key) { any = true, described_.add(key); };
    const size_t end = read_json_object(text_, position, found);
    json_walked_ += end - position;
    return any ? end : position + 1;
  }

  size_t word(size_t position) noexcept {
    const Span word = word_at(text_, position);
    if (opens_pem(text_, word)) {
      const PemBlock block = read_pem(text_, word.end);
      described_.add(block.key);
      return block.end;
    }
    if (text_.equals(word, "kty")) described_.add(FileError::malformed_key);  // A JWK, but not JSON.
    if (text_.has_at(position, "putty-user-key-file")) described_.add(FileError::private_key);
    if (text_.equals(word, "ssh-ed25519") || text_.equals(word, "ssh-ed448"))
      misfits_.add(FileError::truncated);

    bool is_prose = true;
    const auto fits = [](const Blob& blob) { return static_cast<bool>(read_binary(blob)); };
    const size_t end = read_value(text_, word, fits, [&](const Blob& blob, Span span) {
      if (value(blob, span)) is_prose = false;
    });
    if (is_prose) {
      caption_.note(text_, word);
    } else {
      caption_.digest = false, caption_.public_until = 0;
    }
    return end;
  }

  /// Returns whether the blob is a key of any kind.
  bool value(const Blob& blob, Span span) noexcept {
    const PublicKey described = read_described(blob);
    if (is_known(described)) {
      described_.add(described);
      return true;
    }
    const PublicKey raw = read_raw(blob);
    const bool alone = text_.fills_lines(span);
    if (raw || (raw.error() == FileError::private_key && caption_.secret)) {
      bare_.add(caption_.apply(raw));
      if (alone) alone_.add(caption_.apply(raw));
      return true;
    }
    if (alone || raw.error() != FileError::truncated) misfits_.add(raw);
    return false;
  }

  const Text& text_;
  Findings described_, bare_, alone_, misfits_;
  Caption caption_;
  size_t json_walked_ = 0;  // Limited, or nested braces would take quadratic time.
};

inline PublicKey find_key(Bytes file) noexcept {
  Blob binary = blob_of(file);
  if (const PublicKey key = read_described(binary); is_known(key)) {
    // An editor may have added a line end.
    while (binary.has_at(binary.size - 1, "\n") || binary.has_at(binary.size - 1, "\r")) {
      --binary.size;
      if (const PublicKey trimmed = read_described(binary)) return trimmed;
    }
    return key;
  }

  const Text text(file);
  if (const PublicKey key = read_binary(decode_all(text))) return key;
  const KeySearch search(text);
  const PublicKey found = search.key();
  binary.size = raw_size<PublicKey>(binary);
  const PublicKey raw = text.is_plain() ? PublicKey{FileError::no_key} : read_raw(binary);

  // A raw key may spell a few letters of some text form by chance, but never a whole one.
  const bool fragment = found.error() == FileError::malformed_key || found.error() == FileError::truncated;
  if (is_known(found) && !(raw && fragment)) return found;
  return !raw && is_known(search.guess()) ? search.guess() : raw;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
