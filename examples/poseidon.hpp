// The hash Poseidon (Grassi et al., 2021) of five field elements, with circomlib's parameters.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>

#include <halfscalar/halfscalar.hpp>

namespace example {

/// F is a PrimeField of 254 bits.
template <class F>
class Poseidon {
  using Element = typename F::Element;
  static constexpr std::size_t bits = 254, width = 6, full_rounds = 8, partial_rounds = 60;
  using State = std::array<Element, width>;

 public:
  static Element hash(const Element& a, const Element& b, const Element& c, const Element& d,
                      const Element& e) {
    static const Poseidon constants;
    State state = {Element{}, a, b, c, d, e};
    for (std::size_t round = 0; round < full_rounds + partial_rounds; ++round) {
      const bool full = round < full_rounds / 2 || round >= full_rounds / 2 + partial_rounds;
      State mixed{};
      for (std::size_t j = 0; j < width; ++j) {
        Element x = F::add(state[j], constants.addends_[round][j]);
        if (full || j == 0) x = F::multiply(x, F::square(F::square(x)));
        for (std::size_t i = 0; i < width; ++i)
          mixed[i] = F::add(mixed[i], F::multiply(constants.mix_[i][j], x));
      }
      state = mixed;
    }
    return state[0];
  }

 private:
  /// The constants come from the shift register of the cipher Grain, seeded with the parameters.
  Poseidon() {
    const std::size_t seed[][2] = {
        {1, 2}, {0, 4}, {bits, 12}, {width, 12}, {full_rounds, 10}, {partial_rounds, 10}, {0x3fffffff, 30}};
    for (const auto& [value, size] : seed) grain_ = grain_ << size | std::bitset<80>(value);
    for (int i = 0; i < 160; ++i) next_bit();

    for (State& round : addends_) {
      for (Element& addend : round) {
        addend = next_integer();
        while (addend >= F::size) addend = next_integer();
      }
    }
    std::array<Element, 2 * width> xy{};
    for (Element& x : xy) x = F::from_integer(next_integer());
    for (std::size_t i = 0; i < width; ++i) {
      for (std::size_t j = 0; j < width; ++j) mix_[i][j] = F::inverse(F::add(xy[i], xy[width + j]));
    }
  }

  /// The oldest bit is the highest.
  bool next_bit() {
    bool bit = false;
    for (const std::size_t tap : {0U, 13U, 23U, 38U, 51U, 62U}) bit = bit != grain_[79 - tap];
    (grain_ <<= 1)[0] = bit;
    return bit;
  }

  /// Of each two bits, the second counts if the first is set.
  Element next_integer() {
    Element x{};
    for (std::size_t count = 0; count < bits;) {
      const bool counts = next_bit(), bit = next_bit();
      if (counts) x = x + x + Element{{bit ? 1U : 0U}}, ++count;
    }
    return x;
  }

  std::bitset<80> grain_;
  std::array<State, full_rounds + partial_rounds> addends_{};
  std::array<State, width> mix_{};
};

}  // namespace example
