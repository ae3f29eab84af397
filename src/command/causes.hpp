// Says what a file is, once the library has found no key or no signature in it.
#pragma once

#include <string>

#include <halfscalar/keyfile/listed_key.hpp>

namespace command {

/// `cause` is the library's.
std::string why_no_key(const std::string& file, const halfscalar::KeyFileOptions& options,
                       const std::string& cause);

/// For a file that read_signature has refused.
std::string why_no_signature(const std::string& file, halfscalar::KeyKind kind,
                             halfscalar::FileEncoding encoding);

/// Whether the file is OpenPGP's signature, in armour or binary.
bool is_openpgp_signature(const std::string& file);

}  // namespace command
