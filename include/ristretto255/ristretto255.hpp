// The encoding of the group ristretto255 (RFC 9496), for schemes of the caller's own.
#pragma once

#include <ed25519/ed25519.hpp>
#include <halfscalar/target/general_passes.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/ristretto_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar {

/// A scheme's `Encoding`, where its `Curve` is Edwards25519. Its readers give from_little_endian<32>.
using Ristretto255 = detail::RistrettoEncoding<Edwards25519>;

}  // namespace halfscalar
