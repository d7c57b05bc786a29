"""WebP images, damaged PNG metadata, and where fits-sprite finds its pixels."""

import random
import shutil
import subprocess
import unittest

from harness import CliTest
from png_files import GREY, chunk, mask_png, png
from suites import findings, rect, suite

needs_cwebp = unittest.skipUnless(shutil.which("cwebp"), "cwebp is not installed")


class SpriteTest(CliTest):
    def rows(self, *args):
        return [shape["rows"] for shape in self.json("convert", *args)["shapes"]]

    def faults(self, rule, status=1, assets=None, **test):
        """The shape and message of each finding of fits-sprite."""
        content = suite({"rule": "fits-sprite", "max_outside": 0, "max_empty": 0, **rule}, **test)
        self.write("collide.json", {**content, "assets": assets} if assets else content)
        return [(one.get("shape"), one["message"]) for one in findings(self.json("test", "-f", "json", status=status))]


@needs_cwebp
class Webp(SpriteTest):
    def encode(self, image, *options):
        self.write("a.png", image)
        subprocess.run(["cwebp", "-quiet", *options, "a.png", "-o", "a.webp"], cwd=self.dir, check=True)
        return (self.dir / "a.webp").read_bytes()

    def test_alpha_is_that_of_the_png_it_was_made_from(self):
        chance = random.Random(1)
        alpha = [[chance.randrange(256) for _ in range(19)] for _ in range(7)]
        for options in ["-lossless"], ["-q", "10"]:
            self.encode(png(19, 7, lambda x, y: (x, y, 9, alpha[y][x])), *options)
            for least in 1, 128, 250:
                expected = ["".join("#" if value >= least else "." for value in row) for row in alpha]
                self.assertEqual(self.rows("a.webp", "--alpha", least), [expected])

    def test_wherever_an_image_is_read(self):
        self.encode(mask_png(["#.##", "#.##"]), "-lossless")
        self.assertEqual(self.rows("a.webp", "--frame-size", 2, "--from", "webp"), [["#.", "#."], ["##", "##"]])
        self.write("scene.json", [{"type": "sprite", "image": "a.webp", "frame": [1, 0, 2, 1]}])
        self.assertEqual(self.rows("scene.json"), [[".#"]])
        self.write("scene.json", [rect("a", 0, 0, 1, 2), rect("b", 2, 0, 2, 2)])
        self.assertEqual(self.faults({"image": "a.webp"}, 0), [])

    def test_faults(self):
        image = self.encode(png(9, 9, lambda x, y: (x * y,), GREY))
        self.assertIn("[opaque-image]", self.collide("convert", "a.webp").stderr)
        for length in 14, len(image) // 2:
            self.assertIn("damaged WebP", self.refused("convert", self.write("cut.webp", image[:length])))
        self.write("b.png", mask_png(["#" * 9] * 9))
        subprocess.run(["img2webp", "a.png", "b.png", "-o", "c.webp"], cwd=self.dir, check=True, capture_output=True)
        self.assertIn("is animated", self.refused("convert", "c.webp"))


class PngMetadata(SpriteTest):
    def test_a_bad_checksum_on_metadata_is_no_fault(self):
        image = mask_png([".##.", "####"])
        for kind, data in (b"iTXt", b"Comment\0\0\0\0\0gem"), (b"gAMA", b"\0\0\xb1\x8f"), (b"prVt", b"x"):
            damaged = chunk(kind, data)[:-4] + bytes(4)
            for at in image.index(b"IDAT") - 4, image.index(b"IEND") - 4:
                self.write("gem.png", image[:at] + damaged + image[at:])
                self.assertEqual(self.rows("gem.png", "--strict"), [[".##.", "####"]])

    def test_damage_that_may_change_the_shape_is_reported(self):
        image = png(2, 1, lambda x, y: (x,), GREY, transparency=b"\0\0")
        renamed = self.write("a.png", image.replace(b"tRNS", b"tRNT"))
        self.assertIn("a damaged chunk is skipped", self.refused("convert", renamed, "--strict"))
        end = image.index(b"IEND") - 4
        self.write("a.png", image[: end - 4] + bytes(4) + image[end:])
        self.assertIn("IDAT: CRC", self.refused("convert", "a.png"))


def tile(number, width, inner="", attributes=""):
    shapes = f'<objectgroup><object id="1" x="0" y="0" width="{width}" height="2"/></objectgroup>'
    return f'<tile id="{number}" {attributes}>{inner}{shapes}</tile>'


class Tilesets(SpriteTest):
    HALF_EMPTY = "50% of the hitbox is empty; at most 0% is allowed"

    def tileset(self, inner, attributes=""):
        self.write("t/t.tsx", f'<tileset name="t" tilewidth="2" tileheight="2" {attributes}>{inner}</tileset>')

    def test_a_sheet_with_margin_spacing_and_a_stale_size(self):
        self.write("t/s.png", mask_png([".......", ".##.#..", ".##.#..", ".......", ".#..##.", ".#..##.", "......."]))
        image = '<image source="s.png" width="4" height="4"/>'
        self.tileset(image + tile(0, 2) + tile(1, 1) + tile(2, 2) + tile(3, 2), 'margin="1" spacing="1" columns="1"')
        self.assertEqual(self.faults({}, files="t/t.tsx"), [("t/2", self.HALF_EMPTY)])

    def test_json(self):
        self.write("s.png", mask_png(["###.", "###."]))
        shapes = {"objects": [{"id": 1, "x": 0, "y": 0, "width": 2, "height": 2}]}
        tiles = [{"id": number, "objectgroup": shapes} for number in (0, 1)]
        self.write("t.tsj", {"name": "t", "tilewidth": 2, "tileheight": 2, "image": "s.png", "tiles": tiles})
        self.assertEqual(self.faults({}, files="t.tsj"), [("t/1", self.HALF_EMPTY)])

    def test_a_collection(self):
        self.write("t/a.png", mask_png(["###.", "###."]))
        image = '<image source="a.png" width="4" height="2"/>'
        self.tileset(tile(0, 3, image) + tile(7, 2, image, 'x="2" y="0" width="2" height="2"'))
        self.assertEqual(self.faults({}, files="t/t.tsx"), [("t/7", self.HALF_EMPTY)])

    def test_what_cannot_be_compared_does_not_pass(self):
        self.write("t/s.png", png(2, 2, lambda x, y: (0,), GREY))
        for inner, status, message in [
            ('<image source="gone.png"/>' + tile(0, 2), 2, 'cannot find "gone.png"'),
            ('<image source="s.png"/>' + tile(1, 2), 2, "tile 1 lies outside the 2x2 image"),
            ('<image source="s.png" trans="000000"/>' + tile(0, 2), 2, "a transparent colour is not read"),
            (tile(0, 2), 1, '"t/0" has no sprite'),
        ]:
            self.tileset(inner)
            self.assertIn(message, self.faults({}, status, files="t/t.tsx")[0][1])


class FromTheProject(SpriteTest):
    def test_alpha_and_frame_size(self):
        self.write("a.png", png(4, 1, lambda x, y: (0, 0, 0, (255, 50, 50, 0)[x])))
        self.write("scene.json", [rect("a", 0, 0, 2, 1, space="0"), rect("b", 0, 0, 1, 1, space="1")])
        rule = {"image": "a.png"}
        right = {"alpha": 50, "frame_size": "2x1"}
        of_scene = {"files": "scene.json", "alpha": 200, "frame_size": "1x1"}
        self.assertEqual(self.faults(rule, 0, [{**of_scene, **right}]), [])
        self.assertEqual(self.faults(rule, 0, [{"files": "*.png", **right}, of_scene]), [])
        self.assertEqual(self.faults(rule, 0, [of_scene], **right), [])
        failed = self.faults({**rule, "alpha": 51}, 1, [{"files": "*.png", **right}])
        self.assertEqual([shape for shape, _ in failed], ["a", "b"])


if __name__ == "__main__":
    unittest.main()
