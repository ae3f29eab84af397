// s B - h A from the combs of B and A (comb.hpp): a sum of table rows, with a few doublings.
#ifndef HALFSCALAR_MSM_COMB_SUM_KERNEL
#define HALFSCALAR_MSM_COMB_SUM_KERNEL

#include <halfscalar/msm/base_tables.hpp>
#include <halfscalar/msm/build_comb.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Adds each vector of rows one step late, so that it has come from memory by then. Neither table fits the
/// first cache, and a key's may be in none.
template <class G>
class RowSum {
  using Row = AffineRow<typename G::Curve>;

 public:
  /// The sum is to be doubled before the next rows are added.
  HALFSCALAR_INLINE void double_next() noexcept { doubles_ = true; }

  HALFSCALAR_NOINLINE void add(const Row* const (&rows)[G::lanes], Mask negative) noexcept {
    HALFSCALAR_UNROLL
    for (const Row* row : rows) prefetch_object(row);
    if (count_ > 0) add_waiting();
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) waiting_[j] = rows[j];
    negative_ = negative, doubles_ = false, ++count_;
  }

  /// Call it once, after some rows.
  HALFSCALAR_INLINE const typename G::Point& finish() noexcept { return add_waiting(), sum_; }

 private:
  HALFSCALAR_INLINE void add_waiting() noexcept {
    if (count_ == 1) {
      sum_ = point_from_rows<G>(waiting_, negative_);
    } else {
      add_rows<G>(sum_, waiting_, negative_, doubles_ ? Next::doubling : Next::addition);
    }
    if (doubles_) double_point<G>(sum_, 1);
  }

  typename G::Point sum_;
  const Row* waiting_[G::lanes];
  Mask negative_ = 0;
  size_t count_ = 0;
  bool doubles_ = false;
};

/// A product k P in each lane. If `Dealt`, all lanes share one product instead: lane j takes the blocks j,
/// j + lanes and so on.
template <class G, bool Dealt>
class CombTerm {
  using C = typename G::C;
  using Row = AffineRow<typename G::Curve>;
  static constexpr size_t limbs = C::scalar_limbs + 2;
  static constexpr int stride = Dealt ? static_cast<int>(G::lanes) : 1;

 public:
  /// Lane j reads tables[j] and k[j], or if Dealt their first. A comb needs an odd k. So for an even one it
  /// takes k - order if P has that order, and otherwise k + 1, which `add_corrections` makes up for.
  HALFSCALAR_NOINLINE CombTerm(const Row* const* tables, const Comb& comb, const typename C::Scalar* k,
                               bool negative, bool has_prime_order) noexcept
      : comb_(comb) {
    const int block_bits = comb.teeth * comb.passes;
    FixedInt<limbs> signs{};
    for (size_t j = 0; j < G::lanes; ++j) {
      tables_[j] = tables[Dealt ? 0 : j];
      if (Dealt && j > 0) {
        signs = signs >> block_bits;
        negative_ |= lane_if(has_lane(negative_, 0), j);
      } else {
        const bool is_even = !is_odd(k[j]), flips = is_even && has_prime_order;
        const typename C::Scalar either[2] = {k[j], C::order - k[j]};
        signs = resize<limbs>(either[flips ? 1 : 0] >> 1);
        const auto top_bit = static_cast<size_t>(block_bits * comb.blocks - 1);
        signs.limbs[top_bit / 64] |= u64{1} << top_bit % 64;
        negative_ |= lane_if(negative != flips, j);
        excess_ |= lane_if(is_even && !has_prime_order, j);
      }
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < 2 * limbs; ++i) signs_[i][j] = signs.limbs[i / 2] >> i % 2 * 32 & low_mask(32);
    }
  }

  HALFSCALAR_NOINLINE void add_pass(RowSum<G>& sum, int pass) const noexcept {
    const u64 top_tooth = rows_in_block(comb_);
    for (int block = 0; pass < comb_.passes && block < comb_.blocks; block += stride) {
      Vector teeth = {};
      for (int i = comb_.teeth; i-- > 0;) {
        const auto bit = static_cast<size_t>((block * comb_.teeth + i) * comb_.passes + pass);
        teeth = teeth + teeth + (load_lanes<Vector>(signs_[bit / 32]) >> static_cast<int>(bit % 32) & u64{1});
      }
      // With a minus on the top tooth, the sum is the opposite of that with every sign changed.
      const Mask opposite = zero_lanes(teeth & top_tooth);
      u64 places[G::lanes];
      store_lanes(places, subtract_where(opposite, Vector{} + (top_tooth - 1), teeth & (top_tooth - 1)));
      const Row* rows[G::lanes];
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < G::lanes; ++j) {
        const int own = block + (Dealt ? static_cast<int>(j) : 0);
        rows[j] = own < comb_.blocks ? tables_[j] + (1 + static_cast<u64>(own) * top_tooth + places[j])
                                     : &neutral_row<typename G::Curve>;
      }
      sum.add(rows, opposite ^ negative_);
    }
  }

  HALFSCALAR_INLINE void add_corrections(RowSum<G>& sum) const noexcept {
    if (excess_ == 0) return;
    const Row* rows[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      const Row* const either[2] = {&neutral_row<typename G::Curve>, tables_[j]};
      rows[j] = either[has_lane(excess_, j) ? 1 : 0];
    }
    sum.add(rows, negative_ ^ first_lanes(G::lanes));
  }

 private:
  /// Bit j is set where the digit 2^j has a plus, 32 to a word. A dealt lane begins at its first block.
  alignas(G::lanes * sizeof(u64)) u64 signs_[2 * limbs][G::lanes];
  const Row* tables_[G::lanes];
  Comb comb_;
  /// The lanes whose product is subtracted, and those that took k + 1.
  Mask negative_ = 0, excess_ = 0;
};

/// s[j] B - h[j] A in each lane j, where tables[j] is a comb of that lane's A. If `Dealt` there is only one
/// product, and it is the sum of the lanes. Requires: s, h < order.
template <class Curve, bool Dealt>
HALFSCALAR_NOINLINE typename BulkGroup<Curve>::Point comb_products(
    const typename CurveTraits<Curve>::Scalar* s, const typename CurveTraits<Curve>::Scalar* h,
    const AffineRow<Curve>* const* tables, const Comb& comb) noexcept {
  using G = BulkAdder<Curve>;
  const AffineRow<Curve>* base_tables[G::lanes];
  for (auto& table : base_tables) table = BaseComb<Curve>::get();
  const CombTerm<G, Dealt> key(tables, comb, h, true, G::C::cofactor == 1),
      base(base_tables, base_comb<Curve>, s, false, true);
  RowSum<G> sum;
  for (int pass = max_of(comb.passes, base_comb<Curve>.passes); pass-- > 0;) {
    key.add_pass(sum, pass), base.add_pass(sum, pass);
    if (pass > 0) sum.double_next();
  }
  key.add_corrections(sum);
  return from_adder<Curve>(sum.finish());
}

}  // namespace HALFSCALAR_KERNELS

#endif
