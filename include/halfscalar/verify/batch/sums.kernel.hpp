// The sums of a batch: a task's part of the combination of terms.hpp, and the addition of such parts.
// Results are affine points, which is the one form that may leave a kernel.
#ifndef HALFSCALAR_VERIFY_BATCH_SUMS_KERNEL
#define HALFSCALAR_VERIFY_BATCH_SUMS_KERNEL

#include <halfscalar/msm/msm.kernel.hpp>
#include <halfscalar/verify/batch/terms.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve>
HALFSCALAR_NOINLINE Point<Curve> add_up(Scope& /*scope*/, const PartialSum<Curve>* parts,
                                        size_t count) noexcept {
  using Serial = SerialGroup<Curve>;
  auto total = Serial::identity();
  for (size_t i = 0; i < count; ++i) {
    if (parts[i].point.neutral) continue;
    const AffineRow<Curve> row = affine_row(parts[i].point);
    auto part = serial_point<Curve>(point_from_row<BulkGroup<Curve>>(row, parts[i].negative), 0);
    double_point<Serial>(part, parts[i].shift);
    add_point<Serial>(total, part);
  }
  return to_affine<Curve>(total);
}

/// One task's part of the sum of the chunk's first `tasks` runs of terms.
template <class E, MsmMethod Msm, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Point<Curve> sum_share(Scope& scope, const Chunk<E>& chunk, size_t task,
                                           size_t tasks) noexcept {
  Arena arena = chunk.arena(task);
  if (tasks == 1) return multiscalar_sum<Curve, Msm>(chunk.runs[0].terms, chunk.runs[0].count, arena);

  const size_t capacity = Chunk<E>::most_in_piece(chunk.size, chunk.tasks);
  MsmTerm<Curve>* const piece = arena.take<MsmTerm<Curve>>(capacity);
  const Columns<Curve> columns(chunk.runs, tasks, backend.costs.batch.column_gap);
  Point<Curve> total = neutral_point<Curve>;
  for (size_t column = 0; column < Columns<Curve>::count; ++column) {
    const Range stretch = columns.stretch(column, task, tasks);
    const size_t pieces = ceil_div(stretch.size(), capacity);
    for (size_t i = 0; i < pieces; ++i) {
      const Range terms = share_of(stretch, i, pieces, 1);
      columns.copy(piece, column, terms);
      const PartialSum<Curve> parts[2] = {
          {total}, {multiscalar_sum<Curve, Msm>(piece, terms.size(), arena), 64 * static_cast<int>(column)}};
      total = add_up(scope, parts, 2);
    }
  }
  return total;
}

}  // namespace HALFSCALAR_KERNELS

#endif
