// Prepares a key: decodes it, and builds the table of its multiples.
#pragma once

#include <halfscalar/target/dispatch.hpp>

namespace HALFSCALAR_DETAIL {

/// A KeyTable's `check`.
template <class E>
Verdict check_with_table(const Claim<E>& claim, const KeyTable<E>& table, bool cofactored,
                         Target target) noexcept {
  using Curve = typename E::Curve;
  return on_target_for_one<Curve>(target, [&](auto& scope) {
    return check_prepared(scope, claim, table.rows, key_comb<Curve>(table_kind_of(table.size)), cofactored);
  });
}

/// Puts the rows in `memory`. If that cannot be allocated there are none, but the status is still found.
template <class E>
KeyTable<E> make_key_table(Allocation& memory, const typename E::Compressed& key, KeySize size,
                           Target target) noexcept {
  using Curve = typename E::Curve;
  const Comb comb = key_comb<Curve>(table_kind_of(size));
  const size_t bytes = Arena::cost<AffineRow<Curve>>(rows_of(comb));
  memory = Allocation(bytes);
  AffineRow<Curve>* const rows =
      memory.data() == nullptr ? nullptr : Arena(memory.data(), bytes).take<AffineRow<Curve>>(rows_of(comb));
  const bool on_curve =
      on_target_for<Curve>(target, [&](auto& scope) { return build_key_table<E>(scope, rows, comb, key); });
  if (on_curve) return {Verdict{Reason::valid}, size, rows, &check_with_table<E>};
  memory = Allocation();
  return {Verdict{Reason::key_encoding}, size, nullptr, nullptr};
}

template <class S>
PreparedKey<S> prepare_key(Bytes key, KeySize size, Target target) noexcept {
  using E = EncodingOf<S>;
  if (size != KeySize::compact) size = KeySize::fastest;
  typename E::Compressed point{};
  KeyTable<E> table{Reader<S>::read_key(point, key, most_lenient_policy), size, nullptr, nullptr};
  Allocation memory;
  if (table.status) table = make_key_table<E>(memory, point, size, target);
  return PreparedKey<S>(key, table, static_cast<Allocation&&>(memory));
}

}  // namespace HALFSCALAR_DETAIL
