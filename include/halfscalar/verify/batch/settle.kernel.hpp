// Verifies one by one the entries that a batch has set aside: the suspects after a search, or the whole
// chunk where no combination is possible or worth while.
//
// They come ordered by key, so a key with enough entries gets a table, as a prepared key has. One table is
// held at a time, and so stays in the cache.
#ifndef HALFSCALAR_VERIFY_BATCH_SETTLE_KERNEL
#define HALFSCALAR_VERIFY_BATCH_SETTLE_KERNEL

#include <halfscalar/verify/batch/prices.hpp>
#include <halfscalar/verify/each/each.kernel.hpp>

namespace HALFSCALAR_KERNELS {

inline const BatchCosts* batch_costs(Scope& /*scope*/) noexcept { return &backend.costs.batch; }

/// Records the verdict of the entry at each of these positions, under its index plus `first_index`.
template <class E, SingleMethod Method, class Halver, bool BuildsTables>
HALFSCALAR_NOINLINE void settle(Scope& scope, const Chunk<E>& chunk, const u32* positions, size_t count,
                                size_t first_index, bool cofactored, Tally& tally, Arena arena) noexcept {
  using Row = AffineRow<typename E::Curve>;
  constexpr Comb comb = key_comb<typename E::Curve>(TableKind::repeated);
  Row* const table =
      arena.left() >= Arena::cost<Row>(rows_of(comb)) ? arena.take<Row>(rows_of(comb)) : nullptr;
  const auto wants_table = [](const Entry<E>& entry) { return !entry.has_table() && entry.claim.status; };

  EachChecker<E, Method, Halver> each(scope, tally, cofactored);
  for (size_t first = 0, end = 0; first < count; first = end) {
    size_t uses = 0;
    for (; end < count && chunk.signer[positions[end]] == chunk.signer[positions[first]]; ++end)
      uses += wants_table(chunk.visit(positions[end])) ? 1U : 0U;

    bool has_table = false;
    if constexpr (BuildsTables) {
      if (table != nullptr && pays_for_table(backend.costs.batch, uses)) {
        each.flush();  // Entries in its queues may point to the last table.
        has_table = build_key_table<E>(scope, table, comb, chunk.at(positions[first]).claim.key);
      }
    }
    for (size_t i = first; i < end; ++i) {
      Entry<E>& entry = chunk.at(positions[i]);
      if (has_table && wants_table(entry)) {
        entry.table_kind = TableKind::repeated;
        entry.key_row = table, entry.key_state = PointState::decoded;
      }
      each.push(entry, first_index + chunk.order[positions[i]]);
    }
  }
  each.flush();
}

}  // namespace HALFSCALAR_KERNELS

#endif
