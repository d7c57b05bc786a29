"""Real editors' files, where the public test files are at hand."""

import unittest

from harness import SHARED, CliTest, needs_shared

CORPUS = SHARED / "corpus"
SUFFIXES = {".json", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl", ".png"}


def area(points):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1])) / 2


@needs_shared
class Corpus(CliTest):
    def pieces(self, name, wanted=lambda shape: True):
        return [part["points"] for shape in self.json("bake", CORPUS / name)["shapes"] if wanted(shape) for part in shape["parts"]]

    def test_every_file_converts_checks_bakes_and_renders(self):
        # Outlines have tests of their own, and the largest take long to bake.
        files = sorted(path for path in CORPUS.rglob("*") if path.suffix in SUFFIXES and path.stat().st_size < (1e4 if "polygons" in path.parts else 1e9))
        self.assertGreater(len(files), 80)
        for path in files:
            with self.subTest(path.name):
                scene = self.collide("convert", path).stdout
                self.assertEqual(self.collide("convert", "-", stdin=scene).stdout, scene)
                self.assertEqual(self.json("check", path)["contacts"], self.json("check", "-", stdin=scene)["contacts"])
                self.collide("bake", path)
                self.assertIn("</svg>", self.collide("render", path).stdout)

    def test_twins_give_the_same_shapes(self):
        for xml, json in [("phaser-tilemap-posts/post-5/assets/tilemaps/level.tmx", ".json"), ("excalibur-tiled/orthogonal-infinite/orthogonal-infinite.tmx", ".tmj")]:
            path = CORPUS / "tiled" / xml
            self.assertEqual(self.json("convert", path, "--solid", "layer=*"), self.json("convert", path.with_suffix(json), "--solid", "layer=*"))

    def test_ldtk_areas_and_rectangles(self):
        for name, expected in [("Typical_2D_platformer_example", (438528, 60)), ("WorldMap_Free_layout", (796672, 218))]:
            pieces = self.pieces(f"ldtk/ldtk-samples/{name}.ldtk", lambda shape: shape["id"].endswith("/Collisions/1"))
            self.assertEqual((sum(map(area, pieces)), len(pieces)), expected)

    def test_sprite_areas_are_pixel_counts(self):
        for name, pixels in [("animated_characters/female_person/femalePerson_jump", 4260), ("items/keyBlue", 2400), ("items/star", 2000)]:
            self.assertEqual(sum(map(area, self.pieces(f"sprites/kenney/{name}.png"))), pixels)
        self.assertIn("[empty-sprite]", self.collide("bake", CORPUS / "sprites/kenney/topdown_tanks/tracksSmall.png").stderr)


if __name__ == "__main__":
    unittest.main()
