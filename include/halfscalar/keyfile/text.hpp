// A file seen as text, with no copy made, and a cursor that undoes escapes as it goes.
#pragma once

#include <initializer_list>
#include <string_view>

#include <halfscalar/core/bytes.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

using std::string_view;

constexpr bool is_digit(char c) noexcept { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) noexcept { return c >= 'A' && c <= 'Z'; }
constexpr char to_lower(char c) noexcept { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) noexcept { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

constexpr bool is_one_of(char c, string_view set) noexcept { return set.find(c) != string_view::npos; }

/// The value of a digit, or -1.
constexpr int hex_digit(char c) noexcept {
  if (is_digit(c)) return c - '0';
  return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

/// A sequence of units, which are bytes or UTF-16.
class Text {
 public:
  /// UTF-16 is known by its byte-order mark, or by the zero halves of its first two characters.
  explicit Text(Bytes file) noexcept : file_(file), data_(file.data()), size_(file.size()) {
    if (size_ < 4) return;
    const u8* const b = data_;
    const bool little_mark = b[0] == 0xff && b[1] == 0xfe, big_mark = b[0] == 0xfe && b[1] == 0xff;
    big_endian_ = big_mark || (b[0] == 0 && b[2] == 0);
    utf16_ = big_endian_ || little_mark || (b[1] == 0 && b[3] == 0);
    size_t mark = little_mark || big_mark ? 2 : 0;
    if (b[0] == 0xef && b[1] == 0xbb && b[2] == 0xbf) mark = 3;
    data_ += mark;
    size_ = (size_ - mark) / (utf16_ ? 2 : 1);
  }

  Bytes file() const noexcept { return file_; }
  size_t size() const noexcept { return size_; }
  bool is_utf16() const noexcept { return utf16_; }
  bool has_byte_order_mark() const noexcept { return data_ != file_.data(); }

  /// Requires: i < size().
  unsigned unit(size_t i) const noexcept {
    ++reads;
    if (!utf16_) return data_[i];
    const unsigned first = data_[2 * i], second = data_[2 * i + 1];
    return big_endian_ ? first << 8 | second : second << 8 | first;
  }

  /// Requires: the text is not UTF-16, and begin <= end <= size().
  string_view bytes_between(size_t begin, size_t end) const noexcept {
    return {reinterpret_cast<const char*>(data_) + begin, end - begin};
  }

  /// Whether all is printable ASCII or white space, as 32 random bytes are once in 2^43.
  bool is_plain() const noexcept {
    for (size_t i = 0; i < size_; ++i) {
      const unsigned c = unit(i);
      if ((c < ' ' || c > '~') && (c < '\t' || c > '\r')) return false;
    }
    return true;
  }

  /// What ends a true line: LF, or CR in a text with no LF. No escape does.
  unsigned line_end() const noexcept {
    for (size_t i = 0; i < size_; ++i) {
      if (unit(i) == '\n') return '\n';
    }
    return '\r';
  }

  /// The calls of unit() so far. The tests hold it to a multiple of the size.
  mutable size_t reads = 0;

 private:
  Bytes file_;
  const u8* data_;
  size_t size_;
  bool utf16_ = false, big_endian_ = false;
};

/// `once` undoes those of one JSON string. `any` undoes those of a string that was quoted any number of
/// times, and those of a URL for what base64 holds.
enum class Escapes : u8 { none, once, any };

/// A place in a text, and the characters from there to an end.
class Cursor {
 public:
  /// Has no characters.
  Cursor() noexcept = default;
  explicit Cursor(const Text& text, Escapes escapes = Escapes::any) noexcept
      : text_(&text), end_(text.size()), escapes_(escapes) {
    load();
  }

  /// Printable ASCII or '\n'. Every line end, and the end, reads as '\n'. Backslashes and other characters
  /// read as spaces: no key is spelt with them.
  char operator*() const noexcept { return ascii_; }
  /// The character as it is.
  unsigned code() const noexcept { return code_; }
  Escapes escapes() const noexcept { return escapes_; }
  bool done() const noexcept { return position_ >= end_; }
  size_t position() const noexcept { return position_; }
  size_t end() const noexcept { return end_; }
  /// How many backslashes escape this character. For a quote, that tells how deeply it is quoted.
  size_t backslashes() const noexcept { return backslashes_; }

  Cursor& operator++() noexcept {
    position_ = next_;
    load();
    return *this;
  }

  Cursor until(const Cursor& end) const noexcept {
    Cursor part = *this;
    part.end_ = end.position_;
    if (part.done()) part.load();
    return part;
  }

  Cursor with(Escapes escapes) const noexcept {
    Cursor other = *this;
    other.escapes_ = escapes;
    other.load();
    return other;
  }

  void skip(string_view characters) noexcept {
    while (!done() && is_one_of(ascii_, characters)) ++*this;
  }

  void skip_to(string_view characters) noexcept {
    while (!done() && !is_one_of(ascii_, characters)) ++*this;
  }

  /// Takes all that is left of the characters for which `goes_on(code)` holds.
  template <class Test>
  Cursor take_while(Test goes_on) noexcept {
    const Cursor begin = *this;
    while (!done() && goes_on(code_)) ++*this;
    return begin.until(*this);
  }

  // The comparisons ignore case, and take their word in lower case.

  /// Passes the word if it stands here.
  bool take(string_view word) noexcept {
    if (word.empty() || to_lower(ascii_) != word[0]) return false;
    Cursor at = *this;
    for (const char c : word) {
      if (to_lower(*at) != c) return false;
      ++at;
    }
    *this = at;
    return true;
  }

  bool starts_with(string_view word) const noexcept {
    return to_lower(ascii_) == word[0] && Cursor(*this).take(word);
  }

  bool equals(string_view word) const noexcept {
    Cursor at = *this;
    return at.take(word) && at.done();
  }

  bool is_among(std::initializer_list<string_view> words) const noexcept {
    for (const string_view word : words) {
      if (equals(word)) return true;
    }
    return false;
  }

  bool contains(string_view word) const noexcept {
    Cursor at = *this;
    while (!at.done() && !at.starts_with(word)) ++at;
    return !at.done();
  }

  /// Calls put(byte) for all that is left. The bytes of a file stay as they are; UTF-16 becomes UTF-8.
  template <class Put>
  void spell(Put put) const noexcept {
    const auto is_surrogate = [](unsigned code, unsigned first) { return (code & 0xfc00) == first; };
    for (Cursor at = *this; !at.done();) {
      unsigned code = at.code_;
      const bool is_byte = code < 0x80 || (!text_->is_utf16() && at.backslashes_ == 0);
      ++at;
      if (is_surrogate(code, 0xd800) && is_surrogate(at.code_, 0xdc00)) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (at.code_ & 0x3ff));
        ++at;
      }
      int more = is_byte ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      put(static_cast<char>(is_byte ? code : 0xff80U >> more | code >> 6 * more));
      while (more-- > 0) put(static_cast<char>(0x80 | (code >> 6 * more & 0x3f)));
    }
  }

 private:
  unsigned unit(size_t i) const noexcept { return i < end_ ? text_->unit(i) : '\n'; }

  void load() noexcept {
    code_ = unit(position_), next_ = done() ? position_ : position_ + 1, backslashes_ = 0;
    if (code_ == '\\' && escapes_ != Escapes::none)
      undo_backslash();
    else if (code_ == '%' && escapes_ == Escapes::any)
      undo_percent();
    const bool printable = code_ >= ' ' && code_ <= '~' && code_ != '\\';
    ascii_ = printable ? static_cast<char>(code_) : code_ == '\n' || code_ == '\r' ? '\n' : ' ';
  }

  /// The number that so many hex digits spell, or -1.
  int hex_at(size_t position, size_t digits) const noexcept {
    int value = 0;
    for (size_t i = position; i < position + digits && value >= 0; ++i) {
      const unsigned c = unit(i);
      const int digit = c < 0x80 ? hex_digit(static_cast<char>(c)) : -1;
      value = digit < 0 ? -1 : 16 * value + digit;
    }
    return value;
  }

  void undo_backslash() noexcept {
    constexpr string_view letters = "nrtbf/\\\"'", meanings = "\n\r\t\b\f/\\\"'";
    while (escapes_ == Escapes::any && unit(next_) == '\\') ++next_;
    backslashes_ = next_ - position_;
    const unsigned letter = unit(next_);
    const size_t digits = letter == 'u' ? 4 : letter == 'x' ? 2 : 0;
    const size_t index = letter < 0x80 ? letters.find(static_cast<char>(letter)) : string_view::npos;
    // Outside a JSON string, \b and \f may be a stray backslash and the first digit of a value.
    if (index != string_view::npos && (escapes_ == Escapes::once || (letter != 'b' && letter != 'f'))) {
      code_ = static_cast<u8>(meanings[index]), ++next_;
    } else if (const int code = hex_at(next_ + 1, digits); digits != 0 && code >= 0) {
      code_ = static_cast<unsigned>(code), next_ += 1 + digits;
    }
  }

  void undo_percent() noexcept {
    size_t digits = next_;
    while (hex_at(digits, 2) == '%') digits += 2;
    const int code = hex_at(digits, 2);
    if (code >= 0 && is_one_of(static_cast<char>(code), "+/= \r\n"))
      code_ = static_cast<unsigned>(code), next_ = digits + 2;
  }

  const Text* text_ = nullptr;
  size_t position_ = 0, next_ = 0, end_ = 0, backslashes_ = 0;
  unsigned code_ = '\n';
  char ascii_ = '\n';
  Escapes escapes_ = Escapes::any;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
