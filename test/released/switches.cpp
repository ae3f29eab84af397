// Prints the numbers of the released targets that a build supports.
#include <cstdio>

#include <halfscalar/halfscalar.hpp>

int main() {
  using halfscalar::Target;
  for (const Target target : {Target::portable, Target::mulx, Target::avx512_ifma}) {
    if (halfscalar::is_supported(target)) std::printf("%d", static_cast<int>(target));
  }
}
