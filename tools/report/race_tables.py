"""The tables of the race against other libraries."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from results import Key, Results, grid, micro, setup, table, times

MANIFEST = Path(__file__).resolve().parents[2] / "bench/peers/Cargo.toml"


def is_ours(name: str) -> bool:
    return name.startswith("halfscalar")


def libsodium(results: Results) -> float:
    return results["race-size", "single", "libsodium", "1"]


def by_size(results: Results, *kinds: str) -> dict[Key, float]:
    return {key: ns for kind in kinds for key, ns in results.under("race-size", kind).items()}


@dataclass
class Heat:
    """The best times for one kind of work. Ours is missing on a CPU without AVX-512 IFMA."""

    work: str
    ours: float | None
    ours_in_one_lane: float
    peer: float
    peer_name: str


def heats(results: Results) -> list[Heat]:
    """A verifier that answers a stronger question competes too."""

    def heat(work: str, field: dict[str, float]) -> Heat:
        ours = {name: ns for name, ns in field.items() if is_ours(name)}
        vector = [ns for name, ns in ours.items() if name.endswith("avx512_ifma")]
        scalar = [ns for name, ns in ours.items() if not name.endswith("avx512_ifma")]
        peer = min((ns, name) for name, ns in field.items() if not is_ours(name))
        return Heat(work, min(vector, default=None), min(scalar), *peer)

    def at(size: str, *kinds: str) -> dict[str, float]:
        return {name: ns for (name, count), ns in by_size(results, *kinds).items() if count == size}

    single = at("1", "single")
    known = {name: ns for (name,), ns in results.under("race-known", "single").items()}
    return [
        heat("One signature", single),
        heat("One signature, known signer", single | known),
        heat("1,024 signatures, a verdict each", single | at("1024", "each")),
        heat("A batch of 1,024", single | at("1024", "each", "batch")),
        heat("A batch of 8,192", single | at("8192", "each", "batch")),
    ]


def headline(results: Results) -> str:
    def cell(ns: float | None) -> str:
        return "" if ns is None else f"{micro(ns)} µs ({times(libsodium(results) / ns)})"

    rows = [
        [heat.work, cell(heat.ours), cell(heat.ours_in_one_lane), f"{heat.peer_name}: {cell(heat.peer)}"]
        for heat in heats(results)
    ]
    return table(["Ed25519, per signature", "halfscalar", "without AVX-512", "Fastest peer"], rows)


def ranking(figures: dict[str, float], baseline: float, baseline_name: str) -> str:
    ranked = sorted(figures.items(), key=lambda item: item[1])
    rows = [[name, micro(ns), times(baseline / ns)] for name, ns in ranked]
    return table(["Verifier", "µs", f"Against {baseline_name}"], rows)


def against_libsodium(results: Results, figures: dict[Key, float], name_at: int) -> str:
    return ranking({key[name_at]: ns for key, ns in figures.items()}, libsodium(results), "libsodium")


def against_fastest_peer(results: Results, scheme: str) -> str:
    figures = {name: ns for (name,), ns in results.under(f"race-{scheme}").items()}
    return ranking(figures, *min((ns, name) for name, ns in figures.items() if not is_ours(name)))


def versions(results: Results) -> str:
    lines = setup(results, [key for key, _ in results.notes])
    if any(key == "Rust" for key, _ in results.notes):
        pins = re.findall(r'^([\w-]+) = .*"=([\d.]+)"', MANIFEST.read_text(encoding="utf-8"), re.MULTILINE)
        timed = {key[1].split()[0] for key in results.under("race-size")}
        timed |= {key[0].split()[0] for key in results.under("race-sr25519")}
        ran = [
            pin for pin in pins if pin[0] in timed or ("25519" in pin[0] and pin[0].split("-")[0] in timed)
        ]
        crates = [f"{name} {version}" for name, version in ran]
        lines += "\n- Crates: " + ", ".join(crates)
    return lines


TABLES: dict[str, Callable[[Results], str]] = {
    "race-setup": versions,
    "headline": headline,
    "race-single": lambda results: against_libsodium(results, by_size(results, "single"), 0),
    "race-known": lambda results: against_libsodium(results, results.under("race-known"), 1),
    "race-size": lambda results: grid(by_size(results, "each", "batch"), ["Verifier"]),
    "race-bad": lambda results: grid(results.under("race-bad"), ["Verifier"]),
    "race-length": lambda results: grid(results.under("race-length"), ["Verifier"]),
    "race-ed448": lambda results: against_fastest_peer(results, "ed448"),
    "race-bip340": lambda results: against_fastest_peer(results, "bip340"),
    "race-sr25519": lambda results: against_fastest_peer(results, "sr25519"),
}
