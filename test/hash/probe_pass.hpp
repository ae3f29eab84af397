// The hash in lanes for one back end: see support/each_pass.hpp.

namespace HALFSCALAR_KERNELS {

template <class H>
void hash_in_lanes(u8* digests, const HashInput* inputs, size_t count) {
  for (size_t first = 0; first < count; first += vector_lanes) {
    const size_t lanes = min_of(vector_lanes, count - first);
    u8 vector[vector_lanes][H::digest_size];
    hash_inputs<H>(vector, inputs + first, lanes);
    std::memcpy(digests + first * H::digest_size, vector, lanes * H::digest_size);
  }
}

}  // namespace HALFSCALAR_KERNELS
