"""The HTML report of `test`, `diff` and `lint`, as headless Chromium shows it."""

import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from harness import COLLIDE, SAMPLES, CliTest
from overlaps import after_moves, overlapping_pairs
from png_files import mask_png
from solids import box, scene, voxel_mesh
from suites import AWKWARD, polygon, rect, suite

# For each picture: its title, its captions, and the bounds of each highlight in scene units, read off its rulers.
PICTURES = """[...document.querySelectorAll("figure > svg")].map(svg => {
  const reader = (name, offset) => {
    const ticks = [...svg.querySelectorAll(`.ruler-${name} text`)]
      .map(text => [Number(text.getAttribute(name)) - offset, Number(text.textContent)]);
    const [first, last] = [ticks[0], ticks.at(-1)];
    return pixel => first[1] + (pixel - first[0]) * (last[1] - first[1]) / (last[0] - first[0]);
  };
  const [x, y] = [reader("x", 0), reader("y", 3.5)];
  const marks = [...svg.querySelectorAll(".highlights > g")].map(mark => {
    const box = mark.getBBox();
    const ys = () => [y(box.y), y(box.y + box.height)].sort((p, q) => p - q);
    return {
      name: mark.querySelector("title").textContent, pixels: Math.min(box.width, box.height),
      colour: getComputedStyle(mark.querySelector("path")).fill.match(/\\d+/g)?.map(Number),
      bounds: svg.querySelector(".ruler-x") ? [x(box.x), ys()[0], x(box.x + box.width), ys()[1]] : null,
    };
  });
  const texts = selector => [...svg.querySelectorAll(selector)].map(found => found.textContent);
  return {title: texts(":scope > title")[0], captions: texts(".caption"), marks, facets: texts(".facets path").length};
})"""


def tile_map(rows, objects=""):
    cells = ",".join("1" if cell == "#" else "0" for row in rows for cell in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f"""<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
     <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
      <image source="t.png" width="16" height="16"/></tileset>
     <layer id="1" name="Floor" {size}><data encoding="csv">{cells}</data></layer>
     <objectgroup name="Things">{objects}</objectgroup></map>"""


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class ReportPageTest(CliTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1, "the page loads nothing but itself")
        self.assertEqual(self.texts("script"), [])
        self.assertTrue(self.browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))

    def show(self, *args, status=1):
        self.collide(*args, "--html", "report.html", status=status)
        self.browser.open(self.dir / "report.html")

    def show_diff(self, old, new, *flags, kind="json", status=1):
        self.write(f"old.{kind}", old)
        self.write(f"new.{kind}", new)
        self.show("diff", f"old.{kind}", f"new.{kind}", *flags, status=status)

    def texts(self, selector):
        """Of the elements that are not folded away."""
        return self.browser.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter(found => found.tagName === 'SCRIPT' || found.checkVisibility()).map(found => found.innerText)"
        )

    def colour(self, selector, of="color"):
        style = self.browser.evaluate(f"getComputedStyle(document.querySelector({json.dumps(selector)})).{of}")
        return [int(number) for number in re.findall(r"\d+", style)]

    def is_green(self, selector):
        red, green, blue = self.colour(selector)
        return green > red + 15 and green > blue + 15

    def pictures(self):
        return self.browser.evaluate(PICTURES)

    def marks(self, picture, name):
        return [mark for mark in picture["marks"] if mark["name"] == name]

    def assert_bounds(self, mark, expected, delta=0.2):
        for value, wanted in zip(mark["bounds"], expected, strict=True):
            self.assertAlmostEqual(value, wanted, delta=delta, msg=mark)

    def edit(self, name, old, new):
        text = (self.dir / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def test_it_opens_with_each_changed_file_and_shape_once(self):
        shutil.copytree(SAMPLES / "game", self.dir, dirs_exist_ok=True)
        self.edit("levels/meadow.tmx", 'x="112" y="32"', 'x="114" y="32"')
        knight = json.loads((self.dir / "sprites/knight.json").read_text())
        knight["meta"]["slices"][0]["keys"][0]["bounds"].update(x=7, w=15)
        self.write("sprites/knight.json", knight)
        self.show("test")
        self.assertRegex(self.texts("h1")[0], r"checks failed, in 2 of \d files$")
        self.assertEqual(self.texts("#overview td:first-child"), ["levels/meadow.tmx", "sprites/knight.json"])
        self.assertEqual(self.texts("#overview a"), ["Coins/5 change", "body broken rule change"])
        self.assertEqual(self.texts("h3"), ["body", "Coins/5"])
        grown = [text for text in self.texts("article li") if "shape-grew" in text]
        self.assertEqual(len(grown), 1)
        self.assertIn("in frames 0–3", grown[0])
        self.assertEqual([picture["title"] for picture in self.pictures()], ["body/0", "Coins/5"])
        self.assertLess(self.browser.evaluate("document.querySelector('#accept').getBoundingClientRect().bottom"), 720)

    def test_an_edited_prototype_is_drawn_once_in_its_own_file(self):
        shutil.copytree(SAMPLES / "godot", self.dir, dirs_exist_ok=True)
        self.write("collide.json", suite(files=["*.tscn"], snapshot="snapshots/"))
        self.collide("test", "--update")
        self.edit("player.tscn", "Vector2(16, 4)", "Vector2(16, 6)")
        self.show("test")
        self.assertEqual((self.texts("h3"), self.texts("h3 + .place")), (["Sword/Blade"], ["player.tscn"]))
        self.assertEqual(self.texts(".alike > summary"), ["The same change in 1 other shape"])
        self.assertEqual(len(self.pictures()), 1)

    def test_its_command_accepts_the_changes_shown_and_mends_no_rule(self):
        path = "it's here/my suite.json"
        self.write(path, suite({"rule": "no-overlap"}, files=["*.scene"], snapshot="snapshots/"))

        def write_scenes(x, y):
            for name in "a b", "other":
                shapes = [rect("wall", 0, 0, 9, 9), rect("hero", x, 0, 2, 2), rect("coin", 30, y, 1, 1)]
                self.write(f"it's here/{name}.scene", shapes)

        write_scenes(20, 0)
        self.collide("test", path, "--update")
        write_scenes(8, 5)
        self.show("test", path, "--filter", "*a b*")
        self.assertEqual(self.texts("h2"), ["Broken rules", "Changes that can be accepted"])
        self.assertEqual(self.texts("section:last-of-type h3"), ["coin", "hero"])
        self.assertNotEqual(self.colour(".badge.broken"), self.colour(".badge.changed"))
        self.assertEqual(sum(len(self.marks(one, "the move that parts them")) for one in self.pictures()), 1)
        search = f"{Path(COLLIDE).parent}{os.pathsep}{os.environ['PATH']}"
        command = self.texts("#accept pre")[0]
        subprocess.run(command, shell=True, cwd=self.dir, env={**os.environ, "PATH": search}, capture_output=True)
        self.show("test", path, "--filter", "*a b*")
        self.assertEqual((self.texts("h2"), self.texts("#accept")), (["Broken rules"], []))
        self.show("test", path, "--filter", "*other*")
        self.assertEqual(len(self.texts("#accept")), 1)

    def test_errors_and_warnings_look_different(self):
        bow = polygon("bow", [[50, 0], [60, 10], [60, 0], [50, 10]])
        self.write("a.json", [bow, rect("one", 0, 0, 9, 9), rect("two", 0, 0, 9, 9)])
        self.write("b.json", "{")
        self.show("lint", "a.json", "b.json", status=2)
        self.assertEqual(self.texts("h2"), ["Could not be checked", "Errors", "Warnings"])
        self.assertEqual(self.texts("article.warning h3"), ["two"])
        for part, of in ("article", "borderLeftColor"), ("article .badge", "backgroundColor"):
            self.assertNotEqual(self.colour(part + ".error", of), self.colour(part + ".warning", of))

    def test_a_floor_that_was_not_read_is_never_green(self):
        self.write("t.png", mask_png(["#" * 16] * 16))
        spawn = '<object id="1" x="8" y="8"><point/></object>'
        old, new = tile_map(["...", "###"], spawn), tile_map(["...", "#.#"], spawn)
        self.show_diff(old, old, "--solid", "layer=Floor", kind="tmx", status=0)
        self.assertEqual((self.texts("h1"), self.is_green("h1")), (["no differences"], True))
        self.write("new.tmx", new)
        self.write("collide.json", suite({"rule": "exists"}, files=["*.tmx"]))
        for args in ("diff", "old.tmx", "new.tmx"), ("lint", "old.tmx", "new.tmx"), ("test",):
            for quiet in [], ["--quiet"]:
                self.show(*args, *quiet, status=0)
                self.assertIn("left out", self.texts("h1")[0], args)
                self.assertFalse(self.is_green("h1"))
                self.assertRegex(" ".join(self.texts("#left-out li")), r"Floor.*new\.tmx")

    def test_a_godot_floor_that_is_unseen_is_left_out_but_a_menu_is_not(self):
        root = '[gd_scene format=3]\n\n[node name="Root" type="Node3D"]\n'
        self.write("menu.tscn", root)
        self.show("lint", "menu.tscn", status=0)
        self.assertEqual((self.is_green("h1"), self.texts("#notes summary")), (True, ["1 note"]))
        level = root + '\n[node name="Floor" type="CSGBox3D" parent="."]\nuse_collision = true\n'
        self.show_diff(level, level + "size = Vector3(9, 1, 9)\n", kind="tscn", status=0)
        self.assertFalse(self.is_green("h1"))
        self.assertRegex(self.texts("#left-out li")[0], "Floor.*unseen-collision")

    def test_each_added_and_removed_area_is_coloured_and_has_a_close_up(self):
        self.write("t.png", mask_png(["#" * 16] * 16))
        old, new = tile_map(["." * 40, "#" * 40]), tile_map(["#" + "." * 38 + "#", "#" * 5 + "." + "#" * 34])
        self.show_diff(old, new, "--solid", "layer=Floor", kind="tmx")
        whole, *close = self.pictures()
        self.assertEqual(sorted(mark["name"] for mark in whole["marks"]), ["added", "added", "removed"])
        listed = self.texts("article ol li")
        self.assertEqual(len(listed), len(close))
        cells = set()
        for line, picture in zip(listed, close):
            change, column, row = re.match(r"(\w+) cell \((\d+), (\d+)\)", line).groups()
            x, y = int(column) * 16, int(row) * 16
            cells.add((change, x, y))
            (mark,) = self.marks(picture, change)
            self.assert_bounds(mark, [x, y, x + 16, y + 16])
            self.assertGreater(mark["pixels"], 40)
            red, green, _ = mark["colour"]
            self.assertEqual(green > red, change == "added")
        self.assertEqual(cells, {("added", 0, 0), ("added", 624, 0), ("removed", 80, 16)})

    def test_an_overlap_shows_the_move_that_ends_it(self):
        self.write("scene.json", [rect("level", 0, 50, 900, 50), rect("hero", 400, 33, 10, 20)])
        self.write("collide.json", suite({"rule": "no-overlap"}))
        self.show("test")
        self.assertEqual(self.texts(".advice"), ["Moving hero by (0, -3) parts the two."])
        (arrow,) = self.marks(self.pictures()[0], "the move that parts them")
        self.assertAlmostEqual(arrow["bounds"][3] - arrow["bounds"][1], 3, delta=0.1)

    def test_the_advice_parts_every_pair(self):
        for dimensions in 2, 3:
            pairs = overlapping_pairs(dimensions, 12)
            self.write("collide.json", suite({"rule": "no-overlap"}))
            apart = after_moves(pairs, {f"small{i}": [0, 50] for i in range(12)})
            self.write("apart.json", apart)
            self.write("scene.json", pairs)
            for args in ["test"], ["diff", "apart.json", "scene.json"]:
                self.show(*args)
                said = [re.match(r"Moving (\w+) by \((.*)\)", text).groups() for text in self.texts(".advice")]
                moves = {name: json.loads(f"[{by}]") for name, by in said}
                self.assertEqual(set(moves), {f"small{i}" for i in range(12)})
                for share, left in (1, 0), (0.95, 12):
                    contacts = self.json("check", "-", stdin=after_moves(pairs, moves, share))["contacts"]
                    self.assertEqual([contact["kind"] for contact in contacts].count("overlap"), left)

    def test_a_3d_change_is_seen_from_a_side_that_shows_it(self):
        for axis, name in enumerate("xyz"):
            high = [3 if i == axis else 2 for i in range(3)]
            self.show_diff(scene(box([0, 0, 0], [2, 2, 2], id="a")), scene(box([0, 0, 0], high, id="a")))
            picture = self.pictures()[0]
            across, upright = re.search(r"\((.), (.)\)", picture["captions"][0]).groups()
            self.assertIn(name, (across, upright))
            self.assert_bounds(self.marks(picture, "added")[0], [2, 0, 3, 2] if name == across else [0, 2, 2, 3], 0.02)

    def test_a_dent_that_alters_no_outline_is_seen_from_an_angle(self):
        cells = {(x, y, z) for x in range(3) for y in range(3) for z in range(3)}
        self.show_diff(scene(voxel_mesh(cells, id="a")), scene(voxel_mesh(cells - {(1, 1, 0)}, id="a")))
        (picture,) = self.pictures()
        self.assertEqual(picture["captions"], ["before", "after"])
        self.assertGreater(picture["facets"], 6)

    def test_a_collider_is_drawn_over_its_mesh_from_a_side_that_shows_the_misfit(self):
        self.write("collide.json", suite({"rule": "fits-mesh", "model": "model.json", "distance": 0.1}))
        for axis, name in enumerate("xyz"):
            cube, longer = ([size if i == axis else 2 for i in range(3)] for size in (2, 3))
            collider, model = (longer, cube) if axis == 1 else (cube, longer)
            self.write("scene.json", scene(box([0, 0, 0], collider, id="collider")))
            self.write("model.json", scene(box([0, 0, 0], model, id="model")))
            self.show("test")
            self.assertIn(name, re.search(r"\((.), (.)\)", self.pictures()[0]["captions"][0]).groups())
            drawn = self.browser.evaluate("[...document.querySelectorAll('.shapes title')].map(one => one.textContent)")
            self.assertEqual(drawn, ["mesh (mesh)", "collider (collider)"])

    def test_a_body_that_is_cut_off_or_gets_out_is_drawn(self):
        walls = [rect("top", 0, 0, 100, 4), rect("left", 0, 4, 4, 32), rect("bottom", 0, 36, 100, 4)]
        walls += [rect("door", 50, 4, 4, 26), rect("right", 96, 4, 4, 32)]
        things = [rect("hero", 10, 10, 8, 8, role="marker"), rect("coin", 80, 10, 4, 4, role="sensor")]
        self.write("scene.json", walls + things)
        self.write("collide.json", suite({"rule": "reachable", "from": {"id": "hero"}, "to": {"id": "coin"}}))
        self.show("test")
        (picture,) = self.pictures()
        self.assert_bounds(self.marks(picture, "where its centre can go")[0], [8, 8, 46, 32])
        self.assertEqual([round(y) for y in self.marks(picture, "tightest place")[0]["bounds"][1::2]], [30, 36])
        self.assertEqual(len(self.marks(picture, "cut off")), 1)
        self.write("scene.json", walls[1:] + things)
        self.write("collide.json", suite({"rule": "enclosed", "from": {"id": "hero"}}))
        self.show("test")
        self.assertLessEqual({"way out", "leak"}, {mark["name"] for mark in self.pictures()[0]["marks"]})

    def test_names_stay_text(self):
        name = f"<i>{AWKWARD}" + "x" * 300
        self.show_diff([rect(name, 0, 0, 4, 4), rect("b", 9, 0, 9, 9)], [rect(name, 6, 0, 4, 4), rect("b", 9, 0, 9, 9)])
        self.assertEqual(self.browser.evaluate("document.querySelectorAll('i, b').length"), 0)
        for selector in "h3", "#overview a", ".advice":
            self.assertIn("<i>a<b>&\"c' ]]>", self.texts(selector)[0])


if __name__ == "__main__":
    unittest.main()
