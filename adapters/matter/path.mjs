// Where a moving platform is. It goes through each offset of its path and back, resting at both ends.

/** The top-left corner of a platform at a time. */
export function placeAt({ x, y, path, speed, wait = 0 }, seconds) {
  const stops = [[0, 0], ...path];
  const distances = [0];
  path.forEach(([px, py], i) => distances.push(distances[i] + Math.sqrt((px - stops[i][0]) ** 2 + (py - stops[i][1]) ** 2)));
  const length = distances.at(-1);
  if (length === 0 || speed === 0) return [x, y];
  const half = length / speed + wait;
  const time = seconds % (2 * half);
  const gone = Math.max(0, time < half ? time * speed : length - (time - half) * speed);
  const next = distances.findIndex((distance) => distance > gone);
  if (next < 0) return [x + path.at(-1)[0], y + path.at(-1)[1]];
  const share = (gone - distances[next - 1]) / (distances[next] - distances[next - 1]);
  return [x, y].map((home, axis) => home + (stops[next - 1][axis] + (stops[next][axis] - stops[next - 1][axis]) * share));
}
