// The error that ends in exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace command {

/// Escapes control characters, so that no name or comment can forge a line of output or steer a terminal.
/// Those from 80 to 9f count too, whether alone or as UTF-8.
inline std::string printable(std::string_view name, bool keeps_tabs = false) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  const auto at = [&](std::size_t i) -> unsigned {
    return i < name.size() ? static_cast<unsigned char>(name[i]) : 0;
  };
  int awaited = 0;  // Continuation bytes.
  for (std::size_t i = 0; i < name.size(); ++i) {
    const unsigned byte = at(i);
    const bool opens_control = byte == 0xc2 && at(i + 1) >> 5 == 4, continues = awaited > 0 && byte >> 6 == 2;
    awaited = continues                      ? awaited - 1
              : byte < 0xc2 || opens_control ? 0
              : byte < 0xe0                  ? 1
              : byte < 0xf0                  ? 2
                                             : 3;
    if ((byte < ' ' && !(keeps_tabs && byte == '\t')) || byte == 0x7f || opens_control ||
        (byte >> 5 == 4 && !continues)) {
      text += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      text += name[i];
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
