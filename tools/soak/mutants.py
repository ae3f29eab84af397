"""Removes each acceptance check in turn, and requires that test/trust/verdicts.cpp notices.

`write FROM TO` copies the headers, putting each check behind a test of the variable MUTANT, so that one
build serves for all. `run PROGRAM` then tries them.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SKIPPED = 77
STRIDES = (64, 1)  # A thin share of the tables shows most removals, in a small part of the time.


class Mutant(NamedTuple):
    """In `text`, which must stand once in the file, the expression between @ signs becomes `value`."""

    file: str
    text: str
    value: str
    needs_lanes: bool = False


CHECKS = {
    "api/calls.hpp": [
        ("if (@!is_supported(options.target)@)", "false"),
        ("if (@!find(policy, options)@)", "false"),
        ("@Challenge<S>::is_digest_size(digest.size())@", "true"),
    ],
    "verify/item.hpp": [
        ("@context.size() > longest_context@", "false"),
        ("@use != ContextUse::required@", "true"),
        ("@use != ContextUse::none@", "true"),
    ],
    "api/bulk.hpp": [
        ("@team.is_intact()@", "true"),
        ("@out.fits(count)@", "true"),
        ("unless(@count > 0@,", "true"),
    ],
    "api/stream.hpp": [
        ("@parts.table.status.reason() != Reason::key_moved@", "true"),
        ("Verdict{@Reason::stream_finished@}", "Reason::valid"),
    ],
    "scheme/claim.hpp": [
        ("if (@!key_on_curve@)", "false"),
        ("if (@!r_on_curve@)", "false"),
        ("unless(@equation_holds@,", "true"),
    ],
    "scheme/encoding.hpp": [("@words_of(a) == words_of(b)@", "true"), ("@a.odd == b.odd@", "true")],
    "scheme/parity_encoding.hpp": [
        ("if (@!is_below(encoded.coordinate, C::p)@)", "false"),
        ("if (@!policy.noncanonical@)", "false"),
        ("@rarely_equal(point.coordinate, C::one)@", "false"),
        ("@rarely_equal(point.coordinate, C::minus_one)@", "false"),
        ("if (@!policy.zero_x@)", "false"),
        ("@point.odd && !policy.noncanonical@", "false"),
        ("@!point.neutral@", "true"),
    ],
    "scheme/reader.hpp": [
        ("@policy.small_order_key@", "true"),
        ("@policy.small_order_r@, policy.zero_x", "true"),
        ("@policy.noncanonical_key@", "true"),
        ("@policy.noncanonical_r@", "true"),
        ("@key.size() != S::key_size@", "false"),
        ("@signature.size() != S::signature_size@", "false"),
        ("@!is_below(s, C::order)@", "false"),
        ("first_failure(@known@,", "Verdict{Reason::valid}"),
    ],
    "group/group.kernel.hpp": [("if (@cofactored@)", "true"), ("if (@cofactored@)", "false")],
    "verify/halved_equation.hpp": [("if (@!cofactored@)", "false")],
    "verify/prepared/prepared.kernel.hpp": [("if (@!decode_one<E>(point, key)@)", "false")],
    "verify/compare.kernel.hpp": [
        ("conclude(claim, true, @r_on_curve@,", "true"),
        ("@vanishing_lanes<G>(expected, cofactored) != 0@", "true"),
    ],
    "verify/single/sliding.kernel.hpp": [
        ("@points.on_curve[0] != 0@", "true"),
        ("@points.on_curve[1] != 0@", "true"),
        ("@vanishing_lanes<Sum>(residue, cofactored) != 0@", "true"),
    ],
    "verify/batch/decode_chunk.kernel.hpp": [
        ("@entry.key_state == PointState::decoded@", "true"),
        ("@entry.r_state == PointState::decoded@", "true"),
    ],
    "verify/batch/signers.hpp": [("@is_same_form(chunk.entries[other].claim.key, key)@", "true")],
    "verify/batch/terms.hpp": [("@negated_if(random, sign)@", "FixedInt<2>{{1}}")],
    "verify/batch/checker.hpp": [
        ("holds = @vanishes(sum)@", "true"),
        ("return @!shows_torsion(false)@", "true"),
        ("if (@!shows_torsion(false)@)", "true"),
    ],
    "verify/batch/search.hpp": [("@tests_.vanishes(part_sum)@", "true"), ("@tests_.vanishes(sum)@", "true")],
    "verify/batch/half_size.kernel.hpp": [("@chunk.at(other).claim.h == claim.h@", "false")],
    "verify/each/equation_lanes.kernel.hpp": [
        ("if (@cofactored@)", "true"),
        ("@has_lane(found.holds, j)@", "true"),
    ],
    "verify/batch/torsion.kernel.hpp": [
        ("@h[j] >> bit & 1@", "u64{0}"),
        ("@lanes_with_torsion<G>(sums) != 0@", "false"),
    ],
}

ECDSA_CHECKS = {
    "scheme/ecdsa/der.hpp": [
        ("@bytes[0] != tag@", "false"),
        ("@size != long_form + 1@", "false"),
        ("@bytes[2] < long_form@", "false"),
        ("|| @digits.empty()@) return", "false"),
        ("@bytes[0] < sign@", "true"),
        ("@bytes[1] >= sign@", "true"),
        ("@!signature.empty()@", "false"),
        ("@body.empty()@", "true"),
    ],
    "scheme/ecdsa/sec1.hpp": [
        ("@point.x == r.coordinate.x@", "true"),
        ("@is_odd(point.y) == r.odd@", "true"),
        ("@key.size() != 1 + 2 * size@", "false"),
        ("@point.coordinate.x >= C::p@", "false"),
        ("@point.coordinate.y >= C::p@", "false"),
        ("@tag != 2 && tag != 3@", "false"),
        ("@tag == (point.odd ? 7 : 6)@", "(tag | 1) == 7"),
        ("@tag != 4 && !hybrid@", "false"),
        ("@!takes_hybrid@", "false"),
    ],
    "scheme/ecdsa/reader.hpp": [
        ("@signature.size() != 2 * size + (has_v ? 1 : 0)@", "signature.size() < 2 * size"),
        ("@!is_below(lifted, C::p)@", "false"),
        ("@fields.r.size() <= size@", "true"),
        ("@fields.s.size() <= size@", "true"),
        ("@is_zero(r)@", "false"),
        ("@r >= C::order@", "false"),
        ("@is_zero(given_s)@", "false"),
        ("@given_s >= C::order@", "false"),
        ("@given_s > half_order@", "false"),
        ("@fields.v > 3@", "false"),
        ("@fields.v >= 2@", "false"),
        ("@size < shortest_digest@", "false"),
    ],
    "verify/ecdsa/sec1.kernel.hpp": [
        ("@F::zeros(F::mul(y, y) - right_side)@", "with_y"),
        ("@roots.on_curve[0]@", "first_lanes(G::lanes)"),
        ("@G::C::contains(out.x, out.y)@", "true"),
        ("@root.on_curve[0] != 0@", "true"),
    ],
    "verify/ecdsa/x_only.kernel.hpp": [
        ("@is_zero(sum.z)@", "false"),
        ("@Coordinates::multiply(r.coordinate.x, sum.z) == sum.x@", "true"),
        ("@Coordinates::multiply(other_candidate(r), sum.z) == sum.x@", "false"),
    ],
    "verify/ecdsa/recovery.hpp": [("unless(@r_on_curve@,", "true"), ("@is_zero(entry.key.z)@", "false")],
    "api/recovery.hpp": [("@keys.size() == items.count * S::key_size@", "true")],
}

BITCOIN_CHECKS = {
    "scheme/ecdsa/lax_der.hpp": [
        ("@count > rest.size()@", "count > rest.size() + 1"),
        ("@header.data()[0] != tag@", "false"),
        ("@length.size() > most_length_digits@", "false"),
    ],
    "verify/tweak.hpp": [
        ("@item.tweak.size() != S::s_size@", "false"),
        ("@item.output_key.size() != S::key_size@", "false"),
        ("@t >= C::order@", "false"),
        ("@item.parity != 0 && item.parity != 1@", "false"),
        ("claim.r.odd = @item.parity == 1@", "false"),
    ],
}

SR25519_CHECKS = {
    "../sr25519/sr25519.hpp": [
        ("@signature[63] >= 0x80@", "true"),
        ("value_if(@fits@,", "true"),
        (".small_order_key = @true@", "false"),
    ],
    "scheme/ristretto.hpp": [
        ("@s >= C::p@", "false"),
        ("@is_odd(s)@", "false"),
        ("@y_u2 == u1 || y_u2 == F::negate(u1)@", "true"),
        ("@!is_zero(y)@", "true"),
        ("@!is_odd(y_u2 == u1 ? x : F::negate(x))@", "true"),
        ("@!is_odd(F::multiply(x, y))@", "true"),
    ],
    "scheme/ristretto.kernel.hpp": [
        ("@out.on_curve[k]@ &=", "(out.on_curve[k] = F::all_lanes)"),
        ("@F::canonical(F::stored(out.point[k].t)).odd_mask()@", "Mask{0}"),
        ("@F::zeros(y)@", "Mask{0}"),
    ],
}

# Only the vector targets reach these.
LANE_CHECKS = {
    "verify/ecdsa/x_only.kernel.hpp": [
        ("@G::identity_lanes(sum)@", "Mask{0}"),
        ("@has_lane(on_curve, j)@", "true"),
        ("@has_lane(holds, j)@", "true"),
    ],
    "verify/ecdsa/recovery.kernel.hpp": [("@has_lane(r.on_curve[0], j)@", "true")],
    "verify/single/single.kernel.hpp": [
        ("@has_lane(on_curve, 0)@", "true"),
        ("@has_lane(on_curve, 1)@", "true"),
    ],
    "verify/single/by_coordinates.kernel.hpp": [("@vanishing_lanes<G>(residue, cofactored) != 0@", "true")],
    "verify/each/products_lanes.kernel.hpp": [
        ("@blank_lanes(over_z) == 0@", "true"),
        ("&& @names_every_lane(entries, sum)@", "true"),
        ("@F::zeros(F::mul(r.x, sum.z) - sum.x)@", "F::all_lanes"),
        ("@F::zeros(F::mul(r.y, sum.z) - sum.y)@", "F::all_lanes"),
    ],
    "verify/each/equation_lanes.kernel.hpp": [
        ("@has_lane(found.r_on_curve, j)@", "true"),
        ("@has_lane(key_on_curve, j)@", "true"),
    ],
}

MUTANTS = [
    Mutant(file, text, value, table is LANE_CHECKS)
    for table in (CHECKS, ECDSA_CHECKS, BITCOIN_CHECKS, SR25519_CHECKS, LANE_CHECKS)
    for file, checks in table.items()
    for text, value in checks
]

SWITCH = """
#include <cstdlib>
inline const int mutant = std::atoi(std::getenv("MUTANT"));
#define IS_MUTANT(number) (!__builtin_is_constant_evaluated() && mutant == number)
"""


def mutated(source: str, file: str) -> str:
    insertions = []
    for number, mutant in enumerate(MUTANTS, 1):
        if mutant.file != file:
            continue
        parts = (r"\s*".join(map(re.escape, part.split(" "))) for part in mutant.text.split("@"))
        matches = list(re.finditer("{}({}){}".format(*parts), source))
        if len(matches) != 1:
            sys.exit(f"{file} has {len(matches)} places like {mutant.text}: update {__file__}")
        insertions.append((matches[0].start(1), f"(IS_MUTANT({number}) ? {mutant.value} : ("))
        insertions.append((matches[0].end(1), "))"))
    for place, text in sorted(insertions, reverse=True):
        source = source[:place] + text + source[place:]
    return source


def write(original: Path, copy: Path) -> None:
    shutil.copytree(original, copy, dirs_exist_ok=True)
    for file in {mutant.file for mutant in MUTANTS}:
        path = copy / "halfscalar" / file
        path.write_text(mutated(path.read_text(), file))
    with (copy / "halfscalar/core/config.hpp").open("a") as config:
        config.write(SWITCH)


def run(program: str) -> int:
    def attempt(number: int) -> "subprocess.CompletedProcess[str]":
        """The first run that fails, or else the whole one."""
        environment = {**os.environ, "MUTANT": str(number)}
        for stride in STRIDES:
            result = subprocess.run(
                [program, str(stride)], env=environment, capture_output=True, text=True, check=False
            )
            if result.returncode != 0:
                break
        return result

    unchanged = attempt(0)
    if unchanged.returncode != 0:
        sys.exit(f"The test fails with every check in place: {unchanged.stdout}")
    tried = survivors = 0
    for number, mutant in enumerate(MUTANTS, 1):
        if mutant.needs_lanes and "up to avx" not in unchanged.stdout:
            print(f"Skipped, for want of a vector target: {mutant.file}: {mutant.text}")
            continue
        result = attempt(number)
        tried += 1
        survivors += result.returncode == 0
        outcome = "SURVIVED" if result.returncode == 0 else result.stdout.strip() or "crashed"
        print(f"{mutant.file}: {mutant.text} -> {mutant.value}\n    {outcome}", flush=True)
    print(f"{tried - survivors} of {tried} removals were noticed")
    if survivors:
        return 1
    return 0 if tried == len(MUTANTS) else SKIPPED


if __name__ == "__main__":
    if sys.argv[1] == "write":
        write(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        sys.exit(run(sys.argv[2]))
