#!/usr/bin/env python3
"""holds.py STEPS OUT.json: a scenario under `arcade` on the map of Phaser's benchmark, with holds of random lengths."""
import json
import random
import sys

steps, out = int(sys.argv[1]), sys.argv[2]
WIDTH, HEIGHT = 256, 64


def is_solid(x, y):
    return x in (0, WIDTH - 1) or y in (0, HEIGHT - 1) or (y % 8 == 7 and (x + y) % 32 < 28)


rng = random.Random(1)
holds, step = [], 0
while step < steps:
    length = rng.randint(5, 60)
    holds.append({"from": step, "to": step + length, "vx": rng.choice((-120, 0, 120))})
    if rng.random() < 0.4:
        holds.append({"from": step, "to": step + 1, "vy": -300})
    step += length
scenario = {
    "rows": ["".join(".#"[is_solid(x, y)] for x in range(WIDTH)) for y in range(HEIGHT)],
    "tile": [16, 16], "solver": "arcade", "gravity": 900, "body": {"x": 32, "y": 64, "w": 14, "h": 24},
    "steps": steps, "hold": holds,
}
with open(out, "w") as file:
    json.dump(scenario, file)
