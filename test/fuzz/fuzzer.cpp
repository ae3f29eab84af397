// libFuzzer's entry points, for the property that FUZZ_TARGET names.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "fuzz/properties.hpp"

namespace {

namespace trust = halfscalar::trust;

#ifdef SMALL_CURVES  // They have a program of their own, which is optimised further.
const trust::Property* const properties[] = {&trust::small_bulk};
#else
const trust::Property* const properties[] = {&trust::paths, &trust::bulk, &trust::arithmetic, &trust::readers,
                                             &trust::der_reader};
#endif

const trust::Property* chosen = nullptr;

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const auto* property : properties) {
    if (name != nullptr && std::string(name) == property->name) chosen = property;
  }
  if (chosen != nullptr) return 0;
  std::fputs("Set FUZZ_TARGET to one of:\n", stderr);
  for (const auto* property : properties) std::fprintf(stderr, "  %s\n", property->name);
  std::exit(2);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->check({data, size});
  return 0;
}

/// One mutation in four starts afresh from a generated input.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                    unsigned seed) {
  trust::Random random(seed);
  if (random() % 4 != 0) return LLVMFuzzerMutate(data, size, capacity);
  const trust::Buffer input = chosen->generate(random);
  size = std::min(input.size(), capacity);
  std::copy_n(input.begin(), size, data);
  return size;
}
}
