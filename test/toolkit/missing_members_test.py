"""A scheme that lacks a member gets one error, which names it."""

import os
import re
import subprocess
import unittest

COMMON = {
    "Curve": "using Curve = Toy;",
    "key_size": "static constexpr std::size_t key_size = 1;",
    "signature_size": "static constexpr std::size_t signature_size = 2;",
    "read_key": "static EncodedPoint<1> read_key(const std::uint8_t*);",
    "read_r": "static EncodedPoint<1> read_r(const std::uint8_t*);",
    "read_s": "static FixedInt<1> read_s(const std::uint8_t*);",
    "policy": "static constexpr std::optional<Policy> policy(Rules) { return Policy{}; }",
}
HASHED = COMMON | {
    "Hash": "using Hash = Sha256;",
    "write_prefix": "static void write_prefix(auto&, Bytes, Bytes, Bytes) {}",
    "read_challenge": "static FixedInt<1> read_challenge(const std::uint8_t*);",
}
PREAMBLE = """
#include <halfscalar/halfscalar.hpp>
using namespace halfscalar;
struct Toy {
  using Model = ShortWeierstrass;
  static constexpr int p = 29, order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
};
"""


def errors_of(schemes: list[list[str]]) -> list[str]:
    """Compiles a call of each scheme, given as its members."""
    source = PREAMBLE + "".join(
        f"struct S{i} {{ {' '.join(members)} }};\nVerdict v{i} = Verifier<S{i}>::verify({{}}, {{}}, {{}});\n"
        for i, members in enumerate(schemes)
    )
    command = [os.environ["CXX"], "-std=c++20", "-fsyntax-only", "-I", os.environ["INCLUDE_DIR"]]
    # With one target the header is quicker to read.
    command += ["-DHALFSCALAR_NO_INT128", "-x", "c++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    return [line for line in result.stderr.splitlines() if "error: " in line]


class MissingMembers(unittest.TestCase):
    def test_a_whole_scheme_compiles(self) -> None:
        self.assertEqual(errors_of([list(HASHED.values())]), [])

    def test_each_gets_one_error_that_names_it(self) -> None:
        schemes = {name: [text for other, text in HASHED.items() if other != name] for name in HASHED}
        schemes["challenge"] = [*COMMON.values(), "static FixedInt<1> challenge(Bytes);"]
        schemes["challenge(Bytes, const Point"] = [
            text.replace("EncodedPoint<1> read_r", "FixedInt<1> read_h") for text in HASHED.values()
        ]
        errors = errors_of(list(schemes.values()))
        self.assertEqual(len(errors), len(schemes), "\n".join(errors))
        for name, error in zip(schemes, errors):
            self.assertRegex(error, rf"halfscalar: the scheme lacks [\w ]* {re.escape(name)}\b")


if __name__ == "__main__":
    unittest.main()
