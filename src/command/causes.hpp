// Says what a file is, once the library has found no key or no signature in it.
#pragma once

#include <optional>
#include <string>

#include <halfscalar/keyfile/listed_key.hpp>

namespace command {

/// `cause` is the library's.
std::string why_no_key(const std::string& file, const halfscalar::KeyFileOptions& options,
                       const std::string& cause);

/// For a file that read_signature has refused.
std::string why_no_signature(const std::string& file, halfscalar::KeyKind kind,
                             halfscalar::FileEncoding encoding);

/// For r || s that has failed under an ECDSA key: the cause, if both numbers are too short for its curve. DER
/// does not say for which curve it is.
std::optional<std::string> why_too_short(halfscalar::Bytes signature, halfscalar::KeyKind kind);

/// Whether the file is OpenPGP's signature, in armour or binary.
bool is_openpgp_signature(const std::string& file);

}  // namespace command
