// The values and messages of the benchmarks. They are the same in every run, and in every program.
#pragma once

#include <random>
#include <vector>

#include <halfscalar/integer/divide.hpp>

namespace HALFSCALAR_DETAIL {

/// Uniform below M, and so many that no branch predictor can learn them.
template <auto M>
const std::vector<std::remove_const_t<decltype(M)>>& benchmark_values() {
  static const auto all = [] {
    std::mt19937_64 random(1);
    std::vector<std::remove_const_t<decltype(M)>> uniform(8192);
    for (auto& v : uniform) {
      FixedInt<M.limbs.size() + 1> wide{};
      for (u64& limb : wide.limbs) limb = random();
      v = remainder(wide, M);
    }
    return uniform;
  }();
  return all;
}

/// The message of the signature with this number. Its first byte is 0, which some verifiers that we race
/// need.
inline std::vector<u8> benchmark_message(size_t index, size_t size) {
  std::mt19937_64 random(index);
  std::vector<u8> message(size);
  for (size_t i = 1; i < size; ++i) message[i] = static_cast<u8>(random());
  return message;
}

}  // namespace HALFSCALAR_DETAIL
