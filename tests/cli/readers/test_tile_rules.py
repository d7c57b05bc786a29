"""Tiles by number, in Tiled and LDtk files: a project's `tiles`, and `--solid` by tile, tileset, layer and tag."""

import itertools
import json
import unittest
from typing import Any

from harness import CliTest

H, V, D = 0x80000000, 0x40000000, 0x20000000
SLOPE = {"type": "polygon", "points": [[0, 16], [16, 0], [16, 16]]}
SHEET = 'name="t" tilewidth="16" tileheight="16" tilecount="4"><image source="t.png" width="64" height="16"/></tileset>'


def tmx(*rows: list[int], more: str = "") -> str:
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    data = ",".join(str(gid) for row in rows for gid in row)
    return (
        f'<map {size} tilewidth="16" tileheight="16"><tileset firstgid="1" {SHEET}'
        f'<layer name="collision" {size}><data encoding="csv">{data}</data></layer>{more}</map>'
    )


def ldtk(tiles: list[dict[str, Any]], kind: str = "Tiles", size: int = 16, **definition: Any) -> dict[str, Any]:
    tags = [{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Ledge", "tileIds": [2]}]
    tileset = {"uid": 2, "identifier": "t", "pxWid": 3 * size, "tileGridSize": size, "enumTags": tags}
    layer = {"__identifier": "Ground", "__type": kind, "__cWid": 3, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1}
    layer |= {"__tilesetDefUid": 2, "intGridCsv": [1, 0, 0]}
    layer["gridTiles" if kind == "Tiles" else "autoLayerTiles"] = tiles
    return {
        "jsonVersion": "1.5.3",
        "defs": {"layers": [{"uid": 1, **definition}], "tilesets": [tileset]},
        "levels": [{"identifier": "L", "pxWid": 48, "pxHei": 32, "layerInstances": [layer]}],
    }


def tile(x: int, y: int, number: int | None, flips: int = 0) -> dict[str, Any]:
    return {"px": [x, y], "t": number, "f": flips}


class TileTest(CliTest):
    def project(self, **entry: Any) -> None:
        self.write("collide.json", {"assets": [{"files": "*.{tmx,tsx,ldtk}", **entry}]})

    def shapes(self, name: str, *options: str) -> dict[str, Any]:
        return {shape.pop("id"): shape for shape in self.json("convert", name, "--strict", *options)["shapes"]}

    def hits(self, name: str, points: list[tuple[float, float]], *options: str) -> list[bool]:
        questions = "".join(json.dumps({"op": "point", "at": point}) + "\n" for point in points)
        answers = self.collide("query", name, *options, stdin=questions).stdout.splitlines()
        return [bool(json.loads(answer)["hits"]) for answer in answers]

    def area(self, name: str, *options: str) -> float:
        rings = [part["points"] for shape in self.json("bake", name, *options)["shapes"] for part in shape["parts"]]
        return sum(a[0] * b[1] - b[0] * a[1] for ring in rings for a, b in zip(ring, ring[1:] + ring[:1])) / 2


class Tiled(TileTest):
    def test_a_changed_slope_or_role_is_a_difference(self) -> None:
        self.write("old.tmx", tmx([0, 2, 3, 0], [1, 1, 1, 1]))
        self.write("new.tmx", tmx([0, 1, 1, 0], [1, 1, 1, 1]))
        command = ["diff", "old.tmx", "new.tmx", "--solid", "layer=collision"]
        self.collide(*command)
        self.project(tiles={"t/1": SLOPE, "t/2": {"role": "one_way"}})
        report = self.collide(*command, status=1).stdout
        self.assertIn("shape-grew", report)
        self.assertIn("collision/one_way", report)

    def test_roles_and_properties_divide_tiles_and_later_rules_win(self) -> None:
        self.write("a.tmx", tmx([1, 2, 3, 4]))
        rules = {"t/1-3": {"role": "one_way"}, "t/1": {"role": "solid"}, "t/3": {"properties": {"friction": 0}}}
        self.project(solid="tile=t/0", tiles=rules)
        self.assertEqual(
            {name: (s["rows"], s.get("role"), s.get("properties")) for name, s in self.shapes("a.tmx").items()},
            {
                "collision": (["##"], "solid", None),
                "collision/one_way": (["#"], "one_way", None),
                "collision/friction=0,one_way": (["#"], "one_way", {"friction": 0}),
            },
        )

    def test_decor_tiles_are_left_out_of_a_solid_layer(self) -> None:
        self.write("a.tmx", tmx([1, 2, 1]))
        self.project(solid="layer=collision", tiles={"t/1": {"role": "decor"}})
        self.assertEqual([shape["rows"] for shape in self.shapes("a.tmx").values()], [["#.#"]])

    def test_flips_apply_to_every_kind_of_shape(self) -> None:
        """Each flipped tile covers the unflipped tile's points, flipped."""
        flips = [d | h | v for d, h, v in itertools.product((0, D), (0, H), (0, V))]
        self.write("a.tmx", tmx([1 | flip for flip in flips]))
        grid = [(x + 0.37, y + 0.61) for x in range(0, 16, 2) for y in range(0, 16, 2)]

        def flipped(x: float, y: float, flip: int) -> tuple[float, float]:
            x, y = (y, x) if flip & D else (x, y)
            return 16 * flips.index(flip) + (16 - x if flip & H else x), 16 - y if flip & V else y

        for shape in (
            {"type": "polygon", "points": [[0, 16], [16, 8], [16, 16]]},
            {"type": "rect", "position": [3, 1], "size": [9, 4], "rotation": 20},
            {"type": "circle", "position": [5, 9], "radius": 4},
            {"type": "capsule", "a": [3, 3], "b": [11, 6], "radius": 2.5},
            {"type": "tilemap", "tile_size": [4, 4], "position": [1, 2], "rows": ["##", "#.", "#."]},
        ):
            with self.subTest(shape["type"]):
                self.project(tiles={"t/0": shape})
                self.write("plain.json", {"shapes": [shape]})
                expected = self.hits("plain.json", grid)
                self.assertGreater(sum(expected), 5)
                self.assertEqual(self.hits("a.tmx", [flipped(*p, f) for f in flips for p in grid]), expected * 8)

    def test_tile_objects_and_a_tileset_alone(self) -> None:
        things = f'<objectgroup name="O"><object id="1" gid="{2 | H}" y="16" width="32" height="16"/></objectgroup>'
        self.write("a.tmx", tmx([0], more=things))
        self.write("t.tsx", "<tileset " + SHEET)
        self.project(tiles={"t/1": {**SLOPE, "role": "sensor", "properties": {"class": "ramp"}}})
        ramp = self.shapes("a.tmx")["O/1"]
        self.assertEqual((ramp["points"], ramp["role"]), ([[32, 0], [0, -16], [0, 0]], "sensor"))
        self.assertEqual(ramp["properties"]["class"], "ramp")
        self.assertEqual(
            {name: (s["type"], s.get("role")) for name, s in self.shapes("t.tsx", "--solid", "tile=t/3-9").items()},
            {"t/1": ("polygon", "sensor"), "t/3": ("rect", None)},
        )
        self.assertEqual(len(self.shapes("t.tsx", "--solid", "tileset=t")), 4)
        self.write("t.tsx", '<tileset name="t" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>')
        self.assertIn("how many tiles", self.refused("convert", "t.tsx", "--solid", "tileset=t"))

    def test_solid_by_tile_and_tileset(self) -> None:
        self.write("a.tmx", tmx([2, 1, 3 | H, 4]))
        for rule, row in (("tile=t/1-2", "#.#"), ("tile=*/3", "#"), ("tileset=t*", "####")):
            self.assertEqual(self.shapes("a.tmx", "--solid", rule)["collision"]["rows"], [row])
        self.assertIn('tilesets in use are "t"', self.refused("convert", "a.tmx", "--strict", "--solid", "tile=u/1"))
        self.assertIn("TILESET/ID", self.refused("convert", "a.tmx", "--solid", "tile=7"))

    def test_one_map_may_lack_a_tile_but_not_all(self) -> None:
        self.write("a.tmx", tmx([1, 2]))
        self.write("b.tmx", tmx([1, 1]))
        self.project(solid=["tile=t/0", "layer=walls"], tiles={"t/1": SLOPE, "t/3": SLOPE})
        self.assertEqual(self.collide("convert", "b.tmx").stderr, "")
        first, second = self.collide("check", "a.tmx", "b.tmx").stderr.splitlines()
        self.assertRegex(first, 'collide.json.*"solid: layer=walls" matches no shape in any file')
        self.assertIn('"tiles: t/3"', second)

    def test_a_likely_slip_in_a_project_warns_at_once(self) -> None:
        for name in "ab":
            self.write(name + ".tmx", tmx([1]).replace('name="t"', 'name="terrain1"'))
        self.project(solid=["layer=colision", "tileset=terrain2"], tiles={"terain/0": SLOPE})
        messages = self.collide("convert", "a.tmx").stderr
        self.assertIn('"tiles: terain/0"; did you mean "terrain1"?', messages)
        self.assertIn('did you mean "collision"?', messages)
        self.assertNotIn("terrain2", messages)


class Ldtk(TileTest):
    ROW = [tile(0, 16, 0), tile(16, 16, 0), tile(32, 16, 1)]

    def test_solid_by_layer_tag_tile_and_tileset(self) -> None:
        for kind in ("Tiles", "AutoLayer"):
            self.write("a.ldtk", ldtk(self.ROW, kind))
            rules = ["layer=Ground", "tag=Solid", "tile=t/1", "tileset=t"]
            self.assertEqual([self.area("a.ldtk", "--solid", rule) for rule in rules], [768, 512, 256, 768])
        self.assertIn("give --solid with layer=Ground", self.collide("convert", "a.ldtk").stderr)
        self.assertIn("layer=Ground, tag=Solid", self.refused("convert", "a.ldtk", "--strict", "--solid", "tag=solid"))

    def test_tags_divide_tiles_and_choose_roles(self) -> None:
        self.write("a.ldtk", ldtk([*self.ROW, tile(16, 0, 2)]))
        shapes = self.shapes("a.ldtk", "--solid", "layer=*", "--role", "one_way:tags=Ledge")
        self.assertEqual(
            {name: (s["position"], s["rows"], s.get("role")) for name, s in shapes.items()},
            {
                "L/Ground": ([32, 16], ["#"], None),
                "L/Ground/Ledge": ([16, 0], ["#"], "one_way"),
                "L/Ground/Solid": ([0, 16], ["##"], None),
            },
        )
        self.assertEqual(shapes["L/Ground/Solid"]["properties"], {"level": "L", "tags": ["Solid"]})

    def test_given_shapes_are_flipped_stacked_and_moved(self) -> None:
        self.project(tiles={"t/1": {"type": "rect", "size": [4, 2]}})
        self.write("a.ldtk", ldtk([tile(0, 0, 1, 1), tile(0, 0, 1, 2), tile(-11, 19, 1, 3)], "AutoLayer"))
        inside = [(12.5, 1.5), (3.5, 14.5), (1.5, 33.5), (4.5, 34.5)]
        self.assertEqual(self.hits("a.ldtk", [*inside, (1, 1), (15, 15), (0.5, 33.5)]), [True] * 4 + [False] * 3)
        self.assertEqual(self.area("a.ldtk"), 24)

    def test_a_tile_larger_than_its_cell_hangs_from_the_pivot(self) -> None:
        self.write("a.ldtk", ldtk([tile(16, 16, 0)], size=32, tilePivotX=0.5, tilePivotY=1))
        points = [(8.5, 0.5), (39.5, 31.5), (7.5, 16), (20, 32.5)]
        self.assertEqual(self.hits("a.ldtk", points, "--solid", "tag=Solid"), [True, True, False, False])

    def test_naming_an_int_grid_does_not_make_its_art_solid(self) -> None:
        self.write("a.ldtk", ldtk(self.ROW, "IntGrid"))
        self.assertEqual(list(self.shapes("a.ldtk", "--solid", "layer=Ground")), ["L/Ground/1"])
        self.assertEqual(list(self.shapes("a.ldtk", "--solid", "tag=Solid")), ["L/Ground/1", "L/Ground/tiles"])

    def test_a_null_tile_id_is_found_from_its_place_in_the_image(self) -> None:
        self.write("a.ldtk", ldtk([{**tile(0, 0, None), "src": [32, 0]}, tile(16, 0, 0)], "AutoLayer"))
        self.assertEqual(self.area("a.ldtk", "--solid", "tag=Ledge"), 256)


if __name__ == "__main__":
    unittest.main()
