"""Seeds and runs the fuzz targets: run.py BUILD [SECONDS [TARGET...]]. Exits 1 if any finds a fault."""

import base64
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(os.environ.get("COLLIDE_SHARED", ROOT.parent / "shared")) / "corpus"
LONGEST_SEED = 16_000
LONGER_SEEDS = {"gltf": 26_000}  # to take in a model with meshopt data

# Patterns under samples/, and under the public corpus if it is there.
SEEDS = {
    "scene": ["*.json"],
    "tiled": ["**/*.tmx", "**/*.tsx", "tiled/**/*.json", "**/*.tsj", "**/*.tx"],
    "ldtk": ["**/*.ldtk"],
    "aseprite": ["fighter.json", "game/sprites/*.json", "aseprite/**/*.json"],
    "aseprite-native": ["**/*.aseprite", "../corpus2/aseprite/*/*.aseprite"],
    "physicseditor": ["physicseditor/**/*.json"],
    "png": ["**/*.png"],
    "obj": ["**/*.obj"],
    "gltf": ["*.gltf", "../corpus2/gltf/*/*.gl[bt]*"],
    "godot": ["godot/*.tscn", "godot/*.tres", "../corpus2/godot/*-handmade/*.tscn", "../corpus2/godot/**/[Ss]word.tscn"],
    "rings": ["polygons/**/*.json"],
    "suite": ["game/collide.json", "**/*.snap"],
    "query": [],
    "decomposer": [],
}
SHAPE = {"type": "polygon", "points": [[0, 0], [9, 0], [4, 4], [9, 9], [0, 9]], "position": [100, 100], "rotation": 30}
QUESTIONS = [
    {"op": "point", "at": [136, 132], "id": 1, "layers": ["p*"]},
    {"op": "ray", "from": [0, 0], "to": [300, 170]},
    {"op": "sweep", "shape": SHAPE, "by": [0, 90]},
    {"op": "fits", "shape": {"type": "tilemap", "tile_size": [8, 8], "rows": ["#.", "##"]}},
    {"op": "nearest", "shape": {"type": "capsule", "a": [0, 0], "b": [5, 5], "radius": 2}},
    {"op": "visible", "from": [136, 80], "radius": 90, "view": SHAPE, "blockers": ["ground"]},
    {"op": "reach", "shape": {"type": "circle", "radius": 4, "position": [136, 80]}, "to": [20, 60]},
]


def shortened(value: object) -> object:
    """Keeps the structure of a large JSON document, with only the first two items of each long list of objects."""
    if isinstance(value, dict):
        return {key: [] if key.endswith("Tiles") else shortened(item) for key, item in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [shortened(item) for item in value[:2]]
    return value


def self_contained(path: Path) -> bytes:
    """A glTF model takes in the buffers that lie beside it, so that the search can change them too."""
    if path.suffix != ".gltf":
        return path.read_bytes()
    model = json.loads(path.read_bytes())
    for buffer in model["buffers"]:
        if not buffer["uri"].startswith("data:"):
            buffer["uri"] = "data:;base64," + base64.b64encode((path.parent / buffer["uri"]).read_bytes()).decode()
    return json.dumps(model).encode()


def seeds_of(target: str) -> list[bytes]:
    seeds = [
        self_contained(path)
        for folder in (ROOT / "samples", CORPUS)
        for pattern in SEEDS[target]
        for path in sorted(folder.glob(pattern))
    ]
    seeds = [
        json.dumps(shortened(json.loads(seed))).encode() if len(seed) > LONGEST_SEED and seed.startswith(b"{") else seed
        for seed in seeds
    ]
    if target == "query":
        seeds += [json.dumps(question).encode() for question in QUESTIONS]
    return [seed for seed in seeds if len(seed) <= LONGER_SEEDS.get(target, LONGEST_SEED)]


def fuzz(build: Path, seconds: int, target: str) -> bool:
    folder = build / target
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for i, seed in enumerate(seeds_of(target)):
        (folder / "corpus" / f"seed{i}").write_bytes(seed)
    longest = 160 if target == "decomposer" else LONGER_SEEDS.get(target, LONGEST_SEED)
    command = [
        build / "collide_fuzz",
        folder / "corpus",
        f"-max_total_time={seconds}",
        f"-max_len={longest}",
        "-timeout=60",
        "-rss_limit_mb=6000",
        f"-artifact_prefix={folder}/",
    ]
    environment = {**os.environ, "COLLIDE_FUZZ_TARGET": target, "COLLIDE_FUZZ_SCRATCH": str(folder / "input")}
    with (folder / "log").open("w") as log:
        status = subprocess.run(
            command, cwd=ROOT / "samples", env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ).returncode
    ending = re.search(r"^Done .*", (folder / "log").read_text(errors="replace"), re.MULTILINE)
    print(f"{target}: {ending[0] if status == 0 and ending else f'FAULT, see {folder}/log'}", flush=True)
    return status == 0


def main() -> None:
    build, seconds, targets = Path(sys.argv[1]).resolve(), int((sys.argv[2:] or [300])[0]), sys.argv[3:] or list(SEEDS)
    if not set(targets) <= set(SEEDS):
        sys.exit("the targets are " + ", ".join(SEEDS))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda target: fuzz(build, seconds, target), targets))
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
