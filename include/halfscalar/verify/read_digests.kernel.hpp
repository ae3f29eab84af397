// The digests of ECDSA's bulk calls, one message in each lane. They depend on the hash alone, not on the
// curve.
#ifndef HALFSCALAR_VERIFY_READ_DIGESTS_KERNEL
#define HALFSCALAR_VERIFY_READ_DIGESTS_KERNEL

#include <halfscalar/hash/lanes.kernel.hpp>
#include <halfscalar/scheme/ecdsa/ecdsa.hpp>

namespace HALFSCALAR_KERNELS {

/// Sets heads[i], which must be empty, from messages[i].
template <class H>
void digest_messages(DigestHead* heads, const MessageView* messages, size_t count) noexcept {
  for (size_t first = 0; first < count; first += vector_lanes) {
    const size_t size = min_of<size_t>(vector_lanes, count - first);
    HashInput inputs[vector_lanes];
    for (size_t j = 0; j < size; ++j) inputs[j].set_message(messages[first + j]);
    u8 digests[vector_lanes][H::digest_size];
    hash_inputs<H>(digests, inputs, size);
    for (size_t j = 0; j < size; ++j) heads[first + j].update(digests[j]);
  }
}

template <class H>
auto digester_of(Scope& /*scope*/) noexcept {
  return &digest_messages<H>;
}

}  // namespace HALFSCALAR_KERNELS

#endif
