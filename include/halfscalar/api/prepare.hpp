// Prepares a key: decodes it, and builds the table of its multiples.
#pragma once

#include <halfscalar/target/dispatch.hpp>

namespace HALFSCALAR_DETAIL {

/// A KeyTable's `check`.
template <class E, class Table>
Verdict check_with_table(const Claim<E>& claim, const Table& table, bool cofactored, Target target) noexcept {
  using Curve = typename E::Curve;
  return on_target_for<Curve>(route<Curve>(target, Call::verify_prepared), [&](auto& scope) {
    return check_prepared(scope, claim, table.rows, key_comb<Curve>(table_kind_of(table.size)), cofactored);
  });
}

/// The allocation of a prepared key: the number of its owners, and then the rows.
template <class Curve>
constexpr size_t table_bytes(KeySize size) noexcept {
  return sizeof(size_t) + Arena::cost<AffineRow<Curve>>(rows_of(key_comb<Curve>(table_kind_of(size))));
}

/// If the rows cannot be allocated there are none, but the status is still found.
template <class K, class E = EncodingOf<K>>
void add_key_table(KeyState<K>& state, const typename E::Compressed& key, Target target) noexcept {
  using Curve = typename E::Curve;
  const Comb comb = key_comb<Curve>(table_kind_of(state.table.size));
  const size_t bytes = table_bytes<Curve>(state.table.size);
  AffineRow<Curve>* rows = nullptr;
  if (void* const memory = ::operator new(bytes, std::nothrow)) {
    state.owners = ::new (memory) size_t{1};
    rows = Arena(state.owners + 1, bytes - sizeof(size_t)).take<AffineRow<Curve>>(rows_of(comb));
  }
  target = route<Curve>(target, state.table.size == KeySize::compact ? Call::prepare_compact : Call::prepare);
  if (on_target_for<Curve>(target, [&](auto& scope) { return build_key_table<E>(scope, rows, comb, key); })) {
    state.table.rows = rows, state.table.check = &check_with_table<E, KeyTable<E>>;
  } else {
    state.release();
    state.owners = nullptr, state.table.status = Verdict{Reason::key_encoding};
  }
}

template <class K>
PreparedKey<K> prepare_key(Bytes key, KeySize size, Target target) noexcept {
  KeyState<K> state = KeyState<K>::refused(Reason::unsupported_target);
  if (key.size() <= K::key_size) state.key_size = key.size();
  copy_bytes(state.key, key.data(), state.key_size);
  if (size == KeySize::compact) state.table.size = size;
  typename EncodingOf<K>::Compressed point{};
  if (is_supported(target)) state.table.status = Reader<K>::read_key(point, key, most_lenient_policy);
  if (state.table.status) add_key_table(state, point, target);
  return PreparedKey<K>(state);
}

}  // namespace HALFSCALAR_DETAIL
