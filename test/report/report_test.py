"""Tests tools/report as bench/run uses it, and that the project's pages show the stored results."""

import re
import shutil
import sys
import unittest
from pathlib import Path

from testing import ROOT, FolderTestCase, run

REPORT = ROOT / "tools/report/report.py"
ROUTES = "include/halfscalar/core/routes.hpp"
PAGES = ["README.md", "docs/key-cache.md", "docs/performance.md", "docs/paper.md"]

# On each class ours takes half of its own fastest peer's time, or a quarter.
RACE = {
    "race/ed25519/one/avx512_ifma/halfscalar verify": 10_000,
    "race/ed25519/one/avx512_ifma/quick": 20_000,
    "race/ed25519/one/avx2/halfscalar verify": 15_000,
    "race/ed25519/one/avx2/slow": 70_000,
    "race/ed25519/one/any/libsodium": 60_000,
    "race/ed25519/batch/avx2/halfscalar verify_batch": 5_000,
    "race/ed25519/batch/avx2/slow batch": 65_000,
}


def write_pages(root: Path) -> None:
    run(sys.executable, "-B", REPORT, root, "--write", cwd=root)


class ReportTest(FolderTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.folder / "docs/results"
        self.data.mkdir(parents=True)
        for page in PAGES:
            (self.folder / page).touch()

    def store(self, cpu: str, commit: str, *pieces: dict[str, int]) -> None:
        paths = [self.folder / f"{number}.tsv" for number in range(len(pieces) + 1)]
        paths[0].write_text(f"note\tCPU\t{cpu}\nnote\tCommit\t{commit}\n")
        for path, figures in zip(paths[1:], pieces):
            path.write_text("note\tRounds\t5\n" + "".join(f"ns\t{k}\t{ns}\n" for k, ns in figures.items()))
        run(sys.executable, "-B", REPORT, self.folder, "--store", *paths, cwd=self.folder)

    def lines(self, stem: str) -> list[str]:
        return (self.data / f"{stem}.tsv").read_text().splitlines()

    def table(self, marker: str) -> str:
        page = self.folder / "README.md"
        page.write_text(f"above\n<!-- table: {marker} -->\nstale\n<!-- end -->\nbelow\n")
        write_pages(self.folder)
        text = page.read_text("utf-8")
        self.assertRegex(text, r"(?s)^above\n.*\nbelow\n$")
        self.assertNotIn("stale", text)
        return text.replace("\N{MULTIPLICATION SIGN}", "x").replace("\N{EN DASH}", "-")

    def test_a_run_leaves_other_cpus_alone(self) -> None:
        self.store("A", "c1", RACE)
        write_pages(self.folder)
        before = {path: path.read_bytes() for path in self.data.iterdir()}
        self.store("B", "c2", {name: 2 * ns for name, ns in RACE.items()})
        write_pages(self.folder)
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(sorted(path.name for path in self.data.iterdir()), ["a.tsv", "b.tsv"])
        self.assertEqual(
            sorted(path.name for path in (self.folder / "build/report").iterdir()), ["a.md", "b.md"]
        )

    def test_a_partial_run_replaces_only_what_it_measured(self) -> None:
        self.store("A", "c1", {"t/x": 1, "t/y": 2})
        self.store("A", "c2", {"t/x": 3})
        self.assertEqual(self.lines("a")[-2:], ["figure\t2\tt/x\t3", "figure\t1\tt/y\t2"])
        self.assertIn("| c1, c2 |", self.table("machines"))
        self.store("A", "c3", {"t/y": 4})
        self.assertIn("| c2, c3 |", self.table("machines"))
        self.assertNotIn("c1", "".join(self.lines("a")))

    def test_pieces_keep_their_best(self) -> None:
        self.store("A", "c1", {"t/x": 7, "t/y": 2}, {"t/x": 5}, {"t/x": 6})
        expected = ["note\t1\tRounds\t5 to 15", "figure\t1\tt/x\t5", "figure\t1\tt/y\t2"]
        self.assertEqual(self.lines("a")[-3:], expected)

    def test_a_file_may_be_renamed_retitled_and_saved_on_windows(self) -> None:
        self.store("A", "c1", {"t/x": 1})
        text = "\r\n".join(self.lines("a")).replace("title\tA", "title\tAlpha")
        (self.data / "a.tsv").unlink()
        (self.data / "alpha.tsv").write_bytes(f"\ufeff{text}\r\n\r\n".encode())
        self.store("A", "c2", {"t/y": 2})
        self.assertEqual([path.name for path in self.data.iterdir()], ["alpha.tsv"])
        self.assertEqual(self.lines("alpha")[:2], ["cpu\tA", "title\tAlpha"])
        self.assertEqual(self.lines("alpha")[-2:], ["figure\t1\tt/x\t1", "figure\t2\tt/y\t2"])

    def test_each_class_faces_its_own_peers(self) -> None:
        self.store("A", "c1", RACE)
        expected = self.table("expected")
        self.assertIn("| Ed25519, one signature | 10.0 (2.00x quick) | 15.0 (4.00x libsodium) |", expected)
        # A loop is faster than this peer's batch.
        self.assertIn("| Ed25519, a batch of 1,024 |  | 5.00 (12.0x libsodium) |", expected)

    def test_the_headline_is_of_the_best_target(self) -> None:
        self.store("A", "c1", RACE | {"race/ed25519/one, known/avx512_ifma/halfscalar verify": 4_000})
        self.assertIn("| Ed25519, one signature | quick | 20.0 | 10.0 | 2.00x |", self.table("headline a"))
        self.assertRegex(self.table("summary a"), "2.00x .* new key, and 5.00x under a known")

    def test_a_race_without_the_rust_peers_makes_no_headline(self) -> None:
        self.store("A", "c1", {name: ns for name, ns in RACE.items() if re.search("halfscalar|any", name)})
        with self.assertRaisesRegex(AssertionError, "Rust peers"):
            self.table("headline a")

    def test_figures_without_a_table_or_a_reference_are_still_shown(self) -> None:
        self.store("A", "c1", {"novel/x": 123, "race/novel/one/any/x": 234, "halvers/HeeaHalver/mulx": 345})
        write_pages(self.folder)
        page = (self.folder / "build/report/a.md").read_text("utf-8")
        for row in ("| novel/x | 123 |", "| race/novel/one/any/x | 234 |", "| HeeaHalver/mulx | 345 |"):
            self.assertIn(row, page)

    def test_a_call_is_routed_where_another_target_is_clearly_faster(self) -> None:
        times = {1: (10, 20, 21), 2: (30, 20, 25), 4: (30, 20, 25), 8: (40, 20, 21), 16: (40, 20, 10)}
        self.store(
            "A (family 6, model 85)",
            "c1",
            {
                f"routes/short_edwards/verify_each/{count}/{target}": ns
                for count, row in times.items()
                for target, ns in zip(("mulx", "avx2", "avx512_fma"), row)
            },
        )
        write_pages(self.folder)
        row = "{0x655, CurveKind::short_edwards, Call::verify_each, %d, Target::%s}"
        self.assertEqual(
            re.findall(r"\{0x655.*\}", (self.folder / ROUTES).read_text()),
            [row % (1, "mulx"), row % (4, "avx2")],
        )

    def test_figures_from_an_arm_core_replace_its_modelled_routes(self) -> None:
        def rows() -> list[str]:
            write_pages(self.folder)
            return re.findall(r"\{0x41d0c, (.*)\}", (self.folder / ROUTES).read_text())

        self.store("A", "c1", {"novel/x": 1})
        self.assertIn("CurveKind::short_weierstrass, Call::verify, 1, Target::umulh", rows())
        times = {"short_edwards": (10, 20), "long_edwards": (20, 10)}
        self.store(
            "Neoverse-N1 (implementer 0x41, part 0xd0c)",
            "c1",
            {
                f"routes/{kind}/verify/1/{target}": ns
                for kind, row in times.items()
                for target, ns in zip(("umulh", "neon"), row)
            },
        )
        self.assertEqual(rows(), ["CurveKind::short_edwards, Call::verify, 1, Target::umulh"])

    def test_faults_are_named(self) -> None:
        self.store("A", "c1", {"t/x": 1})
        with self.assertRaisesRegex(AssertionError, "another CPU's"):
            self.store("a", "c1", {"t/x": 2})
        with self.assertRaisesRegex(AssertionError, "measured nothing"):
            self.store("A", "c2", {})
        for marker, cause in {
            "novel": "no table",
            "costs b": "no data file",
            "paper-2 a": "paper-2/",
        }.items():
            with self.subTest(marker), self.assertRaisesRegex(AssertionError, cause):
                self.table(marker)
        clean = self.lines("a")
        for line, cause in {
            "figure\t1\tt/y\tnan": r"a.tsv:6: 'nan' is not a figure",
            "figure\tt/y\t1": "a.tsv:6: expected",
            "figure\t9\tt/y\t1": "run 9 has no commit",
        }.items():
            (self.data / "a.tsv").write_text("\n".join([*clean, line]))
            with self.subTest(line), self.assertRaisesRegex(AssertionError, cause):
                write_pages(self.folder)


class ProjectTest(FolderTestCase):
    def test_the_pages_show_the_stored_results(self) -> None:
        shutil.copytree(ROOT / "docs", self.folder / "docs")
        shutil.copy(ROOT / "README.md", self.folder)
        write_pages(self.folder)
        for name in [*PAGES, ROUTES]:
            page = self.folder / name
            self.assertTrue(
                page.read_bytes() == (ROOT / name).read_bytes(), f"{name}: run ./dev bench report"
            )

    def test_links_to_results_find_their_headings(self) -> None:
        link = re.compile(r"\]\(([^)#]*performance\.md)#([^)]*)\)")
        pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
        links = [(page, *found) for page in pages for found in link.findall(page.read_text("utf-8"))]
        self.assertTrue(links)
        for page, target, anchor in links:
            headings = re.findall(r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
            self.assertIn(anchor, anchors, f"{page} links to {target}")


if __name__ == "__main__":
    unittest.main()
