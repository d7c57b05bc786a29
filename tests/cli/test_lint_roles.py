"""Lint reports what matters to play, each fault once, and suites that knew of more still pass."""

import unittest

from harness import CliTest
from suites import polygon, rect, suite
from tiled_maps import properties, thing, things, tmx

CROSSED = [[0, 0], [10, 10], [10, 0], [0, 10]]
CROSSED_XML = '<polygon points="0,0 10,10 10,0 0,10"/>'
CROSSED_USES = {
    "prototypes": {"knot": {"type": "polygon", "points": CROSSED}},
    "shapes": [{"id": name, "type": "instance", "of": "knot", "position": [20 * i, 0]} for i, name in enumerate("abc")],
}


def untidy(first: int = 1, **more: object) -> list:
    """A gap between the first two, and a third that lies inside the first."""
    places = [(0, 64, 64, 64), (64.5, 64, 64, 64), (0, 64, 16, 16)]
    return [thing(first + i, *place, **more) for i, place in enumerate(places)]


class LintByRole(CliTest):
    def found(self, content, *options):
        self.write("level", content)
        return self.json("lint", "level", *options)["findings"]

    def codes(self, content, *options):
        return sorted(finding["code"] for finding in self.found(content, *options))

    def test_names_say_what_does_not_block(self):
        both = ["buried", "hairline-gap"]
        for layer, more, codes in [
            ("Things", {}, both),
            ("Things", {"type": "SecretWall"}, both),
            ("Things", {"type": "keystone"}, both),
            ("Triggers", {"type": "wall"}, both),
            ("Collision", {"name": "left of the exit"}, both),
            ("Walls", {"name": "door"}, both),
            ("Collision", {"name": "one-way"}, []),
            ("Things", {"type": "spawn"}, []),
            ("Things", {"name": "NPCSpawn3"}, []),
            ("Kill zones", {}, []),
            ("wall_shadows", {}, []),
            ("NoCollision", {}, []),
            ("One-way walls", {}, []),
            ("Things", {"inner": properties(collidable="false")}, []),
        ]:
            with self.subTest(layer=layer, **more):
                self.assertEqual(self.codes(tmx(things(layer, *untidy(**more)))), codes)

    def test_a_role_or_solids_overrides_the_name(self):
        level = tmx(things("Zones", *untidy()))
        for options in ("--role", "solid:Zones"), ("--solids", "Zones"):
            self.assertEqual(self.codes(level, *options), ["buried", "hairline-gap"])

    def test_a_layer_named_for_collision_excludes_the_others(self):
        level = tmx(things("Things", *untidy()), things("Collision", *untidy(4)))
        self.assertEqual({f["shape"] for f in self.found(level)}, {"Collision/5", "Collision/6"})

    def test_pictures_are_not_walls(self):
        both = ["buried", "hairline-gap"]
        self.assertEqual(self.codes(tmx(things("Props", *untidy(gid=1)))), [])
        self.assertEqual(self.codes(tmx(things("Walls", *untidy(gid=1)))), both)
        self.assertEqual(self.codes(tmx(things("Props", *untidy(gid=1, inner=properties(bodyType="static"))))), both)
        shaped = f'<tile id="0">{things("", thing(1, 0, 0, 16, 16))}</tile>'
        self.assertEqual(self.codes(tmx(things("Props", *untidy(gid=1)), tileset=shaped)), both)

    def test_markers_are_copies_only_under_one_name(self):
        for names, codes in (("smoke", "sparks"), []), (("smoke", "smoke"), ["duplicate"]):
            points = [thing(i + 1, 8, 8, name=name) for i, name in enumerate(names)]
            self.assertEqual(self.codes(tmx(things("Things", *points))), codes)
        coins = [thing(i, 8, 8, 4, 4, type="coin") for i in (1, 2)]
        self.assertEqual(self.codes(tmx(things("Things", *coins))), ["duplicate"])

    def test_a_guess_hides_no_fault_of_the_shape_itself(self):
        self.assertEqual(self.codes([polygon("hero", CROSSED, layer="player")]), ["self-crossing"])

    def test_instances_share_a_finding(self):
        (only,) = self.found(CROSSED_USES)
        self.assertEqual((only["shape"], only["repeats"]), ("a", ["b", "c"]))
        self.assertIn("the same in 2 more instances", only["message"])
        self.assertEqual(len(self.found([polygon(name, CROSSED, layer=name) for name in "ab"])), 2)
        sheet = {"type": "mesh", "vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "faces": [[0, 1, 2]]}
        uses = [{**use, "position": [*use["position"], 0]} for use in CROSSED_USES["shapes"]]
        self.assertEqual(self.codes({"dimensions": 3, "prototypes": {"knot": sheet}, "shapes": uses}), ["open-mesh"])

    def test_tiles_and_templates_are_prototypes(self):
        self.write("knot.tx", f"<template><object>{CROSSED_XML}</object></template>")
        objects = [thing(i, 40 * i, 0, template="knot.tx") for i in (1, 2)]
        objects += [thing(3, 120, 0, inner=CROSSED_XML, template="knot.tx")]
        objects += [thing(i, 40 * i, 0, 16, 16, gid=1) for i in (4, 5)]
        shaped = f'<tile id="0">{things("", thing(1, 0, 0, inner=CROSSED_XML))}</tile>'
        found = self.found(tmx(things("O", *objects), tileset=shaped))
        repeats = [(finding["shape"], finding.get("repeats")) for finding in found]
        self.assertEqual(repeats, [("O/1", ["O/2"]), ("O/3", None), ("O/4", ["O/5"])])


class Exceptions(CliTest):
    def run_with(self, scene, *known, status=0, **rule):
        self.write("scene.json", scene)
        self.write("collide.json", suite({"rule": "lint", "except": list(known), **rule}))
        return self.collide("test", status=status)

    def test_any_instance_stands_for_all(self):
        for name in "abc":
            self.assertEqual(self.run_with(CROSSED_USES, name).stderr, "")
        notes = self.run_with(CROSSED_USES, *"abc").stderr.splitlines()
        self.assertEqual([("note" in line, "stale-exception" in line) for line in notes], [(True, True)] * 2)

    def test_a_selected_instance_is_not_hidden_by_another(self):
        self.assertIn('"c"', self.run_with(CROSSED_USES, of="id=c", status=1).stdout)

    def test_overtaken_is_a_note_and_mended_is_a_failure(self):
        known = {"id": ["b", "a"], "code": "hairline-gap"}
        for x, status in (64.5, 0), (64, 1):
            zones = [rect("a", 0, 0, 64, 32, layer="zones"), rect("b", x, 0, 64, 32, layer="zones")]
            done = self.run_with(zones, known, status=status)
            self.assertIn("stale-exception", done.stdout if status else done.stderr)

    def test_a_copy_that_has_become_another_shapes_copy(self):
        names = {"a": "smoke", "b": "sparks", "c": "sparks"}
        points = [{"id": key, "type": "point", "properties": {"name": name}} for key, name in names.items()]
        self.run_with(points, ["b", "a"], ["c", "a"])
        self.run_with(points, ["b", "a"], status=1)


if __name__ == "__main__":
    unittest.main()
