// Measures the stack that a call takes.
#pragma once

#include <ucontext.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace halfscalar::test {

/// In KiB, rounded up, from how much of a painted stack the call overwrites.
inline int stack_of(const std::function<void()>& call) {
  constexpr std::uint8_t paint = 0xa5;
  static const std::function<void()>* pending = nullptr;
  pending = &call;
  std::vector<std::uint8_t> stack(std::size_t{4} << 20, paint);
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack.ss_sp = stack.data();
  callee.uc_stack.ss_size = stack.size();
  callee.uc_link = &caller;
  makecontext(&callee, [] { (*pending)(); }, 0);
  swapcontext(&caller, &callee);
  std::size_t untouched = 0;
  while (stack[untouched] == paint) ++untouched;
  return static_cast<int>((stack.size() - untouched + 1023) / 1024);
}

}  // namespace halfscalar::test
