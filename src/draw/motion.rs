//! The overlays of moving bodies: trails, velocity, tunnels, and the places where faults happened.

use std::collections::HashSet;

use glam::DVec2;

use super::scene::circle;
use super::sprites::{self, Pose, Sheet};
use super::{Scene, marks, palette};
use crate::collision::Terrain;
use crate::geometry::{Hull, Path, Rect, first_impact};
use crate::level::Colour;
use crate::referee::{Fault, Kind};
use crate::sim::live::{Leap, Trick};
use crate::sim::{FaultGroup, Frame, Jumps, Role, Track, Trail};

/// Frames of a trail to either side of the one shown.
const TRAIL: usize = 480;
/// Steps drawn before and after a tunnel.
const STROBE: usize = 3;
/// The latest of a group's occurrences that are marked.
const MOST_MARKS: usize = 400;

/// One sprite's track, and how to draw its body.
#[derive(Clone)]
pub struct Figure<'a> {
    pub role: Role,
    pub hull: Hull,
    pub track: &'a Track,
}

impl Figure<'_> {
    /// The last one stands in for any later.
    pub fn frame(&self, index: usize) -> &Frame {
        &self.track.frames[index.min(self.track.frames.len() - 1)]
    }

    pub fn bounds(&self, index: usize) -> Rect {
        self.hull.bounds(self.frame(index).position)
    }

    /// `blend` is how far play has got from the frame before towards this one.
    pub fn position(&self, index: usize, blend: f64) -> DVec2 {
        let now = self.frame(index);
        if now.placed { now.position } else { self.frame(index.saturating_sub(1)).position.lerp(now.position, blend) }
    }

    pub fn body(&self, scene: &mut Scene, sheet: &Sheet, index: usize, blend: f64) {
        let frame = self.frame(index);
        let position = self.position(index, blend);
        let recent = self.track.frames.iter().take(index + 1).rev().take(TRAIL);
        let faces_left = recent.map(|frame| frame.intended.x).find(|&x| x != 0.0).is_some_and(|x| x < 0.0);
        let pose = Pose { role: self.role, hull: &self.hull, position, angle: frame.angle.into(), faces_left };
        sprites::body(scene, sheet, pose, 1.0);
    }

    pub fn velocity(&self, scene: &mut Scene, index: usize, blend: f64) {
        let centre = self.position(index, blend) + self.hull.size() / 2.0;
        sprites::velocity_arrow(scene, centre, self.frame(index).velocity, palette::WHITE);
    }

    /// The way it came, and fainter the way it will go.
    pub fn trail(&self, scene: &mut Scene, index: usize, width: f32, colour: Colour) {
        self.trail_through(scene, &self.track.frames, |frame| (frame.position, frame.placed), index, (width, colour));
    }

    /// The same for the way that it went before the latest change.
    pub fn old_trail(&self, scene: &mut Scene, trail: &Trail, index: usize) {
        self.trail_through(
            scene,
            &trail.places,
            |&(at, placed)| (at.as_dvec2(), placed),
            index,
            (4.0, palette::OLD_TRAIL.faded(0.35)),
        );
    }

    /// `place` gives a frame's position, and whether the body was put there.
    fn trail_through<T>(
        &self,
        scene: &mut Scene,
        frames: &[T],
        place: impl Fn(&T) -> (DVec2, bool),
        index: usize,
        (width, colour): (f32, Colour),
    ) {
        let index = index.min(frames.len() - 1);
        let past = &frames[index.saturating_sub(TRAIL)..=index];
        let future = &frames[index..frames.len().min(index + TRAIL)];
        // A sprite that starts again and again would bury the level under its trails.
        let lives = if matches!(self.role, Role::Player) { usize::MAX } else { 1 };
        let lives_on = |_: &T, next: &T| !place(next).1;
        let centre = |frame: &T| place(frame).0 + self.hull.size() / 2.0;
        for life in past.chunk_by(lives_on).rev().take(lives) {
            path(scene, life.iter().map(centre), width, colour);
        }
        for life in future.chunk_by(lives_on).take(lives) {
            path(scene, life.iter().map(centre), width, colour.faded(0.5));
        }
    }

    /// One fault for each place on screen where it had any, the latest first.
    pub fn marked_faults(&self, area: Rect, zoom: f64) -> Vec<Fault> {
        let mut taken = HashSet::new();
        let latest = self.track.faults.iter().flat_map(|group| group.occurrences.iter().rev().take(MOST_MARKS));
        let free =
            |fault: &Fault| taken.insert((fault.kind, (fault.at * zoom / (2.0 * marks::RADIUS)).round().as_ivec2()));
        latest.map(|found| found.fault).filter(|fault| area.contains(fault.at)).filter(free).collect()
    }

    /// Its tunnel nearest in time: the body at each step, the swept path, and where it should have hit.
    pub fn tunnel(&self, scene: &mut Scene, terrain: &Terrain, index: usize) {
        let groups = self.track.faults.iter().filter(|group| group.kind == Kind::Tunnel);
        let candidates = groups.flat_map(|group| {
            let next = group.occurrences.partition_point(|found| found.fault.step < index);
            group.occurrences[next.saturating_sub(1)..].iter().take(2)
        });
        let Some(fault) = candidates.map(|found| found.fault).min_by_key(|fault| (fault.step + 1).abs_diff(index))
        else {
            return;
        };
        let frames = &self.track.frames;
        let colour = palette::of_kind(Kind::Tunnel);
        let from = self.frame(fault.step).position;
        let to = self.frame(fault.step + 1).position;
        swept(scene, &self.hull, from, to, colour.faded(0.3));
        let around = (fault.step + 1).saturating_sub(STROBE)..frames.len().min(fault.step + 1 + STROBE);
        let first = (around.start..=fault.step).rfind(|&at| frames[at].placed).unwrap_or(around.start);
        for at in (first..around.end).take_while(|&at| at == first || !frames[at].placed) {
            let near = at == fault.step || at == fault.step + 1;
            scene.outline(
                sprites::outline(&self.hull, frames[at].position),
                1.5,
                colour.faded(if near { 1.0 } else { 0.5 }),
            );
        }
        if let Some(hit) = first_impact(terrain, &Path::exact(&self.hull, from, to - from)) {
            scene.outline(sprites::outline(&self.hull, hit.position), 1.5, palette::RIGHT);
        }
        scene.fill(circle(fault.at, scene.points(2.5)), palette::RIGHT);
    }
}

/// The band that a body covers between two places.
fn swept(scene: &mut Scene, hull: &Hull, from: DVec2, to: DVec2, colour: Colour) {
    let side = (to - from).normalize_or(DVec2::X).perp();
    let middle = hull.size() / 2.0;
    let reach = side * (hull.span(side).1 - middle.dot(side));
    scene.fill([from - reach, to - reach, to + reach, from + reach].map(|corner| corner + middle), colour);
}

/// A line through the points that are far enough apart to be told from each other.
fn path(scene: &mut Scene, points: impl Iterator<Item = DVec2>, width: f32, colour: Colour) {
    let mut points: Vec<_> = points.collect();
    points.dedup_by(|next, kept| next.distance(*kept) < scene.points(2.0));
    // A line that doubles back on itself has no mitre, so each way is a line of its own.
    let mut start = 0;
    for end in 1..points.len() {
        if points.get(end + 1).is_none_or(|next| (*next - points[end]).dot(points[end] - points[end - 1]) < 0.0) {
            scene.line(&points[start..=end], width, colour);
            start = end;
        }
    }
}

/// The arcs of the longest and shortest jumps, and the ground that any jump lands on.
pub fn jumps(scene: &mut Scene, jumps: &Jumps, tile: DVec2) {
    let hull = &jumps.hull;
    let glow = scene.points(9.0);
    for landing in &jumps.landings {
        scene.rect(Rect { y: landing.y - glow, h: glow, ..*landing }, palette::RIGHT.faded(0.3));
        scene.bar(landing.min(), landing.max(), 3.0, palette::RIGHT);
    }
    let feet = hull.size() * DVec2::new(0.5, 1.0);
    for (index, Leap { trick, positions }) in jumps.arcs.iter().enumerate().rev() {
        let is_full = *trick != Trick::Tap;
        let colour =
            trick.name().map_or(palette::WHITE, |_| palette::of_ghost(*trick as usize - Trick::AirJumps as usize));
        let way = positions.iter().map(|&at| at + feet);
        path(scene, way, if is_full { 2.0 } else { 1.0 }, colour.faded(if is_full { 0.95 } else { 0.55 }));
        let Some(&end) = positions.last().filter(|_| is_full) else { continue };
        scene.outline(sprites::outline(hull, end), 1.0, colour.faded(0.6));
        let across = format!("{:.1} tiles", (end.x - jumps.start.x).abs() / tile.x);
        let high = positions.iter().map(|at| jumps.start.y - at.y).fold(0.0, f64::max) / tile.y;
        let text = trick.name().map_or(across.clone(), |name| format!("{name}: {across}, {high:.1} high"));
        // Several may end against the same wall.
        let is_beside = |other: &&Leap| {
            other.trick != Trick::Tap
                && other.positions.last().is_some_and(|it| {
                    (*it - end).abs().cmplt(DVec2::new(scene.points(170.0), scene.points(18.0))).all()
                })
        };
        let row = jumps.arcs[..index].iter().filter(is_beside).count() as f64;
        scene.tag(end + feet + DVec2::Y * scene.points(6.0 + 18.0 * row), [0.5, 0.0], text, colour);
    }
    jumps.gaps.iter().for_each(|&ends| gap(scene, ends, tile));
    scene.fill(sprites::outline(hull, jumps.start), sprites::colour(Role::Player).faded(0.6));
    let top = DVec2::new(jumps.start.x + feet.x, jumps.start.y - jumps.height - scene.points(4.0));
    scene.tag(
        top,
        [0.5, 1.0],
        format!("{:.1} tiles, {:.1} px high", jumps.height / tile.y, jumps.height),
        palette::WHITE,
    );
}

/// Its width and its rise in tiles, under the lower ledge's level and clear of the arcs' own tags.
fn gap(scene: &mut Scene, [from, to]: [DVec2; 2], tile: DVec2) {
    let y = from.y.max(to.y) + scene.points(32.0);
    for (width, colour) in [(3.5, palette::INK.faded(0.6)), (1.5, palette::BLOCK)] {
        scene.line([from, from.with_y(y), to.with_y(y), to], width, colour);
    }
    let tiles = ((to - from) / tile * 100.0).round() / 100.0;
    let rise = match tiles.y {
        0.0 => String::new(),
        down => format!(", {} {}", down.abs(), if down > 0.0 { "down" } else { "up" }),
    };
    let across = tiles.x.abs();
    let text = format!("gap of {across} {}{rise}", if across == 1.0 { "tile" } else { "tiles" });
    scene.tag(from.midpoint(to).with_y(y + scene.points(4.0)), [0.5, 0.0], text, palette::BLOCK);
}

/// Each figure's groups of faults, with the figure's place in the list.
pub fn fault_groups<'a>(figures: &[Figure<'a>]) -> impl Iterator<Item = (usize, &'a FaultGroup)> {
    figures.iter().enumerate().flat_map(|(index, figure)| figure.track.faults.iter().map(move |group| (index, group)))
}
