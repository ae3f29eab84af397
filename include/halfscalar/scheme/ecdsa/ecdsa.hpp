// The ECDSA scheme (FIPS 186-5, section 6.4.2), and its digests.
#pragma once

#include <halfscalar/scheme/challenge.hpp>
#include <halfscalar/scheme/ecdsa/der.hpp>
#include <halfscalar/scheme/ecdsa/sec1.hpp>
#include <halfscalar/scheme/encoding_of.hpp>
#include <halfscalar/scheme/reader.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar {

enum class EcdsaForm : std::uint8_t {
  /// r and then s, big-endian, each in the fewest bytes that hold the order.
  fixed,
  /// The ASN.1 sequence of r and s, in strict DER.
  der,
  /// As `fixed`, and then a byte v. Its bit 0 is that of y(R), and its bit 1 says that x(R) = r + order.
  recoverable,
  /// DER as loosely as Bitcoin Core reads it. One signature then has many spellings.
  lax_der,
};

/// In place of a hash: the message is the digest.
/// Beware: anyone can make a signature that is valid for some digest, so pass only one that you computed.
struct Prehashed {};

namespace detail {

template <class Curve>
inline constexpr size_t scalar_size = static_cast<size_t>(CurveTraits<Curve>::order_bits + 7) / 8;

inline constexpr size_t shortest_digest = 20;

/// The first bytes of a digest. No curve's order has more, and the rest do not count.
class DigestHead {
 public:
  static constexpr size_t capacity = 66;

  HALFSCALAR_TAGGED DigestHead() noexcept : size_(0) {}
  HALFSCALAR_TAGGED Bytes bytes() const noexcept { return {bytes_, size_}; }

  HALFSCALAR_TAGGED void update(Bytes piece) noexcept {
    const size_t taken = min_of(piece.size(), capacity - size_);
    copy_bytes(bytes_ + size_, piece.data(), taken);
    size_ += taken;
  }

 private:
  u8 bytes_[capacity];
  size_t size_;
};

/// What a message is fed to. head_of then finishes it.
template <class H>
using Digester = std::conditional_t<std::same_as<H, Prehashed>, DigestHead, H>;

HALFSCALAR_TAGGED inline DigestHead head_of(const DigestHead& head) noexcept { return head; }

template <halfscalar::Hash H>
HALFSCALAR_TAGGED DigestHead head_of(H& hash) noexcept {
  u8 digest[H::digest_size];
  hash.finish(digest);
  DigestHead head;
  head.update(digest);
  return head;
}

/// The mark by which ECDSA is known.
struct EcdsaBase {};

template <class S>
concept EcdsaScheme = std::derived_from<S, EcdsaBase>;

}  // namespace detail

/// A scheme for Verifier, on any Weierstrass curve of prime order.
template <class TheCurve, class TheHash, EcdsaForm Form = EcdsaForm::fixed>
struct Ecdsa : detail::EcdsaBase {
  using Curve = TheCurve;
  using Hash = TheHash;
  static constexpr EcdsaForm form = Form;
  static_assert(!detail::CurveTraits<Curve>::edwards, "halfscalar: Ecdsa needs a ShortWeierstrass curve");
  static_assert(halfscalar::Hash<Hash> || std::same_as<Hash, Prehashed>,
                "halfscalar: the second argument of Ecdsa must be a Hash, or Prehashed");
  static_assert(
      !requires { requires Hash::digest_size < detail::shortest_digest; },
      "halfscalar: Ecdsa needs a hash of 20 bytes or more");

  /// Of an uncompressed key, and of the longest signature but for loose DER, which has no longest.
  static constexpr std::size_t key_size = 1 + 2 * detail::coordinate_size<Curve>;
  static constexpr std::size_t signature_size =
      Form == EcdsaForm::der || Form == EcdsaForm::lax_der
          ? detail::longest_der_signature(detail::CurveTraits<Curve>::order_bits)
          : 2 * detail::scalar_size<Curve> + (Form == EcdsaForm::recoverable ? 1 : 0);

  /// What each rule set accepts, or nothing if it does not apply to ECDSA. A non-canonical key is one in the
  /// hybrid form, with the prefix 06 or 07. If (r, s) is valid then so is (r, order - s), with -R for R;
  /// libsecp256k1 takes only the lower s.
  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    if (rules == Rules::standard) return Policy{.high_s = true};
    if (rules == Rules::openssl) return Policy{.noncanonical_key = true, .high_s = true};
    if (rules == Rules::libsecp256k1) return Policy{.noncanonical_key = true};
    return std::nullopt;
  }
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// Of the first scalar_size bytes, or of all if there are fewer.
template <class Curve>
HALFSCALAR_INLINE typename CurveTraits<Curve>::Scalar scalar_of_digits(Bytes big_endian) noexcept {
  constexpr size_t size = scalar_size<Curve>;
  if (big_endian.size() >= size) return from_big_endian<size>(big_endian.data());
  u8 padded[size] = {};
  copy_bytes(padded + size - big_endian.size(), big_endian.data(), big_endian.size());
  return from_big_endian<size>(padded);
}

/// z: the digest's leftmost bits, at most as many as the order has, modulo the order.
template <class Curve>
HALFSCALAR_NOINLINE typename CurveTraits<Curve>::Scalar scalar_of_digest(Bytes digest) noexcept {
  using C = CurveTraits<Curve>;
  constexpr size_t size = scalar_size<Curve>;
  static_assert(size <= DigestHead::capacity);
  constexpr int excess = 8 * static_cast<int>(size) - C::order_bits;
  auto z = scalar_of_digits<Curve>(digest);
  if (excess > 0 && digest.size() >= size) z = z >> excess;
  return z < C::order ? z : z - C::order;
}

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::detail {

template <EcdsaScheme S>
struct CheckedScheme<S> {
  using Type = S;
};

template <EcdsaScheme S>
struct SchemeEncoding<S> {
  using Type = Sec1Encoding<typename S::Curve, S::form == EcdsaForm::recoverable>;
};

template <class Curve, class H, EcdsaForm Form>
struct KeyScheme<Ecdsa<Curve, H, Form>> {
  using Type = Ecdsa<Curve, Prehashed>;
};

/// Gives z, which waits in the claim's h until Reader::complete: see UndividedClaim.
template <EcdsaScheme S>
class Challenge<S> {
 public:
  HALFSCALAR_TAGGED Challenge() noexcept : hash_{} {}
  HALFSCALAR_TAGGED void begin(Bytes /*key*/, Bytes /*signature*/, Bytes /*context*/) noexcept {}
  HALFSCALAR_TAGGED void update(Bytes piece) noexcept { hash_.update(piece); }
  HALFSCALAR_TAGGED auto finish() noexcept {
    return scalar_of_digest<typename S::Curve>(head_of(hash_).bytes());
  }

  HALFSCALAR_TAGGED static constexpr bool is_digest_size(size_t size) noexcept {
    if constexpr (std::same_as<typename S::Hash, Prehashed>) {
      return size >= shortest_digest;
    } else {
      return size == S::Hash::digest_size;
    }
  }

 private:
  Digester<typename S::Hash> hash_;
};

}  // namespace halfscalar::detail
