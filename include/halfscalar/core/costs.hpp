// What things cost on a back end: the figures by which the kernels choose among equivalent methods.
//
// None changes a verdict, the shape of a table or the size of a workspace. All were measured on Ed25519 with
// g++ 12, by timing both methods on distinct inputs around the size where they cross.
#pragma once

#include <halfscalar/core/config.hpp>

namespace HALFSCALAR_DETAIL {

struct Costs {
  /// Up to this many entries are faster one by one, on points held by coordinates, than in a vector.
  size_t most_one_by_one;

  /// The smallest cofactored batch that beats verify_each.
  size_t fewest_to_combine;
  /// What a cofactored combination costs apart from its entries, in hundredths of an entry of verify_each.
  size_t combination;

  /// Up to this many terms, Straus's method beats Pippenger's.
  size_t most_for_straus;
  /// From this many terms on, it pays Pippenger's method to list them by bucket.
  size_t fewest_to_list;
  /// Clearing and summing one bucket, in hundredths of adding a term to it.
  size_t bucket;
};

/// Measured with mulx, on Zen 5.
inline constexpr Costs one_lane_costs = {.most_one_by_one = 1,
                                         .fewest_to_combine = 4,
                                         .combination = 130,
                                         .most_for_straus = 190,
                                         .fewest_to_list = 1536,
                                         .bucket = 225};

/// Measured with AVX2, on Ice Lake.
inline constexpr Costs four_lane_costs = {.most_one_by_one = 2,
                                          .fewest_to_combine = 16,
                                          .combination = 500,
                                          .most_for_straus = 80,
                                          .fewest_to_list = 1536,
                                          .bucket = 225};

/// Measured with AVX-512 IFMA, on Zen 5.
inline constexpr Costs eight_lane_costs = {.most_one_by_one = 2,
                                           .fewest_to_combine = 32,
                                           .combination = 1100,
                                           .most_for_straus = 40,
                                           .fewest_to_list = 1536,
                                           .bucket = 225};

}  // namespace HALFSCALAR_DETAIL
