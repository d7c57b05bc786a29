"""Runs one file of tests for ctest, so that no skip passes for a success.

The exit status is 77 if every test was skipped. Each skip is also saved in the folder COLLIDE_SKIPS, for
list_skips.py. Under CI a skip is a failure, unless its reason is one of harness.EXCUSED_SKIPS.
"""

import os
import sys
import unittest
from pathlib import Path

from harness import EXCUSED_SKIPS

ALL_SKIPPED = 77


class Result(unittest.TextTestResult):
    any_passed = False

    def addSuccess(self, test):
        super().addSuccess(test)
        self.any_passed = True

    def addSubTest(self, test, subtest, error):
        super().addSubTest(test, subtest, error)
        self.any_passed |= error is None


def main(path: Path) -> int:
    tests = unittest.defaultTestLoader.discover(str(path.parent), path.name)
    result = unittest.TextTestRunner(verbosity=2, resultclass=Result).run(tests)
    if result.skipped and "COLLIDE_SKIPS" in os.environ:
        folder = Path(os.environ["COLLIDE_SKIPS"])
        folder.mkdir(parents=True, exist_ok=True)
        lines = (f"{test.id()}: {reason}\n" for test, reason in result.skipped)
        (folder / f"{path.parent.name}.{path.stem}.txt").write_text("".join(lines))

    missing = {reason for _, reason in result.skipped} - EXCUSED_SKIPS
    if missing and os.environ.get("CI"):
        print("CI may not skip these tests:", "; ".join(sorted(missing)), file=sys.stderr)
        return 1
    if not result.wasSuccessful():
        return 1
    if result.any_passed:
        return 0
    if result.skipped:
        return ALL_SKIPPED
    print(f"{path} has no tests", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
