"""Placement against Tiled's own renderer.

Each tile's image is painted with its collision shapes, so the picture that tmxrasterizer draws is the geometry that
`collide` must find. A point is put on every other pixel, and those in contact must be the painted ones.
"""

import math
import os
import shutil
import subprocess
import unittest

from harness import CliTest
from png_files import png

H, V, D, R = 0x80000000, 0x40000000, 0x20000000, 0x10000000
FLIPS = [d | h | v for d in (0, D) for h in (0, H) for v in (0, V)]

# No flip or turn maps these onto themselves. In pixels of a tile at least 32 wide and high.
SHAPES = """<object id="1" x="2" y="1"><polygon points="0,0 20,0 20,5 0,13"/></object>
<object id="2" x="16" y="16" width="14" height="14"><ellipse/></object>
<object id="3" x="8" y="17" width="12" height="7" rotation="60"/>"""


def in_shapes(x, y):
    u, v = x - 8, y - 17
    along, across = u / 2 + v * math.sqrt(0.75), v / 2 - u * math.sqrt(0.75)
    return (
        (2 <= x <= 22 and 1 <= y <= 14 - (x - 2) * 0.4)
        or math.hypot(x - 23, y - 23) <= 7
        or (0 <= along <= 12 and 0 <= across <= 7)
    )


@unittest.skipUnless(shutil.which("tmxrasterizer"), "Tiled is not installed")
class TiledPlacement(CliTest):
    def paint(self, name, width, height, inside):
        self.write(name, png(width, height, lambda x, y: (255,) * 4 if inside(x + 0.5, y + 0.5) else (0,) * 4))

    def tileset(self, width=32, height=32, attributes="", children="", shapes=SHAPES, inside=in_shapes):
        self.paint("tile.png", width, height, inside)
        return (
            f'<tileset firstgid="1" name="t" tilewidth="{width}" tileheight="{height}" tilecount="1" columns="1" '
            f'{attributes}>{children}<image source="tile.png" width="{width}" height="{height}"/>'
            f'<tile id="0"><objectgroup>{shapes}</objectgroup></tile></tileset>'
        )

    @staticmethod
    def layer(width, height, cells, attributes=""):
        data = ",".join(str(cells.get((x, y), 0)) for y in range(height) for x in range(width))
        return (
            f'<layer name="L" width="{width}" height="{height}" {attributes}><data encoding="csv">{data}</data></layer>'
        )

    def spread(self, flips, attributes=""):
        """An 8x8 layer with the tile in odd and even rows and columns, under each of `flips`."""
        places = [(1, 1), (4, 1), (6, 2), (2, 3), (5, 4), (1, 5), (3, 6), (6, 6)]
        return self.layer(8, 8, {place: 1 | flip for place, flip in zip(places, flips)}, attributes)

    def rasterize(self, path):
        environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.dir)}
        subprocess.run(
            ["tmxrasterizer", "--no-smoothing", "--ignore-visibility", path, self.dir / "map.ppm"],
            env=environment,
            check=True,
            capture_output=True,
            timeout=120,
        )
        _, size, _, pixels = (self.dir / "map.ppm").read_bytes().split(b"\n", 3)
        width, height = map(int, size.split())
        return [[value > 0 for value in pixels[3 * width * y : 3 * width * (y + 1) : 3]] for y in range(height)]

    def agree(self, attributes, body, origin=(0, 0), blur=1, solid=()):
        """Pixels within `blur` of a painted edge are not compared."""
        path = self.write("map.tmx", f'<map version="1.8" {attributes}>{body}</map>')
        self.agree_on(path, origin, blur, solid)

    def agree_on(self, path, origin=(0, 0), blur=1, solid=()):
        picture = self.rasterize(path)
        painted = {}
        for y in range(blur, len(picture) - blur, 2):
            for x in range(blur, len(picture[0]) - blur, 2):
                around = {value for row in picture[y - blur : y + blur + 1] for value in row[x - blur : x + blur + 1]}
                if len(around) == 1:
                    painted[f"{x},{y}"] = picture[y][x]
        probes = [
            {"id": name, "type": "point", "position": [int(n) + 0.5 + o for n, o in zip(name.split(","), origin)]}
            for name in painted
        ]
        scene = [{"id": "map", "type": "import", "file": path.name, "solid": list(solid)}, *probes]
        report = self.json("check", "--detail", "pairs", self.write("probes.json", {"shapes": scene}))
        expected = {name for name, value in painted.items() if value}
        self.assertGreater(len(expected), 50)
        self.assertEqual(sorted(({contact["b"] for contact in report["contacts"]} & painted.keys()) ^ expected), [])

    ORTHOGONAL = 'orientation="orthogonal" width="8" height="8" tilewidth="32" tileheight="32"'
    ISOMETRIC = 'orientation="isometric" width="8" height="8" tilewidth="64" tileheight="32"'

    def test_eight_flips(self):
        self.agree(self.ORTHOGONAL, self.tileset() + self.spread(FLIPS))

    def test_oversized_tiles_with_an_offset(self):
        tileset = self.tileset(36, 50, children='<tileoffset x="5" y="-3"/>')
        self.agree(self.ORTHOGONAL, tileset + self.spread(FLIPS))

    def test_solid_oversized_tiles(self):
        tileset = self.tileset(20, 44, children='<tileoffset x="3" y="2"/>', shapes="", inside=lambda x, y: True)
        self.agree(self.ORTHOGONAL, tileset + self.spread(FLIPS), solid=["layer=L"])

    def test_offsets_of_nested_and_hidden_groups(self):
        objects = '<objectgroup name="O" offsetx="3" offsety="9"><object id="1" gid="1" x="200" y="40"/></objectgroup>'
        self.agree(
            self.ORTHOGONAL,
            f"""{self.tileset()}<group name="a" offsetx="10" offsety="4" visible="0">
            <group name="b" offsetx="1" offsety="13">{self.spread(FLIPS, 'offsetx="7" offsety="2"')}{objects}</group></group>""",
        )

    @staticmethod
    def tile_objects():
        kinds = [
            (0, 32, 32, 0),
            (H, 64, 32, 0),
            (V, 40, 70, 0),
            (H | V, 48, 48, 30),
            (0, 60, 36, 200),
            (H, 32, 56, -75),
        ]
        return (
            '<objectgroup name="O">'
            + "".join(
                f'<object id="{i + 1}" gid="{1 | flip}" x="{50 + 75 * (i % 3)}" y="{80 + 100 * (i // 3)}" width="{width}" '
                f'height="{height}" rotation="{rotation}"/>'
                for i, (flip, width, height, rotation) in enumerate(kinds)
            )
            + "</objectgroup>"
        )

    def test_tile_objects_under_every_alignment(self):
        for alignment in (
            "unspecified",
            "topleft",
            "top",
            "topright",
            "left",
            "center",
            "right",
            "bottomleft",
            "bottom",
            "bottomright",
        ):
            with self.subTest(alignment):
                tileset = self.tileset(32, 40, f'objectalignment="{alignment}"', '<tileoffset x="4" y="-6"/>')
                self.agree(self.ORTHOGONAL, tileset + self.tile_objects(), blur=2)

    OBJECTS = """<objectgroup name="O" color="#ffffff">
        <object id="1" x="20" y="20" width="60" height="30"/>
        <object id="2" x="150" y="20" width="70" height="30" rotation="35"/>
        <object id="3" x="20" y="100" width="70" height="36"><ellipse/></object>
        <object id="4" x="160" y="110" width="70" height="40" rotation="-20"><ellipse/></object>
        <object id="5" x="100" y="180" rotation="100"><polygon points="0,0 60,0 60,20 20,20 20,60 0,60"/></object>
        <object id="6" x="180" y="190" width="40" height="40"><ellipse/></object></objectgroup>"""

    def test_objects(self):
        self.agree(self.ORTHOGONAL, self.OBJECTS, blur=3)

    def test_isometric_objects(self):
        # Here Tiled also draws a frame around each ellipse.
        self.agree(self.ISOMETRIC, self.OBJECTS, blur=5)

    def test_isometric_tiles(self):
        tileset = self.tileset(64, 48, children='<tileoffset x="2" y="5"/>')
        self.agree(self.ISOMETRIC.replace('width="8"', 'width="9"'), tileset + self.spread(FLIPS, 'offsetx="6"'))

    def test_isometric_tile_objects(self):
        self.agree(self.ISOMETRIC, self.tileset(32, 40) + self.tile_objects(), blur=2)

    def test_isometric_collision_grid(self):
        def inside(x, y):
            u, v = (y - 16) + (x - 32) / 2, (y - 16) - (x - 32) / 2
            return 2 <= u <= 30 and 4 <= v <= 18

        tileset = self.tileset(
            64,
            48,
            children='<grid orientation="isometric" width="64" height="32"/>',
            shapes='<object id="1" x="2" y="4" width="28" height="14"/>',
            inside=inside,
        )
        self.agree(self.ISOMETRIC, tileset + self.spread(FLIPS))

    def test_solid_diamonds(self):
        tileset = self.tileset(64, 32, shapes="", inside=lambda x, y: abs(x - 32) / 32 + abs(y - 16) / 16 <= 1)
        for attributes in (self.ISOMETRIC, self.ISOMETRIC.replace("isometric", "staggered")):
            self.agree(attributes, tileset + self.spread([0] * 8), solid=["layer=L"])

    def test_solid_hexagons(self):
        tileset = self.tileset(40, 32, shapes="", inside=lambda x, y: abs(x - 20) + abs(y - 16) * 10 / 16 <= 20)
        self.agree(
            'orientation="hexagonal" width="8" height="8" tilewidth="40" tileheight="32" hexsidelength="20" '
            'staggeraxis="x" staggerindex="odd"',
            tileset + self.spread([0] * 8),
            solid=["layer=L"],
        )

    def test_staggered_and_hexagonal_maps(self):
        turns = [0, D, R, D | R, H, V | D, H | R, H | V | D | R]
        for orientation, flips in (("staggered", FLIPS), ("hexagonal", turns)):
            for axis in "xy":
                for index in ("odd", "even"):
                    with self.subTest(f"{orientation} {axis} {index}"):
                        self.agree(
                            f'orientation="{orientation}" width="8" height="8" tilewidth="44" tileheight="40" '
                            f'hexsidelength="18" staggeraxis="{axis}" staggerindex="{index}"',
                            self.tileset(36, 42) + self.spread(flips),
                        )

    def test_a_sheet_that_has_grown(self):
        tileset = self.tileset(shapes="").replace('tilecount="1"', 'tilecount="1" margin="2" spacing="3"')
        self.paint("tile.png", 71, 104, lambda x, y: True)
        cells = {(n, n): n + 1 for n in range(6)}
        self.agree(self.ORTHOGONAL, tileset + self.layer(8, 8, cells), solid=["layer=L"])

    def test_a_collection_whose_image_was_resized(self):
        self.paint("tile.png", 40, 56, in_shapes)
        tileset = (
            '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="0"><tile id="0">'
            f'<image source="tile.png" width="16" height="16"/><objectgroup>{SHAPES}</objectgroup></tile></tileset>'
        )
        self.agree(self.ORTHOGONAL, tileset + self.spread(FLIPS))
        self.agree(self.ORTHOGONAL, tileset + self.tile_objects(), blur=2)

    def test_a_world_by_pattern(self):
        for n, name in enumerate(("zone_0_0", "zone_1_0", "zone_-1_1")):
            self.write(name + ".tmx", f"<map {self.ORTHOGONAL}>{self.tileset()}{self.spread(FLIPS[n:])}</map>")
        pattern = {"regexp": r"zone_(?<x>-?\d+)_(\d+)\.tmx", "multiplierX": 260, "multiplierY": 256, "offsetY": 7}
        self.agree_on(self.write("land.world", {"type": "world", "patterns": [pattern]}), origin=(-260, 7))

    def test_infinite_map(self):
        def chunk(left, top):
            data = ",".join(str(1 | FLIPS[i % 8] if i % 37 == 0 else 0) for i in range(256))
            return f'<chunk x="{left}" y="{top}" width="16" height="16">{data}</chunk>'

        layer = (
            f'<layer name="L" width="4" height="4"><data encoding="csv">{chunk(-16, -16)}{chunk(0, -16)}</data></layer>'
        )
        self.agree(
            'orientation="orthogonal" infinite="1" width="4" height="4" tilewidth="12" tileheight="12"',
            self.tileset() + layer,
            origin=(-192, -192),
        )


if __name__ == "__main__":
    unittest.main()
