// A formula that doubles a field element DOUBLINGS times without carrying. With too many it must not compile.
#include <ed25519/ed25519.hpp>

using F = halfscalar::detail::portable::LaneField<halfscalar::Edwards25519::p>;

template <int Times>
auto doubled(const auto& x) {
  if constexpr (Times == 0) {
    return x;
  } else {
    return doubled<Times - 1>(x + x);
  }
}

F::Stored formula(const F::Stored& x) { return carried(doubled<DOUBLINGS>(x)); }
