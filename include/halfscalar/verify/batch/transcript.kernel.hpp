// The randomness of a batch, hashed from its inputs with SHA-512.
//
// An equation is settled by A, R, s and h, and h is itself a hash of the message and the context. So
// whoever changes any input, s above all, draws new coefficients.
#ifndef HALFSCALAR_VERIFY_BATCH_TRANSCRIPT_KERNEL
#define HALFSCALAR_VERIFY_BATCH_TRANSCRIPT_KERNEL

#include <halfscalar/hash/lanes.kernel.hpp>
#include <halfscalar/verify/batch/chunk.hpp>

namespace HALFSCALAR_KERNELS {

/// One SHA-512 chain in each lane, fed a word at a time.
class LaneTranscript {
 public:
  HALFSCALAR_INLINE LaneTranscript() noexcept { hash_.reset(); }

  template <size_t N>
  HALFSCALAR_INLINE void append(const FixedInt<N>* const (&values)[vector_lanes]) noexcept {
    for (size_t i = 0; i < N; ++i) {
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < vector_lanes; ++j) hash_.block[used_][j] = values[j]->limbs[i];
      if (++used_ < 16) continue;
      hash_.compress();
      used_ = 0;
    }
  }

  /// The chains' states. They are padded with zeros only, so the caller must also hash the input's length.
  HALFSCALAR_INLINE Bytes finish() noexcept {
    std::memset(hash_.block[used_], 0, (16 - used_) * sizeof hash_.block[0]);
    hash_.compress();
    return {hash_.state, sizeof hash_.state};
  }

 private:
  LaneHash<Sha2Core<u64>> hash_;
  size_t used_ = 0;
};

/// SHA-512(domain, sizes, chains, context, entropy). Chain j hashes the claims j, j + lanes, j + 2 lanes, ...
template <class E>
HALFSCALAR_NOINLINE Seed hash_entries(Scope& /*scope*/, const Entry<E>* entries, size_t count, Bytes context,
                                      Bytes entropy) noexcept {
  using Curve = typename E::Curve;
  using C = CurveTraits<Curve>;
  LaneTranscript transcript;
  for (size_t first = 0; first < count; first += vector_lanes) {
    using Words = decltype(words_of(E::placeholder));
    Words key_words[vector_lanes], r_words[vector_lanes];
    const Words *keys[vector_lanes], *rs[vector_lanes];
    const typename C::Scalar *ss[vector_lanes], *hs[vector_lanes];
    FixedInt<1> flag_words[vector_lanes];
    const FixedInt<1>* flags[vector_lanes];
    for (size_t j = 0; j < vector_lanes; ++j) {
      const Claim<E>& claim = entries[min_of(first + j, count - 1)].claim;
      prefetch_object(entries + min_of(first + j + 16, count - 1));
      key_words[j] = words_of(claim.key), r_words[j] = words_of(claim.r);
      keys[j] = &key_words[j], rs[j] = &r_words[j], ss[j] = &claim.s, hs[j] = &claim.h;
      flag_words[j] = {{static_cast<u64>(claim.status.reason()) << 2 | lane_if(claim.key.odd, 1) |
                        lane_if(claim.r.odd, 0)}};
      flags[j] = &flag_words[j];
    }
    transcript.append(keys);
    transcript.append(rs);
    transcript.append(ss);
    transcript.append(hs);
    transcript.append(flags);
  }

  constexpr char domain[] = "halfscalar batch";
  const u64 sizes[3] = {count, context.size(), entropy.size()};
  Sha512 hash;
  hash.update({domain, sizeof domain});
  hash.update({sizes, sizeof sizes});
  hash.update(transcript.finish());
  hash.update(context);
  hash.update(entropy);
  return finish_seed(hash);
}

/// out[i] is quarter i mod 4 of SHA-512(seed, i / 4), for i in the range. Requires: it begins at a multiple
/// of 4.
HALFSCALAR_NOINLINE void expand_seed(Scope& /*scope*/, FixedInt<2>* out, Range range,
                                     const Seed& seed) noexcept {
  LaneHash<Sha2Core<u64>> hash{};
  u8 padding[128] = {};
  pad_block<Sha2Core<u64>>(padding, 0, 9 * sizeof(u64));
  for (size_t j = 0; j < vector_lanes; ++j) {
    hash.set_block(j, padding);
    for (size_t i = 0; i < 8; ++i) hash.block[i][j] = seed.limbs[i];
  }
  for (size_t first = range.first; first < range.end; first += 4 * vector_lanes) {
    for (size_t j = 0; j < vector_lanes; ++j) hash.block[8][j] = first / 4 + j;
    hash.reset();
    hash.compress();
    for (size_t i = 0; i < 4 * vector_lanes && first + i < range.end; ++i) {
      out[first + i] = {{hash.state[i % 4 * 2][i / 4], hash.state[i % 4 * 2 + 1][i / 4]}};
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
