"""The test runner itself: a skip is never taken for a pass."""

import os
import subprocess
import sys
import unittest

from harness import ROOT, CliTest

HELPERS = ROOT / "tests/helpers"
START = "import unittest\nfrom harness import needs_shared\nclass Sample(unittest.TestCase):\n    longMessage = True\n"
PASSES = "    def test_passes(self): self.assertTrue(True)\n"
FAILS = "    def test_fails(self): self.fail()\n"
LACKS_ENGINE = "    @unittest.skip('no engine')\n    def test_engine(self): self.fail()\n"
LACKS_SHARED = "    @needs_shared\n    def test_shared(self): self.fail()\n"
CLASS_LACKS_BROWSER = "    @classmethod\n    def setUpClass(cls): raise unittest.SkipTest('no browser')\n"
FILE_LACKS_MODULE = "raise unittest.SkipTest('no module')\n"


class SkipTest(CliTest):
    def helper(self, name, argument, ci=""):
        env = {**os.environ, "CI": ci, "COLLIDE_SKIPS": str(self.dir / "skips"),
               "COLLIDE_SHARED": str(self.dir / "absent")}
        return subprocess.run([sys.executable, "-B", HELPERS / name, argument], env=env, capture_output=True, text=True)

    def status_of(self, tests, ci=""):
        return self.helper("run_file.py", self.write("test_sample.py", START + tests), ci).returncode

    def test_exit_statuses_outside_and_under_ci(self):
        for tests, statuses in [
            (PASSES, (0, 0)),
            ("", (1, 1)),
            ("import not_a_module\n", (1, 1)),
            (FAILS + LACKS_SHARED, (1, 1)),
            (LACKS_ENGINE, (77, 1)),
            (PASSES + LACKS_ENGINE, (0, 1)),
            (PASSES + CLASS_LACKS_BROWSER, (77, 1)),
            (PASSES + FILE_LACKS_MODULE, (77, 1)),
            (LACKS_SHARED, (77, 77)),
            (PASSES + LACKS_SHARED, (0, 0)),
        ]:
            with self.subTest(tests):
                self.assertEqual((self.status_of(tests), self.status_of(tests, ci="true")), statuses)

    def test_a_partial_skip_is_listed_with_its_reason(self):
        self.assertEqual(self.status_of(PASSES + LACKS_ENGINE), 0)
        self.assertEqual(self.helper("list_skips.py", self.dir / "skips").stdout,
                         "Skipped (1):\n  test_sample.Sample.test_engine: no engine\n")


if __name__ == "__main__":
    unittest.main()
