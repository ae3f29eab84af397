"""The tables of the library's own benchmarks."""

from __future__ import annotations

import math

from layout import Section, beside, digits, grid, micro, table, times
from results import Figures, Key, UnmeasuredError

DEFAULT_COMBINER, HALF_SIZE_COMBINER = "independent, automatic (FastestPlan)", "half-size, automatic"
LONGEST_TASK, SHORT_CALL = "longest task of a block, in microseconds", "a call of 100, in microseconds"


def beside_libsodium(every: Figures, figures: Figures, labels: list[str]) -> str:
    libsodium = every["baseline", "libsodium"]
    return grid(figures, labels, lambda _, ns: f"{micro(ns)} ({times(libsodium / ns)})")


def calls(every: Figures) -> str:
    libsodium = every["baseline", "libsodium"]
    figures = Figures({**every.under("calls"), ("libsodium", "", "verify"): libsodium})

    def cell(key: Key, ns: float) -> str:
        return micro(ns) + (f" ({times(libsodium / ns)})" if key[0].startswith("Ed25519") else "")

    return grid(figures, ["Verifier", "Target"], cell)


def halvers(every: Figures) -> str:
    figures = every.under("halvers")
    return beside(figures, ["Halver"], lambda key: figures["LehmerHalver", key[1]])


def ristretto(every: Figures) -> str:
    figures = every.under("ristretto")
    return beside(figures, ["Target", "Scheme"], lambda key: figures[key[0], "Ed25519", key[2]])


def curve9767(every: Figures) -> str:
    figures = every.under("curve9767")
    return beside(figures, ["Halver"], lambda key: figures["No halving", key[1]])


def combiners(every: Figures) -> str:
    figures = every.under("combiners")
    labels = ["Target", "Coefficients and sum"]
    return beside(figures, labels, lambda key: figures[key[0], DEFAULT_COMBINER, key[2]])


def hashes(every: Figures) -> str:
    figures = every.under("hashes")
    return beside(figures, ["Hash", "Bytes"], lambda key: figures[(*key[:-1], "OpenSSL")])


def cache(every: Figures) -> str:
    figures = every.under("cache")
    return beside(figures, ["Scheme", "Keys"], lambda key: figures[(*key[:-1], "verify")])


def combiner_gain(every: Figures) -> str:
    figures = every.under("combiners")
    gains: dict[Key, float] = {
        (target, size): figures[target, DEFAULT_COMBINER, size] / ns
        for (target, name, size), ns in figures.items()
        if name == HALF_SIZE_COMBINER
    }
    if not gains:
        raise UnmeasuredError(f"combiners/*/{HALF_SIZE_COMBINER}")
    return grid(gains, ["Target"], lambda _, gain: times(gain))


def small(every: Figures) -> str:
    by_size = every.under("small")
    return grid(
        {(target, call, size): ns for (target, size, call), ns in by_size.items()}, ["Target", "Call"]
    )


def culprits(every: Figures) -> str:
    figures = every.under("culprits")
    return beside(figures, ["Target", "Rules", "Entries"], lambda key: figures[(*key[:-1], "verify_each")])


def block(every: Figures) -> str:
    figures = Figures(
        ((rules, case, target), ns) for (target, rules, case), ns in every.under("block").items()
    )

    def reference(key: Key) -> float:
        rules, case, target = key
        return figures[rules, "prepared, verify_each" if case.startswith("prepared") else "clean", target]

    return beside(figures, ["Rules", "Case"], reference)


def threads(every: Figures) -> str:
    figures = every.under("threads")
    return grid(figures, ["Call"], lambda key, ns: f"{micro(ns)} ({times(figures[key[0], '1'] / ns)})")


def prepared(every: Figures) -> str:
    figures = Figures((key, ns) for key, ns in every.under("prepared").items() if key[-1] != "prepare")
    return beside_libsodium(every, figures, ["Target", "Key"])


def break_even(every: Figures) -> str:
    figures = every.under("prepared")
    ways = ["verify", "verify, 1024 signers", "each 64"]

    def signatures(target: str, size: str, way: str) -> str:
        saving = figures[target, "raw", way] - figures[target, size, way]
        return str(math.ceil(figures[target, size, "prepare"] / saving)) if saving > 0 else "never"

    rows = [
        [target, size, micro(ns), *(signatures(target, size, way) for way in ways)]
        for (target, size, column), ns in figures.items()
        if column == "prepare"
    ]
    return table(["Target", "Key", "prepare (µs)", *ways], rows, 2)


def long_message(every: Figures) -> str:
    rows = [
        [name, digits(ns / 1e6), digits(64e9 / ns), times(every["long", "libsodium"] / ns)]
        for (name,), ns in every.under("long").items()
    ]
    return table(["Target", "ms", "MiB/s", "Speed"], rows)


def paths(every: Figures) -> dict[tuple[str, str], tuple[dict[str, float], float]]:
    """By target and path: the time of each part, and of the whole."""
    found = {}
    for target, path in dict.fromkeys(key[:2] for key in every.under("profile")):
        figures = every.under("profile", target, path)
        whole = figures["whole",]
        parts = {part: ns for (part,), ns in figures.items() if part != "whole"}
        found[target, path] = {**parts, "main loop": whole - sum(parts.values())}, whole
    return found


def shares(every: Figures) -> str:
    names = ["hash", "decode", "halve", "tables", "main loop"]
    rows = [
        [*key, *(f"{parts[name] / whole:.0%}" if name in parts else "" for name in names)]
        for key, (parts, whole) in paths(every).items()
    ]
    return table(["Target", "Call", *names], rows, 2)


def profile(every: Figures) -> str:
    def floor(target: str, path: str, part: str) -> float:
        def rate(kind: str) -> float:
            """Only a batch runs four chains, whose squarings may be packed."""
            chains = ["1", "2", "4"] if path == "verify_batch" else ["1", "2"]
            return min(every["product", target, kind, count] for count in chains)

        counts = every.under("profile-products", target, path, part)
        return sum(count * rate(kind) for (kind,), count in counts.items())

    rows = []
    for (target, path), (parts, whole) in paths(every).items():
        for part, ns in parts.items():
            rows.append([target, path, part, f"{ns:,.0f}", f"{ns / whole:.0%}"])
            if counts := every.under("profile-products", target, path, part):
                rows[-1] += [*map(digits, counts.values()), f"{floor(target, path, part):,.0f}"]
        lowest = sum(floor(target, path, part) for part in parts)
        rows.append(
            [target, path, "**whole**", f"{whole:,.0f}", "", "", "", f"{lowest:,.0f}" if lowest else ""]
        )
    return table(
        ["Target", "Call", "Part", "ns", "Share", "Multiplications", "Squarings", "Floor (ns)"], rows, 3
    )


def costs(every: Figures) -> str:
    return grid(every.under("costs"), ["Program"], lambda _, x: f"{x:,.{0 if x >= 9.95 else 1}f}")


def plain(every: Figures, prefix: str, *labels: str) -> str:
    return grid(every.under(prefix), labels, lambda _, value: digits(value))


SECTIONS = [
    Section(
        "calls",
        "Calls and targets",
        "In brackets is Ed25519's speed against libsodium. Jubjub is EdDSA from the curve's parameters "
        "alone: the library has no code for it.",
        calls,
    ),
    Section("ristretto", "Sr25519 beside Ed25519", "In brackets is the time against Ed25519's.", ristretto),
    Section(
        "small",
        "Small calls",
        "The columns are signatures a call. `verify` is a loop, and `verify_batch` gives a verdict each.",
        small,
    ),
    Section(
        "large",
        "Large calls",
        "Beyond 65,536 the signatures repeat, too far apart for their keys to be merged.",
        lambda every: grid(every.under("large"), ["Call"]),
    ),
    Section(
        "hashes",
        "SHA-2 on one message",
        "By each compression function that the CPU runs, and by OpenSSL.",
        hashes,
    ),
    Section(
        "cache",
        "The key cache",
        "One signature a call, by the order in which keys come.",
        cache,
    ),
    Section("threads", "Threads", "By the threads of a `ThreadPool`, with the speed against one.", threads),
    Section(
        "block",
        "A ledger's block",
        "`verify_batch` with a verdict each, on 2,000 signatures from 200 signers. In brackets is the time "
        "against the clean block, or against `verify_each` if the keys are prepared. Threads are played in "
        "turn on one core, so their rows are the total work.",
        block,
    ),
    Section(
        LONGEST_TASK,
        "The longest task of a block",
        "Microseconds for one task, on the best target: the least of 20 calls.",
        lambda every: plain(every, LONGEST_TASK, "Rules"),
    ),
    Section(
        SHORT_CALL,
        "A short call on a busy pool",
        "Microseconds for a call of 100 signatures, while another thread keeps the pool busy with 8,000. "
        "These come from 80 calls in a row and not from rounds, so they are noisier.",
        lambda every: plain(every, SHORT_CALL, "Statistic"),
    ),
    Section(
        "culprits",
        "Finding culprits",
        "`verify_batch` with a verdict each, with its time against `verify_each`. Bad entries lie at random.",
        culprits,
    ),
    Section(
        "prepared",
        "Prepared keys",
        "Sixteen keys sign in turn; in brackets is the speed against libsodium. With 1,024 signers the "
        "tables of `KeySize::fastest` no longer fit the caches. A batch merges repeated keys, so its raw "
        "rows are faster here than under distinct keys.",
        prepared,
    ),
    Section(
        "prepared",
        "When preparing pays",
        "The number of signatures after which `prepare` has paid for itself, for each way of verifying them.",
        break_even,
    ),
    Section(
        "long", "A message of 64 MiB", "This is SHA-512's time. The speed is against libsodium.", long_message
    ),
    Section(
        "plans",
        "Plans",
        "`verify`, with its speed against libsodium. The paper's methods run in one lane on every target.",
        lambda every: beside_libsodium(every, every.under("plans"), ["Plan"]),
    ),
    Section("halvers", "Halvers", "A whole `verify` with each, and its time against the default's.", halvers),
    Section("curve9767", "Curve9767", "`verify` with each halver, and its time against none.", curve9767),
    Section(
        "combiners",
        "Combiners",
        "`verify_batch` by its size, with its time against `FastestPlan`.",
        combiners,
    ),
    Section(
        "multiscalar",
        "Multi-scalar multiplication",
        "Microseconds per term of `multiscalar` on Edwards25519, by the number of terms. The scalars have "
        "full size, and the time includes checking that each point is on the curve. Bos-Coster runs in one "
        "lane.",
        lambda every: grid(every.under("multiscalar"), ["Target", "Method"]),
    ),
    Section(
        "halving",
        "Halving",
        "Nanoseconds per value, by the bits of the modulus. `_span` is the form for many values, and "
        "`_run_time` takes a `Modulus`. `_unshrunk`, `_shrunk_once` and `_every_second` drop fewer limbs.",
        lambda every: plain(every, "halving", "Algorithm"),
    ),
    Section(
        "inversion",
        "Inversion",
        "Nanoseconds per value, by the bits of the modulus.",
        lambda every: plain(every, "inversion", "Algorithm"),
    ),
    Section(
        "profile",
        "Parts and their floors",
        "Nanoseconds per Ed25519 signature, in [these parts](../performance.md#where-the-time-goes). The "
        "multiplications and squarings are of whole vectors, counted from the formulas in "
        "`bench/profile.cpp`. A floor is those counts at the best rates of the next table, whose last column "
        "only a batch reaches. It leaves out additions, shuffles and table look-ups.",
        profile,
    ),
    Section(
        "product",
        "Field products",
        "Nanoseconds per product of a whole vector, with its carries, by how many are independent.",
        lambda every: plain(every, "product", "Target", "Product"),
    ),
    Section("costs", "Costs", "[Performance](../performance.md#costs) says what these are.", costs),
]
