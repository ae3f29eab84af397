// ChordIo and ProductIo for one back end: see support/each_pass.hpp.

namespace HALFSCALAR_KERNELS {

template <class Curve>
class ChainRunner {
  using W = BulkGroup<Curve>;
  using Sum = BulkAdder<Curve>;
  using Serial = SerialGroup<Curve>;
  using C = typename W::C;

 public:
  static void add(test::ChordIo& io) {
    [[maybe_unused]] const Scope scope;
    const Rows p(io.p), q(io.q);
    const Mask negative = io.negative & first_lanes(W::lanes);
    typename Sum::Point sum = point_from_rows<Sum>(p.of);
    for (test::AnyPoint* out : {io.wide.first, io.wide.second}) {
      double_point<Sum>(sum, 1);
      add_rows<Sum>(sum, q.of, negative);
      write(out, from_adder<Curve>(sum));
      if (out == io.wide.first) io.wide.neutral_firsts = Sum::identity_lanes(sum);
    }
    io.wide.lanes = W::lanes, io.serial.lanes = 0;
    if constexpr (Serial::by_coordinates)
      add_by_coordinates(io.serial, p, q, negative & first_lanes(Serial::lanes));
  }

  static void multiply(test::ProductIo& io) {
    [[maybe_unused]] const Scope scope;
    typename C::Scalar s[W::lanes], h[W::lanes];
    for (size_t j = 0; j < W::lanes; ++j)
      s[j] = resize<C::scalar_limbs>(io.s[j]), h[j] = resize<C::scalar_limbs>(io.h[j]);
    write(io.products, lane_products<Curve>(s, h, point_from_rows<W>(Rows(io.key).of)));
    io.lanes = W::lanes;
    if (io.key[0].neutral) return;
    const auto [x, y, z] = single_product<Curve>(s[0], h[0], test::narrowed<Curve>(io.key[0]));
    io.single = test::widened(from_projective<Curve>(x, y, z));
  }

  static std::optional<bool> has_x([[maybe_unused]] const FixedInt<7>& s,
                                   [[maybe_unused]] const FixedInt<7>& h,
                                   [[maybe_unused]] const test::AnyPoint& key,
                                   [[maybe_unused]] const FixedInt<7>& r) {
    if constexpr (can_halve_x<Curve>) {
      [[maybe_unused]] const Scope scope;
      return has_x_by_halves<Curve, LehmerHalver>(resize<C::scalar_limbs>(s), resize<C::scalar_limbs>(h),
                                                  test::narrowed<Curve>(key), resize<C::p.limbs.size()>(r));
    } else {
      return std::nullopt;
    }
  }

 private:
  struct Rows {
    AffineRow<Curve> rows[W::lanes];
    const AffineRow<Curve>* of[W::lanes];

    explicit Rows(const test::AnyPoint* points) {
      for (size_t j = 0; j < W::lanes; ++j)
        rows[j] = affine_row(test::narrowed<Curve>(points[j])), of[j] = &rows[j];
    }
  };

  static void write(test::AnyPoint* out, const typename W::Point& p) {
    const auto x = W::F::canonical(p.x), y = W::F::canonical(p.y), z = W::F::canonical(p.z);
    for (size_t j = 0; j < W::lanes; ++j)
      out[j] = test::widened(from_projective<Curve>(x.integer(j), y.integer(j), z.integer(j)));
  }

  static void add_by_coordinates(test::ChordIo::Sums& sums, const Rows& p, const Rows& q, Mask negative) {
    typename W::Point scaled_q = point_from_rows<W>(q.of);
    add_point<W>(scaled_q, W::identity());  // Now Z is not 1.
    auto sum = Serial::template from_lanes<0, 1>(point_from_rows<W>(p.of));
    for (test::AnyPoint* out : {sums.first, sums.second}) {
      double_point<Serial>(sum, 1);
      add_addend<Serial>(sum, Serial::template from_lanes<0, 1>(scaled_q), negative);
      out[0] = test::widened(to_affine<Curve>(sum));
      if constexpr (Serial::lanes == 2) out[1] = test::widened(to_affine<Curve>(swapped_fours(sum)));
      if (out == sums.first) sums.neutral_firsts = Serial::identity_lanes(sum);
    }
    sums.lanes = Serial::lanes;
  }
};

}  // namespace HALFSCALAR_KERNELS
