# Loads level.tscn, and prints its bodies and which of them hold each point of points.json.
extends SceneTree

var level
var frames = 0


func _initialize():
	level = load("res://level.tscn").instance()
	root.add_child(level)


func describe(node, bodies):
	if node is CollisionObject2D:
		var material = node.get("physics_material_override")
		bodies[node.get_meta("id")] = {
			"class": node.get_class(),
			"path": str(level.get_path_to(node)),
			"groups": node.get_groups(),
			"properties": node.get_meta("properties") if node.has_meta("properties") else null,
			"one_way": node.get_child(0).one_way_collision,
			"shape": node.get_child(0).shape.get_class(),
			"friction": material.friction if material else null,
			"layer": node.collision_layer,
		}
	for child in node.get_children():
		describe(child, bodies)
	return bodies


func _iteration(_delta):
	frames += 1
	if frames < 3:
		return
	quit()
	var file = File.new()
	file.open("res://points.json", File.READ)
	var hits = []
	for point in parse_json(file.get_as_text()):
		var ids = {}
		var at = Vector2(point[0], point[1])
		for hit in root.world_2d.direct_space_state.intersect_point(at, 32, [], 0x7FFFFFFF, true, true):
			ids[hit.collider.get_meta("id")] = true
		hits.append(ids.keys())
	file.open("res://result.json", File.WRITE)
	file.store_string(to_json({"bodies": describe(level, {}), "hits": hits}))
	file.close()
