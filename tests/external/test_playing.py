"""One baked level, played in each engine through the loader in samples/loaders.

A trial throws a box of 8 by 8 into the level, under a gravity of 640, and watches it for 2 seconds. Each engine's
player in tests/external/engines answers in pixels with y down: for each trial where the box ended, its highest point
while rising, and the classes of the sensors that reported it; and the level's markers.
"""

import json
import math
import shutil
import unittest
from pathlib import Path
from typing import Any

from baked import polygon, rect, regular
from browser import CHROMIUM, Browser
from engine_runs import PROBES, box2d_program, npm_package, run, run_at_home, run_godot, sample_loader
from harness import CliTest

PHASER_VERSIONS = ["3.90.0", "4.3.0"]
GRAVITY = 640
HALF = 4  # of the box
FLOOR = 80
LEDGE_TOPS = [32, 16, 0]

LEVEL = [
    rect(0, FLOOR, 800, 16, id="floor"),
    {"id": "ledges", "type": "tilemap", "tile_size": [16, 16], "rows": ["###"] * 3, "position": [32, 0]},
    rect(120, 16, 64, 64, role="sensor", properties={"class": "water"}),
    rect(200, 40, 8, 8, properties={"class": "coin", "isSensor": True}),
    rect(260, 40, 32, 16, id="spawn", properties={"class": "player", "name": "start", "lives": 3}),
    rect(340, 40, 64, 8, properties={"category_bits": 4, "mask_bits": 8}),
    rect(440, 64, 64, 16, properties={"restitution": 0.9}),
    rect(0, 200, 400, 16, properties={"friction": 0}),
    rect(0, 300, 400, 16, properties={"friction": 1}),
]
ONE_WAY_LINE = {"type": "polyline", "points": [[560, 32], [600, 32], [640, 32]], "role": "one_way"}
ROLES = ["--role", "one_way:id=ledges", "--role", "marker:class=player"]


def trial(x: float, y: float, vx: float = 0, vy: float = 0, category: int = 1, mask: int = 1) -> dict:
    return {"x": x, "y": y, "vx": vx, "vy": vy, "category": category, "mask": mask}


def jump(x: float, feet: float) -> dict:
    """From the floor, until the feet are at this y."""
    return trial(x, FLOOR - HALF - 1, vy=-math.sqrt(2 * GRAVITY * (FLOOR - 1 - feet)))


TRIALS = {
    **{f"jump {top}": jump(56, top - 9) for top in LEDGE_TOPS},
    "short jump": jump(56, 42),
    "drop on ledges": trial(48, -40),
    "in water": trial(150, 40),
    "through coin": trial(204, 0),
    "through marker": trial(276, 0),
    "filtered in": trial(370, 0, category=8, mask=5),
    "not in its mask": trial(370, 0, category=2, mask=1),
    "bounce": trial(470, 0),
    "ice": trial(20, 200 - HALF, vx=100),
    "rough": trial(20, 300 - HALF, vx=100),
    "drop on line": trial(580, 0),
    "jump through line": jump(620, 16),
}


class Playing:
    """What every engine must do. `play` gives a player's answer for a baked file."""

    target: str
    has_lines = True  # and chains
    bounces = True

    def baked(self, scene: Any, *args: Any) -> str:
        return self.collide("bake", "-", "--target", self.target, *args, stdin=scene).stdout

    def test_the_level_plays(self) -> None:
        self.judge()

    def test_it_plays_the_same_when_merged(self) -> None:
        self.judge("--merge", *["--chains"] * self.has_lines)

    def judge(self, *args: str) -> None:
        answer = self.play(self.baked(LEVEL + [ONE_WAY_LINE] * self.has_lines, *ROLES, *args), list(TRIALS.values()))
        ends = dict(zip(TRIALS, answer["trials"]))
        rests = {f"jump {top}": top for top in LEDGE_TOPS} | {"drop on ledges": 0, "filtered in": 40}
        rests |= dict.fromkeys(["short jump", "in water", "through coin", "through marker", "not in its mask"], FLOOR)
        rests |= dict.fromkeys(["drop on line", "jump through line"], 32 if self.has_lines else FLOOR)
        for name, ground in rests.items():
            with self.subTest(name):
                self.assertAlmostEqual(ends[name]["y"] + HALF, ground, delta=1)
                self.assertAlmostEqual(ends[name]["x"], TRIALS[name]["x"], delta=3)
        self.assertLess(ends["short jump"]["peak"] + HALF, 48, "it must get wholly inside the lowest ledge")
        self.assertEqual({name: set(end["sensed"]) for name, end in ends.items() if end["sensed"]},
                         {"in water": {"water"}, "through coin": {"coin"}})
        self.assertGreater(ends["ice"]["x"], 210)
        self.assertLess(ends["rough"]["x"], 50)
        if self.bounces:
            self.assertLess(ends["bounce"]["peak"], 30)
        self.assertEqual(answer["markers"], [{"id": "spawn", "x": 276, "y": 48, "properties": LEVEL[4]["properties"]}])


@unittest.skipUnless(Path("/usr/include/box2d/box2d.h").exists(), "Box2D 2.4 is not installed")
class Box2d(Playing, CliTest):
    target = "box2d"

    @classmethod
    def setUpClass(cls) -> None:
        cls.player = box2d_program(cls, "box2d_player")

    def play(self, baked: str, trials: list) -> dict:
        return json.loads(run(self.player, input=json.dumps({"level": json.loads(baked), "trials": trials})).stdout)

    def test_the_whole_filter_arrives(self) -> None:
        scene = [rect(0, 0, 64, 64, properties={"category_bits": 4, "mask_bits": 8, "group_index": -1})]
        self.assertEqual(self.play(self.baked(scene), [])["filters"], [[4, 8, -1]])


@unittest.skipUnless(shutil.which("godot3-server"), "Godot 3 is not installed")
class Godot3(Playing, CliTest):
    target = "godot3"

    def play(self, baked: str, trials: list) -> dict:
        # A kinematic body knows nothing of materials.
        rigid = [TRIALS[name] for name in ("ice", "rough", "bounce", "in water")]
        self.write("trials.json", [{**each, "rigid": each in rigid} for each in trials])
        self.write("level.tscn", baked)
        self.write("player.gd", (PROBES / "godot_player.gd").read_text() + sample_loader("godot.gd"))
        self.write("main.tscn", '[gd_scene load_steps=2 format=2]\n[ext_resource path="res://player.gd" type="Script" '
                                'id=1]\n[node name="Main" type="Node"]\nscript = ExtResource(1)\n')
        self.write("project.godot", f"config_version=4\n[physics]\n2d/default_gravity={GRAVITY}\n"
                                    "2d/default_linear_damp=0.0\n")
        run_godot(self.dir, "--fixed-fps", "60", "main.tscn")
        return json.loads((self.dir / "result.json").read_text())

    def test_a_sensor_in_a_space_is_connected(self) -> None:
        baked = self.baked([LEVEL[4], {**LEVEL[2], "space": "cave"}], "--role", "marker:class=player")
        self.assertEqual(set(self.play(baked, [TRIALS["in water"]])["trials"][0]["sensed"]), {"water"})


@unittest.skipUnless(shutil.which("love"), "LÖVE is not installed")
class Love(Playing, CliTest):
    target = "lua"

    def run_love(self, baked: str, script: str) -> str:
        self.write("level.lua", baked)
        self.write("conf.lua", """
            function love.conf(t)
              for name in pairs(t.modules) do t.modules[name] = name == "physics" end
            end
            function love.errorhandler(message) io.stderr:write(message) os.exit(1) end""")
        self.write("main.lua", sample_loader("love.lua") + script + "\nos.exit(0)")
        return run_at_home(self.dir, "love", self.dir).stdout

    def play(self, baked: str, trials: list) -> dict:
        rows = ",".join("{%s}" % ",".join(f"{key}={value}" for key, value in each.items()) for each in trials)
        return json.loads(self.run_love(baked, f"local trials = {{{rows}}}" + (PROBES / "love_player.lua").read_text()))

    def test_it_keeps_every_vertex(self) -> None:
        scene = [polygon(regular(corners, size), position=[3000, 900]) for corners in (5, 60) for size in (2, 9, 200)]
        scene += [{"type": "capsule", "a": [0, 0], "b": [30, 40], "radius": radius} for radius in (5, 0.01)]
        for meter in 8, 30, 64:
            counts = self.run_love(self.baked(scene, "--pixels-per-meter", meter), """
                for _, body in ipairs(load_level(require("level"), 0):getBodies()) do
                  local written, held = 0, 0
                  for _, points in ipairs(body:getUserData().polygons) do written = written + #points end
                  for _, fixture in ipairs(body:getFixtures()) do
                    local shape = fixture:getShape()
                    if shape:getType() == "polygon" then held = held + select("#", shape:getPoints()) end
                  end
                  print(written - held)
                end""")
            self.assertEqual(counts.split(), ["0"] * len(scene))

    def test_text_stays_text(self) -> None:
        text = '"}]] os.exit(3) --\\\n\r\x001 é'
        scene = [rect(0, 0, 9, 9, id=text, properties={"end": [1e5, True], text: {"2": None, "a b": text}})]
        shown = self.run_love(self.baked(scene), """
            local body = require("level").bodies[1]
            print(body.properties["end"][1], body.properties[body.id]["a b"]:byte(1, -1))""")
        self.assertEqual(list(map(int, shown.split())), [100000, *text.encode()])

    def test_more_tables_than_one_function_may_hold(self) -> None:
        scene = [{"type": "polyline", "points": [[i, i % 2 * 8] for i in range(70001)]}]
        shown = self.run_love(self.baked(scene), """
            local segments = require("level").bodies[1].segments
            print(#segments, segments[#segments][3] - segments[1][1])""")
        self.assertEqual(shown.split(), ["70000", "70000"])


class PlayingInPhaser(Playing):
    has_lines = False
    version: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)
        library = npm_package("phaser", cls.version) / "dist/phaser.min.js"
        for script in (library.read_text(), sample_loader("phaser_matter.js"),
                       sample_loader("phaser_arcade.js"), (PROBES / "phaser_player.js").read_text()):
            cls.browser.evaluate(script + "\n;0")

    def play(self, baked: str, trials: list) -> dict:
        return self.browser.evaluate(f"players.{self.target}({baked}, {json.dumps(trials)})")


class PlayingInMatter(PlayingInPhaser):
    target = "phaser"

    def test_materials_arrive(self) -> None:
        scene = [rect(0, 0, 3000, 32, properties={"friction": 0}), rect(0, 0, 300, 32, properties={"restitution": 0.9}),
                 rect(0, 0, 10, 10, properties={"isStatic": False, "density": 0.05})]
        ice, trampoline, crate = self.play(self.baked(scene), [])["bodies"]
        self.assertEqual((ice["friction"], trampoline["restitution"], crate["mass"]), (0, 0.9, 5))

    def test_a_physics_editor_body_stays_whole(self) -> None:
        torso = [{"x": x, "y": y} for x, y in [(0, 0), (20, 0), (20, 40), (0, 40)]]
        hero = {"label": "player", "isStatic": False, "density": 0.1, "frictionAir": 0.2, "fixtures": [
            {"label": "torso", "vertices": [torso]},
            {"label": "head", "circle": {"x": 10, "y": -5, "radius": 6}},
            {"label": "feet", "isSensor": True, "circle": {"x": 10, "y": 42, "radius": 4}}]}
        (body,) = self.play(self.baked({"hero": hero}), [])["bodies"]
        self.assertEqual((body["label"], body["isStatic"], body["frictionAir"]), ("player", False, 0.2))
        self.assertEqual(body["parts"], [["torso", False, 10, 20], ["head", False, 10, -5], ["feet", True, 10, 42]])


class PlayingInArcade(PlayingInPhaser):
    target = "rects"
    bounces = False  # there, only the moving body has a bounce


needs_phaser = unittest.skipUnless(CHROMIUM and shutil.which("npm"), "Chromium or npm is not installed")


@needs_phaser
class Phaser3Matter(PlayingInMatter, CliTest):
    version = PHASER_VERSIONS[0]


@needs_phaser
class Phaser4Matter(PlayingInMatter, CliTest):
    version = PHASER_VERSIONS[1]


@needs_phaser
class Phaser3Arcade(PlayingInArcade, CliTest):
    version = PHASER_VERSIONS[0]


@needs_phaser
class Phaser4Arcade(PlayingInArcade, CliTest):
    version = PHASER_VERSIONS[1]


if __name__ == "__main__":
    unittest.main()
