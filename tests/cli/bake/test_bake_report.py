"""What bake says that it did is what it did, and it names the shape at fault."""

import json
import math
import re
import unittest

from baked import corner_heights, edges, polygon, rect, regular, turn
from harness import CliTest

FLOOR = rect(0, 48, 80, 16, id="floor")
WALLS = """<map orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <tile id="0"><objectgroup><object id="1" x="2" y="3" width="8"/></objectgroup></tile></tileset>
 <objectgroup name="Walls">
  <object id="1" x="0" y="48" width="80" height="16"/>
  <object id="2" x="40" y="0" height="32"/>
  <object id="3" x="0" y="0"><polyline points="0,0 9,0"/></object>
 </objectgroup>
 <layer name="Tiles" width="2" height="2"><data encoding="csv">0,0,0,1</data></layer>
</map>"""


def holds(ring, point):
    return all(turn(a, b, point) >= -1e-7 for a, b in edges(ring))


class Measures(CliTest):
    def bake(self, shapes, *args):
        done = self.collide("bake", "-", "--report", "report.json", *args, stdin=shapes)
        self.errors, self.total = done.stderr, json.loads((self.dir / "report.json").read_text())["total"]
        return done.stdout

    def test_a_welded_hole_counts_its_widest_place(self):
        self.bake([{"type": "tilemap", "tile_size": 1, "rows": ["#####", "#...#", "##.##", "#####"]}], "--weld", 1)
        self.assertEqual(self.total["deviation"], 0.625)

    def test_rounding_a_far_position_counts(self):
        for target in "box2d", "godot4":
            self.bake([rect(1000000.03, 1000000.03, 16, 16)], "--target", target)
            self.assertAlmostEqual(self.total["deviation"], 0.03 * math.sqrt(2), places=8)

    def test_an_island_that_rounding_swallows_counts(self):
        self.bake([{"type": "compound", "parts": [rect(0, 0, 1, 1), rect(1000, 0, 1e-6, 1)]}], "--target", "godot4")
        self.assertAlmostEqual(self.total["deviation"], 999, places=3)

    def test_box2d_opens_no_crack(self):
        shapes = [
            polygon([[5, 0], [1, 2], [-1, 2], [-6, 0], [-3, -5], [3, -5]], scale=8, rotation=197.3,
                    position=[-28.07060751171606, 91.80572418930744]),
            polygon([[0, 0], [4, 0], [4, 3], [7, 3], [7, 0], [8, 0], [8, 4], [0, 4]], scale=8, rotation=107.3,
                    position=[1.00217883631103, 50.586516361378855])]
        shapes.append(polygon([[0, 0], [5, 0], [5, 5], [0, 5]], holes=[[[1, 1], [3, 1], [3, 4], [1, 4]]], scale=8,
                              rotation=107.3, position=[43.68820958338769, 21.986424070275554]))
        (body,) = json.loads(self.bake(shapes, "--merge", "--target", "box2d"))["bodies"]
        for step in range(1, 20):
            in_sliver = [-0.9758 + 0.0524 * step / 20, -2.3186 + 1.0351 * step / 20]
            self.assertTrue(any(holds(ring, in_sliver) for ring in body["polygons"]), in_sliver)
        self.assertGreater(min(min(corner_heights(ring)) for ring in body["polygons"]), 0.01)

    def test_thickened_pieces_count_once_and_are_warned_of(self):
        rim = regular(80, 1)
        burr = [[x * k, y * k] for (x, y), k in zip(rim, [1, 5] * 40)]
        (body,) = json.loads(self.bake([polygon(burr)], "--target", "box2d"))["bodies"]
        grid = [((x + 0.37) / 160, (y + 0.61) / 160) for x in range(-28, 28) for y in range(-28, 28)]
        covered = sum(any(holds(ring, point) for ring in body["polygons"]) for point in grid) * 0.2 ** 2
        self.assertAlmostEqual(self.total["area"], covered, delta=1)
        self.assertIn(f"from 15.69 to {self.total['area']:.4g}", self.errors)

    def test_round_parts_that_overlap_count_once(self):
        disc = {"type": "circle", "radius": 2}
        self.bake([disc, disc, rect(0, 0, 5, 5)], "--merge")
        self.assertAlmostEqual(self.total["area"], 25 + 3 * math.pi, places=8)


class Blame(CliTest):
    def blamed(self, shapes, *args, status=1):
        errors = self.collide("bake", "-", "--merge", *args, stdin=shapes, status=status).stderr
        return re.findall(r'shape "(\w+)".*\[(.*)\]', errors)

    def test_each_member_at_fault_is_named(self):
        post = {"type": "segment", "a": [8, 48], "b": [8, 50], "id": "post"}
        rail = {"type": "polyline", "points": [[8, 48], [20, 48]], "id": "rail"}
        dot = {"type": "point", "position": [14, 48], "id": "dot"}
        self.assertEqual(self.blamed([FLOOR, post, rail, dot], "--target", "phaser"),
                         [(name, "unsupported-shape") for name in ("post", "rail", "dot")])
        stub = {"type": "segment", "a": [8, 48], "b": [8, 48.01], "id": "stub"}
        foils = [rect(0, y, 32, 0.1, id=f"foil{y}") for y in (0, 9)]
        self.assertEqual(self.blamed([FLOOR, rail, dot, stub, *foils], "--target", "box2d"),
                         [("dot", "unsupported-shape"), ("stub", "too-short"), ("foil0", "too-thin"),
                          ("foil9", "too-thin")])

    def test_so_is_one_past_a_limit(self):
        far = rect(0, 0, 1e9, 1, id="far", scale=1e6)
        self.assertEqual(self.blamed([FLOOR, far], status=2), [("far", "limit-exceeded")])

    def test_a_collapsed_rectangle_is_named_by_bake_and_lint(self):
        self.write("walls.tmx", WALLS)
        errors = self.collide("bake", "walls.tmx", "--merge", "--target", "phaser", status=1).stderr
        self.assertIn('walls.tmx:6: error: shape "Walls/2"', errors)
        self.assertNotIn('shape "Walls/1"', errors)
        findings = self.json("lint", "walls.tmx", "--select", "zero-area")["findings"]
        self.assertEqual([(found["shape"], found["severity"], found["line"], found["position"]) for found in findings],
                         [("Walls/2", "warning", 6, [40, 0]), ("Tiles", "warning", 9, [18, 19])])


if __name__ == "__main__":
    unittest.main()
