"""What `bake` must not join: marker tiles, tiles that are kept apart, moving bodies and ledges."""

import json
import unittest
from typing import Any

from baked import polygon, rect
from harness import CliTest

MAP = """<map version="1.10" orientation="{}" width="5" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="t.png" width="64" height="16"/></tileset>
<layer id="1" name="L" width="5" height="2"><data encoding="csv">0,0,0,0,0,0,2,2,0,2</data></layer></map>"""


class Apart(CliTest):
    def coins(self, role: str, *args: str, orientation: str = "orthogonal") -> list[tuple]:
        self.write("a.tmx", MAP.format(orientation))
        tiles = {"t/1": {"role": role, "properties": {"class": "coin"}}}
        self.write("collide.json", {"assets": [{"files": ["*.tmx"], "solid": ["layer=L"], "tiles": tiles}]})
        items = self.json("bake", "a.tmx", "--target", "rects", *args)[role]
        return [(item["id"].rsplit("/", 1)[-1], item["x"], item["y"], item["width"]) for item in items]

    def test_each_cell_is_a_marker(self) -> None:
        for args in ((), ("--merge",)):
            self.assertEqual(
                self.coins("marker", *args), [("1,1", 16, 16, 16), ("2,1", 32, 16, 16), ("4,1", 64, 16, 16)]
            )

    def test_each_cell_of_an_isometric_map_is_a_marker(self) -> None:
        coins = self.coins("marker", orientation="isometric")
        self.assertEqual([(x - coins[0][1], width) for _, x, _, width in coins], [(0, 16), (8, 16), (24, 16)])

    def test_tiles_that_are_kept_apart(self) -> None:
        self.assertEqual([coin[3] for coin in self.coins("sensor", "--merge")], [32, 16])
        for what in ("class=coin", "id=L*"):
            self.assertEqual(self.coins("sensor", "--merge", "--keep-apart", what),
                             [("1,1", 16, 16, 16), ("2,1", 32, 16, 16), ("4,1", 64, 16, 16)])

    def test_cells_are_limited(self) -> None:
        scene = [{"type": "tilemap", "role": "marker", "tile_size": [1, 1], "rows": ["#" * 2000] * 1001}]
        self.assertIn("each of its cells", self.refused("bake", "-", stdin=scene))

    def test_moving_bodies_merge_only_with_their_own_parts(self) -> None:
        def moving(name: str, **more: Any) -> dict:
            return rect(0, 0, 9, 9, id=name, properties={"isStatic": False, **more})

        scene = [rect(0, 9, 9, 9, id="floor"), moving("a"), moving("b"), moving("c", body_label="car"),
                 moving("d", body_label="car"), moving("e", body_label="van"),
                 rect(9, 9, 9, 9, id="wall", properties={"isStatic": True, "body_label": "car"})]
        shapes = self.json("bake", "-", "--merge", stdin=scene)["shapes"]
        self.assertEqual([shape.get("sources", [shape["id"]]) for shape in shapes],
                         [["floor", "wall"], ["a"], ["b"], ["c", "d"], ["e"]])

    def test_rects_has_each_ledge_once(self) -> None:
        halves = [polygon([[100, 0], [116, 0], [116, 6]]), polygon([[100, 0], [116, 6], [100, 6]])]
        covered = polygon([[1, 1], [5, 1], [5, 5]])
        for parts, boxes in (([rect(0, 0, 48, 6), rect(0, 6, 48, 6), *halves],
                              [(0, 0, 48, 6), (0, 6, 48, 6), (100, 0, 16, 6)]),
                             ([rect(0, 0, 48, 6), covered], [(0, 0, 48, 6)])):
            scene = [{"role": "one_way", "type": "compound", "parts": parts}]
            items = self.json("bake", "-", "--target", "rects", stdin=scene)["one_way"]
            self.assertEqual(sorted((item["x"], item["y"], item["width"], item["height"]) for item in items), boxes)

    def test_a_sensor_of_lines_is_a_warning(self) -> None:
        points = [[0, 0], [99, 0], [99, 99]]
        for shape, warns in (({"type": "polyline", "closed": True}, True), ({"type": "polyline"}, True),
                             ({"type": "polygon"}, False)):
            scene = json.dumps([{"role": "sensor", "points": points, **shape}])
            said = self.collide("bake", "-", "--target", "godot4", stdin=scene).stderr
            self.assertEqual("hollow-sensor" in said, warns)


if __name__ == "__main__":
    unittest.main()
