"""Lint, diff and a first suite on Godot projects."""

import base64
import json
import re
import shutil
import struct
import unittest
from typing import Any

from godot_scenes import animation, entry, ext, line_of, node, player, scene, sub
from harness import SHARED, CliTest, needs_shared
from png_files import mask_png
from suites import findings, suite

PROJECTS = SHARED / "corpus2" / "godot"
CIRCLE = sub(1, "CircleShape2D", radius=4)
BOX = sub(1, "RectangleShape2D", size="Vector2(16, 16)")


def shape(path: str = "Shape", **more: Any) -> str:
    return node(path, "CollisionShape2D", shape="SubResource(1)", **more)


def body(kind: str = "StaticBody2D", version: int = 4, form: str = CIRCLE, **more: Any) -> str:
    return scene(form, node(".", kind, **more), shape(), version=version)


def places(found: list) -> list:
    return [(one["code"], one["file"], one.get("line")) for one in found]


class GodotTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("project.godot", '[layer_names]\n2d_physics/layer_3="heroes"\n')


class Lint(GodotTest):
    def lint(self, text: str, *more: str) -> list:
        self.write("a.tscn", text)
        lines = self.collide("lint", "a.tscn", *more).stdout.splitlines()
        return [finding for line in lines for finding in json.loads(line)["findings"]]

    def test_only_round_shapes_mind_an_uneven_scale(self) -> None:
        for more, form, wanted in [
            ({"scale": "Vector2(2, 1)"}, CIRCLE, 1),
            ({"skew": 0.3}, sub(1, "CapsuleShape2D", radius=4), 1),
            ({"scale": "Vector2(-2, 2)", "rotation": 1}, CIRCLE, 0),
            ({"scale": "Vector2(1.002, 1)"}, CIRCLE, 0),
            ({"scale": "Vector2(2, 1)"}, BOX, 0),
        ]:
            self.assertEqual(places(self.lint(body(form=form, **more))), [("uneven-scale", "a.tscn", 7)] * wanted)
        undone = node(".", "Area2D", scale="Vector2(2, 1)"), shape(scale="Vector2(1, 2)")
        self.assertEqual(self.lint(scene(CIRCLE, *undone)), [])
        tall = node(".", "StaticBody3D", transform="Transform3D(1, 0, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0)")
        text = scene(sub(1, "CylinderShape3D"), tall, node("Shape", "CollisionShape3D", shape="SubResource(1)"))
        self.assertEqual([one["amount"] for one in self.lint(text)], [3])

    def test_a_fault_is_given_once_for_all_instances(self) -> None:
        self.write("ball.tscn", body("RigidBody2D", scale="Vector2(2, 1)") + node("Empty", "CollisionShape2D"))
        balls = [node(f"B{i}", "ExtResource(1)", position=f"Vector2({40 * i}, 0)") for i in range(3)]
        found = self.lint(scene(ext(1, "PackedScene", "ball.tscn"), node(".", "Node2D"), *balls), "ball.tscn")
        self.assertEqual(places(found), [("inert-shape", "ball.tscn", 11), ("uneven-scale", "ball.tscn", 7)])

    def test_nodes_that_collide_with_nothing(self) -> None:
        text = body() + "".join(
            [
                node("Empty", "CollisionShape2D"),
                node("Line", "CollisionPolygon2D", polygon="PackedVector2Array(0, 0, 1, 1)"),
                node("Later", "CollisionShape2D", disabled="true"),
                node("Group", "Node2D"),
                shape("Group/Lost"),
            ]
        )
        wanted = [("inert-shape", name, line_of(text, name.split("/")[-1])) for name in ("Empty", "Line", "Group/Lost")]
        self.assertEqual([(one["code"], one["shape"], one["line"]) for one in self.lint(text)], wanted)
        self.assertEqual(len(self.lint(text, "--ignore", "inert-shape:Group/*")), 2)
        self.assertNotIn("Empty", self.collide("lint", "a.tscn", "--html", "a.html").stderr)
        rules = {"rule": "lint", "except": ["Line"]}, {"rule": "lint", "name": "one", "of": {"id": "Shape"}}
        self.write("collide.json", suite(*rules, files=["a.tscn"]))
        found = findings(self.json("test", "-f", "json", status=1))
        self.assertEqual([one["shape"] for one in found], ["Empty", "Group/Lost"])
        self.assertEqual(self.lint(scene(CIRCLE, shape("."))), [])

    def test_an_area_is_blind_until_something_is_on_its_mask(self) -> None:
        area = body("Area2D", collision_mask=4)
        self.assertEqual(places(self.lint(area)), [("blind-area", "a.tscn", 7)])
        self.assertIn('layer 3 ("heroes")', self.lint(area)[0]["message"])
        tile_set = entry('gd_resource type="TileSet" format=3') + entry("resource", physics_layer_0__collision_layer=4)
        for name, text, wanted in [
            ("far/b.tscn", body(collision_layer=6), 0),
            ("far/b.tscn", body(collision_layer=2, collision_mask=4), 1),
            ("far/b.tscn", scene(node(".", "StaticBody3D", collision_layer=4)), 1),
            ("far/b.tscn", scene(animation(1, {".:collision_layer": [1, 4]}), node(".", "Area2D")), 0),
            ("far/b.tres", tile_set, 0),
            (".godot/b.tscn", body(collision_layer=4), 1),
        ]:
            path = self.write(name, text)
            self.assertEqual(len(self.lint(area)), wanted, text)
            path.unlink()
        self.write("collide.json", suite({"rule": "lint"}, files=["a.tscn"]))
        self.assertIn("blind-area", self.collide("test", status=1).stdout)

    def test_areas_that_are_not_meant_to_notice(self) -> None:
        self.assertEqual(self.lint(body("Area2D", collision_mask=0)), [])
        self.assertEqual(self.lint(body("Area2D", collision_mask=4, monitoring="false")), [])
        self.assertEqual(self.lint(body("Area2D", collision_mask=4, metadata__lint_ignore='"blind-area"')), [])
        self.write("coin.tscn", body("Area2D", collision_layer=2))
        coins = ext(1, "PackedScene", "coin.tscn"), node(".", "Node2D"), *(node(n, "ExtResource(1)") for n in "AB")
        self.assertEqual(places(self.lint(scene(*coins))), [("blind-area", "coin.tscn", 7)])
        self.write("b.tscn", body(collision_layer=0, collision_mask=2))
        self.assertEqual(self.lint(body("Area2D", collision_layer=2)), [])

    def test_in_godot_3_either_mask_is_enough(self) -> None:
        for version, wanted in (3, 0), (4, 1):
            self.write("b.tscn", body(version=version, collision_mask=2))
            self.assertEqual(len(self.lint(body("Area2D", version, collision_layer=2, collision_mask=4))), wanted)

    def test_gaps_and_copies_count_between_bodies_that_stay(self) -> None:
        def pair(kind: str, x: float, **more: Any) -> list:
            first, second = node("A", kind), node("B", kind, position=f"Vector2({x}, 0)")
            text = scene(BOX, node(".", "Node2D"), first, shape("A/Shape", **more), second, shape("B/Shape", **more))
            return [one["code"] for one in self.lint(text)]

        self.assertEqual(pair("StaticBody2D", 16.25), ["hairline-gap"])
        self.assertEqual(pair("RigidBody2D", 16.25), [])
        self.assertEqual(pair("StaticBody2D", 0), ["duplicate"])
        self.assertEqual(pair("StaticBody2D", 0, disabled="true"), [])
        small = {"scale": "Vector2(0.5, 0.5)"}
        wall = body(form=BOX)
        self.assertEqual([one["code"] for one in self.lint(wall + shape("Small", **small))], ["buried"])
        self.assertEqual(self.lint(wall + node("B", "StaticBody2D") + shape("B/Small", **small)), [])

    def test_what_godot_takes_in_its_stride(self) -> None:
        corners = "PackedVector3Array(0, 0, 0, 1, 0, 0, 0, 0, 1)"
        nodes = node(".", "StaticBody3D"), node("Shape", "CollisionShape3D", shape="SubResource(1)")
        self.assertEqual(self.lint(scene(sub(1, "ConcavePolygonShape3D", data=corners), *nodes)), [])
        self.assertEqual(self.lint(scene(sub(1, "ConvexPolygonShape3D", points=corners), *nodes)), [])
        dot = sub(1, "RectangleShape2D", size="Vector2(0, 0)")
        self.assertEqual(places(self.lint(body(form=dot))), [("zero-area", "a.tscn", 4)])
        self.assertEqual(self.lint(body(form=dot, collision_layer=0, collision_mask=0)), [])

    def test_a_menu_fails_only_where_nothing_has_shapes(self) -> None:
        self.write("menu.tscn", scene(node(".", "Control")))
        self.write("wall.tscn", body())
        self.collide("lint", "menu.tscn", "wall.tscn", "--fail-on", "warning")
        self.assertIn("nothing-tested", self.collide("lint", "menu.tscn", "--fail-on", "warning", status=1).stdout)


class SharedShapes(GodotTest):
    def setUp(self) -> None:
        super().setUp()
        shapes = [shape(name, position=f"Vector2({50 * i}, 0)") for i, name in enumerate("ABC")]
        self.text = scene(BOX, node(".", "StaticBody2D"), *shapes)
        self.write("old.tscn", self.text)

    def messages(self, old: str, new: str) -> list:
        self.write("new.tscn", self.text.replace(old, new))
        return [one["message"] for one in self.json("diff", "old.tscn", "new.tscn", "-f", "json", status=1)["changes"]]

    def test_one_edit_names_every_node(self) -> None:
        first, *others = self.messages("16, 16", "20, 16")
        self.assertIn('3 nodes share res://new.tscn::1, so this also changed "B", "C"', first)
        self.assertEqual([text.split("; ")[-1] for text in others], ['it shares res://new.tscn::1 with "A"'] * 2)

    def test_a_scale_is_not_blamed_on_the_resource(self) -> None:
        for after, count in ('"StaticBody2D"]\n', 3), ("Vector2(50, 0)\n", 1):
            messages = self.messages(after, after + "scale = Vector2(2, 2)\n")
            self.assertEqual(["share" in text for text in messages], [False] * count)

    def test_a_snapshot_says_so_at_the_resource(self) -> None:
        self.write("collide.json", suite(files=["old.tscn"], snapshot="snapshots"))
        self.collide("test", "--update")
        self.write("old.tscn", self.text.replace("16, 16", "20, 16"))
        self.assertRegex(self.collide("test", status=1).stdout, r'old.tscn:4: shape "A".*3 nodes share')

    def test_a_resource_file_names_its_nodes_in_every_scene(self) -> None:
        resource = entry('gd_resource type="CircleShape2D" format=3') + entry("resource", radius=4)
        self.write("round.tres", resource)
        for name in "bat.tscn", "hero.tscn":
            self.write(name, body(form=ext(1, "Shape2D", "round.tres")).replace("SubResource", "ExtResource"))
        self.write("collide.json", suite(files=["bat.tscn", "hero.tscn"], snapshot="snapshots"))
        self.collide("test", "--update")
        self.write("round.tres", resource.replace("= 4", "= 5"))
        self.assertRegex(self.collide("test", status=1).stdout, 'round.tres:3: .*changed "hero.tscn:Shape"')


class FirstSuite(GodotTest):
    def test_it_guards_scenes_and_no_art(self) -> None:
        self.write("menu.tscn", scene(node(".", "Control")))
        for name in "art/a.png", ".godot/imported/a.png":
            self.write(name, mask_png(["#."]))
        self.assertIn("no-geometry", self.refused("test", "--init", "."))
        self.write("art/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        self.write("old/.gdignore", "")
        for name in "walls/a.tscn", ".godot/a.tscn", "addons/x/a.tscn", "old/a.tscn":
            self.write(name, body(scale="Vector2(2, 1)"))
        self.write("broken.tscn", "[gd_scene format=3]\n[node")
        self.assertIn("broken.tscn is left out", self.collide("test", "--init", ".").stderr)
        checks = self.json("test", "-f", "json")["checks"]
        self.assertEqual({check["file"] for check in checks}, {"menu.tscn", "walls/a.tscn"})
        self.write("new/b.tscn", body())
        self.assertIn("snapshot-missing", self.collide("test", status=1).stdout)

    def test_it_guards_a_swing(self) -> None:
        swing = animation(2, {"Shape:position": ["Vector2(0, 0)", "Vector2(9, 0)"]})
        text = scene(CIRCLE, swing, node(".", "Area2D"), shape(), player(2))
        self.write("game/sword.tscn", text)
        self.collide("test", "--init", "game")
        self.collide("test", "game")
        self.write("game/wall.tscn", body())
        self.collide("test", "game", "--update")
        self.write("game/sword.tscn", text.replace("9, 0", "12, 0"))
        self.assertIn('"Shape@act@0.25"', self.collide("test", "game", status=1).stdout)


@needs_shared
class PublicProjects(CliTest):
    def start(self, name: str) -> None:
        shutil.copytree(PROJECTS / name, self.dir / name, copy_function=shutil.copyfile)
        for folder in [self.dir / name, *(self.dir / name).rglob("*/")]:
            folder.chmod(0o755)
        self.assertNotIn("left out of the suite", self.collide("test", "--init", ".", cwd=self.dir / name).stderr)
        self.collide("test", cwd=self.dir / name)

    def test_every_project_passes_its_first_suite(self) -> None:
        for project in sorted(PROJECTS.glob("g*")):
            with self.subTest(project.name):
                self.start(project.name)
                tests = json.loads((self.dir / project.name / "collide.json").read_text())["tests"]
                self.assertTrue(all(file.endswith((".tscn", ".tres")) for test in tests for file in test["files"]))

    def test_the_platformer_fails_at_each_edit(self) -> None:
        self.start("g4-platformer")
        project = self.dir / "g4-platformer"

        def edit(name: str, old: str, new: str, code: str) -> list:
            text = (project / name).read_text()
            self.assertEqual(text.count(old), 1)
            (project / name).write_text(text.replace(old, new))
            found = findings(self.json("test", "-f", "json", status=1, cwd=project))
            (project / name).write_text(text)
            wanted = (code, name, line_of(text, old))
            self.assertEqual({place for place in places(found) if place[0] == code}, {wanted})
            return found

        edit("player/player.tscn", "size = Vector2(42.5, 54.5)", "size = Vector2(999, 54.5)", "shape-grew")
        edit("player/player.tscn", "collision_mask = 30", "collision_mask = 14", "physics-changed")

        level = (project / "level/level.tscn").read_text()
        cells = re.findall(r'tile_map_data = PackedByteArray\("(.*)"\)', level)[0]
        data = base64.b64decode(cells)
        starts = {struct.unpack_from("<hh", data, at): at for at in range(2, len(data), 12)}
        floor = next(at for (x, y), at in starts.items() if (x, y - 1) not in starts and (x, y + 1) in starts)
        edit("level/level.tscn", cells, base64.b64encode(data[:floor] + data[floor + 12:]).decode(), "shape-shrank")

        x, y = next((x, y) for x, y in starts if all((x + dx, y + dy) in starts for dx in (-1, 1) for dy in (-1, 0, 1)))
        # Its parent is at (700, 610).
        coin = re.findall(r'position = Vector2\(30, 0\)\n\n.*"Coin3" parent="Coins/CoinsHorizontal1".*', level)[0]
        inside = coin.replace("30, 0", f"{64 * x + 32 - 700}, {64 * y + 32 - 610}")
        found = edit("level/level.tscn", coin, inside, "shape-moved")
        self.assertIn(("no-overlap", "level/level.tscn", line_of(level, coin)), places(found))


if __name__ == "__main__":
    unittest.main()
