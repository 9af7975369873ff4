# Godot's nodes for a collision map that `snagless export` wrote as JSON.
#
#   tiles     A tile layer. What does not lie within one cell is on a StaticBody2D.
#   merged    One StaticBody2D with rectangles and convex polygons.
#   outline   One StaticBody2D with the outlines as segments.
extends RefCounted

const Tiles := preload("tiles.gd")

# From the map to the scene.
var shift: Vector2

var _map: Dictionary
var _tile: Vector2
var _one_way_margin: float
var _quadrant_size: int


func _init(map: Dictionary, run: Dictionary) -> void:
	_map = map
	_tile = Vector2(map.tile_size[0], map.tile_size[1])
	var first_cell: Array = run.get("first_cell", [0, 0])
	shift = Vector2(first_cell[0], first_cell[1]) * _tile
	_one_way_margin = run.get("one_way_margin", 1.0)
	_quadrant_size = int(run.get("physics_quadrant_size", 16))


# All that the nodes depend on besides the map.
func settings() -> Array:
	return [shift, _one_way_margin, _quadrant_size]


func add_to(world: Node) -> void:
	var body := StaticBody2D.new()
	if _map.geometry == "outline" and not _map.outlines.is_empty():
		_add_shape(body, _outlines(), false)
	var tiles := Tiles.new(_tile)
	for part in _convex_parts():
		if _map.geometry == "tiles" and tiles.take(part):
			continue
		if part.is_rect:
			var rectangle := RectangleShape2D.new()
			rectangle.size = part.bounds.size
			_add_shape(body, rectangle, part.one_way).position = part.bounds.get_center()
		else:
			var polygon := ConvexPolygonShape2D.new()
			polygon.points = part.points
			_add_shape(body, polygon, part.one_way)
	_add_lines(body, _map.polylines, false)
	_add_lines(body, _map.one_way_polylines, true)
	if body.get_child_count() > 0:
		world.add_child(body)
	else:
		body.free()
	tiles.add_to(world, _quadrant_size, _one_way_margin)


# In reading order of their top-left corners. Godot's results depend on the order.
func _convex_parts() -> Array:
	var parts: Array = _map.one_way.map(_rect_part.bind(true))
	if _map.geometry != "outline":
		parts += _map.rects.map(_rect_part.bind(false)) + _map.polygons.map(_polygon_part)
	parts.sort_custom(_is_read_before)
	return parts


func _is_read_before(a: Dictionary, b: Dictionary) -> bool:
	var first: Vector2 = a.bounds.position
	var second: Vector2 = b.bounds.position
	return Vector2(first.y, first.x) < Vector2(second.y, second.x)


func _rect_part(rect: Dictionary, one_way: bool) -> Dictionary:
	var bounds := Rect2(Vector2(rect.x, rect.y) + shift, Vector2(rect.w, rect.h))
	var low := bounds.position
	var high := bounds.end
	var points := PackedVector2Array([low, Vector2(high.x, low.y), high, Vector2(low.x, high.y)])
	return {"points": points, "bounds": bounds, "is_rect": true, "one_way": one_way}


func _polygon_part(polygon: Array) -> Dictionary:
	var points := _points(polygon)
	var bounds := Rect2(points[0], Vector2.ZERO)
	for point in points:
		bounds = bounds.expand(point)
	return {"points": points, "bounds": bounds, "is_rect": false, "one_way": false}


func _outlines() -> ConcavePolygonShape2D:
	var sides := []
	for outline in _map.outlines:
		var points := _points(outline)
		for i in points.size():
			sides.append([points[i - 1], points[i]])
	sides.sort()
	var ends := PackedVector2Array()
	for side in sides:
		ends.append_array(side)
	var shape := ConcavePolygonShape2D.new()
	shape.segments = ends
	return shape


func _add_lines(body: StaticBody2D, lines: Array, one_way: bool) -> void:
	for line in lines:
		var points := _points(line)
		for i in range(1, points.size()):
			var segment := SegmentShape2D.new()
			segment.a = points[i - 1]
			segment.b = points[i]
			_add_shape(body, segment, one_way)


func _add_shape(body: StaticBody2D, shape: Shape2D, one_way: bool) -> CollisionShape2D:
	var node := CollisionShape2D.new()
	node.shape = shape
	node.one_way_collision = one_way
	node.one_way_collision_margin = _one_way_margin
	body.add_child(node)
	return node


func _points(pairs: Array) -> PackedVector2Array:
	var points := PackedVector2Array()
	for pair in pairs:
		points.append(Vector2(pair[0], pair[1]) + shift)
	return points
