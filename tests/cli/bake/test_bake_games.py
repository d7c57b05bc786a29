"""Two real games bake from a short project file, with no other flag about what their shapes are."""

import json
import shutil
import unittest
from collections import Counter

from harness import SHARED, CliTest, needs_shared

BLAZE_ROLES = {
    "marker": ["*"],
    "solid": ["walls", "thin", "Door"],
    "one_way": ["oneWay"],
    "sensor": ["ladder", "oil", "Exit", "Item", "Say", "Tutorial"],
    "decor": ["stopFire"],
}
TANK_ROLES = {"solid": ["class=barrel*", "class=tree*"], "marker": ["class=player", "class=enemy"]}


@needs_shared
class Games(CliTest):
    def copy(self, folder, entry):
        shutil.copytree(SHARED / "corpus2" / folder, self.dir, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.dir.chmod(0o755)
        self.write("collide.json", {"assets": [entry]})

    def test_nuclear_blaze(self):
        self.copy("ldtk/nuclear-blaze", {"files": "world.ldtk", "roles": BLAZE_ROLES})
        flags = ("--split", "level", "--origin", "level", "--target", "rects", "-o", "baked", "-q")
        self.assertEqual(self.collide("bake", "world.ldtk", *flags, "--strict").stderr, "")
        sources = [json.loads(path.read_text(encoding="utf-8")) for path in self.dir.glob("world/*.ldtkl")]
        self.assertEqual((len(sources), len(list(self.dir.glob("baked/*")))), (10, 10))
        for source in sources:
            level = json.loads((self.dir / "baked" / f"{source['identifier']}.json").read_text())
            layers = source["layerInstances"]
            (hero,) = (e for layer in layers for e in layer["entityInstances"] if e["__identifier"] == "Hero")
            (marker,) = (item for item in level["marker"] if item["layer"] == "Hero")
            corner = [hero["px"][0] - hero["__pivot"][0] * hero["width"]]
            corner.append(hero["px"][1] - hero["__pivot"][1] * hero["height"])
            self.assertEqual([marker["x"], marker["y"]], corner)
            walls = [item for item in level["solid"] if item["layer"] == "walls"]
            self.assertTrue(walls)
            for wall in walls:
                self.assertTrue(0 <= wall["x"] < source["pxWid"] and 0 <= wall["y"] < source["pxHei"])
        kinds = Counter(
            (role, layer)
            for path in self.dir.glob("baked/*")
            for role in ("solid", "one_way", "sensor")
            for layer in {item["layer"] for item in json.loads(path.read_text())[role]}
        )
        self.assertEqual([kinds["one_way", "oneWay"], kinds["sensor", "ladder"], kinds["solid", "ladder"]], [9, 8, 0])

    def test_phaser_tank(self):
        self.copy("tiled/phaser-tank", {"files": "*.json", "solid": "property=collide", "roles": TANK_ROLES})
        done = self.collide("bake", "levelMap.json", "--target", "rects", "-q", "--strict")
        level = json.loads(done.stdout)
        self.assertEqual(Counter(item["properties"]["class"] for item in level["marker"]), {"enemy": 7, "player": 1})
        self.assertEqual(sum(item["layer"] == "objects" for item in level["solid"]), 13)
        self.assertTrue(any(item["layer"] == "tileLayer" for item in level["solid"]))


if __name__ == "__main__":
    unittest.main()
