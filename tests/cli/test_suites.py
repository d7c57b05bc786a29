"""Suite files, globs, exceptions, stored snapshots, filters, shards, --init and the reports."""

import json
import shutil
import resource
import unittest
import xml.etree.ElementTree as ElementTree

from harness import SAMPLES, SHARED, CliTest, needs_shared
from suites import AWKWARD, findings, polygon, rect, suite

APART = [rect("a", 0, 0, 4, 4), rect("b", 9, 0, 4, 4)]
PILED = [rect("a", 0, 0, 4, 4), rect("b", 3, 0, 4, 4)]
NO_OVERLAP = {"rule": "no-overlap"}


class SuiteTest(CliTest):
    def results(self, *options, status=0):
        return self.json("test", "-f", "json", *options, status=status)

    def codes(self, *options, status=1):
        return [finding["code"] for finding in findings(self.results(*options, status=status))]

    def files(self, *options):
        return [check["file"] for check in self.results(*options)["checks"]]

    def test_a_wrong_suite_is_refused_with_its_place(self):
        self.write("scene.json", APART)
        for document, expected in (
            ({**suite(NO_OVERLAP), "test": []}, 'did you mean "tests"'),
            (suite(NO_OVERLAP, snapshots="s"), 'did you mean "snapshot"'),
            (suite({"rule": "no-overlap", "dept": 1}), 'did you mean "depth"'),
            (suite({"rule": "no-overlap", "a": {"layers": "x"}}), 'did you mean "layer"'),
            (suite({"rule": "no-overlaps"}), 'did you mean "no-overlap"'),
            (suite({"rule": "no-contact", "depth": 1}), "unknown key"),
            (suite({"rule": "no-overlap", "depth": -1}), "0 or more"),
            (suite({"rule": "no-overlap", "except": [["a", "b", "c"]]}), "a pair of ids"),
            (suite({"rule": "inside", "a": {}}), "a selector"),
            (suite({"rule": "clearance"}), "a distance above 0"),
            (suite({"rule": "max-pieces"}), '"limit"'),
            (suite({"rule": "max-pieces", "limit": 1, "per": "piece"}), "shape, space, file"),
            (suite({"rule": "size"}), "would check nothing"),
            (suite({"rule": "exists", "min": 0}), "would check nothing"),
            (suite({"rule": "fits-sprite"}), "would check nothing"),
            (suite({"rule": "fits-sprite", "max_empty": 10}), '"10%"'),
            (suite({"rule": "lint", "ignore": ["*"]}), "no lint code is left"),
            (suite(NO_OVERLAP, solid=["collides"]), "property=NAME"),
            (suite(), "would check nothing"),
            (suite(NO_OVERLAP, files=[]), "at least one glob"),
            (suite(NO_OVERLAP, files=["{a,b}" * 20]), "more than 1,024"),
            ({"tests": []}, "at least one test"),
            ({"tests": suite(NO_OVERLAP)["tests"] * 2}, "another test"),
            ({**suite(NO_OVERLAP), "format": "collide-suite/2"}, "reads collide-suite/1"),
        ):
            with self.subTest(expected):
                self.write("collide.json", document)
                message = self.refused("test")
                self.assertIn(expected, message)
                self.assertRegex(message, r"^collide\.json:\d+: error")
        self.assertIn("--init", self.refused("test", "absent.json"))

    def test_globs(self):
        for name in "top", "x/one", "x/deep/two", "x/old/three", "x/.hidden/four", "y/five [1]":
            self.write(f"game/{name}.json", APART)
        (self.dir / "game/x/loop").symlink_to("..")
        for test, expected in (
            ({"files": "*.json"}, ["top"]),
            ({"files": ["x/**/*.json", "./x/one.json"], "exclude": "x/old"}, ["x/deep/two", "x/one"]),
            ({"files": ["x/**"], "exclude": ["**/t*.json"]}, ["x/one"]),
            ({"files": ["{x,y}\\*.json"]}, ["x/one", "y/five [1]"]),
            ({"files": ["y/five [1].json", str(self.dir / "game/top.json")]}, ["top", "y/five [1]"]),
        ):
            self.write("game/collide.json", suite(NO_OVERLAP, **test))
            self.assertEqual(self.files("game"), [f"game/{name}.json" for name in expected])

    def test_a_glob_or_layer_that_matches_nothing_fails(self):
        self.write("scene.json", APART)
        for test in {"files": ["scene.json", "*.tmx"]}, {"layers": ["default", "wall"]}:
            self.write("collide.json", suite(NO_OVERLAP, **test))
            self.assertEqual(self.codes(), ["nothing-tested"])
            self.write("collide.json", suite(NO_OVERLAP, **test, allow_empty=True))
            self.collide("test")

    def test_select_and_strict(self):
        self.write("scene.json", [*PILED, rect("c", 20, 0, 1, 1)])
        self.write("collide.json", suite(NO_OVERLAP, select={"id": ["a", "c"]}))
        self.collide("test")
        self.write("collide.json", suite(NO_OVERLAP, select={"id": "z"}))
        self.assertEqual(self.codes(), ["nothing-tested"])
        self.write("scene.json", [{**APART[0], "rotaton": 3}, APART[1]])
        self.write("collide.json", suite(NO_OVERLAP))
        self.assertIn("rotaton", self.collide("test").stderr)
        self.write("collide.json", suite(NO_OVERLAP, strict=True))
        self.assertIn("rotaton", self.refused("test"))

    def test_one_bad_file_does_not_stop_the_rest(self):
        self.write("a.json", "{")
        self.write("b.json", PILED)
        self.write("collide.json", suite(NO_OVERLAP, files=["*.json"]))
        self.assertEqual([check["status"] for check in self.results(status=2)["checks"]], ["error", "failed"])

    def test_exceptions(self):
        self.write("one.json", PILED)
        self.write("two.json", APART)
        for known, expected in (
            (["b"], []),
            ([["b", "a"]], []),
            ([{"id": "?", "file": "one.*", "reason": "meant"}], []),
            ([["a", "c"]], ["no-overlap", "stale-exception"]),
            ([{"id": "a", "file": "two.json"}], ["no-overlap", "stale-exception"]),
            (["a", "gone"], ["stale-exception"]),
        ):
            self.write("collide.json", suite({**NO_OVERLAP, "except": known}, files=["*.json"]))
            self.assertEqual(self.codes(status=1 if expected else 0), expected)

    def test_shards_share_out_the_files_and_agree_on_exceptions(self):
        for i in range(7):
            self.write(f"s{i}.json", PILED if i == 5 else APART)
        self.write("collide.json", suite({**NO_OVERLAP, "except": ["a"]}, files=["s*.json"]))
        shares = [self.files("--shard", f"{k}/3") for k in (1, 2, 3)]
        self.assertEqual(([len(share) for share in shares], sorted(sum(shares, []))), ([3, 2, 2], self.files()))
        self.write("s5.json", APART)
        self.assertEqual(self.codes("--shard", "1/3"), ["stale-exception"])
        self.assertIn("would test nothing", self.refused("test", "--shard", "8/8"))
        for shard in "0/2", "3/2", "1", "a/b":
            self.assertIn("K/N", self.refused("test", "--shard", shard))

    def test_filter(self):
        shutil.copytree(SAMPLES / "game", self.dir, dirs_exist_ok=True)
        self.assertEqual(
            set(self.files("--filter", "combat", "--filter", "*/k*.json")), {"scenes/punch.json", "sprites/knight.json"}
        )
        self.assertEqual(set(self.files("--filter", "meadow", "--update")), {"levels/meadow.tmx"})
        self.assertIn('did you mean "combat"', self.refused("test", "--filter", "combta"))
        self.collide("test")

    def test_damaged_and_newer_snapshots(self):
        self.write("scene.json", PILED)
        self.write("collide.json", suite(snapshot="snaps"))
        self.assertEqual(self.codes("--update", status=0), ["snapshot-written"])
        stored = self.dir / "snaps/scene.json.snap"
        text = stored.read_text()
        stored.write_text(text.replace('"depth": 1', '"depth": 2'))
        self.assertEqual(self.codes(), ["contact-changed"])
        stored.write_text(text.replace('  "contacts"', '<<<<<<< ours\n  "contacts"'))
        self.assertIn("scene.json.snap:8", self.refused("test"))
        self.collide("test", "--update")
        self.assertEqual(stored.read_text(), text)
        stored.write_text(text.replace("snapshot/1", "snapshot/2"))
        self.assertIn("[unsupported]", self.refused("test", "--update"))
        self.assertIn("snapshot/2", stored.read_text())

    def test_a_failed_update_leaves_the_old_snapshot(self):
        self.write("collide.json", suite(snapshot="snapshots/"))
        self.write("scene.json", [rect("a", 0, 0, 1, 1)])
        self.collide("test", "--update")
        stored = lambda: [(path.name, path.read_bytes()) for path in (self.dir / "snapshots").iterdir()]
        before = stored()
        self.write("scene.json", [rect(str(i), 2 * i, 0, 1, 1) for i in range(500)])
        small_disk = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        self.assertIn("write-failed", self.refused("test", "--update", preexec_fn=small_disk))
        self.assertEqual(stored(), before)

    def test_update_removes_only_its_own_orphans(self):
        self.write("x/one.json", APART)
        self.write("x/two.json", APART)
        foreign = self.write("snaps/view.test.js.snap", "// another tool's snapshot")
        self.write("collide.json", suite(files=["x/*.json"], snapshot="snaps"))
        self.collide("test", "--update")
        (self.dir / "x").rename(self.dir / "y")
        self.assertEqual(self.codes("--update"), ["nothing-tested", "snapshot-orphaned", "snapshot-orphaned"])
        self.write("x/one.json", APART)
        self.assertEqual(self.codes("--update", status=0), ["snapshot-removed"])
        self.assertEqual(sorted(self.dir.glob("snaps/**/*.snap")), [foreign, self.dir / "snaps/x/one.json.snap"])

    def test_snapshots_stay_in_their_folder_and_are_not_shared_by_mistake(self):
        self.write("scene.json", APART)
        document = suite(files=["../scene.json"], snapshot="snaps")
        self.write("ci/collide.json", document)
        self.collide("test", "ci", "--update")
        self.assertTrue((self.dir / "ci/snaps/__/scene.json.snap").exists())
        document["tests"].append({**document["tests"][0], "name": "other", "layers": ["default"]})
        self.write("ci/collide.json", document)
        self.assertIn("different snapshot folders", self.refused("test", "ci"))

    def test_an_empty_asset_gets_no_snapshot(self):
        self.write("scene.json", [])
        self.write("collide.json", suite(snapshot="snaps"))
        self.assertEqual(self.codes("--update"), ["nothing-tested"])

    def test_init_writes_a_suite_that_passes_and_guards(self):
        shutil.copytree(SAMPLES / "game", self.dir / "game", ignore=shutil.ignore_patterns("collide.json", "snapshots"))
        self.write("game/package.json", {"name": "game"})
        self.write("game/odd [1]/{a,b}*.json", [polygon("x*[", [[0, 0], [10, 10], [10, 0], [0, 10]])])
        self.write("game/levels/broken.tmx", "<map")
        done = self.collide("test", "--init", "game")
        self.assertIn("broken.tmx is left out", done.stderr)
        self.assertNotIn("package.json", done.stderr)
        assets = json.loads((self.dir / "game/collide.json").read_text())["assets"]
        self.assertEqual(assets[0]["solid"], ["property=collides"])
        self.collide("test", "game")
        level = self.dir / "game/levels/meadow.tmx"
        level.write_text(level.read_text().replace('x="88"', 'x="89"'))
        self.assertEqual(self.codes("game"), ["shape-moved"])
        self.assertIn("exists already", self.refused("test", "--init", "game"))
        (self.dir / "empty").mkdir()
        self.assertIn("found no file", self.refused("test", "--init", "empty"))

    @needs_shared
    def test_init_on_the_public_files(self):
        self.collide("test", "--init", SHARED / "corpus/tiled", "collide.json")
        self.assertGreater(self.results()["summary"]["passed"], 100)

    def test_reports_keep_awkward_text_as_text(self):
        name = "a b,c%#é.json"
        self.write(name, [{**PILED[0], "id": AWKWARD}, PILED[1]])
        self.write("collide.json", suite(NO_OVERLAP, {"rule": "exists"}, files=["a*.json"], name="<t>:\n"))
        out = self.collide("test", "--json", "j", "--junit", "x", "--sarif", "s", "--html", "h", status=1).stdout
        self.assertNotRegex(out, "[\x00-\x09\x0b-\x1f]|\n::")
        self.assertEqual(findings(json.loads((self.dir / "j").read_text()))[0]["shape"], AWKWARD)

        junit = ElementTree.parse(self.dir / "x").getroot()
        self.assertEqual((junit.get("tests"), junit.get("failures"), junit[0].get("name")), ("2", "1", "<t>:\n"))
        self.assertIn("a<b>&\"c' ]]>", junit.find(".//failure").get("message"))

        place = json.loads((self.dir / "s").read_text())["runs"][0]["results"][0]["locations"][0]
        self.assertEqual(
            place["physicalLocation"],
            {"artifactLocation": {"uri": "a%20b%2Cc%25%23%C3%A9.json"}, "region": {"startLine": 2}},
        )
        self.assertEqual(place["logicalLocations"][0]["name"], AWKWARD)

        page = (self.dir / "h").read_text()
        self.assertEqual((page.count("<figure><svg"), "<b>" in page, "<t>" in page), (1, False, False))

        lines = self.collide("test", "-f", "github", status=1).stdout.splitlines()
        self.assertEqual(len(lines), 2)
        self.assertTrue(lines[0].startswith("::error file=a b%2Cc%25#é.json,line=2,title=<t>%3A"), lines[0])
        self.assertIn("%250A", lines[0])

    def test_reports_do_not_depend_on_threads(self):
        for i in range(40):
            self.write(f"s{i}.json", PILED)
        self.write("collide.json", suite(NO_OVERLAP, files=["s*.json"]))
        for name in "table", "html":
            one, many = (self.collide("test", "-f", name, "--threads", n, status=1).stdout for n in (1, 4))
            self.assertEqual(one, many)

    def test_outputs(self):
        self.write("scene.json", APART)
        self.write("collide.json", suite(NO_OVERLAP))
        self.collide("test", "-o", "out.xml")
        self.assertEqual(ElementTree.parse(self.dir / "out.xml").getroot().get("failures"), "0")
        self.assertIn("write-failed", self.refused("test", "--html", "absent/report.html"))
        self.assertIn("two reports", self.refused("test", "--json", "x", "--sarif", "x"))


if __name__ == "__main__":
    unittest.main()
