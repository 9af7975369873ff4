#!/usr/bin/env python3
"""many.py COUNT OUT rooms|walls: an LDtk project of that many rooms, or a Tiled map of that many named rectangles."""
import json
import sys

count, out, kind = int(sys.argv[1]), sys.argv[2], sys.argv[3]
if kind == "rooms":
    cells = [int(y in (0, 63) or x in (0, 127)) for y in range(64) for x in range(128)]
    layer = {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 128, "__cHei": 64, "__gridSize": 16, "intGridCsv": cells}
    rooms = [{"identifier": f"Room_{n}", "pxWid": 2048, "pxHei": 1024, "layerInstances": [layer]} for n in range(count)]
    made = {"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "levels": rooms}
else:
    boxes = [{"name": f"wall {n}", "x": n % 100 * 64, "y": n // 100 * 64 + 48, "width": 32, "height": 16} for n in range(count)]
    made = {"width": 400, "height": count // 25 + 4, "tilewidth": 16, "tileheight": 16,
            "layers": [{"type": "objectgroup", "name": "Objects", "objects": boxes}]}
with open(out, "w") as file:
    json.dump(made, file)
