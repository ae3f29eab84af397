// The bulk property on the shipped curves. They get few inputs, so many of those are large.
#include "fuzz/bulk.hpp"
#include "support/signers.hpp"

namespace halfscalar::trust {
namespace {

/// The last half of a signature is s.
template <const Subject& subject, bool big_endian>
constexpr Source source_of = {
    &subject,
    [](std::size_t number) {
      const test::SignedMessage made =
          test::sign(subject.name, number / Source::messages_each, test::random_bytes(number, number % 150));
      return Sample{made.key, made.message, made.signature};
    },
    [](Random& random) { return forge(subject, random); },
    [](Sample& sample) -> std::uint8_t& {
      return big_endian ? sample.signature.back() : sample.signature[sample.signature.size() / 2];
    }};

bool check(Bytes input) {
  static Stock stocks[] = {Stock(source_of<ed25519, false>), Stock(source_of<ed448, false>),
                           Stock(source_of<bip340, true>)};
  return check_bulk(input, stocks, {.medium = 3, .large = 8});
}

}  // namespace

constinit const Property bulk{"bulk", check, generate_bulk};

}  // namespace halfscalar::trust
