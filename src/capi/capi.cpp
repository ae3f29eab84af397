// The C interface, in terms of the compiled verifiers.
#include <halfscalar.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <span>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

namespace halfscalar {
namespace {

template <class Enum>
constexpr bool same(int number, Enum value) {
  return number == static_cast<int>(value);
}

static_assert(same(HALFSCALAR_RULES_STANDARD, Rules::standard) &&
              same(HALFSCALAR_RULES_RFC8032, Rules::rfc8032) &&
              same(HALFSCALAR_RULES_ZIP215, Rules::zip215) &&
              same(HALFSCALAR_RULES_LIBSODIUM, Rules::libsodium) &&
              same(HALFSCALAR_RULES_OPENSSL, Rules::openssl) &&
              same(HALFSCALAR_RULES_DALEK_STRICT, Rules::dalek_strict));
static_assert(same(HALFSCALAR_VALID, Reason::valid) &&
              same(HALFSCALAR_UNSUPPORTED_RULES, Reason::unsupported_rules) &&
              same(HALFSCALAR_CONTEXT_TOO_LONG, Reason::context_too_long) &&
              same(HALFSCALAR_CONTEXT_NOT_ALLOWED, Reason::context_not_allowed) &&
              same(HALFSCALAR_CONTEXT_REQUIRED, Reason::context_required) &&
              same(HALFSCALAR_EMPTY_BATCH, Reason::empty_batch) &&
              same(HALFSCALAR_KEY_SIZE, Reason::key_size) &&
              same(HALFSCALAR_KEY_ENCODING, Reason::key_encoding) &&
              same(HALFSCALAR_KEY_ORDER, Reason::key_order) &&
              same(HALFSCALAR_SIGNATURE_SIZE, Reason::signature_size) &&
              same(HALFSCALAR_S_OUT_OF_RANGE, Reason::s_out_of_range) &&
              same(HALFSCALAR_R_ENCODING, Reason::r_encoding) && same(HALFSCALAR_R_ORDER, Reason::r_order) &&
              same(HALFSCALAR_MISMATCH, Reason::mismatch));

enum class Method { single, each, batch };

int number_of(Verdict verdict) { return static_cast<int>(verdict.reason()); }

bool is_view(const void* data, std::size_t size) { return data != nullptr || size == 0; }

bool has_views(const halfscalar_item& item) {
  return is_view(item.key, item.key_size) && is_view(item.message, item.message_size) &&
         is_view(item.signature, item.signature_size);
}

template <class Verifier>
typename Verifier::Item convert(const halfscalar_item& item) {
  return {Bytes{item.key, item.key_size},
          {item.message, item.message_size},
          {item.signature, item.signature_size}};
}

/// Whether no later item can change what a call returns. With no output, a malformed one goes before a
/// mismatch.
bool is_final(int verdict, const int* out) {
  return verdict != HALFSCALAR_VALID && (out != nullptr || verdict != HALFSCALAR_MISMATCH);
}

/// Items are converted a chunk at a time, so that memory does not grow with their number.
template <class Verifier, std::size_t Size>
struct Chunk {
  typename Verifier::Item items[Size];
  Verdict verdicts[Size];

  int verify(Method method, std::span<const halfscalar_item> all, int* out, const Options& options) {
    int first_failure = HALFSCALAR_VALID;
    std::size_t done = 0;
    do {
      const std::size_t count = std::min(Size, all.size() - done);
      std::ranges::transform(all.subspan(done, count), items, convert<Verifier>);
      const std::span<const typename Verifier::Item> in(items, count);
      Verdict verdict;
      if (method == Method::each) {
        verdict = Verifier::verify_each(in, {verdicts, count}, options);
      } else if (out != nullptr) {
        verdict = Verifier::verify_batch(in, {verdicts, count}, options);
      } else {
        verdict = Verifier::verify_batch(in, options);
      }
      if (!verdict && !is_final(first_failure, out)) first_failure = number_of(verdict);
      if (out != nullptr) std::transform(verdicts, verdicts + count, out + done, number_of);
      done += count;
    } while (done < all.size() && (out != nullptr || !is_final(first_failure, out)));
    return first_failure;
  }
};

template <class Verifier>
int verify_with(Method method, std::span<const halfscalar_item> items, int* out, const Options& options) {
  if (method == Method::single) {
    const auto item = convert<Verifier>(items.front());
    return number_of(Verifier::verify(item.key, item.message, item.signature, options));
  }
  constexpr std::size_t on_stack = 256, on_heap = 8192;
  if (method == Method::batch && items.size() > on_stack) {
    const std::unique_ptr<Chunk<Verifier, on_heap>> chunk(new (std::nothrow) Chunk<Verifier, on_heap>);
    if (chunk) return chunk->verify(method, items, out, options);
  }
  Chunk<Verifier, on_stack> chunk;
  return chunk.verify(method, items, out, options);
}

int verify(Method method, int scheme, const halfscalar_item* first, std::size_t count, int* out,
           const halfscalar_options* given) {
  const auto refuse = [&](int verdict) {
    if (out != nullptr) std::fill_n(out, count, verdict);
    return verdict;
  };
  const halfscalar_options chosen = given != nullptr ? *given : halfscalar_options{};
  if (!is_view(first, count) || !is_view(chosen.context, chosen.context_size))
    return refuse(HALFSCALAR_BAD_ARGUMENT);
  const std::span items(first, count);
  if (!std::ranges::all_of(items, has_views)) return refuse(HALFSCALAR_BAD_ARGUMENT);
  if (chosen.rules < 0 || chosen.rules > HALFSCALAR_RULES_DALEK_STRICT)
    return refuse(HALFSCALAR_UNSUPPORTED_RULES);

  const Options options{.rules = static_cast<Rules>(chosen.rules),
                        .context = {chosen.context, chosen.context_size}};
  switch (scheme) {
    case HALFSCALAR_ED25519: return verify_with<Ed25519>(method, items, out, options);
    case HALFSCALAR_ED25519CTX: return verify_with<Ed25519ctx>(method, items, out, options);
    case HALFSCALAR_ED25519PH: return verify_with<Ed25519ph>(method, items, out, options);
    case HALFSCALAR_ED448: return verify_with<Ed448>(method, items, out, options);
    case HALFSCALAR_ED448PH: return verify_with<Ed448ph>(method, items, out, options);
    case HALFSCALAR_BIP340: return verify_with<Bip340>(method, items, out, options);
    default: return refuse(HALFSCALAR_BAD_ARGUMENT);
  }
}

}  // namespace
}  // namespace halfscalar

int halfscalar_verify(int scheme, const void* key, size_t key_size, const void* message, size_t message_size,
                      const void* signature, size_t signature_size, const halfscalar_options* options) {
  const halfscalar_item item{key, key_size, message, message_size, signature, signature_size};
  return halfscalar::verify(halfscalar::Method::single, scheme, &item, 1, nullptr, options);
}

int halfscalar_verify_each(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                           const halfscalar_options* options) {
  if (!halfscalar::is_view(verdicts, count)) return HALFSCALAR_BAD_ARGUMENT;
  return halfscalar::verify(halfscalar::Method::each, scheme, items, count, verdicts, options);
}

int halfscalar_verify_batch(int scheme, const halfscalar_item* items, size_t count, int* verdicts,
                            const halfscalar_options* options) {
  return halfscalar::verify(halfscalar::Method::batch, scheme, items, count, verdicts, options);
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
    return "The scheme is unknown, or a pointer is NULL though its size is not 0.";
  const bool is_reason = verdict >= 0 && verdict <= UINT8_MAX;
  return (is_reason ? halfscalar::Verdict{static_cast<halfscalar::Reason>(verdict)} : halfscalar::Verdict{})
      .message();
}

const char* halfscalar_version() { return HALFSCALAR_VERSION; }
