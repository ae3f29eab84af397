// See toolkit_signers.hpp.
#include "toolkit_signers.hpp"

#include <cstdint>
#include <stdexcept>

#include <sodium.h>

#include <curve9767/curve9767.hpp>
#include <sr25519/sr25519.hpp>

namespace halfscalar::bench {
namespace {

using test::Buffer;

template <std::size_t N>
Buffer little_endian(const FixedInt<N>& x) {
  Buffer bytes(8 * N);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(x.limbs[i / 8] >> (i % 8 * 8));
  return bytes;
}

/// A number below the order that depends on all of the seed.
template <class Curve>
FixedInt<4> scalar_from(Bytes seed) {
  std::uint8_t digest[64];
  crypto_hash_sha512(digest, seed.data(), seed.size());
  return PrimeField<Curve::order>::from_integer(from_little_endian<64>(digest));
}

template <class Curve>
void append_response(Buffer& signature, const FixedInt<4>& nonce, const FixedInt<8>& h,
                     const FixedInt<4>& secret) {
  using Scalars = PrimeField<Curve::order>;
  const Buffer s = little_endian(Scalars::add(nonce, Scalars::multiply(Scalars::from_integer(h), secret)));
  signature.insert(signature.end(), s.begin(), s.end());
}

Buffer ristretto_multiple(const FixedInt<4>& k) {
  Buffer point(32);
  if (crypto_scalarmult_ristretto255_base(point.data(), little_endian(k).data()) != 0)
    throw std::runtime_error("a secret is 0");
  return point;
}

/// The inverse of Curve9767's read_key.
Buffer encode(const Point<Weierstrass9767>& point) {
  const auto digit = [&](std::size_t i) { return static_cast<std::uint64_t>(point.x.of[i]); };
  FixedInt<4> bits{{digit(18)}};
  for (std::size_t triple = 6; triple-- > 0;) {
    std::uint64_t low = 0, high = 0;
    for (std::size_t i = 3 * triple + 3; i-- > 3 * triple;)
      low = low << 11 | digit(i) % 2048, high = 5 * high + digit(i) / 2048;
    bits = (bits << 40) + FixedInt<4>{{high << 33 | low}};
  }
  Buffer bytes = little_endian(bits);
  if (Curve9767::Scheme::read_key(bytes.data()).value_or(point).y != point.y) bytes[31] |= 0x40;
  return bytes;
}

}  // namespace

test::SignedMessage sign_sr25519(std::size_t signer, const Buffer& message) {
  const auto secret = scalar_from<Edwards25519>({&signer, sizeof signer}),
             nonce = scalar_from<Edwards25519>(message);
  test::SignedMessage out{ristretto_multiple(secret), message, ristretto_multiple(nonce), {}};
  const Bytes whole = message;
  const auto h = Sr25519::Scheme::challenge(out.key, out.signature, {}, {&whole, 1});
  append_response<Edwards25519>(out.signature, nonce, h.value_or(FixedInt<8>{}), secret);
  out.signature.back() |= 0x80;
  return out;
}

test::SignedMessage sign_curve9767(const Buffer& message) {
  using Curve = Weierstrass9767;
  using P = Points<Curve>;
  const auto nonce = scalar_from<Curve>(message), secret = scalar_from<Curve>(little_endian(nonce));
  test::SignedMessage out{
      encode(P::multiply(P::base, secret)), message, encode(P::multiply(P::base, nonce)), {}};
  Curve9767::Scheme::Hash hash;
  Curve9767::Scheme::write_prefix(hash, out.key, out.signature, curve9767_context);
  hash.update(message);
  std::uint8_t digest[64];
  hash.finish(digest);
  append_response<Curve>(out.signature, nonce, from_little_endian<64>(digest), secret);
  return out;
}

}  // namespace halfscalar::bench
