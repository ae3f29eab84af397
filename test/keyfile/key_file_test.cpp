// read_public_key. test/command tries them on more files from real programs.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "samples.hpp"
#include "work.hpp"

namespace spellings {
namespace {

using halfscalar::FileError;
using halfscalar::KeyKind;
using namespace std::string_literals;  // NOLINT(google-build-using-namespace)

void expect_refusal(const std::string& file, FileError error) {
  const auto key = key_in(file);
  EXPECT_EQ(key.error(), error) << key.message() << "\n" << file.substr(0, 400);
  EXPECT_FALSE(key);
  EXPECT_EQ(key.kind(), KeyKind::none);
  EXPECT_TRUE(halfscalar::Bytes(key).empty());
}

TEST(KeyFile, ReadsWhatOpensslAndOpensshWrote) {
  for (const Curve& curve : {ed25519, ed448}) {
    for (const char* ending : {".pub.der", ".pub.pem"}) {
      const auto key = key_in(curve.file(ending));
      EXPECT_EQ(key.kind(), curve.kind);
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
          // Beside a set, a JWK that is not in it does not count.
          if (form.starts_with("JWK") && other_form.starts_with("JWK") &&
              (form == "JWK set") != (other_form == "JWK set"))
            continue;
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
  expect_refusal(replace(jwk("P-224", raw, R"(,"y":")" + base64url(raw) + '"'), "OKP", "EC"),
                 FileError::ecdsa);
  expect_refusal(hex("\x02" + raw), FileError::ecdsa);
  expect_refusal("\x04" + raw + raw, FileError::ecdsa);
  expect_refusal(R"({"kty":"RSA","e":"AQAB"})", FileError::rsa);
  expect_refusal(jwk("Bls12381G1", raw), FileError::other_algorithm);
  expect_refusal(base64(ssh_string("sk-ssh-ed25519@openssh.com") + ssh_string(raw) + ssh_string("ssh:")),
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
                                  "a " + ssh + "\n",
                                  "@revoked " + ssh + "\n",
                                  "ssh-a "s,
                                  "\"ssh-a AAAA"s,
                                  "(DNSKEY 1 3 15 "s,
                                  "257 3 15 "s,
                                  "1 "s,
                                  "\r "s,
                                  "{keys:["s,
                                  "{a:{kty:1},"s,
                                  "\" \" "s,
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

TEST(KeyFile, TheNameOfALaterSettingIsNotPadding) {
  const std::string raw = ed25519.raw(), signature = ed25519.file(".sig");
  const std::string ssh = "ssh-ed25519 " + base64(ssh_string("ssh-ed25519") + ssh_string(raw));
  for (const char* value : {"=\"app\"", "='/srv'", "=\"\"", "=$HOME"}) {
    for (std::size_t length = 1; length < 9; ++length) {
      const std::string after = "\n" + std::string(length, 'N') + value + "\n";
      EXPECT_EQ(bytes_of(key_in("KEY=" + base64url(raw) + after)), raw) << after;
      EXPECT_EQ(bytes_of(key_in("KEY=" + base64(ed448.raw()) + after)), ed448.raw()) << after;
      EXPECT_EQ(bytes_of(key_in(ssh + after)), raw) << after;
      EXPECT_EQ(bytes_of(signature_in("SIG=" + base64url(signature) + after)), signature) << after;
    }
  }
}

TEST(KeyFile, ReadsEcdsaToo) {
  std::mt19937 random(7);
  const std::string x = random_bytes(random, 32), y = '\0' + random_bytes(random, 31), point = "\x04" + x + y;
  const std::string header =
      "\x30\x59\x30\x13\x06\x07\x2a\x86\x48\xce\x3d\x02\x01\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07\x03\x42\x00"s;
  const auto ec_jwk = [&](const std::string& type, const std::string& curve, const std::string& a,
                          const std::string& b) {
    return replace(jwk(curve, a, R"(,"y":")" + base64url(b) + '"'), "OKP", type);
  };
  for (const std::string& file :
       {header + point, pem("PUBLIC KEY", header + point), "a. DNSKEY 256 3 13 " + base64(x + y),
        "ecdsa-sha2-nistp256 " +
            base64(ssh_string("ecdsa-sha2-nistp256") + ssh_string("nistp256") + ssh_string(point)),
        ec_jwk("EC", "P-256", x, y), ec_jwk("EC", "P-256", '\0' + x, y.substr(1)),
        R"({"key":)" + ec_jwk("EC-HSM", "P-256", x, y) + "}"}) {
    const halfscalar::PublicKey& key = key_in(file);
    EXPECT_EQ(key.kind(), KeyKind::p256) << file;
    EXPECT_EQ(bytes_of(key), point) << file;
  }
  EXPECT_EQ(key_in(ec_jwk("EC-HSM", "P-256K", x, y)).kind(), KeyKind::secp256k1);
  EXPECT_EQ(key_in(hex(x), {.bare_kind = KeyKind::sr25519}).kind(), KeyKind::sr25519);
  expect_refusal(ec_jwk("EC", "P-256", "\x01" + x, y), FileError::malformed_key);
  expect_refusal(ec_jwk("EC", "P-256", x.substr(5), y), FileError::malformed_key);
  expect_refusal(ec_jwk("EC", "P-384", x, y), FileError::malformed_key);
}

TEST(KeyFile, TheSearchOverridesNoMark) {
  const std::string raw = ed25519.raw(), ssh = ssh_line(raw), key = jwk("Ed25519", raw);
  for (const std::string& text :
       {ssh, pem("PUBLIC KEY", ed25519.der(raw)), key, hex(raw), base64(raw), base64(ssh)}) {
    for (const char* mark : {"# ", "#", "; ", "// ", "KEY= # ", R"(# CORP\nick )", "# a%0A ", "\n# a\r"})
      expect_refusal(mark + replace(text, "\n", "\n# "), FileError::restricted_key);
  }
  for (const std::string& file :
       {R"({"v":"@revoked * )" + ssh + "\"}", R"({"v":")" + ssh + R"(\n@revoked * )" + ssh + "\"}",
        "command=\"" + ssh + "\"", "m namespaces=\"git " + ssh, "m namespaces=\"git\"" + ssh,
        "m \"" + ssh + "\"", "m " + ssh.substr(12), "m " + replace(ssh, " ", "="),
        "m cert-authority\n" + ssh.substr(12), "m " + replace(ssh, " ", "\n"), "!m " + ssh + "\\n",
        base64("@revoked * " + ssh), R"({"revoked":[)" + key + "]}", R"({"keys":[]} )" + key,
        "; a. DNSKEY 257 3 15 " + base64(raw), "a. TXT \"DNSKEY 257 3 15 " + base64(raw) + '"',
        R"({"data":"385 3 15 )" + base64(raw) + "\"}"})
    expect_refusal(file, FileError::restricted_key);
  EXPECT_EQ(key_in("# " + base64(raw), {.encoding = halfscalar::FileEncoding::base64}).error(),
            FileError::no_key);
  EXPECT_EQ(bytes_of(key_in("# " + hex(ed448.raw()) + "\n" + hex(raw))), raw);
}

TEST(KeyFile, ANamedFormIsTheOnlyOneAndIsNotSearchedFor) {
  using halfscalar::KeyForm;
  const std::string raw = ed25519.raw(), der = ed25519.der(raw), numbered = base64("Ed12345678" + raw);
  const std::pair<KeyForm, std::string> files[] = {
      {KeyForm::bare, raw},
      {KeyForm::bare, hex(raw) + "\n"},
      {KeyForm::bare, base64url(raw)},
      {KeyForm::der, der},
      {KeyForm::der, base64(der)},
      {KeyForm::der, ed25519.file(".pub.crlf.pem")},
      {KeyForm::openssh, ssh_line(raw) + " me\n"},
      {KeyForm::jwk, jwk("Ed25519", raw)},
      {KeyForm::jwk, R"({"keys":[)" + jwk("Ed25519", raw) + "]}\n"},
      {KeyForm::dns, "a. DNSKEY 257 3 15 " + base64(raw)},
      {KeyForm::minisign, "untrusted comment: minisign public key 1\n" + numbered + "\n"},
      {KeyForm::signify, "untrusted comment: signify public key\n" + numbered + "\n"}};
  for (const auto& [form, file] : files) {
    for (const KeyForm named : {KeyForm::bare, KeyForm::der, KeyForm::certificate, KeyForm::openssh,
                                KeyForm::jwk, KeyForm::dns, KeyForm::minisign, KeyForm::signify})
      EXPECT_EQ(bytes_of(key_in(file, {.form = named})), named == form ? raw : "") << file;
    for (const std::string& wrapped :
         {"KEY=" + replace(file, "\n", "\\n"), R"({"key":)" + file + "}", base64(file + "\n\n\n")}) {
      if (form == KeyForm::dns && wrapped[0] != 'Y') continue;  // That only changes the record's owner.
      EXPECT_FALSE(key_in(wrapped, {.form = form})) << wrapped;
    }
  }
  for (const std::string& file :
       {replace(jwk("Ed25519", raw), "\"", "'"), jwk("Ed25519", raw, ","), jwk("Ed25519", raw) + "x"})
    EXPECT_EQ(key_in(file, {.form = KeyForm::jwk}).error(), FileError::malformed_key) << file;
  EXPECT_TRUE(
      std::string(key_in(pem("PUBLIC KEY", der), {.form = KeyForm::jwk}).message()).ends_with("JSON."));
  EXPECT_FALSE(key_in(pem("PUBLIC KEY", der) + "\n" + pem("PUBLIC KEY", der), {.form = KeyForm::der}));
  EXPECT_EQ(key_in(fixture("../signatures/p256.cert.der"), {.form = KeyForm::certificate}).kind(),
            KeyKind::p256);
  EXPECT_EQ(key_in(numbered).error(), FileError::other_algorithm);
  EXPECT_EQ(key_in(numbered, {.form = KeyForm::minisign_or_signify}).id(), "3837363534333231");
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
    ASSERT_EQ(key.size() != 0, key.error() == FileError::none) << hex(file);
    const auto signature = signature_in(file);
    ASSERT_EQ(signature.size() != 0, signature.error() == FileError::none) << hex(file);
  }
}

}  // namespace
}  // namespace spellings
