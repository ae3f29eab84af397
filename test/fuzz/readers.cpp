// The readers of key and signature files give a value or a cause, and a value reads back as itself.
#include <halfscalar/api/key_file.hpp>

#include "fuzz/properties.hpp"
#include "keyfile/spellings.hpp"
#include "keyfile/work.hpp"

namespace halfscalar::trust {
namespace {

/// In hex, and empty for a signature. A bare key may not read back: it can look like DER that is cut short.
std::string der_header(std::size_t size) {
  return size == 32 ? "302a300506032b6570032100" : size == 57 ? "3043300506032b6571033a00" : "";
}

template <class Value>
bool check_reader(Value (*read)(Bytes) noexcept, Bytes input) {
  const Value value = read(input);
  require(static_cast<bool>(value) == (value.error() == FileError::none), "there is a value or else a cause");
  require(value ? Value::fits(value.size()) : value.size() == 0, "the size is that of a curve");
  if (!value) return false;
  const std::string hex = der_header(value.size()) + spellings::hex(spellings::bytes_of(value));
  require(read(hex) == value, "the value reads back from hex");
  return true;
}

/// A fuzzer's inputs are too short to show quadratic work, so one in sixteen is also repeated.
void check_work(Bytes input) {
  std::string file = spellings::bytes_of(input);
  while (input.size() % 16 == 5 && file.size() < 1 << 14) file += file;
  require(spellings::is_read_in_linear_time(file), "the work is in proportion to the size");
}

bool check(Bytes input) {
  check_work(input);
  const bool is_key = check_reader(read_public_key, input);
  return check_reader(read_signature, input) || is_key;
}

/// A real file or a JWK, perhaps in another spelling, with up to two bytes changed and perhaps cut short.
Buffer generate(Random& random) {
  constexpr const char* files[] = {"openssl-ed25519.pub.pem", "openssl-ed25519.pub.der",
                                   "openssl-ed448.pub.pem",   "openssl-ed448.sig",
                                   "openssl-ed25519.sig",     "ssh-ed25519.pub"};
  const std::string file = spellings::fixture(files[random() % std::size(files)]);
  const std::string jwk =
      R"({"kty":"OKP","crv":"Ed25519","x":")" + spellings::base64url(file.substr(0, 32)) + "\"}";
  const std::string spellings[] = {
      file, file, jwk, spellings::hex(file), spellings::base64(file), spellings::utf16(file, true)};
  const std::string& text = spellings[random() % std::size(spellings)];
  Buffer input(text.begin(), text.end());
  for (auto changes = random() % 3; changes > 0; --changes) {
    const std::size_t where = random() % input.size();
    input[where] = static_cast<std::uint8_t>(random());
  }
  if (random() % 4 == 0) input.resize(random() % input.size());
  return input;
}

}  // namespace

constinit const Property readers{"readers", check, generate};

}  // namespace halfscalar::trust
