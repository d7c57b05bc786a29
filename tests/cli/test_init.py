"""What `test --init` guesses, proposes, skips and owns up to."""

import json
import shutil
import subprocess
import unittest

from harness import SAMPLES, SHARED, CliTest, needs_shared
from suites import findings, polygon, rect
from tiled_maps import BOX, FULL, properties, thing, things, tiles, tmx

FLOOR = [".....", ".....", ".....", "#####"]
PLAYER = thing(1, 18, 18, 12, 12, type="player")
COIN = thing(2, 52, 36, 8, 8, type="coin")
CROSSED = [[0, 0], [10, 10], [10, 0], [0, 10]]
OPEN_BOX = (
    "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 1 0\nv 1 1 0\nv 1 1 1\nv 0 1 1\n"
    "f 5 8 7 6\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n"
)


def room(*objects: str, walls: list = BOX) -> str:
    return tmx(tiles("Ground", FULL), tiles("Collision", walls), things("Things", *objects))


class InitTest(CliTest):
    def start(self, *options):
        """Also requires the suite to pass without a word."""
        for name in "collide.json", "snapshots":
            path = self.dir / name
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        done = self.collide("test", "--init", ".", *options)
        self.suite = json.loads((self.dir / "collide.json").read_text())
        run = self.collide("test", "-f", "json")
        self.assertEqual(run.stderr, "")
        self.checks = json.loads(run.stdout)["checks"]
        self.guarded = {check["file"] for check in self.checks}
        return done

    def roles(self, file):
        return {shape["id"]: shape.get("role", "solid") for shape in self.json("convert", file)["shapes"]}

    def rules(self):
        return {rule.get("name") for test in self.suite["tests"] for rule in test["rules"]}

    def broken(self):
        """The codes of the rules that fail once the snapshots are accepted."""
        found = findings(self.json("test", "--update", "-f", "json", status=1))
        return {finding["code"] for finding in found if finding["severity"] != "note"}


class Solids(InitTest):
    def test_a_layer_named_for_collision_excludes_the_others(self):
        self.write("maps/room.tmx", tmx(tiles("Ground", FULL), tiles("Walls", BOX), tiles("Collision", BOX)))
        said = self.start().stdout
        self.assertEqual(self.roles("maps/room.tmx"), {"Collision": "solid"})
        self.assertIn("layer=Collision: named for collision", said)
        self.assertIn("layer=Ground, layer=Walls: another layer is named for collision", said)

    def test_every_layer_that_is_left_out_is_named(self):
        for chosen in "Blocks", "Ladders", "Collision":
            self.write("a.tmx", tmx(tiles("Main", FLOOR), tiles(chosen, BOX[:1]), tiles("Walls", BOX)))
            self.assertRegex(self.start().stdout, r"left out .*layer=Main")

    def test_a_level_with_tiles_and_no_solids_is_owned_up_to(self):
        self.write("a.tmx", tmx(tiles("Terrain", FULL), things("Things", COIN)))
        self.write("b.tmx", tmx(tiles("Terrain", FLOOR), things("Things", PLAYER)))
        said = self.collide("test", "--init", ".").stderr
        self.assertRegex(said, r"a.tmx: warning: .*no wall or floor of it is guarded")
        self.assertIn("a.tmx", json.loads((self.dir / "collide.json").read_text())["description"])
        self.assertEqual(self.roles("b.tmx")["Terrain"], "solid")

    def test_a_foreground_or_a_light_pole_may_collide(self):
        pole = thing(1, 0, 0, 4, 30, type="light_pole")
        self.write("a.tmx", tmx(tiles("Foreground Walls", BOX), things("Walls", pole)))
        self.start()
        self.assertEqual(self.roles("a.tmx"), {"Foreground Walls": "solid", "Walls/1": "solid"})

    def test_a_wall_drawn_later_among_pictures_is_noticed(self):
        picture = thing(1, 0, 16, 16, 16, gid=1)
        for layer in "Ground", "Stuff":
            self.write("a.tmx", tmx(tiles("Collision", BOX), things(layer, picture)))
            self.start()
            self.write("a.tmx", tmx(tiles("Collision", BOX), things(layer, picture, thing(2, 20, 20, 9, 9))))
            self.assertIn("shape-appeared", self.collide("test", status=1).stdout)

    def test_unread_tiles_beside_a_spawn_get_a_note(self):
        self.write("a.tmx", tmx(tiles("Floor", FLOOR), things("Things", PLAYER)))
        self.assertIn("[no-geometry]", self.collide("diff", "a.tmx", "a.tmx").stderr)
        self.assertRegex(self.collide("diff", "a.tmx", "a.tmx", "-f", "github").stdout, r"::warning file=a.tmx.*Floor")

    def test_ground_is_solid_unless_it_is_a_floor(self):
        patch = [".....", ".##..", ".##..", "....."]
        walls = things("Collision", thing(9, 0, 0, 80, 4))
        for layers, is_solid in [
            ([tiles("Ground", FLOOR)], True),
            ([tiles("Ground", FLOOR), tiles("Walls", BOX[:1]), things("Things", PLAYER)], True),
            ([tiles("Ground", FULL), tiles("Walls", BOX)], False),
            ([tiles("Ground", patch), tiles("Walls", BOX)], False),
            ([tiles("Ground", patch), things("Things", PLAYER)], False),
            ([tiles("Ground", FLOOR), walls], False),
        ]:
            with self.subTest(layers):
                self.write("a.tmx", tmx(*layers))
                self.assertIn("layer=Ground: ", self.start().stdout)
                self.assertEqual("Ground" in self.roles("a.tmx"), is_solid)

    def test_a_floor_in_one_level_is_one_in_all(self):
        self.write("a.tmx", room())
        self.write("b.tmx", tmx(tiles("Ground", FLOOR), things("Things", COIN)))
        self.assertIn("a floor in another level", self.start().stdout)
        self.assertEqual(self.roles("b.tmx"), {"Things/2": "sensor"})

    def test_marked_tiles_come_before_names(self):
        marked = f'<tile id="1">{properties(collides="true")}</tile>'
        self.write("a.tmx", tmx(tiles("Walls", FULL), tiles("Main", ["22..."] * 4), tileset=marked))
        self.start()
        self.assertEqual(self.suite["assets"][0]["solid"], ["property=collides"])

    def test_tiles_that_do_not_block(self):
        self.write("a.tmx", tmx(*(tiles(name, FLOOR) for name in ("Platforms", "Ladders", "One-way", "Sky"))))
        self.start()
        self.assertEqual(self.roles("a.tmx"), {"Platforms": "solid", "Ladders": "sensor", "One-way": "one_way"})

    def test_solid_tiles_behind_the_level_are_decor(self):
        shaped = f'<tile id="0">{things("", thing(1, 0, 0, 16, 16))}</tile>'
        for other, expected in ("Main", {"Main"}), ("Foreground", {"Foreground"}), ("Decor", {"Background", "Decor"}):
            self.write("a.tmx", tmx(tiles("Background", FULL), tiles(other, FLOOR), tileset=shaped))
            self.start()
            self.assertEqual(set(self.roles("a.tmx")), expected)

    def test_water_that_is_marked_as_solid_is(self):
        marked = f'<tile id="0" type="water">{properties(collides="true")}</tile>'
        self.write("a.tmx", tmx(tiles("Main", FLOOR), tileset=marked))
        self.start()
        self.assertEqual(self.roles("a.tmx"), {"Main": "solid"})

    def test_tiles_with_no_guess_are_owned_up_to(self):
        self.write("a.tmx", tmx(tiles("Main", BOX), things("Things", PLAYER)))
        self.assertIn("layer=Main: nothing says that it is solid", self.start().stdout)

    def test_meshes_are_closed(self):
        self.write("props/crate.obj", OPEN_BOX)
        self.assertIn("close", self.start().stdout)
        self.assertEqual(len(self.json("query", "props/crate.obj", "--point", "0.5,0.5,0.5")["hits"]), 1)

    def test_a_model_with_colliders_is_guarded_by_them(self):
        shutil.copy(SAMPLES / "table.gltf", self.dir)
        self.start()
        self.assertEqual({shape["layer"] for shape in self.json("convert", "table.gltf")["shapes"]}, {"collision"})


class Roles(InitTest):
    def test_they_hold_for_what_is_added_later(self):
        self.write("maps/a.tmx", room(PLAYER, COIN, thing(3, 32, 16, 8, 8, type="crate")))
        said = self.start().stdout
        self.assertRegex(said, r"marker +class=player: named as a spawn")
        self.assertRegex(said, r"sensor +class=coin: named as a pickup")
        self.write("maps/new/b.tmx", tmx(things("Other", PLAYER, COIN, thing(3, 0, 0, 8, 8))))
        self.assertEqual(self.roles("maps/new/b.tmx"), {"Other/1": "marker", "Other/2": "sensor", "Other/3": "solid"})

    def test_pictures_beside_bodies_do_not_collide(self):
        body = thing(1, 0, 64, 16, 16, properties(bodyType="static"), gid=1)
        self.write("a.tmx", tmx(things("ground", body, thing(2, 0, 32, 16, 16, gid=1))))
        self.start()
        self.assertEqual(self.roles("a.tmx"), {"ground/1": "solid", "ground/2": "marker"})

    def test_a_wall_is_never_lost_to_its_neighbours(self):
        self.write("a.tmx", tmx(things("Things", thing(1, 0, 0, 16, 16), thing(2, 40, 8))))
        self.assertIn("tells them apart", self.start().stdout)
        self.assertEqual(self.roles("a.tmx")["Things/1"], "solid")

    def test_levels_that_disagree_get_their_own_entries(self):
        box = thing(1, 20, 20, 8, 8)
        self.write("a.tmx", room(box))
        self.write("b.tmx", tmx(things("Things", box)))
        self.write("c.tmx", tmx(things("Coins", box)))
        self.write("d.tmx", tmx(things("Coin", box)))
        self.start()
        found = [role for name in "abcd" for key, role in self.roles(f"{name}.tmx").items() if key.endswith("/1")]
        self.assertEqual(found, ["marker", "solid", "sensor", "sensor"])

    def test_awkward_names(self):
        for name in "coins [a+b=*]", " coins\\ ", 'coins "é"\t':
            with self.subTest(name):
                layers = tiles(name.replace("coins", "walls"), FLOOR), things(name, thing(1, 0, 0, 8, 8))
                self.write("odd [1]/{a,b}*.tmx", tmx(*layers))
                self.assertNotIn("\t", self.start().stdout)
                self.assertEqual(sorted(self.roles("odd [1]/{a,b}*.tmx").values()), ["sensor", "solid"])

    def test_a_project_above_is_not_second_guessed(self):
        self.write("collide.json", {"assets": [{"files": "game/*.tmx", "solid": "layer=Ground"}]})
        self.write("game/a.tmx", room())
        self.assertIn("no guesses", self.collide("test", "--init", "game").stdout)
        self.assertEqual(self.roles("game/a.tmx"), {"Ground": "solid"})
        self.collide("test", "game")


class Rules(InitTest):
    def test_each_fails_when_the_level_is_spoiled(self):
        self.write("maps/a.tmx", room(PLAYER, COIN))
        self.start()
        self.assertEqual([(test["name"], test["contacts"]) for test in self.suite["tests"]], [("levels", False)])
        for spoiled, code in [
            (room(COIN), "exists"),
            (room(PLAYER, COIN).replace("Collision", "Tiles"), "exists"),
            (room(thing(1, 2, 18, 12, 12, type="player"), COIN), "no-overlap"),
            (room(PLAYER, thing(2, 60, 36, 8, 8, type="coin")), "no-overlap"),
            (room(PLAYER, COIN, walls=["#####", "#.#.#", "#.#.#", "#####"]), "reachable"),
            (room(PLAYER, COIN, walls=["#####", "#....", "#...#", "#####"]), "enclosed"),
        ]:
            with self.subTest(code):
                self.write("maps/b.tmx", spoiled)
                self.assertIn(code, self.broken())

    def test_only_where_they_hold(self):
        for name in "abc":
            self.write(f"maps/{name}.tmx", room(PLAYER, COIN, walls=FLOOR))
        self.write("maps/d.tmx", room(PLAYER, thing(2, 52, 52, 8, 8, type="coin"), walls=FLOOR))
        said = self.start().stdout
        self.assertRegex(said, "pickups are not inside solids: holds in 3 files; fails at maps/d.tmx")
        self.assertRegex(said, "the player cannot leave: not proposed")
        tested = {check["file"] for check in self.checks if check["check"] == "pickups are not inside solids"}
        self.assertEqual(tested, {f"maps/{name}.tmx" for name in "abc"})
        self.assertNotIn("the player cannot leave", self.rules())

    def test_a_name_that_another_level_has_is_no_slip(self):
        self.write("a.tmx", room(PLAYER, COIN))
        self.write("b.tmx", room(PLAYER, COIN.replace("coin", "coins")))
        self.start()
        self.assertIn("pickups are not inside solids", self.rules())

    def test_a_few_tests_and_few_exceptions(self):
        for number in range(12):
            self.write(f"world{number}/maps/a.tmx", room(PLAYER))
        self.write("knots.json", [polygon(f"k{number}", CROSSED, layer=str(number)) for number in range(40)])
        self.assertIn("40 findings", self.start().stdout)
        self.assertEqual((len(self.suite["assets"]), len(self.suite["tests"]), len(self.guarded)), (1, 2, 13))
        self.assertLess(len((self.dir / "collide.json").read_text().splitlines()), 50)


class Files(InitTest):
    UNREADABLE = {
        "Assets/Main.unity": "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n",
        "rooms/one/one.yy": '{"resourceType": "GMRoom"}',
        "ogmo/one.json": '{"ogmoVersion": "3.4.0", "layers": []}',
        "maps/cut.json": '{"tiledversion": "1.10", "layers": [',
        "maps/merged.tmx": "<<<<<<< HEAD\n",
        "maps/export.lua": 'return {\n version = "1.10",\n tiledversion = "1.10"}',
        "maps/plain.tmx": tmx(tiles("Tile Layer 1", BOX)),
        "level.scn": b"RSRC\0\0\0\0",
    }

    def test_what_cannot_be_read_is_listed(self):
        for name, content in self.UNREADABLE.items():
            self.write(name, content)
        refusal = self.refused("test", "--init", ".")
        self.write("maps/good.tmx", room())
        done = self.start()
        for name in self.UNREADABLE:
            for text in refusal, done.stderr:
                self.assertIn(f"{name} is left out", text)
            self.assertIn(name, self.suite["description"])
        self.assertIn("layer=Tile Layer 1", done.stderr)
        self.assertIn("not guarded: 8 files", done.stdout)

    def test_other_programs_files_get_no_word(self):
        self.write("maps/room.tmx", room())
        others = {
            "db/items.json": [{"slug": "potion", "price": 5}],
            "db/spells.json": [{"id": "fire", "type": "attack"}],
            "db/cut.json": '{"a": [',
            "package.json": {"name": "game", "files": ["fixtures", "slices"]},
            "art/hero.json": {"skeleton": {"spine": "4.1"}, "bones": []},
            "art/atlas.json": {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {}},
            "src/App.tsx": "export const App = () => <div/>;",
            "src/main.lua": "return {}",
            "pom.xml": "<project/>",
            "out/main.obj": b"\x64\x86\0\0",
            "node_modules/x/a.tmx": "<map",
        }
        for name, content in others.items():
            self.write(name, content)
        self.collide("bake", SAMPLES / "level.json", "--target", "box2d", "-o", "out/level.json", "--report", "r.json")
        done = self.start()
        self.assertEqual((done.stderr, self.guarded), ("", {"maps/room.tmx"}))
        self.assertNotIn("db/", done.stdout + json.dumps(self.suite))

    def test_submodules_and_what_git_ignores(self):
        subprocess.run(["git", "init", "-q", self.dir], check=True)
        self.write(".gitignore", "build/\n*.auto.tmx\n")
        self.write(".gitmodules", '[submodule "a"]\n\tpath = maps/theirs\n[submodule "b"]\n\tpath = maps/absent\n')
        self.write("maps/nested/.git", "gitdir: nowhere\n")
        own = {f"maps/{name}.tmx" for name in "abcdef"}
        for name in own:
            self.write(name, room())
        for name in "build/a.tmx", "maps/a.auto.tmx", "maps/theirs/a.tmx", "maps/nested/a.tmx":
            self.write(name, "<map")
        self.assertEqual((self.start().stderr, self.guarded), ("", own))
        self.write("maps/absent/a.tmx", "<map")
        self.collide("test")
        self.write("maps/g.tmx", room())
        self.assertIn("snapshot-missing", self.collide("test", status=1).stdout)

    def test_a_folder_that_git_ignores_can_be_named(self):
        subprocess.run(["git", "init", "-q", self.dir], check=True)
        self.write(".gitignore", "build/\n")
        self.write("build/game/maps/a.tmx", room())
        for folder in "build/game", "build":
            self.assertIn("1 snapshot", self.collide("test", "--init", folder).stdout)

    def test_pictures_only_when_asked(self):
        for name in "masks/a.png", "art/b.png":
            self.write(name, (SAMPLES / "hero.png").read_bytes())
        self.assertIn("2 pictures; --images", self.refused("test", "--init", "."))
        self.assertIn("--images mask", self.refused("test", "--init", ".", "--images", "mask"))
        self.assertFalse((self.dir / "collide.json").exists())
        self.write("a.json", [rect("a", 0, 0, 4, 4)])
        self.assertIn("left out 1 picture;", self.start("--images", "masks").stdout)
        self.assertEqual(self.guarded, {"a.json", "masks/a.png"})
        self.assertIn("only with --init", self.refused("test", "--images", "masks"))


@needs_shared
class PublicProjects(InitTest):
    def start_on(self, name):
        shutil.copytree(SHARED / name, self.dir, copy_function=shutil.copyfile, dirs_exist_ok=True)
        for folder in [self.dir, *self.dir.rglob("*/")]:
            folder.chmod(0o755)
        self.start()
        self.assertLess(len((self.dir / "collide.json").read_text().splitlines()), 100)

    def test_a_game_of_tile_objects(self):
        self.start_on("corpus/tiled/sticker-knight")
        roles = self.roles("map/sandbox.tmx")
        self.assertEqual({key.split("/")[0] for key in roles if roles[key] == "solid"}, {"ground", "game", "bounds"})
        self.assertEqual(sum(key.startswith("ground/") for key in roles if roles[key] == "solid"), 16)

    def test_an_ldtk_game(self):
        self.start_on("corpus2/ldtk/nuclear-blaze")
        roles = {shape["layer"]: shape.get("role") for shape in self.json("convert", "world.ldtk")["shapes"]}
        wanted = {"walls": None, "oneWay": "one_way", "ladder": "sensor", "Hero": "marker", "Title": "marker"}
        self.assertEqual({layer: roles[layer] for layer in wanted}, wanted)
        self.assertIn("spawns are not inside solids", self.rules())

    def test_a_godot_game(self):
        self.start_on("corpus2/godot/g4-platformer")
        self.assertIn("pickups are not inside solids", self.rules())


if __name__ == "__main__":
    unittest.main()
