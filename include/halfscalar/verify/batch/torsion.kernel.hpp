// The batch test of the cofactorless rules.
//
// Let c be the cofactor and l the order. An equation's error R + h A - s B has the same small-order part as
// its carrier Q = R + (h mod c) A, since B and c A have none. So a cofactorless equation holds just when the
// cofactored one does and l Q = 0. A small chunk tests each Q. A large one tests 128 sums of them.
//
// Let S_j be the sum of the Q whose coefficient z has bit j set. If some Q has a small-order part, then S_j
// has one either with that Q or without it, or both. So each S_j shows one with probability at least 1/2, and
// all 128 miss with probability at most 2^-128. Also sum z Q = S_0 + 2 S_1 + ... + 2^126 S_126 - 2^127 S_127,
// which the cofactored test takes in place of sum z R. The work goes by bytes of z, which tasks can share.
#ifndef HALFSCALAR_VERIFY_BATCH_TORSION_KERNEL
#define HALFSCALAR_VERIFY_BATCH_TORSION_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/group/subgroup.kernel.hpp>
#include <halfscalar/msm/bucket_lists.kernel.hpp>
#include <halfscalar/verify/batch/chunk.hpp>

namespace HALFSCALAR_KERNELS {

/// Lane j has the Q of position range.first + j, or the neutral point if that entry takes no part. Lanes past
/// the range repeat its last.
template <class E, class Curve = typename E::Curve, class G = BulkGroup<Curve>>
HALFSCALAR_NOINLINE typename G::Point carriers(const Chunk<E>& chunk, Range range) noexcept {
  const AffineRow<Curve>*keys[G::lanes], *rs[G::lanes], *rows[G::lanes];
  u64 h[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) {
    const size_t position = min_of(range.first + j, range.end - 1);
    const Entry<E>& entry = chunk.visit(position);
    keys[j] = entry.key_row;
    rs[j] = chunk.takes_part(position) ? entry.r_row : &neutral_row<Curve>;
    h[j] = chunk.takes_part(position) ? entry.claim.h.limbs[0] : 0;
  }
  typename G::Point q = G::identity();
  for (int bit = trailing_zeros(G::C::cofactor) - 1; bit >= 0; --bit) {
    for (size_t j = 0; j < G::lanes; ++j) {
      const AffineRow<Curve>* const either[2] = {&neutral_row<Curve>, keys[j]};
      rows[j] = either[h[j] >> bit & 1];
    }
    add_rows<G>(q, rows);
    if (bit > 0) double_point<G>(q, 1);
  }
  add_rows<G>(q, rs);
  return q;
}

/// Sets aside each of these entries whose Q has a small-order part.
template <class E, class G = BulkGroup<typename E::Curve>>
HALFSCALAR_NOINLINE void sift_entries(Scope& /*scope*/, const Chunk<E>& chunk, Range range) noexcept {
  for (; range.first < range.end; range.first += 2 * G::lanes) {
    typename G::Point q[2] = {carriers(chunk, range), carriers(chunk, {range.first + G::lanes, range.end})};
    const Mask failed = lanes_with_torsion<G>(q);
    for (size_t j = 0; j < min_of(2 * G::lanes, range.size()); ++j) {
      if (has_lane(failed, j)) chunk.set_aside(range.first + j);
    }
  }
}

/// Writes each entry's Q to carrier_rows.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void find_carriers(Scope& /*scope*/, const Chunk<E>& chunk, Range range) noexcept {
  using G = BulkGroup<Curve>;
  Normalizer<Curve> normalizer;
  for (size_t first = range.first; first < range.end; first += G::lanes)
    normalizer.push({chunk.carrier_rows + first, 1, range.end - first}, carriers(chunk, {first, range.end}));
  for (size_t vector = ceil_div(range.size(), G::lanes); vector-- > 0;) {
    const size_t first = range.first + vector * G::lanes;
    normalizer.pop({chunk.carrier_rows + first, 1, range.end - first});
  }
}

/// Lane j is the point in first[j * stride].
template <class G>
HALFSCALAR_NOINLINE typename G::Point load_points(const typename G::Row* first, size_t stride) noexcept {
  const typename G::Row* rows[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) rows[j] = first + j * stride;
  return G::load_point(rows);
}

template <class G>
HALFSCALAR_INLINE void store_points(typename G::Row* first, size_t stride,
                                    const typename G::Point& point) noexcept {
  typename G::Row* rows[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) rows[j] = first + j * stride;
  Buckets<G>::store(rows, point);
}

/// The S_j of a chunk, in its bit_sums.
template <class E>
class BitSums {
  using Curve = typename E::Curve;
  using G = BulkGroup<Curve>;
  using Row = typename G::Row;
  static_assert(8 % G::lanes == 0, "a byte's sums must fill whole vectors");
  static_assert(sizeof(Row) <= sizeof(LargestRow<Curve>));

 public:
  /// Whether a task's arena holds all that the constructor takes.
  static constexpr bool fits(size_t entries, size_t tasks) noexcept {
    return Arena::cost<Row>(8 * G::lanes) + Buckets<G>::cost(255) + BucketLists<G>::cost(255, entries) <=
           Chunk<E>::scratch_for(MsmMethod::automatic, entries, tasks);
  }

  HALFSCALAR_INLINE BitSums(const Chunk<E>& chunk, Arena arena) noexcept
      : chunk_(chunk),
        sums_(reinterpret_cast<Row*>(chunk.bit_sums)),
        parts_(arena.take<Row>(8 * G::lanes)),
        buckets_(arena, 255),
        lists_(arena, buckets_, chunk.size) {
    constexpr size_t fewest = fewest_for_bit_sums<Curve>;
    static_assert(fits(fewest, 1) && fits(fewest, fewest / fewest_per_task) && fits(most_in_chunk, 1) &&
                  fits(2 * most_in_chunk, most_tasks));
    for (size_t i = 0; i < chunk.size; ++i) lists_.set_point(i, chunk.carrier_rows + i);
    buckets_.set(0, G::identity());
  }

  /// Computes the eight sums of one byte, over the entries that take part.
  ///
  /// Bucket m gets the Q whose byte is m. Buckets 128 to 255 sum to the S_j of bit 7. Adding bucket m + 128
  /// to bucket m then leaves the same problem on bits 0 to 6. A vector holds neighbouring buckets, so the
  /// lowest bits are those of the lane's number, and each S_j first comes as one part in each lane.
  HALFSCALAR_NOINLINE void compute(size_t byte) noexcept {
    for (size_t i = 0; i < chunk_.size; ++i) {
      const auto bucket = static_cast<u8>(chunk_.random[i].limbs[byte / 8] >> (byte % 8 * 8));
      lists_.put(i, chunk_.takes_part(i) ? bucket : 0, false);
    }
    lists_.close_window(0);

    for (size_t half = 128; half >= G::lanes; half /= 2) {
      typename G::Point sum = get(half);
      for (size_t m = 0; m < half; m += G::lanes) {
        const typename G::Addend upper = G::addend(get(half + m));
        typename G::Point lower = get(m);
        if (m > 0) add_addend<G>(sum, upper);
        add_addend<G>(lower, upper);
        store_points<G>(buckets_.row(m, 0), G::lanes, lower);
      }
      store_points<G>(parts(static_cast<size_t>(trailing_zeros(half))), 1, sum);
    }
    for (size_t bit = 0; size_t{1} << bit < G::lanes; ++bit) {
      Mask has_bit = 0;
      for (size_t j = 0; j < G::lanes; ++j) has_bit |= lane_if((j >> bit & 1) != 0, j);
      store_points<G>(parts(bit), 1, G::blend(has_bit, get(0), G::identity()));
    }
    buckets_.set(0, G::identity());

    for (size_t bit = 0; bit < 8; bit += G::lanes) {
      typename G::Point sum = load_points<G>(parts(bit), G::lanes);
      for (size_t j = 1; j < G::lanes; ++j) add_point<G>(sum, load_points<G>(parts(bit) + j, G::lanes));
      store_points<G>(sums_ + 8 * byte + bit, 1, sum);
    }
  }

  /// total = 2^(8 n) total + sum of 2^j S_(8 first + j), over the 8 n bits of these n bytes, with a byte in
  /// each lane. S_127 is subtracted, as the top bit of z is its sign.
  HALFSCALAR_NOINLINE void append(typename SerialGroup<Curve>::Point& total, Range bytes) const noexcept {
    typename G::Point windows = G::identity();
    for (size_t bit = 8; bit-- > 0;) {
      const Row* rows[G::lanes];
      for (size_t j = 0; j < G::lanes; ++j)
        rows[j] = sums_ + 8 * min_of(bytes.first + j, bytes.end - 1) + bit;
      const bool has_sign = bit == 7 && bytes.end == coefficient_bytes;
      double_point<G>(windows, 1);
      add_addend<G>(windows, G::addend(G::load_point(rows)), lane_if(has_sign, bytes.size() - 1));
    }
    append_windows<Curve>(total, windows, bytes.size(), 8);
  }

 private:
  HALFSCALAR_INLINE typename G::Point get(size_t first_bucket) const noexcept {
    return load_points<G>(buckets_.row(first_bucket, 0), G::lanes);
  }
  HALFSCALAR_INLINE Row* parts(size_t bit) const noexcept { return parts_ + bit * G::lanes; }

  const Chunk<E>& chunk_;
  Row *sums_, *parts_;
  Buckets<G> buckets_;
  BucketLists<G> lists_;
};

/// Computes the S_j of these bytes, and returns their part of sum z Q.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Point<Curve> sum_carriers(Scope& /*scope*/, const Chunk<E>& chunk, Range bytes,
                                              Arena arena) noexcept {
  BitSums<E> sums(chunk, arena);
  auto total = SerialGroup<Curve>::identity();
  for (size_t byte = bytes.first; byte < bytes.end; ++byte) sums.compute(byte);
  for (Range done{bytes.end, bytes.end}; done.first > bytes.first;) {
    done = {done.first - min_of(BulkGroup<Curve>::lanes, done.first - bytes.first), done.first};
    sums.append(total, done);
  }
  double_point<SerialGroup<Curve>>(total, 8 * static_cast<int>(bytes.first));
  return to_affine<Curve>(total);
}

/// Whether some S_j of these bytes has a small-order part. With `afresh`, each is first computed again.
template <class E>
HALFSCALAR_NOINLINE bool sums_show_torsion(Scope& /*scope*/, const Chunk<E>& chunk, Range bytes, bool afresh,
                                           Arena arena) noexcept {
  using G = BulkGroup<typename E::Curve>;
  for (size_t byte = bytes.first; afresh && byte < bytes.end; ++byte) BitSums<E>(chunk, arena).compute(byte);
  const auto* const rows = reinterpret_cast<const typename G::Row*>(chunk.bit_sums);
  for (size_t bit = 8 * bytes.first, last = 8 * bytes.end - G::lanes; bit <= last; bit += 2 * G::lanes) {
    typename G::Point sums[2] = {load_points<G>(rows + bit, 1),
                                 load_points<G>(rows + min_of(bit + G::lanes, last), 1)};
    if (lanes_with_torsion<G>(sums) != 0) return true;
  }
  return false;
}

/// Sets aside each of these groups of entries whose carriers add up to a point with a small-order part.
/// Errors within a group may cancel, so this proves nothing of the rest. Requires: whole vectors of groups.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void sift_groups(Scope& /*scope*/, const Chunk<E>& chunk, Grouping grouping,
                                     Range groups) noexcept {
  using G = BulkGroup<Curve>;
  const size_t members = ceil_div(chunk.size, sifted_groups);
  const auto position_of = [&](size_t group, size_t member) {
    return grouping == Grouping::strided ? member * sifted_groups + group : group * members + member;
  };
  for (size_t first = groups.first; first < groups.end; first += G::lanes) {
    typename G::Point sum = G::identity();
    for (size_t member = 0; member < members; ++member) {
      const AffineRow<Curve>* rows[G::lanes];
      for (size_t j = 0; j < G::lanes; ++j) {
        const size_t position = position_of(first + j, member);
        const bool counts = position < chunk.size && chunk.takes_part(position);
        rows[j] = counts ? chunk.carrier_rows + position : &neutral_row<Curve>;
      }
      add_rows<G>(sum, rows);
    }
    typename G::Point twice[2] = {sum, sum};
    const Mask failed = lanes_with_torsion<G>(twice);
    for (size_t j = 0; j < G::lanes; ++j) {
      for (size_t member = 0; has_lane(failed, j) && member < members; ++member) {
        if (position_of(first + j, member) < chunk.size) chunk.set_aside(position_of(first + j, member));
      }
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
