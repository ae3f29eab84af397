// The search for the culprits of a combination that failed.
//
// Let C(range) be the combination of a range's equations. Then C(rest) = C(range) - C(part), so one new sum,
// over a part of at most half the range, tests both the part and the rest. A lone culprit among n entries
// thus costs sums over n / 2 + n / 4 + ... < n entries. The search ends in short ranges, which are verified
// one by one.
//
// With many culprits such sums are wasted, so the search has a budget. Each sum is paid from it, and each
// range that passes refunds part of what its entries would have cost one by one. Whatever the input, the
// search and the entries that it leaves thus cost at most the first budget more than a verdict each.
#pragma once

#include <halfscalar/verify/team.hpp>

namespace HALFSCALAR_DETAIL {

/// `Tests` has a type `Sum`, and:
///
/// | Member | Meaning |
/// |---|---|
/// | combination(range), difference(a, b) | Sums |
/// | vanishes(sum) | Whether the sum shows that its entries are valid |
/// | price_of_sum(range), price_apart(range) | The cost of a combination, and of a verdict each |
/// | set_aside(range) | Leaves these entries to be verified one by one |
template <class Tests>
class CulpritSearch {
  using Sum = typename Tests::Sum;

 public:
  CulpritSearch(Tests& tests, size_t budget) noexcept : tests_(tests), budget_(budget) {}

  /// Sets aside every culprit in the range. Requires: `sum` is its combination, which does not vanish.
  // NOLINTNEXTLINE(misc-no-recursion): each level has at most half the entries.
  void run(Range range, Sum sum) noexcept {
    for (Range part = next_part(range); part.size() > 0; part = next_part(range)) {
      const Range rest{part.end, range.end};
      budget_ -= tests_.price_of_sum(part);
      const Sum part_sum = tests_.combination(part);
      sum = tests_.difference(sum, part_sum);
      range = rest;
      if (tests_.vanishes(part_sum)) {
        refund(part);
      } else if (tests_.vanishes(sum)) {
        refund(rest);
        range = part, sum = part_sum;
      } else {
        run(part, part_sum);
      }
    }
    tests_.set_aside(range);
  }

 private:
  /// The range's first half, quarter, eighth, ..., or nothing. A part qualifies if price <= refund. This
  /// takes the longest with price <= budget / 3, which leaves enough to search it, or else the longest with
  /// price <= budget.
  Range next_part(Range range) const noexcept {
    Range affordable{range.first, range.first};
    for (size_t size = range.size() / 2; size > 0; size /= 2) {
      const Range part{range.first, range.first + size};
      const size_t price = tests_.price_of_sum(part);
      if (price > refund_for(part)) break;
      if (price <= budget_ / 3) return part;
      if (price <= budget_ && affordable.size() == 0) affordable = part;
    }
    return affordable;
  }

  /// 3/4 of what the range would cost one by one. The other quarter is the search's gain.
  size_t refund_for(Range range) const noexcept { return tests_.price_apart(range) / 4 * 3; }
  void refund(Range range) noexcept { budget_ += refund_for(range); }

  Tests& tests_;
  size_t budget_;
};

}  // namespace HALFSCALAR_DETAIL
