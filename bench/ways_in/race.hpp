// Times the same work without and with us, in turns, and prints a row of a Markdown table.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace halfscalar::bench {

/// A race goes once through the inputs below this number. The first `warm_inputs` are not timed, and are
/// enough for a key to earn its best table.
inline constexpr std::size_t race_inputs = 512, warm_inputs = 32;

/// Handles one input, and says whether the result was right.
using Runner = std::function<bool(std::size_t input)>;

/// Prints the median microseconds of each, and the median ratio of their turns. It throws on a wrong result.
void race(const std::string& name, const Runner& without, const Runner& with);

/// It throws unless the library has the function.
void* load(const std::string& library, const char* function);

using Message = std::array<unsigned char, 32>;

/// Differs for each number, and is a valid secret key in every scheme here.
inline Message numbered(std::size_t number) {
  return {1, static_cast<unsigned char>(number), static_cast<unsigned char>(number >> 8)};
}

struct SodiumSigned {
  unsigned char key[32], signature[64];
  Message message;
};

/// `race_inputs` signatures, all by one key or each by its own.
std::vector<SodiumSigned> sign_with_sodium(bool has_one_key);

void race_provider(const std::string& configuration, const std::string& modules);
void race_override(const std::string& library);
void race_rust(const std::string& library);

}  // namespace halfscalar::bench
