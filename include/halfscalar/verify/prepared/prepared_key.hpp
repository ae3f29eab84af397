// PreparedKey: a key's bytes and a table of its multiples. api/prepare.hpp makes one.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/core/atomic.hpp>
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

/// The value of a prepared key. A copy keeps the rows alive from `retain` to `release`. Here and in the other
/// types of keys and items, K is a KeysOf<Scheme>.
template <class K>
struct KeyState {
  KeyTable<EncodingOf<K>> table;
  /// The number of owners, which begins the allocation that holds the rows. Null if there is none.
  size_t* owners;
  u8 key[K::key_size];
  size_t key_size;

  HALFSCALAR_TAGGED static KeyState refused(Reason reason) noexcept {
    return {{Verdict{reason}, KeySize::fastest, nullptr, nullptr}, nullptr, {}, 0};
  }
  HALFSCALAR_TAGGED void retain() const noexcept {
    if (owners != nullptr) add_atomically(*owners, 1);
  }
  HALFSCALAR_TAGGED void release() const noexcept {
    if (owners != nullptr && add_atomically(*owners, -1) == 0) ::operator delete(owners);
  }
};

/// It is immutable, so threads may share it.
template <class K>
class PreparedKey {
 public:
  /// Acts as the empty key.
  HALFSCALAR_TAGGED PreparedKey() noexcept : state_(KeyState<K>::refused(Reason::key_size)) {}
  /// Takes over one owner's share of the rows.
  HALFSCALAR_TAGGED explicit PreparedKey(const KeyState<K>& state) noexcept : state_(state) {}

  HALFSCALAR_TAGGED PreparedKey(PreparedKey&& other) noexcept : state_(other.state_) {
    other.state_ = KeyState<K>::refused(Reason::key_moved);
  }

  HALFSCALAR_TAGGED PreparedKey& operator=(PreparedKey&& other) noexcept {
    if (this == &other) return *this;
    state_.release();
    state_ = other.state_;
    other.state_ = KeyState<K>::refused(Reason::key_moved);
    return *this;
  }

  PreparedKey(const PreparedKey&) = delete;
  PreparedKey& operator=(const PreparedKey&) = delete;
  HALFSCALAR_TAGGED ~PreparedKey() { state_.release(); }

  /// Valid, or the refusal that every signature gets under this key and these rules.
  HALFSCALAR_TAGGED Verdict status(Rules rules = Rules::standard) const noexcept {
    return status(Options{.rules = rules});
  }
  HALFSCALAR_TAGGED Verdict status(const Options& options) const noexcept {
    Policy policy{};
    if (!find_policy<K>(policy, options)) return Verdict{Reason::unsupported_rules};
    typename EncodingOf<K>::Compressed point{};
    return first_failure(state_.table.status, Reader<K>::read_key(point, bytes(), policy));
  }

  /// The bytes that were prepared, which this object holds. They are empty after a move, and if there were
  /// more than any key has.
  HALFSCALAR_TAGGED Bytes bytes() const noexcept { return {state_.key, state_.key_size}; }

 private:
  template <class>
  friend class KeyRef;

  KeyState<K> state_;
};

}  // namespace halfscalar::detail
