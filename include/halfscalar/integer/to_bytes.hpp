// FixedInt to bytes.
#pragma once

#include <array>

#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_PUBLIC {

/// x modulo 256^Size, in exactly Size bytes.
template <std::size_t Size, std::size_t N>
[[nodiscard]] constexpr std::array<std::uint8_t, Size> to_little_endian(const FixedInt<N>& x) noexcept {
  std::array<std::uint8_t, Size> bytes{};
  for (std::size_t i = 0; i < detail::min_of(Size, 8 * N); ++i)
    bytes[i] = static_cast<std::uint8_t>(x.limbs[i / 8] >> (i % 8 * 8));
  return bytes;
}

template <std::size_t Size, std::size_t N>
[[nodiscard]] constexpr std::array<std::uint8_t, Size> to_big_endian(const FixedInt<N>& x) noexcept {
  const std::array<std::uint8_t, Size> low_first = to_little_endian<Size>(x);
  std::array<std::uint8_t, Size> bytes{};
  for (std::size_t i = 0; i < Size; ++i) bytes[i] = low_first[Size - 1 - i];
  return bytes;
}

}  // namespace HALFSCALAR_PUBLIC
