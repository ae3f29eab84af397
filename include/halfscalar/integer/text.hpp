// FixedInt to and from decimal and hex text.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include <halfscalar/integer/convert.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t N>
std::string digits_of(FixedInt<N> x, u64 base) {
  std::string low_first;
  do {
    WordDivision division{};
    for (size_t i = N; i-- > 0;) {
      division = divide_wide({x.limbs[i], division.remainder}, base);
      x.limbs[i] = division.quotient;
    }
    low_first += "0123456789abcdef"[division.remainder];
  } while (!is_zero(x));
  return {low_first.rbegin(), low_first.rend()};
}

inline constexpr std::string_view white_space = " \t\r\n";

constexpr std::string_view without_margins(std::string_view text) noexcept {
  const size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(white_space) + 1 - first);
}

template <size_t N>
constexpr std::optional<FixedInt<N>> read_digits(std::string_view text, u64 base,
                                                 std::string_view separators) noexcept {
  FixedInt<N> value{};
  bool any = false;
  for (const char c : text) {
    if (separators.find(c) != std::string_view::npos) continue;
    if (digit_value(c) >= base || !append_digit(value, base, digit_value(c))) return std::nullopt;
    any = true;
  }
  if (!any) return std::nullopt;
  return value;
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

template <std::size_t N>
std::string to_decimal(const FixedInt<N>& x) {
  return detail::digits_of(x, 10);
}

/// Lower case, after 0x, with no leading zeros.
template <std::size_t N>
std::string to_hex(const FixedInt<N>& x) {
  return std::string("0x").append(detail::digits_of(x, 16));
}

template <std::size_t N>
std::string to_decimal(const Signed<N>& x) {
  return std::string(x.negative ? "-" : "").append(to_decimal(x.magnitude));
}

template <std::size_t N>
std::string to_hex(const Signed<N>& x) {
  return std::string(x.negative ? "-" : "").append(to_hex(x.magnitude));
}

/// to_decimal, or to_hex after std::hex.
template <std::size_t N>
std::ostream& operator<<(std::ostream& out, const Signed<N>& x) {
  return out << ((out.flags() & std::ios_base::basefield) == std::ios_base::hex ? to_hex(x) : to_decimal(x));
}

template <std::size_t N>
std::ostream& operator<<(std::ostream& out, const FixedInt<N>& x) {
  return out << Signed<N>{x, false};
}

/// Digits, with any white space around them. Empty for other text, or a number that does not fit.
template <std::size_t Limbs>
[[nodiscard]] constexpr std::optional<FixedInt<Limbs>> from_decimal(std::string_view text) noexcept {
  return detail::read_digits<Limbs>(detail::without_margins(text), 10, {});
}

/// The same for hex in either case, with or without 0x. White space and colons may group the digits.
template <std::size_t Limbs>
[[nodiscard]] constexpr std::optional<FixedInt<Limbs>> from_hex(std::string_view text) noexcept {
  text = detail::without_margins(text);
  if (text.starts_with("0x") || text.starts_with("0X")) text.remove_prefix(2);
  return detail::read_digits<Limbs>(text, 16, " \t\r\n:");
}

}  // namespace HALFSCALAR_PUBLIC
