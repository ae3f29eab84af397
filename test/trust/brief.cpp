// Some edge rows of Ed25519, P-256 and secp256k1, through each call on each target, in each floating-point
// environment. It is quick to build, and of the libraries it needs only C's and operator new.
// It prints the best target.
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <ecdsa/p256.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>

#include "verify/floating_point.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

void require(bool holds, const char* what, const char* where) {
  if (holds) return;
  std::printf("WRONG: %s, %s\n", what, where);
  std::exit(1);
}

struct Field {
  std::uint8_t data[1024];
  size_t size;

  /// "-" is the empty string.
  void read(const char* hex) {
    size = std::strlen(hex) / 2;
    require(size <= sizeof data, "a field is too long", hex);
    for (size_t i = 0; i < size; ++i) {
      const char digits[3] = {hex[2 * i], hex[2 * i + 1], '\0'};
      data[i] = static_cast<std::uint8_t>(std::strtoul(digits, nullptr, 16));
    }
  }
  Bytes bytes() const { return {data, size}; }
};

struct Row {
  Field key, message, signature;
  bool accepted;
};

/// Which lines of a table to take, and the numbers of its columns.
struct Source {
  const char *file, *having;
  size_t every, key, message, signature, verdict;
};

constexpr size_t most_rows = 40;

size_t read_rows(Row (&rows)[most_rows], const Source& source) {
  static char line[1 << 14];
  std::FILE* const file = std::fopen(source.file, "r");
  require(file != nullptr && std::fgets(line, sizeof line, file) != nullptr, "no such table", source.file);
  size_t count = 0;
  for (size_t seen = 0; count < most_rows && std::fgets(line, sizeof line, file) != nullptr;) {
    if (std::strstr(line, source.having) == nullptr || seen++ % source.every != 0) continue;
    Row& row = rows[count++];
    size_t column = 0;
    for (const char* cell = std::strtok(line, "\t"); cell != nullptr;
         cell = std::strtok(nullptr, "\t"), ++column) {
      if (column == source.key) row.key.read(cell);
      if (column == source.message) row.message.read(cell);
      if (column == source.signature) row.signature.read(cell);
      if (column == source.verdict) row.accepted = cell[0] == '1';
    }
  }
  std::fclose(file);
  return count;
}

template <class V>
void check_row(const Row& row, bool prepares, Target target) {
  const Bytes key = row.key.bytes(), message = row.message.bytes(), signature = row.signature.bytes();
  const Verdict verdict = V::verify(key, message, signature, {.target = target});
  require(static_cast<bool>(verdict) == row.accepted, "verify", target_name(target));
  if (!prepares) return;
  const auto prepared = V::prepare(key, KeySize::compact, target);
  require(V::verify(prepared, message, signature, {.target = target}) == verdict, "a prepared key",
          target_name(target));
}

template <class V>
void check_bulk(const Row* rows, size_t count, Target target) {
  typename V::Item items[most_rows], valid[most_rows];
  size_t valid_count = 0;
  for (size_t i = 0; i < count; ++i) {
    items[i] = {rows[i].key.bytes(), rows[i].message.bytes(), rows[i].signature.bytes()};
    if (rows[i].accepted) valid[valid_count++] = items[i];
  }
  require(0 < valid_count && valid_count < count, "the rows should differ in their verdicts",
          target_name(target));
  Verdict out[most_rows];
  require(!V::verify_each({items, count}, {out, count}, {.target = target}), "verify_each",
          target_name(target));
  for (size_t i = 0; i < count; ++i)
    require(static_cast<bool>(out[i]) == rows[i].accepted, "an entry of verify_each", target_name(target));
  for (size_t i = valid_count; i < most_rows; ++i) valid[i] = valid[i - valid_count];
  require(static_cast<bool>(V::verify_batch(valid, {.target = target})), "verify_batch", target_name(target));
}

/// Takes the environments in turn, on a processor for which the library has any.
template <class Calls>
void in_next_environment(const Calls& calls) {
#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
  static size_t turn = 0;
  const test::Environment callers(
      test::environments[turn++ % (sizeof test::environments / sizeof(std::uint32_t))]);
  calls();
  require(callers.is_unchanged(), "the floating-point environment has changed", "after a call");
#else
  calls();
#endif
}

template <class V>
void check_table(const Source& source) {
  static Row rows[most_rows];
  const size_t count = read_rows(rows, source);
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (!is_supported(info.id)) continue;
    for (size_t i = 0; i < count; ++i)
      in_next_environment([&] { check_row<V>(rows[i], i % 8 == 0, info.id); });
    in_next_environment([&] { check_bulk<V>(rows, count, info.id); });
  }
  check_row<V>(rows[0], true, Target::automatic);
}

void check_tables() {
  const char* const ed25519 = HALFSCALAR_TEST_DATA "/edge/ed25519.tsv";
  const char* const ecdsa = HALFSCALAR_TEST_DATA "/edge/ecdsa.tsv";
  check_table<Ed25519>({ed25519, "", 41, 1, 3, 2, 11});
  check_table<Verifier<Ecdsa<NistP256, Prehashed>>>({ecdsa, "\tp256\tfixed\t", 3, 3, 4, 5, 6});
  check_table<Verifier<Ecdsa<Secp256k1, Prehashed>>>({ecdsa, "\tsecp256k1\tfixed\t", 3, 3, 4, 5, 6});
}

}  // namespace
}  // namespace halfscalar::trust

int main() {
  halfscalar::trust::check_tables();
  std::printf("%s\n", halfscalar::target_name(halfscalar::best_target()));
}
