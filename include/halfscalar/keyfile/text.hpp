// A file seen as ASCII text, whatever its encoding, with no copy made.
#pragma once

#include <string_view>

#include <halfscalar/core/bytes.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Positions [begin, end) in a Text.
struct Span {
  size_t begin = 0, end = 0;

  size_t size() const noexcept { return end - begin; }
};

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) noexcept { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) noexcept { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

class Text {
 public:
  /// UTF-16 is known by its byte-order mark, or by the zero halves of its first two characters.
  explicit Text(Bytes file) noexcept : data_(file.data()), size_(file.size()) {
    if (size_ < 4) return;
    const u8* const b = data_;
    const bool little_mark = b[0] == 0xff && b[1] == 0xfe, big_mark = b[0] == 0xfe && b[1] == 0xff;
    big_endian_ = big_mark || (b[0] == 0 && b[2] == 0);
    wide_ = big_endian_ || little_mark || (b[1] == 0 && b[3] == 0);
    size_t mark = little_mark || big_mark ? 2 : 0;
    if (b[0] == 0xef && b[1] == 0xbb && b[2] == 0xbf) mark = 3;
    data_ += mark;
    size_ = (size_ - mark) / (wide_ ? 2 : 1);
  }

  size_t size() const noexcept { return size_; }
  Span all() const noexcept { return {0, size_}; }

  /// Printable ASCII or '\n'. Every line end, a spelt-out \n or \r, and all beyond the end read as '\n'.
  /// Backslashes and other characters read as spaces: no key is spelt with them.
  char operator[](size_t i) const noexcept {
    if (i >= size_) return '\n';
    const unsigned c = unit(i);
    const bool escaped = i > 0 && unit(i - 1) == '\\';
    if (c == '\n' || c == '\r' || (escaped && (c == 'n' || c == 'r'))) return '\n';
    if (c < ' ' || c > '~' || c == '\\' || (escaped && c == 't')) return ' ';
    return static_cast<char>(c);
  }

  /// Whether all is printable ASCII or white space, as 32 random bytes are once in 2^43.
  bool is_plain() const noexcept {
    for (size_t i = 0; i < size_; ++i) {
      const unsigned c = unit(i);
      if ((c < ' ' || c > '~') && (c < '\t' || c > '\r')) return false;
    }
    return true;
  }

  // The comparisons ignore case, and take their word in lower case.
  bool has_at(size_t position, std::string_view word) const noexcept {
    for (const char c : word) {
      if (to_lower((*this)[position++]) != c) return false;
    }
    return true;
  }

  bool equals(Span span, std::string_view word) const noexcept {
    return span.size() == word.size() && has_at(span.begin, word);
  }

  bool contains(Span span, std::string_view word) const noexcept {
    for (size_t i = span.begin; i + word.size() <= span.end; ++i) {
      if (has_at(i, word)) return true;
    }
    return false;
  }

  /// The first position from here on that does not hold one of these characters, or the size.
  size_t skip(size_t position, std::string_view characters) const noexcept {
    while (position < size_ && characters.find((*this)[position]) != std::string_view::npos) ++position;
    return position;
  }

  /// The first position from here on that holds this character, or the size.
  size_t find(size_t position, char c) const noexcept {
    while (position < size_ && (*this)[position] != c) ++position;
    return position;
  }

  /// Whether only spaces share a line with the span.
  bool fills_lines(Span span) const noexcept {
    size_t before = span.begin;
    while (before > 0 && (*this)[before - 1] == ' ') --before;
    return (before == 0 || (*this)[before - 1] == '\n') && (*this)[skip(span.end, " ")] == '\n';
  }

 private:
  unsigned unit(size_t i) const noexcept {
    if (!wide_) return data_[i];
    const unsigned first = data_[2 * i], second = data_[2 * i + 1];
    return big_endian_ ? first << 8 | second : second << 8 | first;
  }

  const u8* data_;
  size_t size_;
  bool wide_ = false, big_endian_ = false;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
