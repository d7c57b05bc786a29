# Plays the trials of test_playing.py in level.tscn. The manual's add_level follows this file.
extends Node

var sensed = []


func on_sensor(body, area):
	if body.name == "Box":
		sensed.append(area.get_meta("properties")["class"])


func make_box(trial):
	var box = RigidBody2D.new() if trial.rigid else KinematicBody2D.new()
	box.name = "Box"
	box.position = Vector2(trial.x, trial.y)
	box.collision_layer = int(trial.category)
	box.collision_mask = int(trial.mask)
	if trial.rigid:
		box.mode = RigidBody2D.MODE_CHARACTER
		box.linear_velocity = Vector2(trial.vx, trial.vy)
	var collider = CollisionShape2D.new()
	collider.shape = RectangleShape2D.new()
	collider.shape.extents = Vector2(4, 4)
	box.add_child(collider)
	return box


func _ready():
	var level = add_level("res://level.tscn")
	var marker = level.get_node("start") as Position2D
	var answer = {"trials": [], "markers": [{
		"id": marker.get_meta("id"),
		"x": marker.position.x,
		"y": marker.position.y,
		"properties": marker.get_meta("properties"),
	}]}
	var file = File.new()
	file.open("res://trials.json", File.READ)
	for trial in parse_json(file.get_as_text()):
		sensed = []
		var box = make_box(trial)
		add_child(box)
		var velocity = Vector2(trial.vx, trial.vy)
		var peak = 1e6
		for _step in range(120):
			yield(get_tree(), "physics_frame")
			if trial.rigid:
				velocity = box.linear_velocity
			else:
				velocity = box.move_and_slide(velocity + Vector2(0, 640.0 / 60), Vector2.UP)
			if velocity.y < 0:
				peak = min(peak, box.position.y)
		answer.trials.append({"x": box.position.x, "y": box.position.y, "peak": peak, "sensed": sensed})
		box.free()
	file.open("res://result.json", File.WRITE)
	file.store_string(to_json(answer))
	file.close()
	get_tree().quit()


