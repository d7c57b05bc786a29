"""Times `collide test` on a thousand small assets, each with rules and a snapshot."""

import json
import random
import shutil
import statistics
import subprocess
import time
from pathlib import Path

GAME = Path(__file__).resolve().parents[2] / "samples" / "game"
EACH = 500
TARGET_MS = 2000


def write_project(project: Path) -> None:
    """Copies of the sample game's level and knight, each with its own sheet, under the sample's own rules."""
    shutil.rmtree(project, ignore_errors=True)
    (project / "levels").mkdir(parents=True)
    (project / "sprites").mkdir()
    shutil.copy(GAME / "levels/tiles.tsx", project / "levels")
    level = (GAME / "levels/meadow.tmx").read_text()
    knight = (GAME / "sprites/knight.json").read_text()
    seeded = random.Random(1)
    for i in range(EACH):
        (project / f"levels/level{i}.tmx").write_text(
            level.replace('x="112" y="32"', f'x="{seeded.randint(100, 200)}" y="32"')
        )
        (project / f"sprites/knight{i}.json").write_text(knight.replace("knight.png", f"knight{i}.png"))
        shutil.copy(GAME / "sprites/knight.png", project / f"sprites/knight{i}.png")
    suite = json.loads((GAME / "collide.json").read_text())
    suite["tests"] = [test for test in suite["tests"] if test["name"] in ("levels", "sprites")]
    (project / "collide.json").write_text(json.dumps(suite))


def write_godot_project(project: Path) -> None:
    """Copies of the sample Godot level, which all share its player, its coin and a tile set of 1,000 tiles."""
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(GAME.parent / "godot", project)
    tiles = (project / "tiles.tres").read_text()
    polygon = "physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)"
    more = "".join(f"{i % 40}:{i // 40 + 1}/0/{polygon}\n" for i in range(997))
    (project / "tiles.tres").write_text(tiles.replace("0:0/0 = 0\n", more + "0:0/0 = 0\n"))
    (project / "levels").mkdir()
    level = (project / "level.tscn").read_text()
    seeded = random.Random(1)
    for i in range(EACH):
        (project / f"levels/level{i}.tscn").write_text(level.replace("(72, 8)", f"({seeded.randint(50, 90)}, 8)"))
    rules = [{"rule": "no-overlap", "a": {"layer": "coins"}, "b": {"layer": "world"}}]
    test = {"files": ["levels/*.tscn"], "snapshot": "snapshots/", "rules": rules}
    (project / "collide.json").write_text(json.dumps({"format": "collide-suite/1", "tests": [test]}))


def timed(collide: Path, project: Path, repeats: int, failures: int, assets: int = 2 * EACH) -> float:
    """The median time in milliseconds, of runs that must test every asset and find `failures`."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        done = subprocess.run([collide, "test", project, "-f", "json"], capture_output=True, check=False)
        times.append((time.perf_counter() - start) * 1000)
        results = json.loads(done.stdout)
        files = {check["file"] for check in results["checks"]}
        if (len(files), results["summary"]["failed"], results["summary"]["error"]) != (assets, failures, 0):
            raise RuntimeError(f"wrong results for {len(files)} files: {results['summary']}")
    return statistics.median(times)


def run(collide: Path, work: Path, repeats: int) -> list[dict]:
    project = work / "thousand-assets"
    write_project(project)
    subprocess.run([collide, "test", project, "--update"], capture_output=True, check=True)
    times = {"test: 1,000 assets, 7,000 checks": timed(collide, project, repeats, 0)}
    for pattern, old, new in ("levels/*.tmx", 'x="88"', 'x="89"'), ("sprites/*.json", '"w": 12', '"w": 13'):
        for path in project.glob(pattern):
            path.write_text(path.read_text().replace(old, new))
    times["test: the same, with every asset changed"] = timed(collide, project, repeats, 2 * EACH)
    project = work / "godot-scenes"
    write_godot_project(project)
    subprocess.run([collide, "test", project, "--update"], capture_output=True, check=True)
    times["test: a Godot project of 500 scenes"] = timed(collide, project, repeats, 0, EACH)
    return [
        {"work": name, "ours_ms": ms, "target": f"under {TARGET_MS:,} ms", "met": ms < TARGET_MS}
        for name, ms in times.items()
    ]
