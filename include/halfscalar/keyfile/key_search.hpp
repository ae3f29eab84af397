// Decides which of a file's findings count as its keys.
#pragma once

#include <halfscalar/keyfile/forms.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// What a first pass over a text has met.
class Survey {
 public:
  void add(const KeyRecord& key, Standing standing) noexcept {
    const FileError error = key.refusal.error;
    if (standing == Standing::misfit) {
      if (misfit.error == FileError::no_key && misfit.particular == nullptr) misfit = key.refusal;
      return;
    }
    any = true;
    described_ = described_ || standing == Standing::described;
    only_fragments = only_fragments && (error == FileError::malformed_key || error == FileError::truncated);
    if (error == FileError::private_key) (standing == Standing::in_text ? secret_in_text_ : secret_) = true;
  }

  bool counts(Standing standing) const noexcept {
    return standing != Standing::misfit && (standing != Standing::in_text || !described_);
  }

  bool has_private_key() const noexcept { return secret_ || (secret_in_text_ && !described_); }

  bool any = false, only_fragments = true;
  Refusal misfit{FileError::no_key};

 private:
  bool described_ = false, secret_ = false, secret_in_text_ = false;
};

/// Calls visit(key) for each key, usable or not, or else makes no call and says why.
template <class Visit>
Refusal find_keys(const Text& text, const KeyFileOptions& options, const Visit& visit) {
  if (const FileError error = check_size(text); error != FileError::none) return {error};
  const auto the_file_is = [&](const KeyRecord& key) {
    if (!is_key(key)) return key.refusal;
    visit(key);
    return Refusal{};
  };
  const auto described = [&](const Blob& blob) { return read_described(blob, options); };
  const auto bare = [&](const Blob& blob) { return read_bare(blob, options); };

  if (options.encoding != FileEncoding::automatic)
    return the_file_is(read_bytes(decode_file(text, options.encoding), options));
  if (const KeyRecord key = read_raw(text, described, is_key); is_known(key)) return the_file_is(key);
  if (KeyRecord key = read_bytes(decode_file(text, options.encoding), options); is_key(key)) {
    key.restricted = Cursor(text).contains("#");
    return the_file_is(key);
  }

  const auto pass = [&](const auto& found) {
    Scan scan{text, options, Sink(&found)};
    scan_for_keys(scan);
  };
  Survey survey;
  pass([&](const KeyRecord& key, Standing standing) { survey.add(key, standing); });
  if (survey.has_private_key()) return {FileError::private_key};

  // A raw key may spell a few letters of some text form by chance, but never a whole one.
  const bool is_binary = !text.is_plain();
  const KeyRecord raw = is_binary ? read_raw(text, bare, is_key) : not_mine();
  if (is_key(raw) && survey.only_fragments) return the_file_is(raw);
  if (survey.any) {
    pass([&](const KeyRecord& key, Standing standing) {
      if (survey.counts(standing)) visit(key);
    });
    return {};
  }
  if (is_known(KeyRecord{.refusal = survey.misfit})) return survey.misfit;
  return is_binary && text.has_utf16_mark() ? Refusal{FileError::no_key, saved_as_utf16} : raw.refusal;
}

/// The one Ed25519 or Ed448 key of a file.
inline PublicKey find_edwards_key(const Text& text) noexcept {
  // A whole public key, of whatever algorithm.
  const auto is_some_key = [](const PublicKey& key) {
    return key || (key.error() >= FileError::x25519 && key.error() <= FileError::other_algorithm);
  };
  PublicKey result{FileError::no_key};
  bool any = false;
  const Refusal refusal = find_keys(text, {}, [&](const KeyRecord& found) {
    // Skips minisign's and signify's keys. The caller would check bare signatures with one, and a digest
    // that minisign signed would pass for a message.
    if (is_key(found) && found.form >= KeyForm::minisign) return;
    const PublicKey key = !is_key(found)                    ? PublicKey{found.refusal}
                          : find_kind(found.kind)->is_ecdsa ? PublicKey{FileError::ecdsa}
                                                            : PublicKey{found.bytes, found.size};
    if (!any || (is_some_key(result) && !is_some_key(key))) {
      result = key;
    } else if (is_some_key(result) && key != result) {
      result = PublicKey{FileError::several_keys};
    }
    any = true;
  });
  if (refusal.error != FileError::none) return PublicKey{refusal};
  return any ? result
             : PublicKey{
                   Refusal{FileError::other_algorithm,
                           "The file holds a minisign or signify key, which is for their signatures only."}};
}

}  // namespace HALFSCALAR_DETAIL::keyfile
