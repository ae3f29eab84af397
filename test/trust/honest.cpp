// No honest signature may be refused. Each is new, and made by libsodium, OpenSSL or libsecp256k1.
//
// Usage: honest COUNT   COUNT Ed25519 signatures go through both bulk calls, and a tenth of them through
//                       verify. BIP-340 gets 1% of that number, and Ed448 0.2%.
#include <cstdio>
#include <cstdlib>
#include <random>

#include <sodium.h>

#include "support/signers.hpp"
#include "trust/subject.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

/// Signing takes most of the time, so an Ed25519 key is kept for eight signatures.
Sample honest_sample(const Subject& subject, size_t number) {
  const Buffer message = test::random_bytes(number, 8 + number % 120);
  if (&subject != &ed25519) {
    const test::SignedMessage made = test::sign(subject.name, number, message);
    return {made.key, message, made.signature};
  }
  static Buffer key(crypto_sign_PUBLICKEYBYTES), secret(crypto_sign_SECRETKEYBYTES);
  if (number % 8 == 0)
    crypto_sign_seed_keypair(key.data(), secret.data(), test::random_bytes(~number, 32).data());
  Sample sample{key, message, Buffer(crypto_sign_BYTES)};
  crypto_sign_detached(sample.signature.data(), nullptr, message.data(), message.size(), secret.data());
  return sample;
}

bool check(const Subject& subject, size_t count) {
  const std::vector<Target> targets = supported_targets();
  std::mt19937_64 random(count);
  size_t singles = 0, refusals = 0;
  for (size_t done = 0, round = 0; done < count; ++round) {
    std::vector<Sample> samples(std::min<size_t>(count - done, 1 + random() % (size_t{2} << random() % 14)));
    const std::unique_ptr<Entries> entries = subject.entries();
    for (Sample& sample : samples) entries->add(sample = honest_sample(subject, done++));

    // Most rounds take the fastest target. A third of Ed25519's are cofactorless.
    const Rules rules = &subject == &ed25519 && round % 3 == 0 ? Rules::libsodium : Rules::standard;
    const Options options{.rules = rules,
                          .target = targets[std::min<size_t>(random() % 16, targets.size() - 1)]};
    const Picks all = round_robin(samples.size(), samples.size());
    std::vector<Verdict> out(all.size());
    refusals += entries->verify_batch(all, options) ? 0U : 1U;
    refusals += entries->verify_each(all, out, options) ? 0U : 1U;
    for (size_t i = 0; 10 * singles < done; ++i, ++singles)
      refusals += entries->verify(i, {.rules = rules, .target = targets[singles % targets.size()]}) ? 0U : 1U;
  }
  std::printf("%s: %zu in bulk, %zu singly, %zu refusals\n", subject.name, count, singles, refusals);
  return refusals == 0;
}

}  // namespace
}  // namespace halfscalar::trust

int main(int argc, char** argv) {
  namespace trust = halfscalar::trust;
  const std::size_t count = argc == 2 ? std::strtoull(argv[1], nullptr, 10) : 0;
  if (count == 0) return 2;
  const bool passed = trust::check(trust::ed25519, count) && trust::check(trust::bip340, count / 100) &&
                      trust::check(trust::ed448, count / 500);
  return passed ? 0 : 1;
}
