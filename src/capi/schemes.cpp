// Each scheme of the C interface, in terms of its compiled verifier. The bulk calls read C's items where they
// lie and write C's verdicts, so they have the memory and the stack of the C++ ones.
#include "schemes.hpp"

#include <cstddef>
#include <new>

#include <bip340/bip340.hpp>
#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <sr25519/sr25519.hpp>

namespace halfscalar::capi {
namespace {

// An array of parts is read as one of Bytes, which has the same two members.
static_assert(std::is_standard_layout_v<Bytes> && sizeof(Bytes) == sizeof(halfscalar_part) &&
              alignof(Bytes) == alignof(halfscalar_part));

MessageView message_of(const halfscalar_entry& entry) noexcept {
  if (entry.part_count == 0) return MessageView(Bytes{entry.message, entry.message_size});
  return {reinterpret_cast<const Bytes*>(entry.parts), entry.part_count};
}

template <class V>
class SchemeOf final : public AnyScheme {
  using S = typename V::Scheme;
  using Calls = detail::CallsOf<S, FastestPlan>;

 public:
  Verdict verify(const halfscalar_entry& entry, const Options& options) const noexcept override {
    const typename V::PartsItem item = read_entry(&entry, 0);
    Options own = options;
    if (!item.context.empty()) own.context = item.context;
    return V::verify_parts(item.key, item.message, item.signature, own);
  }

  Verdict verify(Method method, std::span<const halfscalar_item> items, const detail::Output& out,
                 const Options& options) const noexcept override {
    return run(method, {items.data(), items.size(), &read_item, false}, out, options);
  }

  Verdict verify(Method method, std::span<const halfscalar_entry> entries, const detail::Output& out,
                 const Options& options) const noexcept override {
    return run(method, {entries.data(), entries.size(), &read_entry, true}, out, options);
  }

  bool takes_digests() const noexcept override { return detail::TakesDigests<S>; }

  Verdict verify_digest(const halfscalar_key& key, Bytes digest, Bytes signature,
                        const Options& options) const noexcept override {
    return Calls::verify_digest(key_of(key), digest, signature, options);
  }

  halfscalar_prepared_key* prepare(int scheme, Bytes key, KeySize size) const noexcept override {
    return new (std::nothrow) Prepared(scheme, key, size);
  }

  halfscalar_stream* stream(const halfscalar_key& key, Bytes signature,
                            const Options& options) const noexcept override {
    return new (std::nothrow) Stream(key_of(key), signature, options);
  }

 private:
  struct Prepared final : halfscalar_prepared_key {
    Prepared(int its_scheme, Bytes bytes, KeySize size) noexcept
        : halfscalar_prepared_key(its_scheme), key(V::prepare(bytes, size)) {}
    Verdict status(Rules rules) const noexcept override { return key.status(rules); }
    typename V::PreparedKey key;
  };

  struct Stream final : halfscalar_stream {
    Stream(typename V::KeyRef key, Bytes signature, const Options& options) noexcept
        : stream(key, signature, options) {}
    void update(Bytes piece) noexcept override { stream.update(piece); }
    Verdict finish() noexcept override { return stream.finish(); }
    typename V::Stream stream;
  };

  static Verdict run(Method method, const detail::ItemList<S>& list, const detail::Output& out,
                     const Options& options) noexcept {
    return method == Method::each ? Calls::verify_each(list, out, options)
                                  : Calls::verify_batch(list, out, options);
  }

  static typename V::KeyRef key_of(const halfscalar_key& key) noexcept {
    if (key.prepared == nullptr) return {key.bytes, key.size};
    return static_cast<const Prepared*>(key.prepared)->key;
  }

  static typename V::PartsItem read_item(const void* items, std::size_t index) noexcept {
    const halfscalar_item& item = static_cast<const halfscalar_item*>(items)[index];
    return {{item.key, item.key_size},
            MessageView(Bytes{item.message, item.message_size}),
            {item.signature, item.signature_size}};
  }

  static typename V::PartsItem read_entry(const void* entries, std::size_t index) noexcept {
    const halfscalar_entry& entry = static_cast<const halfscalar_entry*>(entries)[index];
    return {key_of(entry.key),
            message_of(entry),
            {entry.signature, entry.signature_size},
            {entry.context, entry.context_size}};
  }
};

template <class V>
const AnyScheme* instance() noexcept {
  static constexpr SchemeOf<V> scheme{};
  return &scheme;
}

template <class Curve, class Hash, EcdsaForm Form>
const AnyScheme* ecdsa(bool prehashed) noexcept {
  return prehashed ? instance<Verifier<Ecdsa<Curve, Prehashed, Form>>>()
                   : instance<Verifier<Ecdsa<Curve, Hash, Form>>>();
}

}  // namespace

const AnyScheme* find_scheme(int number) noexcept {
  using enum EcdsaForm;
  switch (number) {
    case HALFSCALAR_ED25519: return instance<Ed25519>();
    case HALFSCALAR_ED25519CTX: return instance<Ed25519ctx>();
    case HALFSCALAR_ED25519PH: return instance<Ed25519ph>();
    case HALFSCALAR_ED448: return instance<Ed448>();
    case HALFSCALAR_ED448PH: return instance<Ed448ph>();
    case HALFSCALAR_BIP340: return instance<Bip340>();
    case HALFSCALAR_SR25519: return instance<Sr25519>();
    case HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE | HALFSCALAR_PREHASHED:
      return instance<Verifier<Ecdsa<Secp256k1, Prehashed, recoverable>>>();
    default: break;
  }
  const bool prehashed = (number & HALFSCALAR_PREHASHED) != 0;
  switch (number & ~HALFSCALAR_PREHASHED) {
    case HALFSCALAR_ECDSA_P256: return ecdsa<NistP256, Sha256, fixed>(prehashed);
    case HALFSCALAR_ECDSA_P256_DER: return ecdsa<NistP256, Sha256, der>(prehashed);
    case HALFSCALAR_ECDSA_P384: return ecdsa<NistP384, Sha384, fixed>(prehashed);
    case HALFSCALAR_ECDSA_P384_DER: return ecdsa<NistP384, Sha384, der>(prehashed);
    case HALFSCALAR_ECDSA_P521: return ecdsa<NistP521, Sha512, fixed>(prehashed);
    case HALFSCALAR_ECDSA_P521_DER: return ecdsa<NistP521, Sha512, der>(prehashed);
    case HALFSCALAR_ECDSA_SECP256K1: return ecdsa<Secp256k1, Sha256, fixed>(prehashed);
    case HALFSCALAR_ECDSA_SECP256K1_DER: return ecdsa<Secp256k1, Sha256, der>(prehashed);
    default: return nullptr;
  }
}

}  // namespace halfscalar::capi
