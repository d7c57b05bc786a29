"""`collide query`: the questions, the stream and the one-off options."""

import json
import subprocess
import unittest

from harness import COLLIDE, CliTest

ROOM = [
    {"id": "floor", "layer": "wall", "type": "tilemap", "tile_size": [10, 10], "rows": ["#####"], "position": [0, 20]},
    {"id": "post", "layer": "wall", "type": "rect", "size": [2, 20], "position": [30, 0]},
    {"id": "coin", "layer": "pickup", "type": "circle", "radius": 2, "position": [20, 10]},
    {"id": "gem", "layer": "pickup", "type": "point", "position": [40, 10]},
]
CRATE = {"type": "rect", "size": [4, 4], "position": [2, 16]}


class Query(CliTest):
    def setUp(self):
        super().setUp()
        self.room = self.write("room.json", ROOM)

    def ask(self, *questions, options=(), status=0):
        text = "".join((q if isinstance(q, str) else json.dumps(q)) + "\n" for q in questions)
        return [
            json.loads(line)
            for line in self.collide("query", self.room, *options, stdin=text, status=status).stdout.splitlines()
        ]

    def test_each_question(self):
        for question, answer in [
            ({"op": "point", "at": [30, 20], "id": {"n": 1}}, {"id": {"n": 1}, "hits": ["floor", "post"]}),
            ({"op": "overlap", "shape": CRATE}, {"hits": ["floor"]}),
            ({"op": "fits", "shape": CRATE}, {"fits": True, "blockers": []}),
            ({"op": "fits", "shape": {**CRATE, "size": [40, 4]}}, {"fits": False, "blockers": ["post"]}),
            (
                {"op": "ray", "from": [0, 10], "to": [40, 10]},
                {"hit": "coin", "t": 0.45, "point": [18, 10], "normal": [-1, 0]},
            ),
            (
                {"op": "ray", "from": [0, 10], "to": [40, 10], "layers": ["w*"]},
                {"hit": "post", "t": 0.75, "point": [30, 10], "normal": [-1, 0]},
            ),
            ({"op": "ray", "from": [0, 0], "to": [9, 0]}, {"hit": None, "t": 1, "point": None, "normal": None}),
            (
                {"op": "ray", "from": [5, 21], "to": [9, 0]},
                {"hit": "floor", "t": 0, "point": [5, 21], "normal": [0, -1], "inside": True},
            ),
            (
                {"op": "nearest", "shape": {"type": "point", "position": [20, 4]}},
                {"hit": "coin", "distance": 4, "points": [[20, 4], [20, 8]]},
            ),
        ]:
            with self.subTest(question):
                self.assertEqual(self.ask(question), [answer])
        (slide,) = self.ask({"op": "sweep", "shape": CRATE, "by": [48, 0]})
        self.assertEqual((slide["hit"], slide["t"], slide["normal"], slide["point"][0]), ("post", 0.5, [-1, 0], 30))

    def test_visible(self):
        eye = {"op": "visible", "from": [10, 10], "blockers": ["wall"]}
        whole, near, framed = self.ask(
            eye, {**eye, "radius": 9}, {**eye, "view": {"type": "rect", "size": [30, 5], "position": [25, 1]}}
        )
        self.assertEqual(
            (whole["visible"], sorted(whole["polygon"])),
            (["floor", "post", "coin"], [[0, 0], [0, 20], [30, 0], [30, 20]]),
        )
        self.assertEqual(near["visible"], ["coin"])
        self.assertEqual(
            (framed["visible"], sorted(framed["polygon"])), (["post"], [[25, 1], [25, 6], [30, 1], [30, 6]])
        )

    def test_a_bad_line_gets_an_error_and_the_stream_goes_on(self):
        point = {"op": "point", "at": [0, 0]}
        answers = self.ask(
            "{", {"id": 7, "op": "rey"}, "", {**point, "layer": "wall"}, {"op": "ray", "from": [0, 0]}, point, status=2
        )
        self.assertEqual([answer.get("error", {}).get("line") for answer in answers], [1, 2, 4, 5, None])
        self.assertEqual(answers[1]["id"], 7)
        self.assertIn('did you mean "ray"', answers[1]["error"]["message"])
        self.assertIn('did you mean "layers"', answers[2]["error"]["message"])
        self.assertEqual(self.ask({**point, "layers": ["wal"]})[0]["warnings"][0]["code"], "no-such-layer")

    def test_a_warning_also_shows_once_on_standard_error(self):
        layers = ["wall"] + ["wal"] * 600 + ["pickups"] + [f"other{i}" for i in range(99)]
        text = "".join(json.dumps({"op": "point", "at": [0, 0], "layers": [name]}) + "\n" for name in layers)
        done = self.collide("query", self.room, "--strict", stdin=text)
        self.assertEqual(done.stdout.count("no-such-layer"), len(layers) - 1)
        lines = done.stderr.splitlines()
        self.assertEqual(len(lines), 20)
        self.assertRegex(lines[0], r':2: warning: .*"wal"; did you mean "wall"')
        self.assertRegex(lines[1], r':602: warning: .*"pickups"')
        self.assertIn('"wal"', self.collide("query", self.room, "--visible-from", "5,5", "--blockers", "wal").stderr)

    def test_several_spaces_need_a_name(self):
        self.room = self.write("frames.json", [{**ROOM[2], "id": name, "space": name} for name in ("idle", "punch")])
        point = {"op": "point", "at": [20, 10]}
        self.assertEqual(self.ask(point, status=2)[0]["error"]["code"], "no-such-space")
        self.assertEqual(
            self.ask(point, {**point, "space": "idle"}, options=("--space", "punch")),
            [{"hits": ["punch"]}, {"hits": ["idle"]}],
        )

    def test_a_waiting_program_gets_each_answer_at_once(self):
        with subprocess.Popen(
            [COLLIDE, "query", self.room], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        ) as process:
            for i in range(3):
                process.stdin.write(json.dumps({"id": i, "op": "point", "at": [20, 10]}) + "\n")
                self.assertEqual(json.loads(process.stdout.readline()), {"id": i, "hits": ["coin"]})

    def test_a_batch_keeps_its_order_on_any_index_and_thread_count(self):
        questions = [
            {"id": i, "op": "ray", "from": [i % 50, -1], "to": [i % 37, 40], "layers": ["*" * 50]}
            for i in range(12_000)
        ]
        expected = self.ask(*questions, options=("-j1",))
        self.assertEqual([answer["id"] for answer in expected], list(range(len(questions))))
        for index in ("grid", "bsp"):
            self.assertTrue(self.ask(*questions, options=("-j4", "--broadphase", index)) == expected)

    def test_questions_as_windows_saves_them(self):
        text = '{"op":"point","at":[20,10]}\r\n{"OP":"Point","at":{"x":"40","y":10},}'
        for encoding in ("utf-8-sig", "utf-16"):
            done = self.collide("query", self.room, "--questions", self.write("q.txt", text.encode(encoding)))
            self.assertEqual(done.stdout, '{"hits":["coin"]}\n{"hits":["gem"]}\n')

    def test_one_off_options(self):
        self.assertEqual(self.json("query", self.room, "--ray", "-10,10:40,10")["point"], [18, 10])
        self.assertEqual(
            self.json("query", "-", "--overlap", "45,12:19,0", stdin=ROOM)["hits"], ["post", "coin", "gem"]
        )
        self.assertEqual(self.json("query", self.room, "--sweep", "5,0@5", "--by", "0,30")["t"], 0.5)
        self.assertEqual(self.json("query", self.room, "--fits", json.dumps(CRATE))["fits"], True)
        self.assertEqual(self.json("query", self.room, "--visible-from", "10,10", "--radius", "9")["visible"], ["coin"])
        mixed = self.collide("query", self.room, "--point", "40,10", "--fits", "0,0", "--point", "0,0").stdout
        self.assertEqual(mixed, '{"hits":["gem"]}\n{"fits":true,"blockers":[]}\n{"hits":[]}\n')
        self.assertIn("--point expects X,Y", self.refused("query", self.room, "--point", "1,2,3"))
        self.assertIn("--by", self.refused("query", self.room, "--sweep", "1,2"))


if __name__ == "__main__":
    unittest.main()
