"""Aseprite's own files, and the awkward forms of its JSON."""

import json
import random
import struct
import subprocess
import unittest
import zlib
from fractions import Fraction

from aseprite_files import BACKGROUND, DIAGONAL_FLIP, GROUP, REFERENCE, TILEMAP, VISIBLE, X_FLIP, Y_FLIP
from aseprite_files import cel, chunk, image, layer, link, mask, members, palette, slice_chunk, sprite, tags, text
from aseprite_files import tilemap, tileset, user_data
from harness import COLLIDE, SAMPLES, SHARED, CliTest, needs_shared
from png_files import mask_png
from suites import findings, suite

DOT = [layer("art"), image(0, mask("#"))]


def cells(shape):
    left, top = shape.get("position", (0, 0))
    return {(left + x, top + y) for y, row in enumerate(shape["rows"]) for x, mark in enumerate(row) if mark == "#"}


def drawn(*rows):
    return cells({"rows": rows})


class AsepriteTest(CliTest):
    def shapes(self, content, *options):
        return {shape["id"]: shape for shape in self.json("convert", self.write("a", content), *options)["shapes"]}

    def cells(self, content, *options):
        return {name: cells(shape) for name, shape in self.shapes(content, *options).items() if "rows" in shape}

    def messages(self, content, *options, status=0):
        return self.collide("convert", self.write("a", content).name, *options, status=status).stderr

    def piped(self, content):
        return json.loads(subprocess.run([COLLIDE, "convert", "-"], input=content, capture_output=True).stdout)


class Repeats(AsepriteTest):
    def test_only_layers_in_brackets_fold_frames(self):
        def count(ending, **meta):
            frames = [{"filename": f"hero ({mark}) {i}{ending}"} for mark in ("idle", "run") for i in (0, 1)]
            slices = [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 4, "h": 4}}]}]
            return len(self.shapes({"frames": frames, "meta": {"slices": slices, **meta}}, "--strict"))

        named = [{"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 2, "to": 3}]
        self.assertEqual([count(""), count("", frameTags=named), count(".ase", frameTags=named)], [4, 4, 4])
        self.assertEqual(count("", frameTags=named, layers=named), 4)
        self.assertEqual([count(".ase"), count(".aseprite"), count("", layers=named)], [2, 2, 2])

    def test_linked_cels_are_unpacked_once(self):
        first = [layer(f"l{i}") for i in range(8)] + [image(i, mask(*["#" + "." * 499] * 200)) for i in range(8)]
        content = sprite(500, 200, [first] + [[link(i, 0) for i in range(8)]] * 99)
        self.assertEqual(list(self.cells(content).values()), [drawn(*"#" * 200)] * 100)

    def test_properties_of_a_linked_cel_are_charged_if_they_are_copied(self):
        data = user_data(maps={0: members({f"{i:x}": (1, b"\1") for i in range(20000)})})
        for mark, status, message in (".", 0, "no frame has"), ("#", 2, "come to more than"):
            content = sprite(8, 8, [[layer("hit"), image(0, mask(mark)), data]] + [[link(0, 0)]] * 20000)
            self.assertIn(message, self.messages(content, "--pixels", "hit", status=status))


class Slices(AsepriteTest):
    def test_they_are_those_of_the_json(self):
        sheet = json.loads((SAMPLES / "fighter.json").read_text())
        meta, frames = sheet["meta"], sheet["frames"]
        frames = list(frames.values()) if isinstance(frames, dict) else frames
        chunks = [*DOT, tags(*[(tag["name"], tag["from"], tag["to"]) for tag in meta["frameTags"]]), user_data("tag")]
        for one in meta["slices"]:
            keys = [
                [key["frame"], *map(key["bounds"].get, "xywh"), *key.get("pivot", {}).values()] for key in one["keys"]
            ]
            chunks += [slice_chunk(one["name"], *keys, flags=2 * (len(keys[0]) > 5)), user_data(one.get("data", ""))]
        native = sprite(64, 48, [chunks] + [[]] * (len(frames) - 1), durations=[one["duration"] for one in frames])
        for mode in "hold", "exact":
            self.assertGreater(len(self.shapes(sheet, "--slice-keys", mode)), 2)
            self.assertEqual(self.shapes(native, "--slice-keys", mode), self.shapes(sheet, "--slice-keys", mode))

    def test_keys_as_the_editor_leaves_them(self):
        none = -(2**31)
        keys = [(1, 5, 5, 4, 4, 0, 0, 0, 0, none, none), (0, -1, 2, 4, 4, 1, 1, 2, 2, 3, 4), (9, 0, 0, 1, 1, *[0] * 6)]
        shapes = self.shapes(sprite(9, 9, [[slice_chunk("s", *keys, flags=3), slice_chunk("none")], []]), "--strict")
        common = {"duration": 100, "tags": []}
        self.assertEqual(
            [(shape["position"], shape["properties"]) for shape in shapes.values()],
            [
                ([-1, 2], {**common, "frame": 0, "center": [1, 1, 2, 2], "pivot": [3, 4]}),
                ([5, 5], {**common, "frame": 1}),
            ],
        )

    def test_a_corrupt_key_hides_its_slice_with_a_warning(self):
        content = sprite(9, 9, [[slice_chunk("bad", (0, 1, 1, -884205686, 9)), slice_chunk("good", (0, 1, 1, 2, 2))]])
        self.assertEqual(list(self.shapes(content)), ["good/0"])
        self.assertIn('slice "bad" has a negative size', self.messages(content))

    def test_all_in_one_early_chunk(self):
        body = struct.pack("<I8x", 2) + b"".join(slice_chunk(name, (0, 1, 1, 2, 2))[6:] for name in "ab")
        self.assertEqual(list(self.shapes(sprite(9, 9, [[chunk(0x2021, body)]]))), ["a/0", "b/0"])

    def test_properties_of_every_type(self):
        numbers = zip("bBhHiIqQ", (-1, 255, -2, 65535, -3, 2**32 - 1, -4, 2**40))
        values = {form: (kind, struct.pack("<" + form, n), n) for kind, (form, n) in enumerate(numbers, 2)}
        values |= {
            "sensor": (1, b"\1", True),
            "fixed": (10, struct.pack("<i", -98304), -1.5),
            "float": (11, struct.pack("<f", 0.1), 0.1),
            "double": (12, struct.pack("<d", float("nan")), None),
            "text": (13, text('"é\n'), '"é\n'),
            "point": (14, struct.pack("<2i", 1, -2), {"x": 1, "y": -2}),
            "size": (15, struct.pack("<2i", 3, 4), {"width": 3, "height": 4}),
            "rect": (16, struct.pack("<4i", 1, 2, 3, 4), {"x": 1, "y": 2, "width": 3, "height": 4}),
            "list": (17, struct.pack("<IH2B", 2, 3, 7, 8), [7, 8]),
            "mixed": (17, struct.pack("<IHHBHI", 2, 0, 1, 0, 18, 0), [False, {}]),
            "map": (18, members({"a": (3, b"\5")}), {"a": 5}),
            "uuid": (19, bytes(range(16)), "00010203-0405-0607-0809-0a0b0c0d0e0f"),
        }
        maps = {7: members({"theirs": (1, b"\1")}), 0: members({name: value[:2] for name, value in values.items()})}
        shape = self.shapes(sprite(9, 9, [[slice_chunk("s", (0, 0, 0, 1, 1)), user_data("a\nb", maps)]]))["s/0"]
        expected = {name: value[2] for name, value in values.items()}
        self.assertEqual(shape["properties"], {**expected, "data": "a\nb", "duration": 100, "frame": 0, "tags": []})

    def test_damaged_user_data_only_warns(self):
        for value in (99, b""), (17, struct.pack("<IH", 1, 17) * 5000), (17, struct.pack("<IH", 2**32 - 1, 1)):
            content = sprite(9, 9, [[slice_chunk("s", (0, 0, 0, 1, 1)), user_data("kept", {0: members({"p": value})})]])
            self.assertEqual(self.shapes(content)["s/0"]["properties"]["data"], "kept")
            self.assertIn("some user data is left out", self.messages(content))


class Pixels(AsepriteTest):
    FIGHTER = [
        layer("art"),
        layer("boxes", 0, GROUP),
        user_data(maps={0: members({"sensor": (1, b"\1")})}),
        layer("hit", level=1, opacity=60),
        user_data("of the layer"),
        layer("hurt", 0, level=1),
        layer("photo", VISIBLE | REFERENCE),
        image(0, mask("##", "#."), x=1),
        image(2, mask("###"), x=2, y=1, opacity=9),
        user_data("of the cel"),
        image(3, mask("..", ".#"), x=-1, y=-1),
        image(4, mask("####", "####")),
    ]

    def test_the_picture_is_the_default_without_slices(self):
        self.assertEqual(self.cells(sprite(4, 2, [self.FIGHTER, []])), {"visible/0": drawn(".##", ".#")})
        sliced = sprite(4, 2, [self.FIGHTER + [slice_chunk("s", (0, 0, 0, 1, 1))]])
        self.assertEqual(list(self.shapes(sliced)), ["s/0"])
        both = self.shapes(sliced, "--pixels", "visible", "--pixels", "hit")
        self.assertEqual(list(both), ["s/0", "hit/0", "visible/0"])
        self.assertIn("[no-geometry]", self.messages(sprite(4, 2, [[layer("blank")]])))

    def test_hidden_and_faint_layers_by_name_path_or_group(self):
        content = sprite(4, 2, [self.FIGHTER, [link(2, 0, x=-1)]])
        expected = {"hit/0": drawn("", "..##"), "hurt/0": drawn("#"), "hit/1": drawn("##")}
        for glob in "h*", "boxes/*", "boxes":
            self.assertEqual(self.cells(content, "--pixels", glob), expected)
        shapes = self.shapes(content, "--pixels", "*")
        self.assertEqual(list(shapes), ["art/0", *expected])
        self.assertEqual((shapes["hit/1"]["layer"], shapes["hit/1"]["space"]), ("hit", "1"))
        self.assertEqual(
            shapes["hit/1"]["properties"],
            {"data": "of the cel", "group": "boxes", "sensor": True, "duration": 100, "frame": 1, "tags": []},
        )
        self.assertIn('no layer matches "hurts"; did you mean "hurt"?', self.messages(content, "--pixels", "hurts"))

    def test_a_repeated_name_takes_its_path(self):
        chunks = [layer("a", kind=GROUP), layer("hit", level=1), layer("b", kind=GROUP), *[layer("hit", level=1)] * 2]
        content = sprite(1, 1, [chunks + [image(index, mask("#")) for index in (1, 3, 4)]])
        self.assertEqual(list(self.shapes(content, "--pixels", "hit")), ["a/hit/0", "b/hit/0", "b/hit~2/0"])

    def test_through_an_import_and_a_project(self):
        self.write("f.ase", sprite(4, 2, [self.FIGHTER]))
        scene = [{"id": "f", "type": "import", "file": "f.ase", "pixels": "hurt"}]
        self.assertEqual(self.cells(scene), {"f/hurt/0": drawn("#")})
        self.write("collide.json", {"assets": [{"files": "*.ase", "pixels": ["hurt", "shield"]}]})
        self.assertEqual([shape["id"] for shape in self.json("convert", "f.ase", "--strict")["shapes"]], ["hurt/0"])

    def test_each_depth_raw_and_compressed(self):
        for depth, row in (32, [0, 127, 128, 255]), (16, [0, 127, 128, 255]), (8, [3, 1, 2, 0]):
            for raw in False, True:
                chunks = [palette([255, 127, 128, 255]), layer("art"), image(0, [row], depth, raw)]
                self.assertEqual(self.cells(sprite(4, 1, [chunks], depth, clear=3)), {"visible/0": drawn("..##")})

    def test_palettes_by_frame_and_the_background(self):
        first = [palette([255, 255]), user_data("of the sprite"), layer("art"), image(0, [[0, 1, 2]], 8)]
        content = sprite(3, 1, [first, [palette([0, 255], 1, 3), link(0, 0)], [link(0, 1)]], 8)
        self.assertEqual(self.cells(content), {"visible/0": {(1, 0)}, "visible/1": {(2, 0)}, "visible/2": {(2, 0)}})
        background = [layer("sky", VISIBLE | BACKGROUND, opacity=0), image(0, [[0, 1]], 8)]
        self.assertEqual(self.cells(sprite(2, 1, [background], 8)), {"visible/0": drawn("##")})

    def test_opacity_counts_only_where_the_header_says(self):
        chunks = [layer("g", kind=GROUP, opacity=0), layer("a", level=1), layer("b", opacity=0)]
        chunks += [image(1, mask("#..")), image(2, mask(".#.")), layer("c"), image(3, mask("..#"))]
        for flags, row in (0, "###"), (1, "#.#"), (3, "..#"):
            self.assertEqual(self.cells(sprite(3, 1, [chunks], flags=flags)), {"visible/0": drawn(row)})
        self.assertIn("the most opaque has 90", self.messages(sprite(1, 1, [[layer("a"), image(0, [[90]])]])))

    def test_random_stacks_against_exact_arithmetic(self):
        chance = random.Random(5)
        canvas = [(x, y) for x in range(8) for y in range(8)]

        def add(level, layers, cels):
            """Adds a random layer or group, and returns its alpha."""
            shown, opacity = chance.random() < 0.85, chance.choice([255, chance.randrange(100, 256)])
            is_group = level == 0 or (level < 4 and chance.random() < 0.4)
            layers.append(layer("l", shown or level == 0, GROUP if is_group else 0, level, opacity))
            alpha = dict.fromkeys(canvas, Fraction(0))
            if is_group:
                for child in [add(level + 1, layers, cels) for _ in range(3)]:
                    alpha = {at: alpha[at] + child[at] - alpha[at] * child[at] for at in canvas}
            else:
                rows = [[chance.randrange(256) for _ in range(6)] for _ in range(5)]
                left, top, own = chance.randrange(-4, 7), chance.randrange(-4, 7), chance.randrange(128, 256)
                cels.append(image(len(layers) - 1, rows, x=left, y=top, opacity=own))
                alpha |= {(left + x, top + y): Fraction(rows[y][x] * own, 255**2) for x in range(6) for y in range(5)}
            return {at: alpha[at] * Fraction(opacity, 255) * (shown or level == 0) for at in canvas}

        for _ in range(25):
            layers, cels = [], []
            alpha = add(0, layers, cels)
            found = self.cells(sprite(8, 8, [layers + cels], flags=3), "--alpha", 80).get("visible/0", set())
            self.assertLessEqual({at for at in canvas if alpha[at] * 255 > 83}, found)
            self.assertLessEqual(found, {at for at in canvas if alpha[at] * 255 > 76})

    def test_tilemap_layers(self):
        tiles = [mask("###", "###", "###"), mask("##.", "...", "...")]
        row = [0, 1, 1 | X_FLIP, 1 | Y_FLIP, 1 | DIAGONAL_FLIP, 1 | DIAGONAL_FLIP | X_FLIP, 9]
        expected = drawn(".##..##...#....#", "..........#....#", ".......##")
        for depth in 8, 32:
            notes = [user_data("of the tileset"), user_data("of a tile"), user_data("of a tile")]
            chunks = [tileset(tiles, depth), *notes, layer("map", kind=TILEMAP), tilemap(0, [row], x=-2)]
            self.assertEqual(
                self.cells(sprite(30, 3, [chunks], depth), "--pixels", "map", "--pixels", "visible", "--strict"),
                {"map/0": expected, "visible/0": expected},
            )

    def test_tilesets_that_are_early_or_elsewhere(self):
        def content(flags):
            chunks = [tileset([mask("#")], flags=flags), layer("m", kind=TILEMAP), tilemap(0, [[2**32 - 1, 0]])]
            return sprite(2, 1, [chunks])

        for flags in 2, 3:
            self.assertEqual(self.cells(content(flags)), {"visible/0": drawn(".#")})
        self.assertIn("kept in another file", self.messages(content(5), status=2))

    def test_as_an_image(self):
        self.write("f.aseprite", sprite(4, 2, [self.FIGHTER]))
        shapes = self.shapes([{"id": "s", "type": "sprite", "image": "f.aseprite"}])
        self.assertEqual(shapes["s"]["rows"], [".##.", ".#.."])


class Damage(AsepriteTest):
    def test_a_size_that_looks_like_the_start_of_text(self):
        for start in b"{\1", b"[\1", b"<\1", b" {", b"//", b"\0\1", b"\xff\xfe", b"\x1f\x8b", b"v ":
            padding = int.from_bytes(start, "little") - len(sprite(1, 1, [DOT])) - 6
            content = sprite(1, 1, [DOT + [chunk(0x7777, bytes(padding))]])
            self.assertEqual(content[:2], start)
            self.assertEqual(list(self.shapes(content)), ["visible/0"])
            self.assertEqual(self.piped(content)["shapes"][0]["id"], "visible/0")

    def test_text_that_has_the_magic_number(self):
        self.assertEqual(list(self.shapes("# ab\u0950\nv 0 0 0\np 1\n")), ["a"])

    def test_every_truncation_is_refused(self):
        content = sprite(1, 1, [DOT, [link(0, 0)]])
        names = [self.write(f"{length}.ase", content[:length]).name for length in range(6, len(content))]
        self.assertEqual(self.refused("check", *names).count("it is cut short [bad-image]"), len(names))

    def test_a_bad_cel_matters_only_if_it_is_read(self):
        size = struct.pack("<HH", 2, 2)
        for bad, words in [
            (cel(1, 2, size + b"nonsense"), "cannot be decompressed"),
            (cel(1, 2, size + zlib.compress(bytes(15))), "fewer pixels"),
            (cel(1, 2, size + zlib.compress(bytes(10**7))), "more pixels"),
            (cel(1, 2, struct.pack("<HH", 8000, 8000) + zlib.compress(b"")), "fewer pixels"),
            (cel(1, 0, size), "cut short"),
            (cel(1, 9, size), "not known"),
            (tilemap(1, [[1]]), "tileset is missing"),
        ]:
            content = sprite(2, 2, [DOT + [layer("notes", 0), bad]])
            self.assertEqual(list(self.shapes(content, "--strict")), ["visible/0"])
            self.assertEqual(list(self.shapes(content, "--pixels", "*", "--layer", "art")), ["art/0"])
            self.assertRegex(self.messages(content, "--pixels", "notes", status=2), f'"notes", frame 0.*{words}')

    def test_cels_that_the_editor_skips(self):
        for stray in image(5, mask("#")), link(0, 7):
            content = sprite(1, 1, [DOT, [stray]])
            self.assertEqual(list(self.shapes(content)), ["visible/0"])
            self.assertIn("is left out", self.messages(content))

    def test_more_chunks_than_the_old_count_holds(self):
        self.assertEqual(list(self.shapes(sprite(1, 1, [[chunk(0x7777, b"")] * 0xFFFF + DOT]))), ["visible/0"])

    def test_limits(self):
        far_apart = [*DOT, layer("b"), image(1, mask("#"), x=30000, y=30000)]
        for chunks in [
            [layer("a"), cel(0, 2, struct.pack("<HH", 65535, 65535) + zlib.compress(b""))],
            far_apart,
            [layer("g", kind=GROUP, level=level) for level in range(70)],
        ]:
            self.assertIn("[limit-exceeded]", self.messages(sprite(65535, 65535, [chunks]), status=2))
        held = [slice_chunk("s", (0, 0, 0, 1, 1))] * 2001
        self.assertIn("[limit-exceeded]", self.messages(sprite(1, 1, [held] + [[]] * 1000), status=2))
        self.assertEqual(self.cells(sprite(65535, 65535, [DOT])), {"visible/0": drawn("#")})


class Suites(AsepriteTest):
    def faults(self, chunks, status, **test):
        self.write("a.aseprite", sprite(4, 1, [[layer("art"), image(0, mask("##"), x=1), *chunks], [link(0, 0, x=2)]]))
        rule = {"rule": "fits-sprite", "max_outside": 0, "max_empty": 0}
        self.write("collide.json", suite(rule, files="a.aseprite", **test))
        results = self.json("test", "-f", "json", status=status)
        return [(one.get("shape"), one["message"][:22]) for one in findings(results)]

    def test_fits_sprite_needs_only_the_file(self):
        self.assertEqual(self.faults([slice_chunk("s", (0, 1, 0, 2, 1), (1, 2, 0, 2, 1))], 0), [])
        self.assertEqual(
            self.faults([slice_chunk("s", (0, 1, 0, 2, 1))], 1),
            [("s/1", "50% of the sprite stic"), ("s/1", "50% of the hitbox is e")],
        )

    def test_a_hitbox_is_not_compared_with_itself(self):
        painted = [layer("hit"), image(1, mask("####"))]
        self.assertEqual(self.faults(painted, 1, pixels="hit"), [("hit/0", "50% of the hitbox is e")])
        self.assertEqual(self.faults([], 1), [(None, "every selected shape i")])

    def test_init(self):
        self.write("art.aseprite", sprite(1, 1, [DOT]))
        self.write("sliced.aseprite", sprite(1, 1, [DOT + [slice_chunk("body", (0, 0, 0, 1, 1))]]))
        self.write("painted.ase", sprite(1, 1, [DOT + [layer("HURTBOX", 0), image(1, mask("#"))]]))
        self.collide("test", "--init", ".")
        self.collide("test")
        stored = {path.name: path.read_text() for path in self.dir.glob("snapshots/*")}
        self.assertEqual(set(stored), {"sliced.aseprite.snap", "painted.ase.snap"})
        self.assertIn("HURTBOX/0", stored["painted.ase.snap"])

    def test_init_takes_art_when_asked(self):
        self.write("art.aseprite", sprite(1, 1, [DOT]))
        self.assertIn("--images", self.refused("test", "--init", "."))
        self.collide("test", "--init", ".", "--images", ".")
        self.assertIn("visible/0", (self.dir / "snapshots/art.aseprite.snap").read_text())


def export(names, keys, more=""):
    """As Aseprite lays it out. Each key is a frame and a width."""
    frames = [
        f'"{name}": {{ "frame": {{ "x": {n}, "y": 0, "w": 1, "h": 1 }}, "duration": {n + 1} }}'
        for n, name in enumerate(names)
    ]
    listed = json.dumps([{"frame": frame, "bounds": {"x": 0, "y": 0, "w": width, "h": 1}} for frame, width in keys])
    meta = f'"image": "s.png", {more}\n"slices": [{{ "name": "hit", "keys": {listed} }}]'
    return '{ "frames": { ' + ", ".join(frames) + ' },\n "meta": { ' + meta + " } }\n"


class Exports(AsepriteTest):
    def widths(self, content, *options):
        return [(one["size"][0], one["properties"]["duration"]) for one in self.shapes(content, *options).values()]

    def test_line_breaks_in_user_data(self):
        content = export(["k"], [(0, 12)], '"layers": [{ "name": "Body", "data": "to do:\n\\"cape\\\\" }],')
        content = content.replace('"hit",', '"hit", "data": "a\n\tb",')
        for form in content, content.replace("\n", "\r\n"):
            shape = self.shapes(form, "--strict")["hit/0"]
            self.assertEqual((shape["size"], shape["properties"]["data"]), ([12, 1], "a\n\tb"))
            self.assertEqual(self.piped(form.encode())["shapes"], [shape])
        self.assertIn("a:5:", self.messages(content.replace('"w": 12', '"w": []'), status=2))

    def test_repeated_frame_names(self):
        content = export(["slime.aseprite"] * 2, [(0, 20), (1, 16)])
        self.assertEqual(self.widths(content, "--strict"), [(20, 1), (16, 2)])

    def test_split_layers_that_are_not_listed(self):
        for layers in ("body", "arm"), ("arm (left)", "arm (right)"):
            for form in "h ({}) {}.aseprite", "h (v2) ({}) #run (fast) {}.ase":
                content = export([form.format(name, n) for name in layers for n in (0, 1)], [(0, 4), (1, 8)])
                self.assertEqual(self.widths(content, "--strict"), [(4, 1), (8, 2)])
        for names in ["run (1).png", "run (2).png"], ["h (old) 0.ase", "h (old) 1.ase"], ["h #a (x) 0", "h #b (y) 0"]:
            self.assertEqual(self.widths(export(names, [(0, 4)])), [(4, 1), (4, 2)])

    def test_fits_sprite_stacks_those_layers(self):
        self.write("s.png", mask_png([".#"]))
        self.write("scene.json", export(["h (body).ase", "h (arm).ase"], [(0, 1)]))
        self.write("collide.json", suite({"rule": "fits-sprite", "max_empty": 0}))
        self.collide("test")

    def test_frames_that_were_left_out(self):
        names = [f"h {n}.aseprite" for n in range(3)]
        one_tag = export(names, [(0, 4), (2, 14)], '"frameTags": [{ "name": "punch", "from": 2, "to": 4 }],')
        self.assertRegex(self.messages(one_tag), r'tag "punch" ends at frame 4, but the sheet has 3.*frame-mismatch')
        self.assertIn("frame 2 follows frame 0", self.messages(export(names[::2], [(0, 4)])))

    def test_a_faulty_slice_does_not_refuse_the_others(self):
        for keys, options in [
            ("", []),
            (', "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": -884205686, "h": 5}}]', []),
            (', "keys": [{"frame": 0}]', ["--layer", "hit"]),
        ]:
            content = export(["h"], [(0, 4)]).replace('"slices": [', '"slices": [{"name": "bad"' + keys + "}, ")
            self.assertEqual(self.widths(content, *options), [(4, 1)])
            self.assertIn("warning", self.messages(content, *options))
        self.assertIn("bounds", self.messages(content, status=2))


@needs_shared
class PublicFiles(AsepriteTest):
    def test_every_file_matches_its_answers(self):
        folder = SHARED / "corpus2" / "aseprite"
        answers = json.loads((folder / "answers.json").read_text())
        self.assertEqual({folder / name for name in answers}, set(folder.rglob("*.aseprite")))
        for name, answer in answers.items():
            content = (folder / name).read_bytes()
            shapes = self.shapes(content, "--pixels", "*", "--pixels", "visible", "--alpha", 1)
            opaque = self.cells(content, "--pixels", "visible")
            for number, frame in enumerate(answer["frames"]):
                with self.subTest(name, frame=number):
                    self.check_frame(answer, number, [one for one in shapes.values() if one["space"] == str(number)])
                    self.assertEqual(len(opaque.get(f"visible/{number}", ())), frame["pixels_alpha_ge128"])

    def check_frame(self, answer, number, shapes):
        frame = answer["frames"][number]
        in_tags = [tag["name"] for tag in answer["tags"] if tag["from"] <= number <= tag["to"]]
        notes = {one["name"]: one.get("user_data", {}).get("text") for one in answer["slices"]}
        slices, painted = [], {}
        for shape in shapes:
            properties = shape["properties"]
            self.assertEqual((properties["duration"], properties["tags"]), (frame["duration_ms"], in_tags))
            if "rows" in shape:
                painted["/".join(filter(None, [properties.get("group"), shape["layer"]]))] = cells(shape)
                continue
            extras = {key: properties[key] for key in ("pivot", "center") if key in properties}
            slices.append({"name": shape["layer"], "bounds": shape.get("position", [0, 0]) + shape["size"], **extras})
            self.assertEqual(properties.get("data"), notes[shape["layer"]])
        self.assertEqual(slices, frame["slices"])
        picture = painted.pop("visible", set())
        xs, ys = [x for x, _ in picture], [y for _, y in picture]
        self.assertEqual(len(picture), frame["pixels_alpha_gt0"])
        self.assertEqual([min(xs), min(ys), max(xs) + 1, max(ys) + 1] if picture else None, frame["bounds"])
        self.assertEqual(
            {path: len(found) for path, found in painted.items()},
            {path: count for path, count in frame["pixels_by_layer"].items() if count},
        )

    def test_the_picture_is_the_one_that_aseprite_exported(self):
        images = sorted((SHARED / "corpus2" / "aseprite" / "asefile").glob("*.png"))
        self.assertEqual(len(images), 8)
        for path in images:
            stem, frame = (path.stem[:-3], int(path.stem[-2:]) - 1) if path.stem[-1].isdigit() else (path.stem, 0)
            native = path.with_name(stem + ".aseprite").read_bytes()
            for alpha in 1, 100, 128, 200, 255:
                self.assertEqual(
                    self.cells(native, "--alpha", alpha).get(f"visible/{frame}"),
                    self.cells(path.read_bytes(), "--alpha", alpha).get("a"),
                )


if __name__ == "__main__":
    unittest.main()
