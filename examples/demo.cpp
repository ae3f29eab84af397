// What ./dev run shows: signatures that OpenSSL made, refusals, a batch with a bad entry, and rates.
//
// Usage: demo [FOLDER], where the folder holds the files of test/data/keys.
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/key_file.hpp>
#include <halfscalar/halfscalar.hpp>

namespace {

using halfscalar::Reason;
using halfscalar::Verdict;

void require(bool condition, const std::string& what) {
  if (condition) return;
  std::fprintf(stderr, "demo: expected %s\n", what.c_str());
  std::exit(EXIT_FAILURE);
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  require(file.is_open(), "a file " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

void show(const char* what, Verdict verdict, Reason expected) {
  std::printf("  %-28s %s\n", what, verdict.message());
  require(verdict.reason() == expected, "another verdict");
}

/// The low `size` bytes of x, least significant first.
template <class Int>
std::string little_endian(const Int& x, std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size && i / 8 < x.limbs.size(); ++i)
    bytes[i] = static_cast<char>(x.limbs[i / 8] >> (i % 8 * 8));
  return bytes;
}

struct Signed {
  std::string key, signature;
};

/// Valid signatures under distinct keys, to time. This is no way to sign: the secrets are 1, 2, 3 and so on.
template <class Scheme>
std::vector<Signed> signatures_of(const std::string& message, std::size_t count) {
  using Curve = typename Scheme::Curve;
  using Points = halfscalar::Points<Curve>;
  auto point = Points::neutral;
  const auto next_multiple_of_base = [&] {
    point = Points::add(point, Points::base);
    std::string bytes = little_endian(point.y, Scheme::key_size);
    if (point.x.limbs[0] % 2 != 0) bytes.back() |= '\x80';
    return bytes;
  };
  std::vector<Signed> all;
  for (std::uint64_t secret = 1; all.size() < count; secret += 2) {
    const std::string key = next_multiple_of_base(), r = next_multiple_of_base();
    typename Scheme::Hash hash;
    Scheme::write_prefix(hash, key, r, {});
    hash.update(message);
    std::uint8_t digest[Scheme::Hash::digest_size];
    hash.finish(digest);
    const halfscalar::FixedInt<1> a{{secret}}, nonce{{secret + 1}};
    const auto s =
        (halfscalar::multiply_mod(Scheme::read_challenge(digest), a, Curve::order) + nonce) % Curve::order;
    all.push_back({key, r + little_endian(s, Scheme::key_size)});
  }
  return all;
}

template <class Call>
void show_rate(const char* what, std::size_t signatures_per_call, Call call) {
  using Clock = std::chrono::steady_clock;
  require(static_cast<bool>(call()), "valid signatures");  // The first call builds tables.
  const auto start = Clock::now();
  std::chrono::duration<double> elapsed{};
  std::size_t signatures = 0;
  for (; elapsed.count() < 0.2; elapsed = Clock::now() - start, signatures += signatures_per_call) {
    if (!call()) require(false, "valid signatures");
  }
  std::printf("  %-28s %.0f signatures a second\n", what, static_cast<double>(signatures) / elapsed.count());
}

template <class Verifier>
void demonstrate(const char* name, const std::string& stem, const std::string& message) {
  const auto key = halfscalar::read_public_key(read_file(stem + ".pub.pem"));
  const std::string signature = read_file(stem + ".sig");
  const std::string altered = message + "!", cut = signature.substr(1);

  std::printf("\n%s\n", name);
  show("Signed by OpenSSL:", Verifier::verify(key, message, signature), Reason::valid);
  show("With the message altered:", Verifier::verify(key, altered, signature), Reason::mismatch);
  show("With the signature cut:", Verifier::verify(key, message, cut), Reason::signature_size);

  constexpr std::size_t count = 1024, culprit = 700;
  const std::vector<Signed> distinct = signatures_of<typename Verifier::Scheme>(message, count);
  std::vector<typename Verifier::Item> items;
  items.reserve(count);
  for (const Signed& one : distinct) items.push_back({one.key, message, one.signature});
  std::vector<Verdict> verdicts(count);
  items[culprit].message = altered;
  require(!Verifier::verify_batch(items, verdicts), "the batch to fail");
  for (std::size_t i = 0; i < count; ++i) {
    require(static_cast<bool>(verdicts[i]) == (i != culprit), "one bad entry");
    if (verdicts[i]) continue;
    const std::string what = "Only #" + std::to_string(i) + " of a batch fails:";
    show(what.c_str(), verdicts[i], Reason::mismatch);
  }
  items[culprit].message = message;

  std::size_t turn = 0;
  show_rate("One at a time:", 1, [&] {
    const auto& item = items[turn++ % count];
    return Verifier::verify(item.key, item.message, item.signature);
  });
  show_rate("A verdict each, in bulk:", count, [&] { return Verifier::verify_each(items, verdicts); });
  show_rate("In batches of 1,024:", count, [&] { return Verifier::verify_batch(items); });
}

}  // namespace

int main(int argc, char** argv) {
  const std::string folder = argc > 1 ? argv[1] : ".";
  const std::string message = read_file(folder + "/message.txt");

  std::printf("halfscalar %s, target %s\n", HALFSCALAR_VERSION,
              halfscalar::target_name(halfscalar::best_target()));
  demonstrate<halfscalar::Ed25519>("Ed25519", folder + "/openssl-ed25519", message);
  demonstrate<halfscalar::Ed448>("Ed448", folder + "/openssl-ed448", message);
  std::puts("\nThese rates are for one thread, on 1,024 signatures under distinct keys.");
}
