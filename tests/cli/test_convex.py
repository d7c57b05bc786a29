"""bake --convex: hulls cover their shape, keep the bound that is reported, and are few."""

import json
import math
import random
from itertools import combinations, product

from harness import SANITIZED, SHARED, CliTest, needs_shared
from solids import CUBE_FACES, add, box, compound, cross, cube_mesh, dot, mesh, scene, sphere, voxel_mesh
from suites import suite

PROPS = SHARED / "corpus2/gltf/props"
ARCH = {(0, 0, 0), (0, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0), (2, 1, 0), (2, 0, 0)}


def planes_of(points):
    """The faces of their hull, by trying every three."""
    planes = []
    for a, b, c in combinations(points, 3):
        normal = cross(add(b, a, -1), add(c, a, -1))
        size = math.hypot(*normal)
        if size < 1e-12:
            continue
        heights = [dot(normal, add(p, a, -1)) / size for p in points]
        for sign, reach in ((1, max(heights)), (-1, -min(heights))):
            if reach < 1e-9:
                planes.append(([sign * v / size for v in normal], sign * dot(normal, a) / size))
    return planes


def coverage(hulls):
    """A test of whether some hull holds a point. Each must have volume."""
    all_planes = [planes_of(hull) for hull in hulls]
    return lambda p: any(planes and all(dot(n, p) <= d + 1e-8 for n, d in planes) for planes in all_planes)


def samples(hull, seeded, count=60):
    """Points on its edges and faces, and inside it."""
    for _ in range(count):
        corners = seeded.sample(hull, seeded.randint(1, min(4, len(hull))))
        weights = [seeded.random() for _ in corners]
        yield [sum(w * c[axis] for w, c in zip(weights, corners)) / sum(weights) for axis in range(3)]


def distance_to_cells(point, cells):
    return min(math.hypot(*(max(c - p, 0, p - c - 1) for p, c in zip(point, cell))) for cell in cells)


def torus(around, across):
    """Of radii 1 and 0.4."""
    vertices = []
    for u, v in product((math.tau * i / around for i in range(around)), [math.tau * k / across for k in range(across)]):
        out = 1 + 0.4 * math.cos(v)
        vertices.append([out * math.cos(u), out * math.sin(u), 0.4 * math.sin(v)])
    steps = ((0, 0), (1, 0), (1, 1), (0, 1))
    cells = product(range(around), range(across))
    return mesh(vertices, [[(i + a) % around * across + (k + b) % across for a, b in steps] for i, k in cells])


def prop(name, **more):
    return {"type": "mesh", "file": str(PROPS / f"{name}.obj"), **more}


class ConvexTest(CliTest):
    def bake(self, shape, distance, *flags):
        """The hulls of one shape, and its report."""
        done = self.collide("bake", "-", "--convex", distance, "--report", "r.json", *flags, stdin=scene(shape))
        self.notes = done.stderr
        parts = json.loads(done.stdout)["shapes"][0]["parts"]
        self.assertEqual({part["type"] for part in parts}, {"hull"})
        report = json.loads((self.dir / "r.json").read_text())["shapes"][0]
        self.assertEqual(report["pieces"], len(parts))
        self.assertEqual(report["most_vertices"], max(len(part["points"]) for part in parts))
        return [part["points"] for part in parts], report

    def check_cells(self, cells, hulls, report):
        seeded = random.Random(1)
        covers = coverage(hulls)
        for cell in cells:
            for offset in [*product((0, 1), repeat=3), *([seeded.random() for _ in range(3)] for _ in range(6))]:
                self.assertTrue(covers(add(cell, offset)), (cells, cell, offset))
        farthest = max(distance_to_cells(p, cells) for hull in hulls for p in samples(hull, seeded))
        self.assertLessEqual(farthest, report["deviation"] + 1e-8, cells)

    def test_caps_are_owned_up_to_and_can_be_refused(self):
        pipe = cube_mesh([0, 0, 0], [20, 2, 2], CUBE_FACES[2:])
        hulls, report = self.bake(pipe, 0.1)
        self.assertEqual((len(hulls), report["capped"]), (1, 1))
        self.assertIn("[capped-holes]", self.notes)
        hulls, report = self.bake(pipe, 0.1, "--keep-open")
        self.assertEqual((coverage(hulls)([10, 1, 1]), report["capped"]), (False, 0))

    def test_each_shell_is_judged_by_its_own_faces(self):
        def joined(*meshes):
            faces = [[8 * i + corner for corner in face] for i, one in enumerate(meshes) for face in one["faces"]]
            return mesh([vertex for one in meshes for vertex in one["vertices"]], faces)

        inward = [face[::-1] for face in CUBE_FACES]
        room, slab = cube_mesh([0, 0, 0], [4, 4, 4], inward[1:]), cube_mesh([-9, -5, -9], [9, -1, 9])
        covers = coverage(self.bake(joined(room, slab, cube_mesh([1, 1, 1], [2, 2, 2], CUBE_FACES[1:])), 0.05)[0])
        self.assertEqual([covers(point) for point in ([3, 3, 3], [1.5, 1.5, 1.5], [0, -3, 0])], [False, True, True])
        crossing = joined(cube_mesh([0, 0, 0], [4, 2, 3]), cube_mesh([2, 0.5, 0.5], [6, 1.5, 2], inward))
        self.assertTrue(coverage(self.bake(crossing, 0.05)[0])([3, 1, 1]))
        self.assertEqual(self.json("query", self.write("a.json", scene(crossing)), "--point", "3,1,1")["hits"], ["#0"])

    def test_a_mirrored_render_mesh_faces_outward(self):
        source = scene(voxel_mesh(ARCH, id="arch", scale=[-1, 1, 1]))
        self.collide("bake", "-", "--convex", 0.1, "--target", "glb", "--naming", "unreal", "-o", "a.glb", stdin=source)
        [shape] = self.json("bake", "a.glb", "--layer", "default")["shapes"]
        [part] = shape["parts"]
        corners = [[part["vertices"][i] for i in face] for face in part["faces"]]
        self.assertAlmostEqual(sum(dot(a, cross(b, c)) for a, b, c in corners) / 6, len(ARCH), places=4)

    def test_random_solids_are_covered_within_the_bound(self):
        for seed in range(12):
            seeded = random.Random(seed)
            cells = {cell for cell in product(range(3), repeat=3) if seeded.random() < 0.6}
            distance = (0.01, 0.4, 0.8)[seed % 3]
            hulls, report = self.bake(voxel_mesh(cells), distance)
            self.check_cells(cells, hulls, report)
            self.assertLessEqual(report["deviation"], distance)
            self.assertLess(len(hulls), 0.7 * len(cells))
            self.assertAlmostEqual(report["volume_before"], len(cells))

    def test_the_bound_is_near_the_true_distance(self):
        hulls, report = self.bake(voxel_mesh({(0, 0, 0), (1, 0, 0), (0, 1, 0)}), 0.6)
        self.assertEqual(len(hulls), 1)
        self.assertTrue(0.5 <= report["deviation"] <= 0.52, report)

    def test_a_sealed_cavity_stays_empty(self):
        cells = set(product(range(3), repeat=3)) - {(1, 1, 1)}
        hulls, report = self.bake(voxel_mesh(cells), 0.1)
        self.check_cells(cells, hulls, report)
        self.assertEqual((len(hulls), report["deviation"]), (6, 0))
        self.assertGreaterEqual(self.bake(voxel_mesh(cells), 0.1, "--max-pieces", 1)[1]["deviation"], 0.5)

    def test_winding_and_holes_do_not_matter(self):
        arch = voxel_mesh(ARCH)
        seeded = random.Random(1)
        for faces in (
            [face[::-1] for face in arch["faces"]],
            arch["faces"] + [[0, 1, 1]],
            [face[:: seeded.choice((1, -1))] for face in arch["faces"]],
            [face for face in arch["faces"] if any(arch["vertices"][i][1] for i in face)],
        ):
            hulls, report = self.bake({**arch, "faces": faces}, "2%")
            self.check_cells(ARCH, hulls, report)
            self.assertEqual((len(hulls), report["deviation"], report["sheets"]), (3, 0, 0))

    def test_placed_meshes(self):
        for scale in ([1, 1, 1], [-2, 2, 2], [1, 5, 0.2]):
            hulls, report = self.bake(voxel_mesh(ARCH, rotation=[20, 30, 40], position=[1e5, 0, 3], scale=scale), "1%")
            self.assertEqual((len(hulls), report["deviation"]), (3, 0))
            self.assertAlmostEqual(report["volume"], 7 * abs(math.prod(scale)))
        hulls, _ = self.bake(voxel_mesh(ARCH, rotation=[0, 0, 90], scale=[2, 3, 1]), "1%")
        self.assertEqual([round(min(p[0] for hull in hulls for p in hull), 9)], [-9])

    def test_a_round_mesh(self):
        shape = torus(24, 10)
        hulls, report = self.bake(shape, 0.1, "--max-vertices", 20)
        self.assertLessEqual(report["most_vertices"], 20)
        self.assertTrue(all(map(coverage(hulls), shape["vertices"])))
        points = [p for hull in hulls for p in samples(hull, random.Random(1))]
        outside = max(math.hypot(math.hypot(x, y) - 1, z) - 0.4 for x, y, z in points)
        self.assertTrue(0 < outside <= report["deviation"] + 0.01 <= 0.11, (outside, report))

    def test_any_thread_count_gives_the_same_bytes(self):
        shapes = scene(torus(16, 6), voxel_mesh(ARCH))
        self.assertEqual(*(self.collide("bake", "-", "--convex", "4%", "-j", n, stdin=shapes).stdout for n in (1, 4)))

    def test_vertex_limits(self):
        for most in (4, 5, 6, 8):
            hulls, report = self.bake(voxel_mesh(ARCH), 0.05, "--max-vertices", most)
            self.check_cells(ARCH, hulls, report)
            self.assertLessEqual(report["most_vertices"], most)
            self.assertLessEqual(report["deviation"], 0.05)

    def test_piece_limits(self):
        cubes = compound(*(box(cell, add(cell, [1, 1, 1])) for cell in sorted(ARCH)))
        for shape, (most, vertices) in product((voxel_mesh(ARCH), cubes), ((1, 32), (2, 32), (3, 32), (2, 4))):
            hulls, report = self.bake(shape, 0.05, "--max-pieces", most, "--max-vertices", vertices)
            self.check_cells(ARCH, hulls, report)
            self.assertLessEqual(len(hulls), most)
            self.assertLessEqual(report["most_vertices"], vertices)
            self.assertEqual(report["deviation"] > 0.05, most < 3)
            self.assertEqual("coarse-hulls" in self.notes, most < 3)

    def test_sheets_become_thin_hulls(self):
        flat = mesh([[0, 0, 0], [2, 0, 0], [2, 0, 1], [1, 0, 1], [1, 0, 2], [0, 0, 2]], [[0, 1, 2, 3, 4, 5]])
        for most in (4, 5, 32):
            hulls, report = self.bake(flat, 0.1, "--max-vertices", most)
            self.assertEqual(report["sheets"], 1)
            self.assertIn("thin-hulls", self.notes)
            self.assertLessEqual(report["most_vertices"], most)
            self.assertTrue(0 < report["volume"] < 0.031 and 0 < report["deviation"] <= 0.1, report)
            covers = coverage(hulls)
            self.assertTrue(all(map(covers, flat["vertices"] + [[0.5, 0, 0.4], [1.5, 0, 0.9]])))
            self.assertEqual(min(p[1] for hull in hulls for p in hull), 0)
            self.assertFalse(covers([1.3, 0, 1.3]))

    def test_a_room_is_not_filled(self):
        room = cube_mesh([0, 0, 0], [4, 4, 4], [face[::-1] for face in CUBE_FACES[1:]])
        hulls, report = self.bake(room, "1%")
        self.assertEqual((len(hulls), report["sheets"], coverage(hulls)([2, 2, 2])), (5, 1, False))
        self.assertEqual(self.bake(room, "1%", "--close")[0], hulls)

    def test_other_shapes_become_hulls(self):
        hulls, report = self.bake(box([0, 0, 0], [1, 2, 3]), "2%")
        self.assertEqual(hulls, [[list(p) for p in product((0, 1), (0, 2), (0, 3))]])
        hulls, report = self.bake(sphere(2, 0, 0, 0), "3%")
        self.assertEqual(len(hulls), 1)
        self.assertTrue(0 < max(math.hypot(*p) for p in hulls[0]) - 2 <= report["deviation"] <= 0.03 * 4 * 3**0.5)
        for shape in ({"type": "point"}, {"type": "segment", "a": [0, 0, 0], "b": [1, 2, 3]}):
            self.assertEqual(len(self.bake(shape, "2%")[0]), 1)

    def test_the_rule_counts_what_bake_counts(self):
        self.write("arch.json", scene(voxel_mesh(ARCH), cube_mesh([5, 5, 5], [6, 6, 6], CUBE_FACES)))
        for options, flags in (
            ({}, []),
            ({"convex": "2%"}, ["--convex", "2%"]),
            ({"convex": 0.05, "max_vertices": 6}, ["--convex", 0.05, "--max-vertices", 6]),
        ):
            pieces = self.json("bake", "arch.json", "-o", "out.json", "--report", "-", *flags)["total"]["pieces"]
            for limit, status in ((pieces, 0), (pieces - 1, 1)):
                rule = {"rule": "max-pieces", "limit": limit, "per": "file", **options}
                self.write("collide.json", suite(rule, files=["arch.json"]))
                self.collide("test", status=status)

    def test_bad_options(self):
        for flags, message in (
            (["--convex", "0"], "above 0"),
            (["--convex", "two%"], "above 0"),
            (["--convex", "nan"], "above 0"),
            (["--convex", "1e-9"], "millionth"),
            (["--convex", "1", "--fit", "hull"], "not both"),
            (["--convex", "1", "--max-vertices", "3"], "4 or more"),
            (["--convex", "1", "--max-pieces", "0"], "1 or more"),
            (["--max-pieces", "3"], "needs --convex"),
        ):
            self.assertIn(message, self.refused("bake", "-", *flags, stdin=scene(voxel_mesh(ARCH))))
        self.assertIn("is 3D", self.refused("bake", "-", "--convex", 1, stdin={"shapes": [{"type": "point"}]}))

    @needs_shared
    def test_stairs_and_ladder_fit_exactly(self):
        for (name, most), rotation in product((("stairs_k", 5), ("ladder", 6)), ([0, 0, 0], [17, 43, 71])):
            self.collide("bake", "-", "--target", "obj", "-o", "turned.obj", stdin=scene(prop(name, rotation=rotation)))
            hulls, report = self.bake({"type": "mesh", "file": "turned.obj"}, "2%")
            self.assertLessEqual(len(hulls), most)
            self.assertLess(report["deviation"], 1e-5)

    @needs_shared
    def test_props_take_few_hulls(self):
        names = ["doorway_r", "tree"] + ([] if SANITIZED else "stairs_k chair mug ladder doorway_d truck".split())
        reports = [self.bake(prop(name), "2%")[1] for name in names]
        self.assertLessEqual(sum(report["pieces"] for report in reports), 10 if SANITIZED else 100)
        self.assertTrue(all(report["volume"] > 0.95 * report["volume_before"] > 0 for report in reports))

    def test_a_sill_does_not_narrow_an_opening(self):
        """One hull over a post and its foot would be within the distance, but would lean into the gap."""
        posts = [cube_mesh([x, 0, 0], [x + 1, 6, 1]) for x in (-2, 1)]
        feet = [cube_mesh([x, 0, 0.1], [x + 0.3, 0.2, 0.9]) for x in (-1.1, 0.8)]
        parts = posts + feet
        faces = [[8 * n + i for i in face] for n in range(4) for face in CUBE_FACES]
        covers = coverage(self.bake(mesh([v for part in parts for v in part["vertices"]], faces), 0.3)[0])
        for x, y in product((-1, 1), (1, 3, 5)):
            self.assertEqual((covers([x, y, 0.5]), covers([0.999 * x, y, 0.5])), (True, False))

    @needs_shared
    def test_a_door_keeps_its_width(self):
        self.collide("bake", PROPS / "doorway_r.obj", "--convex", "2%", "-o", "door.json")
        for height, side in product((0.05, 1, 2, 2.4), (-1, 1)):
            ray = f"0,{height},0:{side * 2},{height},0"
            self.assertAlmostEqual(self.json("query", "door.json", "--ray", ray)["point"][0], side * 0.8, 5)
