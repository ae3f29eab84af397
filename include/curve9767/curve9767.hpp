// Schnorr signatures on Curve9767 (T. Pornin, ePrint 2020/009). The message is a hash value, and
// Options::context names its hash function by a dotted OID, such as "2.16.840.1.101.3.4.2.8".
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/field/plain/binomial_field.hpp>
#include <halfscalar/group/points.hpp>
#include <halfscalar/target/general_passes.hpp>

namespace halfscalar {

/// y^2 = x^3 - 3x + 2048 z^9 over GF(9767)[z] / (z^19 - 2).
struct Weierstrass9767 {
  using Model = ShortWeierstrass;
  using Field = detail::BinomialField<9767, 19, 2>;
  static constexpr auto order =
      6389436622109970582043832278503799542449455630003248488928817956373993578097_int;
  static constexpr int a = -3, base_x = 0;
  static constexpr auto b = Field::monomial(2048, 9), base_y = Field::monomial(32, 14);
};

namespace detail {

struct Curve9767Scheme {
  using Curve = Weierstrass9767;
  using Hash = Shake256<64>;
  static constexpr size_t key_size = 32, signature_size = 64;
  static constexpr ContextUse context_use = ContextUse::required;

  /// Little-endian. Three coefficients of x take 40 bits: the low 11 of each, and then the rest as three
  /// digits of base 5. The nineteenth takes 14 bits, y's sign takes one, and the last is clear.
  HALFSCALAR_TAGGED static std::optional<Point<Curve>> read_key(const u8* key) noexcept {
    const FixedInt<4> bits = from_little_endian<32>(key);
    u64 digits[19];
    for (size_t triple = 0; triple < 6; ++triple) {
      const u64 word = word_at(bits, 40 * static_cast<int>(triple)), high = word >> 33 & 127;
      const u64 highs[3] = {high % 5, high / 5 % 5, high / 25};
      for (size_t i = 0; i < 3; ++i) digits[3 * triple + i] = highs[i] << 11 | (word >> (11 * i) & 2047);
    }
    digits[18] = word_at(bits, 240) & low_mask(14);

    Curve::Field::Element x{};
    bool well_formed = !bit_at(bits, 255);
    for (size_t i = 0; i < 19; ++i) {
      well_formed = well_formed && digits[i] < 9767;
      x.of[i] = static_cast<std::int16_t>(digits[i]);
    }
    if (!well_formed) return value_if(false, Point<Curve>{});
    std::optional<Point<Curve>> point = Points<Curve>::recover(x);
    if (point && is_negative(point->y) != bit_at(bits, 254)) *point = Points<Curve>::negate(*point);
    return point;
  }
  HALFSCALAR_TAGGED static auto read_r(const u8* signature) noexcept { return read_key(signature); }
  HALFSCALAR_TAGGED static auto read_s(const u8* signature) noexcept {
    return from_little_endian<32>(signature + 32);
  }

  template <class Sink>
  HALFSCALAR_TAGGED static void write_prefix(Sink& sink, Bytes key, Bytes signature, Bytes context) noexcept {
    constexpr char domain[] = "curve9767-sign-e:";
    sink.update(Bytes{domain, sizeof domain - 1});
    sink.update(Bytes{signature.data(), 32});
    sink.update(key);
    sink.update(context);
    sink.update(Bytes{":", 1});
  }
  HALFSCALAR_TAGGED static auto read_challenge(const u8* digest) noexcept {
    return from_little_endian<64>(digest);
  }

  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    if (rules == Rules::standard) return Policy{};
    return std::nullopt;
  }

 private:
  /// Whether the highest coefficient that is not 0 is above 4883.
  HALFSCALAR_TAGGED static bool is_negative(const Curve::Field::Element& y) noexcept {
    size_t degree = 18;
    while (degree > 0 && y.of[degree] == 0) --degree;
    return y.of[degree] > 9767 / 2;
  }
};

}  // namespace detail

using Curve9767 = Verifier<detail::Curve9767Scheme>;

}  // namespace halfscalar
