"""Small Godot scenes for the tests of lint, diff and suites."""

from typing import Any


def entry(heading: str, **properties: Any) -> str:
    """In a property's name, `__` stands for `/`."""
    lines = [f"{name.replace('__', '/')} = {value}\n" for name, value in properties.items()]
    return f"[{heading}]\n" + "".join(lines)


def node(path: str, kind: str, **properties: Any) -> str:
    """The root's path is `.`. `kind` is a class, or the reference to a scene."""
    parent, _, name = path.rpartition("/")
    place = 'name="Root"' if path == "." else f'name="{name}" parent="{parent or "."}"'
    return entry(f"node {place} " + (f"instance={kind}" if "(" in kind else f'type="{kind}"'), **properties)


def sub(number: int, kind: str, **properties: Any) -> str:
    return entry(f'sub_resource type="{kind}" id={number}', **properties)


def ext(number: int, kind: str, path: str) -> str:
    return entry(f'ext_resource type="{kind}" path="res://{path}" id={number}')


def scene(*entries: str, version: int = 4) -> str:
    return "\n".join([entry(f"gd_scene format={version - 1}"), *entries])


def animation(number: int, tracks: dict, kind: str = "value") -> str:
    """`tracks` has each path's values, which step every quarter of a second."""
    text = sub(number, "Animation")
    for i, (path, values) in enumerate(tracks.items()):
        times = ", ".join(str(k / 4) for k in range(len(values)))
        keys = f'{{"times": PackedFloat32Array({times}), "update": 1, "values": [{", ".join(map(str, values))}]}}'
        text += f'tracks/{i}/type = "{kind}"\ntracks/{i}/path = NodePath("{path}")\ntracks/{i}/keys = {keys}\n'
    return text


def player(number: int) -> str:
    return node("Player", "AnimationPlayer", anims__act=f"SubResource({number})")


def line_of(text: str, part: str) -> int:
    return text[: text.index(part)].count("\n") + 1
