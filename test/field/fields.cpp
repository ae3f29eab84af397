// Compiles a field for every limb count of each fold, with many powers of two in p - 1.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include "field/fields.hpp"

#include "support/curves.hpp"

#include "support/each_pass.hpp"

#define HALFSCALAR_KERNEL_LIST "field/probe_pass.hpp"
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::test {
namespace {

using detail::limbs_for, detail::power_of_two;

/// 2^Bits - 2^Middle - C, where a Middle of 0 stands for no term.
template <int Bits, std::uint64_t C, int Middle = 0, std::size_t N = limbs_for(Bits)>
constexpr FixedInt<N> sparse =
    power_of_two<N>(Bits) - (Middle > 0 ? power_of_two<N>(Middle) : FixedInt<N>{}) - FixedInt<N>{{C}};

/// Just below 2^Bits, with no pattern in its limbs.
template <int Bits, std::uint64_t C, std::size_t N = limbs_for(Bits)>
constexpr FixedInt<N> dense =
    sparse<Bits, C> - detail::resize<N>(detail::divide(power_of_two<N + 1>(Bits), 1009_int).quotient);

constexpr auto p256 = sparse<256, 1, 224> + power_of_two<4>(192) + power_of_two<4>(96);
constexpr auto p384 = sparse<384, 1, 128> - power_of_two<6>(96) + power_of_two<6>(32);

// These two, and no dense prime, fold by the digits of p + 1.
static_assert(detail::PrimeDigits<detail::TableLayout<p256>>::friendly &&
              detail::PrimeDigits<detail::TableLayout<p256>>::lowers_quickly);
static_assert(detail::PrimeDigits<detail::TableLayout<p384>>::friendly &&
              !detail::PrimeDigits<detail::TableLayout<Jubjub::p>>::friendly);

template <auto P>
constexpr TestedField field(const char* name, bool montgomery) {
  return {name, montgomery, HALFSCALAR_IN_EACH_PASS(FieldRunner<P>::describe)};
}

constexpr TestedField fields[] = {
    field<sparse<255, 19>>("2^255 - 19", false),
    field<Jubjub::p>("Jubjub", true),
#ifndef __clang_analyzer__  // One prime of each fold does for clang-tidy.
    field<sparse<127, 1>>("2^127 - 1", false),
    field<sparse<256, 0x1000003d1>>("secp256k1", false),
    field<sparse<448, 1, 224>>("Goldilocks", false),
    field<sparse<521, 1>>("2^521 - 1", false),
    field<5_int>("5", true),
    field<dense<521, 1650>>("521 bits", true),
#ifndef HALFSCALAR_NO_INT128  // Only the word's multiplication differs then, so the primes above show it.
    field<sparse<89, 1>>("2^89 - 1", false),
    field<sparse<206, 5>>("2^206 - 5", false),
    field<sparse<251, 9>>("2^251 - 9", false),
    field<sparse<285, 9>>("2^285 - 9", false),
    field<sparse<336, 3>>("2^336 - 3", false),
    field<sparse<414, 17>>("2^414 - 17", false),
    field<sparse<511, 187>>("2^511 - 187", false),
    field<257_int>("257", true),
    field<sparse<64, 0xffffffff>>("2^64 - 2^32 + 1", true),
    field<sparse<224, 0, 96> + FixedInt<4>{{1}}>("P-224", true),
    field<p256>("P-256", true),
    field<p384>("P-384", true),
    // The largest size for a number of limbs leaves the least headroom.
    field<dense<100, 111>>("100 bits", true),
    field<dense<152, 69>>("152 bits", true),
    field<dense<204, 189>>("204 bits", true),
    field<dense<308, 190>>("308 bits", true),
    field<dense<360, 459>>("360 bits", true),
    field<dense<412, 239>>("412 bits", true),
    field<dense<464, 539>>("464 bits", true),
    field<dense<516, 215>>("516 bits", true),
#endif
#endif
};

}  // namespace

std::span<const TestedField> tested_fields() { return fields; }

}  // namespace halfscalar::test
