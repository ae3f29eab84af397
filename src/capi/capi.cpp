// The entry points of the C interface to the verifiers.
#include <algorithm>
#include <cstdint>
#include <new>
#include <thread>

#include <halfscalar/verify/team.hpp>

#include "call.hpp"

namespace halfscalar::capi {
namespace {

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
