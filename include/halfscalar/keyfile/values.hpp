// Finds hex and base64 values that stand unmarked among other text.
//
// A value is a run of words of one length, and perhaps a shorter last word. That describes wrapped lines,
// lines joined by spaces, and bytes between colons alike.
#pragma once

#include <halfscalar/keyfile/decode.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Anything shorter is taken for prose.
inline constexpr size_t shortest_value = 16;

/// The base64 digits that start here, with their padding. The = of name=value is not padding.
inline Span word_at(const Text& text, size_t begin) noexcept {
  size_t end = begin;
  while (base64_digit(text[end]) >= 0) ++end;
  size_t padded = end;
  while (end > begin && padded < end + 2 && text[padded] == '=') ++padded;
  return {begin, base64_digit(text[padded]) < 0 ? padded : end};
}

inline Span next_word(const Text& text, Span word) noexcept {
  return word_at(text, text.skip(word.end, separators));
}

inline bool is_padded(const Text& text, Span word) noexcept { return text[word.end - 1] == '='; }

inline bool is_hex(const Text& text, Span word) noexcept {
  size_t i = word.begin + (text.has_at(word.begin, "0x") ? 2 : 0);
  while (i < word.end && hex_digit(text[i]) >= 0) ++i;
  return i == word.end;
}

/// Whether the word only draws a line.
inline bool is_rule(const Text& text, Span word) noexcept {
  for (size_t i = word.begin; i < word.end; ++i) {
    if (is_letter(text[i]) || is_digit(text[i])) return false;
  }
  return true;
}

struct Run {
  bool hex = false;
  Span body;                // The words of one length.
  Span whole;               // With the shorter word that follows, if any.
  bool tail_binds = false;  // That word cannot be prose, so the body alone would be a cut value.

  Blob decode(const Text& text, Span span) const noexcept {
    return hex ? decode_hex(text, span) : decode_base64(text, span);
  }
};

inline Run run_from(const Text& text, Span first) noexcept {
  Run run{.hex = is_hex(text, first), .body = first, .whole = first};
  if (!run.hex && first.size() < shortest_value) return run;
  const size_t unprefixed = first.size() - (run.hex && text.has_at(first.begin, "0x") ? 2 : 0);
  for (Span word = first; !is_padded(text, word);) {
    word = next_word(text, word);
    if (is_rule(text, word) || word.size() > first.size() || (run.hex && !is_hex(text, word))) break;
    run.whole.end = word.end;
    if (word.size() != first.size() && word.size() != unprefixed) {
      run.tail_binds = run.hex ? text.fills_lines(word) : is_padded(text, word);
      break;
    }
    run.body.end = word.end;
  }
  return run;
}

/// Reads the value that starts with this word, and returns its end. Calls found(blob, span) for the longest
/// reading that `fits`; failing that, for each of its lines that fits; failing that, for the misfit.
/// Prose gets no call. Each character is read a bounded number of times.
template <class Fits, class Found>
size_t read_value(const Text& text, Span first, Fits fits, Found found) noexcept {
  if (is_rule(text, first)) return first.end;
  const Run run = run_from(text, first);
  if (run.body.size() < shortest_value) return run.body.end;

  const Blob whole = run.decode(text, run.whole);
  if (fits(whole) || (run.tail_binds && !fits(run.decode(text, {run.body.end, run.whole.end})))) {
    found(whole, run.whole);
    return run.whole.end;
  }
  const Blob body = run.decode(text, run.body);
  if (fits(body) || !fits(run.decode(text, first))) {
    found(body, run.body);
  } else {
    for (Span word = first; word.begin < run.body.end; word = next_word(text, word)) {
      found(run.decode(text, word), word);
    }
  }
  return run.body.end;
}

/// Calls visit(position) at each character that is not blank. It returns where to go on.
template <class Visit>
void scan(const Text& text, Visit visit) noexcept {
  for (size_t i = text.skip(0, " \n"); i < text.size(); i = text.skip(i, " \n")) {
    const size_t next = visit(i);
    i = next > i ? next : i + 1;
  }
}

/// The file as one value, however it is broken up. Base64 must need padding and have it, unlike prose.
inline Blob decode_all(const Text& text) noexcept {
  const Blob hex = decode_hex(text, text.all());
  if (!hex.foreign) return hex;
  const Blob base64 = decode_base64(text, text.all());
  return base64.size % 3 != 0 && text.contains(text.all(), "=") ? base64 : Blob{};
}

/// The size of a raw value, less a line end that an editor has added to it.
template <class Value>
size_t raw_size(const Blob& blob) noexcept {
  if (Value::fits(blob.size - 1) && blob.has_at(blob.size - 1, "\n")) return blob.size - 1;
  if (Value::fits(blob.size - 2) && blob.has_at(blob.size - 2, "\r\n")) return blob.size - 2;
  return blob.size;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
