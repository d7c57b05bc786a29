"""The scene format, through `convert`."""

import json
import random
import select
import subprocess
import unittest

from harness import COLLIDE, CliTest
from png_files import mask_png

POINT = {"type": "point"}
EVERY_TYPE = {
    "format": "collide-scene/1",
    "tolerance": 0.001,
    "y_axis": "up",
    "ignore": [["a", "b"], ["c", "c"]],
    "prototypes": {
        "plank": {"type": "box", "size": [4, 1]},
        "post": {"type": "instance", "rotation": 90, "of": "plank"},
    },
    "shapes": [
        {
            "id": "p",
            "layer": 'a "b"\n',
            "space": "s",
            "properties": {"z": [1, None], "a": "é"},
            "motion": [1, 2],
            "type": "point",
        },
        {"id": "c", "type": "circle", "position": [0.1, 1e-30], "rotation": 12.5, "scale": [-1, 2], "radius": 1 / 3},
        {"id": "e", "type": "ellipse", "radii": [1, 2]},
        {"id": "r", "type": "rect", "size": [1e12, 2]},
        {"id": "s", "type": "segment", "a": [0, 1], "b": [2, 3]},
        {"id": "k", "type": "capsule", "a": [0, 1], "b": [2, 3], "radius": 2},
        {"id": "l", "type": "polyline", "closed": True, "points": [[0, 0], [1, 1], [2, 0]]},
        {"id": "g", "type": "polygon", "points": [[0, 0], [9, 0], [0, 9]], "holes": [[[1, 1], [2, 1], [1, 2]]]},
        {"id": "u", "type": "compound", "parts": [POINT, {"type": "instance", "position": [1, 1], "of": "post"}]},
        {
            "id": "t",
            "type": "tilemap",
            "tile_size": [8, 4],
            "tiles": {"A": {"type": "circle", "radius": 1}},
            "rows": ["#A", ".#"],
        },
    ],
}


class SceneTest(CliTest):
    def convert(self, scene, *options):
        return self.json("convert", self.write("scene.json", scene), *options)

    def shapes(self, scene, *options):
        return self.convert(scene, *options)["shapes"]

    def error(self, scene):
        return self.refused("convert", self.write("scene.json", scene).name)


class Reading(SceneTest):
    def test_everything_round_trips_exactly(self):
        self.assertEqual(self.convert(EVERY_TYPE), EVERY_TYPE)

    def test_defaults_and_short_forms(self):
        shapes = self.shapes(
            [
                {"type": "Rect", "SIZE": "2", "position": {"y": 2, "x": "1"}, "scale": 3, "layer": None},
                {"id": 7, **POINT, "sources": ["a"], "$comment": "fine"},
            ],
            "--strict",
        )
        self.assertEqual(
            shapes,
            [{"id": "#0", "type": "rect", "position": [1, 2], "scale": [3, 3], "size": [2, 2]}, {"id": "7", **POINT}],
        )

    def test_files_as_people_save_them(self):
        text = json.dumps(EVERY_TYPE, indent=2, ensure_ascii=False)
        loose = "// a } comment\n" + text.replace('"radius": 2', '"radius": /* ] " */ 2, // [\n').replace(
            "}\n  ]", "},\n  ],"
        )
        for saved in (
            text.encode("utf-8-sig"),
            text.encode("utf-16"),
            text.encode("utf-16-be"),
            text.encode("utf-32"),
            text.replace("\n", "\r\n").encode(),
            loose.encode(),
        ):
            self.assertEqual(self.convert(saved), EVERY_TYPE)
            piped = subprocess.run([COLLIDE, "convert", "-"], input=saved, capture_output=True, check=True)
            self.assertEqual(json.loads(piped.stdout), EVERY_TYPE)

    def test_settings_may_follow_the_shapes(self):
        self.assertEqual(self.convert(dict(reversed(EVERY_TYPE.items()))), EVERY_TYPE)

    def test_instances_inherit_layer_and_properties(self):
        shapes = self.shapes(
            {
                "prototypes": {"p": {**POINT, "layer": "prop", "properties": {"a": 1, "b": 2}}},
                "shapes": [
                    {"type": "instance", "of": "p", "properties": {"b": 3}},
                    {"type": "instance", "of": "p", "layer": "own"},
                ],
            }
        )
        self.assertEqual(
            [(s["layer"], s["properties"]) for s in shapes], [("prop", {"a": 1, "b": 3}), ("own", {"a": 1, "b": 2})]
        )

    def test_tilemap_rows(self):
        (shape,) = self.shapes(
            [
                {
                    "type": "tilemap",
                    "tile_size": 2,
                    "tiles": {"é": POINT, "12": {"type": "circle", "radius": 1}, "~": None},
                    "rows": ["xé ~.y", [0, 12, 5], ""],
                }
            ]
        )
        self.assertEqual(shape["rows"], ["#A...#", ".B#...", "......"])

    def test_many_kinds_of_tile_are_written_as_numbers(self):
        tiles = {str(n): {"type": "circle", "radius": n} for n in range(2, 80)}
        shape = {"id": "t", "type": "tilemap", "tile_size": [1, 1], "tiles": tiles, "rows": [list(range(80))]}
        self.assertEqual(self.shapes([shape]), [shape])

    def test_layer_filter(self):
        scene = [{**POINT, "layer": "wall"}, {**POINT, "layer": "water"}, POINT]
        self.assertEqual([s["id"] for s in self.shapes(scene, "--layer", "wa*")], ["#0", "#1"])
        done = self.collide("convert", "scene.json", "--layer", "wall", "--layer", "Wall")
        self.assertIn('no shape has layer "Wall"; the layers are "wall", "water", "default"', done.stderr)

    def test_a_large_scene_is_the_same_on_any_number_of_threads(self):
        self.write("dot.png", mask_png(["#"]))
        shapes = [
            {"id": f'}}"\\{i}' if i % 7 == 0 else f"{{{i}", "layer": f"l{i % 11}", "type": "circle", "radius": i}
            for i in range(6000)
        ]
        shapes[4000] = {"id": "dot", "type": "sprite", "image": "dot.png"}
        path = self.write("big.json", json.dumps(shapes).replace("}, {", "}, // one\n{", 1500))
        shapes[4000] = {"id": "dot", "type": "tilemap", "tile_size": [1, 1], "rows": ["#"]}
        for threads in (1, 3):
            self.assertEqual(self.json("convert", path, "--threads", threads)["shapes"], shapes)

    def test_numbers_are_read_exactly_however_they_are_spelled(self):
        rng = random.Random(1)

        def number():
            fraction = "".join(rng.choices("0123456789", k=rng.choice([0, 1, 3, 7, 8, 9, 17, 25])))
            return (
                rng.choice(["", "-"])
                + str(rng.randrange(10 ** rng.randrange(1, 12)))
                + ("." + fraction if fraction else "")
                + rng.choice([""] * 30 + ["e-2"])
            )

        def space():
            return rng.choice(["", "", " ", "\r\n\t"])

        text = (
            "["
            + ",".join(
                f'{{"id":{space()}"{i}",{space()}"type"{space()}:"polygon","points":['
                + ",".join(f"{space()}[{number()}{space()},{space()}{number()}]" for _ in range(3))
                + "]}"
                for i in range(3000)
            )
            + "]"
        )
        self.assertEqual(self.shapes(text), json.loads(text))

    def test_whole_numbers_beyond_64_bits(self):
        fixture = {"friction": 10**30, "note": "1" * 30, "shape": [0, 0, 1, 0, 0, 1]}
        converted = self.convert({"body": [fixture]})
        self.assertEqual(self.shapes(converted)[0]["properties"], {"friction": 1e30, "note": "1" * 30})
        edges = [2**64 - 1, -(2**63), float(2**64), -1e19]
        self.assertEqual(self.shapes([{**POINT, "properties": [int(n) for n in edges]}])[0]["properties"], edges)
        self.assertIn("beyond the largest coordinate", self.error([{**POINT, "position": [10**20, 0]}]))

    def test_ids_of_every_length_and_spelling(self):
        ids = [
            "x" * length + odd + "y" * (length % 3) for length in range(1, 40) for odd in ("", '"', "\\", "é", "\x7f")
        ]
        for chosen in (ids, ids[::5]):
            scene = [{"id": name, "layer": name, "type": "circle", "radius": 1} for name in chosen]
            report = self.json("check", "-", stdin=json.dumps(scene, ensure_ascii=False))["contacts"]
            self.assertEqual([(c["b"], c["b_layer"]) for c in report[: len(chosen) - 1]], [(n, n) for n in chosen[1:]])

    def test_an_ignored_layer_that_looks_mistyped_warns(self):
        scene = {"ignore": [["Wall", "wall"], ["ghost", "wall"]], "shapes": [{**POINT, "layer": "wall"}]}
        warnings = self.json("check", "-", stdin=scene)["warnings"]
        self.assertEqual([w["message"] for w in warnings], ['no shape has the layer "Wall"; did you mean "wall"?'])

    def test_lines_in_a_long_list_whose_items_look_alike_at_every_depth(self):
        item = (
            '{"type": "compound", "properties": {"x": ", {\\"type\\": "}, "parts": [\n'
            + ",\n".join(['{"type": "point"}'] * 9)
            + "]},\n"
        )
        self.assertIn('scene.json:100001: error: shape "#10000"', self.error("[" + item * 10000 + '{"type": "?"}]'))


class Messages(SceneTest):
    def test_file_line_shape_and_field(self):
        text = '[\n{"type": "point"},\n{"id": "gate", "type": "compound", "parts": [\n{"type": "polygon", "points": [[0, 0],\n[1, "x"]]}]}]'
        self.assertEqual(
            self.error(text),
            'scene.json:5: error: shape "gate", field "parts[0].points[1][1]": '
            'expected a number, not "x" [bad-value]\n',
        )

    def test_faults_are_named(self):
        for scene, words in [
            ([{"type": "circel"}], 'did you mean "circle"'),
            ([{"type": "rectangle"}], 'did you mean "rect"'),
            ([{"type": "circle", "raduis": 1}], 'needs "radius"; did you mean that by "raduis"'),
            ([{"type": "circle", "radius": -1}], "0 or more"),
            ([{"radius": 1}], 'needs "type"'),
            ([{**POINT, "scale": 0}], "other than 0"),
            ([{**POINT, "position": [1, 2, 3]}], '"dimensions": 3'),
            ([{**POINT, "position": [1e13, 0]}], "[limit-exceeded]"),
            ([{"type": "polygon", "points": [[0, 0], [1, 1]]}], "at least 3 points"),
            ([{**POINT, "id": 1}, {**POINT, "id": "1"}], "[duplicate-id]"),
            ([POINT, {**POINT, "id": "#0"}], "[duplicate-id]"),
            ('[{"type": "circle", "radius": 1, "radius": 2}]', "[duplicate-key]"),
            ('{"shapes": [], "shapes": []}', "[duplicate-key]"),
            ('{"shapes": [{"type": "point"}], "shapes": 1}', "[duplicate-key]"),
            ({"shape": []}, 'did you mean that by "shape"'),
            ({"shapes": {}}, "expected a list of shapes"),
            ({"tolerance": "x", "format": "collide-scene/2", "shapes": []}, "[unsupported]"),
            ({"prototypes": {"crate": POINT}, "shapes": [{"type": "instance", "of": "crat"}]}, 'did you mean "crate"'),
            (
                {
                    "prototypes": {"a": {"type": "instance", "of": "b"}, "b": {"type": "instance", "of": "a"}},
                    "shapes": [],
                },
                "[reference-cycle]",
            ),
            ('[{"type": "point"}\n{"type": "point"}]', "scene.json:2: error: expected a comma"),
            ('[{"type": "circle",\n"radius": NaN}]', "scene.json:2:"),
            *(
                (f'[{{"type": "circle", "radius": {bad}}}, {{"type": "point"}}]', "[bad-syntax]")
                for bad in ("01", "1.", ".5", "-", "1.123456789.1", "123456789.")
            ),
            *(
                (f'[{{"type": "circle", "radius": 1, {bad}}}, {{"type": "point"}}]', code)
                for bad, code in (
                    ('"radius": 1', "[duplicate-key]"),
                    ('"position": [1000000000001, 0]', "[limit-exceeded]"),
                    ('"id": ""', "[bad-value]"),
                )
            ),
            ("[{'type': 'point'}]", "double quotes"),
            ('[{"type": "point"', "cut short"),
            ('[{"id": "é", "type": "point"}]'.encode("cp1252"), "[bad-encoding]"),
            ("", "empty"),
            ("version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        ]:
            with self.subTest(scene):
                message = self.error(scene)
                self.assertIn(words, message)
                self.assertEqual(message.count("\n"), 1)

    def test_an_unknown_key_warns_once(self):
        path = self.write("scene.json", [{**POINT, "postion": [1, 2]}] * 3000)
        self.assertRegex(
            self.collide("convert", path).stderr,
            r'^[^\n]*:4: warning: shape "#0".*did you mean "position"\? \(and 2,999 more\) \[unknown-key\]\n$',
        )
        self.refused("convert", path, "--strict")

    def test_the_first_fault_of_a_large_scene_is_the_one_reported(self):
        lines = [json.dumps({"type": "circle", "radius": "?" if i in (2500, 7000) else 1}) for i in range(8000)]
        self.assertIn('scene.json:2502: error: shape "#2500"', self.error("[\n" + ",\n".join(lines) + "]"))

    def test_a_failure_leaves_the_old_output(self):
        output = self.write("out.json", "old")
        self.refused("convert", self.write("bad.json", "[1]"), "-o", output)
        self.assertEqual(output.read_text(), "old")


class Streams(SceneTest):
    def test_reading_goes_on_after_a_bad_scene(self):
        def scene(name):
            return json.dumps({"shapes": [{"id": name, **POINT}]})

        text = f'{scene("a")}{scene("b")}\n[{{"type": "x"}}]\n{scene("c")}\n{{"shapes": [{{"id": "cut\n{scene("d")}\n'
        for source in ("-", self.write("stream.json", text).name):
            done = self.collide("convert", source, stdin=text, status=2)
            self.assertEqual([line[7] for line in done.stdout.splitlines() if line.startswith('{"id"')], list("abcd"))
            self.assertEqual([line.split(": ")[0] for line in done.stderr.splitlines()], [f"{source}:2", f"{source}:4"])

    def test_each_scene_is_answered_as_it_arrives(self):
        with subprocess.Popen(
            [COLLIDE, "convert", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        ) as process:
            for name in (b"first", b"second"):
                process.stdin.write(b'[{"id": "%s", "type": "point"}]' % name)
                answer = b""
                while not answer.endswith(b"]}\n"):
                    self.assertTrue(select.select([process.stdout], [], [], 60)[0])
                    answer += process.stdout.read(4096)
                self.assertIn(name, answer)


class Imports(SceneTest):
    def setUp(self):
        super().setUp()
        self.write(
            "мои вещи/props.json",
            [
                {
                    "id": "a",
                    "layer": "wood",
                    "space": "x",
                    "properties": {"tags": ["big"], "n": 1},
                    "type": "circle",
                    "radius": 1,
                    "position": [2, 0],
                },
                {"id": "b", "layer": "iron", "space": "y", "motion": [1, 0], **POINT},
            ],
        )

    def imported(self, **fields):
        return self.shapes([{"id": "i", "type": "import", "file": "мои вещи\\props.json", **fields}])

    def test_shapes_are_prefixed_placed_and_moved_into_the_space(self):
        self.assertEqual(
            [(s["id"], s["layer"], s["space"], s["position"]) for s in self.imported(position=[1, 1], space="z")],
            [("i/a", "wood", "z", [3, 1]), ("i/b", "iron", "z", [1, 1])],
        )

    def test_a_turned_import_keeps_the_inner_placement(self):
        a, b = self.imported(rotation=90, layer="mine", properties={"n": 2})
        self.assertEqual(
            (a["rotation"], a["parts"][0]["position"], a["layer"], a["properties"]),
            (90, [2, 0], "mine", {"tags": ["big"], "n": 2}),
        )
        self.assertEqual(b["motion"], [0, 1])

    def test_select(self):
        for selector, ids in [
            ({"layer": "i*"}, ["i/b"]),
            ({"id": ["a", "b"], "space": "x"}, ["i/a"]),
            ({"properties": {"tags": "big", "n": 1.0}}, ["i/a"]),
            ({"properties": {"n": None}}, ["i/b"]),
            ({"id": "z", "allow_empty": True}, []),
        ]:
            self.assertEqual([s["id"] for s in self.imported(select=selector)], ids)

    def test_an_import_as_a_prototype_is_one_shape(self):
        scene = self.convert(
            {
                "prototypes": {"p": {"type": "import", "file": "мои вещи/props.json"}},
                "shapes": [{"type": "instance", "of": "p"}],
            }
        )
        self.assertEqual([part["type"] for part in scene["prototypes"]["p"]["parts"]], ["circle", "point"])

    def test_prototypes_of_one_name_stay_apart(self):
        self.write(
            "other.json",
            {"prototypes": {"p": {"type": "circle", "radius": 2}}, "shapes": [{"type": "instance", "of": "p"}]},
        )
        scene = self.convert(
            {
                "prototypes": {"p": POINT},
                "shapes": [{"type": "instance", "of": "p"}, {"type": "import", "file": "other.json"}],
            }
        )
        self.assertEqual([scene["prototypes"][s["of"]]["type"] for s in scene["shapes"]], ["point", "circle"])

    def test_base_dir_and_letter_case(self):
        done = self.collide(
            "convert",
            "-",
            "--base-dir",
            "мои вещи",
            stdin=[{"type": "import", "file": "Props.JSON", "select": {"id": "a"}}],
        )
        self.assertIn('"#0/a"', done.stdout)

    def test_faults_are_named(self):
        self.write("loop.json", [{"type": "import", "file": "scene.json"}])
        for fields, words in [
            ({"file": "none.json"}, "[missing-file]"),
            ({"file": "loop.json"}, "[reference-cycle]"),
            ({"file": "мои вещи"}, "not a regular file"),
            ({"select": {"layer": "stone"}}, 'the layers are "wood", "iron"'),
            ({"select": {"layr": "x"}}, 'did you mean "layer"'),
        ]:
            self.assertIn(words, self.error([{"type": "import", "file": "мои вещи/props.json", **fields}]))


if __name__ == "__main__":
    unittest.main()
