"""Reading glTF models."""

import copy
import json
import math
import random
import struct

from gltf_files import CUBE_INDICES, Model, bounds_of, cube_points, measure, triangles_of
from harness import SHARED, CliTest, needs_shared
from solids import scene, sphere

QUARTER_ABOUT_Y = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]
SQUARE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]
IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def one_cube():
    model = Model()
    model.node("cube", mesh=model.cube())
    return model


class GltfTest(CliTest):
    def baked(self, model, *args):
        return {
            shape["id"]: shape for shape in self.json("bake", self.write("model.glb", model.glb()), *args)["shapes"]
        }

    def measured(self, model):
        return {name: measure(triangles_of(shape)) for name, shape in self.baked(model).items()}

    def assert_bounds(self, found, wanted, within=1e-6):
        for a, b in zip(found[0] + found[1], wanted[0] + wanted[1]):
            self.assertAlmostEqual(a, b, delta=within, msg=f"{found} is not {wanted}")

    def fault(self, model):
        return self.refused("check", self.write("model.glb", model.glb()))


class Geometry(GltfTest):
    def test_each_kind_of_buffer_gives_the_same_scene(self):
        model = one_cube()
        self.write("a b/c%.bin", model.data)
        wanted = self.collide("convert", self.write("model.glb", model.glb())).stdout
        self.assertEqual(json.loads(wanted)["y_axis"], "up")
        self.assertEqual(self.collide("convert", self.write("inline.txt", model.gltf())).stdout, wanted)
        self.assertEqual(self.collide("convert", "-", stdin=model.gltf()).stdout, wanted)
        for uri in "a%20b/c%25.bin", "a b/c%.bin":
            self.assertEqual(self.collide("convert", self.write("apart.gltf", model.gltf(uri))).stdout, wanted)

    def test_the_buffer_is_a_dependency_and_textures_are_not(self):
        model = one_cube()
        model.doc["images"] = [{"uri": "gone.png"}]
        self.write("cube.bin", model.data)
        self.write("cube.gltf", model.gltf("cube.bin"))
        self.collide("bake", "cube.gltf", "-o", "out.json", "--depfile", "out.d")
        self.assertEqual([word for word in (self.dir / "out.d").read_text().split() if word != "\\"][:3],
                         ["out.json:", "cube.gltf", "cube.bin"])
        self.assertIn("would replace the input", self.refused("bake", "cube.gltf", "-o", "cube.bin"))

    def test_hierarchy_and_shared_meshes(self):
        model = Model()
        cube = model.cube(name="Cube")
        children = [
            model.node("a", mesh=cube, scale=[-2, 1, 1]), model.add("nodes", {"mesh": cube}), model.node("a", mesh=cube)
        ]
        model.node("room", children=children, translation=[10, 0, 0], rotation=QUARTER_ABOUT_Y)
        found = self.measured(model)
        self.assertEqual(list(found), ["room/a", "room/Cube", "room/a~2"])
        self.assert_bounds(found["room/a"]["bounds"], [[10, 0, 0], [11, 1, 2]])
        self.assertAlmostEqual(found["room/a"]["volume"], 2)
        converted = self.json("convert", "model.glb")
        self.assertEqual(list(converted["prototypes"]), ["Cube"])
        self.assertEqual({shape["type"] for shape in converted["shapes"]}, {"instance"})
        joined = self.json("bake", "-", stdin=scene({"type": "mesh", "file": "model.glb"}))["shapes"][0]
        self.assertAlmostEqual(measure(triangles_of(joined))["volume"], 4)

    def test_any_matrix_puts_vertices_where_it_says(self):
        rng = random.Random(1)
        model = Model()
        cube = model.cube()
        matrices = [[rng.uniform(-3, 3) if i % 4 < 3 else i // 15 for i in range(16)] for _ in range(40)]
        matrices.append([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 5, 5, 5, 1])
        for i, matrix in enumerate(matrices):
            model.node(str(i), mesh=cube, matrix=matrix)
        for m, found in zip(matrices, self.measured(model).values(), strict=True):
            placed = [
                [m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k] for k in range(3)] for x, y, z in cube_points()
            ]
            self.assert_bounds(found["bounds"], bounds_of(placed), 1e-5)
            self.assertGreater(found["volume"], -1e-9)

    def test_a_scale_that_underflows_flattens(self):
        model = Model()
        model.node("flat", mesh=model.cube(), scale=[1e-300, 1, 1])
        converted = self.json("convert", self.write("model.glb", model.glb()))
        (shape,) = self.json("bake", "-", stdin=converted)["shapes"]
        self.assert_bounds(measure(triangles_of(shape))["bounds"], [[0, 0, 0], [0, 1, 1]])

    def test_primitives_close_a_solid_together(self):
        model = Model()
        corners = [cube_points()[i] for i in CUBE_INDICES]
        model.node("cube", mesh=model.mesh(model.primitive(corners[:12]), model.primitive(corners[12:])))
        self.write("model.glb", model.glb())
        level = scene({"type": "import", "id": "m", "file": "model.glb"}, sphere(0.1, 0.5, 0.5, 0.5))
        self.collide("check", "-", "--fail-on", "overlap", stdin=level, status=1)

    def test_strips_and_fans_keep_their_winding(self):
        model = Model()
        model.node("strip", mesh=model.mesh(model.primitive(SQUARE, mode=5)))
        model.node("jump", mesh=model.mesh(model.primitive(SQUARE, [0, 0, 0, 1, 2, 3, 3], mode=5)))
        model.node("fan", mesh=model.mesh(model.primitive(SQUARE, [0, 1, 3, 2], mode=6)))
        for node in model.doc["nodes"]:
            node["translation"] = [0, 0, 3]
        self.assertEqual(
            [(m["triangles"], m["area"], m["volume"]) for m in self.measured(model).values()], [(2, 1, 1)] * 3
        )

    def test_interleaved_quantized_and_sparse_data(self):
        model = Model()
        view = model.view(
            b"".join(struct.pack("<I3hxx", 7, *p) for p in cube_points((-32768, 0, 0), [32767] * 3)), byteStride=12
        )
        packed = {"bufferView": view, "byteOffset": 4, "count": 8, "type": "VEC3", "componentType": 5122}
        sparse = {
            "count": 1,
            "indices": {"bufferView": model.view(b"\7"), "componentType": 5121},
            "values": {"bufferView": model.view(struct.pack("<3h", 0, -5, 0))},
        }
        for name, more in {"normalized": {"normalized": True}, "sparse": {"sparse": sparse}}.items():
            attributes = {"POSITION": model.add("accessors", {**packed, **more})}
            model.node(name, mesh=model.mesh({"attributes": attributes, "indices": model.accessor(CUBE_INDICES, "B")}))
        found = self.measured(model)
        self.assertEqual(found["normalized"]["bounds"], [[-1, 0, 0], [1, 1, 1]])
        self.assertEqual(found["sparse"]["bounds"], [[-32768, -5, 0], [32767] * 3])

    def test_gpu_instances_stand_within_their_node(self):
        model = Model()
        attributes = {
            "TRANSLATION": model.accessor([(0, 0, 0), (5, 0, 0)]),
            "ROTATION": model.accessor([(0, 0, 0, 127), (0, 90, 0, 90)], "b", normalized=True),
            "SCALE": model.accessor([(1, 1, 1), (3, 1, 1)]),
        }
        model.node(
            "trees",
            mesh=model.cube(),
            scale=[2, 2, 2],
            extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}}
        )
        model.doc["extensionsRequired"] = ["EXT_mesh_gpu_instancing", "KHR_texture_basisu"]
        found = self.measured(model)["trees"]
        self.assert_bounds(found["bounds"], [[0, 0, -6], [12, 2, 2]])
        self.assertAlmostEqual(found["volume"], 32)

    def test_morph_targets_and_skins_take_the_stored_pose(self):
        model = Model()
        primitive = model.primitive(SQUARE, mode=5, targets=[{"POSITION": model.accessor([(0, 0, 4)] * 4)}])
        primitive["attributes"]["JOINTS_0"] = model.accessor([(0, 1, 0, 0)] * 4, "B")
        primitive["attributes"]["WEIGHTS_0"] = model.accessor(
            [(255, 0, 0, 0)] * 2 + [(51, 204, 0, 0)] * 2, "B", normalized=True
        )
        mesh = model.mesh(primitive, weights=[0.5])
        joints = [model.node("hip"), model.node("arm", translation=[0, 11, 0])]
        binds = model.accessor([IDENTITY, IDENTITY[:12] + [0, -1, 0, 1]])
        model.node("plain", mesh=mesh)
        model.node("own", mesh=mesh, weights=[1])
        model.node(
            "skinned",
            mesh=mesh,
            translation=[99, 0, 0],
            skin=model.add("skins", {"joints": joints, "inverseBindMatrices": binds})
        )
        found = self.measured(model)
        self.assert_bounds(found["plain"]["bounds"], [[0, 0, 2], [1, 1, 2]])
        self.assert_bounds(found["own"]["bounds"], [[0, 0, 4], [1, 1, 4]])
        self.assert_bounds(found["skinned"]["bounds"], [[0, 0, 2], [1, 9, 2]])
        model.doc["skins"][0]["joints"].pop()
        self.assertIn("there is no joint 1", self.fault(model))

    def test_what_is_left_out_is_named(self):
        model = one_cube()
        model.node("wire", mesh=model.mesh(model.primitive(SQUARE, mode=1)))
        model.node("hidden", mesh=0, scale=[0, 0, 0])
        model.node("elsewhere", mesh=0)
        model.doc.update(
            scene=1, scenes=[{"nodes": [3]}, {"nodes": [0, 1, 2]}], extensionsUsed=["KHR_physics_rigid_bodies"]
        )
        done = self.collide("convert", self.write("model.glb", model.glb()))
        self.assertEqual([shape["id"] for shape in json.loads(done.stdout)["shapes"]], ["cube"])
        for words in "points and lines", "scaled to nothing", "2 scenes", "KHR_physics_rigid_bodies":
            self.assertIn(words, done.stderr)

    def test_a_deep_hierarchy_and_extras(self):
        model = Model()
        top = model.node("leaf", mesh=model.cube(), extras={"class": "coin"})
        for _ in range(20_000):
            top = model.node("n", children=[top], translation=[1, 0, 0])
        (shape,) = self.baked(model, "--only", "class=coin+name=leaf").values()
        self.assertEqual(measure(triangles_of(shape))["bounds"][0], [20_000, 0, 0])


class Colliders(GltfTest):
    def test_names(self):
        marked = [
            "a-col", "a_COL", "a$colonly b", "a-convcol.001", "a-ConvColOnly_2", "UCX_a_01", "UBX_a", "USP_a", "UCP_a"
        ]
        model = Model()
        cube = model.cube()
        for name in marked + ["protocol", "a-column", "a-col-b", "my_UCX_a"]:
            model.node(name, mesh=cube)
        model.node("by mesh", mesh=model.cube(name="b-col"))
        self.assertEqual(list(self.baked(model, "--layer", "collision")), marked + ["by mesh"])

    def test_convex_marks_make_hulls(self):
        model = Model()
        pair = model.mesh(*(model.primitive(cube_points((x, 0, 0), (x + 1, 1, 1)), CUBE_INDICES[6:]) for x in (0, 2)))
        for name in "a-colonly", "a-convcolonly", "UCX_a":
            model.node(name, mesh=pair)
        types = [[part["type"] for part in shape["parts"]] for shape in self.baked(model).values()]
        self.assertEqual(types, [["mesh"], ["hull"], ["hull", "hull"]])

    def test_omi_shapes(self):
        model = Model()
        cases = [
            ({"type": "box", "box": {"size": [2, 4, 6]}}, [1, 2, 3]),
            ({"type": "sphere"}, [0.5, 0.5, 0.5]),
            ({"type": "capsule", "capsule": {"radius": 1, "height": 6}}, [1, 3, 1]),
            ({"type": "capsule", "capsule": {"radiusTop": 1, "radiusBottom": 1, "height": 6}}, [1, 4, 1]),
            ({"type": "capsule", "capsule": {"radiusTop": 1, "radiusBottom": 2, "height": 6}}, [2, 4.5, 2]),
            ({"type": "cylinder", "cylinder": {"radius": 2}}, [2, 1, 2]),
            ({"type": "convex", "convex": {"mesh": model.cube()}}, [0.5, 0.5, 0.5]),
            ({"type": "trimesh", "trimesh": {"mesh": 0}}, [0.5, 0.5, 0.5]),
        ]
        model.doc["extensions"] = {"OMI_physics_shape": {"shapes": [shape for shape, _ in cases]}}
        for i in range(len(cases)):
            model.node(str(i), extensions={"OMI_physics_body": {"collider": {"shape": i}}})
        for (_, half), shape in zip(
            cases, self.baked(model, "--fit", "aabb", "--layer", "collision").values(), strict=True
        ):
            self.assert_bounds([shape["parts"][0]["size"], []], [[2 * v for v in half], []], 0.005)

    def test_triggers_and_colliders_beside_a_mesh(self):
        model = Model()
        model.doc["extensions"] = {
            "OMI_physics_shape": {"shapes": [{"type": "box"}]}, "OMI_collider": {"colliders": [{"type": "sphere"}]}
        }
        model.node(
            "door",
            mesh=model.cube(),
            extensions={"OMI_physics_body": {"collider": {"shape": 0}, "trigger": {"shape": 0}}}
        )
        inner = model.node("zone", extensions={"OMI_collider": {"collider": 0}})
        model.node("old", children=[inner], extensions={"OMI_physics_body": {"type": "trigger"}})
        found = {name: (shape.get("layer"), shape.get("role")) for name, shape in self.baked(model).items()}
        sensor = "collision", "sensor"
        self.assertEqual(
            found,
            {"door": (None, None), "door/collider": ("collision", None), "door/trigger": sensor, "old/zone": sensor}
        )


class Faults(GltfTest):
    def test_each_names_its_field(self):
        packing = {"buffer": 0, "byteLength": 96, "count": 8, "byteStride": 12, "mode": "ATTRIBUTES"}
        for table, change, words in [
            ("accessors", {"count": 37}, '"accessors[0]": its elements end at byte 74'),
            ("accessors", {"byteOffset": 2**32 - 1}, "its elements end at byte"),
            ("accessors", {"count": 35}, "expected whole triangles"),
            ("accessors", {"count": -1}, "accessors[0].count"),
            ("accessors", {"componentType": 5122}, "5121, 5123 or 5125 for indices"),
            ("accessors", {"componentType": 5125, "count": 18}, "there is no vertex 65536"),
            ("accessors", {"type": "VEC3"}, "SCALAR for indices"),
            ("accessors", {"bufferView": 2}, 'a place in "bufferViews", which has 2 items'),
            ("accessors", {"bufferView": None}, "a bufferView or sparse values"),
            ("bufferViews", {"byteOffset": 100}, "the view ends at byte 172"),
            ("bufferViews", {"byteStride": 1}, "byteStride is 1"),
            ("bufferViews", {"extensions": {"EXT_meshopt_compression": packing}}, "meshopt data is damaged"),
            ("bufferViews", {"extensions": {"EXT_meshopt_compression": {**packing, "byteStride": 6}}}, ".mode"),
            (
                "bufferViews",
                {"extensions": {"EXT_meshopt_compression": {**packing, "filter": "QUATERNION"}}},
                ".filter"
            ),
            ("bufferViews", {"extensions": {"EXT_meshopt_compression": {**packing, "count": 2**31}}}, "limit-exceeded"),
            ("nodes", {"children": [0]}, "reference-cycle"),
            ("nodes", {"children": [0, 0]}, "already a child"),
            ("nodes", {"rotation": [0, 0, 0, 0]}, "nodes[0].rotation"),
            ("nodes", {"matrix": [1, 0, 0, 5] + IDENTITY[4:]}, "columns that end in 0, 0, 0 and 1"),
        ]:
            with self.subTest(change):
                model = one_cube()
                model.doc[table][0].update(change)
                self.assertIn(words, self.fault(model))

    def test_files_that_cannot_be_read(self):
        model = one_cube()
        self.assertIn("cut short", self.refused("check", self.write("short.glb", model.glb()[:-9])))
        self.write("short.bin", model.data[:-1])
        self.write("lfs.bin", "version https://git-lfs.github.com/spec/v1\n" * 9)
        uris = {"short.bin": "168 bytes", "lfs.bin": "git lfs pull", "gone.bin": "missing-file", "data:,x": "base64"}
        for uri, words in {
            **uris, (self.dir / "short.bin").as_uri(): "relative path", str(self.dir): "relative path"
        }.items():
            self.assertIn(words, self.refused("check", self.write("model.gltf", model.gltf(uri))))
        for change, words in ({"asset": {"version": "1.0"}}, "glTF 2.0"), (
            {"extensionsRequired": ["X_y"]}, "needs X_y"
        ):
            self.assertIn(words, self.refused("check", "-", stdin={**model.gltf(), **change}))
        model.data = model.data[:-4] + struct.pack("<f", math.nan)
        self.assertIn("element 7 is nan", self.fault(model))

    def test_draco_is_refused_unless_the_plain_data_is_there_too(self):
        model = one_cube()
        model.doc["meshes"][0]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": {"bufferView": 0}}
        self.assertEqual(list(self.baked(model)), ["cube"])
        del model.doc["accessors"][1]["bufferView"]
        self.assertIn("Draco", self.fault(model))

    def test_a_small_file_cannot_ask_for_huge_work(self):
        model = one_cube()
        sparse = {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 1}}
        model.doc["accessors"][1].update(bufferView=None, count=3 * 10**9, sparse=sparse)
        many = copy.deepcopy(model)
        del model.doc["meshes"][0]["primitives"][0]["indices"]
        many.doc["nodes"][0]["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
        for huge in model, many:
            self.assertIn("limit-exceeded", self.fault(huge))


@needs_shared
class Corpus(GltfTest):
    def assert_measures(self, triangles, wanted, edges):
        found = measure(triangles)
        self.assert_bounds(found["bounds"], wanted["bounds"], 2e-6)
        for key in ["triangles", "area"] + edges + ["volume"] * (wanted["volume"] is not None):
            self.assertAlmostEqual(found[key], wanted[key], delta=2e-6 * max(1, wanted[key]), msg=key)

    def test_every_model_has_the_known_measures(self):
        folder = SHARED / "corpus2" / "gltf"
        for name, wanted in json.loads((folder / "answers.json").read_text()).items():
            with self.subTest(name):
                if "Draco" in name:
                    self.assertIn("Draco", self.refused("bake", folder / name))
                    continue
                shapes = self.json("bake", folder / name)["shapes"]
                self.assert_measures([t for shape in shapes for t in triangles_of(shape)], wanted, [])
                for shape, node in zip(shapes, wanted["nodes"], strict=True):
                    self.assertTrue(shape["id"].endswith(node["name"]), shape["id"])
                    self.assert_measures(triangles_of(shape), node, ["open_edges", "non_manifold_edges"])
