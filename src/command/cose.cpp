// The labels and numbers are from RFC 9052 (section 7), 9053, 8812 and 9864, and CBOR is RFC 8949.
#include "cose.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace command {
namespace {

using halfscalar::FileError;
using halfscalar::KeyKind;
using halfscalar::detail::KeyRecord;
using halfscalar::detail::keyfile::refuse;

/// The items that a key is made of. An array holds no array.
struct CborItem {
  enum Type : std::uint8_t { natural, negative, bytes, text, array, map, tag, simple };

  Type type = simple;
  std::int64_t number = 0;  // An integer's value, a count, or the number of a simple value.
  std::string_view content = {};
  bool lists_verify = false;

  bool is_integer() const { return type == natural || type == negative; }
  bool is(std::int64_t value) const { return is_integer() && number == value; }
};

/// Takes a head of definite length, and a string's content.
std::optional<CborItem> take_head(std::string_view& rest) {
  if (rest.empty()) return {};
  const unsigned first = static_cast<unsigned char>(rest[0]), argument = first % 32;
  const std::size_t extra = argument < 24 ? 0 : std::size_t{1} << (argument - 24);
  if (extra > 4 || rest.size() <= extra) return {};
  CborItem item{static_cast<CborItem::Type>(first / 32), extra == 0 ? argument : 0};
  for (const char c : rest.substr(1, extra)) item.number = 256 * item.number + static_cast<unsigned char>(c);
  rest.remove_prefix(1 + extra);
  if (item.type == CborItem::negative) item.number = -1 - item.number;
  if (item.type == CborItem::bytes || item.type == CborItem::text) {
    if (item.number > std::ssize(rest)) return {};
    item.content = rest.substr(0, static_cast<std::size_t>(item.number));
    rest.remove_prefix(item.content.size());
  }
  return item;
}

std::optional<CborItem> take_value(std::string_view& rest) {
  constexpr int verify_operation = 2;
  std::optional<CborItem> item = take_head(rest);
  if (!item || item->type == CborItem::map || item->type == CborItem::tag) return {};
  for (std::int64_t i = 0; item->type == CborItem::array && i < item->number; ++i) {
    const std::optional<CborItem> element = take_head(rest);
    if (!element || element->type > CborItem::text) return {};
    item->lists_verify = item->lists_verify || element->is(verify_operation);
  }
  return item;
}

struct CoseCurve {
  int number;
  KeyKind kind;
  int algorithm, fully_specified_algorithm;
};

constexpr CoseCurve cose_curves[] = {{1, KeyKind::p256, -7, -9},   {2, KeyKind::p384, -35, -51},
                                     {3, KeyKind::p521, -36, -52}, {6, KeyKind::ed25519, -8, -19},
                                     {7, KeyKind::ed448, -8, -53}, {8, KeyKind::secp256k1, -47, -47}};

enum Label : std::int8_t {
  kty = 1,
  kid = 2,
  alg = 3,
  key_ops = 4,
  crv = -1,
  x_label = -2,
  y_label = -3,
  d_label = -4
};
enum KeyTypeNumber : std::uint8_t { okp = 1, ec2 = 2, rsa = 3, symmetric = 4 };

KeyRecord key_of(std::map<std::int64_t, CborItem>& members) {
  namespace keyfile = halfscalar::detail::keyfile;
  if (members[kty].is(rsa)) return refuse(members.contains(-3) ? FileError::private_key : FileError::rsa);
  if (members[kty].is(symmetric) || members.contains(d_label)) return refuse(FileError::private_key);
  if (members[crv].is(4) || members[crv].is(5))
    return refuse(members[crv].is(4) ? FileError::x25519 : FileError::x448);
  const auto* const curve =
      std::ranges::find_if(cose_curves, [&](const CoseCurve& c) { return members[crv].is(c.number); });
  if (curve == std::end(cose_curves)) return refuse(FileError::other_algorithm);

  const keyfile::Kind& kind = *keyfile::find_kind(curve->kind);
  const CborItem &x = members[x_label], &y = members[y_label];
  if (!members[kty].is(kind.is_ecdsa ? ec2 : okp) || x.type != CborItem::bytes)
    return refuse(FileError::malformed_key);
  // The simple values 20 and 21 are false and true: the low bit of y.
  const bool is_compressed = y.type == CborItem::simple && y.number / 2 == 10;
  const auto form = halfscalar::KeyForm::jwk;
  KeyRecord key = !kind.is_ecdsa  ? keyfile::make_key(kind, form, x.content)
                  : is_compressed ? keyfile::make_key(
                                        kind, form, static_cast<char>(y.number - 18) + std::string(x.content))
                                  : keyfile::make_key(kind, form, x.content, y.content);
  key.names_hash = members.contains(alg);
  if (key.names_hash && !members[alg].is(curve->algorithm) &&
      !members[alg].is(curve->fully_specified_algorithm))
    keyfile::restrict_key(key, "The COSE key's alg is not a signature algorithm for its curve.");
  if (members.contains(key_ops) && !members[key_ops].lists_verify)
    keyfile::restrict_key(key, "The COSE key's key_ops lacks verify.");
  if (const std::string_view id = members[kid].content; id.size() <= sizeof key.id)
    key.id_size = static_cast<std::uint8_t>(id.copy(key.id, id.size()));
  return key;
}

}  // namespace

KeyRecord read_cose_key(std::string_view bytes) {
  const std::optional<CborItem> head = take_head(bytes);
  if (!head || head->type != CborItem::map) return {};
  std::map<std::int64_t, CborItem> members;
  for (std::int64_t i = 0; i < head->number; ++i) {
    const std::optional<CborItem> label = take_head(bytes), value = take_value(bytes);
    if (!label || !value || !label->is_integer() || !members.emplace(label->number, *value).second) return {};
  }
  // Both labels, and a small type, keep a raw key from passing for a map.
  const bool is_key = bytes.empty() && members.contains(crv) && members[kty].type == CborItem::natural &&
                      members[kty].number <= symmetric;
  return is_key ? key_of(members) : KeyRecord{};
}

}  // namespace command
