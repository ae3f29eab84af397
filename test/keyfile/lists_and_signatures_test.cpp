// list_keys, and the readers of signatures.
#include <gtest/gtest.h>

#include <stdexcept>
#include <tuple>

#include "samples.hpp"

namespace spellings {
namespace {

using halfscalar::FileError;

/// The id, error and bytes of each key.
using Entries = std::vector<std::tuple<std::string, FileError, std::string>>;

Entries entries_of(const std::string& file, const halfscalar::KeyFileOptions& options = {}) {
  Entries entries;
  const auto listing = halfscalar::list_keys(
      file,
      [&](const halfscalar::ListedKey& key) { entries.emplace_back(key.id(), key.error(), bytes_of(key)); },
      options);
  EXPECT_TRUE(listing) << listing.message() << "\n" << file;
  return entries;
}

TEST(KeyList, GivesEachKeyOfASetWithItsId) {
  const std::string raw = ed25519.raw(), y = ed448.raw().substr(0, 32);
  const auto with = [&](const std::string& members) { return jwk("Ed25519", raw, "," + members) + ","; };
  const std::string set =
      R"({"keys":[{"kid":"old","kty":"RSA","e":"AQAB"},)" + with(R"("kid":"a\"\\\/\u00e9\ud83d\ude00}")") +
      with(R"("kid":"b","use":"enc")") + with(R"("key_ops":["deriveBits"],"kid":"c")") +
      with(R"("key_ops":["sign","verify"],"use":"sig","kid":"d")") +
      with(R"("kid":")" + std::string(256, 'e') + '"') +
      replace(jwk("P-256", raw, R"(,"\u0079":")" + base64url(y) + R"(","kid":"f")"), "OKP", "EC");
  const Entries expected = {{"old", FileError::rsa, ""},
                            {"a\"\\/\xc3\xa9\xf0\x9f\x98\x80}", FileError::none, raw},
                            {"b", FileError::restricted_key, ""},
                            {"c", FileError::restricted_key, ""},
                            {"d", FileError::none, raw},
                            {"", FileError::none, raw},
                            {"f", FileError::none, "\x04" + raw + y}};
  EXPECT_EQ(entries_of(set + "]}"), expected);
  EXPECT_EQ(entries_of("\xff\xfe" + utf16(set + "]}", false)), expected);
  EXPECT_EQ(entries_of(set), (Entries{{"", FileError::truncated, ""}}));

  const auto listing = halfscalar::list_keys(set + R"(,{"kty":"oct"}]})", [](const auto&) { ADD_FAILURE(); });
  EXPECT_EQ(listing.error(), FileError::private_key);
  EXPECT_THROW(
      static_cast<void>(halfscalar::list_keys(set + "]}", [](const auto&) { throw std::range_error(""); })),
      std::range_error);
}

/// The keys that can be used, each as "a" or "b".
std::string offered_by(const std::string& file) {
  std::string offered;
  static_cast<void>(halfscalar::list_keys(file, [&](const halfscalar::ListedKey& key) {
    if (key) offered += bytes_of(key) == ed25519.raw() ? 'a' : 'b';
  }));
  return offered;
}

/// A and B stand for two keys, as `spell` writes them.
template <class Spell>
void expect_offers(const Named& files, Spell spell) {
  for (const auto& [pattern, offered] : files) {
    const std::string file =
        replace(replace(pattern, "<A>", spell(ed25519.raw())), "<B>", spell(ed448.raw().substr(0, 32)));
    EXPECT_EQ(offered_by(file), offered) << pattern;
  }
}

TEST(KeyList, OnlyMembersOfASetWithASignatureAlgorithmCount) {
  const auto members = [](const std::string& key) {
    return R"("kty":"OKP","crv":"Ed25519","x":")" + base64url(key) + '"';
  };
  expect_offers(
      {{R"({"keys":[{<A>,"alg":"EdDSA"},{<B>,"alg":"Ed25519","d":null}]})", "ab"},
       {R"({'keys': [{<A>, 'ext': True}, {<B>,},]})", "ab"},
       {R"({"keys":[{<A>,"alg":"Ed448"},{<A>,"alg":"ES256"},{<A>,"alg":""},{<A>,"alg":1},{<B>}]})", "b"},
       {R"({"keys":[{<A>,"use":""},{<A>,"key_ops":[]},{<A>,"key_ops":[["verify"]]},{<B>}]})", "b"},
       {R"({"keys":[{<A>,"use":"enc","use":"sig"},{<B>}]})", "b"},
       {R"({"old":{<A>},"keys":[{<B>}]})", "b"},
       {R"({"keys":[{<B>,"old":{<A>}},[{<A>}]]})", "b"},
       {R"({"old":{"keys":[{<A>}]},"keys":[{<B>}]})", "b"},
       {R"({"keys":{"a":{<A>}}})", ""},
       {R"({"keys":[{<A>}],"keys":[]})", ""},
       {R"({<A>,"keys":[]})", ""},
       {"{\"keys\":[\n# {<A>}\n]}", ""},
       {"{\"keys\":[ /* {<A>} */\n{<B>}]}", ""},
       {"{/**/\"keys\":[],\"old\":\n{<A>}}", ""},
       {"Text\n{\"keys\":[{<B>}]}\n{<A>}", "b"},
       {"Text\n{<A>}\n{\"keys\":[{<B>}]}", "b"}},
      members);
}

TEST(KeyList, AnOpenSshLineIsReadByItsGrammar) {
  expect_offers({{"<A>\r\n\n  <B> me\r\n", "ab"},
                 {"restrict,command=\"echo \\\" <B>\",NO-PTY,from=\"a,b\" <A>", "a"},
                 {"host,10.0.0.1 <A>\n|1|c2FsdA==|aGFzaA== <B>", "ab"},
                 {"<A> was <B>", "a"},
                 {"<A> CORP\\nick <B>\n", "a"},
                 {"<A> x%0A<B>\n", "a"},
                 {"<A> x\r<B>\n", "a"},
                 {"<A> x\r<B>", ""},
                 {"* <A> x\r@revoked * <A>\r", ""},
                 {"no-reply <A>", ""},
                 {"<A> --begin here\n# <B>\n; <B>", "a"},
                 {"# -----BEGIN PRIVATE KEY-----\n<A>", "a"},
                 {"no-ptyy <B>\nrestrict,other <B>\nother=\"x\" <B>\npty=\"x\" <B>\nfrom=x <B>\n<A>", "a"},
                 {"cert-authority <B>\nexpiry-time=\"20200101\" <B>\nverify-required <B>\n<A>", "a"},
                 {"@cert-authority * <B>\n@other * <B>\nhost <A>", "a"},
                 {"b namespaces=\"git\" <B>\n!b <B>\nb,!b <B>\n, <B>\nb c <B>\nb c d <B>\na <A>", "a"},
                 {"a@example.org <A>\n<B>", "a"},
                 {"other <A>\n<B>", ""},
                 {"b valid-before=\"20200101\"\n<B>", ""},
                 {"a <A>x\nb <B>=\nb x<B>\nb <B>", "b"},
                 {"* <A>\n* <B>\n@revoked * <A>\n* <A>", "b"},
                 {"* <A>\n* <B>\n@revoked <A>", "b"},
                 {"* <A>\n* <B>\n\xef\xbb\xbf@revoked * <A>", "b"},
                 {"* <A>\n* <B>\n* @revoked <A>", "b"},
                 {"* <B>\n\xef\xbb\xbf# <A>", "b"},
                 {"\xef\xbb\xbf a <A>\nb <B>", "b"},
                 {"b cert-authority\n<B>", ""},
                 {"* <A>\n@revoked * ssh-ed25519 AAAA", ""},
                 {"\xef\xbb\xbf@revoked * <A>\n* <A>\n* <B>", "b"}},
                ssh_line);
  const std::string a = ed25519.raw(), b = ed448.raw().substr(0, 32);
  EXPECT_EQ(entries_of(ssh_line(a) + " Zo\xc3\xab's PC\\new \r\n"),
            (Entries{{"Zo\xc3\xab's PC\\new", FileError::none, a}}));
  EXPECT_EQ(entries_of("me,you " + ssh_line(a) + " laptop"), (Entries{{"me,you", FileError::none, a}}));
  EXPECT_EQ(offered_by(ssh_line(a) + "\n" + hex(b) + "\n" + pem("PUBLIC KEY", ed25519.der(b))), "a");
  EXPECT_EQ(offered_by("@revoked * " + ssh_line(a) + "\n" + pem("PUBLIC KEY", ed25519.der(a))), "");
  EXPECT_EQ(key_in(ssh_line(a) + "\n" + pem("OPENSSH PRIVATE KEY", a)).error(), FileError::private_key);

  std::string revocations = "* " + ssh_line(a) + "\n";
  for (int i = 0; i < 512; ++i) revocations += "@revoked * " + ssh_line(b) + "\n";
  EXPECT_EQ(offered_by(revocations), "a");
  EXPECT_EQ(key_in(revocations + "@revoked * " + ssh_line(a)).error(), FileError::too_large);
}

TEST(KeyList, ADnskeyIsReadByItsFields) {
  expect_offers(
      {{"a. IN DS 3613 15 2 " + std::string(64, 'a') +
            "\na. 60 IN DNSKEY 257 3 15 ( ; KSK\n <A> ) ; id\r\n\tDNSKEY 256 3 15 <B>",
        "ab"},
       {"a.\xc2\xa0"
        "DNSKEY 257 3 15 <A>",
        "a"},
       {"257 3 15 <A>\n385 3 15 <B>", "a"},
       {"a. DNSKEY 257 3 15 <A>\na. DNSKEY 257 3 15 <B>\na. DNSKEY 385 3 15 <A>", "b"},
       {"a. DNSKEY 1 3 15 <A>\na. DNSKEY 257 4 15 <A>\na. DNSKEY 65793 3 15 <A>\na. DNSKEY 257 3 15 <B>",
        "b"},
       {"a. DNSKEY 257 3 15 <B> ; a. DNSKEY 257 3 15 <A>\n; x\ra. DNSKEY 257 3 15 <A>", "b"},
       {"a. TXT ( x\n DNSKEY 257 3 15 <A> )\n TXT DNSKEY 257 3 15 <A>\nb. DNSKEY 257 3 15 <B>", "b"},
       {"a. DNSKEY 257 3 15 <A> ; KSK\ra. DNSKEY 385 3 15 <A>\r", ""},
       {"a. DNSKEY 257 3 15 <A>\na. DNSKEY 257 3 ED25519 <B>\na. DNSKEY 385 3 ED25519 <A>", "b"},
       {"a. DNSKEY 257 3 15 ( <A>", ""}},
      base64);
  EXPECT_EQ(bytes_of(key_in("a. DNSKEY 257 3 16 " + wrap(base64(ed448.raw()), 56, " "))), ed448.raw());
  EXPECT_EQ(key_in("a. DNSKEY 257 3 8 " + base64(ed448.raw())).error(), FileError::rsa);
  EXPECT_EQ(key_in("a. DNSKEY 257 3 15 " + base64(ed448.raw())).error(), FileError::malformed_key);
  EXPECT_EQ(key_in("a. SSHFP 4 2 " + hex(ed25519.raw())).error(), FileError::no_key);
}

TEST(KeyList, SeveralKeysOfOtherFormsMustEachOpenALine) {
  const Named files = {
      {"<A>\n# Later\n<B>\n", "ab"}, {"# <A>\n<B>", "b"}, {"one: <A>\ntwo: <B>", ""}, {"<A>\nx\\n<B>", ""}};
  expect_offers(files, [](const std::string& key) { return hex(key); });
  expect_offers(files, [](const std::string& key) { return jwk("Ed25519", key); });
  expect_offers(files, [](const std::string& key) { return pem("PUBLIC KEY", ed25519.der(key)); });
}

TEST(KeyList, ReadsBareValuesAsTheyAreNamed) {
  using halfscalar::KeyKind;
  std::mt19937 random(6);
  for (const auto& [kind, width] : {std::pair{KeyKind::p256, 32U},
                                    {KeyKind::p384, 48U},
                                    {KeyKind::p521, 66U},
                                    {KeyKind::secp256k1, 32U}}) {
    const std::string xy = random_bytes(random, 2 * width), compressed = "\x03" + xy.substr(0, width);
    for (const auto& [bytes, key] :
         {std::pair{xy, "\x04" + xy}, {"\x04" + xy, "\x04" + xy}, {compressed, compressed}}) {
      const Entries expected = {{"", FileError::none, key}};
      EXPECT_EQ(entries_of(bytes, {.bare_kind = kind}), expected);
      for (const auto& [form, text] : bare_forms(bytes))
        EXPECT_EQ(entries_of("Our key:\n" + text + "\n", {.bare_kind = kind}), expected)
            << form << " of " << bytes.size();
      EXPECT_FALSE(key_in(hex(bytes)));
    }
  }
  // 58^43 + 1, and two zero bytes before 58^40.
  const halfscalar::KeyFileOptions base58{.encoding = halfscalar::FileEncoding::base58};
  EXPECT_EQ(hex(std::get<2>(entries_of("2" + std::string(42, '1') + "2\n", base58).at(0))),
            "0edbafda67ca37188cf28263571f03b9716879e4acc9c514ab67280000000001");
  EXPECT_EQ(hex(std::get<2>(entries_of("112" + std::string(40, '1'), base58).at(0))),
            "000004fd9df9dbf7e28ed5357ba4a062c19c48e628f6af73b061210000000000");
}

TEST(SignatureFile, EcdsaIsFixedOrStrictDer) {
  const auto read = [](const std::string& file) { return signature_in(file, halfscalar::KeyKind::p256); };
  const auto der = [](int tag, const std::string& content) {
    return std::string{static_cast<char>(tag), static_cast<char>(content.size())} + content;
  };
  const std::string r(32, '\x81'), s(31, '\x0a'), fixed = r + '\0' + s,
                                                  numbers = der(2, '\0' + r) + der(2, s);
  for (const std::string& bytes : {fixed, der(0x30, numbers)}) {
    for (const std::string& file : {bytes, bytes + "\r\n", hex(bytes), wrap(base64(bytes), 64)})
      EXPECT_EQ(hex(bytes_of(read(file))), hex(fixed));
  }
  for (const std::string& file :
       {der(0x30, numbers) + "x", der(0x30, numbers + der(2, "x")), der(0x30, numbers).substr(0, 60),
        "\x30\x81" + der(0x30, numbers).substr(1), der(0x30, der(2, r) + der(2, s)),
        der(0x30, der(2, '\0' + s) + der(2, s)), der(0x30, der(2, "\x01" + r) + der(2, s))})
    EXPECT_EQ(read(file).error(), FileError::no_signature) << hex(file);

  // With no kind named, it is the first that fits.
  EXPECT_EQ(signature_in(der(0x30, numbers)), read(fixed));
  EXPECT_EQ(signature_in(der(0x30, der(2, "\x01" + r) + der(2, s))).kind(), halfscalar::KeyKind::p384);
  EXPECT_EQ(signature_in(wrap(base64(std::string(132, '\x01')), 76)).kind(), halfscalar::KeyKind::p521);
  EXPECT_FALSE(signature_in(der(0x30, numbers), halfscalar::KeyKind::ed25519));
}

TEST(SignatureFile, EveryFormInEverySpellingGivesTheSameSignature) {
  for (const Curve& curve : {ed25519, ed448}) {
    const std::string raw = curve.file(".sig");
    EXPECT_EQ(signature_in(raw).kind(), curve.kind);
    for (const std::string& file :
         {raw, raw + "\n", wrap(base64(raw), 4), wrap(base64url(raw), 7), pem("SIGNATURE", raw)}) {
      EXPECT_EQ(bytes_of(signature_in(file)), raw) << file;
    }
    for (const auto& [form, text] : bare_forms(raw)) {
      for (const auto& [spelling, file] : respellings(text)) {
        EXPECT_EQ(hex(bytes_of(signature_in(file))), hex(raw)) << form << ", " << spelling;
      }
    }
  }
}

TEST(SignatureFile, RefusalsNameTheCause) {
  const std::string raw = ed25519.file(".sig");
  for (const std::string& file : {raw.substr(1), raw + "x", hex(raw).substr(0, 64), hex(raw).substr(0, 86),
                                  hex(raw) + "00", ed25519.file(".pub.pem") + "\n"}) {
    EXPECT_EQ(signature_in(file).error(), FileError::no_signature) << file;
  }
  EXPECT_EQ(signature_in("").error(), FileError::empty);
  EXPECT_EQ(signature_in(hex(ed448.file(".sig")) + "\n" + hex(raw)).error(), FileError::several_signatures);
  for (const std::string& file :
       {pem("SSH SIGNATURE", raw), pem("PGP SIGNATURE", raw), "untrusted comment: x\n" + base64(raw)}) {
    EXPECT_EQ(signature_in(file).error(), FileError::signature_container) << file;
  }
}

}  // namespace
}  // namespace spellings
