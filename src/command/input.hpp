// Reads a file, or standard input, in pieces.
#pragma once

#include <cstdio>
#include <functional>
#include <string>

#include <halfscalar/core/bytes.hpp>

namespace command {

/// Every member throws Unusable if the system refuses.
class Input {
 public:
  /// The name - is standard input.
  explicit Input(std::string name);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  /// The next bytes: fewer than asked for only at the end.
  std::string read(std::size_t size);

  /// Passes on all that is left, in constant memory. Progress shows only on a terminal, once it is slow.
  void stream(const std::function<void(halfscalar::Bytes)>& consume, bool show_progress);

 private:
  std::string name_;
  std::FILE* file_;
};

}  // namespace command
