// Decodes every R of a chunk, and every distinct key that is not prepared, into rows.
#ifndef HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL
#define HALFSCALAR_VERIFY_BATCH_DECODE_CHUNK_KERNEL

#include <halfscalar/group/decompress.kernel.hpp>
#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/verify/batch/chunk.hpp>

namespace HALFSCALAR_KERNELS {

/// Collects points until there are enough to fill the multipliers.
template <class Curve>
class DecodeQueue {
  using G = WideGroup<Curve>;
  static constexpr size_t vectors = G::lanes > 1 && G::F::is_small ? 4 : 2, capacity = vectors * G::lanes;

 public:
  /// By the next flush, `result` points to the row, or is null if the point is not on the curve.
  HALFSCALAR_INLINE void push(const Compressed<Curve>& point, AffineRow<Curve>& row,
                              const AffineRow<Curve>*& result) noexcept {
    points_[size_] = &point, rows_[size_] = &row, results_[size_] = &result;
    if (++size_ == capacity) flush();
  }

  HALFSCALAR_NOINLINE void flush() noexcept {
    if (size_ > 2 * G::lanes) {
      decode<vectors>();
    } else if (size_ > 0) {
      decode<2>();
    }
    size_ = 0;
  }

 private:
  template <size_t N>
  HALFSCALAR_INLINE void decode() noexcept {
    for (size_t i = size_; i < N * G::lanes; ++i) points_[i] = points_[0], rows_[i] = rows_[0];
    Decompressed<Curve, N> decompressed;
    decompress(decompressed, points_);
    for (size_t k = 0; k < N; ++k) G::store_affine(rows_ + k * G::lanes, decompressed.point[k]);
    for (size_t i = 0; i < size_; ++i)
      *results_[i] = has_lane(decompressed.on_curve[i / G::lanes], i % G::lanes) ? rows_[i] : nullptr;
  }

  const Compressed<Curve>* points_[capacity];
  AffineRow<Curve>* rows_[capacity];
  const AffineRow<Curve>** results_[capacity];
  size_t size_ = 0;
};

/// Afterwards an entry's fault is its whole verdict but for the equation, and an entry without one has both
/// rows.
template <class Curve, Combiner How>
HALFSCALAR_NOINLINE void decode_chunk(Chunk<Curve, How>& chunk) noexcept {
  DecodeQueue<Curve> queue;
  for (size_t i = 0; i < chunk.size; ++i) {
    Entry<Curve>& entry = chunk.visit(i);
    queue.push(entry.claim.r, chunk.r_rows[i], entry.r_row);
    if (chunk.signer[i] == i && !entry.prepared)
      queue.push(entry.claim.key, chunk.key_rows[i], entry.key_row);
  }
  queue.flush();
  for (size_t i = 0; i < chunk.size; ++i) {
    Entry<Curve>& entry = chunk.visit(i);
    if (!entry.prepared) entry.key_row = chunk.entries[chunk.signer[i]].key_row;
    entry.claim.status = conclude(entry.claim, entry.key_row != nullptr, entry.r_row != nullptr, true);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
