// The strict reader of ECDSA's DER takes what OpenSSL takes, and gives the same integers. The lax one takes
// those too, and stays within its input.
#include <algorithm>

#include <halfscalar/scheme/ecdsa/der.hpp>
#include <halfscalar/scheme/ecdsa/lax_der.hpp>

#include "ecdsa/oracle.hpp"
#include "fuzz/properties.hpp"

namespace halfscalar::trust {
namespace {

/// `strict` is what the strict reader found, or null.
void check_lax(const Buffer& bytes, const std::pair<Buffer, Buffer>* strict) {
  Bytes r, s;
  const bool taken = detail::split_lax_der_signature(r, s, bytes);
  require(strict == nullptr ||
              (taken && std::ranges::equal(r, strict->first) && std::ranges::equal(s, strict->second)),
          "strict DER means the same to the lax reader");
  if (!taken) return;
  require(bytes.data() < r.begin() && r.end() < s.begin() && s.end() <= bytes.data() + bytes.size(),
          "r and s lie within the input, in that order");
  const Buffer whole(bytes.data(), s.end()), cut(bytes.data(), s.end() - 1);
  require(detail::split_lax_der_signature(r, s, whole) && !detail::split_lax_der_signature(r, s, cut),
          "the lax reader needs all bytes to the end of s, and no others");
}

bool check(Bytes input) {
  // A copy of the exact size, so that a sanitizer sees any read past it. No signature has a longer sequence.
  const Buffer bytes(input.begin(), input.begin() + std::min<std::size_t>(input.size(), 3 + 255));
  Bytes r, s;
  const bool taken = detail::split_der_signature(r, s, bytes);
  const auto expected = openssl_der_integers(bytes);
  require(taken == expected.has_value(), "we and OpenSSL take the same DER");
  require(!expected || (std::ranges::equal(r, expected->first) && std::ranges::equal(s, expected->second)),
          "we and OpenSSL read the same integers");
  check_lax(bytes, expected ? &*expected : nullptr);
  return taken;
}

/// Now and then with a length in a form that is too long, indefinite, or off by one.
Buffer element(Random& random, std::uint8_t tag, const Buffer& content) {
  const auto size = static_cast<std::uint8_t>(content.size());
  const Buffer right = size < 128 ? Buffer{tag, size} : Buffer{tag, 0x81, size};
  const Buffer wrong[] = {{tag, 0x81, size},
                          {tag, 0x82, 0, size},
                          {tag, 0x80},
                          {tag, size},
                          {tag, static_cast<std::uint8_t>(size + 1)},
                          {tag, static_cast<std::uint8_t>(size - 1)}};
  Buffer bytes = random() % 12 != 0 ? right : wrong[random() % std::size(wrong)];
  for (const std::uint8_t byte : content) bytes.push_back(byte);
  return bytes;
}

Buffer integer(Random& random) {
  constexpr std::size_t sizes[] = {0, 1, 1, 2, 32, 33, 48, 61, 62, 66, 128};
  constexpr std::uint8_t edges[] = {0, 0, 1, 1, 0x7f, 0x7f, 0x80, 0xff};
  Buffer digits = random_buffer(random, sizes[random() % std::size(sizes)]);
  for (std::size_t i = 0; i < 2 && i < digits.size(); ++i) digits[i] = edges[random() % std::size(edges)];
  return element(random, 0x02, digits);
}

Buffer generate(Random& random) {
  Buffer body = integer(random);
  for (const std::uint8_t byte : integer(random)) body.push_back(byte);
  if (random() % 16 == 0) body.push_back(0);
  Buffer bytes = element(random, 0x30, body);
  if (random() % 16 == 0) bytes.resize(random() % (bytes.size() + 3));
  if (random() % 16 == 0 && !bytes.empty())
    bytes[random() % std::min<std::size_t>(bytes.size(), 6)] ^= static_cast<std::uint8_t>(1 << random() % 8);
  return bytes;
}

}  // namespace

constinit const Property der_reader{"der", check, generate};

}  // namespace halfscalar::trust
