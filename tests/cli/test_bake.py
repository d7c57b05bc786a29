"""Pieces, merging and fits."""

import json
import math
import random
import unittest

from baked import area, corner_heights, crossings, edges, even_odd_area, polygon, rect, regular, rings_of
from harness import SAMPLES, SHARED, CliTest, needs_shared

ELL = [[0, 0], [40, 0], [40, 10], [10, 10], [10, 40], [0, 40]]
SLOPE = polygon([[0, 16], [16, 0], [16, 16]])


def tilemap(*rows, **more):
    return {"type": "tilemap", "tile_size": [16, 16], "rows": list(rows), **more}


def random_shape(rng, on_grid):
    """Any type, on a grid so that edges coincide, or freely placed."""
    size = lambda: rng.randint(1, 6) if on_grid else rng.uniform(1, 6)
    point = lambda: [size() - 3, size() - 3]
    shape = rng.choice([
        lambda: {"type": "circle", "radius": size() / 2},
        lambda: {"type": "ellipse", "radii": [size(), size()]},
        lambda: {"type": "capsule", "a": point(), "b": point(), "radius": size() / 4},
        lambda: {"type": "polyline", "points": [point() for _ in range(4)], "closed": rng.random() < 0.5},
        lambda: {"type": "point"},
        lambda: {"type": "box", "size": [size(), size()]},
        lambda: polygon([point() for _ in range(rng.randint(3, 9))]),
        lambda: polygon(regular(7, 6), holes=[[point() for _ in range(3)]]),
        lambda: {"type": "compound", "parts": [{"type": "rect", "size": [size(), size()], "position": point()}
                                               for _ in range(3)]},
        lambda: {"type": "tilemap", "tile_size": [2, 2], "tiles": {"/": polygon([[0, 2], [2, 0], [2, 2]])},
                 "rows": ["#" + "".join(rng.choices("##./", k=3)) for _ in range(3)]},
        lambda: {"type": "instance", "of": "ell"},
    ])()
    shape["position"] = [rng.randint(0, 50) if on_grid else rng.uniform(0, 50) for _ in range(2)]
    shape["rotation"] = 90 * rng.randrange(4) if on_grid else rng.uniform(0, 360)
    shape["scale"] = rng.choice([1, 1, [-1, 1], 0.5, [2, 1]])
    return shape


def random_scene(seed):
    rng = random.Random(seed)
    return {"prototypes": {"ell": polygon(ELL, scale=0.125)},
            "shapes": [random_shape(rng, seed % 2 == 0) for _ in range(100)]}


class BakeTest(CliTest):
    def bake(self, scene, *args):
        """Returns the baked shapes, and keeps the report."""
        shapes = self.json("bake", "-", "--report", "report.json", *args, stdin=scene)["shapes"]
        self.report = json.loads((self.dir / "report.json").read_text())
        return shapes

    def pieces(self, scene, *args):
        (shape,) = self.bake(scene, *args)
        pieces = rings_of(shape)
        for piece in pieces:
            self.assertGreater(area(piece), 0)
            self.assertGreater(min(corner_heights(piece)), -1e-9)
        return pieces


class Pieces(BakeTest):
    def test_methods(self):
        plus = [polygon([[1, 0], [2, 0], [2, 1], [3, 1], [3, 2], [2, 2], [2, 3], [1, 3], [1, 2], [0, 2], [0, 1], [1, 1]])]
        self.assertEqual(len(self.pieces(plus)), 3)
        self.assertEqual([len(piece) for piece in self.pieces(plus, "--triangles")], [3] * 10)
        self.assertEqual(sum(map(area, self.pieces(plus, "--fast"))), 5)
        self.assertEqual(sorted(map(len, self.pieces([polygon(regular(9, 5))], "--max-vertices", 8))), [5, 6])

    def test_a_turned_tilemap_is_still_the_fewest_rectangles(self):
        pieces = self.pieces([tilemap("#.#", "###", "#.#", rotation=33, scale=[1, -0.3])])
        self.assertEqual([len(piece) for piece in pieces], [4, 4, 4])

    def test_decimals_in_a_line_make_no_corner(self):
        slope = [[i * 0.1, i * 0.3] for i in range(40)]
        self.assertEqual([len(piece) for piece in self.pieces([polygon(slope + [[0, 20]])])], [3])

    def test_everything_else_is_kept(self):
        shapes = [{"id": "a", "layer": "l", "space": "s", "motion": [1, 2], "properties": {"hp": 3}, "type": "circle",
                   "radius": 2, "position": [5, 6], "scale": 2}]
        settings = {"tolerance": 0.5, "y_axis": "up", "ignore": [["l", "l"]]}
        baked = self.json("bake", "-", stdin={**settings, "shapes": shapes})
        self.assertEqual(baked, {"format": "collide-scene/1", **settings, "shapes": [
            {"id": "a", "layer": "l", "space": "s", "motion": [1, 2], "properties": {"hp": 3}, "type": "compound",
             "parts": [{"type": "circle", "radius": 4, "position": [5, 6]}]}]})

    def test_baking_changes_no_contact(self):
        for seed in range(8):
            scene = random_scene(seed)
            baked = self.collide("bake", "-", *([], ["--max-vertices", 4])[seed // 4], stdin=scene).stdout
            before, after = (self.json("check", "-", stdin=given)["contacts"] for given in (scene, baked))
            self.assertEqual(*([(c["a"], c["b"], c["kind"]) for c in contacts] for contacts in (before, after)))
            for old, new in zip(before, after):
                self.assertAlmostEqual(old["depth"], new["depth"], delta=1e-8, msg=(seed, old))

    def test_threads_change_no_byte(self):
        runs = {self.collide("bake", "-", "-j", j, "--simplify", 0.3, stdin=random_scene(1)).stdout for j in (1, 4)}
        self.assertEqual(len(runs), 1)

    def test_a_sprite_becomes_a_hitbox(self):
        (shape,) = self.json("bake", SAMPLES / "hero.png", "--simplify", 1.5, "--max-vertices", 8)["shapes"]
        (outline,) = self.json("bake", SAMPLES / "hero.png", "--simplify", 1.5, "--chains")["shapes"]
        self.assertLessEqual(max(map(len, rings_of(shape))), 8)
        self.assertEqual(sum(map(area, rings_of(shape))), even_odd_area(rings_of(outline, "polyline")))

    @needs_shared
    def test_awkward_outlines(self):
        for case in json.loads((SHARED / "cases/outlines.json").read_text()):
            with self.subTest(case["name"]):
                pieces = self.pieces([case["shape"]], "--max-vertices", case.get("max_vertices", 0))
                self.assertLessEqual(len(pieces), case["most_pieces"])
                self.assertAlmostEqual(sum(map(area, pieces)) / case["area"], 1, delta=1e-9)
                self.assertEqual([w["position"] for w in self.report["warnings"]],
                                 [case["warning_at"]] if "warning_at" in case else [])

    @needs_shared
    def test_public_outlines_are_covered_once(self):
        rng = random.Random(1)
        cos, sin = math.cos(0.7), math.sin(0.7)
        for path in sorted((SHARED / "corpus/polygons").rglob("*.json")):
            rings = json.loads(path.read_text())
            expected = even_odd_area(rings)
            turned = [[[-x * cos - y * sin, -x * sin + y * cos] for x, y in ring] for ring in rings]
            for given in rings, turned:
                with self.subTest(path.name, turned=given is turned):
                    pieces = self.pieces([polygon(given[0], holes=given[1:])])
                    if expected < 1e-20:
                        self.assertIn("zero-area", [warning["code"] for warning in self.report["warnings"]])
                        continue
                    self.assertAlmostEqual(sum(map(area, pieces)) / expected, 1, delta=1e-9)
                    self.assert_same_cover(given, pieces, rng)

    def assert_same_cover(self, rings, pieces, rng):
        """Along a few lines, each stretch is in one piece if it is inside, else in none."""
        outline, sides = ([edge for ring in group for edge in edges(ring)] for group in (rings, pieces))
        heights = [point[1] for ring in rings for point in ring]
        for _ in range(10):
            y = rng.uniform(min(heights), max(heights))
            steps = [(x, 1 if i % 2 else -1) for i, x in enumerate(crossings(outline, y))]
            steps += [(x, 1) for x in crossings([e for e in sides if e[0][1] > e[1][1]], y)]
            steps += [(x, -1) for x in crossings([e for e in sides if e[0][1] < e[1][1]], y)]
            steps.sort()
            excess = 0
            for (x, step), (next_x, _) in zip(steps, steps[1:]):
                excess += step
                self.assertTrue(excess == 0 or next_x - x < 1e-7, (x, y))


class Merging(BakeTest):
    def test_tiles_slopes_and_rects_become_one_outline(self):
        scene = [tilemap("./#", "###", tiles={"/": SLOPE}, id="tiles"), rect(40, 16, 30, 16, id="ledge")]
        (shape,) = self.bake(scene, "--merge", "--chains")
        (loop,) = rings_of(shape, "polyline")
        self.assertEqual((shape["id"], shape["sources"]), ("tiles", ["tiles", "ledge"]))
        self.assertEqual(sorted(loop), [[0, 16], [0, 32], [16, 16], [32, 0], [48, 0], [48, 16], [70, 16], [70, 32]])
        self.assertEqual(area(loop), 70 * 16 + 256 + 128)

    def test_a_hole_winds_the_other_way(self):
        loops = self.bake([tilemap("###", "#.#", "###")], "--chains")
        self.assertEqual(sorted(map(area, rings_of(loops[0], "polyline"))), [-256, 2304])
        self.assertEqual(self.bake(loops, "--chains"), loops)

    def test_a_weld_closes_a_hairline_gap(self):
        scene = [rect(0, 0, 16, 16), rect(16.001, 0, 15.999, 16)]
        self.assertEqual(len(self.pieces(scene, "--merge")), 2)
        self.assertEqual(len(self.pieces(scene, "--merge", "--weld", 0.0009)), 2)
        (piece,) = self.pieces(scene, "--merge", "--weld", 0.01)
        self.assertEqual(sorted(piece), [[0, 0], [0, 16], [32, 0], [32, 16]])
        self.assertEqual(self.report["total"]["deviation"], 0.0005)

    def test_what_keeps_shapes_apart(self):
        differences = [{}, {"properties": {"name": "x"}}, {"layer": "other"}, {"space": "other"}, {"motion": [1, 0]},
                       {"properties": {"oneWay": True}}, {"properties": {"one_way": "true"}},
                       {"properties": {"sensor": True}}, {"properties": {"material": "ice"}}]
        scene = [rect(i, 0, 1, 1, id=i, **more) for i, more in enumerate(differences)]
        groups = lambda *args: ["".join(shape["sources"]) for shape in self.bake(scene, "--merge", *args)]
        self.assertEqual(groups(), ["01", "2", "3", "4", "56", "7", "8"])
        self.assertEqual(groups("--keep-apart", "na*"), ["0", "1", "2", "3", "4", "56", "7", "8"])

    def test_only_shared_properties_survive(self):
        scene = [rect(i, 0, 1, 1, properties={"name": name, "team": 1, "oneWay": True}) for i, name in enumerate("ab")]
        self.assertEqual(self.bake(scene, "--merge")[0]["properties"], {"team": 1, "oneWay": True})

    def test_a_warning_names_the_member(self):
        self.bake([rect(0, 0, 1, 1), polygon([[0, 0], [2, 2], [2, 0], [0, 2]], id="bow")], "--merge")
        self.assertEqual([(w["code"], w["shape"]) for w in self.report["warnings"]], [("self-crossing", "bow")])

    def test_simplify_works_in_scene_units(self):
        bump = polygon([[0, 0], [10, 0], [10, 10], [5, 10.4], [0, 10]], scale=2)
        self.assertEqual(len(self.pieces([bump], "--simplify", 0.7)[0]), 5)
        self.assertEqual(len(self.pieces([bump], "--simplify", 0.9)[0]), 4)
        self.assertEqual(self.report["total"]["deviation"], 0.8)


class Fits(BakeTest):
    def test_excess_areas(self):
        diamond = [{"type": "box", "size": [6, 8], "rotation": 30}]
        width, height = 6 * math.sqrt(0.75) + 4, 3 + 8 * math.sqrt(0.75)
        for fit, excess in ("aabb", width * height - 48), ("obb", 0), ("hull", 0), ("circle", 25 * math.pi - 48):
            self.bake(diamond, "--fit", fit)
            self.assertAlmostEqual(self.report["total"]["excess_area"], excess, delta=1e-8, msg=fit)
        self.bake([polygon(ELL)], "--fit", "hull")
        self.assertEqual(self.report["total"]["excess_area"], 450)

    def test_boxes_and_circles_are_the_smallest_around_discs(self):
        rng = random.Random(2)
        clouds = [[(rng.uniform(-9, 9), rng.uniform(-9, 9), rng.choice([0, 0, rng.uniform(0.1, 6)]))
                   for _ in range(rng.randint(3, 12))] for _ in range(60)]
        part = lambda x, y, r: {"position": [x, y], **({"type": "circle", "radius": r} if r else {"type": "point"})}
        scene = [{"type": "compound", "parts": [part(*disc) for disc in discs]} for discs in clouds]
        directions = regular(720, 1)
        for discs, circle, box in zip(clouds, self.bake(scene, "--fit", "circle"), self.bake(scene, "--fit", "obb")):
            radius_at = lambda at: max(math.dist(at, disc[:2]) + disc[2] for disc in discs)
            (x, y), radius = circle["parts"][0].get("position", [0, 0]), circle["parts"][0]["radius"]
            self.assertAlmostEqual(radius_at([x, y]), radius, delta=1e-9)
            self.assertGreater(min(radius_at([x + u / 1000, y + v / 1000]) for u, v in directions[::10]), radius - 1e-9)

            reach = [max(px * u + py * v + r for px, py, r in discs) for u, v in directions]
            best = min((reach[i] + reach[i + 360]) * (reach[i + 180] + reach[i + 540]) for i in range(180))
            (corners,) = rings_of(box)
            self.assertLess(area(corners), best * 1.002)
            for (u, v), needed in zip(directions[::10], reach[::10]):
                self.assertGreater(max(px * u + py * v for px, py in corners), needed - 1e-9)

    def test_check_marks_the_contacts_that_only_the_fits_have(self):
        scene = random_scene(3)
        real = {(c["a"], c["b"]) for c in self.json("check", "-", stdin=scene)["contacts"]}
        for fit in "aabb", "obb", "circle", "hull":
            contacts = self.json("check", "-", "--fit", fit, stdin=scene)["contacts"]
            self.assertEqual({(c["a"], c["b"]) for c in contacts if not c.get("false")}, real)
            self.assertGreater(len(contacts), len(real))


class Files(CliTest):
    def setUp(self):
        super().setUp()
        self.write("part one.json", [polygon(ELL)])
        self.write("a.json", [{"id": "i", "type": "import", "file": "part one.json"}])
        self.write("b.json", [rect(0, 0, 1, 1)])

    def test_an_unchanged_file_is_left_alone_and_a_stale_one_is_named(self):
        command = ["bake", "a.json", "b.json", "-o", "out"]
        self.assertIn("missing", self.collide(*command, "--check", status=1).stderr)
        self.assertFalse((self.dir / "out").exists())
        self.collide(*command)
        identity = lambda name: (self.dir / "out" / name).stat().st_ino
        before = identity("a.json"), identity("b.json")
        self.collide(*command, "--check")
        self.write("b.json", [rect(0, 0, 2, 1)])
        stale = self.collide(*command, "--check", "-q", status=1).stderr
        self.assertEqual(stale, "out/b.json: error: it is out of date; bake again without --check [stale-output]\n")
        self.collide(*command)
        self.assertEqual((identity("a.json") == before[0], identity("b.json") == before[1]), (True, False))

    def test_a_checkout_with_crlf_is_not_stale(self):
        command = ["bake", "b.json", "--target", "godot4", "-o", "out/"]
        self.collide(*command)
        baked = self.dir / "out/b.tscn"
        baked.write_bytes(baked.read_bytes().replace(b"\n", b"\r\n"))
        self.collide(*command, "--check")
        self.write("b.json", [rect(0, 0, 2, 1)])
        self.collide(*command, "--check", status=1)

    def test_depfile(self):
        self.collide("bake", "a.json", "--target", "godot4", "-o", "out/", "--depfile", "a.d")
        self.assertEqual((self.dir / "a.d").read_text(), "out/a.tscn: a.json part\\ one.json\na.json:\npart\\ one.json:\n")

    def test_a_bad_file_does_not_stop_the_batch_or_lose_its_old_output(self):
        self.write("a.json", "[{")
        old = self.write("out/a.json", "old")
        self.assertIn("a.json:1", self.refused("bake", "a.json", "b.json", "-o", "out"))
        self.assertEqual((old.read_text(), (self.dir / "out/b.json").exists()), ("old", True))

    def test_a_stream_gives_a_scene_for_each(self):
        stream = json.dumps([rect(0, 0, 1, 1)]) * 2
        self.assertEqual(self.collide("bake", "-", stdin=stream).stdout.count("collide-scene/1"), 2)
        self.assertIn("one scene", self.refused("bake", "-", "--target", "godot4", stdin=stream))

    def test_strict_writes_nothing(self):
        self.refused("bake", "-", "--strict", "-o", "x.json", stdin=[polygon([[0, 0], [2, 2], [2, 0], [0, 2]])])
        self.assertFalse((self.dir / "x.json").exists())

    def test_stats(self):
        stats = self.json("bake", "a.json", "-o", "x.json", "--stats-json", "-")
        self.assertEqual((stats["pieces"], list(stats["ms"])), (2, ["read", "bake", "partition", "write", "total"]))

    def test_refusals(self):
        self.write("other/a.json", [])
        for args, words in [
            ("a.json b.json", "need -o DIR"),
            ("a.json other/a.json -o out", 'would replace the output for "a.json"'),
            ("a.json -o .", 'would replace the input "a.json"'),
            ("a.json --check", "--check needs -o"),
            ("a.json --max-vertices 2", "3 or more"),
            ("a.json --max-vertices 9 --target box2d", "at most 8"),
            ("a.json --pixels-per-meter 0", "--pixels-per-meter expects"),
            ("a.json --chains --target phaser", "no chains"),
            ("a.json --chains --triangles", "do not apply"),
            ("a.json --keep-apart x", "needs --merge"),
        ]:
            self.assertIn(words, self.refused("bake", *args.split()))
        self.assertIn("would replace the input", self.refused("bake", "a.json", "-o", "part one.json"))


if __name__ == "__main__":
    unittest.main()
