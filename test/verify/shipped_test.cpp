// The shipped verifiers as a caller meets them: what converts, what must not compile, and the types around
// them.
#include <array>
#include <atomic>
#include <list>
#include <set>
#include <string_view>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "verify/adapter.hpp"
#include "verify/harness.hpp"

namespace halfscalar::test {

/// A variant shares all but its hashing with the plain scheme.
std::vector<Listing> listed_verifiers() {
  return {
      listing<Ed25519>("ed25519", "fastest", 1),      listing<Ed25519ctx>("ed25519ctx", "fastest", 11),
      listing<Ed25519ph>("ed25519ph", "fastest", 11), listing<Ed448>("ed448", "fastest", 7),
      listing<Ed448ph>("ed448ph", "fastest", 23),     listing<Bip340>("bip340", "fastest", 2),
  };
}

namespace {

using KeyRef = Ed25519::KeyRef;
using PreparedKey = Ed25519::PreparedKey;

struct Slice {
  const char* first;
  int length;
  const char* data() const { return first; }
  int size() const { return length; }
};

template <class... Sources>
constexpr bool all_convert =
    ((std::convertible_to<Sources, Bytes> && std::convertible_to<Sources, KeyRef>) && ...);
template <class... Sources>
constexpr bool none_converts =
    ((!std::constructible_from<Bytes, Sources> && !std::constructible_from<KeyRef, Sources>) && ...);

static_assert(all_convert<Bytes, const Bytes&, std::string, const std::string&, std::string_view,
                          std::u8string, std::vector<signed char>&, std::vector<std::byte>,
                          std::array<std::uint8_t, 32>&, std::span<const std::byte>, std::span<char, 4>,
                          Slice, const Slice&, char (&)[4], const std::uint8_t (&)[32], std::byte (&)[1]>);
static_assert(none_converts<decltype("literal"), decltype(u8"literal"), const char*, std::uint8_t*, void*,
                            std::nullptr_t, int, std::vector<int>, std::vector<bool>, std::wstring,
                            std::list<char>, std::array<std::uint64_t, 4>, std::span<volatile char>>);

static_assert(std::convertible_to<const PreparedKey&, KeyRef> && std::convertible_to<PreparedKey&, KeyRef>);
static_assert(none_converts<PreparedKey, const PreparedKey, Ed448::PreparedKey&, Bip340::PreparedKey&>);
static_assert(std::same_as<Ed25519ph::PreparedKey, PreparedKey> &&
              std::same_as<Ed25519ctx::PreparedKey, PreparedKey> &&
              std::same_as<Ed448ph::PreparedKey, Ed448::PreparedKey>);
static_assert(std::is_nothrow_move_constructible_v<PreparedKey> &&
              std::is_nothrow_move_assignable_v<PreparedKey>);
static_assert(!std::copy_constructible<PreparedKey> && std::default_initializable<PreparedKey>);

template <class Key>
concept MakesAnItem = requires(Key&& key) { Ed25519::Item{std::forward<Key>(key), Bytes{}, Bytes{}}; };
template <class... Fields>
concept FillsAnItem = requires { Ed25519::Item{std::declval<Fields>()...}; };
/// Of an item's four fields, and the assignment of its message.
template <class Field>
constexpr int fields_that_take =
    int{FillsAnItem<Field, Bytes, Bytes>} + int{FillsAnItem<Bytes, Field, Bytes>} +
    int{FillsAnItem<Bytes, Bytes, Field>} + int{FillsAnItem<Bytes, Bytes, Bytes, Field>} +
    int{std::is_assignable_v<decltype(Ed25519::Item::message)&, Field>};
template <class Key>
concept StartsAStream = requires(Key&& key) { Ed25519::Stream{std::forward<Key>(key), Bytes{}}; };
template <class Key, class Message = Bytes>
concept Verifies = requires(Key&& key, Message&& message) {
  { Ed25519::verify(std::forward<Key>(key), std::forward<Message>(message), Bytes{}) } noexcept;
};
template <class V>
concept VerifiesDigests = requires { V::verify_digest(Bytes{}, Bytes{}, Bytes{}); };

static_assert(MakesAnItem<PreparedKey&> && MakesAnItem<std::string&> && !MakesAnItem<PreparedKey>);
static_assert(fields_that_take<std::string&> == 5 && fields_that_take<const Buffer&> == 5 &&
              fields_that_take<std::string_view> == 5 && fields_that_take<std::span<char>> == 5 &&
              fields_that_take<Slice> == 5 && fields_that_take<Bytes> == 5);
static_assert(fields_that_take<std::string> == 0 && fields_that_take<const Buffer> == 0 &&
              fields_that_take<std::array<char, 32>> == 0 && fields_that_take<decltype("literal")> == 0);
static_assert(fields_that_take<std::vector<Bytes>&> == 2 && fields_that_take<std::vector<Bytes>> == 0 &&
              Verifies<Bytes, std::vector<Bytes>>);
static_assert(StartsAStream<PreparedKey&> && StartsAStream<std::string> && !StartsAStream<PreparedKey>);
static_assert(Verifies<PreparedKey> && Verifies<const PreparedKey&> && Verifies<std::string, std::string>);
static_assert(!Verifies<Ed448::PreparedKey&> && !Verifies<Bytes, decltype("literal")>);
static_assert(VerifiesDigests<Ed25519ph> && VerifiesDigests<Ed448ph>);
static_assert(!VerifiesDigests<Ed25519> && !VerifiesDigests<Ed25519ctx> && !VerifiesDigests<Ed448> &&
              !VerifiesDigests<Bip340>);

static_assert(std::same_as<Ed25519::With<PaperPlan>::Item, Ed25519::Item> &&
              std::same_as<Ed25519::With<PaperPlan>::PreparedKey, PreparedKey>);
static_assert(std::constructible_from<bool, Verdict> && !std::convertible_to<Verdict, bool> && !Verdict{});
static_assert(std::constructible_from<Executor, ThreadPool&, std::size_t> &&
              !std::constructible_from<Executor, ThreadPool, std::size_t>);

TEST(Shipped, TakesWhateverHoldsBytes) {
  const SignedMessage& whole = honest("ed25519", 0);
  std::uint8_t key[32];
  std::array<char, 64> signature{};
  std::memcpy(key, whole.key.data(), sizeof key);
  std::memcpy(signature.data(), whole.signature.data(), signature.size());
  const std::string text(whole.message.begin(), whole.message.end());

  EXPECT_TRUE(Ed25519::verify(key, text, signature));
  EXPECT_TRUE(Ed25519::verify({key, sizeof key}, std::u8string(text.begin(), text.end()),
                              Slice{signature.data(), 64}));
  EXPECT_TRUE(Ed25519::verify(Bytes{key}, std::string_view(text), std::as_bytes(std::span(signature))));
  EXPECT_EQ(Ed25519::verify({}, {}, {}).reason(), Reason::key_size);

  const PreparedKey prepared = Ed25519::prepare(key);
  const Ed25519::Item items[] = {{key, text, signature}, {prepared, text, signature}};
  std::array<Verdict, 2> out;
  EXPECT_TRUE(Ed25519::verify_each(items, out));
  EXPECT_TRUE(Ed25519::verify_batch(items, out));
  EXPECT_TRUE(Ed25519::verify_batch(items, {.rules = Rules::zip215}));
}

TEST(Shipped, ATemporaryPreparedKeyServesOneCall) {
  const SignedMessage &plain = honest("ed25519", 0), &ph = honest("ed25519ph", 0);
  EXPECT_TRUE(Ed25519::verify(Ed25519::prepare(plain.key), plain.message, plain.signature));
  EXPECT_TRUE(Ed25519ph::verify_digest(Ed25519ph::prepare(ph.key, KeySize::compact),
                                       prehash("ed25519ph", ph.message), ph.signature));
}

TEST(Shipped, AHintDoesNotMakeVerdictsDiffer) {
  const std::uint8_t secret_key[64] = {};
  const Verdict hinted = Ed25519::verify(secret_key, {}, secret_key), plain{Reason::key_size};
  EXPECT_EQ(hinted, plain);
  EXPECT_STRNE(hinted.message(), plain.message());
}

TEST(Shipped, AHintRestsOnWhatTheKeyHolds) {
  const auto says = [](Verdict verdict, std::string_view words) {
    return std::string_view{verdict.message()}.find(words) != std::string_view::npos;
  };
  const std::uint8_t der[44] = {0x30, 0x2a}, compressed[33] = {3}, zeros[33] = {};
  EXPECT_TRUE(says(Ed25519::verify(der, {}, {}), "DER"));
  EXPECT_TRUE(says(Ed25519::verify(std::string(44, '0'), {}, {}), "text"));
  EXPECT_TRUE(says(Bip340::verify(std::string(64, 'f'), {}, {}), "text"));
  EXPECT_TRUE(says(Bip340::verify(compressed, {}, {}), "first byte"));
  EXPECT_FALSE(says(Bip340::verify(zeros, {}, {}), "first byte"));
  EXPECT_TRUE(says(Bip340::verify(Bytes{zeros, 31}, {}, {}), "too short"));
  EXPECT_TRUE(says(Bip340::verify(zeros, {}, {}), "too long"));
}

TEST(Shipped, APreparedKeyFitsAContainerAndGivesBackItsBytes) {
  const SignedMessage& whole = honest("ed25519", 0);
  const auto bytes_of = [](const PreparedKey& key) { return Buffer(key.bytes().begin(), key.bytes().end()); };
  std::vector<PreparedKey> keys(2);
  EXPECT_EQ(keys[0].status().reason(), Reason::key_size);
  EXPECT_EQ(Ed25519::verify(keys[0], whole.message, whole.signature).reason(), Reason::key_size);
  keys[0] = Ed25519::prepare(whole.key, KeySize::compact);
  keys[1] = std::move(keys[0]);
  EXPECT_EQ(bytes_of(keys[0]), Buffer{});
  EXPECT_EQ(bytes_of(keys[1]), whole.key);
  EXPECT_EQ(bytes_of(Ed25519::prepare(Buffer(31, 7))), Buffer(31, 7));
  EXPECT_EQ(bytes_of(Ed25519::prepare(Buffer(33, 7))), Buffer{});
}

TEST(Shipped, AReasonsRankIsNotItsNumber) {
  const Verdict high{Reason::s_high}, mismatch{Reason::mismatch};
  EXPECT_EQ(detail::first_failure(high, mismatch), high);
  EXPECT_EQ(detail::first_failure(mismatch, high), high);
}

TEST(Shipped, ACopyOfAStreamGoesOnByItself) {
  const SignedMessage& whole = honest("ed448", 0);
  Ed448::Stream stream{whole.key, whole.signature};
  stream.update(whole.message);
  Ed448::Stream copy = stream;
  stream.update(whole.message);
  EXPECT_EQ(stream.finish().reason(), Reason::mismatch);
  EXPECT_EQ(copy.finish().reason(), Reason::valid);
}

TEST(Shipped, EachReasonKeepsItsNumberAndHasItsOwnSentence) {
  using enum Reason;
  const struct {
    Reason reason;
    int number;
    std::string_view words;
  } reasons[] = {{valid, 0, "is valid"},
                 {unchecked, 1, "Nothing"},
                 {stream_finished, 10, "finished"},
                 {unsupported_target, 11, "target"},
                 {unsupported_rules, 12, "rule set"},
                 {context_too_long, 13, "255"},
                 {context_not_allowed, 14, "takes none"},
                 {context_required, 15, "needs a context"},
                 {digest_size, 16, "digest"},
                 {output_size, 17, "output"},
                 {empty_batch, 18, "empty"},
                 {key_moved, 30, "moved"},
                 {key_size, 31, "key has the wrong size"},
                 {key_encoding, 32, "key is not an accepted encoding"},
                 {key_order, 33, "key has small order"},
                 {signature_size, 50, "signature has the wrong size"},
                 {s_out_of_range, 51, "s is not below"},
                 {r_encoding, 52, "R is not an accepted encoding"},
                 {r_order, 53, "R has small order"},
                 {mismatch, 54, "does not match"},
                 {signature_encoding, 55, "strict DER"},
                 {r_out_of_range, 56, "r is zero"},
                 {s_high, 57, "above half"},
                 {recovery_id, 58, "above 3"},
                 {point_off_curve, 70, "not on the curve"},
                 {out_of_memory, 71, "memory"}};
  std::set<std::string_view> messages;
  for (const auto& [reason, number, words] : reasons) {
    const std::string_view message = Verdict{reason}.message();
    EXPECT_EQ(static_cast<int>(reason), number);
    EXPECT_EQ(static_cast<bool>(Verdict{reason}), number == 0);
    EXPECT_TRUE(message.find(words) != std::string_view::npos && message.ends_with('.')) << message;
    EXPECT_TRUE(messages.insert(message).second) << message;
  }
}

TEST(Shipped, APoolRunsEachTaskOnce) {
  for (const std::size_t threads : {0U, 1U, 2U, 5U}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.executor().threads(), threads == 0 ? 1 : threads);
    for (std::size_t count = 0; count < 40; ++count) {
      std::vector<std::atomic<int>> runs(count);
      const auto run = [&](std::size_t index) { ++runs.at(index); };
      pool.executor()(count, Task(run));
      for (const std::atomic<int>& times : runs) ASSERT_EQ(times, 1);
    }
  }
}

TEST(Shipped, MoreThreadsThanACallHasTasksForDoNoHarm) {
  const SignedMessage& whole = honest("ed25519", 0);
  std::vector<Ed25519::Item> items(10'000);
  items.back() = {whole.key, whole.message, whole.signature};
  std::vector<Verdict> out(items.size());
  auto in_turn = [](std::size_t count, Task task) {
    for (std::size_t i = 0; i < count; ++i) task(i);
  };
  EXPECT_FALSE(Ed25519::verify_batch(items, out, {.executor = Executor(in_turn, ~std::size_t{0})}));
  std::vector expected(items.size(), Verdict{Reason::key_size});
  expected.back() = Verdict{Reason::valid};
  EXPECT_TRUE(out == expected);
}

}  // namespace
}  // namespace halfscalar::test
