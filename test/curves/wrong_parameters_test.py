"""Compiles each case of wrong_parameters.fail.cpp, whose first error must name the mistake."""

import os
import re
import subprocess
import unittest
from pathlib import Path

SOURCE = Path(__file__).with_name("wrong_parameters.fail.cpp")


def errors_of(case: int) -> list[str]:
    command = [os.environ["CXX"], "-std=c++20", "-fsyntax-only", "-I", os.environ["INCLUDE_DIR"]]
    # With one target the header is quicker to read.
    command += ["-DHALFSCALAR_NO_INT128", f"-DCASE={case}", str(SOURCE)]
    command += ["-Wfatal-errors"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return [line for line in result.stderr.splitlines() if "error: " in line]


class WrongParameters(unittest.TestCase):
    def test_right_parameters_compile(self) -> None:
        self.assertEqual(errors_of(0), [])

    def test_the_first_error_names_the_mistake(self) -> None:
        cases = re.findall(r"CASE == (\d+)  // (.*)", SOURCE.read_text())
        self.assertTrue(cases)
        for case, message in cases:
            with self.subTest(message):
                self.assertIn(f"halfscalar: {message}", "".join(errors_of(int(case))[:1]))


if __name__ == "__main__":
    unittest.main()
