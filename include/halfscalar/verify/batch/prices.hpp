// What the ways to verify one chunk would cost, in the unit of BatchCosts. No verdict depends on these.
#pragma once

#include <halfscalar/core/costs.hpp>
#include <halfscalar/verify/batch/signers.hpp>

namespace HALFSCALAR_DETAIL {

/// Whether a table pays for itself on this many entries of one raw key.
constexpr bool pays_for_table(const BatchCosts& costs, size_t entries) noexcept {
  return entries * (BatchCosts::raw_entry - costs.prepared_entry) > costs.table;
}

constexpr size_t fewest_for_table(const BatchCosts& costs) noexcept {
  return costs.table / (BatchCosts::raw_entry - costs.prepared_entry) + 1;
}

template <class E>
class Prices {
 public:
  Prices(const BatchCosts& costs, const Chunk<E>& chunk, const Team& team, bool cofactored) noexcept
      : costs_(costs), chunk_(chunk), team_(team), cofactored_(cofactored) {}

  /// Call this first, once the chunk is ordered by signer.
  HALFSCALAR_NOINLINE void survey() noexcept {
    for (Range run{0, 0}; run.end < chunk_.size;) {
      run = run_of_key(chunk_, run.end, chunk_.size);
      // A key's first entry stands for the others.
      const Entry<E>& entry = chunk_.visit(run.first);
      const size_t n = run.size();
      if (entry.has_table()) {
        apart_ += n * (entry.table_kind == TableKind::compact ? costs_.compact_entry : costs_.prepared_entry);
        decoded_ += n * costs_.decoding;
      } else if (pays_for_table(costs_, n)) {
        apart_ += costs_.table + n * costs_.prepared_entry;
        decoded_ += n * costs_.decoding, keys_decoded_ += costs_.decoding;
      } else {
        apart_ += n * BatchCosts::raw_entry;
        decoded_ += 2 * n * costs_.decoding, keys_decoded_ += costs_.decoding;
      }
    }
  }

  /// Whether reading, decoding, the first sum and any torsion test together cost less than a verdict each.
  bool is_worth_combining() const noexcept {
    const size_t to_decode = chunk_.size * (costs_.reading + costs_.decoding) + keys_decoded_;
    const size_t torsion = cofactored_ ? 0 : by_bit_sums() ? torsion_test(0) : chunk_.size * subgroup_test();
    return to_decode + first_sum() + torsion < apart_;
  }

  /// The cost of a verdict each for so many entries, once they have been read and decoded.
  size_t apart(size_t entries) const noexcept {
    return (apart_ - decoded_ - chunk_.size * costs_.reading) / chunk_.size * entries;
  }

  /// The cost of a range's combination: its time, times all the threads, since idle ones could be verifying.
  size_t sum(Range range) const noexcept {
    const size_t tasks = team_.tasks_for(range.size());
    return team_.size() * (costs_.sum + terms(range.size() + 2 * keys_in(range)) / tasks);
  }

  /// The cost of computing the 128 sums over so many entries, and of testing them.
  size_t torsion_test(size_t entries) const noexcept {
    return coefficient_bits * subgroup_test() + BatchCosts::torsion_buckets + entries * costs_.torsion_entry;
  }

  /// The starting budget of the search for culprits.
  ///
  /// Let E be the cost of verify_each on this chunk. A failed batch should cost at most 1.25 E, and has
  /// already paid for its first sum. That leaves E / 4 - first_sum. We cap this at one more sum of the whole
  /// chunk, and always grant E / 20, which buys a few short sums.
  size_t search_budget() const noexcept {
    const size_t left = apart_ / 4 - min_of(apart_ / 4, first_sum());
    return max_of(apart_ / 20, min_of(left, sum(chunk_.all())));
  }

 private:
  bool by_bit_sums() const noexcept { return !cofactored_ && Chunk<E>::has_bit_sums(chunk_.size); }

  /// The quick test is two exponentiations, and decoding is one. Multiplying by the order is about an entry.
  size_t subgroup_test() const noexcept {
    return has_quick_subgroup_test<typename E::Curve> ? 2 * costs_.decoding : BatchCosts::raw_entry;
  }

  size_t keys_in(Range range) const noexcept {
    return chunk_.signer[range.end - 1] - chunk_.signer[range.first] + size_t{1};
  }

  /// The cost of so many terms of 128 bits; a key is two. A window has about log2(count) - 2 bits.
  size_t terms(size_t count) const noexcept {
    return count * costs_.term / static_cast<size_t>(max_of(5, word_length(count) - 2));
  }

  size_t first_sum() const noexcept {
    const size_t key_terms = 2 * keys_in(chunk_.all());
    return costs_.sum + (by_bit_sums() ? terms(key_terms) + chunk_.size * costs_.torsion_entry
                                       : terms(chunk_.size + key_terms));
  }

  const BatchCosts& costs_;
  const Chunk<E>& chunk_;
  const Team& team_;
  bool cofactored_;
  /// The costs of verify_each on the chunk, of the decoding within that, and of decoding each raw key once.
  size_t apart_ = 0, decoded_ = 0, keys_decoded_ = 0;
};

}  // namespace HALFSCALAR_DETAIL
