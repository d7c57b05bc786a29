"""Public Godot projects against their answers: Godot 3's from the engine, and Godot 4's from a separate script."""

import json
import math
import os
import re
import shutil
import unittest
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import SHARED, CliTest, needs_shared
from measuring import bounds_of, extent_of, primitives

PROJECTS = SHARED / "corpus2" / "godot"
CURVE_ERROR = 5e-4


def scenes_with(key: str) -> Iterator[tuple[Path, str, dict, dict]]:
    """A project's folder and answers, and a scene's path and answers."""
    for path in sorted(PROJECTS.glob("*/answers.json")):
        answers = json.loads(path.read_text())
        for name, scene in answers["scenes"].items():
            if key in scene:
                yield path.parent, name, answers, scene


def properties(shape: dict) -> dict:
    return shape.get("properties", {})


def is_tiles(shape: dict) -> bool:
    return properties(shape)["class"].startswith("TileMap")


def without_tile_root(path: str) -> str:
    """The answers name a scene tile's root after its cell; here the cell is its name."""
    return re.sub(r"\]/[^/]+", "]", path)


def is_same_place(found: list[float], wanted: list[float], slack: float = 0) -> bool:
    return len(found) == len(wanted) and all(abs(a - b) <= 0.01 + 1e-5 * abs(b) + slack for a, b in zip(found, wanted))


def with_keys_at(name: str, animations: list[dict], version: int) -> str:
    """A scene that inherits `name` and adds a player whose animations do nothing, with a key at each sample's time."""
    array = "PoolRealArray" if version == 3 else "PackedFloat32Array"
    times = defaultdict(set)
    for animation in animations:
        times[animation["name"]] |= {sample["t"] for sample in animation["samples"]}
    text = f'[gd_scene format={version - 1}]\n[ext_resource type="PackedScene" path="res://{name}" id=1]\n'
    player = '[node name="Root" instance=ExtResource(1)]\n[node name="Clock" type="AnimationPlayer" parent="."]\n'
    for i, (title, keys) in enumerate(times.items()):
        text += (
            f'[sub_resource type="Animation" id={i + 1}]\nlength = 1000.0\ntracks/0/type = "value"\n'
            f'tracks/0/path = NodePath(".:visible")\ntracks/0/keys = {{"update": 1, '
            f'"times": {array}({", ".join(map(str, sorted(keys)))}), "values": {json.dumps([True] * len(keys))}}}\n'
        )
        player += f'"anims/{title}" = SubResource({i + 1})\n'
    return text + player


@needs_shared
class Corpus(CliTest):
    def assert_close(self, found, wanted, slack=0):
        self.assertTrue(is_same_place(found, wanted, slack), f"{found} is not {wanted}")

    def assert_shape(self, scene, shape, wanted, layer_names):
        facts, bits = properties(shape), wanted["layer"]
        self.assertEqual(
            (facts["class"], facts["collision_layer"], facts["collision_mask"], shape.get("space") == "disabled"),
            (wanted["body"], bits, wanted["mask"], wanted["disabled"]),
        )
        self.assertEqual(facts.get("sensor", False), wanted["body"].startswith("Area"))
        self.assertEqual(facts.get("one_way", False), wanted["one_way"] and "sensor" not in facts)
        group = f"{scene.get('dimensions', 2)}d_physics"
        names = [layer_names.get(f"{group}/layer_{i + 1}", f"layer_{i + 1}") for i in range(32) if bits >> i & 1]
        self.assertEqual((facts["layers"], shape["layer"]), (names, (names + ["none"])[0]))
        if wanted["bounds"] is None:
            return
        parts = list(primitives(scene, shape))
        extent = wanted.get("area", wanted.get("volume"))
        if wanted["shape"].startswith("Cylinder"):
            # It is a prism on a polygon inside the circle.
            self.assert_close(bounds_of(parts), wanted["bounds"],
                              CURVE_ERROR * math.dist(wanted["bounds"][:3], wanted["bounds"][3:]))
            return
        self.assert_close(bounds_of(parts), wanted["bounds"])
        if extent is not None:
            self.assert_close([extent_of(parts)], [extent], 2e-5 * extent)

    def test_shapes(self):
        checked = 0
        for folder, name, answers, wanted in scenes_with("shape_count"):
            scene = self.json("convert", folder / name)
            shapes = {s["id"]: s for s in scene["shapes"] if s.get("role") != "marker" and not is_tiles(s)}
            with self.subTest(folder.name, scene=name):
                self.assertEqual(len(shapes), wanted["shape_count"])
            for shape in wanted.get("shapes", []):
                with self.subTest(folder.name, scene=name, shape=shape["path"]):
                    self.assert_shape(scene, shapes[without_tile_root(shape["path"])], shape, answers["layer_names"])
                    checked += 1
        self.assertGreater(checked, 500)

    def test_shape_nodes_that_give_nothing_are_named(self):
        checked = 0
        for folder, name, _, wanted in scenes_with("inert_shape_nodes"):
            notes = self.collide("convert", folder / name).stderr
            for node in wanted["inert_shape_nodes"]:
                self.assertRegex(notes, f'"{node["path"]}".* has no .*inert-shape')
                checked += 1
        self.assertGreater(checked, 1)

    def assert_tile_layer(self, scene, wanted):
        path = wanted["path"].removesuffix(":layer_0")
        shapes = [s for s in scene["shapes"] if is_tiles(s) and path in (properties(s)["body"], s["id"])]
        cells, by_layer = defaultdict(list), defaultdict(list)
        for shape in shapes:
            facts = properties(shape)
            self.assertEqual(shape.get("space") != "disabled", wanted.get("collision_on", True))
            for part in primitives(scene, shape):
                cells[tuple(round(v, 3) for v in part.cell)].append(part)
                by_layer[facts.get("physics_layer", 0), facts["collision_layer"], facts["collision_mask"]].append(part)
        self.assertEqual(len(cells), wanted["cells_with_collision"])
        if not cells:
            return
        parts = sum(cells.values(), [])
        self.assert_close(bounds_of(parts) + [extent_of(parts)], wanted["bounds"] + [wanted["area"]])
        layers = [layer for layer in wanted.get("physics_layers", [wanted]) if layer["area"]]
        self.assertEqual(set(by_layer), {(v.get("physics_layer", 0), v["layer"], v["mask"]) for v in layers})
        if "polygons" in wanted:
            one_way = [part for s in shapes if "one_way" in properties(s) for part in primitives(scene, s)]
            self.assertEqual((len(parts), len(one_way)), (wanted["polygons"], wanted["one_way_polygons"]))
        measured = [bounds_of(cell) + [extent_of(cell)] for cell in cells.values()]
        for sample in wanted["sample_cells"]:
            self.assertTrue(any(is_same_place(cell, sample["bounds"] + [sample["area"]]) for cell in measured), sample)

    def test_tile_layers(self):
        checked = 0
        for folder, name, _, wanted in scenes_with("tile_layers"):
            scene = self.json("convert", folder / name)
            for layer in wanted["tile_layers"]:
                with self.subTest(folder.name, scene=name, layer=layer["path"]):
                    self.assert_tile_layer(scene, layer)
                    checked += 1
        self.assertGreater(checked, 50)

    def test_animations(self):
        checked = 0
        for folder, name, _, wanted in scenes_with("animations"):
            copy = self.dir / folder.name
            if not copy.exists():
                shutil.copytree(folder, copy, copy_function=os.symlink)
                for inner in [copy, *filter(Path.is_dir, copy.rglob("*"))]:
                    inner.chmod(0o700)
            version = int(folder.name[1])
            timed = self.write(f"{folder.name}/timed.tscn", with_keys_at(name, wanted["animations"], version))
            scene = self.json("convert", timed, "--animations", "*")
            shapes = {shape["id"]: shape for shape in scene["shapes"]}
            for animation in wanted["animations"]:
                for sample in animation["samples"]:
                    for shape in sample["shapes"]:
                        title = f"{shape['path']}@{animation['name']}@{sample['t']:.4f}".rstrip("0")
                        with self.subTest(folder.name, scene=name, shape=title):
                            self.assertEqual(title not in shapes, shape["disabled"])
                            if title in shapes:
                                self.assert_close(bounds_of(list(primitives(scene, shapes[title]))), shape["bounds"])
                            checked += 1
        self.assertGreater(checked, 100)

    def test_every_file_is_read_and_checked(self):
        files = sorted([*PROJECTS.rglob("*.tscn"), *PROJECTS.rglob("*.tres")])
        self.assertGreater(len(files), 150)
        self.assertEqual(len(self.collide("check", *files).stdout.split('"collide-report/')), len(files) + 1)


if __name__ == "__main__":
    unittest.main()
