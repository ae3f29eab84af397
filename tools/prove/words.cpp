// The arithmetic of PROVE_PRIME in four words, as functions whose instructions words.py reads.

#include <halfscalar/field/lower.kernel.hpp>
#include <halfscalar/field/saturated/montgomery_shape.hpp>
#include <halfscalar/integer/formula.hpp>

#ifndef PROVE_PRIME
#define PROVE_PRIME "2^255 - 19"_int
#endif

namespace {

using namespace halfscalar::detail;  // NOLINT(google-build-using-namespace)
using halfscalar::operator""_int;
using Words = u64[4];

// If the prime has no such form, nothing is claimed, and another stands in so that the rest compiles.
constexpr auto named = PROVE_PRIME;
constexpr auto p = has_four_words<named> ? resize<4>(named) : "2^255 - 19"_int;
using S = FourWordShape<p>;
using Table = TableLayout<p>;

}  // namespace

extern "C" {

extern const u64 is_held_in_words = has_four_words<named> ? 1 : 0, is_montgomery = S::montgomery ? 1 : 0;
extern const u64 table_limbs = Table::n, table_radix = Table::radix, table_bound = limb_bounds<Table>.carried;

// The columns of the int128 multiplier.

void wide_product(Wide& out, const u64& a, const u64& b) { out = multiply_wide(a, b); }
void wide_sum(Wide& out, const Wide& a, const Wide& b) { out = a + b; }
void wide_difference(Wide& out, const Wide& a, const Wide& b) { out = a - b; }

// The routines that are exact.

void set_word_product(u64 (&out)[5], const u64& x, const Words& b) {
  out[4] = NativeWords::set_word_product(out, x, b);
}

/// `a` is z and then x.
void add_word_product(u64 (&out)[5], const u64 (&a)[5], const Words& b) {
  Words z = {a[0], a[1], a[2], a[3]};
  out[4] = NativeWords::add_word_product(z, a[4], b);
  for (size_t i = 0; i < 4; ++i) out[i] = z[i];
}

void square_words(u64 (&out)[8], const Words& a) { NativeWords::square_words(out, a); }

// The field's operations, with the routines inlined.

void add(Words& out, const Words& a, const Words& b) { S::add(out, a, b); }
void subtract(Words& out, const Words& a, const Words& b) { S::subtract(out, a, b); }
void multiply(Words& out, const Words& a, const Words& b) { S::multiply<false>(out, a, b); }
void square(Words& out, const Words& a) { S::multiply<true>(out, a, a); }
void reduce(Words& out, const Words& a) { copy_words(out, S::reduce(a).limbs.data()); }
void from_limbs(Words& out, const u64 (&limbs)[Table::n]) { S::from_limbs<Table>(out, limbs); }

/// Montgomery's shape doubles and adds, so its factor must be known.
void scale(Words& out, const Words& a, const u64& factor) { S::scale(out, a, S::montgomery ? 5 : factor); }
}
