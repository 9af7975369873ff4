# Reads JSON Lines from standard input. Godot gives a long line in pieces, and from 4.4 it drops the
# line's end, so a message is also over once it is whole JSON.
extends RefCounted

const PIECE_BYTES := 1 << 16

var _pending := ""


# The next message, or null once the input has closed.
func next() -> Variant:
	var json := JSON.new()
	var empty_reads := 0
	# One empty read can be the end of a line by itself.
	while empty_reads < 2:
		_pending = _pending.strip_edges(true, false)
		var line := _pending.get_slice("\n", 0)
		if line.strip_edges().ends_with("}") and json.parse(line) == OK:
			_pending = _pending.substr(line.length())
			return json.data
		var piece := _read()
		empty_reads = empty_reads + 1 if piece.is_empty() else 0
		_pending += piece
	return null


func _read() -> String:
	var takes_size: bool = Engine.get_version_info().hex >= 0x040400
	return OS.callv("read_string_from_stdin", [PIECE_BYTES] if takes_size else [])
