// The back ends of one lane, whose vector is a word.
#pragma once

#include <halfscalar/core/targets.hpp>
#include <halfscalar/lanes/lanes.hpp>

namespace HALFSCALAR_DETAIL {

namespace portable {
using Vector = u64;
template <class Word>
Word hash_lanes_of(Word);
}  // namespace portable

namespace mulx {
using portable::hash_lanes_of, portable::Vector;
}
namespace umulh {
using portable::hash_lanes_of, portable::Vector;
}

}  // namespace HALFSCALAR_DETAIL
