// OpenSSL as a signer and judge of ECDSA.
#pragma once

#include <optional>

#include "trust/subject.hpp"

namespace halfscalar::trust {

class OpenSslCurve {
 public:
  /// By its short name, such as prime256v1.
  explicit OpenSslCurve(const char* name);

  /// A signature of the digest in DER, under the key that `signer` numbers. The key is compressed if that is
  /// odd.
  Sample sign(unsigned signer, const Buffer& digest) const;

  /// After its check of the key.
  bool accepts(const Sample& in_der) const;

  /// r and s, each as long as the order.
  Buffer fixed_form(const Buffer& der) const;

 private:
  int nid_;
};

Buffer digest_of(const char* hash, const Buffer& message);

/// r and s without zeros in front, if OpenSSL reads the bytes as a signature and writes the same ones back,
/// as ECDSA_verify requires.
std::optional<std::pair<Buffer, Buffer>> openssl_der_integers(const Buffer& der);

}  // namespace halfscalar::trust
