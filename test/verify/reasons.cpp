// Decodes points by the definitions in RFC 8032 and BIP 340, and applies the table of docs/rules.md.
#include "verify/reasons.hpp"

#include <map>
#include <memory>
#include <string>

#include <openssl/bn.h>

#include "support/vectors.hpp"

namespace halfscalar::test {
namespace {

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Number from_text(const std::string& text) {
  BIGNUM* number = nullptr;
  BN_asc2bn(&number, text.c_str());
  return {number, BN_free};
}

/// a x^2 + y^2 = 1 + d x^2 y^2, or y^2 = x^3 + 7.
struct Curve {
  bool edwards;
  std::size_t size;
  Number p, order, a, d;

  Number read(const std::uint8_t* bytes) const {
    return {(edwards ? BN_lebin2bn : BN_bin2bn)(bytes, static_cast<int>(size), nullptr), BN_free};
  }

  /// x y + z (mod p).
  Number multiply_add(const Number& x, const Number& y, const Number& z) const {
    Number result(BN_new(), BN_free);
    BN_mul(result.get(), x.get(), y.get(), scratch());
    BN_mod_add(result.get(), result.get(), z.get(), p.get(), scratch());
    return result;
  }

  bool has_root(const Number& x) const { return BN_kronecker(x.get(), p.get(), scratch()) >= 0; }

  static BN_CTX* scratch() {
    static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
    return context.get();
  }
};

const Curve& curve_of(std::string_view scheme) {
  static const Curve ed25519{true,
                             32,
                             from_text("0x7" + std::string(61, 'f') + "ed"),
                             from_text("0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"),
                             from_text("-1"),
                             from_text("0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3")};
  static const Curve ed448{
      true,
      57,
      from_text("0x" + std::string(55, 'f') + "e" + std::string(56, 'f')),
      from_text("0x3" + std::string(55, 'f') + "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3"),
      from_text("1"),
      from_text("-39081")};
  static const Curve secp256k1{
      false,
      32,
      from_text("0x" + std::string(55, 'f') + "efffffc2f"),
      from_text("0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
      from_text("0"),
      from_text("0")};
  if (scheme == "bip340") return secp256k1;
  return scheme.starts_with("ed448") ? ed448 : ed25519;
}

struct Facts {
  bool on_curve, canonical, zero_x, small_order;
};

Facts examine(const Curve& curve, const std::uint8_t* bytes) {
  const Number zero = from_text("0"), minus_one = from_text("-1"), coordinate = curve.read(bytes);
  const int top = static_cast<int>(8 * curve.size - 1);
  const bool odd = curve.edwards && BN_is_bit_set(coordinate.get(), top) == 1;
  if (odd) BN_clear_bit(coordinate.get(), top);
  const bool reduced = BN_cmp(coordinate.get(), curve.p.get()) < 0;
  const Number square = curve.multiply_add(coordinate, coordinate, zero);
  if (!curve.edwards)
    return {curve.has_root(curve.multiply_add(square, coordinate, from_text("7"))), reduced, false, false};

  // x^2 = u / v. The orders 1 and 2 have x = 0, order 4 has y = 0, and order 8 has y^2 = a x^2.
  const Number minus_a = curve.multiply_add(curve.a, minus_one, zero);
  const Number u = curve.multiply_add(coordinate, coordinate, minus_one);
  const Number v = curve.multiply_add(curve.d, square, minus_a);
  const Number gap = curve.multiply_add(square, v, curve.multiply_add(minus_a, u, zero));
  const bool zero_x = BN_is_zero(u.get()) == 1;
  return {curve.has_root(curve.multiply_add(u, v, zero)), reduced && !(zero_x && odd), zero_x,
          zero_x || BN_is_zero(square.get()) == 1 || BN_is_zero(gap.get()) == 1};
}

Reason point_reason(std::string_view scheme, const std::uint8_t* bytes, Rules rules, bool is_key) {
  static std::map<std::pair<const Curve*, Buffer>, Facts> known;
  const Curve& curve = curve_of(scheme);
  const auto [place, is_new] = known.try_emplace({&curve, Buffer(bytes, bytes + curve.size)});
  if (is_new) place->second = examine(curve, bytes);
  const Facts& facts = place->second;

  const bool openssl_448 = scheme.starts_with("ed448") && rules == Rules::openssl;
  const bool strict = rules == Rules::libsodium || rules == Rules::dalek_strict;
  const bool takes_noncanonical =
      rules == Rules::zip215 ||
      (is_key && !openssl_448 && (rules == Rules::openssl || rules == Rules::dalek_strict));
  if (!facts.on_curve || (!facts.canonical && !takes_noncanonical) || (facts.zero_x && openssl_448))
    return is_key ? Reason::key_encoding : Reason::r_encoding;
  if (facts.small_order && (strict || (is_key && rules == Rules::standard)))
    return is_key ? Reason::key_order : Reason::r_order;
  return Reason::valid;
}

}  // namespace

Reason model_key_reason(std::string_view scheme, Bytes key, Rules rules) {
  if (!scheme_has_rules(scheme, rules)) return Reason::unsupported_rules;
  if (key.size() != curve_of(scheme).size) return Reason::key_size;
  return point_reason(scheme, key.data(), rules, true);
}

Reason model_reason(std::string_view scheme, Bytes key, Bytes signature, Rules rules) {
  const Curve& curve = curve_of(scheme);
  if (const Reason reason = model_key_reason(scheme, key, rules); reason != Reason::valid) return reason;
  if (signature.size() != 2 * curve.size) return Reason::signature_size;
  if (BN_cmp(curve.read(signature.data() + curve.size).get(), curve.order.get()) >= 0)
    return Reason::s_out_of_range;
  return point_reason(scheme, signature.data(), rules, false);
}

}  // namespace halfscalar::test
