"""The stored results of one CPU, and how a new run enters them.

A data file has a line of tab-separated fields for each fact:

    cpu     TEXT            by this a run finds its file
    title   TEXT            what the pages call the CPU; edit it freely
    note    RUN KEY TEXT    the commit, compiler and so on of a run
    figure  RUN NAME VALUE  nanoseconds per input, unless the name or its table says otherwise

The benchmarks save pieces, whose lines are "note KEY TEXT" and "UNIT NAME VALUE".
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

# A figure's name, cut at the slashes.
Key = tuple[str, ...]
Notes = list[tuple[str, str]]


class ReportError(Exception):
    """Something that whoever runs the report must mend."""


class UnmeasuredError(KeyError):
    """A table needs a figure that no run has measured."""


class Figures(dict[Key, float]):
    def __missing__(self, key: Key) -> float:
        raise UnmeasuredError("/".join(key))

    def under(self, *prefix: str) -> Figures:
        """The figures whose keys start with the prefix, by the rest of their keys."""
        size = len(prefix)
        return Figures((key[size:], value) for key, value in self.items() if key[:size] == prefix)

    def heads(self) -> list[str]:
        """The distinct first parts of the keys."""
        return list(dict.fromkeys(key[0] for key in self))


def lines_of(path: Path) -> Iterable[tuple[str, list[str]]]:
    """The place and the fields of each line that is not blank."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if line.strip():
            yield f"{path}:{number}", line.split("\t")


def figure_of(text: str, place: str) -> float:
    if not re.fullmatch(r"\d+(\.\d*)?(e[-+]?\d+)?", text.strip()):
        raise ReportError(f"{place}: {text!r} is not a figure")
    return float(text)


@dataclass
class Run:
    """What one commit, compiler and machine gave."""

    figures: Figures = field(default_factory=Figures)
    notes: Notes = field(default_factory=list)

    @staticmethod
    def of_pieces(paths: Iterable[Path]) -> Run:
        """A figure that several pieces have keeps its best value, and their rounds add up."""
        run = Run()
        rounds: Counter[Key] = Counter()
        for path in paths:
            own_rounds = 0
            for place, fields in lines_of(path):
                if len(fields) != 3:
                    raise ReportError(f"{place}: expected three fields")
                unit, name, text = fields
                if (unit, name) == ("note", "Rounds"):
                    own_rounds = int(figure_of(text, place))
                elif unit != "note":
                    key, value = tuple(name.split("/")), figure_of(text, place)
                    run.figures[key] = min(value, run.figures.get(key, value))
                    if own_rounds > 0:
                        rounds[key] += own_rounds
                elif (name, text) not in run.notes:
                    run.notes.append((name, text))
        if rounds:
            ends = sorted({min(rounds.values()), max(rounds.values())})
            run.notes.append(("Rounds", " to ".join(map(str, ends))))
        return run


@dataclass
class Results:
    cpu: str
    title: str
    path: Path
    figures: Figures = field(default_factory=Figures)
    run_of: dict[Key, int] = field(default_factory=dict)
    notes: dict[int, Notes] = field(default_factory=dict)

    @staticmethod
    def read(path: Path) -> Results:
        results = Results("", "", path)
        for place, (kind, *fields) in lines_of(path):
            if kind in ("cpu", "title") and len(fields) == 1:
                setattr(results, kind, fields[0].strip())
            elif kind == "note" and len(fields) == 3 and fields[0].isdigit():
                results.notes.setdefault(int(fields[0]), []).append((fields[1], fields[2]))
            elif kind == "figure" and len(fields) == 3 and fields[0].isdigit():
                key = tuple(fields[1].split("/"))
                results.figures[key], results.run_of[key] = figure_of(fields[2], place), int(fields[0])
            else:
                raise ReportError(f"{place}: expected a cpu, title, note or figure")
        if not results.cpu or not results.title:
            raise ReportError(f"{path}: expected a cpu and a title")
        for run in set(results.run_of.values()):
            if "Commit" not in dict(results.notes.get(run, [])):
                raise ReportError(f"{path}: run {run} has no commit")
        return results

    def write(self) -> None:
        lines = [f"cpu\t{self.cpu}", f"title\t{self.title}"]
        lines += [f"note\t{run}\t{key}\t{text}" for run, notes in self.notes.items() for key, text in notes]
        lines += [f"figure\t{self.run_of[key]}\t{'/'.join(key)}\t{x:.6g}" for key, x in self.figures.items()]
        self.path.write_text("\n".join(lines) + "\n", encoding="utf-8")

    def add(self, run: Run) -> None:
        """Replaces just the figures that the run has. The others keep their place and their run's notes."""
        number = max(self.notes, default=0) + 1
        self.figures.update(run.figures)
        self.run_of.update(dict.fromkeys(run.figures, number))
        self.notes[number] = [note for note in run.notes if note[0] != "CPU"]
        live = set(self.run_of.values())
        self.notes = {old: notes for old, notes in self.notes.items() if old in live}

    def note(self, name: str, *tables: str) -> str:
        """What the runs say that measured these tables, or any table."""
        runs = sorted({run for key, run in self.run_of.items() if not tables or key[0] in tables})
        return ", ".join(dict.fromkeys(text for run in runs for key, text in self.notes[run] if key == name))


def read_all(folder: Path) -> list[Results]:
    return [Results.read(path) for path in sorted(folder.glob("*.tsv"))]


def store(run: Run, folder: Path) -> Results:
    """Adds the run to the file of its CPU, and touches no other."""
    cpus = [text for key, text in run.notes if key == "CPU"]
    commits = [text for key, text in run.notes if key == "Commit"]
    if len(cpus) != 1 or len(commits) != 1:
        raise ReportError("The pieces of a run must name one CPU and one commit.")
    if not run.figures:
        raise ReportError("The run measured nothing.")
    results = next((known for known in read_all(folder) if known.cpu == cpus[0]), None)
    if results is None:
        path = folder / ("-".join(re.findall(r"[a-z0-9]+", cpus[0].lower())) + ".tsv")
        if path.exists():
            raise ReportError(f"{path} is another CPU's. Rename it.")
        results = Results(cpus[0], cpus[0], path)
    results.add(run)
    folder.mkdir(parents=True, exist_ok=True)
    results.write()
    return results
