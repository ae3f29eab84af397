#pragma once

#include <halfscalar/core/targets.hpp>

namespace HALFSCALAR_DETAIL {

inline constexpr Route routes[] = {
    {0x1701, CurveKind::sparse_weierstrass, Call::verify, 1, Target::mulx},
};

}  // namespace HALFSCALAR_DETAIL
