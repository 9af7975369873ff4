# Your game's settings. Uncomment and change those that differ from Godot's defaults, which are
# shown. They win over any that Snagless sends. The body itself comes from --shape and --body.
extends RefCounted


static func yours() -> Dictionary:
	var settings := {}

	# Of your CharacterBody2D, with angles in degrees:
	# settings.motion_mode = "grounded"
	# settings.safe_margin = 0.08
	# settings.max_slides = 4
	# settings.floor_snap_length = 1.0
	# settings.floor_max_angle = 45.0
	# settings.floor_stop_on_slope = true
	# settings.floor_constant_speed = false
	# settings.floor_block_on_wall = true
	# settings.slide_on_ceiling = true
	# settings.wall_min_slide_angle = 15.0

	# False if your script adds gravity only while the body is off the floor:
	# settings.gravity_on_floor = true

	# Of your level. The first cell is the one in your scene that Snagless calls (0, 0).
	# settings.physics_quadrant_size = 16
	# settings.one_way_margin = 1.0
	# settings.first_cell = [0, 0]

	return settings
