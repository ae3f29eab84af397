// Evaluates the principals and options of a line of allowed_signers, as ssh-keygen -Y verify does.
#pragma once

#include <cstddef>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace command {

/// Matches names against OpenSSH's lists of patterns (ssh_config(5)): *, ? and a ! in front.
///
/// A match may take the product of two lengths, so one matcher has a fixed number of steps. After those its
/// members throw Unusable, about `file`.
class PatternMatcher {
 public:
  explicit PatternMatcher(std::string file) : file_(std::move(file)) {}

  /// Some pattern matches, and no negated one does.
  bool matches(std::string_view name, std::string_view patterns);
  /// Whether it finds a name that matches. It tries one for each pattern.
  bool matches_somebody(std::string_view patterns);

 private:
  bool matches_one(std::string_view name, std::string_view pattern);
  void spend(std::size_t steps);

  std::string file_;
  std::size_t steps_left_ = std::size_t{1} << 24;
};

/// The patterns of a line's first field, which may be in quotes. Empty if its quotes are elsewhere.
std::string_view patterns_of(std::string_view principals);

/// Why a line with these options does not allow a signature, or nothing if it does. A signature that is not
/// SSH's has no namespace.
std::optional<std::string> objection_of_options(std::string_view options,
                                                const std::optional<std::string>& ssh_namespace,
                                                std::time_t now, PatternMatcher& matcher);

}  // namespace command
