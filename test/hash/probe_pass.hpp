// The hash in lanes for one back end: see support/each_pass.hpp.

namespace HALFSCALAR_KERNELS {

/// The lanes run while `fewest` have work, or, given 0, as the library chooses on this CPU.
template <class H>
void hash_in_lanes(u8* digests, const HashInput* inputs, size_t count, size_t fewest) {
  for (size_t first = 0; first < count; first += vector_lanes) {
    const size_t lanes = min_of(vector_lanes, count - first);
    u8 vector[vector_lanes][H::digest_size];
    if (fewest == 0) {
      hash_inputs<H>(vector, inputs + first, lanes);
    } else {
      hash_blocks_in_lanes<typename CoreOf<H>::Type>(vector, inputs + first, lanes, fewest);
    }
    std::memcpy(digests + first * H::digest_size, vector, lanes * H::digest_size);
  }
}

}  // namespace HALFSCALAR_KERNELS
