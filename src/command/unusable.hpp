// The error that ends in exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace command {

/// Escapes control characters, so that no name can forge a line of output.
inline std::string printable(std::string_view name) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte == 0x7f) {
      text += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      text += c;
    }
  }
  return text;
}

/// Input or usage that allows no verdict.
struct Unusable : std::runtime_error {
  /// The subject is the file or the option at fault.
  Unusable(std::string_view subject, const std::string& cause)
      : std::runtime_error((subject.empty() ? "''" : printable(subject)) + ": " + cause) {}
};

}  // namespace command
