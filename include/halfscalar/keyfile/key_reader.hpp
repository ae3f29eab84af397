// Decides what a key file is, and so which of its keys count. It is the first of these that fits:
//
//   1. the form that the caller names;
//   2. one value, or one JSON object with JWKs;
//   3. a list of OpenSSH's, or of DNS records;
//   4. a text to search. If that shows several keys, each must open a line of its own.
#pragma once

#include <halfscalar/keyfile/list.hpp>
#include <halfscalar/keyfile/search.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

// The functions that hold a Blob stay out of line, so that no search runs on top of their frames.

/// Gives not_mine() unless the whole file is one value.
HALFSCALAR_NOINLINE KeyRecord read_whole_value(const Text& text, const KeyFileOptions& options) noexcept {
  if (options.encoding != FileEncoding::automatic)
    return read_bytes(decode_file(text, options.encoding), options);
  const auto described = [&](const Blob& blob) { return read_described(blob, options); };
  if (const KeyRecord key = read_raw(text, described, is_key); is_known(key)) return key;
  const KeyRecord key = read_bytes(decode_unless_prose(text), options);
  return is_key(key) ? key : not_mine();
}

HALFSCALAR_NOINLINE KeyRecord read_raw_key(const Text& text, const KeyFileOptions& options) noexcept {
  return read_raw(text, [&](const Blob& blob) { return read_bare(blob, options); }, is_key);
}

/// A file that is one DER structure, PEM block, bare value, or key of minisign or signify, with nothing else.
HALFSCALAR_NOINLINE KeyRecord read_exactly(const Text& text, const KeyFileOptions& options) noexcept {
  Cursor at(text, Escapes::none);
  at.skip(" \n");
  if (is_minisign_or_signify(options.form)) {
    const KeyForm form = form_by_comment(at);
    if (form != KeyForm::any) at.skip_to("\n");
    const Blob blob = decode_base64(at);
    KeyRecord key = blob.canonical && !blob.foreign ? read_minisign_key(blob) : not_mine();
    key.form = form == KeyForm::minisign || form == KeyForm::signify ? form : options.form;
    return options.form == KeyForm::minisign_or_signify || key.form == options.form ? key : not_mine();
  }
  KeyRecord key{};
  if (options.form != KeyForm::bare && at.starts_with("-----begin ")) {
    Armour block(Word(at, true));
    key = read_pem(block, options);
    block.end.skip("- \n");
    if (is_key(key) && !block.end.done() && options.form == KeyForm::der) return not_mine();
  } else if (const Blob blob = decode_file(text, options.encoding); blob.is_whole()) {
    key = options.form == KeyForm::bare ? read_bare(blob, options) : read_der(blob, options);
  }
  return !is_key(key) || key.form == options.form ? key : not_mine();
}

/// Calls visit(const KeyRecord&) for each key, usable or not, or else makes no call and says why.
template <class Visit>
class KeyReader {
 public:
  /// With `outer`, the text came out of a value of that search, which gets the keys.
  KeyReader(const Text& text, const KeyFileOptions& options, const Visit& visit,
            Search<KeyReader>* outer = nullptr) noexcept
      : text_(text), options_(options), visit_(visit), outer_(outer) {
    options_.certificates =
        options.form == KeyForm::any ? options.certificates : options.form == KeyForm::certificate;
  }

  Refusal run() {
    if (const FileError error = check_size(text_); error != FileError::none) return {error};
    const Refusal refusal = options_.form == KeyForm::any ? read_any_form() : read_named_form();
    if (refusal.error != FileError::none || given_ != 0) return refusal;
    return options_.form == KeyForm::any
               ? misfit_
               : Refusal{FileError::no_key, "The file holds no key in the form that was named."};
  }

  void found(const KeyRecord& key, Standing standing, bool opens_line) {
    if (standing == Standing::misfit) {
      if (!is_known({.refusal = misfit_})) misfit_ = key.refusal;
    } else if (!is_surveyed_) {
      if (is_list_ && !opens_line) return;
      is_described_ = is_described_ || standing == Standing::described;
      with_words_.add(key, opens_line);
      if (standing != Standing::in_text) without_words_.add(key, opens_line);
    } else if (!is_list_) {
      if (standing != Standing::in_text || !is_described_) give(key);
    } else if (opens_line && is_key(key) && bytes_of(key) != bytes_of(first_listed_)) {
      // A list trusts only its own lines. The keys of minisign and signify check nothing that those could.
      give(is_minisign_or_signify(key.form)
               ? key
               : refuse(FileError::several_keys, "The file holds a list, and a key in another form."));
    }
  }

  /// Only the forms that describe themselves count in a file that was encoded again.
  HALFSCALAR_NOINLINE bool read_inner(const Text& inner, Search<KeyReader>& search) {
    if (outer_ != nullptr || !inner.is_plain()) return false;
    KeyReader reader(inner, options_, visit_, &search);
    const Refusal refusal = reader.run();
    text_.reads += inner.reads;
    if (refusal.error != FileError::private_key) return reader.given_ != 0;
    return search.report({.refusal = refusal}), true;
  }

 private:
  /// What a first search has met.
  struct Survey {
    KeyRecord first{};  // The first key that is offered.
    bool any_whole = false, has_private_key = false, has_several = false, all_open_lines = true;

    void add(const KeyRecord& key, bool opens_line) noexcept {
      const FileError error = key.refusal.error;
      any_whole = any_whole || (error != FileError::malformed_key && error != FileError::truncated);
      has_private_key = has_private_key || error == FileError::private_key;
      if (!is_key(key)) return;
      if (!is_key(first)) first = key;
      has_several = has_several || bytes_of(key) != bytes_of(first);
      all_open_lines = all_open_lines && opens_line;
    }
  };

  void give(const KeyRecord& key) {
    if (outer_ != nullptr && key.form == KeyForm::bare && key.size != 0) return;
    if (given_++ == 0) first_listed_ = key;
    outer_ != nullptr ? outer_->report(key) : visit_(key);
  }

  Refusal give_whole(const KeyRecord& key) {
    if (is_key(key)) give(key);
    return is_known(key) ? key.refusal : Refusal{};
  }

  Refusal give_json(JsonObject& object) {
    if (object.has_private_key) return {FileError::private_key};
    if (object.error == FileError::truncated) return {object.error};
    if (object.error != FileError::none)
      return {object.error, "The file is no JWK or key set in strict JSON."};
    misfit_ = {FileError::no_key, beside_set};
    object.for_each_key([&](const KeyRecord& key) { give(key); });
    return {};
  }

  JsonObject whole_json(bool is_strict) const noexcept {
    Cursor at(text_, Escapes::none);
    at.skip(" \n");
    JsonObject object(at, is_strict);
    object.end.skip(" \n");
    if (object.error == FileError::none && !object.end.done()) object.error = FileError::malformed_key;
    return object;
  }

  HALFSCALAR_NOINLINE Refusal read_named_form() {
    if (options_.form == KeyForm::jwk) {
      JsonObject object = whole_json(true);
      return give_json(object);
    }
    if (options_.form != KeyForm::openssh && options_.form != KeyForm::dns)
      return give_whole(read_exactly(text_, options_));
    const KeyList list(text_, options_);
    if (list.form == options_.form && list.refusal.error == FileError::none)
      list.for_each_key([&](const KeyRecord& key) { give(key); });
    return list.refusal;
  }

  Refusal read_any_form() {
    if (const KeyRecord key = read_whole_value(text_, options_);
        is_known(key) || options_.encoding != FileEncoding::automatic)
      return give_whole(key);
    if (JsonObject object = whole_json(false); object.has_jwk && object.error == FileError::none)
      return give_json(object);

    const KeyList list(text_, options_);
    if (list.refusal.error != FileError::none) return list.refusal;
    is_list_ = list.form != KeyForm::any;
    // In a list, the search serves only to refuse: a private key, or a key in another form.
    const FileMarks marks = Search<KeyReader>(text_, options_, *this, {}).run();
    is_surveyed_ = true;
    const Survey& survey = is_described_ ? without_words_ : with_words_;
    if (survey.has_private_key) return {FileError::private_key};
    if (is_list_) {
      list.for_each_key([&](const KeyRecord& key) { give(key); });
    } else if (survey.has_several && !survey.all_open_lines) {
      return {FileError::several_keys};
    } else if (!survey.any_whole && !text_.is_plain()) {
      // A raw key may spell a few letters of some text form by chance, but never a whole one.
      const KeyRecord raw = read_raw_key(text_, options_);
      if (is_key(raw)) return give_whole(raw);
      found(raw, Standing::misfit, false);
    }
    Search<KeyReader>(text_, options_, *this, marks).run();
    return {};
  }

  const Text& text_;
  KeyFileOptions options_;
  const Visit& visit_;
  Search<KeyReader>* outer_;

  Survey with_words_, without_words_;  // The bare values among words, that is.
  KeyRecord first_listed_{};
  Refusal misfit_{FileError::no_key};
  size_t given_ = 0;
  bool is_list_ = false, is_surveyed_ = false, is_described_ = false;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
