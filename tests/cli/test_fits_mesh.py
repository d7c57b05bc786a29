"""The rule fits-mesh."""

import math
import random
from itertools import product

from gltf_files import Model
from harness import SAMPLES, SHARED, CliTest, needs_shared
from solids import CUBE_FACES, box, compound, cube_mesh, mesh, scene, segment, sphere, voxel_boxes, voxel_mesh
from suites import findings, suite

CUBE = cube_mesh([0, 0, 0], [4, 4, 4], id="crate")
ARCH = {(x, y, 0) for x in range(5) for y in range(4)} - {(x, y, 0) for x in (1, 2, 3) for y in range(3)}


def collider(shape, name="c"):
    return {**shape, "id": name, "layer": "collision"}


class MeshRuleTest(CliTest):
    def found(self, source, status, **keys):
        self.write("scene.json", source)
        self.write("collide.json", suite({"rule": "fits-mesh", **keys}))
        return findings(self.json("test", "-f", "json", status=status))

    def messages(self, source, **keys):
        return [finding["message"] for finding in self.found(source, 1, **keys)]


class Distances(MeshRuleTest):
    def test_it_holds_at_its_limit_both_ways(self):
        wide = scene(CUBE, collider(box([0, 0, 0], [4.5, 4, 3.75])))
        self.assertEqual(self.found(wide, 0, distance=0.5), [])
        self.assertEqual(self.found(wide, 0, distance=0.5, overhang=0.25), [])
        self.assertEqual(self.messages(wide, distance=0.49), ["sticks out of the mesh by 0.5; at most 0.49 is allowed"])
        (found,) = self.found(wide, 1, distance=0.5, overhang=0.2)
        self.assertEqual(found["message"], 'the mesh "crate" sticks out of it by 0.25; at most 0.2 is allowed')
        self.assertEqual((found["shape"], found["other"], found["position"][2]), ("c", "crate", 4))

    def test_a_share_is_of_the_meshes_diagonal(self):
        source = scene(cube_mesh([0, 0, 0], [2, 3, 6]), collider(box([0, 0, 0], [2.7, 3, 6])))
        self.found(source, 0, distance="10%")
        self.assertIn("at most 0.63 is", self.messages(source, distance="9%")[0])

    def test_an_exact_fit_in_other_pieces_needs_no_allowance(self):
        turn = {"rotation": [10, 20, 30], "position": [5, 6, 7]}
        self.found(scene(voxel_mesh(ARCH, **turn), collider(voxel_boxes(ARCH, **turn))), 0, distance=0)

    def test_a_walled_up_doorway_and_a_filled_cavity(self):
        (found,) = self.found(scene(voxel_mesh(ARCH), collider(box([0, 0, 0], [5, 4, 1]))), 1, distance=0.1)
        self.assertAlmostEqual(found["amount"], 1.5, delta=0.002)
        shell = set(product(range(3), repeat=3)) - {(1, 1, 1)}
        self.found(scene(voxel_mesh(shell), collider(box([0, 0, 0], [3, 3, 3]))), 1, distance=0.2)

    def test_an_open_mesh_stands_for_a_solid(self):
        self.found(scene({**CUBE, "faces": CUBE_FACES[1:]}, collider(box([0, 0, 0], [4, 4, 4]))), 0, distance=0)

    def test_a_room_needs_walls_and_not_a_block(self):
        room = {**CUBE, "faces": [face[::-1] for face in CUBE_FACES[1:]]}
        self.found(scene(room, collider(box([0, 0, 0], [4, 4, 4]))), 1, distance=0.5)
        [walls] = self.json("bake", "-", "--convex", 0.1, "--close", stdin=scene(room))["shapes"]
        self.found(scene(room, collider(walls)), 0, distance=0.1)

    def test_a_hole_in_a_collider_is_not_capped(self):
        lidless = {**CUBE, "faces": CUBE_FACES[1:]}
        (found,) = self.found(scene(CUBE, collider(lidless)), 1, distance=0.5)
        self.assertAlmostEqual(found["amount"], 2, delta=0.01)
        self.found(scene(lidless, collider(lidless)), 0, distance=0.001)

    def test_round_and_thin_shapes(self):
        (found,) = self.found(scene(CUBE, collider(sphere(2, 2, 2, 2))), 1, distance=1)
        self.assertAlmostEqual(found["amount"], math.sqrt(12) - 2)
        posts = compound(*(box([x, -1, -1], [x + 1, 1, 1]) for x in (0, 1.5, 3, 9)))
        (found,) = self.found(scene(segment([0, 0, 0], [10, 0, 0]), collider(posts)), 1, distance=2)
        self.assertAlmostEqual(found["amount"], 2.5, delta=0.003)

    def test_the_farthest_point_of_a_face_is_found_wherever_it_is(self):
        rng = random.Random(3)
        floor = mesh([(0, 0, 0), (9, 0, 0), (9, 0, 9), (0, 0, 9)], [[0, 1, 2, 3]])
        for _ in range(6):
            spots = [(rng.uniform(0, 9), rng.uniform(0, 9)) for _ in range(12)] + list(product((0, 9), repeat=2))
            balls = compound(*(sphere(0.25, x, 0, z) for x, z in spots))
            grid = [i / 10 for i in range(91)]
            sampled = max(min(math.dist(at, spot) for spot in spots) for at in product(grid, grid)) - 0.25
            (found,) = self.found(scene(floor, collider(balls)), 1, distance=0.5)
            self.assertTrue(sampled / 1.001 <= found["amount"] <= sampled + 0.071, (sampled, found))


class Choosing(MeshRuleTest):
    def test_selectors_spaces_and_roles(self):
        zone = box([9, 9, 9], [20, 20, 20], role="sensor")
        source = scene(CUBE, collider(CUBE), zone, collider(zone, "trigger"))
        self.found(source, 0, distance=0)
        self.found(source, 1, distance=0, of={"id": "trigger"}, mesh={"id": "crate"})
        source["shapes"].append(collider({**CUBE, "space": "far"}, "alone"))
        self.assertEqual(
            self.messages(source, distance=0), ['there is no mesh in space "far" but the colliders themselves']
        )

    def test_nothing_to_compare_is_no_pass(self):
        for source, keys in [
            (scene(CUBE), {}),
            (scene(collider(CUBE)), {}),
            (scene(CUBE, collider(CUBE)), {"mesh": "collision"}),
            (scene(CUBE, collider(CUBE)), {"mesh": "typo"}),
            (scene(CUBE), {"model": "scene.json"}),
        ]:
            self.assertEqual([found["code"] for found in self.found(source, 1, distance=1, **keys)], ["nothing-tested"])

    def test_a_model_that_is_redrawn_past_its_stored_collider(self):
        def draw(height):
            model = Model()
            model.node("crate", mesh=model.cube(high=(1, height, 1)))
            model.node("old-colonly", mesh=model.cube(high=(9, 9, 9)))
            self.write("models/crate.glb", model.glb())

        draw(1)
        self.collide("bake", "models/crate.glb", "--layer", "default", "--target", "glb", "-o", "baked/")
        rule = {"rule": "fits-mesh", "model": "models/{name}.glb", "distance": 0.1}
        self.write(
            "collide.json", {"format": "collide-suite/1", "tests": [{"name": "t", "files": "baked/*", "rules": [rule]}]}
        )
        self.collide("test")
        draw(1.25)
        self.assertIn('"crate" of models/crate.glb sticks out of it by 0.25', self.collide("test", status=1).stdout)
        (self.dir / "models/crate.glb").unlink()
        self.assertIn("missing-file", self.collide("test", "-f", "json", status=2).stdout)

    def test_a_model_with_its_own_colliders(self):
        table = (SAMPLES / "table.gltf").read_text()
        (found,) = self.found(table, 1, distance=0.1)
        self.assertEqual(found["shape"], "table/table-convcolonly")
        self.assertAlmostEqual(found["amount"], 0.6875, delta=0.001)
        model = Model()
        model.node("floor-col", mesh=model.cube((5, 0, 0), (9, 1, 9)))
        model.node("crate", mesh=model.cube())
        model.node("crate-convcolonly", mesh=1)
        self.found(model.glb(), 0, distance=0)

    def test_mistakes(self):
        for source, keys, words in [
            (scene(CUBE), {}, "distance"),
            (scene(CUBE), {"distance": -1}, "distance"),
            (scene(CUBE), {"distance": "x%"}, "distance"),
            ([{"type": "circle", "radius": 1, "layer": "collision"}], {"distance": 1}, "3D scene"),
        ]:
            self.write("scene.json", source)
            self.write("collide.json", suite({"rule": "fits-mesh", **keys}))
            done = self.collide("test", status=2)
            self.assertIn(words, done.stdout + done.stderr)

    @needs_shared
    def test_one_hull_covers_a_real_doorway_but_fills_it(self):
        model = SHARED / "corpus2/gltf/kaykit-restaurant/wall_doorway.gltf"
        hull = self.json("bake", model, "--fit", "hull")
        (found,) = self.found(hull, 1, model=str(model), distance="2%", overhang=1e-6)
        self.assertAlmostEqual(found["amount"], 0.8, delta=0.04)

    @needs_shared
    def test_baked_hulls_fit_at_the_distance_that_they_were_baked_for(self):
        for name in "kaykit-furniture/chair_A.gltf", "kenney-arena/stairs.glb":
            model = SHARED / "corpus2/gltf" / name
            hulls = self.json("bake", model, "--convex", "2%")
            self.found(hulls, 0, model=str(model), distance="2%", overhang=1e-5)
