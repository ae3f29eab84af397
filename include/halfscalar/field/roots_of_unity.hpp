// The roots of unity that Tonelli and Shanks's square root modulo P needs, where P - 1 = 2^twos * odd.
#pragma once

#include <halfscalar/core/once.hpp>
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
  static constexpr int twos = twos_of<P>;
  static constexpr Int odd = P >> twos;
  static constexpr int width = max_of(1, min_of(7, twos - 1));
  static constexpr size_t digits = size_t{1} << width;
  static constexpr size_t windows = static_cast<size_t>(max_of(1, ceil_div(twos - 1, width)));

  static const RootsOfUnity& get() noexcept { return built_once(&build); }

  /// The j for which x = g^(j * 2^(twos - width)), or 0 if there is none.
  size_t logarithm(const Int& x) const noexcept {
    for (size_t slot = first_slot(x); index_.place[slot] != 0; slot = (slot + 1) % slot_count) {
      if (unity_[index_.place[slot] - 1] == x) return index_.place[slot] - size_t{1};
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

  HALFSCALAR_NOINLINE static void build(RootsOfUnity& roots) noexcept {
    constexpr u64 search_limit = 1 << 16;  // It ends the search if P is not prime.
    Int non_square{{2}};
    while (non_square.limbs[0] < search_limit && jacobi(non_square, P) != -1) ++non_square.limbs[0];
    Int base = Modulo::power(Modulo::reduce(non_square), odd);  // 1 / g

    const Int inverse_unity = Modulo::power(base, power_of_two<P.limbs.size()>(twos - width));
    Index index{};
    Int unity{{1}};
    for (size_t step = 0; step < digits; ++step, unity = Modulo::multiply(unity, inverse_unity)) {
      const size_t j = (digits - step) % digits;
      publish(roots.unity_[j], unity);
      size_t slot = first_slot(unity);
      while (index.place[slot] != 0) slot = (slot + 1) % slot_count;
      index.place[slot] = static_cast<u8>(j + 1);
    }
    publish(roots.index_, index);

    for (auto& window : roots.correction_) {
      Int power{{1}};
      for (Row<T::n>& place : window) {
        const auto limbs = T::represent(power);
        Row<T::n> row{};
        for (size_t i = 0; i < T::n; ++i) row.word[i] = limbs.limb[i];
        publish(place, row);
        power = Modulo::multiply(power, base);
      }
      base = power;
    }
  }

  /// A hash table of places in unity_, plus 1.
  struct Index {
    alignas(size_t) u8 place[slot_count];
  };

  Int unity_[digits];
  Index index_;
  Row<T::n> correction_[windows][digits];
};

}  // namespace HALFSCALAR_DETAIL
