// The literal "2^255 - 19"_int. It is exact, where (1_int << 255) - 19_int wraps at one limb.
#pragma once

#include <halfscalar/integer/convert.hpp>

namespace halfscalar::detail {

template <size_t Size>
struct FormulaText {
  consteval FormulaText(const char (&text)[Size]) noexcept {
    for (size_t i = 0; i < Size; ++i) characters[i] = text[i];
  }

  char characters[Size] = {};
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Reads terms joined by + and -. A term is a decimal or hex number, or 2^ and a number.
class FormulaReader {
 public:
  static constexpr size_t limbs = 65;  // 2^4096 fits.
  using Int = FixedInt<limbs>;

  struct Result {
    Int value;
    bool well_formed, in_range;
  };

  constexpr explicit FormulaReader(const char* text) noexcept : next_(text) {}

  constexpr Result read() noexcept {
    Int added{}, taken{};
    for (bool minus = false;;) {
      if (add_to(minus ? taken : added, term())) in_range_ = false;
      minus = take('-');
      if (!minus && !take('+')) break;
    }
    if (subtract_from(added, taken)) in_range_ = false;
    return {added, well_formed_ && *next_ == '\0', in_range_};
  }

 private:
  constexpr void skip_spaces() noexcept {
    while (*next_ == ' ') ++next_;
  }

  constexpr bool take(char symbol) noexcept {
    skip_spaces();
    if (*next_ != symbol) return false;
    ++next_;
    return true;
  }

  constexpr Int number() noexcept {
    skip_spaces();
    const u64 base = next_[0] == '0' && (next_[1] == 'x' || next_[1] == 'X') ? 16 : 10;
    if (base == 16) next_ += 2;
    if (digit_value(*next_) >= base) well_formed_ = false;
    Int value{};
    for (; digit_value(*next_) < base; ++next_) {
      if (!append_digit(value, base, digit_value(*next_))) in_range_ = false;
    }
    return value;
  }

  constexpr Int term() noexcept {
    const Int first = number();
    if (!take('^')) return first;
    const Int exponent = number();
    if (first != Int{{2}}) well_formed_ = false;
    if (exponent > Int{{4096}}) in_range_ = false;
    return in_range_ ? power_of_two<limbs>(static_cast<int>(exponent.limbs[0])) : Int{};
  }

  const char* next_;
  bool well_formed_ = true, in_range_ = true;
};

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::inline literals {

/// A sum such as "2^448 - 2^224 - 1"_int, in the fewest limbs that hold it.
template <detail::FormulaText Text>
consteval auto operator""_int() noexcept {
  constexpr auto formula = detail::FormulaReader(Text.characters).read();
  static_assert(formula.well_formed, "halfscalar: a formula is numbers and powers 2^k, joined by + and -");
  static_assert(formula.in_range, "halfscalar: the formula is negative, or has a term above 2^4096");
  return detail::resize<detail::limbs_for(bit_length(formula.value))>(formula.value);
}

}  // namespace halfscalar::inline literals
