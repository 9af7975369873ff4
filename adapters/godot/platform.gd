# A moving platform. It goes through each offset of its path and back, resting at both ends.
extends AnimatableBody2D

var _platform: Dictionary
var _shift: Vector2


func _init(platform: Dictionary, run: Dictionary, shift: Vector2) -> void:
	_platform = platform
	_shift = shift
	var node := CollisionShape2D.new()
	node.shape = RectangleShape2D.new()
	node.shape.size = Vector2(platform.w, platform.h)
	node.one_way_collision = platform.get("one_way", false)
	node.one_way_collision_margin = run.get("one_way_margin", 1.0)
	add_child(node)
	send_to(run.get("first_step", 0) / run.hz)


# It gets there in the physics step that follows this frame.
func send_to(seconds: float) -> void:
	var offset := _offset_at(seconds)
	position = Vector2(
		_platform.x + offset[0] + _platform.w / 2.0 + _shift.x,
		_platform.y + offset[1] + _platform.h / 2.0 + _shift.y
	)


# In pairs of numbers, as a Vector2 would round them.
func _offset_at(seconds: float) -> Array:
	var stops: Array = [[0.0, 0.0]] + _platform.path
	var legs := []
	var length := 0.0
	for i in _platform.path.size():
		legs.append(sqrt((stops[i + 1][0] - stops[i][0]) ** 2 + (stops[i + 1][1] - stops[i][1]) ** 2))
		length += legs[i]
	if length == 0.0 or _platform.speed == 0:
		return stops[0]
	var half: float = length / _platform.speed + _platform.get("wait", 0.0)
	var time := fmod(seconds, 2.0 * half)
	var left: float = time * _platform.speed
	if time >= half:
		left = maxf(0.0, length - (time - half) * _platform.speed)
	for i in legs.size():
		if left < legs[i]:
			var share: float = left / legs[i]
			return [
				lerpf(stops[i][0], stops[i + 1][0], share), lerpf(stops[i][1], stops[i + 1][1], share)
			]
		left -= legs[i]
	return stops[-1]
