"""Runs the real binary in a scratch folder."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
SHARED = Path(os.environ.get("COLLIDE_SHARED", ROOT.parent / "shared"))
COLLIDE = Path(os.environ.get("COLLIDE", ROOT / "build" / "collide")).resolve()
SANITIZED = os.environ.get("COLLIDE_SANITIZE") == "1"

NO_SHARED = "the public test files are not beside the project"
NOT_INSTALLABLE = "a sanitizer build is not for installing"
NOT_MEASURABLE = "a sanitizer holds on to freed memory"
# Under CI, a skip for any other reason fails.
EXCUSED_SKIPS = {NO_SHARED, NOT_INSTALLABLE, NOT_MEASURABLE}

needs_shared = unittest.skipUnless(SHARED.is_dir(), NO_SHARED)


class CliTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def write(self, name: str, content: Any) -> Path:
        """Saves bytes, text or a JSON value in the scratch folder."""
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def collide(self, *args: Any, stdin: Any = "", status: int = 0, **options: Any) -> subprocess.CompletedProcess:
        """Runs `collide` and requires the exit status. `stdin` is text or a JSON value."""
        text = stdin if isinstance(stdin, str) else json.dumps(stdin)
        options = {"cwd": self.dir, "timeout": 300, **options}
        done = subprocess.run([COLLIDE, *map(str, args)], input=text, capture_output=True, encoding="utf-8", **options)
        self.assertEqual(done.returncode, status, f"collide {args}\n{done.stderr[-2000:]}\n{done.stdout[-2000:]}")
        return done

    def json(self, *args: Any, **options: Any) -> Any:
        return json.loads(self.collide(*args, **options).stdout)

    def refused(self, *args: Any, **options: Any) -> str:
        """Requires exit status 2 and returns the message."""
        return self.collide(*args, status=2, **options).stderr
