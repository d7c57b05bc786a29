"""3D input, and the 3D side of each command."""

import json
import math
import random
import unittest
from itertools import product
from xml.etree import ElementTree

from harness import SAMPLES, CliTest
from solids import (CUBE_FACES, add, box, compound, core, cross, cube_mesh, dot, mesh, scene, segment, signed_gap, sphere,
                    voxel_boxes, voxel_mesh)

YARD = SAMPLES / "yard.json"
STEP = {(0, 0, 0), (1, 0, 0), (0, 1, 0)}
TETRA = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"


class SolidInput(CliTest):
    def shapes(self, text):
        return self.json("convert", self.write("m.obj", text))["shapes"]

    def test_obj_groups_become_shapes(self):
        shapes = self.shapes("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\no a\ng x\nf 1/1 2//1 3/1/1\ng y\nl 1 2 3\ng x\nf -1 -2 -3\no b\ng x\np 2\no c\nf 1 2 3\n")
        self.assertEqual([(s["id"], s["faces"]) for s in shapes],
                         [("m", [[0, 1, 2]]), ("x", [[0, 1, 2], [2, 1, 0]]), ("y", [[0, 1], [1, 2]]), ("x~2", [[0]]), ("c", [[0, 1, 2]])])

    def test_obj_as_it_is_really_saved(self):
        clean = self.shapes(TETRA)
        for text in (TETRA.replace("\n", "\r\n"), TETRA.replace("\n", "\r"), TETRA.encode("utf-16"), "\ufeff" + TETRA, TETRA.upper(),
                     TETRA.replace(" ", "\t"), TETRA.replace("\n", " # note\n"), TETRA.replace("f 1 ", "f 1 \\\n "), TETRA.strip()):
            self.assertEqual(self.shapes(text), clean, text)

    def test_obj_decimals_are_exact(self):
        self.assertEqual(self.shapes("v 0.1 -21.847065 1.1e-3 0.5 0.5 0.5\np 1")[0]["vertices"], [[0.1, -21.847065, 0.0011]])

    def test_bad_obj_names_its_line(self):
        for line, words in (("v 1,5 2 3", "decimal points"), ("v 1 2", "three numbers"), ("v nan 0 0", "three numbers"), ("f 1 2", "3 corners"),
                            ("f 0 1 2", "counting from 1"), ("f 1 2 9", "no vertex 9"), ("f 1 2 -5", "before the first"),
                            ("f 1 2 99999999999", "vertex number"), ("surf 0 1 0 1 1 2 3 4", "polygons")):
            self.assertRegex(self.refused("check", self.write("m.obj", TETRA + line)), rf"m\.obj:9.*{words}")

    def test_concave_faces_are_ear_clipped(self):
        hook = mesh([(2, 0, 0), (2, 1, 0), (1, 1, 0), (1, 2, 0), (0, 2, 0), (0, 0, 0)], [[1, 2, 3, 4, 5, 0]])
        report = self.json("check", "-", stdin=scene(hook, sphere(0.1, 1.3, 1.3, 0), sphere(0.1, 0.5, 1.5, 0)))
        self.assertEqual([c["b"] for c in report["contacts"]], ["#2"])

    def test_rotations(self):
        for rotation in ([90, 0, 90], [0.5, 0.5, 0.5, 0.5], {"x": 1, "y": 1, "z": 1, "w": 1}):
            speck = compound({"type": "point", "position": [1, 2, 3]}, rotation=rotation)
            contact = self.json("check", "-", stdin=scene(speck, sphere(0, 3, 1, 2), tolerance=0))["contacts"][0]
            self.assertEqual((contact["kind"], contact["points"]), ("touch", [[3, 1, 2]]))

    def test_convert_keeps_the_scene(self):
        self.write("m.obj", TETRA)
        turned = {"type": "import", "file": str(YARD), "rotation": [0.1, 0.2, 0.3, 0.4], "scale": [-1, 1, 1], "position": [1, 2, 3]}
        source = scene(turned, {"type": "mesh", "file": "m.obj", "scale": 9}, segment([0, 0, 0], [5, 5, 5]))
        text = self.collide("convert", "-", stdin=source).stdout
        self.assertEqual(self.collide("convert", "-", stdin=text).stdout, text)
        self.assertEqual(self.json("check", "-", "--swept", stdin=text), self.json("check", "-", "--swept", stdin=source))

    def test_dimensions_do_not_mix(self):
        flat = SAMPLES / "level.json"
        for source in (scene({"type": "circle", "radius": 1}), [{"type": "sphere", "radius": 1}],
                       scene({"type": "import", "file": str(flat)}), [{"type": "import", "file": str(YARD)}]):
            self.assertIn("mixed-dimensions", self.refused("check", "-", stdin=source))
        for args in ((YARD, "--fit", "circle"), (flat, "--fit", "sphere"), (flat, "--target", "obj"), (YARD, "--target", "box2d"),
                     (YARD, "--chains"), (YARD, "--weld", 1), (YARD, "--simplify", 1), (YARD, "--triangles")):
            self.assertIn("mixed-dimensions", self.refused("bake", *args))
        self.assertIn("[x, y, z]", self.refused("check", "-", stdin=scene(sphere(1, 0, 0))))
        self.assertIn("quaternion", self.refused("check", "-", stdin=scene(sphere(1, 0, 0, 0, rotation=30))))


class SolidQueries(CliTest):
    def ask(self, shapes, *questions):
        done = self.collide("query", self.write("s.json", scene(*shapes)), stdin="".join(json.dumps(q) + "\n" for q in questions))
        return [json.loads(line) for line in done.stdout.splitlines()]

    def ray(self, shapes, start, end):
        answer = self.ask(shapes, {"op": "ray", "from": start, "to": end})[0]
        return (answer["t"], answer["normal"]) if answer["hit"] else None

    def test_point_fits_and_nearest(self):
        answers = self.ask([voxel_mesh(STEP, id="step")], {"op": "point", "at": [0.5, 0.5, 0.5]}, {"op": "point", "at": [1.5, 1.5, 0.5]},
                           {"op": "fits", "shape": box([1, 1, 0], [2, 2, 1])}, {"op": "nearest", "shape": sphere(1, 0.5, 5, 0.5)})
        self.assertEqual(answers, [{"hits": ["step"]}, {"hits": []}, {"fits": True, "blockers": []},
                                   {"hit": "step", "distance": 2, "points": [[0.5, 4, 0.5], [0.5, 2, 0.5]]}])

    def test_rays_slide_along_surfaces_and_never_slip_through_seams(self):
        for shapes in ([voxel_mesh(STEP)], [voxel_boxes(STEP)], voxel_boxes(STEP)["parts"]):
            self.assertEqual(self.ray(shapes, [1, -1, 0.5], [1, 3, 0.5]), (0.25, [0, -1, 0]))
            self.assertEqual(self.ray(shapes, [3, 1, 0.5], [-1, 1, 0.5]), (0.5, [1, 0, 0]))
            self.assertEqual(self.ray(shapes, [0.5, 0.5, -1], [0.5, 0.5, 3]), (0.25, [0, 0, -1]))
            self.assertIsNone(self.ray(shapes, [-1, 0, 0.5], [3, 0, 0.5]))
            self.assertIsNone(self.ray(shapes, [0.5, 0, 0.5], [0.5, -3, 0.5]))
        sheet = mesh([(0, 0, 0), (2, 0, 0), (2, 0, 2), (0, 0, 2)], [[0, 1, 2, 3]])
        self.assertEqual(self.ray([sheet], [1, 1, 1], [1, -3, 1]), (0.25, [0, 1, 0]))
        self.assertIsNone(self.ray([sheet], [-1, 0, 1], [3, 0, 1]))
        self.assertEqual(self.ray([sphere(1, 0, 0, 0)], [-2, 0.6, 0], [2, 0.6, 0]), (0.3, [-0.8, 0.6, 0]))

    def test_sweeps_stop_at_the_first_overlap(self):
        rng = random.Random(3)
        for make in (voxel_mesh, voxel_boxes):
            movers = [box([3, 1, 0], [4, 2, 1]), voxel_mesh({(3, 1, 0), (4, 1, 0), (4, 2, 0)}), sphere(0.5, 3.5, 1.5, 0.5)]
            for answer in self.ask([make(STEP)], *({"op": "sweep", "shape": m, "by": [-4, 0, 0]} for m in movers)):
                self.assertEqual((answer["t"], answer["normal"]), (0.5, [1, 0, 0]))
        target = {"type": "box", "size": [2, 3, 1], "rotation": [10, 20, 30]}
        movers = [{"type": "capsule", "a": [0, 0, 0], "b": [rng.uniform(-1, 1) for _ in range(3)], "radius": 0.3,
                   "position": [5, rng.uniform(-1, 1), rng.uniform(-0.3, 0.3)]} for _ in range(20)]
        for mover, answer in zip(movers, self.ask([target], *({"op": "sweep", "shape": m, "by": [-10, 0, 0]} for m in movers))):
            for early, check in ((0, self.assertAlmostEqual), (1e-4, self.assertGreater)):
                check(signed_gap(core(target), [add(p, [-10, 0, 0], answer["t"] - early) for p in core(mover)]), 0.3)

    def test_visible_has_no_3d_meaning(self):
        done = self.collide("query", YARD, stdin='{"op":"visible","from":[0,0,0]}\n', status=2)
        self.assertIn("not-in-3d", done.stdout)

    def test_swept_check_finds_tunnelling(self):
        contact = next(c for c in self.json("check", YARD, "--swept")["contacts"] if c["b"] == "ball")
        self.assertEqual((contact["a"], contact["t"], contact["normal"]), ("gate/arch", 0.625, [0, 0, 1]))

    def test_explain_lists_fifteen_axes_for_boxes(self):
        boxes = scene(box([0, 0, 0], [1, 1, 1], id="p"), box([0, 0, 0], [1, 2, 3], id="q", rotation=[10, 20, 30]))
        text = self.collide("check", "-", "--explain", "p", "q", "-f", "table", stdin=boxes).stdout
        self.assertEqual(sum("of a" in line or "of b" in line for line in text.splitlines() if "face " in line or "edge " in line), 15)


class SolidOutput(CliTest):
    def fit(self, shape, *flags):
        return self.json("bake", "-", "-q", "--fit", *flags, stdin=scene(shape))["shapes"][0]["parts"][0]

    def test_fits_of_a_turned_box(self):
        brick = {"type": "box", "size": [1, 2, 4], "rotation": [10, 20, 30], "position": [5, 6, 7]}
        for found, wanted in zip(sorted(self.fit(brick, "obb")["size"]), [1, 2, 4]):
            self.assertAlmostEqual(found, wanted)
        self.assertAlmostEqual(self.fit(brick, "sphere")["radius"], math.sqrt(21) / 2)
        self.assertAlmostEqual(self.fit(brick, "aabb")["size"][1], 2 * (max(p[1] for p in core(brick)) - 6))
        self.assertEqual(len(self.fit(brick, "hull")["points"]), 8)
        self.assertAlmostEqual(self.fit(compound(sphere(1, 0, 0, 0), sphere(2, 3, 4, 0)), "sphere")["radius"], 4)

    def test_every_fit_holds_its_shape(self):
        rng = random.Random(5)
        caps = (4, 7, 8, 20)
        for flatten, flags in product((1, 0), [["aabb"], ["obb"], ["sphere"], *(["hull", "--max-vertices", n] for n in caps)]):
            points = [[rng.gauss(0, 3), rng.gauss(0, 1), rng.gauss(0, 2) * flatten] for _ in range(200)]
            fit = self.fit({"type": "hull", "points": points}, *flags)
            if flags[0] == "hull":
                self.assertLessEqual(len(fit["points"]), flags[2])
            report = self.json("check", "-", stdin=scene(fit, *({"type": "point", "position": p} for p in points)))
            self.assertEqual(len(report["contacts"]), len(points), flags)

    def test_baking_keeps_the_contacts(self):
        def kinds(*args, **options):
            return [(c["a"], c["b"], c["kind"], c["depth"]) for c in self.json("check", *args, **options)["contacts"]]

        self.assertEqual(kinds("-", stdin=self.collide("bake", YARD).stdout), kinds(YARD))
        merged = self.json("bake", YARD, "--merge")["shapes"][0]
        self.assertEqual((merged["sources"], len(merged["parts"])), (["floor", "gate/arch", "gate/ramp"], 3))

    def test_obj_output_is_closed_and_faces_outward(self):
        shapes = scene(box([0, 0, 0], [1, 2, 3], id="a b\nv", scale=[-1, 1, 1]), voxel_mesh(STEP, scale=[1, -1, 1]), sphere(1, 9, 0, 0))
        self.collide("bake", "-", "--target", "obj", "-o", "out.obj", stdin=shapes)
        for shape, volume in zip(self.json("convert", "out.obj")["shapes"], (6, 3, 4.19 * 1.01)):
            fans = [[shape["vertices"][i] for i in (face[0], *face[k:k + 2])] for face in shape["faces"] for k in range(1, len(face) - 1)]
            self.assertAlmostEqual(sum(dot(a, cross(b, c)) for a, b, c in fans) / 6, volume, delta=0.04)

    def test_check_marks_false_contacts_of_fits(self):
        report = self.json("check", "-", "--fit", "hull", stdin=scene(voxel_mesh(STEP), sphere(0.1, 1.3, 1.3, 0.5)))
        self.assertTrue(report["contacts"][0]["false"])

    def test_render_draws_three_views(self):
        root = ElementTree.fromstring(self.collide("render", YARD, "--contacts").stdout)
        texts = [element.text for element in root.iter()]
        for caption in ("front (x, y)", "side (z, y)", "top (x, z)"):
            self.assertIn(caption, texts)
        self.assertEqual(texts.count("hero (actor)"), 3)

    def test_bench(self):
        self.assertIn("grid", self.collide("bench", YARD).stdout)


class SolidRules(CliTest):
    def codes(self, *shapes):
        return [line.rsplit("[", 1)[1][:-1] for line in self.collide("lint", "-", "-f", "table", stdin=scene(*shapes)).stdout.splitlines() if line.endswith("]")]

    def test_lint(self):
        low, high = [0, 0, 0], [1, 1, 1]
        self.assertEqual(self.codes(voxel_mesh(STEP), sphere(1, 9, 0, 0)), [])
        self.assertEqual(self.codes(cube_mesh(low, high, CUBE_FACES[1:])), ["open-mesh"])
        self.assertEqual(self.codes(voxel_mesh({(0, 0, 0), (1, 1, 0)})), ["non-manifold"])
        self.assertEqual(self.codes(cube_mesh(low, high, [CUBE_FACES[0][::-1], *CUBE_FACES[1:]])), ["flipped-face"])
        self.assertEqual(self.codes(cube_mesh(low, high, [*CUBE_FACES, [0, 1, 1]])), ["degenerate-face"])
        self.assertEqual(self.codes(box(low, [1, 0, 1])), ["zero-volume"])
        self.assertEqual(self.codes(voxel_mesh(STEP), voxel_boxes(STEP)), ["duplicate"])
        self.assertEqual(self.codes(voxel_mesh(STEP), sphere(0.4, 1, 0.5, 0.5)), ["buried"])
        self.assertEqual(self.codes(voxel_mesh(STEP), segment([1.9, 0.6, 0.5], [0.1, 1.45, 0.5])), [])

    def diff(self, before, after, status):
        return self.collide("diff", self.write("a.json", scene({**before, "id": "s"})), self.write("b.json", scene({**after, "id": "s"})), status=status).stdout

    def test_diff_sees_the_solid_and_not_how_it_was_written(self):
        block = set(product(range(5), range(3), range(3)))
        self.diff(voxel_mesh(STEP), voxel_boxes(STEP), 0)
        self.diff(voxel_mesh(block), box([0, 0, 0], [5, 3, 3]), 0)
        self.assertIn("moved by (0, 0, 2)", self.diff(voxel_mesh(STEP), voxel_mesh(STEP, position=[0, 0, 2]), 1))
        for make in (voxel_mesh, voxel_boxes):
            self.assertIn("volume went from 45 to 44", self.diff(box([0, 0, 0], [5, 3, 3]), make(block - {(1, 1, 1)}), 1))

    def test_suite_rules_and_snapshots(self):
        def run(radius, *flags, status):
            self.write("s.json", scene(voxel_mesh(STEP, id="room"), sphere(radius, 0.5, 0.5, 0.5, id="ball")))
            return self.collide("test", *flags, status=status).stdout

        rules = [{"rule": "inside", "a": {"id": "ball"}, "b": {"id": "room"}}, {"rule": "max-pieces", "of": {"id": "ball"}, "limit": 1}]
        self.write("collide.json", {"format": "collide-suite/1", "tests": [{"name": "t", "files": ["s.json"], "snapshot": "snapshots/", "rules": rules}]})
        run(0.5, "--update", status=0)
        run(0.5, status=0)
        self.assertIn("shape-", run(0.4, status=1))
        self.assertRegex(run(0.75, status=1), r"0\.25.*room")
        self.assertIn("<svg", run(0.75, "-f", "html", status=1))


if __name__ == "__main__":
    unittest.main()
