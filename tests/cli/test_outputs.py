"""No output replaces another or a user's file, and every stream ends alike."""

import json
import os
import select
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import COLLIDE, NOT_MEASURABLE, SAMPLES, SANITIZED, CliTest

SQUARE = [{"id": "s", "type": "box", "size": [2, 2]}]
PAIR = [*SQUARE, {"id": "t", "type": "box", "size": [2, 2]}]
BOW_TIE = [{"id": "bow", "type": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}]
SUITE = {"tests": [{"name": "t", "files": ["a.json"], "rules": [{"rule": "lint"}], "snapshot": "snaps"}]}
PHYSICS_EDITOR = {
    "generator_info": "Shape definitions generated with PhysicsEditor.",
    "b": {"type": "fromPhysicsEditor", "fixtures": [{"circle": {"x": 0, "y": 0, "radius": 1}}]},
}
LDTK = {"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": [], "entities": []}, "levels": []}

# Each lacks only the output's name.
REPORTS = [
    *(f"check a.json -f {name} -o" for name in ("table", "json", "ndjson", "csv")),
    "check a.json --stats-json",
    *(f"bake a.json -o baked.json {flag}" for flag in ("--report", "--depfile", "--stats-json")),
    *(f"lint a.json {flag}" for flag in ("-o", "--json", "--junit", "--sarif", "--html")),
    "diff a.json a.json --json",
    "test --update --json",
    "query a.json --point 0,0 -o",
    "query a.json --point 0,0 --stats-json",
    "render a.json -f svg -o",
    "render a.json -f html -o",
    "bench a.json --repeats 1 -o",
    *(f"schema {name} -o" for name in ("scene", "report", "suite")),
    "generate man -o",
    "generate fish -o",
]
BAKES = [f"bake a.json --target {target} -o" for target in ("scene", "box2d", "godot4", "godot3", "phaser")]


class Guards(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.json", SQUARE)
        self.write("collide.json", SUITE)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.dir.rglob("*") if path.is_file() and "snaps" not in path.parts}

    def assert_refused(self, line: str, words: str) -> None:
        """Runs a shell line, which must give one error and change no file."""
        before = self.files()
        done = subprocess.run(
            ["sh", "-c", f'"$0" {line}', COLLIDE], cwd=self.dir, input="", capture_output=True, text=True, check=False
        )
        self.assertEqual((done.returncode, done.stderr.count("[usage]")), (2, 1), f"{line}\n{done.stderr}")
        self.assertIn(words, done.stderr, line)
        self.assertEqual(self.files(), before, line)

    def test_two_outputs_never_share_a_file(self) -> None:
        (self.dir / "sub").mkdir()
        (self.dir / "here").symlink_to(".")
        (self.dir / "link").symlink_to("x.json")
        spellings = ["x.json", "./x.json", "sub/../x.json", "here/x.json", "link", f"{self.dir}/x.json"]
        for exists in False, True:
            if exists:
                os.link(self.write("x.json", "old"), self.dir / "hard")
                spellings.append("hard")
            for other in spellings:
                for flag in "--report", "--depfile", "--stats-json":
                    self.assert_refused(f"bake a.json -o x.json {flag} {other}", "two outputs")
                self.assert_refused(f"bake a.json -o y.json --report x.json --depfile {other}", "two outputs")
                self.assert_refused(f"check a.json -o x.json --stats-json {other}", "two outputs")
                self.assert_refused(f"query a.json --point 0,0 -o x.json --stats-json {other}", "two outputs")
                for command in "lint a.json", "diff a.json a.json", "test":
                    self.assert_refused(f"{command} --json x.json --html {other}", "would go to")

    def test_outputs_in_a_folder_and_on_standard_output_count_too(self) -> None:
        self.write("b.json", PAIR)
        self.assert_refused("bake a.json b.json -o out --report out/b.json", "two outputs")
        self.assertFalse((self.dir / "out").exists())
        self.write("x.json", "old")
        self.assert_refused("bake a.json --report x.json >> x.json", "two outputs")
        self.assert_refused("check a.json --stats-json x.json >> x.json", "two outputs")

    def test_the_file_on_standard_input_is_an_input(self) -> None:
        for command in "check -", "bake -", "convert -", "lint -", "render -", "bench -", "query - --point 0,0":
            self.assert_refused(f"{command} -o a.json < a.json", "standard input")
        self.assert_refused("diff - collide.json -o a.json < a.json", "standard input")
        self.assert_refused("test - --json collide.json < collide.json", "standard input")
        self.write("asked", '{"op": "point", "at": [0, 0]}\n')
        self.assert_refused("query a.json -o asked < asked", "standard input")
        self.assert_refused("query a.json --questions asked -o asked", 'the input "asked"')

    def test_a_later_input_may_import_an_earlier_output(self) -> None:
        self.write("out/a.json", PAIR)
        self.write("b.json", [{"type": "import", "file": "out/a.json"}])
        for threads in 1, 2:
            self.assert_refused(f"bake a.json b.json -o out -j{threads}", 'would replace the input "out/a.json"')

    def test_a_report_does_not_replace_the_snapshot_just_written(self) -> None:
        self.collide("test", "--update")
        (snapshot,) = (path for path in (self.dir / "snaps").rglob("*") if path.is_file())
        text = snapshot.read_text()
        snapshot.unlink()
        self.assert_refused(f"test --update --json {snapshot}", "would replace the input")
        self.assertEqual(snapshot.read_text(), text)

    def test_a_forgotten_name_costs_no_level(self) -> None:
        for name in "l1", "l2":
            shutil.copy(SAMPLES / "cave.tmx", self.dir / f"{name}.tmx")
            self.write(f"{name}.json", PAIR)
        shutil.copy(SAMPLES / "cave.tsx", self.dir)
        for line in "check -o", "lint --html", "bake -o", "convert -o", "render -o":
            self.assert_refused(f"{line} l*.tmx", "l1.tmx: error: the output would replace this file")
        for line in "check -o", "lint --json", "bake --report", "bake --target box2d -o":
            self.assert_refused(f"{line} l*.json", "in the scene format")

    def test_no_output_replaces_a_file_in_an_input_format(self) -> None:
        names = ["cave.tmx", "cave.tsx", "fighter.json", "hero.png", "gate.obj"]
        for name in names:
            shutil.copy(SAMPLES / name, self.dir)
        self.write("world.ldtk", LDTK)
        self.write("bodies.json", PHYSICS_EDITOR)
        self.write("wide.xml", (SAMPLES / "cave.tmx").read_text().encode("utf-16"))
        self.write("conflict.ldtk", "{\n<<<<<<< HEAD\n")
        self.write("unnamed", (SAMPLES / "cave.tmx").read_text().replace("</map>", " " * 100_000 + "</map>"))
        self.write("hero.aseprite", b"\x80\0\0\0\xe0\xa5" + bytes(122))
        for line in *REPORTS, *BAKES, "convert a.json -o":
            self.assert_refused(f"{line} cave.tmx", "in the tiled format")
        for name in *names, "world.ldtk", "bodies.json", "wide.xml", "conflict.ldtk", "unnamed", "hero.aseprite":
            for line in "check a.json -o", "convert a.json -o", "bake a.json --target phaser -o":
                self.assert_refused(f"{line} {name}", "would replace this file")

    def test_every_command_runs_again_over_its_own_output(self) -> None:
        shutil.copy(SAMPLES / "gate.obj", self.dir)
        for i, line in enumerate([*REPORTS, *BAKES, "convert a.json -o", "bake gate.obj --target obj -o"]):
            with self.subTest(line):
                self.collide(*line.split(), f"output{i}")
                self.collide(*line.split(), f"output{i}")

    def test_a_bake_may_change_its_target(self) -> None:
        for line in *BAKES, *BAKES[:2], BAKES[0], BAKES[-1]:
            self.collide(*line.split(), "x.json")
        self.assertIn("fixtures", (self.dir / "x.json").read_text())

    def test_devices_and_standard_streams_may_be_shared(self) -> None:
        self.collide("bake", "a.json", "-o", "/dev/null", "--report", "/dev/null", "--stats-json", "/dev/null")
        with (self.dir / "log").open("w") as log:
            line = [COLLIDE, "check", "a.json", "-o", "/dev/stdout", "--stats-json", "/dev/stderr"]
            subprocess.run(line, cwd=self.dir, stdout=log, stderr=log, check=True)
        self.assertRegex((self.dir / "log").read_text(), "(?s)collide-report/1.*peak_memory_bytes")


class Loading(CliTest):
    def test_a_games_own_libraries_are_not_loaded(self):
        for name in "libz.so.1", "libstdc++.so.6", "libm.so.6":
            self.write(name, "not a library")
        self.assertIn("collide", self.collide("--version").stdout)


class Streams(CliTest):
    def start(self, line: str) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            [COLLIDE, *line.split()], cwd=self.dir, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def send(self, process: subprocess.Popen[bytes], value: object) -> None:
        assert process.stdin
        process.stdin.write(json.dumps(value).encode() + b"\n")

    def wait_for(self, stream: object, words: str) -> None:
        """Reads up to `words`. The time limit only keeps a failure from hanging."""
        descriptor, seen = stream.fileno(), b""  # type: ignore[attr-defined]
        while words.encode() not in seen:
            self.assertTrue(select.select([descriptor], [], [], 120)[0], f"no {words} in {seen!r}")
            more = os.read(descriptor, 65536)
            self.assertTrue(more, f"no {words} in {seen!r}")
            seen += more

    def test_each_scene_is_answered_as_it_arrives(self) -> None:
        for line in (
            *("lint -", "lint - -f table", "lint - -f github", "lint - --sarif x", "lint - -o x --json -"),
            *("check -", "bake -", "bake - -o /dev/stdout", "convert -"),
        ):
            with self.subTest(line):
                process = self.start(line)
                for name in "first", "second":
                    self.send(process, [{**PAIR[0], "id": name}, {**PAIR[1], "id": name + "2"}])
                    self.wait_for(process.stdout, name)
                    self.send(process, [{"id": name, "type": "circle", "radius": -1}])
                    self.wait_for(process.stderr, "radius")

    def test_an_endless_stream_stops_when_its_reader_has_gone(self) -> None:
        self.write("a.json", SQUARE)
        scene, question = json.dumps(PAIR), '{"op": "point", "at": [0, 0]}'
        for text, line in [
            *((scene, line) for line in ("bake -", "bake - --target box2d", "bake - -o /dev/stdout", "check -")),
            *((scene, line) for line in ("lint -", "lint - -f table", "convert -", "bench - --repeats 1")),
            (question, "query a.json"),
        ]:
            with self.subTest(line), subprocess.Popen(["yes", text], stdout=subprocess.PIPE) as source:
                reader, writer = os.pipe()
                os.close(reader)
                self.addCleanup(os.close, writer)
                done = subprocess.run(
                    [COLLIDE, *line.split()],
                    cwd=self.dir,
                    stdin=source.stdout,
                    stdout=writer,
                    stderr=subprocess.PIPE,
                    timeout=120,
                    check=False,
                )
                self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_a_closed_pipe_loses_no_verdict_and_no_report(self) -> None:
        speck = [{"type": "box", "size": [0.001, 0.001]}]
        for line, scenes, status in (
            ("lint - --fail-on error", [SQUARE, BOW_TIE], 1),
            ("lint - --json x", [SQUARE, BOW_TIE], 0),
            ("bake - --report x", [SQUARE, BOW_TIE], 0),
            ("bake - --target box2d", [speck], 1),
        ):
            reader, writer = os.pipe()
            os.close(reader)
            self.addCleanup(os.close, writer)
            text = "".join(map(json.dumps, scenes)).encode()
            command = [COLLIDE, *line.split()]
            done = subprocess.run(command, cwd=self.dir, input=text, stdout=writer, stderr=subprocess.PIPE, check=False)
            self.assertEqual(done.returncode, status, line)
            if line.endswith(" x"):
                self.assertIn('"bow"', (self.dir / "x").read_text())
                (self.dir / "x").unlink()

    def test_a_full_disk_ends_a_stream(self) -> None:
        for command in "bake", "check", "lint", "convert":
            with open("/dev/full", "wb") as full:
                line, text = [COLLIDE, command, "-"], json.dumps(PAIR).encode() * 3
                done = subprocess.run(line, input=text, stdout=full, stderr=subprocess.PIPE, check=False)
            self.assertEqual((done.returncode, done.stderr.count(b"[write-failed]")), (2, 1), command)

    def test_lint_says_the_same_of_a_pipe_as_of_a_file(self) -> None:
        text = "\n".join(map(json.dumps, [BOW_TIE, SQUARE, [{"type": "blob"}], PAIR]))
        for name in "table", "json", "github", "junit", "sarif", "html":
            line = ["lint", "-", "missing.json", "-f", name, "--color", "always"]
            with self.write("scenes", text).open() as scenes:
                whole = subprocess.run([COLLIDE, *line], stdin=scenes, capture_output=True, text=True, check=False)
            self.assertIn("self-crossing", whole.stdout)
            self.assertEqual(self.collide(*line, stdin=text, status=2).stdout, whole.stdout, name)

    @unittest.skipIf(SANITIZED, NOT_MEASURABLE)
    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs Linux's own count of memory")
    def test_memory_does_not_grow_with_a_stream(self) -> None:
        def peak_kb(process: subprocess.Popen[bytes]) -> int:
            return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])

        for line in "lint - -q", "bake - -q", "check - -q":
            process, peaks = self.start(line), []
            for i in range(300):
                # Keeping each answer would keep this id: 10 MB from the first count to the last.
                self.send(process, [{**PAIR[0], "id": "x" * 50_000 + f"<{i}>"}, PAIR[1]])
                self.wait_for(process.stdout, f"<{i}>")
                peaks.append(peak_kb(process))
            self.assertLess(peaks[-1] - peaks[100], 3000, line)


class ProjectFiles(CliTest):
    def test_a_report_replaces_no_suite_or_snapshot(self):
        shutil.copytree(SAMPLES / "game", self.dir / "game")
        for name in ("game/collide.json", "game/snapshots/levels/meadow.tmx.snap"):
            before = (self.dir / name).read_bytes()
            self.assertIn("would replace", self.refused("check", SAMPLES / "level.json", "-o", name))
            self.assertEqual((self.dir / name).read_bytes(), before)

    def test_a_godot_file_replaces_no_converted_scene(self):
        scene = self.collide("convert", SAMPLES / "level.json").stdout
        first, second = (self.write(name, scene) for name in ("a.json", "b.json"))
        self.assertIn("would replace", self.refused("bake", "--target", "godot4", "-o", first, second))
        self.assertEqual(first.read_text(), scene)

    def test_a_bake_replaces_only_a_godot_scene_that_was_baked(self):
        own = self.write("own.tscn", '[gd_scene format=3]\n\n[node name="Level" type="Node2D"]\n')
        self.assertIn("would replace", self.refused("bake", SAMPLES / "level.json", "--target", "godot4", "-o", own))
        for target in ("godot3", "godot4", "godot4"):
            self.collide("bake", self.write("a.json", PAIR), "--target", target, "-o", "baked.tscn")


if __name__ == "__main__":
    unittest.main()
