// Asks the system about files.
#include "system_files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cerrno>
#include <cstring>
#include <map>
#include <utility>

#include "unusable.hpp"

namespace command {
namespace {

bool standard_input_is_closed = false;

}  // namespace

void throw_errno(const std::string& name) { throw Unusable(name, std::strerror(errno) + std::string(".")); }

#ifdef _WIN32
// The C runtime keeps the first three descriptors even if they are closed, and gives those a negative handle.
void reserve_standard_descriptors() {
  standard_input_is_closed = _fileno(stdin) < 0 || _get_osfhandle(_fileno(stdin)) < 0;
}

// No name but - leads to a standard input that is a file or a pipe, and each opening of a named pipe is a
// stream of its own.
void claim_stream(const std::string& name) {
  if (name == "-" && standard_input_is_closed) throw Unusable(name, "Standard input is closed.");
}

void prepare_to_read(std::FILE* file, const std::string& name) {
  if (_setmode(_fileno(file), _O_BINARY) == -1) throw_errno(name);
}

std::uint64_t size_if_regular(std::FILE* file) {
  struct _stat64 status{};
  const bool regular = _fstat64(_fileno(file), &status) == 0 && (status.st_mode & _S_IFMT) == _S_IFREG;
  return regular ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool is_terminal(std::FILE* file) { return _fileno(file) >= 0 && _isatty(_fileno(file)) != 0; }

bool is_absent(const std::string& name) { return _access(name.c_str(), 0) != 0 && errno == ENOENT; }
#else
void reserve_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) != -1) continue;
    // A directory can be neither read nor written, whereas /dev/null would pass for an empty file.
    if (open("/", O_RDONLY) != descriptor) throw_errno("/");
    if (descriptor == STDIN_FILENO) standard_input_is_closed = true;
  }
}

void claim_stream(const std::string& name) {
  static std::map<std::pair<dev_t, ino_t>, std::string> streams;
  struct stat file{}, standard{};
  if (fstat(STDIN_FILENO, &standard) != 0) throw_errno("-");
  if (name == "-") {
    file = standard;
  } else if (stat(name.c_str(), &file) != 0) {
    throw_errno(name);
  }
  const bool is_standard = file.st_dev == standard.st_dev && file.st_ino == standard.st_ino;
  if (is_standard && standard_input_is_closed) throw Unusable(name, "Standard input is closed.");
  if (is_standard || !(S_ISREG(file.st_mode) || S_ISDIR(file.st_mode))) {
    const auto [first, is_new] = streams.try_emplace({file.st_dev, file.st_ino}, name);
    if (!is_new) {
      throw Unusable(name,
                     "It is the same stream as " + printable(first->second) + ", and can be read only once.");
    }
  }
}

// On the BSDs and macOS, /dev/fd/N shares its position with descriptor N.
void prepare_to_read(std::FILE* file, const std::string& name) {
  if (name != "-" && size_if_regular(file) != 0) lseek(fileno(file), 0, SEEK_SET);
}

std::uint64_t size_if_regular(std::FILE* file) {
  struct stat status{};
  const bool regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
  return regular ? static_cast<std::uint64_t>(status.st_size) : 0;
}

bool is_terminal(std::FILE* file) { return isatty(fileno(file)) != 0; }

bool is_absent(const std::string& name) {
  struct stat status{};
  return stat(name.c_str(), &status) != 0 && errno == ENOENT;
}
#endif

}  // namespace command
