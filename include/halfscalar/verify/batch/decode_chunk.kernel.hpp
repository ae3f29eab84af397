// Decodes every R of a chunk, and every distinct key that is not prepared, into rows.
#ifndef HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL
#define HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>
#include <halfscalar/verify/batch/chunk.hpp>

namespace HALFSCALAR_KERNELS {

/// Collects points until there are enough to fill the multipliers.
template <class E>
class DecodeQueue {
  using Curve = typename E::Curve;
  using G = WideGroup<Curve>;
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

/// Afterwards an entry's status is its whole verdict but for the equation, and a valid one has both rows.
template <class E, Combiner How>
HALFSCALAR_NOINLINE void decode_chunk(Chunk<E, How>& chunk) noexcept {
  DecodeQueue<E> queue;
  for (size_t i = 0; i < chunk.size; ++i) {
    Entry<E>& entry = chunk.visit(i);
    entry.r_row = chunk.r_rows + i;
    queue.push(entry.claim.r, chunk.r_rows[i], entry.r_state);
    if (chunk.signer[i] != i || entry.prepared) continue;
    entry.key_row = chunk.key_rows + i;
    queue.push(entry.claim.key, chunk.key_rows[i], entry.key_state);
  }
  queue.flush();
  for (size_t i = 0; i < chunk.size; ++i) {
    Entry<E>& entry = chunk.visit(i);
    const Entry<E>& signer = chunk.entries[chunk.signer[i]];
    if (!entry.prepared) entry.key_row = signer.key_row, entry.key_state = signer.key_state;
    entry.claim.status = conclude(entry.claim, entry.key_state == PointState::decoded,
                                  entry.r_state == PointState::decoded, true);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
