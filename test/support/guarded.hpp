// Bytes beside a page that may not be touched.
#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <stdexcept>

#include <halfscalar/core/bytes.hpp>

namespace halfscalar::test {

enum class Side { before_guard, after_guard };

/// A copy of some bytes that touches an unreadable page.
class Guarded {
 public:
  Guarded(Bytes bytes, Side side)
      : page_(static_cast<std::size_t>(sysconf(_SC_PAGESIZE))),
        usable_((bytes.size() / page_ + 1) * page_),
        pages_(static_cast<std::uint8_t*>(
            mmap(nullptr, usable_ + 2 * page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    if (pages_ == MAP_FAILED || mprotect(pages_ + page_, usable_, PROT_READ | PROT_WRITE) != 0)
      throw std::runtime_error("cannot map a guard page");
    copy_ = {pages_ + page_ + (side == Side::before_guard ? usable_ - bytes.size() : 0), bytes.size()};
    std::ranges::copy(bytes, copy_.begin());
  }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { munmap(pages_, usable_ + 2 * page_); }

  std::span<std::uint8_t> bytes() const { return copy_; }

 private:
  std::size_t page_, usable_;
  std::uint8_t* pages_;
  std::span<std::uint8_t> copy_;
};

}  // namespace halfscalar::test
