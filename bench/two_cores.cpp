// The latency of one signature on two cores and on one, in microseconds:
// two-cores/SCHEME/TARGET/{one, two} {median, p99}. The two are timed in alternate runs of 64 signatures.
#include <sched.h>

#include <algorithm>
#include <stdexcept>

#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/two_cores.hpp>

#include "corpus.hpp"

namespace halfscalar::bench {
namespace {

/// Moves this thread among the CPUs that it was allowed, and allows them all again at the end.
class Pinning {
 public:
  Pinning() {
    if (sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
    for (std::size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &allowed_)) cpus_.push_back(cpu);
    }
  }
  ~Pinning() { sched_setaffinity(0, sizeof allowed_, &allowed_); }
  Pinning(const Pinning&) = delete;
  Pinning& operator=(const Pinning&) = delete;

  [[nodiscard]] std::size_t cpus() const { return cpus_.size(); }

  void move_to(std::size_t which) const {
    cpu_set_t one{};
    CPU_SET(cpus_.at(which), &one);
    sched_setaffinity(0, sizeof one, &one);
  }

 private:
  cpu_set_t allowed_{};
  std::vector<std::size_t> cpus_;
};

template <class V>
Counts latencies(std::string_view scheme, Target target) {
  constexpr std::size_t run = 64;
  const auto& entries = corpus(inputs_for(scheme)).entries;
  TwoCoreVerifier<V> two;
  const Pinning pinning;
  pinning.move_to(1);  // The helper inherits this.
  if (!two.start(std::chrono::seconds(1))) throw std::runtime_error("No thread could be started");
  pinning.move_to(0);
  std::vector<double> times[2];
  for (std::size_t call = 0; call < 2 * entries.size(); ++call) {
    const std::size_t helped = call / run % 2;
    const auto& [key, message, signature, context] =
        entries[(call / (2 * run) * run + call % run + helped * entries.size() / 2) % entries.size()];
    const auto start = std::chrono::steady_clock::now();
    const Verdict verdict = helped != 0 ? two.verify(key, message, signature, {.target = target})
                                        : V::verify(key, message, signature, {.target = target});
    times[helped].push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    if (!verdict) throw std::runtime_error("An honest signature was refused");
  }
  for (auto& list : times) std::ranges::sort(list);
  const std::size_t median = entries.size() / 2, p99 = entries.size() * 99 / 100;
  return {{"one, median", times[0][median]},
          {"two, median", times[1][median]},
          {"one, p99", times[0][p99]},
          {"two, p99", times[1][p99]}};
}

}  // namespace

void add_two_cores() {
  if (Pinning().cpus() < 2) return note_skipped("Two cores: only one is allowed");
  for (const Target target : targets()) {
    add_counts("two-cores/ed25519/" + name_of(target),
               [target] { return latencies<Ed25519>("ed25519", target); });
    add_counts("two-cores/ed448/" + name_of(target), [target] { return latencies<Ed448>("ed448", target); });
  }
}

}  // namespace halfscalar::bench
