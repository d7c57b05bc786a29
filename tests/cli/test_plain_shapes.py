"""The short path for plain shapes gives just what the general reader does, faults included."""

import random
import subprocess
import unittest

from harness import COLLIDE, CliTest

ODD_NUMBERS = "-0 -0.0 05 .5 5. -.5 +1 - 1e2 1E-2 inf -inf nan 0x10 00 -1 1.2.3 99999999999999999999999 null".split()
ODD_MEMBERS = ['"radius": 1', '"size": [1, 2]', '"size": 3', '"ID": "x"', '"id": ""', '"id": 7', '"type": "Box"',
               '"points": [[0, 0], [1, 1]]', '"layer": "é"', '"layer": "a\\tb"', '"scale": 2', '"position": [1, 2, 3]',
               '"rotation": 5', '"layer": ""', '/* a comment */ "space": "s"']


def shape_text(rng, index, is_odd):
    def number():
        if is_odd and rng.random() < 0.1:
            return rng.choice(ODD_NUMBERS)
        return f"{rng.uniform(0, 10 ** rng.randint(0, 6)):.{rng.choice([0, 1, 3, 9, 20])}f}"

    def vector():
        return f"[{rng.choice(['', '-'])}{number()},{rng.choice(['', ' '])}{number()}]"

    kind = rng.choice(["circle", "rect", "box", "polygon"])
    own = {"circle": f'"radius":{number()}', "polygon": f'"points": [{vector()},{vector()} , {vector()}]'}
    members = [f'"type": "{kind}"', own.get(kind, f'"size" : [{number()}, {number()}]')]
    others = [f'"id":"s{index}"', f'"layer": "l{index % 40}"', f'"position":{vector()}', f'"rotation": {number()}']
    members += rng.sample(others, rng.randint(0, 4))
    if is_odd and rng.random() < 0.5:
        members.append(rng.choice(ODD_MEMBERS))
    rng.shuffle(members)
    return "{" + rng.choice([",", ", ", ",\r\n\t"]).join(members) + "}"


class PlainShapes(CliTest):
    def both_ways(self, shapes):
        """An annotation on the first shape sends those after it through the general reader."""
        results = []
        for first in '{"type": "circle", "radius": 1}', '{"type": "circle", "radius": 1, "_": 0}':
            text = "[" + ",\n".join([first, *shapes]) + "]"
            done = subprocess.run([COLLIDE, "convert", "-"], input=text, capture_output=True, encoding="utf-8")
            results.append((done.returncode, done.stdout, done.stderr))
        self.assertEqual(*results, shapes)
        return results[0][0]

    def test_the_same_shapes(self):
        rng = random.Random(1)
        for _ in range(10):
            shapes = [shape_text(rng, index, False).replace("[-0,", "[0,") for index in range(80)]
            self.assertEqual(self.both_ways(shapes), 0)

    def test_the_same_faults(self):
        rng = random.Random(2)
        statuses = [self.both_ways([shape_text(rng, 0, False), shape_text(rng, 1, True)]) for _ in range(100)]
        self.assertGreater(statuses.count(2), 20)
        self.assertGreater(statuses.count(0), 20)

    def test_an_unclosed_list_or_text_is_named_with_its_line(self):
        cases = {'{"type": "box", "size": [1, 2}': "expected a comma or ]", '{"id": "a\nb"}': "a string is not closed"}
        for broken, message in cases.items():
            text = "[" + ",\n".join(['{"type": "point"}', broken] + ['{"type": "point"}'] * 9) + "]"
            self.assertIn(f"a.json:2: error: {message}", self.refused("check", self.write("a.json", text)))

    def test_each_odd_number(self):
        for number in ODD_NUMBERS:
            self.both_ways([f'{{"type": "circle", "radius": 1, "position": [{number}, 1]}}'])


if __name__ == "__main__":
    unittest.main()
