// What the readers of the forms share while they pass over one text.
#pragma once

#include <halfscalar/keyfile/caption.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// How sure it is that a finding was meant as a key.
enum class Standing : u8 {
  described,  // Its form says so.
  alone,      // A bare value with its lines to itself.
  in_text,    // A bare value among words. Beside a described key it is a comment, and does not count.
  misfit,     // No key, but the best guess at why, should the file hold none.
};

/// Borrows a function of (const KeyRecord&, Standing).
class Sink {
 public:
  template <class Function>
  explicit Sink(const Function* function) noexcept
      : function_(function), call_([](const void* f, const KeyRecord& key, Standing standing) {
          (*static_cast<const Function*>(f))(key, standing);
        }) {}

  void operator()(const KeyRecord& key, Standing standing) const { call_(function_, key, standing); }

 private:
  const void* function_;
  void (*call_)(const void*, const KeyRecord&, Standing);
};

struct Scan {
  const Text& text;
  const KeyFileOptions& options;
  Sink sink;
  bool is_inner = false;  // The text came out of a value.

  Cursor next = {};  // Where to go on, once a reader has taken its form.
  Caption caption = {};
  size_t restricted_until = 0;  // What starts before this position is no key to trust.
  bool word_is_restricted = false;
  size_t json_walked = 0;
  bool line_is_quoted = false, has_certificate = false;
  KeyForm commented_by = KeyForm::minisign_or_signify;

  /// Of a chain of certificates only the first counts: the others are its issuers'.
  void report(KeyRecord key, Standing standing = Standing::described) {
    if (key.form == KeyForm::certificate && has_certificate) return;
    has_certificate = has_certificate || key.form == KeyForm::certificate;
    key.restricted = key.restricted || word_is_restricted;
    if (is_known(key)) sink(key, standing);
  }

  /// Restricts what lies between here and the first of these characters.
  void restrict_from(Cursor at, string_view ends) noexcept {
    if (at.position() < restricted_until) return;
    at.skip_to(ends);
    restricted_until = at.position();
  }

  /// Only a true line end lifts it, and not the \n of DOMAIN\nick.
  void restrict_line(const Cursor& at) noexcept { restrict_from(at.with(Escapes::none), "\n"); }
};

/// An id that is too long is dropped, for a part of it could equal another.
inline void set_id(KeyRecord& key, const Cursor& id) noexcept {
  size_t size = 0;
  id.spell([&](char c) {
    if (size < KeyRecord::longest_id) key.id[size] = c;
    ++size;
  });
  key.id_size = static_cast<u8>(size <= KeyRecord::longest_id ? size : 0);
}

}  // namespace HALFSCALAR_DETAIL::keyfile
