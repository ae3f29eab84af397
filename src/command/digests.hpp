// Hashes a message that comes in pieces.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include <halfscalar/core/bytes.hpp>

namespace command {

using Consume = std::function<void(halfscalar::Bytes)>;
/// Passes each piece of a message on. It may be called only once.
using Message = std::function<void(const Consume&)>;

/// Borrows the bytes.
Message message_of(std::string_view bytes);

enum class HashName { sha256, sha384, sha512, blake2b };

/// All in one pass.
std::map<HashName, std::string> digests_of(const Message& message, const std::set<HashName>& hashes);

std::string digest_of(const Message& message, HashName hash);

}  // namespace command
