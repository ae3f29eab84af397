// FixedInt from literals and from bytes.
#pragma once

#include <halfscalar/core/endian.hpp>
#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

/// The value of a digit in bases up to 16; 16 for anything else.
constexpr u64 digit_value(char c) noexcept {
  if (c >= '0' && c <= '9') return static_cast<u64>(c - '0');
  if (c >= 'a' && c <= 'f') return static_cast<u64>(c - 'a') + 10;
  if (c >= 'A' && c <= 'F') return static_cast<u64>(c - 'A') + 10;
  return 16;
}

/// value = value * base + digit. Returns false if that does not fit.
template <size_t N>
constexpr bool append_digit(FixedInt<N>& value, u64 base, u64 digit) noexcept {
  u64* const limbs = value.limbs.data();
  for (size_t i = 0; i < N; ++i) {
    const Wide product = multiply_wide(limbs[i], base);
    limbs[i] = product.low + digit;
    digit = product.high + (limbs[i] < digit ? 1 : 0);
  }
  return digit == 0;
}

template <size_t N>
struct ParsedLiteral {
  FixedInt<N> value;
  int bits;  // Of the hex digits as written, or of a decimal value.
  bool well_formed;
};

template <char... Characters>
constexpr auto parse_literal() noexcept {
  constexpr char text[] = {Characters..., '\0'};
  constexpr size_t limbs = limbs_for(4 * sizeof...(Characters));
  const bool hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
  const u64 base = hex ? 16 : 10;
  ParsedLiteral<limbs> parsed{{}, 0, hex || text[0] != '0' || text[1] == '\0'};
  for (const char* c = hex ? text + 2 : text; *c != '\0'; ++c) {
    if (*c == '\'') continue;
    if (digit_value(*c) >= base) parsed.well_formed = false;
    append_digit(parsed.value, base, digit_value(*c));
    parsed.bits += 4;
  }
  if (!hex) parsed.bits = bit_length(parsed.value);
  return parsed;
}

template <Endian Order, size_t Size>
HALFSCALAR_INLINE FixedInt<limbs_for(8 * Size)> load_integer(const u8* bytes) noexcept {
  FixedInt<limbs_for(8 * Size)> r{};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < Size / 8; ++i) {
    r.limbs[i] = load_word<Order>(Order == Endian::little ? bytes + 8 * i : bytes + Size - 8 * i - 8);
  }
  for (size_t i = Size / 8 * 8; i < Size; ++i) {
    r.limbs[i / 8] |= u64{bytes[Order == Endian::little ? i : Size - 1 - i]} << (i % 8 * 8);
  }
  return r;
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Reads Size bytes into the fewest limbs that hold them.
template <std::size_t Size>
auto from_little_endian(const std::uint8_t* bytes) noexcept {
  return detail::load_integer<detail::Endian::little, Size>(bytes);
}

template <std::size_t Size>
auto from_big_endian(const std::uint8_t* bytes) noexcept {
  return detail::load_integer<detail::Endian::big, Size>(bytes);
}

}  // namespace HALFSCALAR_PUBLIC

namespace halfscalar::inline literals {

/// A hex or decimal FixedInt, in the fewest limbs that hold it. Leading hex zeros count.
template <char... Characters>
consteval auto operator""_int() noexcept {
  constexpr auto parsed = detail::parse_literal<Characters...>();
  static_assert(parsed.well_formed, "halfscalar: an _int literal must be a hex or decimal integer");
  return detail::resize<detail::limbs_for(parsed.bits)>(parsed.value);
}

}  // namespace halfscalar::inline literals
