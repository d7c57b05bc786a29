"""`diff REV:PATH` reads a file, and all that it refers to, as Git has them."""

import os
import shutil
import subprocess
import unittest

from harness import SAMPLES, CliTest
from suites import rect

MAP = '<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">' \
      '<tileset firstgid="1" source="../sets/t.tsx"/>' \
      '<layer name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>'


def tileset(height):
    return '<tileset name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"><tile id="0"><objectgroup>' \
           f'<object id="1" x="0" y="0" width="16" height="{height}"/></objectgroup></tile></tileset>'


@unittest.skipUnless(shutil.which("git"), "git is not installed")
class RevisionTest(CliTest):
    def setUp(self):
        super().setUp()
        self.scratch = self.dir / "scratch"
        self.scratch.mkdir()
        self.env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
        self.env.update(HOME=str(self.dir), GIT_CONFIG_NOSYSTEM="1", TMPDIR=str(self.scratch),
                        GIT_CEILING_DIRECTORIES=str(self.dir))
        self.dir /= "my game"
        self.write("maps/a.tmx", MAP)
        self.write("sets/t.tsx", tileset(8))
        self.git("init")

    def git(self, *args, folder="."):
        return subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *args], env=self.env,
                              cwd=self.dir / folder, capture_output=True, text=True, check=True).stdout

    def commit(self, folder="."):
        self.git("add", "-A", folder=folder)
        self.git("commit", "-m", "edit", folder=folder)

    def diff(self, *args, status=1, folder="."):
        done = self.collide("diff", *args, status=status, env=self.env, cwd=self.dir / folder)
        self.assertEqual(list(self.scratch.iterdir()), [])
        self.assertNotIn(str(self.scratch), done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_a_change_to_the_tileset_alone(self):
        self.commit()
        self.assertEqual(self.diff("HEAD:maps/a.tmx", "maps/a.tmx", status=0), "")
        self.write("sets/t.tsx", tileset(12))
        self.git("add", "sets")
        state = self.git("status", "--porcelain")
        self.assertIn("grew by 4", self.diff("HEAD:maps/a.tmx", "maps/a.tmx"))
        self.assertIn("shrank by 4", self.diff("maps/a.tmx", "HEAD:maps/a.tmx"))
        self.assertEqual(self.git("status", "--porcelain"), state)
        self.commit()
        shutil.rmtree(self.dir / "maps")
        self.assertRegex(self.diff("HEAD~1:maps/a.tmx", "HEAD:"), r"^HEAD:maps/a.tmx:1: .*grew by 4")

    def test_ways_to_write_the_path(self):
        self.commit()
        self.write("sets/t.tsx", tileset(12))
        for old in "HEAD:maps/a.tmx", "HEAD:./a.tmx", "HEAD:a.tmx", "HEAD:../maps/a.tmx", "HEAD:", "HEAD@{0}:":
            self.assertIn("grew by 4", self.diff(old, "a.tmx", folder="maps"), old)
        self.assertIn("grew by 4", self.diff("HEAD:", self.dir / "maps/a.tmx", folder=".."))
        self.write("HEAD:a.json", [rect("a", 0, 0, 1, 1)])
        self.assertIn("vanished", self.diff("HEAD:a.json", "/dev/null"))

    def test_every_sample_reads_the_same_with_the_working_tree_gone(self):
        shutil.copytree(SAMPLES, self.dir / "s")
        self.commit()
        shutil.rmtree(self.dir / "s")
        kinds = ".tmx", ".tscn", ".ldtk", ".obj", ".gltf", ".glb", ".aseprite"
        names = [path.relative_to(SAMPLES) for path in SAMPLES.rglob("*") if path.suffix in kinds]
        for name in [*names, "hero.png", "yard.json", "fighter.json", "level.json"]:
            self.diff(f"HEAD:s/{name}", SAMPLES / name, "--tolerance", 0, status=0)

    def test_an_instanced_scene(self):
        shutil.copytree(SAMPLES / "godot", self.dir / "g")
        self.commit()
        coin = self.dir / "g/coin.tscn"
        coin.write_text(coin.read_text().replace("radius = ", "radius = 1"))
        self.assertIn("shape-grew", self.diff("HEAD:g/level.tscn", "g/level.tscn"))

    def test_the_project_file_is_the_revisions_own_or_else_todays(self):
        def project(layer):
            self.write("collide.json", {"assets": [{"files": ["*.json"], "roles": {"decor": [layer]}}]})

        self.write("b.json", [rect("a", 0, 0, 1, 1, layer="a"), rect("b", 5, 0, 1, 1, layer="b")])
        self.commit()
        project("a")
        self.diff("HEAD:b.json", "b.json", status=0)
        self.commit()
        project("b")
        self.assertRegex(self.diff("HEAD:b.json", "b.json"), r'"b".*vanished.*\n.*"a".*appeared')
        self.diff("HEAD:b.json", "b.json", "--project", "collide.json", status=0)

    def test_a_submodule_is_read_at_its_recorded_commit(self):
        self.git("init", folder="sets")
        self.commit("sets")
        self.commit()
        self.write("sets/t.tsx", tileset(12))
        self.commit("sets")
        self.assertIn("grew by 4", self.diff("HEAD:maps/a.tmx", "maps/a.tmx"))

    def test_links_and_filters(self):
        (self.dir / "sets").rename(self.dir / "art")
        (self.dir / "sets").symlink_to("art")
        self.write(".gitattributes", "*.tsx filter=packed\n")
        self.git("config", "filter.packed.clean", "gzip -n")
        self.git("config", "filter.packed.smudge", "gzip -d")
        self.commit()
        self.write("art/t.tsx", tileset(12))
        self.assertIn("grew by 4", self.diff("HEAD:maps/a.tmx", "maps/a.tmx"))

    def test_what_a_revision_lacks_is_never_taken_from_the_working_tree(self):
        self.write(".gitignore", "sets\n")
        self.commit()
        self.assertRegex(self.diff("HEAD:maps/a.tmx", "maps/a.tmx", status=2), r"^HEAD:maps/a.tmx:1: .*HEAD:sets/t.tsx")

    def test_bad_arguments(self):
        self.commit()
        self.assertIn('no revision "nope"', self.diff("nope:maps/a.tmx", "maps/a.tmx", status=2))
        for path in "maps/b.tmx", "maps":
            self.assertIn("no such file", self.diff(f"HEAD:{path}", "maps/a.tmx", status=2))
        self.assertIn("would replace", self.diff("HEAD:maps/a.tmx", "/dev/null", "-o", "maps/a.tmx", status=2))
        shutil.rmtree(self.dir / ".git")
        self.assertIn("with Git", self.diff("HEAD:maps/a.tmx", "maps/a.tmx", status=2))


if __name__ == "__main__":
    unittest.main()
