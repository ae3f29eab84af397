// The parts of a verification, each by itself, for bench/profile.cpp. A list for target/each_pass.hpp.
//
// A part redoes one step for the entries from `first` on, and says whether it got what the batch holds.

namespace HALFSCALAR_KERNELS {

template <class Curve>
struct Parts {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  using C = CurveTraits<Curve>;
  using Stages = bench::Stages;
  using E = Stages::E;
  static constexpr size_t lanes = G::lanes;

  /// The choice of back end is that of check_by_coordinates.
  static bool decode_one_signature(Stages& s, size_t first) {
    Point<Curve> points[2];
    const Claim<E>* const claim = &s.claim(first);
    if constexpr (backend.decodes_in_words && saturates<Curve>) {
      return (scalar::decode_claims<E>(&points, &claim, 1) & 3) == 3;
    } else {
      return (narrow::decode_claims<E>(&points, &claim, 1) & 3) == 3;
    }
  }

  static bool decode_vector(Stages& s, size_t first) {
    const Compressed<Curve>* compressed[2 * lanes];
    for (size_t j = 0; j < lanes; ++j)
      compressed[j] = &s.claim(first + j).r, compressed[lanes + j] = &s.claim(first + j).key;
    Decompressed<Curve, 2> points;
    decode<E>(points, compressed);
    return (points.on_curve[0] & points.on_curve[1]) == F::all_lanes;
  }

  /// The length of the longest scalar of an R or an A.
  static int halve_vector(const Stages& s, size_t first) {
    typename C::Scalar challenges[lanes];
    Fraction<C::scalar_limbs> fractions[lanes];
    for (size_t j = 0; j < lanes; ++j) challenges[j] = s.claim(first + j).h;
    halve_lanes<C::order, false>(challenges, fractions);
    int bits = 0;
    for (size_t j = 0; j < lanes; ++j) {
      const auto equation = HalvedEquation<Curve>::from(fractions[j], s.claim(first + j).s, challenges[j]);
      bits = max_of(bits, max_of(bit_length(equation.r.magnitude), bit_length(equation.key.magnitude)));
    }
    return bits;
  }

  /// A table takes the same time for any point.
  static bool build_tables(Stages& /*s*/, size_t /*first*/) {
    Multiples<G, 8> multiples[2];
    for (auto& table : multiples) table.build(G::identity());
    bench::keep(multiples);
    return true;
  }

  static void draw_coefficients(Scope& scope, Stages& s) {
    s.chunk.seed = hash_entries(scope, s.chunk.entries, Stages::size, {}, {});
    expand_seed(scope, s.chunk.random, s.chunk.all(), s.chunk.seed);
    order_by_signer(s.chunk);
  }

  static int bucket_width(const Stages& s, size_t terms) {
    return pippenger_width<G>(s.chunk.terms, terms, C::order_bits, s.chunk.scratch_size);
  }

  /// Products take the same time for any value.
  template <size_t Chains>
  static void multiply_chains(size_t length) {
    constexpr auto when = Chains == 1 ? Schedule::latency : Schedule::throughput;
    typename F::Stored by = F::one();
    decltype(factor(typename F::Loose{})) running[Chains];
    for (auto& x : running) x = by;
    bench::keep(by), bench::keep(running);
    for (size_t i = 0; i < length; ++i) {
      HALFSCALAR_UNROLL
      for (size_t k = 0; k < Chains; ++k) running[k] = factor(multiply<when>(running[k], by));
    }
    bench::keep(running);
  }

  template <size_t Chains>
  static void square_chains(size_t length) {
    typename F::Stored x[Chains];
    for (auto& element : x) element = F::one();
    bench::keep(x);
    square_repeatedly<F>(x, x, length);
    bench::keep(x);
  }
};

/// Only declared: its type names the scope's own Parts.
template <class Curve>
Parts<Curve> parts_in(Scope& scope);

}  // namespace HALFSCALAR_KERNELS
