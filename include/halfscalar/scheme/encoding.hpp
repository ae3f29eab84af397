// The Encoding concept: how a curve's points travel in keys and signatures.
//
// Everything after reading is keyed by the encoding, not by the scheme, so the schemes that share an
// encoding share their code.
#pragma once

#include <halfscalar/core/verdict.hpp>
#include <halfscalar/group/point.hpp>

namespace halfscalar::detail {

/// The half of a Policy that applies to one of the two points, and the reasons for its refusals.
struct PointPolicy {
  bool noncanonical, small_order, zero_x;
  Reason bad_encoding, bad_order;
};

/// Beside its Curve, an encoding has
///   Compressed: a point that is read but not decoded, as an opaque `coordinate` and one more bit, `odd`;
///   placeholder: a Compressed that decodes, and stands in for a refused one so that lanes need no branch;
///   is_quotient: whether points that differ by one of small order are equal, so all rules are cofactored;
///   read(out, received, policy): every check that needs no square root, of what a scheme's read_key or
///     read_r gave. It returns a Reason, and leaves `out` alone unless that is `valid`.
///
/// It may have names(compressed, point), which is true only if `compressed` decodes to that affine point.
/// Then an honest R need not be decoded where s B - h A is computed in full.
///
/// Decoding in lanes is compiled for each target, so it is a specialisation of Decoder: see
/// scheme/decode.kernel.hpp.
///
/// Law: what a Compressed decodes to depends on `coordinate` and `odd` alone. A batch hashes those, and
/// decodes equal keys once. Any other member must have had its effect on s and h by then.
template <class E>
concept Encoding = requires(typename E::Compressed compressed) {
  typename E::Curve;
  requires std::is_trivially_copyable_v<typename E::Compressed>;
  requires std::has_unique_object_representations_v<decltype(compressed.coordinate)>;
  { compressed.odd } -> std::same_as<bool&>;
  { E::placeholder } -> std::convertible_to<typename E::Compressed>;
  { E::is_quotient } -> std::convertible_to<bool>;
};

/// False for an encoding whose signatures give only a part of R. Its claims cannot be halved or combined.
template <class E>
inline constexpr bool gives_whole_r = true;

/// True for an encoding whose claims are cheaper to complete many at a time.
template <class E>
inline constexpr bool reads_share_work = false;

/// False for an encoding whose signers choose h, and need not take it from a hash.
template <class E>
inline constexpr bool has_hashed_challenge = true;

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// The bytes of a compressed point's coordinate as words, to hash or compare.
template <class Form>
HALFSCALAR_INLINE auto words_of(const Form& compressed) noexcept {
  FixedInt<(sizeof compressed.coordinate + 7) / 8> words{};
  std::memcpy(&words, &compressed.coordinate, sizeof compressed.coordinate);
  return words;
}

template <class Form>
HALFSCALAR_INLINE bool is_same_form(const Form& a, const Form& b) noexcept {
  return words_of(a) == words_of(b) && a.odd == b.odd;
}

}  // namespace HALFSCALAR_DETAIL
