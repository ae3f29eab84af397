// The challenges of a scheme that draws them from Merlin, one transcript in each lane.
//
// Such a scheme has write_transcript(transcript, key, signature, context, message), which goes from `start`
// to `end`, or returns false to refuse the message.
#ifndef HALFSCALAR_VERIFY_READ_TRANSCRIPTS_KERNEL
#define HALFSCALAR_VERIFY_READ_TRANSCRIPTS_KERNEL

#include <halfscalar/hash/merlin.kernel.hpp>
#include <halfscalar/verify/read.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class S>
  requires(vector_lanes > 1) && requires(Merlin transcript, Bytes view, MessageView message) {
    S::write_transcript(transcript, view, view, view, message);
  }
struct OtherChallenges<S> {
  static void set(Claim<EncodingOf<S>>* const* claims, const Item<KeysOf<S>>* items, size_t count) noexcept {
    Merlin transcripts[vector_lanes];
    WaitingBlocks* sponges[vector_lanes];
    size_t lanes = 0;
    for (size_t j = 0; j < count; ++j) {
      const Item<KeysOf<S>>& item = items[j];
      if (S::write_transcript(transcripts[j], parts_of(item.key).bytes, item.signature, item.context,
                              item.message)) {
        sponges[lanes++] = &transcripts[j].sponge();
      } else {
        claims[j]->status = Verdict{Reason::message_refused};
      }
    }
    if (lanes > 1) catch_up_together(sponges, lanes);
    for (size_t j = 0; j < count; ++j) {
      if (claims[j]->status)
        claims[j]->h = CurveTraits<typename S::Curve>::Scalars::reduce(transcripts[j].challenge());
    }
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
