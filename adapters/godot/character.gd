# The body of one run.
extends CharacterBody2D

const PROPERTIES := [
	"safe_margin",
	"max_slides",
	"floor_snap_length",
	"floor_stop_on_slope",
	"floor_constant_speed",
	"floor_block_on_wall",
	"slide_on_ceiling",
]
const ANGLES := ["floor_max_angle", "wall_min_slide_angle"]

var _run: Dictionary
# From the top-left corner in the map to the centre in the scene. A Vector2 would round it.
var _to_centre: Array


func _init(run: Dictionary, shift: Vector2) -> void:
	_run = run
	_to_centre = [shift.x + run.body.w / 2.0, shift.y + run.body.h / 2.0]
	add_child(_collision_shape(run.body))
	position = Vector2(run.body.x + _to_centre[0], run.body.y + _to_centre[1])
	var start: Array = run.get("velocity", [0, 0])
	velocity = Vector2(start[0], start[1])
	if run.get("motion_mode") == "floating":
		motion_mode = MOTION_MODE_FLOATING
	for property in PROPERTIES + ANGLES:
		if run.has(property):
			set(property, deg_to_rad(run[property]) if property in ANGLES else run[property])


# What a game's script does before it moves: the run's holds, then gravity, then the speed limit.
func steer(step: int) -> void:
	for hold in _run.get("hold", []):
		if hold.from <= step and step < hold.to:
			velocity = Vector2(hold.get("vx", velocity.x), hold.get("vy", velocity.y))
	if _run.get("gravity_on_floor", true) or not is_on_floor():
		velocity.y += _run.get("gravity", 0.0) * (1.0 / _run.hz)
	if _run.get("max_velocity") != null:
		var limit := Vector2(_run.max_velocity[0], _run.max_velocity[1])
		velocity = velocity.clamp(-limit, limit)


func row() -> Array:
	var flags := "F" if is_on_floor() else ""
	flags += "W" if is_on_wall() else ""
	flags += "C" if is_on_ceiling() else ""
	return [position.x - _to_centre[0], position.y - _to_centre[1], velocity.x, velocity.y, flags]


func _collision_shape(body: Dictionary) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	if body.get("shape") == "circle":
		node.shape = CircleShape2D.new()
		node.shape.radius = body.w / 2.0
	elif body.get("shape") == "capsule":
		node.shape = CapsuleShape2D.new()
		node.shape.radius = minf(body.w, body.h) / 2.0
		node.shape.height = maxf(body.w, body.h)
		node.rotation = PI / 2.0 if body.w > body.h else 0.0
	elif body.get("bevel", 0.0) > 0.0:
		var half := Vector2(body.w, body.h) / 2.0
		var corners := PackedVector2Array()
		for side in [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)]:
			corners.append(side * (half - Vector2(body.bevel, 0)))
			corners.append(side * (half - Vector2(0, body.bevel)))
		node.shape = ConvexPolygonShape2D.new()
		node.shape.set_point_cloud(corners)
	else:
		node.shape = RectangleShape2D.new()
		node.shape.size = Vector2(body.w, body.h)
	return node
