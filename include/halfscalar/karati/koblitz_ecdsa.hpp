// ECDSA on a Koblitz curve, one signature at a time (FIPS 186-4, with the key checks of SEC 1, 3.2.2.1).
// It is the baseline of Karati's methods there, and is plain rather than fast.
#pragma once

#include <halfscalar/core/verdict.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/integer/convert.hpp>
#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/karati/equation.hpp>
#include <halfscalar/karati/koblitz_form.hpp>

namespace HALFSCALAR_DETAIL::karati {

template <class Curve, Hash TheHash>
struct KoblitzSignatures {
  using Coordinates = typename Curve::Field;
  using Form = KoblitzForm<Coordinates>;
  using Int = typename Coordinates::Element;
  using Read = Equation<Curve::order.limbs.size(), Coordinates::size.limbs.size()>;

  static constexpr Form form{{Int{{Curve::a}}}};
  static constexpr PointOn<Form> base{{Curve::base_x}, {Curve::base_y}};
  static constexpr auto order = Curve::order;
  static constexpr bool signs_r = false;
  static constexpr size_t coordinate_size = (bit_length(Coordinates::size) + 6) / 8,
                          scalar_size = (bit_length(order) + 7) / 8;

  static Reason read_key(PointOn<Form>& key, Bytes bytes) noexcept {
    const bool compressed = bytes.size() == 1 + coordinate_size;
    if (!compressed && bytes.size() != 1 + 2 * coordinate_size) return Reason::key_size;
    const u8 tag = bytes.data()[0];
    const Int x = from_big_endian<coordinate_size>(bytes.data() + 1);
    const Int y = compressed ? Int{} : from_big_endian<coordinate_size>(bytes.data() + 1 + coordinate_size);
    if ((compressed ? tag / 2 != 1 : tag != 4) || max_of(x, y) >= Coordinates::size)
      return Reason::key_encoding;
    const auto point = compressed ? lift_with_sign(form, {x}, tag == 3) : PointOn<Form>{{x}, {y}};
    if (!point || !is_root(form.relation(point->known), point->unknown)) return Reason::key_encoding;
    key = *point;
    return form.in_subgroup(key) ? Reason::valid : Reason::key_order;
  }

  static Reason read(Read& equation, Bytes message, Bytes signature) noexcept {
    const size_t half = signature.size() / 2;
    // NOLINTNEXTLINE(misc-redundant-expression): the two sizes are equal on some curves only.
    if (signature.size() % 2 != 0 || (half != scalar_size && half != coordinate_size))
      return Reason::signature_size;
    const auto integer = [half](const u8* bytes) {
      return half == scalar_size ? from_big_endian<scalar_size>(bytes)
                                 : from_big_endian<coordinate_size>(bytes);
    };
    const Int r = integer(signature.data()), s = integer(signature.data() + half);
    if (is_zero(r) || r >= order) return Reason::r_out_of_range;
    if (is_zero(s) || s >= order) return Reason::s_out_of_range;
    u8 digest[TheHash::digest_size];
    TheHash hash{};
    hash.update(message);
    hash.finish(digest);
    constexpr int excess = max_of(0, 8 * static_cast<int>(sizeof digest) - bit_length(order));
    const auto z = from_big_endian<sizeof digest>(digest) >> excess;
    const auto over_s = inverse_or_zero<order>(s);
    equation = {Residues<order>::multiply(z, over_s), Residues<order>::multiply(r, over_s), r, 0};
    return Reason::valid;
  }

  static std::optional<PointOn<Form>> read_key(Bytes bytes) noexcept {
    PointOn<Form> key{};
    return value_if(read_key(key, bytes) == Reason::valid, key);
  }

  static std::optional<Read> read(Bytes /*key*/, Bytes message, Bytes signature) noexcept {
    Read equation{};
    return value_if(read(equation, message, signature) == Reason::valid, equation);
  }
};

}  // namespace HALFSCALAR_DETAIL::karati

namespace HALFSCALAR_PUBLIC {

/// A key is in SEC 1's compressed or uncompressed form. A signature is r and then s, big-endian, each in the
/// fewest bytes that hold the order; or that hold a coordinate, as in NIST's vectors.
template <class Curve, Hash TheHash>
struct KoblitzEcdsa {
  static Verdict verify(Bytes key, Bytes message, Bytes signature) noexcept {
    using S = detail::karati::KoblitzSignatures<Curve, TheHash>;
    detail::karati::PointOn<typename S::Form> point{};
    typename S::Read equation{};
    Reason reason = S::read_key(point, key);
    if (reason == Reason::valid) reason = S::read(equation, message, signature);
    if (reason == Reason::valid && !detail::karati::confirmed_hint<S>(equation, point))
      reason = Reason::mismatch;
    return Verdict{reason};
  }
};

}  // namespace HALFSCALAR_PUBLIC

template <class Curve, class TheHash>
struct halfscalar::detail::karati::Signatures<halfscalar::KoblitzEcdsa<Curve, TheHash>>
    : KoblitzSignatures<Curve, TheHash> {};
