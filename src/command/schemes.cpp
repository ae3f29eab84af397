// Chooses the verifier from the key and the options.
#include "schemes.hpp"

#include <array>
#include <new>

#include <bip340/bip340.hpp>
#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <sr25519/sr25519.hpp>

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

  Result run(bool any_usual_hash) const {
    const bool is_edwards = key_.kind == KeyKind::ed25519 || key_.kind == KeyKind::ed448;
    if (arguments_.prehash && !is_edwards) refuse("--prehash", "It is for Ed25519ph and Ed448ph.");
    if (const EcdsaCurve* curve = find_ecdsa(key_.kind)) return run_ecdsa(*curve, any_usual_hash);
    if (arguments_.hash) refuse("--hash", "It is for ECDSA.");
    return {run_schnorr()};
  }

 private:
  Result run_ecdsa(const EcdsaCurve& curve, bool any_usual_hash) const {
    judge_options(curve.verify({}, any_digest, {}, options_));
    const bool guesses = any_usual_hash && !arguments_.hash;
    const HashName first = arguments_.hash.value_or(curve.usual_hash);
    const auto digests = digests_of(message_, {first, guesses ? HashName::sha256 : first});
    Result failure;
    for (const auto& [hash, digest] : digests) {
      const Verdict verdict = curve.verify(key_.bytes, digest, signature_, options_);
      const std::string name = "SHA-" + std::to_string(8 * digest.size());
      if (verdict) return {verdict, digests.size() > 1 ? name : ""};
      failure.verdict = verdict;
      if (guesses) failure.hashes += (failure.hashes.empty() ? "" : " or ") + name;
    }
    return failure;
  }

  Verdict run_schnorr() const {
    const bool prehash = arguments_.prehash;
    if (key_.kind == KeyKind::bip340) return stream<halfscalar::Bip340>();
    if (key_.kind == KeyKind::sr25519) return stream<halfscalar::Sr25519>();
    if (key_.kind == KeyKind::ed448)
      return prehash ? stream<halfscalar::Ed448ph>() : stream<halfscalar::Ed448>();
    if (prehash) return stream<halfscalar::Ed25519ph>();
    return arguments_.context ? stream<halfscalar::Ed25519ctx>() : stream<halfscalar::Ed25519>();
  }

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
    const Verdict verdict = pieces.finish();
    if (verdict.reason() == Reason::out_of_memory) throw std::bad_alloc();
    return verdict;
  }

  const Key& key_;
  const Message& message_;
  Bytes signature_;
  const Arguments& arguments_;
  Options options_;
};

}  // namespace

bool is_ecdsa_key(KeyKind kind, Bytes key) {
  // A fault of the key outranks one of the signature.
  const EcdsaCurve* const curve = find_ecdsa(kind);
  return curve != nullptr && curve->verify(key, any_digest, {}, {}).reason() == Reason::signature_size;
}

Result verify(const Key& key, const Message& message, Bytes signature, const Arguments& arguments,
              bool any_usual_hash) {
  return Check(key, message, signature, arguments).run(any_usual_hash);
}

}  // namespace command
