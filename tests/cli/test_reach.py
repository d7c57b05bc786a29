"""The question `reach`, the rules `reachable` and `enclosed`, and their pictures."""

import json
import unittest
from xml.etree import ElementTree

import tiled_maps as tiled
from harness import SAMPLES, SHARED, CliTest, needs_shared
from suites import AWKWARD, circle, findings, polygon, rect, suite

TWO_ROOMS = ["#########", "#...#...#", "#.......#", "#...#...#", "#########"]
REACHABLE = {"rule": "reachable", "from": "id=hero", "to": "id=coin"}
ENCLOSED = {"rule": "enclosed", "from": "id=hero"}
ELL = {"type": "polygon", "points": [[0, 0], [4, 0], [4, 2], [2, 2], [2, 4], [0, 4]]}


def tiles(rows, **more):
    return {"id": "walls", "type": "tilemap", "tile_size": 16, "rows": rows, **more}


def hero(size=16, x=20, y=20, **more):
    return rect("hero", x, y, size, size, role="marker", **more)


def coin(x=104, y=24, **more):
    return circle("coin", x, y, 2, role="sensor", **more)


class QuestionTest(CliTest):
    def ask(self, shapes, *options):
        return self.json("query", self.write("scene.json", shapes), "--reach", *options)

    def test_a_door_of_exactly_its_size(self):
        found = self.ask([tiles(TWO_ROOMS), coin()], "16,16:32,32", "--to", "120,24")
        self.assertEqual((found["reached"], found["enclosed"]), (["coin"], True))
        self.assertEqual(found["path"], [[24, 24], [56, 40], [88, 40], [120, 24]])
        left, right = [[24, 24], [56, 24], [56, 40]], [[88, 40], [88, 24], [120, 24], [120, 56], [88, 56], [88, 40]]
        self.assertEqual(found["rings"], [left + right + [[56, 40], [56, 56], [24, 56]]])
        found = self.ask([tiles(TWO_ROOMS), coin()], "16,16:32,32.001", "--to", "110,30")
        self.assertEqual((found["reached"], found["path"]), ([], None))

    def test_places_are_those_of_the_origin(self):
        question = {"op": "reach", "shape": rect("hero", 16, 16, 8, 16), "to": [20, 16]}
        found = self.json("query", self.write("scene.json", [tiles(["###", "#.#", "###"])]), stdin=question)
        self.assertEqual((found["rings"], found["path"]), ([[[16, 16], [24, 16]]], [[16, 16], [20, 16]]))

    def test_nothing_slips_through_a_corner_a_seam_or_a_line(self):
        fence = {"type": "polyline", "closed": True, "points": [[0, 0], [50, 3], [20, 60]]}
        halves = [polygon("a", [[0, 0], [48, 0], [48, 48], [40, 8]]),
                  polygon("b", [[0, 0], [8, 40], [48, 48], [0, 48]])]
        needle = json.dumps({"type": "segment", "a": [22, 22], "b": [25, 25]})
        for shapes in ([tiles([".#.", "#.#", ".#."])], [fence], halves):
            for body in ("24,24", "24,24@1", "22,22:26,26", needle):
                with self.subTest(shapes=shapes, body=body):
                    found = self.ask(shapes, body)
                    self.assertEqual((found["enclosed"], len(found["rings"])), (True, 1))

    def test_a_path_that_grazes_stairs_at_odd_coordinates_can_be_swept(self):
        rows = ["#" * (i + 1) + "." * (7 - i) for i in range(8)]
        for shift in (0.123456789, 1 / 3, 1000 / 7):
            start = {"type": "rect", "size": [16, 16], "position": [shift, shift - 16]}
            scene = self.write("scene.json", [tiles(rows, position=[shift, shift])])
            question = {"op": "reach", "shape": start, "to": [shift + 128, shift + 120]}
            path = self.json("query", scene, stdin=question)["path"]
            for (x, y), (to_x, to_y) in zip(path, path[1:]):
                sweep = {"op": "sweep", "shape": {**start, "position": [x, y]}, "by": [to_x - x, to_y - y]}
                self.assertIsNone(self.json("query", scene, stdin=sweep)["hit"], path)

    def test_a_start_in_a_blocker(self):
        found = self.ask([tiles(TWO_ROOMS), coin(16, 24)], "15,20:25,30", "--to", "40,40")
        self.assertEqual(found, {"reached": [], "enclosed": True, "inside": True, "path": None, "rings": []})

    def test_a_leak_is_the_hole_and_not_the_door_before_it(self):
        rows = TWO_ROOMS[:-1] + ["######.##"]
        found = self.ask([tiles(rows)], "24,24@6")
        self.assertEqual((found["enclosed"], found["leak"], found["leak_width"]), (False, [104, 72], 16))
        scenery = [rect("a", -200, -200, 5, 5), rect("b", 300, 300, 5, 5)]
        self.assertEqual(self.ask([tiles(rows), *scenery], "24,24@6")["leak"], [104, 72])

    def test_only_solids_block_unless_others_are_named(self):
        shapes = [tiles(TWO_ROOMS), coin(), rect("gate", 70, 32, 4, 16, role="one_way")]
        self.assertEqual(self.ask(shapes, "24,24@4")["reached"], ["coin", "gate"])
        self.assertEqual(self.ask(shapes, "24,24@4", "--blockers", "id=walls", "--blockers", "id=gate")["reached"], [])

    @needs_shared
    def test_sealed_room(self):
        room = ("query", SHARED / "faults/sealed-room/room.tmx", "--solid", "layer=Collision", "--reach", "18,18:30,30")
        for more, reached in (((), []), (("--blockers", "Collision"), ["Things/1"])):
            ring = [[22, 22], [42, 22], [42, 26], [22, 26]]
            self.assertEqual(self.json(*room, *more), {"reached": reached, "enclosed": True, "rings": [ring]})

    def test_refusals(self):
        scene = self.write("scene.json", [tiles(TWO_ROOMS)])
        error = self.json("query", scene, stdin={"op": "reach", "shape": ELL}, status=2)["error"]
        self.assertEqual(error["code"], "not-convex")
        self.assertIn("concave", self.refused("render", scene, "--reach", json.dumps(ELL)))
        for command in ("query", "render"):
            self.assertIn("[not-in-3d]", self.refused(command, SAMPLES / "yard.json", "--reach", "0,0@1"))
            self.assertIn("--to goes with --reach", self.refused(command, scene, "--to", "1,1"))
        self.assertIn("--blockers", self.refused("render", scene, "--reach", "24,24", "--blockers", "nothing"))

    def test_picture(self):
        scene = self.write("scene.json", [tiles(["#.#####", "#..#..#", "#######"]), coin(72, 24)])
        drawn = self.collide("render", scene, "--reach", "40,24@4", "--to", "24,24").stdout
        words = "".join(ElementTree.fromstring(drawn).itertext())
        for mark in ("where its centre can go", "leak, 16 wide", "way out", "cut off", "path"):
            self.assertIn(mark, words)


class RuleTest(CliTest):
    def said(self, shapes, rule, status=1, **test):
        if shapes:
            self.write("scene.json", shapes)
        self.write("collide.json", suite(rule, **test))
        return [found["message"] for found in findings(self.json("test", "-f", "json", status=status))]

    def test_a_way_round_the_outside_of_the_map(self):
        objects = tiled.thing(1, 18, 18, 12, 12, type="hero"), tiled.thing(2, 68, 20, 8, 8, type="coin")
        reading = {"files": ["a.tmx"], "solid": ["layer=River"], "roles": {"sensor": ["Things"]}}
        rule = {"rule": "reachable", "from": "class=hero", "to": "class=coin"}
        self.write("a.tmx", tiled.tmx(tiled.tiles("River", ["..#.."] * 4), tiled.things("Things", *objects)))
        self.said(None, rule, status=0, **reading)
        [message] = self.said(None, {**rule, "within_levels": True}, **reading)
        self.assertIn('where "River" meets the level\'s edge', message)
        shorter = tiled.tiles("River", ["....."] + ["..#.."] * 3)
        self.write("a.tmx", tiled.tmx(shorter, tiled.things("Things", *objects)))
        self.said(None, {**rule, "within_levels": True}, status=0, **reading)
        tall = {"type": "box", "size": [8, 17]}
        [message] = self.said(None, {**rule, "within_levels": True, "body": tall}, **reading)
        self.assertIn("and the level's edge, is 16 wide", message)
        [message] = self.said([tiles(TWO_ROOMS), hero(), coin()], {**REACHABLE, "within_levels": True}, status=2)
        self.assertIn("expects the start to be in a Tiled map", message)

    def test_a_wall_that_the_mask_misses_stops_nothing(self):
        def level(gate):
            player = rect("hero", 20, 20, 8, 8, properties={"collision_layer": 1, "collision_mask": 1})
            wall = rect("gate", 32, 16, 16, 16, properties={"collision_layer": gate})
            return [tiles(["###", "#..", "###"]), wall, player]

        self.said(level(4), ENCLOSED, status=0)
        self.said(level(5), {**ENCLOSED, "masks": True}, status=0)
        self.assertIn("can leave", self.said(level(4), {**ENCLOSED, "masks": True})[0])

    def test_the_shapes_of_one_body_move_together(self):
        def level(head_width):
            own = {"body": "hero", "collision_layer": 1}
            return [tiles(TWO_ROOMS), coin(), rect("hero/head", 20, 20, head_width, 12, properties=own),
                    rect("hero/legs", 20, 32, 12, 12, properties=own)]

        rule = {**REACHABLE, "from": "body=hero"}
        [message] = self.said(level(12), rule)
        self.assertIn("is 16 wide, and the body needs 24", message)
        self.assertIn("with its body's other shapes, it is concave", self.said(level(8), rule, status=2)[0])

    def test_a_level_with_targets_needs_a_start(self):
        first, second = {"level": "first"}, {"level": "second"}
        shapes = [tiles(TWO_ROOMS), hero(properties=first), coin(properties=first),
                  circle("far", 900, 0, 2, role="sensor", properties=second)]
        self.assertEqual(self.said(shapes, {**REACHABLE, "to": "role=sensor", "per": "level"}),
                         ['level "second" has targets but no start'])

    def test_a_narrower_gap_on_the_way_out_is_named_too(self):
        rows = [*TWO_ROOMS[:-1], "#####..##"]
        [message] = self.said([tiles(rows), hero(8)], ENCLOSED)
        self.assertIn("which is 32 wide; the way there passes a gap of 16 at (72, 40)", message)

    def test_the_tightest_place(self):
        self.said([tiles(TWO_ROOMS), hero(), coin()], REACHABLE, status=0)
        self.assertEqual(
            self.said([tiles(TWO_ROOMS), hero(17), coin()], REACHABLE),
            ['cannot be reached from "hero": the tightest place on the way, at (72, 40) in "walls", is 16 wide, '
             "and the body needs 17"],
        )

    def test_the_wider_of_two_doors_is_named(self):
        posts = [rect("top", 70, 16, 4, 2), rect("post", 70, 28, 4, 20), rect("bottom", 70, 60, 4, 4)]
        room = tiles(["#########"] + ["#.......#"] * 3 + ["#########"])
        (message,) = self.said([room, *posts, hero(), coin()], REACHABLE)
        self.assertIn('at (72, 54) between "post" and "bottom", is 12 wide', message)

    def test_a_gap_in_a_slanted_line(self):
        fence = {"id": "fence", "type": "polyline", "points": [[5, 0], [40, 0], [40, 40], [-40, 40], [-40, 0], [-5, 0]]}
        for turn in range(7, 360, 31):
            shapes = [{**fence, "rotation": turn}, coin(200, 200), {
                "id": "hero", "type": "compound", "rotation": turn, "parts": [{"type": "point", "position": [9, 20]}]}]
            for rule, radius in ((REACHABLE, 6), (ENCLOSED, 4)):
                (message,) = self.said(shapes, {**rule, "body": {"type": "circle", "radius": radius}})
                self.assertRegex(message, r"at \(0, 0\).* is 10 wide")

    def test_a_sealed_room(self):
        crates = [rect("crate", 120, 56, 8, 8), rect("box", 112, 56, 8, 8)]
        (message,) = self.said([rect("door", 64, 32, 16, 16), tiles(TWO_ROOMS), *crates, hero(), coin()], REACHABLE)
        self.assertRegex(message, r'the way is shut at \((64|72|80), (32|48)\), where "door" meets "walls"')
        self.assertIn("shut here", self.collide("test", "-f", "html", status=1).stdout)
        (message,) = self.said([tiles([row[:4] + "#" + row[5:] for row in TWO_ROOMS]), hero(), coin()], REACHABLE)
        self.assertIn('"walls" has no opening between them', message)

    def test_a_coin_in_a_niche(self):
        rows = ["#####", "#...#", "#...#", "##.##", "##.##", "#####"]
        (message,) = self.said([tiles(rows), hero(20), coin(40, 72)], REACHABLE)
        self.assertIn("is 16 wide, and the body needs 20", message)

    def test_the_body_is_centred_on_the_start(self):
        shapes = [tiles(TWO_ROOMS), {"id": "hero", "type": "point", "position": [24, 24]}, coin()]
        self.said(shapes, {**REACHABLE, "body": {"type": "rect", "size": [16, 16]}}, status=0)
        for rule in (REACHABLE, ENCLOSED):
            (message,) = self.said(shapes, {**rule, "body": {"type": "circle", "radius": 9}})
            self.assertEqual(message, 'a body of 18 x 18 cannot stand here, since it overlaps "walls"')

    def test_a_body_wedged_in_an_open_corridor_is_not_called_enclosed(self):
        shapes = [tiles(["###", "...", "###"]), rect("hero", 20, 15.05, 8, 17.9)]
        self.assertIn("wedged", self.said({"tolerance": 1, "shapes": shapes}, ENCLOSED)[0])

    def test_every_start_or_any(self):
        shapes = [tiles(TWO_ROOMS), hero(17), rect("twin", 84, 40, 17, 17, role="marker"), coin()]
        rule = {**REACHABLE, "from": "role=marker"}
        self.assertEqual(len(self.said(shapes, rule)), 1)
        self.said(shapes, {**rule, "any": True}, status=0)

    def test_nothing_tested(self):
        for rule in (REACHABLE, ENCLOSED):
            self.assertIn("nothing blocks", self.said([hero(), coin()], rule)[0])
            self.assertIn("nothing blocks", self.said([tiles(TWO_ROOMS), hero(), coin()], {**rule, "blockers": "x"})[0])
        self.assertIn("same one shape", self.said(None, {**REACHABLE, "to": "id=hero"})[0])
        self.assertIn("no start", self.said([tiles(TWO_ROOMS), hero(), coin(space="attic")], REACHABLE)[0])

    def test_refusals(self):
        self.write("scene.json", [tiles(TWO_ROOMS), {"id": "hero", "position": [24, 24], **ELL}])
        self.write("collide.json", suite(ENCLOSED))
        done = self.collide("test", status=2)
        self.assertRegex(done.stdout + done.stderr, r'"hero".*concave.*\[not-convex\]')
        self.write("collide.json", suite({**ENCLOSED, "body": ELL}))
        self.assertRegex(self.refused("test"), r"body.*\[not-convex\]")
        self.write("scene.json", {"dimensions": 3, "shapes": [{"id": "hero", "type": "sphere", "radius": 1}]})
        self.write("collide.json", suite(ENCLOSED))
        done = self.collide("test", status=2)
        self.assertIn("[not-in-3d]", done.stdout + done.stderr)

    def test_the_maps_of_a_world_together_and_alone(self):
        def room(name, middle, thing):
            self.write(name, f"""<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
                <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
                <layer name="Walls" width="3" height="3"><data encoding="csv">1,1,1,{middle},1,1,1</data></layer>
                <objectgroup name="{thing}"><object id="1" x="18" y="18" width="12" height="12"/></objectgroup>
                </map>""")

        def world(gap):
            maps = [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 48 + gap, "y": 0}]
            self.write("all.world", {"type": "world", "maps": maps})

        room("a.tmx", "1,0,0", "Hero")
        room("b.tmx", "0,0,1", "Coin")
        world(0)
        test = {"files": ["all.world"], "solid": ["layer=Walls"]}
        enclosed = {"rule": "enclosed", "from": "Hero", "blockers": "Walls"}
        self.said(None, {**enclosed, "rule": "reachable", "to": "Coin"}, status=0, **test)
        self.said(None, enclosed, status=0, **test)
        self.assertRegex(self.said(None, {**enclosed, "per": "level"}, **test)[0], r'^in level "a.*16 wide')
        world(13)
        self.assertIn("13 wide", self.said(None, enclosed, **test)[0])

    def test_names_stay_text_in_the_report(self):
        self.said([tiles(TWO_ROOMS, id=AWKWARD), hero(17), coin()], REACHABLE)
        page = self.collide("test", "-f", "html", status=1).stdout
        self.assertIn("tightest place, 16 wide", page)
        self.assertNotIn("a<b>", page)


if __name__ == "__main__":
    unittest.main()
