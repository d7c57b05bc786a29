# Loads level.tscn, and writes its nodes' classes and where each body of trials.json stops.
extends SceneTree

var level
var frames = 0


func _initialize():
	level = load("res://level.tscn").instance()
	root.add_child(level)


func vector(list):
	return Vector3(list[0], list[1], list[2])


func play(trial):
	var holder = CollisionShape.new()
	holder.shape = CapsuleShape.new() if trial.has("walk") else SphereShape.new()
	holder.shape.radius = trial.radius
	if trial.has("walk"):
		holder.shape.height = trial.height
		holder.rotation_degrees.x = 90
	var body = KinematicBody.new()
	body.add_child(holder)
	body.translation = vector(trial.at)
	root.add_child(body)
	for _step in range(180):
		if body.move_and_collide(vector(trial.get("walk", [0, -2, 0])) / 60):
			break
	var end = body.translation
	body.free()
	return [end.x, end.y, end.z]


func _iteration(_delta):
	frames += 1
	if frames < 3:
		return
	quit()
	var file = File.new()
	file.open("res://trials.json", File.READ)
	var result = {"ends": [], "nodes": {}}
	for trial in parse_json(file.get_as_text()):
		result.ends.append(play(trial))
	for node in level.get_children():
		result.nodes[node.get_meta("id")] = [node.get_class(), node.translation.x, node.translation.y, node.translation.z]
	file.open("res://result.json", File.WRITE)
	file.store_string(to_json(result))
	file.close()
