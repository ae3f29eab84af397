"""The tables of the race against other libraries.

A figure is named race/SCHEME/WORK/TARGET/VERIFIER. The target of a Rust peer is the one of ours that it was
built to race, and that of a system's library is "any".
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from layout import Section, grid, micro, span, table, times
from results import Figures, Key, Results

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
CLASSES = {"avx2": "AVX2", "avx512_fma": "AVX-512", "avx512_ifma": "AVX-512 IFMA"}

# The rows of the README, and those of docs/performance.md.
HEADLINE = [("ed25519", work) for work in ("one", "one, known", "each", "batch")]
HEADLINE += [("bip340", "batch"), ("p256", "one"), ("p256", "each")]
EXPECTED = HEADLINE[:4]
EXPECTED += [(scheme, work) for scheme in ("ed448", "sr25519", "bip340") for work in ("one", "batch")]
EXPECTED += [(scheme, work) for scheme in ("p256", "p384", "p521", "secp256k1") for work in ("one", "each")]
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


def heats(on: list[Track], scheme: str, work: str) -> list[Heat]:
    return [heat for track in on if (heat := track.heat(scheme, work))]


def headline(cpus: list[Results]) -> str:
    measured = [target for target in CLASSES if any(track.target == target for track in tracks(cpus))]
    by_class = [[track for track in tracks(cpus) if track.target == target] for target in measured]
    rows = []
    for row in HEADLINE:
        found = [heats(on, *row) for on in by_class]
        names = dict.fromkeys(heat.peer_name.split()[0] for some in found for heat in some)
        rows.append([title_of(*row), ", ".join(names), *(span(map(Heat.lead, some)) for some in found)])
    headers = ["Our speed against the fastest peer", "That peer", *(CLASSES[target] for target in measured)]
    return table(headers, (row for row in rows if row[1]), 2)


def summary(cpus: list[Results]) -> str:
    on = [track for track in tracks(cpus) if track.target in CLASSES]

    def against_libsodium(work: str) -> str:
        name = ("race", "ed25519", "one", "any", "libsodium")
        found = [(track.results.figures, track.heat("ed25519", work)) for track in on]
        return span(figures[name] / heat.ours for figures, heat in found if heat)

    return (
        f"From AVX2 to AVX-512 IFMA, one Ed25519 signature verifies {against_libsodium('one')} as fast as "
        f"with libsodium, and a batch of 1,024 verifies {against_libsodium('batch')} as fast."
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
