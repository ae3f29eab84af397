// Prints the prime of PROVE_CURVE, whose header the command line includes.

#include <cstdio>

#include <halfscalar/group/coordinates.hpp>

#ifndef PROVE_CURVE
struct SomeCurve {
  static constexpr int p = 59;
};
#define PROVE_CURVE SomeCurve
#endif

int main() {
  using Coordinates = halfscalar::detail::CoordinatesOf<PROVE_CURVE>;
  static_assert(Coordinates::over_prime, "this curve has a Field of its own, of which nothing can be proved");
  std::printf("0x");
  for (std::size_t i = Coordinates::p.limbs.size(); i > 0; --i)
    std::printf("%016llx", static_cast<unsigned long long>(Coordinates::p.limbs[i - 1]));
}
