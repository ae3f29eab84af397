// Reads a file, or standard input, in pieces.
#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>

#include <halfscalar/core/bytes.hpp>

namespace command {

/// Read it once. It is open only meanwhile, so no name such as /dev/fd/3 leads to another of our inputs.
/// Every member throws Unusable if the system refuses.
class Input {
 public:
  /// The name - is standard input. A stream that another Input has claimed, under any name, is refused.
  explicit Input(std::string name);

  /// A key or signature file, up to one byte past their limit: that is enough for it to be refused.
  std::string read_small() const;

  /// Passes on every byte, in constant memory. A terminal shows progress once it is slow.
  void stream(const std::function<void(halfscalar::Bytes)>& consume, bool show_progress) const;

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  File open() const;

  std::string name_;
};

}  // namespace command
