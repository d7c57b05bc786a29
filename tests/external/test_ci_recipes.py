"""The manual's workflows pass actionlint, and Make and Ninja read the depfiles."""

import os
import re
import shlex
import shutil
import subprocess
import unittest

from harness import COLLIDE, ROOT, SAMPLES, CliTest
from suites import rect


def github_blocks():
    section = (ROOT / "docs/guard-hitboxes.md").read_text().split("### GitHub Actions")[1].split("\n### ")[0]
    return re.findall(r"```yaml\n(.*?)```", section, re.S)


@unittest.skipUnless(shutil.which("actionlint"), "actionlint is not installed")
class WorkflowTest(CliTest):
    def complaints(self, workflow):
        done = subprocess.run(["actionlint", "-"], input=workflow, cwd=self.dir, capture_output=True, text=True)
        self.assertEqual(done.returncode, 1 if done.stdout else 0, done.stderr)
        return done.stdout

    def test_the_workflow_and_each_variant(self):
        workflow, scanning = github_blocks()
        self.assertIn("shard: [1]", workflow)
        for text in workflow, workflow.replace("shard: [1]", "shard: [1, 2, 3, 4]"), workflow + scanning:
            self.assertEqual(self.complaints(text), "")
        self.assertIn("shards", self.complaints(workflow.replace("matrix.shard", "matrix.shards")))

    def test_its_command_runs_every_check_once(self):
        [command] = re.findall(r"run: >\n +\.collide/bin/collide (.*\n.*)", github_blocks()[0])
        shutil.copytree(SAMPLES / "game", self.dir, dirs_exist_ok=True)
        total = 0
        for shard in "1234":
            line = command.replace("${{ matrix.shard }}", shard).replace("${{ strategy.job-total }}", "4")
            self.collide(*shlex.split(line), "--json", "shard.out")
            total += (self.dir / "shard.out").read_text().count('"status":"passed"')
        self.assertEqual(total, self.json("test", "-f", "json")["summary"]["checks"])


@unittest.skipUnless(shutil.which("make") and shutil.which("ninja"), "Make or Ninja is not installed")
class DepfileTest(CliTest):
    PLAIN = " #$:+,@~é"
    FOR_NINJA = "=%["
    FOR_MAKE = "'\"&;|*?<>^`"

    def follows(self, tool, name, *options):
        """Whether the tool bakes just when the imported file has changed, and whether collide had doubts."""
        shutil.rmtree(self.dir / "build", ignore_errors=True)
        folder = self.write("build/in.json", [{"id": "a", "type": "import", "file": name}]).parent
        part = self.write(f"build/{name}", [rect("b", 0, 0, 4, 4)])
        command = f"echo >>runs; {COLLIDE} bake in.json -o out.json --depfile out.d {' '.join(options)} 2>>said"
        self.write("build/Makefile", f"out.json: in.json\n\t{command}\n-include out.d\n")
        self.write("build/build.ninja", f"rule r\n command = {command}\n depfile = out.d\nbuild out.json: r in.json\n")

        def runs():
            succeeded = subprocess.run([tool], cwd=folder, capture_output=True).returncode == 0
            return len((folder / "runs").read_text()) if succeeded else None

        for path in folder.iterdir():
            os.utime(path, (1e9, 1e9))
        counts = [runs(), runs()]
        later = (folder / "out.json").stat().st_mtime + 5
        os.utime(part, (later, later))
        counts.append(runs())
        # A file that is no longer used may go.
        part.unlink()
        self.write("build/in.json", [rect("c", 0, 0, 1, 1)])
        counts.append(runs())
        return counts == [1, 1, 2, 3], "[depfile-name]" in (folder / "said").read_text()

    def test_each_sign_works_or_is_warned_of(self):
        for sign in self.PLAIN + self.FOR_NINJA + self.FOR_MAKE:
            name = f"a{sign}b.json"
            with self.subTest(name):
                odd = sign not in self.PLAIN
                self.assertEqual(self.follows("ninja" if sign in self.FOR_NINJA else "make", name), (True, odd))
                self.assertEqual(self.follows("make", name, "--depfile-for make"), (True, False))
                works, doubted = self.follows("ninja", name, "--depfile-for ninja")
                self.assertEqual(doubted, sign in self.FOR_MAKE)
                self.assertTrue(works or doubted)

    def test_the_guides_makefile(self):
        [makefile] = re.findall(r"```make\n(.*?)```", (ROOT / "docs/bake-a-level.md").read_text(), re.S)
        self.write("Makefile", makefile.replace("\tcollide", f"\t{COLLIDE}"))
        shutil.copytree(SAMPLES / "game/levels", self.dir / "levels")
        shutil.copy(SAMPLES / "game/collide.json", self.dir)

        def baked_after_saving(name):
            for path in self.dir.rglob("*"):
                os.utime(path, (1e9, 1e9))
            os.utime(self.dir / name, (1.5e9, 1.5e9))
            runs = [subprocess.run(["make"], cwd=self.dir, check=True, capture_output=True, text=True) for _ in "12"]
            self.assertNotIn(" bake ", runs[1].stdout)
            return sorted(re.findall(r" bake levels/(\w+)", runs[0].stdout))

        self.assertEqual(baked_after_saving("Makefile"), ["cavern", "meadow"])
        self.assertEqual(baked_after_saving("levels/meadow.tmx"), ["meadow"])
        self.assertEqual(baked_after_saving("levels/tiles.tsx"), ["cavern", "meadow"])

    def test_an_output_with_such_a_name(self):
        self.write("in.json", [{"id": "a", "type": "import", "file": "part.json"}])
        part = self.write("part.json", [rect("b", 0, 0, 4, 4)])
        self.write("Makefile", "include out.d\n%.out:\n\t@echo stale\n")
        for sign in "'&;|%= #$:":
            with self.subTest(sign):
                name = f"a{sign}b.out"
                os.utime(part, (1e9, 1e9))
                self.collide("bake", "in.json", "-o", name, "--depfile", "out.d", "--depfile-for", "make", "--strict")

                def is_stale():
                    # Make never takes a name with `%` for its default goal.
                    goal = [name] if sign == "%" else []
                    return "stale" in subprocess.check_output(["make", *goal], cwd=self.dir, text=True)

                self.assertFalse(is_stale())
                os.utime(self.dir / name, (9e8, 9e8))
                self.assertTrue(is_stale())


if __name__ == "__main__":
    unittest.main()
