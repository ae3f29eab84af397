// The primes under test.
#pragma once

#include <span>

#include "field/probe.hpp"

namespace halfscalar::test {

struct TestedField {
  const char* name;
  bool montgomery;
  /// For each Pass. Call one only on a CPU that has its target.
  void (*describe[7])(FieldProbe&);
};

std::span<const TestedField> tested_fields();

}  // namespace halfscalar::test
