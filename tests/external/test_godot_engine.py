"""Seeded random Godot 3 scenes: the shapes that hold a point, by the reader and by the engine's physics server."""

import json
import math
import os
import random
import shutil
import subprocess
import unittest
from pathlib import Path

from godot_files import Call, GodotFile, points, vector
from harness import SAMPLES, CliTest

SCENES = 24
POINTS = 600
CLEARANCE = 0.1  # of a point from every outline, for the engine's 32-bit numbers and our polygons for ellipses


def star(rng, convex):
    corners = rng.randint(3, 7)
    angles = [math.tau * (i + rng.uniform(0, 0.4)) / corners for i in range(corners)]
    radii = [14 if convex else rng.uniform(8, 24) for _ in angles]
    return points([(r * math.cos(angle), r * math.sin(angle)) for r, angle in zip(radii, angles)])


def random_shape(rng, file):
    kind, fields = rng.choice(
        [
            ("RectangleShape2D", {"extents": vector(rng.uniform(4, 20), rng.uniform(4, 20))}),
            ("CircleShape2D", {"radius": rng.uniform(4, 20)}),
            ("CapsuleShape2D", {"radius": rng.uniform(4, 12), "height": rng.uniform(2, 30)}),
            ("ConvexPolygonShape2D", {"points": star(rng, True)}),
        ]
    )
    return file.resource(kind, {k: v for k, v in fields.items() if k == "points" or rng.random() < 0.8})


def random_pose(rng):
    fields = {
        "position": vector(rng.uniform(-50, 50), rng.uniform(-50, 50)),
        "rotation": rng.choice([rng.uniform(-4, 4), 1.5708]),
        "scale": vector(*(rng.choice([-1, 1, 1]) * rng.uniform(0.7, 1.4) for _ in "xy")),
    }
    return {name: value for name, value in fields.items() if rng.random() < 0.6}


def random_tile_set(rng, file):
    fields = {}
    for tile, size in enumerate([(16, 16), (33, 20), (18, 31), None]):
        fields |= {f"{tile}/texture": file.external("Texture", "res://tiles.png"), f"{tile}/tile_mode": 2 * (tile == 2)}
        if size:
            fields |= {f"{tile}/region": Call("Rect2", 0, 0, *size), f"{tile}/autotile/tile_size": vector(*size)}
        fields[f"{tile}/shapes"] = [
            {
                "autotile_coord": vector(i, 0),
                "shape": random_shape(rng, file),
                "shape_transform": Call("Transform2D", *rng.choice([(1, 0, 0, 1), (0.6, 0.2, 0, 0.9)]), 5, 9),
            }
            for i in range(rng.randint(1, 2))
        ]
    return file.resource("TileSet", fields)


def random_cells(rng):
    words = []
    for _ in range(7):
        x, y, tile = rng.randint(-3, 3), rng.randint(-3, 3), rng.randrange(4) | rng.randrange(8) << 29
        words += [(x & 0xFFFF) | (y & 0xFFFF) << 16, tile, rng.randrange(2)]
    return {"format": 1, "tile_data": Call("PoolIntArray", *(w - (w >> 31 << 32) for w in words))}


def random_tile_map(rng, file):
    style = {
        "mode": rng.randrange(3),
        "cell_custom_transform": Call("Transform2D", 21, -4, 7, 18, 0, 0),
        "cell_half_offset": rng.randrange(5),
        "cell_tile_origin": rng.randrange(3),
        "cell_y_sort": True,
        "centered_textures": True,
        "compatibility_mode": True,
    }
    return {
        "tile_set": random_tile_set(rng, file),
        "cell_size": vector(rng.randint(15, 33), rng.randint(15, 33)),
        **{name: value for name, value in style.items() if rng.random() < 0.4},
        **random_cells(rng),
    }


def random_changes(rng, file, kind):
    fields = {} if kind == "Node" else random_pose(rng)
    if kind == "CollisionShape2D":
        fields |= rng.choice([{"shape": random_shape(rng, file)}, {"disabled": rng.random() < 0.5}])
    if kind == "TileMap" and rng.random() < 0.5:
        fields |= random_cells(rng)
    return fields


def random_scene(rng, earlier):
    """A file, and the type of each of its nodes by path. `earlier` has the same for the scenes that it may use."""
    file = GodotFile(3)

    def add_instance(name, parent):
        path, inner = rng.choice(earlier)
        here = "." if parent is None else name if parent == "." else f"{parent}/{name}"
        file.node(name, parent, random_changes(rng, file, inner["."]), instance=file.external("PackedScene", path))
        added = {os.path.normpath(f"{here}/{below}"): kind for below, kind in inner.items()}
        for below in rng.sample(sorted(added), min(2, len(added))):
            if below != here:
                above, _, last = below.rpartition("/")
                file.node(last, above or ".", random_changes(rng, file, added[below]))
        return added

    if earlier and rng.random() < 0.3:
        kinds = add_instance("Root", None)
    else:
        kinds = {".": rng.choice(["Node2D", "StaticBody2D", "Area2D"])}
        file.node("Root", None, random_pose(rng), type=kinds["."])
    for _ in range(9):
        name, parent = f"N{rng.getrandbits(40)}", rng.choice(sorted(kinds))
        if earlier and rng.random() < 0.2:
            kinds |= add_instance(name, parent)
            continue
        bodies = [path for path, kind in kinds.items() if kind in ("StaticBody2D", "Area2D")]
        kind = rng.choice(["Node2D", "Node", "StaticBody2D", "Area2D", "TileMap",
                           "CollisionPolygon2D"] + 3 * ["CollisionShape2D"])
        fields = {} if kind == "Node" else random_pose(rng)
        if kind.startswith("Collision"):
            parent = rng.choice(bodies + [parent])
            fields |= {"polygon": star(rng, False)} if "Polygon" in kind else {"shape": random_shape(rng, file)}
        elif kind == "TileMap":
            fields |= random_tile_map(rng, file)
        file.node(name, parent, fields, type=kind)
        kinds[os.path.normpath(f"{parent}/{name}")] = kind
    return file, kinds


def random_animated_scene(rng):
    file = GodotFile(3)
    shape = file.resource("RectangleShape2D", {})
    values = {
        "Arm:rotation_degrees": lambda: rng.uniform(-200, 200),
        "Arm:position": lambda: vector(rng.uniform(-40, 40), rng.uniform(-40, 40)),
        "Arm/Hand:scale:x": lambda: rng.uniform(1, 2),
        "Arm/Hand/Shape:shape:extents": lambda: vector(rng.uniform(20, 40), rng.uniform(20, 40)),
        "Arm/Hand/Polygon:disabled": lambda: rng.random() < 0.4,
    }
    fields = {"length": 2.0, "loop": rng.random() < 0.5}
    for i, (path, value) in enumerate(values.items()):
        times = sorted(rng.sample(range(16), rng.randint(1, 4)))
        keys = {
            "times": Call("PoolRealArray", *(time / 8 for time in times)),
            "transitions": Call("PoolRealArray", *(rng.choice([1, 1, 0.5, 2, -2]) for _ in times)),
            "update": 0,
            "values": [value() for _ in times],
        }
        track = {"type": "value", "path": Call("NodePath", path), "interp": rng.randrange(3),
                 "loop_wrap": rng.random() < 0.7, "keys": keys}
        fields |= {f"tracks/{i}/{name}": item for name, item in track.items()}
    file.node("Root", None, {}, type="Node2D")
    file.node("Arm", ".", {}, type="Node2D")
    file.node("Hand", "Arm", {"position": vector(30, 0)}, type="Area2D")
    file.node("Shape", "Arm/Hand", {"shape": shape}, type="CollisionShape2D")
    file.node("Polygon", "Arm/Hand", {"polygon": star(rng, False)}, type="CollisionPolygon2D")
    file.node("AnimationPlayer", ".", {"anims/move": file.resource("Animation", fields)}, type="AnimationPlayer")
    return file


@unittest.skipUnless(shutil.which("godot3-server"), "godot3-server is not installed")
class AgainstGodot3(CliTest):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "config_version=4\n")
        shutil.copy(Path(__file__).parent / "engines/godot_points.gd", self.dir)

    def engine_hits(self, cases):
        self.write("cases.json", cases)
        home = {name: str(self.dir) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
        command = ["godot3-server", "--path", self.dir, "--fixed-fps", "60", "-s", "godot_points.gd"]
        done = subprocess.run(command, env={**os.environ, **home}, capture_output=True, text=True, timeout=60,
                              check=True)
        self.assertEqual([line for line in done.stderr.splitlines() if "ERROR" in line and "locale" not in line], [])
        return json.loads((self.dir / "result.json").read_text())

    def compare(self, cases):
        """Returns how many points were in a shape."""
        held = 0
        for case, wanted in zip(cases, self.engine_hits(cases), strict=True):
            space = f"move@{case['time']:g}" if "time" in case else None
            questions = [
                {"op": "point", "at": [x + dx * CLEARANCE, y + dy * CLEARANCE]}
                for x, y in case["points"]
                for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            ]
            choice = ["--animations", "*", "--space", space] if space else ["--except", "space=disabled"]
            scene = case["scene"].removeprefix("res://")
            done = self.collide("query", scene, *choice, stdin="\n".join(map(json.dumps, questions)))
            answers = [{hit.split("@")[0] for hit in json.loads(line)["hits"]} for line in done.stdout.splitlines()]
            for i, paths in enumerate(wanted):
                around = answers[4 * i:][:4]
                if all(answer == around[0] for answer in around):
                    self.assertEqual(around[0], set(paths), f"{case['scene']} {space} at {case['points'][i]}")
                    held += bool(paths)
        return held

    def test_nested_scenes_and_tiles(self):
        # The engine cannot load a picture that was never imported, so it is given a blank of the same size.
        blank = GodotFile(3, "AtlasTexture")
        blank.main({"region": Call("Rect2", 0, 0, 48, 16)})
        self.write("blank.tres", blank.text())
        self.write("tiles.png.remap", '[remap]\npath="res://blank.tres"\n')
        shutil.copy(SAMPLES / "godot/tiles.png", self.dir)
        rng, earlier, cases = random.Random(1), [], []
        for i in range(SCENES):
            file, kinds = random_scene(rng, earlier if i % 4 else [])
            self.write(f"scene{i}.tscn", file.text())
            earlier = [*(earlier if i % 4 else []), (f"res://scene{i}.tscn", kinds)]
            spots = [[rng.gauss(0, 60), rng.gauss(0, 60)] for _ in range(POINTS)]
            cases.append({"scene": earlier[-1][0], "points": spots})
        self.assertGreater(self.compare(cases), SCENES * POINTS / 10)

    def test_animations(self):
        rng, cases = random.Random(2), []
        for i in range(10):
            self.write(f"scene{i}.tscn", random_animated_scene(rng).text())
            shapes = self.json("convert", f"scene{i}.tscn", "--animations", "move")["shapes"]
            times = sorted({shape["properties"].get("time", 0) for shape in shapes})
            for time in rng.sample(times, 4):
                spots = [[rng.gauss(0, 40), rng.gauss(0, 40)] for _ in range(200)]
                cases.append({"scene": f"res://scene{i}.tscn", "animation": "move", "time": time, "points": spots})
        self.assertGreater(self.compare(cases), 1000)


if __name__ == "__main__":
    unittest.main()
