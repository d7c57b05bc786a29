"""The sample game passes its suite, fails for each way that people break one, and ignores harmless re-saves."""

import base64
import json
import re
import shutil
import struct
import unittest
import zlib

from harness import SAMPLES, CliTest
from png_files import mask_png

MEADOW = "levels/meadow.tmx"
CAVERN = "levels/cavern.tmx"
KNIGHT = "sprites/knight.json"


class GameTest(CliTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES / "game", self.dir, dirs_exist_ok=True)

    def edit(self, name, old, new):
        text = (self.dir / name).read_text()
        self.assertIn(old, text)
        self.write(name, text.replace(old, new, 1))

    def fails(self, *lines):
        """Requires exactly these findings."""
        out = self.collide("test", status=1).stdout
        self.assertEqual([line[2:] for line in out.splitlines() if re.match(r"  \S.*\]$", line)], list(lines))

    def fails_with(self, *lines):
        out = self.collide("test", status=1).stdout
        for line in lines:
            self.assertIn(line, out)

    def passes_untouched(self):
        before = {path: path.read_bytes() for path in self.dir.glob("snapshots/*/*")}
        self.assertEqual(self.collide("test").stderr, "")
        self.collide("test", "--update")
        self.assertEqual({path: path.read_bytes() for path in self.dir.glob("snapshots/*/*")}, before)

    def test_passes(self):
        self.passes_untouched()

    def test_the_stored_snapshots_are_what_is_written_today(self):
        stored = {path: path.read_bytes() for path in self.dir.glob("snapshots/*/*")}
        shutil.rmtree(self.dir / "snapshots")
        self.collide("test", "--update")
        self.assertEqual({path: path.read_bytes() for path in self.dir.glob("snapshots/*/*")}, stored)

    def test_spawn_in_a_wall(self):
        self.edit(MEADOW, 'x="24" y="88"', 'x="13" y="88"')
        self.fails_with(
            'levels/meadow.tmx:17: shape "Spawn/1" at (',
            'overlaps "Ground" by 3 [no-overlap]',
            "moved by (-11, 0) [shape-moved]",
            'its contact with "Ground" went from a touch to an overlap of 3 [contact-changed]',
        )

    def test_spawn_in_the_air(self):
        self.edit(MEADOW, 'x="24" y="88"', 'x="24" y="86"')
        self.fails_with('is 2 from "Ground"; it must touch [must-touch]', 'no longer touches "Ground"')

    def test_hitbox_one_pixel_wider(self):
        self.edit("sprites/goblin.json", '"y": 14, "w": 12', '"y": 14, "w": 13')
        self.fails(
            'sprites/goblin.json:14: shape "body/1" at (23, 14): grew by 1, from 12 x 18 to 13 x 18 [shape-grew]'
        )

    def test_hitbox_too_wide_for_a_corridor(self):
        self.edit(KNIGHT, '"w": 12', '"w": 15')
        self.fails_with('shape "body/0": its width is 15; it must be at most 14 [size]')

    def test_punch_no_longer_reaches(self):
        self.edit(KNIGHT, '"w": 14', '"w": 9')
        self.fails_with('is 1 from "goblin/body/0"; it must overlap by at least 2 [must-overlap]', "shrank by 5")

    def test_deleted_collider(self):
        self.edit(MEADOW, '  <object id="3" x="80" y="96" width="16" height="16"/>\n', "")
        self.fails(
            'levels/meadow.tmx: shape "Walls/3" at (88, 104): vanished from layer "Walls"; '
            "it was 16 x 16 [shape-vanished]",
            'levels/meadow.tmx: shape "Walls/3": 3 contacts differ (3 vanished): no longer overlaps "Camera/8"; '
            'the depth was 32; no longer touches "Ground"; and 1 more [contact-vanished]',
        )

    def test_renamed_layer(self):
        self.edit(MEADOW, 'name="Hazards"', 'name="Spikes"')
        self.fails(
            'levels/meadow.tmx: no shape has layer "Hazards"; the layers are "Ground", "Spawn", "Walls", "Coins", '
            '"Spikes", "Exit", "Camera" [nothing-tested]',
            'levels/meadow.tmx:32: shape "Spikes/6": was renamed from "Hazards/6", on layer "Hazards" [shape-renamed]',
            'levels/meadow.tmx:32: shape "Spikes/6": its physics changed from {"sensor":true} to none [physics-changed]',
        )

    def test_sprite_redrawn_past_its_hitbox(self):
        body = ["." * 48] * 13 + ["." * 10 + "#" * 12 + "." * 26] * 19
        fat = ["." * 48] * 14 + ["." * 10 + "#" * 16 + "." * 22] * 18
        self.write("sprites/goblin.png", mask_png([a + b for a, b in zip(body, fat)]))
        self.fails(
            'sprites/goblin.json:14: shape "body/1": 25% of the sprite sticks out of the hitbox; '
            "at most 10% is allowed [fits-sprite]"
        )

    def test_hurtbox_narrowed_in_aseprite(self):
        path = self.dir / "enemies/slime.aseprite"
        wide, narrow = (struct.pack("<5i", 2, 3, 7, width, 9) for width in (12, 11))
        self.write(path, path.read_bytes().replace(wide, narrow))
        self.fails_with('is 1 from "hurt/2"; it must touch [must-touch]', "[fits-sprite]", "[shape-shrank]")

    def test_hole_in_the_floor(self):
        self.edit(MEADOW, "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1\n", "1,1,1,0,1,1,1,1,1,1,1,1,1,1,1,1\n")
        self.fails_with('shape "Ground" at (56, ', "shrank by 8; its area went from")

    def test_tile_loses_its_property(self):
        self.edit("levels/tiles.tsx", 'name="collides"', 'name="colides"')
        self.fails_with("[must-touch]", "[shape-shrank]")
        self.assertRegex(self.collide("test", status=1).stderr, r"property=collides.*\[unused-selector\]")

    def test_platform_is_no_longer_one_way(self):
        self.edit(
            "levels/tiles.tsx", 'name="one_way" type="bool" value="true"', 'name="one_way" type="bool" value="false"'
        )
        self.fails_with('shape "Ground/one_way"', "[shape-vanished]", "[shape-grew]")

    def test_wall_nudged_off_the_grid(self):
        self.edit(MEADOW, 'x="80" y="96"', 'x="80.25" y="96"')
        self.fails_with('shape "Walls/3" at (80.125, 104): a gap of 0.25 lies between it and "Walls/2" [hairline-gap]')

    def test_pasted_twice(self):
        self.edit(MEADOW, '<object id="3"', '<object id="9" x="64" y="96" width="16" height="16"/><object id="3"')
        self.fails_with('is a copy of "Walls/2" [duplicate]', 'appeared on layer "Walls"; it is 16 x 16')

    def test_second_spawn(self):
        self.edit(MEADOW, '<object id="1"', '<object id="9" x="40" y="88" width="12" height="24"/><object id="1"')
        self.fails_with('found 2 shapes with layer "Spawn"; expected exactly 1 [exists]')

    def test_spikes_by_the_spawn(self):
        self.edit("levels/cavern.tmx", 'x="96" y="74"', 'x="44" y="90"')
        self.fails_with('is 12 from "Hazards/4"; it must stay 32 away [clearance]')

    def test_coin_off_screen(self):
        self.edit(MEADOW, 'x="88" y="32"', 'x="88" y="-3"')
        self.fails_with('shape "Coins/4" at (92, -3): sticks out of "Camera/8" by 3 [inside]')

    def test_arrow_made_faster(self):
        self.edit("scenes/archery.json", "[12, 0]", "[20, 0]")
        self.fails_with('passes through "cavern/Walls/2" within one step, meeting it at t = 0.1 [no-tunnelling]')

    def pictured(self, *lines):
        """Requires the findings, and returns the pictures in the report."""
        self.fails_with(*lines)
        self.collide("test", "--html", "report.html", status=1)
        return "".join(re.findall(r"<svg.*?</svg>", (self.dir / "report.html").read_text(), re.S))

    def test_door_one_pixel_too_narrow(self):
        self.edit(CAVERN, 'width="8" height="40"', 'width="8" height="41"')
        pictures = self.pictured(
            'cannot be reached from "Spawn/1": the tightest place on the way, at (140, 68.5) between "Ground" and '
            '"Walls/7", is 23 wide, and the body needs 24 [reachable]'
        )
        for mark in ("where its centre can go", "tightest place, 23 wide", "cut off"):
            self.assertIn(mark, pictures)

    def test_border_tile_erased(self):
        self.edit(CAVERN, "1,1,1,1,1,1,1,1,1,1,1,1,", "1,1,1,1,1,0,1,1,1,1,1,1,")
        pictures = self.pictured('can leave through a gap at (88, 8) in "Ground", which is 16 wide [enclosed]')
        for mark in ("where its centre can go", "leak, 16 wide", "way out"):
            self.assertIn(mark, pictures)

    def test_deleted_level(self):
        (self.dir / MEADOW).unlink()
        self.fails("snapshots/levels/meadow.tmx.snap: its file is gone, or no test covers it [snapshot-orphaned]")
        self.collide("test", "--update")
        self.assertFalse((self.dir / "snapshots/levels/meadow.tmx.snap").exists())
        self.collide("test")

    def test_new_level(self):
        shutil.copy(self.dir / MEADOW, self.dir / "levels/marsh.tmx")
        self.fails("levels/marsh.tmx: there is no snapshot at snapshots/levels/marsh.tmx.snap [snapshot-missing]")
        self.assertFalse((self.dir / "snapshots/levels/marsh.tmx.snap").exists())
        self.collide("test", "--update")
        self.collide("test")

    def test_resaved_on_windows(self):
        for path in [*self.dir.glob("**/*.t[ms]x"), *self.dir.glob("**/*.json"), *self.dir.glob("**/*.snap")]:
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.passes_untouched()

    def test_resaved_with_compressed_tiles_and_objects_in_another_order(self):
        text = (self.dir / MEADOW).read_text()
        csv = re.search(r'<data encoding="csv">(.*?)</data>', text, re.S)
        tiles = [int(tile) for tile in csv[1].split(",")]
        packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()
        text = text.replace(csv[0], f'<data encoding="base64" compression="zlib">{packed}</data>')
        groups = re.findall(r" <objectgroup.*?</objectgroup>\n", text, re.S)
        self.write(MEADOW, text.replace("".join(groups), "".join(reversed(groups))))
        self.passes_untouched()

    def test_resaved_with_a_rect_as_a_polygon_and_float_noise(self):
        polygon = 'x="80" y="112"><polygon points="0,0 0,-8 0,-16 -16,-16 -16,0"/></object>'
        self.edit(MEADOW, 'x="64" y="96" width="16" height="16"/>', polygon)
        self.edit(MEADOW, 'x="88" y="32"', 'x="88.00001" y="31.99999"')
        self.passes_untouched()

    def test_reexported_with_other_pieces(self):
        bodies = json.loads((self.dir / "props/bodies.json").read_text())
        for name in ("barrel", "anvil"):
            fixture = bodies[name]["fixtures"][0]
            fixture["vertices"] = [[c, b, ring[0]] for ring in fixture["vertices"] for b, c in zip(ring[1:], ring[2:])]
        self.write("props/bodies.json", dict(reversed(bodies.items())))
        self.passes_untouched()

    def test_the_project_may_live_in_any_folder(self):
        shutil.copytree(SAMPLES / "game", self.dir / "моя игра (2) [new]")
        self.assertEqual(self.collide("test", "моя игра (2) [new]").stdout, self.collide("test").stdout)


if __name__ == "__main__":
    unittest.main()
