#!/usr/bin/env python3
"""ledges.py COUNT OUT.tmj: repeatable rectangles off the grid, as drawn with snapping off, one to 25 cells."""
import json
import random
import sys

count, out = int(sys.argv[1]), sys.argv[2]
side, rng = int(5 * count**0.5), random.Random(1)
boxes = [{"id": n + 1, "x": rng.uniform(0, side * 16 - 64), "y": rng.uniform(0, side * 16 - 32),
          "width": rng.randint(16, 64), "height": rng.randint(8, 32)} for n in range(count)]
with open(out, "w") as file:
    json.dump({"type": "map", "orientation": "orthogonal", "width": side, "height": side, "tilewidth": 16, "tileheight": 16,
               "tilesets": [], "layers": [{"type": "objectgroup", "name": "Collision", "objects": boxes}]}, file)
