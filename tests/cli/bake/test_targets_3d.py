"""What a 3D bake writes for engines."""

import json
import re
import struct

from gltf_files import Model, bounds_of, glb_nodes, measure, triangles_of
from harness import SAMPLES, CliTest
from solids import box, compound, cube_mesh, mesh, scene, segment, sphere, voxel_mesh

CORNER = voxel_mesh({(0, 0, 0), (1, 0, 0), (0, 1, 0)}, id="corner")
CRATE = box([0, 0, 0], [1, 2, 3], id="crate")
CAPSULE = {"type": "capsule", "id": "pole", "a": [0, 0, 0], "b": [0, 3, 0], "radius": 0.5}


def measured(node):
    return measure([[tuple(node["points"][i]) for i in triangle] for triangle in node["triangles"]])


class Glb(CliTest):
    def nodes(self, source, *args, status=0):
        self.done = self.collide("bake", "-", "--target", "glb", "-o", "out.glb", *args, stdin=source, status=status)
        self.doc = glb_nodes((self.dir / "out.glb").read_bytes())
        return {node["name"]: node for node in self.doc.get("nodes", [])}

    def test_each_hull_is_a_closed_node_named_for_godot(self):
        pair = compound(
            box([0, 0, 0], [1, 2, 3]), cube_mesh([5, 0, 0], [6, 1, 1]), id="pair", layer="props", properties={"hp": 3}
        )
        nodes = self.nodes(scene(pair, CORNER))
        self.assertEqual(list(nodes), ["pair_01-convcolonly", "pair_02-convcolonly", "corner_01-colonly"])
        for node, volume in zip(nodes.values(), [6, 1, 3]):
            self.assertAlmostEqual(measured(node)["volume"], volume)
            self.assertEqual(measured(node)["open_edges"], 0)
        self.assertEqual(
            nodes["pair_02-convcolonly"]["extras"], {"id": "pair", "layer": "props", "properties": {"hp": 3}}
        )
        again = self.json("bake", "out.glb", "--layer", "collision")["shapes"]
        self.assertEqual(measure(triangles_of(again[1]))["bounds"], [[5, 0, 0], [6, 1, 1]])

    def test_unreal_gets_a_render_mesh_for_its_colliders(self):
        nodes = self.nodes(scene(CORNER, CRATE), "--naming", "unreal", "--fit", "aabb")
        self.assertEqual(list(nodes), ["corner", "UCX_corner_01", "crate", "UCX_crate_01"])
        self.assertEqual([mesh["name"] for mesh in self.doc["meshes"]], list(nodes))
        self.assertEqual([round(measured(node)["volume"], 6) for node in nodes.values()], [3, 4, 6, 6])
        self.assertEqual(
            list(self.nodes(scene(CORNER, CRATE), "--naming", "unreal", status=1)), ["crate", "UCX_crate_01"]
        )
        self.assertIn("use --convex or --fit", self.done.stderr)

    def test_names_hold_no_other_hint_and_stay_apart(self):
        ids = ["a/Wall", "b/wall", "x$noimp", "door-colonly", "UCX_UBX_k", "a b.\"", "Выход", "/"]
        nodes = self.nodes(scene(*({**CRATE, "id": name} for name in ids)))
        wanted = ["Wall", "wall-2", "x_noimp", "door", "k", "a_b__", "Выход", "shape"]
        self.assertEqual(list(nodes), [name + "_01-convcolonly" for name in wanted])
        self.assertEqual([node["extras"]["id"] for node in nodes.values()], ids)
        self.assertEqual(len(self.doc["accessors"]), 2)

    def test_no_collider_could_belong_to_two_render_meshes(self):
        ids = ["wall", "wall_01", "post_01", "post_02", "post"]
        nodes = self.nodes(scene(*({**CRATE, "id": name} for name in ids)), "--naming", "unreal")
        self.assertEqual(list(nodes)[::2], ["wall", "wall_01-2", "post_01", "post_02", "post-2"])

    def test_a_far_shape_keeps_its_size(self):
        far = box([1e7, 0, 0], [1e7 + 0.1, 0.1, 0.1], id="far")
        (node,) = self.nodes(scene(far)).values()
        self.assertAlmostEqual(measured(node)["volume"], 0.001, delta=1e-8)
        self.assertAlmostEqual(bounds_of(node["points"])[1][0], 1e7 + 0.1, delta=1e-6)

    def test_rounding_is_reported(self):
        self.nodes(scene(box([-1000.1, -1, -1], [1000.1, 1, 1])), "--report", "report.json")
        rounded = struct.unpack("f", struct.pack("f", 1000.1))[0]
        (shape,) = json.loads((self.dir / "report.json").read_text())["shapes"]
        self.assertAlmostEqual(shape["deviation"], abs(rounded - 1000.1), delta=2e-9)

    def test_a_round_shape_becomes_a_hull_around_it(self):
        (node,) = self.nodes(scene(sphere(2, 1, 1, 1))).values()
        for low, high in zip(*bounds_of(node["points"])):
            self.assertTrue(-1.02 < low <= -1 and 3 <= high < 3.02)

    def test_nothing_becomes_a_wall_that_is_not_one(self):
        roles = [{**CRATE, "id": role, "role": role} for role in ("sensor", "one_way", "marker")]
        nodes = self.nodes(scene(*roles, segment([0, 0, 0], [1, 1, 1], id="wire")), status=1)
        self.assertEqual(list(nodes), ["marker-marker"])
        self.assertEqual(
            (nodes["marker-marker"]["origin"], nodes["marker-marker"]["extras"]["size"]), ([0.5, 1, 1.5], [1, 2, 3])
        )
        for name in "sensor", "one_way", "wire":
            self.assertRegex(self.done.stderr, f'"{name}".*unsupported-shape')

    def test_a_face_without_area_is_no_fault(self):
        sheet = mesh([(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 0, 1)], [[0, 3, 1], [1, 3, 2], [0, 1, 2]])
        (node,) = self.nodes(scene(sheet)).values()
        self.assertEqual(measured(node)["area"], 1)

    def test_only_an_earlier_bake_is_replaced(self):
        self.nodes(scene(CRATE))
        self.nodes(scene(CORNER))
        self.nodes(scene(CORNER), "--check")
        self.nodes(scene(CRATE), "--check", status=1)
        model = Model()
        model.node("art", mesh=model.cube())
        self.write("out.glb", model.glb())
        self.assertIn(
            "would replace", self.refused("bake", "-", "--target", "glb", "-o", "out.glb", stdin=scene(CRATE))
        )

    def test_options_that_do_not_apply(self):
        self.assertIn("--target glb", self.refused("bake", SAMPLES / "gate.obj", "--naming", "unreal"))
        self.assertIn("mixed-dimensions", self.refused("bake", SAMPLES / "level.json", "--target", "glb"))
        self.assertIn(
            "mixed-dimensions", self.refused("bake", SAMPLES / "gate.obj", "--target", "godot4", "--y-axis", "up")
        )


class Godot(CliTest):
    def test_version_4_has_its_own_names_and_capsule(self):
        marker = {**CRATE, "id": "spawn", "role": "marker"}
        source = scene(CRATE, {**CORNER, "role": "sensor"}, CAPSULE, sphere(1, 0, 0, 0), marker)
        done = self.collide("bake", "-", "--target", "godot4", stdin=source)
        self.assertEqual(
            set(re.findall(r'type="(\w+)"', done.stdout)),
            {"Node3D", "StaticBody3D", "Area3D", "Marker3D", "CollisionShape3D", "ConvexPolygonShape3D"}
            | {"ConcavePolygonShape3D", "CapsuleShape3D", "SphereShape3D"},
        )
        upright = "transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1.5, 0)"
        for line in "height = 4", "backface_collision = true", upright:
            self.assertIn(line + "\n", done.stdout)
        self.assertIn("hollow-sensor", done.stderr)


class Hulls(CliTest):
    def test_every_target_has_the_same_hulls(self):
        def baked(*args):
            return self.collide("bake", "-", "--convex", "1%", *args, stdin=scene(CORNER, CRATE)).stdout

        names = ["corner_01", "corner_02", "crate_01"]
        self.assertEqual(re.findall(r"^o (.*)", baked("--target", "obj"), re.M), names)
        self.assertEqual(baked("--target", "godot3").count('type="ConvexPolygonShape"'), 3)
        baked("--target", "glb", "--naming", "unreal", "-o", "out.glb")
        nodes = [node for node in glb_nodes((self.dir / "out.glb").read_bytes())["nodes"] if "UCX_" in node["name"]]
        self.assertEqual([node["name"] for node in nodes], ["UCX_" + name for name in names])
        shapes = json.loads(baked())["shapes"]
        for node, part in zip(nodes, [part for shape in shapes for part in shape["parts"]], strict=True):
            self.assertEqual(sorted(node["points"]), sorted(part["points"]))
