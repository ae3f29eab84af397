// What brief.cpp needs beyond C's runtime, where Microsoft's C++ runtime is not at hand. Nothing else is
// linked, so a call to one of the compiler's 128-bit helpers, which that runtime lacks, would be noticed.
#include <cstdlib>
#include <new>

#pragma clang diagnostic ignored "-Wreserved-identifier"
// NOLINTBEGIN(*-reserved-identifier, bugprone-std-namespace-modification, readability-identifier-naming)
extern "C" const int _fltused = 0;
const std::nothrow_t std::nothrow{};
// NOLINTEND(*-reserved-identifier, bugprone-std-namespace-modification, readability-identifier-naming)

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
