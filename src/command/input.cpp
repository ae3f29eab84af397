// Reads files, and shows how far it has got.
#include "input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <map>
#include <utility>

#ifdef _WIN32
#include <io.h>
#endif

#include <halfscalar/keyfile/result.hpp>

#include "unusable.hpp"

namespace command {
namespace {

/// One line on standard error, rewritten in place and rubbed out at the end.
class Progress {
 public:
  /// A total of 0 is unknown.
  Progress(bool wanted, std::uint64_t total)
      : enabled_(wanted && isatty(STDERR_FILENO) != 0), total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
  }

  void advance(std::size_t bytes) {
    done_ += bytes;
    if (!enabled_ || Clock::now() < due_) return;
    due_ = Clock::now() + std::chrono::milliseconds(100);
    std::string line = "Verifying: " + std::to_string(done_ >> 20) + " MiB";
    if (done_ <= total_) {
      line += " of " + std::to_string(total_ >> 20) + " (" + std::to_string(done_ * 100 / total_) + "%)";
    }
    width_ = std::fprintf(stderr, "\r%-*s", width_, line.c_str()) - 1;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  std::uint64_t total_, done_ = 0;
  int width_ = 0;
  Clock::time_point due_ = Clock::now() + std::chrono::milliseconds(500);
};

std::uint64_t size_if_regular(std::FILE* file) {
  struct stat status{};
  const bool regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
  return regular ? static_cast<std::uint64_t>(status.st_size) : 0;
}

[[noreturn]] void throw_errno(const std::string& name) {
  throw Unusable(name, std::strerror(errno) + std::string("."));
}

#ifndef _WIN32
bool standard_input_is_closed = false;

/// Reading drains a pipe, a device or standard input, so a second reader would see an empty file, and the
/// signature of the empty message would pass for any content.
void claim(const std::string& name) {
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
#endif

}  // namespace

void reserve_standard_descriptors() {
#ifndef _WIN32
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) != -1) continue;
    // A directory can be neither read nor written, whereas /dev/null would pass for an empty file.
    if (open("/", O_RDONLY) != descriptor) throw_errno("/");
    if (descriptor == STDIN_FILENO) standard_input_is_closed = true;
  }
#endif
}

Input::Input(std::string name) : name_(std::move(name)) {
#ifndef _WIN32
  claim(name_);
#endif
}

Input::File Input::open() const {
  File file = name_ == "-"
                  ? File(stdin, [](std::FILE*) { return 0; })
                  : File(std::fopen(name_.c_str(), "rb"), [](std::FILE* f) { return std::fclose(f); });
  if (!file) throw_errno(name_);
#ifdef _WIN32
  _setmode(fileno(file.get()), _O_BINARY);
#else
  // On the BSDs and macOS, /dev/fd/N shares its position with descriptor N.
  if (name_ != "-" && size_if_regular(file.get()) != 0) lseek(fileno(file.get()), 0, SEEK_SET);
#endif
  return file;
}

std::string Input::read_small() const {
  constexpr std::size_t size = halfscalar::max_key_file_size + 1;
  const File file = open();
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file.get()));
  if (std::ferror(file.get()) != 0) throw_errno(name_);
  return bytes;
}

void Input::stream(const std::function<void(halfscalar::Bytes)>& consume, bool show_progress) const {
  const File file = open();
  Progress progress(show_progress, size_if_regular(file.get()));
  char piece[1 << 16];
  while (std::feof(file.get()) == 0) {
    const std::size_t size = std::fread(piece, 1, sizeof piece, file.get());
    if (std::ferror(file.get()) != 0) throw_errno(name_);
    if (size == 0) break;
    consume({piece, size});
    progress.advance(size);
  }
}

}  // namespace command
