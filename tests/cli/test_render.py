"""What `render` draws, read back from the SVG."""

import json
import math
import re
import unittest
import xml.etree.ElementTree as ET

from harness import ROOT, SAMPLES, SHARED, CliTest, needs_shared

LEVEL = SAMPLES / "level.json"
README_PICTURE = ["render", "samples/level.json", "--contacts", "--ids"]


def rect(name, x, y, width, height, **more):
    return {"id": name, "type": "rect", "position": [x, y], "size": [width, height], **more}


def rings(path):
    """The end points of a path's steps, in pixels, for each of its subpaths."""
    found = []
    for command, numbers in re.findall(r"([MLA])([^MLAZ]*)", path.get("d")):
        if command == "M":
            found.append([])
        found[-1].append(tuple(map(float, numbers.split()[-2:])))
    return found


def area(ring):
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1])) / 2


def classed(element, name):
    return element.findall(f".//*[@class='{name}']")


def titled(element, group):
    return {item.find("{*}title").text: item for found in classed(element, group) for item in found}


class Panel:
    """Reads scene coordinates as a person would: off the rulers."""

    def __init__(self, element):
        self.element = element
        self.ticks = []
        for axis, name in enumerate(["ruler-x", "ruler-y"]):
            [ruler] = classed(element, name)
            values = [float(text.text) for text in ruler.findall("{*}text")]
            self.ticks.append(list(zip([tick[0][axis] for tick in rings(ruler.find("{*}path"))], values)))

    def place(self, pixel):
        ends = [(ticks[0], ticks[-1]) for ticks in self.ticks]
        return tuple(round(v0 + (at - p0) * (v1 - v0) / (p1 - p0), 1) for at, ((p0, v0), (p1, v1)) in zip(pixel, ends))

    def rings(self, path):
        return [[self.place(pixel) for pixel in ring] for ring in rings(path)]

    def outline(self, title):
        return self.rings(titled(self.element, "shapes")[title].find("{*}path"))


class RenderTest(CliTest):
    def svg(self, scene, *flags):
        source = ["-"] if isinstance(scene, (list, dict, str)) else [scene]
        return ET.fromstring(self.collide("render", *source, *flags, stdin=scene if source == ["-"] else "").stdout)

    def panel(self, scene, *flags):
        [element] = classed(self.svg(scene, *flags), "panel")
        return Panel(element)

    def test_the_readme_picture_is_current(self):
        self.assertEqual(self.collide(*README_PICTURE, cwd=ROOT).stdout, (ROOT / "docs/images/level.svg").read_text(),
                         f"run: collide {' '.join(README_PICTURE)} -o docs/images/level.svg")

    def test_shapes_lie_where_the_rulers_say_whichever_way_y_points(self):
        for y_axis in ["down", "up"]:
            panel = self.panel({"y_axis": y_axis, "shapes": [rect("a", -20, 10, 60, 30), rect("b", 0, 50, 5, 5)]})
            self.assertEqual(set(panel.outline("a (default)")[0]), {(-20, 10), (40, 10), (40, 40), (-20, 40)})
            (low_pixel, _), *_, (high_pixel, _) = panel.ticks[1]
            self.assertEqual(high_pixel > low_pixel, y_axis == "down")

    def test_a_scene_far_from_the_origin_looks_the_same(self):
        def drawn(offset):
            shapes = [rect("a", offset, offset, 6, 3), rect("b", offset + 4, offset + 1, 4, 4)]
            return ET.tostring(classed(self.svg(shapes), "shapes")[0])

        self.assertEqual(drawn(0), drawn(1e11))

    def test_tiles_and_slopes_have_no_seams_until_pieces_are_asked_for(self):
        [outline] = self.panel(LEVEL).outline("terrain (ground)")
        self.assertAlmostEqual(area(outline), 384 * 32 + 48 * 48 * 1.5 + 48 * 32 + 32 * 16, delta=1)
        self.assertEqual(classed(self.svg(LEVEL), "pieces"), [])
        panel = self.panel(LEVEL, "--pieces")
        [pieces] = classed(titled(panel.element, "shapes")["terrain (ground)"], "pieces")
        self.assertGreater(len(panel.rings(pieces)), 4)
        self.assertAlmostEqual(sum(map(area, panel.rings(pieces))), area(outline), delta=1)

    def test_a_hole_winds_against_its_ring_even_when_mirrored(self):
        shape = {"id": "frame", "type": "tilemap", "tile_size": [10, 10], "rows": ["###", "#.#", "###"], "scale": [-1, 1]}
        self.assertEqual(sorted(map(area, self.panel([shape]).outline("frame (default)"))), [-100, 900])

    def test_round_shapes_are_arcs_and_curves_are_not_filled(self):
        panel = self.panel([
            {"id": "pill", "type": "capsule", "a": [0, 0], "b": [40, 0], "radius": 10},
            {"id": "loop", "type": "polyline", "closed": True, "points": [[0, 20], [40, 20], [0, 40]]},
            {"id": "dot", "type": "point", "position": [30, 40]}])
        self.assertEqual(set(panel.outline("pill (default)")[0]), {(0, 10), (-10, 0), (0, -10), (40, -10), (50, 0), (40, 10)})
        shapes = titled(panel.element, "shapes")
        self.assertEqual(shapes["pill (default)"].find("{*}path").get("d").count("A"), 4)
        self.assertEqual(shapes["loop (default)"].find("{*}path").get("fill"), "none")
        self.assertEqual(panel.outline("loop (default)"), [[(0, 20), (40, 20), (0, 40), (0, 20)]])
        self.assertEqual(len(panel.outline("dot (default)")), 1)

    def test_each_layer_has_its_own_colour_in_the_legend(self):
        picture = self.svg([rect(i, 2 * i, 0, 1, 1, layer=f"layer{i % 25}") for i in range(50)])
        legend = {entry.find("{*}text").text.strip(): entry.find("{*}rect").get("fill") for entry in classed(picture, "legend")[0]}
        self.assertEqual(len(set(legend.values())), 25)
        for title, shape in titled(picture, "shapes").items():
            self.assertEqual(shape.get("fill"), legend[title.split("(")[1][:-1]])

    def test_arrows_are_the_translations_that_check_reports(self):
        self.assertEqual(classed(self.svg(LEVEL), "contacts"), [])
        panel = self.panel(LEVEL, "--margin", 10)
        markers = titled(panel.element, "contacts")
        contacts = self.json("check", LEVEL, "--margin", 10)["contacts"]
        self.assertEqual([title.split()[:3] for title in markers], [[c["a"] + ",", c["b"] + ":", c["kind"]] for c in contacts])
        for contact, marker in zip(contacts, markers.values()):
            if contact["kind"] != "overlap":
                continue
            line, _, head = (panel.rings(path)[0] for path in marker.findall("{*}path"))
            for axis in [0, 1]:
                self.assertAlmostEqual(line[0][axis], contact["points"][0][axis], delta=0.1)
                self.assertAlmostEqual(head[0][axis] - line[0][axis], contact["normal"][axis] * contact["depth"], delta=0.15)

    def test_bounds_cells_and_ids(self):
        panel = self.panel([{"id": "ball", "type": "circle", "radius": 8, "position": [10, 10]}, rect("far", 70, 70, 5, 5)],
                           "--bounds", "--ids", "--cells", "--broadphase", "grid", "--cell-size", 32)
        self.assertEqual(panel.rings(classed(panel.element, "bounds")[0][0]), [[(2, 2), (18, 2), (18, 18), (2, 18)]])
        self.assertEqual([text.text for text in classed(panel.element, "labels")[0]], ["ball", "far"])
        corners = {y for cell in classed(panel.element, "cells")[0] for _, y in panel.rings(cell)[0]}
        self.assertLessEqual({32, 64}, corners)
        self.assertIn("no-cells", self.collide("render", LEVEL, "--cells", "--broadphase", "pairwise").stderr)

    def test_sight_lights_what_a_wall_does_not_hide(self):
        scene = [rect("wall", 10, -10, 2, 20, layer="solid"), rect("hidden", 30, -2, 4, 4), rect("seen", -30, -30, 4, 4),
                 rect("far", 36, 38, 4, 2)]

        def drawn(*flags):
            panel = self.panel(scene, "--visible-from", "0,0", "--blockers", "solid", *flags)
            [light] = panel.rings(classed(panel.element, "light")[0][0])
            return abs(area(light)), [title.split()[0] for title, shape in titled(panel.element, "shapes").items() if shape.get("opacity")]

        lit, faded = drawn("--radius", 20)
        self.assertAlmostEqual(lit, math.pi * 400 * 3 / 4 + 100, delta=3)
        self.assertEqual(faded, ["hidden", "seen", "far"])
        self.assertEqual(drawn()[1], ["hidden"])
        for flags in [["--radius", 5], ["--visible-from", "1"], ["--visible-from", "1,1", "--blockers", "solids"]]:
            self.assertIn(flags[-2], self.refused("render", "-", *flags, stdin=scene))

    def test_spaces_lie_side_by_side_at_one_scale(self):
        scene = [rect(f"s{i}", i, 0, 10, 10, space=f"frame {i}") for i in range(3)]
        panels = classed(self.svg(scene, "--contacts"), "panel")
        self.assertEqual([classed(panel, "caption")[0].text for panel in panels], ["frame 0", "frame 1", "frame 2"])
        squares = [rings(classed(panel, "shapes")[0].find(".//{*}path"))[0] for panel in panels]
        for i, square in enumerate(squares):
            self.assertAlmostEqual(area(square) / area(squares[0]), 1, places=3)
            for other in squares[:i]:
                self.assertTrue(min(square)[0] > max(other)[0] or min(square)[1] > max(other)[1])
        self.assertEqual(list(titled(self.svg(scene, "--space", "* 1"), "shapes")), ["s1 (default)"])
        self.assertIn('did you mean "frame 1"', self.refused("render", "-", "--space", "frame1", stdin=scene))

    def test_a_stream_of_scenes_gives_a_panel_each(self):
        picture = self.svg(json.dumps([rect("a", 0, 0, 1, 1)]) + "\n" + json.dumps([rect("a", 0, 0, 2, 2)]))
        self.assertEqual([caption.text for caption in classed(picture, "caption")], ["scene 1", "scene 2"])

    def test_names_stay_text(self):
        name = "<b a='1'>&\"Ж]]>"
        picture = self.svg([rect(name, 0, 0, 9, 9, layer=name, space=name), rect("\x01\uffff", 1, 1, 2, 2, space=name)], "--ids", "--contacts")
        self.assertEqual(list(titled(picture, "shapes")), [f"{name} ({name})", "\\x01\\uffff (default)"])
        self.assertEqual(classed(picture, "caption")[0].text, name)

    def test_scenes_with_no_extent(self):
        empty = {"type": "tilemap", "tile_size": [1, 1], "rows": ["."]}
        for scene in [[], [{"type": "point"}], [empty], [{"type": "segment", "a": [0, 0], "b": [0, 5]}], [{"type": "circle", "radius": 1e-300}]]:
            for flags in [["--ids", "--bounds", "--contacts"], ["-f", "html"]]:
                self.assertNotRegex(self.collide("render", "-", *flags, stdin=scene).stdout, r"[-, \"\[ML](nan|inf)\b")
            self.assertEqual(len(titled(self.svg(scene), "shapes")), len(scene))

    def test_the_output_name_picks_the_format(self):
        for name, start in [("a.HTML", "<!DOCTYPE html>"), ("a.svg", "<svg")]:
            self.collide("render", LEVEL, "-o", name)
            self.assertTrue((self.dir / name).read_text().startswith(start))
        self.assertIn("not .png", self.refused("render", LEVEL, "-o", "a.png"))
        self.assertEqual(self.svg(LEVEL, "--width", 500).get("width"), "500")
        self.assertIn("--width", self.refused("render", LEVEL, "--width", 5))

    def test_a_failure_keeps_the_old_picture(self):
        old = self.write("old.svg", "old")
        self.refused("render", "-", "-o", old, stdin=[{"type": "circel"}])
        self.assertEqual(old.read_text(), "old")

    def test_too_many_vertices_are_refused(self):
        blob = {"type": "polygon", "points": [[i, i * i] for i in range(10_000)]}
        scene = {"prototypes": {"blob": blob}, "shapes": [{"type": "instance", "of": "blob"}] * 6000}
        self.assertIn("limit-exceeded", self.refused("render", "-", stdin=scene))

    def test_threads_do_not_change_the_bytes(self):
        scene = [rect(i, i % 50 * 3, i // 50 * 3, 4, 2) for i in range(2000)]
        for kind in ["svg", "html"]:
            flags = ["render", "-", "-f", kind, "--contacts", "--ids", "--cells", "--threads"]
            self.assertEqual(self.collide(*flags, 1, stdin=scene).stdout, self.collide(*flags, 3, stdin=scene).stdout)

    @needs_shared
    def test_real_files_have_every_shape_drawn(self):
        for name in ["physicseditor/pinball/physics.json", "tiled/sticker-knight/map/sandbox.tmx", "aseprite/peachy/faces.json",
                     "ldtk/ldtk-samples/Typical_2D_platformer_example.ldtk", "sprites/kenney/items/star.png"]:
            path = SHARED / "corpus" / name
            shapes = titled(self.svg(path, "--pieces", "--ids", "--contacts"), "shapes")
            self.assertEqual(len(shapes), self.json("check", path)["summary"]["shapes"])
            self.assertTrue(all(shape.find("{*}path") is not None for shape in shapes.values()))


if __name__ == "__main__":
    unittest.main()
