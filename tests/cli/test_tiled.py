"""Tiled files. tests/external compares placement with Tiled's renderer; this covers everything else."""

import base64
import gzip
import struct
import unittest
import zlib

from harness import CliTest
from png_files import mask_png

TILESET = """name="t" tilewidth="16" tileheight="16" tilecount="8" columns="8"><image source="none.png"/>
<tile id="1"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>
<tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,0 8,0 0,4"/></object></objectgroup></tile>
<tile id="3"><properties><property name="oneWay" type="bool" value="true"/></properties>
 <objectgroup><object x="0" y="0" width="16" height="2"/></objectgroup></tile>
<tile id="4" type="Brick"/>
<tile id="5"><properties><property name="blocks" type="bool" value="true"/></properties></tile>
<tile id="6"><properties><property name="blocks" type="bool" value="false"/></properties></tile>
<tile id="7"><objectgroup><object x="0" y="8" width="16" height="8"/>
 <object x="0" y="0" width="16" height="8"><properties><property name="sensor" type="bool" value="true"/></properties></object>
</objectgroup></tile></tileset>"""
PLAIN, FULL, SLOPE, ONE_WAY, BRICK, BLOCKS, OPEN, MIXED = range(1, 9)


def tmx(body, attributes='orientation="orthogonal"', tileset=f'<tileset firstgid="1" {TILESET}'):
    return f'<map {attributes} width="4" height="1" tilewidth="16" tileheight="16">\n{body}\n{tileset}</map>'


def layer(ids, name="Ground"):
    return f'<layer name="{name}" width="{len(ids)}" height="1"><data encoding="csv">{",".join(map(str, ids))}</data></layer>'


def objects(*items):
    return '<objectgroup name="O">' + "\n".join(items) + "</objectgroup>"


def packed(data, compression=""):
    return (
        f'<layer name="Ground" width="4" height="1"><data encoding="base64" compression="{compression}">\n'
        f"{base64.b64encode(data).decode()}\n</data></layer>"
    )


def raw_zstd(data):
    """A frame with one uncompressed block."""
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + (len(data) << 3 | 1).to_bytes(3, "little") + data


class TiledTest(CliTest):
    def shapes(self, content, *options, name="map.tmx"):
        return {shape.pop("id"): shape for shape in self.json("convert", self.write(name, content), *options)["shapes"]}

    def error(self, content):
        return self.refused("convert", self.write("map.tmx", content).name)


class TileLayers(TiledTest):
    def test_every_encoding(self):
        ids = [FULL, 0, SLOPE | 0x80000000, FULL]
        words = struct.pack("<4I", *ids)
        elements = "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in ids)
        for body in (
            layer(ids),
            packed(words),
            packed(zlib.compress(words), "zlib"),
            packed(gzip.compress(words), "gzip"),
            packed(raw_zstd(words), "zstd"),
            f'<layer name="Ground" width="4" height="1"><data>{elements}</data></layer>',
        ):
            self.assertEqual(
                self.shapes(tmx(body)),
                {
                    "Ground": {
                        "layer": "Ground",
                        "type": "tilemap",
                        "tile_size": [16, 16],
                        "rows": ["#.A#"],
                        "tiles": {"A": {"type": "polygon", "points": [[16, 0], [8, 0], [16, 4]]}},
                    }
                },
            )

    def test_unlike_tiles_are_separate_shapes(self):
        shapes = self.shapes(
            tmx(layer([FULL, ONE_WAY, BRICK, BLOCKS, OPEN, MIXED])),
            "--solid",
            "class=Br*",
            "--solid",
            "property=blocks",
        )
        self.assertEqual(
            {name: (s["rows"], s.get("position", [0])[0], s.get("properties")) for name, s in shapes.items()},
            {
                "Ground": (["#..#.A"], 0, None),
                "Ground/class=Brick": (["#"], 32, {"class": "Brick"}),
                "Ground/oneWay": (["A"], 16, {"oneWay": True}),
                "Ground/sensor": (["A"], 80, {"sensor": True}),
            },
        )

    def test_one_group_has_no_suffix(self):
        self.assertEqual(list(self.shapes(tmx(layer([ONE_WAY])))), ["Ground"])

    def test_solid_leaves_collision_shapes_alone(self):
        self.assertEqual(
            self.shapes(tmx(layer([PLAIN, SLOPE, 0, OPEN])), "--solid", "layer=G*")["Ground"]["rows"], ["#A.#"]
        )

    def test_choices_for_solid_are_listed(self):
        path = self.write("map.tmx", tmx(layer([PLAIN, BRICK, BLOCKS])))
        choices = "class=Brick, layer=Ground, property=blocks"
        self.assertRegex(self.collide("convert", path, "--strict").stderr, f":2: note: .*{choices}")
        self.assertRegex(self.collide("convert", path, "--solid", "layer=ground").stderr, f"warning: .*{choices}")
        self.assertIn("layer=GLOB", self.refused("convert", path, "--solid", "Ground"))

    def test_tiles_that_look_solid_are_not_left_out_quietly(self):
        path = self.write("map.tmx", tmx(layer([FULL, BLOCKS])).replace("blocks", "collides"))
        self.assertIn("give --solid property=collides", self.collide("convert", path).stderr)
        self.assertEqual(self.collide("convert", path, "--solid", "property=collides").stderr, "")

    def test_groups_give_paths_offsets_and_properties(self):
        group = f'<group name="G" offsetx="5"><properties><property name="ice" type="float" value="0.50"/></properties>{layer([FULL]) * 2}</group>'
        shapes = self.shapes(tmx(group))
        self.assertEqual(
            [(name, s["layer"], s["position"], s["properties"]) for name, s in shapes.items()],
            [(name, "Ground", [5, 0], {"ice": 0.5}) for name in ("G/Ground", "G/Ground~2")],
        )

    def test_islands_far_apart_stay_small(self):
        chunks = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">{FULL}</chunk>' for n in (-1000000, 1000000))
        body = f'<layer name="L" width="4" height="1"><data encoding="csv">{chunks}</data></layer><layer name="empty" width="4" height="1"><data encoding="csv"/></layer>'
        parts = self.shapes(tmx(body, 'infinite="1"'))["L"]["parts"]
        self.assertEqual(
            [(part["position"], part["rows"]) for part in parts], [([-16e6, -16e6], ["#"]), ([16e6, 16e6], ["#"])]
        )

    def test_tiles_drawn_at_the_grid_size(self):
        for fill, position, size in (("stretch", [8, 0], [8, 16]), ("preserve-aspect-fit", [8, 0], [4, 16])):
            tileset = (
                f'<tileset firstgid="1" tilewidth="32" tileheight="64" tilerendersize="grid" fillmode="{fill}"><image source="x"/>'
                '<tile id="0"><objectgroup><object x="16" y="0" width="16" height="64"/></objectgroup></tile></tileset>'
            )
            self.assertEqual(
                self.shapes(tmx(layer([1]), tileset=tileset))["Ground"]["tiles"]["A"],
                {"type": "rect", "position": position, "size": size},
            )

    def test_oblique_cells_and_objects_are_sheared_alike(self):
        body = layer([0, PLAIN]) + objects('<object id="1" x="16" y="0" width="16" height="16"/>')
        scene = self.json(
            "convert",
            self.write("map.tmx", tmx(body, 'orientation="oblique" skewx="4" skewy="2"')),
            "--solid",
            "layer=*",
        )
        (cell,), box = scene["shapes"][0]["parts"], scene["shapes"][1]
        for points, (x, y) in (
            (scene["prototypes"][cell["of"]]["points"], cell["position"]),
            (box["points"], box["position"]),
        ):
            self.assertEqual([[p[0] + x, p[1] + y] for p in points], [[16, 2], [32, 4], [36, 20], [20, 18]])


class Objects(TiledTest):
    def test_every_kind(self):
        kinds = [
            'width="4" height="2" rotation="30">',
            ">",
            'width="4">',
            'width="4" height="4"><ellipse/>',
            'width="4" height="2" rotation="90"><ellipse/>',
            'width="10" height="4"><capsule/>',
            "><point/>",
            '><polyline points="0,0 1,2"/>',
            'width="9" height="9"><text>hi</text>',
        ]
        shapes = self.shapes(
            tmx(objects(*(f'<object id="{i}" x="10" y="20" {kind}</object>' for i, kind in enumerate(kinds))))
        )
        here = {"layer": "O", "position": [10, 20]}
        self.assertEqual(
            list(shapes.values()),
            [
                {**here, "type": "rect", "rotation": 30, "size": [4, 2]},
                {**here, "type": "point"},
                {**here, "type": "segment", "a": [0, 0], "b": [4, 0]},
                {**here, "type": "circle", "position": [12, 22], "radius": 2},
                {**here, "type": "ellipse", "position": [9, 22], "rotation": 90, "radii": [2, 1]},
                {**here, "type": "capsule", "a": [2, 2], "b": [8, 2], "radius": 2},
                {**here, "type": "point"},
                {**here, "type": "polyline", "points": [[0, 0], [1, 2]]},
            ],
        )
        self.assertIn("1 text object left out", self.collide("convert", "map.tmx").stderr)

    def test_properties_of_every_type_in_both_syntaxes(self):
        expected = {"name": "n", "class": "c", "i": 3, "b": False, "s": 'a\n"b"', "l": [1.5], "k": {"m": "x"}}
        xml = objects(
            """<object id="1" name="n" class="c"><properties><property name="i" type="int" value="3"/>
            <property name="b" type="bool" value="false"/><property name="s">a\n"b"</property><property name="l" type="list"><item type="float" value="1.5"/></property>
            <property name="k" type="class"><properties><property name="m" value="x"/></properties></property></properties></object>"""
        )
        listed = [
            {"name": "i", "type": "int", "value": 3},
            {"name": "b", "type": "bool", "value": False},
            {"name": "s", "value": 'a\n"b"'},
            {"name": "l", "type": "list", "value": [{"type": "float", "value": 1.5}]},
            {"name": "k", "type": "class", "value": {"m": "x"}},
        ]
        as_json = {
            "tilewidth": 1,
            "tileheight": 1,
            "layers": [
                {
                    "type": "objectgroup",
                    "name": "O",
                    "objects": [{"id": 1, "name": "n", "type": "c", "properties": listed}],
                }
            ],
        }
        for content in (tmx(xml), as_json):
            self.assertEqual(self.shapes(content)["O/1"]["properties"], expected)

    def test_a_tile_object_is_split_only_by_physics(self):
        shapes = self.shapes(
            tmx(
                objects(
                    f'<object id="1" gid="{MIXED}" x="0" y="32"/>',
                    f'<object id="2" gid="{BRICK}" x="0" y="32" width="8" height="4"/>',
                )
            )
        )
        self.assertEqual(
            {name: (s["position"], s["size"], s.get("properties")) for name, s in shapes.items()},
            {
                "O/1": ([0, 24], [16, 8], {"tile": "t/7"}),
                "O/1/sensor": ([0, 16], [16, 8], {"sensor": True, "tile": "t/7"}),
                "O/2": ([0, 28], [8, 4], {"class": "Brick", "tile": "t/4"}),
            },
        )

    def test_a_template_uses_its_own_tileset_from_its_own_folder(self):
        self.write("набор плиток/t.tsx", "<tileset " + TILESET)
        self.write(
            "templates/a.tj",
            {
                "type": "template",
                "tileset": {"firstgid": 11, "source": "..\\набор плиток\\t.tsx"},
                "object": {"gid": 10 + SLOPE, "name": "ramp", "width": 32, "height": 16},
            },
        )
        shapes = self.shapes(
            tmx(
                objects(
                    '<object id="1" template="templates/a.tj" x="1" y="2"/>',
                    '<object id="2" template="templates/a.tj" width="16" height="16" name="small"/>',
                )
            )
        )
        self.assertEqual(
            [(s["points"], s["properties"]["name"]) for s in shapes.values()],
            [([[0, -16], [16, -16], [0, -12]], "ramp"), ([[0, -16], [8, -16], [0, -12]], "small")],
        )

    def test_a_collection_has_gaps_and_sizes_of_its_own(self):
        self.write("tall.png", mask_png(["#"] * 5))
        tileset = (
            '<tileset firstgid="1" tilewidth="64" tileheight="64" tilecount="3"><tile id="0"><image source="gone.png" width="8" height="4"/></tile>'
            '<tile id="5" x="1" y="1" width="2" height="3"><image source="gone.png" width="8" height="4"/></tile><tile id="9"><image source="tall.png"/></tile></tileset>'
        )
        shapes = self.shapes(tmx(objects(*(f'<object id="{n}" gid="{n}"/>' for n in (1, 6, 10))), tileset=tileset))
        self.assertEqual([s["size"] for s in shapes.values()], [[8, 4], [2, 3], [1, 5]])
        self.assertIn("[bad-tile-id]", self.error(tmx(layer([2]), tileset=tileset)))


class OtherFiles(TiledTest):
    def test_json_from_before_1_2(self):
        tileset = {
            "firstgid": 1,
            "name": "t",
            "image": "x.png",
            "tilewidth": 16,
            "tileheight": 16,
            "tileproperties": {"0": {"wall": True}, "1": {"ice": 1}},
            "tiles": {"1": {"objectgroup": {"objects": [{"x": 0, "y": 0, "width": 4, "height": 4}]}}},
        }
        old = {
            "version": 1,
            "tilewidth": 16,
            "tileheight": 16,
            "tilesets": [tileset],
            "layers": [{"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": [1, 2]}],
        }
        self.assertEqual(
            {name: s["rows"] for name, s in self.shapes(old, "--solid", "property=wall").items()},
            {"L": ["#"], "L/ice=1": ["A"]},
        )

    def test_a_tileset_alone(self):
        shapes = self.shapes("<tileset " + TILESET, "--solid", "class=Brick")
        self.assertEqual(
            [(name, s["space"]) for name, s in shapes.items()],
            [(f"t/{n}", f"t/{n}") for n in (1, 2, 3, 4, 7)] + [("t/7/sensor", "t/7")],
        )

    def test_a_world(self):
        self.write("maps/a.tmx", tmx(layer([FULL])))
        shapes = self.shapes(
            {"type": "world", "maps": [{"fileName": "maps/a.tmx", "x": x, "y": 7} for x in (0, 64)]}, name="all.world"
        )
        self.assertEqual(
            {name: s["position"] for name, s in shapes.items()}, {"a/Ground": [0, 7], "a~2/Ground": [64, 7]}
        )
        self.assertEqual([s["properties"] for s in shapes.values()], [{"level": "a"}, {"level": "a~2"}])

    def test_encodings(self):
        text = tmx(layer([FULL], "Café"))
        for saved in (
            text.encode("utf-16"),
            text.replace("\n", "\r\n").encode("utf-8-sig"),
            ('<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin-1"),
        ):
            self.assertEqual(list(self.shapes(saved)), ["Café"])

    def test_faults_are_named_with_their_place(self):
        self.write("self.tx", '<template><object template="self.tx"/></template>')
        self.write("tile.tx", '<template><tileset firstgid="1" source="loop.tsx"/><object gid="1"/></template>')
        self.write(
            "loop.tsx",
            '<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="tile.tx"/></objectgroup></tile></tileset>',
        )
        words = bytes(16)
        for body, message in [
            ('<tileset firstgid="99" source="gone.tsx"/>', 'map.tmx:2: error: field "source": cannot find "gone.tsx"'),
            (layer([0, 9]), 'map.tmx:2: error: tile id 9 at column 1, row 0 of "Ground"'),
            (layer([0, "\nx"]), 'map.tmx:3: error: field "data": expected a tile id, not "x"'),
            (packed(words[:-1]), "expected 4 tiles, not 3"),
            (packed(zlib.compress(words)[:-6], "zlib"), "cut short"),
            (packed(raw_zstd(words)[:-2], "zstd"), "cut short"),
            (packed(zlib.compress(bytes(10_000_000)), "zlib"), "more than the 4 tiles expected"),
            (packed(words, "lzma"), "[unsupported]"),
            (
                '<layer name="L" width="1000000" height="1000000"><data encoding="csv">1</data></layer>',
                "[limit-exceeded]",
            ),
            ("<group>" * 100 + "</group>" * 100, "groups are nested more than 64 deep"),
            ("<properties>" * 10000 + "</properties>" * 10000, "[limit-exceeded]"),
            (objects('<object x="1,5"/>'), 'map.tmx:2: error: field "x": expected a number, not "1,5"'),
            (objects('<object x="1e30"/>'), "[limit-exceeded]"),
            (objects('<object><polygon points="0,0 1"/></object>'), "x,y pairs"),
            (objects('<object template="self.tx"/>'), "[reference-cycle]"),
            (objects('<object template="tile.tx"/>'), "cannot itself be a tile"),
            ("<layer>", "[bad-syntax]"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.error(tmx(body)))


if __name__ == "__main__":
    unittest.main()
