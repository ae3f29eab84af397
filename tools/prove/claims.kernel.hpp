// The claims about a field of limbs. Each runs the library's code on any elements that their types allow.
//
// It is compiled once for each back end of symbols.hpp, and so first clears the guards of the kernels.
#undef HALFSCALAR_FIELD_CARRY_KERNEL
#undef HALFSCALAR_FIELD_CHORD_TOOLS_KERNEL
#undef HALFSCALAR_FIELD_ELEMENT_KERNEL
#undef HALFSCALAR_FIELD_FIELD_KERNEL
#undef HALFSCALAR_FIELD_INT128_MONTGOMERY_KERNEL
#undef HALFSCALAR_FIELD_INT128_PRODUCT_KERNEL
#undef HALFSCALAR_FIELD_LOWER_KERNEL
#undef HALFSCALAR_FIELD_PRODUCT_KERNEL
#undef HALFSCALAR_FIELD_SATURATED_ELEMENT_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_COLUMNS_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_FUSED_COLUMNS_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_MONTGOMERY_FOLD_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_PACKED_SQUARE_KERNEL
#undef HALFSCALAR_FIELD_SPLIT_PRODUCT_KERNEL
#undef HALFSCALAR_LANES_MEMORY_KERNEL

#include <halfscalar/field/chord_tools.kernel.hpp>
#include <halfscalar/field/field.kernel.hpp>
#include <halfscalar/field/split/packed_square.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <auto P>
class Claims {
 public:
  static void print() {
    print_product<false, Schedule::throughput>("product");
    print_product<true, Schedule::throughput>("square");
    if constexpr (F::lanes > 1 && !backend.fuses_products) {  // The others have one schedule.
      print_product<false, Schedule::latency>("product for latency");
      print_product<true, Schedule::latency>("square for latency");
      if constexpr (!S::montgomery) {
        if constexpr (can_pack<S>()) print_packed();
      }
    }
    if constexpr (F::lanes > 1 && F::is_small) {
      print_sum_of_products<room / 2>("");
      if constexpr (S::montgomery) print_sum_of_products<room>(" that are large");
    }

    claim("carry");  // Under Montgomery's fold it keeps the very number, and so any bound on its multiple.
    ensure(carried(given(Largest{})));
    symbols::step(S::montgomery ? "is_equal" : "is_same", {});

    print_negation(typename F::Stored{}, " of a stored element");
    print_negation(typename F::Product{}, " of a product");
    print_negation(Element<F, Bound{summand_cap, room}>{}, " of a sum");

    if constexpr (S::montgomery) {
      claim("lowering");
      expect_same(lowered(given(Largest{})));
      claim("lowering", " of an odd multiple");
      expect_same(lowered(given(Element<F, Bound{carry_cap, F::stored_multiple + 1}>{})));
    } else {
      print_reshape();
    }

    claim("filter for zero");
    typename F::Stored zero = given(typename F::Stored{});
    zero.limb[0] = {{symbols::step("complete_a_multiple", {})}};
    may_be_zero(zero);

    claim("final reduction");
    const auto canonical = F::canonical(given(typename F::Stored{}));
    ensure(canonical.limb, S::radix, Bound{S::mask, 0});
    symbols::step("is_canonical", {S::montgomery});
  }

 private:
  using F = LaneField<P>;
  using S = typename F::S;
  static constexpr u64 room = S::montgomery ? S::room : 0;
  using Largest = Element<F, Bound{carry_cap, room}>;

  static void claim(const char* name, const char* of = "") {
    std::printf("claim %s %s%s\n", multiplier_name, name, of);
    symbols::lines_printed = 0;
  }

  /// Only a Montgomery limb may be negative, and only if its bound is above that of a carried one.
  static u64 has_sign(Bound bound) { return S::montgomery && bound.limb > S::mask ? 1 : 0; }

  /// The limbs are the claim's next number. Unless `multiple` is 0, that is in [0, multiple p].
  template <size_t N>
  static void print_number(const char* name, const Vector (&limbs)[N], int radix, u64 multiple) {
    u64 operands[N + 2] = {symbols::count(radix), multiple};
    for (size_t i = 0; i < N; ++i) operands[i + 2] = limbs[i].id[0];
    symbols::print_step(name, operands, N + 2);
  }

  static Vector any(Bound bound) { return {{symbols::step("any", {bound.limb, has_sign(bound)})}}; }
  static Vector bounded(Vector x, Bound bound) {
    return {{symbols::step("bounded", {x.id[0], bound.limb, has_sign(bound)})}};
  }

  template <size_t N>
  static void give(Vector (&limbs)[N], int radix, Bound bound) {
    for (Vector& limb : limbs) limb = any(bound);
    print_number("given", limbs, radix, bound.multiple);
  }

  template <size_t N>
  static void ensure(const Vector (&limbs)[N], int radix, Bound bound) {
    Vector checked[N];
    for (size_t i = 0; i < N; ++i) checked[i] = bounded(limbs[i], bound);
    print_number("result", checked, radix, bound.multiple);
  }

  template <Bound B>
  static Element<F, B> given(Element<F, B> x) {
    give(x.limb, S::radix, B);
    return x;
  }

  template <Bound B>
  static void ensure(const Element<F, B>& x) {
    ensure(x.limb, S::radix, B);
  }

  template <Bound B>
  static void expect_same(const Element<F, B>& x) {
    ensure(x);
    symbols::step("is_same", {});
  }

  /// One run covers all multiples A and B of the factors with A B <= room: it assumes only a b <= room p^2.
  template <bool Square, Schedule When>
  static void print_product(const char* name) {
    claim(name);
    using Factor = Element<F, Bound{F::bounds.factor, room}>;
    const Factor a = given(Factor{}), b = Square ? a : given(Factor{});
    symbols::step("expect_product", {0, Square ? 0 : 1});
    symbols::step("product_is_at_most", {room});
    typename F::Product product;
    product_of_limbs<S, Square, When>(product.limb, a.limb, b.limb);
    ensure(product);
    symbols::step("is_product", {S::montgomery});
  }

  /// The types only choose the bound of the result. All that is assumed is a b + c d <= room p^2, or twice
  /// that.
  template <u64 Multiple>
  static void print_sum_of_products(const char* of) {
    claim("sum of products", of);
    Element<F, Bound{F::bounds.factor, Multiple}> a, c;
    Element<F, Bound{F::bounds.factor, S::montgomery ? 1 : 0}> b, d;
    for (auto* limbs : {&a.limb, &b.limb, &c.limb, &d.limb}) give(*limbs, S::radix, {F::bounds.factor, room});
    symbols::step("expect_product", {0, 1});
    symbols::step("expect_product", {2, 3});
    symbols::step("product_is_at_most", {ceil_div(2 * Multiple, S::room) * room});
    ensure(sum_of_products(a, b, c, d));
    symbols::step("is_product", {S::montgomery});
  }

  template <Bound B>
  static void print_negation(const Element<F, B>& x, const char* of) {
    claim("negation", of);
    ensure(-given(x));
    symbols::step("is_opposite", {});
  }

  /// Between this multiplier's limbs and the other's, as a table's rows are written and read.
  static void print_reshape() {
    using Other = Layout<P, F::lanes == 1 ? Multiplier::split : Multiplier::int128>;
    if constexpr (F::lanes == 1 && Other::radix != S::radix) {
      print_reshape<S, Other>("reshaping for a table");
      print_reshape<Other, S>("reshaping from a table");
    }
  }

  template <class From, class To>
  static void print_reshape(const char* name) {
    claim(name);
    Vector x[From::n], out[To::n];
    give(x, From::radix, Bound{limb_bounds<From>.carried, 0});
    reshape<From, To>(out, x);
    ensure(out, To::radix, Bound{limb_bounds<To>.carried, 0});
    symbols::step("is_same", {});
  }

  /// The three steps of square_packed. Between them a limb is the low 52 bits of any word, but the top one is
  /// bounded.
  static void print_packed() {
    using Packed = PackedLayout<P>;
    constexpr Bound top = {(u64{1} << Packed::top_bits) + (u64{1} << 12), 0};
    Vector x[S::n], limbs[S::n];
    const auto read_limbs = [&](const char* name) {
      x[S::n - 1] = bounded(x[S::n - 1], top);
      for (size_t i = 0; i < S::n; ++i) limbs[i] = x[i] & Packed::mask;
      print_number(name, limbs, Packed::radix, 0);
    };
    const auto give_words = [&] {
      for (size_t i = 0; i < S::n; ++i) x[i] = any(i + 1 < S::n ? Bound{~u64{0}, 0} : top);
      read_limbs("given");
    };

    claim("packing");
    reshape<S, Packed>(x, given(typename F::Stored{}).limb);
    read_limbs("result");
    symbols::step("is_same", {});

    claim("packed square");
    give_words();
    symbols::step("expect_product", {0, 0});
    packed_square<Packed>(x);
    read_limbs("result");
    symbols::step("is_product", {0});

    claim("unpacking");
    give_words();
    typename F::Stored unpacked;
    reshape<Packed, S>(unpacked.limb, limbs);
    expect_same(unpacked);
  }
};

}  // namespace HALFSCALAR_KERNELS
