# A project of its own, which needs halfscalar to be installed: see docs/benchmarks.md.
cmake_minimum_required(VERSION 3.21)
project(compare LANGUAGES CXX)
find_package(halfscalar 0.2 CONFIG REQUIRED)
find_package(benchmark REQUIRED)
add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE halfscalar::compiled benchmark::benchmark_main)
