// What a program gains by each way in. bench/ways_in/run builds and runs this.
#include <dlfcn.h>
#include <sodium.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>

#include "race.hpp"

namespace halfscalar::bench {
namespace {

constexpr std::size_t turn = 16;

double microseconds_each(const Runner& run, std::size_t first) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t input = first; input < first + turn; ++input) {
    if (!run(input)) throw std::runtime_error("a result was wrong");
  }
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count() / turn;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace

void race(const std::string& name, const Runner& without, const Runner& with) {
  std::vector<double> before, after, ratios;
  for (std::size_t first = 0; first < race_inputs; first += turn) {
    const double theirs = microseconds_each(without, first), ours = microseconds_each(with, first);
    if (first >= warm_inputs)
      before.push_back(theirs), after.push_back(ours), ratios.push_back(theirs / ours);
  }
  std::printf("| %s | %.1f | %.1f | %.3f |\n", name.c_str(), median(before), median(after), median(ratios));
}

void* load(const std::string& library, const char* function) {
  void* const handle = dlopen(library.c_str(), RTLD_NOW);
  void* const address = handle != nullptr ? dlsym(handle, function) : nullptr;
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

std::vector<SodiumSigned> sign_with_sodium(bool has_one_key) {
  std::vector<SodiumSigned> all(race_inputs);
  for (std::size_t i = 0; i < all.size(); ++i) {
    unsigned char secret[crypto_sign_SECRETKEYBYTES];
    all[i].message = numbered(i);
    crypto_sign_seed_keypair(all[i].key, secret, numbered(has_one_key ? race_inputs : i).data());
    crypto_sign_detached(all[i].signature, nullptr, all[i].message.data(), all[i].message.size(), secret);
  }
  return all;
}

}  // namespace halfscalar::bench

int main(int count, char** arguments) {
  namespace bench = halfscalar::bench;
  if (count != 4 || sodium_init() < 0) {
    std::fputs("Usage: ways_in_bench OPENSSL_CNF LIBRARY_FOLDER RUST_CALLER\n", stderr);
    return 2;
  }
  const std::string libraries = arguments[2];
  std::puts("| Work | Without, µs | With, µs | Ratio |\n|---|--:|--:|--:|");
  bench::race_provider(arguments[1], libraries + "/ossl-modules");
  bench::race_override(libraries + "/libhalfscalar_override.so");
  bench::race_rust(arguments[3]);
}
