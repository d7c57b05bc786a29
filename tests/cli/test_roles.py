"""Choosing shapes by a WHAT, roles, and the project file."""

import csv
import io
import json
import random
import unittest
from xml.etree import ElementTree

from harness import CliTest


def box(name, x, layer="Things", size=10, **more):
    fields = {key: more.pop(key) for key in ("role", "space") if key in more}
    return {"id": name, "layer": layer, "type": "rect", "size": size, "position": [x, 0], "properties": more, **fields}


LEVEL = [
    box("floor", 0, "Walls", [100, 10], level="Cave"),
    box("hero", 5, level="Cave", **{"class": "player"}),
    box("gold", 12, level="Cave", tags=["shiny", "round"], value=2.0, **{"class": "coin"}),
    box("silver", 50, level="Hill", value=1, **{"class": "coin"}),
    box("water", 70, level="Hill", isSensor=True),
]


class RolesTest(CliTest):
    def setUp(self):
        super().setUp()
        self.write("levels/a.json", LEVEL)

    def shapes(self, *args, file="levels/a.json", **options):
        return self.json("convert", file, *args, **options)["shapes"]

    def ids(self, *args, **options):
        return [shape["id"] for shape in self.shapes(*args, **options)]

    def roles(self, *args, **options):
        return {shape["id"]: shape["role"] for shape in self.shapes(*args, **options) if "role" in shape}

    def project(self, *entries, name="collide.json", **more):
        return self.write(name, {"assets": [{"files": "levels/*.json", **entry} for entry in entries], **more})


class Choosing(RolesTest):
    def test_terms(self):
        for what, ids in [
            ("Wall*", ["floor"]),
            ("class=coin", ["gold", "silver"]),
            ("class=coin+level=C*", ["gold"]),
            ("Things+id=*l*", ["gold", "silver"]),
            ("tags=round", ["gold"]),
            ("value=2", ["gold"]),
            ("value=1.0", ["silver"]),
            ("role=sensor", ["water"]),
            ("issensor=true", ["water"]),
        ]:
            with self.subTest(what):
                self.assertEqual(self.ids("--only", what), ids)
                self.assertEqual(self.ids("--except", what), [s["id"] for s in LEVEL if s["id"] not in ids])

    def test_random_whats_agree_with_a_plain_filter(self):
        rng = random.Random(3)
        values = {"layer": "ab", "class": "xyz", "level": "12"}
        picks = [{key: rng.choice(choices) for key, choices in values.items()} for _ in range(200)]
        self.write("many.json", [box(str(i), 0, **pick) for i, pick in enumerate(picks)])
        for _ in range(12):
            whats = [{k: rng.choice(values[k]) for k in rng.sample(sorted(values), rng.randint(1, 3))} for _ in "abc"]
            flags = zip(("--only", "--only", "--except"), whats)
            args = [text for flag, what in flags for text in (flag, "+".join(f"{k}={v}" for k, v in what.items()))]
            holds = [[what.items() <= pick.items() for what in whats] for pick in picks]
            wanted = [str(i) for i, (a, b, c) in enumerate(holds) if (a or b) and not c]
            self.assertEqual(self.ids(*args, file="many.json"), wanted)

    def test_text_that_named_a_layer_still_does(self):
        self.write("odd.json", [box("a", 0, "C++"), box("b", 0, "z=1"), box("c", 0, "rest")])
        report = self.json("check", "odd.json", "--between", "C++,z=*")
        self.assertEqual([(c["a"], c["b"]) for c in report["contacts"]], [("a", "b")])
        self.assertEqual(report["warnings"], [])

    def test_between_and_with(self):
        args = ("check", "levels/a.json", "--between", "class=player,class=coin", "--with", "class", "--with", "tags")
        (contact,) = self.json(*args)["contacts"]
        self.assertEqual(
            [contact[key] for key in ("a", "b", "a_class", "b_class", "a_tags", "b_tags")],
            ["hero", "gold", "player", "coin", None, ["shiny", "round"]],
        )
        (row,) = csv.DictReader(io.StringIO(self.collide(*args, "-f", "csv").stdout))
        self.assertEqual((row["a_class"], row["a_tags"], row["b_tags"]), ("player", "", '["shiny","round"]'))
        self.assertRegex(self.collide(*args, "-f", "table").stdout, r"a_class +b_class.*\n.*player +coin")
        self.assertIn('property "clas"', self.collide("check", "levels/a.json", "--with", "clas").stderr)

    def test_a_what_that_matches_nothing_is_a_mistyped_layer(self):
        for flags in (("--only", "class=coni"), ("--between", "class=coni,*")):
            self.assertIn("coin", self.collide("check", "levels/a.json", *flags).stderr)
            self.refused("check", "levels/a.json", *flags, "--strict")
            self.assertIn("tested nothing", self.refused("check", "levels/a.json", *flags, "--fail-on", "overlap"))
        self.assertIn("[no-match]", self.collide("convert", "levels/a.json", "--role", "sensor:class=coni").stderr)

    def test_questions_and_sight(self):
        question = {"op": "point", "at": [14, 5], "layers": ["class=coin", "Walls"]}
        self.assertEqual(self.json("query", "levels/a.json", stdin=question)["hits"], ["floor", "gold"])
        sight = ("query", "levels/a.json", "--except", "Walls", "--visible-from", "-5,5", "--blockers")
        self.assertEqual(self.json(*sight, "class=player")["visible"], ["hero"])
        self.assertEqual(self.json(*sight, "id=silver")["visible"], ["hero", "gold", "silver"])

    def test_imports(self):
        for fields in ({"select": "class=coin"}, {"select": ["id=gold", "id=silver"]}, {"only": "class=coin"}):
            self.write("b.json", [{"id": "i", "type": "import", "file": "levels/a.json", "role": "marker", **fields}])
            self.assertEqual(self.roles(file="b.json"), {"i/gold": "marker", "i/silver": "marker"})
        self.assertEqual(self.ids("--only", "id=i/gold", file="b.json"), ["i/gold"])


class Roles(RolesTest):
    def test_the_last_match_wins_and_decor_goes(self):
        flags = ("--role", "decor:Things", "--role", "sensor:class=coin", "--role", "One-Way:id=gold")
        self.assertEqual(self.roles(*flags), {"gold": "one_way", "silver": "sensor"})
        self.assertEqual(self.ids(*flags), ["floor", "gold", "silver"])

    def test_a_given_role_overrides_physics(self):
        self.assertEqual(self.ids("--role", "solid:id=water", "--only", "role=solid"), [s["id"] for s in LEVEL])

    def test_the_field_is_inherited_and_an_unknown_one_only_warns(self):
        shapes = [{"id": "a", "type": "instance", "of": "p"}, box("b", 0, role="boss"), box("c", 0, role="decor")]
        self.write("b.json", {"prototypes": {"p": {"type": "point", "role": "marker"}}, "shapes": shapes})
        self.assertEqual(self.ids(file="b.json"), ["a", "b"])
        self.assertEqual(self.roles(file="b.json"), {"a": "marker"})
        self.assertIn('"boss"', self.collide("convert", "b.json").stderr)

    def test_a_bad_flag(self):
        self.assertIn('did you mean "sensor"', self.refused("convert", "levels/a.json", "--role", "sensr:x"))
        self.assertIn("ROLE:WHAT", self.refused("convert", "levels/a.json", "--role", "sensor"))

    def test_lint_looks_where_it_matters(self):
        thin = box("thin", 40, size=[9, 0.01])
        self.write("b.json", [box("a", 0), box("copy", 0), box("inner", 2, size=3), box("gap", 10.1), thin])
        for role, codes in [
            ("solid", {"duplicate", "buried", "hairline-gap", "sliver"}),
            ("one_way", {"duplicate", "sliver"}),
            ("sensor", {"sliver"}),
            ("marker", {"duplicate"}),
        ]:
            text = self.collide("lint", "b.json", "--role", f"{role}:*", "-f", "table").stdout
            self.assertEqual({c for c in ("duplicate", "buried", "hairline-gap", "sliver") if c in text}, codes, role)
        self.write("b.json", [{**box(name, 0, role="marker"), "properties": {"name": name}} for name in "ab"])
        self.collide("lint", "b.json", "--fail-on", "warning")

    def test_an_exception_that_roles_have_overtaken_is_a_note(self):
        self.write("b.json", [box("a", 0, sensor=True), box("b", 0, sensor=True), box("c", 50)])
        for known, status in (("b", 0), ("c", 1)):
            self.write("collide.json", {"tests": [{"files": "b.json", "rules": [{"rule": "lint", "except": [known]}]}]})
            done = self.collide("test", status=status)
            self.assertIn("stale-exception", done.stdout + done.stderr)

    def test_snapshots_guard_roles_and_collision_bits(self):
        self.write("collide.json", {"tests": [{"files": "b.json", "snapshot": "snaps"}]})
        for before, after, code in [
            (box("a", 0, role="marker"), box("a", 0), "role-changed"),
            (box("a", 0, role="sensor"), box("a", 0, role="one_way"), "physics-changed"),
            (box("a", 0, collision_mask=3), box("a", 0), "physics-changed"),
        ]:
            self.write("b.json", [before])
            self.collide("test", "--update")
            self.collide("diff", "snaps/b.json.snap", "b.json")
            self.write("b.json", [after])
            self.assertIn(code, self.collide("test", status=1).stdout)

    def test_pictures_show_roles_and_levels(self):
        svg = ElementTree.fromstring(self.collide("render", "levels/a.json", "--role", "marker:class=player").stdout)
        texts = {(element.text or "").strip() for element in svg.iter("{http://www.w3.org/2000/svg}text")}
        self.assertLessEqual({"Things", "Things (marker)", "Things (sensor)", "Cave", "Hill"}, texts)


class Rules(RolesTest):
    def run_rule(self, rule, status):
        self.write("collide.json", {"tests": [{"files": "levels/a.json", "rules": [rule]}]})
        return self.collide("test", status=status).stdout

    def test_a_selector_may_be_a_what(self):
        self.assertIn("gold", self.run_rule({"rule": "no-overlap", "a": "class=player", "b": ["class=coin"]}, 1))
        self.run_rule({"rule": "no-overlap", "a": "class=player", "b": {"role": "sensor"}}, 0)
        self.assertIn('"player", "coin"', self.run_rule({"rule": "no-overlap", "a": "class=coni"}, 1))

    def test_a_slip_in_a_list_warns(self):
        rules = [{"rule": "exists", "of": ["class=player", "class=con"]}]
        self.write("collide.json", {"tests": [{"files": "levels/a.json", "rules": rules}]})
        self.assertIn('did you mean "class=coin"', self.collide("test").stderr)

    def test_per_level(self):
        self.run_rule({"rule": "exists", "of": "class=coin", "count": 1, "per": "level"}, 0)
        failure = self.run_rule({"rule": "exists", "of": "class=player", "per": "level"}, 1)
        self.assertIn('in level "Hill"', failure)
        self.assertNotIn('"Cave"', failure)
        self.run_rule({"rule": "max-pieces", "limit": 3, "per": "level"}, 0)
        self.assertIn('in level "Cave"', self.run_rule({"rule": "max-pieces", "limit": 2, "per": "level"}, 1))
        standing = {"rule": "must-touch", "a": "class=coin", "b": "Walls"}
        self.run_rule(standing, 0)
        self.assertIn('in level "Hill"', self.run_rule({**standing, "per": "level"}, 1))
        self.run_rule({**standing, "per": "space"}, 2)


class Levels(RolesTest):
    def setUp(self):
        super().setUp()
        own = '<properties><property name="level" type="int" value="3"/></properties>'
        enemies = f'<object id="1" class="enemy" width="9" height="9">{own}</object>'
        enemies += '<object id="2" class="enemy" x="4" width="9" height="9"/>'
        for name, objects in (("cave", enemies), ("title", '<object id="1" width="9" height="9"/>')):
            head = '<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">'
            self.write(f"{name}.tmx", f'{head}<objectgroup name="o">{objects}</objectgroup></map>')
        maps = [{"fileName": f"{name}.tmx", "x": x, "y": 0} for name, x in (("cave", 0), ("title", 16))]
        self.write("land.world", {"type": "world", "maps": maps})

    def run_test(self, status, files="land.world", **test):
        self.write("collide.json", {"tests": [{"files": files, **test}]})
        return self.collide("test", status=status).stdout

    def test_a_property_named_level_hides_no_pair(self):
        for files in ("cave.tmx", "land.world"):
            rules = [{"rule": "no-overlap", "a": "class=enemy", "per": "level"}]
            self.assertIn("overlaps", self.run_test(1, files, rules=rules))

    def test_only_a_level_that_is_left_out_by_name_is_spared(self):
        rules = [{"rule": "exists", "of": "class=enemy", "per": "level"}]
        self.assertIn('in level "title"', self.run_test(1, rules=rules, only="class=enemy"))
        for choice in ({"except": "level=title"}, {"only": "level=c*"}, {"select": "level=cave"}):
            self.run_test(0, rules=rules, **choice)


class Projects(RolesTest):
    def test_leaving_out_everything_is_no_green_check(self):
        self.write("levels/b.json", LEVEL)
        for entry in ({"only": "class=foe"}, {"layers": "Nothing"}, {"roles": {"decor": "*"}}):
            self.project(entry)
            self.assertIn("tested nothing", self.refused("check", "levels/a.json", "--fail-on", "overlap"))
            self.refused("diff", "levels/a.json", "levels/b.json", "--strict")

    def test_a_mistyped_glob_is_named(self):
        self.project({"files": "levles/*.json", "roles": {"decor": "class=coin"}})
        self.assertIn('no file matches "levles/*.json"', self.collide("check", "levels/a.json").stderr)

    def test_a_flag_overrides_it_in_an_import(self):
        self.project({"roles": {"decor": "Things"}})
        self.write("b.json", [{"id": "i", "type": "import", "file": "levels/a.json", "role": "sensor"}])
        self.assertEqual(self.ids(file="b.json"), ["i/floor"])
        self.assertEqual(self.ids("--role", "solid:class=player", file="b.json"), ["i/floor", "i/hero"])

    def test_it_is_found_from_any_folder(self):
        self.project({"roles": {"sensor": "class=coin"}})
        coins = {"gold": "sensor", "silver": "sensor"}
        self.assertEqual(self.roles(), coins)
        self.assertEqual(self.roles(file="a.json", cwd=self.dir / "levels"), coins)
        self.assertEqual(self.roles(file=self.dir / "levels/a.json", cwd="/"), coins)
        self.assertEqual(self.roles("--no-project"), {})

    def test_the_nearest_with_assets_is_used(self):
        self.project({"only": "Walls"})
        for other in ({"tests": []}, "not JSON at all", LEVEL):
            self.write("levels/collide.json", other)
            self.assertEqual(self.ids(), ["floor"])
        self.project({"files": "a.json", "only": "id=hero"}, name="levels/collide.json")
        self.assertEqual(self.ids(), ["hero"])
        self.assertEqual(self.ids("--project", "collide.json"), ["floor"])

    def test_flags_and_later_entries_override(self):
        self.project({"only": "Walls", "roles": {"sensor": "*"}}, {"only": "class=coin"}, {"files": "x", "only": "y"})
        self.assertEqual(self.roles(), {"gold": "sensor", "silver": "sensor"})
        self.assertEqual(
            self.roles("--only", "level=Hill", "--role", "marker:id=water"), {"silver": "sensor", "water": "marker"}
        )

    def test_tests_and_imports_use_it(self):
        self.write("duel.json", [{"id": "i", "type": "import", "file": "levels/a.json"}])
        rules = [{"rule": "exists", "of": "role=marker", "count": 1}]
        tests = [{"files": ["levels/a.json", "duel.json"], "rules": rules}]
        for name in ("other.json", "collide.json"):
            self.project({"roles": {"marker": "class=player"}}, tests=tests, name=name)
            self.collide("test", name)
        self.collide("test", "--no-project", status=1)

    def test_diff_reads_a_copy_outside_the_project_alike(self):
        self.project({"roles": {"decor": "class=coin"}})
        self.collide("diff", self.write("old/copy.json", LEVEL), "levels/a.json")

    def test_it_is_an_input(self):
        self.project({"except": "Walls"})
        self.collide("bake", "levels/a.json", "-o", "out.json", "--depfile", "out.d")
        self.assertIn(" collide.json", (self.dir / "out.d").read_text())
        for command in (("check",), ("bake",), ("query", "--point", "0,0")):
            self.assertIn("project: collide.json", self.collide(*command, "levels/a.json", "--stats").stderr)
        self.assertIn("would replace", self.refused("check", "levels/a.json", "-o", "collide.json"))

    def test_a_what_is_unused_only_if_no_file_has_it(self):
        self.write("levels/b.json", LEVEL[:1])
        self.project({"roles": {"sensor": ["class=coin", "class=ladder"]}})
        self.assertEqual(self.collide("convert", "levels/b.json").stderr, "")
        warnings = self.collide("check", "levels/a.json", "levels/b.json").stderr
        self.assertRegex(warnings, r'^collide.json:\d+: warning: "class=ladder" [^\n]*\[unused-selector\]\n$')
        self.project({"roles": {"sensor": "class=coni"}})
        self.assertIn('did you mean "class=coin"', self.refused("convert", "levels/a.json", "--strict"))

    def test_faults_are_named(self):
        for entry, words in [
            ({"role": {}}, 'did you mean "roles"'),
            ({"roles": {"sensr": "x"}}, 'did you mean "sensor"'),
            ({"tiles": {"26": {"role": "solid"}}}, "TILESET/ID"),
            ({"tiles": {"t/1": {"type": "polygon"}}}, 'needs "points"'),
            ({"files": []}, "at least one glob"),
        ]:
            self.project(entry)
            self.assertRegex(self.refused("convert", "levels/a.json"), rf"^collide.json:\d+: error: .*{words}")
        self.write("collide.json", json.dumps({"assets": []})[:-1])
        self.assertIn("collide.json", self.refused("convert", "levels/a.json"))

    def test_a_project_without_tests_does_not_pass_as_a_suite(self):
        self.project({})
        self.assertIn('no "tests"', self.refused("test"))

    def test_a_named_project_that_lacks_the_file_says_so(self):
        self.project({"files": "other/*"})
        self.assertIn("outside-project", self.collide("convert", "levels/a.json", "--project", "collide.json").stderr)


if __name__ == "__main__":
    unittest.main()
