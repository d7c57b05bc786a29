"""Long diagonal walls, whose bounds all meet, are answered rather than refused."""

import unittest

from harness import CliTest

COUNT = 5000
WALLS = [
    {"id": f"w{k}", "type": "box", "size": [30 * COUNT, 2], "rotation": 45, "position": [20 * k, 0]}
    for k in range(COUNT)
]
BALL = {"id": "ball", "type": "circle", "radius": 0.5, "position": [140, 0]}


class SlantedWallsTest(CliTest):
    def pairs(self, shapes, *options):
        return [(c["a"], c["b"]) for c in self.json("check", "-", *options, stdin=shapes)["contacts"]]

    def test_check_finds_the_one_contact(self):
        self.assertEqual(self.pairs([*WALLS, BALL]), [("w7", "ball")])

    def test_a_sweep_meets_each_wall_on_its_way(self):
        ball = {**BALL, "position": [150, 0], "motion": [40, 0]}
        self.assertEqual(self.pairs([*WALLS[:300], ball], "--swept"), [("w8", "ball"), ("w9", "ball")])

    def test_questions_find_the_wall_that_is_there(self):
        def answer(*question):
            return self.json("query", "-", *question, stdin=WALLS[:300])

        self.assertEqual(answer("--overlap", "140,0@10")["hits"], ["w7"])
        self.assertEqual(answer("--point", "150,0")["hits"], [])
        hit = answer("--ray", "150,0:50,0")
        self.assertEqual(hit["hit"], "w7")
        self.assertAlmostEqual(hit["point"][0], 140 + 2**0.5, places=5)
        self.assertIsNone(answer("--ray", "150,0:1150,1000")["hit"])

    def test_lint_finds_what_is_among_them(self):
        beside = {**WALLS[20], "id": "beside", "position": [403, 0]}
        found = self.json("lint", "-", stdin=[*WALLS, BALL, beside])["findings"]
        self.assertEqual(
            [(f["shape"], f["code"], f["other"]) for f in found],
            [("ball", "buried", "w7"), ("beside", "hairline-gap", "w20")],
        )


if __name__ == "__main__":
    unittest.main()
