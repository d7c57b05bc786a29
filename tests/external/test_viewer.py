"""The page that `render` writes, used with mouse and keyboard in headless Chromium."""

import random
import unittest

from browser import CHROMIUM, Browser
from harness import SAMPLES, CliTest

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
GREEN = "g > r + 15 && g > b + 15"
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

    def show(self, scene, *flags):
        path = self.write("scene.json", scene) if isinstance(scene, (list, dict)) else scene
        self.collide("render", path, "-o", "page.html", *flags)
        self.browser.open(self.dir / "page.html")
        self.browser.evaluate(PAINTED)
        box = self.browser.evaluate("document.querySelector('main').getBoundingClientRect().toJSON()")
        self.middle = (round(box["x"] + box["width"] / 2), round(box["height"] / 2))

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
