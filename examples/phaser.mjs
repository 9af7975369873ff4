// Loads a level into Phaser, runs a sprite along the cliff and down its face, and prints where its centre went.
// It takes a JSON export, or a Tiled map from `snagless convert examples/cliff/cliff.json -o cliff.tmj`:
//
//   snagless export examples/cliff/cliff.json -o cliff.json
//   node examples/phaser.mjs cliff.json > trace.jsonl
//   snagless diagnose examples/cliff/cliff.json trace.jsonl --anchor center
import { readFileSync } from 'node:fs';
import { Phaser, game, texture, withScene } from '../tests/phaser/headless.mjs';

/** A layer has no seams, which static bodies made from `rects` would have on walls. */
function layerFromExport(scene, map) {
  const [tileWidth, tileHeight] = map.tile_size;
  const data = map.grid.map((row) => [...row].map((cell) => '#-'.indexOf(cell)));
  const tilemap = scene.make.tilemap({ data, tileWidth, tileHeight });
  const layer = tilemap.createLayer(0, [], map.origin[0] * tileWidth, map.origin[1] * tileHeight).setCollision(0);
  layer.forEachTile((tile) => tile.index === 1 && tile.setCollision(false, false, true, false));
  return layer;
}

function layerFromTiled(scene, data) {
  // A game calls `this.load.tilemapTiledJSON` and `this.load.image` instead.
  scene.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const tilemap = scene.make.tilemap({ key: 'level' });
  const tilesets = data.tilesets.map((set) => tilemap.addTilesetImage(set.name, texture(set.imagewidth, set.imageheight)));
  return tilemap.createLayer('Collision', tilesets).setCollisionByExclusion([-1]);
}

const file = JSON.parse(readFileSync(process.argv[2], 'utf8'));
withScene({ gravity: { x: 0, y: 900 } }, (scene) => {
  const player = scene.physics.add.sprite(10, 57, texture(12, 14));
  scene.physics.add.collider(player, (file.type === 'map' ? layerFromTiled : layerFromExport)(scene, file));
  scene.physics.world.on('worldstep', () => console.log(JSON.stringify(player.body.center)));
  const frame = 1000 * (1 / 60);
  for (let step = 0; step < 260; step++) {
    player.setVelocityX(player.y > 64 ? -120 : 120);
    game.headlessStep(step * frame, frame);
  }
});
