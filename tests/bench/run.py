"""Times collide beside its peers, checks that they agree, and prints a Markdown table.

Each figure is the median of several runs, taken in turn with those it is compared to.
"""

import argparse
import json
import math
import random
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Iterator, Optional

import hulls_bench
import levels
import plot
import suite_bench

HERE = Path(__file__).resolve().parent
Result = dict[str, Any]

# Single-precision peers decide a few grazing pairs the other way.
FLOAT_DISAGREEMENT = 5e-4


@dataclass
class Row:
    work: str
    ours: str
    against: str
    theirs: str
    result: str
    target: str
    met: bool
    speedup: Optional[float] = None


def race(work: str, ours_ms: float, against: str, theirs_ms: float, target: float) -> Row:
    ratio = theirs_ms / ours_ms
    return Row(
        work,
        f"{ours_ms:,.0f} ms",
        against,
        f"{theirs_ms:,.0f} ms",
        f"{ratio:.2f}x",
        f"{target:g}x",
        ratio >= target,
        ratio,
    )


def ceiling(work: str, value: float, unit: str, limit: float) -> Row:
    return Row(
        work,
        "",
        "",
        "",
        f"{value:,.2f}{unit}" if value < 100 else f"{value:,.0f}{unit}",
        f"at most {limit:,g}{unit}",
        value <= limit,
    )


def require_agreement(what: str, ours: int, theirs: int, share: float = 0) -> None:
    print(f"{what}: {ours:,} here, {theirs:,} by the peer", file=sys.stderr)
    if abs(ours - theirs) > share * ours:
        sys.exit(f"{what}: the answers differ")


def median(results: list[Result], *keys: str) -> float:
    return statistics.median(sum(result[key] for key in keys) for result in results)


def children_cpu_ms() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (used.ru_utime + used.ru_stime) * 1000


class Bench:
    def __init__(self, build: Path, repeats: int, seed: int) -> None:
        self.collide = build / "collide"
        self.work = build / "tests" / "bench"
        self.repeats = repeats
        self.seed = seed

    def scene(self, kind: str, count: int) -> Path:
        path = self.work / f"{kind}-{count}-{self.seed}.json"
        if not path.exists():
            unfinished = path.with_suffix(".part")
            with unfinished.open("w") as out:
                subprocess.run(
                    [sys.executable, HERE / "workload.py", kind, str(count), str(self.seed)], stdout=out, check=True
                )
            unfinished.rename(path)
        return path

    def ours(self, *arguments: Any) -> Result:
        """The run's statistics, its phase times, `process`, the time from start to exit, and its `cpu` time."""
        output, stats = self.work / "output", self.work / "stats.json"
        # Replacing a file makes some file systems write it out at once, which is not the work being timed.
        output.unlink(missing_ok=True)
        stats.unlink(missing_ok=True)
        start, cpu = time.perf_counter(), children_cpu_ms()
        subprocess.run([self.collide, *arguments, "-q", "-o", output, "--stats-json", stats], check=True)
        process = (time.perf_counter() - start) * 1000
        result = json.loads(stats.read_text())
        return {**result, **result["ms"], "process": process, "cpu": children_cpu_ms() - cpu}

    def peer(self, name: str, *arguments: Any) -> Result:
        return json.loads(subprocess.run([self.work / name, *arguments], capture_output=True, check=True).stdout)

    def in_turn(self, *runs: Callable[[], Result]) -> list[list[Result]]:
        return [list(results) for results in zip(*([run() for run in runs] for _ in range(self.repeats)))]


def convex(bench: Bench) -> Iterator[Row]:
    for kind in ("mixed", "clustered"):
        scene = bench.scene(kind, 200_000)
        one, two, peer = bench.in_turn(
            lambda: bench.ours("check", scene, "-j1"),
            lambda: bench.ours("check", scene, "-j2"),
            lambda: bench.peer("contacts_peer", scene),
        )
        require_agreement(f"{kind} contacts", one[0]["contacts"], peer[0]["contacts"], FLOAT_DISAGREEMENT)
        yield race(
            f"{kind} 200000: broad + narrow, 1 thread",
            median(one, "broad", "narrow"),
            "CGAL + Box2D",
            median(peer, "ms"),
            4,
        )
        yield race(
            f"{kind} 200000: file to report, 2 threads",
            median(two, "process"),
            "nlohmann/json + CGAL + Box2D",
            median(peer, "read_ms", "ms"),
            8,
        )


def concave(bench: Bench) -> Iterator[Row]:
    scene = bench.scene("concave", 50_000)
    pairs, depths, peer = bench.in_turn(
        lambda: bench.ours("check", scene, "-j1", "--detail", "pairs"),
        lambda: bench.ours("check", scene, "-j2"),
        lambda: bench.peer("concave_peer", scene),
    )
    require_agreement("concave contacts", pairs[0]["contacts"], peer[0]["contacts"])
    phases = ("prepare", "broad", "narrow")
    yield race("concave 50000: pairs, 1 thread", median(pairs, *phases), "GEOS", median(peer, "ms"), 3)
    yield race(
        "concave 50000: with depths, 2 threads", median(depths, *phases), "GEOS, no depths", median(peer, "ms"), 1
    )


def partition(bench: Bench) -> Iterator[Row]:
    scene = bench.scene("concave", 2000)
    ours, peer = bench.in_turn(lambda: bench.ours("bake", scene, "-j1"), lambda: bench.peer("partition_peer", scene))
    pieces = sum(len(shape["parts"]) for shape in json.loads((bench.work / "output").read_text())["shapes"])
    require_agreement("fewest pieces", max(pieces, peer[0]["pieces"]), peer[0]["pieces"])
    yield race(
        "concave 2000: bake, whole run, 1 thread",
        median(ours, "process"),
        "CGAL's optimal partition",
        median(peer, "ms"),
        10,
    )


def union(bench: Bench) -> Iterator[Row]:
    level, outlines, report = (bench.work / name for name in ("objects.tmx", "outlines.json", "report.json"))
    level.write_text(levels.level("objects", 50_000, random.Random(bench.seed)))
    subprocess.run([bench.collide, "bake", level, "--chains", "-q", "-o", outlines], check=True)
    ours, peer = bench.in_turn(
        lambda: bench.ours("bake", level, "--merge", "-j1", "--report", report),
        lambda: bench.peer("union_peer", outlines),
    )
    require_agreement("united area", round(json.loads(report.read_text())["total"]["area"]), round(peer[0]["area"]), 1e-7)
    yield race("objects 50000: bake --merge, whole run, 1 thread", median(ours, "process"), "GEOS's union alone", median(peer, "ms"), 5)


def random_question(seeded: random.Random, op: str, side: float) -> Result:
    x, y, angle = seeded.uniform(0, side), seeded.uniform(0, side), seeded.uniform(0, math.tau)
    at = [round(x, 3), round(y, 3)]
    if op == "ray":
        return {"op": op, "from": at, "to": [round(x + 50 * math.cos(angle), 3), round(y + 50 * math.sin(angle), 3)]}
    return {"op": op, "shape": {"type": "rect", "size": [8, 6], "position": at}}


def queries(bench: Bench) -> Iterator[Row]:
    count = 200_000
    scene, path = bench.scene("mixed", count), bench.work / "questions.ndjson"
    for op in ("ray", "overlap"):
        seeded = random.Random(bench.seed + 1)
        path.write_text(
            "".join(json.dumps(random_question(seeded, op, 2.8 * math.sqrt(count))) + "\n" for _ in range(count))
        )
        ours, peer = bench.in_turn(
            lambda: bench.ours("query", scene, "-j1", "--questions", path),
            lambda: bench.peer("query_peer", scene, path),
        )
        answers = (json.loads(line) for line in (bench.work / "output").open())
        alike = sum(
            abs((answer["t"] if op == "ray" else len(answer["hits"])) - theirs) < 1e-3
            for answer, theirs in zip(answers, peer[0]["answers"])
        )
        require_agreement(f"{op} answers alike", count, alike, 2 * FLOAT_DISAGREEMENT)
        yield race(
            f"mixed 200000: index + 200,000 {op}s, 1 thread",
            median(ours, "index", "answer"),
            "Box2D's tree",
            median(peer, "ms"),
            10,
        )


def reach_questions(bench: Bench, side: int, count: int) -> Path:
    """Each starts at one of the scene's boxes. The first can leave the cave, so that it has a leak to find."""
    scene, path = bench.scene("tilemap", side), bench.work / f"reach-{side}-{count}.ndjson"
    boxes = json.loads(scene.read_text())["shapes"][1:101]
    lines = [json.dumps({"op": "reach", "shape": box, "blockers": ["id=ground"]}) + "\n" for box in boxes]
    path.write_text("".join(lines))
    bench.ours("query", scene, "--questions", path)
    sizes = [len(answer) * ('"leak"' in answer) for answer in (bench.work / "output").open()]
    lines.insert(0, lines.pop(sizes.index(max(sizes))))
    path.write_text("".join(lines[:count]))
    return path


def reach(bench: Bench) -> Iterator[Row]:
    def asking(side: int, questions: Path) -> Callable[[], Result]:
        return lambda: bench.ours("query", bench.scene("tilemap", side), "-j1", "--questions", questions)

    question = reach_questions(bench, 500, 1)
    many, large, peer, one = bench.in_turn(
        asking(500, reach_questions(bench, 500, 100)),
        asking(1581, reach_questions(bench, 1581, 1)),
        lambda: bench.peer("reach_peer", bench.scene("tilemap", 500), question),
        asking(500, question),
    )
    answer = json.loads((bench.work / "output").read_text())
    require_agreement("boxes reached", len(answer["reached"]), peer[0]["reached"])
    require_agreement("rings of the region", len(answer["rings"]), peer[0]["rings"])
    whole = median(one, "process")
    yield race("tilemap 500: reach, whole run, 1 thread", whole, "GEOS", median(peer, "ms"), 5)
    yield ceiling("tilemap 500: the same", whole, " ms", 500)
    yield ceiling("tilemap 1581 over 500: reach", median(large, "process") / whole, "x", 12)
    yield ceiling("tilemap 500: 100 starts over one", median(many, "process") / whole, "x", 10)


def solids(bench: Bench) -> Iterator[Row]:
    scene = bench.scene("solids", 100_000)
    ours, peer = bench.in_turn(lambda: bench.ours("check", scene, "-j1"), lambda: bench.peer("solids_peer", scene))
    require_agreement("3D contacts", ours[0]["contacts"], peer[0]["contacts"], 2 * FLOAT_DISAGREEMENT)
    yield race("solids 100000: broad + narrow, 1 thread", median(ours, "broad", "narrow"), "FCL", median(peer, "ms"), 3)


def hulls(bench: Bench) -> Iterator[Row]:
    torus = bench.work / "bumpy-torus.obj"
    hulls_bench.write_bumpy_torus(torus)
    (runs,) = bench.in_turn(lambda: bench.ours("bake", torus, "--convex", "2%", "-j1"))
    work = f"bumpy torus, 100,000 triangles: {runs[0]['pieces']} hulls at 2%"
    yield ceiling(f"{work}, 1 thread", median(runs, "cpu"), " ms", 10_000)
    yield ceiling(f"{work}, peak memory", median(runs, "peak_memory_bytes") / 1e6, " MB", 500)


def against_coacd(bench: Bench, prefix: Path, props: list[str]) -> Iterator[Row]:
    """CPU time. CoACD takes minutes, so it runs once."""
    ours, theirs = [], []
    for mesh in map(hulls_bench.prop_file, props):
        runs = [bench.ours("bake", mesh, "--convex", "2%", "-j1") for _ in range(bench.repeats)]
        ours.append({"cpu": median(runs, "cpu"), "pieces": runs[0]["pieces"]})
        theirs.append(hulls_bench.coacd_result(prefix, mesh))
        print(f"{mesh.stem}: {ours[-1]} here, {theirs[-1]} by the peer", file=sys.stderr)
    our_ms, our_hulls, their_ms, their_hulls = (
        sum(result[key] for result in side) for side in (ours, theirs) for key in ("cpu", "pieces")
    )
    yield race(f"{len(props)} props: {our_hulls} hulls at 2%, 1 thread", our_ms, f"CoACD, {their_hulls} hulls", their_ms, 50)


def indexes(bench: Bench) -> Iterator[Row]:
    for kind, count in (("mixed", 200_000), ("clustered", 200_000), ("concave", 50_000)):
        command = [
            bench.collide,
            "bench",
            bench.scene(kind, count),
            "-j1",
            "--detail",
            "pairs",
            "--repeats",
            str(bench.repeats),
        ]
        timed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["indexes"]
        broad = {index["index"]: index["ms"]["broad"]["median"] for index in timed}
        yield ceiling(
            f"{kind} {count}: `auto`'s broad phase over the best index's", broad["auto"] / min(broad.values()), "x", 1.3
        )


def scaling(bench: Bench) -> Iterator[Row]:
    million = bench.scene("mixed", 1_000_000)
    one, two = bench.in_turn(lambda: bench.ours("check", million, "-j1"), lambda: bench.ours("check", million, "-j2"))
    yield race(
        "mixed 1000000: whole run, 2 threads", median(two, "process"), "itself on 1 thread", median(one, "process"), 1.7
    )
    yield ceiling("mixed 1000000: peak memory", median(two, "peak_memory_bytes") / 1e6, " MB", 350)
    for kind, count in (("mixed", 100_000), ("clustered", 100_000), ("concave", 10_000), ("solids", 20_000)):
        scenes = bench.scene(kind, count), bench.scene(kind, 10 * count)
        small, large = bench.in_turn(lambda: bench.ours("check", scenes[0]), lambda: bench.ours("check", scenes[1]))
        for what, key, limit in (("time", "process", 12), ("memory", "peak_memory_bytes", 11)):
            yield ceiling(
                f"{kind} {10 * count} over {count}: {what}", median(large, key) / median(small, key), "x", limit
            )


def small(bench: Bench) -> Iterator[Row]:
    runs = [bench.ours("check", HERE.parents[1] / "samples" / "level.json") for _ in range(10 * bench.repeats)]
    yield ceiling("`samples/level.json`: whole run", median(runs, "process"), " ms", 10)
    for row in suite_bench.run(bench.collide, bench.work, bench.repeats):
        yield ceiling(row["work"], row["ours_ms"], " ms", suite_bench.TARGET_MS)


def growth(bench: Bench) -> Iterator[Row]:
    """Prints a table of its own, from a process of its own: a child's peak memory is never less than its parent's."""
    options = ["--work", bench.work, "--repeats", str(bench.repeats), "--seed", str(bench.seed)]
    subprocess.run([sys.executable, "-B", HERE / "growth.py", bench.collide, *options], check=True)
    yield from ()


def main() -> None:
    every = (convex, concave, partition, union, queries, reach, solids, hulls, indexes, scaling, small, growth)
    groups = {group.__name__: group for group in every}
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help="any of " + ", ".join(groups) + " (default: all)")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--plot", type=Path, help="also draw the comparisons with peers as this SVG file")
    parser.add_argument("--coacd", type=Path, metavar="DIR", help="also race CoACD, from this conda environment")
    parser.add_argument("--props", nargs="+", default=hulls_bench.PROPS, metavar="NAME", help="for that race")
    options = parser.parse_args()
    if not set(options.groups) <= set(groups):
        parser.error("the groups are " + ", ".join(groups))

    bench = Bench(options.build, options.repeats, options.seed)
    rows = [row for name in options.groups or groups for row in groups[name](bench)]
    if options.coacd:
        rows += against_coacd(bench, options.coacd, list(options.props))
    if rows:
        print("| work | collide | against | theirs | result | target |\n|---|--:|---|--:|--:|---|")
    for row in rows:
        print(
            f"| {row.work} | {row.ours} | {row.against} | {row.theirs} | {row.result} | {row.target}{'' if row.met else ', missed'} |"
        )
    if options.plot:
        options.plot.write_text(
            plot.speedups(
                [(row.work, row.against, row.speedup) for row in rows if row.speedup and "itself" not in row.against]
            )
        )


if __name__ == "__main__":
    main()
