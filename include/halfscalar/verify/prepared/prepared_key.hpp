// PreparedKey: a key's bytes and a table of its multiples. api/prepare.hpp makes one.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/msm/comb.hpp>
#include <halfscalar/scheme/reader.hpp>

namespace halfscalar::detail {

/// What preparing has found out about a key. With no rows, the key counts as raw.
template <class E>
struct KeyTable {
  /// The refusal that the key gets under all rules, or valid.
  Verdict status;
  KeySize size;
  const AffineRow<typename E::Curve>* rows;
  /// Verifies a claim with the rows. It is a pointer so that only files which prepare keys compile it.
  Verdict (*check)(const Claim<E>&, const KeyTable&, bool cofactored, Target) noexcept;
};

/// It is immutable, so threads may share it.
template <class S>
class PreparedKey {
  using E = EncodingOf<S>;

 public:
  /// Acts as the empty key.
  HALFSCALAR_TAGGED PreparedKey() noexcept : state_(without_key(Reason::key_size)) {}

  /// `memory` holds the table's rows.
  HALFSCALAR_TAGGED explicit PreparedKey(Bytes key, const KeyTable<E>& table, Allocation&& memory) noexcept
      : state_{table, {}, key.size() <= S::key_size ? key.size() : 0},
        memory_(static_cast<Allocation&&>(memory)) {
    copy_bytes(state_.key, key.data(), state_.key_size);
  }

  HALFSCALAR_TAGGED PreparedKey(PreparedKey&& other) noexcept
      : state_(other.state_), memory_(static_cast<Allocation&&>(other.memory_)) {
    other.state_ = without_key(Reason::key_moved);
  }

  HALFSCALAR_TAGGED PreparedKey& operator=(PreparedKey&& other) noexcept {
    if (this == &other) return *this;
    state_ = other.state_;
    memory_ = static_cast<Allocation&&>(other.memory_);
    other.state_ = without_key(Reason::key_moved);
    return *this;
  }

  PreparedKey(const PreparedKey&) = delete;
  PreparedKey& operator=(const PreparedKey&) = delete;
  HALFSCALAR_TAGGED ~PreparedKey() = default;

  /// Valid, or the refusal that every signature gets under this key and these rules.
  HALFSCALAR_TAGGED Verdict status(Rules rules = Rules::standard) const noexcept {
    Policy policy{};
    if (!find_policy<S>(policy, rules)) return Verdict{Reason::unsupported_rules};
    typename E::Compressed point{};
    return first_failure(state_.table.status, Reader<S>::read_key(point, bytes(), policy));
  }

  /// The bytes that were prepared, which this object holds. They are empty after a move, and if there were
  /// more than any key has.
  HALFSCALAR_TAGGED Bytes bytes() const noexcept { return {state_.key, state_.key_size}; }

 private:
  template <class>
  friend class KeyRef;

  struct State {
    KeyTable<E> table;
    u8 key[S::key_size];
    size_t key_size;
  };

  HALFSCALAR_TAGGED static State without_key(Reason reason) noexcept {
    return {{Verdict{reason}, KeySize::fastest, nullptr, nullptr}, {}, 0};
  }

  State state_;
  Allocation memory_;
};

}  // namespace halfscalar::detail
