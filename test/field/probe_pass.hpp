// FieldProbe for one back end: see support/each_pass.hpp.

namespace HALFSCALAR_KERNELS {

template <auto P>
class FieldRunner {
  using F = LaneField<P>;
  using Int = typename F::Int;
  using Stored = typename F::Stored;
  using T = TableLayout<P>;
  using PairRow = Row<2 * T::n>;
  using Op = test::FieldOp;

  static constexpr bool montgomery = F::S::montgomery,
                        packs = !backend.fuses_products && can_pack<typename F::S>();
  static constexpr u64 room = montgomery ? F::S::room : 0;
  static constexpr u64 root_of_room = room > 0 ? u64{1} << (word_length(room) - 1) / 2 : 0;
  static constexpr Bound stored{F::bounds.carried, F::stored_multiple},
      largest_factor{F::bounds.factor, root_of_room}, summand{F::saturated ? 0 : 2 * summand_cap, room},
      uncarried{F::saturated ? 0 : carry_cap, room};
  static constexpr Int constants[5] = {Int{}, Int{{3}}, P - Int{{1}}, P - remainder(Int{{39081}}, P), P >> 1};

 public:
  static void describe(test::FieldProbe& probe) {
    probe = {resize<9>(P), {},     F::lanes,       F::n,    F::S::radix, montgomery,
             packs,        stored, largest_factor, summand, uncarried,   &run};
    for (size_t k = 0; k < 5; ++k) probe.constants[k] = resize<9>(constants[k]);
  }

 private:
  template <Bound B>
  static Element<F, B> read(const test::RawElement& raw) {
    Element<F, B> x;
    for (size_t i = 0; i < F::n; ++i) x.limb[i] = load_lanes<Vector>(raw.limb[i]);
    return x;
  }

  template <Bound... B>
  static void write(test::RawElement* out, const Element<F, B>&... x) {
    (write_limbs(*out++, x.limb, B), ...);
  }

  HALFSCALAR_NOINLINE static void write_limbs(test::RawElement& out, const Vector* limbs, Bound bound) {
    for (size_t i = 0; i < F::n; ++i) store_lanes(out.limb[i], limbs[i]);
    out.bound = bound;
  }

  static void products(test::FieldIo& io) {
    const auto x = read<largest_factor>(io.x), y = read<largest_factor>(io.y);
    typename F::Product quick_product, quick_square;  // multiply<> heeds the schedule only in small fields.
    product_of_limbs<typename F::S, false, Schedule::latency>(quick_product.limb, x.limb, y.limb);
    product_of_limbs<typename F::S, true, Schedule::latency>(quick_square.limb, x.limb, x.limb);
    write(io.results, x * y, square(x), quick_product, quick_square, sum_of_products(x, y, y, y));
  }

  static void formulas(test::FieldIo& io) {
    const auto x = read<summand>(io.x), y = read<summand>(io.y);
    write(io.results, x + y, x - y, negate_where(io.mask, x), choose(io.mask, x, y), x * y, square(x),
          F::stored(x), scaled_by<constants[0]>(x), scaled_by<constants[1]>(x), scaled_by<constants[2]>(x),
          scaled_by<constants[3]>(x), scaled_by<constants[4]>(x));
  }

  static void through_rows(Op op, test::FieldIo& io, Stored& x, Stored& y) {
    PairRow rows[F::lanes];
    PairRow* pointers[F::lanes];
    for (size_t j = 0; j < F::lanes; ++j) {
      pointers[j] = &rows[j];
      std::memcpy(&rows[j], io.rows[j], sizeof(PairRow));
    }
    if (op == Op::to_rows) store_rows<T>(pointers, x, y);
    if (op == Op::from_rows) load_rows<T>(pointers, x, y);
    for (size_t j = 0; j < F::lanes; ++j) std::memcpy(io.rows[j], &rows[j], sizeof(PairRow));
  }

  static void run(Op op, test::FieldIo& io) {
    [[maybe_unused]] const Scope scope;
    if (op == Op::products) return products(io);
    if (op == Op::formulas) return formulas(io);
    if (op == Op::carry) return write(io.results, carried(read<uncarried>(io.x)));

    Stored pair[2] = {read<stored>(io.x), read<stored>(io.y)};
    if (op == Op::canonical) {
      const auto value = F::canonical(pair[0]);
      for (size_t j = 0; j < F::lanes; ++j) io.integers[j] = resize<9>(value.integer(j));
      io.masks[0] = blank_lanes(value), io.masks[1] = value.odd_mask();
      io.mask = may_be_zero(pair[0]);
    } else if (op == Op::from_integers) {
      Int integers[F::lanes];
      const Int* pointers[F::lanes];
      for (size_t j = 0; j < F::lanes; ++j) {
        integers[j] = resize<P.limbs.size()>(io.integers[j]);
        pointers[j] = &integers[j];
      }
      pair[0] = F::from_integers(pointers);
    } else if (op == Op::invert) {
      raise<F, P - Int{{2}}>(pair);
    } else if (op == Op::square_roots) {
      const Stored u[2] = {pair[0], F::mul(pair[0], pair[1])}, v[2] = {pair[1], F::one()};
      square_root_of_ratio<F>(pair, io.masks, u, v);
    } else if (op == Op::packed_squares) {
      if constexpr (packs) square_packed<F>(pair, pair, io.mask);
    } else {
      through_rows(op, io, pair[0], pair[1]);
    }
    write(io.results, pair[0], pair[1]);
  }
};

}  // namespace HALFSCALAR_KERNELS
