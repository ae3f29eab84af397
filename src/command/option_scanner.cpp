// Splits a command line into options and operands.
#include "option_scanner.hpp"

#include <algorithm>

#include "unusable.hpp"

namespace command {
namespace {

[[noreturn]] void throw_unknown_option(const std::string& word) {
  throw Unusable(word, "There is no such option. Try --help.");
}

const Option& option_named(std::string_view name, const std::string& word, std::span<const Option> known) {
  const auto exact = std::ranges::find(known, name, &Option::name);
  if (exact != known.end()) return *exact;
  const auto begins_so = [&](const Option& option) { return option.name.starts_with(name); };
  if (std::ranges::count_if(known, begins_so) != 1) throw_unknown_option(word);
  return *std::ranges::find_if(known, begins_so);
}

const Option& option_lettered(char letter, std::span<const Option> known) {
  const auto found = std::ranges::find(known, int{letter}, &Option::id);
  if (found == known.end()) throw_unknown_option({'-', letter});
  return *found;
}

}  // namespace

CommandLine scan_options(std::span<char* const> words, std::span<const Option> known) {
  CommandLine line;
  for (auto next = words.begin(); next != words.end();) {
    const std::string word = *next++;
    const auto next_word = [&] {
      if (next == words.end()) throw Unusable(word, "This option needs a value.");
      return std::string(*next++);
    };
    if (word == "--") {
      line.operands.insert(line.operands.end(), next, words.end());
      break;
    }
    if (word.starts_with("--")) {
      const std::size_t equals = word.find('=');
      const Option& option = option_named(word.substr(0, equals).substr(2), word, known);
      if (equals == std::string::npos) {
        line.options.push_back({option.id, option.takes_value ? next_word() : ""});
      } else {
        if (!option.takes_value) throw Unusable(word, "This option takes no value.");
        line.options.push_back({option.id, word.substr(equals + 1)});
      }
    } else if (word.starts_with('-') && word != "-") {
      for (std::size_t i = 1; i < word.size(); ++i) {
        const Option& option = option_lettered(word[i], known);
        line.options.push_back({option.id, ""});
        if (!option.takes_value) continue;
        line.options.back().value = i + 1 < word.size() ? word.substr(i + 1) : next_word();
        break;
      }
    } else {
      line.operands.push_back(word);
    }
  }
  return line;
}

}  // namespace command
