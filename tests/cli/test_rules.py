"""Each rule passes at its limit and fails just past it."""

import unittest

from harness import CliTest
from png_files import mask_png
from suites import circle, findings, polygon, rect, suite

A_B = {"a": {"id": "a*"}, "b": {"id": "b*"}}
WALL = rect("b", 0, 0, 10, 10)
CUP = polygon("b", [[0, 0], [10, 0], [10, 20], [20, 20], [20, 0], [30, 0], [30, 30], [0, 30]])


class RuleTest(CliTest):
    def run_rule(self, rule, shapes, status):
        self.write("scene.json", shapes)
        self.write("collide.json", suite(rule))
        return findings(self.json("test", "-f", "json", status=status))

    def passes(self, rule, shapes):
        self.assertEqual(self.run_rule(rule, shapes, 0), [])

    def fails(self, rule, shapes, *messages):
        found = self.run_rule(rule, shapes, 1)
        self.assertEqual([finding["message"] for finding in found], list(messages))
        return found[0]

    def test_no_overlap(self):
        rule = {"rule": "no-overlap", **A_B}
        self.passes(rule, [WALL, rect("a", 10, 0, 5, 5)])
        found = self.fails(rule, [WALL, rect("a", 8, 2, 5, 5)], 'overlaps "b" by 2')
        self.assertEqual((found["shape"], found["other"], found["amount"], found["code"]), ("a", "b", 2, "no-overlap"))
        self.passes({**rule, "depth": 2}, [WALL, rect("a", 8, 2, 5, 5)])
        self.fails({**rule, "depth": 2}, [WALL, rect("a", 7.5, 2, 5, 5)], 'overlaps "b" by 2.5; at most 2 is allowed')

    def test_within_one_set_each_pair_is_reported_once(self):
        shapes = [WALL, rect("a", 8, 2, 5, 5), rect("elsewhere", 0, 0, 9, 9, space="other")]
        self.fails({"rule": "no-overlap"}, shapes, 'overlaps "a" by 2')
        self.fails({"rule": "no-overlap", "a": {}, "b": {}}, shapes, 'overlaps "a" by 2')

    def test_the_scenes_ignore_list_holds_unless_both_sides_are_named(self):
        scene = {
            "ignore": [["default", "default"]],
            "shapes": [WALL, rect("a", 8, 2, 5, 5), rect("c", 50, 0, 1, 1, layer="x")],
        }
        self.passes({"rule": "no-overlap"}, scene)
        self.fails({"rule": "no-overlap", **A_B}, scene, 'overlaps "b" by 2')
        found = self.run_rule({"rule": "no-overlap", "a": {"layer": "default"}}, scene, 1)
        self.assertEqual(found[0]["code"], "nothing-tested")

    def test_no_contact(self):
        rule = {"rule": "no-contact", **A_B}
        self.passes(rule, [WALL, rect("a", 10.001, 0, 5, 5)])
        self.fails(rule, [WALL, rect("a", 10, 0, 5, 5)], 'touches "b"')

    def test_clearance(self):
        rule = {"rule": "clearance", **A_B, "distance": 5}
        self.passes(rule, [WALL, rect("a", 13, 14, 5, 5)])
        self.fails(rule, [WALL, circle("a", 13, 14, 1)], 'is 4 from "b"; it must stay 5 away')
        self.fails(rule, [WALL, circle("a", 10, 5, 1)], 'overlaps "b" by 1; it must stay 5 away')

    def test_must_touch(self):
        rule = {"rule": "must-touch", **A_B}
        self.passes(rule, [WALL, rect("a", 10, 0, 5, 5), rect("a2", 9, 0, 5, 5)])
        far = [WALL, rect("b2", 900, 0, 1, 1), rect("a", 10, 0, 5, 5), rect("a2", 310, 0, 5, 5)]
        self.fails(rule, far, 'is 300 from "b"; it must touch')
        self.passes({**rule, "any": True}, far)
        self.passes({**rule, "within": 300}, far)
        self.fails({**rule, "within": 299}, far, 'is 300 from "b"; it must come within 299')
        self.fails(
            rule, [WALL, rect("a", 0, 0, 5, 5, space="2")], 'no other shape in space "2" has id "b*"; it must touch'
        )

    def test_must_overlap(self):
        rule = {"rule": "must-overlap", **A_B}
        self.passes({**rule, "depth": 2}, [WALL, rect("a", 8, 2, 5, 5)])
        self.fails(rule, [WALL, rect("a", 10, 2, 5, 5)], 'touches "b"; it must overlap')
        shallow = [WALL, rect("a", 12, 2, 5, 5), rect("a2", 9, 2, 5, 5)]
        self.fails({**rule, "depth": 2, "any": True}, shallow, 'overlaps "b" by 1; it must overlap by at least 2')

    def test_inside_sees_more_than_corners(self):
        rule = {"rule": "inside", **A_B}
        self.passes(rule, [CUP, rect("a", 0, 20, 30, 10)])
        self.fails(rule, [CUP, rect("a", 5, 2, 20, 4)], 'sticks out of "b" by 5')
        self.passes({**rule, "overhang": 5}, [CUP, rect("a", 5, 2, 20, 4)])
        self.fails(rule, [CUP, {"id": "a", "type": "segment", "a": [5, 5], "b": [25, 5]}], 'sticks out of "b" by 5')
        pierced = polygon("b", [[0, 0], [30, 0], [30, 30], [0, 30]], holes=[[[14, 14], [16, 14], [16, 16], [14, 16]]])
        self.fails(rule, [pierced, rect("a", 5, 5, 20, 20)], 'sticks out of "b" by 1')
        self.fails(rule, [WALL, {"id": "a", "type": "point", "position": [13, 14]}], 'sticks out of "b" by 5')

    def test_inside_a_union_and_round_shapes(self):
        rule = {"rule": "inside", **A_B}
        self.passes(rule, [WALL, rect("b2", 10, 0, 10, 10), circle("a", 10, 5, 5)])
        self.fails(
            rule, [WALL, rect("b2", 12, 0, 10, 10), circle("a", 11, 5, 4)], 'sticks out of "b" and its neighbours by 1'
        )
        self.passes(rule, [circle("b", 0, 0, 100), circle("a", 30, 40, 50)])
        self.fails(rule, [circle("b", 0, 0, 100), circle("a", 30, 40, 50.001)], 'sticks out of "b" by 0.001')
        turned = {"id": "b", "type": "box", "size": [200, 200], "rotation": 17}
        self.passes(rule, [turned, circle("a", 0, 0, 100)])
        self.fails(rule, [turned, circle("a", 0, 0, 100.001)], 'sticks out of "b" by 0.001')

    def test_no_tunnelling(self):
        rule = {"rule": "no-tunnelling", **A_B}
        message = 'passes through "b" within one step, meeting it at t = 0.1'
        self.passes(rule, [WALL, circle("a", -5, 5, 1, motion=[10, 0])])
        self.fails(rule, [WALL, circle("a", -5, 5, 1, motion=[40, 0])], message)
        self.fails({**rule, "motion": [40, 0]}, [WALL, circle("a", -5, 5, 1)], message)
        self.assertEqual(self.run_rule(rule, [WALL, circle("a", -5, 5, 1)], 1)[0]["code"], "nothing-tested")

    def test_max_pieces(self):
        self.passes({"rule": "max-pieces", "limit": 3}, [CUP, rect("a", 0, 0, 1, 1)])
        self.fails({"rule": "max-pieces", "limit": 2}, [CUP], "has 3 convex pieces; the limit is 2")
        total = {"rule": "max-pieces", "limit": 3, "per": "file"}
        self.fails(total, [CUP, rect("a", 0, 0, 1, 1)], "together the shapes have 4 convex pieces; the limit is 3")
        arch = [polygon("a", [[16 * x, 16 * x * x] for x in range(-5, 6)])]
        self.passes({"rule": "max-pieces", "limit": 1}, arch)
        self.fails({"rule": "max-pieces", "limit": 1, "target": "box2d"}, arch, "has 2 convex pieces; the limit is 1")

    def test_max_vertices(self):
        self.passes({"rule": "max-vertices", "limit": 8}, [CUP])
        self.fails({"rule": "max-vertices", "limit": 7}, [CUP], "has 8 vertices; the limit is 7")
        self.passes({"rule": "max-vertices", "limit": 4, "per": "piece"}, [CUP])
        self.fails(
            {"rule": "max-vertices", "limit": 3, "per": "piece"}, [CUP], "has a piece with 4 vertices; the limit is 3"
        )

    def test_size(self):
        tall = [rect("a", 0.1, 0.7, 20, 10, rotation=90)]
        self.passes({"rule": "size", "min": [10, 20], "max": [10, 20], "min_area": 200, "max_area": 200}, tall)
        self.fails({"rule": "size", "max": [None, 19]}, tall, "its height is 20; it must be at most 19")
        self.fails({"rule": "size", "min": {"x": 11}}, tall, "its width is 10; it must be at least 11")
        self.fails(
            {"rule": "size", "max_area": 314}, [circle("a", 0, 0, 10)], "its area is 314.159; it must be at most 314"
        )

    def test_exists(self):
        frames = [
            rect("a0", 0, 0, 1, 1, space="0"),
            rect("a1", 0, 0, 1, 1, space="1"),
            rect("b", 0, 0, 1, 1, space="2"),
        ]
        rule = {"rule": "exists", "of": {"id": "a*"}}
        self.passes({**rule, "count": 2}, frames)
        self.fails({**rule, "min": 3}, frames, 'found 2 shapes with id "a*"; expected at least 3')
        self.fails({**rule, "per": "space"}, frames, 'found 0 shapes in space "2" with id "a*"; expected at least 1')
        self.fails(rule, [WALL], 'no shape has id "a*"; the ids are "b"')
        self.passes({**rule, "max": 0}, [WALL])
        self.fails({**rule, "max": 0}, frames[:1], 'found 1 shape with id "a*"; expected none')

    def test_lint(self):
        copies = [WALL, {**WALL, "id": "a"}, rect("c", 50, 0, 5, 5)]
        self.fails({"rule": "lint"}, copies, 'is a copy of "b"')
        self.passes({"rule": "lint", "ignore": "duplicate"}, copies)
        self.passes({"rule": "lint", "codes": ["sliver"]}, copies)
        self.passes({"rule": "lint", "of": {"id": "c"}}, copies)

    def test_fits_sprite_from_an_image_or_a_shape(self):
        self.write("art/scene.png", mask_png(["####.", "####.", "##..."]))
        hitbox = rect("a", 0, 0, 5, 2)
        drawn = {"id": "s", "type": "sprite", "image": "art/scene.png"}
        for source, shapes in ({"image": "art/{name}.png"}, [hitbox]), ({"sprite": {"id": "s"}}, [hitbox, drawn]):
            rule = {"rule": "fits-sprite", **source}
            self.passes({**rule, "max_outside": 0.2, "max_empty": "20%"}, shapes)
            self.fails(
                {**rule, "max_outside": 0.19},
                shapes,
                "20% of the sprite sticks out of the hitbox; at most 19% is allowed",
            )
            self.fails({**rule, "max_empty": 0.1}, shapes, "20% of the hitbox is empty; at most 10% is allowed")
        moved = {
            "rule": "fits-sprite",
            "image": "art/scene.png",
            "position": [-2, -1],
            "max_outside": 0.2,
            "max_empty": 0.2,
        }
        self.passes(moved, [rect("a", -2, -1, 5, 2)])

    def test_fits_sprite_frame_by_frame(self):
        self.write("scene.png", mask_png(["#.##", "#.##"]))
        rule = {"rule": "fits-sprite", "image": "{file}.png", "frame_size": "2x2", "max_outside": 0}
        frames = [rect("a0", 0, 0, 1, 2, space="0"), rect("a1", 0, 0, 1, 2, space="1")]
        self.assertEqual(
            self.fails(rule, frames, "50% of the sprite sticks out of the hitbox; at most 0% is allowed")["shape"], "a1"
        )
        self.assertIn(
            "one of the sheet's 2 frames", self.run_rule(rule, [rect("a", 0, 0, 1, 1, space="2")], 2)[0]["message"]
        )

    def test_fits_sprite_on_a_trimmed_sheet_split_by_layers(self):
        self.write("sheet.png", mask_png(["###", "##."]))
        cells = {
            "hero (body) 0": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "spriteSourceSize": {"x": 5, "y": 7}},
            "hero (arm) 0": {"frame": {"x": 2, "y": 0, "w": 1, "h": 1}, "spriteSourceSize": {"x": 7, "y": 8}},
        }
        slices = [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 5, "y": 7, "w": 2, "h": 2}}]}]
        sheet = {
            "frames": cells,
            "meta": {"image": "sheet.png", "layers": [{"name": "body"}, {"name": "arm"}], "slices": slices},
        }
        rule = {"rule": "fits-sprite", "max_outside": 0.1, "max_empty": 0}
        self.fails(rule, sheet, "20% of the sprite sticks out of the hitbox; at most 10% is allowed")
        self.assertIn('needs "image" or "sprite"', self.run_rule(rule, [WALL], 2)[0]["message"])

    def test_a_rule_with_nothing_to_test_fails_unless_allowed(self):
        rules = [
            {"rule": name, **A_B}
            for name in ("no-overlap", "no-contact", "must-touch", "must-overlap", "inside", "no-tunnelling")
        ]
        rules += [{"rule": "clearance", **A_B, "distance": 1}]
        of = {"of": {"id": "a"}}
        rules += [{"rule": name, **of, "limit": 9} for name in ("max-pieces", "max-vertices")]
        rules += [
            {"rule": "size", **of, "max": [1, 1]},
            {"rule": "lint", **of},
            {"rule": "fits-sprite", **of, "max_empty": 0},
        ]
        self.write("scene.json", [WALL])
        self.write("collide.json", suite(*rules))
        self.assertEqual(
            [found["code"] for found in findings(self.json("test", "-f", "json", status=1))], ["nothing-tested"] * 12
        )
        self.write("collide.json", suite(*({**rule, "allow_empty": True} for rule in rules)))
        self.collide("test")
        self.passes({"rule": "no-overlap", "a": {"id": "a", "allow_empty": True}, "b": {"id": "b"}}, [WALL])
        self.fails(
            {"rule": "no-overlap", "a": {"id": "a", "allow_empty": True}, "b": {"id": "c"}},
            [WALL],
            'no shape has id "c"; the ids are "b"',
        )

    def test_shapes_that_can_never_meet_are_not_a_pass(self):
        apart = [WALL, rect("a", 0, 0, 5, 5, space="other")]
        self.fails(
            {"rule": "no-overlap", **A_B}, apart, 'no shape with id "a*" shares a space with another that has id "b*"'
        )


if __name__ == "__main__":
    unittest.main()
