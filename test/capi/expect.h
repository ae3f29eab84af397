// The one check of the tests in C.
#pragma once

#include <stdio.h>

static int failures = 0;

static void expect(int actual, int expected, int line) {
  if (actual == expected) return;
  fprintf(stderr, "line %d: got %d, expected %d\n", line, actual, expected);
  ++failures;
}
#define EXPECT(actual, expected) expect(actual, expected, __LINE__)
