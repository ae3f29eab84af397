// Read first, it makes clang-cl take the library's branches for MSVC. The standard headers still see clang.
#pragma once

#include <intrin.h>

#include <array>
#include <atomic>
#include <cassert>
#include <compare>
#include <concepts>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>

#undef __clang__

#include <halfscalar/core/word.hpp>

static_assert(HALFSCALAR_MSVC_64 == 1);
