// Times the parts of Ed25519's three paths on AVX-512, by calling the library's own kernels, and counts the
// field products of each part. The main loop is what the parts leave of the whole.
#include <ed25519/ed25519.hpp>

#include "runners.hpp"

namespace halfscalar::bench {

#if HALFSCALAR_HAS_AVX512
namespace {

// This file's code is not compiled for AVX-512, so it only hands the kernels references.
namespace kernels = detail::avx512;
using Scheme = Ed25519::Scheme;
using Curve = Edwards25519;
using E = detail::EncodingOf<Scheme>;
using C = detail::CurveTraits<Curve>;
using Wide = kernels::WideGroup<Curve>;
using Pair = kernels::EdwardsPair<Curve>;
using F = Wide::F;
using Entry = detail::Entry<E>;
using Equation = detail::HalvedEquation<Curve>;
using Chunk = detail::Chunk<E>;
using std::size_t;

constexpr size_t lanes = Wide::lanes, batch_size = 8192;

/// The signatures as a batch holds them when it comes to its sum. Each part redoes one step of the way.
struct alignas(64) Stages {
  const Corpus& signatures = corpus({});
  Items<Ed25519> raw{signatures, {}};
  detail::ItemList<Scheme> list = detail::ItemList<Scheme>::of(raw.items);
  detail::EntrySource<E> source{&kernels::read_entries<Scheme>, &list, {}, {}, {}};
  std::vector<std::byte> memory = std::vector<std::byte>(Chunk::cost(MsmMethod::automatic, batch_size, 1));
  Chunk chunk = Chunk::in({memory.data(), memory.size()}, MsmMethod::automatic, batch_size, 1);
  kernels::Scope scope;
  std::vector<Entry> entries = std::vector<Entry>(batch_size);

  alignas(64) kernels::Decompressed<Curve, 1> one_vector{};
  alignas(64) kernels::Decompressed<Curve, 2> two_vectors{};
  alignas(64) Pair::Point pair{};
  alignas(64) kernels::Multiples<Pair, 8> pair_multiples{};
  alignas(64) kernels::Multiples<Wide, 8> wide_multiples{};

  Stages() {
    source.read(source, 0, batch_size, chunk.entries);
    draw_coefficients();
    kernels::decode_positions(scope, chunk, chunk.all());
  }

  void draw_coefficients() {
    chunk.seed = kernels::hash_entries(scope, chunk.entries, batch_size, {}, {});
    kernels::expand_seed(scope, chunk.random, chunk.all(), chunk.seed);
    detail::order_by_signer(chunk);
  }

  const detail::Claim<E>& claim(size_t i) const { return chunk.entries[i].claim; }
};

Stages& stages() {
  static Stages made;
  return made;
}

void add_part(const std::string& name, size_t size, bool (*part)(Stages&, size_t first)) {
  add_timing("profile/" + name, size, [part] {
    return Work{batch_size, [part, &s = stages()](size_t first, size_t) { return part(s, first); }};
  });
}

/// Of the longer of the scalars of R and A.
int length_of(const Equation& equation) {
  return std::max(bit_length(equation.r.magnitude), bit_length(equation.key.magnitude));
}

int halve_one(const Stages& s, size_t i) {
  return length_of(Equation::of<LehmerHalver>(s.claim(i).s, s.claim(i).h, true));
}

int halve_vector(const Stages& s, size_t first) {
  C::Scalar challenges[lanes];
  Fraction<C::scalar_limbs> fractions[lanes];
  for (size_t j = 0; j < lanes; ++j) challenges[j] = s.claim(first + j).h;
  kernels::halve_lanes<C::order, false>(challenges, fractions);
  int bits = 0;
  for (size_t j = 0; j < lanes; ++j)
    bits = std::max(bits, length_of(Equation::from(fractions[j], s.claim(first + j).s, challenges[j])));
  return bits;
}

void add_parts_of_verify() {
  add_part("verify/hash", 1, [](Stages& s, size_t i) {
    const test::SignedMessage& entry = s.signatures.entries[i];
    detail::Claim<E> claim{};
    detail::read_claim<Scheme>(claim, entry.key, Verdict{Reason::valid}, entry.signature, {});
    const Bytes message = entry.message;
    detail::set_challenge<Scheme>(claim, entry.key, {&message, 1}, entry.signature, {});
    return claim.h == s.claim(i).h;
  });
  add_part("verify/decode", 1, [](Stages& s, size_t i) {
    const detail::Compressed<Curve>* compressed[lanes];
    for (size_t j = 0; j < lanes; ++j) compressed[j] = j == 1 ? &s.claim(i).key : &s.claim(i).r;
    kernels::decompress(s.one_vector, compressed);
    return s.one_vector.on_curve[0] == F::all_lanes;
  });
  add_part("verify/halve", 1, [](Stages& s, size_t i) { return halve_one(s, i) <= 128; });
  // Building a table takes the same time for any point.
  add_part("verify/tables", 1, [](Stages& s, size_t) { return s.pair_multiples.build(s.pair), true; });
  add("profile/verify/whole", ours<Ed25519, Call::verify>());
}

void add_parts_of_each() {
  add_part("verify_each/hash", lanes, [](Stages& s, size_t first) {
    s.source.read(s.source, first, lanes, s.entries.data());
    return s.entries[0].claim.h == s.claim(first).h;
  });
  add_part("verify_each/decode", lanes, [](Stages& s, size_t first) {
    const detail::Compressed<Curve>* compressed[2 * lanes];
    for (size_t j = 0; j < lanes; ++j)
      compressed[j] = &s.claim(first + j).r, compressed[lanes + j] = &s.claim(first + j).key;
    kernels::decompress(s.two_vectors, compressed);
    return (s.two_vectors.on_curve[0] & s.two_vectors.on_curve[1]) == F::all_lanes;
  });
  add_part("verify_each/halve", lanes, [](Stages& s, size_t first) { return halve_vector(s, first) <= 128; });
  add_part("verify_each/tables", lanes, [](Stages& s, size_t) {
    for (const Wide::Point& point : s.two_vectors.point) s.wide_multiples.build(point);
    return true;
  });
  add("profile/verify_each/whole", ours<Ed25519, Call::each>(), 1024);
}

void add_parts_of_batch() {
  add_part("verify_batch/hash", batch_size, [](Stages& s, size_t) {
    const auto seed = s.chunk.seed;
    s.source.read(s.source, 0, batch_size, s.entries.data());
    s.draw_coefficients();
    return s.chunk.seed == seed;
  });
  add_part("verify_batch/decode", batch_size, [](Stages& s, size_t) {
    kernels::decode_positions(s.scope, s.chunk, s.chunk.all());
    return s.chunk.takes_part(batch_size - 1);
  });
  add("profile/verify_batch/whole", ours<Ed25519, Call::batch>(), batch_size);
}

/// Products of whole vectors, whether or not every lane is of use.
struct Products {
  double multiplications = 0, squarings = 0;

  friend Products operator+(Products a, Products b) {
    return {a.multiplications + b.multiplications, a.squarings + b.squarings};
  }
  friend Products operator*(double times, Products a) {
    return {times * a.multiplications, times * a.squarings};
  }
};

/// What the formulas of a group take. The T that a run of doublings ends with is saved by the addition
/// before it.
struct Formulas {
  Products doubling, addition, affine_addition, addend;

  Products table() const { return 7 * addition + 8 * addend; }

  /// Straus's method with `tables` of eight multiples and `base_steps` rows of the base point's comb.
  Products main_loop(int bits, int tables, int base_steps) const {
    constexpr detail::Comb comb = detail::fixed_halves_comb<Curve>;
    const int top = bits / 4 * 4, windows = top / 4 + 1, base_windows = comb.spacing / comb.width;
    const int doublings = std::max(top, comb.spacing - comb.width) + detail::trailing_zeros(C::cofactor);
    return doublings * doubling + tables * windows * addition + base_steps * base_windows * affine_addition;
  }
};

constexpr Formulas wide{{3, 4}, {8, 0}, {7, 0}, {1, 0}}, paired{{1, 1}, {2, 0}, {2, 0}, {1, 0}};

Products decoding() {
  constexpr const auto& chain = detail::addition_chain<(detail::RootsOfUnity<C::p>::odd >> 1)>;
  Products sum{6, 2};  // Before and after the power.
  for (size_t i = 0; i < chain.length; ++i)
    sum =
        sum + Products{chain.steps[i].multiplies ? 1.0 : 0.0, static_cast<double>(chain.steps[i].squarings)};
  return sum;
}

/// Each digit is added to a bucket, in lanes, and each vector of windows then sums its buckets.
Products pippenger(Stages& s) {
  const std::span terms(s.chunk.terms,
                        write_terms(s.chunk.terms, s.chunk, s.chunk.all(), detail::Terms::all).count);
  const int width =
      kernels::pippenger_width<Wide>(terms.data(), terms.size(), C::order_bits, s.chunk.scratch_size);
  static_assert(2 * batch_size >= kernels::fewest_to_list);
  int digits = 0;
  for (const auto& term : terms) digits += bit_length(term.scalar.magnitude) / width + 1;
  const int passes = C::order_bits / (width * static_cast<int>(lanes)) + 1;
  return digits / static_cast<double>(lanes) * wide.affine_addition +
         (passes << (width - 1)) * (2 * wide.addition + wide.addend);
}

/// For one signature.
Counts count_products() {
  Stages& s = stages();
  Counts counts;
  const auto tally = [&](const std::string& part, Products products, size_t signatures) {
    counts[part + "/multiplications"] += products.multiplications / static_cast<double>(signatures);
    counts[part + "/squarings"] += products.squarings / static_cast<double>(signatures);
  };
  tally("verify/decode", decoding(), 1);
  tally("verify/tables", paired.table(), 1);
  tally("verify_each/decode", 2 * decoding(), lanes);
  tally("verify_each/tables", 2 * wide.table(), lanes);
  tally("verify_batch/decode", 2 * (decoding() + wide.addend), lanes);
  tally("verify_batch/main loop", pippenger(s), batch_size);
  for (size_t i = 0; i < batch_size; ++i) {
    const int bits = halve_one(s, i);
    tally("verify/main loop", paired.main_loop(bits, 1, 1) + paired.addend + paired.addition, batch_size);
    if (i % lanes == 0) tally("verify_each/main loop", wide.main_loop(halve_vector(s, i), 2, 2), batch_size);
  }
  return counts;
}

constexpr size_t chain_length = 1024;

template <size_t Chains>
[[gnu::target(HALFSCALAR_IFMA_FEATURES)]] void multiply_repeatedly(F::Stored (&x)[Chains],
                                                                   const F::Stored& by) {
  constexpr auto when = Chains == 1 ? detail::Schedule::latency : detail::Schedule::throughput;
  decltype(factor(F::Loose{})) running[Chains];
  for (size_t k = 0; k < Chains; ++k) running[k] = x[k];
  for (size_t i = 0; i < chain_length; ++i) {
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < Chains; ++k) running[k] = factor(kernels::multiply<when>(running[k], by));
  }
  for (size_t k = 0; k < Chains; ++k) x[k] = carried(running[k]);
}

/// Products take the same time for any value.
template <size_t Chains>
void add_products() {
  alignas(64) static F::Stored x[Chains], by;
  const auto add_chain = [](const std::string& name, void (*chain)()) {
    add_timing("product/" + name + "/" + std::to_string(Chains), Chains * chain_length, [chain] {
      return Work{Chains * chain_length, [chain](size_t, size_t) {
                    keep(x), keep(by);
                    return chain(), true;
                  }};
    });
  };
  add_chain("multiplications", [] { multiply_repeatedly(x, by); });
  add_chain("squarings", [] { kernels::square_repeatedly<F>(x, x, chain_length); });
}

}  // namespace

void add_profile() {
  if (!is_supported(Target::avx512_ifma)) return;
  add_parts_of_verify();
  add_parts_of_each();
  add_parts_of_batch();
  add_counts("profile-products", count_products);
  add_products<1>();
  add_products<2>();
  add_products<4>();
}
#else
void add_profile() {}
#endif

}  // namespace halfscalar::bench
