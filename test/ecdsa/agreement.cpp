// The functions of agreement.hpp.
#include "ecdsa/agreement.hpp"

#include "fuzz/properties.hpp"

namespace halfscalar::trust {

void expect_agreement(const Subject& subject, const std::vector<Judged>& samples, Rules rules) {
  const std::unique_ptr<Entries> entries = subject.entries();
  constexpr KeyForm forms[] = {KeyForm::raw, KeyForm::raw, KeyForm::compact,
                               KeyForm::raw, KeyForm::raw, KeyForm::fastest};
  for (std::size_t i = 0; i < samples.size(); ++i) entries->add(samples[i].sample, forms[i % 6]);
  const Picks all = round_robin(samples.size(), samples.size());
  const auto backwards = [](std::size_t count, Task task) {
    while (count > 0) task(--count);
  };
  for (const Target target : supported_targets()) {
    const Options options{.rules = rules, .target = target, .executor = {backwards, 3}};
    std::vector<Verdict> each(all.size()), batch(all.size());
    EXPECT_EQ(entries->verify_each(all, each, options), entries->verify_batch(all, batch, options));
    for (const std::size_t i : all) {
      const Verdict verdict = i % 4 == 0 ? entries->stream(i, options, 1) : entries->verify(i, options);
      ASSERT_TRUE(static_cast<bool>(verdict) == samples[i].valid && each[i] == verdict && batch[i] == verdict)
          << subject.name << " on " << target_name(target) << ", sample " << i << ": " << verdict.message();
    }
  }
}

std::vector<Judged> fresh_samples(const OpenSslCurve& curve, const char* hash, bool der, unsigned count) {
  Random random(count);
  std::vector<Judged> samples;
  for (unsigned i = 0; i < count; ++i) {
    Buffer message = random_buffer(random, hash != nullptr ? 7 * i : 20 + i);
    const auto digest = [&] { return hash != nullptr ? digest_of(hash, message) : message; };
    Sample sample = curve.sign(i % 5, digest());
    if (i % 3 == 1) {
      // The last byte of a signature is s in either form.
      std::uint8_t* const places[] = {&sample.key[random() % sample.key.size()], &sample.signature.back(),
                                      &message[random() % message.size()]};
      *places[i / 3 % 3] ^= static_cast<std::uint8_t>(1 << random() % 8);
    }
    const bool valid = curve.accepts({sample.key, digest(), sample.signature});
    samples.push_back(
        {{sample.key, message, der ? sample.signature : curve.fixed_form(sample.signature)}, valid});
  }
  return samples;
}

}  // namespace halfscalar::trust
