// How a benchmark is registered. Its name is "table/row/column", which is where tools/report puts it.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <halfscalar/core/cpu.hpp>

namespace halfscalar::bench {

struct Work {
  /// So many distinct ones that no branch predictor can learn them.
  std::size_t inputs;
  /// Processes the inputs [first, first + count), and says whether every result was right.
  std::function<bool(std::size_t first, std::size_t count)> run;
};

/// Measures nanoseconds per input, at `size` inputs a call. Each call is made `repeats` times before the
/// next inputs are taken. `prepare` runs once, untimed, and only if the benchmark is selected.
void add_timing(const std::string& name, std::size_t size, std::function<Work()> prepare, int repeats = 1);

/// Figures that are counted and not timed. Each is reported as "name/key".
using Counts = std::map<std::string, double>;
void add_counts(const std::string& name, std::function<Counts()> count);

/// Facts that are saved with the results.
void note(const std::string& key, const std::string& value);
void note_skipped(const std::string& what);

/// Those that this CPU supports, the fastest first.
std::vector<Target> targets();
/// Of those, the ones with vectors and the fastest without.
std::vector<Target> main_targets();
bool has_vectors(Target target);
std::string name_of(Target target);

/// The fastest target that has one lane.
inline Target scalar_target() {
  return is_supported(Target::mulx)    ? Target::mulx
         : is_supported(Target::umulh) ? Target::umulh
                                       : Target::portable;
}

template <class T>
void keep(T& value) {
  __asm__ volatile("" : : "r"(&value) : "memory");
}

void add_block();
void add_cache();
void add_hashes();
void add_karati();
void add_library();
void add_paper();
void add_plans();
void add_profile();
void add_race();
void add_routes();
void add_toolkit();
void add_two_cores();

}  // namespace halfscalar::bench
