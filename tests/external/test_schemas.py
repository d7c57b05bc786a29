"""The JSON Schemas against the samples, real output and real mistakes."""

import copy
import json
import os
import re
import shutil
import sys
import unittest

from harness import SAMPLES, SHARED, CliTest, needs_shared

SYSTEM_PYTHON = "/usr/bin/python3"

try:
    from jsonschema import Draft7Validator
except ImportError:
    # Debian's package is only for the system's Python, which need not be the first on PATH.
    if sys.executable == SYSTEM_PYTHON or not shutil.which(SYSTEM_PYTHON):
        raise unittest.SkipTest("jsonschema is not installed")
    os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, "-B", *sys.argv])

TRIANGLE = [[0, 0], [4, 0], [0, 4]]

# The least that each type needs.
FLAT_SHAPES = [
    {"type": "point"},
    {"type": "circle", "radius": 1},
    {"type": "ellipse", "radii": [2, 1]},
    {"type": "rect", "size": 2},
    {"type": "box", "size": {"x": 1, "y": 2}},
    {"type": "segment", "a": [0, 0], "b": [1, 1]},
    {"type": "capsule", "a": [0, 0], "b": [1, 1], "radius": 1},
    {"type": "polyline", "points": TRIANGLE},
    {"type": "polygon", "points": TRIANGLE},
    {"type": "compound", "parts": [{"type": "point"}]},
    {"type": "tilemap", "tile_size": 8, "rows": ["#.", [0, 2]]},
    {"type": "sprite", "image": str(SAMPLES / "hero.png")},
    {"type": "instance", "of": "thing"},
    {"type": "import", "file": str(SAMPLES / "level.json")},
]


def scene_of(*shapes, **settings):
    return {"$schema": "scene.schema.json", "prototypes": {"thing": {"type": "point"}}, "shapes": list(shapes), **settings}


def closed(schema):
    """The schema, refusing any key that it does not describe."""
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **inner} if schema.get("type") == "object" and "properties" in schema else inner


class SchemaTest(CliTest):
    def validator(self, name):
        schema = self.json("schema", name)
        Draft7Validator.check_schema(schema)
        return Draft7Validator(closed(schema))

    def assert_both_say(self, valid, validator, scene):
        """The schema and the reader agree on it."""
        self.assertEqual(validator.is_valid(scene), valid, scene)
        self.collide("convert", "-", "--strict", stdin=scene, status=0 if valid else 2)

    def test_sample_scenes_and_what_is_made_from_them(self):
        scenes = self.validator("scene")
        documents = [json.loads(path.read_text()) for path in SAMPLES.rglob("*.json")]
        written = [document for document in documents if "shapes" in document and "snapshot" not in document.get("format", "")]
        self.assertGreater(len(written), 1)
        for document in written:
            scenes.validate(document)
        for name in ["level.json", "duel.json", "fighter.json", "cave.tmx", "hero.png"]:
            for command in [["convert"], ["bake"], ["bake", "--merge", "--chains"], ["bake", "--fit", "circle"]]:
                scenes.validate(self.json(*command, SAMPLES / name))

    def test_3d_scenes_and_reports(self):
        scenes = self.validator("scene")
        for command in ["convert", "bake"]:
            scenes.validate(self.json(command, SAMPLES / "yard.json"))
        scenes.validate(self.json("convert", SAMPLES / "gate.obj"))
        self.validator("report").validate(self.json("check", SAMPLES / "yard.json", "--margin", 1))

    @needs_shared
    def test_scenes_made_from_real_files(self):
        scenes = self.validator("scene")
        for name in ["tiled/sticker-knight/map/sandbox.tmx", "physicseditor/pinball/physics.json",
                     "tiled/bevy-ecs-tiled/demo_platformer/demo.tmx", "ldtk/ldtk-samples/Typical_TopDown_example.ldtk"]:
            scenes.validate(self.json("convert", SHARED / "corpus" / name))

    def test_each_type_needs_its_own_keys_and_takes_no_others(self):
        scenes = self.validator("scene")
        all_keys = {key: value for shape in FLAT_SHAPES for key, value in shape.items()}
        for shape in FLAT_SHAPES:
            self.assert_both_say(True, scenes, scene_of(shape))
            for key in shape:
                self.assert_both_say(False, scenes, scene_of({k: v for k, v in shape.items() if k != key}))
            for key in all_keys.keys() - shape.keys():
                self.assert_both_say(False, scenes, scene_of({**shape, key: all_keys[key]}))

    def test_mistakes_in_scenes(self):
        scenes = self.validator("scene")
        ball = {"type": "circle", "radius": 1}
        self.assert_both_say(True, scenes, [{**ball, "id": 7, "scale": [-1, 2], "properties": [1], "_note": "x"}])
        for slip in [{"radius": -1}, {"position": [1]}, {"postion": [1, 2]}, {"scale": 0}, {"id": ""}, {"type": "circel"}]:
            self.assert_both_say(False, scenes, [{**ball, **slip}])
        for slip in [{"y_axis": "left"}, {"ignore": [["a"]]}, {"format": "collide-scene/2"}, {"dimensions": 4}, {"shape": []}]:
            self.assert_both_say(False, scenes, scene_of(ball, **slip))

    def test_reports(self):
        reports = self.validator("report")
        bow_tie = self.write("bow.json", [{"id": "bow", "type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}])
        reports.validate(self.json("check", bow_tie))
        reports.validate(self.json("check", SAMPLES / "game/scenes/archery.json", "--swept"))
        for flags in [[], ["--margin", 10], ["--detail", "pairs"], ["--fit", "aabb"]]:
            report = self.json("check", SAMPLES / "level.json", *flags)
            lines = self.collide("check", SAMPLES / "level.json", "-f", "ndjson", *flags).stdout.splitlines()
            reports.validate(report)
            reports.validate({**report, "contacts": list(map(json.loads, lines))})
        for key in ["a", "kind", "depth", "points"]:
            broken = copy.deepcopy(report)
            del broken["contacts"][0][key]
            self.assertFalse(reports.is_valid(broken), key)

    def test_the_sample_suite_and_a_starter(self):
        suites = self.validator("suite")
        suites.validate(json.loads((SAMPLES / "game/collide.json").read_text()))
        shutil.copytree(SAMPLES / "game", self.dir / "game", ignore=shutil.ignore_patterns("collide.json", "snapshots"))
        self.collide("test", "--init", "game")
        suites.validate(json.loads((self.dir / "game/collide.json").read_text()))
        for broken in [{}, {"tests": []}, {"tests": [{"files": "*"}]}, {"tests": [{"files": "*", "rules": [{"rule": "clearance"}]}]}]:
            self.assertFalse(suites.is_valid(broken), broken)
            self.refused("test", self.write("broken.json", broken))

    def test_the_suite_schema_has_the_rules_and_keys_that_the_reader_lists(self):
        def listed(test):
            message = self.refused("test", self.write("suite.json", {"tests": [{"files": "*", **test}]}))
            return set(re.search(r"expected (?:one of )?((?:(?!not )[\w-]+(?:, )?)+)", message)[1].strip(", ").split(", "))

        definitions = self.json("schema", "suite")["definitions"]
        self.assertEqual(listed({"zzzzzz": 1}), definitions["test"]["properties"].keys())
        keys, needs = definitions["rule"]["properties"], definitions["rule"]["dependencies"]
        self.assertEqual(listed({"rules": [{"rule": "zzzzzz"}]}), set(keys["rule"]["enum"]))
        for rule in keys["rule"]["enum"]:
            allowed = {key for key in keys if Draft7Validator(needs.get("a" if key == "b" else key, {})).is_valid({"rule": rule})}
            self.assertEqual(listed({"rules": [{"rule": rule, "zzzzzz": 1}]}), allowed, rule)


if __name__ == "__main__":
    unittest.main()
