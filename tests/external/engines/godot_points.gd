# For each case of cases.json, loads its scene, poses it if asked, and writes which nodes' shapes hold each point.
extends SceneTree

var cases
var answers = []
var level
var frames = 0


func _initialize():
	var file = File.new()
	file.open("res://cases.json", File.READ)
	cases = parse_json(file.get_as_text())


func holders(at):
	var paths = {}
	for hit in root.world_2d.direct_space_state.intersect_point(at, 256, [], 0x7FFFFFFF, true, true):
		var node = hit.collider
		if node is CollisionObject2D:
			node = node.shape_owner_get_owner(node.shape_find_owner(hit.shape))
		paths[str(level.get_path_to(node))] = true
	return paths.keys()


func _iteration(_delta):
	if answers.size() == cases.size():
		var file = File.new()
		file.open("res://result.json", File.WRITE)
		file.store_string(to_json(answers))
		file.close()
		quit()
		return
	var wanted = cases[answers.size()]
	frames += 1
	if frames == 1:
		level = load(wanted.scene).instance()
		root.add_child(level)
		if wanted.has("animation"):
			var player = level.get_node("AnimationPlayer")
			player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
			player.play(wanted.animation)
			player.seek(wanted.time, true)
	elif frames == 4:
		var hits = []
		for point in wanted.points:
			hits.append(holders(Vector2(point[0], point[1])))
		answers.append(hits)
		level.free()
		frames = 0
