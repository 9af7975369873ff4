// Lets Snagless try its probes on real Matter.js:
//
//   snagless check level.tmx --engine "node adapter.mjs [--friction 0.1] [--rotate]"
//
// It is also the template for any other engine: keep the last part, and replace `levelBodies` and `play`.
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import Matter from 'matter-js';
import { holds, levelBodies, movingPlatform } from './level.mjs';

const { Bodies, Body, Bounds, Composite, Engine } = Matter;
const { values: flags } = parseArgs({ options: { friction: { type: 'string' }, rotate: { type: 'boolean' } } });

// Matter measures velocity in pixels per sixtieth of a second, whatever the rate.
const TICKS = 60;

function makeBody({ shape, x, y, w, h, bevel }, friction, rotates) {
  const options = { friction, frictionStatic: friction, frictionAir: 0 };
  const radius = shape === 'capsule' ? Math.min(w, h) / 2 : bevel;
  const body = shape === 'circle'
    ? Bodies.circle(x + w / 2, y + h / 2, w / 2, options)
    : Bodies.rectangle(x + w / 2, y + h / 2, w, h, { ...options, ...(radius && { chamfer: { radius } }) });
  if (!rotates) Body.setInertia(body, Infinity);
  return body;
}

/** The velocity for a step: the run's holds, then gravity, then the speed limit. */
function velocityFor(run, step, [vx, vy]) {
  for (const hold of run.hold ?? []) {
    if (hold.from <= step && step < hold.to) [vx, vy] = [hold.vx ?? vx, hold.vy ?? vy];
  }
  const limit = run.max_velocity ?? [Infinity, Infinity];
  return [vx, vy + (run.gravity ?? 0) / run.hz].map((v, axis) => Math.max(-limit[axis], Math.min(limit[axis], v)));
}

/** Only what the body can reach goes into the world, which keeps a large level quick. */
function withinReach(run, body) {
  const seconds = run.steps / run.hz;
  const speeds = [...(run.velocity ?? []), ...(run.hold ?? []).flatMap(({ vx, vy }) => [vx ?? 0, vy ?? 0])];
  const fastest = speeds.reduce((most, speed) => Math.max(most, Math.abs(speed)), 0);
  const far = (2 * fastest + Math.abs(run.gravity ?? 0) * seconds) * seconds + run.body.w + run.body.h;
  const { x, y } = body.position;
  return ({ bounds }) => Bounds.overlaps(bounds, { min: { x: x - far, y: y - far }, max: { x: x + far, y: y + far } });
}

function play(level, run) {
  const rotates = flags.rotate || run.lock_rotation === false;
  const body = makeBody(run.body, Number(flags.friction ?? run.friction ?? 0), rotates);
  const [solids, oneWays] = [level.solids, level.oneWays].map((bodies) => bodies.filter(withinReach(run, body)));
  const engine = Engine.create({ gravity: { scale: 0 } });
  const timeAfter = (steps) => ((run.first_step ?? 0) + steps) / run.hz;
  const moving = (run.platforms ?? []).map((platform) => movingPlatform(platform, timeAfter(0)));
  moving.forEach((platform) => (platform.oneWay ? oneWays : solids).push(platform.body));
  Composite.add(engine.world, [...solids, ...oneWays, body]);

  const [trace, angles, substeps] = [[], [], run.substeps ?? 1];
  let velocity = run.velocity ?? [0, 0];
  for (let step = 0; step < run.steps; step++) {
    const [vx, vy] = velocityFor(run, step, velocity);
    Body.setVelocity(body, { x: vx / TICKS, y: vy / TICKS });
    for (let part = 0; part < substeps; part++) {
      for (const platform of oneWays) {
        const filter = platform.collisionFilter;
        filter.mask = holds(platform, body, step > 0 && filter.mask !== 0) ? -1 : 0;
      }
      moving.forEach(({ moveTo }) => moveTo(timeAfter(step + (part + 1) / substeps)));
      Engine.update(engine, 1000 / run.hz / substeps);
    }
    const after = Body.getVelocity(body);
    velocity = [after.x * TICKS, after.y * TICKS];
    trace.push([body.position.x - run.body.w / 2, body.position.y - run.body.h / 2, ...velocity]);
    angles.push(body.angle);
  }
  return rotates ? { trace, angles } : { trace };
}

// The first line is the map. Each further line is a run, and gets one line in answer. Nothing else may be printed there.
Matter.Common.logLevel = 0;
let level;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (level) console.log(JSON.stringify(play(level, message)));
  else if (message.protocol === 1) level = levelBodies(message.map);
  else throw new Error(`this adapter speaks protocol 1, not ${message.protocol}`);
}
