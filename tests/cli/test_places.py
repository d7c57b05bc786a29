"""A change says where it is, and what people call the shape."""

import itertools
import json
import random
import unittest

from godot_files import Call, GodotFile, points, tile_map_data, vector
from harness import CliTest
from suites import circle, findings, polygon, rect, suite

TILESET = '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>'


def tmx(body, attributes=""):
    return f'<map orientation="orthogonal" width="12" height="2" tilewidth="16" tileheight="16" {attributes}>' \
           f"{TILESET}{body}</map>"


def tile_map(*rows):
    cells = ",".join("1" if cell == "#" else "0" for row in rows for cell in row)
    return tmx(f'<layer name="Collision" width="12" height="2"><data encoding="csv">{cells}</data></layer>')


def objects(*attributes):
    return tmx('<objectgroup name="Objects">' + "".join(f"<object {one}/>" for one in attributes) + "</objectgroup>")


def connected(cells):
    """The groups of cells that share edges."""
    cells, groups = set(cells), []
    while cells:
        group = [cells.pop()]
        for x, y in group:
            beside = cells & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            cells -= beside
            group += beside
        groups.append(sorted(group))
    return sorted(groups)


class ChangeTest(CliTest):
    def changes(self, old, new, *options):
        self.write("old", old)
        self.write("new", new)
        return self.json("diff", "old", "new", "-f", "json", *options, status=1)["changes"]

    def table(self, *options):
        return self.collide("diff", "old", "new", *options, status=1).stdout.splitlines()


class PlacesTest(ChangeTest):
    def test_three_edits(self):
        old, new = tile_map("." * 12, "#" * 12), tile_map("#..........#", "#####.######")
        [change] = self.changes(old, new, "--solid", "layer=Collision")
        self.assertEqual(change["places"], [
            {"change": "added", "bounds": [0, 0, 16, 16], "area": 256, "cells": [[0, 0]]},
            {"change": "added", "bounds": [176, 0, 192, 16], "area": 256, "cells": [[11, 0]]},
            {"change": "removed", "bounds": [80, 16, 96, 32], "area": 256, "cells": [[5, 1]]},
        ])
        self.assertTrue(change["message"].startswith("2 cells added and 1 removed, in 3 places; "))

    def test_the_table_and_annotations_list_the_places(self):
        old, new = tile_map("." * 12, "#" * 12), tile_map("##" + "." * 10, "#####.######")
        self.changes(old, new, "--solid", "layer=Collision")
        places = ["added cells (0, 0), (1, 0): an area of 512, from (0, 0) to (32, 16)",
                  "removed cell (5, 1): an area of 256, from (80, 16) to (96, 32)"]
        self.assertEqual(self.table("--solid", "layer=Collision")[1:-1], ["  " + line for line in places])
        self.assertEqual(self.table("--solid", "layer=Collision", "-f", "github")[0].split("%0A")[1:], places)

    def test_random_edits_of_a_grid_against_flood_fill(self):
        chance = random.Random(16)
        grid = [(x, y) for x in range(9) for y in range(7)]
        for turn in range(12):
            old = {cell for cell in grid if chance.random() < 0.5}
            new = old ^ set(chance.sample(grid, 15))
            placed = {"position": [3.3, -7], "rotation": (0, 90, 31)[turn % 3], "scale": [(1, -1.5)[turn % 2], 1]}
            scenes = [[{"id": "a", "type": "tilemap", "tile_size": 8, **placed,
                        "rows": ["".join(".#"[(x, y) in cells] for x in range(9)) for y in range(7)]}]
                      for cells in (old, new)]
            places = self.changes(*scenes)[0]["places"]
            for kind, cells in ("added", new - old), ("removed", old - new):
                found = sorted(sorted(map(tuple, place["cells"])) for place in places if place["change"] == kind)
                self.assertEqual(found, connected(cells), turn)
            for place in places:
                self.assertAlmostEqual(place["area"], len(place["cells"]) * 64 * abs(placed["scale"][0]), 3)

    def test_cells_of_an_infinite_map_are_the_editors(self):
        def chunks(*corners):
            data = "".join(f'<chunk x="{x}" y="{y}" width="2" height="1">1,0</chunk>' for x, y in corners)
            return tmx(f'<layer name="C" offsetx="5"><data encoding="csv">{data}</data></layer>', 'infinite="1"')

        [change] = self.changes(chunks((-32, -16), (4, 4)), chunks((4, 4), (4000, 48)), "--solid", "layer=C")
        self.assertEqual([place["cells"] for place in change["places"]], [[[4000, 48]], [[-32, -16]]])

    def test_other_shapes_have_places_without_cells(self):
        [change] = self.changes([rect("a", 0, 0, 30, 30)], [rect("a", 0, 0, 33, 28)])
        self.assertEqual(change["places"], [{"change": "added", "bounds": [30, 0, 33, 28], "area": 84},
                                            {"change": "removed", "bounds": [0, 28, 30, 30], "area": 60}])
        [ring] = self.changes([circle("a", 0, 0, 10)], [circle("a", 0, 0, 11)])[0]["places"]
        self.assertAlmostEqual(ring["area"], 21 * 3.14159, delta=0.5)

    def test_tiles_that_are_the_first_or_the_last_of_their_layer(self):
        empty, some = tile_map("." * 12, "." * 12), tile_map("#" + "." * 11, "." * 10 + "##")
        for old, new, kind in (empty, some, "added"), (some, empty, "removed"):
            [change] = self.changes(old, new, "--solid", "layer=Collision")
            self.assertEqual([(place["change"], place["cells"]) for place in change["places"]],
                             [(kind, [[0, 0]]), (kind, [[10, 1], [11, 1]])])
        self.assertNotIn("places", self.changes([], [rect("a", 0, 0, 3, 3)])[0])

    def test_a_drift_within_the_tolerance_is_no_place(self):
        new = polygon("a", [[0, 0], [35, 0], [35, 5], [30, 5], [30, 30], [-0.05, 30], [-0.05, 20], [0, 20]])
        [change] = self.changes([rect("a", 0, 0, 30, 30)], [new], "--tolerance", 0.1)
        self.assertEqual(change["places"], [{"change": "added", "bounds": [30, 0, 35, 5], "area": 25}])

    def test_a_suite_finds_cells_against_its_snapshot(self):
        self.write("a.tmx", tile_map("." * 12, "#" * 12))
        self.write("collide.json", suite(files=["a.tmx"], solid=["layer=Collision"], snapshot="snaps"))
        self.collide("test", "--update")
        self.write("a.tmx", tile_map("...##.......", "#" * 12))
        [change] = findings(self.json("test", "-f", "json", status=1))
        self.assertEqual([place["cells"] for place in change["places"]], [[[3, 0], [4, 0]]])


class OtherGridsTest(ChangeTest):
    def assert_finds_edits(self, text_of, grid, *options):
        """The cells that are reported are those that were edited. `text_of` makes a file from its filled cells."""
        chance = random.Random(text_of({grid[0]}))
        some = {cell for cell in grid if chance.random() < 0.5}
        for old, new in (some, some ^ set(chance.sample(grid, 9))), (some, {grid[-1]}):
            [change] = self.changes(text_of(old), text_of(new), *options)
            for kind, cells in ("added", new - old), ("removed", old - new):
                places = [place for place in change["places"] if place["change"] == kind]
                found = [tuple(cell) for place in places for cell in place["cells"]]
                self.assertEqual(sorted(found), sorted(cells), text_of(new))

    def test_tiled(self):
        grid = [(x, y) for y in range(5) for x in range(5)]
        staggered = [f'orientation="{kind}" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}"'
                     for kind, axis, index in itertools.product(["staggered", "hexagonal"], "xy", ["odd", "even"])]
        for style in 'orientation="isometric"', *staggered:
            def text_of(cells):
                data = ",".join(str(int(cell in cells)) for cell in grid)
                return f'<map {style} width="5" height="5" tilewidth="32" tileheight="20">{TILESET}' \
                       f'<layer name="C" offsetx="7" width="5" height="5">' \
                       f'<data encoding="csv">{data}</data></layer></map>'

            self.assert_finds_edits(text_of, grid, "--solid", "layer=C")

    def test_godot_4(self):
        outlines = {1: [(0, -2), (2, 0), (0, 2), (-2, 0)], 2: [(-2, -2), (2, -2), (2, 2), (-2, 2)],
                    3: [(0, -2), (2, -1), (2, 1), (0, 2), (-2, 1), (-2, -1)]}
        for shape, layout, axis in itertools.product(outlines, range(6), range(2)):
            def text_of(cells):
                file = GodotFile()
                outline = [(8 * point[axis], 6 * point[1 - axis]) for point in outlines[shape]]
                source = file.resource("TileSetAtlasSource",
                                       {"0:0/0/physics_layer_0/polygon_0/points": points(outline, "Packed")})
                tiles = file.resource("TileSet", {"tile_shape": shape, "tile_layout": layout, "tile_offset_axis": axis,
                                                  "tile_size": Call("Vector2i", 32, 24), "sources/0": source,
                                                  "physics_layer_0/collision_layer": 1})
                data = tile_map_data((*cell, 0, 0, 0, 0) for cell in sorted(cells))
                file.node("Map", None, {"tile_set": tiles, "tile_map_data": data, "position": vector(5, 3)},
                          type="TileMapLayer")
                return file.text()

            self.assert_finds_edits(text_of, list(itertools.product(range(-2, 3), repeat=2)))

    def test_godot_3(self):
        square = [(0, 0), (32, 0), (32, 16), (0, 16)]
        for style, outline in (
            ({"mode": 1}, [(16, 0), (32, 8), (16, 16), (0, 8)]),
            ({"cell_half_offset": 0}, square),
            ({"cell_half_offset": 4}, square),
            ({"cell_tile_origin": 1}, square),
        ):
            def text_of(cells):
                file = GodotFile(3)
                shape = file.resource("ConvexPolygonShape2D", {"points": points(outline)})
                tiles = file.resource("TileSet", {"0/texture": file.resource("ImageTexture", {}),
                                                  "0/shapes": [{"shape": shape}]})
                data = Call("PoolIntArray", *(word for x, y in sorted(cells) for word in (y << 16 | x & 0xFFFF, 0, 0)))
                file.node("Map", None, {"tile_set": tiles, "cell_size": vector(32, 16), "format": 1, "tile_data": data,
                                        **style}, type="TileMap")
                return file.text()

            self.assert_finds_edits(text_of, list(itertools.product(range(-2, 3), repeat=2)))


class ContactsTest(ChangeTest):
    OLD = [rect("a", 0, 0, 30, 30), rect("b", 30, 0, 5, 5)]
    NEW = [rect("a", 0, 0, 30, 30), rect("b", 31, 0, 5, 5)]

    def test_no_contacts(self):
        self.assertEqual([c["code"] for c in self.changes(self.OLD, self.NEW)], ["shape-moved", "contact-vanished"])
        self.assertEqual([c["code"] for c in self.changes(self.OLD, self.NEW, "--no-contacts")], ["shape-moved"])

    def test_the_contacts_of_one_change_are_one_line_after_the_geometry(self):
        coins = [rect(f"coin{i}", 4 * i, 1, 1, 1) for i in range(9)]
        old, new = ([*coins, rect("warp", x, 0, 20, 4), rect("zone", 90, y, 1, 1)] for x, y in ((-1, 0), (18, 5)))
        self.assertEqual(len(self.changes(old, new)), 11)
        warp, zone, contacts, total = self.table()
        self.assertRegex(warp + zone, r'"warp".*shape-moved.*"zone".*shape-moved')
        self.assertRegex(contacts, r'shape "warp": 9 contacts differ \(4 appeared, 5 vanished\): now overlaps .*7 more')
        self.assertEqual(total, "11 differences")

    def test_a_test_without_contacts(self):
        def codes(status):
            return [finding["code"] for finding in findings(self.json("test", "-f", "json", status=status))]

        self.write("scene.json", self.OLD)
        self.write("collide.json", suite(snapshot="snaps"))
        self.collide("test", "--update")
        self.write("collide.json", suite(snapshot="snaps", contacts=False))
        self.assertEqual(codes(0), [])
        self.collide("test", "--update")
        self.assertIs(json.loads((self.dir / "snaps/scene.json.snap").read_text())["contacts"], False)
        self.collide("diff", "snaps/scene.json.snap", "scene.json")
        self.write("scene.json", self.NEW)
        self.assertEqual(codes(1), ["shape-moved"])
        # A test that asks for contacts must not pass on a snapshot that has none.
        self.write("scene.json", self.OLD)
        self.write("collide.json", suite(snapshot="snaps"))
        self.assertEqual(codes(1), ["snapshot-missing"])
        self.collide("test", "--update")
        self.assertEqual(codes(0), [])


class LabelsTest(ChangeTest):
    DOOR = 'id="113" name="Cave door" class="warp" x="0" y="0" width="8" height="8"'
    SIGN = 'id="7" name="Keep out&#10;or else" x="20" y="0" width="8" height="8"'

    def test_name_and_class_stand_beside_the_id(self):
        door = self.DOOR.replace('x="0"', 'x="14"')
        moved, contact = self.changes(objects(self.DOOR, self.SIGN), objects(door, self.SIGN))
        self.assertEqual((moved["shape"], moved["label"]), ("Objects/113", 'warp "Cave door"'))
        self.assertEqual(contact["message"], 'now overlaps "Objects/7" ("Keep out...") by 2')
        self.assertIn('shape "Objects/113" (warp "Cave door") at', self.table()[0])

    def test_a_snapshot_remembers_what_a_vanished_shape_was_called(self):
        self.write("a.tmx", objects(self.DOOR, self.SIGN))
        self.write("collide.json", suite(files=["a.tmx"], snapshot="snaps"))
        self.collide("test", "--update")
        self.write("a.tmx", objects(self.DOOR.replace("Cave", "Back"), self.SIGN))
        self.collide("test")
        self.write("a.tmx", objects(self.SIGN))
        self.assertIn('"Objects/113" (warp "Cave door") at (4, 4): vanished', self.collide("test", status=1).stdout)

    def test_rules_name_both_shapes(self):
        self.write("a.tmx", objects(self.DOOR, self.SIGN.replace('x="20"', 'x="6"')))
        self.write("collide.json", suite({"rule": "no-overlap"}, files=["a.tmx"]))
        self.assertRegex(self.collide("test", status=1).stdout, r'\(warp "Cave door"\) at .*"Objects/7" \("Keep out...')

    def test_lint_names_both_shapes(self):
        self.write("a.tmx", objects(self.DOOR, self.DOOR.replace("113", "114")))
        self.assertRegex(self.collide("lint", "a.tmx", "-f", "table").stdout,
                         r'"Objects/114" \(warp "Cave door"\).*"Objects/113" \(warp "Cave door"\)')

    def test_tiles_named_by_a_property_of_several_lines(self):
        shape = "Walls/script=say()\nleave()"
        [change] = self.changes([rect(shape, 0, 0, 4, 4)], [rect(shape, 1, 0, 4, 4)])
        self.assertEqual(change["shape"], shape)
        self.assertIn('shape "Walls/script=say()..." at', self.table()[0])


if __name__ == "__main__":
    unittest.main()
