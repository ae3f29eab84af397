// The roots of unity that a square root modulo P needs, where P - 1 = 2^twos * odd.
#pragma once

#include <halfscalar/field/layout.hpp>
#include <halfscalar/field/row.hpp>

namespace HALFSCALAR_DETAIL {

/// With g a root of unity of order 2^twos, an exponent of g is found `width` bits at a time, from bit 1.
template <auto P>
class RootsOfUnity {
  using Modulo = Residues<P>;
  using Int = typename Modulo::Int;
  using T = TableLayout<P>;

 public:
  static constexpr int twos = trailing_zeros(P - Int{{1}});
  static constexpr Int odd = P >> twos;
  static constexpr int width = max_of(1, min_of(7, twos - 1));
  static constexpr size_t digits = size_t{1} << width;
  static constexpr size_t windows = static_cast<size_t>(max_of(1, ceil_div(twos - 1, width)));

  static const RootsOfUnity& get() noexcept {
    static const RootsOfUnity roots;
    return roots;
  }

  /// The j for which x = g^(j * 2^(twos - width)), or 0 if there is none.
  size_t logarithm(const Int& x) const noexcept {
    for (size_t slot = first_slot(x); slots_[slot] != 0; slot = (slot + 1) % slot_count) {
      if (unity_[slots_[slot] - 1] == x) return slots_[slot] - size_t{1};
    }
    return 0;
  }

  /// g^(-digit * 2^(window * width)).
  const Row<T::n>& correction(size_t window, size_t digit) const noexcept {
    return correction_[window][digit];
  }

 private:
  static constexpr size_t slot_count = 1024;
  static size_t first_slot(const Int& x) noexcept {
    return static_cast<size_t>(x.limbs[0] * 0x9e3779b97f4a7c15 >> 54);
  }

  RootsOfUnity() noexcept {
    constexpr u64 search_limit = 1 << 16;  // It ends the search if P is not prime.
    Int non_square{{2}};
    while (non_square.limbs[0] < search_limit && jacobi(non_square, P) != -1) ++non_square.limbs[0];
    Int base = Modulo::power(Modulo::reduce(non_square), odd);  // 1 / g

    const Int inverse_unity = Modulo::power(base, power_of_two<P.limbs.size()>(twos - width));
    unity_[0] = Int{{1}};
    for (size_t j = digits - 1; j > 0; --j)
      unity_[j] = Modulo::multiply(unity_[(j + 1) % digits], inverse_unity);

    for (size_t j = 0; j < digits; ++j) {
      size_t slot = first_slot(unity_[j]);
      while (slots_[slot] != 0) slot = (slot + 1) % slot_count;
      slots_[slot] = static_cast<u8>(j + 1);
    }

    for (auto& window : correction_) {
      Int power{{1}};
      for (Row<T::n>& row : window) {
        const auto limbs = T::represent(power);
        for (size_t i = 0; i < T::n; ++i) row.word[i] = limbs.limb[i];
        power = Modulo::multiply(power, base);
      }
      base = power;
    }
  }

  Int unity_[digits] = {};
  u8 slots_[slot_count] = {};  // A hash table of places in unity_, plus 1.
  Row<T::n> correction_[windows][digits] = {};
};

}  // namespace HALFSCALAR_DETAIL
