// Splits a command line into options and operands, by GNU's conventions. Windows has no getopt_long.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace command {

struct Option {
  /// Without its two dashes.
  std::string_view name;
  bool takes_value;
  /// Its letter, or a number above 255 if it has none.
  int id;
};

struct CommandLine {
  struct Given {
    int id;
    std::string value;
  };
  std::vector<Given> options;
  std::vector<std::string> operands;
};

/// Options and operands come in any order, up to a word "--". Letters may share a dash, and a name may be cut
/// short while no other begins so. A value is the rest of the word, as in -kKEY and --key=KEY, or the next
/// word. Throws Unusable.
CommandLine scan_options(std::span<char* const> words, std::span<const Option> known);

}  // namespace command
