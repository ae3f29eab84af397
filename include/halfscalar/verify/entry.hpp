// What the bulk calls work on: where their entries come from, and where their verdicts go.
#pragma once

#include <halfscalar/msm/comb.hpp>
#include <halfscalar/scheme/claim.hpp>

namespace HALFSCALAR_DETAIL {

template <class Curve>
struct Entry {
  Claim<Curve> claim;
  /// The points, where they have been decoded. If `prepared`, key_row begins the table of that size.
  const AffineRow<Curve>*key_row, *r_row;
  bool prepared;
  KeySize size;
};

/// Hides the scheme, so that schemes on one curve share their bulk code.
template <class Curve>
struct EntrySource {
  /// Parses and hashes the items [first, first + count).
  void (*read)(const EntrySource& source, size_t first, size_t count, Entry<Curve>* out) noexcept;
  const void* items;
  Policy policy;
  Bytes context, entropy;

  /// For kernels. Reading runs the caller's code, which must not see the target's scope.
  template <class Scope>
  void read_outside(Scope& scope, size_t first, size_t count, Entry<Curve>* out) const noexcept {
    scope.leave();
    read(*this, first, count, out);
    scope.enter();
  }
};

/// Takes verdicts in any order, and keeps the one that the call returns: that of the first entry that
/// fails. With no output, a malformed entry goes before any mismatch, whose place need not be known.
class Tally {
 public:
  Tally() noexcept : Tally(nullptr) {}
  explicit Tally(Verdict* out) noexcept : out_(out), rank_(~size_t{0}), first_(Reason::valid) {}

  bool wants_culprits() const noexcept { return out_ != nullptr; }
  Verdict first() const noexcept { return first_; }

  void record(size_t index, Verdict verdict) noexcept {
    if (out_ != nullptr) out_[index] = verdict;
    if (!verdict) keep(out_ == nullptr && verdict.reason() == Reason::mismatch ? ~size_t{1} : index, verdict);
  }

  void merge(const Tally& other) noexcept { keep(other.rank_, other.first_); }

 private:
  void keep(size_t rank, Verdict verdict) noexcept {
    if (rank < rank_) rank_ = rank, first_ = verdict;
  }

  Verdict* out_;
  size_t rank_;
  Verdict first_;
};

}  // namespace HALFSCALAR_DETAIL
