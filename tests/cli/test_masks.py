"""--masks tests only the pairs that an engine would."""

import itertools
import random
import unittest

from harness import CliTest


def ball(name, **properties):
    return {"id": name, "type": "circle", "radius": 1, "properties": properties}


class Masks(CliTest):
    def pairs(self, shapes):
        report = self.json("check", "-", "--masks", "--detail", "pairs", stdin=shapes)
        return [(contact["a"], contact["b"]) for contact in report["contacts"]]

    def test_box2d_and_matter(self):
        rng = random.Random(1)
        filters = [(rng.choice((1, 2, 4)), rng.randrange(8), rng.choice((0, 0, 1, -1))) for _ in range(30)]
        wanted = [
            (str(i), str(j))
            for (i, a), (j, b) in itertools.combinations(enumerate(filters), 2)
            if (a[2] > 0 if a[2] == b[2] != 0 else a[0] & b[1] and b[0] & a[1])
        ]
        spellings = (
            lambda c, m, g: {"categoryBits": c, "maskBits": hex(m), "groupIndex": g},
            lambda c, m, g: {"collisionFilter": {"category": c, "mask": m, "group": g}},
        )
        for spell in spellings:
            self.assertEqual(self.pairs([ball(str(i), **spell(*f)) for i, f in enumerate(filters)]), wanted)
        shapes = [ball("all", categoryBits=2**40, maskBits=-1), ball("plain"), ball("blind", maskBits=0)]
        self.assertEqual(self.pairs(shapes), [("all", "plain")])

    def test_in_godot_one_direction_is_enough(self):
        shapes = [
            ball("coin", collision_layer=0, collision_mask=2),
            ball("hero", collision_layer=2, collision_mask=1),
            ball("wall"),
            {**ball("spawn"), "role": "marker"},
        ]
        self.assertEqual(self.pairs(shapes), [("coin", "hero"), ("hero", "wall")])

    def test_one_body_never_meets_itself_but_two_imports_of_it_do(self):
        for prefix, body in (("", "."), ("Hero/", "Hero")):
            hero = [ball(prefix + name, body=body, collision_layer=1) for name in ("Hero", "Feet")]
            self.assertEqual(self.pairs(hero), [])
            self.write("hero.json", hero)
            self.assertEqual(len(self.pairs([{"id": i, "type": "import", "file": "hero.json"} for i in "ab"])), 4)
        self.assertEqual(len(self.pairs([ball(i, body="static", collision_layer=1) for i in "ab"])), 1)

    def test_messages(self):
        self.assertIn("[no-masks]", self.collide("check", "-", "--masks", stdin=[ball("a"), ball("b")]).stderr)
        message = self.refused("check", self.write("a.json", [ball("a", maskBits="walls")]), "--masks")
        self.assertIn('a.json: error: shape "a", field "mask": expected a whole number', message)
        shapes = [ball("a", maskBits=0), ball("b")]
        self.assertIn("--masks", self.collide("check", "-", "--masks", "--explain", "a", "b", stdin=shapes).stdout)

    def test_rules(self):
        self.write("a.json", [ball("a", maskBits=2), ball("b"), {**ball("c", categoryBits=2), "position": [9, 0]}])
        for rule, status, words in [
            ({"rule": "no-overlap"}, 1, "overlaps"),
            ({"rule": "no-overlap", "masks": True}, 0, "passed"),
            ({"rule": "no-overlap", "masks": True, "a": "id=a", "b": "id=b"}, 1, "nothing-tested"),
            ({"rule": "must-overlap", "a": "id=a", "b": "id=b"}, 0, "passed"),
            ({"rule": "must-overlap", "masks": True, "a": "id=a", "b": "id=b"}, 1, "masks"),
        ]:
            self.write("collide.json", {"tests": [{"files": "a.json", "rules": [rule]}]})
            self.assertIn(words, self.collide("test", status=status).stdout)


if __name__ == "__main__":
    unittest.main()
