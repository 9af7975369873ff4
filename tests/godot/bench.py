#!/usr/bin/env python3
"""bench.py   Reads scenarios, one per line, each with the `velocities` to move at, and times real Godot on them.

For each it prints the seconds that five plays spent in move_and_slide, less the script's own time.
"""
import argparse
import json
import sys

sys.dont_write_bytecode = True
import engine
import record

plain = argparse.Namespace(shapes=False, contacts=False)
scenarios = [json.loads(line) for line in sys.stdin]
jobs = [{**record.prepare(scenario, plain), "velocities": scenario["velocities"]} for scenario in scenarios]
for answer in engine.run("bench.gd", jobs):
    print(json.dumps(answer))
