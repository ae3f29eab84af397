// Reads files, and shows how far it has got.
#include "input.hpp"

#include <chrono>
#include <cstdint>
#include <utility>

#include <halfscalar/keyfile/result.hpp>

#include "system_files.hpp"

namespace command {
namespace {

/// One line on standard error, rewritten in place and rubbed out at the end.
class Progress {
 public:
  /// A total of 0 is unknown.
  Progress(bool wanted, std::uint64_t total) : enabled_(wanted && is_terminal(stderr)), total_(total) {}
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

}  // namespace

Input::Input(std::string name) : name_(std::move(name)) { claim_stream(name_); }

Input::File Input::open() const {
  File file = name_ == "-"
                  ? File(stdin, [](std::FILE*) { return 0; })
                  : File(std::fopen(name_.c_str(), "rb"), [](std::FILE* f) { return std::fclose(f); });
  if (!file) throw_errno(name_);
  prepare_to_read(file.get(), name_);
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
