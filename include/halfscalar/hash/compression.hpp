// Chooses the compression function for one message, by what the CPU offers. Every hash comes through here.
#pragma once

#include <halfscalar/hash/sha2.kernel.hpp>

#if HALFSCALAR_X86_64
#include <halfscalar/hash/sha2_x86.hpp>
#elif defined(__aarch64__)
#include <halfscalar/hash/sha2_arm.hpp>
#endif

namespace HALFSCALAR_DETAIL {

template <class Core>
struct Compression {
  HashCode code;
  /// Folds `count` blocks into the state. They may have any alignment, and no other byte is read.
  void (*absorb)(typename Core::Word (&state)[Core::state_words], const u8* blocks, size_t count) noexcept;
};

template <class Core, class Word = typename Core::Word>
void absorb_plainly(Word (&state)[Core::state_words], const u8* blocks, size_t count) noexcept {
  for (; count > 0; --count, blocks += Core::block_size) {
    Word words[Core::block_size / sizeof(Word)];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Core::block_size / sizeof(Word); ++i)
      words[i] = load_word<Core::order, Word>(blocks + sizeof(Word) * i);
    portable::compress_block(Core{}, state, words);
  }
}

/// The fastest function of this build that runs on this CPU. Tests and benchmarks lower `best`.
template <class Core, class Word = typename Core::Word>
HALFSCALAR_INLINE Compression<Core> choose_compression(
    [[maybe_unused]] HashCode best = HashCode::instructions) noexcept {
  if constexpr (std::is_base_of_v<Sha2Core<Word>, Core>) {
#if HALFSCALAR_X86_64
    const x86::Features cpu = x86::features();
    if constexpr (sizeof(Word) == 4) {
      if (best >= HashCode::instructions && cpu.has({x86::ssse3, x86::sha, 0}))
        return {HashCode::instructions, x86::absorb_by_instructions<Word>};
    }
    constexpr u32 avx2 = x86::bmi1 | x86::bmi2 | x86::avx2;
    if constexpr (HALFSCALAR_HAS_AVX512 != 0) {
      if (best >= HashCode::avx512 && cpu.has({x86::avx, avx2 | x86::avx512, x86::zmm_state}))
        return {HashCode::avx512, x86::absorb_by_avx512<Word>};
    }
    if constexpr (HALFSCALAR_HAS_AVX2 != 0) {
      if (best >= HashCode::avx2 && cpu.has({x86::avx, avx2, x86::ymm_state}))
        return {HashCode::avx2, x86::Paired<Word>::absorb};
    }
#elif defined(HALFSCALAR_ARM_SHA2)
    if (best >= HashCode::instructions && arm::has(sizeof(Word) == 4 ? arm::sha256 : arm::sha512))
      return {HashCode::instructions, arm::absorb_by_instructions<Word>};
#endif
  }
  return {HashCode::plain, absorb_plainly<Core>};
}

}  // namespace HALFSCALAR_DETAIL
