# Loads level.tscn, and prints its nodes and then a trace for each run in runs.json. A trace has the
# centre of the body, and whether it is on a floor and on a wall.
extends SceneTree


func _initialize() -> void:
	var level: Node = load("res://level.tscn").instantiate()
	root.add_child(level)
	await physics_frame
	var nodes := [level] + level.find_children("*")
	print(JSON.stringify(nodes.map(_describe), "", false, true))
	for run in JSON.parse_string(FileAccess.get_file_as_string("res://runs.json")):
		print(JSON.stringify(_play(run)))
	quit()


func _describe(node: Node2D) -> Dictionary:
	var facts := {"name": node.name, "class": node.get_class(), "parent": node.get_parent().name}
	facts.position = [node.position.x, node.position.y]
	facts.text = node.get_meta("name", "")
	if node is CollisionShape2D:
		facts.area = _area(node.shape)
		facts.one_way = node.one_way_collision
	return facts


func _area(shape: Shape2D) -> float:
	if shape is RectangleShape2D:
		return shape.size.x * shape.size.y
	var area := 0.0
	for i in shape.points.size():
		area += shape.points[i - 1].cross(shape.points[i]) / 2.0
	return area


func _play(run: Dictionary) -> Array:
	var node := CollisionShape2D.new()
	if run.shape == "capsule":
		node.shape = CapsuleShape2D.new()
		node.shape.radius = 5.0
		node.shape.height = 14.0
	else:
		node.shape = RectangleShape2D.new()
		node.shape.size = Vector2(12, 14)
	var body := CharacterBody2D.new()
	body.add_child(node)
	body.position = Vector2(run.start[0], run.start[1])
	body.velocity.y = run.velocity[1]
	root.add_child(body)
	var trace := []
	for _step in int(run.steps):
		body.velocity = Vector2(run.velocity[0], body.velocity.y + 900.0 / 60.0)
		body.move_and_slide()
		trace.append([body.position.x, body.position.y, body.is_on_floor(), body.is_on_wall()])
	body.free()
	return trace
