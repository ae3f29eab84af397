// Cuts text into words, and joins words into hex and base64 values. No value is ever a part of a word.
//
// A value is a run of words of one length, and perhaps a shorter last word. That describes wrapped lines,
// lines joined by spaces, and bytes between colons alike:
//
//   value = body [tail]        body = words of one length        tail = one shorter word
//
// Between words stand spaces, line ends, colons or commas. If the first word is hex, all must be.
#pragma once

#include <halfscalar/keyfile/decode.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Anything shorter is taken for prose.
inline constexpr size_t shortest_value = 16;

/// The base64 digits that start at a place, with their padding. The = of name=value is not padding.
struct Word {
  Cursor begin, end;
  size_t length = 0;
  bool opens_line = false;
  bool is_rule = true;  // It is empty, or only draws a line.
  bool is_hex = false, has_prefix = false, is_padded = false;

  Word(const Cursor& at, bool first_on_line) noexcept : begin(at), end(at), opens_line(first_on_line) {
    has_prefix = end.take("0x");
    if (has_prefix) length = 2, is_rule = false;
    bool plain_hex = true, dashed_hex = true;  // As in E8-5F-45.
    for (; base64_digit(*end) >= 0; ++end, ++length) {
      const char c = *end;
      const bool hex = hex_digit(c) >= 0;
      plain_hex = plain_hex && hex;
      dashed_hex = dashed_hex && (length % 3 == 2 ? c == '-' : hex);
      is_rule = is_rule && !is_letter(c) && !is_digit(c);
    }
    is_hex = plain_hex || dashed_hex;
    if (length == 0 || *end != '=') return;
    Cursor padded = end;
    const size_t padding = *++padded == '=' ? (++padded, 2) : 1;
    if (base64_digit(*padded) < 0) end = padded, length += padding, is_padded = true, is_hex = false;
  }

  /// Whether it is this word, which is in lower case.
  bool is(string_view word) const noexcept { return length == word.size() && begin.starts_with(word); }

  Word next() const noexcept {
    Cursor at = end;
    bool first_on_line = false;
    for (; !at.done() && is_one_of(*at, separators); ++at) {
      if (*at != ' ') first_on_line = *at == '\n';
    }
    return {at, first_on_line};
  }
};

inline bool ends_line(Cursor at) noexcept {
  at.skip(" ");
  return *at == '\n';
}

struct Value {
  const Blob& blob;
  size_t begin;
  bool alone;  // Only spaces share its lines.
};

struct Run {
  Cursor body_end;          // Of the words of one length.
  Cursor end;               // With the shorter word that follows, if any.
  bool tail_binds = false;  // That word cannot be prose, so the body alone would be a cut value.
};

/// Whether what follows an = is what it assigns, as in name="text" or name=$OTHER.
inline bool is_assigned(Cursor at) noexcept {
  return is_one_of(*at, "\"'") ? !is_one_of(*++at, " \n,;)]}") : is_one_of(*at, "$([{");
}

inline Run run_from(const Word& first) noexcept {
  Run run{first.end, first.end};
  size_t length = first.length;
  for (Word word = first; !word.is_padded;) {
    word = word.next();
    length += word.length;
    // The run ends before a line such as -----, a longer word, or a word such as "is" after hex.
    if (word.is_rule || word.length > first.length || (first.is_hex && !word.is_hex)) break;
    run.end = word.end;
    // A shorter word is the tail, except where only the first has a prefix, as in "0xd7 5a 98".
    if (word.length != first.length &&
        word.length + (first.is_hex && first.has_prefix ? 2 : 0) != first.length) {
      // It binds if it is hex with a line to itself, or the "URo=" that completes base64, but not name="x".
      run.tail_binds = first.is_hex ? word.opens_line && ends_line(word.end)
                                    : word.is_padded && length % 4 == 0 && !is_assigned(word.end);
      break;
    }
    run.body_end = word.end;
  }
  return run;
}

/// Reads the value that starts with this word, and returns its end. It tries body and tail, then the body,
/// then each word, and calls found(value) for the first reading that `fits`. A value that does not fit gets
/// the call too, so that the caller can say why it is no key. Prose gets no call. Each character is read a
/// bounded number of times.
template <class Fits, class Found>
Cursor read_value(const Word& first, Fits fits, Found found) {
  if (first.is_rule || (!first.is_hex && first.length < shortest_value)) return first.end;
  const Run run = run_from(first);
  if (run.body_end.position() - first.begin.position() < shortest_value) return run.body_end;

  const auto decode = [&](const Cursor& begin, const Cursor& end) {
    return first.is_hex ? decode_hex(begin.until(end)) : decode_base64(begin.until(end));
  };
  // Gives the value from this word to that end, if `wanted` says so of it.
  const auto offer = [&](const Word& word, const Cursor& end, auto wanted) {
    const Blob blob = decode(word.begin, end);
    if (!wanted(blob)) return false;
    found(Value{blob, word.begin.position(), word.opens_line && ends_line(end)});
    return true;
  };

  // Body and tail, as in a key wrapped at 30 columns. A tail that binds is taken even if the whole does not
  // fit, so that an overlong value is never cut down to a key; unless the tail fits by itself.
  if (run.end.position() != run.body_end.position()) {
    const bool bound = run.tail_binds && !fits(decode(run.body_end, run.end));
    if (offer(first, run.end, [&](const Blob& blob) { return bound || fits(blob); })) return run.end;
  }
  // The body alone, as in two lines of 32 hex digits and then the word "face". But if the body does not fit
  // and its first word does, each word is a value.
  if (run.body_end.position() != first.end.position()) {
    const bool is_list = fits(decode(first.begin, first.end));
    if (offer(first, run.body_end, [&](const Blob& blob) { return !is_list || fits(blob); }))
      return run.body_end;
  }
  // Each word by itself: one key in one word, or a key on each line.
  for (Word word = first;; word = word.next()) {
    offer(word, word.end, [](const Blob&) { return true; });
    if (word.end.position() >= run.body_end.position()) return run.body_end;
  }
}

/// Calls visit(word) at each character that is not blank; the word may be empty. It returns where to go on.
template <class Visit>
void for_each_word(const Text& text, Visit visit) {
  bool first_on_line = true;
  for (Cursor at(text); !at.done();) {
    if (*at == ' ' || *at == '\n') {
      first_on_line = first_on_line || *at == '\n';
      ++at;
    } else {
      const Cursor next = visit(Word(at, first_on_line));
      if (next.position() > at.position())
        at = next;
      else
        ++at;
      first_on_line = false;
    }
  }
}

}  // namespace HALFSCALAR_DETAIL::keyfile
