# Runs player.gd along the cliff in level.tscn and down its face, and says how long its log is.
extends SceneTree


func _initialize() -> void:
	root.add_child(load("res://level.tscn").instantiate())
	var player: CharacterBody2D = load("res://player.gd").new()
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = Vector2(12, 14)
	player.add_child(box)
	player.position = Vector2(10, 50)
	root.add_child(player)
	for _step in 260:
		await physics_frame
		player.velocity.x = 120.0 if player.position.y < 64.0 else -120.0
		player.velocity.y += 900.0 / 60.0
	await physics_frame
	print(JSON.stringify({"rows": FileAccess.get_file_as_string("res://trace.jsonl").count("\n")}))
	player.free()
	quit()
