# Lets Snagless try its probes on your own Godot's move_and_slide:
#
#   snagless check level.tscn --engine "godot --headless --fixed-fps 60 --path DIR -s adapter.gd"
#
# Your body's properties go in settings.gd.
extends SceneTree

const Character := preload("character.gd")
const Level := preload("level.gd")
const Messages := preload("input.gd")
const Platform := preload("platform.gd")
const Settings := preload("settings.gd")

# A script error ends the loop over the runs but not Godot, which would leave the check waiting.
const MOST_IDLE_FRAMES := 1000

var _map: Dictionary
var _world: SubViewport
var _built_for := []
var _idle_frames := 0


# The first line is the map. Each further line is a run, and gets one line in answer.
func _initialize() -> void:
	await physics_frame
	var messages := Messages.new()
	var first: Variant = messages.next()
	if first == null or first.get("protocol") != 1:
		printerr("this adapter speaks protocol 1 of `snagless check --engine`")
		quit(1)
		return
	_map = first.map
	var run: Variant = messages.next()
	while run != null:
		run.merge(Settings.yours(), true)
		var trace: Array = await _play(run)
		if trace.size() != int(run.steps):
			break
		print(JSON.stringify({"trace": trace}, "", false, true))
		run = messages.next()
	quit(0 if run == null else 1)


func _physics_process(_delta: float) -> bool:
	_idle_frames += 1
	return _idle_frames > MOST_IDLE_FRAMES


# All steps are played within one frame, unless the run has a start_frame or moving platforms.
func _play(run: Dictionary) -> Array:
	var substeps := int(run.get("substeps", 1))
	await _set_rate(run.hz * substeps)
	var is_live: bool = run.get("start_frame") != null
	var level := Level.new(_map, run)
	if is_live:
		_built_for = []
	await _enter(level)

	var platforms := []
	for platform in run.get("platforms", []):
		platforms.append(Platform.new(platform, run, level.shift))
		_world.add_child(platforms[-1])
	var body := Character.new(run, level.shift)
	_world.add_child(body)
	body.test_move(body.transform, Vector2.ZERO)  # Puts the waiting shapes into the broad phase.
	for _frame in int(run.start_frame) if is_live else 0:
		await _next_frame()
	var trace := []
	for step in int(run.steps):
		body.steer(step)
		for substep in substeps:
			if not platforms.is_empty():
				var steps_made: float = run.get("first_step", 0) + step + (substep + 1.0) / substeps
				for platform in platforms:
					platform.send_to(steps_made / run.hz)
				await _next_frame()
			body.move_and_slide()
			if is_live and platforms.is_empty():
				await _next_frame()
		trace.append(body.row())
	for node in platforms + [body]:
		node.free()
	return trace


# Godot reorders its shapes in every frame, so a level is used again only within the same one.
func _enter(level: Level) -> void:
	if _built_for == [level.settings(), Engine.get_physics_frames()]:
		return
	if _world != null:
		_world.free()
	_world = SubViewport.new()
	root.add_child(_world)
	level.add_to(_world)
	# Before Godot 4.2, a TileMap has no bodies until its frame is over.
	if Engine.get_version_info().hex < 0x040200:
		await _next_frame()
	_built_for = [level.settings(), Engine.get_physics_frames()]


# move_and_slide takes its time step from the frame, so wait for a frame of the right length.
func _set_rate(hz: float) -> void:
	Engine.physics_ticks_per_second = maxi(1, roundi(hz))
	Engine.time_scale = Engine.physics_ticks_per_second / hz
	while absf(root.get_physics_process_delta_time() * hz - 1.0) > 1e-9:
		await physics_frame
	_idle_frames = 0


func _next_frame() -> void:
	_idle_frames = 0
	await physics_frame
