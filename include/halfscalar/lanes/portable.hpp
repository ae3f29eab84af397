// The portable target has one lane: its vector is a word.
#pragma once

#include <halfscalar/lanes/lanes.hpp>

namespace HALFSCALAR_DETAIL::portable {

using Vector = u64;

template <class Word>
Word hash_lanes_of(Word);

/// Where a target finds its one-lane code.
namespace scalar = portable;

}  // namespace HALFSCALAR_DETAIL::portable
