// Times the parts of Ed25519's three paths on each target with vectors, by calling the library's own
// kernels, and counts the field products of the bulk paths. The main loop is what the parts leave of the
// whole.
#include "stages.hpp"

#define HALFSCALAR_KERNEL_LIST "profile.kernel.hpp"
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::bench {
namespace {

using Curve = Edwards25519;
using C = detail::CurveTraits<Curve>;
using std::size_t;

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

// What the formulas take. The T that a run of doublings ends with is saved by the addition before it.
constexpr Products doubling{3, 4}, addition{8, 0}, affine_addition{7, 0}, addend{1, 0};

Products decoding() {
  constexpr const auto& chain = detail::addition_chain<(C::p >> (detail::twos_of<C::p> + 1))>;
  Products sum{6, 2};  // Before and after the power.
  for (size_t i = 0; i < chain.length; ++i)
    sum =
        sum + Products{chain.steps[i].multiplies ? 1.0 : 0.0, static_cast<double>(chain.steps[i].squarings)};
  return sum;
}

/// Straus's method with two tables of eight multiples, and the two teeth of the base point's comb.
Products straus(int bits) {
  constexpr detail::WindowTable comb = detail::fixed_halves<Curve>;
  const int top = bits / 4 * 4, windows = top / 4 + 1, base_windows = comb.spacing / comb.width;
  const int doublings = std::max(top, comb.spacing - comb.width) + detail::trailing_zeros(C::cofactor);
  return doublings * doubling + 2 * windows * addition + 2 * base_windows * affine_addition;
}

/// Each digit is added to a bucket, in lanes, and each vector of windows then sums its buckets.
Products pippenger(std::span<const detail::MsmTerm<Curve>> terms, int width, int lanes) {
  int digits = 0;
  for (const auto& term : terms) digits += bit_length(term.scalar.magnitude) / width + 1;
  const int passes = C::order_bits / (width * lanes) + 1;
  return digits / static_cast<double>(lanes) * affine_addition +
         (passes << (width - 1)) * (2 * addition + addend);
}

/// The benchmarks of the target whose scope this is.
template <class Scope>
class Profile {
  using Parts = decltype(parts_in<Curve>(std::declval<Scope&>()));
  static constexpr size_t lanes = Parts::lanes;
  static constexpr Options options{.target = Scope::info.id};

 public:
  static void add_all() {
    add_parts_of_verify();
    add_parts_of_each();
    add_parts_of_batch();
    add_counts(name("profile-products"), count_products);
    add_products<1>();
    add_products<2>();
    add_products<4>();
  }

 private:
  static std::string name(const std::string& table) { return table + "/" + Scope::info.name; }

  static Stages& stages() {
    static Stages s;
    if (s.source.read == nullptr) {
      Scope scope;
      s.source.read = reader_of<Stages::Scheme>(scope);
      s.source.read(s.source, 0, Stages::size, s.chunk.entries);
      Parts::draw_coefficients(scope, s);
      decode_positions(scope, s.chunk, s.chunk.all());
    }
    return s;
  }

  static void add_part(const std::string& path, size_t size, bool (*part)(Stages&, size_t first)) {
    add_timing(name("profile") + "/" + path, size, [part] {
      return Work{Stages::size, [part, &s = stages()](size_t first, size_t) {
                    [[maybe_unused]] const Scope scope;
                    return part(s, first);
                  }};
    });
  }

  static void add_parts_of_verify() {
    add_part("verify/hash", 1, [](Stages& s, size_t i) {
      const test::SignedMessage& entry = s.signatures.entries[i];
      detail::Claim<Stages::E> claim{};
      detail::read_claim<Stages::Scheme>(claim, entry.key, Verdict{Reason::valid}, entry.signature, {});
      const Bytes message = entry.message;
      detail::set_challenge<Stages::Scheme>(claim, entry.key, {&message, 1}, entry.signature, {});
      return claim.h == s.claim(i).h;
    });
    add_part("verify/decode", 1, Parts::decode_one_signature);
    add_part("verify/halve", 1, [](Stages& s, size_t i) {
      const auto equation = detail::HalvedEquation<Curve>::of<LehmerHalver>(s.claim(i).s, s.claim(i).h, true);
      return bit_length(equation.key.magnitude) <= 128;
    });
    add(name("profile") + "/verify/whole", ours<Ed25519, Call::verify>(options));
  }

  static void add_parts_of_each() {
    add_part("verify_each/hash", lanes, [](Stages& s, size_t first) {
      s.source.read(s.source, first, lanes, s.entries.data());
      return s.entries[0].claim.h == s.claim(first).h;
    });
    add_part("verify_each/decode", lanes, Parts::decode_vector);
    add_part("verify_each/halve", lanes,
             [](Stages& s, size_t first) { return Parts::halve_vector(s, first) <= 128; });
    add_part("verify_each/tables", lanes, Parts::build_tables);
    add(name("profile") + "/verify_each/whole", ours<Ed25519, Call::each>(options), 64);
  }

  static void add_parts_of_batch() {
    add_part("verify_batch/hash", Stages::size, [](Stages& s, size_t) {
      Scope scope;
      const auto seed = s.chunk.seed;
      s.source.read(s.source, 0, Stages::size, s.entries.data());
      Parts::draw_coefficients(scope, s);
      return s.chunk.seed == seed;
    });
    add_part("verify_batch/decode", Stages::size, [](Stages& s, size_t) {
      Scope scope;
      decode_positions(scope, s.chunk, s.chunk.all());
      return s.chunk.takes_part(Stages::size - 1);
    });
    add(name("profile") + "/verify_batch/whole", ours<Ed25519, Call::batch>(options), Stages::size);
  }

  /// For one signature.
  static Counts count_products() {
    Stages& s = stages();
    Counts counts;
    const auto tally = [&](const std::string& part, Products products, size_t signatures) {
      counts[part + "/multiplications"] += products.multiplications / static_cast<double>(signatures);
      counts[part + "/squarings"] += products.squarings / static_cast<double>(signatures);
    };
    tally("verify_each/decode", 2 * decoding(), lanes);
    tally("verify_each/tables", 2 * (7 * addition + 8 * addend), lanes);
    for (size_t first = 0; first < Stages::size; first += lanes) {
      [[maybe_unused]] const Scope scope;
      tally("verify_each/main loop", straus(Parts::halve_vector(s, first)), Stages::size);
    }
    const size_t terms = write_terms(s.chunk.terms, s.chunk, s.chunk.all(), detail::Terms::all).count;
    tally("verify_batch/decode", 2 * (decoding() + addend), lanes);
    tally("verify_batch/main loop",
          pippenger({s.chunk.terms, terms}, Parts::bucket_width(s, terms), int{lanes}), Stages::size);
    return counts;
  }

  template <size_t Chains>
  static void add_products() {
    constexpr size_t length = 1024;
    const auto add_chains = [](const std::string& kind, void (*chains)(size_t)) {
      add_timing(name("product") + "/" + kind + "/" + std::to_string(Chains), Chains * length, [chains] {
        return Work{Chains * length, [chains](size_t, size_t) {
                      [[maybe_unused]] const Scope scope;
                      return chains(length), true;
                    }};
      });
    };
    add_chains("multiplications", Parts::template multiply_chains<Chains>);
    add_chains("squarings", Parts::template square_chains<Chains>);
  }
};

}  // namespace

void add_profile() {
  for (const Target target : targets()) {
    detail::on_target(target, []<class Scope>(Scope& /*scope*/) {
      if constexpr (Scope::info.lanes > 1) Profile<Scope>::add_all();
    });
  }
}

}  // namespace halfscalar::bench
