"""The sources keep to the layers that docs/architecture.md describes."""

import re
import unittest
from collections.abc import Iterator

from harness import ROOT

# Each may include those before it.
LAYERS = [
    "platform",
    "support",
    "geometry",
    "json",
    "scene",
    "readers",
    "polygon",
    "decompose",
    "broadphase",
    "narrowphase",
    "world",
    "bake",
    "rules",
    "writers",
    "render",
    "suite",
    "jobs",
    "api",
]

# Constants alone, which any layer but the lowest may read.
LIMITS = "scene/limits.hpp"

# Outside lib/platform, a header in angle brackets is the standard library's or one of these libraries'.
LIBRARIES = re.compile(
    r"(CLI|fast_float|fmt|hwy|libqhull_r|nlohmann|rapidjson|tbb|webp)/.*"
    r"|(geos_c|meshoptimizer|pcre2|png|simdjson|zlib|zstd)\.h|pugixml\.hpp"
)
SYSTEM_CODE = re.compile(
    r"\b__\w+|\b(gnu|clang|msvc)::|\b(getenv|errno)\b|<(csignal|cerrno)>"
    r"|^\s*#\s*(if|pragma (?!once|push_macro|pop_macro))"
)
SEARCHES = re.compile(r"\b(find_(contacts|candidates|visible)|contact_between|make_index|QueryIndex|overhang_\w+)\b")
STRING_OR_COMMENT = re.compile(r"""R"(\w*)\(.*?\)\1"|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'|//[^\n]*""", re.DOTALL)


def sources(*folders: str) -> Iterator[tuple[str, str]]:
    """Each C++ file's path from the root, and its text."""
    for folder in folders:
        paths = sorted((ROOT / folder).rglob("*.[ch]pp"))
        if not paths:
            raise FileNotFoundError(f"no sources in {folder}")
        for path in paths:
            yield path.relative_to(ROOT).as_posix(), path.read_text(encoding="utf-8")


def uses(pattern: re.Pattern[str], text: str) -> list[str]:
    """The lines of code that match, strings and comments aside."""
    return [line.strip() for line in STRING_OR_COMMENT.sub("", text).splitlines() if pattern.search(line)]


class Layers(unittest.TestCase):
    maxDiff = None

    def test_a_folder_includes_only_those_before_it(self) -> None:
        faults = []
        for path, text in sources("lib"):
            rank = LAYERS.index(path.split("/")[1])
            allowed = [] if path == f"lib/{LIMITS}" else LAYERS[: rank + 1]
            for header in re.findall(r'#include "(.*/.*)"', text):
                if header.split("/")[0] not in allowed and not (header == LIMITS and rank > 0):
                    faults.append(f"{path}: {header}")
        self.assertEqual(faults, [])

    def test_only_the_platform_knows_the_system_or_the_compiler(self) -> None:
        faults = []
        for path, text in sources("lib", "cli"):
            if path.startswith("lib/platform/") or path.endswith("_simd.cpp"):
                continue
            headers = [name for name in re.findall(r"#include <(.*[./].*)>", text) if not LIBRARIES.fullmatch(name)]
            faults += [f"{path}: {fault}" for fault in headers + uses(SYSTEM_CODE, text)]
        self.assertEqual(faults, [])

    def test_paths_are_converted_only_by_the_platform(self) -> None:
        conversions = re.compile(r"\.(generic_)?string\(\)|\b(fs|filesystem)::path\(")
        for path, text in sources("lib", "cli"):
            if not path.startswith("lib/platform/"):
                self.assertEqual(uses(conversions, text), [], path)

    def test_the_platform_headers_need_only_the_standard_library(self) -> None:
        for path, text in sources("lib/platform"):
            if path.endswith(".hpp") and path.count("/") == 2:
                self.assertEqual(re.findall(r"#include <(.*[./].*)>", text), [], path)

    def test_writers_search_for_nothing(self) -> None:
        for path, text in sources("lib/writers", "lib/render"):
            self.assertEqual(uses(SEARCHES, text), [], path)

    def test_the_installed_targets_are_in_the_order_of_the_table(self) -> None:
        header = (ROOT / "lib/api/collide/bake.hpp").read_text(encoding="utf-8")
        table = (ROOT / "lib/writers/engines/targets.cpp").read_text(encoding="utf-8")
        (values,) = re.findall(r"enum class Target \{([^}]*)\}", header)
        self.assertEqual(re.findall(r"\w+", values), re.findall(r'\.name = "(\w+)"', table))


if __name__ == "__main__":
    unittest.main()
