// Lets the C interface link in a build that leaves out the family secp256k1. It asks find_scheme before it
// calls any of that family's functions, and these would verify nothing.
#include "any_scheme.hpp"

namespace halfscalar::compiled {

Verdict recover(const DigestAndSignature&, std::uint8_t*, const Options&) noexcept { return {}; }

Verdict recover_each(const ListOf<DigestAndSignature>&, std::uint8_t*, const detail::Output&,
                     const Options&) noexcept {
  return {};
}

Verdict check_tweak_options(const Options&) noexcept { return {}; }
Verdict verify_tweak(const detail::TweakItem&, const Options&) noexcept { return {}; }
Verdict verify_tweaks(const detail::TweakList&, const detail::Output&, const Options&) noexcept { return {}; }

}  // namespace halfscalar::compiled
