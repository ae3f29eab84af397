// Reads files, and shows how far it has got.
#include "input.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <utility>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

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

}  // namespace

Input::Input(std::string name)
    : name_(std::move(name)), file_(name_ == "-" ? stdin : std::fopen(name_.c_str(), "rb")) {
  if (file_ == nullptr) throw_errno(name_);
#ifdef _WIN32
  _setmode(fileno(file_), _O_BINARY);
#endif
}

Input::~Input() {
  if (file_ != stdin) std::fclose(file_);
}

std::string Input::read(std::size_t size) {
  std::string bytes(size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, size, file_));
  if (std::ferror(file_) != 0) throw_errno(name_);
  return bytes;
}

void Input::stream(const std::function<void(halfscalar::Bytes)>& consume, bool show_progress) {
  Progress progress(show_progress, size_if_regular(file_));
  char piece[1 << 16];
  while (std::feof(file_) == 0) {
    const std::size_t size = std::fread(piece, 1, sizeof piece, file_);
    if (std::ferror(file_) != 0) throw_errno(name_);
    if (size == 0) break;
    consume({piece, size});
    progress.advance(size);
  }
}

}  // namespace command
