// Registers a halver or a verifier with Google Benchmark, beside the library's. docs/benchmarks.md is its
// manual. No other header includes this one, and only a program that does must link to benchmark::benchmark.
#pragma once

#include <halfscalar/bench/halvers.hpp>
#include <halfscalar/bench/verifiers.hpp>
