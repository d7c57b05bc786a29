"""Small Tiled maps, written as rows of text."""

from xml.sax.saxutils import quoteattr

BOX = ["#####", "#...#", "#...#", "#####"]
FULL = ["#####"] * 4


def tiles(name: str, rows: list) -> str:
    """`#` is the first tile, and a digit that tile of the tileset."""
    data = ",".join({".": "0", "#": "1"}.get(cell, cell) for row in rows for cell in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name={quoteattr(name)} {size}><data encoding="csv">{data}</data></layer>'


def thing(number: int, x: float, y: float, width: float = 0, height: float = 0, inner: str = "", **more: object) -> str:
    """An object; one with no size and nothing in it is a point."""
    keys = {"id": number, "x": x, "y": y, "width": width, "height": height, **more}
    attributes = " ".join(f"{key}={quoteattr(str(value))}" for key, value in keys.items())
    is_point = not (width or inner or "template" in more)
    return f"<object {attributes}>{'<point/>' if is_point else inner}</object>"


def things(name: str, *objects: str) -> str:
    return f"<objectgroup name={quoteattr(name)}>{''.join(objects)}</objectgroup>"


def properties(**values: object) -> str:
    items = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{items}</properties>"


def tmx(*layers: str, tileset: str = "", size: tuple = (5, 4)) -> str:
    """`tileset` is what the map's one tileset says of its tiles."""
    cell = 'tilewidth="16" tileheight="16"'
    image = '<image source="t.png" width="64" height="16"/>'
    own = f'<tileset firstgid="1" name="t" {cell} tilecount="4" columns="4">{image}{tileset}</tileset>'
    return f'<map orientation="orthogonal" {cell} width="{size[0]}" height="{size[1]}">{own}{"".join(layers)}</map>'
