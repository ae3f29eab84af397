// Readers: which calls are using a cache, so that no table is freed under one, though no call waits for
// another.
//
// The cache has a clock, which ticks whenever it wants to free tables. A call takes a seat, on a cache line
// of its own, and leaves there the time at which it began. Before it loads a table's pointer, it raises that
// table's stamp to this time. To free a table, the cache first clears the pointer, and then requires the
// stamp to be older than every seat. All of these accesses are sequentially consistent. So either the call
// finds no pointer, or the cache finds the stamp and the seat, and puts the pointer back.
#pragma once

#include <atomic>
#include <span>

#include <halfscalar/core/fork_watch.hpp>

namespace halfscalar::detail {

struct alignas(64) Seat {
  /// Readers::ticket of the call that sits here, or 0.
  std::atomic<u64> ticket;
  /// Only that call writes these.
  std::atomic<u64> hits, misses;
};

class Readers {
 public:
  HALFSCALAR_TAGGED void use(std::span<Seat> seats) noexcept { seats_ = seats; }
  HALFSCALAR_TAGGED std::span<const Seat> seats() const noexcept { return seats_; }

  /// The time, above 16 bits that count forks. A ticket from before a fork is of a thread that the child
  /// lacks.
  HALFSCALAR_TAGGED u64 ticket() const noexcept { return clock_.load() << 16 | forks(); }
  HALFSCALAR_TAGGED bool is_live(u64 ticket) const noexcept {
    return ticket != 0 && (ticket & 0xffff) == forks();
  }

  /// Writes a ticket in a word that holds no live one. False if the word is taken.
  HALFSCALAR_TAGGED bool claim(std::atomic<u64>& word, u64 ticket) const noexcept {
    u64 before = word.load(std::memory_order_relaxed);
    return !is_live(before) && word.compare_exchange_strong(before, ticket);
  }

  /// Null if all are taken. Threads differ in their stacks, so each tends to find its own seat first.
  HALFSCALAR_TAGGED Seat* sit(const u64& ticket_on_stack) noexcept {
    const u64 home =
        (u64{reinterpret_cast<std::uintptr_t>(&ticket_on_stack)} >> 14) * 0x9e3779b97f4a7c15 >> 32;
    for (size_t step = 0; step < seats_.size(); ++step) {
      Seat& seat = seats_[(static_cast<u32>(home) + step) % seats_.size()];
      if (claim(seat.ticket, ticket_on_stack)) return &seat;
    }
    return nullptr;
  }

  HALFSCALAR_TAGGED void tick() noexcept { clock_.fetch_add(1); }

  /// Whether a call that left this stamp may still be running.
  HALFSCALAR_TAGGED bool may_be_reading(u64 stamp) const noexcept {
    for (const Seat& seat : seats_) {
      const u64 ticket = seat.ticket.load();
      if (is_live(ticket) && ticket <= stamp) return true;
    }
    return false;
  }

 private:
  HALFSCALAR_TAGGED u64 forks() const noexcept { return fork_.forks_since() & 0xffff; }

  std::span<Seat> seats_;
  std::atomic<u64> clock_ = 1;
  ForkWatch fork_;
};

}  // namespace halfscalar::detail
