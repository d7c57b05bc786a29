"""Real editors' files, where the public test files are at hand."""

import json
import unittest

from harness import SHARED, CliTest, needs_shared

CORPUS = SHARED / "corpus"
SUFFIXES = {".json", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".ldtk", ".ldtkl", ".png"}


def area(points):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1])) / 2


@needs_shared
class Corpus(CliTest):
    def pieces(self, name, wanted=lambda shape: True):
        return [
            part["points"]
            for shape in self.json("bake", CORPUS / name)["shapes"]
            if wanted(shape)
            for part in shape["parts"]
        ]

    def test_every_file_converts_checks_bakes_and_renders(self):
        files = sorted(path for path in CORPUS.rglob("*") if path.suffix in SUFFIXES)
        self.assertGreater(len(files), 100)
        converted = [self.dir / f"{n}.json" for n in range(len(files))]
        for path, scene in zip(files, converted):
            with self.subTest(path.name):
                self.collide("convert", path, "-o", scene)
                self.assertIn("</svg>", self.collide("render", path).stdout)
        self.collide("bake", *converted, "-o", "baked")

        def contacts(paths):
            return [
                {**json.loads(line), "scene": None}
                for line in self.collide("check", *paths, "--format", "ndjson").stdout.splitlines()
            ]

        self.assertEqual(contacts(files), contacts(converted))

    def test_every_map_of_the_games_converts_checks_bakes_and_renders(self):
        folders = [SHARED / "corpus2" / editor for editor in ("tiled", "ldtk")]
        files = sorted(path for folder in folders for path in folder.rglob("*") if path.suffix in SUFFIXES | {".xml"})
        self.assertGreaterEqual(len(files), 24)
        for path in files:
            with self.subTest(path.name):
                # This one's image is not at hand, and nothing else counts its tiles.
                solid = "tile=*/0-3" if path.suffix == ".xml" else "tileset=*"
                shapes = self.json("convert", path, "--solid", solid)["shapes"]
                self.assertTrue(shapes)
                self.assertIn("contacts", self.json("check", path))
                self.assertEqual(len(self.json("bake", path, "--solid", solid)["shapes"]), len(shapes))
                self.assertIn("</svg>", self.collide("render", path).stdout)

    def test_twins_give_the_same_shapes(self):
        def shapes(path):
            # One pair's list properties were edited apart.
            return [
                {
                    **shape,
                    "properties": {
                        name: value
                        for name, value in shape.get("properties", {}).items()
                        if not name.startswith("listprop")
                    },
                }
                for shape in self.json("convert", path, "--solid", "layer=*")["shapes"]
            ]

        for name, suffix in [
            ("phaser-tilemap-posts/post-5/assets/tilemaps/level.tmx", ".json"),
            ("excalibur-tiled/orthogonal-infinite/orthogonal-infinite.tmx", ".tmj"),
        ]:
            path = CORPUS / "tiled" / name
            self.assertEqual(shapes(path), shapes(path.with_suffix(suffix)))

    def test_ldtk_areas_and_rectangles(self):
        for name, expected in [
            ("Typical_2D_platformer_example", (438528, 60)),
            ("WorldMap_Free_layout", (796672, 218)),
        ]:
            pieces = self.pieces(f"ldtk/ldtk-samples/{name}.ldtk", lambda shape: shape["id"].endswith("/Collisions/1"))
            self.assertEqual((sum(map(area, pieces)), len(pieces)), expected)

    def test_sprite_areas_are_pixel_counts(self):
        for name, pixels in [
            ("animated_characters/female_person/femalePerson_jump", 4260),
            ("items/keyBlue", 2400),
            ("items/star", 2000),
        ]:
            self.assertEqual(sum(map(area, self.pieces(f"sprites/kenney/{name}.png"))), pixels)
        self.assertIn(
            "[empty-sprite]", self.collide("bake", CORPUS / "sprites/kenney/topdown_tanks/tracksSmall.png").stderr
        )


if __name__ == "__main__":
    unittest.main()
