// One call through the C interface: it checks what C++'s types would have, and writes the answers back.
#pragma once

#include <algorithm>

#include <halfscalar/api/thread_pool.hpp>

#include "../compiled/any_cache.hpp"
#include "numbers.hpp"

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

using compiled::AnyKeyRef, compiled::Method;

// MessageView copies each part's bytes into a Bytes, which has the same two members.
static_assert(std::is_standard_layout_v<Bytes> && sizeof(Bytes) == sizeof(halfscalar_part));

inline AnyKeyRef key_of(const halfscalar_key& key) noexcept {
  return {{key.bytes, key.size}, key.prepared != nullptr ? key.prepared->key.get() : nullptr};
}

inline compiled::AnyItem read_item(const void* items, size_t index) noexcept {
  const halfscalar_item& item = static_cast<const halfscalar_item*>(items)[index];
  return {key_of({item.key, item.key_size, item.prepared}),
          item.part_count == 0 ? MessageView(item.message, item.message_size)
                               : MessageView(reinterpret_cast<const Bytes*>(item.parts), item.part_count),
          {item.signature, item.signature_size},
          {item.context, item.context_size}};
}

inline compiled::DigestAndSignature read_recovery(const void* items, size_t index) noexcept {
  const halfscalar_recovery& item = static_cast<const halfscalar_recovery*>(items)[index];
  return {{item.digest, item.digest_size}, {item.signature, item.signature_size}};
}

inline detail::TweakItem read_tweak(const void* tweaks, size_t index) noexcept {
  const halfscalar_tweak& item = static_cast<const halfscalar_tweak*>(tweaks)[index];
  return {{item.internal_key, item.internal_key_size},
          {item.tweak, item.tweak_size},
          {item.output_key, item.output_key_size},
          item.parity};
}

inline bool is_tweak(const halfscalar_tweak& item) noexcept {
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

}  // namespace halfscalar::capi
