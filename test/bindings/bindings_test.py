"""Tests the crate and the Go sample on the installed static C library, and the crate as a git dependency."""

import os
import shutil
import unittest
from pathlib import Path

from testing import KEYS, ROOT, FolderTestCase, run

CRATE = ROOT / "bindings/rust"
PROGRAM = """
fn main() {
    let file = |name| std::fs::read(name).unwrap();
    let (der, signature) = (file("openssl-ed25519.pub.der"), file("openssl-ed25519.sig"));
    for message in [file("message.txt"), vec![]] {
        let result = halfscalar::Ed25519::verify(&der[12..], &message, &signature);
        println!("{:?}", result.map_err(|error| error.reason()));
    }
}
"""


class ToolTestCase(FolderTestCase):
    def need(self, tool: str) -> None:
        if not shutil.which(tool) and not os.environ.get("CI"):
            self.skipTest(f"there is no {tool}")


class StaticLibraryTest(ToolTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.build = Path(os.environ["HALFSCALAR_BUILD"])
        install = "--install", self.build, "--component", "c_static", "--prefix", self.folder
        run(os.environ["CMAKE"], *install, cwd=self.folder)
        (package,) = self.folder.rglob("halfscalar-c-static.pc")
        self.search_path = f"PKG_CONFIG_PATH={package.parent}"

    def test_c_compiler_links_it(self) -> None:
        flags = run(
            "env", self.search_path, "pkg-config", "--cflags", "--libs", "halfscalar-c-static", cwd=ROOT
        )
        source = ROOT / "test/packaging/consumer/consumer.c"
        run(os.environ["CC"], "-std=c99", source, *flags.split(), "-o", "consumer", cwd=self.folder)
        run(self.folder / "consumer", cwd=KEYS)

    def test_crate(self) -> None:
        self.need("cargo")
        options = "--locked", "--all-features", "--target-dir", self.build / "rust"
        output = run("env", f"HALFSCALAR_LIB_DIR={self.build}/src", "cargo", "test", *options, cwd=CRATE)
        self.assertIn("has_the_verdicts_of_dalek ... ok", output)

    def test_go_sample(self) -> None:
        self.need("go")
        self.assertEqual(run("gofmt", "-l", ".", cwd=ROOT / "bindings/go"), "")
        # Go's cache does not notice that the library has changed or moved, but does notice a flag.
        flag = f"CGO_CFLAGS=-O2 -DFOLDER={self.folder.name}"
        command = "go", "test", "-count=1", "-vet=off", "-v"
        output = run("env", self.search_path, flag, *command, cwd=ROOT / "bindings/go")
        self.assertIn("PASS: TestHasTheVerdictsOfGo", output)


class GitDependencyTest(ToolTestCase):
    def test_one_line_is_enough(self) -> None:
        """The soak sets HALFSCALAR_WHOLE_CRATE. Without it, this builds only what is quickest."""
        self.need("cargo")
        source, user = self.folder / "source", self.folder / "user"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "target", "test"))
        shutil.copytree(ROOT / "include", source / "include", dirs_exist_ok=True)  # It has a folder "target".
        author = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
        for command in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "Test")):
            run("git", *command, cwd=source)

        is_whole = bool(os.environ.get("HALFSCALAR_WHOLE_CRATE"))
        features = ', features = ["all-schemes"]' if is_whole else ""
        (user / "src").mkdir(parents=True)
        (user / "src/main.rs").write_text(PROGRAM)
        (user / "Cargo.toml").write_text(
            '[package]\nname = "user"\nedition = "2021"\n\n'
            f'[dependencies]\nhalfscalar = {{ git = "{source.as_uri()}"{features} }}\n'
        )
        quickly = [] if is_whole else ["CXXFLAGS=-O0 -DHALFSCALAR_NO_INT128"]
        run("env", *quickly, "cargo", "build", "--target-dir", "target", cwd=user)
        self.assertEqual(run(user / "target/debug/user", cwd=KEYS), "Ok(())\nErr(Mismatch)\n")


if __name__ == "__main__":
    unittest.main()
