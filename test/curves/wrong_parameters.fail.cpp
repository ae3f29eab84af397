// Each mistake below must stop the compiler with the message in the comment above it.
#include <halfscalar/halfscalar.hpp>

using namespace halfscalar;

struct Edwards {
  using Model = TwistedEdwards;
  static constexpr int p = 109, order = 13, cofactor = 8, a = -1, d = 11, base_x = 64, base_y = 38;
};

struct Weierstrass {
  using Model = ShortWeierstrass;
  static constexpr int p = 29, order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
};

// clang-format off
#if CASE == 0
struct Curve : Edwards {};
static_assert(sizeof(Verifier<EdDsa<Curve, Sha512>>) + sizeof(detail::CheckedCurve<Weierstrass>) > 0);
#elif CASE == 1  // a curve needs Model, p or Field, order, a, base_x and base_y
struct Curve { using Model = ShortWeierstrass; static constexpr int p = 29, order = 31, a = 10, b = 5; };
#elif CASE == 2  // the Model must be TwistedEdwards, with d and cofactor, or ShortWeierstrass, with b
struct Curve : Weierstrass { using Model = TwistedEdwards; };
#elif CASE == 3  // p has more than 521 bits
struct Curve : Weierstrass { static constexpr auto p = (FixedInt<9>{{1}} << 522) - FixedInt<9>{{1}}; };
#elif CASE == 4  // p must be an odd prime above 3
struct Curve : Edwards { static constexpr int p = 110; };
#elif CASE == 5  // the cofactor of an Edwards curve must be a multiple of 4, up to 256
struct Curve : Edwards { static constexpr int cofactor = 6; };
#elif CASE == 6  // a Weierstrass curve must have prime order (cofactor 1)
struct Curve : Weierstrass { static constexpr int cofactor = 2; };
#elif CASE == 7  // the order must be an odd prime
struct Curve : Edwards { static constexpr int order = 14; };
#elif CASE == 8  // the curve is not complete: a is not a square modulo p
struct Curve : Edwards { static constexpr int a = 2; };
#elif CASE == 9  // the curve is not complete: d is a square modulo p
struct Curve : Edwards { static constexpr int d = 4; };
#elif CASE == 10  // the curve is singular: 4a^3 + 27b^2 is 0 modulo p
struct Curve : Weierstrass { static constexpr int a = -3, b = 2, base_x = 2, base_y = 2; };
#elif CASE == 11  // the base point is not on the curve
struct Curve : Edwards { static constexpr int base_y = 39; };
#elif CASE == 12  // the base point has order 1 or 2
struct Curve : Edwards { static constexpr int base_x = 0, base_y = -1; };
#elif CASE == 13  // the order divides the cofactor
struct Curve : Edwards { static constexpr int order = 3, cofactor = 36; };
#elif CASE == 14  // cofactor * order is too far from p to be the number of points
struct Curve : Edwards { static constexpr int cofactor = 4; };
#elif CASE == 15  // EdDsa needs a TwistedEdwards curve
struct Curve : Weierstrass {};
static_assert(sizeof(EdDsa<Curve, Sha512>) > 0);
#elif CASE == 16  // a variant with a context needs a domain
struct Curve : Edwards {};
struct Variant : PlainEdDsa { static constexpr ContextUse context_use = ContextUse::optional; };
static_assert(sizeof(EdDsa<Curve, Sha512, Variant>) > 0);
#elif CASE == 17  // the scheme lacks the type Curve
struct Curve : Edwards {};
static_assert(sizeof(Verifier<Edwards>) > 0);
#endif
// clang-format on

int main() { return check_curve<Curve>() ? 0 : 1; }
