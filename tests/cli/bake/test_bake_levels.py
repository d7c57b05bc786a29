"""bake --split and --origin."""

import json
import os
import unittest

from baked import rect, rings_of
from harness import SHARED, CliTest, needs_shared


def level(name, x, y, cells, entities=(), **more):
    grid = {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 16,
            "layerDefUid": 1, "intGridCsv": cells}
    things = {"__identifier": "Things", "__type": "Entities", "entityInstances": list(entities)}
    return {"identifier": name, "worldX": x, "worldY": y, "pxWid": 48, "pxHei": 32, "layerInstances": [grid, things],
            **more}


def entity(name, width=8, **fields):
    return {"__identifier": name, "iid": name, "px": [4, 6], "__pivot": [0, 0], "width": width, "height": 8,
            "fieldInstances": [{"__identifier": key, "__value": value} for key, value in fields.items()]}


def world(*levels):
    values = [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "oneWay"}]
    layers = [{"identifier": "Collisions", "type": "IntGrid", "uid": 1, "gridSize": 16, "intGridValues": values}]
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": layers}, "levels": list(levels)}


A = level("A", 0, 0, [0, 2, 0, 1, 1, 1])
B = level("B", 480, -64, [2, 0, 0, 1, 1, 1])


def span(points):
    xs, ys = zip(*points)
    return [min(xs), min(ys), max(xs), max(ys)]


def spans(scene):
    return {shape["layer"]: span(sum(rings_of(shape), [])) for shape in scene["shapes"]}


def tagged(*values):
    return [rect(i, 0, 1, 1, id=f"s{i}", properties={"k": value}) for i, value in enumerate(values)]


class LevelsTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("world.ldtk", world(A, B))

    def load(self, name):
        return json.loads((self.dir / name).read_text())

    def files(self, folder="out"):
        root = self.dir / folder
        return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())

    def ids(self):
        return {name: [shape["id"] for shape in self.load(f"out/{name}")["shapes"]] for name in self.files()}


class Split(LevelsTest):
    def test_each_level_gets_a_file_and_its_own_origin(self):
        self.collide("bake", "world.ldtk", "--merge", "--role", "one_way:oneWay", "--split", "level", "--origin",
                     "level", "-o", "out", "--report", "report.json")
        self.assertEqual(self.files(), ["A.json", "B.json"])
        self.assertEqual(spans(self.load("out/A.json")), {"walls": [0, 16, 48, 32], "oneWay": [16, 0, 32, 16]})
        self.assertEqual(spans(self.load("out/B.json")), {"walls": [0, 16, 48, 32], "oneWay": [0, 0, 16, 16]})
        self.assertEqual(self.load("out/B.json")["shapes"][1]["role"], "one_way")
        reports = self.collide("bake", "world.ldtk", "--split", "level", "--origin", "level", "-o", "out", "--report",
                               "-").stdout
        self.assertIn('"output":"out/B.json","value":"B","origin":[480,-64]', reports)

    def test_a_field_named_level_does_not_move_an_entity(self):
        self.write("world.ldtk", world(level("A", 0, 0, [0] * 6, [entity("Door", level="B")]),
                                       level("B", 480, 0, [0] * 6, [entity("Orc", level=3)]),
                                       level("C", 0, 64, [0] * 6)))
        notes = self.collide("bake", "world.ldtk", "--split", "level", "--origin", "level", "-o", "out").stderr
        self.assertEqual(spans(self.load("out/A.json")), {"Door": [4, 6, 12, 14]})
        self.assertEqual(spans(self.load("out/B.json")), {"Orc": [4, 6, 12, 14]})
        self.assertIn('"C" has no shapes', notes)

    def test_an_emptied_level_is_stale_until_it_is_baked_again(self):
        for target in ("scene", "box2d", "godot4", "godot3", "phaser", "rects", "lua"):
            with self.subTest(target):
                command = ("bake", "world.ldtk", "--split", "level", "--origin", "level", "--target", target, "-o",
                           target)
                self.write("world.ldtk", world(A, B))
                self.collide(*command)
                stored, = (self.dir / target).glob("B.*")
                self.collide(*command, "--only", "level=A")
                self.assertIn("walls", stored.read_text())
                self.write("world.ldtk", world(A, level("B", 480, -64, [0] * 6)))
                self.assertIn("out of date", self.collide(*command, "--check", status=1).stderr)
                self.collide(*command)
                self.assertNotIn("walls", stored.read_text())
                self.collide(*command, "--check")
                self.write("world.ldtk", world(A, B))
                self.collide(*command)

    def test_lua_that_no_bake_wrote_is_kept(self):
        for name, more in (("out/A.lua", ("--split", "level")), ("out/world.lua", ())):
            command = ("bake", "world.ldtk", "--target", "lua", "-o", "out", *more)
            code = self.write(name, "print(1)\n")
            self.assertIn("no bake wrote", self.refused(*command))
            self.assertEqual(code.read_text(), "print(1)\n")
            self.write(name, "")
            self.collide(*command)
            self.collide(*command, "--pixels-per-meter", 16)
            self.assertIn("pixels_per_meter = 16", code.read_text())

    def test_lists_numbers_and_missing_values(self):
        shapes = tagged(["a", "b", "a"], "a", 2, 2.0, None, [], "", True) + [rect(9, 0, 1, 1, id="bare")]
        notes = self.collide("bake", "-", "--split", "k", "-o", "out", stdin=shapes).stderr
        self.assertEqual(self.ids(), {"a.json": ["s0", "s1"], "b.json": ["s0"], "2.json": ["s2", "s3"],
                                      "true.json": ["s7"], "_none.json": ["s4", "s5", "s6", "bare"]})
        self.assertIn('no "k" go to _none.json', notes)

    def test_any_value_gets_a_safe_file_of_its_own(self):
        values = ["../up", "/abs", "a/b", "a\\b", "a_b", ".", "..", ".git", "end.", " ", "CON", "nul.x", "com1", "Cave",
                  "cave", "x" * 300, "x" * 301, "я" * 200, "a\nb", "a\0b", "50%", "c:d", "_none", {"x": 1}, "Пещера 1"]
        notes = self.collide("bake", "-", "--split", "k", "-o", "out", stdin=tagged(*values, None)).stderr
        self.assertEqual(sorted(os.listdir(self.dir)), ["out", "world.ldtk"])
        found = self.ids()
        self.assertEqual(sorted(found.values()), sorted([f"s{i}"] for i in range(len(values) + 1)))
        self.assertEqual(len({name.lower() for name in found}), len(found))
        for name in found:
            self.assertRegex(name, r"^(?!(?i:con|nul|com1)\.)[^. ][^/\\:%\0\n]*\.json$")
            self.assertLess(len(name.encode()), 140)
        self.assertEqual((found["a_b.json"], found["Пещера 1.json"]), (["s4"], ["s24"]))
        self.assertEqual(notes.count("[split-name]"), len(values) - 1)

    def test_several_inputs_get_a_folder_each(self):
        self.write("plain.json", [rect(0, 0, 1, 1)])
        args = "bake", "world.ldtk", "plain.json", "--split", "level", "--target", "godot4", "-o", "out"
        self.assertIn('plain.json: warning: no shape has a "level"', self.collide(*args).stderr)
        self.assertEqual(self.files(), ["plain/_none.tscn", "world/A.tscn", "world/B.tscn"])
        self.write("other/world.json", [rect(0, 0, 1, 1)])
        self.assertIn("share a folder", self.refused(*args, "other/world.json"))

    def test_check_and_depfile_cover_every_file(self):
        args = "bake", "world.ldtk", "--split", "level", "-o", "out"
        self.assertEqual(self.collide(*args, "--check", status=1).stderr.count("it is missing"), 2)
        self.assertFalse((self.dir / "out").exists())
        self.collide(*args, "--depfile", "out/all.d")
        rules = (self.dir / "out/all.d").read_text().splitlines()
        self.assertLessEqual({"out/A.json: world.ldtk", "out/B.json: world.ldtk"}, set(rules))
        self.collide(*args, "--check")
        self.write("world.ldtk", world(A, level("B", 480, -64, [1] * 6)))
        self.assertRegex(self.collide(*args, "--check", status=1).stderr, r"^out/B.json: .*out of date.*\n$")
        os.utime(self.dir / "out/A.json", (1, 1))
        self.collide(*args)
        self.assertEqual((self.dir / "out/A.json").stat().st_mtime, 1)
        self.collide(*args, "--check")

    def test_a_bake_replaces_its_own_files_and_no_others(self):
        for target in "scene", "box2d", "phaser", "scene":
            self.collide("bake", "-", "--split", "k", "--target", target, "-o", "out", stdin=tagged("a"))
        kept = {"in": tagged("new", "in"), "package": {"name": "game"}, "suite": {"format": "collide-suite/1"}}
        for name, content in kept.items():
            self.write(f"{name}.json", content)
        for name in kept:
            self.write("in.json", tagged("new", name))
            self.assertIn("would replace", self.refused("bake", "in.json", "--split", "k", "-o", "."))
        self.assertEqual((self.load("package.json"), self.load("suite.json")), (kept["package"], kept["suite"]))
        self.assertFalse((self.dir / "new.json").exists())
        self.assertIn("would replace", self.refused("bake", "world.ldtk", "--split", "level", "-o", "o", "--report",
                                                    "o/B.json"))

    def test_a_warning_is_given_once_and_strict_writes_nothing(self):
        shapes = tagged("a", "b") + [rect(0, 0, 0, 4, properties={"k": "b"})]
        errors = self.refused("bake", "-", "--split", "k", "-o", "out", "--strict", stdin=shapes)
        self.assertEqual(errors.count("zero-area"), 1)
        self.assertFalse((self.dir / "out").exists())

    def test_what_cannot_be_split_is_refused(self):
        self.assertIn("needs -o DIR", self.refused("bake", "world.ldtk", "--split", "level"))
        self.assertIn("a folder", self.refused("bake", "world.ldtk", "--split", "level", "-o", "world.ldtk"))
        for stdin, message in ((tagged(None), "no-split-value"), ([], "no shapes"),
                               (tagged(list(range(65))), "at most 64"), (tagged(*range(10001)), "at most 10,000"),
                               (f'{json.dumps({"shapes": tagged("a")})}\n' * 2, "one scene")):
            self.assertIn(message, self.refused("bake", "-", "--split", "k", "-o", "out", stdin=stdin))
        self.assertFalse((self.dir / "out").exists())

    @needs_shared
    def test_a_real_project_gives_its_ten_levels(self):
        (project,) = (SHARED / "corpus2/ldtk/nuclear-blaze").rglob("*.ldtk")
        self.collide("bake", project, "--merge", "--split", "level", "--origin", "level", "-o", "out")
        levels = json.loads(project.read_text())["levels"]
        self.assertEqual(len(self.files()), 10)
        for stored in levels:
            scene = self.load(f"out/{stored['identifier']}.json")
            tiles = [shape for shape in scene["shapes"] if "value" in shape["properties"]]
            left, top, right, bottom = span([point for shape in tiles for ring in rings_of(shape) for point in ring])
            self.assertTrue(0 <= left < right <= stored["pxWid"] and 0 <= top < bottom <= stored["pxHei"])


class Origin(LevelsTest):
    def test_corners_with_y_down_and_y_up(self):
        expected = {("level", "down"): [0, 16, 48, 32], ("level", "up"): [0, -32, 48, -16],
                    ("bottom-left", "down"): [0, -16, 48, 0], ("bottom-left", "up"): [0, 0, 48, 16],
                    ("world", "down"): [480, -48, 528, -32]}
        for (origin, y_axis), walls in expected.items():
            (body,) = self.json("bake", "world.ldtk", "--only", "walls+level=B", "--origin", origin,
                                "--target", "box2d", "--pixels-per-meter", 1, "--y-axis", y_axis)["bodies"]
            x, y = body["position"]
            self.assertEqual(span([(x + u, y + v) for u, v in body["polygons"][0]]), walls, (origin, y_axis))

    def test_a_lone_map_has_a_corner(self):
        self.write("m.tmx", '<map orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">'
                   '<objectgroup name="W"><object id="1" x="8" y="48" width="8" height="16"/></objectgroup></map>')
        self.assertEqual(spans(self.json("bake", "m.tmx", "--origin", "bottom-left")), {"W": [8, -16, 16, 0]})

    def test_levels_are_never_piled_up(self):
        for more in (), ("--split", "layer", "-o", "out"):
            self.assertIn('"A" and "B" on each other', self.refused("bake", "world.ldtk", "--origin", "level", *more))
        self.write("world.ldtk", world(A, {**B, "worldDepth": 1}))
        self.assertEqual(spans(self.json("bake", "world.ldtk", "--origin", "level"))["walls"], [0, 16, 48, 32])
        self.assertIn("on each other", self.refused("bake", "world.ldtk", "--origin", "level", "--target", "phaser"))

    def test_no_corner_is_guessed(self):
        self.assertIn("[no-level]", self.refused("bake", "-", "--origin", "bottom-left", stdin=tagged("a")))

    def test_messages_keep_to_world_coordinates(self):
        self.write("world.ldtk", world(level("B", 480, -64, [0] * 6, [entity("Flat", width=0)])))
        errors = self.collide("bake", "world.ldtk", "--origin", "level", "--target", "phaser", status=1).stderr
        self.assertEqual(errors.count("at (484, -58)"), 2, errors)


if __name__ == "__main__":
    unittest.main()
