# Times the jobs that bench.py prepares: the script of each step, with and without move_and_slide.
extends "record.gd"


func play(job: Dictionary, body: CharacterBody2D, velocities: PackedVector2Array) -> int:
	body.position = vec(job.centre)
	var began := Time.get_ticks_usec()
	for velocity in velocities:
		body.velocity = velocity
		body.move_and_slide()
	return Time.get_ticks_usec() - began


func idle_through(body: CharacterBody2D, velocities: PackedVector2Array) -> int:
	var began := Time.get_ticks_usec()
	for velocity in velocities:
		body.velocity = velocity
		body.is_on_floor()
	return Time.get_ticks_usec() - began


func answer(job: Dictionary, world: SubViewport) -> Variant:
	var layer := tile_layer(job)
	world.add_child(layer)
	layer.update_internals()
	var body := character(job)
	world.add_child(body)
	var velocities := PackedVector2Array(job.velocities.map(vec))
	await physics_frame
	var seconds := []
	for attempt in 5:
		seconds.append((play(job, body, velocities) - idle_through(body, velocities)) / 1e6)
	return {"seconds": seconds}
