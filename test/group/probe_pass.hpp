// GroupIo for one back end: see support/each_pass.hpp.

namespace HALFSCALAR_KERNELS {

template <class Curve>
class GroupRunner {
  using W = BulkGroup<Curve>;
  using Serial = SerialGroup<Curve>;
  using Io = test::GroupIo;

 public:
  static void run(Io& io) {
    [[maybe_unused]] const Scope scope;
    AffineRow<Curve> p_rows[W::lanes], q_rows[W::lanes];
    const AffineRow<Curve>*p_of[W::lanes], *q_of[W::lanes];
    Compressed<Curve> compressed[W::lanes];
    const Compressed<Curve>* compressed_of[W::lanes];
    for (size_t j = 0; j < W::lanes; ++j) {
      p_rows[j] = affine_row(test::narrowed<Curve>(io.p[j])), p_of[j] = &p_rows[j];
      q_rows[j] = affine_row(test::narrowed<Curve>(io.q[j])), q_of[j] = &q_rows[j];
      compressed[j] = compress(test::narrowed<Curve>(io.p[j])), compressed_of[j] = &compressed[j];
    }
    const typename W::Point p = point_from_rows<W>(p_of), q = point_from_rows<W>(q_of);
    io.lanes = W::lanes, io.serial_lanes = Serial::by_coordinates ? Serial::lanes : 0;
    laws<W>(io.wide, p, q, io.negative);
    if constexpr (Serial::by_coordinates) {
      laws<Serial>(io.serial, Serial::template from_lanes<0, 1>(p), Serial::template from_lanes<0, 1>(q),
                   io.negative);
    }

    typename W::Point sum = p;
    add_rows<W>(sum, q_of, io.negative & first_lanes(W::lanes));
    if constexpr (W::C::edwards) {
      typename W::Point both[2] = {p, sum};
      io.torsion = lanes_with_torsion<W>(both);
    }
    Normalizer<Curve> normalizer;
    normalizer.push({p_rows, 1, W::lanes}, p);
    normalizer.push({q_rows, 1, W::lanes}, sum);
    normalizer.pop({q_rows, 1, W::lanes});
    normalizer.pop({p_rows, 1, W::lanes});
    write<W>(io.normalized, point_from_rows<W>(q_of));
    io.total = test::widened(to_affine<Curve>(sum_lanes<Curve>(point_from_rows<W>(p_of))));

    Decompressed<Curve, 1> decompressed;
    decompress(decompressed, compressed_of);
    write<W>(io.decompressed, decompressed.point[0]);
    io.on_curve = decompressed.on_curve[0];
  }

 private:
  template <class G>
  HALFSCALAR_NOINLINE static void write(Io::Lanes& out, const typename G::Point& p) {
    for (size_t j = 0; j < G::lanes; ++j) {
      if constexpr (std::is_same_v<G, W>) {
        out.point[j] = test::widened(to_affine<Curve>(serial_point<Curve>(p, j)));
      } else if constexpr (G::lanes == 1) {
        out.point[j] = test::widened(to_affine<Curve>(p));
      } else {
        out.point[j] = test::widened(to_affine<Curve>(j == 0 ? p : swapped_fours(p)));
      }
    }
  }

  template <class G>
  static void laws(Io::Laws& out, const typename G::Point& p, const typename G::Point& q, Mask negative) {
    negative &= first_lanes(G::lanes);
    const typename G::Addend addend = G::addend(q);
    typename G::Point r = p;
    add_addend<G>(r, addend, negative);
    write<G>(out.sum, r);
    out.neutral_sums = G::identity_lanes(r);
    out.small_sums = vanishing_lanes<G>(r, true);

    typename G::Row rows[G::lanes];
    typename G::Row* row_of[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) row_of[j] = &rows[j];
    G::store(row_of, addend);
    r = p;
    add_rows<G>(r, static_cast<const typename G::Row* const*>(row_of), negative, Next::doubling);
    write<G>(out.sum_by_row, r);
    double_point<G>(r, 3);
    add_point<G>(r, p);
    write<G>(out.chain, r);

    r = p;
    add_addend<G>(r, G::neutral_addend(), negative);
    write<G>(out.same, r);
    double_point<G>(r, 1);
    write<G>(out.doubled, r);
  }
};

}  // namespace HALFSCALAR_KERNELS
