"""What a CI service is given: annotations, SARIF rules, and reports of runs that broke."""

import json
import re
import unittest
from xml.etree import ElementTree

from harness import ROOT, CliTest
from suites import circle, findings, rect, suite

MAP = '<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">' \
      '<tileset firstgid="1" source="../tilesets/t.tsx"/></map>'
REPORTS = ["--json", "r.json", "--junit", "r.xml", "--sarif", "r.sarif", "--html", "r.html", "-f", "github"]


class AnnotationsTest(CliTest):
    def test_one_line_does_not_use_up_the_ten_that_are_shown(self):
        def level(size):
            crowd = ", ".join(json.dumps(rect(f"a{i}", 9 * i, 0, size, 1)) for i in range(12))
            return f"[{crowd},\n{json.dumps(rect('z', 0, 9, size, 1))}]"

        old, new = self.write("old.txt", level(1)), self.write("new.txt", level(2))
        said = self.collide("diff", old, new, "-f", "github", status=1)
        self.assertIn('"z"', said.stdout.splitlines()[1])

    def setUp(self):
        super().setUp()
        self.write("levels/a.json", [rect("wall", 0, 0, 32, 32), rect("spawn{1}", 4, 4, 8, 8)])
        self.write("levels/b.tmx", MAP)
        self.write("tilesets/t.tsx", '<tileset name="t" tilewidth="16" tileheight="sixteen"/>')
        self.write("suite/collide.json", suite({"rule": "no-overlap"}, files=["../levels/*.json"]))

    def test_each_text_names_its_file(self):
        for command, status in ("test suite", 1), ("lint levels/a.json", 0), ("diff /dev/null levels/a.json", 1):
            *lines, _ = self.collide(*command.split(), "-f", "github", status=status).stdout.splitlines()
            texts = [line.split("::")[2] for line in lines]
            [run] = self.json(*command.split(), "-f", "sarif", status=status)["runs"]
            texts += [result["message"]["text"] for result in run["results"]]
            self.assertEqual({text.split(":")[0] for text in texts}, {"levels/a.json"}, command)

    def test_an_unreadable_file_is_annotated_where_the_fault_is(self):
        line = self.collide("lint", "levels/b.tmx", "-f", "github", status=2).stdout.splitlines()[0]
        self.assertRegex(line, r"^::error file=tilesets/t.tsx,line=1,.*::tilesets/t.tsx:1: .*sixteen.*levels/b.tmx")

    def test_no_contact_comes_before_the_geometry_of_another_file(self):
        self.write("collide.json", suite(files=["?.json"], snapshot="snaps"))
        for x, options, status in (0, ["--update"], 0), (50, [], 1):
            for name in "ab":
                self.write(f"{name}.json", [rect("big", x, 0, 9, 9), rect("small", 1, 1, 1, 1)])
            lines = self.collide("test", "-f", "github", *options, status=status).stdout.splitlines()
        self.assertEqual(["moved by" in line for line in lines[:-1]], [True, True, False, False])

    def test_sarif_rules_explain_themselves(self):
        [rule] = self.json("test", "suite", "-f", "sarif", status=1)["runs"][0]["tool"]["driver"]["rules"]
        self.assertEqual(rule["shortDescription"]["text"], "Shapes overlap")
        self.assertIn("allowed depth", rule["fullDescription"]["text"])
        self.assertIn("add an exception", rule["help"]["text"])

    def test_every_finding_in_the_manual_has_help(self):
        def first_column(page, title):
            section = (ROOT / "docs/reference" / page).read_text().split(f"## {title}\n")[1].split("\n## ")[0]
            table = re.search(r"^\| (?:code|rule) .*?\n\n", section + "\n", re.S | re.M)[0]
            return set(re.findall(r"`([a-z-]+)`", "".join(re.findall(r"^\|(.*?)\|", table, re.M))))

        rows = (ROOT / "lib/suite/rule_reader.cpp").read_text().split("rule_rows()")[1]
        rules = set(re.findall(r'^        \{"([a-z-]+)",', rows, re.M))
        codes = first_column("lint.md", "Findings") | first_column("snapshots.md", "What counts as a change")
        codes |= first_column("diagnostics.md", "Suites and snapshots") | rules - {"lint"}
        self.assertLessEqual({"no-overlap", "sliver", "shape-grew", "nothing-tested"}, codes)
        helped = re.findall(r'^    \{"([a-z-]+)",', (ROOT / "lib/writers/reports/code_help.cpp").read_text(), re.M)
        self.assertEqual(codes - set(helped), set())

    def test_a_name_is_never_a_command_to_the_runner(self):
        for name in "::error::boom", "  ::add-mask::x", "a\n::error::b", "a ##[error]b", "##vso[task.complete]":
            self.write("::in.json", [circle(name, 0, 0, 1, layer=name, odd=1), circle("b", 0, 0, 1, layer=name)])
            self.write("collide.json", suite({"rule": "no-overlap"}, files=["::in.json"], name=name))
            for command, status in (
                (["check", "::in.json", "-f", "table"], 0),
                (["check", "::in.json", "-f", "table", "--explain", name, "b"], 0),
                (["bake", "::in.json", "-o", "out.json"], 0),
                (["lint", "::in.json", "-f", "table"], 0),
                (["diff", "/dev/null", "::in.json"], 1),
                (["test"], 1),
            ):
                done = self.collide(*command, status=status)
                self.assertNotRegex(done.stdout + done.stderr, r"(?m)^\s*::|##\[|##vso\[", command)


class BrokenRunTest(CliTest):
    def assert_replaces_green_reports(self, command, words):
        self.write("good.json", [rect("a", 0, 0, 4, 4)])
        self.collide("diff", "good.json", "good.json", *REPORTS)
        done = self.collide(*command, *REPORTS, status=2)
        self.assertEqual(done.stderr.count(words), 1, done.stderr)
        self.assertRegex(done.stdout, rf"(?m)^::error file=.*{words}")
        self.assertIn(words, ElementTree.parse(self.dir / "r.xml").find(".//error").get("message"))
        [run] = json.loads((self.dir / "r.sarif").read_text())["runs"]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertIn(words, run["results"][-1]["message"]["text"])
        self.assertIn(words, (self.dir / "r.html").read_text())
        self.assertNotIn("no differences", (self.dir / "r.html").read_text())
        document = json.loads((self.dir / "r.json").read_text().splitlines()[-1] if command[0] == "lint" else
                              (self.dir / "r.json").read_text())
        said = findings(document) if command[0] == "test" else document.get("changes") or document["findings"]
        self.assertIn(words, said[-1]["message"])

    def test_a_broken_suite(self):
        self.assert_replaces_green_reports(["test"], "there is no such suite")
        self.write("collide.json", suite({"rule": "no-overlaps"}))
        self.assert_replaces_green_reports(["test"], "no-overlaps")
        self.write("collide.json", suite({"rule": "exists"}, files=["good.json"]))
        self.assert_replaces_green_reports(["test", "--project", "absent.json"], "no such file")

    def test_an_unreadable_file(self):
        self.write("bad.json", [{"type": "blob"}])
        self.write("collide.json", suite({"rule": "exists"}, files=["bad.json"]))
        for command in "test", "lint bad.json", "lint good.json bad.json", "diff bad.json good.json":
            with self.subTest(command):
                self.assert_replaces_green_reports(command.split(), "blob")

    def test_a_file_that_strict_refuses(self):
        self.write("odd.json", [rect("a", 0, 0, 4, 4, colour=1)])
        for command in "lint odd.json", "diff good.json odd.json":
            with self.subTest(command):
                self.assert_replaces_green_reports([*command.split(), "--strict"], "unknown key")

    def test_a_report_still_replaces_no_input(self):
        self.write("bad.json", "{")
        self.write("collide.json", "{")
        for command in "lint bad.json --json bad.json", "diff bad.json bad.json -o bad.json", "test -o collide.json":
            self.refused(*command.split())
            self.assertEqual({(self.dir / name).read_text() for name in ("bad.json", "collide.json")}, {"{"})


if __name__ == "__main__":
    unittest.main()
