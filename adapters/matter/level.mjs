// Static Matter bodies from a collision map that `snagless export` wrote as JSON.
import Matter from 'matter-js';
import { placeAt } from './path.mjs';

const { Bodies, Body, Vector, Vertices } = Matter;
const point = ([x, y]) => ({ x, y });

/** Concave terrain arrives already cut into rectangles and convex polygons. */
export function levelBodies(map) {
  const fixed = () => ({ isStatic: true });
  const withTop = (body, ...top) => Object.assign(body, { plugin: { top } });
  const box = ({ x, y, w, h }) => withTop(Bodies.rectangle(x + w / 2, y + h / 2, w, h, fixed()), { x, y }, { x: x + w, y });
  const polygon = (vertices) => {
    const { x, y } = Vertices.centre(vertices);
    return Bodies.fromVertices(x, y, [vertices], fixed(), false, 0);
  };
  // Matter has no lines, so each segment becomes a strip one pixel thick, which lies under a floor.
  const strips = (line) => line.slice(1).map((end, i) => {
    const [a, b] = [point(line[i]), point(end)].sort((p, q) => p.x - q.x);
    const inward = Vector.perp(Vector.normalise(Vector.sub(b, a)));
    return withTop(polygon([a, b, Vector.add(b, inward), Vector.add(a, inward)]), a, b);
  });
  return {
    solids: [...map.rects.map(box), ...map.polygons.map((p) => polygon(p.map(point))), ...map.polylines.flatMap(strips)],
    oneWays: [...map.one_way.map(box), ...map.one_way_polylines.flatMap(strips)],
  };
}

/** A moving platform's body, and a function that takes it to where it is at a time, with the velocity of that move. */
export function movingPlatform(platform, seconds) {
  const { w, h } = platform;
  const body = Bodies.rectangle(0, 0, w, h, { isStatic: true });
  const moveTo = (time, withVelocity = true) => {
    const [x, y] = placeAt(platform, time);
    Body.setPosition(body, { x: x + w / 2, y: y + h / 2 }, withVelocity);
    body.plugin.top = [{ x, y }, { x: x + w, y }];
  };
  moveTo(seconds, false);
  return { body, moveTo, oneWay: platform.one_way };
}

/** Whether a one-way should stop the body: only if that is above its top, or has just sunk into it. */
export function holds(platform, body, heldBefore) {
  const [a, b] = platform.plugin.top;
  const up = Vector.normalise(Vector.perp(Vector.sub(a, b)));
  const height = (p) => Vector.dot(Vector.sub(p, a), up);
  const over = body.position.x > a.x && body.position.x < b.x;
  return body.vertices.every((p) => height(p) > -1) || (heldBefore && over && height(body.position) > 0);
}
