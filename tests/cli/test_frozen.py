"""Files stored with a release must open whole in every later one. Never edit those in frozen/."""

import shutil
import unittest
from pathlib import Path

from harness import CliTest

FIRST = Path(__file__).parent / "frozen" / "1"
PROJECT = FIRST.with_name("1-projects")
DEPTHS = {
    ("floor", "7"): 2,
    ("floor", "egg"): 1,
    ("floor", "pill"): 1,
    ("floor", "rope"): 1,
    ("frame", "ball"): 21,
    ("frame", "door"): 3,
    ("frame", "beam"): 2,
    ("key", "spot"): 0.25,
}


class FirstFormats(CliTest):
    def depths(self, name):
        return {(c["a"], c["b"]): c["depth"] for c in self.json("check", FIRST / name, "--strict")["contacts"]}

    def test_scenes_and_baked_data(self):
        self.assertEqual(self.depths("scene.json"), DEPTHS)
        self.assertEqual(self.depths("baked.json"), DEPTHS)
        self.assertEqual(
            self.depths("solids.json"), {("slab", "ball"): 0.5, ("slab", "spike"): 0.25, ("slab", "flag"): 0}
        )

    def test_settings_and_traits(self):
        for name in ("scene.json", "baked.json"):
            scene = self.json("convert", FIRST / name)
            self.assertEqual((scene["tolerance"], scene["y_axis"], scene["ignore"]), (1e-5, "up", [["wall", "wall"]]))
            crate, ball = scene["shapes"][2:4]
            self.assertEqual((crate["properties"], ball["motion"]), ({"friction": 0.5}, [5, 0]))

    def test_suite_and_snapshots(self):
        shutil.copytree(FIRST, self.dir, dirs_exist_ok=True)
        self.assertIn("4 checks passed", self.collide("test").stdout)
        self.write("scene.json", (FIRST / "scene.json").read_text().replace('"radius": 9', '"radius": 9.5'))
        self.assertIn('shape "pill"', self.collide("test", status=1).stdout)


class ProjectFields(CliTest):
    """What version 1 gained: roles, assets, shared meshes, labels and snapshots without contacts."""

    def roles(self, name):
        return {shape["id"]: shape.get("role") for shape in self.json("convert", PROJECT / name)["shapes"]}

    def failure_after(self, name, old, new):
        shutil.copytree(PROJECT, self.dir, dirs_exist_ok=True)
        self.assertIn("7 checks passed", self.collide("test").stdout)
        self.write(name, (PROJECT / name).read_text().replace(old, new))
        return self.collide("test", status=1).stdout

    def test_roles_in_a_project_baked_data_and_an_import(self):
        roles = {"Ground": None, "Ground/one_way": "one_way", "Things/1": "marker", "Things/2": "sensor"}
        self.assertEqual(self.roles("room.tmx"), roles)
        self.assertEqual(self.roles("baked.json"), roles)
        imported = {"room/Ground": None, "room/Ground/one_way": "one_way", "room/Things/2": "marker"}
        self.assertEqual(self.roles("import.json"), imported)

    def test_a_stored_label_names_a_vanished_shape(self):
        said = self.failure_after("room.tmx", '<object id="2" type="coin" x="44"', '<object id="4" type="coin" x="40"')
        self.assertRegex(said, r'"Things/2".*coin')

    def test_a_stored_role_is_guarded(self):
        said = self.failure_after("collide.json", '"sensor": ["class=coin"], "marker": [', '"marker": ["class=coin", ')
        self.assertIn("[role-changed]", said)

    def test_a_shared_mesh_is_guarded_in_each_place(self):
        said = self.failure_after("yard.json", "[0, 2, 0]", "[0, 3, 0]")
        self.assertRegex(said, r'"left".*\[shape-grew\]')
        self.assertRegex(said, r'"right".*\[shape-grew\]')


if __name__ == "__main__":
    unittest.main()
