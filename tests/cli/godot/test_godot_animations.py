"""What an animation does to collision is guarded, or else named."""

import json
import unittest

from harness import CliTest

BODY = """[node name="P" type="CharacterBody2D"]
[node name="A" type="CollisionShape2D" parent="."]
shape = SubResource("r")
[node name="B" type="CollisionShape2D" parent="."]
shape = SubResource("r")
"""


def animated(tracks, nodes=BODY, library=""):
    """A scene whose animation `go` has these tracks, each a path, an update mode, times and values."""
    text = '[gd_scene format=3]\n[sub_resource type="RectangleShape2D" id="r"]\n'
    text += '[sub_resource type="Animation" id="a"]\n'
    for i, (path, update, times, values) in enumerate(tracks):
        text += f'tracks/{i}/type = "value"\ntracks/{i}/path = NodePath("{path}")\n'
        keys = f'"times": PackedFloat32Array({times}), "update": {update}, "values": [{values}]'
        text += f"tracks/{i}/keys = {{{keys}}}\n"
    text += '[sub_resource type="AnimationLibrary" id="l"]\n_data = {"go": SubResource("a")}\n' + nodes
    return text + f'[node name="AP" type="AnimationPlayer" parent="."]\nlibraries = {{"{library}": SubResource("l")}}\n'


class Animations(CliTest):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "config_version=5\n")

    def test_a_first_suite_guards_dodge_frames_and_masks(self):
        edits = {"dodge": ("A:disabled", "false, true", "false, false"), "mask": (".:collision_mask", "1, 4", "1, 8")}
        for name, (path, before, _) in edits.items():
            self.write(f"{name}.tscn", animated([(path, 1, "0, 0.5", before)]))
        self.collide("test", "--init", ".")
        for name, (path, _, after) in edits.items():
            self.write(f"{name}.tscn", animated([(path, 1, "0, 0.5", after)]))
            self.collide("test", "--filter", name, status=1)

    def test_a_track_that_a_remote_transform_passes_on_is_named(self):
        hand = '[node name="Hand" type="Node2D" parent="."]\n[node name="R" type="RemoteTransform2D" parent="Hand"]\n'
        nodes = BODY + hand + 'remote_path = NodePath("../../A")\n'
        for path, is_named in (("Hand:position", True), (".:position", False)):
            scene = self.write("a.tscn", animated([(path, 0, "0, 1", "Vector2(0, 0), Vector2(9, 0)")], nodes))
            self.assertEqual("RemoteTransform" in self.collide("convert", scene, "--animations", "*").stderr, is_named)

    def test_bits_between_two_keys_are_whole(self):
        tracks = [(".:collision_layer", 0, "0, 1", "1, 2"), ("A:disabled", 1, "0.5", "false")]
        shapes = self.json("convert", self.write("a.tscn", animated(tracks)), "--animations", "*")["shapes"]
        self.assertEqual([s["properties"]["collision_layer"] for s in shapes if s["id"] == "A@go@0.5"], [1])

    def test_one_body_stays_one_in_a_named_library(self):
        scene = self.write("a.tscn", animated([("A:disabled", 1, "0", "false")], library="moves"))
        self.assertEqual(len(self.json("check", scene, "--animations", "*")["contacts"]), 2)
        self.assertEqual(self.json("check", scene, "--animations", "*", "--masks")["contacts"], [])

    def test_metadata_never_stands_for_what_godot_decides(self):
        scene = self.write("a.tscn", animated([], BODY.replace("\n", '\nmetadata/monitoring = "yes"\n', 1)))
        self.assertNotIn("monitoring", json.dumps(self.json("convert", scene)))
        self.collide("lint", scene)


if __name__ == "__main__":
    unittest.main()
