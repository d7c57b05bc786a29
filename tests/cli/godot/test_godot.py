"""Godot's files: what they give, what is said about the rest, and where findings point."""

import json
import math
import random
import re
import shutil
import unittest

from baked import polygon, rect, regular
from godot_files import Call, GodotFile, points, tile_map_data, vector
from harness import SAMPLES, SHARED, CliTest, needs_shared
from measuring import WORLD, Frame, bounds_of, extent_of, primitives

SQUARE = points([(-8, -8), (8, -8), (8, 8), (-8, 8)], "Packed")


def body_with(kind, fields, dimensions=2, body=None, node=None):
    file = GodotFile()
    file.node("Body", None, body or {}, type=f"StaticBody{dimensions}D")
    file.node("Shape", ".", {"shape": file.resource(kind, fields), **(node or {})}, type=f"CollisionShape{dimensions}D")
    return file


def add_animation(file, tracks, parent=".", **fields):
    """Each track is a path, its values by time, and any other fields."""
    for i, (path, keys, *more) in enumerate(tracks):
        track = {"type": "value", "path": Call("NodePath", path), "update": 0, **(more[0] if more else {})}
        times = Call("PackedFloat32Array", *keys)
        track["keys"] = {"times": times, "update": track.pop("update"), "values": list(keys.values())}
        fields |= {f"tracks/{i}/{name}": value for name, value in track.items()}
    library = file.resource("AnimationLibrary", {"_data": {"go": file.resource("Animation", fields)}})
    file.node("Player", parent, {"libraries": {"": library}}, type="AnimationPlayer")


class GodotTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "config_version=5\n")

    def read(self, file, *args):
        """The shapes by id. `scene` and `said` then hold the whole scene and standard error."""
        done = self.collide("convert", self.write("main.tscn", file if isinstance(file, str) else file.text()).name,
                            *args)
        self.scene, self.said = json.loads(done.stdout), done.stderr
        return {shape["id"]: shape for shape in self.scene["shapes"]}

    def bounds(self, shape):
        return [round(side, 6) for side in bounds_of(list(primitives(self.scene, shape)))]

    def refusal(self, file, *args):
        return self.refused("convert", self.write("main.tscn", file if isinstance(file, str) else file.text()).name,
                            *args)

    def hits(self, at):
        return self.json("query", "main.tscn", stdin={"op": "point", "at": at})["hits"]


class Text(GodotTest):
    def test_every_kind_of_value(self):
        values = r"""
metadata/title = "a \"b\"\\\n\u00e9\ud83d\ude00\U01F600
[node]; not a comment"
metadata/big = 1e+05 ; a comment
"metadata/two words" = &"name"
a = [inf, -inf, inf_neg, nan, null, ^"path", -1.5e-05, {1: [], "k": {},},]
b = Array[ExtResource("1")]([SubResource("x")])
c = Dictionary[String, int]({"a": 1})
d = Object(InputEventKey,"pressed":false,"position":Vector2(0, 0),"script":null)
0:0/e = PackedStringArray("a", "b")
position = Vector2( 1 ,
  2 )
"""
        shape = self.read('; first\n[gd_scene format=3]\n[node name="M" type="Marker2D"]' + values)["M"]
        self.assertEqual((shape["role"], shape["position"]), ("marker", [1, 2]))
        facts = shape["properties"]
        self.assertEqual(facts["title"], 'a "b"\\\né😀😀\n[node]; not a comment')
        self.assertEqual((facts["big"], facts["two words"]), (100000, "name"))

    def test_line_ends_encodings_and_pipes(self):
        text = (SAMPLES / "godot/player.tscn").read_text()
        plain = self.read(text)
        for encoding in "utf-8-sig", "utf-16":
            self.write("main.tscn", text.replace("\n", "\r\n").encode(encoding))
            self.assertEqual(self.json("convert", "main.tscn")["shapes"], list(plain.values()))
        self.assertEqual([shape["id"] for shape in self.json("convert", "-", stdin=text)["shapes"]], list(plain))

    def test_bad_files_name_the_line_and_the_fault(self):
        start = '[gd_scene format=3]\n[node name="A" type="Node2D"]\n'
        child = '[node name="B" type="Area2D" parent="."]\n[node name="C" type="CollisionShape2D" parent="B"]\n'
        for text, message in [
            (start + "position = Vector2(1, 2", r":3: .*expected `,` or `\)`, not the end of the file"),
            (start + "<<<<<<< HEAD\n", ":3: .*merge conflict"),
            (start + 'a = "open\n\n', ':3: .*`"` to end'),
            (start + "position = Vector2(1)\n", r':3: .*"position".*expected Vector2\(x, y\)'),
            (start + "position = Vector2(nan, 0)\n", ":3: .*finite"),
            (start + "rotation = 1.2.3\n", ":3: .*expected a number"),
            (start + "a = " + "[" * 300, ":3: .*limit-exceeded"),
            (start + '[node name="B" type="Node2D"]\n', ":3: .*expected a parent"),
            (start + child + 'shape = SubResource("x")\n', ':5: .*no sub_resource in this file has the id "x"'),
            (start.replace("=3", "=5"), ":1: .*unsupported"),
            (start + '[node name="T" type="TileMapLayer" parent="."]\ntile_map_data = PackedByteArray(0, 0, 1, 0)\n',
             ":4: .*middle of a cell"),
        ]:
            with self.subTest(text):
                self.assertRegex(self.refusal(text), "main.tscn" + message)


class References(GodotTest):
    def instancing(self, path, **attributes):
        file = GodotFile()
        file.node("Root", None, {"script": file.external("Script", "res://gone.gd")}, type="Node2D")
        file.node("Inner", ".", {}, instance=file.external("PackedScene", path, **attributes))
        return file

    def test_a_uid_overrides_a_path_that_names_another_scene(self):
        for name, radius in ("old", 1), ("moved/new", 2), (".hidden/copy", 3):
            text = body_with("CircleShape2D", {"radius": radius}).text()
            self.write(f"{name}.tscn", text.replace("format=3", f'format=3 uid="uid://{"a" if radius == 1 else "b"}"'))
        for uid, radius in ("uid://a", 1), ("uid://b", 2), ("uid://unknown", 1):
            self.assertEqual(self.read(self.instancing("res://old.tscn", uid=uid))["Inner/Shape"]["radius"], radius)
            self.assertEqual(self.said, "")
        facts = self.read(self.instancing("uid://b"))["Inner/Shape"]["properties"]
        self.assertEqual((facts["scene"], facts["resource"]), ("res://moved/new.tscn", "res://moved/new.tscn::1"))

    def test_a_missing_scene_is_an_error(self):
        self.assertRegex(self.refusal(self.instancing("res://gone.tscn")), "main.tscn:5: .*missing-file")
        (self.dir / "project.godot").unlink()
        self.assertIn("no folder above this file has a project.godot", self.refusal(self.instancing("res://gone.tscn")))

    def test_cycles_are_refused(self):
        self.write("other.tscn", self.instancing("res://main.tscn").text())
        self.assertRegex(self.refusal(self.instancing("res://other.tscn")), "other.tscn:.*reference-cycle")
        file = GodotFile()
        source = file.resource("TileSetScenesCollectionSource",
                               {"scenes/1/scene": file.external("PackedScene", "main.tscn")})
        fields = {"tile_set": file.resource("TileSet", {"sources/0": source}),
                  "tile_map_data": tile_map_data([(0, 0, 0, 0, 0, 1)])}
        file.node("Tiles", None, fields, type="TileMapLayer")
        self.assertIn("reference-cycle", self.refusal(file))

    def test_expansion_is_bounded(self):
        for i in range(12):
            file = GodotFile()
            file.node("Root", None, {f"p{k}": 0 for k in range(400)}, type="Node")
            for k in range(10 if i else 0):
                file.node(f"N{k}", ".", {}, instance=file.external("PackedScene", f"{i - 1}.tscn"))
            self.write(f"{i}.tscn", file.text())
        self.assertIn("more than 1,000,000 nodes", self.refused("convert", "11.tscn"))

    def test_a_batch_reports_a_bad_shared_file_for_each_scene(self):
        self.write("shared.tscn", "[gd_scene format=3]\n[node")
        names = [self.write(f"{i}.tscn", self.instancing("res://shared.tscn").text()).name for i in range(8)]
        self.assertEqual(self.refused("check", *names).count("shared.tscn:2: error"), 8)


class NothingIsDropped(GodotTest):
    def test_collision_that_cannot_be_seen_is_named(self):
        file = body_with("BoxShape3D", {}, 3)
        file.node("Binary", ".", {"shape": file.external("Shape3D", "res://a.res")}, type="CollisionShape3D")
        file.node("Odd", ".", {"shape": file.resource("VoxelShape3D", {})}, type="CollisionShape3D")
        file.node("Model", ".", {}, instance=file.external("PackedScene", "res://ship.glb"))
        file.node("Hull", "Model/Mesh", {}, type="StaticBody3D")
        file.node("Shape", "Model/Mesh/Hull", {"shape": Call("SubResource", 1)}, type="CollisionShape3D")
        file.node("Grid", ".", {}, type="GridMap")
        file.node("Carved", ".", {"use_collision": True}, type="CSGBox3D")
        file.node("Drawn", ".", {}, type="CSGBox3D")
        file.node("Hud", ".", {}, type="Area2D")
        file.node("Flat", "Hud", {"polygon": SQUARE}, type="CollisionPolygon2D")
        file.node("Later", ".", {}, instance_placeholder="res://later.tscn")
        file.node("Gone", "Hud", {"disabled": True})
        self.assertEqual(list(self.read(file)), ["Shape", "Model/Mesh/Hull/Shape"])
        unseen = dict.fromkeys(["Binary", "Odd", "Model", "Grid", "Carved"], "unseen-collision")
        self.assertEqual(
            dict(re.findall(r'main.tscn:\d+: .*?"(.*?)".*\[(.*)\]', self.said)),
            {**unseen, "Model/Mesh": "unknown-place", "Hud/Flat": "mixed-dimensions", "Later": "placeholder",
             "Gone": "missing-node"},
        )
        self.refused("check", "main.tscn", "--strict")

    def test_a_world_boundary_reaches_past_everything(self):
        file = body_with("WorldBoundaryShape2D", {"normal": vector(-0.6, -0.8), "distance": -50.0})
        ball = file.resource("CircleShape2D", {})
        file.node("Ball", ".", {"shape": ball, "position": vector(-2000, 3000)}, type="CollisionShape2D")
        self.read(file)
        self.assertIn("boundary-cut", self.said)
        (contact,) = self.json("check", "main.tscn")["contacts"]
        self.assertAlmostEqual(contact["depth"], -2000 * 0.6 + 3000 * 0.8 - 50 + 10, 5)

    def test_a_transform_that_flattens(self):
        flat = Call("Transform3D", 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0)
        self.assertEqual(self.read(body_with("BoxShape3D", {}, 3, {"transform": flat})), {})
        self.assertIn("flattened", self.said)


class Shapes(GodotTest):
    def test_a_quarter_turn_is_exact_and_turns_a_one_way_shape(self):
        file = body_with("RectangleShape2D", {"size": vector(2000, 10)}, 2, {"rotation": 1.5708},
                         {"one_way_collision": True})
        shape = self.read(file)["Shape"]
        self.assertEqual((self.bounds(shape), shape["properties"]["one_way_direction"]),
                         ([-5, -1000, 5, 1000], [-1, 0]))

    def test_any_3d_matrix(self):
        rng, file, frames = random.Random(1), GodotFile(), {}
        file.node("Body", None, {}, type="Area3D")
        for i in range(60):
            numbers = [rng.randint(-30, 30) / 10 for _ in range(12)]
            frames[f"S{i}"] = Frame([numbers[k:9:3] for k in range(3)], numbers[9:])
            shape = file.resource(rng.choice(["BoxShape3D", "CapsuleShape3D"]), {})
            file.node(f"S{i}", ".", {"shape": shape, "transform": Call("Transform3D", *numbers)},
                      type="CollisionShape3D")
        shapes = self.read(file)
        for name, frame in frames.items():
            (part,) = primitives(self.scene, shapes[name])
            for point in WORLD.axes + [WORLD.origin]:
                self.assertLess(math.dist(part.frame.point(point), frame.point(point)), 1e-9)

    def test_a_turn_in_six_digits_keeps_a_sphere_round(self):
        turn = Call("Transform3D", 0.866025, -0.353553, 0.353553, 0.5, 0.612372, -0.612372, 0, 0.707107, 0.707107, 0, 0,
                    0)
        shape = self.read(body_with("SphereShape3D", {}, 3, {"transform": turn}))["Shape"]
        self.assertEqual((shape["type"], shape["radius"], "scale" in shape), ("sphere", 0.5, False))

    def test_closed_triangles_are_hollow_and_a_polygon_is_solid(self):
        corners = [(0, 0, 0), (9, 0, 0), (0, 9, 0), (0, 0, 9)]
        data = [corners[k] for i in range(4) for k in range(4) if k != i]
        far = [(x + 20, y, z) for x, y, z in data]
        file = body_with("ConcavePolygonShape3D", {"data": points(data + far + far, "Packed")}, 3)
        ell = points([(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)], "Packed")
        file.node("Prism", ".", {"polygon": ell, "depth": 4.0}, type="CollisionPolygon3D")
        self.read(file)
        places = [1, 1, 1], [3, 3, 1], [21, 1, 1], [3, 3, 3], [21, 1, 0]
        self.assertEqual([self.hits(at) for at in places], [["Prism"], [], [], ["Shape"], ["Shape"]])

    def test_a_height_map(self):
        heights = Call("PackedFloat32Array", 0, 0, 0, 0, 4, 0)
        self.read(body_with("HeightMapShape3D", {"map_width": 3, "map_data": heights}, 3))
        # The cell's diagonal runs from (0, -0.5) to (-1, 0.5), so the corner away from the peak is flat.
        for x, z, height in (0, 0.5, 4), (-0.75, -0.25, 0), (-0.25, 0.25, 2):
            answer = self.json("query", "main.tscn",
                               stdin={"op": "ray", "from": [x, 9, z - 1e-7], "to": [x, -1, z - 1e-7]})
            self.assertAlmostEqual(answer["point"][1], height, 5)
        self.assertIn("3 by 2 heights", self.refusal(body_with("HeightMapShape3D", {"map_width": 3}, 3)))

    def test_a_control_in_a_3d_scene_and_variables_that_a_script_exports(self):
        file = body_with("BoxShape3D", {}, 3, {"translation": vector(9, 9, 9)})
        file.node("Hud", ".", {"offset_right": 40.0, "rotation": 0.5, "scale": vector(2, 2)}, type="Label")
        file.node("Map", ".", {"position": vector(2, 2)}, instance=file.external("PackedScene", "res://map.scn"))
        self.assertEqual(self.bounds(self.read(file)["Shape"]), [-0.5] * 3 + [0.5] * 3)
        shape = self.read(body_with("CircleShape2D", {}, 2, {"margin_top": 50, "anchor_left": "a"}))["Shape"]
        self.assertEqual((self.bounds(shape), self.said), ([-10, -10, 10, 10], ""))

    def test_metadata_cannot_change_a_role(self):
        facts = self.read(body_with("CircleShape2D", {}, 2,
                                    {"metadata/sensor": True, "metadata/damage": 3}))["Shape"]["properties"]
        self.assertEqual((facts.get("sensor"), facts["damage"], facts["body"]), (None, 3, "."))


class Tiles(GodotTest):
    def test_the_sample_stays_a_tilemap(self):
        self.scene = self.json("convert", SAMPLES / "godot/level.tscn", "--only", "layer=world")
        ground, ledge = self.scene["shapes"]
        self.assertEqual((ground["id"], ground["rows"]), ("Ground", [".......A##B.", "############"]))
        self.assertEqual((ledge["id"], self.bounds(ledge)), ("Ground/one_way", [48, 16, 96, 20]))

    def test_a_tile_set_alone(self):
        self.scene = self.json("convert", SAMPLES / "godot/tiles.tres")
        found = [(s["id"], s["space"], extent_of(list(primitives(self.scene, s)))) for s in self.scene["shapes"]]
        self.assertEqual(found, [("0/0:0/0", "0/0:0/0", 256), ("0/1:0/0", "0/1:0/0", 128),
                                 ("0/2:0/0/one_way", "0/2:0/0", 64)])

    def test_layers_custom_data_and_cells_far_apart(self):
        file = GodotFile()
        tiles = {f"{x}:0/0/physics_layer_{x // 2}/polygon_0/points": SQUARE for x in range(3)}
        source = file.resource("TileSetAtlasSource", {**tiles, "1:0/0/custom_data_0": 5})
        layers = {"physics_layer_0/collision_layer": 1, "physics_layer_1/collision_layer": 6}
        fields = {
            "tile_set": file.resource("TileSet", {**layers, "custom_data_layer_0/name": "damage", "sources/0": source}),
            "format": 2,
            "layer_0/tile_data": Call("PackedInt32Array", 0, 0, 0, 30000 << 16 | 30000, 0, 0, 1, 1 << 16, 0, 2, 2 << 16,
                                      0, 3, 9, 0),
            "layer_1/name": "Secret",
            "layer_1/enabled": False,
            "layer_1/tile_data": Call("PackedInt32Array", 0, 0, 0),
        }
        file.node("Map", None, fields, type="TileMap")
        self.assertEqual(
            {name: (shape["layer"], shape.get("space"), self.bounds(shape)) for name, shape in self.read(file).items()},
            {
                "Map": ("layer_1", None, [0, 0, 480016, 480016]),
                "Map/damage=5": ("layer_1", None, [16, 0, 32, 16]),
                "Map/physics_layer=1": ("layer_2", None, [32, 0, 48, 16]),
                "Map/Secret": ("layer_1", "disabled", [0, 0, 16, 16]),
            },
        )
        self.assertRegex(self.said, "1 cell whose tile is not in its tile set.*column 3, row 0")


class Animations(GodotTest):
    def test_a_swing(self):
        shapes = self.read((SAMPLES / "godot/player.tscn").read_text(), "--animations", "sw*")
        blades = {name: shape for name, shape in shapes.items() if "Blade@" in name}
        self.assertEqual(list(blades), ["Sword/Blade@swing@0.1", "Sword/Blade@swing@0.2"])
        half_way, level = blades.values()
        self.assertAlmostEqual(half_way["rotation"], -45, 3)
        self.assertEqual((self.bounds(level), level["space"]), ([8, -16, 24, -12], "swing@0.2"))
        self.assertEqual((level["properties"]["animation"], level["properties"]["time"]), ("swing", 0.2))
        self.read((SAMPLES / "godot/player.tscn").read_text(), "--animations", "swong")
        self.assertIn('no animation matches "swong"; the scene has "swing"', self.said)

    def test_an_import_sets_a_frame_against_an_enemy(self):
        frame = {"type": "import", "id": "hero", "file": str(SAMPLES / "godot/player.tscn"), "animations": ["swing"],
                 "select": {"space": "swing@0.2"}}
        (contact,) = self.json("check", "-", stdin=[frame, rect(21, -30, 10, 30, id="enemy")])["contacts"]
        self.assertEqual(({contact["a"], contact["b"]}, contact["depth"]), ({"enemy", "hero/Sword/Blade@swing@0.2"}, 3))

    def test_a_shape_resource_changes_for_all_that_share_it(self):
        file = body_with("RectangleShape2D", {"size": vector(2, 2)})
        file.node("Twin", ".", {"shape": Call("SubResource", 1), "unique_name_in_owner": True}, type="CollisionShape2D")
        add_animation(file, [("%Twin:shape:size:x", {0.5: 10.0}, {"update": 1})])
        shapes = self.read(file, "--animations", "*")
        self.assertEqual([shapes[name]["size"] for name in ("Shape@go@0", "Shape@go@0.5")], [[2, 2], [10, 2]])

    def test_godot_4_blends(self):
        file = body_with("CircleShape2D", {})
        clock = (".:visible", {0.25: True, 0.3: True, 0.75: True})
        add_animation(file, [clock, ("Shape:disabled", {0: False, 1: True}),
                             (".:rotation", {0: 0.0, 1: 6.0}, {"interp": 3}),
                             (".:position:x", {0: 0.0, 0.1: 1.0, 0.5: 5.0, 1: 10.0}, {"interp": 2})])
        shapes = self.read(file, "--animations", "go")
        self.assertNotIn("Shape@go@0.75", shapes)  # a flag changes half way
        self.assertAlmostEqual(shapes["Shape@go@0.25"]["rotation"], math.degrees(6 - math.tau) / 4)
        self.assertAlmostEqual(shapes["Shape@go@0.3"]["position"][0], 3)  # a spline through keys on a line is that line

    def test_one_angle_of_a_3d_node(self):
        turn = Call("Transform3D", 2, 0, 0, 0, 0, -1, 0, 1, 0, 0, 0, 0)  # a quarter about x, and stretched along x
        file = body_with("BoxShape3D", {"size": vector(1, 4, 6)}, 3, {"transform": turn})
        add_animation(file, [(".:rotation_degrees:y", {0: 0.0, 1: 90.0})])
        shapes = self.read(file, "--animations", "go")
        self.assertEqual([self.bounds(shapes[f"Shape@go@{time}"])[3:] for time in (0, 1)], [[1, 3, 2], [2, 3, 1]])

    def test_tracks_that_are_not_evaluated_are_named(self):
        file = body_with("CircleShape2D", {})
        file.node("Picture", ".", {}, type="Sprite2D")
        add_animation(file, [(".", {}, {"type": "method"}), ("Shape:position:x", {}, {"type": "bezier"}),
                             ("Picture:position:x", {}, {"type": "bezier"}), (".:global_position", {0: vector(1, 1)}),
                             ("Old:disabled", {0: True})])
        self.read(file, "--animations", "*")
        self.assertEqual(
            re.findall(r'(note|warning): .*the \w+ track "(.*?)"', self.said),
            [("note", "."), ("warning", "Shape:position:x"), ("warning", ".:global_position"),
             ("warning", "Old:disabled")],
        )


class Findings(CliTest):
    def assert_blames_the_edit(self, project, scene, name, old, new, code):
        """After the edit, `diff` on `scene` must have a finding on the line of `new`'s end."""
        shutil.rmtree(self.dir / "new", ignore_errors=True)
        for path in filter(lambda path: path.is_file(), project.rglob("*")):
            self.write(f"new/{path.relative_to(project)}", path.read_bytes())
        text = (project / name).read_text()
        line = (text[: text.index(old)] + new).count("\n") + 1
        self.write(f"new/{name}", text.replace(old, new, 1))
        said = self.collide("diff", project / scene, f"new/{scene}", status=1).stdout
        self.assertRegex(said, rf"(?m)^new/{name}:{line}: .*\[{code}\]")

    def test_they_point_to_the_value_also_inside_an_instance(self):
        for edit in [
            ("player.tscn", "Vector2(12, 24)", "Vector2(14, 24)", "shape-grew"),
            ("player.tscn", "collision_mask = 0", "collision_mask = 4", "physics-changed"),
            ("player.tscn", "disabled = true", "disabled = false", "space-changed"),
            ("coin.tscn", "collision_layer = 4", "collision_layer = 2", "layer-changed"),
            ("level.tscn", "Vector2(144, 36)", "Vector2(144, 56)", "shape-moved"),
            ("level.tscn", "Vector2(144, 36)", "Vector2(144, 56)", "contact-appeared"),
            ("level.tscn", "AAADAAEAAAACAAAA", "AAADAAEA//8CAAAA", "shape-shrank"),
        ]:
            with self.subTest(edit):
                self.assert_blames_the_edit(SAMPLES / "godot", "level.tscn", *edit)

    def test_an_old_version_outside_the_project_borrows_it(self):
        shutil.copy(SAMPLES / "godot/level.tscn", self.dir)
        self.collide("diff", "level.tscn", SAMPLES / "godot/level.tscn")

    def test_a_capsule_has_two_sizes(self):
        self.write("old/a.tscn", body_with("CapsuleShape2D", {"radius": 5, "height": 40}).text())
        for old, new in ("radius = 5", "radius = 6"), ("height = 40", "height = 44"):
            self.assert_blames_the_edit(self.dir / "old", "a.tscn", "a.tscn", old, new, "shape-grew")

    @needs_shared
    def test_the_public_platformer(self):
        project = SHARED / "corpus2/godot/g4-platformer"
        for edit in [
            ("player/player.tscn", "Vector2(42.5, 54.5)", "Vector2(999, 54.5)", "shape-grew"),
            ("level/level.tscn", '"AAD0/wAABwAA', '"AAD0/wAA//8A', "shape-shrank"),
            ("player/player.tscn", "collision_mask = 30", "collision_mask = 14", "physics-changed"),
            ("level/level.tscn", "Vector2(700, 610)", "Vector2(700, 800)", "contact-appeared"),
        ]:
            with self.subTest(edit[0]):
                self.assert_blames_the_edit(project, "game_singleplayer.tscn", *edit)


class OwnBakes(CliTest):
    SHAPES = [
        polygon([[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]], id="ell", rotation=30, scale=[-1, 1.5],
                properties={"friction": 0.25, "collision_layer": 4, "collision_mask": 6}),
        polygon(regular(30, 40), holes=[regular(5, 20)], id="ring", position=[200, 60]),
        rect(0, 100, 50, 4, id="ledge", role="one_way"),
        {"id": "ball", "type": "circle", "radius": 15, "position": [30, 150], "role": "sensor"},
        {"id": "pill", "type": "capsule", "a": [0, 0], "b": [40, 25], "radius": 9, "position": [90, 110]},
        {"id": "rope", "type": "polyline", "points": [[0, 200], [30, 210], [60, 200]]},
        {"id": "start", "type": "point", "position": [5, 300], "role": "marker"},
    ]

    def test_they_read_back_with_the_same_geometry_and_roles(self):
        self.write("given.json", self.SHAPES)
        for target in "godot3", "godot4":
            self.collide("bake", "given.json", "--target", target, "-o", "baked.tscn")
            for shape in self.SHAPES:
                with self.subTest(target, shape=shape["id"]):
                    role = shape.get("role", "solid")
                    parts = self.json("convert", "baked.tscn", "--only", f"name={shape['id']}+role={role}")["shapes"]
                    geometry = [{k: v for k, v in part.items() if k not in ("id", "layer", "role", "properties")}
                                for part in parts]
                    self.write("back.json", [{"id": shape["id"], "type": "compound", "parts": geometry}])
                    self.write("one.json", [{k: v for k, v in shape.items() if k not in ("role", "properties")}])
                    self.collide("diff", "one.json", "back.json")
                    self.assertLessEqual(shape.get("properties", {}).items(), parts[0]["properties"].items())


if __name__ == "__main__":
    unittest.main()
