"""Ends a ctest run with the skips that run_file.py saved, since ctest shows a partly skipped file as passed."""

import sys
from pathlib import Path

skips = [line for path in sorted(Path(sys.argv[1]).glob("*.txt")) for line in path.read_text().splitlines()]
if skips:
    print(f"Skipped ({len(skips)}):", *skips, sep="\n  ")
