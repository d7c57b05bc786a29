"""Baked 3D colliders in Khronos's validator, in Rapier and in Godot 3.

In a trial a ball drops, or an upright capsule walks for 3 seconds; each player answers with where it ended.
"""

import json
import shutil
import unittest
from typing import Any

from engine_runs import PROBES, npm_package, run, run_godot
from gltf_files import glb_nodes
from harness import SAMPLES, SHARED, CliTest, needs_shared
from solids import box, scene, sphere, voxel_mesh

VALIDATOR_VERSION = "2.0.0-dev.3.10"
RAPIER_VERSION = "0.21.0"
DOORWAY = SHARED / "corpus2/gltf/kaykit-restaurant/wall_doorway.gltf"  # 1.6 wide, about x = 0
CHAIR = SHARED / "corpus2/gltf/kaykit-furniture/chair_A.gltf"

needs_npm = unittest.skipUnless(shutil.which("npm"), "npm is not installed")


def drop(x: float, y: float, z: float) -> dict:
    return {"at": [x, y, z], "radius": 0.1}


def walk(x: float, radius: float) -> dict:
    return {"at": [x, 1.2, -2], "radius": radius, "height": 0.6, "walk": [0, 0, 1.5]}


@needs_npm
class Validator(CliTest):
    def test_glb_files_have_no_errors_or_warnings(self) -> None:
        marker = box([0, 0, 0], [1, 1, 1], id='a "b" é', role="marker", properties={"k": [1]})
        inputs = [SAMPLES / "table.gltf", SAMPLES / "gate.obj", self.write("empty.json", scene())]
        inputs += [self.write("mixed.json", scene(marker, sphere(0.1, 1e6 / 3, 0, 0)))]
        inputs += [DOORWAY, CHAIR] * SHARED.is_dir()
        self.collide("bake", *inputs, "--target", "glb", "-o", "plain/")
        for naming in "godot", "unreal":
            self.collide("bake", *inputs, "--convex", "2%", "--target", "glb", "--naming", naming, "-o", naming + "/")
        files = sorted(self.dir.glob("*/*.glb"))
        self.assertEqual(len(files), 3 * len(inputs))
        done = run("node", PROBES / "validate_glb.js", npm_package("gltf-validator", VALIDATOR_VERSION), *files)
        for file, issues in zip(files, json.loads(done.stdout), strict=True):
            self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0), (file, issues["messages"][:5]))


class Playing:
    """What every engine must do. `play` bakes, and gives the ends of the trials."""

    @needs_shared
    def test_a_capsule_walks_through_the_doorway(self) -> None:
        trials = [walk(0, 0.4), walk(0, 0.79), walk(0, 0.85), walk(1.5, 0.4)]
        ends = self.play(trials, DOORWAY, "--convex", "2%")
        self.assertEqual([z > 2 for _, _, z in ends], [True, True, False, False], ends)
        self.assertLess(self.play(trials[:1], DOORWAY, "--fit", "hull")[0][2], 0)

    @needs_shared
    def test_a_ball_rests_on_the_seat_of_the_chair(self) -> None:
        seat = self.json("query", CHAIR, "--ray", "0,2,0:0,0,0")["point"][1]
        self.assertLess(seat, 0.6)
        (end,) = self.play([drop(0, 1.5, 0)], CHAIR, "--convex", "2%")
        for found, wanted in zip(end, [0, seat + 0.1, 0]):
            self.assertAlmostEqual(found, wanted, delta=0.035)

    def test_each_kind_of_collider_is_where_the_scene_has_it(self) -> None:
        level = scene(
            box([-1, 0, -1], [1, 1, 1], id="box", rotation=[0, 30, 0]),
            sphere(1, 5, 1, 0, id="ball"),
            {"type": "capsule", "id": "log", "a": [10, 1, -2], "b": [14, 1, 2], "radius": 0.5},
            voxel_mesh({(20, 0, 0), (21, 0, 0), (21, 1, 0)}, id="steps"),
        )
        tops = {(0, 0): 1, (5, 0): 2, (13.9, 1.9): 1.5, (20.4, 0.5): 1, (21.5, 0.5): 2}
        ends = self.play([drop(x, 2.5, z) for x, z in tops], self.write("level.json", level))
        for top, end in zip(tops.values(), ends, strict=True):
            self.assertAlmostEqual(end[1], top + 0.1, delta=0.015)


@needs_npm
class Rapier(Playing, CliTest):
    def play(self, trials: list, *args: Any) -> list:
        self.collide("bake", *args, "--target", "glb", "-o", "level.glb")
        nodes = glb_nodes((self.dir / "level.glb").read_bytes())["nodes"]
        package = npm_package("@dimforge/rapier3d-compat", RAPIER_VERSION)
        done = run("node", PROBES / "rapier_player.js", package, input=json.dumps({"nodes": nodes, "trials": trials}))
        return json.loads(done.stdout)


@unittest.skipUnless(shutil.which("godot3-server"), "Godot is not installed")
class Godot3(Playing, CliTest):
    def play(self, trials: list, *args: Any) -> list:
        self.write("project.godot", "config_version=4\n")
        self.write("trials.json", trials)
        self.collide("bake", *args, "--target", "godot3", "-o", "level.tscn")
        run_godot(self.dir, "--fixed-fps", "60", "-s", PROBES / "godot_player_3d.gd")
        self.result = json.loads((self.dir / "result.json").read_text())
        return self.result["ends"]

    def test_sensors_and_markers_stop_nothing(self) -> None:
        shapes = [
            box([-1, y, -1], [1, y + 1, 1], id=role, role=role) for y, role in enumerate(["solid", "sensor", "marker"])
        ]
        (end,) = self.play([drop(0, 4, 0)], self.write("level.json", scene(*shapes)))
        self.assertAlmostEqual(end[1], 1.1, delta=0.01)
        wanted = {
            "solid": ["StaticBody", 0, 0.5, 0], "sensor": ["Area", 0, 1.5, 0], "marker": ["Position3D", 0, 2.5, 0]
        }
        self.assertEqual(self.result["nodes"], wanted)
