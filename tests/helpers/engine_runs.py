"""Runs game engines, and takes their loaders from the manual."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from harness import COLLIDE, ROOT

PROBES = ROOT / "tests/external/engines"


def sample_loader(name: str) -> str:
    return (ROOT / "samples/loaders" / name).read_text()


def run(*command: Any, **options: Any) -> subprocess.CompletedProcess:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} gave {done.returncode}\n{done.stderr[-2000:]}")
    return done


def run_at_home(folder: Path, *command: Any) -> subprocess.CompletedProcess:
    """Whatever the program saves for its user goes into `folder`."""
    home = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
    return run(*command, env={**os.environ, **home})


def run_godot(project: Path, *args: Any) -> None:
    """Godot exits with 0 whatever goes wrong."""
    done = run_at_home(project, "godot3-server", "--path", project, *args)
    if any("ERROR" in line and "locale" not in line for line in done.stderr.splitlines()):
        raise AssertionError(done.stderr[-2000:])


def box2d_program(tests: type[unittest.TestCase], name: str) -> Path:
    """Compiles it with the manual's loader. It lasts as long as `tests` run."""
    scratch = tempfile.TemporaryDirectory()
    tests.addClassCleanup(scratch.cleanup)
    folder = Path(scratch.name)
    (folder / "loader.hpp").write_text(sample_loader("box2d.hpp"))
    run(os.environ.get("CXX", "c++"), "-std=c++20", f"-I{folder}", PROBES / f"{name}.cpp", "-lbox2d",
        "-o", folder / name)
    return folder / name


def npm_package(name: str, version: str) -> Path:
    """Its folder. It is installed once, beside the binary."""
    prefix = COLLIDE.parent / f"{name}-{version}"
    package = prefix / "node_modules" / name
    if not package.is_dir():
        prefix.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--prefix", prefix, "--no-save", "--no-package-lock", "--ignore-scripts", "--no-audit",
            "--no-fund", f"{name}@{version}")
    return package
