# Gathers shapes into cells, and makes a tile layer of them with a tile for each different cell.
extends RefCounted

var _size: Vector2
# The polygons of each cell about its centre, each with whether it is a one-way.
var _cells := {}


func _init(size: Vector2) -> void:
	_size = size


# False for a shape that no tile can have.
func take(part: Dictionary) -> bool:
	var cell := Vector2i((part.bounds.get_center() / _size).floor())
	var area := Rect2(Vector2(cell) * _size, _size)
	if _size != _size.round() or not area.grow(0.001).encloses(part.bounds):
		return false
	var points: PackedVector2Array = Transform2D(0.0, -area.get_center()) * part.points
	_cells[cell] = _cells.get(cell, []) + [[points, part.one_way]]
	return true


func add_to(world: Node, quadrant_size: int, one_way_margin: float) -> void:
	if _cells.is_empty():
		return
	var columns := {}
	for polygons in _cells.values():
		columns[polygons] = columns.get(polygons, columns.size())
	# TileMapLayer came in Godot 4.3, and its merging in 4.5.
	var has_layers := ClassDB.class_exists("TileMapLayer")
	var layer: Node2D = ClassDB.instantiate("TileMapLayer" if has_layers else "TileMap")
	layer.set("tile_set", _tile_set(columns.keys(), one_way_margin))
	if "physics_quadrant_size" in layer:
		layer.set("physics_quadrant_size", quadrant_size)
	for cell in _cells:
		var tile := [cell, 0, Vector2i(columns[_cells[cell]], 0)]
		layer.callv("set_cell", tile if has_layers else [0] + tile)
	world.add_child(layer)
	# A layer otherwise builds its bodies at the end of the frame.
	if layer.has_method("update_internals"):
		layer.call("update_internals")


func _tile_set(kinds: Array, one_way_margin: float) -> TileSet:
	var texture := PlaceholderTexture2D.new()
	texture.size = _size * Vector2(kinds.size(), 1)
	var atlas := TileSetAtlasSource.new()
	atlas.use_texture_padding = false
	atlas.texture = texture
	atlas.texture_region_size = Vector2i(_size)
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(_size)
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	for column in kinds.size():
		atlas.create_tile(Vector2i(column, 0))
		var data := atlas.get_tile_data(Vector2i(column, 0), 0)
		for index in kinds[column].size():
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, index, kinds[column][index][0])
			data.set_collision_polygon_one_way(0, index, kinds[column][index][1])
			data.set_collision_polygon_one_way_margin(0, index, one_way_margin)
	return tiles
