// The C interface to the readers of key and signature files.
#include <algorithm>

#include <halfscalar/api/key_file.hpp>

#include "arguments.hpp"

namespace halfscalar::capi {
namespace {

static_assert(same(HALFSCALAR_ENCODING_AUTOMATIC, FileEncoding::automatic) &&
              same(HALFSCALAR_ENCODING_RAW, FileEncoding::raw) &&
              same(HALFSCALAR_ENCODING_HEX, FileEncoding::hex) &&
              same(HALFSCALAR_ENCODING_BASE64, FileEncoding::base64) &&
              same(HALFSCALAR_ENCODING_BASE58, FileEncoding::base58));
static_assert(sizeof(halfscalar_file_value::bytes) >= detail::KeyRecord::capacity &&
              sizeof(halfscalar_file_value::id) > detail::KeyRecord::capacity);

/// By the numbers of HALFSCALAR_FORM_ANY and the others.
constexpr KeyForm forms[] = {KeyForm::any,     KeyForm::bare, KeyForm::der, KeyForm::certificate,
                             KeyForm::openssh, KeyForm::jwk,  KeyForm::dns};
static_assert(std::size(forms) == HALFSCALAR_FORM_DNS + 1);

struct Naming {
  KeyKind kind;
  int scheme;
};

constexpr Naming namings[] = {{KeyKind::none, 0},
                              {KeyKind::ed25519, HALFSCALAR_ED25519},
                              {KeyKind::ed448, HALFSCALAR_ED448},
                              {KeyKind::p256, HALFSCALAR_ECDSA_P256},
                              {KeyKind::p384, HALFSCALAR_ECDSA_P384},
                              {KeyKind::p521, HALFSCALAR_ECDSA_P521},
                              {KeyKind::secp256k1, HALFSCALAR_ECDSA_SECP256K1},
                              {KeyKind::bip340, HALFSCALAR_BIP340},
                              {KeyKind::sr25519, HALFSCALAR_SR25519}};

/// Null if there is none.
template <class Member>
const Naming* find_naming(Member Naming::* member, Member value) noexcept {
  const Naming* const found = std::find_if(std::begin(namings), std::end(namings),
                                           [&](const Naming& naming) { return naming.*member == value; });
  return found != std::end(namings) ? found : nullptr;
}

bool is_encoding(int number) noexcept { return number >= 0 && number <= HALFSCALAR_ENCODING_BASE58; }

halfscalar_file_value refusal(int error, const char* message) noexcept {
  halfscalar_file_value value{};
  value.error = error, value.message = message;
  return value;
}

halfscalar_file_value bad_argument() noexcept {
  return refusal(HALFSCALAR_BAD_ARGUMENT, halfscalar_message(HALFSCALAR_BAD_ARGUMENT));
}

template <class Read>
halfscalar_file_value value_of(const Read& read) noexcept {
  halfscalar_file_value value = refusal(static_cast<int>(read.error()), read.message());
  value.scheme = find_naming(&Naming::kind, read.kind())->scheme, value.size = read.size();
  std::copy_n(read.data(), read.size(), value.bytes);
  return value;
}

}  // namespace
}  // namespace halfscalar::capi

using namespace halfscalar;        // NOLINT(google-build-using-namespace)
using namespace halfscalar::capi;  // NOLINT(google-build-using-namespace)

size_t halfscalar_read_keys(const void* file, size_t file_size, const halfscalar_file_options* options,
                            halfscalar_file_value* keys, size_t capacity) {
  size_t count = 0;
  const auto add = [&](const halfscalar_file_value& value) {
    if (keys != nullptr && count < capacity) keys[count] = value;
    return ++count;
  };
  const halfscalar_file_options chosen = options != nullptr ? *options : halfscalar_file_options{};
  const Naming* const bare = find_naming(&Naming::scheme, chosen.bare_scheme);
  if (!is_view(file, file_size) || bare == nullptr || !is_encoding(chosen.encoding) || chosen.form < 0 ||
      chosen.form > HALFSCALAR_FORM_DNS)
    return add(bad_argument());

  const auto visit = [&](const ListedKey& key) {
    halfscalar_file_value value = value_of(key);
    value.id_size = key.id().copy(value.id, sizeof value.id - 1);
    add(value);
  };
  const KeyListing listing = list_keys({file, file_size}, visit,
                                       {.bare_kind = bare->kind,
                                        .encoding = static_cast<FileEncoding>(chosen.encoding),
                                        .certificates = chosen.certificates != 0,
                                        .form = forms[chosen.form]});
  if (listing) return count;
  count = 0;
  return add(refusal(static_cast<int>(listing.error()), listing.message()));
}

int halfscalar_read_signature(int scheme, const void* file, size_t file_size, int encoding,
                              halfscalar_file_value* signature) {
  if (signature == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  const Naming* const naming = find_naming(&Naming::scheme, scheme);
  if (!is_view(file, file_size) || scheme == 0 || naming == nullptr || !is_encoding(encoding)) {
    *signature = bad_argument();
  } else {
    *signature =
        value_of(read_signature({file, file_size}, naming->kind, static_cast<FileEncoding>(encoding)));
  }
  return signature->error;
}
