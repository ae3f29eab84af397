// The primes under test.
#pragma once

#include <span>

#include "field/probe.hpp"
#include "support/passes.hpp"

namespace halfscalar::test {

struct TestedField {
  const char* name;
  bool montgomery;
  /// For each Pass. Call one only on a CPU that has its target.
  void (*describe[pass_count])(FieldProbe&);
};

std::span<const TestedField> tested_fields();

}  // namespace halfscalar::test
