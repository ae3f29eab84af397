// Every call gives the verdict of libsodium, OpenSSL or libsecp256k1 under that library's rules.
// An input is a scheme, a target, a key, a signature and a message.
#include "fuzz/properties.hpp"
#include "support/signers.hpp"

namespace halfscalar::trust {
namespace {

const Subject* const schemes[] = {&ed25519, &ed25519, &ed448, &bip340};

void require_everywhere(const Entries& entries, const Options& options, bool accepted) {
  const Verdict verdict = entries.verify(0, options);
  require(static_cast<bool>(verdict) == accepted, "verify agrees with the other library");
  require(entries.verify(1, options) == verdict, "a prepared key changes nothing");
  require(entries.stream(0, options, 1) == verdict, "a stream agrees");
  for (const Picks& picks : {Picks(3, 0), Picks(3, 1)}) {
    std::vector<Verdict> out(picks.size());
    require(entries.verify_each(picks, out, options) == verdict && out.back() == verdict,
            "verify_each agrees");
  }
  const Picks combined(4 + 5 * (test::lanes_of(options.target) - 1));
  require(entries.verify_batch(combined, options) == verdict, "verify_batch agrees");
}

bool check(Bytes input) {
  Tape tape(input);
  const Subject& subject = *tape.one_of(schemes);
  const Target target = tape.one_of(supported_targets());
  test::SignedMessage given;
  given.key = tape.take(subject.key_size);
  given.signature = tape.take(subject.signature_size);
  given.message = tape.take(tape.left());

  const std::unique_ptr<Entries> entries = subject.entries();
  entries->add(given.key, given.message, given.signature, KeyForm::raw);
  entries->add(given.key, given.message, given.signature,
               input.size() % 8 == 0 ? KeyForm::fastest : KeyForm::compact);
  const bool is_bip340 = &subject == &bip340;
  const bool accepted =
      is_bip340 ? test::libsecp256k1_accepts(given) : test::openssl_accepts(subject.name, given);
  require_everywhere(*entries, {.rules = is_bip340 ? Rules::standard : Rules::openssl, .target = target},
                     accepted);
  if (&subject == &ed25519) {
    require_everywhere(*entries, {.rules = Rules::libsodium, .target = target},
                       test::libsodium_accepts(subject.name, given));
    require(!accepted || entries->verify(0, {.rules = Rules::zip215, .target = target}),
            "ZIP 215 accepts what OpenSSL does");
  }
  return accepted;
}

Buffer generate(Random& random) {
  Buffer input = random_buffer(random, 2);
  const Sample sample = forge(*Tape(input).one_of(schemes), random);
  for (const Buffer* part : {&sample.key, &sample.signature, &sample.message})
    input.insert(input.end(), part->begin(), part->end());
  return input;
}

}  // namespace

constinit const Property paths{"paths", check, generate};

}  // namespace halfscalar::trust
