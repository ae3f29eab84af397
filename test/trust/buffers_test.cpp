// Inputs of every length and alignment, beside pages that may not be touched.
#include <algorithm>
#include <deque>

#include <gtest/gtest.h>

#include "support/guarded.hpp"
#include "support/signers.hpp"
#include "trust/ecdsa.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t, test::Guarded, test::Side;

class Buffers : public testing::TestWithParam<const Subject*> {
 protected:
  Bytes guarded(Bytes bytes, Side side) { return copies_.emplace_back(bytes, side).bytes(); }

  test::SignedMessage signed_message(size_t size) const {
    return test::sign(subject.name, size, test::random_bytes(size, size));
  }

  void expect(Bytes key, Bytes message, Bytes signature, Reason reason, KeyForm form = KeyForm::raw) {
    entries->add(key, message, signature, form);
    expected_.push_back(reason);
  }

  void check_every_call(const Options& options = {}) const {
    const Picks all = round_robin(expected_.size(), expected_.size());
    std::vector<Verdict> each(all.size()), batch(all.size());
    EXPECT_EQ(entries->verify_each(all, each, options), entries->verify_batch(all, batch, options));
    for (const size_t i : all) {
      for (const Verdict verdict :
           {entries->verify(i, options), entries->stream(i, options, 1), each[i], batch[i]})
        ASSERT_EQ(verdict.reason(), expected_[i]) << "entry " << i << ": " << verdict.message();
    }
  }

  const Subject& subject = *GetParam();
  const std::unique_ptr<Entries> entries = subject.entries();

 private:
  std::deque<Guarded> copies_;
  std::vector<Reason> expected_;
};

TEST_P(Buffers, KeysAndSignaturesOfEveryLength) {
  const test::SignedMessage valid = signed_message(5);
  for (size_t size = 0; size <= 200; ++size) {
    Buffer key = valid.key, signature = valid.signature;
    key.resize(size);
    signature.resize(size);
    const Reason key_reason = size == subject.key_size ? Reason::valid : Reason::key_size;
    for (const Side side : {Side::before_guard, Side::after_guard}) {
      for (const KeyForm form : {KeyForm::raw, KeyForm::compact})
        expect(guarded(key, side), valid.message, valid.signature, key_reason, form);
    }
    expect(valid.key, valid.message, guarded(signature, Side::before_guard),
           size == subject.signature_size ? Reason::valid : Reason::signature_size);
  }
  check_every_call();
}

TEST_P(Buffers, MessagesOfEveryLength) {
  for (size_t size = 0; size <= 200; ++size) {
    const test::SignedMessage valid = signed_message(size);
    const Side side = size < 16 && size % 2 == 1 ? Side::after_guard : Side::before_guard;
    expect(guarded(valid.key, side), guarded(valid.message, side), guarded(valid.signature, side),
           Reason::valid);
  }
  for (const Target target : {Target::portable, Target::automatic}) check_every_call({.target = target});
}

TEST_P(Buffers, EveryAlignment) {
  const test::SignedMessage valid = signed_message(150);
  for (size_t offset = 0; offset < 64; ++offset) {
    const auto shifted = [&](Buffer bytes) {
      const size_t size = bytes.size();
      bytes.insert(bytes.begin(), offset, 0);
      return Bytes{guarded(bytes, Side::after_guard).data() + offset, size};
    };
    expect(shifted(valid.key), shifted(valid.message), shifted(valid.signature), Reason::valid);
  }
  check_every_call();
}

TEST_P(Buffers, NullWithSizeZero) {
  const test::SignedMessage valid = signed_message(0);
  const Bytes null{nullptr, 0};
  for (size_t i = 0; i < 16; ++i) {
    const KeyForm form = i == 0 ? KeyForm::compact : KeyForm::raw;
    expect(valid.key, null, valid.signature, Reason::valid, form);
    expect(null, null, null, Reason::key_size, form);
    expect(valid.key, null, null, Reason::signature_size, form);
  }
  check_every_call({.context = null, .entropy = null});
}

TEST_P(Buffers, WorkspacesOfAnySize) {
  const test::SignedMessage valid = signed_message(9);
  entries->add(valid.key, valid.message, valid.signature, KeyForm::raw);
  entries->add(valid.key, valid.key, valid.signature, KeyForm::raw);
  Picks picks(90);
  picks.back() = 1;
  for (size_t size = 1; size < (size_t{2} << 20); size = 3 * size + 2) {
    const Guarded memory(Buffer(size, 0xff), Side::before_guard);
    const Options options{.workspace = std::as_writable_bytes(memory.bytes()),
                          .entropy = guarded(valid.message, Side::before_guard)};
    EXPECT_TRUE(entries->verify_batch(Picks(90), options)) << size;
    EXPECT_EQ(entries->verify_batch(picks, options).reason(), Reason::mismatch) << size;
  }
}

INSTANTIATE_TEST_SUITE_P(, Buffers, testing::ValuesIn(subjects),
                         [](const auto& test_case) { return std::string(test_case.param->name); });

/// Each of the three is cut to every length. So is the DER again, with the sequence's length made to fit, so
/// that the cut falls within an integer.
TEST(EcdsaBuffers, InputsOfEveryLength) {
  for (const EcdsaSubject* subject : {&p256, &p256_der, &secp256k1_v}) {
    const Sample valid = ecdsa_table(*subject).rows[0].sample;
    const std::unique_ptr<Entries> entries = subject->entries();
    std::deque<Guarded> copies;
    std::vector<bool> expected;
    const auto add = [&](const Sample& sample, KeyForm form = KeyForm::raw) {
      const auto guarded = [&](const Buffer& bytes) {
        return copies.emplace_back(bytes, Side::before_guard).bytes();
      };
      entries->add(guarded(sample.key), guarded(sample.message), guarded(sample.signature), form);
      expected.push_back(sample.key == valid.key && sample.signature == valid.signature &&
                         sample.message.size() >= valid.message.size());
    };
    for (size_t size = 0; size <= 80; ++size) {
      for (Buffer Sample::* member : {&Sample::key, &Sample::message, &Sample::signature}) {
        Sample cut = valid;
        (cut.*member).resize(size);
        add(cut, member == &Sample::key && size % 2 == 0 ? KeyForm::compact : KeyForm::raw);
        if (member != &Sample::signature || subject != &p256_der || size < 2) continue;
        cut.signature[1] = static_cast<std::uint8_t>(size - 2);
        add(cut);
      }
    }
    std::vector<Verdict> out(expected.size());
    EXPECT_FALSE(entries->verify_batch(round_robin(out.size(), out.size()), out, {}));
    for (size_t i = 0; i < out.size(); ++i) {
      ASSERT_TRUE(static_cast<bool>(out[i]) == expected[i] && entries->verify(i, {}) == out[i] &&
                  entries->stream(i, {}, 1) == out[i])
          << subject->name << ", entry " << i << ": " << out[i].message();
    }
  }
}

}  // namespace
}  // namespace halfscalar::trust
