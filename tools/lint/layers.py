"""Checks the structure of an include folder, as docs/development.md describes it."""

import re
import sys
from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A header may include those of its own row and of the rows above it.
LAYERS = [
    ["core"],
    ["integer", "lanes"],
    ["halve", "hash"],
    ["invert"],
    ["field"],
    ["group", "scheme"],
    ["msm"],
    ["verify"],
    ["target", "api", "cache", "keyfile"],
    ["karati"],
    ["halfscalar.hpp", "numbers.hpp", "karati.hpp"],
    ["bench", "benchmark.hpp"],
]
RANKS = {name: rank for rank, row in enumerate(LAYERS) for name in row}
# The lists of kernels that others build on, in their order.
BASE_LISTS = [f"halfscalar/target/{name}kernels.hpp" for name in ("", "keccak_", "general_")]
KEY_FILES = ("halfscalar/keyfile/", "halfscalar/api/key_file.hpp")
CURVE_NAME = re.compile(
    r"25519|(?:ed|edwards|curve|x|p)448|(?<!lib)secp\d|bip_?340|jubjub|(?<![a-z])p_?256", re.I
)
SLOW_HEADERS = {"algorithm", "bit", "cmath", "functional", "immintrin.h", "string", "thread", "vector"}

CLEARED_GUARD = re.compile(r"^#undef (\w+)", re.M)
GUARD = re.compile(r"^#ifndef (\w+)\n#define \1$", re.M)
INCLUDE = re.compile(r'^\s*#\s*(?:include|define HALFSCALAR_KERNEL_LIST)\s*[<"]([^>"]+)[>"]', re.M)
STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|//[^\n]*|/\*.*?\*/', re.S)


def is_curve(header: str) -> bool:
    return not header.startswith("halfscalar/")


def rank(header: str) -> int:
    """The header's row in LAYERS. Curves come last, and an unknown folder is -1."""
    return len(LAYERS) if is_curve(header) else RANKS.get(header.split("/")[1], -1)


class Tree:
    """The headers under a folder, by the names that they are included with."""

    def __init__(self, folder: Path) -> None:
        self.code = {
            path.relative_to(folder).as_posix(): STRING_OR_COMMENT.sub(r"\1", path.read_text("utf-8"))
            for path in sorted(folder.rglob("*.hpp"))
        }
        self.includes: dict[str, list[str]] = {name: INCLUDE.findall(c) for name, c in self.code.items()}

    def reached_from(self, headers: Iterable[str], through: str = ".hpp") -> set[str]:
        """These headers, and those that they lead to by way of names that end with `through`."""
        reached: set[str] = set()
        pending = list(headers)
        while pending:
            header = pending.pop()
            if header in self.code and header not in reached:
                reached.add(header)
                pending += [name for name in self.includes[header] if name.endswith(through)]
        return reached


def layer_faults(tree: Tree) -> Iterator[str]:
    for header, includes in tree.includes.items():
        if rank(header) < 0:
            yield f"{header}: is in no layer"
            continue
        for included in includes:
            if included not in tree.code:
                is_allowed = header.startswith("halfscalar/bench/") and included == "benchmark/benchmark.h"
                if not is_allowed and ("/" in included or included.endswith(".hpp")):
                    yield f"{header}: includes {included}, which is neither ours nor standard"
            elif rank(included) > rank(header):
                yield f"{header}: includes {included}, from a later layer"
    try:
        TopologicalSorter(tree.includes).prepare()
    except CycleError as error:
        yield f"{error.args[1][0]}: includes itself: {' <- '.join(error.args[1])}"


def kernel_faults(tree: Tree) -> Iterator[str]:
    # A plain header is read in the first pass alone, so only kernel headers can lead to a kernel.
    listed: set[str] = set()
    lists = {
        name: tree.reached_from([name], through=".kernel.hpp") - {name}
        for name in tree.code
        if name.endswith("kernels.hpp")
    }
    for name, reached in lists.items():
        earlier = BASE_LISTS[: BASE_LISTS.index(name)] if name in BASE_LISTS else BASE_LISTS
        kernels = reached.difference(*(lists.get(other, set()) for other in earlier))
        cleared = CLEARED_GUARD.findall(tree.code[name])
        for kernel in sorted(kernels):
            guard = GUARD.search(tree.code[kernel])
            if not guard or guard[1] not in cleared:
                yield f"{kernel}: needs a guard that {name} clears"
            if kernel in listed:
                yield f"{kernel}: is in two lists"
            listed.add(kernel)
    for header in tree.code:
        if header.endswith(".kernel.hpp") and header not in listed:
            yield f"{header}: is not reached from a list of kernels"


def curve_name_faults(tree: Tree) -> Iterator[str]:
    for header, code in tree.code.items():
        if not is_curve(header) and not header.startswith(KEY_FILES) and (name := CURVE_NAME.search(code)):
            yield f"{header}: names a curve: {name[0]}"


def slow_header_faults(tree: Tree) -> Iterator[str]:
    for header in sorted(tree.reached_from(filter(is_curve, tree.code))):
        for slow in sorted(SLOW_HEADERS.intersection(tree.includes[header])):
            yield f"{header}: includes <{slow}>, which slows down a curve's header"


def main(folder: str) -> int:
    tree = Tree(Path(folder))
    checks = (layer_faults, kernel_faults, curve_name_faults, slow_header_faults)
    faults = [fault for check in checks for fault in check(tree)] if tree.code else [f"{folder}: no headers"]
    print("\n".join(faults) or f"{len(tree.code)} headers are in order")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
