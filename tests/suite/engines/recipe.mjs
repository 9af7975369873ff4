// Runs a recipe from the manual in its engine: `node recipe.mjs phaser|matter CODE`. Each input line is a map and a
// box's centre and velocity, and each output line its centre after every step.
import { text } from 'node:stream/consumers';
import Matter from 'matter-js';
import { holds, levelBodies } from '../../../adapters/matter/level.mjs';

const [name, code] = process.argv.slice(2);
const { Bodies, Body, Composite, Engine, Events } = Matter;
const given = { Composite, Events, holds, levelBodies };
const addLevel = new Function(...Object.keys(given), `${code}\nreturn addLevel;`)(...Object.values(given));
const FRAME = 1000 * (1 / 60);

async function phaser({ map, start, velocity, steps }) {
  const { game, texture, withScene } = await import('../../phaser/headless.mjs');
  return withScene({ gravity: { x: 0, y: 900 } }, (scene) => {
    const player = scene.physics.add.sprite(...start, texture(12, 14)).setVelocity(...velocity);
    addLevel(scene, map, player);
    return Array.from({ length: steps }, (_, step) => {
      player.setVelocityX(velocity[0]);
      game.headlessStep(step * FRAME, FRAME);
      return [player.x, player.y];
    });
  });
}

function matter({ map, start, velocity, steps }) {
  const engine = Engine.create({ gravity: { y: 0.9 } });
  const player = Bodies.rectangle(...start, 12, 14, { inertia: Infinity, friction: 0, frictionAir: 0 });
  addLevel(engine, map, player);
  Composite.add(engine.world, player);
  return Array.from({ length: steps }, (_, step) => {
    Body.setVelocity(player, { x: velocity[0] / 60, y: step ? Body.getVelocity(player).y : velocity[1] / 60 });
    Engine.update(engine, FRAME);
    return [player.position.x, player.position.y];
  });
}

for (const line of (await text(process.stdin)).trim().split('\n')) {
  console.log(JSON.stringify(await { phaser, matter }[name](JSON.parse(line))));
}
