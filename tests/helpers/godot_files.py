"""Writes scenes and resources in Godot's text format."""

import base64
import json
import struct
from collections.abc import Iterable
from typing import Any


class Call:
    """A value such as `Vector2(1, 2)`."""

    def __init__(self, name: str, *arguments: Any):
        self.text = f"{name}({', '.join(map(written, arguments))})"


def written(value: Any) -> str:
    if isinstance(value, Call):
        return value.text
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, dict):
        return "{\n" + ",\n".join(f"{written(key)}: {written(item)}" for key, item in value.items()) + "\n}"
    return f"{value:.6g}" + ".0" * value.is_integer() if isinstance(value, float) else json.dumps(value)


def vector(*parts: float) -> Call:
    return Call(f"Vector{len(parts)}", *parts)


def points(corners: list, prefix: str = "Pool") -> Call:
    return Call(f"{prefix}Vector{len(corners[0])}Array", *(part for corner in corners for part in corner))


def tile_map_data(cells: Iterable[tuple[int, ...]]) -> Call:
    """Each cell is its column, row, source, atlas column, atlas row and alternative."""
    data = b"\0\0" + b"".join(struct.pack("<hhHHHH", *cell) for cell in cells)
    return Call("PackedByteArray", base64.b64encode(data).decode())


def section(tag: str, attributes: dict, fields: dict) -> str:
    heading = " ".join([tag, *(f"{name}={written(value)}" for name, value in attributes.items() if value is not None)])
    return f"[{heading}]\n" + "".join(f"{name} = {written(value)}\n" for name, value in fields.items())


class GodotFile:
    """A scene, or a resource of the given type."""

    def __init__(self, version: int = 4, kind: str | None = None, **attributes: Any):
        self.header = section("gd_resource" if kind else "gd_scene",
                              {"type": kind, "format": version - 1, **attributes}, {})
        self.externals: list[str] = []
        self.resources: list[str] = []
        self.rest: list[str] = []

    def external(self, kind: str, path: str, **attributes: Any) -> Call:
        number = len(self.externals) + 1
        self.externals.append(section("ext_resource", {"type": kind, "path": path, "id": number, **attributes}, {}))
        return Call("ExtResource", number)

    def resource(self, kind: str, fields: dict) -> Call:
        self.resources.append(section("sub_resource", {"type": kind, "id": len(self.resources) + 1}, fields))
        return Call("SubResource", len(self.resources))

    def node(self, name: str, parent: str | None, fields: dict, **attributes: Any) -> None:
        self.rest.append(section("node", {"name": name, "parent": parent, **attributes}, fields))

    def main(self, fields: dict) -> None:
        self.rest.append(section("resource", {}, fields))

    def text(self) -> str:
        return "\n".join([self.header, *self.externals, *self.resources, *self.rest])
