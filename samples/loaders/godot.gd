# For a script that adds a level from `collide bake --target godot3` or `godot4`.
# Calls on_sensor(body, area) when a body enters a sensor.
func add_level(path):
	var level = load(path).instance()  # Godot 4: instantiate()
	add_child(level)
	connect_sensors(level)
	return level

func connect_sensors(node):
	if node is Area2D:
		node.connect("body_entered", self, "on_sensor", [node])  # Godot 4: node.body_entered.connect(on_sensor.bind(node))
	for child in node.get_children():
		connect_sensors(child)
