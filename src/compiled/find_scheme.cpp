// Finds a scheme among the families of this build, which HALFSCALAR_FAMILIES lists with commas.
#include "any_scheme.hpp"

namespace halfscalar::compiled {
namespace families {

constexpr Finder* built[] = {HALFSCALAR_FAMILIES};

}  // namespace families

const AnyScheme* find_scheme(SchemeName name) noexcept {
  for (families::Finder* const family : families::built) {
    if (const AnyScheme* const scheme = family(name)) return scheme;
  }
  return nullptr;
}

}  // namespace halfscalar::compiled
