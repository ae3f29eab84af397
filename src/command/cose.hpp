// COSE keys, as passkeys have them.
#pragma once

#include <halfscalar/keyfile/kinds.hpp>

namespace command {

/// Gives not_mine() unless the bytes are one map of CBOR with a key type, and nothing more.
halfscalar::detail::KeyRecord read_cose_key(std::string_view bytes);

}  // namespace command
