// The grammar is that of ssh-keygen(1), under ALLOWED SIGNERS.
#include "signers.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <map>

#include "unusable.hpp"

namespace command {
namespace {

/// Takes what stands before the next comma, and the comma.
std::string_view take_item(std::string_view& list) {
  const std::string_view item = list.substr(0, list.find(','));
  list.remove_prefix(std::min(list.size(), item.size() + 1));
  return item;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  for (const char c : text) lower += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

/// YYYYMMDD[HHMM[SS]], in UTC with a Z or UTC after it. Otherwise it is local standard time, as for OpenSSH.
std::optional<std::time_t> parse_time(std::string_view value) {
  const std::string text = lower_case(value);
  const std::size_t digits = std::min(text.size(), text.find_first_not_of("0123456789"));
  const std::string zone = text.substr(digits);
  if ((digits != 8 && digits != 12 && digits != 14) || (!zone.empty() && zone != "z" && zone != "utc"))
    return {};
  const auto number = [&](std::size_t at, std::size_t size) {
    return at < digits ? std::stoi(text.substr(at, size)) : 0;
  };
  const int year = number(0, 4), month = number(4, 2), day = number(6, 2);
  std::tm parts{};
  parts.tm_year = year - 1900, parts.tm_mon = month - 1, parts.tm_mday = day;
  parts.tm_hour = number(8, 2), parts.tm_min = number(10, 2), parts.tm_sec = number(12, 2);
  if (month < 1 || month > 12 || day < 1 || day > 31 || parts.tm_hour > 23 || parts.tm_min > 59 ||
      parts.tm_sec > 60)
    return {};
  const std::chrono::sys_days date = std::chrono::year{year} / month / day;
  const std::time_t time =
      zone.empty()
          ? std::mktime(&parts)
          : ((std::time_t{date.time_since_epoch().count()} * 24 + parts.tm_hour) * 60 + parts.tm_min) * 60 +
                parts.tm_sec;
  return time > 0 ? std::optional(time) : std::nullopt;
}

/// Takes ="value", in which \" is a quote.
std::optional<std::string> take_quoted(std::string_view& rest) {
  if (!rest.starts_with("=\"")) return {};
  std::string value;
  for (rest.remove_prefix(2); !rest.empty() && rest[0] != '"'; rest.remove_prefix(1)) {
    if (rest.starts_with("\\\"")) rest.remove_prefix(1);
    value += rest[0];
  }
  if (rest.empty()) return {};
  rest.remove_prefix(1);
  return value;
}

}  // namespace

void PatternMatcher::spend(std::size_t steps) {
  if (steps > steps_left_) throw Unusable(file_, "Its patterns take too long to match.");
  steps_left_ -= steps;
}

bool PatternMatcher::matches_one(std::string_view name, std::string_view pattern) {
  // After a mismatch, only the last * need take one more character.
  std::size_t n = 0, p = 0, after_star = 0, star_end = 0;
  while (n < name.size() || p < pattern.size()) {
    spend(1);
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p, star_end = n;
    } else if (p < pattern.size() && n < name.size() && (pattern[p] == '?' || pattern[p] == name[n])) {
      ++p, ++n;
    } else if (after_star != 0 && star_end < name.size()) {
      p = after_star, n = ++star_end;
    } else {
      return false;
    }
  }
  return true;
}

bool PatternMatcher::matches(std::string_view name, std::string_view patterns) {
  constexpr std::size_t longest_pattern = 1022;  // Past that, OpenSSH matches nobody.
  bool any = false;
  while (!patterns.empty()) {
    std::string_view pattern = take_item(patterns);
    spend(pattern.size() + 1);  // The search for its end.
    const bool is_negated = pattern.starts_with('!');
    pattern.remove_prefix(is_negated ? 1 : 0);
    if (pattern.size() > longest_pattern) return false;
    const bool is_match = matches_one(name, pattern);
    if (is_match && is_negated) return false;
    any = any || is_match;
  }
  return any;
}

bool PatternMatcher::matches_somebody(std::string_view patterns) {
  for (std::string_view rest = patterns; !rest.empty();) {
    // No pattern spells a control character, so only a wildcard can exclude one.
    std::string name(take_item(rest));
    std::ranges::replace_if(name, [](char c) { return c == '*' || c == '?'; }, '\1');
    if (!name.empty() && name[0] != '!' && matches(name, patterns)) return true;
  }
  return false;
}

std::string_view patterns_of(std::string_view principals) {
  if (principals.size() >= 2 && principals.starts_with('"') && principals.ends_with('"'))
    principals = principals.substr(1, principals.size() - 2);
  return principals.find('"') == std::string_view::npos ? principals : std::string_view();
}

std::optional<std::string> objection_of_options(std::string_view options,
                                                const std::optional<std::string>& ssh_namespace,
                                                std::time_t now, PatternMatcher& matcher) {
  std::map<std::string, std::string> values;
  while (!options.empty()) {
    const std::string name = lower_case(options.substr(0, options.find_first_of("=,")));
    if (name == "cert-authority")
      return "The key is a certificate authority's, and certificates are not checked against one.";
    if (name != "namespaces" && name != "valid-after" && name != "valid-before")
      return "The key's line has the unknown option \"" + printable(name.substr(0, 40)) + "\".";
    options.remove_prefix(name.size());
    const std::optional<std::string> value = take_quoted(options);
    if (!value || options == "," || !take_item(options).empty())
      return "The key's option " + name + " needs one value in quotes.";
    if (!values.emplace(name, *value).second) return "The key's line has " + name + " twice.";
  }

  std::map<std::string, std::time_t> times;
  for (const auto& [name, value] : values) {
    if (name == "namespaces") continue;
    const std::optional<std::time_t> time = parse_time(value);
    if (!time) return "The key's " + name + " is not a time after 1970, as YYYYMMDD[HHMM[SS]][Z].";
    times[name] = *time;
  }
  if (times.size() == 2 && times["valid-before"] <= times["valid-after"])
    return "The key's valid-before is not later than its valid-after.";
  if (times.contains("valid-after") && now < times["valid-after"])
    return "The key is not valid yet: its valid-after is " + values["valid-after"] + ".";
  if (times.contains("valid-before") && now > times["valid-before"])
    return "The key has expired: its valid-before is " + values["valid-before"] + ".";
  if (values.contains("namespaces") &&
      !(ssh_namespace && matcher.matches(*ssh_namespace, values["namespaces"])))
    return "The key is allowed only for SSH signatures in the namespaces \"" +
           printable(values["namespaces"].substr(0, 200)) + "\".";
  return {};
}

}  // namespace command
