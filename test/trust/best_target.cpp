// Prints what Target::automatic means on this CPU, for the matrix to run as many CPUs.
#include <cstdio>

#include <halfscalar/core/cpu.hpp>

int main() { return std::puts(halfscalar::target_name(halfscalar::best_target())) < 0 ? 1 : 0; }
