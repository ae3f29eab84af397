// What the command needs to know of files beyond standard C, on POSIX systems and on Windows.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>

namespace command {

/// Throws Unusable, with the system's words for errno.
[[noreturn]] void throw_errno(const std::string& name);

/// Call it first. A file that is opened while a standard descriptor is closed would take its place.
void reserve_standard_descriptors();

/// Throws Unusable if the name leads to a stream that is closed, or was claimed before. Reading drains a
/// pipe, a device or standard input, so a second reader would see an empty file, and the signature of the
/// empty message would pass for any content.
void claim_stream(const std::string& name);

/// Makes a file that was just opened under this name give all its bytes, unchanged.
void prepare_to_read(std::FILE* file, const std::string& name);

/// 0 for any other file.
std::uint64_t size_if_regular(std::FILE* file);

bool is_terminal(std::FILE* file);

/// False if the file is there, even if it may not be read.
bool is_absent(const std::string& name);

}  // namespace command
