"""Small scenes and suites for the tests of lint, test and diff."""

from typing import Any

AWKWARD = "a<b>&\"c' ]]> {0} [x](1) %0A,: \\ \x1b[31m\x01\n::error::é😀"


def rect(name: str, x: float, y: float, width: float, height: float, **more: Any) -> dict:
    return {"id": name, "type": "rect", "position": [x, y], "size": [width, height], **more}


def circle(name: str, x: float, y: float, radius: float, **more: Any) -> dict:
    return {"id": name, "type": "circle", "position": [x, y], "radius": radius, **more}


def polygon(name: str, points: list, **more: Any) -> dict:
    return {"id": name, "type": "polygon", "points": points, **more}


def suite(*rules: dict, **test: Any) -> dict:
    """One test, of scene.json unless `files` says otherwise."""
    return {
        "format": "collide-suite/1",
        "tests": [{"name": "t", "files": ["scene.json"], "rules": list(rules), **test}],
    }


def findings(results: dict) -> list:
    return [finding for check in results["checks"] for finding in check["findings"]]
