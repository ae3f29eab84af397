// A caller of the released verifiers, threads and key files. It runs in test/data/keys.
#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/key_file.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "enumerators.hpp"

using namespace halfscalar;  // NOLINT(google-build-using-namespace)

namespace {

int failures = 0;

template <class Condition>
void expect_on_line(int line, const Condition& condition) {
  if (condition) return;
  std::printf("Line %d fails\n", line);
  ++failures;
}
#define EXPECT(...) expect_on_line(__LINE__, __VA_ARGS__)

std::string load(const char* name) {
  std::ifstream file(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

template <class V, class Curve, std::size_t KeyBytes>
constexpr bool has_shape = V::key_size == KeyBytes && V::signature_size == 2 * KeyBytes &&
                           Scheme<typename V::Scheme> && std::is_same_v<typename V::Scheme::Curve, Curve> &&
                           std::is_same_v<V, Verifier<typename V::Scheme, FastestPlan>>;

static_assert(has_shape<Ed25519, Edwards25519, 32> && has_shape<Ed25519ctx, Edwards25519, 32> &&
              has_shape<Ed25519ph, Edwards25519, 32> && has_shape<Ed448, Edwards448, 57> &&
              has_shape<Ed448ph, Edwards448, 57> && has_shape<Bip340, Secp256k1, 32>);
static_assert(Edwards25519::a == -1 && Edwards25519::cofactor == 8 && Edwards448::d == -39081 &&
              Secp256k1::b == 7 && Secp256k1::order < Secp256k1::p && Edwards25519::d < Edwards25519::p &&
              Edwards448::base_x < Edwards448::base_y);
static_assert(std::is_same_v<Ed25519::With<PaperPlan>::Item, Ed25519::Item> &&
              std::is_same_v<Ed25519::With<PaperPlan>::PreparedKey, Ed25519::PreparedKey>);
static_assert(std::string_view{HALFSCALAR_VERSION}.find('.') != std::string_view::npos);
static_assert(max_key_file_size == 1 << 20);

/// Every call of a verifier must give `expected`.
template <class V>
void use_verifier(Bytes key, Bytes message, Bytes signature, Reason expected, const Options& options = {}) {
  const Verdict verdict{expected};
  EXPECT(V::verify(key, message, signature, options) == verdict);
  EXPECT(V::verify({key.data(), key.size()}, {message.data(), message.size()},
                   {signature.data(), signature.size()}, options) == verdict);
  EXPECT(V::verify(V::prepare(key, KeySize::compact), message, signature, options) == verdict);

  typename V::PreparedKey moved = V::prepare(key);
  const typename V::PreparedKey prepared = std::move(moved);
  EXPECT(prepared.status() && prepared.status(Rules::standard));

  const std::vector<typename V::Item> items{{key, message, signature},
                                            {.key = prepared, .message = message, .signature = signature}};
  const auto& [item_key, item_message, item_signature, item_context] = items[1];
  EXPECT(V::verify(typename V::KeyRef{item_key}, item_message, item_signature, options) == verdict);
  std::array<Verdict, 2> each, batch;
  EXPECT(V::verify_each(items, each, options) == verdict && each[1] == verdict);
  EXPECT(V::verify_batch(items, batch, options) == verdict && batch == each);
  EXPECT(V::verify_batch(items, options) == verdict);
  EXPECT(V::workspace_size(64) > 0 && V::workspace_size(64, 2) > 0);

  typename V::Stream stream{prepared, signature, options};
  stream.update({});
  stream.update(message);
  EXPECT(stream.finish() == verdict);
  EXPECT(stream.finish().reason() == Reason::stream_finished);
}

/// Arguments in braces stop compiling as soon as a new overload makes them ambiguous.
void use_braces(Bytes key, Bytes message, Bytes signature) {
  EXPECT(Ed25519::verify(key, {}, signature).reason() == Reason::mismatch);
  EXPECT(Ed25519::verify(key, {nullptr, 0}, signature, {}).reason() == Reason::mismatch);
  EXPECT(Ed25519::verify({}, {}, {}).reason() == Reason::key_size);
  EXPECT(Ed25519ph::verify_digest(key, {}, signature).reason() == Reason::digest_size);
  EXPECT(Ed448ph::verify_digest({}, std::array<std::byte, 64>{}, {}, {}).reason() == Reason::key_size);
  EXPECT(Ed25519::verify_each({}, {}));
  EXPECT(Ed25519::verify_batch({}).reason() == Reason::empty_batch);
  EXPECT(Ed25519::verify_batch({}, {}, {}).reason() == Reason::empty_batch);
  const Ed25519::Item items[] = {{key, message, signature}};
  Verdict out[1];
  EXPECT(Ed25519::verify_batch(items, {.rules = Rules::zip215}));
  EXPECT(Ed25519::verify_each({items, 1}, {out, 1}, {.target = Target::portable}));
  EXPECT(Ed25519::Stream(key, signature).finish().reason() == Reason::mismatch);
}

void use_options(Bytes key, Bytes message, Bytes signature) {
  const auto parallel_for = [](std::size_t count, Task task) {
    for (std::size_t i = 0; i < count; ++i) task(i);
  };
  std::vector<std::byte> workspace(Ed25519::workspace_size(2, 2));
  use_verifier<Ed25519>(key, message, signature, Reason::valid,
                        {.rules = Rules::libsodium,
                         .context = {},
                         .target = best_target(),
                         .executor = Executor{parallel_for, 2},
                         .workspace = workspace,
                         .entropy = message});
  ThreadPool pool{2};
  EXPECT(pool.executor().threads() == 2 && Executor{}.threads() == 1 && is_supported(Target::portable));
  use_verifier<Ed25519>(key, message, signature, Reason::valid,
                        {Rules::openssl, {}, Target::automatic, pool.executor(), {}, {}});
}

void use_bytes_and_verdicts() {
  const unsigned char array[3] = {1, 2, 3};
  for (const Bytes bytes : {Bytes{array}, Bytes{array, 3}, Bytes{std::span{array}}}) {
    EXPECT(bytes.data() == array && bytes.size() == 3 && !bytes.empty() && bytes.end() - bytes.begin() == 3);
  }
  const std::initializer_list<char> list{'a', 'b'};
  EXPECT(Bytes{list}.size() == 2 && *Bytes{list}.data() == 'a');
  static_assert(std::is_convertible_v<std::string_view, Bytes> &&
                std::is_convertible_v<std::u8string&, Bytes> &&
                std::is_convertible_v<std::vector<signed char>&, Bytes> &&
                !std::is_convertible_v<const char(&)[3], Bytes>);
  static_assert(!Verdict{} && Verdict{}.reason() == Reason::unchecked && Verdict{Reason::valid});
  static_assert(std::string_view{Verdict{Reason::mismatch}.message()}.ends_with('.'));
}

}  // namespace

int main() {
  const std::string message = load("message.txt");
  // NOLINTBEGIN(cppcoreguidelines-slicing): a PublicKey keeps the key, and drops what its file says about it.
  const PublicKey key = read_public_key(load("ssh-ed25519.pub")), refused = read_public_key({});
  EXPECT(key && key.kind() == KeyKind::ed25519 && key.error() == FileError::none && key.size() == 32);
  EXPECT(!refused && refused.error() == FileError::empty && *refused.message() != '\0' && key != refused);

  const PublicKey key25519 = read_public_key(load("openssl-ed25519.pub.pem"));
  const PublicKey key448 = read_public_key(load("openssl-ed448.pub.der"));
  // NOLINTEND(cppcoreguidelines-slicing)
  const DetachedSignature signature25519 = read_signature(load("openssl-ed25519.sig"));
  const DetachedSignature signature448 = read_signature(load("openssl-ed448.sig"));
  EXPECT(signature448.kind() == KeyKind::ed448 && Bytes{signature448}.data() == signature448.data());

  use_verifier<Ed25519>(key25519, message, signature25519, Reason::valid);
  use_verifier<Ed25519ctx>(key25519, message, signature25519, Reason::mismatch, {.context = message});
  use_verifier<Ed25519ph>(key25519, message, signature25519, Reason::mismatch);
  use_verifier<Ed448>(key448, message, signature448, Reason::valid);
  use_verifier<Ed448ph>(key448, message, signature448, Reason::mismatch);
  const std::array<std::uint8_t, 32> x_is_one = [] {
    std::array<std::uint8_t, 32> bytes{};
    bytes.back() = 1;
    return bytes;
  }();
  use_verifier<Bip340>(x_is_one, message, signature448, Reason::signature_size);
  use_braces(key25519, message, signature25519);
  use_options(key25519, message, signature25519);
  use_bytes_and_verdicts();
  return failures == 0 ? 0 : 1;
}
