"""Meshes for timing `bake --convex`, and CoACD's turn at them.

Run as a script, by a Python that has CoACD, it cuts one OBJ file at CoACD's defaults and prints the result as JSON.
"""

import importlib
import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

PROPS = ("stairs_k", "doorway_r", "chair", "mug", "ladder", "doorway_d", "tree", "truck")


def prop_file(name: str) -> Path:
    shared = Path(os.environ.get("COLLIDE_SHARED", Path(__file__).resolve().parents[3] / "shared"))
    return shared / "corpus2" / "gltf" / "props" / f"{name}.obj"


def write_bumpy_torus(path: Path, around: int = 400, across: int = 125) -> None:
    """Twice `around` times `across` triangles. The bumps are 15% of the tube's radius high."""
    lines = []
    for i in range(around):
        for k in range(across):
            u, v = math.tau * i / around, math.tau * k / across
            tube = 0.4 * (1 + 0.15 * math.sin(12 * u) * math.sin(6 * v))
            out = 1 + tube * math.cos(v)
            lines.append(f"v {out * math.cos(u):.6f} {out * math.sin(u):.6f} {tube * math.sin(v):.6f}")
    for i in range(around):
        for k in range(across):
            a, b, c, d = ((i + p) % around * across + (k + q) % across + 1 for p, q in ((0, 0), (1, 0), (1, 1), (0, 1)))
            lines += [f"f {a} {b} {c}", f"f {a} {c} {d}"]
    path.write_text("\n".join(lines) + "\n")


def coacd_result(prefix: Path, mesh: Path) -> dict[str, Any]:
    settings = {**os.environ, "OMP_NUM_THREADS": "1", "CONDA_PREFIX": str(prefix.resolve())}
    python = prefix / "bin" / "python"
    done = subprocess.run([python, "-B", __file__, mesh], env=settings, capture_output=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def run_coacd(path: Path) -> None:
    # CoACD has thread pools that no setting reaches.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    coacd, numpy = importlib.import_module("coacd"), importlib.import_module("numpy")
    rows = [line.split() for line in path.read_text().splitlines() if line]
    vertices = [[float(value) for value in row[1:]] for row in rows if row[0] == "v"]
    triangles = [[int(value) - 1 for value in row[1:]] for row in rows if row[0] == "f"]
    coacd.set_log_level("error")
    start = time.process_time()
    hulls = coacd.run_coacd(coacd.Mesh(numpy.array(vertices), numpy.array(triangles)))
    print(json.dumps({"cpu": (time.process_time() - start) * 1000, "pieces": len(hulls)}))


if __name__ == "__main__":
    run_coacd(Path(sys.argv[1]))
