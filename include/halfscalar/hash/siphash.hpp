// SipHash-2-4 (Aumasson and Bernstein, 2012): a hash for tables, which nobody can predict without its key.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/endian.hpp>

namespace HALFSCALAR_DETAIL {

inline void sip_round(u64 (&v)[4]) noexcept {
  const auto rotated = [](u64 x, int bits) { return x << bits | x >> (64 - bits); };
  v[0] += v[1], v[1] = rotated(v[1], 13) ^ v[0], v[0] = rotated(v[0], 32);
  v[2] += v[3], v[3] = rotated(v[3], 16) ^ v[2];
  v[0] += v[3], v[3] = rotated(v[3], 21) ^ v[0];
  v[2] += v[1], v[1] = rotated(v[1], 17) ^ v[2], v[2] = rotated(v[2], 32);
}

inline u64 siphash(u64 key_low, u64 key_high, Bytes input) noexcept {
  u64 v[4] = {key_low ^ 0x736f6d6570736575, key_high ^ 0x646f72616e646f6d, key_low ^ 0x6c7967656e657261,
              key_high ^ 0x7465646279746573};
  const auto absorb = [&v](u64 word) { v[3] ^= word, sip_round(v), sip_round(v), v[0] ^= word; };
  const size_t whole = input.size() / 8 * 8;
  for (size_t i = 0; i < whole; i += 8) absorb(load_word<Endian::little>(input.data() + i));
  u64 last = u64{input.size()} << 56;
  for (size_t i = whole; i < input.size(); ++i) last |= u64{input.data()[i]} << (i % 8 * 8);
  absorb(last);
  v[2] ^= 0xff;
  for (int round = 0; round < 4; ++round) sip_round(v);
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}

}  // namespace HALFSCALAR_DETAIL
