"""Builds and runs a consumer outside the checkout by each packaging route. All of it is unoptimised."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from testing import KEYS, ROOT, FolderTestCase, run

CC, CXX, CMAKE, CPACK, CTEST = (os.environ[name] for name in ("CC", "CXX", "CMAKE", "CPACK", "CTEST"))
CONSUMER = Path(__file__).resolve().parent / "consumer"
CHECK_A_FILE = ("--key", "openssl-ed448.pub.pem", "--signature", "openssl-ed448.sig", "message.txt")


class PackagingTest(FolderTestCase):
    source: Path
    build: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        """Builds and installs a copy, in which no package can be found, and moves what it installed."""
        temporary = tempfile.TemporaryDirectory()
        cls.addClassCleanup(temporary.cleanup)
        top = Path(temporary.name)
        cls.source, cls.build, cls.prefix = top / "source", top / "build", top / "moved"
        for folder in ("cmake", "docs", "examples", "include", "src", "test"):
            shutil.copytree(ROOT / folder, cls.source / folder)
        shutil.copy(ROOT / "CMakeLists.txt", cls.source)

        hide = [f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE")]
        hide += [f"-DCMAKE_FIND_ROOT_PATH={top / 'nowhere'}", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]
        flags = "-O0 -DHALFSCALAR_NO_INT128"  # The portable target alone is quickest to build.
        options = ["-DBUILD_TESTING=OFF", f"-DCMAKE_CXX_FLAGS={flags}", "-DCMAKE_INSTALL_LIBDIR=lib"]
        run(CMAKE, "-S", cls.source, "-B", cls.build, *options, *hide, cwd=top)
        run(CMAKE, "--build", cls.build, cwd=top)
        run(CMAKE, "--install", cls.build, "--prefix", top / "installed", cwd=top)
        (top / "installed").rename(cls.prefix)

    def tool(self, *command: object) -> str:
        return run(*command, cwd=self.folder)

    def build_consumer(self, *options: str, targets: tuple[str, ...] = ()) -> None:
        self.tool(CMAKE, "-S", CONSUMER, "-B", ".", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.tool(CMAKE, "--build", ".", "--target", "all", *targets)
        for program in ("with_headers", *targets):
            run(self.folder / program, cwd=KEYS)
        for entry in json.loads((self.folder / "compile_commands.json").read_text()):
            if Path(entry["file"]).parent == CONSUMER:
                self.assertNotRegex(entry["command"], r" -[WOmf]")

    def assert_nothing_else_is_built_tested_or_installed(self) -> None:
        self.assertEqual([path.name for path in self.folder.rglob("*.o")], ["consumer.cpp.o"])
        self.assertIn("Total Tests: 0", self.tool(CTEST, "--show-only"))
        self.tool(CMAKE, "--install", ".", "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def compile_and_run(self, *command: object) -> None:
        self.tool(*command, "-o", "consumer", f"-Wl,-rpath,{self.prefix / 'lib'}")
        run(self.folder / "consumer", cwd=KEYS)

    def test_find_package(self) -> None:
        options = "-DROUTE=find_package", f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.build_consumer(*options, targets=("with_compiled", "with_c"))

    def test_a_project_of_its_own_benchmarks_beside_ours(self) -> None:
        project = shutil.copytree(ROOT / "examples/benchmark", self.folder / "project")
        with (project / "compare.cpp").open("a") as source:
            source.write((CONSUMER.parent / "more_benchmarks.cpp").read_text())
        flags = "-DCMAKE_CXX_FLAGS=-DHALFSCALAR_NO_INT128"
        self.tool(CMAKE, "-S", project, "-B", ".", f"-DCMAKE_PREFIX_PATH={self.prefix}", flags)
        self.tool(CMAKE, "--build", ".")
        program = self.folder / "compare"
        names = self.tool(program, "--benchmark_list_tests").split("\n")
        self.assertEqual(sum(name.startswith("halving/") for name in names), 6 + 2)
        self.assertIn("calls/Mine/portable/batch 1024/real_time", names)

        chosen = "--benchmark_filter=halving/(heea_approx_q|mine|wrong)/|verify"
        self.tool(program, chosen, "--benchmark_min_time=0.001", "--benchmark_out=rows.json")
        rows = {row["name"]: row for row in json.loads((self.folder / "rows.json").read_text())["benchmarks"]}
        # That halver gives the fractions of ours, so only other inputs could give it other lengths.
        self.assertEqual(rows["halving/mine/253"]["tau_bits"], rows["halving/heea_approx_q/253"]["tau_bits"])
        self.assertAlmostEqual(rows["halving/mine/253"]["longer_bits"], 126, delta=2)
        self.assertIn("too long", rows["halving/wrong/253"]["error_message"])
        for name in ("Mine", "Ed25519", "BIP-340", "ECDSA"):
            self.assertGreater(rows[f"calls/{name}/portable/verify/real_time"]["items_per_second"], 0)
        self.assertIn("wrong size", rows["calls/Wrong/portable/verify/real_time"]["error_message"])

    def test_fetch_content(self) -> None:
        author = "-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"
        for command in (("init", "-b", "main"), ("add", "."), (*author, "commit", "-m", "Test")):
            run("git", *command, cwd=self.source)
        self.build_consumer("-DROUTE=FetchContent", f"-DSOURCE={self.source.as_uri()}")
        self.assert_nothing_else_is_built_tested_or_installed()

    def test_add_subdirectory(self) -> None:
        self.build_consumer("-DROUTE=add_subdirectory", f"-DSOURCE={self.source}")
        self.assert_nothing_else_is_built_tested_or_installed()

    def test_debug_build_optimises_the_compiled_target_alone(self) -> None:
        options = "-DROUTE=add_subdirectory", f"-DSOURCE={self.source}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
        self.tool(CMAKE, "-S", CONSUMER, "-B", ".", "-DCMAKE_BUILD_TYPE=Debug", *options)
        entries = json.loads((self.folder / "compile_commands.json").read_text())
        optimised = {Path(entry["file"]).parent for entry in entries if " -O2 " in entry["command"]}
        self.assertEqual(optimised, {self.source / "src/compiled"})

    def test_pkg_config(self) -> None:
        for package, *command in (
            ("halfscalar", CXX, "-std=c++20", CONSUMER / "consumer.cpp"),
            ("halfscalar-compiled", CXX, "-std=c++20", CONSUMER / "consumer.cpp"),
            ("halfscalar-c", CC, "-std=c99", CONSUMER / "consumer.c"),
        ):
            search_path = f"PKG_CONFIG_PATH={self.prefix / 'lib/pkgconfig'}"
            flags = self.tool("env", search_path, "pkg-config", "--cflags", "--libs", str(package))
            self.compile_and_run(*command, *flags.split())

    def test_bare_include_folder(self) -> None:
        self.compile_and_run(CXX, "-std=c++20", f"-I{self.source / 'include'}", CONSUMER / "consumer.cpp")

    def test_vcpkg_port_has_the_version(self) -> None:
        version = json.loads((ROOT / "cmake/vcpkg/halfscalar/vcpkg.json").read_text())["version"]
        self.assertIn(version, self.tool(self.prefix / "bin/halfscalar-verify", "--version").split())

    def test_vcpkg_port_changes_with_the_source(self) -> None:
        run(CMAKE, "-DCHECK=ON", "-P", "cmake/vcpkg/SourceDigest.cmake", cwd=ROOT)
        copy = shutil.copytree(
            self.source, self.folder / "copy", ignore=shutil.ignore_patterns(".git", "test")
        )
        (copy / "include/ed25519/ed25519.hpp").write_text("// Changed\n")
        with self.assertRaisesRegex(AssertionError, "The source has changed"):
            run(CMAKE, "-DCHECK=ON", "-P", "cmake/vcpkg/SourceDigest.cmake", cwd=copy)
        run(CMAKE, "-P", "cmake/vcpkg/SourceDigest.cmake", cwd=copy)
        record = "cmake/vcpkg/halfscalar/source.sha256"
        self.assertNotEqual((copy / record).read_text(), (ROOT / record).read_text())

    def test_soname_has_the_minor_version(self) -> None:
        version = json.loads((ROOT / "cmake/vcpkg/halfscalar/vcpkg.json").read_text())["version"]
        soname = "libhalfscalar_c.so." + version.rpartition(".")[0]
        self.assertIn(
            f"[{soname}]", self.tool("readelf", "--dynamic", self.prefix / "lib/libhalfscalar_c.so")
        )

    def test_installed_command(self) -> None:
        self.assertEqual(
            run(self.prefix / "bin/halfscalar-verify", *CHECK_A_FILE, cwd=KEYS), "message.txt: OK\n"
        )

    def check_package(self, generator: str, pattern: str, *unpack: str) -> None:
        self.tool(CPACK, "--config", self.build / "CPackConfig.cmake", "-G", generator, "-B", self.folder)
        (package,) = self.folder.glob(pattern)
        self.tool(*(word.format(package) for word in unpack))
        (command,) = self.folder.glob("*/bin/halfscalar-verify")
        self.assertEqual(run(command, *CHECK_A_FILE, cwd=KEYS), "message.txt: OK\n")
        files = [{p.relative_to(top) for p in top.rglob("*")} for top in (command.parents[1], self.prefix)]
        self.assertEqual(*files)

    def test_tarball(self) -> None:
        self.check_package("TGZ", "*.tar.gz", "tar", "-xf", "{}")

    @unittest.skipUnless(shutil.which("dpkg-deb"), "needs dpkg-deb")
    def test_deb(self) -> None:
        self.check_package("DEB", "*.deb", "dpkg-deb", "--extract", "{}", ".")


if __name__ == "__main__":
    unittest.main()
