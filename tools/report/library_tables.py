"""The tables of the library's own benchmarks."""

from __future__ import annotations

import math
from typing import Callable

from results import Key, Results, digits, grid, micro, setup, table, times


def beside_libsodium(results: Results, figures: dict[Key, float], labels: list[str]) -> str:
    libsodium = results["baseline", "libsodium"]
    return grid(figures, labels, lambda _, ns: f"{micro(ns)} ({times(libsodium / ns)})")


def beside(figures: dict[Key, float], labels: list[str], reference: Callable[[Key], float]) -> str:
    """Each time, and what multiple of its reference it is."""
    return grid(figures, labels, lambda key, ns: f"{micro(ns)} ({digits(ns / reference(key))})")


def ed25519(results: Results) -> str:
    figures = {key: ns for key, ns in results.under("calls").items() if key[0].startswith("Ed25519")}
    figures["libsodium", "", "verify"] = results["baseline", "libsodium"]
    return beside_libsodium(results, figures, ["Verifier", "Target"])


def schemes(results: Results) -> str:
    figures = {key: ns for key, ns in results.under("calls").items() if not key[0].startswith("Ed25519")}
    return beside(figures, ["Scheme", "Target"], lambda key: results[("calls", "Ed25519", *key[1:])])


def halvers(results: Results) -> str:
    figures = results.under("halvers")
    return beside(figures, ["Halver"], lambda key: figures["LehmerHalver", key[1]])


def ristretto(results: Results) -> str:
    figures = results.under("ristretto")
    ours: dict[Key, float] = {
        (target, call): ns for (target, scheme, call), ns in figures.items() if scheme == "Sr25519"
    }
    return beside(ours, ["Target"], lambda key: figures[key[0], "Ed25519", key[1]])


def curve9767(results: Results) -> str:
    figures = results.under("curve9767")
    return beside(figures, ["Halver"], lambda key: figures["No halving", key[1]])


def combiners(results: Results) -> str:
    figures = results.under("combiners")
    default = next(key[1] for key in figures if "FastestPlan" in key[1])
    return beside(figures, ["Target", "Coefficients and sum"], lambda key: figures[key[0], default, key[2]])


def small(results: Results) -> str:
    by_size = results.under("small")
    figures: dict[Key, float] = {(target, call, size): ns for (target, size, call), ns in by_size.items()}
    return grid(figures, ["Target", "Call"])


def culprits(results: Results) -> str:
    figures = results.under("culprits")
    return beside(figures, ["Target", "Rules", "Entries"], lambda key: figures[(*key[:-1], "verify_each")])


def threads(results: Results) -> str:
    figures = results.under("threads")
    return grid(figures, ["Call"], lambda key, ns: f"{micro(ns)} ({times(figures[key[0], '1'] / ns)})")


def prepared(results: Results) -> str:
    figures = {key: ns for key, ns in results.under("prepared").items() if key[-1] != "prepare"}
    return beside_libsodium(results, figures, ["Target", "Key"])


def break_even(results: Results) -> str:
    figures = results.under("prepared")
    calls = ["verify", "verify, 1024 signers", "each 64"]

    def signatures(target: str, size: str, call: str) -> str:
        saving = figures[target, "raw", call] - figures[target, size, call]
        return str(math.ceil(figures[target, size, "prepare"] / saving)) if saving > 0 else "never"

    rows = [
        [target, size, micro(ns), *(signatures(target, size, call) for call in calls)]
        for (target, size, column), ns in figures.items()
        if column == "prepare"
    ]
    return table(["Target", "Key", "prepare (µs)", *calls], rows, 2)


def long_message(results: Results) -> str:
    rows = [
        [name, digits(ns / 1e6), digits(64e9 / ns), times(results["long", "libsodium"] / ns)]
        for (name,), ns in results.under("long").items()
    ]
    return table(["Target", "ms", "MiB/s", "Speed"], rows)


def profile(results: Results) -> str:
    def rate(path: str, kind: str) -> float:
        """Only a batch runs four chains, whose squarings are packed."""
        rates = results.under("product", kind)
        return min(ns for (chains,), ns in rates.items() if chains != "4" or path == "verify_batch")

    def floor(path: str, part: str) -> float:
        counts = results.under("profile-products", path, part)
        return sum(count * rate(path, kind) for (kind,), count in counts.items())

    rows = []
    for path in dict.fromkeys(key[0] for key in results.under("profile")):
        parts = {part: ns for (part,), ns in results.under("profile", path).items()}
        whole = parts.pop("whole")
        parts["main loop"] = whole - sum(parts.values())
        for part, ns in parts.items():
            row = [path, part, f"{ns:,.0f}", f"{ns / whole:.0%}"]
            if counts := results.under("profile-products", path, part):
                lowest = floor(path, part)
                row += [*map(digits, counts.values()), f"{lowest:,.0f}", f"{ns - lowest:,.0f}"]
            rows.append(row)
        lowest = sum(floor(path, part) for part in parts)
        rows.append(
            [path, "**whole**", f"{whole:,.0f}", "", "", "", f"{lowest:,.0f}", f"{whole - lowest:,.0f}"]
        )
    headers = ["Path", "Part", "ns", "Share", "Multiplications", "Squarings", "Floor (ns)", "Gap (ns)"]
    return table(headers, (row + [""] * (len(headers) - len(row)) for row in rows), 2)


def in_nanoseconds(figures: dict[Key, float], label: str) -> str:
    return grid(figures, [label], lambda _, ns: digits(ns))


TABLES: dict[str, Callable[[Results], str]] = {
    "library-setup": setup,
    "ed25519": ed25519,
    "schemes": schemes,
    "small": small,
    "large": lambda results: grid(results.under("large"), ["Call"]),
    "threads": threads,
    "culprits": culprits,
    "prepared": prepared,
    "break-even": break_even,
    "long": long_message,
    "plans": lambda results: beside_libsodium(results, results.under("plans"), ["Plan"]),
    "halvers": halvers,
    "ristretto": ristretto,
    "curve9767": curve9767,
    "combiners": combiners,
    "multiscalar": lambda results: grid(results.under("multiscalar"), ["Target", "Method"]),
    "halving": lambda results: in_nanoseconds(results.under("halving"), "Algorithm"),
    "inversion": lambda results: in_nanoseconds(results.under("inversion"), "Algorithm"),
    "profile": profile,
    "products": lambda results: in_nanoseconds(results.under("product"), "Product"),
}
