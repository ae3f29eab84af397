// Keys in each form, and short ways to read them.
#pragma once

#include <random>

#include <halfscalar/api/key_file.hpp>

#include "spellings.hpp"

namespace spellings {

// A copy of the exact size lets the sanitizer see a read past the end.
inline halfscalar::ListedKey key_in(const std::string& file, const halfscalar::KeyFileOptions& options = {}) {
  return halfscalar::read_public_key(std::vector<char>(file.begin(), file.end()), options);
}

inline halfscalar::DetachedSignature signature_in(const std::string& file,
                                                  halfscalar::KeyKind kind = halfscalar::KeyKind::none) {
  return halfscalar::read_signature(std::vector<char>(file.begin(), file.end()), kind);
}

inline std::string random_bytes(std::mt19937& random, std::size_t size) {
  std::string bytes(size, '\0');
  for (char& c : bytes) c = static_cast<char>(random());
  return bytes;
}

inline std::string pem(const std::string& label, const std::string& der) {
  return "-----BEGIN " + label + "-----\n" + wrap(base64(der), 64) + "\n-----END " + label + "-----";
}

inline std::string ssh_string(const std::string& bytes) {
  return std::string(3, '\0') + static_cast<char>(bytes.size()) + bytes;
}

inline std::string ssh_line(const std::string& key) {
  return "ssh-ed25519 " + base64(ssh_string("ssh-ed25519") + ssh_string(key));
}

inline std::string jwk(const std::string& curve, const std::string& raw, const std::string& more = "") {
  return R"({"kty":"OKP","crv":")" + curve + R"(","x":")" + base64url(raw) + '"' + more + "}";
}

struct Curve {
  std::string name, lower_name;
  halfscalar::KeyKind kind;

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

inline const Curve ed25519{"Ed25519", "ed25519", halfscalar::KeyKind::ed25519},
    ed448{"Ed448", "ed448", halfscalar::KeyKind::ed448};

}  // namespace spellings
