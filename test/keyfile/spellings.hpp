// Writes bytes in the ways that people save them.
#pragma once

#include <openssl/evp.h>

#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spellings {

using Named = std::vector<std::pair<std::string, std::string>>;

inline std::string fixture(const std::string& name) {
  std::ifstream file(HALFSCALAR_TEST_DATA "/keys/" + name, std::ios::binary);
  file.exceptions(std::ios::failbit);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class Value>
std::string bytes_of(const Value& value) {
  return {value.data(), value.data() + value.size()};
}

inline std::string replace(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t i = text.find(from); i != std::string::npos; i = text.find(from, i + to.size())) {
    text.replace(i, from.size(), to);
  }
  return text;
}

inline std::string wrap(const std::string& text, std::size_t width, const std::string& separator = "\n") {
  std::string wrapped;
  for (std::size_t i = 0; i < text.size(); i += width)
    wrapped += (i == 0 ? "" : separator) + text.substr(i, width);
  return wrapped;
}

inline std::string hex(const std::string& bytes, std::string_view digits = "0123456789abcdef") {
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    text += {digits[byte / 16], digits[byte % 16]};
  }
  return text;
}

inline std::string base64(const std::string& bytes) {
  std::vector<unsigned char> text(bytes.size() * 2 + 8);
  const int size = EVP_EncodeBlock(text.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                                   static_cast<int>(bytes.size()));
  return {text.begin(), text.begin() + size};
}

inline std::string base64url(const std::string& bytes) {
  return replace(replace(replace(base64(bytes), "+", "-"), "/", "_"), "=", "");
}

inline std::string utf16(const std::string& ascii, bool big_endian) {
  std::string wide;
  for (const char c : ascii) wide += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return wide;
}

/// Bytes as text with no frame around it.
inline Named bare_forms(const std::string& bytes) {
  return {
      {"hex", hex(bytes)},
      {"upper-case hex", hex(bytes, "0123456789ABCDEF")},
      {"0x hex", "0x" + hex(bytes)},
      {"0x hex in lines of 60", "0x" + wrap(hex(bytes), 60)},
      {"hex with colons", wrap(hex(bytes), 2, ":")},
      {"hex with colons, wrapped", wrap(wrap(hex(bytes), 2, ":"), 45, "\n    ")},
      {"hex with spaces", wrap(hex(bytes), 2, " ")},
      {"hex in lines of 60", wrap(hex(bytes), 60)},
      {"hex in lines of 64", wrap(hex(bytes), 64)},
      {"C array", "{0x" + wrap(hex(bytes), 2, ", 0x") + "}"},
      {"base64", base64(bytes)},
      {"base64url", base64url(bytes)},
      {"base64 in lines of 20", wrap(base64(bytes), 20)},
      {"base64 in lines of 64", wrap(base64(bytes), 64)},
      {"base64 in lines of 76", wrap(base64(bytes), 76)},
  };
}

/// A text, which has no final newline, as editors, shells and mail leave it.
inline Named respellings(const std::string& text) {
  const std::string file = text + "\n", crlf = replace(file, "\n", "\r\n");
  return {
      {"clean", file},
      {"no final newline", text},
      {"CRLF", crlf},
      {"CR", replace(file, "\n", "\r")},
      {"byte-order mark", "\xef\xbb\xbf" + file},
      {"UTF-16LE", "\xff\xfe" + utf16(crlf, false)},
      {"UTF-16BE", "\xfe\xff" + utf16(file, true)},
      {"UTF-16LE without a mark", utf16(file, false)},
      {"UTF-16BE without a mark", utf16(file, true)},
      {"indented", "    " + replace(file, "\n", "\n    ")},
      {"tabs", "\t" + replace(file, "\n", " \t\n\t")},
      {"no-break spaces", replace(file, "\n", "\xc2\xa0\n")},
      {"blank lines", "\n\n" + replace(file, "\n", "\n\n")},
      {"final NUL", file + '\0'},
      {"text before", "Cl\xc3\xa9 for the release of 2024, Ed25519 or Ed448:\n" + file},
      {"text after", file + "Thanks, and it's valid for a year.\n"},
      {"33 letters before", "# This one is what we sign our releases with\n" + file},
      {"ruled", std::string(76, '-') + "\n" + file + std::string(43, '-') + "\n"},
      {"fenced", "```\n" + file + "```\n"},
      {"newlines as spaces", replace(file, "\n", " ")},
      {"literal \\n", replace(file, "\n", "\\n")},
      {"literal \\r\\n", replace(file, "\n", "\\r\\n")},
      {"variable", "VALUE=" + replace(text, "\n", "\\n") + "\nOTHER=1\n"},
      {"JSON string", R"({"value": ")" + replace(replace(file, "\n", "\\n"), "\"", "\\\"") + "\"}"},
  };
}

}  // namespace spellings
