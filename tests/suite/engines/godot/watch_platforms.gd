# Prints where the platforms of a.tscn are in each physics frame.
extends SceneTree


func _initialize() -> void:
	var level: Node = load("res://a.tscn").instantiate()
	root.add_child(level)
	for _frame in 400:
		await physics_frame
		var places := []
		for platform in level.get_node("Platforms").get_children():
			places.append([platform.position.x, platform.position.y])
		print(JSON.stringify(places))
	quit()
