"""Baked files in the real engines, through the loaders in samples/loaders."""

import json
import os
import random
import shutil
import unittest
from pathlib import Path

from baked import area, polygon, rect, regular
from engine_runs import PROBES, box2d_program, npm_package, run, run_godot, sample_loader
from harness import SAMPLES, SHARED, CliTest, needs_shared

MATTER_VERSION = "0.20.0"
ELL = [[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]]
ODD_ID = 'a.b/"c"\\ é]\n[node'

SOLIDS = [
    polygon(ELL, id="ell", position=[100, 20], rotation=30, scale=[-1, 1.5], layer="wall \"1\"",
            properties={"friction": 0.25, "collision_layer": 4, "note": ['"}\n', 1.5, None]}),
    polygon(regular(30, 40), holes=[regular(5, 20)], id=ODD_ID, position=[200, 60], properties={"one_way": True}),
    {"id": "ball", "type": "circle", "radius": 15, "position": [30, 100], "properties": {"sensor": True}},
    {"id": "pill", "type": "capsule", "a": [0, 0], "b": [40, 25], "radius": 9, "position": [90, 110]},
    {"id": "key", "type": "compound", "position": [20, 150],
     "parts": [{"type": "circle", "radius": 12}, rect(12, -4, 60, 8)]},
    {"id": "tiles", "type": "tilemap", "tile_size": [16, 16], "rows": ["#.##", "###."], "position": [160, 130]},
]


class EngineTest(CliTest):
    def probes(self, y_axis="down"):
        """Points that are clear of every outline, in the engine's axes, and the ids of the shapes that hold each."""
        rng = random.Random(1)
        points = [[rng.uniform(0, 250), rng.uniform(0, 170)] for _ in range(1500)]
        dots = [{"id": i, "layer": "dot", "type": "point", "position": point} for i, point in enumerate(points)]
        hits = [[] for _ in points]
        for contact in self.json("check", "-", "--margin", 1, "--between", "dot,[!d]*", "--between", "dot,default",
                                 stdin=dots + SOLIDS)["contacts"]:
            hits[int(contact["a"])].append(contact["b"] if contact.get("depth", 0) > 1 else None)
        clear = [([x, y if y_axis == "down" else -y], ids) for (x, y), ids in zip(points, hits) if None not in ids]
        self.assertEqual({name for _, ids in clear for name in ids}, {shape["id"] for shape in SOLIDS})
        return [point for point, _ in clear], [ids for _, ids in clear]


@unittest.skipUnless(Path("/usr/include/box2d/box2d.h").exists(), "Box2D 2.4 is not installed")
class Box2d(EngineTest):
    @classmethod
    def setUpClass(cls):
        cls.probe = box2d_program(cls, "box2d_probe")

    def load(self, baked, *args):
        return json.loads(run(self.probe, *map(str, args or ["shapes"]), input=baked).stdout)

    def assert_keeps_every_vertex(self, baked):
        written = json.loads(baked)["bodies"]
        for body, loaded in zip(written, self.load(baked)):
            if body["capsules"]:
                continue
            self.assertEqual(len(loaded["polygons"]), len(body["polygons"]))
            for ring, held in zip(body["polygons"], reversed(loaded["polygons"])):
                self.assertEqual(len(held), len(ring))
                self.assertAlmostEqual(area(held) / area(ring), 1, delta=1e-2)
        return written

    def test_it_keeps_every_vertex(self):
        rng = random.Random(3)
        ragged = [polygon([[x * k, y * k] for (x, y), k in ((p, rng.uniform(0.8, 1)) for p in regular(60, size))],
                          position=[30000, 9000]) for size in (3, 10, 100) for _ in range(20)]
        scene = SOLIDS + ragged + [polygon(regular(256, 32))]
        self.assertEqual(len(self.assert_keeps_every_vertex(
            self.collide("bake", "-", "--target", "box2d", stdin=scene).stdout)), len(scene))
        self.assert_keeps_every_vertex(self.collide("bake", SAMPLES / "hero.png", "--target", "box2d").stdout)

    @needs_shared
    def test_it_keeps_every_vertex_of_public_outlines(self):
        outlines = [json.loads(path.read_text()) for path in sorted((SHARED / "corpus/polygons").rglob("*.json"))]
        scene = [polygon(rings[0], holes=rings[1:]) for rings in outlines]
        baked = self.collide("bake", "-", "--target", "box2d", stdin=scene, status=1).stdout
        self.assertGreater(len(self.assert_keeps_every_vertex(baked)), len(scene) * 0.8)

    def test_bodies_have_their_place_and_mass(self):
        scene = [polygon(ELL, position=[100, 200]), {"type": "capsule", "a": [0, 0], "b": [30, 40], "radius": 5},
                 {"type": "polyline", "points": ELL}]
        ell, pill, line = self.load(self.collide("bake", "-", "--target", "box2d", "--pixels-per-meter", 10, stdin=scene).stdout)
        for found, expected in zip([ell["mass"], *ell["centre"], *pill["centre"]], [7, 11.35714, -21.35714, 1.5, -2]):
            self.assertAlmostEqual(found, expected, delta=1e-4)
        self.assertEqual(line["fixtures"], 5)

    def test_a_box_slides_along_a_chain_floor_but_snags_on_its_tiles(self):
        room = [rect(16 * i, 64, 16, 16) for i in range(80)] + [rect(16 * i, 0, 16, 16) for i in range(80)]
        room += [rect(-16, 0, 16, 80), rect(1280, 0, 16, 80)]
        slide = lambda *args: self.load(self.collide("bake", "-", "--target", "box2d", *args, stdin=room).stdout,
                                        "slide", 1, -1.3)
        smooth = slide("--merge", "--chains")
        self.assertAlmostEqual(smooth["slowest"], 2.87, delta=1e-4)
        self.assertAlmostEqual(smooth["x"], 29.7, delta=0.1)
        self.assertAlmostEqual(smooth["y"], -1.6, delta=0.02)
        self.assertLess(slide()["slowest"], 1)


@unittest.skipUnless(shutil.which("godot3-server"), "Godot 3 is not installed")
class Godot3(EngineTest):
    def load(self, scene, points, *args):
        self.collide("bake", "-", "--target", "godot3", "-o", "level.tscn", *args, stdin=scene)
        self.write("project.godot", "config_version=4\n")
        self.write("points.json", points)
        shutil.copy(PROBES / "godot_probe.gd", self.dir)
        run_godot(self.dir, "-s", "godot_probe.gd")
        return json.loads((self.dir / "result.json").read_text(), strict=False)

    def test_bodies_are_where_the_shapes_are(self):
        for y_axis in "down", "up":
            points, hits = self.probes(y_axis)
            self.assertEqual(self.load({"y_axis": y_axis, "shapes": SOLIDS}, points)["hits"], hits)

    def test_names_and_physics_arrive(self):
        bodies = self.load(SOLIDS + [rect(0, 0, 1, 1, id="inner", space="room: 2")], [])["bodies"]
        ell = bodies["ell"]
        self.assertEqual((ell["class"], ell["friction"], ell["layer"]), ("StaticBody2D", 0.25, 4))
        self.assertEqual(ell["properties"], SOLIDS[0]["properties"])
        self.assertIn(SOLIDS[0]["layer"], ell["groups"])
        self.assertEqual((bodies[ODD_ID]["one_way"], bodies["ball"]["class"]), (True, "Area2D"))
        self.assertEqual(bodies["inner"]["path"], "room_ 2/inner")

    def test_text_and_numbers_arrive_however_they_were_written(self):
        properties = r'''{"sign": {"\u0412": "\u0412\u044b caf\u00e9 \ud83d\ude00 \/\t\u0001", "far": 1E5, "near": 25E-2,
                          "huge": 18446744073709551615}}'''
        scene = r'[{"id": "\u51fa\u2028", "layer": "\u00e9", "type": "rect", "size": [1, 1], "properties": %s}]' % properties
        body = self.load(scene, [])["bodies"]["\u51fa\u2028"]
        self.assertIn("é", body["groups"])
        self.assertAlmostEqual(body["properties"]["sign"].pop("huge") / 2 ** 64, 1)
        self.assertEqual(body["properties"], {"sign": {"В": "Вы café 😀 /\t\x01", "far": 1e5, "near": 0.25}})

    def test_chains_and_an_empty_scene(self):
        self.assertEqual(self.load(SOLIDS, [], "--chains")["bodies"]["tiles"]["shape"], "ConcavePolygonShape2D")
        self.assertEqual(self.load([], [])["bodies"], {})


@unittest.skipUnless(shutil.which("npm"), "npm is not installed")
class Matter(EngineTest):
    def test_bodies_are_where_the_shapes_are(self):
        folder = npm_package("matter-js", MATTER_VERSION).parent
        script = self.write("probe.js", sample_loader("matter.js") + (PROBES / "matter_probe.js").read_text())
        for y_axis in "down", "up":
            points, hits = self.probes(y_axis)
            baked = self.json("bake", "-", "--target", "phaser", stdin={"y_axis": y_axis, "shapes": SOLIDS})
            result = json.loads(run("node", script, input=json.dumps({"baked": baked, "points": points}),
                                    env={**os.environ, "NODE_PATH": str(folder)}).stdout)
            self.assertEqual(result["hits"], hits)
            for body in result["bodies"]:
                self.assertLess(body["moved"], 1e-3, body["id"])
                self.assertEqual((body["static"], body["sensor"]), (True, body["id"] == "ball"))

    def test_materials_arrive(self):
        scene = [rect(0, 0, 9, 9, properties={"friction": 0, "restitution": 0.9}),
                 rect(0, 0, 10, 10, properties={"isStatic": False, "density": 0.05})]
        script = sample_loader("matter.js") + f"""
            const bodies = Object.values({self.collide("bake", "-", "--target", "phaser", stdin=scene).stdout})
              .map((shape) => loadBody(require('matter-js'), shape));
            console.log(JSON.stringify([bodies[0].friction, bodies[0].restitution, bodies[0].inverseMass, bodies[1].mass]));"""
        modules = npm_package("matter-js", MATTER_VERSION).parent
        self.assertEqual(json.loads(run("node", "-e", script, env={**os.environ, "NODE_PATH": str(modules)}).stdout),
                         [0, 0.9, 0, 5])


if __name__ == "__main__":
    unittest.main()
