// Computes the rows of a comb (comb.hpp), a block in each lane.
#ifndef HALFSCALAR_MSM_BUILD_COMB_KERNEL
#define HALFSCALAR_MSM_BUILD_COMB_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/msm/comb.hpp>

namespace HALFSCALAR_KERNELS {

/// The rows of the blocks from `first_block` on that are reached after `step` steps. Steps follow the Gray
/// code, so each changes the sign of one tooth.
template <class Curve>
HALFSCALAR_INLINE RowRun<Curve> rows_at_step(AffineRow<Curve>* table, const Comb& comb, size_t first_block,
                                             size_t step) noexcept {
  return {table + 1 + first_block * rows_in_block(comb) + (step ^ step >> 1), rows_in_block(comb),
          static_cast<size_t>(comb.blocks) - first_block};
}

/// Calls sink.push(rows, points) for all but row 0. Every lane of `point` is P.
template <class Curve, int MostTeeth, class Sink>
HALFSCALAR_NOINLINE void push_comb(Sink& sink, AffineRow<Curve>* table, const Comb& comb,
                                   const typename BulkGroup<Curve>::Point& point) noexcept {
  using G = BulkGroup<Curve>;
  const auto blocks = static_cast<size_t>(comb.blocks), teeth = static_cast<size_t>(comb.teeth);
  auto power = serial_point<Curve>(point, 0);
  for (size_t first = 0; first < blocks; first += G::lanes) {
    typename G::Point tooth[MostTeeth];
    for (auto& unset : tooth) unset = point;
    for (size_t k = 0; k < min_of(G::lanes, blocks - first) * teeth; ++k) {
      if (first + k > 0) double_point<SerialGroup<Curve>>(power, comb.passes);
      set_lanes<Curve>(tooth[k % teeth], lane_if(true, k / teeth), power);
    }
    typename G::Point sum = tooth[teeth - 1];
    typename G::Addend twice[MostTeeth - 1];
    for (size_t i = 0; i + 1 < teeth; ++i) {
      add_addend<G>(sum, G::addend(tooth[i]), first_lanes(G::lanes));
      double_point<G>(tooth[i], 1);
      twice[i] = G::addend(tooth[i]);
    }
    for (size_t step = 0; step < rows_in_block(comb); ++step) {
      if (step > 0) {
        const int i = trailing_zeros(u64{step});
        add_addend<G>(sum, twice[i], (step >> (i + 1) & 1) != 0 ? first_lanes(G::lanes) : 0);
      }
      sink.push(rows_at_step<Curve>(table, comb, first, step), sum);
    }
  }
}

/// For a key_comb, with one inversion. Every lane of `point` is P.
template <class Curve>
HALFSCALAR_NOINLINE void build_comb(AffineRow<Curve>* table, const Comb& comb,
                                    const typename BulkGroup<Curve>::Point& point) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  Normalizer<Curve> normalizer;
  normalizer.push({table, 0, 1}, point);
  constexpr int teeth =
      max_of(key_comb<Curve>(TableKind::fastest).teeth, key_comb<Curve>(TableKind::repeated).teeth);
  static_assert(key_comb<Curve>(TableKind::compact).teeth <= teeth);
  push_comb<Curve, teeth>(normalizer, table, comb, point);
  for (size_t first = ceil_div(static_cast<size_t>(comb.blocks), lanes) * lanes; first > 0;) {
    first -= lanes;
    for (size_t step = rows_in_block(comb); step-- > 0;)
      normalizer.pop(rows_at_step<Curve>(table, comb, first, step));
  }
  normalizer.pop({table, 0, 1});
}

}  // namespace HALFSCALAR_KERNELS

#endif
