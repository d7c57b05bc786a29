"""collide diff says what changed, and nothing about how a file was written."""

import json
import os
import shutil
import subprocess
import unittest

from harness import COLLIDE, SAMPLES, CliTest
from png_files import mask_png
from suites import circle, polygon, rect, suite

SQUARE = [[0, 0], [30, 0], [30, 30], [0, 30]]
BLOCK = rect("a", 0, 0, 30, 30)


def anonymous(shape):
    return {key: value for key, value in shape.items() if key != "id"}


class DiffTest(CliTest):
    def changes(self, old, new, *options, status=1):
        self.write("old.json", old)
        self.write("new.json", new)
        found = self.json("diff", "old.json", "new.json", "-f", "json", *options, status=status)["changes"]
        return [f"{change['code']}: {change['message']}" for change in found]

    def same(self, old, new, *options):
        self.assertEqual(self.changes(old, new, *options, status=0), [])
        self.assertEqual(self.changes(new, old, *options, status=0), [])

    def test_how_a_shape_is_written_does_not_matter(self):
        halves = [anonymous(polygon("", points)) for points in (SQUARE[:3], [SQUARE[0], *SQUARE[2:]])]
        for other in (
            polygon("a", SQUARE[::-1]),
            polygon("a", [*SQUARE[2:], SQUARE[0], [7, 0], SQUARE[1]]),
            {"id": "a", "type": "box", "size": [30, 30], "position": [15, 15], "rotation": 90},
            {"id": "a", "type": "tilemap", "tile_size": 10, "rows": ["###"] * 3},
            {"id": "a", "type": "compound", "parts": [*halves, anonymous(circle("", 9, 9, 4))]},
            {"id": "a", "type": "compound", "parts": [anonymous(rect("", x, 0, 14.9999, 30)) for x in (0, 15)]},
        ):
            self.same([BLOCK], [other])

    def test_nor_how_a_curve_is(self):
        line = {"id": "a", "type": "polyline", "points": [[0, 0], [10, 0], [10, 10]]}
        parts = [
            {"type": "segment", "a": a, "b": b} for a, b in (([10, 10], [10, 0]), ([0, 0], [3, 0]), ([10, 0], [3, 0]))
        ]
        self.same([line], [{"id": "a", "type": "compound", "parts": parts}])

    def test_nor_the_order_of_shapes_with_or_without_ids(self):
        shapes = [BLOCK, circle("b", 30, 5, 4), rect("c", 30, 20, 5, 5)]
        self.same(shapes, shapes[::-1])
        shapes = [anonymous(shape) for shape in shapes]
        self.same(shapes, shapes[::-1])
        self.assertEqual(
            self.changes(shapes, [anonymous(circle("", 99, 0, 1)), *shapes]),
            ['shape-appeared: appeared on layer "default"; it is 2 x 2'],
        )

    def test_nor_the_order_of_slices_with_one_name(self):
        slices = [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": x, "y": 0, "w": 4, "h": 4}}]} for x in (0, 2)]
        self.same(*({"frames": [{}], "meta": {"slices": order}} for order in (slices, slices[::-1])))

    def test_baking_changes_nothing(self):
        for name in "level.json", "cave.tmx", "hero.png":
            self.collide("bake", SAMPLES / name, "-o", "baked.json")
            self.assertEqual(self.collide("diff", SAMPLES / name, "baked.json").stdout, "")

    def test_tolerance(self):
        touching = [BLOCK, rect("b", 30, 0, 5, 5)]
        for x in 30.0009, 29.9991:
            self.same(touching, [BLOCK, rect("b", x, 0, 5, 5)])
        nudged = [BLOCK, rect("b", 30.002, 0, 5, 5)]
        self.assertEqual(
            self.changes(touching, nudged),
            ["shape-moved: moved by (0.002, 0)", 'contact-vanished: no longer touches "a"'],
        )
        self.same(touching, nudged, "--tolerance", 0.01)

    def test_changes_of_outline(self):
        holed = polygon("a", SQUARE, holes=[[[10, 10], [14, 10], [14, 20], [10, 20]]])
        hollow = {"id": "a", "type": "polyline", "points": SQUARE, "closed": True}
        for old, new, expected in (
            (BLOCK, rect("a", 0, 0, 31, 30), "shape-grew: grew by 1, from 30 x 30 to 31 x 30"),
            (BLOCK, rect("a", 0, 0, 33, 28), "shape-changed: grew by 3 and shrank by 2, from 30 x 30 to 33 x 28"),
            (BLOCK, holed, "shape-shrank: shrank by 2; its area went from 900 to 860"),
            (hollow, BLOCK, "shape-grew: grew by 15; its area went from 0 to 900"),
            (
                circle("a", 0, 0, 100),
                circle("a", 0, 0, 100.01),
                "shape-grew: grew by 0.01, from 200 x 200 to 200.02 x 200.02",
            ),
            (circle("a", 0, 0, 0), circle("a", 3, 4, 0), "shape-moved: moved by (3, 4)"),
            (rect("a", 1e9, 0, 8, 8), rect("a", 1e9 + 0.5, 0, 8, 8), "shape-moved: moved by (0.5, 0)"),
        ):
            self.assertEqual(self.changes([old], [new]), [expected])

    def test_changes_of_meaning(self):
        for change, expected in (
            ({"id": "z"}, 'shape-renamed: was renamed from "a"'),
            ({"layer": "ice"}, 'layer-changed: its layer changed from "default" to "ice"'),
            ({"space": "1"}, 'space-changed: its space changed from "" to "1"'),
            ({"properties": {"isSensor": True}}, 'physics-changed: its physics changed from none to {"sensor":true}'),
            ({"motion": [1, 0]}, "motion-changed: its motion changed from (0, 0) to (1, 0)"),
        ):
            self.assertEqual(self.changes([BLOCK], [{**BLOCK, **change}]), [expected])
        self.same([BLOCK], [{**BLOCK, "properties": {"note": "hello"}}])

    def test_changes_of_contact(self):
        shapes = [BLOCK, rect("b", 28, 5, 5, 5)]
        ignoring = {"ignore": [["default", "default"]], "shapes": shapes}
        self.assertEqual(self.changes(ignoring, shapes), ['contact-appeared: now overlaps "b" by 2'])
        self.assertEqual(self.changes(shapes, ignoring), ['contact-vanished: no longer overlaps "b"; the depth was 2'])
        deeper = self.changes(shapes, [BLOCK, rect("b", 27, 5, 5, 5)])
        self.assertEqual(
            deeper[1], 'contact-changed: its contact with "a" went from an overlap of 2 to an overlap of 3'
        )

    def test_images_under_other_names(self):
        self.write("old.png", mask_png(["##.", "##."]))
        self.write("new.png", mask_png(["###", "##."]))
        self.assertRegex(
            self.collide("diff", "old.png", "new.png", status=1).stdout, r'^new.png: shape "new" at .*: grew by 1,'
        )

    def test_a_snapshot_keeps_all_that_is_compared(self):
        shapes = [
            polygon("holed", SQUARE, holes=[[[10, 10], [14, 10], [14, 20]]], rotation=10, properties={"friction": 0.5}),
            {"id": "pill", "type": "capsule", "a": [0, 0], "b": [9, 1], "radius": 2, "motion": [1, 2]},
            {"id": "oval", "type": "ellipse", "radii": [3, 7], "space": "s"},
            {"id": "loop", "type": "polyline", "points": SQUARE, "closed": True},
            {"id": "none", "type": "compound", "parts": []},
            circle('"odd"\n', 1, 1, 0),
        ]
        self.write("scene.json", shapes)
        self.write("collide.json", suite(snapshot="snaps"))
        self.collide("test", "--update")
        self.assertEqual(json.loads((self.dir / "snaps/scene.json.snap").read_text())["format"], "collide-snapshot/1")
        self.collide("diff", "snaps/scene.json.snap", "scene.json", "--tolerance", 0)

    def test_bad_input(self):
        self.write("a.json", [BLOCK])
        self.assertIn("absent.json", self.refused("diff", "a.json", "absent.json"))
        self.assertIn("only one", self.refused("diff", "-", "-"))
        self.assertIn("shape-appeared", self.collide("diff", os.devnull, "a.json", status=1).stdout)

    @unittest.skipUnless(shutil.which("git"), "git is not installed")
    def test_the_git_difftool_recipe(self):
        def git(*args):
            env = {"PATH": f"{COLLIDE.parent}:{os.environ['PATH']}", "HOME": str(self.dir), "GIT_CONFIG_NOSYSTEM": "1"}
            return subprocess.run(
                ["git", *args], cwd=self.dir, env=env, capture_output=True, text=True, check=True
            ).stdout

        shutil.copytree(SAMPLES / "game/levels", self.dir / "levels")
        git("init")
        git("add", ".")
        git("config", "difftool.collide.cmd", 'collide diff "$LOCAL" "$REMOTE" --base-dir "$(dirname "$MERGED")"')
        self.write("levels/meadow.tmx", (self.dir / "levels/meadow.tmx").read_text().replace('x="88"', 'x="90"'))
        self.assertIn("moved by (2, 0)", git("difftool", "-y", "-t", "collide", "--", "*.tmx"))


if __name__ == "__main__":
    unittest.main()
