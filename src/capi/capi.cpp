// The C interface to the verifiers: it checks what C++'s types would have, and passes the call on.
#include <algorithm>
#include <cstdint>
#include <new>
#include <thread>

#include <halfscalar/api/thread_pool.hpp>
#include <halfscalar/verify/team.hpp>

#include "../compiled/any_cache.hpp"
#include "arguments.hpp"

// NOLINTBEGIN(readability-identifier-naming): these are the names of the C header.
struct halfscalar_pool : halfscalar::ThreadPool {
  using ThreadPool::ThreadPool;
};

struct halfscalar_cache : halfscalar::compiled::AnyCache {
  using AnyCache::AnyCache;
};

struct halfscalar_prepared_key {
  std::unique_ptr<halfscalar::compiled::AnyKey> key;
};

struct halfscalar_stream {
  std::unique_ptr<halfscalar::compiled::AnyStream> stream;
  /// Whether a piece was NULL though its size was not 0.
  bool had_bad_argument = false;
  halfscalar::Verdict verdict = {};
};
// NOLINTEND(readability-identifier-naming)

namespace halfscalar::capi {
namespace {

using compiled::Algorithm, compiled::AnyKeyRef, compiled::HashChoice, compiled::Method;

static_assert(same(HALFSCALAR_RULES_STANDARD, Rules::standard) &&
              same(HALFSCALAR_RULES_RFC8032, Rules::rfc8032) &&
              same(HALFSCALAR_RULES_ZIP215, Rules::zip215) &&
              same(HALFSCALAR_RULES_LIBSODIUM, Rules::libsodium) &&
              same(HALFSCALAR_RULES_OPENSSL, Rules::openssl) &&
              same(HALFSCALAR_RULES_DALEK_STRICT, Rules::dalek_strict) &&
              same(HALFSCALAR_RULES_LIBSECP256K1, Rules::libsecp256k1));
static_assert(same(HALFSCALAR_VALID, Reason::valid) && same(HALFSCALAR_UNCHECKED, Reason::unchecked) &&
              same(HALFSCALAR_STREAM_FINISHED, Reason::stream_finished) &&
              same(HALFSCALAR_UNSUPPORTED_TARGET, Reason::unsupported_target) &&
              same(HALFSCALAR_UNSUPPORTED_RULES, Reason::unsupported_rules) &&
              same(HALFSCALAR_CONTEXT_TOO_LONG, Reason::context_too_long) &&
              same(HALFSCALAR_CONTEXT_NOT_ALLOWED, Reason::context_not_allowed) &&
              same(HALFSCALAR_CONTEXT_REQUIRED, Reason::context_required) &&
              same(HALFSCALAR_DIGEST_SIZE, Reason::digest_size) &&
              same(HALFSCALAR_EMPTY_BATCH, Reason::empty_batch) &&
              same(HALFSCALAR_KEY_SIZE, Reason::key_size) &&
              same(HALFSCALAR_KEY_ENCODING, Reason::key_encoding) &&
              same(HALFSCALAR_KEY_ORDER, Reason::key_order) &&
              same(HALFSCALAR_SIGNATURE_SIZE, Reason::signature_size) &&
              same(HALFSCALAR_S_OUT_OF_RANGE, Reason::s_out_of_range) &&
              same(HALFSCALAR_R_ENCODING, Reason::r_encoding) && same(HALFSCALAR_R_ORDER, Reason::r_order) &&
              same(HALFSCALAR_MISMATCH, Reason::mismatch) &&
              same(HALFSCALAR_SIGNATURE_ENCODING, Reason::signature_encoding) &&
              same(HALFSCALAR_R_OUT_OF_RANGE, Reason::r_out_of_range) &&
              same(HALFSCALAR_S_HIGH, Reason::s_high) && same(HALFSCALAR_RECOVERY_ID, Reason::recovery_id) &&
              same(HALFSCALAR_MESSAGE_REFUSED, Reason::message_refused) &&
              same(HALFSCALAR_OUT_OF_MEMORY, Reason::out_of_memory));
static_assert(same(HALFSCALAR_TABLE_FASTEST, KeySize::fastest) &&
              same(HALFSCALAR_TABLE_COMPACT, KeySize::compact));
static_assert(same(HALFSCALAR_TARGET_AUTOMATIC, Target::automatic) &&
              same(HALFSCALAR_TARGET_PORTABLE, Target::portable) &&
              same(HALFSCALAR_TARGET_MULX, Target::mulx) &&
              same(HALFSCALAR_TARGET_AVX512_IFMA, Target::avx512_ifma) &&
              same(HALFSCALAR_TARGET_AVX2, Target::avx2) &&
              same(HALFSCALAR_TARGET_AVX512_FMA, Target::avx512_fma) &&
              same(HALFSCALAR_TARGET_UMULH, Target::umulh) && same(HALFSCALAR_TARGET_NEON, Target::neon));
static_assert(same(HALFSCALAR_HASH_USUAL, HashChoice::usual) &&
              same(HALFSCALAR_HASH_SHA256, HashChoice::sha256) &&
              same(HALFSCALAR_HASH_SHA384, HashChoice::sha384) &&
              same(HALFSCALAR_HASH_SHA512, HashChoice::sha512));
static_assert(HALFSCALAR_RECOVERED_KEY_SIZE == compiled::recovered_key_size);
// MessageView copies each part's bytes into a Bytes, which has the same two members.
static_assert(std::is_standard_layout_v<Bytes> && sizeof(Bytes) == sizeof(halfscalar_part));

/// Null unless the two numbers name a scheme of this build.
const compiled::AnyScheme* find_scheme(int number, int hash) noexcept {
  using enum Algorithm;
  constexpr EcdsaForm der = EcdsaForm::der;
  // In the order of the numbers, from 1.
  static constexpr compiled::SchemeName names[] = {{ed25519},
                                                   {ed25519ctx},
                                                   {ed25519ph},
                                                   {ed448},
                                                   {ed448ph},
                                                   {bip340},
                                                   {sr25519},
                                                   {ecdsa_p256},
                                                   {ecdsa_p256, der},
                                                   {ecdsa_p384},
                                                   {ecdsa_p384, der},
                                                   {ecdsa_p521},
                                                   {ecdsa_p521, der},
                                                   {ecdsa_secp256k1},
                                                   {ecdsa_secp256k1, der},
                                                   {ecdsa_secp256k1, EcdsaForm::recoverable},
                                                   {ecdsa_secp256k1, EcdsaForm::lax_der}};
  static_assert(std::size(names) == HALFSCALAR_ECDSA_SECP256K1_LAX_DER);
  const int plain = number & ~HALFSCALAR_PREHASHED;
  const bool prehashed = plain != number;
  if (plain < 1 || plain > std::ssize(names) || hash < 0 || hash > (prehashed ? 0 : HALFSCALAR_HASH_SHA512))
    return nullptr;
  compiled::SchemeName name = names[plain - 1];
  name.hash = prehashed ? HashChoice::prehashed : static_cast<HashChoice>(hash);
  // The users of this form agree on no hash.
  if (name.form == EcdsaForm::recoverable && name.hash == HashChoice::usual) return nullptr;
  return compiled::find_scheme(name);
}

int number_of(Verdict verdict) noexcept { return static_cast<int>(verdict.reason()); }

bool is_rules(int number) noexcept { return number >= 0 && number <= HALFSCALAR_RULES_LIBSECP256K1; }

AnyKeyRef key_of(const halfscalar_key& key) noexcept {
  return {{key.bytes, key.size}, key.prepared != nullptr ? key.prepared->key.get() : nullptr};
}

compiled::AnyItem read_item(const void* items, size_t index) noexcept {
  const halfscalar_item& item = static_cast<const halfscalar_item*>(items)[index];
  return {key_of({item.key, item.key_size, item.prepared}),
          item.part_count == 0 ? MessageView(item.message, item.message_size)
                               : MessageView(reinterpret_cast<const Bytes*>(item.parts), item.part_count),
          {item.signature, item.signature_size},
          {item.context, item.context_size}};
}

compiled::DigestAndSignature read_recovery(const void* items, size_t index) noexcept {
  const halfscalar_recovery& item = static_cast<const halfscalar_recovery*>(items)[index];
  return {{item.digest, item.digest_size}, {item.signature, item.signature_size}};
}

detail::TweakItem read_tweak(const void* tweaks, size_t index) noexcept {
  const halfscalar_tweak& item = static_cast<const halfscalar_tweak*>(tweaks)[index];
  return {{item.internal_key, item.internal_key_size},
          {item.tweak, item.tweak_size},
          {item.output_key, item.output_key_size},
          item.parity};
}

bool is_tweak(const halfscalar_tweak& item) noexcept {
  return is_view(item.internal_key, item.internal_key_size) && is_view(item.tweak, item.tweak_size) &&
         is_view(item.output_key, item.output_key_size);
}

/// What every call begins with. Unless `refusal` is 0, `scheme` and `options` are not to be used.
struct Call {
  const halfscalar_options& given;
  const compiled::AnyScheme* scheme;
  int refusal = 0;
  Options options;

  Call(int scheme_number, const halfscalar_options* chosen) noexcept
      : given(chosen != nullptr ? *chosen : defaults), scheme(find_scheme(scheme_number, given.hash)) {
    const auto target = static_cast<Target>(given.target);
    if (!is_rules(given.rules)) refusal = HALFSCALAR_UNSUPPORTED_RULES;
    if (!same(given.target, target) || !is_supported(target)) refusal = HALFSCALAR_UNSUPPORTED_TARGET;
    require(is_view(given.context, given.context_size) && (scheme != nullptr || refusal != 0) &&
            std::all_of(given.reserved, std::end(given.reserved),
                        [](const void* word) { return word == nullptr; }));
    options = {.rules = static_cast<Rules>(given.rules),
               .context = {given.context, given.context_size},
               .target = target,
               .executor = given.pool != nullptr ? given.pool->executor() : Executor()};
  }

  void require(bool is_sound) noexcept {
    if (!is_sound) refusal = HALFSCALAR_BAD_ARGUMENT;
  }

  void require_key(const halfscalar_key* key) noexcept {
    require(key != nullptr && (key->prepared == nullptr ? is_view(key->bytes, key->size)
                                                        : key->size == 0 && scheme != nullptr &&
                                                              scheme->takes(*key->prepared->key)));
  }

  void require_item(const halfscalar_item& item) noexcept {
    const halfscalar_key key{item.key, item.key_size, item.prepared};
    require_key(&key);
    require(is_view(item.message, item.message_size) && is_view(item.signature, item.signature_size) &&
            is_view(item.context, item.context_size) && is_view(item.parts, item.part_count) &&
            (item.part_count == 0 || item.message_size == 0) &&
            std::all_of(item.parts, item.parts + item.part_count,
                        [](const halfscalar_part& part) { return is_view(part.data, part.size); }));
  }

  Verdict verify(AnyKeyRef key, MessageView message, Bytes signature) const noexcept {
    return given.cache != nullptr ? given.cache->verify(*scheme, key, message, signature, options)
                                  : scheme->verify(key, message, signature, options);
  }

  /// `verdicts` is where `out` stores the items' verdicts, or null.
  Verdict verify_many(Method method, const halfscalar_item* items, size_t count, const detail::Output& out,
                      const int* verdicts) const noexcept {
    const compiled::ListOf<compiled::AnyItem> list{items, count, &read_item};
    return given.cache != nullptr ? given.cache->verify_many(*scheme, method, list, out, verdicts, options)
                                  : scheme->verify_many(method, list, out, options);
  }

  int answer(Verdict verdict) const noexcept {
    if (given.message != nullptr) *given.message = verdict.message();
    return number_of(verdict);
  }

  /// Gives `refusal` to the call, and to each of its verdicts.
  int refuse(int* verdicts = nullptr, size_t count = 0) const noexcept {
    if (given.message != nullptr) *given.message = halfscalar_message(refusal);
    if (verdicts == nullptr) return refusal;
    std::fill_n(verdicts, count, refusal);
    if (given.messages != nullptr) std::fill_n(given.messages, count, halfscalar_message(refusal));
    return refusal;
  }

  static constexpr halfscalar_options defaults{};
};

/// A bulk call's verdicts and their sentences. Without the first it writes neither.
struct Answers {
  int* verdicts;
  const char** messages;

  detail::Output output(size_t count) noexcept {
    return verdicts != nullptr ? detail::Output(this, count, &store) : detail::Output();
  }

  static void store(void* self, size_t index, Verdict verdict) noexcept {
    const Answers& answers = *static_cast<const Answers*>(self);
    answers.verdicts[index] = number_of(verdict);
    if (answers.messages != nullptr) answers.messages[index] = verdict.message();
  }
};

int verify_many(Method method, int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                const halfscalar_options* options) noexcept {
  Call call(scheme, options);
  call.require(is_view(items, count) && (method == Method::batch || is_view(verdicts, count)));
  for (size_t i = 0; items != nullptr && i < count; ++i) call.require_item(items[i]);
  if (call.refusal != 0) return call.refuse(verdicts, count);
  Answers answers{verdicts, call.given.messages};
  const detail::Output out = answers.output(count);
  if (count != 1) return call.answer(call.verify_many(method, items, count, out, verdicts));

  const compiled::AnyItem item = read_item(items, 0);
  if (!item.context.empty()) call.options.context = item.context;
  const Verdict verdict = call.verify(item.key, item.message, item.signature);
  out.set(0, verdict);
  return call.answer(verdict);
}

}  // namespace
}  // namespace halfscalar::capi

using namespace halfscalar;        // NOLINT(google-build-using-namespace)
using namespace halfscalar::capi;  // NOLINT(google-build-using-namespace)

int halfscalar_verify(int scheme, const void* key, size_t key_size, const void* message, size_t message_size,
                      const void* signature, size_t signature_size, const halfscalar_options* options) {
  Call call(scheme, options);
  call.require(is_view(key, key_size) && is_view(message, message_size) &&
               is_view(signature, signature_size));
  if (call.refusal != 0) return call.refuse();
  return call.answer(call.verify({{key, key_size}}, {message, message_size}, {signature, signature_size}));
}

int halfscalar_verify_each(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                           const halfscalar_options* options) {
  return verify_many(Method::each, scheme, items, count, verdicts, options);
}

int halfscalar_verify_batch(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                            const halfscalar_options* options) {
  return verify_many(Method::batch, scheme, items, count, verdicts, options);
}

int halfscalar_verify_digest(int scheme, const halfscalar_key* key, const void* digest, size_t digest_size,
                             const void* signature, size_t signature_size,
                             const halfscalar_options* options) {
  Call call(scheme, options);
  call.require_key(key);
  call.require(is_view(digest, digest_size) && is_view(signature, signature_size));
  if (call.refusal == 0) call.require(call.scheme->takes_digests());
  if (call.refusal != 0) return call.refuse();
  const Bytes digest_bytes{digest, digest_size}, signature_bytes{signature, signature_size};
  halfscalar_cache* const cache = call.given.cache;
  return call.answer(
      cache != nullptr
          ? cache->verify_digest(*call.scheme, key_of(*key), digest_bytes, signature_bytes, call.options)
          : call.scheme->verify_digest(key_of(*key), digest_bytes, signature_bytes, call.options));
}

int halfscalar_prepared_key_new(halfscalar_prepared_key** prepared, int scheme, const void* key,
                                size_t key_size, int table) {
  if (prepared == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  *prepared = nullptr;
  // A key needs no hash, even where its scheme would.
  Call call(scheme == HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE ? HALFSCALAR_ECDSA_SECP256K1 : scheme, nullptr);
  call.require(is_view(key, key_size) &&
               (table == HALFSCALAR_TABLE_FASTEST || table == HALFSCALAR_TABLE_COMPACT));
  if (call.refusal != 0) return call.refusal;
  if (auto made = call.scheme->prepare({key, key_size}, static_cast<KeySize>(table), Target::automatic))
    *prepared = new (std::nothrow) halfscalar_prepared_key{std::move(made)};
  return *prepared != nullptr ? 0 : HALFSCALAR_OUT_OF_MEMORY;
}

int halfscalar_prepared_key_status(const halfscalar_prepared_key* prepared, int rules) {
  if (prepared == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  return is_rules(rules) ? number_of(prepared->key->status(static_cast<Rules>(rules)))
                         : HALFSCALAR_UNSUPPORTED_RULES;
}

void halfscalar_prepared_key_free(halfscalar_prepared_key* prepared) { delete prepared; }

int halfscalar_stream_new(halfscalar_stream** stream, int scheme, const halfscalar_key* key,
                          const void* signature, size_t signature_size, const halfscalar_options* options) {
  if (stream != nullptr) *stream = nullptr;
  Call call(scheme, options);
  call.require_key(key);
  call.require(stream != nullptr && is_view(signature, signature_size));
  if (call.refusal != 0) return call.refuse();
  if (auto made = call.scheme->stream(key_of(*key), {signature, signature_size}, call.options))
    *stream = new (std::nothrow) halfscalar_stream{std::move(made)};
  return *stream != nullptr ? 0 : call.answer(Verdict{Reason::out_of_memory});
}

void halfscalar_stream_update(halfscalar_stream* stream, const void* piece, size_t piece_size) {
  if (stream == nullptr) return;
  if (is_view(piece, piece_size)) {
    stream->stream->update({piece, piece_size});
  } else {
    stream->had_bad_argument = true;
  }
}

int halfscalar_stream_finish(halfscalar_stream* stream) {
  if (stream == nullptr || stream->had_bad_argument) return HALFSCALAR_BAD_ARGUMENT;
  stream->verdict = stream->stream->finish();
  return number_of(stream->verdict);
}

const char* halfscalar_stream_message(const halfscalar_stream* stream) {
  return stream == nullptr || stream->had_bad_argument ? halfscalar_message(HALFSCALAR_BAD_ARGUMENT)
                                                       : stream->verdict.message();
}

void halfscalar_stream_free(halfscalar_stream* stream) { delete stream; }

halfscalar_pool* halfscalar_pool_new(size_t threads) {
  return new (std::nothrow) halfscalar_pool(
      std::min<size_t>(threads != 0 ? threads : std::thread::hardware_concurrency(), detail::most_tasks));
}

void halfscalar_pool_free(halfscalar_pool* pool) { delete pool; }

halfscalar_cache* halfscalar_cache_new(size_t bytes) {
  return new (std::nothrow) halfscalar_cache(bytes - std::min(bytes, sizeof(halfscalar_cache)));
}

void halfscalar_cache_free(halfscalar_cache* cache) { delete cache; }

halfscalar_cache_stats halfscalar_cache_get_stats(const halfscalar_cache* cache) {
  const CacheStats stats = cache != nullptr ? cache->stats() : CacheStats{};
  return {stats.hits, stats.misses, stats.bytes};
}

int halfscalar_recover(const void* digest, size_t digest_size, const void* signature, size_t signature_size,
                       unsigned char* key) {
  if (key == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  const bool is_built = find_scheme(HALFSCALAR_ECDSA_SECP256K1, HALFSCALAR_HASH_USUAL) != nullptr;
  if (is_built && is_view(digest, digest_size) && is_view(signature, signature_size))
    return number_of(compiled::recover({{digest, digest_size}, {signature, signature_size}}, key, {}));
  std::fill_n(key, HALFSCALAR_RECOVERED_KEY_SIZE, 0);
  return HALFSCALAR_BAD_ARGUMENT;
}

int halfscalar_recover_each(const halfscalar_recovery* items, size_t count, unsigned char* keys,
                            int* verdicts, const halfscalar_options* options) {
  const auto has_views = [](const halfscalar_recovery& item) {
    return is_view(item.digest, item.digest_size) && is_view(item.signature, item.signature_size);
  };
  Call call(HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE | HALFSCALAR_PREHASHED, options);
  call.require(is_view(items, count) && is_view(keys, count) && is_view(verdicts, count) &&
               std::all_of(items, items + count, has_views));
  if (call.refusal != 0) {
    if (keys != nullptr) std::fill_n(keys, count * HALFSCALAR_RECOVERED_KEY_SIZE, 0);
    return call.refuse(verdicts, count);
  }
  Answers answers{verdicts, call.given.messages};
  return call.answer(
      compiled::recover_each({items, count, &read_recovery}, keys, answers.output(count), call.options));
}

int halfscalar_verify_tweak(const halfscalar_tweak* tweak, const halfscalar_options* options) {
  Call call(HALFSCALAR_BIP340, options);
  call.require(tweak != nullptr && is_tweak(*tweak));
  if (call.refusal != 0) return call.refuse();
  return call.answer(compiled::verify_tweak(read_tweak(tweak, 0), call.options));
}

int halfscalar_verify_taproot_batch(const halfscalar_item* items, size_t item_count,
                                    const halfscalar_tweak* tweaks, size_t tweak_count, int* verdicts,
                                    const halfscalar_options* options) {
  Call call(HALFSCALAR_BIP340, options);
  call.require(is_view(items, item_count) && is_view(tweaks, tweak_count) &&
               std::all_of(tweaks, tweaks + tweak_count, is_tweak));
  for (size_t i = 0; items != nullptr && i < item_count; ++i) call.require_item(items[i]);
  if (call.refusal != 0) return call.refuse(verdicts, item_count + tweak_count);
  Answers answers{verdicts, call.given.messages};
  return call.answer(detail::run_mixed_batch(
      compiled::check_tweak_options(call.options), item_count, tweak_count,
      answers.output(item_count + tweak_count),
      [&](const detail::Output& out) {
        return call.verify_many(Method::batch, items, item_count, out, verdicts);
      },
      [&](const detail::Output& out) {
        return compiled::verify_tweaks({tweaks, tweak_count, &read_tweak}, out, call.options);
      }));
}

int halfscalar_crypto_sign_verify_detached(const unsigned char* signature, const unsigned char* message,
                                           unsigned long long message_size, const unsigned char* key) {
  const auto size = static_cast<size_t>(message_size);
  if (size != message_size) return -1;
  halfscalar_options options{};
  options.rules = HALFSCALAR_RULES_LIBSODIUM;
  return halfscalar_verify(HALFSCALAR_ED25519, key, 32, message, size, signature, 64, &options) == 0 ? 0 : -1;
}

const char* halfscalar_message(int verdict) {
  if (verdict == HALFSCALAR_BAD_ARGUMENT)
    return "The scheme is unknown, or a pointer is NULL though its size is not 0, or the arguments do not go "
           "together.";
  const bool is_reason = verdict >= 0 && verdict <= UINT8_MAX;
  return (is_reason ? Verdict{static_cast<Reason>(verdict)} : Verdict{}).message();
}

const char* halfscalar_version() { return HALFSCALAR_VERSION; }
