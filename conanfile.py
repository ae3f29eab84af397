"""The Conan 2 recipe: see docs/packaging.md."""

import re
from pathlib import Path
from typing import ClassVar

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import rmdir


class Halfscalar(ConanFile):
    name = "halfscalar"
    description = "Verifies digital signatures with half-size scalars"
    settings = ("os", "arch", "compiler", "build_type")
    options: ClassVar = {"header_only": [True, False]}
    default_options: ClassVar = {"header_only": True}
    # A consumer holds the code of the headers and the static library.
    package_id_unknown_mode = "full_mode"
    package_type_traits: ClassVar = {"run": True}  # So that a consumer finds the C library when it runs.
    implements = ("auto_header_only",)
    exports_sources = ("CMakeLists.txt", "README.md", "cmake/*", "docs/*", "examples/*", "include/*", "src/*")

    def set_version(self) -> None:
        config = Path(self.recipe_folder, "include/halfscalar/core/config.hpp").read_text("utf-8")
        self.version = re.findall(r'define HALFSCALAR_VERSION "(.*)"', config)[0]

    def config_options(self) -> None:
        self.package_type = "unknown"  # Conan has no type for a static library beside a shared one.

    def configure(self) -> None:
        if self.options.header_only:
            self.package_type = "header-library"

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self, build_folder="build/conan")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["HALFSCALAR_TOOLS"] = not self.options.header_only
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        if not self.options.header_only:
            cmake.build()

    def package(self) -> None:
        CMake(self).install()
        for folder in ("cmake", "pkgconfig"):  # Conan's generators write these.
            rmdir(self, Path(self.package_folder, "lib", folder))

    def package_info(self) -> None:
        # Otherwise halfscalar::halfscalar would stand for all the components together.
        self.cpp_info.set_property("cmake_target_name", "halfscalar::all")
        self.cpp_info.set_property("pkg_config_name", "halfscalar-all")
        self.cpp_info.set_property("cmake_config_version_compat", "SameMinorVersion")
        headers = self.component("halfscalar", "halfscalar")
        headers.libdirs = headers.bindirs = []
        if self.options.header_only:
            return
        compiled = self.component("compiled", "halfscalar-compiled")
        compiled.libs, compiled.defines = ["halfscalar_compiled"], ["HALFSCALAR_COMPILED"]
        compiled.type = "static-library"
        c_library = self.component("c", "halfscalar-c")
        c_library.libs, c_library.type = ["halfscalar_c"], "shared-library"

    def component(self, target: str, pkg_config_name: str):  # noqa: ANN201 (Conan keeps the type private)
        component = self.cpp_info.components[target]
        component.set_property("cmake_target_name", f"halfscalar::{target}")
        component.set_property("pkg_config_name", pkg_config_name)
        return component
