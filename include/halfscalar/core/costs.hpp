// What things cost on a back end: the figures by which the kernels choose among equivalent methods.
//
// None changes a verdict, the shape of a table or the size of a workspace. A threshold is where the times of
// two methods cross, on distinct Ed25519 inputs.
#pragma once

#include <halfscalar/core/config.hpp>

namespace HALFSCALAR_DETAIL {

/// What verify_batch weighs, in thousandths of an entry of verify_each under a raw key. Each is the time
/// of one kernel by itself, on 2,000 entries from 200 signers, divided by that of the entry.
struct BatchCosts {
  static constexpr size_t raw_entry = 1000;
  /// An entry of verify_each under a prepared key of each size, and building the larger table.
  size_t prepared_entry, compact_entry, table;
  /// The parts of an entry that a batch need not repeat: parsing and hashing it, and decoding one point.
  size_t reading, decoding;
  /// A sum of n terms of 128 bits takes sum + n * term / max(5, bit length of n - 2). Fitted to nine sizes
  /// from 12 to 2,400 terms.
  size_t sum, term;
  /// The torsion test's 128 sums: adding up their buckets, and what each entry adds to filling those.
  static constexpr size_t torsion_buckets = 25000;
  size_t torsion_entry;

  /// In entries: the smallest cofactored batch that beats verify_each, found by timing both. A Weierstrass
  /// curve's buckets pay for inversions, so it has a figure of its own, from BIP-340.
  size_t fewest_to_combine, fewest_on_weierstrass;
  /// The same under cofactorless rules, on a curve with a quick subgroup test.
  size_t fewest_cofactorless;
  /// In terms of 64 bits: what one more sum of them costs a task, from the number of its buckets.
  size_t column_gap;
};

/// Up to this many terms, a multi-scalar sum is faster on one point held by coordinates than in lanes.
inline constexpr size_t most_by_coordinates = 8;

struct Costs {
  /// Up to this many entries are faster one by one, on points held by coordinates, than in a vector.
  size_t most_one_by_one;

  BatchCosts batch;

  /// Up to this many terms, Straus's method beats Pippenger's.
  size_t most_for_straus;
  /// From this many terms on, it pays Pippenger's method to list them by bucket.
  size_t fewest_to_list;
  /// Clearing and summing one bucket, in hundredths of adding a term to it.
  static constexpr size_t bucket = 225;
};

inline constexpr Costs one_lane_costs = {.most_one_by_one = 1,
                                         .batch = {.prepared_entry = 385,
                                                   .compact_entry = 610,
                                                   .table = 7000,
                                                   .reading = 22,
                                                   .decoding = 97,
                                                   .sum = 1200,
                                                   .term = 770,
                                                   .torsion_entry = 98,
                                                   .fewest_to_combine = 4,
                                                   .fewest_on_weierstrass = 6,
                                                   .fewest_cofactorless = 8,
                                                   .column_gap = 48},
                                         .most_for_straus = 190,
                                         .fewest_to_list = 1536};

inline constexpr Costs four_lane_costs = {.most_one_by_one = 2,
                                          .batch = {.prepared_entry = 345,
                                                    .compact_entry = 525,
                                                    .table = 6200,
                                                    .reading = 22,
                                                    .decoding = 83,
                                                    .sum = 4000,
                                                    .term = 770,
                                                    .torsion_entry = 94,
                                                    .fewest_to_combine = 12,
                                                    .fewest_on_weierstrass = 24,
                                                    .fewest_cofactorless = 24,
                                                    .column_gap = 96},
                                          .most_for_straus = 24,
                                          .fewest_to_list = 256};

inline constexpr Costs eight_lane_costs = {.most_one_by_one = 2,
                                           .batch = {.prepared_entry = 400,
                                                     .compact_entry = 580,
                                                     .table = 8900,
                                                     .reading = 35,
                                                     .decoding = 77,
                                                     .sum = 6000,
                                                     .term = 820,
                                                     .torsion_entry = 110,
                                                     .fewest_to_combine = 20,
                                                     .fewest_on_weierstrass = 32,
                                                     .fewest_cofactorless = 40,
                                                     .column_gap = 128},
                                           .most_for_straus = 40,
                                           .fewest_to_list = 1536};

inline constexpr Costs fused_eight_lane_costs = [] {
  Costs costs = eight_lane_costs;
  costs.most_one_by_one = 3;
  return costs;
}();

}  // namespace HALFSCALAR_DETAIL
