// Loads a level into Phaser, runs a sprite along the cliff and down its face, and prints where its centre went.
// A Tiled map from `snagless convert`, named after the export, is loaded for its pictures:
//
//   snagless export examples/cliff/cliff.json -o cliff.json
//   node examples/phaser.mjs cliff.json [cliff.tmj] > trace.jsonl
//   snagless diagnose examples/cliff/cliff.json trace.jsonl --anchor center
import { readFileSync } from 'node:fs';
import { Phaser, game, texture, withScene } from '../tests/phaser/headless.mjs';

/** Arcade has only boxes, so a slope or a line becomes a flight of them, with a step for each pixel across. */
function stairs(points) {
  const xs = points.map(([x]) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const count = Math.ceil(right - left) || 1;
  const w = (right - left) / count;
  const steps = [];
  for (let i = 0; i < count; i++) {
    const x = left + i * w;
    const heights = points.flatMap(([ax, ay], corner) => {
      const [bx, by] = points.at(corner - 1);
      const crossings = [x, x + w].filter((at) => (at - ax) * (at - bx) < 0);
      const own = ax > x - 1e-6 && ax < x + w + 1e-6 ? [ay] : [];
      return [...own, ...crossings.map((at) => ay + ((at - ax) * (by - ay)) / (bx - ax))];
    });
    const y = Math.min(...heights);
    const h = Math.max(...heights) - y || 1;
    const last = steps.at(-1);
    if (last?.y === y && last.h === h) last.w += w;
    else steps.push({ x, y, w: w || 1, h });
  }
  return steps;
}

function addLevel(scene, map, player) {
  // Whole cells are a layer, which has no seams.
  const [tileWidth, tileHeight] = map.tile_size;
  const data = map.grid.map((row) => [...row].map((cell) => '#'.indexOf(cell)));
  const tilemap = scene.make.tilemap({ data, tileWidth, tileHeight });
  const layer = tilemap.createLayer(0, [], map.origin[0] * tileWidth, map.origin[1] * tileHeight).setCollision(0);

  // All else is static bodies. So are one-ways, which in the layer would open the side of a wall that they touch.
  const isInLayer = ({ x, y, w, h }) => {
    const edges = [x / tileWidth, y / tileHeight, w / tileWidth, h / tileHeight];
    const tiles = layer.getTilesWithinWorldXY(x, y, w, h).filter((tile) => tile.collides);
    return edges.every(Number.isInteger) && tiles.length === edges[2] * edges[3];
  };
  const bodies = scene.physics.add.staticGroup();
  const add = ({ x, y, w, h }) => {
    const zone = scene.add.zone(x, y, w, h).setOrigin(0);
    bodies.add(zone);
    return zone.body;
  };
  map.rects.filter((rect) => !isInLayer(rect)).forEach(add);
  [...map.polygons, ...map.polylines].flatMap(stairs).forEach(add);
  for (const platform of [...map.one_way, ...map.one_way_polylines.flatMap(stairs)]) {
    Object.assign(add(platform).checkCollision, { down: false, left: false, right: false });
  }

  // The stairs come first, to lift the player before the cell at their top is in its way.
  scene.physics.add.collider(player, bodies);
  scene.physics.add.collider(player, layer);
}

function addPictures(scene, data) {
  // A game calls `this.load.tilemapTiledJSON` and `this.load.image` instead.
  scene.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data });
  const tilemap = scene.make.tilemap({ key: 'level' });
  const tilesets = data.tilesets.map((set) => tilemap.addTilesetImage(set.name, texture(set.imagewidth, set.imageheight)));
  tilemap.layers.forEach(({ name }) => tilemap.createLayer(name, tilesets));
}

const [map, pictures] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, 'utf8')));
if (map.format !== 'snagless-collision') {
  throw new Error('name the file from `snagless export` first: Phaser would take every tile of a Tiled map for a whole cell');
}
withScene({ gravity: { x: 0, y: 900 } }, (scene) => {
  if (pictures) addPictures(scene, pictures);
  const player = scene.physics.add.sprite(10, 57, texture(12, 14));
  addLevel(scene, map, player);
  scene.physics.world.on('worldstep', () => console.log(JSON.stringify(player.body.center)));
  const frame = 1000 * (1 / 60);
  for (let step = 0; step < 260; step++) {
    player.setVelocityX(player.y > 64 ? -120 : 120);
    game.headlessStep(step * frame, frame);
  }
});
