// EncodingOf: the encoding that a scheme describes.
#pragma once

#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/parity_encoding.hpp>

namespace halfscalar::detail {

// From scheme/custom_encodings.hpp.
template <class Curve, class Rule>
struct SignEncoding;
template <class Curve>
struct AffineEncoding;

/// One that cannot take a coordinate counts too, so that it gets an error and is not ignored.
template <class Rule, class Curve>
concept HasSignRule =
    requires(Point<Curve> point) { Rule::is_negative(point.x); } || requires { &Rule::is_negative; };

template <class Rule>
concept NamesNeutral = requires { Rule::neutral; };

/// A scheme that describes no encoding has the usual one.
template <class S>
struct SchemeEncoding {
  using Type = ParityEncoding<typename S::Curve>;
};

template <class S>
  requires Encoding<typename S::Encoding>
struct SchemeEncoding<S> {
  using Type = typename S::Encoding;
};

template <class S>
  requires(!Encoding<typename S::Encoding>) &&
          (HasSignRule<typename S::Encoding, typename S::Curve> || NamesNeutral<typename S::Encoding>)
struct SchemeEncoding<S> {
  using Type = SignEncoding<typename S::Curve, typename S::Encoding>;
};

template <DecodesPoints S>
struct SchemeEncoding<S> {
  using Type = AffineEncoding<typename S::Curve>;
};

/// scheme/computed_r.hpp and scheme/decoded_points.hpp wrap the scheme's encoding in one of their own.
template <class S>
struct ClaimEncoding : SchemeEncoding<S> {};

template <class S>
using EncodingOf = typename ClaimEncoding<S>::Type;

}  // namespace halfscalar::detail
