"""3D contacts, against brute force and worked examples."""

import math
import random
import unittest
from itertools import product

from harness import SHARED, CliTest, needs_shared
from solids import (CUBE_FACES, add, box, compound, core, cube_mesh, mesh, scene, segment, separation, signed_gap,
                    sphere, voxel_boxes, voxel_depth, voxel_mesh)

STEP = {(0, 0, 0), (1, 0, 0), (0, 1, 0)}
RING = {(x, y, 0) for x in range(3) for y in range(3)} - {(1, 1, 0)}
SHEET = mesh([(x, 0, z) for x in (-2, 0, 2) for z in (-2, 0, 2)], [[0, 1, 4, 3], [1, 2, 5, 4], [3, 4, 7, 6], [4, 5, 8, 7]])


def random_convex(rng, on_grid):
    def number(size):
        return rng.randint(-2, 2) * size / 2 if on_grid else rng.uniform(-size, size)

    def point(size=1):
        return [number(size) for _ in range(3)]

    kind = rng.choice(["box", "box", "hull", "hull", "flat", "sphere", "capsule", "segment", "point"])
    shape = {"type": kind, "position": point(), "scale": [rng.choice([1, -1]) for _ in range(3)],
             "rotation": [rng.choice([0, 0, 45, 90]) if on_grid else rng.uniform(0, 360) for _ in range(3)]}
    if kind == "box":
        shape["size"] = [1 + abs(v) for v in point(2)]
    if kind in ("hull", "flat"):
        points = [point(2) for _ in range(rng.randint(4, 7))]
        shape.update(type="hull", points=[[x, y, z * (kind == "hull")] for x, y, z in points + points[:1]])
    if kind in ("capsule", "segment"):
        shape.update(a=point(), b=point())
    if kind in ("sphere", "capsule"):
        shape["radius"] = 0.5 + abs(number(1))
    return shape


def random_cells(rng, count):
    cells = {(0, 0, 0)}
    while len(cells) < count:
        cell = list(rng.choice(sorted(cells)))
        cell[rng.randrange(3)] += rng.choice([-1, 1])
        cells.add(tuple(cell))
    return cells


def shifted(shape, by):
    return {**shape, "position": add(shape.get("position", [0, 0, 0]), by)}


class SolidContacts(CliTest):
    def contacts(self, pairs, *flags):
        """The contact of each pair of shapes, or None."""
        shapes = [{**shape, "id": f"{i}{side}", "space": str(i)} for i, pair in enumerate(pairs) for side, shape in zip("ab", pair)]
        found = {int(c["a"][:-1]): c for c in self.json("check", "-", *flags, stdin=scene(*shapes))["contacts"]}
        return [found.get(i) for i in range(len(pairs))]

    def expect(self, a, b, kind, depth=None, normal=None):
        contact, reverse = self.contacts([(a, b), (b, a)])
        self.assertEqual([c and c["kind"] for c in (contact, reverse)], [kind, kind])
        for found in (contact, reverse) if depth is not None else ():
            self.assertAlmostEqual(found["depth"], depth, delta=1e-8)
        if normal:
            self.assertLess(math.dist(contact["normal"], normal), 1e-8, contact)
        return contact

    def require_parted(self, pairs, contacts):
        moved = [(a, shifted(b, add([0, 0, 0], c["normal"], c["depth"]))) for (a, b), c in zip(pairs, contacts) if c and c["kind"] == "overlap"]
        self.assertGreater(len(moved), len(pairs) / 4)
        for pair, after in zip(moved, self.contacts(moved)):
            self.assertEqual(after and after["kind"], "touch", pair)

    def test_convex_pairs_match_the_minkowski_difference(self):
        rng = random.Random(7)
        pairs = [(random_convex(rng, i % 2), random_convex(rng, i % 2)) for i in range(400)]
        for pair, contact in zip(pairs, self.contacts(pairs, "--margin", 100)):
            with self.subTest(pair=pair, contact=contact):
                (a, b), radii = map(core, pair), [shape.get("radius", 0) for shape in pair]
                gap = signed_gap(a, b) - sum(radii)
                self.assertEqual(contact["kind"], "overlap" if gap < -1e-6 else "near" if gap > 1e-6 else "touch")
                self.assertAlmostEqual(contact.get("distance", 0) - contact.get("depth", 0), gap, delta=1e-8)
                self.assertAlmostEqual(separation(a, b, contact["normal"]) - sum(radii), gap, delta=1e-7)
                for points, radius, point in zip((a, b), radii, (contact["points"][0], contact["points"][-1])):
                    self.assertLess(signed_gap(points, [point]), radius + 1e-6)

    def test_face_edge_and_contained(self):
        cube = box([-1, -1, -1], [1, 1, 1])
        self.expect(cube, box([0.75, -1, -1], [2.75, 1, 1]), "overlap", 0.25, [1, 0, 0])
        self.expect(cube, box([-1, 1, -1], [1, 3, 1]), "touch", 0, [0, 1, 0])
        self.expect(cube, cube, "overlap", 2, [1, 0, 0])
        self.expect(cube, box([-0.1, -0.1, -0.6], [0.1, 0.1, -0.4]), "overlap", 0.6, [0, 0, -1])
        ridge, across = {**cube, "rotation": [45, 0, 0]}, {**cube, "rotation": [0, 0, 45], "position": [0, 2.5, 0]}
        self.expect(ridge, across, "overlap", 2 * math.sqrt(2) - 2.5, [0, 1, 0])

    def test_nearly_parallel_edges_give_no_false_gap(self):
        rod = {"type": "box", "size": [100, 1, 1], "rotation": [20, 30, 40]}
        as_hull = {"type": "hull", "points": core({**rod, "rotation": []}), "rotation": rod["rotation"]}
        pairs = [(shape, {**shape, "rotation": [20, 30 + 10.0**-power, 40], "position": [0.1, 0.2, 0.3]})
                 for shape in (rod, as_hull) for power in range(2, 16)]
        for (a, b), contact in zip(pairs, self.contacts(pairs)):
            self.assertAlmostEqual(contact["depth"], -signed_gap(core(a), core(b)), delta=1e-6)

    def test_concave_solids_match_brute_force(self):
        rng = random.Random(11)
        pairs, depths = [], []
        for i in range(240):
            cells, other = random_cells(rng, rng.randint(3, 9)), random_cells(rng, rng.randint(1, 3))
            offset = [rng.randint(-2, 2) / 2 if i % 2 else rng.uniform(-1, 1) for _ in range(3)]
            turn = {"rotation": [rng.uniform(0, 360) for _ in range(3)]} if i % 3 == 0 else {}
            make_a, make_b = (rng.choice([voxel_mesh, voxel_boxes]) for _ in "ab")
            pairs.append((compound(make_a(cells), **turn), compound(make_b(other, position=offset), **turn)))
            depths.append(voxel_depth(cells, other, offset))
        contacts = self.contacts(pairs)
        for i, (contact, depth) in enumerate(zip(contacts, depths)):
            with self.subTest(i=i, contact=contact):
                self.assertEqual(bool(contact) and contact["kind"] == "overlap", depth > 0)
                if depth > 0 and contact.get("exact", True):
                    self.assertAlmostEqual(contact["depth"], depth, delta=1e-6)
                elif depth > 0:
                    self.assertGreater(contact["depth"], depth - 1e-6)
        self.assertLess(sum(not c.get("exact", True) for c in contacts if c), len(pairs) / 20)
        self.require_parted(pairs, contacts)

    def test_interlocked_voxel_meshes_agree_with_the_same_cubes_as_boxes(self):
        rng = random.Random(23)
        cases = [({(0, 0, 0), (0, 1, 1)}, {(0, 0, 1), (0, 1, 0)}, {})]
        for i in range(240):
            cells = rng.sample(list(product(range(2), range(2), range(3))), 9)
            split = rng.randint(2, 5)
            turn = {"rotation": [rng.uniform(0, 360) for _ in range(3)]} if i % 3 == 0 else {}
            cases.append((set(cells[:split]), set(cells[split - i % 2:split + rng.randint(1, 4)]), turn))
        meshes, boxes = (self.contacts([(make(a, **turn), make(b, **turn)) for a, b, turn in cases], "--margin", 9)
                         for make in (voxel_mesh, voxel_boxes))
        for (a, b, turn), found, expected in zip(cases, meshes, boxes):
            with self.subTest(a=a, b=b, turn=turn, found=found):
                self.assertEqual(found["kind"] == "overlap", bool(a & b))
                self.assertEqual(found["kind"], expected["kind"])
                if found.get("exact", True):
                    self.assertAlmostEqual(found.get("depth", 0), expected.get("depth", 0), delta=1e-6)
                else:
                    self.assertGreater(found["depth"], expected["depth"] - 1e-6)
        self.assertLess(sum(not c.get("exact", True) for c in meshes), len(cases) / 20)

    def test_coinciding_centres_and_the_notch_between_spheres(self):
        nested = compound(sphere(1, 0, 0, 0), sphere(2, 0, 0, 0))
        self.expect(nested, sphere(1, 0, 0, 0), "overlap", 3)
        self.expect(nested, nested, "overlap", 4)
        self.expect(nested, box([0, 0, 0], [2, 2, 2]), "overlap", 2)
        twins = compound(sphere(5, -3, 0, 0), sphere(5, 3, 0, 0))
        self.expect(twins, {"type": "point", "position": [0, 4, 0]}, "touch", 0)
        self.expect(twins, {"type": "point", "position": [0, 3, 0]}, "overlap", 1, [0, 1, 0])

    def test_the_tolerance_does_not_leak_into_the_depth_at_a_seam(self):
        slab = compound(box([0, 0, 0], [2, 2, 2]), box([2, 0, 0], [4, 2, 2]))
        for tolerance in (0, 0.01, 0.4, 0.5):
            self.write("s.json", {"dimensions": 3, "tolerance": tolerance, "shapes": [slab, sphere(1, 2, 0, 0)]})
            self.assertAlmostEqual(self.json("check", "s.json")["contacts"][0]["depth"], 1, delta=1e-8)

    def test_any_translation_really_parts_the_shapes(self):
        rng = random.Random(13)
        pairs = [(rng.choice([voxel_mesh(random_cells(rng, 9)), voxel_boxes(random_cells(rng, 5)), SHEET]), random_convex(rng, i % 2)) for i in range(240)]
        self.require_parted(pairs, self.contacts(pairs))

    def test_a_closed_mesh_is_solid_and_an_open_one_hollow(self):
        inside = sphere(0.125, 0.5, 0.25, 0.5)
        self.expect(voxel_mesh(STEP), inside, "overlap", 0.375, [0, -1, 0])
        self.expect(cube_mesh([0, 0, 0], [1, 1, 1], CUBE_FACES[1:]), inside, None)
        flipped = [face[::-1] for face in CUBE_FACES]
        for faces in (flipped, CUBE_FACES[:3] + flipped[3:], CUBE_FACES + flipped):
            self.expect(cube_mesh([0, 0, 0], [1, 1, 1], faces), inside, "overlap", 0.375)
        self.expect(cube_mesh([0, 0, 0], [1, 1, 1], CUBE_FACES[1:] + flipped[1:]), inside, None)

    def test_a_cavity_is_empty(self):
        hollow = voxel_mesh(set(product(range(3), repeat=3)) - {(1, 1, 1)})
        self.expect(hollow, sphere(0.4, 1.5, 1.5, 1.5), None)
        self.expect(hollow, sphere(0.4, 1.2, 1.5, 1.5), "overlap", 0.2, [1, 0, 0])

    def test_exact_and_slightly_tight_fits_count_as_parted(self):
        for make in (voxel_mesh, voxel_boxes):
            self.expect(make(RING), box([1, 1, -3], [2, 2, 3]), "touch")
            self.expect(make(RING), box([1.25, 1, -3], [2.25, 2, 3]), "overlap", 0.25, [-1, 0, 0])
            contact = self.expect(make(RING), box([1.25, 1.1, -3], [2.25 + 5e-7, 1.9, 3]), "overlap")
            self.assertAlmostEqual(contact["depth"], 0.25, delta=1e-6)

    def test_a_sphere_leaves_a_corner_diagonally(self):
        for make in (voxel_mesh, voxel_boxes):
            self.expect(make(STEP), sphere(0.25, 1.15, 1.15, 0.5), "overlap", math.hypot(0.1, 0.1), [0.5**0.5, 0.5**0.5, 0])

    def test_seams_never_show(self):
        pair = voxel_boxes({(0, 0, 0), (1, 0, 0)})
        self.expect(pair, {"type": "point", "position": [1, 0.75, 0.5]}, "overlap", 0.25, [0, 1, 0])
        self.expect(pair, {"type": "point", "position": [1, 1, 0.5]}, "touch", 0, [0, 1, 0])
        self.expect(pair, segment([1, -3, 0.75], [1, 3, 0.75]), "overlap", 0.25, [0, 0, 1])
        self.expect(SHEET, segment([0, -0.5, 0], [0, 3, 0]), "overlap", 0.5, [0, 1, 0])
        self.expect(SHEET, segment([0, 0, 0], [0, 3, 0]), "touch", 0, [0, 1, 0])
        self.expect(SHEET, {**SHEET, "rotation": [90, 0, 0]}, "overlap", 2)
        self.expect(SHEET, SHEET, "touch")
        self.expect(SHEET, box([-1, -1, -1], [0, 0, 0]), "touch", 0, [0, -1, 0])
        self.expect(voxel_mesh(STEP), {"type": "point", "position": [0.5, 0, 0.5]}, "touch", 0, [0, -1, 0])

    def test_a_stretched_sphere_is_within_its_documented_error(self):
        rng = random.Random(17)
        ways = [[v / math.hypot(*way) for v in way] for way in ([rng.gauss(0, 1) for _ in range(3)] for _ in range(300))]
        egg = sphere(1, 0, 0, 0, id="egg", scale=[1, 2, 1])
        for share, count in ((0.994, len(ways)), (1.00001, 0)):
            points = [{"type": "point", "position": [x * share, 2 * y * share, z * share]} for x, y, z in ways]
            self.assertEqual(self.json("check", "-", stdin=scene(egg, *points))["summary"]["overlap"], count)

    def test_every_index_and_thread_count_gives_the_same_bytes(self):
        rng = random.Random(19)
        shapes = [shifted(random_convex(rng, False), [rng.uniform(0, 20) for _ in range(3)]) for _ in range(600)]
        self.write("s.json", scene(*shapes, voxel_mesh(random_cells(rng, 40), position=[9, 9, 9])))
        runs = [["--broadphase", index] for index in ("pairwise", "grid", "quadtree", "bsp")] + [["--threads", 1]]
        self.assertEqual(len({self.collide("check", "s.json", *flags).stdout for flags in runs}), 1)

    @needs_shared
    def test_public_models(self):
        for path in sorted((SHARED / "corpus/obj").glob("*/*.obj")):
            self.assertGreater(self.json("check", path)["summary"]["shapes"], 0)
        window = {"type": "mesh", "file": str(SHARED / "corpus/obj/kaykit/Primitive_Window.obj")}
        self.expect(window, sphere(0.9, 0, 2, 0), None)
        self.expect(window, sphere(1.1, 0, 2, 0), "overlap", 0.5 + math.sqrt(0.21), [0, 0, 1])
        self.expect(window, sphere(0.1, 1.5, 2, 0), "overlap", 0.6, [1, 0, 0])


if __name__ == "__main__":
    unittest.main()
