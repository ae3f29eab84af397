// BIP-340 as a Subject, and Taproot's tweaks, which share its kernels.
#include "trust/bip340.hpp"

#include <bip340/taproot.hpp>

#include "trust/subject_of.hpp"
#include "trust/trial.hpp"

namespace halfscalar::trust {
namespace {

struct TweakCase {
  const char* what;
  Buffer internal_key, tweak, output_key;
  int parity;
  Reason reason;
};

/// B and 2 B have even y. The curve has a point with x = 1, and none with x = 5.
std::vector<TweakCase> tweak_cases() {
  using enum Reason;
  const auto small = [](const char* digits) { return from_hex(std::string(62, '0') + digits); };
  const Buffer zero = small("00"), one = small("01"), five = small("05");
  const Buffer base = from_hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798");
  const Buffer twice = from_hex("c6047f9441ed7d6d3045406e95c07cd85c778e4b8cef3ca7abac09b95c709ee5");
  const Buffer order = from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
  const Buffer minus_one = from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364140");
  const Buffer minus_two = from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd036413f");
  const Buffer p_plus_1 = from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc30");
  return {{"B + B", base, one, twice, 0, valid},
          {"B - 2 B", base, minus_two, base, 1, valid},
          {"no tweak", one, zero, one, 0, valid},
          {"the other parity", base, one, twice, 1, mismatch},
          {"another point", base, one, base, 0, mismatch},
          {"a neutral sum", base, minus_one, base, 0, mismatch},
          {"parity 2", base, one, twice, 2, r_encoding},
          {"t is the order", base, order, base, 0, s_out_of_range},
          {"P off the curve", five, one, twice, 0, key_encoding},
          {"Q off the curve", base, one, five, 0, r_encoding},
          {"P above p", p_plus_1, zero, one, 0, key_encoding},
          {"Q above p", one, zero, p_plus_1, 0, r_encoding},
          {"a long tweak", base, Buffer(33), base, 0, signature_size},
          {"a long Q", base, one, Buffer(33), 0, signature_size}};
}

void require_reason(const TweakCase& tweak, Verdict verdict, Target target) {
  require(verdict.reason() == tweak.reason,
          std::string("tweak on ") + target_name(target) + ", " + tweak.what, verdict);
}

}  // namespace

constinit const Subject bip340 = subject_of<Bip340>("bip340");

void check_tweaks() {
  const std::vector<TweakCase> cases = tweak_cases();
  for (const Target target : supported_targets()) {
    const Options options{.target = target};
    std::vector<Taproot::Tweak> tweaks;
    for (const TweakCase& c : cases) {
      require_reason(c, Taproot::verify_tweak(c.internal_key, c.tweak, c.output_key, c.parity, options),
                     target);
      tweaks.push_back({c.internal_key, c.tweak, c.output_key, c.parity});
    }
    for (std::size_t first = 0; first < test::lanes_of(target); ++first) {
      std::vector<Verdict> out(cases.size() - first);
      static_cast<void>(Taproot::verify_batch({}, std::span(tweaks).subspan(first), out, options));
      for (std::size_t i = 0; i < out.size(); ++i) require_reason(cases[first + i], out[i], target);
    }
  }
}

}  // namespace halfscalar::trust
