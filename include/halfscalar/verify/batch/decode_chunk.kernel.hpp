// Decodes a chunk's points into rows: every R, and once each key that is not prepared. A square root is one
// long chain of squarings, so several vectors are decoded side by side to keep the multipliers busy.
#ifndef HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL
#define HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>
#include <halfscalar/verify/batch/signers.hpp>

namespace HALFSCALAR_KERNELS {

/// Collects points until there are enough to fill the multipliers.
template <class E>
class DecodeQueue {
  using Curve = typename E::Curve;
  using G = BulkGroup<Curve>;
  static constexpr size_t vectors = G::lanes > 1 && G::F::is_small ? 4 : 2, capacity = vectors * G::lanes;

 public:
  /// By the next flush, the point is in `row`, and `state` says whether it is on the curve.
  HALFSCALAR_INLINE void push(const typename E::Compressed& point, AffineRow<Curve>& row,
                              PointState& state) noexcept {
    points_[size_] = &point, rows_[size_] = &row, states_[size_] = &state;
    if (++size_ == capacity) flush();
  }

  HALFSCALAR_NOINLINE void flush() noexcept {
    if (size_ > 2 * G::lanes) {
      decode_vectors<vectors>();
    } else if (size_ > 0) {
      decode_vectors<2>();
    }
    size_ = 0;
  }

 private:
  template <size_t N>
  HALFSCALAR_INLINE void decode_vectors() noexcept {
    for (size_t i = size_; i < N * G::lanes; ++i) points_[i] = points_[0], rows_[i] = rows_[0];
    Decompressed<Curve, N> decompressed;
    decode<E>(decompressed, points_);
    for (size_t k = 0; k < N; ++k) G::store_affine(rows_ + k * G::lanes, decompressed.point[k]);
    for (size_t i = 0; i < size_; ++i) {
      const bool on_curve = has_lane(decompressed.on_curve[i / G::lanes], i % G::lanes);
      *states_[i] = on_curve ? PointState::decoded : PointState::off_curve;
    }
  }

  const typename E::Compressed* points_[capacity];
  AffineRow<Curve>* rows_[capacity];
  PointState* states_[capacity];
  size_t size_ = 0;
};

/// Sets the verdict that each position would have if its equation held. A valid entry then has both rows.
template <class E>
HALFSCALAR_NOINLINE void decode_positions(Scope& /*scope*/, const Chunk<E>& chunk, Range range) noexcept {
  // All R go first, so that keys fill vectors of their own: ECDSA's may come with y, and then need no root.
  DecodeQueue<E> queue;
  for (size_t position = range.first; position < range.end; ++position) {
    Entry<E>& entry = chunk.visit(position);
    entry.r_row = chunk.r_rows + position;
    queue.push(entry.claim.r, chunk.r_rows[position], entry.r_state);
  }
  // The first entry of a key decodes it for the others, unless it is prepared.
  for (size_t first = range.first; first < range.end; first = run_of_key(chunk, first, range.end).end) {
    Entry<E>& entry = chunk.visit(first);
    if (entry.has_table()) continue;
    entry.key_row = chunk.key_rows + first;
    queue.push(entry.claim.key, chunk.key_rows[first], entry.key_state);
  }
  queue.flush();

  for (size_t position = range.first, first = position; position < range.end; ++position) {
    if (chunk.signer[position] != chunk.signer[first]) first = position;
    Entry<E>& entry = chunk.visit(position);
    if (!entry.has_table())
      entry.key_row = chunk.at(first).key_row, entry.key_state = chunk.at(first).key_state;
    chunk.verdicts[position] = conclude(entry.claim, entry.key_state == PointState::decoded,
                                        entry.r_state == PointState::decoded, true);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
