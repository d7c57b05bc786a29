"""Tiled maps that are stale, damaged or unusual, and that Tiled opens all the same."""

from png_files import mask_png

WALL = '<objectgroup name="Walls"><object id="1" x="0" y="16" width="48" height="8"/></objectgroup>'
PROPS = (
    '<tileset firstgid="1" name="props" tilewidth="16" tileheight="16" tilecount="2">'
    '<tile id="0"><image source="p.png" width="16" height="16"/></tile>'
    '<tile id="3"><image source="p.png" width="16" height="16"/></tile></tileset>'
)


def tmx(*body: str) -> str:
    head = '<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">'
    return "\n".join([head, *body, "</map>"])


def tiles(name: str, data: str) -> str:
    return f'<layer name="{name}" width="3" height="1"><data encoding="csv">{data}</data></layer>'


def objects(name: str, *items: str) -> str:
    return f'<objectgroup name="{name}">{"".join(items)}</objectgroup>'


def image(width: int, height: int) -> bytes:
    return mask_png(["#" * width] * height)


FILES: dict[str, str | bytes] = {
    "p.png": image(16, 16),
    "stone.png": image(32, 64),
    "crate.png": image(32, 48),
    "wall.tx": '<template><object name="wall" width="32" height="32"/></template>',
    "grew.tmx": tmx(
        '<tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="4" columns="2">'
        '<image source="stone.png" width="32" height="32"/></tileset>',
        tiles("Walls", "1,6,8"),
    ),
    "resized.tmx": tmx(
        '<tileset firstgid="1" name="props" tilewidth="16" tileheight="16" tilecount="1"><tile id="0">'
        '<image source="crate.png" width="16" height="16"/>'
        '<objectgroup><object id="1" width="16" height="16"/></objectgroup></tile></tileset>',
        tiles("Walls", "1,0,0"),
    ),
    "leftover.tmx": tmx(PROPS, tiles("Decor", "1,3,4"), WALL),
    "nan.tmx": tmx(
        WALL,
        objects("Paths", '<object id="2" type="rail" x="nan" width="nan"><polyline points="nan,0 nan,-6"/></object>'),
    ),
    "template.tmx": tmx(
        objects(
            "Walls",
            '<object id="1" template="wall.tx" width="64" height="0"/>',
            '<object id="2" template="wall.tx" name="" y="40" width="64"/>',
            '<object id="3" template="wall.tx" y="80" width="64" height="8"/>',
        )
    ),
    "lost_tileset.tmx": tmx(PROPS, '<tileset firstgid="9" source="gone.tsx"/>', tiles("Decor", "9,0,0"), WALL),
    "empty.tmx": tmx(
        PROPS,
        '<layer name="Walls" width="3" height="1"><data/></layer>',
        WALL,
        objects("Walls", '<object id="2"><polygon points=""/></object>'),
    ),
    "windows.tmx": (
        '<?xml version="1.0" encoding="windows-1252"?>\n'
        + tmx(objects("Walls", '<object id="1" name="Café – 5 €" width="4" height="4"/>'))
    ).encode("cp1252"),
    "by_hand.tmx": '<?xml version="1.0"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n'
    + tmx(
        PROPS.replace('tilecount="2"', 'tilecount="-1"').replace('"16" height="16"/>', '"-1" height="-1"/>'),
        '<objectgroup name="Nothing"/>',
        tiles("Walls", f"1,{0x10000000},{0xA0000001}"),
    ),
}
