// Chooses the verifier from the key and the options.
#include "schemes.hpp"

#include <array>

#include <bip340/bip340.hpp>
#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "unusable.hpp"

namespace command {
namespace {

using halfscalar::Bytes;
using halfscalar::KeyKind;
using halfscalar::Options;
using halfscalar::Reason;
using halfscalar::Verdict;

/// ECDSA hashes only the message, so one verifier of digests serves every hash.
struct EcdsaCurve {
  KeyKind kind;
  HashName usual_hash;
  Verdict (*verify)(Bytes key, Bytes digest, Bytes signature, const Options& options);
};

template <class Curve>
Verdict verify_digest(Bytes key, Bytes digest, Bytes signature, const Options& options) {
  return halfscalar::Verifier<halfscalar::Ecdsa<Curve, halfscalar::Prehashed>>::verify(key, digest, signature,
                                                                                       options);
}

const EcdsaCurve* find_ecdsa(KeyKind kind) {
  static constexpr EcdsaCurve curves[] = {
      {KeyKind::p256, HashName::sha256, verify_digest<halfscalar::NistP256>},
      {KeyKind::p384, HashName::sha384, verify_digest<halfscalar::NistP384>},
      {KeyKind::p521, HashName::sha512, verify_digest<halfscalar::NistP521>},
      {KeyKind::secp256k1, HashName::sha256, verify_digest<halfscalar::Secp256k1>}};
  for (const EcdsaCurve& curve : curves) {
    if (curve.kind == kind) return &curve;
  }
  return nullptr;
}

constexpr std::array<std::uint8_t, 32> any_digest = {};

class Check {
 public:
  Check(const Key& key, const Message& message, Bytes signature, const Arguments& arguments)
      : key_(key),
        message_(message),
        signature_(signature),
        arguments_(arguments),
        options_{.rules = arguments.rules} {
    if (arguments.context) options_.context = *arguments.context;
  }

  Verdict run() const {
    const bool prehash = arguments_.prehash,
               is_edwards = key_.kind == KeyKind::ed25519 || key_.kind == KeyKind::ed448;
    if (prehash && !is_edwards) refuse("--prehash", "It is for Ed25519ph and Ed448ph.");
    if (const EcdsaCurve* curve = find_ecdsa(key_.kind)) {
      judge_options(curve->verify({}, any_digest, {}, options_));
      return curve->verify(key_.bytes, digest_of(message_, arguments_.hash.value_or(curve->usual_hash)),
                           signature_, options_);
    }
    if (arguments_.hash) refuse("--hash", "It is for ECDSA.");
    if (key_.kind == KeyKind::bip340) return stream<halfscalar::Bip340>();
    if (key_.kind == KeyKind::ed448)
      return prehash ? stream<halfscalar::Ed448ph>() : stream<halfscalar::Ed448>();
    if (prehash) return stream<halfscalar::Ed25519ph>();
    return arguments_.context ? stream<halfscalar::Ed25519ctx>() : stream<halfscalar::Ed25519>();
  }

 private:
  [[noreturn]] void refuse(const char* option, const std::string& cause) const {
    throw Unusable(option,
                   cause + " The key in " + printable(arguments_.key) + " is " + name_of(key_.kind) + ".");
  }

  /// Options are judged first, so a call with no key tells whether they suit the scheme.
  void judge_options(Verdict trial) const {
    if (trial.reason() != Reason::key_size)
      refuse(trial.reason() == Reason::unsupported_rules ? "--rules" : "--context", trial.message());
  }

  template <class Verifier>
  Verdict stream() const {
    judge_options(Verifier::verify(Bytes{}, {}, {}, options_));
    typename Verifier::Stream pieces{key_.bytes, signature_, options_};
    message_([&](Bytes piece) { pieces.update(piece); });
    return pieces.finish();
  }

  const Key& key_;
  const Message& message_;
  Bytes signature_;
  const Arguments& arguments_;
  Options options_;
};

}  // namespace

std::string name_of(KeyKind kind) {
  constexpr const char* names[] = {"unknown",     "Ed25519",     "Ed448",           "ECDSA P-256",
                                   "ECDSA P-384", "ECDSA P-521", "ECDSA secp256k1", "BIP-340"};
  return names[static_cast<std::size_t>(kind)];
}

bool is_ecdsa_key(KeyKind kind, Bytes key) {
  // A fault of the key outranks one of the signature.
  const EcdsaCurve* const curve = find_ecdsa(kind);
  return curve != nullptr && curve->verify(key, any_digest, {}, {}).reason() == Reason::signature_size;
}

Verdict verify(const Key& key, const Message& message, Bytes signature, const Arguments& arguments) {
  return Check(key, message, signature, arguments).run();
}

}  // namespace command
