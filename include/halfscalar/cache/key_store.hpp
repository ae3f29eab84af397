// KeyStore: the tables of a cache, and the choice of the keys that get them. docs/key-cache.md has the
// reasons.
//
// Only valid signatures earn points. A key gets a compact table for 32 points, and a large one for 64 more.
// When memory is short, a hand goes round the keys and charges rent, and a table whose points have run out is
// freed. One call at a time may build or free; any other that would like to goes on without.
#pragma once

#include <memory>
#include <random>

#include <halfscalar/cache/readers.hpp>
#include <halfscalar/cache/sightings.hpp>
#include <halfscalar/core/arena.hpp>
#include <halfscalar/core/options.hpp>
#include <halfscalar/core/word.hpp>
#include <halfscalar/hash/siphash.hpp>

namespace halfscalar {

struct CacheStats {
  /// Signatures under raw keys, by whether the key had a table.
  std::uint64_t hits, misses;
  /// Of the heap: the tables and their index.
  std::size_t bytes;
};

namespace detail {

/// What a valid signature earns. One in a bulk call may take only a quarter of the time, and so pays for
/// less.
inline constexpr u32 points_alone = 4, points_in_bulk = 1;

/// A Key is a prepared key, which `new` has made.
template <class Key>
class KeyStore {
 public:
  /// A Key takes at most `compact_bytes` or `large_bytes` of the heap. Without memory, a source of randomness
  /// or room for one table, the store stays empty.
  HALFSCALAR_TAGGED KeyStore(size_t limit, size_t compact_bytes, size_t large_bytes) noexcept
      : limit_(limit), sizes_{compact_bytes, large_bytes} {
    // A set is about half full when compact tables fill the memory.
    const size_t sets = min_of<size_t>(limit / compact_bytes / (ways / 2) + 1, 1 << 17);
    const size_t seats = max_of<size_t>(16, min_of<size_t>(limit >> 15, 1024));
    const size_t index_bytes = Arena::cost<Set>(sets) + Arena::cost<Seat>(seats);
    if (index_bytes + compact_bytes > limit || !draw_secret()) return;
    index_ = Allocation(index_bytes);
    if (index_.data() == nullptr) return;
    Arena arena(index_.data(), index_bytes);
    sets_ = made<Set>(arena, sets);
    readers_.use(made<Seat>(arena, seats));
    bytes_ = index_bytes, index_bytes_ = index_bytes;
  }

  HALFSCALAR_TAGGED ~KeyStore() {
    for (Set& set : sets_) {
      for (Slot& slot : set.slot) delete slot.table[compact].load(), delete slot.table[large].load();
    }
  }

  KeyStore(const KeyStore&) = delete;
  KeyStore& operator=(const KeyStore&) = delete;

  /// `kind` tells apart equal bytes that are keys of different schemes.
  HALFSCALAR_TAGGED u64 hash_of(Bytes key, u64 kind) const noexcept {
    return siphash(secret_[0], secret_[1] ^ kind, key);
  }

  /// While it lives, the tables that it has found stay.
  class Reader {
   public:
    HALFSCALAR_TAGGED explicit Reader(KeyStore& store) noexcept
        : store_(store), ticket_(store.readers_.ticket()), seat_(store.readers_.sit(ticket_)) {}
    HALFSCALAR_TAGGED ~Reader() {
      if (seat_ != nullptr) seat_->ticket.store(0, std::memory_order_release);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    /// The better table that is filed under this hash, or null. It may be another key's. Any thread may ask.
    HALFSCALAR_TAGGED const Key* find(u64 hash) const noexcept {
      Slot* const slot = seat_ != nullptr ? store_.slot_of(hash) : nullptr;
      if (slot == nullptr) return nullptr;
      u64 stamp = slot->stamp.load();
      while (stamp < ticket_ && !slot->stamp.compare_exchange_weak(stamp, ticket_)) continue;
      const Key* const best = slot->table[large].load();
      return best != nullptr ? best : slot->table[compact].load();
    }

    HALFSCALAR_TAGGED void count(bool is_hit) noexcept {
      if (seat_ == nullptr) return void(store_.unseated_.fetch_add(1, std::memory_order_relaxed));
      std::atomic<u64>& counter = is_hit ? seat_->hits : seat_->misses;
      counter.store(counter.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
    }

   private:
    KeyStore& store_;
    u64 ticket_;
    Seat* seat_;
  };

  /// Credits a valid signature. If that earns a table, make(KeySize) gives it as a unique_ptr, which may be
  /// null. The calling thread should hold no Reader, which would keep tables from being freed.
  template <class Make>
  HALFSCALAR_TAGGED void credit(u64 hash, u32 points, const Make& make) noexcept {
    if (sets_.empty()) return;
    Slot* const slot = slot_of(hash);
    if (slot == nullptr) {
      if (sightings_of(hash).add(tag_of(hash), points) < price[compact]) return;
    } else {
      earn(slot->points[compact], points);
      if (earn(slot->points[large], points) < price[large] || slot->table[large].load() != nullptr) return;
      if (index_bytes_ + sizes_[compact] + sizes_[large] > limit_) return;
    }
    if (!readers_.claim(writer_, readers_.ticket())) return;
    if (slot_of(hash) == slot) slot == nullptr ? admit(hash, make) : enlarge(*slot, make);
    writer_.store(0, std::memory_order_release);
  }

  HALFSCALAR_TAGGED CacheStats stats() const noexcept {
    CacheStats stats{0, unseated_.load(), bytes_.load()};
    for (const Seat& seat : readers_.seats())
      stats.hits += seat.hits.load(), stats.misses += seat.misses.load();
    return stats;
  }

 private:
  enum Size : u8 { compact, large };
  static constexpr size_t ways = 16;
  /// By Size. A large table has 18 times the bytes of a compact one, and adds 0.4 of its gain.
  static constexpr u32 price[2] = {32, 64}, rent[2] = {1, 45};
  /// A popular key stays at the most, so that its hits write nothing that threads share.
  static constexpr u32 first_points = 2, most_points = 4096;

  /// It is in use if it has a compact table. The large one's points pay rent even before there is one.
  struct Slot {
    std::atomic<Key*> table[2];
    std::atomic<u64> stamp;
    std::atomic<u32> points[2];
  };

  struct Set {
    /// Odd for a slot in use, and else 0.
    std::atomic<u32> tag[ways];
    Slot slot[ways];
    Sightings sightings[4];
  };

  template <class T>
  HALFSCALAR_TAGGED static std::span<T> made(Arena& arena, size_t count) noexcept {
    T* const first = arena.take<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  HALFSCALAR_TAGGED bool draw_secret() noexcept {
    const auto draw = [this] {
      std::random_device source;
      for (u64& word : secret_) word = u64{source()} << 32 | source();
    };
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      draw();
    } catch (...) {
      return false;
    }
#else
    draw();
#endif
    return true;
  }

  HALFSCALAR_TAGGED static u32 tag_of(u64 hash) noexcept { return static_cast<u32>(hash) | 1; }
  HALFSCALAR_TAGGED Set& set_of(u64 hash) noexcept {
    return sets_[static_cast<size_t>((hash >> 32) * sets_.size() >> 32)];
  }
  HALFSCALAR_TAGGED Sightings& sightings_of(u64 hash) noexcept {
    return set_of(hash).sightings[hash >> 1 & 3];
  }

  /// The first way with this tag, or else `ways`.
  HALFSCALAR_TAGGED static size_t way_of(const Set& set, u32 tag) noexcept {
    size_t way = 0;
    while (way < ways && set.tag[way].load(std::memory_order_relaxed) != tag) ++way;
    return way;
  }

  HALFSCALAR_TAGGED Slot* slot_of(u64 hash) noexcept {
    const size_t way = way_of(set_of(hash), tag_of(hash));
    return way < ways ? &set_of(hash).slot[way] : nullptr;
  }

  /// These two return what is left. Threads that race may lose a change.
  HALFSCALAR_TAGGED static u32 earn(std::atomic<u32>& points, u32 more) noexcept {
    const u32 before = points.load(std::memory_order_relaxed);
    if (before < most_points) points.store(before + more, std::memory_order_relaxed);
    return before + more;
  }
  HALFSCALAR_TAGGED static u32 pay(std::atomic<u32>& points, u32 due) noexcept {
    const u32 left = max_of(points.load(std::memory_order_relaxed), due) - due;
    points.store(left, std::memory_order_relaxed);
    return left;
  }

  // Only the writer calls the rest. A fork may stop it anywhere, which at worst leaks one table, still
  // counted.

  template <class Make>
  HALFSCALAR_TAGGED void admit(u64 hash, const Make& make) noexcept {
    sightings_of(hash).forget(tag_of(hash));
    Set& set = set_of(hash);
    if (way_of(set, 0) == ways) {
      readers_.tick();
      for (size_t way = 0; way < ways; ++way) charge(set, way);
    }
    const size_t way = way_of(set, 0);
    if (way == ways || !make_room(compact)) return;
    set.slot[way].points[compact] = first_points, set.slot[way].points[large] = 0;
    if (build(set.slot[way], compact, make)) set.tag[way] = tag_of(hash);
  }

  template <class Make>
  HALFSCALAR_TAGGED void enlarge(Slot& slot, const Make& make) noexcept {
    if (slot.table[large].load() != nullptr) return;
    const bool is_built =
        make_room(large) && slot.table[compact].load() != nullptr && build(slot, large, make);
    slot.points[large] = is_built ? price[large] : 0;
  }

  template <class Make>
  HALFSCALAR_TAGGED bool build(Slot& slot, Size size, const Make& make) noexcept {
    bytes_ += sizes_[size];
    Key* const table = make(size == large ? KeySize::fastest : KeySize::compact).release();
    if (table == nullptr) bytes_ -= sizes_[size];
    slot.table[size] = table;
    return table != nullptr;
  }

  /// The hand charges 16 keys for each compact table's worth of bytes, and goes round at most once.
  HALFSCALAR_TAGGED bool make_room(Size size) noexcept {
    const auto has_room = [&] { return bytes_.load() + sizes_[size] <= limit_; };
    if (!has_room()) readers_.tick();
    size_t to_charge = 16 * (sizes_[size] / sizes_[compact]);
    for (size_t step = 0; step < sets_.size() * ways && to_charge > 0 && !has_room(); ++step) {
      hand_ = (hand_ + 1) % (sets_.size() * ways);
      if (charge(sets_[hand_ / ways], hand_ % ways)) --to_charge;
    }
    return has_room();
  }

  /// False for a slot that is not in use.
  HALFSCALAR_TAGGED bool charge(Set& set, size_t way) noexcept {
    if (set.tag[way].load() == 0) return false;
    Slot& slot = set.slot[way];
    const bool lacks_large = pay(slot.points[large], rent[large]) == 0 && release(slot, large);
    if (pay(slot.points[compact], rent[compact]) == 0 && lacks_large && release(slot, compact))
      set.tag[way] = 0;
    return true;
  }

  /// Frees the table unless a call may be reading it, and returns whether the slot now lacks it.
  HALFSCALAR_TAGGED bool release(Slot& slot, Size size) noexcept {
    Key* const table = slot.table[size].exchange(nullptr);
    if (table == nullptr) return true;
    if (readers_.may_be_reading(slot.stamp.load())) return slot.table[size] = table, false;
    delete table;
    bytes_ -= sizes_[size];
    return true;
  }

  size_t limit_, sizes_[2], index_bytes_ = 0;
  u64 secret_[2] = {};
  Allocation index_;
  std::span<Set> sets_;
  Readers readers_;

  /// The ticket of the call that is building or freeing, or 0. It guards the hand.
  std::atomic<u64> writer_ = 0;
  size_t hand_ = 0;
  std::atomic<size_t> bytes_ = 0;
  std::atomic<u64> unseated_ = 0;
};

}  // namespace detail
}  // namespace halfscalar
