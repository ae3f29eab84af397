// Properties that hold for any bytes. libFuzzer searches them for a failure; the tests try seeded inputs.
#pragma once

#include <random>
#include <stdexcept>

#include "trust/subject.hpp"

namespace halfscalar::trust {

using Random = std::mt19937_64;

struct Property {
  const char* name;
  /// Throws if the property fails. Otherwise returns whether the input was of the good kind, such as a
  /// valid signature, so that a test can tell that it has seen both kinds.
  bool (*check)(Bytes input);
  /// An input that gets past the early refusals, which mutation alone would seldom find.
  Buffer (*generate)(Random& random);
};

extern const Property paths, bulk, arithmetic, readers, der_reader;
/// Only the soak builds this one.
extern const Property small_bulk;

inline void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(std::string("It is false that ") + claim);
}

/// Hands out an input's bytes, and then zeros.
class Tape {
 public:
  explicit Tape(Bytes bytes) : bytes_(bytes) {}

  std::size_t left() const { return bytes_.size() - used_; }
  std::uint8_t byte() { return left() > 0 ? bytes_.data()[used_++] : std::uint8_t{0}; }

  std::size_t two_bytes() {
    const std::size_t low = byte();
    return low + 256 * std::size_t{byte()};
  }

  Buffer take(std::size_t size) {
    Buffer taken(size);
    for (std::uint8_t& next : taken) next = byte();
    return taken;
  }

  template <class Range>
  auto one_of(const Range& choices) {
    return choices[byte() % std::size(choices)];
  }

 private:
  Bytes bytes_;
  std::size_t used_ = 0;
};

inline Buffer random_buffer(Random& random, std::size_t size) {
  Buffer bytes(size);
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
  return bytes;
}

/// A signature whose points may have small or mixed order and a non-canonical encoding, and whose s fits
/// them, or nearly does.
Sample forge(const Subject& subject, Random& random);

}  // namespace halfscalar::trust
