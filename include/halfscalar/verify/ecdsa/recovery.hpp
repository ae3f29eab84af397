// Key recovery (SEC 1, section 4.1.6), apart from its point arithmetic.
//
// From s R = z B + r A, the key is A = (-z / r) B - (-s / r) R. That is the product s B - h A of a
// verification, with R in the place of the key.
#pragma once

#include <halfscalar/scheme/ecdsa/reader.hpp>

namespace HALFSCALAR_DETAIL {

template <class Curve>
struct RecoveryEntry {
  Sec1Point<Curve> r;
  /// Of B and of -R.
  typename CurveTraits<Curve>::Scalar s, h;
  Projective<Curve> key;
  Verdict status;
};

/// Leaves the signature's s in h, and z in s, for divide_by_r.
template <class Curve>
void read_recovery(RecoveryEntry<Curve>& entry, Bytes digest, Bytes signature) noexcept {
  using S = Ecdsa<Curve, Prehashed, EcdsaForm::recoverable>;
  entry = {EncodingOf<S>::placeholder, {}, {}, {}, Reader<S>::check_message_size(digest.size())};
  if (entry.status) entry.status = read_ecdsa_signature(entry.r, entry.h, signature, S::form, true);
  if (entry.status) entry.s = scalar_of_digest<Curve>(digest);
}

template <class Curve>
void divide_by_r(RecoveryEntry<Curve>* entries, size_t count) noexcept {
  using C = CurveTraits<Curve>;
  const auto r_at = [&](size_t i) { return entries[i].status ? r_of(entries[i].r) : typename C::Scalar{}; };
  use_inverses<C::order>(count, r_at, [&](size_t i, const typename C::Scalar& over_r) {
    const typename C::Scalar factor = C::order - over_r;
    entries[i].s = C::Scalars::multiply(entries[i].s, factor);
    entries[i].h = C::Scalars::multiply(entries[i].h, factor);
  });
}

/// Gives an entry its verdict, once its key has been computed.
template <class Curve>
void conclude_recovery(RecoveryEntry<Curve>& entry, bool r_on_curve) noexcept {
  entry.status = first_failure(entry.status, unless(r_on_curve, Reason::r_encoding));
  if (entry.status && is_zero(entry.key.z)) entry.status = Verdict{Reason::key_order, Hint::neutral_key};
}

/// Writes each entry's key, uncompressed and end to end, or zeros for one that has failed.
template <class Curve>
void write_keys(u8* keys, const RecoveryEntry<Curve>* entries, size_t count) noexcept {
  using C = CurveTraits<Curve>;
  constexpr size_t key_size = Ecdsa<Curve, Prehashed>::key_size;
  std::memset(keys, 0, count * key_size);
  const auto z_at = [&](size_t i) { return entries[i].status ? entries[i].key.z : typename C::Coordinate{}; };
  use_inverses<C::p>(count, z_at, [&](size_t i, const typename C::Coordinate& over_z) {
    const Projective<Curve>& key = entries[i].key;
    write_sec1_key<Curve>(keys + i * key_size, {Residues<C::p>::multiply(key.x, over_z),
                                                Residues<C::p>::multiply(key.y, over_z), false});
  });
}

}  // namespace HALFSCALAR_DETAIL
