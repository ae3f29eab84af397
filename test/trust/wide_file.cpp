// A caller's file that is built for AVX-512 and linked first, and never runs. The linker prefers its copy of
// any function that it shares with the plain files, which would then crash on an older CPU.
#include <bip340/taproot.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/key_file.hpp>
#include <halfscalar/halfscalar.hpp>

namespace halfscalar::trust {

template <class V>
bool use_everything(Bytes bytes, const Options& given) {
  Options options = given;
  options = Options{.context = given.context, .policy = Policy{}};
  typename V::PreparedKey first = V::prepare(bytes), key = static_cast<typename V::PreparedKey&&>(first);
  key = V::prepare(bytes, KeySize::compact);
  typename V::Item items[2] = {{key, bytes, bytes}};
  items[1] = items[0];
  Verdict out[2];
  typename V::Stream stream{bytes, bytes, options};
  stream.update(bytes);
  return stream.finish() && key.status() && V::verify(key, bytes, bytes, options) &&
         V::verify_each(items, out, options) && V::verify_batch(items, out, options) &&
         V::verify_batch(items, options) && out[0] == out[1] && *out[0].message() != 0;
}

bool use_everything_else(Bytes file, FixedInt<4> (&values)[8]) {
  constexpr auto m = Edwards25519::order;
  std::optional<FixedInt<4>> inverses[8] = {};
  Fraction<4> fractions[8];
  return read_public_key(file) && read_signature(file) && inverse<m>(values[0]) &&
         inverse<m>(values, inverses) && halve<m>(values, fractions);
}

bool use_everything_of_recovery(Bytes bytes) {
  using R = Recovery<Secp256k1>;
  const R::Item items[1] = {{bytes, bytes}};
  R::Key keys[1];
  Verdict out[1];
  return R::recover(bytes, bytes, keys[0]) && R::recover_each(items, keys, out);
}

bool use_everything_of_taproot(Bytes bytes) {
  const Taproot::Tweak tweaks[1] = {{bytes, bytes, bytes, 0}};
  Verdict out[1];
  return Taproot::verify_tweak(bytes, bytes, bytes, 0) && Taproot::verify_batch({}, tweaks, out) &&
         Taproot::verify_batch({}, tweaks);
}

template bool use_everything<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::der>>>(Bytes, const Options&);
template bool use_everything<Ed25519>(Bytes, const Options&);
template bool use_everything<Ed448>(Bytes, const Options&);
template bool use_everything<Bip340>(Bytes, const Options&);

}  // namespace halfscalar::trust
