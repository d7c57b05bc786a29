"""`scripts/lint --quick` on a copy of the scripts: new files are linted, and listed ones are not."""

import shutil
import subprocess
import unittest

from harness import ROOT, CliTest

FAULTS = {
    "tests/new.py": ("import os\n", "F401"),
    "tests/long.py": ("# " + "word " * 23 + "word\n", "E501"),
    "scripts/new.py": ('count: int = "one"\n', "[assignment]"),
    "scripts/tool": ("#!/usr/bin/env python3\ndef untyped(x):\n    return x\n", "[no-untyped-def]"),
    "scripts/new": ("#!/usr/bin/env bash\necho $1\n", "SC2086"),
    "lib/new.js": ("document.title = undeclared;\n", "no-undef"),
}


@unittest.skipUnless(all(map(shutil.which, ["flake8", "mypy", "shellcheck", "eslint"])), "a linter is not installed")
class LintersTest(CliTest):
    def setUp(self):
        super().setUp()
        for name in ["scripts/lint", "scripts/setup.sh", "scripts/packages.txt", ".flake8", ".eslintrc.json"]:
            self.write(name, (ROOT / name).read_bytes())
        for name, (text, _) in FAULTS.items():
            self.write(name, text)

    def lint(self, *exempt):
        self.write("scripts/unlinted.txt", "\n".join(["scripts/lint", "scripts/setup.sh", *exempt, ""]))
        return subprocess.run(["bash", self.dir / "scripts/lint", "--quick"], capture_output=True, text=True)

    def test_each_fault_in_a_new_file_fails(self):
        for name, (_, code) in FAULTS.items():
            with self.subTest(name):
                done = self.lint(*(FAULTS.keys() - {name}))
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn(code, done.stdout)

    def test_listed_and_clean_files_pass(self):
        self.write("lib/clean.js", "document.title = document.body?.id ?? '';\n")
        self.write("tests/untyped.py", "def untyped(x):\n    return x\n")
        done = self.lint(*FAULTS)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_listed_file_must_exist(self):
        done = self.lint(*FAULTS, "lib/moved.js")
        self.assertEqual(done.returncode, 1)
        self.assertIn("lib/moved.js", done.stderr)


if __name__ == "__main__":
    unittest.main()
