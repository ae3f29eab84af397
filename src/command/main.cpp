// halfscalar-verify: checks files against their signatures. See docs/command.md.
#include <algorithm>
#include <cstdio>
#include <new>
#include <string>

#include "arguments.hpp"
#include "check_file.hpp"
#include "system_files.hpp"
#include "unusable.hpp"

namespace command {
namespace {

/// Exit statuses. The worst of all the files counts.
enum Status { valid = 0, invalid = 1, unusable = 2 };

Status complain(const std::exception& error) {
  std::fprintf(stderr, "halfscalar-verify: %s\n", error.what());
  return unusable;
}

Status report(const std::string& file, const Outcome& outcome, bool quiet) {
  const std::string name = printable(file);
  if (outcome.failure) {
    std::fprintf(quiet ? stderr : stdout, "%s: FAILED: %s\n", name.c_str(), outcome.failure->c_str());
  } else if (!quiet) {
    std::printf("%s: OK\n", name.c_str());
    if (outcome.trusted_comment)
      std::printf("%s: trusted comment: %s\n", name.c_str(),
                  printable(*outcome.trusted_comment, true).c_str());
  }
  std::fflush(stdout);
  if (outcome.note && !quiet)
    std::fprintf(stderr, "halfscalar-verify: %s: %s\n", name.c_str(), outcome.note->c_str());
  return outcome.failure ? invalid : valid;
}

Status run(const Arguments& arguments) {
  if (arguments.help || arguments.version) {
    std::fputs(arguments.help ? help_text : "halfscalar-verify " HALFSCALAR_VERSION "\n", stdout);
    return valid;
  }
  const KeyRing keys(arguments);
  if (keys.uses_certificate() && !arguments.quiet) {
    std::fprintf(stderr, "halfscalar-verify: %s: The certificate's chain, names and dates are not checked.\n",
                 printable(arguments.key).c_str());
  }
  const Checker checker(keys, arguments);
  Status worst = valid;
  for (const std::string& file : arguments.files) {
    try {
      worst = std::max(worst, report(file, checker.check(file), arguments.quiet));
    } catch (const Unusable& error) {
      worst = complain(error);
    }
  }
  return worst;
}

}  // namespace
}  // namespace command

int main(int argc, char** argv) {
  try {
    command::reserve_standard_descriptors();
    const command::Status status = command::run(command::parse_arguments(argc, argv));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw command::Unusable("standard output", "It cannot be written.");
    }
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("halfscalar-verify: There is not enough memory.\n", stderr);
    return command::unusable;
  } catch (const std::exception& error) {
    return command::complain(error);
  }
}
