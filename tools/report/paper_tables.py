"""Our results beside the figures of ElSheikh, Keskinkurt Paksoy, Cenk and Hasan, "Accelerating EdDSA
Signature Verification with Faster Scalar Size Halving" (2025), from which every constant here is quoted."""

from __future__ import annotations

from layout import Section, digits, micro, table, times
from results import Figures, Key

HALF_LENGTH = 127
OPERATIONS_PER_BIT = {
    "DSM, no table": 2.78,
    "DSM, B": 2.72,
    "QSM, no table": 1.92,
    "QSM, B": 1.85,
    "QSM, B and B'": 1.79,
}
PLANS = {
    "DsmBPlan": "DSM_B",
    "DsmBDoublePrePlan": "DSM_B_doublePre",
    "QsmBPlan": "QSM_B",
    "PaperPlan": "QSM_B_B'",
}
STATISTICS = {
    ("Ed25519", "reduce_basis"): ["94.95 (6.26)", "125.37 (1.55)", "124.36 (1.54)"],
    ("Ed25519", "hEEA_approx_q"): ["95.16 (6.39)", "125.85 (1.49)", "123.80 (1.48)"],
    ("Ed448", "reduce_basis"): ["168.91 (8.31)", "222.37 (1.55)", "221.36 (1.54)"],
    ("Ed448", "hEEA_approx_q"): ["169.71 (8.51)", "221.85 (1.49)", "221.80 (1.48)"],
}
HALVING_CYCLES: dict[Key, float] = {
    ("Ed25519", "hEEA_approx_q"): 3531.47,
    ("Ed25519", "reduce_basis"): 13823.46,
    ("Ed25519", "hEEA"): 30514.30,
    ("Ed25519", "hSIZE_HGCD"): 17933.06,
    ("Ed25519", "hSIZE_HGCD, first enhancement"): 4542,
    ("Ed25519", "hSIZE_HGCD, both enhancements"): 2975,
    ("Ed448", "hEEA_approx_q"): 9899.21,
    ("Ed448", "reduce_basis"): 43884.44,
    ("Ed448", "hEEA"): 56525.29,
    ("Ed448", "hSIZE_HGCD"): 13760.03,
}
VERIFICATION_CYCLES = {
    "DsmBPlan": 157752.02,
    "QsmBPlan": 132327.36,
    "DsmBDoublePrePlan": 156586.85,
    "PaperPlan": 125044.72,
}
BATCH_CYCLES = {
    "4": (131145.15, 143320.68),
    "8": (106204.45, 102196.24),
    "16": (90376.79, 82709.25),
    "32": (80660.46, 71612.68),
    "64": (74182.59, 65576.06),
    "128": (70412.98, 61687.25),
}
INVERSION_CYCLES: dict[Key, float] = {("EEA_approx_q",): 5230, ("binGCD",): 6299, ("safeGCD",): 3939}


def table_2(every: Figures) -> str:
    rows = []
    for name in [*OPERATIONS_PER_BIT, *PLANS]:
        count = every["paper-2", name]
        quoted = f"{OPERATIONS_PER_BIT[name]:.2f}b" if name in OPERATIONS_PER_BIT else ""
        rows.append([name, quoted, f"{count / HALF_LENGTH:.2f}b", f"{count:.1f}"])
    return table(["Method and precomputed tables", "Paper", "Ours", "Ours, in operations"], rows)


def table_3(every: Figures) -> str:
    rows = []
    for key, quoted in STATISTICS.items():
        found = every.under("paper-3", *key)
        ours = [f"{found[name,]:.2f} ({found[name + ' deviation',]:.2f})" for name in ("steps", "rho", "tau")]
        rows += [[*key, "paper", *quoted], ["", "", "ours", *ours]]
    return table(["Order", "Algorithm", "", "Steps", "Bits of rho", "Bits of tau"], rows, 3)


def routines(figures: Figures, cycles: dict[Key, float], labels: list[str], reference: str) -> str:
    """Each time is followed by its ratio to that of the algorithm `reference`."""
    rows = []
    for key in dict.fromkeys(key[:-1] for key in figures):
        base = (*key[:-1], reference)
        row = [*key, f"{cycles[key]:,.0f} ({digits(cycles[key] / cycles[base])})" if key in cycles else ""]
        for inputs in ("repeated", "fresh"):
            ns = figures[(*key, inputs)]
            row.append(f"{ns:,.0f} ({digits(ns / figures[(*base, inputs)])})")
        rows.append(row)
    return table([*labels, "Paper (cycles)", "Ours, repeated (ns)", "Ours, fresh (ns)"], rows, len(labels))


def compared(quoted: tuple[float, float] | None, before: float, after: float) -> list[str]:
    paper = [f"{quoted[0]:,.0f} → {quoted[1]:,.0f}", times(quoted[0] / quoted[1])] if quoted else ["", ""]
    return [*paper, f"{micro(before)} → {micro(after)}", times(before / after)]


COMPARISON = ["Paper (cycles)", "Speed-up", "Ours (µs)", "Speed-up"]


def table_5(every: Figures) -> str:
    rows = []
    pairs = [
        ("DsmBPlan", "QsmBPlan"),
        ("DsmBDoublePrePlan", "PaperPlan"),
        ("DsmBDoublePrePlan", "FastestPlan"),
    ]
    for scheme in ("Ed25519", "Ed448"):
        for old, new in pairs:
            in_paper = scheme == "Ed25519" and new in VERIFICATION_CYCLES
            quoted = (VERIFICATION_CYCLES[old], VERIFICATION_CYCLES[new]) if in_paper else None
            figures = compared(quoted, every["paper-5", scheme, old], every["paper-5", scheme, new])
            rows.append([scheme, f"{PLANS[old]} → {PLANS.get(new, new)}", *figures])
    return table(["Scheme", "Methods", *COMPARISON], rows, 2)


def table_6(every: Figures) -> str:
    rows = [
        [size, *compared(quoted, every["paper-6", size, "classic"], every["paper-6", size, "half-size"])]
        for size, quoted in BATCH_CYCLES.items()
    ]
    return table(["Batch", *COMPARISON], rows, 0)


def table_4(every: Figures) -> str:
    return routines(every.under("paper-4"), HALVING_CYCLES, ["Order", "Algorithm"], "hEEA_approx_q")


def appendix_a(every: Figures) -> str:
    return routines(every.under("paper-A"), INVERSION_CYCLES, ["Algorithm"], "EEA_approx_q")


SECTIONS = [
    Section(f"paper-{name[-1]}", f"The paper's {name}", "[The paper](../paper.md) explains it.", make)
    for name, make in {
        "Table 2": table_2,
        "Table 3": table_3,
        "Table 4": table_4,
        "Table 5": table_5,
        "Table 6": table_6,
        "Appendix A": appendix_a,
    }.items()
]
