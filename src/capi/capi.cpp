// The C interface to the verifiers: it checks what C++'s types would have, and passes the call on.
#include <algorithm>
#include <cstdint>
#include <new>
#include <thread>

#include <ecdsa/secp256k1.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "schemes.hpp"

struct halfscalar_pool : halfscalar::ThreadPool {  // NOLINT(readability-identifier-naming)
  using ThreadPool::ThreadPool;
};

namespace halfscalar::capi {
namespace {

static_assert(same(HALFSCALAR_RULES_STANDARD, Rules::standard) &&
              same(HALFSCALAR_RULES_RFC8032, Rules::rfc8032) &&
              same(HALFSCALAR_RULES_ZIP215, Rules::zip215) &&
              same(HALFSCALAR_RULES_LIBSODIUM, Rules::libsodium) &&
              same(HALFSCALAR_RULES_OPENSSL, Rules::openssl) &&
              same(HALFSCALAR_RULES_DALEK_STRICT, Rules::dalek_strict) &&
              same(HALFSCALAR_RULES_LIBSECP256K1, Rules::libsecp256k1));
static_assert(same(HALFSCALAR_VALID, Reason::valid) && same(HALFSCALAR_UNCHECKED, Reason::unchecked) &&
              same(HALFSCALAR_STREAM_FINISHED, Reason::stream_finished) &&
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

int number_of(Verdict verdict) noexcept { return static_cast<int>(verdict.reason()); }

bool is_rules(int number) noexcept { return number >= 0 && number <= HALFSCALAR_RULES_LIBSECP256K1; }

bool is_sound(const halfscalar_key* key, int scheme) noexcept {
  if (key == nullptr) return false;
  if (key->prepared == nullptr) return is_view(key->bytes, key->size);
  return key->size == 0 && key->prepared->scheme == scheme;
}

bool is_sound(const halfscalar_item* item, int /*scheme*/) noexcept {
  return is_view(item->key, item->key_size) && is_view(item->message, item->message_size) &&
         is_view(item->signature, item->signature_size);
}

bool is_sound(const halfscalar_entry* entry, int scheme) noexcept {
  return entry != nullptr && is_sound(&entry->key, scheme) && is_view(entry->message, entry->message_size) &&
         is_view(entry->signature, entry->signature_size) && is_view(entry->context, entry->context_size) &&
         is_view(entry->parts, entry->part_count) && (entry->part_count == 0 || entry->message_size == 0) &&
         std::all_of(entry->parts, entry->parts + entry->part_count,
                     [](const halfscalar_part& part) { return is_view(part.data, part.size); });
}

Executor executor_of(halfscalar_pool* pool) noexcept {
  return pool != nullptr ? pool->executor() : Executor();
}

/// What every call begins with. Unless `refusal` is 0, the other members are not to be used.
struct Call {
  int refusal = HALFSCALAR_BAD_ARGUMENT;
  const AnyScheme* scheme;
  Options options;

  Call(int scheme_number, const halfscalar_options* given, bool has_sound_arguments) noexcept
      : scheme(find_scheme(scheme_number)) {
    const halfscalar_options chosen = given != nullptr ? *given : halfscalar_options{};
    if (!has_sound_arguments || !is_view(chosen.context, chosen.context_size)) return;
    if (!is_rules(chosen.rules)) {
      refusal = HALFSCALAR_UNSUPPORTED_RULES;
    } else if (scheme != nullptr) {
      options = {.rules = static_cast<Rules>(chosen.rules), .context = {chosen.context, chosen.context_size}};
      refusal = 0;
    }
  }
};

int refuse_all(int refusal, int* verdicts, size_t count) noexcept {
  if (verdicts != nullptr) std::fill_n(verdicts, count, refusal);
  return refusal;
}

template <class Item>
int verify_many(Method method, int scheme, const Item* items, size_t count, int* verdicts,
                const halfscalar_options* options, halfscalar_pool* pool) noexcept {
  Call call(scheme, options,
            is_view(items, count) && (method == Method::batch || is_view(verdicts, count)) &&
                std::all_of(items, items + count, [&](const Item& item) { return is_sound(&item, scheme); }));
  if (call.refusal != 0) return refuse_all(call.refusal, verdicts, count);
  call.options.executor = executor_of(pool);
  const auto out = verdicts != nullptr ? detail::Output(std::span(verdicts, count)) : detail::Output();
  return number_of(call.scheme->verify(method, std::span(items, count), out, call.options));
}

using KeyRecovery = Recovery<Secp256k1>;
static_assert(sizeof(KeyRecovery::Key) == HALFSCALAR_RECOVERED_KEY_SIZE);

void recover_share(const halfscalar_recovery* items, unsigned char* keys, detail::Range share,
                   detail::Tally& tally) noexcept {
  constexpr size_t block = 64;
  for (size_t first = share.first; first < share.end; first += block) {
    const size_t size = std::min(block, share.end - first);
    KeyRecovery::Item converted[block];
    KeyRecovery::Key found[block];
    Verdict verdicts[block];
    std::transform(items + first, items + first + size, converted, [](const halfscalar_recovery& item) {
      return KeyRecovery::Item{{item.digest, item.digest_size}, {item.signature, item.signature_size}};
    });
    static_cast<void>(KeyRecovery::recover_each({converted, size}, {found, size}, {verdicts, size}));
    std::memcpy(keys + first * sizeof found[0], found, size * sizeof found[0]);
    for (size_t i = 0; i < size; ++i) tally.record(first + i, verdicts[i]);
  }
}

}  // namespace
}  // namespace halfscalar::capi

using namespace halfscalar;        // NOLINT(google-build-using-namespace)
using namespace halfscalar::capi;  // NOLINT(google-build-using-namespace)

int halfscalar_verify(int scheme, const void* key, size_t key_size, const void* message, size_t message_size,
                      const void* signature, size_t signature_size, const halfscalar_options* options) {
  const halfscalar_entry entry{
      {key, key_size, nullptr}, message, message_size, nullptr, 0, signature, signature_size, nullptr, 0};
  return halfscalar_verify_entry(scheme, &entry, options);
}

int halfscalar_verify_each(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                           const halfscalar_options* options) {
  return verify_many(Method::each, scheme, items, count, verdicts, options, nullptr);
}

int halfscalar_verify_batch(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                            const halfscalar_options* options) {
  return verify_many(Method::batch, scheme, items, count, verdicts, options, nullptr);
}

int halfscalar_verify_entry(int scheme, const halfscalar_entry* entry, const halfscalar_options* options) {
  const Call call(scheme, options, is_sound(entry, scheme));
  return call.refusal != 0 ? call.refusal : number_of(call.scheme->verify(*entry, call.options));
}

int halfscalar_verify_each_entries(int scheme, const halfscalar_entry* entries, size_t count, int* verdicts,
                                   const halfscalar_options* options, halfscalar_pool* pool) {
  return verify_many(Method::each, scheme, entries, count, verdicts, options, pool);
}

int halfscalar_verify_batch_entries(int scheme, const halfscalar_entry* entries, size_t count, int* verdicts,
                                    const halfscalar_options* options, halfscalar_pool* pool) {
  return verify_many(Method::batch, scheme, entries, count, verdicts, options, pool);
}

int halfscalar_verify_digest(int scheme, const halfscalar_key* key, const void* digest, size_t digest_size,
                             const void* signature, size_t signature_size,
                             const halfscalar_options* options) {
  const Call call(
      scheme, options,
      is_sound(key, scheme) && is_view(digest, digest_size) && is_view(signature, signature_size));
  if (call.refusal != 0) return call.refusal;
  if (!call.scheme->takes_digests()) return HALFSCALAR_BAD_ARGUMENT;
  return number_of(
      call.scheme->verify_digest(*key, {digest, digest_size}, {signature, signature_size}, call.options));
}

int halfscalar_prepared_key_new(halfscalar_prepared_key** prepared, int scheme, const void* key,
                                size_t key_size, int table) {
  if (prepared == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  *prepared = nullptr;
  const Call call(
      scheme, nullptr,
      is_view(key, key_size) && (table == HALFSCALAR_TABLE_FASTEST || table == HALFSCALAR_TABLE_COMPACT));
  if (call.refusal != 0) return call.refusal;
  *prepared = call.scheme->prepare(scheme, {key, key_size}, static_cast<KeySize>(table));
  return *prepared != nullptr ? 0 : HALFSCALAR_OUT_OF_MEMORY;
}

int halfscalar_prepared_key_status(const halfscalar_prepared_key* prepared, int rules) {
  if (prepared == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  return is_rules(rules) ? number_of(prepared->status(static_cast<Rules>(rules)))
                         : HALFSCALAR_UNSUPPORTED_RULES;
}

void halfscalar_prepared_key_free(halfscalar_prepared_key* prepared) { delete prepared; }

int halfscalar_stream_new(halfscalar_stream** stream, int scheme, const halfscalar_key* key,
                          const void* signature, size_t signature_size, const halfscalar_options* options) {
  if (stream == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  *stream = nullptr;
  const Call call(scheme, options, is_sound(key, scheme) && is_view(signature, signature_size));
  if (call.refusal != 0) return call.refusal;
  *stream = call.scheme->stream(*key, {signature, signature_size}, call.options);
  return *stream != nullptr ? 0 : HALFSCALAR_OUT_OF_MEMORY;
}

void halfscalar_stream_update(halfscalar_stream* stream, const void* piece, size_t piece_size) {
  if (stream == nullptr) return;
  if (is_view(piece, piece_size)) {
    stream->update({piece, piece_size});
  } else {
    stream->had_bad_argument = true;
  }
}

int halfscalar_stream_finish(halfscalar_stream* stream) {
  return stream == nullptr || stream->had_bad_argument ? HALFSCALAR_BAD_ARGUMENT
                                                       : number_of(stream->finish());
}

void halfscalar_stream_free(halfscalar_stream* stream) { delete stream; }

halfscalar_pool* halfscalar_pool_new(size_t threads) {
  return new (std::nothrow) halfscalar_pool(
      std::min<size_t>(threads != 0 ? threads : std::thread::hardware_concurrency(), detail::most_tasks));
}

void halfscalar_pool_free(halfscalar_pool* pool) { delete pool; }

int halfscalar_recover(const void* digest, size_t digest_size, const void* signature, size_t signature_size,
                       unsigned char* key) {
  if (key == nullptr) return HALFSCALAR_BAD_ARGUMENT;
  KeyRecovery::Key found{};
  const int verdict =
      is_view(digest, digest_size) && is_view(signature, signature_size)
          ? number_of(KeyRecovery::recover({digest, digest_size}, {signature, signature_size}, found))
          : HALFSCALAR_BAD_ARGUMENT;
  std::copy(found.begin(), found.end(), key);
  return verdict;
}

int halfscalar_recover_each(const halfscalar_recovery* items, size_t count, unsigned char* keys,
                            int* verdicts, halfscalar_pool* pool) {
  const auto has_views = [](const halfscalar_recovery& item) {
    return is_view(item.digest, item.digest_size) && is_view(item.signature, item.signature_size);
  };
  if (!is_view(items, count) || !is_view(keys, count) || !is_view(verdicts, count) ||
      !std::all_of(items, items + count, has_views)) {
    if (keys != nullptr) std::fill_n(keys, count * HALFSCALAR_RECOVERED_KEY_SIZE, 0);
    return refuse_all(HALFSCALAR_BAD_ARGUMENT, verdicts, count);
  }
  return number_of(detail::run_shares(
      Verdict{Reason::valid}, count, detail::Output(std::span(verdicts, count)), executor_of(pool),
      [&](detail::Range share, detail::Tally& tally) { recover_share(items, keys, share, tally); }));
}

int halfscalar_crypto_sign_verify_detached(const unsigned char* signature, const unsigned char* message,
                                           unsigned long long message_size, const unsigned char* key) {
  const auto size = static_cast<size_t>(message_size);
  if (size != message_size) return -1;
  const halfscalar_options options{HALFSCALAR_RULES_LIBSODIUM, nullptr, 0};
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
