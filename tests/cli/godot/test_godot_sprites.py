"""fits-sprite with a Godot scene's own sprites. A hitbox that is where the pixels should be must fit them exactly."""

import random
import shutil
import unittest
from typing import Any

from godot_scenes import animation, ext, line_of, node, player, scene, sub
from harness import SHARED, CliTest, needs_shared
from png_files import mask_png
from suites import findings, suite

# Four frames of 4 x 4, each with one block: its left, top, right and bottom within the frame.
SHEET = ["##...###", "##......", "##......", "........", "........", "..#.....", "..#...##", "......##"]
BLOCKS = [(0, 0, 2, 3), (1, 0, 4, 1), (2, 1, 3, 3), (2, 2, 4, 4)]
IMAGE = ext(1, "Texture2D", "sheet.png")
GRID = {"texture": "ExtResource(1)", "hframes": 2, "vframes": 2}
EXACT = {"rule": "fits-sprite", "max_outside": 0.0001, "max_empty": 0.0001}


def outline(block: tuple, dx: float = -2, dy: float = -2) -> str:
    left, top, right, bottom = block
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return f"PackedVector2Array({', '.join(f'{x + dx}, {y + dy}' for x, y in corners)})"


def hitbox(block: tuple, dx: float = -2, dy: float = -2, path: str = "Hit", **more: Any) -> str:
    return node(path, "CollisionPolygon2D", polygon=outline(block, dx, dy), **more)


def atlas(number: int, frame: int) -> str:
    region = f"Rect2({frame % 2 * 4}, {frame // 2 * 4}, 4, 4)"
    return sub(number, "AtlasTexture", atlas="ExtResource(1)", region=region)


def sprite_frames(version: int) -> list:
    form = "SubResource({})" if version == 3 else '{{"duration": 1.0, "texture": SubResource({})}}'
    lists = {"default": [1], "run": [2, 3, 4]}
    named = [f'{{"name": "{name}", "frames": [{", ".join(map(form.format, ids))}]}}' for name, ids in lists.items()]
    return [atlas(i + 1, i) for i in range(4)] + [sub(5, "SpriteFrames", animations=f"[{', '.join(named)}]")]


BODY = node(".", "CharacterBody2D")


class GodotSprites(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("project.godot", "")
        self.write("sheet.png", mask_png(SHEET))

    def run_on(self, *entries: str, status: int = 0, version: int = 4, **test: Any) -> list:
        self.write("a.tscn", scene(IMAGE, *entries, version=version))
        self.write("collide.json", suite(EXACT, files=["a.tscn"], **test))
        return findings(self.json("test", "-f", "json", status=status))

    def test_random_frames_flips_offsets_and_transforms(self) -> None:
        rng = random.Random(15)
        entries = [node(".", "Node2D")]
        for i in range(40):
            frame, centred, flip_h, flip_v = rng.randrange(4), *(rng.random() < 0.5 for _ in range(3))
            left, top, right, bottom = BLOCKS[frame]
            left, right = (4 - right, 4 - left) if flip_h else (left, right)
            top, bottom = (4 - bottom, 4 - top) if flip_v else (top, bottom)
            x, y = rng.randint(-9, 9), rng.randint(-9, 9)
            pose = {
                "position": f"Vector2({rng.randint(-9, 9)}, 3)",
                "rotation": rng.uniform(-3, 3),
                "scale": f"Vector2({rng.choice([-2, 1, 3])}, 2)",
            }
            flags = {"centered": centred, "flip_h": flip_h, "flip_v": flip_v}
            drawing = {name: str(flag).lower() for name, flag in flags.items()}
            entries += [
                node(f"B{i}", "Area2D", position=f"Vector2({100 * i}, 0)", rotation=i),
                node(f"B{i}/Art", "Sprite2D", **GRID, frame=frame, offset=f"Vector2({x}, {y})", **drawing, **pose),
                hitbox((left, top, right, bottom), x - 2 * centred, y - 2 * centred, f"B{i}/Hit", **pose),
            ]
        self.assertEqual(self.run_on(*entries), [])

    def test_a_hitbox_that_misses_says_by_how_much(self) -> None:
        found = self.run_on(BODY, node("Art", "Sprite2D", **GRID), hitbox((0, 0, 2, 1.5)), status=1)
        self.assertEqual([(one["shape"], one["amount"]) for one in found], [("Hit", 0.5)])

    def test_a_region_is_cut_into_frames(self) -> None:
        region = {"region_enabled": "true", "region_rect": "Rect2(0, 4, 8, 4)", "hframes": 2, "frame": 1}
        art = node("Art", "Sprite", texture="ExtResource(1)", **region)
        self.run_on(node(".", "KinematicBody2D"), art, hitbox(BLOCKS[3]), version=3)

    def test_an_atlas_margin_is_part_of_the_frame_and_flips_with_it(self) -> None:
        outer = sub(2, "AtlasTexture", atlas="SubResource(1)", region="Rect2(2, 2, 2, 2)", margin="Rect2(1, 0, 6, 2)")
        art = node("Art", "Sprite2D", texture="SubResource(2)", flip_h="true")
        self.run_on(atlas(1, 3), outer, BODY, art, hitbox((5, 0, 7, 2), -4, -2))

    def test_animated_sprites_of_both_versions(self) -> None:
        for version, kind, key in (3, "AnimatedSprite", "frames"), (4, "AnimatedSprite2D", "sprite_frames"):
            for more, frame in ({}, 0), ({"animation": '"run"'}, 1), ({"animation": '"run"', "frame": 2}, 3):
                art = node("Art", kind, **{key: "SubResource(5)"}, **more)
                self.run_on(*sprite_frames(version), BODY, art, hitbox(BLOCKS[frame]), version=version)

    def test_which_sprites_a_shape_has(self) -> None:
        art, other = node("Art", "Sprite2D", **GRID), node("Other", "Sprite2D", **GRID, frame=3)
        self.run_on(BODY, art, other, hitbox(BLOCKS[0]), status=1)
        self.run_on(BODY, art, other, hitbox(BLOCKS[0]), hitbox(BLOCKS[3], path="Second"), node("Gun", "Marker2D"))
        self.run_on(BODY, art, other + "visible = false\n", hitbox(BLOCKS[0]))
        self.run_on(BODY, art, other, hitbox(BLOCKS[3], metadata__fits_sprite='NodePath("../Other")'))
        hurt = node("Hurt", "Area2D"), hitbox(BLOCKS[0], path="Hurt/Hit")
        self.run_on(BODY, art, *hurt)
        self.run_on(node(".", "Sprite2D", **GRID), *hurt)
        self.run_on(node(".", "Node2D"), art, *hurt)
        found = self.run_on(node(".", "Node2D"), art, other, *hurt, status=1)
        self.assertEqual([one["message"] for one in found], ['"Hurt/Hit" has no sprite'])

    def test_each_moment_has_its_own_frame(self) -> None:
        def play(frames: list, status: int) -> list:
            tracks = animation(1, {"Art:frame": frames, "Hit:polygon": [outline(block) for block in BLOCKS]})
            nodes = BODY, node("Art", "Sprite2D", **GRID), hitbox(BLOCKS[0]), player(1)
            return self.run_on(tracks, *nodes, animations=["*"], status=status)

        play([0, 1, 2, 3], 0)
        self.assertEqual({one["shape"] for one in play([0, 1, 1, 3], 1)}, {"Hit@act@0.5"})

    def test_a_keyed_frame_holds_whichever_track_comes_first(self) -> None:
        polygons = [outline(BLOCKS[2]), outline(BLOCKS[3])]
        tracks = animation(6, {"Art:frame": [1, 2], "Art:animation": ['"run"'], "Hit:polygon": polygons})
        art = node("Art", "AnimatedSprite2D", sprite_frames="SubResource(5)")
        self.run_on(*sprite_frames(4), tracks, BODY, art, hitbox(BLOCKS[0]), player(6), animations=["*"])

    def test_what_cannot_be_known_is_refused(self) -> None:
        def refused(*entries: str, **test: Any) -> dict:
            return self.run_on(*entries, hitbox(BLOCKS[0]), player(6), status=2, **test)[0]

        playing = node("Art", "AnimatedSprite2D", sprite_frames="SubResource(5)", autoplay='"run"')
        found = refused(*sprite_frames(4), animation(6, {".:z_index": [0, 1]}), BODY, playing, animations=["*"])
        self.assertIn("plays by itself", found["message"])
        art = node("Art", "Sprite2D", **GRID)
        found = refused(animation(6, {"Art:offset:x": [0]}, "bezier"), BODY, art, animations=["*"])
        self.assertEqual(found["line"], line_of((self.dir / "a.tscn").read_text(), "bezier"))
        self.assertIn("2 x 2 frames", refused(BODY, art + "frame = 4\n")["message"])
        beyond = "region_enabled = true\nregion_rect = Rect2(0, 0, 16, 8)\n"
        self.assertIn("within the 8x8 texture", refused(BODY, art + beyond)["message"])
        drawn = node("Art", "Sprite2D", texture="SubResource(1)")
        self.assertIn("is a GradientTexture2D", refused(sub(1, "GradientTexture2D"), BODY, drawn)["message"])
        endless = sub(1, "AtlasTexture", atlas="SubResource(1)")
        self.assertEqual(refused(endless, BODY, drawn)["code"], "limit-exceeded")
        (self.dir / "sheet.png").unlink()
        self.assertIn("res://sheet.png", refused(BODY, art)["message"])

    @needs_shared
    def test_a_public_coin_fits_until_it_is_moved(self) -> None:
        shutil.copytree(SHARED / "corpus2/godot/g3-physics-platformer/coin", self.dir / "coin")
        self.write("collide.json", suite({"rule": "fits-sprite", "max_outside": 0.25}, files=["coin/Coin.tscn"]))
        self.collide("test")
        path = self.dir / "coin/Coin.tscn"
        path.chmod(0o644)
        path.write_text(path.read_text().replace("shape = Sub", "position = Vector2( 6, 0 )\nshape = Sub"))
        self.assertIn("sticks out", self.collide("test", status=1).stdout)


if __name__ == "__main__":
    unittest.main()
