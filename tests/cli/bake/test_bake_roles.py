"""What `bake` makes of each role, and the targets that are not judged elsewhere. tests/external plays the results."""

import json
import random
import unittest
from typing import Any

from baked import area, polygon, rect, rings_of
from harness import SHARED, CliTest, needs_shared
from png_files import png

ENGINES = ["box2d", "godot4", "godot3", "phaser", "rects", "lua"]
ROOM = """<map version="1.10" orientation="orthogonal" width="5" height="4" tilewidth="16" tileheight="16">
 <objectgroup name="Things">
  <object id="1" name="start" type="player" x="16" y="32" width="16" height="16"/>
  <object id="2" name="gem" type="coin" x="48" y="32" width="8" height="8"/>
  <object id="3" name="chest" type="crate" x="48" y="16" width="16" height="16"/>
  <object id="4" x="0" y="48" width="80" height="16"/>
 </objectgroup>
</map>"""


def ldtk(**fields_by_entity: dict) -> dict:
    entities = [{"__identifier": name, "iid": name, "px": [32 * i, 0], "__pivot": [0, 0], "width": 16, "height": 16,
                 "fieldInstances": [{"__identifier": key, "__value": value} for key, value in fields.items()]}
                for i, (name, fields) in enumerate(fields_by_entity.items())]
    layer = {"__type": "Entities", "__identifier": "E", "entityInstances": entities}
    level = {"identifier": "L", "worldX": 0, "worldY": 0, "pxWid": 99, "pxHei": 64, "layerInstances": [layer]}
    return {"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": [], "entities": []}, "levels": [level]}


def box_of(ring: list) -> tuple:
    xs, ys = zip(*ring)
    return min(xs), min(ys), max(xs), max(ys)


def tiles(*rows: str, **more: Any) -> dict:
    return {"type": "tilemap", "tile_size": [16, 16], "rows": rows, **more}


class BakeTest(CliTest):
    def shapes(self, scene: Any, *args: Any) -> list[dict]:
        return self.json("bake", "-", *args, stdin=scene)["shapes"]

    def boxes(self, scene: Any, *args: Any) -> list[tuple]:
        return sorted(box_of(ring) for shape in self.shapes(scene, *args) for ring in rings_of(shape))

    def text(self, scene: Any, target: str, *args: Any) -> str:
        return self.collide("bake", "-", "--target", target, *args, stdin=scene).stdout


class Merging(BakeTest):
    def test_roles_stay_apart_and_are_kept(self) -> None:
        roles = ["solid", "one_way", "sensor", "marker"]
        scene = [rect(8 * i, 0, 8, 8, id=f"{role}{i}", role=role) for role in roles for i in range(2)]
        baked = self.shapes(scene, "--merge")
        self.assertEqual([(shape["role"], len(shape["sources"])) for shape in baked],
                         [("solid", 2), ("one_way", 2), ("sensor", 2), ("marker", 1), ("marker", 1)])
        for target in ENGINES:
            self.assertEqual(self.text(baked, target).count("marker1"), self.text(scene, target).count("marker1"))
        self.assertEqual(self.text(baked, "rects"), self.text(scene, "rects", "--merge"))

    def test_a_role_means_the_same_however_it_is_given(self) -> None:
        for role, spelling in ("one_way", "jumpThrough"), ("sensor", "isTrigger"):
            scene = [rect(0, 0, 8, 8, id="a", role=role), rect(8, 0, 8, 8, id="b", properties={spelling: True}),
                     rect(16, 0, 8, 8, id="c"), rect(24, 0, 8, 8, id="d", role="solid", properties={spelling: True})]
            lists = json.loads(self.text(scene, "rects", "--merge", "--role", f"{role}:id=c"))
            self.assertEqual([(item["x"], item["width"], item["physics"]) for item in lists[role] + lists["solid"]],
                             [(0, 24, {role: True}), (24, 8, {})])

    def test_a_merge_loses_no_property_of_a_sensor(self) -> None:
        kinds = [{"class": "coin"}, {"class": "coin"}, {"class": "coin", "name": "last"}, {"class": "ladder"},
                 {"class": "door", "to": 1}, {"class": "door", "to": 2}]
        scene = [rect(8 * i, 0, 8, 8, role="sensor", properties=kind) for i, kind in enumerate(kinds)]
        self.assertEqual([shape["properties"] for shape in self.shapes(scene, "--merge")], kinds[1:])
        apart = self.shapes(scene, "--merge", "--keep-apart", "class=coin")
        self.assertEqual([shape["properties"] for shape in apart], kinds)

    def test_only_solids_become_chains(self) -> None:
        scene = {"prototypes": {"block": {"type": "rect", "size": [64, 64]}},
                 "shapes": [{"type": "instance", "of": "block", "role": role}
                            for role in ("solid", "sensor", "one_way")]}
        for merge in [], ["--merge"]:
            bodies = json.loads(self.text(scene, "box2d", "--chains", *merge))["bodies"]
            self.assertEqual([(len(body["chains"]), len(body["polygons"])) for body in bodies],
                             [(1, 0), (0, 1), (0, 1)])
            self.assertEqual(self.text(scene, "godot4", "--chains", *merge).count('type="ConvexPolygonShape2D"'), 2)

    def test_a_field_that_only_shares_a_name_gives_no_role(self) -> None:
        project = ldtk(Door={"trigger": {"entityIid": "lever"}}, Gate={"trigger": []}, Ledge={"oneWay": "None"})
        scene = self.text(project, "godot4")
        self.assertEqual(scene.count('type="StaticBody2D"'), 3)
        self.assertNotIn("one_way_collision", scene)


class OneWay(BakeTest):
    def test_stacked_shelves_keep_their_tops(self) -> None:
        shelves = [rect(0, y, 48, 6, properties={"one_way": True}) for y in (0, 6)]
        for more in [], ["--weld", 2], ["--simplify", 1], ["--fit", "aabb"]:
            self.assertEqual(self.boxes(shelves, "--merge", *more), [(0, 0, 48, 6), (0, 6, 48, 12)])

    def test_tiles_join_in_rows_whichever_way_the_map_is_turned(self) -> None:
        for merge in [], ["--merge"]:
            self.assertEqual(self.boxes([tiles("##.#", "##.#", role="one_way")], *merge),
                             [(0, 0, 32, 16), (0, 16, 32, 32), (48, 0, 64, 16), (48, 16, 64, 32)])
        self.assertEqual(self.boxes([tiles("##", "##", role="one_way", rotation=90)]),
                         [(-32, 0, 0, 16), (-32, 16, 0, 32)])

    def test_a_weld_joins_sideways(self) -> None:
        ledges = [rect(*size, role="one_way") for size in [(0, 0, 16, 4), (16.5, 0, 16, 4), (0, 4.5, 9, 4)]]
        self.assertEqual(self.boxes(ledges, "--merge", "--weld", 1), [(0, 0, 32.5, 4), (0, 4.5, 9, 8.5)])

    def test_the_pixels_of_an_image_are_no_rows(self) -> None:
        self.write("cloud.png", png(6, 4, lambda x, y: [0, 0, 0, 255]))
        (cloud,) = self.json("bake", "cloud.png", "--role", "one_way:*")["shapes"]
        self.assertEqual(list(map(box_of, rings_of(cloud))), [(0, 0, 6, 4)])

    def test_no_landing_surface_is_lost_or_made(self) -> None:
        def tops(boxes: list) -> set:
            return {(x, top) for left, top, right, _ in boxes for x in range(int(left), int(right))}

        rng = random.Random(13)
        for _ in range(15):
            sizes = [(rng.randrange(12), rng.randrange(5), rng.randint(1, 5), rng.randint(1, 3)) for _ in range(25)]
            scene = [rect(*size, role="one_way") for size in sizes]
            self.assertEqual(tops(self.boxes(scene, "--merge", "--report", "report.json")),
                             tops([(x, y, x + w, y + h) for x, y, w, h in sizes]))
            cells = {(x + i, y + k) for x, y, w, h in sizes for i in range(w) for k in range(h)}
            total = json.loads((self.dir / "report.json").read_text())["total"]
            self.assertEqual((total["area_before"], total["area"]), (len(cells), len(cells)))

    def test_a_line_is_made_of_segments_in_godot(self) -> None:
        line = [{"type": "polyline", "points": [[0, 0], [9, 0], [20, 3]], "role": "one_way"}]
        scene = self.text(line, "godot4")
        self.assertEqual((scene.count('type="SegmentShape2D"'), scene.count("one_way_collision = true")), (2, 2))


class Markers(BakeTest):
    SCENE = [{"id": "spawn", "type": "point", "position": [64, 32], "role": "marker", "properties": {"name": "start"}},
             rect(32, 0, 64, 32, id="cannon", role="marker", rotation=90)]

    def test_each_target_has_their_places(self) -> None:
        for scene in self.SCENE, self.shapes(self.SCENE):
            box2d = json.loads(self.text(scene, "box2d", "--fit", "circle"))
            self.assertEqual(box2d["bodies"], [])
            self.assertEqual([(m["position"], m["size"], m.get("rotation")) for m in box2d["markers"]],
                             [([2, -1], [0, 0], None), ([0.5, -1], [2, 1], -90)])
            for target, key, corner in ("phaser", "markers", (16, 32)), ("rects", "marker", (-16, 16)):
                self.assertEqual([(m["x"], m["y"], m["width"]) for m in json.loads(self.text(scene, target))[key]],
                                 [(64, 32, 0), (*corner, 64)])
            for target, node in ("godot4", "Marker2D"), ("godot3", "Position2D"):
                text = self.text(scene, target)
                self.assertIn(f'name="start" type="{node}" parent="." groups=["default"]]\n'
                              'position = Vector2(64, 32)', text)
                self.assertIn("position = Vector2(16, 32)\nrotation = 1.5707964", text)
                self.assertNotIn("Shape", text)

    def test_lint_does_not_ask_an_engine_to_hold_one(self) -> None:
        for roles, codes in ([], []), (["--role", "solid:id=spawn"], ["target-rejects"]):
            findings = self.json("lint", "-", "--target", "box2d", *roles, stdin=self.SCENE)["findings"]
            self.assertEqual([finding["code"] for finding in findings], codes)

    def test_in_3d_one_is_a_point(self) -> None:
        boxes = [{"id": name, "type": "box", "size": [2, 2, 2], "position": [1, 2, 3], "role": "marker"}
                 for name in "ab"]
        self.assertEqual(self.text({"dimensions": 3, "shapes": boxes}, "obj", "--merge"),
                         "o a\nv 1 2 3\np 1\no b\nv 1 2 3\np 2\n")

    def test_a_phaser_file_reads_back_with_its_roles(self) -> None:
        for bodies in [], [rect(0, 0, 9, 9, id="markers", role="one_way"), rect(0, 0, 9, 9, role="sensor")]:
            scene = self.SCENE + bodies
            again = json.loads(self.text(self.text(scene, "phaser"), "rects", "--from", "physicseditor"))
            self.assertEqual(again["marker"], json.loads(self.text(scene, "rects"))["marker"])
            self.assertEqual(len(again["one_way"] + again["sensor"]), len(bodies))


class DefaultWalls(BakeTest):
    def notes(self, *args: Any) -> list[str]:
        return [line for line in self.collide("bake", *args).stderr.splitlines() if "solid-by-default" in line]

    def test_one_note_lists_the_classes_of_a_batch(self) -> None:
        self.write("room.tmx", ROOM)
        self.write("world.ldtk", ldtk(Hero={}, Water={"sensor": True}))
        (note,) = self.notes("room.tmx", "world.ldtk", "--merge", "--target", "godot4", "-o", "out", "--strict")
        self.assertRegex(note, r'note: .*: "Hero\+role=solid", "class=coin\+role=solid", "class=crate\+role=solid", '
                               r'"class=player\+role=solid";.*--role')

    def test_roles_end_it(self) -> None:
        self.write("room.tmx", ROOM)
        roles = ["--role", "marker:class=player", "--role", "sensor:class=coin", "--role", "solid:class=crate"]
        self.assertEqual(self.notes("room.tmx") + self.notes("room.tmx", "--target", "lua", *roles), [])
        scene = self.collide("bake", "room.tmx", "--merge", "--target", "godot4", *roles).stdout
        self.assertEqual([scene.count(f'type="{node}"') for node in ("Marker2D", "Area2D", "StaticBody2D")], [1, 1, 1])
        self.assertIn('groups=["Things", "coin"]', scene)

    def test_tiles_are_listed_if_they_seem_to_be_no_walls(self) -> None:
        self.write("tiles.json", [tiles("##", layer=name, id=name) for name in ("walls", "mud", "ladder", "oneWay")] +
                   [tiles("#", layer="walls", properties={"class": "fire+spikes"})])
        (note,) = self.notes("tiles.json", "--target", "godot4")
        self.assertIn('walls: "class=fire\\+spikes+role=solid", "ladder+role=solid", "oneWay+role=solid";', note)
        roles = ["--role", "sensor:ladder", "--role", "one_way:oneWay", "--role", "solid:class=fire\\+spikes"]
        self.assertEqual(self.notes("tiles.json", "--target", "godot4", *roles), [])

    def follow(self, role: str, *inputs: Any) -> list[str]:
        """The flags that give `role` to all that the note lists, which must end the note."""
        bake = [*inputs, "--target", "godot4", "-o", "out/"]
        (note,) = self.notes(*bake)
        flags = [word for what in note.split('"')[1::2] for word in ("--role", f"{role}:{what}")]
        self.assertEqual(self.notes(*bake, *flags), [])
        return flags

    def roles(self, *args: Any) -> list[str]:
        return [shape.get("role", "") for shape in self.json("convert", *args)["shapes"]]

    def test_following_it_leaves_other_roles_alone(self) -> None:
        walls = [rect(0, 0, 9, 9, properties={"class": "door"}), tiles("#", layer="ladder")]
        others = [rect(0, 0, 9, 9, properties={"class": ["open", "door"]}, role="sensor"),
                  tiles("#", layer="ladder", role="one_way")]
        for name, shapes in {"walls.json": walls, "others.json": others, "both.json": walls + others}.items():
            self.write(name, shapes)
        for inputs in ["both.json"], ["walls.json", "others.json"], ["both.json", "--only", "role=solid"]:
            flags = self.follow("marker", *inputs)
            self.assertEqual(self.roles("both.json", *flags), ["marker", "marker", "sensor", "one_way"])

    def test_odd_layers_and_lists_of_classes_can_be_typed_back(self) -> None:
        self.write("odd.json", [tiles("#", layer="Water [1]"), tiles("#", layer="Water 1", role="solid"),
                                rect(0, 0, 9, 9, properties={"class": ["coin", "gold"]})])
        self.assertEqual(self.roles("odd.json", *self.follow("sensor", "odd.json")), ["sensor", "solid", "sensor"])

    @needs_shared
    def test_following_it_keeps_a_real_levels_ledges(self) -> None:
        level = SHARED / "corpus2/godot/g3-platformer/src/Level/Level.tscn"
        for flags in [], self.follow("solid", level):
            scene = self.collide("bake", level, "--target", "godot4", *flags).stdout
            self.assertEqual(scene.count("one_way_collision = true"), 8)

    def test_a_split_layer_is_judged_beside_the_others(self) -> None:
        self.write("tiles.json", [tiles("##", layer=name, id=name) for name in ("walls", "background")])
        (note,) = self.notes("tiles.json", "--target", "godot4", "--split", "layer", "-o", "out")
        self.assertIn('walls: "background+role=solid";', note)

    def test_static_bodies_are_meant_as_walls(self) -> None:
        classes = ["StaticBody", "StaticBody2D", "StaticBody3D"]
        self.write("bodies.json", [rect(0, 0, 9, 9, properties={"class": name}) for name in classes])
        self.assertEqual(self.notes("bodies.json", "--target", "godot4"), [])

    @needs_shared
    def test_isometric_tiles_are_not_taken_for_objects(self) -> None:
        level = SHARED / "corpus2/godot/g3-isometric/dungeon.tscn"
        (note,) = self.notes(level, "--target", "godot4")
        self.assertIn('walls: "class=KinematicBody2D+role=solid";', note)


class KeepingApart(BakeTest):
    def test_what_matches_nothing_in_any_input_is_noted(self) -> None:
        self.write("room.tmx", ROOM)
        self.write("bare.json", [rect(0, 0, 9, 9)])
        items = [word for item in ("cla*", "clas", "class=coin", "class=con") for word in ("--keep-apart", item)]
        for split in [], ["--split", "layer"]:
            done = self.collide("bake", "bare.json", "room.tmx", "--merge", "--strict", "-o", "out", *items, *split)
            noted = [line.split('"')[1] for line in done.stderr.splitlines() if "nothing-apart" in line]
            self.assertEqual(noted, ["clas", "class=con"])


class Rects(BakeTest):
    def test_what_is_no_rectangle_is_named_and_takes_nothing_along(self) -> None:
        scene = [rect(0, 16, 64, 16, id="floor"), polygon([[0, 16], [16, 16], [16, 0]], id="slope"),
                 {"id": "ball", "type": "circle", "radius": 3}, rect(0, 0, 4, 4, id="tilted", rotation=30)]
        for merge in [], ["--merge"]:
            done = self.collide("bake", "-", "--target", "rects", "-q", *merge, stdin=scene, status=1)
            self.assertRegex(done.stderr, r'^.*"slope".*slanted.*\n.*"ball".*circle.*\n.*"tilted".*slanted.*\n$')
            self.assertEqual(json.loads(done.stdout)["solid"], [
                {"id": "floor", "x": 0, "y": 16, "width": 64, "height": 16, "physics": {}, "layer": "default"}])
        self.assertEqual(len(json.loads(self.text(scene, "rects", "--fit", "aabb"))["solid"]), 4)

    def test_the_rectangles_cover_the_cells_once(self) -> None:
        rng = random.Random(2)
        for args in [], ["--fast"], ["--y-axis", "up"], ["--max-vertices", 4]:
            rows = ["".join(rng.choice("##.") for _ in range(12)) for _ in range(9)]
            flip = -1 if "up" in args else 1
            triangles = self.shapes([tiles(*rows)], "--triangles")
            for scene in [tiles(*rows)], triangles:
                solids = json.loads(self.text(scene, "rects", *args))["solid"]
                cells = [(x, y * flip - 16 * (flip < 0)) for item in solids
                         for x in range(item["x"], item["x"] + item["width"], 16)
                         for y in range(item["y"], item["y"] + item["height"], 16)]
                self.assertEqual(sorted(cells),
                                 [(16 * x, 16 * y) for x in range(12) for y in range(9) if rows[y][x] == "#"])

    def test_options_that_would_make_other_shapes_are_refused(self) -> None:
        for option in "--triangles", "--chains", "--simplify=1", "--max-vertices=3":
            self.assertIn(option.split("=")[0], self.refused("bake", "-", "--target", "rects", option, stdin=[]))


class Files(BakeTest):
    def test_an_earlier_bake_is_replaced(self) -> None:
        for target, name in ("rects", "a.json"), ("lua", "a.lua"), ("phaser", "a.json"), ("box2d", "a.json"):
            for scene in Markers.SCENE, Markers.SCENE + [rect(0, 0, 9, 9)], [rect(0, 0, 9, 9)]:
                self.write("a.json", scene)
                self.collide("bake", "a.json", "--target", target, "-o", f"{target}/")
                self.assertEqual((self.dir / target / name).read_text(), self.text(scene, target))

    def test_labels_do_not_outlive_the_parts_that_they_name(self) -> None:
        fixtures = [{"label": "head", "circle": {"x": 0, "y": 0, "radius": 3}},
                    {"label": "torso", "vertices": [[[0, 0], [9, 0], [0, 9]]]}]
        (baked,) = self.shapes({"hero": {"label": "player", "fixtures": fixtures}})
        self.assertEqual(baked["properties"], {"body_label": "player"})

    @needs_shared
    def test_public_one_way_tiles_keep_their_area(self) -> None:
        (project,) = (SHARED / "corpus2/ldtk/nuclear-blaze").rglob("*.ldtk")

        def areas(*args: str) -> list[float]:
            return [sum(map(area, rings_of(shape))) for shape in self.json("bake", project, *args)["shapes"]]

        self.assertEqual(areas("--role", "one_way:*"), areas())


if __name__ == "__main__":
    unittest.main()
