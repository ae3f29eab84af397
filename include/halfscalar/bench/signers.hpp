// Makes inputs for benchmarks of the library's own kinds of scheme. It is no way to sign: secret keys and
// nonces advance by a fixed, public step, so that a signature costs two additions of points.
#pragma once

#include <vector>

#include <halfscalar/halfscalar.hpp>
#include <halfscalar/scheme/ecdsa/ecdsa.hpp>
#include <halfscalar/scheme/x_only_schnorr.hpp>

namespace halfscalar {

/// What a benchmark's signer gives for one message.
struct KeyAndSignature {
  std::vector<std::uint8_t> key, signature;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

template <class S>
inline constexpr bool is_eddsa = false;
template <class Curve, class H, class Variant>
inline constexpr bool is_eddsa<EdDsa<Curve, H, Variant>> = true;

template <class S>
inline constexpr bool is_x_only_schnorr = false;
template <class Curve, class H, class Tag>
inline constexpr bool is_x_only_schnorr<XOnlySchnorr<Curve, H, Tag>> = true;

template <class S>
concept HasSteppingSigner =
    is_eddsa<S> || is_x_only_schnorr<S> || (EcdsaScheme<S> && S::form == EcdsaForm::fixed);

/// Each call signs under a new key. The keys of ECDSA are compressed.
template <HasSteppingSigner S>
class SteppingSigner {
  using Curve = typename S::Curve;
  using C = CurveTraits<Curve>;
  using Scalars = PrimeField<C::order>;

  /// point = scalar B.
  struct Multiple {
    typename C::Scalar scalar;
    Point<Curve> point;
  };

 public:
  explicit SteppingSigner(Bytes context) : context_(context) {}

  KeyAndSignature operator()(Bytes message) {
    advance(key_), advance(nonce_);
    if constexpr (EcdsaScheme<S>) {
      return sign_ecdsa(message);
    } else {
      const Multiple key = as_sent(key_), nonce = as_sent(nonce_);
      KeyAndSignature out{encode(key.point), encode(nonce.point)};
      out.signature.resize(S::signature_size);
      const auto s = Scalars::add(nonce.scalar, Scalars::multiply(challenge(out, message), key.scalar));
      constexpr size_t s_size = S::signature_size - S::key_size;
      out.signature.resize(S::key_size);
      append(out.signature, is_eddsa<S> ? to_little_endian<s_size>(s) : to_big_endian<s_size>(s));
      return out;
    }
  }

 private:
  static Multiple multiple(const typename C::Scalar& k) {
    return {k, Points<Curve>::multiply(Points<Curve>::base, k)};
  }

  void advance(Multiple& m) const {
    m = {Scalars::add(m.scalar, step_.scalar), Points<Curve>::add(m.point, step_.point)};
  }

  static void append(std::vector<u8>& out, Bytes bytes) {
    for (const u8 byte : bytes) out.push_back(byte);
  }

  /// A point that is sent as its x stands for the one with even y.
  static Multiple as_sent(const Multiple& m) {
    if (is_eddsa<S> || !is_odd(m.point.y)) return m;
    return {Scalars::negate(m.scalar), Points<Curve>::negate(m.point)};
  }

  static std::vector<u8> encode(const Point<Curve>& point) {
    auto bytes = is_eddsa<S> ? to_little_endian<S::key_size>(point.y) : to_big_endian<S::key_size>(point.x);
    if (is_eddsa<S> && is_odd(point.x)) bytes.back() |= 0x80;
    return {bytes.begin(), bytes.end()};
  }

  typename C::Scalar challenge(const KeyAndSignature& so_far, Bytes message) const {
    Challenge<S> hash;
    hash.begin(so_far.key, so_far.signature, context_);
    hash.update(message);
    return hash.finish();
  }

  /// s = (z + r a) / k, or its opposite if that is lower.
  KeyAndSignature sign_ecdsa(Bytes message) const {
    KeyAndSignature out{{is_odd(key_.point.y) ? u8{3} : u8{2}}, {}};
    append(out.key, to_big_endian<coordinate_size<Curve>>(key_.point.x));
    const auto z = challenge(out, message), r = Scalars::from_integer(nonce_.point.x);
    const auto s = Scalars::multiply(Scalars::add(z, Scalars::multiply(r, key_.scalar)),
                                     Scalars::inverse(nonce_.scalar));
    append(out.signature, to_big_endian<scalar_size<Curve>>(r));
    append(out.signature, to_big_endian<scalar_size<Curve>>(min_of(s, Scalars::negate(s))));
    return out;
  }

  Bytes context_;
  Multiple step_ = multiple(Scalars::from_integer(C::base_x)), key_ = step_,
           nonce_ = multiple(Scalars::from_integer(C::base_y));
};

}  // namespace HALFSCALAR_DETAIL
