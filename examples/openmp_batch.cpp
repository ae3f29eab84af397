// Shares a batch among OpenMP's threads. Any other parallel-for is handed over in the same way.
//
// Compile with -fopenmp. libsodium plays the signers.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <omp.h>
#include <sodium.h>

#include <ed25519/ed25519.hpp>

namespace {

struct Record {
  unsigned char key[crypto_sign_PUBLICKEYBYTES], message[48], signature[crypto_sign_BYTES];
};

std::vector<Record> signed_records(std::size_t count) {
  std::vector<Record> records(count);
  for (Record& record : records) {
    unsigned char secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_keypair(record.key, secret);
    randombytes_buf(record.message, sizeof record.message);
    crypto_sign_detached(record.signature, nullptr, record.message, sizeof record.message, secret);
  }
  return records;
}

}  // namespace

int main() {
  using halfscalar::Ed25519;
  if (sodium_init() < 0) return EXIT_FAILURE;
  std::vector<Record> records = signed_records(1000);
  std::vector<Ed25519::Item> items;
  items.reserve(records.size());
  for (const Record& record : records) items.push_back({record.key, record.message, record.signature});

  // The executor borrows this, so it must outlive the calls.
  const auto parallel_for = [](std::size_t count, halfscalar::Task task) {
#pragma omp parallel for
    for (std::size_t i = 0; i < count; ++i) task(i);
  };
  const auto threads = static_cast<std::size_t>(omp_get_max_threads());
  const halfscalar::Options options{.executor = {parallel_for, threads}};

  const halfscalar::Verdict whole = Ed25519::verify_batch(items, options);
  std::printf("%zu signatures on %zu threads: %s\n", items.size(), threads,
              whole ? "all valid" : whole.message());
  if (!whole) return EXIT_FAILURE;

  constexpr std::size_t altered = 700;
  records[altered].message[0] ^= 1;
  std::vector<halfscalar::Verdict> verdicts(items.size());
  if (Ed25519::verify_batch(items, verdicts, options)) return EXIT_FAILURE;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (!verdicts[i]) std::printf("After a change to message %zu: %s\n", i, verdicts[i].message());
    if (static_cast<bool>(verdicts[i]) == (i == altered)) return EXIT_FAILURE;
  }
}
