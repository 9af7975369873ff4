// Boots the unmodified dist/phaser.js as a Phaser.HEADLESS game under Node.
// Only the browser (DOM, canvas, Image) is faked; no Phaser code is replaced.
import { createRequire } from 'node:module';

const nothing = () => {};
const context = new Proxy({}, {
  get: (_, key) => (/ImageData$/.test(String(key)) ? () => ({ data: [0, 0, 0, 0] }) : nothing),
  set: () => true,
});
class Element {
  style = {}; width = 1; height = 1;
  getContext() { return context; }
  getBoundingClientRect() { return { left: 0, top: 0, width: 800, height: 600 }; }
  appendChild() {} addEventListener() {} removeEventListener() {}
}
class Image extends Element { set src(_) { setImmediate(() => this.onload?.()); } }
Object.assign(globalThis, {
  window: globalThis, self: globalThis, Element, Image, screen: {},
  HTMLCanvasElement: class {}, HTMLVideoElement: class {}, CanvasRenderingContext2D: class {},
  addEventListener: nothing, removeEventListener: nothing,
  requestAnimationFrame: nothing, cancelAnimationFrame: nothing, // we drive the frames ourselves
  document: Object.assign(new Element(), {
    readyState: 'complete', body: new Element(), documentElement: new Element(),
    createElement: () => new Element(),
  }),
});
globalThis.navigator ??= { userAgent: 'node' };

export const Phaser = createRequire(import.meta.url)('../../node_modules/phaser/dist/phaser.js');

export const game = await new Promise((postBoot) => new Phaser.Game({
  type: Phaser.HEADLESS, banner: false, audio: { noAudio: true },
  input: { keyboard: false, mouse: false, touch: false, gamepad: false },
  callbacks: { postBoot },
}));
game.headlessStep(0, 0);

/** Key of a blank w x h texture. */
export function texture(w, h) {
  const key = `${w}x${h}`;
  if (!game.textures.exists(key)) game.textures.addImage(key, Object.assign(new Image(), { width: w, height: h }));
  return key;
}

/** Runs `use(scene)` in a fresh running Scene that has the given Arcade config. */
export function withScene(arcade, use) {
  const scene = game.scene.add('scene', new Phaser.Scene({ key: 'scene', physics: { arcade } }), true);
  try { return use(scene); } finally { game.scene.remove('scene'); }
}
