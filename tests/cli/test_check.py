"""`collide check`: reports, options and manners."""

import csv
import io
import json
import math
import os
import pty
import random
import resource
import signal
import subprocess
import sys
import unittest

from harness import COLLIDE, ROOT, SAMPLES, CliTest


def ball(name, x, y=0, radius=1, **more):
    return {"id": name, "type": "circle", "radius": radius, "position": [x, y], **more}


ROW = [
    ball("a", 0, layer="actor"),
    ball("b", 1.5, layer="wall"),
    ball("c", 3.5, layer="wall"),
    ball("d", 6, layer="coin"),
]
CROWD = [ball(i, i % 60, i // 60) for i in range(3600)]
BOW_TIE = {"id": "bow", "type": "polygon", "points": [[0, 0], [20, 20], [20, 0], [0, 20]]}


class Reports(CliTest):
    def pairs(self, scene, *options):
        return [(c["a"], c["b"], c["kind"]) for c in self.json("check", "-", *options, stdin=scene)["contacts"]]

    def test_the_whole_report(self):
        scene = {
            "prototypes": {"crate": {"type": "box", "size": [16, 16]}},
            "shapes": [
                ball("hero", 40, 20, 8, layer="actor"),
                {"id": "c1", "type": "instance", "of": "crate", "position": [50, 20], "rotation": 30},
            ],
        }
        self.write("level.json", scene)
        self.assertEqual(
            self.json("check", "level.json"),
            {
                "format": "collide-report/1",
                "scene": "level.json",
                "contacts": [
                    {
                        "a": "hero",
                        "b": "c1",
                        "a_layer": "actor",
                        "b_layer": "default",
                        "kind": "overlap",
                        "depth": 7.339745962,
                        "normal": [0.866025404, 0.5],
                        "points": [[43.75, 22.165063509]],
                    }
                ],
                "warnings": [],
                "summary": {"shapes": 2, "pieces": 2, "overlap": 1, "touch": 0, "near": 0},
            },
        )

    def test_margin_adds_near_pairs(self):
        near = self.json("check", "-", "--margin", "0.5", stdin=ROW)["contacts"][-1]
        self.assertEqual((near["kind"], near["distance"], near["points"]), ("near", 0.5, [[4.5, 0], [5, 0]]))
        self.assertNotIn("depth", near)
        self.assertEqual(len(self.pairs(ROW, "--margin", "0.49")), 2)

    def test_layers_and_spaces_choose_the_pairs(self):
        self.assertEqual(self.pairs(ROW), [("a", "b", "overlap"), ("b", "c", "touch")])
        self.assertEqual(self.pairs({"ignore": [["wall", "wall"]], "shapes": ROW}), [("a", "b", "overlap")])
        self.assertEqual(self.pairs(ROW, "--between", "w*,actor"), [("a", "b", "overlap")])
        self.assertEqual(self.pairs(ROW, "--layer", "wall"), [("b", "c", "touch")])
        self.assertEqual(self.pairs([{**ROW[0], "space": "other"}, *ROW[1:]]), [("b", "c", "touch")])
        self.assertIn('did you mean "wall"', self.collide("check", "-", "--between", "actor,wal", stdin=ROW).stderr)

    def test_fail_on_counts_closer_kinds_too(self):
        for shapes, statuses in (
            (ROW[:2], (1, 1, 1)),
            (ROW[1:3], (0, 1, 1)),
            (ROW[2:], (0, 0, 1)),
            (ROW[:1], (0, 0, 0)),
        ):
            for kind, status in zip(("overlap", "touch", "near"), statuses):
                self.collide("check", "-", "--margin", "1", "--fail-on", kind, stdin=shapes, status=status)

    def test_fail_on_does_not_pass_on_a_mistyped_layer(self):
        row, other = self.write("row.json", ROW), self.write("other.json", [ball("a", 0)])
        self.assertIn("tested nothing", self.refused("check", row, "--between", "actr,wall", "--fail-on", "overlap"))
        self.collide("check", row, other, "--between", "coin,wall", "--fail-on", "overlap")

    def test_line_formats_carry_awkward_names(self):
        names = ['x,"y"\nz', "=cmd()", "стена\x1b[2J"]
        scene = [ball(name, i / 2) for i, name in enumerate(names)]
        lines = [
            json.loads(line)
            for line in self.collide("check", "-", "-f", "ndjson", "--detail", "pairs", stdin=scene).stdout.splitlines()
        ]
        self.assertEqual(lines[1], {"scene": "-", "a": names[0], "b": names[2], "kind": "overlap"})
        path = self.write("s.json", scene)
        rows = list(csv.DictReader(io.StringIO(self.collide("check", path, path, "-f", "csv").stdout)))
        self.assertEqual(
            [(row["a"], row["b"], row["depth"], row["normal_x"]) for row in rows[::3]],
            [(names[0], "'=cmd()", "1.5", "1")] * 2,
        )
        self.assertTrue(all(None not in row and None not in row.values() for row in rows))
        self.assertNotIn("\x1b", self.collide("check", path, "-f", "table").stdout)

    def test_warnings_have_a_place_and_strict_makes_them_errors(self):
        path = self.write("s.json", "[\n" + json.dumps({**BOW_TIE, "position": [5, 0]}) + "]")
        done = self.collide("check", path)
        (warning,) = json.loads(done.stdout)["warnings"]
        self.assertEqual(
            [warning[key] for key in ("code", "line", "shape", "position")], ["self-crossing", 2, "bow", [15, 10]]
        )
        self.assertIn('s.json:2: warning: shape "bow" at (15, 10)', done.stderr)
        self.assertIn("error", self.refused("check", path, "--strict"))

    def test_stats(self):
        done = self.collide("check", "-", "-j", "2", "--stats", "--stats-json", "stats.json", stdin=CROWD)
        stats = json.loads((self.dir / "stats.json").read_text())
        self.assertEqual(
            (stats["threads"], stats["broadphase"], stats["contacts"]),
            (2, "grid", len(json.loads(done.stdout)["contacts"])),
        )
        self.assertEqual(list(stats["ms"]), ["read", "prepare", "broad", "narrow", "write", "total"])
        self.assertIn(f"{stats['candidates']:,} candidate pairs", done.stderr)

    def test_every_index_and_thread_count_gives_the_same_bytes(self):
        path = self.write("s.json", [*CROWD, ball("far", 1e9, -1e9), ball("huge", -1000, 0, 1003)])
        choices = [("--broadphase", name) for name in ("pairwise", "grid", "quadtree", "bsp")] + [
            ("--cell-size", "0.01"),
            ("-j1",),
            ("-j5",),
        ]
        self.assertEqual(len({self.collide("check", path, *choice).stdout for choice in choices}), 1)

    def test_every_vector_width_gives_the_same_bytes(self):
        def workload(kind):
            script = ROOT / "tests/bench/workload.py"
            return self.write(f"{kind}.json", subprocess.check_output([sys.executable, script, kind, "3000", "7"]))

        files = [workload(kind) for kind in ("mixed", "clustered", "concave")]
        reports = {
            self.collide(
                "check", *files, "--margin", "0.1", "--broadphase", index, env={**os.environ, "COLLIDE_VECTORS": width}
            ).stdout
            for width in ("baseline", "sse4", "avx2", "")
            for index in ("pairwise", "grid")
        }
        self.assertEqual(len(reports), 1)
        self.assertGreater(reports.pop().count("overlap"), 5000)

    def test_explain(self):
        scene = [
            {"id": "t", "type": "polygon", "points": [[0, 0], [10, 0], [0, 10]]},
            {"id": "d", "type": "polygon", "points": [[9, 6], [12, 9], [9, 12], [6, 9]]},
            ball("o", 1, 4, 2),
        ]
        self.assertRegex(
            self.collide("check", "-", "--explain", "t", "d", stdin=scene).stdout,
            r"edge 1 of a +0.7071, 0.7071 .* 3.5355 +separates",
        )
        self.assertIn(
            "no axis separates them; moving b by 3 along (-1, 0)",
            self.collide("check", "-", "--explain", "t", "o", stdin=scene).stdout,
        )
        self.assertEqual(
            self.json("check", "-", "--explain", "t", "d", "-f", "json", stdin=scene)["distance"], 3.535533906
        )
        self.assertIn('no shape has the id "x"', self.refused("check", "-", "--explain", "t", "x", stdin=scene))

    def test_swept_marks_what_neither_end_shows(self):
        wall = {"id": "wall", "type": "rect", "size": [0.01, 100], "position": [50, -50], "motion": [10, 0]}
        scene = [
            wall,
            ball("through", -1, motion=[10010, 0]),
            ball("into", 39, 10, motion=[21, 0]),
            ball("in", 50, 20),
            ball("short", 0, 30, motion=[5, 0]),
        ]
        contacts = self.json("check", "-", "--swept", stdin=scene)["contacts"]
        self.assertEqual(
            [(c["b"], c["t"], c.get("tunnels")) for c in contacts],
            [("through", 0.005, True), ("into", 0.909090909, None), ("in", 0, None)],
        )
        self.assertEqual((contacts[0]["normal"], contacts[0]["points"]), ([-1, 0], [[50.05, 0]]))

    def test_bench_times_each_index(self):
        result = self.json("bench", SAMPLES / "level.json", "--repeats", "3")
        self.assertEqual(
            [index["index"] for index in result["indexes"]], ["auto", "pairwise", "grid", "quadtree", "bsp"]
        )
        expected = len(self.json("check", SAMPLES / "level.json")["contacts"])
        for index in result["indexes"]:
            self.assertEqual(index["contacts"], expected)
            self.assertLessEqual(index["ms"]["broad"]["min"], index["ms"]["broad"]["median"])


class Manners(CliTest):
    def test_one_bad_file_does_not_stop_a_batch(self):
        good, bad = self.write("good.json", ROW), self.write("bad.json", "[{")
        done = self.collide("check", bad, good, "missing.json", good, "-f", "ndjson", "--fail-on", "overlap", status=2)
        self.assertEqual(len(done.stdout.splitlines()), 4)
        self.assertEqual(len(done.stderr.splitlines()), 2)

    def test_usage_errors_suggest_the_near_miss(self):
        self.assertIn('did you mean "check"', self.refused("chekc"))
        self.assertIn('did you mean "--margin"', self.refused("check", "-", "--margn", "2"))
        self.assertIn('did you mean "ndjson"', self.refused("check", "-", "-f", "ndjsn"))
        for option in (("--margin", "-1"), ("--margin", " -1"), ("--margin", "nan"), ("--cell-size", "0"), ("--between", "a"), ("-j", "x")):
            self.assertIn(option[0], self.refused("check", "-", *option).replace("--threads", "-j"))
        self.assertIn("Examples:", self.collide("check", "--help").stdout)

    def test_a_closed_pipe_ends_quietly_and_hides_no_failure(self):
        crowd, bow = self.write("s.json", CROWD), self.write("bow.json", [BOW_TIE])
        for arguments, status in (
            (["check", crowd], 0),
            (["check", crowd, "--fail-on", "overlap"], 1),
            (["diff", "-q", crowd, bow], 1),
        ):
            reader, writer = os.pipe()
            os.close(reader)
            done = subprocess.run([COLLIDE, *arguments], stdout=writer, stderr=subprocess.PIPE)
            os.close(writer)
            self.assertEqual((done.stderr, done.returncode), (b"", status))

    def test_a_terminal_gets_a_table_and_colour_unless_refused(self):
        for no_colour in ("", "1"):
            ours, theirs = pty.openpty()
            subprocess.run(
                [COLLIDE, "check", self.write("s.json", ROW)],
                stdout=theirs,
                env={**os.environ, "TERM": "xterm", "NO_COLOR": no_colour},
                check=True,
            )
            shown = os.read(ours, 65536).decode()
            os.close(ours)
            os.close(theirs)
            self.assertIn("normal", shown)
            self.assertEqual("\x1b[" in shown, not no_colour)

    def test_failed_writes_leave_the_old_output(self):
        scene, old = self.write("s.json", CROWD), self.write("out/report.json", "old")
        small_disk = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        self.assertIn("write-failed", self.refused("check", scene, "-o", old, preexec_fn=small_disk))
        self.assertIn("write-failed", self.refused("check", scene, "-o", "nowhere/report.json"))
        self.assertIn("write-failed", self.refused("check", scene, "-o", "/dev/full"))
        self.refused("check", "missing.json", "-o", old)
        self.assertEqual([(path.name, path.read_text()) for path in old.parent.iterdir()], [("report.json", "old")])

    def test_a_kill_in_mid_write_leaves_the_old_output(self):
        scene, old = self.write("s.json", [*CROWD, BOW_TIE]), self.write("report.json", "old")
        # The second warning shows that the first report is written; it then waits on standard input.
        with subprocess.Popen(
            [COLLIDE, "check", scene, scene, "-", "-o", old], stdin=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            for _ in range(2):
                self.assertIn(b"self-crossing", process.stderr.readline())
            process.send_signal(signal.SIGKILL)
        self.assertEqual(old.read_text(), "old")

    def test_an_input_is_never_replaced(self):
        scene = self.write("s.json", ROW)
        for command, option in (("check", "-o"), ("check", "--stats-json"), ("render", "-o"), ("lint", "--sarif")):
            self.assertIn("would replace the input", self.refused(command, "s.json", option, scene))
        self.assertEqual(json.loads(scene.read_text()), ROW)

    def test_output_follows_a_link_and_keeps_permissions(self):
        target = self.write("target.json", "old")
        target.chmod(0o640)
        (self.dir / "link.json").symlink_to("target.json")
        self.collide("check", "-", "-o", "link.json", stdin=ROW)
        self.assertEqual(
            (json.loads(target.read_text())["summary"]["shapes"], target.stat().st_mode & 0o777), (4, 0o640)
        )

    def test_a_file_that_an_input_refers_to_is_never_replaced(self):
        part = self.write("part.json", ROW)
        self.write("s.json", [{"type": "import", "file": "part.json"}])
        self.write("collide.json", {"tests": [{"name": "t", "files": ["s.json"], "rules": [{"rule": "lint"}]}]})
        for line in (
            "check s.json -o",
            "convert s.json -o",
            "lint s.json --json",
            "render s.json -o",
            "bake s.json -o",
            "bake s.json --report",
            "query s.json -o",
            "bench s.json -o",
            "diff s.json s.json -o",
            "test --json",
        ):
            self.assertIn("would replace the input", self.refused(*line.split(), "part.json"), line)
        self.write("s.json", [{"type": "import", "file": "part.json"}, {"type": "circle", "radius": -1}])
        self.write("good.json", ROW)
        for line in ("check s.json good.json -o", "bake s.json --stats-json", "test -o"):
            self.assertIn("would replace the input", self.refused(*line.split(), "part.json"), line)
        self.assertEqual(json.loads(part.read_text()), ROW)

    def test_measured_values_are_rounded_to_nine_decimals(self):
        rng = random.Random(1)
        places = [[rng.uniform(-1, 1) * 10 ** rng.randint(-3, 9), 10.0 ** (i % 9) - i % 2] for i in range(1000)]
        scene = [{"type": "point", "position": at, "space": str(i)} for i, at in enumerate(places) for _ in range(2)]
        contacts = self.json("check", "-", stdin=scene)["contacts"]
        self.assertEqual(len(contacts), len(places))
        for at, contact in zip(places, contacts):
            self.assertAlmostEqual(contact["points"][0][0], at[0], delta=5.1e-10 + math.ulp(at[0]))
            self.assertEqual(contact["points"][0][1], at[1])


if __name__ == "__main__":
    unittest.main()
