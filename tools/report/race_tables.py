"""The tables of the race against other libraries.

A figure is named race/SCHEME/WORK/TARGET/VERIFIER. The target of a Rust peer is the one of ours that it was
built to race, and that of a system's library is "any".
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from layout import TARGETS, Section, grid, micro, table, times
from results import Figures, Key, Results, UnmeasuredError

SCHEMES = {
    "ed25519": "Ed25519",
    "ed448": "Ed448",
    "sr25519": "Sr25519",
    "bip340": "BIP-340",
    "p256": "ECDSA P-256",
    "p384": "ECDSA P-384",
    "p521": "ECDSA P-521",
    "secp256k1": "ECDSA secp256k1",
    "secp256k1-compressed": "ECDSA secp256k1, compressed keys",
    "secp256k1-recoverable": "ECDSA secp256k1 with v",
    "secp256k1-recovery": "secp256k1 key recovery",
    "secp256k1-tweak": "Taproot tweak",
    "secp256k1-zilliqa": "Zilliqa",
}


class Work(NamedTuple):
    title: str
    # A verifier that answers a stronger question competes too.
    rivals: tuple[str, ...]


WORKS = {
    "one": Work("one signature", ()),
    "one, known": Work("known signer", ("one",)),
    "each": Work("a verdict each", ("one",)),
    "each, known": Work("a verdict each, known signers", ("one", "one, known", "each")),
    "batch": Work("a batch of 1,024", ("one", "each")),
    "batch, known": Work(
        "a batch of 1,024, 16 signers", ("one", "one, known", "each", "each, known", "batch")
    ),
}

# The rows of the README, and those of docs/performance.md.
HEADLINE = [(scheme, work) for scheme in ("ed25519", "p256", "bip340") for work in ("one", "one, known")]
HEADLINE += [("ed25519", "each"), ("ed25519", "batch"), ("bip340", "batch")]
EXPECTED = [("ed25519", work) for work in ("one", "one, known", "each", "batch")]
EXPECTED += [(scheme, work) for scheme in ("ed448", "sr25519", "bip340") for work in ("one", "batch")]
EXPECTED += [("p256", work) for work in ("one", "one, known", "each")]
EXPECTED += [(scheme, work) for scheme in ("p384", "p521", "secp256k1") for work in ("one", "each")]
EXPECTED += [("secp256k1-recoverable", "batch"), ("secp256k1-recovery", "each")]
EXPECTED += [("secp256k1-tweak", "one"), ("secp256k1-tweak", "batch")]
EXPECTED += [("secp256k1-compressed", "one"), ("secp256k1-zilliqa", "one")]


def is_ours(name: str) -> bool:
    return name.startswith("halfscalar")


def title_of(scheme: str, work: str) -> str:
    return f"{SCHEMES[scheme]}, {WORKS[work].title}"


class Heat(NamedTuple):
    ours: float
    peer: float
    peer_name: str

    def lead(self) -> float:
        return self.peer / self.ours


class Track(NamedTuple):
    """One CPU, racing as one class."""

    results: Results
    target: str

    def title(self) -> str:
        return f"{self.results.title}, {self.target}"

    def heat(self, scheme: str, work: str) -> Heat | None:
        """Our call for this work beside the fastest peer, if both were measured."""
        figures = self.results.figures.under("race", scheme)
        ours = [ns for (name,), ns in figures.under(work, self.target).items() if is_ours(name)]
        peers = [
            (ns, name)
            for (their_work, target, name), ns in figures.items()
            if their_work in (work, *WORKS[work].rivals)
            and target in (self.target, "any")
            and not is_ours(name)
        ]
        return Heat(min(ours), *min(peers)) if ours and peers else None


def tracks(cpus: list[Results]) -> list[Track]:
    """Only where the Rust peers ran: without them the fastest peer would be a slow one."""
    found = []
    for results in cpus:
        keys = results.figures.under("race")
        targets = dict.fromkeys(key[2] for key in keys if key[2] != "any" and not is_ours(key[3]))
        found += [Track(results, target) for target in targets]
    return found


def best_track(cpu: Results) -> Track:
    on = tracks([cpu])
    if not on:
        raise UnmeasuredError("race, with the Rust peers")
    return min(on, key=lambda track: TARGETS.index(track.target))


def headline(cpu: Results) -> str:
    track = best_track(cpu)
    rows = [
        [title_of(*row), heat.peer_name.split()[0], micro(heat.peer), micro(heat.ours), times(heat.lead())]
        for row in HEADLINE
        if (heat := track.heat(*row))
    ]
    title = f"One {cpu.title} core, at {cpu.note('Commit', 'race')}"
    return table([title, "Fastest peer", "Its µs", "Our µs", "Our speed"], rows, 2)


def summary(cpu: Results) -> str:
    new, known = (best_track(cpu).heat("ed25519", work) for work in ("one", "one, known"))
    if not new or not known:
        raise UnmeasuredError("race/ed25519/one")
    return (
        f"On {cpu.title}, one Ed25519 signature verifies **{times(new.lead())} as fast as with the "
        f"fastest peer under a new key, and {times(known.lead())} under a known one.**"
    )


def expected(cpus: list[Results]) -> str:
    def cell(heat: Heat | None) -> str:
        return f"{micro(heat.ours)} ({times(heat.lead())} {heat.peer_name.split()[0]})" if heat else ""

    on = tracks(cpus)
    rows = ([title_of(*row), *(cell(track.heat(*row)) for track in on)] for row in EXPECTED)
    return table(
        ["µs per signature", *map(Track.title, on)], (row for row in rows if any(row[1:])), len(on) + 1
    )


def field(scheme: str, every: Figures) -> str:
    figures = every.under("race", scheme)
    ranked = sorted(figures.items(), key=lambda item: (list(WORKS).index(item[0][0]), item[1]))
    by_target: dict[Key, float] = {
        (WORKS[work].title, name, target): ns for (work, target, name), ns in ranked
    }
    return grid(by_target, ["Work", "Verifier"])


def sweep(prefix: str, every: Figures) -> str:
    by_target = sorted(every.under(prefix).items(), key=lambda item: item[0][0])
    return grid(dict(by_target), ["Target", "Verifier"])


FIELD = "The columns are [targets, and the peers built to race them](../performance.md#the-race)."
SECTIONS = [
    *(
        Section(f"race/{scheme}", f"The race: {title}", FIELD, partial(field, scheme))
        for scheme, title in SCHEMES.items()
    ),
    Section(
        "race-size",
        "The race by signatures a call",
        "Ed25519. A batch here gives one verdict for all.",
        partial(sweep, "race-size"),
    ),
    Section(
        "race-bad",
        "The race by bad entries",
        "Each verifier must name every bad entry among 1,024 of Ed25519. The columns count the bad ones, "
        "whose messages were changed. A peer's batch that fails is followed by that peer's verification of "
        "each entry.",
        partial(sweep, "race-bad"),
    ),
    Section(
        "race-length",
        "The race by message length",
        "Ed25519. The columns are bytes. Verifiers that take many signatures get 256 a call.",
        partial(sweep, "race-length"),
    ),
]
