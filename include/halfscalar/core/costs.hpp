// What things cost on a back end: the figures by which the kernels choose among equivalent methods.
//
// None changes a verdict, the shape of a table or the size of a workspace. All were measured on Ed25519 with
// g++ 12, by timing both methods on distinct inputs around the size where they cross.
#pragma once

#include <halfscalar/core/config.hpp>

namespace HALFSCALAR_DETAIL {

/// What verify_batch weighs, in thousandths of an entry of verify_each under a raw key. Each kernel was timed
/// by itself on Ice Lake, on 2,000 entries from 200 signers, and divided by that entry's time.
struct BatchCosts {
  static constexpr size_t raw_entry = 1000;
  /// An entry of verify_each under a prepared key of each size, and building the larger table.
  size_t prepared_entry, compact_entry, table;
  /// The parts of an entry that a batch need not repeat: parsing and hashing it, and decoding one point.
  size_t reading, decoding;
  /// A sum of n terms of 128 bits takes sum + n * term / max(5, bit length of n - 2). Fitted to nine sizes
  /// from 12 to 2,400 terms.
  size_t sum, term;
  /// Multiplying the torsion test's 128 sums by the order, and what each entry adds to making them.
  size_t torsion_test, torsion_entry;

  /// In entries: the smallest cofactored batch that beats verify_each, found by timing both. A Weierstrass
  /// curve's buckets pay for inversions, so it has a figure of its own, from BIP-340.
  size_t fewest_to_combine, fewest_on_weierstrass;
  /// In terms of 64 bits: what one more sum of them costs a task, from the number of its buckets.
  size_t column_gap;
};

struct Costs {
  /// Up to this many entries are faster one by one, on points held by coordinates, than in a vector.
  size_t most_one_by_one;

  BatchCosts batch;

  /// Up to this many terms, Straus's method beats Pippenger's.
  size_t most_for_straus;
  /// From this many terms on, it pays Pippenger's method to list them by bucket.
  size_t fewest_to_list;
  /// Clearing and summing one bucket, in hundredths of adding a term to it.
  size_t bucket;
};

/// Measured with mulx, on Zen 5, and `fewest_on_weierstrass` on Zen 3.
inline constexpr Costs one_lane_costs = {.most_one_by_one = 1,
                                         .batch = {.prepared_entry = 495,
                                                   .compact_entry = 785,
                                                   .table = 6100,
                                                   .reading = 22,
                                                   .decoding = 97,
                                                   .sum = 1200,
                                                   .term = 770,
                                                   .torsion_test = 125000,
                                                   .torsion_entry = 98,
                                                   .fewest_to_combine = 4,
                                                   .fewest_on_weierstrass = 6,
                                                   .column_gap = 48},
                                         .most_for_straus = 190,
                                         .fewest_to_list = 1536,
                                         .bucket = 225};

/// Measured with AVX2, on Ice Lake, and the thresholds on Zen 3. `bucket` is that of eight lanes.
inline constexpr Costs four_lane_costs = {.most_one_by_one = 2,
                                          .batch = {.prepared_entry = 540,
                                                    .compact_entry = 800,
                                                    .table = 5500,
                                                    .reading = 22,
                                                    .decoding = 83,
                                                    .sum = 4000,
                                                    .term = 770,
                                                    .torsion_test = 120000,
                                                    .torsion_entry = 94,
                                                    .fewest_to_combine = 12,
                                                    .fewest_on_weierstrass = 24,
                                                    .column_gap = 96},
                                          .most_for_straus = 24,
                                          .fewest_to_list = 256,
                                          .bucket = 225};

/// Measured with AVX-512 IFMA, on Zen 5, but for `fewest_on_weierstrass`, which is Ed25519's figure.
inline constexpr Costs eight_lane_costs = {.most_one_by_one = 2,
                                           .batch = {.prepared_entry = 610,
                                                     .compact_entry = 830,
                                                     .table = 8900,
                                                     .reading = 35,
                                                     .decoding = 77,
                                                     .sum = 6000,
                                                     .term = 820,
                                                     .torsion_test = 109000,
                                                     .torsion_entry = 110,
                                                     .fewest_to_combine = 32,
                                                     .fewest_on_weierstrass = 32,
                                                     .column_gap = 128},
                                           .most_for_straus = 40,
                                           .fewest_to_list = 1536,
                                           .bucket = 225};

/// Two thresholds were measured with AVX-512 and FMA, on Skylake. The other figures are those of IFMA.
inline constexpr Costs fused_eight_lane_costs = [] {
  Costs costs = eight_lane_costs;
  costs.most_one_by_one = 3;
  costs.batch.fewest_to_combine = 24;
  return costs;
}();

}  // namespace HALFSCALAR_DETAIL
