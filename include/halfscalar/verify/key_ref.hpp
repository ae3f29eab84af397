// A scheme's prepared key, the view that stands for it or for a raw key, and the item of the bulk calls.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/msm/comb.hpp>
#include <halfscalar/scheme/claim.hpp>

namespace halfscalar::detail {

/// It is a pointer so that only files which prepare keys compile their code.
template <class Curve>
using PreparedCheck = Verdict (*)(const Claim<Curve>&, const AffineRow<Curve>*, KeySize, bool cofactored,
                                  Target) noexcept;

/// What a verification needs to know of a key. With no table, it counts as raw.
template <class Curve>
struct KeyParts {
  Bytes bytes;
  /// What a prepared key knows without decoding: key_moved, key_encoding or valid.
  Verdict status;
  KeySize size;
  const AffineRow<Curve>* table;
  PreparedCheck<Curve> check;
};

struct KeyAccess;

/// A key and a table of its multiples. It is immutable, so threads may share it.
template <class S>
class PreparedKey {
  using Curve = typename S::Curve;

 public:
  HALFSCALAR_TAGGED PreparedKey(PreparedKey&& other) noexcept
      : state_(other.state_), memory_(static_cast<Allocation&&>(other.memory_)) {
    other.mark_moved();
  }

  HALFSCALAR_TAGGED PreparedKey& operator=(PreparedKey&& other) noexcept {
    if (this == &other) return *this;
    state_ = other.state_;
    memory_ = static_cast<Allocation&&>(other.memory_);
    other.mark_moved();
    return *this;
  }

  PreparedKey(const PreparedKey&) = delete;
  PreparedKey& operator=(const PreparedKey&) = delete;
  HALFSCALAR_TAGGED ~PreparedKey() = default;

  /// Valid, or the refusal that every signature gets under this key and these rules.
  HALFSCALAR_TAGGED Verdict status(Rules rules = Rules::standard) const noexcept {
    Policy policy{};
    if (!find_policy<S>(policy, rules)) return Verdict{Reason::unsupported_rules};
    Compressed<Curve> point{};
    return first_failure(Verdict{state_.status}, read_key<S>(point, bytes(), policy));
  }

 private:
  friend KeyAccess;

  HALFSCALAR_TAGGED PreparedKey() noexcept : state_{} {}

  /// A key of the wrong size keeps only that size, which is all that anything reads of it.
  HALFSCALAR_TAGGED Bytes bytes() const noexcept { return {state_.key, state_.key_size}; }

  HALFSCALAR_TAGGED void mark_moved() noexcept { state_.status = Reason::key_moved, state_.table = nullptr; }

  struct {
    u8 key[S::key_size];
    size_t key_size;
    Reason status;
    KeySize size;
    const AffineRow<Curve>* table;
    PreparedCheck<Curve> check;
  } state_;
  Allocation memory_;
};

/// Borrows a raw key or a prepared one.
template <class S>
class KeyRef {
 public:
  HALFSCALAR_TAGGED constexpr KeyRef() noexcept : prepared_(nullptr) {}
  HALFSCALAR_TAGGED constexpr KeyRef(const void* data, size_t size) noexcept
      : raw_(data, size), prepared_(nullptr) {}

  template <class Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, KeyRef> && std::convertible_to<Source, Bytes>)
  HALFSCALAR_TAGGED constexpr KeyRef(Source&& raw) noexcept
      : raw_(static_cast<Source&&>(raw)), prepared_(nullptr) {}

  HALFSCALAR_TAGGED constexpr KeyRef(const PreparedKey<S>& prepared) noexcept : prepared_(&prepared) {}
  KeyRef(const PreparedKey<S>&& temporary) = delete;

 private:
  friend KeyAccess;

  Bytes raw_;
  const PreparedKey<S>* prepared_;
};

template <class S>
struct Item {
  KeyRef<S> key;
  Bytes message;
  Bytes signature;
};

/// The library's way into the types above.
struct KeyAccess {
  template <class S>
  HALFSCALAR_TAGGED static KeyParts<typename S::Curve> parts(const KeyRef<S>& key) noexcept {
    if (key.prepared_ == nullptr)
      return {key.raw_, Verdict{Reason::valid}, KeySize::fastest, nullptr, nullptr};
    const auto& state = key.prepared_->state_;
    return {key.prepared_->bytes(), Verdict{state.status}, state.size, state.table, state.check};
  }

  /// `build` is a target's build_key_table.
  template <class S, class Build>
  HALFSCALAR_TAGGED static PreparedKey<S> prepare(Bytes key, KeySize size, Build build,
                                                  PreparedCheck<typename S::Curve> check) noexcept {
    using Curve = typename S::Curve;
    PreparedKey<S> prepared;
    auto& state = prepared.state_;
    state.key_size = key.size();
    state.size = size == KeySize::compact ? size : KeySize::fastest;
    state.check = check;
    state.status = Reason::key_encoding;
    if (key.size() == S::key_size) std::memcpy(state.key, key.data(), S::key_size);

    Compressed<Curve> point{};
    if (!read_key<S>(point, key, {.noncanonical_key = true, .small_order_key = true})) return prepared;
    const Comb comb = key_comb<Curve>(state.size);
    const size_t bytes = Arena::cost<AffineRow<Curve>>(rows_of(comb));
    prepared.memory_ = Allocation(bytes);
    void* const memory = prepared.memory_.data();
    auto* const table =
        memory == nullptr ? nullptr : Arena(memory, bytes).take<AffineRow<Curve>>(rows_of(comb));
    if (build(table, comb, point)) {
      state.status = Reason::valid, state.table = table;
    } else {
      prepared.memory_ = Allocation();
    }
    return prepared;
  }
};

}  // namespace halfscalar::detail
