"""The completions in real shells, and the manual page in groff."""

import os
import re
import select
import shutil
import subprocess
import unittest

from harness import CliTest

# What is typed, with | for the Tab key, and the arguments that it becomes.
CASES = {
    "ren|": "render",
    "help bak|": "help bake",
    "check --fail|ov|": "check --fail-on overlap",
    "check --format=nd|": "check --format=ndjson",
    "check -f cs|my|": "check -f csv my level.json",
    "check --stats my|": "check --stats my level.json",
    "check --margin my|": "check --margin my",
    "bake -o my|": "bake -o my level.json",
    "bake --target ph|": "bake --target phaser",
    "convert --base-dir as|": "convert --base-dir assets/",
    "render --col|nev|": "render --color never",
    "schema rep|": "schema report",
}


class CompletionsTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("my level.json", "[]")
        self.write("assets/wall.json", "[]")
        self.write("ash.json", "[]")

    def typed_into(self, shell, setup):
        """Types each case at a prompt where `collide` prints its arguments."""
        ours, theirs = os.openpty()
        process = subprocess.Popen(shell, stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.dir, start_new_session=True,
                                   env={"PATH": os.environ["PATH"], "HOME": str(self.dir), "TERM": "vt100"})
        for cleanup in [lambda: os.close(ours), lambda: os.close(theirs), process.wait, process.kill]:
            self.addCleanup(cleanup)

        def enter(line):
            os.write(ours, line.encode() + b"\n")
            seen = ""
            while not (found := re.search(r"<<([^%]*?)>>.*ready:", seen, re.DOTALL)):
                self.assertTrue(select.select([ours], [], [], 60)[0], seen)
                seen += os.read(ours, 65536).decode()
            return found[1]

        enter(setup + """; PS1=ready:; collide() { printf '<<%s>>\\n' "$*"; }; collide""")
        return {typed: enter("collide " + typed.replace("|", "\t")) for typed in CASES}

    def assert_completed(self, results):
        """Shells differ in whether they keep a folder's slash, and in what they put after an option."""
        for typed, expected in CASES.items():
            self.assertEqual(results[typed].rstrip("/").replace("=", " "), expected.rstrip("/").replace("=", " "))

    def test_bash(self):
        self.collide("generate", "bash", "-o", "script")
        self.assert_completed(self.typed_into(["bash", "--norc", "-i"], "source ./script"))

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        self.collide("generate", "zsh", "-o", "_collide")
        start = "autoload compinit; compinit -u -D"
        for setup in [f"fpath=($PWD $fpath); {start}", f"{start}; source ./_collide"]:
            self.assert_completed(self.typed_into(["zsh", "-f", "-i"], setup))

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        self.collide("generate", "fish", "-o", "script")

        def offered(line):
            done = subprocess.run(["fish", "--no-config", "-c", "source script; complete -C $argv[1]", "collide " + line],
                                  cwd=self.dir, capture_output=True, text=True, check=True, timeout=60)
            self.assertEqual(done.stderr, "")
            return [choice.split("\t")[0] for choice in done.stdout.splitlines()]

        self.assertEqual(offered("rend"), ["render"])
        self.assertEqual(offered("check --fail"), ["--fail-on"])
        self.assertEqual(sorted(offered("check --fail-on ")), ["near", "overlap", "touch"])
        self.assertEqual(offered("check my"), ["my level.json"])
        self.assertEqual(offered("check --margin my"), [])
        self.assertEqual(offered("convert --base-dir as"), ["assets/"])
        self.assertEqual(offered("schema rep"), ["report"])

    @unittest.skipUnless(shutil.which("groff"), "groff is not installed")
    def test_the_manual_page_has_every_option_and_example(self):
        page = subprocess.run(["groff", "-man", "-ww", "-k", "-Tutf8", "-P-cbou", "-rLL=200n"], check=True, capture_output=True,
                              input=self.collide("generate", "man").stdout, encoding="utf-8")
        self.assertEqual(page.stderr, "")
        commands = re.findall(r"^  (\w+)  ", self.collide("--help").stdout, re.MULTILINE)
        self.assertIn("render", commands)
        for command in commands:
            text = self.collide(command, "--help").stdout
            for expected in re.findall(r"--[\w-]+|collide .*", text):
                self.assertIn(expected, page.stdout)


if __name__ == "__main__":
    unittest.main()
