"""--close: which open meshes become solid, and what is said of those that stay hollow."""

import json
import math
import random

import solids
from harness import CliTest
from solids import CUBE_FACES, cube_mesh, mesh, scene, sphere, voxel_mesh
from suites import findings, suite

CRATE = cube_mesh([0, 0, 0], [2, 2, 2], CUBE_FACES[1:], id="crate")
SPAWN = sphere(0.1, 1, 1, 1, id="spawn")


def without_faces(shape, unwanted):
    return {**shape, "faces": [f for f in shape["faces"] if not all(unwanted(shape["vertices"][i]) for i in f)]}


def terrain(height, size=12):
    vertices = [[x, height(x, z), z] for x in range(size + 1) for z in range(size + 1)]
    corners = [x * (size + 1) + z for x in range(size) for z in range(size)]
    return mesh(vertices, [[i, i + 1, i + size + 2, i + size + 1] for i in corners])


def obj_text(shape):
    lines = ["v {} {} {}".format(*v) for v in shape["vertices"]]
    return "\n".join(lines + ["f " + " ".join(str(i + 1) for i in face) for face in shape["faces"]]) + "\n"


class ClosingTest(CliTest):
    def kinds(self, *shapes, flags=()):
        return [contact["kind"] for contact in self.json("check", "-", *flags, stdin=scene(*shapes))["contacts"]]

    def volume(self, shape):
        self.collide("bake", "-", "--close", "--report", "report.json", stdin=scene(shape))
        return json.loads((self.dir / "report.json").read_text())["total"]["volume"]

    def test_every_way_to_ask(self):
        self.write("crate.obj", obj_text(CRATE))
        forms = [CRATE, {"type": "mesh", "file": "crate.obj"}, {"type": "import", "id": "i", "file": "crate.obj"}]
        for form in forms:
            self.assertEqual(self.kinds(form, SPAWN), [])
            self.assertEqual(self.kinds(form, SPAWN, flags=["--close"]), ["overlap"])
            self.assertEqual(self.kinds({**form, "close": True}, SPAWN), ["overlap"])
            self.assertEqual(self.kinds({**form, "close": False}, SPAWN, flags=["--close"]), [])
        self.assertIn("true or false", self.refused("check", "-", stdin=scene({**CRATE, "close": "maybe"})))
        self.write("scene.json", scene(forms[2], SPAWN))
        self.write("suite.json", suite({"rule": "no-overlap", "a": "*"}, close=True))
        self.collide("test", "suite.json", status=1)
        self.write("collide.json", {"format": "collide-suite/1", "assets": [{"files": ["*.obj"], "close": True}]})
        self.collide("check", "scene.json", "--fail-on", "overlap", status=1)

    def test_hollow_meshes_are_noted_once(self):
        for name in "ab":
            self.write(f"{name}.json", scene(CRATE, {**CRATE, "id": "other", "position": [9, 0, 0]}, SPAWN))
        done = self.collide("check", "a.json", "b.json", "--fail-on", "overlap")
        self.assertEqual(done.stderr.count("hollow, so"), 1)
        self.assertNotIn("hollow", self.collide("check", "a.json").stderr)
        self.assertNotIn("hollow", self.collide("check", "a.json", "--close", "--fail-on", "overlap", status=1).stderr)
        self.write("suite.json", suite({"rule": "no-overlap", "a": "*"}, files=["?.json"], strict=True))
        done = self.collide("test", "suite.json")
        self.assertEqual((done.stdout + done.stderr).count("hollow, so"), 1)

    def test_no_volume_says_why(self):
        flipped = cube_mesh([0, 0, 0], [1, 1, 1], [CUBE_FACES[0][::-1], *CUBE_FACES[1:]])
        for shape, why in ((CRATE, "--close"), (flipped, "disagree"), (terrain(lambda x, z: 0), "sheet")):
            self.assertIn(why, self.collide("bake", "-", stdin=scene(shape)).stderr)
            self.write("scene.json", scene(shape))
            self.write("suite.json", suite({"rule": "size", "min_area": 0.5}))
            self.assertIn(why, findings(self.json("test", "suite.json", "-f", "json", status=1))[0]["message"])

    def test_caps_give_back_the_volume(self):
        rng = random.Random(1)
        for _ in range(20):
            cells = {(x, y, z) for x in range(5) for z in range(2) for y in range(rng.randint(2, 4))}
            shape = without_faces(voxel_mesh(cells), lambda v: v[1] == 0)
            turn = [rng.uniform(0, 360) for _ in range(3)]
            shape["vertices"] = solids.core({"type": "hull", "points": shape["vertices"], "rotation": turn})
            self.assertAlmostEqual(self.volume(shape), len(cells), 6)
            self.assertNotIn("degenerate", self.collide("lint", "-", "--close", stdin=scene(shape)).stdout)

    def test_doorways_and_frames_stay_open(self):
        frame = {(x, y, 0) for x in range(3) for y in range(3)} - {(1, 1, 0)}
        through = solids.segment([1.5, 1.5, -1], [1.5, 1.5, 2])
        for cells in (frame, frame - {(1, 0, 0)}):
            shape = without_faces(voxel_mesh(cells), lambda v: v[2] == 0)
            self.assertAlmostEqual(self.volume(shape), len(cells))
            self.assertEqual(self.kinds(shape, through, flags=["--close"]), [])

    def test_awkward_solids(self):
        vertices, faces = CRATE["vertices"], CRATE["faces"]
        rng = random.Random(2)
        cracked = mesh([[v + rng.uniform(0, 1e-7) for v in vertices[i]] for face in faces for i in face],
                       [list(range(i, i + 4)) for i in range(0, 20, 4)])
        split = mesh([*vertices, [2, 1, 0], [2, 1, 2]], [[4, 8, 9, 5], [8, 6, 7, 9], *faces[1:]])
        ring = [(1 + math.cos(i * math.tau / 500), 1 + math.sin(i * math.tau / 500)) for i in range(500)]
        pipe = mesh([[x, y, z] for x, y in ring for z in (0, 2)],
                    [[i, (i + 2) % 1000, (i + 3) % 1000, i + 1] for i in range(0, 1000, 2)])
        reversed_faces = [face[::-1] for face in faces]
        windings = (reversed_faces + faces, faces + reversed_faces, reversed_faces[:1] + faces[1:])
        others = [mesh(vertices, winding) for winding in windings]
        for shape in (cracked, split, pipe, *others):
            self.assertEqual(self.kinds(shape, SPAWN), [])
            self.assertEqual(self.kinds(shape, SPAWN, flags=["--close"]), ["overlap"])
        self.assertEqual(self.kinds(mesh(vertices, reversed_faces), SPAWN, flags=["--close"]), [], "a room")
        tile = cube_mesh([0, 0, 0], [4, 0.1, 4], CUBE_FACES[:2] + CUBE_FACES[3:])
        self.assertAlmostEqual(self.volume(tile), 1.6)

    def test_sheets_stay_as_they_are(self):
        rng = random.Random(3)
        heights = [lambda x, z: 0, lambda x, z: rng.uniform(-1, 1), lambda x, z: math.sin(x / 2) * math.cos(z / 3),
                   lambda x, z: 3 * math.exp(-((x - 6) ** 2 + (z - 6) ** 2) / 6), lambda x, z: (x - 6) ** 2 / 6]
        for height in heights:
            sheet = scene(terrain(height))
            self.assertEqual(self.json("convert", "-", "--close", stdin=sheet), self.json("convert", "-", stdin=sheet))
            self.assertNotIn("hollow", self.collide("check", "-", "--fail-on", "overlap", stdin=sheet).stderr)
