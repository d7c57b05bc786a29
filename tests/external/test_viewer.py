"""The page that `render` writes, used with mouse and keyboard in headless Chromium."""

import colorsys
import json
import random
import re
import unittest

from browser import CHROMIUM, Browser
from harness import SAMPLES, CliTest
from overlaps import after_moves, overlapping_pairs
from solids import box, compound, scene, sphere
from suites import rect

LEVEL = SAMPLES / "level.json"

PAINTED = """new Promise((done, fail) => {
  const look = () => document.querySelector("canvas[aria-busy=false]") ? done() : setTimeout(look, 10);
  requestAnimationFrame(() => requestAnimationFrame(look));
  setTimeout(fail, 60000);
})"""

# Counts the pixels for which the test holds of r, g and b.
PIXELS = """(() => {
  const canvas = document.querySelector("canvas");
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4) {
    const r = data[i], g = data[i + 1], b = data[i + 2];
    if (data[i + 3] > 0 && (%s)) ++count;
  }
  return count;
})()"""

# The colours that each cover many pixels.
LARGE_AREAS = """(() => {
  const canvas = document.querySelector("canvas");
  const counts = new Map();
  for (const pixel of new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer))
    counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 400).map(([pixel]) => [0, 8, 16].map(shift => pixel >> shift & 255));
})()"""

# Keeps the texts of the latest painting, which starts with a call to scale().
RECORD_TEXTS = """(() => {
  const context = CanvasRenderingContext2D.prototype;
  const {fillText, scale} = context;
  if (window.written) return;
  window.written = [];
  context.scale = function (...args) { window.written = []; scale.apply(this, args); };
  context.fillText = function (...args) { window.written.push(args[0]); fillText.apply(this, args); };
})()"""

GREEN = "g > r + 15 && g > b + 15"
GREEN_LINE = "g > r + 40 && g > b + 40"
BLUE = "b > r + 70 && b > g + 30"
RED = "r > 200 && g < 60 && b < 100"


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class ViewerTest(CliTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        self.assertEqual([entry for entry in self.browser.seen("Log.entryAdded") if entry["entry"]["level"] == "error"], [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1, "the page loads nothing but itself")

    def show(self, source, *flags):
        path = self.write("scene.json", source) if isinstance(source, (list, dict)) else source
        self.collide("render", path, "-o", "page.html", *flags)
        self.browser.open(self.dir / "page.html")
        self.browser.evaluate(PAINTED)
        stage = self.place_of("main")
        self.middle = (round(stage["x"] + stage["width"] / 2), round(stage["height"] / 2))

    def place_of(self, selector):
        return self.browser.evaluate(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")

    def find(self, text):
        self.browser.click("#filter")
        self.browser.evaluate("document.querySelector('#filter').select()")
        self.browser.call("Input.insertText", text=text)

    def facts(self):
        return dict(zip(self.texts("#detail dt"), self.texts("#detail dd")))

    def written_after(self, act):
        """The texts that are on the canvas after `act`."""
        self.browser.evaluate(RECORD_TEXTS)
        act()
        self.browser.evaluate(PAINTED)
        return self.browser.evaluate("written")

    def is_in_sight(self, selector):
        """Whether nothing covers or clips its top and its bottom."""
        return self.browser.evaluate(f"""(() => {{
          const found = document.querySelector('{selector}');
          const {{left, top, bottom}} = found.getBoundingClientRect();
          return [top + 2, bottom - 2].every(y => found.contains(document.elementFromPoint(left + 9, y)));
        }})()""")

    def texts(self, selector):
        self.browser.evaluate(PAINTED)
        return self.browser.evaluate(f"[...document.querySelectorAll('{selector}')].map(found => found.textContent)")

    def pixels(self, test):
        self.browser.evaluate(PAINTED)
        return self.browser.evaluate(PIXELS % test)

    def hover(self, right=0, down=0):
        """The scene point and the shapes at this distance from the middle of the picture."""
        self.browser.mouse("Moved", self.middle[0] + right, self.middle[1] + down)
        place, *names = self.texts("#pointer")[0].split(" · ")
        return [float(number) for number in place.split(", ")], names

    def units_per_pixel(self):
        return (self.hover(100)[0][0] - self.hover()[0][0]) / 100

    def assert_near(self, point, expected, delta):
        for value, wanted in zip(point, expected):
            self.assertAlmostEqual(value, wanted, delta=delta)

    def test_drag_pans_and_the_wheel_zooms_about_the_pointer(self):
        self.show(LEVEL)
        home, _ = self.hover()
        self.assert_near(home, [192, 99], 1)
        self.browser.drag(self.middle, (self.middle[0] + 120, self.middle[1] - 40))
        self.assert_near(self.hover(120, -40)[0], home, 0.11)
        before = self.units_per_pixel()
        self.browser.mouse("Wheel", self.middle[0] + 120, self.middle[1] - 40, deltaX=0, deltaY=-500)
        self.assertLess(self.units_per_pixel(), before / 2)
        self.assert_near(self.hover(120, -40)[0], home, 0.11)
        self.browser.click("#fit")
        self.assertEqual(self.hover()[0], home)

    def test_a_contact_in_the_list_zooms_to_it(self):
        self.show(LEVEL)
        contacts = self.json("check", LEVEL)["contacts"]
        self.assertEqual(self.texts("#rows .name"), [f"{c['a']} · {c['b']}" for c in contacts])
        before = self.units_per_pixel()
        self.browser.click("#rows > :nth-child(3)")
        place, names = self.hover()
        self.assert_near(place, contacts[2]["points"][0], 0.2)
        self.assertEqual(names, ["terrain (ground)", "hero (actor)"])
        self.assertLess(self.units_per_pixel(), before / 2)
        self.assertIn(str(contacts[2]["depth"]), self.texts("#detail")[0])
        self.browser.press("ArrowDown")
        self.assert_near(self.hover()[0], contacts[3]["points"][0], 0.2)

    def test_a_hidden_layer_leaves_the_picture_and_the_list(self):
        self.show(LEVEL)
        self.assertGreater(self.pixels(GREEN), 50_000)
        self.browser.click("#layers input")
        self.assertEqual(self.pixels(GREEN), 0)
        self.assertEqual(self.texts("#rows .name"), ["rock · coin5", "crate2 · crate3", "key · exit"])
        self.browser.click("#filter")
        self.browser.call("Input.insertText", text="PROP")
        self.assertEqual(self.texts("#rows .name"), ["crate2 · crate3"])

    def test_each_overlay_changes_the_picture(self):
        self.show(LEVEL, "--broadphase", "grid")
        self.assertGreater(self.pixels(RED), 50)
        pictures = {self.browser.evaluate("document.querySelector('canvas').toDataURL()")}
        for name in ["contacts", "ids", "pieces", "bounds", "cells"]:
            self.browser.click(f"input[name={name}]")
            self.assertEqual(self.pixels(RED), 0)
            pictures.add(self.browser.evaluate("document.querySelector('canvas').toDataURL()"))
        self.assertEqual(len(pictures), 6)

    def test_a_capsule_has_its_true_area_with_y_up_and_far_from_the_origin(self):
        for y_axis, sign in [("down", 1), ("up", -1)]:
            pill = {"type": "capsule", "a": [0, 0], "b": [30, 40], "radius": 10, "position": [1e9, 1e9]}
            self.show({"y_axis": y_axis, "shapes": [pill]})
            self.assertGreater(sign * (self.hover(0, 50)[0][1] - self.hover()[0][1]), 0)
            self.assertAlmostEqual(self.pixels(GREEN) * self.units_per_pixel() ** 2 / (50 * 20 + 314.16), 1, delta=0.03)

    def test_names_stay_text(self):
        name = "</script><!--<i>{{data}}&amp;"
        self.show([{"id": name, "layer": name, "space": name, "type": "circle", "radius": 2},
                   {"id": "b", "space": name, "type": "circle", "radius": 1}], "--ids")
        self.assertEqual(self.texts("#rows .name"), [f"{name} · b"])
        self.assertEqual(self.texts("#layers .name"), [name, "default"])
        self.assertEqual(self.texts("i"), [])

    def test_sight_is_lit(self):
        self.show([{"type": "polyline", "closed": True, "points": [[0, 0], [40, 0], [40, 40], [0, 40]]}], "--visible-from", "20,20", "--radius", 10)
        self.assertAlmostEqual(self.pixels("r > b + 30 && g > b + 30") * self.units_per_pixel() ** 2 / 314.16, 1, delta=0.03)

    def test_a_shape_is_found_by_id_name_or_class(self):
        self.show([rect("Objects/113", 900, 40, 16, 8, properties={"class": "warp", "name": "Cave door"}),
                   rect("Objects/1130", 0, 0, 5, 5), rect("floor", 0, 4, 50, 5)])
        for words, count in ("objects/113", 2), ("WARP", 1), ("cave door", 1):
            self.browser.click("#fit")
            self.find(words)
            self.assertEqual(len(self.texts("#shape-rows .name")), count)
            self.browser.click("#shape-rows > *")
            self.assert_near(self.hover()[0], [908, 44], 0.2)
        self.find("nothing")
        self.assertEqual(self.texts("#shape-rows .name"), [])

    def test_a_click_or_a_tap_tells_of_a_shape(self):
        self.show([rect("room", 0, 0, 100, 60), rect("coin", 45, 26, 10, 8, role="sensor", properties={"worth": 5})])
        self.browser.drag(self.middle, self.middle)
        self.assertEqual(self.texts("#detail .subject"), ["coin"])
        wanted = {"role": "sensor", "position": "45, 26", "size": "10 × 8", "worth": "5"}
        self.assertLessEqual(wanted.items(), self.facts().items())
        finger = {"x": self.middle[0] + 200, "y": self.middle[1]}
        self.browser.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[finger])
        self.browser.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.assertEqual((self.facts()["role"], self.facts()["size"]), ("solid", "100 × 60"))

    def test_one_click_shows_a_layer_alone(self):
        self.show(LEVEL)
        everything = self.pixels(GREEN)
        self.browser.click("#layers > :nth-child(2) button")
        self.assertEqual((self.pixels(GREEN), len(self.texts("#layers input:checked"))), (0, 1))
        self.browser.click("#layers > :nth-child(2) button")
        self.assertEqual(self.pixels(GREEN), everything)

    def test_frames_share_an_origin_and_are_stepped_through_over_their_sprites(self):
        self.show(SAMPLES / "fighter.json")
        captions, places, heads, shirts = [], [], [], []
        for _ in range(5):
            captions += self.written_after(lambda: self.browser.click("#next-frame"))
            places.append(self.hover(0, 100)[0])
            down = round((12 - self.hover()[0][1]) / self.units_per_pixel())
            right = round((24 - self.hover()[0][0]) / self.units_per_pixel())
            heads.append(self.hover(right, down)[1] != [])
            shirts.append(self.pixels(BLUE))
        self.assertEqual(captions, ["0 · idle · 200 ms", "1 · punch · 60 ms", "2 · punch · 100 ms", "3 · punch · 80 ms",
                                    "4 · crouch · 200 ms"])
        self.assertEqual(places, [places[0]] * 5)
        self.assertEqual(heads, [True, True, True, True, False])
        self.assertGreater(shirts[4], 5000)
        self.assertGreater(shirts[0], 1.5 * shirts[4])
        self.browser.press("ArrowLeft")
        self.assertEqual(self.texts("#frame"), ["4 of 5"])
        self.browser.click("input[name=sprites]")
        self.assertEqual(self.pixels(BLUE), 0)

    def test_a_chosen_contact_dims_the_rest_and_is_never_further_out_than_fit(self):
        self.show([rect("bystander", 55, 30, 10, 10, layer="a"), rect("one", 0, 0, 50, 100, layer="b"),
                   rect("two", 45, 45, 100, 10, layer="b")])
        fit = self.units_per_pixel()
        self.assertGreater(self.pixels(GREEN_LINE), 200)
        self.assertLessEqual({"one", "two"}, set(self.written_after(lambda: self.browser.click("#rows > *"))))
        self.assertLessEqual(self.units_per_pixel(), fit * 1.01)
        self.assertGreater(self.pixels("g > r + 3 && g > b + 3"), 200)
        self.assertEqual(self.pixels(GREEN_LINE), 0)

    def test_the_advice_and_the_list_stay_in_sight_with_long_ids(self):
        level = "The_first_and_longest_level_of_the_whole_game"
        hero = f"{level}/Player/a315d323-66b0-11ec-9cd7-8ddce09157bc"
        others = [rect(f"s{i}", 20 * i, 0, 5, 5, layer=f"layer{i}") for i in range(12)]
        self.show([rect(hero, 400, 33, 10, 20), rect(f"{level}/Collisions/1", 0, 50, 900, 50), *others])
        self.browser.click("#rows > *")
        self.assertEqual(self.texts("#advice"), ["Moving Player/a315d323 by 0, -3 parts them"])
        self.assertEqual(self.facts()["first"], hero)
        self.assertEqual((self.is_in_sight("#advice"), self.is_in_sight("#rows > *")), (True, True))

    def test_the_advice_moves_the_smaller_shape_far_enough(self):
        for dimensions in 2, 3:
            pairs = overlapping_pairs(dimensions, 6)
            self.show(pairs)
            moves = {}
            for _ in range(6):
                self.browser.press("ArrowDown")
                name, by = re.match(r"Moving (\w+) by (.*) parts", self.texts("#advice")[0]).groups()
                moves[name] = json.loads(f"[{by}]")
            self.assertEqual(set(moves), {f"small{i}" for i in range(6)})
            for share, left in (1, 0), (0.95, 6):
                contacts = self.json("check", "-", stdin=after_moves(pairs, moves, share))["contacts"]
                self.assertEqual([contact["kind"] for contact in contacts].count("overlap"), left)

    def test_a_3d_contact_is_shown_in_all_three_views(self):
        self.show(scene(box([-90, -9, -90], [90, 0, 90], id="floor"), sphere(1, 70, 0.5, -60, id="ball")))
        written = self.written_after(lambda: self.browser.click("#rows > *"))
        self.assertEqual([text.split()[0] for text in written if "(" in text], ["front", "side", "top"])
        self.assertEqual((written.count("floor"), written.count("ball")), (3, 3))

    def test_hulls_have_their_own_colours_and_shaded_faces(self):
        steps = compound(*(box([2 * i, 0, 0], [2 * i + 2, i + 1, 3]) for i in range(4)))
        self.show(scene(steps, y_axis="up"), "--pieces")
        self.browser.evaluate(PAINTED)
        hues = {}
        for colour in self.browser.evaluate(LARGE_AREAS):
            hue, saturation, _ = colorsys.rgb_to_hsv(*colour)
            if saturation > 0.5:
                hues.setdefault(round(hue * 18), []).append(colour)
        self.assertEqual(len(hues), 4)
        self.assertGreaterEqual(min(map(len, hues.values())), 2, "each shows its top and its front")

    def test_controls_match_the_picture_after_back(self):
        self.show(LEVEL)
        self.browser.click("#layers input")
        self.browser.click("input[name=contacts]")
        self.find("crate")
        # A page with this listener is loaded afresh by Back, and only its controls could be restored.
        self.browser.evaluate("addEventListener('unload', () => {})")
        self.browser.open(self.write("other.html", "<p>elsewhere"))
        self.browser.back()
        is_ticked = [self.texts(f"{switch}:checked") != [] for switch in ["#layers > :first-child input", "[name=contacts]"]]
        self.assertEqual([self.pixels(GREEN) > 0, self.pixels(RED) > 0], is_ticked)
        sought = self.browser.evaluate("document.querySelector('#filter').value")
        self.assertEqual(len(self.texts("#rows .name")) == 6, sought == "")

    def test_an_empty_scene(self):
        self.show([])
        self.assertEqual(self.texts("#summary"), ["0 shapes, 0 contacts"])

    def test_fifty_thousand_shapes(self):
        dice = random.Random(1)
        kinds = [{"type": "circle", "radius": 1.5}, {"type": "box", "size": [3, 2], "rotation": 20}]
        self.show([{**kinds[i % 2], "position": [dice.uniform(0, 900), dice.uniform(0, 900)]} for i in range(50_000)])
        contacts = self.json("check", "scene.json")["contacts"]
        self.assertEqual(self.texts("#summary"), [f"50,000 shapes, {len(contacts):,} contacts"])
        self.assertGreater(self.pixels(GREEN), 50_000)
        self.assertLess(len(self.texts("*")), 300, "the page's size does not grow with the scene")
        self.browser.evaluate("document.querySelector('#contacts').scrollTop = 1e9")
        self.assertEqual(self.texts("#rows .name")[-1], f"{contacts[-1]['a']} · {contacts[-1]['b']}")
        self.browser.click("#rows > :last-child")
        self.assert_near(self.hover()[0], contacts[-1]["points"][0], 0.05)


if __name__ == "__main__":
    unittest.main()
