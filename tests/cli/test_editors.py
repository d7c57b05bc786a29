"""LDtk, Aseprite, PhysicsEditor, PNG and ring files."""

import struct
import unittest
import zlib

from harness import CliTest
from png_files import GREY, GREY_ALPHA, PALETTE, RGB, RGBA, chunk, header, mask_png, png


class EditorTest(CliTest):
    def shapes(self, content, *options, name="file.json"):
        return {shape.pop("id"): shape for shape in self.json("convert", self.write(name, content), *options)["shapes"]}

    def messages(self, content, *options, status=0):
        return self.collide("convert", self.write("file", content).name, *options, status=status).stderr


def int_grid(**fields):
    return {
        "__identifier": "Grid",
        "__type": "IntGrid",
        "layerDefUid": 1,
        "__cWid": 3,
        "__cHei": 1,
        "__gridSize": 8,
        **fields,
    }


def entities(*items, **fields):
    return {"__identifier": "Things", "__type": "Entities", "entityInstances": list(items), **fields}


def level(name="L", layers=None, **fields):
    return {
        "identifier": name,
        "worldX": 0,
        "worldY": 0,
        "pxWid": 24,
        "pxHei": 8,
        "layerInstances": layers or [int_grid(intGridCsv=[1, 0, 0])],
        **fields,
    }


def project(*levels, **fields):
    values = [
        {"value": 3, "identifier": "water"},
        {"value": 1, "identifier": "wall", "groupUid": 4},
        {"value": 2, "identifier": None},
    ]
    defs = {"layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 4, "identifier": "hard"}]}]}
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": defs, "levels": list(levels), **fields}


class Ldtk(EditorTest):
    def test_values_are_matched_by_number_and_offsets_counted_once(self):
        grid = int_grid(**{"intGridCsv": [3, 1, 2], "__pxTotalOffsetX": 5, "__pxTotalOffsetY": -2, "pxOffsetX": 4})
        shapes = self.shapes(project(level(layers=[grid], worldX=100, worldY=200)))
        self.assertEqual(
            {name: (s["layer"], s["rows"], s["position"]) for name, s in shapes.items()},
            {
                "L/Grid/1": ("wall", [".#."], [105, 198]),
                "L/Grid/2": ("Grid", ["..#"], [105, 198]),
                "L/Grid/3": ("water", ["#.."], [105, 198]),
            },
        )
        self.assertEqual(shapes["L/Grid/1"]["properties"], {"level": "L", "value": 1, "group": "hard"})

    def test_entities(self):
        door = {
            "__identifier": "Door",
            "iid": "x1",
            "px": [20, 30],
            "__pivot": [0.5, 1],
            "width": 8,
            "height": 16,
            "__worldX": 120,
            "__tags": ["exit"],
            "fieldInstances": [{"__identifier": "locked", "__value": True}],
        }
        shapes = self.shapes(project(level(layers=[entities(door, **{"__pxTotalOffsetX": 3})], worldX=100)))
        self.assertEqual(
            shapes,
            {
                "L/Door/x1": {
                    "layer": "Door",
                    "type": "rect",
                    "position": [119, 14],
                    "size": [8, 16],
                    "properties": {"level": "L", "locked": True, "tags": ["exit"]},
                }
            },
        )

    def test_linear_layouts_worlds_and_depths(self):
        worlds = [
            {
                "identifier": "H",
                "worldLayout": "LinearHorizontal",
                "levels": [level(n, worldX=-1, worldY=-1) for n in "ab"],
            },
            {
                "identifier": "V",
                "worldLayout": "LinearVertical",
                "levels": [level(n, worldX=-1, worldY=-1) for n in "ac"],
            },
            {
                "identifier": "F",
                "worldLayout": "GridVania",
                "levels": [level("d", worldX=-1), level("e", worldDepth=-1)],
            },
        ]
        shapes = self.shapes(project(worlds=worlds, worldLayout=None))
        self.assertEqual(
            [(name.split("/")[0], s["space"], s.get("position", [0, 0])) for name, s in shapes.items()],
            [
                ("a", "H", [0, 0]),
                ("b", "H", [24, 0]),
                ("a~2", "V", [0, 0]),
                ("c", "V", [0, 8]),
                ("d", "F/depth=0", [-1, 0]),
                ("e", "F/depth=-1", [0, 0]),
            ],
        )

    def test_external_levels(self):
        main = project(level(layerInstances=None, externalRelPath="game/L.ldtkl", worldX=8))
        self.assertIn("[missing-file]", self.messages(main, status=2))
        self.write("game/L.ldtkl", level())
        self.assertEqual(self.shapes(main, name="game.ldtk")["L/Grid/1"]["position"], [8, 0])
        self.assertEqual(self.shapes(level(), name="game/L.ldtkl")["L/Grid/1"]["layer"], "wall")

    def test_files_from_before_0_8(self):
        defs = {
            "layers": [{"uid": 1, "intGridValues": [{"identifier": "first"}, {"identifier": "second"}]}],
            "entities": [{"uid": 7, "width": 4, "height": 6, "pivotX": 0.5, "pivotY": 1}],
        }
        layers = [
            int_grid(intGrid=[{"coordId": 2, "v": 1}]),
            entities({"__identifier": "Mob", "defUid": 7, "px": [10, 10]}),
        ]
        shapes = self.shapes(project(level(layers=layers), defs=defs))
        self.assertEqual(
            (shapes["L/Grid/2"]["layer"], shapes["L/Grid/2"]["rows"], shapes["L/Mob/1"]["position"]),
            ("second", ["..#"], [8, 4]),
        )

    def test_faults(self):
        for grid, words in [
            (int_grid(intGridCsv=[1]), "expected 3 cells, not 1"),
            (int_grid(intGrid=[{"coordId": 3, "v": 0}]), "from 0 to 2"),
            (
                int_grid(**{"intGrid": [{"coordId": 3, "v": 0}], "__cWid": 2000000000, "__cHei": 2000000000}),
                "[limit-exceeded]",
            ),
        ]:
            self.assertIn(words, self.messages(project(level(layers=[grid])), status=2))


def key(frame, x, width=4, **fields):
    return {"frame": frame, "bounds": {"x": x, "y": 1, "w": width, "h": 2}, **fields}


def sheet(slices, names=None, **meta):
    names = names or [f"hero {n}.png" for n in range(12)]
    frames = {
        name: {
            "frame": {"x": 64 * n, "y": 0},
            "trimmed": True,
            "spriteSourceSize": {"x": 9, "y": 9},
            "duration": 100 + n,
        }
        for n, name in enumerate(names)
    }
    return {"frames": frames, "meta": {"slices": slices, **meta}}


class Aseprite(EditorTest):
    FIST = {"name": "fist", "data": "5", "keys": [key(1, 10, pivot={"x": 1, "y": 2}), key(3, 0, width=0), key(10, 20)]}

    def test_keys_last_until_the_next(self):
        shapes = self.shapes(
            sheet([self.FIST], frameTags=[{"name": "jab", "from": 1, "to": 2}, {"name": "all", "from": 0, "to": 11}])
        )
        self.assertEqual(
            {name: (s["position"][0], s["properties"]["duration"]) for name, s in shapes.items()},
            {"fist/1": (10, 101), "fist/2": (10, 102), "fist/10": (20, 110), "fist/11": (20, 111)},
        )
        self.assertEqual(
            shapes["fist/2"],
            {
                "layer": "fist",
                "space": "2",
                "type": "rect",
                "position": [10, 1],
                "size": [4, 2],
                "properties": {"frame": 2, "tags": ["jab", "all"], "duration": 102, "pivot": [1, 2], "data": "5"},
            },
        )

    def test_exact_keys_frame_lists_and_repeated_names(self):
        content = sheet([self.FIST] * 2)
        content["frames"] = list(content["frames"].values())
        self.assertEqual(
            list(self.shapes(content, "--slice-keys", "exact")), ["fist/1", "fist~2/1", "fist/10", "fist~2/10"]
        )

    def test_split_layers_do_not_add_frames(self):
        names = [f"hero ({layer}) {n}" for layer in ("Body", "Arm") for n in range(2)]
        self.assertEqual(
            list(
                self.shapes(
                    sheet([{"name": "s", "keys": [key(0, 0)]}], names, layers=[{"name": "Body"}, {"name": "Arm"}])
                )
            ),
            ["s/0", "s/1"],
        )

    def test_incomplete_exports_warn(self):
        self.assertIn("--list-slices", self.messages(sheet([])))
        self.assertIn("[frame-mismatch]", self.messages(sheet([self.FIST], ["only"])))

    def test_held_keys_cannot_multiply_without_bound(self):
        self.assertIn(
            "[limit-exceeded]",
            self.messages(sheet([{"name": "s", "keys": [key(0, 0), key(65535, 0)]}] * 100), status=2),
        )


class PhysicsEditor(EditorTest):
    TRIANGLE = {"type": "polygon", "points": [[4, 0], [0, 4], [0, 0]]}
    CIRCLE = {"type": "circle", "position": [1, 2], "radius": 3}

    def test_matter(self):
        ring = [{"x": 0, "y": 0}, {"x": 0, "y": 4}, {"x": 4, "y": 0}]
        body = {
            "type": "fromPhysicsEditor",
            "friction": 0.5,
            "fixtures": [
                {"isSensor": False, "vertices": [ring, ring]},
                {"isSensor": True, "circle": {"x": 1, "y": 2, "radius": 3}},
            ],
        }
        self.assertEqual(
            self.shapes({"generator_info": "PhysicsEditor", "ship": body}),
            {
                "ship": {
                    "space": "ship",
                    "properties": {"friction": 0.5, "isSensor": False},
                    "type": "compound",
                    "parts": [self.TRIANGLE] * 2,
                },
                "ship/sensor": {"space": "ship", "properties": {"friction": 0.5, "isSensor": True}, **self.CIRCLE},
            },
        )

    def test_lime_and_p2(self):
        shapes = self.shapes(
            {
                "lime": [{"bounce": 1, "filter": {"maskBits": 3}, "shape": [4, 0, 0, 4, 0, 0]}],
                "p2": [{"polygons": [[0, 0, 0, 4, 4, 0]]}, {"circle": {"position": [1, 2], "radius": 3}}],
            }
        )
        self.assertEqual(
            shapes,
            {
                "lime": {"space": "lime", "properties": {"bounce": 1, "filter": {"maskBits": 3}}, **self.TRIANGLE},
                "p2": {"space": "p2", "type": "compound", "parts": [self.TRIANGLE, self.CIRCLE]},
            },
        )

    def test_faults(self):
        self.assertIn("an x and a y", self.messages({"a": [{"shape": [1, 2, 3]}]}, status=2))
        self.assertIn("expected a fixture with", self.messages({"a": {"fixtures": [{"label": "x"}]}}, status=2))
        self.assertIn("[duplicate-key]", self.messages('{"a": [{"shape": [0, 0]}], "a": []}', status=2))


class Png(EditorTest):
    MASK = [
        "#..#####.",
        ".#.#...#.",
        "..##.#.##",
        "#..#####.",
        "........#",
        "##.#.#...",
        ".#......#",
        "#.##..##.",
        ".......#.",
    ]

    def test_every_colour_type_and_depth(self):
        forms = [(RGBA, d, (0, 0, 0, 1 << d - 1), (1, 1, 1, (1 << d - 1) - 1), {}) for d in (8, 16)]
        forms += [(GREY_ALPHA, d, (0, 1 << d - 1), (1, (1 << d - 1) - 1), {}) for d in (8, 16)]
        forms += [(RGB, d, (1, 2, 4), (1, 2, 3), {"transparency": struct.pack(">3H", 1, 2, 3)}) for d in (8, 16)]
        forms += [(GREY, d, (0,), (1,), {"transparency": struct.pack(">H", 1)}) for d in (1, 2, 4, 8, 16)]
        forms += [(PALETTE, d, (1,), (0,), {"palette": bytes(6), "transparency": b"\x7f"}) for d in (1, 2, 4, 8)]
        for colour, depth, solid, clear, extras in forms:
            for interlaced in (False, True):
                with self.subTest(colour=colour, depth=depth, interlaced=interlaced):
                    image = png(
                        9,
                        9,
                        lambda x, y: solid if self.MASK[y][x] == "#" else clear,
                        colour,
                        depth,
                        interlaced,
                        **extras,
                    )
                    self.assertEqual(
                        self.shapes(image, name="hero.png"),
                        {"hero": {"type": "tilemap", "tile_size": [1, 1], "rows": self.MASK}},
                    )

    def test_threshold(self):
        image = png(3, 1, lambda x, y: (0, 0, 0, 40 * x))
        self.assertEqual(self.shapes(image, "--alpha", 41)["file"]["rows"], ["..#"])
        self.assertIn("no pixel reaches the alpha threshold of 128; the most opaque has 80", self.messages(image))
        self.assertIn("[opaque-image]", self.messages(png(1, 1, lambda x, y: (0,), GREY)))

    def test_a_sheet(self):
        image = mask_png(["#...", ".###"])
        shapes = self.shapes(image, "--frame-size", "2x1", name="run.png")
        self.assertEqual(
            {name: (s["space"], s["rows"]) for name, s in shapes.items()},
            {"run/0": ("0", ["#."]), "run/2": ("2", [".#"]), "run/3": ("3", ["##"])},
        )
        self.assertIn("not a whole number of 3x3 frames", self.messages(image, "--frame-size", 3, status=2))

    def test_the_sprite_shape(self):
        self.write("art/hero.png", mask_png(self.MASK))
        sprite = {"id": "s", "type": "sprite", "image": "art/hero.png"}
        self.assertEqual(self.shapes([{**sprite, "frame": [3, 1, 4, 2]}])["s"]["rows"], ["#...", "#.#."])
        self.assertIn("inside the 9x9 image", self.messages([{**sprite, "frame": [8, 0, 2, 1]}], status=2))

    def test_damage(self):
        image = png(2, 2, lambda x, y: (0,), PALETTE, palette=bytes(3), transparency=b"\x01")
        self.assertIn("cut short", self.messages(image[:-20], status=2))
        self.assertIn("[bad-image]", self.messages(image.replace(b"tRNS\x01", b"tRNS\x02"), status=2))
        self.assertIn(
            "[limit-exceeded]", self.messages(header(100000, 100000) + chunk(b"IDAT", zlib.compress(b"")), status=2)
        )


class Rings(EditorTest):
    def test_an_outline_and_its_holes(self):
        outline, hole = [[0, 0], [9, 0], [0, 9]], [[1, 1], [2, 1], [1, 2]]
        self.assertEqual(
            self.shapes([outline, hole]), {"file": {"type": "polygon", "points": outline, "holes": [hole]}}
        )
        self.assertEqual(self.shapes(outline), {"file": {"type": "polygon", "points": outline}})

    def test_from_overrides_detection(self):
        self.assertIn("expected a shape", self.messages([[[0, 0]]], "--from", "scene", status=2))


if __name__ == "__main__":
    unittest.main()
