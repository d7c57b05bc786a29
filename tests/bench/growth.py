"""Runs every command on every kind of level, at a usual size and at ten times the work, and prints a Markdown table.

A cell has the CPU time on one thread at the larger size, then how many times the smaller's time and memory that took.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator, NamedTuple

import levels

# Tile maps are sized by their side.
SIZES = {
    "tilemap": (160, 506),
    "layers": (100, 316),
    "terrain": (3000, 30_000),
    "polyline": (10_000, 100_000),
    "hills": (5000, 50_000),
    "planet": (2000, 20_000),
    "walls": (500, 5000),
    "props": (5000, 50_000),
    "objects": (2000, 20_000),
    "mesh": (10_000, 100_000),
}
SUFFIXES = {"objects": ".tmx", "mesh": ".obj"}
COMMANDS = ["check", "lint", "diff", "test", "query", "bake", "bake --merge", "convert", "render"]
MOST_TIME, MOST_MEMORY = 12, 11
MOST_SECONDS = 60


class Cost(NamedTuple):
    seconds: float
    memory: float


def edited(kind: str, text: str) -> str:
    """The level with one vertex, tile or shape changed."""
    if kind == "mesh":
        return re.sub(r"^v 9 \S+ 9$", "v 9 8 9", text, count=1, flags=re.M)
    if kind == "objects":
        return text.replace(' x="', ' x="1', 1)
    scene = json.loads(text)
    first = scene["shapes"][0]
    if "points" in first:
        first["points"][len(first["points"]) // 3][1] += 5
    elif "rows" in first:
        first["rows"][9] = first["rows"][9].replace(".", "#", 1)
    else:
        first["position"] = [-7, 0]
    return json.dumps(scene)


def questions(kind: str, size: int, text: str, rng: random.Random) -> Iterator[dict[str, Any]]:
    """A ray and an overlap beside each of some shapes, or at random places: more of them in a larger level."""
    places: list[list[float]]
    if kind == "mesh":
        side = (size / 2) ** 0.5
        places = [[rng.uniform(0, side), 0, rng.uniform(0, side)] for _ in range(size // 100)]
    elif kind in ("objects", "props", "layers"):
        side = 16 * size if kind == "layers" else 30 * size**0.5
        places = [[rng.uniform(0, side), rng.uniform(0, side)] for _ in range(int(side * side / 10_000))]
    else:
        places = [shape["position"] for shape in json.loads(text)["shapes"][1:]]
    for at in places:
        yield {"op": "ray", "from": [at[0] + 3, at[1] - 40, *at[2:]], "to": [at[0], at[1] + 40, *at[2:]]}
        ball = {"type": "sphere", "radius": 1} if kind == "mesh" else {"type": "circle", "radius": 6}
        yield {"op": "overlap", "shape": {**ball, "position": at}}


def write_level(folder: Path, kind: str, size: int, seed: int) -> None:
    text = levels.level(kind, size, random.Random(seed))
    suffix = SUFFIXES.get(kind, ".json")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"level{suffix}").write_text(text)
    (folder / f"edited{suffix}").write_text(edited(kind, text))
    asked = questions(kind, size, text, random.Random(seed))
    (folder / "questions.ndjson").write_text("".join(json.dumps(question) + "\n" for question in asked))
    rules: list[dict[str, Any]] = [{"rule": "no-overlap", "a": "id=*"}]
    if '"ground"' in text or kind == "mesh":
        rules.append({"rule": "inside", "a": "id=b*", "b": "id=ground"})
    suite = {"format": "collide-suite/1", "tests": [{"files": [f"level{suffix}"], "rules": rules}]}
    (folder / "suite.json").write_text(json.dumps(suite))


def arguments(command: str, kind: str) -> list[str]:
    suffix = SUFFIXES.get(kind, ".json")
    inputs = {
        "diff": [f"level{suffix}", f"edited{suffix}"],
        "test": ["suite.json"],
        "query": [f"level{suffix}", "--questions", "questions.ndjson"],
    }
    output = "output.svg" if command == "render" else "output.json"
    return [*command.split(), *inputs.get(command, [f"level{suffix}"]), "-j1", "-q", "-o", output]


def cost_of(collide: Path, folder: Path, words: list[str]) -> Cost:
    """Raises RuntimeError unless the command gives an answer; findings are one."""
    (folder / words[-1]).unlink(missing_ok=True)
    limited = ["prlimit", f"--cpu={MOST_SECONDS}", str(collide), *words]
    with (folder / "errors").open("w") as errors:
        process = subprocess.Popen(limited, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        print(folder.name, *words, (folder / "errors").read_text()[:300], file=sys.stderr)
        raise RuntimeError("refused" if process.returncode == 2 else "stopped")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)


def cell(collide: Path, folders: list[Path], words: list[str], repeats: int) -> str:
    try:
        runs = [[cost_of(collide, folder, words) for folder in folders] for _ in range(repeats)]
    except RuntimeError as failure:
        return str(failure)
    small, large = (Cost(*map(statistics.median, zip(*costs))) for costs in zip(*runs))
    time, memory = large.seconds / small.seconds, large.memory / small.memory
    missed = ", missed" if time > MOST_TIME or memory > MOST_MEMORY else ""
    return f"{1000 * large.seconds:,.0f} ms, {time:.1f}x, {memory:.1f}x{missed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collide", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--kinds", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=COMMANDS)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print("| level | " + " | ".join(f"`{command}`" for command in options.commands) + " |")
    print("|---|" + "--:|" * len(options.commands))
    for kind in options.kinds:
        folders = [options.work / f"{kind}-{size}-{options.seed}" for size in SIZES[kind]]
        for folder, size in zip(folders, SIZES[kind]):
            # Written by a child, so that this process stays small: its children's peak memory starts from its own.
            if not (folder / "suite.json").exists():
                if (child := os.fork()) == 0:
                    write_level(folder, kind, size, options.seed)
                    os._exit(0)
                if os.waitpid(child, 0)[1] != 0:
                    sys.exit(f"could not write {folder}")
        collide = options.collide.resolve()
        cells = (cell(collide, folders, arguments(command, kind), options.repeats) for command in options.commands)
        print(f"| {kind} {SIZES[kind][0]:,} → {SIZES[kind][1]:,} | " + " | ".join(cells) + " |", flush=True)
    print()


if __name__ == "__main__":
    main()
