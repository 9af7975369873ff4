// A scenario's moving platforms in Phaser, as docs/solvers.md describes them.
import { placeAt } from '../../adapters/matter/path.mjs';
import { texture } from './headless.mjs';

/** Adds each as an immovable body with a collider of its own. The result readies them for a step. */
export function addPlatforms(scene, sprite, { platforms = [], first_step: firstStep = 0, hz }) {
  const images = platforms.map(({ x, y, w, h, one_way: oneWay }) => {
    const image = scene.physics.add.image(x, y, texture(w, h)).setOrigin(0).setImmovable();
    image.body.setAllowGravity(false);
    if (oneWay) Object.assign(image.body.checkCollision, { down: false, left: false, right: false });
    scene.physics.add.collider(sprite, image);
    return image;
  });
  return (step) => images.forEach((image, i) => {
    const [from, to] = [step, step + 1].map((steps) => placeAt(platforms[i], (firstStep + steps) / hz));
    image.setPosition(...from).setVelocity((to[0] - from[0]) / (1 / hz), (to[1] - from[1]) / (1 / hz));
  });
}
