// One signature as R = u B + v Q, and its check in the same plain arithmetic that the methods use.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/integer/residue.hpp>
#include <halfscalar/karati/form.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// A verifier specialises this with
///   Form, form, base and order;
///   read_key(key): the point, if single verification would accept the key;
///   read(key, message, signature): the Equation, if it would accept the signature's form;
///   signs_r: whether a signature holds all of R.
template <class Verifier>
struct Signatures;

template <size_t Limbs, size_t FieldLimbs>
struct Equation {
  FixedInt<Limbs> u, v;
  /// R's known coordinate is r + (hint / 2) * order, and its sign is hint % 2. Only with signs_r is the hint
  /// set.
  FixedInt<FieldLimbs> r;
  u8 hint;
};

/// r + wraps * order, if that is in the field.
template <class S, class AnyEquation>
std::optional<typename S::Form::V> known_of(const AnyEquation& equation, u64 wraps) noexcept {
  constexpr size_t limbs = S::Coordinates::size.limbs.size();
  const auto x = resize<limbs + 1>(equation.r) + multiply_low<limbs + 1>(S::order, FixedInt<1>{{wraps}});
  return value_if(x < resize<limbs + 1>(S::Coordinates::size), typename S::Form::V{resize<limbs>(x)});
}

/// The hint of u B + v Q, or nothing if that is not the signature's R.
template <class S, class AnyEquation>
std::optional<u8> confirmed_hint(const AnyEquation& equation, const PointOn<typename S::Form>& key) noexcept {
  const Product<typename S::Form, S::order.limbs.size()> products[] = {{equation.u, S::base},
                                                                       {equation.v, key}};
  const auto r = S::form.affine(sum_of<2>(S::form, products, 2));
  for (u64 wraps = 0; r && known_of<S>(equation, wraps); ++wraps) {
    if (*known_of<S>(equation, wraps) != r->known) continue;
    const auto hint = static_cast<u8>(2 * wraps + (S::form.sign(*r) ? 1 : 0));
    return value_if(!S::signs_r || hint == equation.hint, hint);
  }
  return std::nullopt;
}

}  // namespace HALFSCALAR_DETAIL::karati
