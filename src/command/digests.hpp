// Hashes a message that comes in pieces.
#pragma once

#include <functional>
#include <string>

#include <halfscalar/core/bytes.hpp>

namespace command {

using Consume = std::function<void(halfscalar::Bytes)>;
/// Passes each piece of a message on. It may be called only once.
using Message = std::function<void(const Consume&)>;

enum class HashName { sha256, sha384, sha512, blake2b };

std::string digest_of(const Message& message, HashName hash);

}  // namespace command
