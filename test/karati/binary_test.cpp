// The binary fields, and single verification on the Koblitz curves against NIST's vectors and OpenSSL.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include <koblitz/koblitz.hpp>

#include "ecdsa/oracle.hpp"
#include "support/field_laws.hpp"
#include "trust/tables.hpp"

namespace halfscalar::trust {
namespace {

template <class F>
void check_field() {
  using Element = typename F::Element;
  constexpr int m = bit_length(F::size) - 1;
  std::mt19937_64 random(m);
  std::vector<Element> samples{{}, F::one(), F::size - F::one(), F::size >> 1, F::one() << m / 2};
  for (int i = 0; i < 4; ++i) {
    Element x{};
    for (auto& limb : x.limbs) limb = random();
    samples.push_back(x >> (-m & 63));
  }
  test::expect_field_laws<F>(samples);
  for (const Element& x : samples) {
    const Element h = F::half_trace(x);
    EXPECT_TRUE(F::add(F::add(F::square(h), h), x) == (F::trace(x) ? F::one() : Element{}));
  }
}

// These taps make the reduction fall on itself, and take all of Newton's identities.
TEST(BinaryField, WithHighTaps) { check_field<BinaryField<7, 6>>(), check_field<BinaryField<127, 126>>(); }

TEST(BinaryField, TheInstructionAgreesWithPlainCode) {
#if HALFSCALAR_X86_64
  if (detail::X86Carryless::is_present()) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 4096; ++i) {
      const std::uint64_t a = (i % 2 == 0 ? random() : ~0ULL) >> i % 64, b = (i % 3 == 0 ? random() : ~0ULL)
                                                                             << i / 64;
      const auto plain = detail::PlainCarryless::multiply(a, b), fast = detail::X86Carryless::multiply(a, b);
      ASSERT_TRUE(plain.low == fast.low && plain.high == fast.high) << a << ' ' << b;
    }
    return;
  }
#endif
  GTEST_SKIP() << "This CPU or build has no carry-less multiplication";
}

using Verify = Verdict (*)(Bytes, Bytes, Bytes) noexcept;

struct Koblitz {
  std::string bits;
  void (*check_field)();
  Verify with_sha256, with_sha384, with_sha512;
};

template <class Curve>
Koblitz koblitz(const char* bits) {
  return {bits, check_field<typename Curve::Field>, KoblitzEcdsa<Curve, Sha256>::verify,
          KoblitzEcdsa<Curve, Sha384>::verify, KoblitzEcdsa<Curve, Sha512>::verify};
}

const Koblitz curves[] = {koblitz<NistK163>("163"), koblitz<NistK233>("233"), koblitz<NistK283>("283"),
                          koblitz<NistK409>("409"), koblitz<NistK571>("571")};

TEST(BinaryField, OfEachKoblitzCurve) {
  for (const Koblitz& curve : curves) curve.check_field();
}

TEST(Koblitz, NistVectors) {
  const std::string file = HALFSCALAR_PUBLISHED_VECTORS "/acvp_ecdsa.tsv";
  if (!std::filesystem::exists(file) && std::getenv("CI") == nullptr) GTEST_SKIP() << "No " << file;
  for (const Koblitz& curve : curves) {
    const std::string name = "k" + curve.bits;
    const Table table = read_table(file, "hash", {{"expect", Rules::standard}}, {{"curve", name.c_str()}});
    ASSERT_EQ(table.rows.size(), 21U);
    for (const auto& [hash, sample, accepted] : table.rows) {
      const Verify verify = hash == "sha256"   ? curve.with_sha256
                            : hash == "sha384" ? curve.with_sha384
                                               : curve.with_sha512;
      EXPECT_EQ(static_cast<bool>(verify(sample.key, sample.message, sample.signature)), accepted[0]) << name;
    }
  }
}

TEST(Koblitz, AcceptsOpenSslsSignaturesAndNamesEachFault) {
  const Buffer message{1, 2, 3};
  for (const Koblitz& curve : curves) {
    const OpenSslCurve oracle(("sect" + curve.bits + "k1").c_str());
    for (const unsigned signer : {0U, 1U}) {  // The second key is compressed.
      const Sample signed_digest = oracle.sign(signer, digest_of("SHA256", message));
      const auto reason_after = [&](void (*change)(Buffer& key, Buffer& signature)) {
        Buffer key = signed_digest.key, signature = oracle.fixed_form(signed_digest.signature);
        change(key, signature);
        return curve.with_sha256(key, message, signature).reason();
      };
      SCOPED_TRACE(curve.bits + " by " + std::to_string(signer));
      EXPECT_EQ(reason_after([](Buffer&, Buffer&) {}), Reason::valid);
      EXPECT_EQ(reason_after([](Buffer&, Buffer& s) { s.back() ^= 1; }), Reason::mismatch);
      EXPECT_EQ(reason_after([](Buffer& k, Buffer&) { k.clear(); }), Reason::key_size);
      EXPECT_EQ(reason_after([](Buffer& k, Buffer&) { k[0] ^= 1; }),
                signer == 0 ? Reason::key_encoding : Reason::mismatch);
      EXPECT_EQ(reason_after([](Buffer& k, Buffer&) { k[1] = 0xff; }), Reason::key_encoding);
      // (0, 1) has order 2.
      EXPECT_EQ(
          reason_after([](Buffer& k, Buffer&) { std::fill(k.begin() + 1, k.end(), 0), k.back() = k[0] / 4; }),
          Reason::key_order);
      EXPECT_EQ(reason_after([](Buffer&, Buffer& s) { s.pop_back(); }), Reason::signature_size);
      EXPECT_EQ(reason_after([](Buffer&, Buffer& s) { s.assign(s.size(), 0); }), Reason::r_out_of_range);
      EXPECT_EQ(reason_after([](Buffer&, Buffer& s) { s[0] = 0xff; }), Reason::r_out_of_range);
      EXPECT_EQ(reason_after([](Buffer&, Buffer& s) { s[s.size() / 2] = 0xff; }), Reason::s_out_of_range);
    }
  }
}

}  // namespace
}  // namespace halfscalar::trust
