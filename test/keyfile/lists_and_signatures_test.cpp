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
  EXPECT_EQ(std::get<1>(entries_of(set).back()), FileError::truncated);

  const auto listing = halfscalar::list_keys(set + R"(,{"kty":"oct"}]})", [](const auto&) { ADD_FAILURE(); });
  EXPECT_EQ(listing.error(), FileError::private_key);
  EXPECT_THROW(static_cast<void>(halfscalar::list_keys(set, [](const auto&) { throw std::range_error(""); })),
               std::range_error);
}

TEST(KeyList, TrustsOnlyTheKeyOfAnAuthorizedLine) {
  const std::string a = ed25519.raw(), b = ed448.raw().substr(0, 32);
  const auto line = [](const std::string& key) {
    return "ssh-ed25519 " + base64(ssh_string("ssh-ed25519") + ssh_string(key));
  };
  const Entries::value_type refused{"", FileError::restricted_key, ""};
  for (const char* before :
       {"# ", "  #", "@revoked host ", "@cert-authority * ", "cert-authority ", "me namespaces=\"git\" "}) {
    EXPECT_EQ(entries_of(before + line(a) + "\r\n" + line(b) + " Zo\xc3\xab's PC\\new \r\n"),
              (Entries{refused, {"Zo\xc3\xab's PC\\new", FileError::none, b}}))
        << before;
  }
  EXPECT_EQ(entries_of(line(a) + " was " + line(b)),
            (Entries{{"was " + line(b), FileError::none, a}, refused}));
  for (const std::string& text : {pem("PUBLIC KEY", ed25519.der(a)), jwk("Ed25519", a), hex(a), base64(a)})
    EXPECT_EQ(entries_of("# " + replace(text, "\n", "\n# ")), Entries{refused}) << text;
  EXPECT_EQ(entries_of("# " + hex(a) + "\n" + hex(b) + "\n" + hex(b)).at(1),
            Entries::value_type("", FileError::none, b));
  EXPECT_EQ(entries_of("# " + hex(a) + "\n" + hex(b)).at(0), refused);
  const Entries quoted = entries_of("command=\"echo " + line(b) + "\" " + line(a));
  ASSERT_EQ(quoted.size(), 2U);
  EXPECT_EQ(std::get<1>(quoted[0]), FileError::restricted_key);
  EXPECT_EQ(std::get<2>(quoted[1]), a);
  EXPECT_EQ(entries_of("[\"" + line(a) + " x\",\"" + line(b) + "\"]"),
            (Entries{{"x", FileError::none, a}, {"", FileError::none, b}}));
}

TEST(KeyList, ALimitHoldsWhateverStandsBeforeIt) {
  const auto line = [](const std::string& key) {
    return "ssh-ed25519 " + base64(ssh_string("ssh-ed25519") + ssh_string(key));
  };
  const std::string limited = line(ed25519.raw()), other = ed448.raw().substr(0, 32);
  const Entries::value_type refused{"", FileError::restricted_key, ""};
  for (const char* limit : {"namespaces=\"git\" ", "expiry-time=\"20200101\" ", "valid-before=\"20200101\" ",
                            "valid-after=\"29990101\" ", "cert-authority "}) {
    for (std::size_t length = 1; length < 80; ++length) {
      for (const char* separator : {" ", ",", "\n"}) {
        if (*separator == '\n' && (length == 43 || length == 76)) continue;  // That line is a bare key.
        const std::string file = std::string(length, 'w') + separator + limit + limited;
        EXPECT_EQ(entries_of(file), Entries{refused}) << file;
      }
    }
    EXPECT_EQ(entries_of(line(other) + "\n" + limit + limited),
              (Entries{{"", FileError::none, other}, refused}));
  }
  for (const char* before :
       {R"(# CORP\nick )", R"(#CORP\robert )", "# a%0A ", R"(cert-authority,command="echo \n" )",
        R"(command="echo \n )", R"(no-agent-forwarding,command="echo )"})
    EXPECT_EQ(entries_of(before + limited), Entries{refused}) << before;
  EXPECT_EQ(entries_of(jwk("Ed25519", other, R"(,"key_ops": [])")), Entries{refused});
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
  const auto read = [](const std::string& file) {
    return halfscalar::read_signature_for(halfscalar::KeyKind::p256, file);
  };
  const auto der = [](int tag, const std::string& content) {
    return std::string{static_cast<char>(tag), static_cast<char>(content.size())} + content;
  };
  const std::string r(32, '\x81'), s(31, '\x0a'), fixed = r + '\0' + s,
                                                  numbers = der(2, '\0' + r) + der(2, s);
  for (const std::string& bytes : {fixed, der(0x30, numbers)}) {
    for (const std::string& file : {bytes, bytes + "\r\n", hex(bytes), wrap(base64(bytes), 64)})
      EXPECT_EQ(hex(bytes_of(read(file))), hex(fixed));
  }
  for (const auto& [file, cause] : Named{{der(0x30, numbers) + "x", "extra bytes"},
                                         {der(0x30, numbers + der(2, "x")), "extra bytes"},
                                         {der(0x30, numbers).substr(0, 60), "cut short"},
                                         {"\x30\x81" + der(0x30, numbers).substr(1), "strict DER"},
                                         {der(0x30, der(2, r) + der(2, s)), "negative"},
                                         {der(0x30, der(2, '\0' + s) + der(2, s)), "fewest bytes"},
                                         {der(0x30, der(2, "\x01" + r) + der(2, s)), "too long"}})
    EXPECT_NE(std::string(read(file).message()).find(cause), std::string::npos)
        << cause << ": " << read(file).message();
  EXPECT_FALSE(signature_in(der(0x30, numbers)));
}

TEST(SignatureFile, EveryFormInEverySpellingGivesTheSameSignature) {
  for (const Curve& curve : {ed25519, ed448}) {
    const std::string raw = curve.file(".sig");
    EXPECT_EQ(signature_in(raw).type(), curve.type);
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
