// Loads a JSON export into Matter.js, runs a box along the cliff and down its face, and prints where its centre went:
//
//   snagless export examples/cliff/cliff.json -o cliff.json
//   node examples/matter.mjs cliff.json > trace.jsonl
//   snagless diagnose examples/cliff/cliff.json trace.jsonl --anchor center
import { readFileSync } from 'node:fs';
import Matter from 'matter-js';
import { holds, levelBodies } from '../adapters/matter/level.mjs';

const { Bodies, Body, Composite, Engine, Events } = Matter;

function addLevel(engine, map, player) {
  const { solids, oneWays } = levelBodies(map);
  Composite.add(engine.world, [...solids, ...oneWays]);
  const held = new Set();
  Events.on(engine, 'beforeUpdate', () => {
    for (const platform of oneWays) {
      if (holds(platform, player, held.delete(platform))) held.add(platform);
      platform.collisionFilter.mask = held.has(platform) ? -1 : 0;
    }
  });
}

const engine = Engine.create({ gravity: { y: 0.9 } });
const player = Bodies.rectangle(10, 57, 12, 14, { inertia: Infinity, friction: 0, frictionAir: 0 });
addLevel(engine, JSON.parse(readFileSync(process.argv[2], 'utf8')), player);
Composite.add(engine.world, player);
for (let step = 0; step < 260; step++) {
  Body.setVelocity(player, { x: player.position.y > 64 ? -2 : 2, y: Body.getVelocity(player).y });
  Engine.update(engine, 1000 / 60);
  console.log(JSON.stringify(player.position));
}
