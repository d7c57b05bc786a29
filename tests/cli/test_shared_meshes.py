"""A snapshot stores an instanced mesh once, and guards each instance as well as before."""

import json
import random
import unittest

from harness import CliTest
from solids import compound, scene, voxel_mesh
from suites import findings, suite

STAIRS = voxel_mesh({(x, y, z) for x in range(4) for y in range(x + 1) for z in range(2)})


def room(count, prop=STAIRS):
    chance = random.Random(18)
    shapes = [{"id": f"p{i}", "type": "instance", "of": "prop", "position": [20 * i, chance.random(), 0],
               "rotation": [chance.choice([0, 90, 33.3]) for _ in "xyz"], "scale": [chance.choice([1, -1, 1.7]), 1, 1]}
              for i in range(count)]
    return scene(*shapes, prototypes={"prop": prop})


class SharedMeshesTest(CliTest):
    def store(self, content):
        self.write("scene.json", content)
        self.write("collide.json", suite(snapshot="snaps"))
        self.collide("test", "--update")
        self.collide("diff", "snaps/scene.json.snap", "scene.json", "--tolerance", 0)
        return (self.dir / "snaps/scene.json.snap").read_text()

    def changes(self, content):
        self.write("scene.json", content)
        return [(change["shape"], change["code"]) for change in findings(self.json("test", "-f", "json", status=1))]

    def test_an_instance_costs_one_line(self):
        one, many = self.store(room(1)), self.store(room(30))
        self.assertNotIn('"meshes"', one)
        self.assertEqual(many.count('"faces"'), 1)
        self.assertLess(len(many), len(one) + 30 * 400)

    def test_parts_of_compounds_and_imports(self):
        self.write("stairs.json", scene({"id": "s", **STAIRS}))
        twins = compound(STAIRS, {**STAIRS, "position": [9, 0, 0]}, id="twins")
        imports = [{"id": f"i{z}", "type": "import", "file": "stairs.json", "position": [0, 0, z]} for z in (9, 19)]
        self.assertEqual(self.store(scene(twins, *imports)).count('"faces"'), 1)

    def test_changes_are_still_found(self):
        self.store(room(3))
        moved = room(3)
        moved["shapes"][1]["position"][2] += 0.5
        self.assertEqual(self.changes(moved), [("p1", "shape-moved")])
        taller = voxel_mesh({(x, y, z) for x in range(4) for y in range(x + 1) for z in range(3)})
        self.assertEqual(self.changes(room(3, taller)), [(f"p{i}", "shape-grew") for i in range(3)])

    def test_a_damaged_use(self):
        text = self.store(room(2))
        for key, value, words in (("mesh", "other", "the name of a mesh"), ("transform", [], "three axes"),
                                  ("transform", [[1e12, 0, 0]] * 4, "limit-exceeded")):
            stored = json.loads(text)
            stored["shapes"][0]["solids"][0][key] = value
            self.write("bad.snap", stored)
            self.assertIn(words, self.refused("diff", "bad.snap", "scene.json"))

    def test_too_many_uses_are_refused_before_they_are_laid_out(self):
        stored = json.loads(self.store(room(2)))
        [mesh] = stored["meshes"].values()
        mesh["faces"] *= 500
        stored["shapes"][0]["solids"] *= 2000
        self.write("big.snap", json.dumps(stored))
        self.assertIn("once laid out", self.refused("diff", "big.snap", "scene.json"))


if __name__ == "__main__":
    unittest.main()
