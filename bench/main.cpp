// Runs the selected benchmarks in rounds, and keeps the best time of each: noise only ever adds time, and
// taking turns spreads a slow spell over all the rivals.
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include <benchmark/benchmark.h>

#include "harness.hpp"

namespace halfscalar::bench {
namespace {

// The labels of runs that give no time.
constexpr const char *counted = "counted", *resting = "resting";

/// Short turns find the quiet moments of a shared machine. A benchmark whose turn is long rests after it.
constexpr std::chrono::milliseconds long_turn{60};
constexpr int rounds_of_rest = 3;

std::vector<std::pair<std::string, std::string>> notes;

[[noreturn]] void fail(const std::string& name) {
  std::cerr << name << " gave a wrong result\n";
  std::_Exit(1);
}

/// Google Benchmark 1.8 renamed the flag.
template <class Run>
bool has_failed(const Run& run) {
  if constexpr (requires { run.error_occurred; }) {
    return run.error_occurred;
  } else {
    return static_cast<bool>(run.skipped);
  }
}

class BestOfRounds : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration || run.report_label == resting) continue;
      const std::string& arguments = run.run_name.args;
      const std::string name = run.run_name.function_name + (arguments.empty() ? "" : "/" + arguments);
      if (isatty(STDERR_FILENO) != 0) std::cerr << name << "\033[K\r";
      if (run.report_label == counted) {
        for (const auto& [key, counter] : run.counters) record(name + "/" + key, counter.value, "count");
      } else if (has_failed(run)) {
        fail(name);
      } else if (const auto rate = run.counters.find("items_per_second"); rate != run.counters.end()) {
        record(name, 1e9 / rate->second.value, "ns");
      } else {
        record(name, 1e9 * run.real_accumulated_time / static_cast<double>(run.iterations), "ns");
      }
    }
  }

  void print(std::ostream& out) const {
    for (const auto& [key, value] : notes) out << key << ": " << value << '\n';
    out << std::fixed << std::setprecision(1);
    for (const Figure& figure : figures_) {
      out << std::left << std::setw(80) << figure.name << std::right << std::setw(14) << figure.value << ' '
          << figure.unit << '\n';
    }
  }

  /// Lines of unit, name and value, between tabs.
  void save(std::ostream& out) const {
    for (const auto& [key, value] : notes) out << "note\t" << key << '\t' << value << '\n';
    for (const Figure& figure : figures_)
      out << figure.unit << '\t' << figure.name << '\t' << figure.value << '\n';
  }

 private:
  struct Figure {
    std::string name;
    double value;
    const char* unit;
  };

  void record(const std::string& name, double value, const char* unit) {
    const auto known = std::ranges::find(figures_, name, &Figure::name);
    if (known == figures_.end()) {
      figures_.push_back({name, value, unit});
    } else {
      known->value = std::min(known->value, value);
    }
  }

  std::vector<Figure> figures_;
};

void note_build() {
  note("Compiler", HALFSCALAR_BENCH_COMPILER);
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (!is_supported(info.id)) note_skipped("the target " + name_of(info.id) + ", which this CPU lacks");
  }
}

/// The value of the last argument that starts with `prefix`.
std::string option(const std::vector<char*>& arguments, std::string_view prefix, std::string value = {}) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) value = argument.substr(prefix.size());
  }
  return value;
}

/// The same as a number. It is 0 if the value is not a whole number.
int number(const std::vector<char*>& arguments, std::string_view prefix, int otherwise) {
  const std::string text = option(arguments, prefix, std::to_string(otherwise));
  const char* const end = text.data() + text.size();
  int value = 0;
  return std::from_chars(text.data(), end, value).ptr == end ? value : 0;
}

int run(std::vector<char*> arguments) {
  // A number of rounds has no time limit, unless one is given too.
  constexpr int no_limit = 1'000'000;
  const int most_rounds = number(arguments, "--rounds=", no_limit);
  const std::chrono::seconds most_time{
      number(arguments, "--seconds=", most_rounds == no_limit ? 20 : no_limit)};
  const std::string path = option(arguments, "--save=");
  if (most_rounds < 1 || most_time.count() < 1) {
    std::cerr << "--rounds and --seconds must be whole numbers of at least 1\n";
    return 2;
  }
  std::erase_if(arguments, [](std::string_view argument) {
    return argument.starts_with("--rounds=") || argument.starts_with("--seconds=") ||
           argument.starts_with("--save=");
  });
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

  note_build();
  add_library();
  add_block();
  add_plans();
  add_routes();
  add_profile();
  add_paper();
  add_race();
  add_toolkit();
  add_cache();
  add_hashes();
  add_karati();
  add_two_cores();

  BestOfRounds best;
  const auto deadline = std::chrono::steady_clock::now() + most_time;
  int rounds = 0;
  for (; rounds < most_rounds && std::chrono::steady_clock::now() < deadline; ++rounds) {
    if (benchmark::RunSpecifiedBenchmarks(&best) == 0) return 2;
  }
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\033[K";
  note("Rounds", std::to_string(rounds));
  if (path.empty()) {
    best.print(std::cout);
    return 0;
  }
  std::ofstream file(path);
  best.save(file);
  if (!file.flush()) std::cerr << "Could not write " << path << '\n';
  return file ? 0 : 1;
}

}  // namespace

void add_timing(const std::string& name, std::size_t size, std::function<Work()> prepare, int repeats) {
  struct Progress {
    std::optional<Work> work;
    std::size_t first = 0;
    int rest = 0;
  };
  const auto measure = [=, prepare = std::move(prepare),
                        progress = std::make_shared<Progress>()](benchmark::State& state) {
    if (progress->rest > 0) {
      --progress->rest;
      state.SetLabel(resting);
      return state.SkipWithError(resting);
    }
    if (!progress->work) progress->work = prepare();
    const Work& work = *progress->work;
    std::size_t first = progress->first;
    bool right = size <= work.inputs;
    const auto start = std::chrono::steady_clock::now();
    while (right && state.KeepRunning()) {
      if (first + size > work.inputs) first = 0;
      for (int i = 0; i < repeats; ++i) right = work.run(first, size) && right;
      first += size;
    }
    if (!right) fail(name);
    progress->first = first;
    if (state.iterations() == 1 && std::chrono::steady_clock::now() - start > long_turn)
      progress->rest = rounds_of_rest;
    state.SetItemsProcessed(state.iterations() * repeats * static_cast<std::int64_t>(size));
  };
  benchmark::RegisterBenchmark(name.c_str(), measure)->UseRealTime();
}

void add_counts(const std::string& name, std::function<Counts()> count) {
  const auto report = [count = std::move(count),
                       counts = std::make_shared<Counts>()](benchmark::State& state) {
    while (state.KeepRunning()) {
      if (counts->empty()) *counts = count();
    }
    for (const auto& [key, value] : *counts) state.counters[key] = value;
    state.SetLabel(counted);
  };
  benchmark::RegisterBenchmark(name.c_str(), report)->Iterations(1);
}

void note(const std::string& key, const std::string& value) { notes.emplace_back(key, value); }
void note_skipped(const std::string& what) { note("Skipped", what); }

std::vector<Target> targets() {
  std::vector<Target> all;
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (is_supported(info.id)) all.insert(all.begin(), info.id);
  }
  return all;
}

std::vector<Target> main_targets() {
  std::vector<Target> chosen = targets();
  std::erase_if(chosen, [](Target target) { return !has_vectors(target) && target != scalar_target(); });
  return chosen;
}

bool has_vectors(Target target) {
  return std::ranges::find(detail::Targets::infos, target, &detail::TargetInfo::id)->lanes > 1;
}

std::string name_of(Target target) { return target_name(target); }

}  // namespace halfscalar::bench

int main(int argc, char** argv) { return halfscalar::bench::run({argv, argv + argc}); }
