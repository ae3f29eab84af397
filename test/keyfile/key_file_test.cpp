// The readers of key and signature files. test/command tries them on more files from real programs.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>
#include <tuple>

#include <halfscalar/api/key_file.hpp>

#include "spellings.hpp"
#include "work.hpp"

namespace spellings {
namespace {

using halfscalar::FileError;
using halfscalar::KeyType;
using namespace std::string_literals;  // NOLINT(google-build-using-namespace)

// A copy of the exact size lets the sanitizer see a read past the end.
halfscalar::PublicKey key_in(const std::string& file) {
  return halfscalar::read_public_key(std::vector<char>(file.begin(), file.end()));
}

halfscalar::DetachedSignature signature_in(const std::string& file) {
  return halfscalar::read_signature(std::vector<char>(file.begin(), file.end()));
}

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

std::string random_bytes(std::mt19937& random, std::size_t size) {
  std::string bytes(size, '\0');
  for (char& c : bytes) c = static_cast<char>(random());
  return bytes;
}

std::string pem(const std::string& label, const std::string& der) {
  return "-----BEGIN " + label + "-----\n" + wrap(base64(der), 64) + "\n-----END " + label + "-----";
}

std::string ssh_string(const std::string& bytes) {
  return "\0\0\0"s + static_cast<char>(bytes.size()) + bytes;
}

std::string jwk(const std::string& curve, const std::string& raw, const std::string& more = "") {
  return R"({"kty":"OKP","crv":")" + curve + R"(","x":")" + base64url(raw) + '"' + more + "}";
}

struct Curve {
  std::string name, lower_name;
  KeyType type;

  std::string file(const std::string& ending) const { return fixture("openssl-" + lower_name + ending); }
  std::string raw() const { return file(".pub.der").substr(12); }
  std::string der(const std::string& key) const { return file(".pub.der").substr(0, 12) + key; }

  /// The text forms that say what they hold.
  Named described_forms(const std::string& key) const {
    const std::string ssh = base64(ssh_string("ssh-" + lower_name) + ssh_string(key));
    const std::string line = "ssh-" + lower_name + " " + ssh;
    return {
        {"PEM", pem("PUBLIC KEY", der(key))},
        {"PEM with no line ends", replace(pem("PUBLIC KEY", der(key)), "\n", "")},
        {"base64 DER", base64(der(key))},
        {"base64url DER", base64url(der(key))},
        {"base64 DER in lines of 76", wrap(base64(der(key)), 76)},
        {"hex DER", hex(der(key))},
        {"OpenSSH", line},
        {"OpenSSH with a comment", line + " work laptop " + std::string(42, 'b') + "A"},
        {"authorized_keys", "restrict,command=\"echo {\" " + line + " user@example.com"},
        {"RFC 4716", "---- BEGIN SSH2 PUBLIC KEY ----\nComment: \"256-bit\"\n" + wrap(ssh, 70) +
                         "\n---- END SSH2 PUBLIC KEY ----"},
        {"JWK", jwk(name, key)},
        {"JWK with more", jwk(name, key, R"(,"key_ops":["verify"],"ext":{"d":"x"},"kid":"{a}")")},
        {"JWK set", "{\n  \"keys\": [\n" + replace(jwk(name, key), ",", " ,\n  ") + "\n]\n}"},
        {"JWK in single quotes", replace(jwk(name, key), "\"", "'")},
    };
  }

  Named text_forms(const std::string& key) const {
    Named forms = described_forms(key);
    for (auto& form : bare_forms(key)) forms.push_back(std::move(form));
    return forms;
  }
};

const Curve ed25519{"Ed25519", "ed25519", KeyType::ed25519}, ed448{"Ed448", "ed448", KeyType::ed448};

void expect_refusal(const std::string& file, FileError error) {
  const auto key = key_in(file);
  EXPECT_EQ(key.error(), error) << key.message() << "\n" << file.substr(0, 400);
  EXPECT_FALSE(key);
  EXPECT_EQ(key.type(), KeyType::none);
  EXPECT_TRUE(halfscalar::Bytes(key).empty());
}

TEST(KeyFile, ReadsWhatOpensslAndOpensshWrote) {
  for (const Curve& curve : {ed25519, ed448}) {
    for (const char* ending : {".pub.der", ".pub.pem"}) {
      const auto key = key_in(curve.file(ending));
      EXPECT_EQ(key.type(), curve.type);
      EXPECT_EQ(bytes_of(key), curve.raw());
    }
  }
  EXPECT_EQ(hex(bytes_of(key_in(ed25519.file(".pub.crlf.pem")))),
            "5b8666a940294a5ad504c01993f98b353c773ab69d3bab5edc5e726ff832b387");
  EXPECT_EQ(hex(bytes_of(key_in(fixture("ssh-ed25519.pub")))),
            "5cb22f80617face53e3604c6c63165bc51d184f765eba3092fcdc87a75403a04");
  expect_refusal(fixture("openssl-x25519-wrong-type.pub.pem"), FileError::x25519);
}

TEST(KeyFile, EveryFormInEverySpellingGivesTheSameKey) {
  std::mt19937 random(1);
  for (const Curve& curve : {ed25519, ed448}) {
    for (int round = 0; round < 8; ++round) {
      const std::string raw = round == 0 ? curve.raw() : random_bytes(random, curve.raw().size());
      for (const auto& [form, text] : curve.text_forms(raw)) {
        for (const auto& [spelling, file] : respellings(text)) {
          const auto key = key_in(file);
          EXPECT_EQ(hex(bytes_of(key)), hex(raw)) << form << ", " << spelling << ": " << key.message();
        }
      }
      if (HasFailure()) return;
    }
  }
}

TEST(KeyFile, RawKeysAreNotTakenForAnythingElse) {
  std::mt19937 random(2);
  const std::vector<std::string> starts = {"",         "\xff\xfe",     "\xfe\xff", "\xef\xbb\xbf",
                                           "0*0\x05",  "\0\0\0\x0b"s,  "0x",       "{\"",
                                           "\x01kty:", "--BEGIN \x01", "\x02"};
  for (const Curve& curve : {ed25519, ed448}) {
    const std::size_t size = curve.raw().size();
    const std::string header = curve.der("");
    std::vector<std::string> keys = {std::string(size, '\0'), std::string(size, '\xff'),
                                     "\x01" + std::string(size - 1, '\0')};
    for (std::size_t i = 0; i < 1000; ++i) {
      keys.push_back((starts[i % starts.size()] + random_bytes(random, size)).substr(0, size));
      if (i % 7 == 0) keys.back().back() = '\n';
    }
    for (const std::string& raw : keys) {
      for (const std::string& file : {raw, raw + "\n", raw + "\r\n", header + raw, header + raw + "\r\n"}) {
        ASSERT_EQ(hex(bytes_of(key_in(file))), hex(raw)) << hex(file);
      }
    }
  }
}

TEST(KeyFile, ACutFileNeverGivesAnotherKey) {
  for (const Curve& curve : {ed25519, ed448}) {
    const std::string raw = curve.raw(), der = curve.der(raw);
    for (const auto& [form, text] : curve.described_forms(raw)) {
      for (const std::string& file : {text, "\xff\xfe" + utf16(text, false)}) {
        for (std::size_t size = 0; size < file.size(); ++size) {
          const auto key = key_in(file.substr(0, size));
          EXPECT_TRUE(!key || bytes_of(key) == raw) << form << " cut to " << size;
        }
      }
    }
    for (std::size_t size = 9; size < der.size(); ++size)
      expect_refusal(der.substr(0, size), FileError::truncated);
    for (const std::string& text : {pem("PUBLIC KEY", der), jwk(curve.name, raw), base64url(der)}) {
      for (std::size_t size = 16; size < text.size(); ++size)
        expect_refusal(text.substr(0, size), FileError::truncated);
    }
    expect_refusal(pem("PUBLIC KEY", der.substr(0, 40)), FileError::truncated);
  }
  expect_refusal(fixture("ssh-ed25519.pub").substr(0, 55), FileError::truncated);
  // Nothing says that a bare value is cut short.
  expect_refusal(hex(ed25519.raw()).substr(0, 43), FileError::no_key);  // The length of a key in base64.
  expect_refusal(wrap(hex(ed448.raw()), 64).substr(0, 80), FileError::no_key);
  expect_refusal(ed25519.raw().substr(1), FileError::no_key);
}

TEST(KeyFile, SeveralKeysAreRefusedUnlessTheyAreOne) {
  std::mt19937 random(3);
  const auto forms_of = [](const Curve& curve, const std::string& key) {
    Named forms = curve.described_forms(key);
    forms.insert(forms.end(), {{"hex", hex(key)}, {"base64", base64(key)}});
    std::erase_if(forms, [](const auto& form) { return form.first == "base64 DER in lines of 76"; });
    return forms;
  };
  for (const Curve& first : {ed25519, ed448}) {
    for (const Curve& second : {ed25519, ed448}) {
      const std::string other = random_bytes(random, second.raw().size());
      for (const auto& [form, text] : forms_of(first, first.raw())) {
        for (const auto& [other_form, other_text] : forms_of(second, other)) {
          EXPECT_EQ(key_in(text + "\n" + other_text + "\n").error(), FileError::several_keys)
              << first.name << " " << form << ", " << second.name << " " << other_form;
        }
        EXPECT_EQ(bytes_of(key_in(text + "\n" + text)), first.raw()) << form;
      }
    }
  }
  const std::string good = ed25519.file(".pub.pem");
  EXPECT_EQ(bytes_of(key_in(good + hex(ed25519.raw()))), ed25519.raw());
  EXPECT_EQ(bytes_of(key_in(good + "SHA-256:\n" + std::string(64, 'a'))), ed25519.raw());
  expect_refusal(good + fixture("openssl-x25519-wrong-type.pub.pem"), FileError::several_keys);
  expect_refusal(good + good.substr(0, 60), FileError::truncated);
  expect_refusal(good.substr(0, 60) + "\n" + good, FileError::truncated);
}

TEST(KeyFile, PrivateKeysAreRefusedInEverySpelling) {
  const std::string seed = ed448.raw().substr(0, 32), raw = ed25519.raw();
  const std::string pkcs8 = "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20"s + seed;
  for (const std::string& text : {pem("PRIVATE KEY", pkcs8), pem("PUBLIC KEY", pkcs8), base64(pkcs8),
                                  hex(pkcs8), "secret " + hex(seed + raw), base64(pem("PRIVATE KEY", pkcs8)),
                                  jwk("Ed25519", raw, R"(,"d":")" + base64url(seed) + '"'),
                                  ed25519.file(".pub.pem") + pem("PRIVATE KEY", pkcs8),
                                  "public: " + hex(raw) + "\nsecret: " + hex(seed),
                                  "PRIVATE_KEY=" + base64(seed), "PuTTY-User-Key-File-3: ssh-ed25519"s}) {
    for (const auto& [spelling, file] : respellings(text)) expect_refusal(file, FileError::private_key);
  }
  expect_refusal(pkcs8, FileError::private_key);
  expect_refusal(pkcs8.substr(0, 32), FileError::private_key);
  for (const std::string& file : {seed + raw, hex(seed + raw), wrap(base64(seed + raw), 76)}) {
    expect_refusal(file, FileError::no_key);
    EXPECT_NE(std::string(key_in(file).message()).find("or a private key"), std::string::npos);
  }
  expect_refusal("public " + hex(raw) + " secret " + hex(seed), FileError::private_key);
  EXPECT_TRUE(key_in("My public key (not the private one):\n" + hex(raw)));
  EXPECT_TRUE(key_in(replace(fixture("ssh-ed25519.pub"), "example", "private laptop")));
}

TEST(KeyFile, OtherKeysAreRefusedByName) {
  const std::string raw = ed25519.raw();
  expect_refusal(jwk("X25519", raw), FileError::x25519);
  expect_refusal(jwk("X448", raw), FileError::x448);
  expect_refusal("{kty: 'OKP', x: '" + base64url(raw) + "', crv: 'X25519'}", FileError::x25519);
  expect_refusal("X25519 Public-Key:\npub:\n" + wrap(hex(raw), 2, ":"), FileError::x25519);
  expect_refusal(replace(jwk("P-256", raw, R"(,"y":")" + base64url(raw) + '"'), "OKP", "EC"),
                 FileError::ecdsa);
  expect_refusal(hex("\x02" + raw), FileError::ecdsa);
  expect_refusal("\x04" + raw + raw, FileError::ecdsa);
  expect_refusal(R"({"kty":"RSA","e":"AQAB"})", FileError::rsa);
  expect_refusal(jwk("Bls12381G1", raw), FileError::other_algorithm);
  expect_refusal(base64(ssh_string("sk-ssh-ed25519@openssh.com") + ssh_string(raw)),
                 FileError::other_algorithm);
  expect_refusal(pem("PGP PUBLIC KEY BLOCK", raw), FileError::other_algorithm);
  expect_refusal("256 SHA256:" + base64url(raw) + " example (ED25519)", FileError::no_key);
}

TEST(KeyFile, MalformedKeysAreRefused) {
  const std::string raw = ed25519.raw(), der = ed25519.der(raw);
  for (const std::string& file :
       {der + "x", replace(der, "\x03\x21\x00"s, "\x03\x21\x01"), pem("PUBLIC KEY", raw),
        pem("PUBLIC KEY", der + "x"), replace(pem("PUBLIC KEY", der), "W4Z", "W!Z"), jwk("Ed448", raw),
        jwk("Ed25519", ed448.raw()), jwk("Ed25519", raw, R"(,"x":"AA")"),
        replace(jwk("Ed25519", raw), "\"kty\":\"OKP\",", ""),
        "kty: OKP\nx: " + base64url(raw) + "\ncrv: X25519"}) {
    expect_refusal(file, FileError::malformed_key);
  }
  expect_refusal(fixture("message.txt"), FileError::no_key);
  expect_refusal("This line has thirty-two bytes.\n", FileError::no_key);
  expect_refusal("", FileError::empty);
  expect_refusal("\xef\xbb\xbf \r\n", FileError::empty);
}

TEST(KeyFile, TheLimitIsOneMebibyte) {
  std::string file = ed25519.file(".pub.pem");
  file.resize(1 << 20, '\n');
  EXPECT_TRUE(key_in(file));
  expect_refusal(file + "\n", FileError::too_large);
  EXPECT_EQ(signature_in(file + "\n").error(), FileError::too_large);
}

TEST(KeyFile, WorkIsInProportionToTheSize) {
  const std::string key = hex(ed25519.raw()), ssh = fixture("ssh-ed25519.pub").substr(0, 81);
  for (const std::string& unit : {"pub " + key + " ",
                                  key + "\n",
                                  ssh,
                                  "#" + ssh,
                                  base64(ssh) + " ",
                                  "{"s,
                                  "{\""s,
                                  "{'\""s,
                                  "{a:"s,
                                  "-="s,
                                  "ab:"s,
                                  "--BEGIN "s,
                                  "--BEGIN PUBLIC KEY-"s,
                                  "--BEGIN PUBLIC KEY-A-x"s,
                                  "A"s,
                                  " ,"s,
                                  "\\"s,
                                  "%25"s,
                                  "command=\\\""s,
                                  "namespaces="s,
                                  "DS 1 "s,
                                  "DS 1,,,,,,,,"s,
                                  "untrusted comment:"s,
                                  "AAAAB3NzaC1yc2EA "s,
                                  "a."s,
                                  "1"s}) {
    for (const std::string& start : {""s, ssh + "\n", "%"s}) {
      std::string file = start;
      while (file.size() < 1 << 15) file += unit;
      EXPECT_TRUE(is_read_in_linear_time(file)) << start << unit;
    }
  }
}

TEST(KeyFile, EscapesAreNotTakenForDigits) {
  std::mt19937 random(5);
  for (int round = 0; round < 300; ++round) {
    const std::string raw = random_bytes(random, round % 3 == 0 ? 57 : 32),
                      signature = random_bytes(random, 64);
    for (const auto& [plus, slash, equals] : {std::array{R"(\u002B)", R"(\/)", "="},
                                              {R"(\\u002b)", R"(\\\/)", R"(\\u003d)"},
                                              {R"(\x2B)", R"(\x2F)", "="},
                                              {"%2B", "%2F", "%3D"},
                                              {"%252b", "%252f", "%253d"}}) {
      const auto escaped = [&](const std::string& bytes) {
        return R"({"value": ")" +
               replace(replace(replace(base64(bytes), "+", plus), "/", slash), "=", equals) + "\"}";
      };
      ASSERT_EQ(bytes_of(key_in(escaped(raw))), raw) << escaped(raw);
      ASSERT_EQ(bytes_of(signature_in(escaped(signature))), signature) << escaped(signature);
    }
  }
}

TEST(KeyFile, OnlyWholeWordsOfACaptionCount) {
  const std::string key = base64(ed25519.raw());
  for (const char* before : {"privacy: ", "seedbox-1:", "private-cache-1:", "me@priv.example.org ",
                             "secretary ", "h=sha1:sha256; p=", R"({"hash":"sha256","key":")", "x4480: "})
    EXPECT_EQ(bytes_of(key_in(before + key)), ed25519.raw()) << before;
  for (const char* before :
       {"priv:\n", "privateKey=", "SECRET_SIGNING_KEY=", "jwt.private.key=", "SEED_HEX=", "ed25519Seed "})
    expect_refusal(before + key, FileError::private_key);
}

TEST(KeyFile, DnsRecordsAreReadByTheirFields) {
  const std::string raw = ed25519.raw(),
                    digest = "example.com. IN DS 3613 15 2 " + std::string(64, 'a') + "\n";
  EXPECT_EQ(bytes_of(key_in(digest + "example.com. IN DNSKEY 257 3 15 (\n " + base64(raw) + " ) ; KSK")),
            raw);
  EXPECT_EQ(bytes_of(key_in("a. DNSKEY 257 3 16 " + wrap(base64(ed448.raw()), 56, " "))), ed448.raw());
  expect_refusal("a. DNSKEY 257 3 8 " + base64(raw), FileError::rsa);
  expect_refusal("a. DNSKEY 257 3 16 " + base64(raw), FileError::malformed_key);
  expect_refusal("a. SSHFP 4 2 " + hex(raw), FileError::no_key);
}

TEST(KeyFile, DamagedFilesGiveAKeyOrAReason) {
  std::mt19937 random(4);
  Named forms = ed448.text_forms(ed448.raw());
  forms.emplace_back("DER", ed448.file(".pub.der"));
  for (std::size_t i = 0; i < 5000; ++i) {
    std::string file = forms[i % forms.size()].second;
    const std::string& donor = forms[random() % forms.size()].second;
    const std::size_t position = random() % file.size(), length = random() % 8;
    file.replace(position, length,
                 i % 2 == 0 ? random_bytes(random, 1) : donor.substr(random() % donor.size(), 20));
    const auto key = key_in(file);
    ASSERT_EQ(key.size() == 32 || key.size() == 57, key.error() == FileError::none) << hex(file);
    const auto signature = signature_in(file);
    ASSERT_EQ(signature.size() == 64 || signature.size() == 114, signature.error() == FileError::none)
        << hex(file);
  }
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
