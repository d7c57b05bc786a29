"""Every kind of JSON file is read by the same rules, from a file or a pipe, in any encoding."""

import json
import subprocess
import unittest

from harness import COLLIDE, CliTest

BALLS = [{"id": name, "type": "circle", "radius": 2, "position": [x, 0]} for name, x in (("é", 0), ("𝄞", 1))]


class Keys(CliTest):
    def suite(self, test):
        self.write("level.json", BALLS)
        return self.write("collide.json", '{"tests": [{"files": "level.json",\n' + test + "}]}")

    def test_a_suite_may_not_have_a_key_in_two_spellings(self):
        suite = self.suite('"Rules": [{"rule": "no-overlap"}],\n"rules": [{"rule": "exists"}]')
        self.assertRegex(self.refused("test", suite), r'collide.json:3: .*already on line 2, as "Rules".*duplicate-key')

    def test_an_escaped_key_is_the_key(self):
        suite = self.suite(r'"r\u0075les": [{"rul\u0065": "no-overlap"}]')
        self.assertIn("no-overlap", self.collide("test", suite, status=1).stdout)

    def test_questions_editors_files_and_snapshots_refuse_a_repeated_key(self):
        level = self.write("level.json", BALLS)
        answer = self.collide("query", level, stdin='{"op": "point", "at": [0, 0], "AT": [9, 9]}\n', status=2)
        self.assertEqual(json.loads(answer.stdout)["error"]["code"], "duplicate-key")
        bodies = self.write("ball.json", '{"ball": {"fixtures": [{"circle": {"x": 0, "X": 1, "y": 0, "radius": 1}}]}}')
        self.assertIn("duplicate-key", self.refused("convert", bodies))
        text = '{"format": "collide-snapshot/1", "dimensions": 2, "shapes": [], "Shapes": [], "contacts": []}'
        self.assertIn("duplicate-key", self.refused("diff", self.write("level.json.snap", text), level))

    def test_the_users_own_names_keep_their_letter_case(self):
        prototypes = {"p": {"type": "point"}, "P": {"type": "circle", "radius": 1}}
        scene = self.json("convert", "-", stdin={"prototypes": prototypes, "shapes": [{"type": "instance", "of": "P"}]})
        self.assertEqual(scene["prototypes"], {"P": prototypes["P"]})

    def test_lines_after_the_shapes(self):
        text = '{"shapes": [\n' + '{"type": "point"},\n' * 5 + '],\n"tolerance": "x"}'
        self.assertIn('-:8: error: field "tolerance"', self.refused("convert", "-", stdin=text))


class Vectors(CliTest):
    def test_a_stray_z_is_refused_in_a_scene_and_in_a_rings_file(self):
        ring = [{"x": 0, "y": 0}, {"x": 4, "y": 0, "z": 1}, {"x": 0, "y": 4}]
        for document in ([{"type": "polygon", "points": ring}], [ring]):
            self.assertIn("expected x and y", self.refused("convert", "-", stdin=document))


class Pipes(CliTest):
    def test_a_value_that_looks_like_a_scene_is_still_a_value(self):
        for before, after in (("", ""), ("[", "]"), ("[1,", "]"), ("// note", "")):
            text = '{"shapes":[{"type":"point","properties":' + before + '\n{"format":"x"}' + after + "}]}"
            from_file = self.collide("convert", self.write("scene.json", text)).stdout
            self.assertIn('{"format":"x"}', from_file)
            self.assertEqual(self.collide("convert", "-", stdin=text).stdout, from_file)


class Encodings(CliTest):
    def test_every_unicode_encoding_with_or_without_a_mark(self):
        text = json.dumps(BALLS, ensure_ascii=False)
        clean = self.collide("convert", "-", stdin=text).stdout
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"):
            for mark in ("", "\ufeff"):
                with self.subTest(encoding=encoding, mark=mark):
                    data = (mark + text).encode(encoding)
                    self.assertEqual(self.collide("convert", self.write("scene.json", data)).stdout, clean)
                    piped = subprocess.run([COLLIDE, "convert", "-"], input=data, capture_output=True, check=True)
                    self.assertEqual(piped.stdout.decode(), clean)

    def test_malformed_wide_text_names_its_line(self):
        start = '[\n{"id": "'.encode("utf-16")
        for data in (start + b"\x00\xd8x\x00", start + b"\x00\xd8", start + b"x"):
            message = self.refused("convert", self.write("scene.json", data))
            self.assertRegex(message, r"scene.json:2: .*not well-formed UTF-16")

    def test_lines_in_latin_1_xml(self):
        text = '<?xml version="1.0" encoding="ISO-8859-1"?>\n<!-- ' + "é" * 200 + ' -->\n<map tilewidth="x"/>\n\n\n'
        self.assertIn("map.tmx:3: ", self.refused("convert", self.write("map.tmx", text.encode("latin-1"))))


if __name__ == "__main__":
    unittest.main()
