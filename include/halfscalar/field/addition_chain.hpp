// Finds, while compiling, a short sequence of squarings and multiplications for a fixed exponent.
#pragma once

#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

/// Slot 0 holds the base and is never written. The power ends in slot `result`.
template <size_t Capacity>
struct AdditionChain {
  static constexpr size_t no_factor = Capacity + 1;

  /// slot[target] = slot[source]^(2^squarings) * slot[factor].
  struct Step {
    size_t target, source, squarings, factor;
  };

  Step steps[Capacity];
  size_t length, slot_count, result;

  constexpr size_t append(size_t source, int squarings, size_t factor) noexcept {
    steps[length] = {length + 1, source, static_cast<size_t>(squarings), factor};
    return result = ++length;
  }

  /// Until this is called every step has a slot of its own.
  constexpr void reuse_slots() noexcept {
    size_t last_use[Capacity + 2] = {}, slot_of[Capacity + 2] = {}, busy_until[Capacity + 1] = {};
    for (size_t i = 0; i < length; ++i) last_use[steps[i].source] = last_use[steps[i].factor] = i;
    last_use[result] = length;
    slot_of[no_factor] = no_factor;
    slot_count = 1;
    for (size_t i = 0; i < length; ++i) {
      size_t slot = 1;
      while (busy_until[slot] > i) ++slot;
      busy_until[slot] = last_use[i + 1];
      slot_of[i + 1] = slot;
      slot_count = max_of(slot_count, slot + 1);
      steps[i] = {slot, slot_of[steps[i].source], steps[i].squarings, slot_of[steps[i].factor]};
    }
    result = slot_of[result];
  }
};

/// The exponent of a slot, for matching against the bits still to be done.
struct ChainEntry {
  size_t slot;
  int length;
  u64 value;  // 0 stands for `length` ones.
};

/// Continues from `slot`, which holds the exponent's bits from `done` up, always with the longest match.
template <size_t Capacity, size_t N>
constexpr void finish_chain(AdditionChain<Capacity>& chain, const FixedInt<N>& exponent, size_t slot,
                            int done, const ChainEntry* entries, size_t entry_count) noexcept {
  for (int top = done; top > 0;) {
    int ones = 0;
    while (ones < top && bit_at(exponent, top - 1 - ones)) ++ones;
    ChainEntry best{0, 0, 0};
    for (size_t i = 0; ones > 0 && i < entry_count; ++i) {
      const ChainEntry entry = entries[i];
      if (entry.length > top || entry.length <= best.length) continue;
      if (entry.value == 0
              ? entry.length <= ones
              : (word_at(exponent, top - entry.length) & low_mask(entry.length)) == entry.value) {
        best = entry;
      }
    }
    top -= max_of(best.length, 1);
    if (ones == 0) continue;
    slot = slot == chain.no_factor ? best.slot : chain.append(slot, done - top, best.slot);
    done = top;
  }
  chain.result = done > 0 ? chain.append(slot, done, chain.no_factor) : slot;
}

/// The steps that repeat_run takes.
constexpr int binary_steps(int times) noexcept {
  return times <= 1 ? 0 : 1 + times % 2 + binary_steps(times / 2);
}

/// Makes the last entry's run of ones so many times as long, by the binary method. Returns the new count.
template <size_t Capacity>
constexpr size_t repeat_run(AdditionChain<Capacity>& chain, ChainEntry* entries, size_t count,
                            int times) noexcept {
  const ChainEntry unit = entries[count - 1];
  const auto lengthen = [&](ChainEntry by) {
    const ChainEntry last = entries[count - 1];
    entries[count++] = {chain.append(last.slot, by.length, by.slot), last.length + by.length, 0};
  };
  for (int bit = word_length(static_cast<u64>(times)) - 2; bit >= 0; --bit) {
    lengthen(entries[count - 1]);
    if ((times >> bit & 1) != 0) lengthen(unit);
  }
  return count;
}

/// The shorter of two chains: one from the leading run of ones, which suits primes near a power of two,
/// and one from four-bit windows. Requires: exponent != 0.
template <size_t N>
constexpr auto find_addition_chain(const FixedInt<N>& exponent) noexcept {
  const int bits = bit_length(exponent);
  int leading = 0;
  while (leading < bits && bit_at(exponent, bits - 1 - leading)) ++leading;

  AdditionChain<64 * N + 8> runs{}, windows{};
  ChainEntry entries[24] = {{0, 1, 0}};
  size_t count = 1;
  int left = leading;
  for (int factor = 2; factor < left; ++factor) {
    while (left % factor == 0 && binary_steps(factor) + binary_steps(left / factor) <= binary_steps(left)) {
      count = repeat_run(runs, entries, count, factor);
      left /= factor;
    }
  }
  count = repeat_run(runs, entries, count, left);
  finish_chain(runs, exponent, runs.result, bits - leading, entries, count);

  if (runs.length > static_cast<size_t>(8 + bits / 5)) {
    const size_t square = windows.append(0, 1, windows.no_factor);
    for (size_t i = 1; i < 8; ++i) {
      entries[i] = {windows.append(entries[i - 1].slot, 0, square), word_length(2 * i + 1), 2 * i + 1};
    }
    finish_chain(windows, exponent, windows.no_factor, bits, entries, 8);
    if (windows.length < runs.length) runs = windows;
  }
  runs.reuse_slots();
  return runs;
}

/// Only the steps that the chain uses, in few bytes.
template <auto Exponent>
inline constexpr auto addition_chain = [] {
  constexpr auto chain = find_addition_chain(Exponent);
  struct Step {
    u8 target, source, factor;
    bool multiplies;
    std::uint16_t squarings;
  };
  struct {
    Step steps[chain.length + 1];
    size_t length, slot_count, result;
  } compact{{}, chain.length, chain.slot_count, chain.result};
  for (size_t i = 0; i < chain.length; ++i) {
    const auto step = chain.steps[i];
    const bool multiplies = step.factor != chain.no_factor;
    compact.steps[i] = {static_cast<u8>(step.target), static_cast<u8>(step.source),
                        static_cast<u8>(multiplies ? step.factor : 0), multiplies,
                        static_cast<std::uint16_t>(step.squarings)};
  }
  return compact;
}();

}  // namespace HALFSCALAR_DETAIL
