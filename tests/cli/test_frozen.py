"""Files stored with a release must open whole in every later one. Never edit those in frozen/."""

import shutil
import unittest
from pathlib import Path

from harness import CliTest

FIRST = Path(__file__).parent / "frozen" / "1"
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


if __name__ == "__main__":
    unittest.main()
