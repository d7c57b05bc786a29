"""An odd map gives the same shapes as the one that Tiled writes after opening it."""

import os
import shutil
import subprocess
import unittest
from typing import Any

from harness import CliTest
from odd_maps import FILES, objects, tiles, tmx


@unittest.skipUnless(shutil.which("tiled"), "Tiled is not installed")
class TiledResaving(CliTest):
    def resave(self, name: str, *options: str) -> str:
        folders = {f"XDG_{kind}": str(self.dir) for kind in ("RUNTIME_DIR", "CONFIG_HOME", "DATA_HOME")}
        subprocess.run(
            ["tiled", "--export-map", "json", *options, name, "resaved.json"],
            cwd=self.dir,
            env={**os.environ, **folders, "QT_QPA_PLATFORM": "offscreen"},
            check=True,
            capture_output=True,
            timeout=120,
        )
        return "resaved.json"

    def shapes(self, name: str, *options: str) -> Any:
        return self.json("convert", name, *options)["shapes"]

    def test_odd_maps(self) -> None:
        for name, content in FILES.items():
            self.write(name, content)
        options = ["--layer", "Walls", "--solid", "layer=Walls"]
        for name in (name for name in FILES if name.endswith(".tmx")):
            with self.subTest(name):
                ours = self.shapes(name, *options)
                self.assertTrue(ours)
                resaved = self.resave(name, "--detach-templates")
                for image in self.dir.glob("*.png"):
                    image.unlink()
                self.assertEqual(ours, self.shapes(resaved, *options))
            for other, content in FILES.items():
                self.write(other, content)

    def test_which_of_class_tile_template_and_object_gives_a_property(self) -> None:
        def properties(source: str, names: str) -> str:
            return "<properties>" + "".join(f'<property name="{n}" value="{source}"/>' for n in names) + "</properties>"

        types = "".join(
            f'<objecttype name="{kind}" color="#000000">'
            + "".join(f'<property name="{n}" type="string" default="{kind}"/>' for n in "abcd" + kind[0])
            + "</objecttype>"
            for kind in ("Xbox", "Ybox")
        )
        # Tiled's command line opens no project, but reads these from the user's own folder.
        self.write("tiled/objecttypes.xml", f"<objecttypes>{types}</objecttypes>")
        self.write("game.tiled-project", {"objectTypesFile": "tiled/objecttypes.xml"})
        self.write("p.png", FILES["p.png"])
        self.write(
            "t.tsx",
            '<tileset name="t" tilewidth="16" tileheight="16"><image source="p.png"/>'
            f'<tile id="0" type="Xbox">{properties("tile", "bcd")}</tile></tileset>',
        )
        tileset = '<tileset firstgid="1" source="t.tsx"/>'
        self.write("a.tx", f'<template>{tileset}<object gid="1">{properties("template", "cd")}</object></template>')
        things = objects(
            "O",
            f'<object id="1" template="a.tx">{properties("object", "d")}</object>',
            '<object id="2" gid="1" type="Ybox"/>',
            '<object id="3" type="Ybox" width="4" height="4"/>',
        )
        self.write("map.tmx", tmx(tileset, tiles("Empty", "0,0,0"), things))
        ours = self.shapes("map.tmx")
        self.assertEqual([ours[0]["properties"][name] for name in "abcd"], ["Xbox", "tile", "template", "object"])
        resaved = self.resave("map.tmx", "--detach-templates", "--resolve-types-and-properties")
        (self.dir / "game.tiled-project").unlink()
        self.assertEqual(ours, self.shapes(resaved))


if __name__ == "__main__":
    unittest.main()
