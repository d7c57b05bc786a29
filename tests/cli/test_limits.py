"""Input past each limit in docs/reference/limits.md is refused, in a small address space and without hanging."""

import base64
import json
import math
import resource
import unittest
import zlib

from harness import SANITIZED, CliTest
from png_files import GREY, chunk, header

POINT = {"type": "point"}
GIBIBYTE = 1 << 30


def little_memory():
    # The sanitizers alone reserve more address space than this.
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (GIBIBYTE, GIBIBYTE))


def tmx(body):
    return f'<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">{body}</map>'


def tenfold(last, levels):
    """Prototypes of which p0 comes to 10**levels copies of `last`."""
    prototypes = {
        f"p{i}": {"type": "compound", "parts": [{"type": "instance", "of": f"p{i + 1}"}] * 10} for i in range(levels)
    }
    return {**prototypes, f"p{levels}": last}


class LimitTest(CliTest):
    def refusal(self, *args, **options):
        return self.refused(*args, "-j2", preexec_fn=little_memory, timeout=120, **options)

    def past_limit(self, content, *options, words="[limit-exceeded]", commands=("convert",)):
        path = self.write("input", content)
        for command in commands:
            self.assertIn(words, self.refusal(command, path, *options))


class Reading(LimitTest):
    def test_coordinates(self):
        self.past_limit([{**POINT, "position": [0, -1.1e12]}])
        self.past_limit(tmx('<objectgroup><object x="2e12"/></objectgroup>'))
        self.past_limit("v 0 0 2e12\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")

    def test_file_size(self):
        with self.write("sparse.json", "[").open("ab") as file:
            file.truncate(2 * GIBIBYTE + 1)
        self.assertIn("[limit-exceeded]", self.refusal("convert", "sparse.json"))

    def test_nesting(self):
        self.past_limit("[" * 100000 + "]" * 100000)
        self.past_limit('[{"type": "point", "properties": ' + "[" * 1000 + "]" * 1000 + "}]")
        self.past_limit("[" + '{"type": "compound", "parts": [' * 70 + "]}" * 70 + "]")
        for order in (1, -1):
            chain = {
                f"p{i}": {"type": "instance", "of": f"p{i + 1}"} if i < 5000 else POINT for i in range(5001)[::order]
            }
            self.past_limit({"prototypes": chain, "shapes": []})

    def test_instances_that_multiply(self):
        self.past_limit({"prototypes": tenfold(POINT, 20), "shapes": [{"type": "instance", "of": "p0"}]})

    def test_imports_that_multiply(self):
        self.write("f8.json", [POINT])
        for i in range(8):
            self.write(f"f{i}.json", [{"type": "import", "file": f"f{i + 1}.json"}] * 30)
        self.past_limit([{"type": "import", "file": "f0.json"}])

    def test_imports_that_copy_long_properties(self):
        self.write("many.json", [{**POINT, "properties": {"n": n}} for n in range(20000)])
        self.past_limit([{"type": "import", "file": "many.json", "properties": {"text": "x" * 100000}}])

    def test_ragged_rows(self):
        self.past_limit([{"type": "tilemap", "tile_size": 1, "rows": ["#" * 20000] + [""] * 20000}])

    def test_nesting_in_editors_files(self):
        self.past_limit(tmx("<a>" * 100000 + "</a>" * 100000))
        self.past_limit(tmx("<group>" * 100 + "</group>" * 100))
        self.past_limit('{"type": "map", "layers": [], "tilewidth": 1, "more": ' + "[" * 100000 + "]" * 100000 + "}")

    def test_a_long_chain_of_imports(self):
        self.write("f20.json", [POINT])
        for i in range(20):
            self.write(f"f{i}.json", [{"type": "import", "file": f"f{i + 1}.json"}])
        self.past_limit([{"type": "import", "file": "f0.json"}])

    def test_imports_of_many_vertices(self):
        self.write("long.json", [{"type": "polyline", "points": [[i, i % 2] for i in range(20000)]}])
        self.past_limit([{"type": "import", "file": "long.json"}] * 1000)

    def test_tile_counts(self):
        self.past_limit(tmx('<layer width="100000" height="100000"><data encoding="csv">1</data></layer>'))

    def test_decompressed_size(self):
        # Flushed blocks stand alone, so one can be repeated to stand for 2 GiB.
        packer = zlib.compressobj(9)
        first, again = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
        bomb = base64.b64encode(first + again * 2048).decode()
        layer = f'<layer width="4" height="1"><data encoding="base64" compression="zlib">{bomb}</data></layer>'
        self.past_limit(tmx(layer), words="more than the 4 tiles expected")

    def test_image_size(self):
        self.past_limit(header(8193, 8193, GREY) + chunk(b"IDAT", zlib.compress(b"")))

    def test_shapes_made_from_one_file(self):
        keys = [{"frame": frame, "bounds": {"x": 0, "y": 0, "w": 1, "h": 1}} for frame in (0, 65535)]
        meta = {"app": "https://www.aseprite.org/", "slices": [{"name": "s", "keys": keys}] * 100}
        self.past_limit({"frames": [], "meta": meta})

    def test_globs_that_multiply(self):
        self.past_limit({"tests": [{"name": "t", "files": ["{a,b}" * 30], "snapshot": "s/"}]}, commands=["test"])

    def test_a_long_question(self):
        question = '{"op": "point", "at": [0, 0], "id": "' + "x" * 64_000_000 + '"}\n'
        self.assertIn("[limit-exceeded]", self.refusal("query", self.write("s.json", [POINT]), stdin=question))


class Preparing(LimitTest):
    EVERY = ("check", "bake", "lint", "render", "query")

    def test_coordinates_once_placed(self):
        self.past_limit([{"type": "rect", "size": 1e9, "scale": 1e9}], commands=self.EVERY)

    def test_instances_that_add_up(self):
        turned = [{"type": "instance", "of": "p0", "rotation": i} for i in range(100)]
        self.past_limit({"prototypes": tenfold({"type": "rect", "size": 1}, 6), "shapes": turned}, commands=self.EVERY)

    def test_solid_instances_that_add_up(self):
        turned = [{"type": "instance", "of": "p0", "rotation": [0, 0, i]} for i in range(100)]
        scene = {"dimensions": 3, "prototypes": tenfold({"type": "box", "size": 1}, 6), "shapes": turned}
        self.past_limit(scene, commands=self.EVERY)

    def test_self_crossings(self):
        angles = (math.tau * 1000 * i / 2001 for i in range(2001))
        star = {"type": "polygon", "points": [[1000 * math.cos(angle), 1000 * math.sin(angle)] for angle in angles]}
        self.past_limit([star], commands=self.EVERY)

    def test_a_pile_on_one_spot(self):
        pile = json.dumps([{"type": "circle", "radius": 1}] * 20_000)
        self.past_limit(pile, words="more than 10,000,000 pairs", commands=["check", "lint"])


if __name__ == "__main__":
    unittest.main()
