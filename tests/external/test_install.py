"""What people get from `cmake --install`, CPack, find_package and FetchContent."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from examples import commands_of, pattern_of, run_on_terminal
from harness import COLLIDE, NOT_INSTALLABLE, ROOT, SAMPLES, SANITIZED, CliTest

BUILD = COLLIDE.parent
LIBRARY_PAGE = (ROOT / "docs/reference/library.md").read_text()


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", LIBRARY_PAGE, re.DOTALL)


def build_settings(*names):
    """This build's own settings, as arguments for another."""
    cache = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
    return [f"-D{name}={cache[name]}" for name in names if cache.get(name)]


@unittest.skipIf(SANITIZED, NOT_INSTALLABLE)
class InstallTest(CliTest):
    def run_tool(self, *command, **options):
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=1200, **{"cwd": self.dir, **options})
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}")
        return done.stdout

    def install(self):
        """The prefix is moved afterwards, so nothing may depend on where it was."""
        self.run_tool("cmake", "--install", BUILD, "--prefix", self.dir / "first")
        return (self.dir / "first").rename(self.dir / "the prefix")

    def assert_complete(self, prefix, zsh_folder="site-functions"):
        program = prefix / "bin/collide"
        for arguments, path in [("generate man", "man/man1/collide.1"), ("generate bash", "bash-completion/completions/collide"),
                                ("generate zsh", f"zsh/{zsh_folder}/_collide"), ("generate fish", "fish/vendor_completions.d/collide.fish"),
                                ("schema scene", "collide/scene.schema.json"), ("schema suite", "collide/suite.schema.json")]:
            self.assertEqual((prefix / "share" / path).read_text(), self.run_tool(program, *arguments.split()))
        self.assertTrue((prefix / "share/doc/collide/LICENSE").is_file())
        report = self.run_tool(program, "check", "samples/level.json", cwd=prefix / "share/collide", env={})
        self.assertEqual(json.loads(report), self.json("check", "samples/level.json", cwd=ROOT))
        self.assertIn("class Painter", self.run_tool(program, "render", "samples/cave.tmx", "-f", "html", cwd=prefix / "share/collide"))

    def configure_example(self, linking, build, *settings):
        self.write("game/main.cpp", blocks("cpp")[0])
        self.write("game/CMakeLists.txt",
                   "cmake_minimum_required(VERSION 3.22)\nproject(game CXX)\nadd_executable(game main.cpp)\n" + linking)
        self.run_tool("cmake", "-S", "game", "-B", build, "-G", "Ninja", *settings,
                      *build_settings("CMAKE_C_COMPILER", "CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS", "CMAKE_EXE_LINKER_FLAGS"))

    def assert_example_works(self, build, **options):
        self.run_tool("cmake", "--build", build, "-j", os.cpu_count(), **options)
        self.assertEqual(self.run_tool(build / "game", SAMPLES / "level.json"), blocks("text")[0])

    def test_the_installed_program_runs_outside_the_checkout(self):
        prefix = self.install()
        self.assert_complete(prefix)
        self.assert_readme_works(prefix)

    def assert_readme_works(self, prefix):
        readme = commands_of(ROOT / "README.md")
        self.assertGreater(len(readme), 2)
        shutil.copytree(prefix / "share/collide/samples", self.dir / "elsewhere/samples")
        for command, expected in readme:
            shown = run_on_terminal(command + " || echo failed", self.dir / "elsewhere", prefix / "bin")
            self.assertRegex(shown, rf"\A{pattern_of(expected)}(?<!failed\n)\Z")

    def test_find_package(self):
        prefix = self.install()
        for header in (prefix / "include/collide").iterdir():
            for name in re.findall(r"#include (\S+)", header.read_text()):
                self.assertTrue(re.fullmatch(r"<[a-z_]+>", name) or (header.parent / name.strip('"')).is_file(), name)
        for path in prefix.rglob("*.cmake"):
            self.assertNotIn(str(ROOT), path.read_text())
        self.configure_example(blocks("cmake")[0], "build", f"-Dcollide_ROOT={prefix}", *build_settings("CMAKE_PREFIX_PATH"))
        self.assert_example_works(self.dir / "build")

    def test_fetch_content(self):
        origin, clone = self.dir / "origin", self.dir / "fetched/collide-src"
        for folder in ["cli", "lib", "scripts"]:
            shutil.copytree(ROOT / folder, origin / folder)
        shutil.copy(ROOT / "CMakeLists.txt", origin)
        for step in ["init -b main", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m snapshot"]:
            self.run_tool("git", *step.split(), cwd=origin)
        settings = [f"-DCOLLIDE_URL={origin.as_uri()}", "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG",
                    *build_settings("CMAKE_BUILD_TYPE", "COLLIDE_WERROR", "CMAKE_PREFIX_PATH", "COLLIDE_UNITY")]
        self.configure_example(blocks("cmake")[1], "build", f"-DFETCHCONTENT_BASE_DIR={clone.parent}", *settings)
        targets = self.run_tool("ninja", "-C", "build", "-t", "targets", "all")
        self.assertIn("libcollide.a", targets)
        self.assertNotRegex(targets, r"/cli/|collide_tests")

        # Built from inside the clone, the library compiles exactly as in the checkout, and ccache has it already.
        if shutil.which("ccache"):
            settings.append("-DCMAKE_CXX_COMPILER_LAUNCHER=ccache")
        build = clone / BUILD.name
        self.configure_example(blocks("cmake")[1], build, f"-DFETCHCONTENT_SOURCE_DIR_COLLIDE={clone}", *settings)
        self.assert_example_works(build, env={**os.environ, "CCACHE_BASEDIR": str(clone)})

    def test_tarball(self):
        self.run_tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ", "-B", self.dir)
        [tarball] = self.dir.glob("collide-*.tar.gz")
        self.run_tool("tar", "xf", tarball)
        prefix = self.dir / tarball.name.removesuffix(".tar.gz")
        prefix = prefix.rename(self.dir / "some where")
        self.assert_complete(prefix)
        self.assert_readme_works(prefix)
        self.assertTrue((prefix / "include/collide/collide.hpp").is_file())

        # The loader's own log also has what a library opens later, as oneTBB does its allocator.
        self.run_tool(prefix / "bin/collide", "bake", SAMPLES / "cave.tmx", "--merge", "-j", 2,
                      env={"LD_DEBUG": "files", "LD_DEBUG_OUTPUT": str(self.dir / "loader")})
        [log] = self.dir.glob("loader.*")
        loaded = {Path(path).resolve() for path in re.findall(r"calling init: (.*)", log.read_text())}
        bundled = set((prefix / "lib/collide").resolve().iterdir())
        self.assertEqual(loaded & bundled, bundled)
        self.assertGreater(len(bundled), 8)
        for library in loaded - bundled:
            self.assertRegex(library.name, r"^(ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so)")

        licenses = prefix / "share/doc/collide/licenses"
        sources = (licenses / "SOURCES").read_text()
        for name in [library.name.split(".so")[0] for library in bundled] + ["CLI.hpp", "fast_float.h"]:
            self.assertIn(name, sources)
        texts = [path.read_text(errors="replace") for path in licenses.glob("*geos*/*")]
        self.assertTrue(any("GNU LESSER GENERAL PUBLIC LICENSE" in text for text in texts))

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "dpkg-dev is not installed")
    def test_debian_packages(self):
        self.run_tool("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", "DEB", "-B", self.dir)
        for name, needed in [("collide", "libgeos-c1"), ("libcollide-dev", "libgeos-dev")]:
            [package] = self.dir.glob(f"{name}_*.deb")
            self.assertIn(needed, self.run_tool("dpkg-deb", "--field", package, "Depends"))
            self.run_tool("dpkg-deb", "--extract", package, name)
        self.assert_complete(self.dir / "collide/usr", "vendor-completions")
        self.assertFalse((self.dir / "collide/usr/include").exists())
        self.assertEqual(len(list((self.dir / "libcollide-dev/usr").rglob("collideConfig.cmake"))), 1)


if __name__ == "__main__":
    unittest.main()
