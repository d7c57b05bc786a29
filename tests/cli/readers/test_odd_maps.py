"""What Tiled or LDtk opens is opened; a fault is an error only if a shape that is asked for may depend on it."""

import struct
import unittest
from typing import Any

from harness import CliTest
from odd_maps import FILES, PROPS, WALL, image, objects, tiles, tmx

SHAPED = PROPS.replace("</tile>", '<objectgroup><object width="8" height="8"/></objectgroup></tile>', 1)


class MapTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        for name, content in FILES.items():
            self.write(name, content)

    def shapes(self, name: str, *options: str) -> dict[str, Any]:
        return {shape.pop("id"): shape for shape in self.json("convert", name, *options)["shapes"]}

    def tolerated(self, name: str, warning: str, *options: str) -> None:
        """The wall is all that there is, and the fault is all that is said."""
        wall = {"layer": "Walls", "type": "rect", "position": [0, 16], "size": [48, 8]}
        self.assertEqual(self.shapes(name, *options), {"Walls/1": wall})
        (message,) = self.collide("convert", name, *options).stderr.splitlines()
        self.assertRegex(message, warning)
        self.assertIn("warning", message)

    def inputs(self, name: str, *options: str) -> set[str]:
        self.collide("bake", name, *options, "-o", "out.json", "--depfile", "out.d")
        return set((self.dir / "out.d").read_text().split(":")[1].replace("\\\n", " ").split()) - {name}


class Spoiled(MapTest):
    SHEET = '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2"/>'
    WALLS = '<objectgroup name="Walls"><object id="1" y="16" width="48" height="8"/></objectgroup>'
    BAD_OBJECT = '<objectgroup name="Decor"><object id="2" x="nan" width="4" height="4"/></objectgroup>'
    BAD_LAYER = '<layer name="Decor" width="2" height="1"><data encoding="csv">1,x</data></layer>'

    def importing(self, name: str, file: str, **keys: Any) -> None:
        self.write(name, {"shapes": [{"id": "m", "type": "import", "file": file, **keys}]})

    def test_spoiled_decor_is_its_error_or_nothing_through_imports(self) -> None:
        for spoiled in self.BAD_LAYER, self.BAD_OBJECT:
            self.write("a.tmx", tmx(self.SHEET, spoiled, self.WALLS))
            error = self.refused("convert", "a.tmx")
            self.importing("s.json", "a.tmx", roles={"decor": ["Decor"]}, position=[1, 1], rotation=30)
            self.importing("t.json", "s.json", rotation=10)
            for name in "s.json", "t.json":
                self.assertEqual([shape["layer"] for shape in self.shapes(name).values()], ["Walls"])
                self.assertEqual(self.refused("convert", name, "--role", "solid:Decor"), error)
            part = {"type": "import", "file": "s.json", "roles": {"solid": ["Decor"]}}
            self.write("u.json", {"shapes": [{"type": "compound", "parts": [part]}]})
            self.assertEqual(self.refused("convert", "u.json"), error)

    def test_an_import_asks_only_for_what_it_selects(self) -> None:
        for spoiled in self.BAD_LAYER, self.BAD_OBJECT:
            self.write("a.tmx", tmx(self.SHEET, spoiled, self.WALLS))
            for select in {"layer": "Walls"}, "Walls":
                self.importing("s.json", "a.tmx", select=select)
                self.assertEqual(list(self.shapes("s.json")), ["m/Walls/1"])
            self.importing("s.json", "a.tmx", select={"layer": "Decor"})
            self.assertEqual(self.refused("convert", "s.json"), self.refused("convert", "a.tmx"))
            self.importing("s.json", "a.tmx", select={"layer": "Wals"})
            self.assertRegex(self.refused("convert", "s.json"), 'no shape has layer "Wals"; the layers are .*"Walls"')

    def test_a_lone_stray_tile_is_an_error_only_if_it_matters(self) -> None:
        stray = self.BAD_LAYER.replace("1,x", "0,99")
        self.write("a.tmx", tmx(self.SHEET, stray, self.WALLS))
        self.tolerated("a.tmx", "tile id 99")
        self.assertIn("tile id 99", self.refused("convert", "a.tmx", "--solid", "layer=Decor"))
        self.write("a.tmx", tmx(self.SHEET, stray))
        self.assertIn("tile id 99", self.refused("convert", "a.tmx"))


class Images(MapTest):
    def test_a_sheet_has_the_tiles_of_its_image(self) -> None:
        self.assertEqual(self.shapes("grew.tmx", "--solid", "layer=Walls", "--strict")["Walls"]["rows"], ["###"])
        self.write("stone.png", image(32, 63))
        self.assertIn("tile id 8 at column 2", self.refused("convert", "grew.tmx", "--solid", "layer=Walls"))

    def test_a_tile_has_the_size_of_its_image_else_the_stored_one(self) -> None:
        self.assertEqual(self.shapes("resized.tmx")["Walls"]["tiles"]["A"]["position"], [0, -32])
        self.write("crate.png", b"GIF89a")
        self.assertEqual(self.shapes("resized.tmx")["Walls"]["rows"], ["#"])
        self.assertRegex(self.collide("convert", "resized.tmx").stderr, "warning.*crate.png cannot be measured")
        (self.dir / "crate.png").unlink()
        self.assertEqual(self.shapes("resized.tmx", "--strict")["Walls"]["rows"], ["#"])

    def test_images_whose_pixels_are_not_read_are_measured(self) -> None:
        self.write("crate.png", image(20, 300))
        expected = self.shapes("resized.tmx")
        jpeg = b"\xff\xd8\xff\xe1\0\x06\xff\xc0ab\xff\xc4\0\x02\xff\xff\xc2"
        for header in (
            b"BM" + bytes(12) + struct.pack("<Iii", 40, 20, 300),
            b"BM" + bytes(12) + struct.pack("<Iii", 124, 20, -300),
            b"BM" + bytes(12) + struct.pack("<IHH", 12, 20, 300),
            b"GIF87a" + struct.pack("<HH", 20, 300),
            jpeg + struct.pack(">HBHH", 11, 8, 300, 20),
        ):
            self.write("crate.png", header)
            self.assertEqual(self.shapes("resized.tmx", "--strict"), expected)
            self.write("crate.png", header[:-1])
            self.assertIn("cannot be measured", self.collide("convert", "resized.tmx").stderr)

    def test_an_image_is_opened_only_when_a_shape_depends_on_it(self) -> None:
        self.assertEqual(self.inputs("resized.tmx"), {"crate.png"})
        self.assertEqual(self.inputs("leftover.tmx"), set())
        tileset = '<tileset firstgid="1" name="t"><tile id="0"><image source="gone.png"/></tile></tileset>'
        self.write("a.tmx", tmx(tileset, objects("O", '<object id="1" gid="1" y="9" width="7" height="9"/>')))
        self.assertEqual(self.shapes("a.tmx", "--strict")["O/1"]["size"], [7, 9])
        self.write("a.tmx", tmx(tileset, objects("O", '<object id="1" gid="1"/>')))
        self.assertIn('a.tmx:2: error: field "image": cannot find "gone.png"', self.refused("convert", "a.tmx"))


class Faults(MapTest):
    def test_a_leftover_tile_matters_only_where_it_may_be_a_hole(self) -> None:
        for options in ([], ["--layer", "Walls"], ["--solid", "tile=props/1", "--only", "Walls"]):
            self.assertEqual(list(self.shapes("leftover.tmx", *options)), ["Walls/1"])
        self.tolerated("leftover.tmx", "leftover.tmx:3: .*tile id 3 at column 1", "--layer", "Walls")
        for rule in ("layer=Decor", "tile=props/2", "tile=props/0"):
            self.assertIn("[bad-tile-id]", self.refused("convert", "leftover.tmx", "--solid", rule))
        self.write("a.tmx", tmx(SHAPED, tiles("Ground", "1,3,1"), WALL))
        self.assertIn("[bad-tile-id]", self.refused("convert", "a.tmx"))
        self.tolerated("a.tmx", "bad-tile-id", "--except", "Ground")

    def test_an_object_that_is_not_a_number(self) -> None:
        self.assertIn('nan.tmx:3: error: field "points"', self.refused("convert", "nan.tmx"))
        self.assertIn("nan.tmx:3: error", self.refused("convert", "nan.tmx", "--only", "class=rail"))
        for options in (["--layer", "Walls"], ["--except", "class=rail"], ["--role", "decor:Paths"]):
            self.tolerated("nan.tmx", "nan.tmx:3", *options)

    def test_a_lost_or_damaged_tileset_or_template(self) -> None:
        self.assertIn("gone.tsx", self.refused("convert", "lost_tileset.tmx"))
        self.tolerated("lost_tileset.tmx", "gone.tsx", "--layer", "Walls")
        self.write("gone.tsx", "<tileset")
        self.write("a.tmx", tmx('<tileset firstgid="1" source="gone.tsx"/>', WALL))
        self.tolerated("a.tmx", "gone.tsx:1")
        self.write("a.tmx", tmx('<tileset firstgid="1" source="gone.tsx"/>'))
        self.assertIn("gone.tsx:1: error", self.refused("convert", "a.tmx"))
        self.write("a.tmx", tmx(WALL, objects("Props", '<object id="2" template="gone.tx"/>')))
        self.assertIn("gone.tx", self.refused("convert", "a.tmx"))
        self.tolerated("a.tmx", "gone.tx", "--except", "Props")

    def test_a_damaged_tile_matters_once_it_is_used(self) -> None:
        damaged = SHAPED.replace('width="8"', 'width="nan"')
        self.write("a.tmx", tmx(damaged, tiles("Ground", "4,0,0"), WALL))
        self.tolerated("a.tmx", 'a.tmx:2: .*"width"')
        self.write("a.tmx", tmx(damaged, tiles("Ground", "4,1,0"), WALL))
        self.assertIn('a.tmx:2: error: field "width"', self.refused("convert", "a.tmx"))

    def test_damaged_layers_and_groups(self) -> None:
        self.write("a.tmx", tmx(PROPS, tiles("Decor", "1"), tiles("Floor", "1,1,1"), '<imagelayer offsetx="nan"/>'))
        self.assertEqual(list(self.shapes("a.tmx", "--solid", "layer=Floor")), ["Floor"])
        self.assertIn("[bad-tile-data]", self.refused("convert", "a.tmx", "--solid", "tileset=props"))
        self.write("a.tmx", tmx(f'<group offsetx="nan">{WALL.replace("Walls", "Far")}</group>', WALL))
        self.assertIn('"offsetx"', self.refused("convert", "a.tmx"))
        self.tolerated("a.tmx", "offsetx", "--layer", "Walls")

    def test_empty_data_and_points_warn(self) -> None:
        self.assertEqual(list(self.shapes("empty.tmx")), ["Walls/1"])
        self.assertRegex(self.collide("convert", "empty.tmx").stderr, r":3: warning: .*no tile data.*\n.*:5: warning")


class Unusual(MapTest):
    def test_an_instance_needs_both_sides_to_resize_its_template(self) -> None:
        shapes = self.shapes("template.tmx").values()
        self.assertEqual([shape["size"] for shape in shapes], [[32, 32], [32, 32], [64, 8]])
        self.assertEqual({shape["properties"]["name"] for shape in shapes}, {"wall"})

    def test_the_declared_encoding(self) -> None:
        self.assertEqual(self.shapes("windows.tmx")["Walls/1"]["properties"]["name"], "Café – 5 €")
        text = (self.dir / "windows.tmx").read_text("cp1252").replace("windows-1252", "ISO-8859-1")
        for resaved in ("utf-8-sig", "utf-16"):
            self.write("a.tmx", text.encode(resaved))
            self.assertEqual(self.shapes("a.tmx"), self.shapes("windows.tmx"))
        self.write("a.tmx", (self.dir / "windows.tmx").read_bytes().replace(b"windows-1252", b"unheard-of"))
        self.assertIn("a.tmx:3: error: the text is not UTF-8; save", self.refused("convert", "a.tmx"))

    def test_a_map_written_by_hand(self) -> None:
        self.assertEqual(self.shapes("by_hand.tmx", "--solid", "layer=Walls", "--strict")["Walls"]["rows"], ["#.#"])

    def world(self, regexp: str, **fields: Any) -> str:
        pattern = {"regexp": regexp, "multiplierX": 44, "multiplierY": 64, "offsetY": 3}
        self.write("w/land.world", {"type": "world", "patterns": [pattern], **fields})
        return "w/land.world"

    def test_a_world_by_pattern(self) -> None:
        for name in ("zone_0_0.tmx", "zone_1_0.tmx", "zone_-1_2.tmx", "zone_1_0.tmx.bak", "other.tmx"):
            self.write("w/" + name, tmx(WALL))
        world = self.world(r"zone_(-?\d+)_(\d+)\.tmx")
        self.assertEqual(
            {shape["properties"]["level"]: shape["position"] for shape in self.shapes(world).values()},
            {"zone_-1_2": [-44, 147], "zone_0_0": [0, 19], "zone_1_0": [44, 19]},
        )
        self.assertEqual([contact["depth"] for contact in self.json("check", world)["contacts"]], [4])
        world = self.world(r"zone_(1)_(0)", maps=[{"fileName": "zone_1_0.tmx", "x": 5}])
        self.assertEqual([shape["position"] for shape in self.shapes(world).values()], [[5, 16]])

    def test_bad_patterns(self) -> None:
        self.write("w/" + "a" * 60 + ".tmx", tmx(WALL))
        for regexp, message in (
            ("(", "expected a regular expression"),
            (r"(\d+)", "two groups"),
            ("(a)(a)", "two whole numbers"),
            (r"((?:a|aa)+)+(\d)", "[limit-exceeded]"),
            (r"(\d)_(\d)", "[no-match]"),
        ):
            self.assertIn(message, self.refused("convert", self.world(regexp), "--strict"))


def member(name: str, value: Any, kind: str = "", custom: str = "") -> dict[str, Any]:
    return {"name": name, "type": kind or type(value).__name__, "value": value, "propertyType": custom or None}


def class_of(name: str, uses: list[str], *members: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, "type": "class", "useAs": uses, "members": members}


class Classes(MapTest):
    def project(self, *types: dict[str, Any], name: str = "game", folder: str = ".") -> None:
        self.write(name + ".tiled-project", {"automappingRulesFile": "", "folders": [folder], "propertyTypes": types})

    def properties(self, *items: str) -> list[Any]:
        self.write("maps/deep/a.tmx", tmx(objects("O", *items)))
        return [shape["properties"] for shape in self.shapes("maps/deep/a.tmx", "--strict").values()]

    def test_defaults_decide_what_is_a_sensor(self) -> None:
        self.project(class_of("Checkpoint", ["object"], member("sensor", True)))
        checkpoint = objects("Walls", '<object id="2" type="Checkpoint" width="16" height="32"/>')
        self.write("maps/run.tmx", tmx(WALL, checkpoint))
        scene = self.collide("bake", "maps/run.tmx", "--merge", "--target", "godot4").stdout
        self.assertEqual((scene.count('type="Area2D"'), scene.count('type="StaticBody2D"')), (1, 1))
        self.assertEqual(self.inputs("maps/run.tmx"), {"game.tiled-project"})
        self.assertIn("Tiled project", self.refused("convert", "game.tiled-project"))

    def test_nested_classes_and_enums(self) -> None:
        self.project(
            class_of("Door", ["object"], member("body", {"mass": 5}, "class", "Body"), member("kind", 1, "", "Kind")),
            class_of("Body", ["property"], member("mass", 1), member("skin", "Wood", "string", "Skin")),
            {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Dry", "Water"]},
            {"name": "Skin", "type": "enum", "storageType": "string", "values": ["Wood", "Ice"]},
            {"name": "Bits", "type": "enum", "storageType": "int", "values": ["a", "b", "c"], "valuesAsFlags": True},
        )
        own = """<properties><property name="bits" type="int" propertytype="Bits" value="5"/>
            <property name="body" type="class" propertytype="Body">
            <properties><property name="skin" propertytype="Skin" value="Ice"/></properties></property></properties>"""
        self.assertEqual(
            self.properties('<object id="1" type="Door"/>', f'<object id="2" type="Body">{own}</object>'),
            [
                {"class": "Door", "body": {"mass": 5, "skin": "Wood"}, "kind": 1, "kind.name": "Water"},
                {"class": "Body", "body": {"mass": 1, "skin": "Ice"}, "bits": 5, "bits.name": ["a", "c"]},
            ],
        )

    def test_tiles_and_layers_take_defaults_and_keep_their_ids(self) -> None:
        self.project(
            class_of("Ledge", ["tile"], member("one_way", True), member("wall", True)),
            class_of("Cold", ["layer"], member("friction", 0)),
        )
        ground = tiles("Ground", "1,4,0").replace("<layer", '<layer class="Cold"')
        self.write("a.tmx", tmx(SHAPED.replace('id="3"', 'id="3" type="Ledge"'), ground))
        self.assertEqual(
            {name: shape["properties"] for name, shape in self.shapes("a.tmx", "--solid", "property=wall").items()},
            {
                "Ground/class=Cold": {"class": "Cold", "friction": 0},
                "Ground/class=Ledge": {"class": "Ledge", "friction": 0, "one_way": True, "wall": True},
            },
        )

    def test_of_several_projects_the_one_that_lists_the_map(self) -> None:
        self.project(class_of("A", ["object"], member("n", 1)), name="art", folder="art")
        self.project(class_of("A", ["object"], member("n", 2)), folder="maps")
        self.assertEqual(self.properties('<object id="1" type="A"/>'), [{"class": "A", "n": 2}])
        self.project(name="art")
        self.assertIn("[several-projects]", self.collide("convert", "maps/deep/a.tmx").stderr)

    def test_a_damaged_project_matters_only_to_maps_with_classes(self) -> None:
        self.write("game.tiled-project", "{")
        self.assertEqual(len(self.shapes("template.tmx", "--strict")), 3)
        self.assertIn("game.tiled-project:1: error", self.refused("convert", "nan.tmx"))

    def test_classes_that_loop_or_explode(self) -> None:
        self.project(class_of("A", ["object"], member("me", {}, "class", "A"), member("n", 1)))
        self.assertEqual(self.properties('<object id="1" type="A"/>'), [{"class": "A", "n": 1}])
        for names, depth in (("ab", 40), ("a", 100)):
            inner = [[member(name, {}, "class", "A" * (n + 1)) for name in names] for n in range(1, depth)]
            self.project(*(class_of("A" * (n + 1), ["object"], *members) for n, members in enumerate(inner)))
            self.assertIn("[limit-exceeded]", self.refused("convert", "maps/deep/a.tmx"))


class Notes(MapTest):
    LAYERS = PROPS + tiles("Below", "4,4,4") + tiles("Above", "4,0,0")

    def test_a_map_with_solids_gets_none(self) -> None:
        for body in (self.LAYERS + WALL, self.LAYERS.replace(PROPS, SHAPED) + tiles("Ground", "1,0,0")):
            self.assertEqual(self.collide("convert", self.write("a.tmx", tmx(body))).stderr, "")

    def test_a_map_without_gets_one_and_so_does_a_batch(self) -> None:
        for name in "abc":
            self.write(name + ".tmx", tmx(self.LAYERS, objects("Start", '<object id="1"><point/></object>')))
        (note,) = self.collide("convert", "a.tmx").stderr.splitlines()
        self.assertIn("one of layer=Above, layer=Below", note)
        for command in (["check"], ["bake", "-o", "out"]):
            messages = self.collide(*command, "c.tmx", "template.tmx", "a.tmx", "b.tmx").stderr
            self.assertEqual(messages.count("[no-geometry]"), 1)
            self.assertRegex(messages, "a.tmx:2: note: .*likewise in 2 other files")


class Ldtk(MapTest):
    def project(self, *layers: dict[str, Any], **fields: Any) -> str:
        chest = {"uid": 5, "width": 16, "height": 12, "pivotX": 0.5, "pivotY": 1}
        # The editor writes nulls into the rules of auto-layers, and for the layout of a project with several worlds.
        rules = [{"rules": [{"tileRectsIds": [[None]]}]}]
        grid = {"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}], "autoRuleGroups": rules}
        world = {"identifier": "W", "levels": [{"identifier": "L", "pxWid": 48, "layerInstances": layers}]}
        content = {"jsonVersion": "1.5.3", "worldLayout": None, "defs": {"entities": [chest], "layers": [grid]}}
        return self.write("a.ldtk", {**content, "worlds": [world], **fields}).name

    @staticmethod
    def things(*entities: dict[str, Any]) -> dict[str, Any]:
        chest = {"__identifier": "Chest", "defUid": 5, "x": 24, "y": 32}
        return {"__identifier": "Things", "__type": "Entities", "entityInstances": [chest, *entities]}

    def test_early_entities_have_x_and_y(self) -> None:
        chest = self.shapes(self.project(self.things()), "--strict")["L/Chest/1"]
        self.assertEqual((chest["position"], chest["size"]), ([16, 20], [16, 12]))

    def test_faults_in_what_is_not_asked_for(self) -> None:
        name = self.project(self.things({"__identifier": "Ghost", "defUid": 5, "px": [None, 0], "__tags": ["air"]}))
        self.assertIn('"px"', self.refused("convert", name))
        for options in (["--layer", "Chest"], ["--except", "tags=air"]):
            self.assertEqual(list(self.shapes(name, *options)), ["L/Chest/1"])
        grid = {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 1}
        name = self.project(self.things(), {**grid, "__gridSize": 8, "intGridCsv": [1]})
        self.assertIn("[bad-tile-data]", self.refused("convert", name, "--layer", "rock"))
        self.assertEqual(list(self.shapes(name, "--layer", "Chest")), ["L/Chest/1"])

    def test_a_field_named_level_is_kept_with_a_note(self) -> None:
        fields = [{"__identifier": "level", "__value": 3}]
        name = self.project(self.things({"__identifier": "Orc", "defUid": 5, "px": [0, 0], "fieldInstances": fields}))
        self.assertEqual([shape["properties"]["level"] for shape in self.shapes(name).values()], ["L", 3])
        self.assertIn("[own-level]", self.collide("convert", name).stderr)

    def test_the_simplified_export_is_named(self) -> None:
        self.write("data.json", {"identifier": "L", "uniqueIdentifer": "a", "layers": [], "entities": {}})
        self.assertRegex(self.refused("convert", "data.json"), r"simplified export.*\.ldtk file \[unknown-format\]")


if __name__ == "__main__":
    unittest.main()
