// What the bulk calls work on: where their entries come from, and where their verdicts go.
#pragma once

#include <span>

#include <halfscalar/msm/comb.hpp>
#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

/// Where a bulk call puts its verdicts: in an array of Verdict, through a front end's function, or nowhere.
class Output {
 public:
  using Store = void (*)(void* data, size_t index, Verdict verdict) noexcept;

  /// For a call that wants no culprits.
  HALFSCALAR_TAGGED Output() noexcept : data_(nullptr), size_(0), store_(nullptr), is_wanted_(false) {}
  HALFSCALAR_TAGGED explicit Output(std::span<Verdict> out) noexcept
      : Output(out.data(), out.size(), nullptr) {}
  HALFSCALAR_TAGGED Output(void* data, size_t size, Store store) noexcept
      : data_(data), size_(size), store_(store), is_wanted_(true) {}

  HALFSCALAR_TAGGED bool is_wanted() const noexcept { return is_wanted_; }
  HALFSCALAR_TAGGED bool fits(size_t entries) const noexcept { return !is_wanted_ || size_ == entries; }

  HALFSCALAR_TAGGED void set(size_t index, Verdict verdict) const noexcept {
    if (store_ != nullptr) return store_(data_, index, verdict);
    if (is_wanted_) static_cast<Verdict*>(data_)[index] = verdict;
  }

  /// Gives every place this verdict, and returns it.
  HALFSCALAR_TAGGED Verdict refuse(Verdict refusal) const noexcept {
    for (size_t i = 0; i < size_; ++i) set(i, refusal);
    return refusal;
  }

 private:
  void* data_;
  size_t size_;
  Store store_;
  bool is_wanted_;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

enum class PointState : u8 { compressed, decoded, off_curve };

template <class E>
struct Entry {
  Claim<E> claim;
  /// A point's row is read only if its state is `decoded`.
  const AffineRow<typename E::Curve>*key_row, *r_row;
  PointState key_state, r_state;
  /// If the key has a table, key_row begins it.
  TableKind table_kind;

  HALFSCALAR_INLINE bool has_table() const noexcept { return table_kind != TableKind::none; }
};

/// Fills in all but the claim, which has been read. `table` is null for a raw key.
template <class E>
HALFSCALAR_INLINE void begin_entry(Entry<E>& entry, const AffineRow<typename E::Curve>* table,
                                   TableKind kind) noexcept {
  entry.table_kind = table != nullptr && entry.claim.status ? kind : TableKind::none;
  entry.key_row = entry.has_table() ? table : nullptr, entry.r_row = nullptr;
  entry.key_state = entry.has_table() ? PointState::decoded : PointState::compressed;
  entry.r_state = PointState::compressed;
}

/// How many entries verify_each reads at once, whatever the target: whole vectors of any width. Those that
/// share an inversion come as many as fit 8 KiB of stack.
template <class E>
inline constexpr size_t entries_per_read =
    reads_share_work<E> ? max_of<size_t>(1, (size_t{8} << 10) / sizeof(Entry<E>) / 8) * 8 : 8;

/// Hides the scheme, so that schemes with one encoding share their bulk code.
template <class E>
struct EntrySource {
  /// Parses and hashes the items [first, first + count).
  void (*read)(const EntrySource& source, size_t first, size_t count, Entry<E>* out) noexcept;
  const void* items;
  Policy policy;
  Bytes context, entropy;

  /// For kernels. Reading runs the caller's hash, which must not see the target's scope.
  template <class Scope>
  void read_outside(Scope& scope, size_t first, size_t count, Entry<E>* out) const noexcept {
    scope.leave();
    read(*this, first, count, out);
    scope.enter();
  }
};

/// Takes verdicts in any order, and keeps the one that the call returns: that of the first entry that
/// fails. With no output, a malformed entry goes before any mismatch, whose place need not be known.
class Tally {
 public:
  /// Only to be assigned to.
  Tally() noexcept = default;
  explicit Tally(const Output& out) noexcept : out_(&out) {}

  bool wants_culprits() const noexcept { return out_->is_wanted(); }
  Verdict first() const noexcept { return first_; }

  void record(size_t index, Verdict verdict) noexcept {
    out_->set(index, verdict);
    if (verdict) return;
    keep(!wants_culprits() && verdict.reason() == Reason::mismatch ? after_all_entries : index, verdict);
  }

  void merge(const Tally& other) noexcept { keep(other.place_, other.first_); }

 private:
  /// The two places that are no entry's index.
  static constexpr size_t no_failure = ~size_t{0}, after_all_entries = no_failure - 1;

  void keep(size_t place, Verdict verdict) noexcept {
    if (place < place_) place_ = place, first_ = verdict;
  }

  const Output* out_ = nullptr;
  size_t place_ = no_failure;
  Verdict first_{Reason::valid};
};

}  // namespace HALFSCALAR_DETAIL
