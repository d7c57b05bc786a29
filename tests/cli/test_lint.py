"""collide lint finds each fault, and stays quiet about what only looks like one."""

import unittest

from harness import SAMPLES, SHARED, CliTest, needs_shared
from suites import circle, polygon, rect

FLOOR = rect("floor", 0, 0, 64, 32)
BOWTIE = polygon("bowtie", [[0, 0], [10, 10], [10, 0], [0, 10]])


class LintTest(CliTest):
    def lint(self, shapes, *options):
        return self.json("lint", "-", *options, stdin=shapes)["findings"]

    def codes(self, shapes, *options):
        return [(finding["shape"], finding["code"]) for finding in self.lint(shapes, *options)]

    def test_faults_of_one_shape(self):
        found = self.lint([BOWTIE])
        self.assertEqual(
            [(f["code"], f["severity"], f["position"]) for f in found], [("self-crossing", "error", [5, 5])]
        )
        self.assertEqual(self.codes([polygon("flat", [[0, 0], [5, 5], [9, 9]])]), [("flat", "zero-area")])
        self.assertEqual(
            self.codes([{"id": "m", "type": "tilemap", "tile_size": 8, "rows": [".."]}]), [("m", "empty-shape")]
        )
        self.assertEqual(self.codes([polygon("thin", [[0, 0], [100, 100], [50, 50.2]])]), [("thin", "sliver")])
        self.assertEqual(self.codes([rect("ledge", 0, 0, 500, 1), rect("tiny", 0, 9, 0.01, 0.01)]), [])

    def test_duplicates_however_they_are_written(self):
        copy = polygon("copy", [[64, 32], [64, 0], [20, 0], [0, 0], [0, 32]])
        self.assertEqual(
            self.codes([FLOOR, copy, {**FLOOR, "id": "third"}]), [("copy", "duplicate"), ("third", "duplicate")]
        )
        self.assertEqual(self.codes([circle("a", 1, 1, 0), circle("b", 1, 1, 0)]), [("b", "duplicate")])
        for difference in {"layer": "zone"}, {"space": "2"}, {"properties": {"target": "door"}}, {"motion": [1, 0]}:
            self.assertEqual(self.codes([FLOOR, {**copy, **difference}]), [])

    def test_buried_in_one_shape_or_several(self):
        self.assertEqual(self.codes([circle("rock", 10, 10, 10), FLOOR]), [("rock", "buried")])
        across = self.lint([FLOOR, rect("next", 64, 0, 64, 32), rect("patch", 60, 0, 8, 8)])
        self.assertEqual([f["message"] for f in across], ['lies wholly inside "floor" and 1 other shape'])
        self.assertEqual(self.codes([circle("rock", 10, 9, 10), FLOOR, circle("marker", 40, 5, 0)]), [])
        self.assertEqual(self.codes([circle("zone", 10, 10, 5, properties={"sensor": True}), FLOOR]), [])

    def test_shapes_that_bury_each_other_are_not_all_reported(self):
        halves = [FLOOR, rect("left", 0, 0, 32, 32), rect("right", 32, 0, 32, 32)]
        self.assertEqual(self.codes(halves), [("left", "buried"), ("right", "buried")])

    def test_gaps(self):
        found = self.lint([FLOOR, rect("next", 64.5, 0, 64, 32)])
        self.assertEqual(
            [(f["code"], f["shape"], f["other"], f["amount"], f["position"]) for f in found],
            [("hairline-gap", "next", "floor", 0.5, [64.25, 16])],
        )
        wedge = polygon("next", [[64, 32], [64.4, 0], [128, 0], [128, 32]])
        self.assertEqual(self.codes([FLOOR, wedge]), [("next", "hairline-gap")])
        for x in 64, 63.5, 66:
            self.assertEqual(self.codes([FLOOR, rect("next", x, 0, 64, 32)]), [])
        self.assertEqual(self.codes([FLOOR, rect("next", 66, 0, 64, 32)], "--gap", 2), [("next", "hairline-gap")])
        self.assertEqual(self.codes([FLOOR, rect("next", 64.5, 0, 64, 32), rect("plug", 60, 0, 8, 32)]), [])

    def test_steps(self):
        found = self.lint([FLOOR, rect("next", 60, 0.25, 64, 31.75)])
        self.assertEqual([(f["code"], f["amount"], f["position"]) for f in found], [("tiny-step", 0.25, [64, 0.125])])
        ramp = polygon("ramp", [[64, 0.5], [96, 32], [64, 32]])
        self.assertEqual(self.codes([FLOOR, ramp]), [("ramp", "tiny-step")])
        self.assertEqual(self.codes([FLOOR, rect("stair", 64, 8, 64, 24)]), [])
        drawn = polygon("drawn", [[0, 0], [64, 0], [64, 0.25], [128, 0.25], [128, 32], [0, 32]])
        self.assertEqual(self.codes([drawn, rect("next", 128, 8, 64, 24)]), [])

    def test_turned_and_distant_joints(self):
        def turned(gap):
            parts = [rect("a", 0, 0, 64, 32), rect("b", 64 + gap, 0, 64, 32)]
            parts = [{key: value for key, value in part.items() if key != "id"} for part in parts]
            return [{"id": "road", "type": "compound", "parts": parts, "rotation": 33, "position": [1e6, 1e6]}]

        self.assertEqual(self.codes(turned(0)), [])
        self.assertEqual(self.codes(turned(0.01)), [("road", "hairline-gap")])

    def test_a_badly_drawn_tile_is_one_finding(self):
        tiles = {"x": {"type": "rect", "size": [15.8, 16]}}
        found = self.lint([{"id": "map", "type": "tilemap", "tile_size": 16, "rows": ["xxxx"], "tiles": tiles}])
        self.assertEqual(
            [f["message"] for f in found], ["a gap of 0.2 lies between two of its parts, the largest of 3"]
        )

    def test_the_pieces_of_one_outline_have_no_joints(self):
        pieces = [[[0, 0], [64, 0], [64, 0.25], [70, 32], [0, 32]], [[64, 0.25], [128, 0.25], [128, 32], [70, 32]]]
        parts = [{"type": "polygon", "points": points} for points in pieces]
        self.assertEqual(self.codes([{"id": "traced", "type": "compound", "parts": parts}]), [])

    def test_a_tile_object_may_decorate_another(self):
        objects = "".join(
            f'<object id="{n}" gid="{gid}" x="0" y="64" width="{size}" height="{size}"/>'
            for n, (gid, size) in enumerate([(1, 64), (2, 16), (1, 16)], 1)
        )
        size = 'tilewidth="16" tileheight="16"'
        tileset = f'<tileset firstgid="1" name="t" {size} tilecount="2"><image source="t.png"/></tileset>'
        layer = f'<objectgroup name="Walls">{objects}</objectgroup>'
        level = f'<map {size} width="4" height="4">{tileset}{layer}</map>'
        self.assertEqual(self.codes(level), [("Walls/3", "buried")])

    def test_a_scene_in_metres(self):
        self.assertEqual(
            self.codes([rect("a", 0, 0, 4, 1), rect("b", 4.5, 0, 4, 1), rect("c", 8.5, 0.25, 4, 0.75)]), []
        )
        self.assertEqual(self.codes([rect("a", 0, 0, 4, 1), rect("b", 4.02, 0, 4, 1)]), [("b", "hairline-gap")])

    def test_other_layers_and_sensors(self):
        shapes = [FLOOR, rect("next", 64.5, 0, 64, 32, layer="wall")]
        self.assertEqual(self.codes(shapes), [])
        self.assertEqual(self.codes(shapes, "--solids", "*"), [("next", "hairline-gap")])
        self.assertEqual(
            self.codes([{**shape, "properties": {"sensor": True}} for shape in shapes], "--solids", "*"), []
        )

    def test_target(self):
        shapes = [rect("speck", 0, 0, 0.1, 0.1), rect("crate", 9, 9, 16, 16)]
        self.assertEqual(self.codes(shapes, "--target", "box2d"), [("speck", "target-rejects")])
        self.assertEqual(self.codes(shapes, "--target", "box2d", "--pixels-per-meter", 1), [])

    def test_choosing_codes(self):
        shapes = [{**BOWTIE, "layer": "x"}, FLOOR, {**FLOOR, "id": "copy"}]
        crossing, copy = ("bowtie", "self-crossing"), ("copy", "duplicate")
        self.assertEqual(self.codes(shapes, "--select", "duplicate,sliver"), [copy])
        self.assertEqual(self.codes(shapes, "--ignore", "duplicate"), [crossing])
        self.assertEqual(self.codes(shapes, "--ignore", "*:bow*"), [copy])
        self.assertEqual(self.codes(shapes, "--ignore", "duplicate:bowtie"), [crossing, copy])
        for value in "sliver, duplicate", ["duplicate"], True:
            shapes[2]["properties"] = {"lint_ignore": value}
            self.assertEqual(self.codes(shapes), [crossing])
        self.assertIn('did you mean "sliver"', self.refused("lint", "-", "--ignore", "slivers", stdin=shapes))
        self.assertIn("no lint code is left", self.refused("lint", "-", "--select", "target-rejects", stdin=shapes))

    def test_exit_status(self):
        copies = [FLOOR, {**FLOOR, "id": "copy"}]
        self.collide("lint", "-", stdin=[BOWTIE])
        self.collide("lint", "-", "--fail-on", "error", stdin=[BOWTIE], status=1)
        self.collide("lint", "-", "--fail-on", "error", stdin=copies)
        self.collide("lint", "-", "--fail-on", "warning", stdin=copies, status=1)
        self.collide("lint", "-", "--fail-on", "warning", stdin=[], status=1)
        self.write("good.json", copies)
        report = self.collide("lint", "absent.json", "good.json", "-f", "junit", status=2).stdout
        self.assertIn('tests="2" failures="1" errors="1"', report)

    def test_quiet_on_the_samples(self):
        self.collide(
            "lint", SAMPLES / "cave.tmx", SAMPLES / "hero.png", SAMPLES / "fighter.json", "--fail-on", "warning"
        )

    @needs_shared
    def test_quiet_on_public_levels_and_sprites(self):
        corpus = SHARED / "corpus"
        files = [
            *corpus.glob("ldtk/ldtk-samples/*.ldtk"),
            *corpus.glob("sprites/**/*.png"),
            *corpus.glob("aseprite/**/*.json"),
        ]
        self.assertGreater(len(files), 10)
        self.assertIn("no findings", self.collide("lint", *files, "-f", "table").stdout)


if __name__ == "__main__":
    unittest.main()
