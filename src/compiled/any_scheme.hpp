// The compiled verifiers behind one interface, for front ends that choose the scheme at run time. It is
// internal, and brings in no arithmetic.
#pragma once

#include <memory>

#include <halfscalar/scheme/ecdsa/ecdsa.hpp>
#include <halfscalar/verify/tweak.hpp>

namespace halfscalar::compiled {

enum class Algorithm : std::uint8_t {
  ed25519,
  ed25519ctx,
  ed25519ph,
  ed448,
  ed448ph,
  bip340,
  sr25519,
  ecdsa_p256,
  ecdsa_p384,
  ecdsa_p521,
  ecdsa_secp256k1,
};

/// ECDSA's hash. `usual` is that of the curve's named verifier.
enum class HashChoice : std::uint8_t { usual, sha256, sha384, sha512, prehashed };

/// Only ECDSA may have another form or hash than these.
struct SchemeName {
  Algorithm algorithm;
  EcdsaForm form = EcdsaForm::fixed;
  HashChoice hash = HashChoice::usual;
};

/// The most heap that an AnyKey of each size takes.
inline constexpr std::size_t compact_key_bytes = 4 << 10, fastest_key_bytes = 72 << 10;

/// A PreparedKey of some scheme.
class AnyKey {
 public:
  explicit AnyKey(Algorithm maker) noexcept : algorithm(maker) {}
  virtual ~AnyKey() = default;
  virtual Verdict status(Rules rules) const noexcept = 0;
  virtual Bytes bytes() const noexcept = 0;
  /// False for a bad key, and if there was no memory.
  virtual bool has_table() const noexcept = 0;

  /// The first of those that take it.
  Algorithm algorithm;
};

/// The bytes count only if no key is prepared.
struct AnyKeyRef {
  Bytes raw;
  const AnyKey* prepared = nullptr;
};

struct AnyItem {
  AnyKeyRef key;
  MessageView message;
  Bytes signature;
  Bytes context = {};
};

/// A front end's items, which are read where they lie. Threads may read one item several times.
template <class Item>
struct ListOf {
  const void* items;
  std::size_t count;
  Item (*read)(const void* items, std::size_t index) noexcept;
};

class AnyStream {
 public:
  virtual ~AnyStream() = default;
  virtual void update(Bytes piece) noexcept = 0;
  virtual Verdict finish() noexcept = 0;
};

enum class Method : bool { each, batch };

/// The members of a Verifier, with its verdicts. Each requires that `takes` holds of any prepared key. Those
/// that make an object give null if there is no memory. Schemes are constants in static storage.
class AnyScheme {
 public:
  Algorithm keys() const noexcept { return keys_; }
  bool takes(const AnyKey& key) const noexcept { return key.algorithm == keys_; }
  virtual bool takes_digests() const noexcept = 0;

  virtual Verdict verify(AnyKeyRef key, MessageView message, Bytes signature,
                         const Options& options) const noexcept = 0;
  /// Requires: takes_digests().
  virtual Verdict verify_digest(AnyKeyRef key, Bytes digest, Bytes signature,
                                const Options& options) const noexcept = 0;
  virtual Verdict verify_many(Method method, const ListOf<AnyItem>& items, const detail::Output& out,
                              const Options& options) const noexcept = 0;
  virtual std::unique_ptr<AnyKey> prepare(Bytes key, KeySize size, Target target) const noexcept = 0;
  virtual std::unique_ptr<AnyStream> stream(AnyKeyRef key, Bytes signature,
                                            const Options& options) const noexcept = 0;

 protected:
  constexpr explicit AnyScheme(Algorithm keys) noexcept : keys_(keys) {}
  ~AnyScheme() = default;

 private:
  Algorithm keys_;
};

/// Null for a scheme that does not exist, or that this build leaves out.
const AnyScheme* find_scheme(SchemeName name) noexcept;

/// The schemes of one curve are a family. They share their arithmetic, and so one source file, which defines
/// the function of its name here. A front end that calls it in place of find_scheme links no other family.
namespace families {

using Finder = const AnyScheme*(SchemeName name) noexcept;
Finder ed25519, ed448, p256, p384, p521, secp256k1, sr25519;

}  // namespace families

struct DigestAndSignature {
  Bytes digest, signature;
};

/// Recovery<Secp256k1>, in the family secp256k1. Keys have recovered_key_size bytes, and lie end to end.
inline constexpr std::size_t recovered_key_size = 65;
Verdict recover(const DigestAndSignature& item, std::uint8_t* key, const Options& options) noexcept;
Verdict recover_each(const ListOf<DigestAndSignature>& items, std::uint8_t* keys, const detail::Output& out,
                     const Options& options) noexcept;

/// Taproot's tweak checks, in the family secp256k1. The first gives the refusal of the options, or valid.
Verdict check_tweak_options(const Options& options) noexcept;
Verdict verify_tweak(const detail::TweakItem& item, const Options& options) noexcept;
Verdict verify_tweaks(const detail::TweakList& items, const detail::Output& out,
                      const Options& options) noexcept;

}  // namespace halfscalar::compiled
