"""Engine files, judged by each engine's documented limits. tests/external loads them in the engines."""

import itertools
import json
import math
import random
import re
import struct
import unittest

from baked import area, corner_heights, edges, polygon, rect, regular
from harness import CliTest

ELL = [[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]]


def as_float32(ring):
    return [list(struct.unpack("2f", struct.pack("2f", *point))) for point in ring]


class Box2d(CliTest):
    def bodies(self, shapes, *args, status=0):
        """Bakes shapes given in metres with y up, and requires the strictest limits of any Box2D version."""
        done = self.collide("bake", "-", "--target", "box2d", "--pixels-per-meter", 1, "--report", "report.json", *args,
                            stdin={"y_axis": "up", "shapes": shapes}, status=status)
        self.errors = done.stderr
        self.report = json.loads((self.dir / "report.json").read_text())
        bodies = json.loads(done.stdout)["bodies"]
        for body in bodies:
            for ring in map(as_float32, body["polygons"]):
                self.assertLessEqual(len(ring), 8)
                self.assertGreater(min(corner_heights(ring)), 0.01)
                self.assertGreaterEqual(min(math.dist(*pair) for pair in itertools.combinations(ring, 2)), 0.02)
            for ring in map(as_float32, body["chains"]):
                self.assertGreaterEqual(len(ring), 4)
                self.assertGreater(min(math.dist(*edge) for edge in edges(ring)), 0.005)
        return bodies

    def test_what_is_too_thin_is_named(self):
        shapes = [rect(0, 0, 1, 0.015, id="strip"), polygon([[0, 0], [2, 0], [1, 0.009]], id="sliver"),
                  rect(0, 0, 1, 0.025, id="plank"), polygon([[0, 0], [2, 0], [1, 0.011]], id="wedge")]
        bodies = self.bodies(shapes, "-q", status=1)
        self.assertEqual([(b["id"], len(b["polygons"][0])) for b in bodies], [("plank", 4), ("wedge", 3)])
        self.assertRegex(self.errors, r'(?s)"strip".*too-thin.*"sliver".*too-thin')
        self.assertEqual([rejected["shape"] for rejected in self.report["rejected"]], ["strip", "sliver"])

    def test_a_flat_corner_is_dropped_and_reported(self):
        (body,) = self.bodies([polygon([[0, 0], [2, 0], [2, 1], [1, 1.008], [0, 1]])])
        self.assertEqual(body["polygons"], [[[0, 0], [2, 0], [2, 1], [0, 1]]])
        self.assertEqual(self.report["total"]["deviation"], 0.008)
        self.assertIn("0.008", self.errors)

    def test_a_fine_circle_is_simplified_before_it_is_cut(self):
        (body,) = self.bodies([polygon(regular(256, 1))])
        self.assertLess(len(body["polygons"]), 10)
        self.assertTrue(0 < self.report["total"]["deviation"] < 0.02)
        self.assertAlmostEqual(sum(map(area, body["polygons"])), math.pi, delta=0.05)

    def test_a_far_shape_gets_a_near_origin(self):
        (body,) = self.bodies([polygon([[1000, 1000], [1000.125, 1000], [1000, 1000.125]])])
        self.assertEqual(body["position"], [1000.0625, 1000.0625])
        self.assertEqual(sorted(body["polygons"][0]), [[-0.0625, -0.0625], [-0.0625, 0.0625], [0.0625, -0.0625]])

    def test_a_loop_is_turned_round_and_gets_four_points(self):
        for kind in "polygon", "polyline":
            (body,) = self.bodies([{"type": kind, "points": [[0, 0], [0, 3], [4, 0], [0, 0]]}], "--chains")
            self.assertEqual(sorted(body["chains"][0]), [[0, 0], [0, 3], [2, 1.5], [4, 0]])
            self.assertEqual(area(body["chains"][0]), 6)

    def test_a_thin_spike_is_thickened_not_lost(self):
        (body,) = self.bodies([polygon([[0, 0], [1, 0], [1, 0.5], [3, 0.5], [1, 0.504], [1, 1], [0, 1]])])
        self.assertGreaterEqual(max(x for ring in body["polygons"] for x, _ in ring), 2.999)
        self.assertTrue(0 < self.report["total"]["deviation"] < 0.03)

    def test_ragged_outlines_stay_within_their_reported_deviation(self):
        rng = random.Random(5)
        shapes = [polygon([[x * k, y * k] for (x, y), k in ((p, rng.uniform(1 - rough, 1)) for p in regular(40, size))],
                          id=f"{size}/{rough}/{i}", space=f"{size}/{rough}/{i}")
                  for size in (0.1, 0.3, 2) for rough in (0.02, 0.2, 0.9) for i in range(4)]
        for shape, body, report in zip(shapes, self.bodies(shapes), self.report["shapes"]):
            self.assertLess(report["deviation"], 0.05)
            probes = [{"type": "point", "position": point, "layer": "probe"} for point in shape["points"]]
            solid = {"type": "compound", "parts": [polygon(ring) for ring in body["polygons"]]}
            near = self.json("check", "-", "--between", "probe,default", "--margin", report["deviation"] + 1e-6,
                             "--detail", "pairs", stdin=probes + [solid])
            self.assertEqual(len(near["contacts"]), len(probes), shape["id"])

    def test_units_and_the_y_axis(self):
        scene = [rect(64, 32, 32, 16, properties={"isSensor": True})]
        (body,) = self.json("bake", "-", "--target", "box2d", stdin=scene)["bodies"]
        self.assertEqual((body["position"], body["physics"]), ([2, -1], {"sensor": True}))
        self.assertEqual(body["polygons"], [[[0, -0.5], [1, -0.5], [1, 0], [0, 0]]])
        (body,) = self.json("bake", "-", "--target", "box2d", "--y-axis", "down", stdin=scene)["bodies"]
        self.assertEqual((body["position"], body["polygons"]), ([2, 1], [[[0, 0], [1, 0], [1, 0.5], [0, 0.5]]]))

    def test_points_and_specks_are_named(self):
        shapes = [{"id": "spawn", "type": "point"}, {"id": "dash", "type": "segment", "a": [0, 0], "b": [0.004, 0]}]
        self.assertEqual(self.bodies(shapes, status=1), [])
        self.assertEqual([(r["shape"], r["code"]) for r in self.report["rejected"]],
                         [("spawn", "unsupported-shape"), ("dash", "too-short")])


class Godot(CliTest):
    def test_version_4(self):
        scene = {"y_axis": "up", "shapes": [
            rect(10, 20, 3, 4, id="a.b", layer="walls", properties={"one_way": True}),
            {"id": "a:b", "type": "capsule", "a": [0, 0], "b": [0, -6], "radius": 1, "properties": {"sensor": True}}]}
        self.assertEqual(self.collide("bake", "-", "--target", "godot4", stdin=scene).stdout, """\
[gd_scene load_steps=3 format=3]

[sub_resource type="ConvexPolygonShape2D" id="ConvexPolygonShape2D_1"]
points = PackedVector2Array(0, -4, 3, -4, 3, 0, 0, 0)

[sub_resource type="CapsuleShape2D" id="CapsuleShape2D_2"]
radius = 1
height = 8

[node name="Collision" type="Node2D"]

[node name="a_b" type="StaticBody2D" parent="." groups=["walls"]]
position = Vector2(10, -20)
metadata/id = "a.b"
metadata/properties = {"one_way":true}

[node name="Shape1" type="CollisionShape2D" parent="a_b"]
shape = SubResource("ConvexPolygonShape2D_1")
one_way_collision = true

[node name="a_b~2" type="Area2D" parent="." groups=["default"]]
metadata/id = "a:b"
metadata/properties = {"sensor":true}

[node name="Shape1" type="CollisionShape2D" parent="a_b~2"]
transform = Transform2D(-1, 0, 0, -1, 0, 3)
shape = SubResource("CapsuleShape2D_2")
""")

    def test_a_nearly_flat_corner_is_not_rounded_into_a_dent(self):
        rng = random.Random(7)
        slopes = [(rng.uniform(100, 200), rng.uniform(100, 200), rng.uniform(0.2, 0.8)) for _ in range(40)]
        shapes = [polygon([[0, 0], [x * share, y * share - 3e-6], [x, y], [0, 250]]) for x, y, share in slopes]
        text = self.collide("bake", "-", "--target", "godot4", stdin={"shapes": shapes}).stdout
        pieces = [json.loads(f"[{numbers}]") for numbers in re.findall(r"PackedVector2Array\((.*)\)", text)]
        self.assertEqual(len(pieces), len(shapes))
        for numbers in pieces:
            self.assertGreaterEqual(min(corner_heights(as_float32(zip(numbers[::2], numbers[1::2])))), 0)


class Phaser(CliTest):
    def test_the_centre_of_mass_is_exported(self):
        body = self.json("bake", "-", "--target", "phaser", stdin=[polygon(ELL, id="ell")])["ell"]
        self.assertEqual((body["type"], body["isStatic"]), ("fromPhysicsEditor", True))
        self.assertEqual(body["centerOfMass"], {"x": 13.571428571, "y": 13.571428571})

    def test_it_reads_back(self):
        baked = self.collide("bake", "-", "--target", "phaser", stdin=[polygon(ELL, id="ell")]).stdout
        self.assertEqual(self.json("bake", "-", "-o", "x.json", "--report", "-", stdin=baked)["total"]["area"], 700)

    def test_a_line_is_named(self):
        scene = [{"id": "rail", "type": "polyline", "points": ELL}]
        self.assertRegex(self.collide("bake", "-", "--target", "phaser", stdin=scene, status=1).stderr, "rail.*no shape")


if __name__ == "__main__":
    unittest.main()
