//! Where the player can get to: shaded ground, traps, ticks and crosses, and a route with its tight presses.

use glam::DVec2;

use super::scene::circle;
use super::{Scene, palette};
use crate::collision::ObjectRole;
use crate::geometry::Rect;
use crate::level::{Accepted, Colour};
use crate::reach::{Closest, Flaw, Reach, Route, Spot, Stretch, Target, WayOut, Window, Windows};

/// Screen points from a tick's centre to its edge.
pub const RADIUS: f64 = 7.0;
/// Screen points to a tile below which words and pickups' ticks would bury the level.
const WORDS_FROM: f64 = 7.0;
/// Seconds of room below which a press is very tight, and tight.
const TIGHTNESS: [f64; 2] = [0.06, 0.125];

/// A route as a line.
#[derive(Clone, Debug, Default)]
pub struct Way {
    pub path: Vec<DVec2>,
    pub windows: Vec<Window>,
    hz: f64,
}

impl Way {
    pub fn new(reach: &Reach, route: &Route, spot: Option<Spot>) -> Self {
        let windows = spot.map(|spot| Windows::new(reach).of(route, spot)).unwrap_or_default();
        Self { path: reach.path(route), windows, hz: reach.physics().hz }
    }

    pub fn seconds(&self) -> f64 {
        (self.path.len() - 1) as f64 / self.hz
    }

    pub fn tightest(&self) -> Option<&Window> {
        self.windows.iter().min_by_key(|window| window.window)
    }

    fn colour(&self, window: &Window) -> Colour {
        let rank = TIGHTNESS.iter().filter(|&&seconds| window.window as f64 / self.hz > seconds).count();
        [palette::WRONG, palette::TIGHT, palette::FAIR][rank]
    }

    pub fn draw(&self, scene: &mut Scene, tile: DVec2) {
        line(scene, &self.path, palette::RIGHT);
        for window in &self.windows {
            line(scene, &self.path[window.step..=window.until], self.colour(window));
            scene.fill(circle(window.at, 4.5 / scene.zoom), palette::INK);
            scene.fill(circle(window.at, 3.0 / scene.zoom), self.colour(window));
        }
        let mut tight: Vec<_> = self.windows.iter().filter(|it| self.colour(it) != palette::FAIR).collect();
        tight.sort_by_key(|window| window.window);
        let room = DVec2::new(96.0, 18.0) / scene.zoom;
        let mut taken: Vec<DVec2> = Vec::new();
        let has_words = tile.x * scene.zoom >= WORDS_FROM;
        for window in tight.into_iter().filter(|_| has_words) {
            let at = window.at + DVec2::Y * scene.points(12.0);
            if scene.area.contains(at) && taken.iter().all(|other| (*other - at).abs().cmpge(room).any()) {
                taken.push(at);
                scene.tag(at, [0.5, 0.0], format!("{}-step window", window.window), self.colour(window));
            }
        }
    }
}

/// In parts, since a long route is mostly out of view, and a sharp turn in a thick line would be drawn as a spike.
pub fn line(scene: &mut Scene, path: &[DVec2], colour: Colour) {
    let turns = |at: &usize| (path[*at] - path[at - 1]).dot(path[at + 1] - path[*at]) <= 0.0 || at.is_multiple_of(32);
    let cuts: Vec<_> = [0]
        .into_iter()
        .chain((1..path.len().saturating_sub(1)).filter(turns))
        .chain([path.len().saturating_sub(1)])
        .collect();
    let parts = cuts.windows(2).filter(|ends| ends[0] < ends[1]).map(|ends| &path[ends[0]..=ends[1]]);
    let seen: Vec<_> = parts.filter(|part| scene.shows(Rect::around(part.iter().copied()))).collect();
    seen.iter().for_each(|&part| scene.line(part, 4.0, palette::INK.faded(0.55)));
    seen.iter().for_each(|&part| scene.line(part, 2.0, colour));
}

/// The end of a closest attempt, with what is to be said of it.
pub fn closest(scene: &mut Scene, closest: &Closest, size: DVec2, words: &str) {
    let body = Rect::new(closest.at - size / 2.0, size);
    scene.outline(body.corners(), 3.5, palette::INK);
    scene.outline(body.corners(), 1.5, palette::WRONG);
    scene.tag(closest.at.with_y(body.y - scene.points(6.0)), [0.5, 1.0], words, palette::TEXT);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Reached,
    Missed,
    /// Not reached, and accepted.
    Excused,
}

pub fn verdict(scene: &mut Scene, verdict: Verdict, at: DVec2, radius: f64) {
    let size = scene.points(radius);
    let place = |x: f64, y: f64| at + DVec2::new(x, y) * size;
    let colour = match verdict {
        Verdict::Reached => palette::RIGHT,
        Verdict::Missed => palette::WRONG,
        Verdict::Excused => palette::OLD_TRAIL,
    };
    scene.fill(circle(at, size + scene.points(1.2)), palette::INK);
    scene.fill(circle(at, size), colour);
    let strokes = match verdict {
        Verdict::Reached => [[place(-0.52, 0.0), place(-0.08, 0.46)], [place(-0.2, 0.46), place(0.52, -0.4)]],
        _ => [[place(-0.42, -0.42), place(0.42, 0.42)], [place(-0.42, 0.42), place(0.42, -0.42)]],
    };
    strokes.into_iter().for_each(|stroke| scene.line(stroke, 1.8, palette::INK));
}

/// The space over some ground, `height` pixels of it, which is negative if gravity is.
pub fn band(scene: &mut Scene, stretch: &Stretch, height: f64, colour: Colour) {
    let [a, b] = stretch.ends();
    match stretch.h {
        Some(_) => scene.rect(stretch.bounds(), colour),
        None => scene.patch([a, b, b - DVec2::Y * height, a - DVec2::Y * height], colour),
    }
}

pub fn unreached(scene: &mut Scene, stretch: &Stretch, height: f64) {
    band(scene, stretch, height, palette::INK.faded(0.6));
    if stretch.h.is_none() {
        let [a, b] = stretch.ends();
        scene.bar(a, b, 4.0, palette::INK);
        scene.dashes(a, b, 2.0, palette::WRONG);
    }
}

pub fn highlight(scene: &mut Scene, stretch: &Stretch, height: f64, colour: Colour) {
    band(scene, stretch, height, colour.faded(0.38));
    if stretch.h.is_none() {
        let [a, b] = stretch.ends();
        scene.bar(a, b, 5.0, palette::INK);
        scene.bar(a, b, 3.0, colour);
    }
}

#[derive(Debug)]
struct TrapMark {
    ground: Vec<Stretch>,
    words: &'static str,
    colour: Colour,
}

/// All of a search that is drawn.
#[derive(Debug)]
pub struct ReachMarks {
    unreached: Vec<Stretch>,
    traps: Vec<TrapMark>,
    pub targets: Vec<(Target, Verdict)>,
    /// The quickest to a goal.
    pub way: Option<Way>,
    /// Of the bands over the ground.
    pub height: f64,
    tile: DVec2,
}

impl ReachMarks {
    pub fn new(reach: &Reach, accepted: &[Accepted]) -> Self {
        let is_accepted = |flaw: Flaw| flaw.accepted_by(reach, accepted).is_some();
        let trap = |trap| {
            let (words, colour) = match Flaw::Trap(trap) {
                flaw if is_accepted(flaw) => ("Accepted trap", palette::OLD_TRAIL),
                _ if trap.way_out == WayOut::Death => ("Trap: only death gets out", palette::TIGHT),
                _ => ("Trap: no way out", palette::TRAP),
            };
            TrapMark { ground: trap.ground.clone(), words, colour }
        };
        let target = |target: &Target| match () {
            () if target.is_reached => (*target, Verdict::Reached),
            () if is_accepted(Flaw::Unreached(target)) => (*target, Verdict::Excused),
            () => (*target, Verdict::Missed),
        };
        let tile = reach.course().terrain.tile();
        Self {
            unreached: reach.unreached(),
            traps: reach.traps().iter().map(trap).collect(),
            targets: reach.targets().iter().map(target).collect(),
            way: reach.quickest().map(|(spot, route)| Way::new(reach, &route, Some(spot))),
            height: (0.6 * tile.y.min(reach.physics().body.y)).copysign(reach.physics().gravity),
            tile,
        }
    }

    pub fn draw_ground(&self, scene: &mut Scene) {
        for stretch in &self.unreached {
            if scene.shows(stretch.bounds().grown(self.height.abs())) {
                unreached(scene, stretch, self.height);
            }
        }
        for trap in &self.traps {
            let seen: Vec<_> =
                trap.ground.iter().filter(|it| scene.shows(it.bounds().grown(self.height.abs()))).collect();
            seen.iter().for_each(|stretch| highlight(scene, stretch, self.height, trap.colour));
            let widest = seen.into_iter().max_by(|a, b| a.w.total_cmp(&b.w));
            if let Some(widest) = widest.filter(|_| self.tile.x * scene.zoom >= WORDS_FROM) {
                scene.tag(widest.bounds().centre() + DVec2::Y * scene.points(5.0), [0.5, 0.0], trap.words, trap.colour);
            }
        }
    }

    /// Where a target's tick or cross is: just off its right side, where it hides neither the target nor its name.
    pub fn badge(target: &Target, zoom: f64) -> DVec2 {
        target.trigger.bounds.corners()[1] + DVec2::new(0.8, 0.5) * RADIUS / zoom
    }

    pub fn draw_targets(&self, scene: &mut Scene) {
        for (target, outcome) in &self.targets {
            let is_slight = target.trigger.role == ObjectRole::Pickup && *outcome == Verdict::Reached;
            if scene.shows(target.trigger.bounds) && (!is_slight || self.tile.x * scene.zoom >= WORDS_FROM) {
                verdict(
                    scene,
                    *outcome,
                    Self::badge(target, scene.zoom),
                    if is_slight { 0.65 * RADIUS } else { RADIUS },
                );
            }
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        self.draw_ground(scene);
        self.way.iter().for_each(|way| way.draw(scene, self.tile));
        self.draw_targets(scene);
    }
}
